//! The signature check of `bn254-poseidon`, whose hash to G2 is in the circuit.

use quorate_schemes::{
    Bn254Poseidon, Domain, Variant,
    curves::bn256::{Fq, G1Affine, G2Affine},
};

use super::{
    bls,
    hash_to_g2::hash_to_g2,
    packed_key::PackedKey,
    suite::{Signed, SuiteChips},
};
use crate::{Bn254, Cell, Curve, Fr, MessageCells, Pairing, Trace, curve::G1Point};

impl SuiteChips for Bn254Poseidon {
    type Curve = Bn254;

    fn coordinates(key: &G1Affine) -> [Fq; 2] {
        [key.x, key.y]
    }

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
        [x, y].into_iter().flat_map(|z| Bn254::PACKING.pack([z.c0, z.c1])).collect()
    }
}
