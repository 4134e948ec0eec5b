//! The multi-signature of Boneh, Drijvers and Neven.
//!
//! Members sign as in plain BLS, and need no proof of possession. The aggregator and the verifier
//! weigh each signer by a coefficient that depends on the list of those who signed, so each pays one
//! multi-scalar multiplication for every signature. [`smskr`](crate::smskr) pays once for a committee.
//!
//! ```
//! use quorate_schemes::{Bls12381Ethereum, Message, SecretKey, bdn};
//!
//! let secrets = [(); 2].map(|()| SecretKey::<Bls12381Ethereum>::generate());
//! let keys = secrets.each_ref().map(SecretKey::public_key);
//!
//! let message = Message::new(b"block 42".to_vec())?;
//! let shares = [(keys[0], secrets[0].sign(&message)?), (keys[1], secrets[1].sign(&message)?)];
//! bdn::verify(&keys, &message, &bdn::aggregate(&shares)?)?;
//! # Ok::<(), quorate_schemes::Error>(())
//! ```

use halo2curves_axiom::group::Curve;

use crate::{
    Error, Message, Point, PublicKey, Signature, Variant, bls::finite, oracle::Coefficients,
};

/// Weighs and adds the signers' signatures, without verifying them.
pub fn aggregate<S: Variant>(
    shares: &[(PublicKey<S>, Signature<S>)],
) -> Result<Signature<S>, Error> {
    let keys = Vec::from_iter(shares.iter().map(|(key, _)| *key));
    weigh(shares.iter().map(|(_, signature)| signature.0), &coefficients(&keys)?).map(Signature)
}

/// The key that the aggregate of these signers, in this order, verifies under.
pub fn aggregate_key<S: Variant>(signers: &[PublicKey<S>]) -> Result<PublicKey<S>, Error> {
    let coefficients = coefficients(signers)?;
    let point = weigh(signers.iter().map(PublicKey::point), &coefficients)?;
    let second = || weigh(signers.iter().map(PublicKey::paired_point), &coefficients);
    Ok(PublicKey { point, paired: S::as_paired_key(&point).map_or_else(second, Ok)? })
}

/// Checks an aggregate of these signers, in the order in which they were aggregated.
pub fn verify<S: Variant>(
    signers: &[PublicKey<S>],
    message: &Message,
    signature: &Signature<S>,
) -> Result<(), Error> {
    aggregate_key(signers)?.check(message, signature)
}

fn coefficients<S: Variant>(signers: &[PublicKey<S>]) -> Result<Vec<S::Scalar>, Error> {
    signers.first().ok_or(Error::NoSigners)?;
    let hash = Coefficients::new("bdn", signers);
    Ok(signers.iter().map(|key| hash.of(key)).collect())
}

fn weigh<P: Point>(points: impl Iterator<Item = P>, factors: &[P::Scalar]) -> Result<P, Error> {
    let sum = P::combination(&Vec::from_iter(points), factors);
    finite(sum.to_affine()).map_err(|_| Error::KeysCancel)
}
