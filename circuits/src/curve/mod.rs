//! Points of G1's curve and of its twist, in affine coordinates.

pub(crate) mod key_sum;
pub(crate) mod model;
mod point;

pub(crate) use point::{G1Point, G2Point, Point, coefficient};
