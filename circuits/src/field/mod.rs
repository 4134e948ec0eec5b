//! The foreign field and its tower. `N` is 1 for Fp and 2 for Fp2, and one code serves both.
//!
//! Arithmetic on [`Element`]s costs nothing: it builds a [`Sum`], which costs one reduction when
//! it is turned back into an element or asserted.

pub(crate) mod canonical;
mod element;
pub(crate) mod fp12;
mod sum;
mod value;

pub(crate) use element::{Element, Fp, Fp2, Operand};
pub(crate) use sum::{Linear, Sum};
pub(crate) use value::{Value, power};
