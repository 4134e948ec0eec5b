//! The signature check of `bn254-eigenlayer`.
//!
//! The tree gives the key K in G1, but a signature σ in G1 pairs with a key in G2. The prover
//! supplies that key, K', and one product checks both that it is K's and that σ verifies under it:
//!
//! ```text
//! e(σ + γ K, G') = e(H + γ G, K')
//! ```
//!
//! In logarithms this is `(σ - H K') + γ (K - K') = 0`. Unless both brackets are zero it holds for
//! at most one γ, and γ is hashed from the message and all four points.

use num_bigint::BigUint;
use quorate_schemes::{
    Bn254Eigenlayer, Domain, Variant,
    curves::bn256::{Fq, G1Affine, G2Affine},
    poseidon::RATE,
};

use super::{
    g1, g2,
    packed_key::PackedKey,
    suite::{Signed, SuiteChips},
};
use crate::{
    Bn254, Cell, Curve, Fr, MessageCells, Pairing, Trace,
    curve::{G1Point, Point},
    field::{Fp, Linear},
    gates::{
        native::{self, Bit},
        poseidon, range,
    },
    integer::{bit_range, from_integer, power_of_two, to_integer},
    pairing,
};

const CHALLENGE_TAG: &[u8] = b"quorate/bn254-eigenlayer/gamma";
const CHALLENGE_BITS: u32 = 128;
/// The rest of a hash's 254 bits.
const UNUSED_BITS: u32 = 126;

impl SuiteChips for Bn254Eigenlayer {
    type Curve = Bn254;

    fn coordinates(key: &G1Affine) -> [Fq; 2] {
        [key.x, key.y]
    }

    /// The hashed point is the prover's choice until its words are constrained.
    fn assert_signed(
        t: &mut Trace,
        key: G1Point<Bn254>,
        message: &MessageCells,
        signed: &Signed<Self>,
    ) -> Vec<Cell> {
        let (hash, words) =
            t.scope("hashed point", |t| PackedKey::load_point(t, [signed.hash.x, signed.hash.y]));
        let signature = t.scope("signature", |t| Point::load(t, "point", g1(&signed.signature)));
        let key_g2 = t.scope("key in G2", |t| Point::load(t, "point", g2(&signed.paired_key)));

        let in_g1 = [key, hash, signature].map(|point| [point.x(), point.y()]);
        let coordinates = [&in_g1[..], &[key_g2.x().parts(), key_g2.y().parts()]].concat();
        let signs = t.scope("challenge", |t| challenge(t, message, coordinates.as_flattened()));

        let generator = Point::constant(t, g1(&G1Affine::generator()));
        let [left, right] = [(key, signature), (generator, hash)].map(|(scaled, addend)| {
            t.scope("combine", |t| multiply(t, &scaled, &signs).add(t, 1, &addend))
        });
        let generator = Point::constant(t, g2(&-G2Affine::generator()));
        t.scope("pairing", |t| {
            pairing::assert_product_is_one(t, &[(left, generator), (right, key_g2)])
        });
        words
    }

    fn hash_words(pairing: Pairing, message: &[u8]) -> Vec<Fr> {
        if pairing == Pairing::Verifier {
            return Vec::new();
        }
        let G1Affine { x, y } = Self::hash_to_curve(Domain::Message, message);
        Bn254::PACKING.pack([x, y])
    }
}

/// The signs in γ = 2^128 ± 2^127 ± ... ± 1, from the low bits of a chain of hashes.
///
/// Limbs determine their element, which is all that binding needs. They are not unique, and a hash
/// may split in two ways, but that is only a redraw, which a prover has for free anyway.
fn challenge(t: &mut Trace, message: &MessageCells, elements: &[Fp<Bn254>]) -> Vec<Sign> {
    let mut inputs = vec![message.high(), message.low(), message.prehashed()];
    inputs.extend(elements.iter().flat_map(|element| element.limbs(t)));
    let tag = t.constant(from_integer(&BigUint::from_bytes_be(CHALLENGE_TAG)));
    let hash = inputs.chunks(RATE - 1).fold(tag, |state, chunk| {
        let word = |i: usize| chunk.get(i).copied().unwrap_or(Cell::ZERO);
        poseidon::hash(t, [state, word(0), word(1), word(2)])
    });

    let integer = t.hint("integer", to_integer(&t.value(hash)));
    let bits: Vec<Bit> =
        (0..CHALLENGE_BITS).map(|i| Bit::load(t, "bit", integer.bit(i.into()))).collect();
    let unused = t.hinted("unused", bit_range(&integer, CHALLENGE_BITS, UNUSED_BITS));
    t.scope("unused", |t| range::check(t, unused, UNUSED_BITS));
    let cells = bits.iter().map(|bit| bit.cell()).chain([unused]);
    let terms: Vec<_> = cells.zip((0..).map(power_of_two)).collect();
    let whole = native::combine(t, &terms, Fr::zero());
    t.scope("split", |t| t.assert_equal(whole, hash));
    bits.into_iter().rev().map(|bit| Linear::sign(t, bit)).collect()
}

type Sign = Linear<Bn254, 1>;

/// γ times `point`. G1 has no cofactor, so the point has order r, and each step adds it to 2k times
/// itself with 1 <= k < 2^128. The two x therefore differ, whatever the signs are.
fn multiply(t: &mut Trace, point: &G1Point<Bn254>, signs: &[Sign]) -> G1Point<Bn254> {
    signs.iter().fold(*point, |multiple, sign| {
        multiple.double(t).add_signed_unchecked(t, sign.clone(), point)
    })
}
