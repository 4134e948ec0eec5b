//! MuSig2 (Nick, Ruffing and Seurin), as BIP-327 specifies it: send two nonces, then sign.
//!
//! The first round can be run before the message is known.
//!
//! ```
//! use quorate_schemes::schnorr::{SecretKey, musig2};
//!
//! let (ada, ben) = (SecretKey::generate(), SecretKey::generate());
//! let group = musig2::group(&[ada.public_key(), ben.public_key()])?;
//!
//! let (ada, first) = musig2::Round1::new(&group, &ada)?;
//! let (ben, second) = musig2::Round1::new(&group, &ben)?;
//! let nonces = [first, second];
//! let ((combiner, first), (_, second)) = (ada.sign(&nonces, b"pay 5")?, ben.sign(&nonces, b"pay 5")?);
//!
//! assert!(group.key().verifies(b"pay 5", &combiner.finish(&[first, second])?));
//! # Ok::<(), quorate_schemes::schnorr::Error>(())
//! ```

use k256::{ProjectivePoint, Scalar};
use rand::{Rng, rngs::OsRng};
use zeroize::Zeroizing;

use super::{
    Combiner, Contribution, Error, Group, PartialSignature, PublicKey, SecretKey,
    bip340::{decode, encode, finite, join, tagged_hash, tagged_scalar},
    error::{check_own, read_each, seat},
    signing::Challenge,
};

type Points = [ProjectivePoint; 2];

/// What a signer sends first: two points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nonce(pub [u8; 66]);

/// The sum of signers' nonces, which an aggregator can send in place of the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AggregateNonce(pub [u8; 66]);

/// BIP-327's KeyAgg. The order of the keys matters: sort them if signers have agreed on none.
pub fn group(keys: &[PublicKey]) -> Result<Group, Error> {
    let list = tagged_hash("KeyAgg list", &Vec::from_iter(keys.iter().map(|key| &key.0[..])));
    let second = keys.iter().find(|&key| *key != keys[0]);
    Group::new(keys, |key| match second == Some(key) {
        true => Scalar::ONE,
        false => tagged_scalar("KeyAgg coefficient", &[&list, &key.0]),
    })
}

/// A signer that has sent its nonce.
#[derive(Debug)]
pub struct Round1<'a> {
    pub(super) group: &'a Group,
    pub(super) secret: &'a SecretKey,
    pub(super) nonces: SecretNonces,
}

impl<'a> Round1<'a> {
    /// Draws a nonce from the operating system's generator, hedged with the secret and the group's key.
    pub fn new(group: &'a Group, secret: &'a SecretKey) -> Result<(Self, Nonce), Error> {
        let key = secret.public_key();
        seat(group.keys(), &key)?;
        let seed = masked(secret, &OsRng.r#gen());
        let nonces = SecretNonces::generate(&seed, &key, &group.key().0, None, &[])?;
        let nonce = nonces.public();
        Ok((Self { group, secret, nonces }, nonce))
    }

    /// Signs, given every signer's nonce.
    pub fn sign(
        self,
        nonces: &[Nonce],
        message: &[u8],
    ) -> Result<(Combiner<'a>, PartialSignature), Error> {
        let (combiner, binding) = session(self.group, nonces, message)?;
        let key = self.secret.public_key();
        check_own(Contribution::Nonce, (self.group.keys(), &key), (nonces, &self.nonces.public()))?;
        let partial = self.respond(&combiner.challenge, binding)?;
        Ok((combiner, partial))
    }

    /// Signs, given their sum. A lying aggregator can spoil the session, but learns nothing.
    pub fn sign_aggregated(
        self,
        nonce: &AggregateNonce,
        message: &[u8],
    ) -> Result<PartialSignature, Error> {
        let (challenge, binding) = challenge(self.group, nonce, message)?;
        self.respond(&challenge, binding)
    }

    fn respond(
        self,
        challenge: &Challenge<'_>,
        binding: Scalar,
    ) -> Result<PartialSignature, Error> {
        let [first, second] = self.nonces.0.each_ref().map(SecretKey::scalar);
        challenge.respond(self.secret, first + binding * second)
    }
}

/// BIP-327's NonceAgg.
pub fn aggregate_nonces(nonces: &[Nonce]) -> Result<AggregateNonce, Error> {
    Ok(sum(&read_nonces(nonces.len(), nonces)?))
}

/// For an aggregator that does not sign.
pub fn combiner<'a>(
    group: &'a Group,
    nonces: &[Nonce],
    message: &[u8],
) -> Result<Combiner<'a>, Error> {
    session(group, nonces, message).map(|(combiner, _)| combiner)
}

