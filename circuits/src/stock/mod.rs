//! The designs of the published benchmark report, made sound, on stock halo2-lib chips.
//!
//! They exist to be measured against [`crate::QuorumChip`]. As in the report, the number of signers
//! is fixed in the keys, and their signatures are added up inside the circuit.

mod bls;
pub(crate) mod curve;
mod hash_to_g2;
mod merkle;
mod poseidon;

use halo2_base::{
    AssignedValue, Context,
    gates::{RangeChip, circuit::builder::BaseCircuitBuilder},
};
use halo2_ecc::bn254::FpChip;
use quorate_schemes::{
    Bn254Poseidon, Committee, Signature, Statement, Suite,
    bn254::MessageWords,
    curves::{
        bn256::{Fq, G1Affine, G2, G2Affine},
        ff::PrimeField,
        group::Curve as _,
    },
};

use crate::{Error, Fr, MAX_DEGREE, Parameters, QuorumWitness};

type Ctx = Context<Fr>;
type Native = AssignedValue<Fr>;

/// Which of the report's circuits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Design {
    /// Its version 1: the keys and the signatures are added up, then paired. The message and each
    /// key are public.
    Bls,
    /// A path for each signer. The quorum's statement is public, but for the message.
    Merkle,
    /// Its version 2: both, with the quorum's whole statement public.
    BlsMerkle,
}

/// The width of halo2-base's lookups and halo2-ecc's limbs, checked to be sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limbs {
    lookup_bits: u32,
    bits: u32,
    count: u32,
}

impl Limbs {
    /// The fewest bits in all limbs together. An unreduced value in Fp12 is below 2^7 p², halo2-ecc
    /// gives its quotient two bits fewer than the limbs have, and the sign takes one.
    pub const LEAST_TOTAL_BITS: u32 = Fq::NUM_BITS + 7 + 2 + 1;
    /// More than halo2-ecc's bound on a limb grows in any unreduced sum of products.
    const GROWTH_BITS: u32 = 24;

    /// Refuses limbs that halo2-ecc panics on, or under which its equations could wrap: it checks
    /// that only in debug builds.
    pub fn new(lookup_bits: u32, limb_bits: u32, num_limbs: u32) -> Result<Self, Error> {
        let (min, max) = (<Parameters>::MIN_LOOKUP_BITS, MAX_DEGREE - 1);
        if !(min..=max).contains(&lookup_bits) {
            return Err(Error::LookupBits { bits: lookup_bits, min, max });
        }
        let reason = if !(64..128).contains(&limb_bits) {
            "halo2-ecc takes limbs of 64 to 127 bits".into()
        } else if num_limbs > Fq::NUM_BITS.div_ceil(limb_bits) {
            "the last would be empty".into()
        } else if limb_bits * num_limbs < Self::LEAST_TOTAL_BITS {
            format!("a product in Fp12 needs {} bits in all", Self::LEAST_TOTAL_BITS)
        } else if 2 * limb_bits + Self::GROWTH_BITS + lookup_bits + 2 > Fr::CAPACITY {
            // A carry's range is rounded up to whole lookups, and it is multiplied by the limb base.
            "their carries overflow the native field".into()
        } else {
            return Ok(Self { lookup_bits, bits: limb_bits, count: num_limbs });
        };
        Err(Error::Limbs { limb_bits, num_limbs, reason })
    }
}

/// A quorum's witness, with one signature for each signer.
#[derive(Clone, Debug)]
pub struct Witness {
    pub(crate) quorum: QuorumWitness,
    pub(crate) signers: Vec<usize>,
    pub(crate) signatures: Vec<G2Affine>,
}

