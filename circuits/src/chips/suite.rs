//! What the circuit does differently for each suite.

use quorate_schemes::{
    Bn254Poseidon, Domain, Suite, bn254,
    curves::bn256::{G1Affine, G2Affine},
};

use super::{bls, hash_to_g2::hash_to_g2, packed_key::PackedKey};
use crate::{Bn254, Cell, Fr, MessageCells, Pairing, Trace, curve::G1Point};

/// A suite that the chips can prove. The trait is sealed.
#[expect(private_bounds, reason = "the chips of a suite are no part of the API")]
pub trait CircuitSuite: Suite<KeyPoint = G1Affine> + SuiteChips {}

impl<S: Suite<KeyPoint = G1Affine> + SuiteChips> CircuitSuite for S {}

/// The points of a pairing check, as the prover knows them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Signed<S: Suite> {
    pub(crate) hash: S::SignaturePoint,
    pub(crate) signature: S::SignaturePoint,
    /// The sum of the signers' keys, in the group that pairs with the signature's.
    pub(crate) paired_key: S::PairedKey,
}

/// Each chip returns the words of the hashed point, if they must be public.
pub(crate) trait SuiteChips: Suite {
    /// Constrains a signature on the message to verify under `key`.
    fn assert_signed(
        t: &mut Trace,
        key: G1Point<Bn254>,
        message: &MessageCells,
        signed: &Signed<Self>,
    ) -> Vec<Cell>;

    /// What the circuit does with the message when the verifier does the pairing.
    fn hash_for_verifier(t: &mut Trace, message: &MessageCells) -> Vec<Cell>;

    /// Those words, as a verifier computes them.
    fn hash_words(pairing: Pairing, message: &[u8]) -> Vec<Fr>;
}

impl SuiteChips for Bn254Poseidon {
    fn assert_signed(
        t: &mut Trace,
        key: G1Point<Bn254>,
        message: &MessageCells,
        signed: &Signed<Self>,
    ) -> Vec<Cell> {
        bls::assert_signed_under(t, key, message, &signed.signature);
        Vec::new()
    }

    /// The hash stays in the circuit, so that a verifier on a chain needs no Poseidon.
    fn hash_for_verifier(t: &mut Trace, message: &MessageCells) -> Vec<Cell> {
        let hash = hash_to_g2(t, message);
        t.scope("hashed point", |t| {
            [hash.x(), hash.y()]
                .into_iter()
                .flat_map(|z| PackedKey::words_of(t, z.parts()))
                .collect()
        })
    }

    fn hash_words(pairing: Pairing, message: &[u8]) -> Vec<Fr> {
        if pairing == Pairing::Circuit {
            return Vec::new();
        }
        let G2Affine { x, y } = Self::hash_to_curve(Domain::Message, message);
        [x, y].into_iter().flat_map(|z| bn254::pack([z.c0, z.c1])).collect()
    }
}
