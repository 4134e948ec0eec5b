//! The suite on BLS12-381. blst does its arithmetic.

mod encoding;
mod ethereum;

pub use encoding::{g1_coordinates, g2_coordinates};
pub use ethereum::Bls12381Ethereum;
