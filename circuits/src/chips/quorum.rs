//! The whole statement: these members of this committee signed this message.

use quorate_schemes::{
    Attestation, Bn254Poseidon, Committee, Signers, bn254::MessageWords, curves::bn256::G2Affine,
};

use super::{bls, statement::WORD_BYTES};
use crate::{
    BlsChip, Cell, CommitteeWitness, Error, Fr, MerkleChip, Parameters, Seat, StatementCells,
    Trace,
    curve::key_sum,
    gates::{
        native::{self, Bit},
        range,
    },
    integer::{inverse_or_zero, power_of_two},
};

/// Everything that the prover knows.
#[derive(Clone, Debug)]
pub struct QuorumWitness {
    pub(crate) committee: CommitteeWitness,
    pub(crate) signers: Signers,
    pub(crate) message: MessageWords,
    pub(crate) signature: G2Affine,
}

impl QuorumWitness {
    /// Refuses a committee over the capacity. It does not check the attestation.
    pub fn new(
        committee: &Committee<Bn254Poseidon>,
        attestation: &Attestation<Bn254Poseidon>,
        capacity: usize,
    ) -> Result<Self, Error> {
        Ok(Self {
            committee: CommitteeWitness::new(committee, capacity)?,
            signers: attestation.signers.clone(),
            message: MessageWords::new(attestation.message.as_bytes()),
            signature: attestation.signature.point(),
        })
    }

    /// A witness that satisfies nothing: enough to give a circuit its shape.
    pub fn blank(capacity: usize) -> Result<Self, Error> {
        Ok(Self {
            committee: CommitteeWitness::blank(capacity)?,
            signers: Signers::from_bytes(Vec::new()),
            message: MessageWords::new(&[]),
            signature: G2Affine::generator(),
        })
    }
}

/// The Merkle and BLS chips, joined by the sum of the signers' keys.
#[derive(Clone, Copy, Debug)]
pub struct QuorumChip;

impl QuorumChip {
    /// Goes up with every change to the constraints. Verifying keys record it, so that a key of a
    /// circuit that was since corrected cannot pass for a current one.
    pub const REVISION: u32 = 1;

    /// Constrains that the members of the committee under `root` that `bitmap` marks hold
    /// `signed_weight` of `total_weight`, and that a signature on `message` verifies under the sum
    /// of their keys.
    pub fn assert_quorum(t: &mut Trace, witness: &QuorumWitness) -> StatementCells {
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
        bls::assert_signed_under(t, key, &message, &witness.signature);

        StatementCells {
            root: committee.root,
            message,
            signed_weight,
            total_weight: committee.total_weight,
            bitmap_bytes: bitmap_bytes(t, committee.members, witness.signers.as_bytes().len()),
            bitmap: bits.chunks(8 * WORD_BYTES).map(|bits| pack(t, bits)).collect(),
        }
    }

    /// The circuit that Quorate proves: this chip alone, with the statement exposed.
    pub fn trace(parameters: &Parameters, witness: &QuorumWitness) -> Trace {
        let mut trace = Trace::new(parameters);
        Self::assert_quorum(&mut trace, witness).expose(&mut trace);
        trace
    }
}

/// A seat's bit, which is a multiple of the sum of its key's words: zero for an empty seat.
fn select(t: &mut Trace, seat: &Seat, signed: bool) -> Bit {
    t.scope("select", |t| {
        let bit = Bit::load(t, "signed", signed);
        let words: Fr = seat.key_words().iter().map(|&word| t.value(word)).sum();
        let factor = t.witness(t.value(bit.cell()) * inverse_or_zero(words));
        let products = seat.key_words().map(|word| (word, factor));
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
