//! The suites on BN254, and the parts of them that a circuit mirrors.

mod eigenlayer;
pub(crate) mod encoding;
mod g2;
mod hash;
mod poseidon;
mod svdw;

use halo2curves_axiom::{
    bn256::{G1Affine, G2Affine, G2Prepared, multi_miller_loop},
    group::Group,
    pairing::MillerLoopResult,
};

pub use eigenlayer::Bn254Eigenlayer;
pub use g2::clear_cofactor;
pub use hash::{MessageWords, domain_tag};
pub use poseidon::Bn254Poseidon;
pub use svdw::{Svdw, sgn0};

fn pairings_cancel(pairs: impl Iterator<Item = (G1Affine, G2Affine)>) -> bool {
    let pairs: Vec<(G1Affine, G2Prepared)> = pairs.map(|(p, q)| (p, q.into())).collect();
    let terms: Vec<_> = pairs.iter().map(|(p, lines)| (p, lines)).collect();
    multi_miller_loop(&terms).final_exponentiation().is_identity().into()
}
