//! MtoA: signers' own short values under one tag, at the cost of one multi-signature.
//!
//! A signer has a pair of keys for each bit of a value. It signs the tag with one key of each pair,
//! and which keys signed spells the value. Bit `j` of signer `i` being `b` is seat
//! `2 * (i * bits + j) + b` of a [`Roster`](crate::Roster) or [`Committee`](crate::Committee), so a
//! proof about that committee is a proof of the values.
//!
//! Anyone who holds two values of a signer under one tag can mix their bits, so a [`Signer`] refuses
//! the second.
//!
//! ```
//! use quorate_schemes::{Bls12381KeysInG2, Message, Pop, Roster, Signature, mtoa};
//!
//! let mut signers = [mtoa::Signer::<Bls12381KeysInG2>::generate(3)?, mtoa::Signer::generate(3)?];
//! let mut roster = Roster::default();
//! for secret in signers.iter().flat_map(mtoa::Signer::secrets) {
//!     roster.join(&[(secret.public_key(), Pop::schnorr(secret))])?;
//! }
//!
//! let (layout, tag) = (mtoa::Layout::new(3, vec![1, 1])?, Message::new(b"round 9".to_vec())?);
//! let signature = Signature::sum(&[signers[0].sign(&tag, 5)?, signers[1].sign(&tag, 2)?].concat())?;
//! let bitmap = layout.bitmap(&[Some(5), Some(2)])?;
//!
//! roster.verify(&bitmap, &tag, &signature)?;
//! assert_eq!(layout.read(&bitmap)?.values, [Some(5), Some(2)]);
//! # Ok::<(), quorate_schemes::Error>(())
//! ```

use std::collections::HashMap;

use num_bigint::BigUint;

use crate::{Domain, Error, Message, SecretKey, Signature, Signers, Threshold, Variant};

/// One signer's keys, and what it has signed.
#[derive(Debug)]
pub struct Signer<S: Variant> {
    secrets: Vec<SecretKey<S>>,
    /// By the point that the tag hashes to, since in `bn254-eigenlayer` neighbouring tags share one.
    signed: HashMap<Vec<u8>, (Message, u64)>,
}

impl<S: Variant> Signer<S> {
    /// Fresh keys for values of 1 to 64 bits.
    pub fn generate(bits: usize) -> Result<Self, Error> {
        check_bits(bits)?;
        Self::restore((0..2 * bits).map(|_| SecretKey::generate()).collect(), [])
    }

    /// A signer from what [`Signer::secrets`] and [`Signer::signed`] gave. A tag that `signed` leaves
    /// out can be signed with a second value.
    pub fn restore(
        secrets: Vec<SecretKey<S>>,
        signed: impl IntoIterator<Item = (Message, u64)>,
    ) -> Result<Self, Error> {
        let (bits, found) = (secrets.len().div_ceil(2), secrets.len());
        check_bits(bits)?;
        if found != 2 * bits {
            return Err(Error::Count { what: "keys", expected: 2 * bits, found });
        }
        let mut signer = Self { secrets, signed: HashMap::new() };
        signed.into_iter().try_for_each(|(tag, value)| signer.record(&tag, value))?;
        Ok(signer)
    }

    /// The keys, in the order of their seats.
    pub fn secrets(&self) -> &[SecretKey<S>] {
        &self.secrets
    }

    /// Each tag with the value that was signed under it. Store it before a signature is sent.
    pub fn signed(&self) -> impl Iterator<Item = &(Message, u64)> {
        self.signed.values()
    }

    /// One signature on `tag` for each bit of `value`, lowest first, as [`Layout::seats`] lists their
    /// seats. Signing the same value again gives the same signatures.
    pub fn sign(&mut self, tag: &Message, value: u64) -> Result<Vec<Signature<S>>, Error> {
        self.record(tag, value)?;
        own_seats(self.secrets.len() / 2, value)?.map(|seat| self.secrets[seat].sign(tag)).collect()
    }

    fn record(&mut self, tag: &Message, value: u64) -> Result<(), Error> {
        S::check_message(tag.as_bytes())?;
        check_value(self.secrets.len() / 2, value)?;
        let point = S::encode_signature(&S::hash_to_curve(Domain::Message, tag.as_bytes()));
        match self.signed.entry(point).or_insert_with(|| (tag.clone(), value)) {
            (_, earlier) if *earlier == value => Ok(()),
            (_, earlier) => Err(Error::SecondValue { earlier: *earlier, value }),
        }
    }
}

