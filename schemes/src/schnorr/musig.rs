//! MuSig (Maxwell, Poelstra, Seurin and Wuille): commit to a nonce, reveal it, sign.
//!
//! The message is fixed before the first round. A cosigner that could pick it after seeing nonces
//! could forge, with enough sessions open at once.
//!
//! ```
//! use quorate_schemes::schnorr::{SecretKey, musig};
//!
//! let (ada, ben) = (SecretKey::generate(), SecretKey::generate());
//! let group = musig::group(&[ada.public_key(), ben.public_key()])?;
//!
//! let (ada, first) = musig::Round1::new(&group, &ada, b"pay 5")?;
//! let (ben, second) = musig::Round1::new(&group, &ben, b"pay 5")?;
//! let commitments = [first, second];
//! let ((ada, first), (ben, second)) = (ada.reveal(&commitments)?, ben.reveal(&commitments)?);
//! let nonces = [first, second];
//! let ((combiner, first), (_, second)) = (ada.sign(&nonces)?, ben.sign(&nonces)?);
//!
//! assert!(group.key().verifies(b"pay 5", &combiner.finish(&[first, second])?));
//! # Ok::<(), quorate_schemes::schnorr::Error>(())
//! ```

use k256::Scalar;

use super::{
    Combiner, Contribution, Error, Group, PartialSignature, PublicKey, SecretKey,
    bip340::{decode, finite, tagged_hash, tagged_scalar},
    error::{check_own, read_each, seat},
    signing::Challenge,
};

/// What a signer sends first: a hash of its nonce.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Commitment(pub [u8; 32]);

/// What it sends second: a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nonce(pub [u8; 33]);

/// Weighs each key by a hash of itself and the sorted list, so their order does not change the sum.
pub fn group(keys: &[PublicKey]) -> Result<Group, Error> {
    let mut sorted = Vec::from_iter(keys.iter().map(|key| &key.0[..]));
    sorted.sort_unstable();
    let list = tagged_hash("quorate/musig/list", &sorted);
    Group::new(keys, |key| tagged_scalar("quorate/musig/coefficient", &[&list, &key.0]))
}

/// A signer that has committed to its nonce.
#[derive(Debug)]
pub struct Round1<'a> {
    group: &'a Group,
    secret: &'a SecretKey,
    message: &'a [u8],
    nonce: SecretKey,
}

/// A signer that has revealed its nonce.
#[derive(Debug)]
pub struct Round2<'a> {
    first: Round1<'a>,
    commitments: Vec<Commitment>,
}

impl<'a> Round1<'a> {
    /// Draws a nonce from the operating system's generator.
    pub fn new(
        group: &'a Group,
        secret: &'a SecretKey,
        message: &'a [u8],
    ) -> Result<(Self, Commitment), Error> {
        seat(group.keys(), &secret.public_key())?;
        let round = Self { group, secret, message, nonce: SecretKey::generate() };
        let commitment = commit(&round.public_nonce());
        Ok((round, commitment))
    }

    /// Gives the nonce away, now that every signer is bound to its own.
    pub fn reveal(self, commitments: &[Commitment]) -> Result<(Round2<'a>, Nonce), Error> {
        let (what, keys, nonce) =
            (Contribution::Commitment, self.group.keys(), self.public_nonce());
        let commitments = read_each(what, keys.len(), commitments, |_, &sent| Some(sent))?;
        check_own(what, (keys, &self.secret.public_key()), (&commitments, &commit(&nonce)))?;
        Ok((Round2 { first: self, commitments }, nonce))
    }

    fn public_nonce(&self) -> Nonce {
        Nonce(self.nonce.public_key().0)
    }
}

impl<'a> Round2<'a> {
    /// Checks each nonce against its commitment, and signs.
    pub fn sign(self, nonces: &[Nonce]) -> Result<(Combiner<'a>, PartialSignature), Error> {
        let Self { first: Round1 { group, secret, message, nonce }, commitments } = self;
        let signers = commitments.len();
        let points = read_each(Contribution::Nonce, signers, nonces, |_, sent| decode(&sent.0))?;
        let opens =
            |signer: usize, sent: &Nonce| (commit(sent) == commitments[signer]).then_some(());
        read_each(Contribution::Commitment, signers, nonces, opens)?;

        let sum = finite(points.iter().sum()).ok_or(Error::NoncesCancel)?;
        let challenge = Challenge::new(group, &sum, message);
        let partial = challenge.respond(secret, nonce.scalar())?;
        let nonces = points.into_iter().map(|point| vec![(point, Scalar::ONE)]).collect();
        Ok((Combiner { challenge, nonces }, partial))
    }
}

fn commit(nonce: &Nonce) -> Commitment {
    Commitment(tagged_hash("quorate/musig/commitment", &[&nonce.0]))
}
