//! Recognises a setup by its tau.

use std::fmt;

use quorate_schemes::curves::{
    bn256::{Fq, Fq2, G2Affine},
    ff::PrimeField,
};

use super::insecure;

/// Who may know a setup's tau, and so could forge proofs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ceremony {
    /// The Hermez powers of tau: nobody, if one of its contributors was honest.
    Hermez,
    /// halo2-base's zero-seed setup: everybody.
    Insecure,
    /// Any other.
    Unknown,
}

impl Ceremony {
    /// Identifies tau times the generator of G2, which is all that a verifier takes from a setup.
    pub(crate) fn of(tau: &G2Affine) -> Self {
        if *tau == hermez_tau() {
            Self::Hermez
        } else if *tau == insecure::tau_g2() {
            Self::Insecure
        } else {
            Self::Unknown
        }
    }
}

impl fmt::Display for Ceremony {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Hermez => "hermez",
            Self::Insecure => "insecure",
            Self::Unknown => "unknown",
        })
    }
}

/// The second point of the G2 section of every `powersOfTau28_hez_final` file.
fn hermez_tau() -> G2Affine {
    let [x0, x1, y0, y1] = [
        "21831381940315734285607113342023901060522397560371972897001948545212302161822",
        "17231025384763736816414546592865244497437017442647097510447326538965263639101",
        "2388026358213174446665280700919698872609886601280537296205114254867301080648",
        "11507326595632554467052522095592665270651932854513688777769618397986436103170",
    ]
    .map(|decimal| Fq::from_str_vartime(decimal).expect("decimal digits"));
    G2Affine { x: Fq2::new(x0, x1), y: Fq2::new(y0, y1) }
}
