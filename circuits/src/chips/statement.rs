//! The statement as public inputs, in the circuit and for the verifier. The two must agree.

use num_bigint::BigUint;
use quorate_schemes::{MAX_MEMBERS, Statement, bn254::MessageWords};

use crate::{Cell, Error, Fr, MessageCells, Trace, integer::from_integer};

/// Bytes of the bitmap in one public input.
pub(crate) const WORD_BYTES: usize = 31;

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
}

impl StatementCells {
    /// Exposes the cells in the order of [`public_inputs`].
    pub fn expose(&self, t: &mut Trace) {
        let Self { root, message, signed_weight, total_weight, bitmap_bytes, bitmap } = self;
        let head = [*root, message.high(), message.low(), message.prehashed()];
        let tail = [*signed_weight, *total_weight, *bitmap_bytes];
        head.iter().chain(&tail).chain(bitmap).for_each(|&cell| t.expose(cell));
    }
}

/// What a verifier holds a proof of `statement` against. No two statements give the same inputs,
/// short of a Keccak-256 collision: one whose numbers would not fit is refused.
pub fn public_inputs(statement: &Statement, capacity: usize) -> Result<Vec<Fr>, Error> {
    let bitmap = statement.signers.as_bytes();
    if !(1..=capacity.div_ceil(8)).contains(&bitmap.len()) {
        return Err(Error::BitmapLength { bytes: bitmap.len(), capacity });
    }
    let weight = |name, weight: &BigUint| match weight.bits()
        <= u64::from(u128::BITS + MAX_MEMBERS.ilog2())
    {
        true => Ok(from_integer(weight)),
        false => Err(Error::WeightTooLarge(name)),
    };

    let mut inputs = vec![statement.root.to_field()];
    inputs.extend(MessageWords::new(statement.message.as_bytes()).to_fields());
    inputs.push(weight("signed_weight", &statement.signed_weight)?);
    inputs.push(weight("total_weight", &statement.total_weight)?);
    inputs.push(Fr::from(bitmap.len() as u64));
    let length = inputs.len() + capacity.div_ceil(8 * WORD_BYTES);
    inputs.extend(
        bitmap.chunks(WORD_BYTES).map(|word| from_integer::<Fr>(&BigUint::from_bytes_le(word))),
    );
    inputs.resize(length, Fr::zero());
    Ok(inputs)
}
