//! What a proof shows, and the threshold that a verifier holds it to.

use std::{fmt, str::FromStr};

use num_bigint::BigUint;

use crate::{Error, Message, Root, Signers};

/// The members of the committee under `root` that `signers` marks hold `signed_weight` of
/// `total_weight`, and an aggregate signature on `message` verifies under the sum of their keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// The committee.
    pub root: Root,
    /// What was signed.
    pub message: Message,
    /// Who signed it.
    pub signers: Signers,
    /// The sum of the signers' weights.
    pub signed_weight: BigUint,
    /// The sum of all members' weights.
    pub total_weight: BigUint,
}

/// The share of the total weight that must have signed: a fraction from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Threshold {
    numerator: u64,
    denominator: u64,
}

impl Threshold {
    /// The default.
    pub const TWO_THIRDS: Self = Self { numerator: 2, denominator: 3 };

    /// `numerator / denominator`.
    pub fn new(numerator: u64, denominator: u64) -> Result<Self, Error> {
        if denominator == 0 || numerator > denominator {
            return Err(Error::Threshold(format!("{numerator}/{denominator}")));
        }
        Ok(Self { numerator, denominator })
    }

    /// Whether at least this share signed. A signed weight of 0 meets no threshold.
    pub fn is_met(&self, statement: &Statement) -> bool {
        self.is_met_by(&statement.signed_weight, &statement.total_weight)
    }

    pub(crate) fn is_met_by(&self, signed: &BigUint, total: &BigUint) -> bool {
        *signed != BigUint::ZERO && signed * self.denominator >= total * self.numerator
    }
}

impl fmt::Display for Threshold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.numerator, self.denominator)
    }
}

impl FromStr for Threshold {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
        let whole = |part: &str| part.trim().parse().map_err(|_| Error::Threshold(text.to_owned()));
        Self::new(whole(numerator)?, whole(denominator)?)
    }
}