/// The combiner, and the factor of each second nonce.
fn session<'a>(
    group: &'a Group,
    nonces: &[Nonce],
    message: &[u8],
) -> Result<(Combiner<'a>, Scalar), Error> {
    let points = read_nonces(group.keys().len(), nonces)?;
    let (challenge, binding) = challenge(group, &sum(&points), message)?;
    let terms = |&[first, second]: &Points| vec![(first, Scalar::ONE), (second, binding)];
    Ok((Combiner { challenge, nonces: points.iter().map(terms).collect() }, binding))
}

/// BIP-327's DeterministicSign: both rounds at once, without state, for the signer that goes last.
/// `others` is the sum of all other signers' nonces.
pub fn sign_last(
    group: &Group,
    secret: &SecretKey,
    others: &AggregateNonce,
    message: &[u8],
    randomness: Option<&[u8; 32]>,
) -> Result<(Nonce, PartialSignature), Error> {
    let theirs = halves(&others.0, decode).ok_or(Error::AggregateNonce)?;
    let seed = randomness.map_or_else(|| secret.expose_bytes(), |bytes| masked(secret, bytes));
    let length = (message.len() as u64).to_be_bytes();
    let fields: [&[u8]; 5] = [&*seed, &others.0, &group.key().0, &length, message];
    let nonces = SecretNonces::hash("MuSig/deterministic/nonce", &fields)?;
    let (nonce, all) = (nonces.public(), sum(&[nonces.points(), theirs]));
    Ok((nonce, Round1 { group, secret, nonces }.sign_aggregated(&all, message)?))
}

#[derive(Debug)]
pub(super) struct SecretNonces(pub(super) [SecretKey; 2]);

impl SecretNonces {
    /// BIP-327's NonceGen, from the seed on.
    pub(super) fn generate(
        seed: &[u8; 32],
        key: &PublicKey,
        group_key: &[u8],
        message: Option<&[u8]>,
        extra: &[u8],
    ) -> Result<Self, Error> {
        let sized = |bytes: &[u8]| [&[1], &(bytes.len() as u64).to_be_bytes()[..], bytes].concat();
        let (message, key_length) = (message.map_or(vec![0], sized), [group_key.len() as u8]);
        let extra_length = (extra.len() as u32).to_be_bytes();
        let fields =
            [seed, &[33][..], &key.0, &key_length, group_key, &message, &extra_length, extra];
        Self::hash("MuSig/nonce", &fields)
    }

    fn hash(tag: &str, fields: &[&[u8]]) -> Result<Self, Error> {
        let nonce = |index: u8| {
            let scalar = tagged_scalar(tag, &[fields, &[&[index]]].concat());
            SecretKey::from_scalar(scalar).map_err(|_| Error::NoncesCancel)
        };
        Ok(Self([nonce(0)?, nonce(1)?]))
    }

    fn points(&self) -> Points {
        self.0.each_ref().map(SecretKey::point)
    }

    pub(super) fn public(&self) -> Nonce {
        Nonce(sum(&[self.points()]).0)
    }
}

/// The secret under a hash of `randomness`, so that a nonce is safe while either is.
pub(super) fn masked(secret: &SecretKey, randomness: &[u8; 32]) -> Zeroizing<[u8; 32]> {
    let mut bytes = secret.expose_bytes();
    let mask = tagged_hash("MuSig/aux", &[randomness]);
    bytes.iter_mut().zip(mask).for_each(|(byte, mask)| *byte ^= mask);
    bytes
}

/// The challenge, and the factor of each second nonce, which binds the first to the whole session.
fn challenge<'a>(
    group: &'a Group,
    nonce: &AggregateNonce,
    message: &[u8],
) -> Result<(Challenge<'a>, Scalar), Error> {
    let point = |bytes: &[u8]| {
        if bytes == [0; 33] { Some(ProjectivePoint::IDENTITY) } else { decode(bytes) }
    };
    let [first, second] = halves(&nonce.0, point).ok_or(Error::AggregateNonce)?;
    let binding = tagged_scalar("MuSig/noncecoef", &[&nonce.0, &group.key().0, message]);
    // Only a cheat gets here with infinity. Going on lets its partial signature give it away.
    let sum = finite(first + second * binding).unwrap_or(ProjectivePoint::GENERATOR);
    Ok((Challenge::new(group, &sum, message), binding))
}

fn read_nonces(signers: usize, nonces: &[Nonce]) -> Result<Vec<Points>, Error> {
    read_each(Contribution::Nonce, signers, nonces, |_, nonce| halves(&nonce.0, decode))
}

fn halves(bytes: &[u8; 66], decode: impl Fn(&[u8]) -> Option<ProjectivePoint>) -> Option<Points> {
    Some([decode(&bytes[..33])?, decode(&bytes[33..])?])
}

fn sum(nonces: &[Points]) -> AggregateNonce {
    let half = |i: usize| encode(&nonces.iter().map(|points| points[i]).sum());
    AggregateNonce(join(&half(0), &half(1)))
}
