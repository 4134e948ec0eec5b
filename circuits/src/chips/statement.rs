//! The statement as public inputs, in the circuit and for the verifier. The two must agree.

use num_bigint::BigUint;
use quorate_schemes::{MAX_MEMBERS, PublicKey, Statement, bn254::MessageWords};

use crate::{
    Cell, CircuitSuite, Curve, Error, Fr, MessageCells, Pairing, Trace, integer::from_integer,
};

/// Bytes of the bitmap in one public input.
pub(crate) const WORD_BYTES: usize = 31;

/// A sum of weights has at most this many bits.
pub const WEIGHT_SUM_BITS: u32 = u128::BITS + MAX_MEMBERS.ilog2();

/// The statement in the circuit. It is the prover's choice until these cells are constrained.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StatementCells {
    /// The committee's root.
    pub root: Cell,
    /// What was signed.
    pub message: MessageCells,
    /// The sum of the signers' weights.
    pub signed_weight: Cell,
    /// The sum of all weights.
    pub total_weight: Cell,
    /// The length of the bitmap in bytes.
    pub bitmap_bytes: Cell,
    /// The bitmap, little-endian, 248 seats to a cell.
    pub bitmap: Vec<Cell>,
    /// The message's point, packed as keys are, where it is public. Only in `bn254-poseidon` does
    /// the circuit tie it to `message`. In the other suites the verifier must compute it.
    pub hashed_point: Vec<Cell>,
    /// With [`Pairing::Verifier`], the sum of the signers' keys, packed. No signature has then been
    /// checked under it.
    pub signers_key: Option<Vec<Cell>>,
}

impl StatementCells {
    /// Exposes the cells in the order of [`public_inputs`].
    pub fn expose(&self, t: &mut Trace) {
        let Self { root, message, signed_weight, total_weight, bitmap_bytes, bitmap, .. } = self;
        let head = [*root, message.high(), message.low(), message.prehashed()];
        let tail = [*signed_weight, *total_weight, *bitmap_bytes];
        let points = self.hashed_point.iter().chain(self.signers_key.iter().flatten());
        head.iter().chain(&tail).chain(bitmap).chain(points).for_each(|&cell| t.expose(cell));
    }
}

/// The length of [`public_inputs`].
pub fn public_input_count<S: CircuitSuite>(capacity: usize, pairing: Pairing) -> usize {
    let (head, key) = (7, if pairing == Pairing::Verifier { S::Curve::PACKING.words() } else { 0 });
    head + capacity.div_ceil(8 * WORD_BYTES) + S::hash_words(pairing, &[0; 32]).len() + key
}

/// What a verifier holds a proof of `statement` against. No two statements give the same inputs,
/// short of a Keccak-256 collision: one whose numbers would not fit is refused.
///
/// `signers_key` is given exactly for [`Pairing::Verifier`]. The caller must then also check the
/// signature under it.
pub fn public_inputs<S: CircuitSuite>(
    statement: &Statement,
    capacity: usize,
    pairing: Pairing,
    signers_key: Option<&PublicKey<S>>,
) -> Result<Vec<Fr>, Error> {
    if signers_key.is_some() != (pairing == Pairing::Verifier) {
        return Err(Error::SignersKey);
    }
    let message = statement.message.as_bytes();
    S::check_message(message)?;
    let bitmap = statement.signers.as_bytes();
    if !(1..=capacity.div_ceil(8)).contains(&bitmap.len()) {
        return Err(Error::BitmapLength { bytes: bitmap.len(), capacity });
    }
    let weight = |name, weight: &BigUint| match weight.bits() <= u64::from(WEIGHT_SUM_BITS) {
        true => Ok(from_integer(weight)),
        false => Err(Error::WeightTooLarge(name)),
    };

    let mut inputs = vec![statement.root.to_field()];
    inputs.extend(MessageWords::new(message).to_fields());
    inputs.push(weight("signed_weight", &statement.signed_weight)?);
    inputs.push(weight("total_weight", &statement.total_weight)?);
    inputs.push(Fr::from(bitmap.len() as u64));
    let length = inputs.len() + capacity.div_ceil(8 * WORD_BYTES);
    inputs.extend(
        bitmap.chunks(WORD_BYTES).map(|word| from_integer::<Fr>(&BigUint::from_bytes_le(word))),
    );
    inputs.resize(length, Fr::zero());

    inputs.extend(S::hash_words(pairing, message));
    let pack = |key: &PublicKey<S>| S::Curve::PACKING.pack(S::coordinates(&key.point()));
    inputs.extend(signers_key.into_iter().flat_map(pack));
    Ok(inputs)
}
