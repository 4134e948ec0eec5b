//! The signature check of `bls12-381-ethereum`. The verifier hashes the message to G2.

use quorate_schemes::{
    Bls12381Ethereum, Domain, Variant,
    bls12_381::{g1_coordinates, g2_coordinates},
    blstrs::G1Affine,
    curves::{bls12_381::Fq, group::prime::PrimeCurveAffine},
};

use super::{
    bls,
    packed_key::PackedKey,
    suite::{Signed, SuiteChips},
};
use crate::{
    Bls12381, Cell, Curve, Fr, MessageCells, Pairing, Trace,
    curve::{G1Point, Point},
    field::{Fp2, Value},
};

impl SuiteChips for Bls12381Ethereum {
    type Curve = Bls12381;

    fn coordinates(key: &G1Affine) -> [Fq; 2] {
        g1_coordinates(key)
    }

    /// The hashed point is the prover's choice until its words are constrained. G1 has a cofactor,
    /// but `key` is a sum of keys under the root, and those are in G1.
    fn assert_signed(
        t: &mut Trace,
        key: G1Point<Bls12381>,
        _: &MessageCells,
        signed: &Signed<Self>,
    ) -> Vec<Cell> {
        let (hash, words) = t.scope("hashed point", |t| {
            let [x, y] = g2_coordinates(&signed.hash).map(|z| PackedKey::load_canonical(t, z));
            let [x_element, y_element] = [x, y].map(|z| Fp2::from_parts(z.coordinates));
            (Point::assert_on_curve(t, x_element, y_element), [x.words(), y.words()].concat())
        });
        let signature = g2_coordinates(&signed.signature).map(Value);
        let generator = g1_coordinates(&G1Affine::generator()).map(|z| Value([z]));
        bls::assert_pairings_match(t, (key, hash), (generator, signature));
        words
    }

    fn hash_words(pairing: Pairing, message: &[u8]) -> Vec<Fr> {
        if pairing == Pairing::Verifier {
            return Vec::new();
        }
        let hash = g2_coordinates(&Self::hash_to_curve(Domain::Message, message));
        hash.into_iter().flat_map(|z| Bls12381::PACKING.pack(z)).collect()
    }
}
