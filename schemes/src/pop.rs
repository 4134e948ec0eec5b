//! Batch verification of proofs of possession.

use halo2curves_axiom::group::{Curve, prime::PrimeCurveAffine};
use rand::{Rng, rngs::OsRng};
use rayon::prelude::*;

use crate::{Domain, PublicKey, Signature, Suite, bls::multiply_vartime};

/// Proofs that share one final exponentiation. It also bounds the search for a culprit.
const BATCH: usize = 64;

type Claim<S> = (PublicKey<S>, Signature<S>);

/// The index of the first proof that is not its key's.
pub(crate) fn first_wrong<S: Suite>(claims: &[Claim<S>]) -> Option<usize> {
    let batch = claims.par_chunks(BATCH).position_first(|batch| !all_hold(batch))?;
    (batch * BATCH..claims.len()).find(|&index| {
        let (key, proof) = &claims[index];
        !key.verifies_in(Domain::Possession, &key.to_bytes(), proof)
    })
}

/// Checks one random combination. The fresh 128-bit factors keep wrong proofs from cancelling.
fn all_hold<S: Suite>(claims: &[Claim<S>]) -> bool {
    let mut proofs = S::SignaturePoint::identity().to_curve();
    let mut pairs = Vec::with_capacity(claims.len() + 1);
    for (key, proof) in claims {
        let factor: u128 = OsRng.r#gen();
        proofs += multiply_vartime(proof.0.to_curve(), factor);
        pairs.push((
            multiply_vartime(key.0.to_curve(), factor).to_affine(),
            S::hash_to_curve(Domain::Possession, &key.to_bytes()),
        ));
    }
    pairs.push((-S::KeyPoint::generator(), proofs.to_affine()));
    S::pairings_cancel(&pairs)
}
