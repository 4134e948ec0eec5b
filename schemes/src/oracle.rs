//! The hash to scalars that coefficients and challenges come from.

use halo2curves_axiom::ff::Field;
use sha3::{Digest, Sha3_512};

use crate::{PublicKey, Variant};

/// SHA3-512 of `quorate/VARIANT/PURPOSE`, a zero byte, and fields that each have a fixed length.
#[derive(Clone, Debug)]
pub(crate) struct Oracle(Sha3_512);

impl Oracle {
    pub(crate) fn new<S: Variant>(purpose: &str) -> Self {
        Self(Sha3_512::new_with_prefix(format!("quorate/{}/{purpose}\0", S::NAME)))
    }

    pub(crate) fn absorb(self, field: impl AsRef<[u8]>) -> Self {
        Self(self.0.chain_update(field))
    }

    /// The digest as a big-endian number, reduced. One stands in for zero.
    pub(crate) fn scalar<F: Field + From<u64>>(self) -> F {
        let (digest, radix) = (self.0.finalize(), F::from(u64::MAX) + F::ONE);
        let words = digest.as_chunks().0.iter().map(|&word| F::from(u64::from_be_bytes(word)));
        let scalar = words.fold(F::ZERO, |sum, word| sum * radix + word);
        F::conditional_select(&scalar, &F::ONE, scalar.is_zero())
    }
}

/// Gives each key of a list a coefficient that depends on the whole list, which is hashed once.
#[derive(Clone, Debug)]
pub(crate) struct Coefficients(Oracle);

impl Coefficients {
    pub(crate) fn new<S: Variant>(purpose: &str, keys: &[PublicKey<S>]) -> Self {
        let oracle = Oracle::new::<S>(purpose).absorb((keys.len() as u64).to_be_bytes());
        Self(keys.iter().fold(oracle, |oracle, key| oracle.absorb(key.to_bytes())))
    }

    pub(crate) fn of<S: Variant>(&self, key: &PublicKey<S>) -> S::Scalar {
        self.0.clone().absorb(key.to_bytes()).scalar()
    }
}
