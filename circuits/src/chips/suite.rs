//! What the circuit does differently for each suite.

use quorate_schemes::Suite;

use crate::{Cell, Curve, Fr, MessageCells, Pairing, Trace, curve::G1Point};

/// A suite that the chips can prove. The trait is sealed.
#[expect(private_bounds, reason = "the chips of a suite are no part of the API")]
pub trait CircuitSuite: Suite + SuiteChips {}

impl<S: Suite + SuiteChips> CircuitSuite for S {}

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
    type Curve: Curve;

    /// x and y. Infinity is (0, 0).
    fn coordinates(key: &Self::KeyPoint) -> [<Self::Curve as Curve>::Fq; 2];

    /// Constrains a signature on the message to verify under `key`.
    fn assert_signed(
        t: &mut Trace,
        key: G1Point<Self::Curve>,
        message: &MessageCells,
        signed: &Signed<Self>,
    ) -> Vec<Cell>;

    /// What the circuit does with the message when the verifier does the pairing.
    fn hash_for_verifier(_: &mut Trace, _: &MessageCells) -> Vec<Cell> {
        Vec::new()
    }

    /// Those words, as a verifier computes them.
    fn hash_words(pairing: Pairing, message: &[u8]) -> Vec<Fr>;
}
