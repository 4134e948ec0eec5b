//! The whole statement: these members of this committee signed this message.

use super::{packed_key::PackedKey, statement::WORD_BYTES};
use crate::{
    BlsChip, Cell, CircuitSuite, Fr, MerkleChip, Pairing, Parameters, QuorumWitness, Seat,
    StatementCells, Trace,
    curve::key_sum,
    gates::{
        native::{self, Bit},
        range,
    },
    integer::{inverse_or_zero, power_of_two},
};

/// The Merkle and BLS chips, joined by the sum of the signers' keys.
#[derive(Clone, Copy, Debug)]
pub struct QuorumChip;

impl QuorumChip {
    /// Goes up with every change to the constraints. Verifying keys record it, so that a key of a
    /// circuit that was since corrected cannot pass for a current one.
    pub const REVISION: u32 = 2;

    /// Constrains that the members of the committee under `root` that `bitmap` marks hold
    /// `signed_weight` of `total_weight`, and that a signature on `message` verifies under the sum
    /// of their keys. With [`Pairing::Verifier`] it gives that sum in place of checking a signature.
    pub fn assert_quorum<S: CircuitSuite>(
        t: &mut Trace,
        pairing: Pairing,
        witness: &QuorumWitness<S>,
    ) -> StatementCells {
        let committee = MerkleChip::open(t, &witness.committee);
        let seats = committee.seats.iter().enumerate();
        let bits: Vec<Bit> =
            seats.map(|(i, seat)| select(t, seat, witness.signers.contains(i))).collect();
        let marked = || bits.iter().zip(&committee.seats);

        let weights: Vec<_> = marked().map(|(bit, seat)| (bit.cell(), seat.weight())).collect();
        let signed_weight = native::dot(t, &weights, Fr::zero());

        let keys: Vec<_> = marked().map(|(&bit, seat)| (bit, seat.key.coordinates)).collect();
        let key = t.scope("key sum", |t| key_sum::sum_selected(t, &keys));

        let message = BlsChip::load_message(t, &witness.message);
        let (hashed_point, signers_key) = match pairing {
            Pairing::Circuit => (S::assert_signed(t, key, &message, &witness.signed), None),
            Pairing::Verifier => (
                S::hash_for_verifier(t, &message),
                Some(t.scope("signers' key", |t| PackedKey::words_of(t, [key.x(), key.y()]))),
            ),
        };

        StatementCells {
            root: committee.root,
            message,
            signed_weight,
            total_weight: committee.total_weight,
            bitmap_bytes: bitmap_bytes(t, committee.members, witness.signers.as_bytes().len()),
            bitmap: bits.chunks(8 * WORD_BYTES).map(|bits| pack(t, bits)).collect(),
            hashed_point,
            signers_key,
        }
    }

    /// The circuit that Quorate proves: this chip alone, with the statement exposed.
    pub fn trace<S: CircuitSuite>(
        parameters: &Parameters,
        pairing: Pairing,
        witness: &QuorumWitness<S>,
    ) -> Trace {
        let mut trace = Trace::new(parameters);
        Self::assert_quorum(&mut trace, pairing, witness).expose(&mut trace);
        trace
    }
}

/// A seat's bit, which is a multiple of the sum of its key's words: zero for an empty seat.
fn select<S: CircuitSuite>(t: &mut Trace, seat: &Seat<S>, signed: bool) -> Bit {
    t.scope("select", |t| {
        let bit = Bit::load(t, "signed", signed);
        let words: Fr = seat.key_words().iter().map(|&word| t.value(word)).sum();
        let factor = t.witness(t.value(bit.cell()) * inverse_or_zero(words));
        let products: Vec<_> = seat.key_words().iter().map(|&word| (word, factor)).collect();
        t.scope("occupied", |t| native::assert_dot(t, &products, Fr::zero(), bit.cell()));
        bit
    })
}

/// ceil(members / 8): a small number that is 0 to 7 more than `members` once multiplied by 8.
fn bitmap_bytes(t: &mut Trace, members: Cell, bytes: usize) -> Cell {
    t.scope("bitmap length", |t| {
        let bytes = t.hinted("bytes", Fr::from(bytes as u64));
        range::bound(t, bytes, u32::BITS);
        let spare = native::combine(t, &[(bytes, Fr::from(8)), (members, -Fr::one())], Fr::zero());
        range::check(t, spare, 3);
        bytes
    })
}

fn pack(t: &mut Trace, bits: &[Bit]) -> Cell {
    let terms: Vec<_> = (0..).zip(bits).map(|(i, bit)| (bit.cell(), power_of_two(i))).collect();
    native::combine(t, &terms, Fr::zero())
}