/// How a bitmap is read: the width of a value, and each signer's weight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    bits: usize,
    weights: Vec<u128>,
}

/// What a bitmap spells. It is true once a signature or a proof has been verified for that bitmap.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Certificate {
    /// Each signer's value, if it signed.
    pub values: Vec<Option<u64>>,
    /// The weight of those who signed, each counted once. A statement's weights count seats instead.
    pub signed_weight: BigUint,
    /// The weight of all signers.
    pub total_weight: BigUint,
}

impl Certificate {
    /// Whether at least this share of the weight signed.
    pub fn meets(&self, threshold: Threshold) -> bool {
        threshold.is_met_by(&self.signed_weight, &self.total_weight)
    }
}

impl Layout {
    /// Values of 1 to 64 bits, from a signer for each weight.
    pub fn new(bits: usize, weights: Vec<u128>) -> Result<Self, Error> {
        check_bits(bits).map(|()| Self { bits, weights })
    }

    /// The number of seats: two for each bit of each signer.
    pub fn members(&self) -> usize {
        2 * self.bits * self.weights.len()
    }

    /// The seats that sign when `signer` says `value`, lowest bit first.
    pub fn seats(&self, signer: usize, value: u64) -> Result<Vec<usize>, Error> {
        if signer >= self.weights.len() {
            return Err(Error::SignerOutOfRange { member: signer, members: self.weights.len() });
        }
        Ok(own_seats(self.bits, value)?.map(|seat| 2 * self.bits * signer + seat).collect())
    }

    /// The bitmap that spells a value, or none, for each signer.
    pub fn bitmap(&self, values: &[Option<u64>]) -> Result<Signers, Error> {
        if values.len() != self.weights.len() {
            let (expected, found) = (self.weights.len(), values.len());
            return Err(Error::Count { what: "values", expected, found });
        }
        let signed =
            values.iter().enumerate().filter_map(|(signer, value)| Some((signer, (*value)?)));
        let seats = signed.map(|(signer, value)| self.seats(signer, value));
        Signers::from_indices(self.members(), seats.collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// Reads the values back. Each signer must have exactly one seat of every pair, or no seat at
    /// all: with fewer an aggregator has dropped bits, and with more the signer gave two values.
    pub fn read(&self, bitmap: &Signers) -> Result<Certificate, Error> {
        bitmap.check_fits(self.members())?;
        let value = |signer: usize| {
            let pair = |bit: usize| {
                [0, 1].map(|b: usize| bitmap.contains(2 * (signer * self.bits + bit) + b))
            };
            if (0..self.bits).all(|bit| pair(bit) == [false; 2]) {
                return Ok(None);
            }
            let push = |value: u64, bit: usize| match pair(bit) {
                [zero, one] if zero != one => Ok(value | u64::from(one) << bit),
                _ => Err(Error::NotAValue { signer, bit }),
            };
            (0..self.bits).try_fold(0, push).map(Some)
        };
        let values: Vec<_> = (0..self.weights.len()).map(value).collect::<Result<_, _>>()?;
        let signed = self.weights.iter().zip(&values).filter(|(_, value)| value.is_some());
        let signed_weight = signed.map(|(&weight, _)| weight).sum();
        Ok(Certificate { values, signed_weight, total_weight: self.weights.iter().copied().sum() })
    }
}

fn check_bits(bits: usize) -> Result<(), Error> {
    if (1..=64).contains(&bits) { Ok(()) } else { Err(Error::ValueBits(bits)) }
}

fn check_value(bits: usize, value: u64) -> Result<(), Error> {
    if u128::from(value) >> bits == 0 { Ok(()) } else { Err(Error::ValueTooLarge { value, bits }) }
}

/// Which of a signer's own keys spell `value`.
fn own_seats(bits: usize, value: u64) -> Result<impl Iterator<Item = usize>, Error> {
    check_value(bits, value)?;
    Ok((0..bits).map(move |bit| 2 * bit + usize::from(value >> bit & 1 == 1)))
}