impl Witness {
    /// Takes the signers' own signatures, which add up to the aggregate. Without any, it splits the
    /// aggregate into as many points, which the circuit cannot tell from them.
    pub fn new(quorum: QuorumWitness, shares: &[Signature<Bn254Poseidon>]) -> Result<Self, Error> {
        let signers: Vec<usize> = quorum.signers.indices().collect();
        let mut signatures: Vec<_> = shares.iter().map(Signature::point).collect();
        if shares.is_empty() && !signers.is_empty() {
            signatures = vec![G2Affine::generator(); signers.len() - 1];
            let rest = G2::generator() * Fr::from(signatures.len() as u64);
            signatures.push((quorum.signed.signature - rest).to_affine());
        }
        if signatures.len() != signers.len() || signers.is_empty() {
            return Err(Error::SignerCount {
                expected: signers.len().max(1),
                found: signatures.len(),
            });
        }
        Ok(Self { quorum, signers, signatures })
    }

    /// A signer's key and weight, which past the capacity are an empty seat's.
    fn seat(&self, member: usize) -> (G1Affine, u128) {
        self.quorum.committee.seats.get(member).copied().unwrap_or_default()
    }
}

impl Design {
    /// Builds the circuit in `builder`, for as many signers and as large a capacity as `witness` has.
    pub fn build(self, builder: &mut BaseCircuitBuilder<Fr>, limbs: Limbs, witness: &Witness) {
        builder.set_lookup_bits(limbs.lookup_bits as usize);
        builder.set_instance_columns(1);
        let range: RangeChip<Fr> = builder.range_chip();
        let fp = FpChip::new(&range, limbs.bits as usize, limbs.count as usize);
        let ctx = builder.main(0);
        let seats = || witness.signers.iter().map(|&member| witness.seat(member));

        let inputs = if self == Self::Merkle {
            let load = |(key, _)| key_words(&key).map(|word| ctx.load_witness(word));
            let words: Vec<_> = seats().map(load).collect();
            let (root, rest) = merkle::assert_members(ctx, &range, witness, &words);
            [vec![root], rest].concat()
        } else {
            let (keys, words): (Vec<_>, Vec<_>) =
                seats().map(|(key, _)| bls::load_key(ctx, &fp, &key)).unzip();
            let message = bls::assert_signed(ctx, &fp, &keys, witness).to_vec();
            if self == Self::Bls {
                [message, words.concat()].concat()
            } else {
                let (root, rest) = merkle::assert_members(ctx, &range, witness, &words);
                [vec![root], message, rest].concat()
            }
        };
        builder.assigned_instances[0] = inputs;
    }

    /// What a verifier holds a proof against, under keys for `signers` of `capacity`.
    ///
    /// Only [`Design::Bls`] reads `committee`, for the signers' keys. It proves nothing about the
    /// statement's root and weights.
    pub fn public_inputs(
        self,
        statement: &Statement,
        committee: &Committee<Bn254Poseidon>,
        (signers, capacity): (usize, usize),
    ) -> Result<Vec<Fr>, Error> {
        let message = MessageWords::new(statement.message.as_bytes()).to_fields();
        let mut inputs = crate::public_inputs::<Bn254Poseidon>(
            statement,
            capacity,
            crate::Pairing::Circuit,
            None,
        )?;
        // halo2 takes inputs past the circuit's own without a word, and pads too few with zeros.
        let marked: Vec<_> = statement.signers.indices().collect();
        if marked.len() != signers {
            return Err(Error::SignerCount { expected: signers, found: marked.len() });
        }
        match self {
            Self::Bls => {
                statement.signers.check_fits(committee.members().len())?;
                let keys = marked.iter().map(|&member| committee.members()[member].key.point());
                inputs = message.into_iter().chain(keys.flat_map(|key| key_words(&key))).collect();
            }
            Self::Merkle => drop(inputs.drain(1..=message.len())),
            Self::BlsMerkle => (),
        }
        Ok(inputs)
    }
}

fn key_words(key: &G1Affine) -> [Fr; 3] {
    let [x, y, high, _] = Bn254Poseidon::leaf_words(key, 0);
    [x, y, high]
}
