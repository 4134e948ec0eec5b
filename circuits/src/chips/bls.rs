//! BLS verification: `e(key, H(message)) = e(generator, signature)`.

use quorate_schemes::{
    Bn254Poseidon, PublicKey, Signature,
    bn254::MessageWords,
    curves::bn256::{G1Affine, G2Affine},
};

use super::{g1, g2, hash_to_g2::hash_to_g2, packed_key::PackedKey};
use crate::{
    Bn254, Cell, Curve, Trace,
    curve::{G1Point, G2Point, Point},
    field::Value,
    gates::{native::Bit, range},
    pairing,
};

/// A message as three range-checked cells: see [`MessageWords`].
#[derive(Clone, Copy, Debug)]
pub struct MessageCells {
    halves: [Cell; 2],
    prehashed: Bit,
}

impl MessageCells {
    /// The first 16 bytes.
    pub fn high(&self) -> Cell {
        self.halves[0]
    }

    /// The last 16 bytes.
    pub fn low(&self) -> Cell {
        self.halves[1]
    }

    /// 1 if those bytes are the message's Keccak-256, 0 if they are the message.
    pub fn prehashed(&self) -> Cell {
        self.prehashed.cell()
    }
}

/// A public key, constrained to be in G1 and not infinity.
#[derive(Clone, Debug)]
pub struct Key {
    point: G1Point<Bn254>,
    words: Vec<Cell>,
}

impl Key {
    /// The key's one packing, as in a leaf. The key is the prover's choice until these are
    /// constrained.
    pub fn words(&self) -> &[Cell] {
        &self.words
    }
}

/// Verifies a signature of the suite `bn254-poseidon`.
#[derive(Clone, Copy, Debug)]
pub struct BlsChip;

impl BlsChip {
    /// Loads a message. It is the prover's choice until its cells are constrained.
    pub fn load_message(t: &mut Trace, message: &MessageWords) -> MessageCells {
        t.scope("message", |t| {
            let [high, low, _] = message.to_fields();
            let halves = [high, low].map(|half| t.hinted("half", half));
            halves.iter().for_each(|&half| range::check(t, half, u128::BITS));
            MessageCells { halves, prehashed: Bit::load(t, "prehashed", message.prehashed) }
        })
    }

    /// Loads a key.
    pub fn load_key(t: &mut Trace, key: &PublicKey<Bn254Poseidon>) -> Key {
        let (point, words) = PackedKey::load_point(t, [key.point().x, key.point().y]);
        Key { point, words }
    }

    /// Constrains `signature` to be in G2, not infinity, and `key`'s on `message`.
    pub fn assert_signed(
        t: &mut Trace,
        key: &Key,
        message: &MessageCells,
        signature: &Signature<Bn254Poseidon>,
    ) {
        assert_signed_under(t, key.point, message, &signature.point());
    }
}

pub(super) fn assert_signed_under(
    t: &mut Trace,
    key: G1Point<Bn254>,
    message: &MessageCells,
    signature: &G2Affine,
) {
    let hash = hash_to_g2(t, message);
    assert_pairings_match(t, (key, hash), (g1(&G1Affine::generator()), g2(signature)));
}

/// Loads the signature, and constrains it and the hash to be in G2. The generator is a constant.
pub(super) fn assert_pairings_match<C: Curve>(
    t: &mut Trace,
    (key, hash): (G1Point<C>, G2Point<C>),
    ([x, y], signature): ([Value<C, 1>; 2], [Value<C, 2>; 2]),
) {
    let signature = t.scope("signature", |t| Point::load(t, "signature", signature));
    let negated = t.scope("generator", |t| Point::constant(t, [x, -y]));
    t.scope("pairing", |t| pairing::assert_product_is_one(t, &[(key, hash), (negated, signature)]));
}
