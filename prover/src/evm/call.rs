//! A proof as calldata.

use alloy_sol_types::SolCall;
use num_bigint::BigUint;
use quorate_schemes::{Bls12381Ethereum, Bn254Poseidon, Domain, Statement, SuiteId, Variant};
use revm::primitives::U256;

use super::{Update, abi, eip2537, update::Action};
use crate::{Error, PairingPoints, Proof, Rejection, VerifyingKey, compress};

/// A proof's statements and bytes, as the contracts take them.
#[derive(Clone, Debug)]
pub struct Call {
    statements: Vec<abi::Statement>,
    proof: Vec<u8>,
}

impl Call {
    /// Checks that `proof` is well formed for `key`, and claims some weight. It does not verify it.
    pub fn new(key: &VerifyingKey, proof: &Proof) -> Result<Self, Error> {
        if proof.compressible {
            return Err(Error::Compressible);
        }
        key.check_shape(proof)?;
        Self::of(key, &proof.bytes, [(&proof.statement, proof.pairing_points.as_ref())])
    }

    /// The same for a compressed proof.
    pub fn compressed(
        key: &compress::VerifyingKey,
        proof: &compress::Proof,
    ) -> Result<Self, Error> {
        key.check_shape(proof)?;
        let claims = proof.claims.iter();
        let claims = claims.map(|claim| (&claim.statement, claim.pairing_points.as_ref()));
        Self::of(key.inner(), &proof.bytes, claims)
    }

    fn of<'a>(
        key: &VerifyingKey,
        proof: &[u8],
        claims: impl IntoIterator<Item = (&'a Statement, Option<&'a PairingPoints>)>,
    ) -> Result<Self, Error> {
        let mut call = Self { statements: Vec::new(), proof: proof.to_vec() };
        for (statement, points) in claims {
            key.open(statement, points)?;
            if statement.signed_weight == BigUint::ZERO {
                return Err(Rejection::NoSignedWeight.into());
            }
            let number = |weight: &BigUint| U256::from_be_slice(&weight.to_bytes_be());
            call.statements.push(abi::Statement {
                root: statement.root.to_bytes().into(),
                message: statement.message.as_bytes().to_vec().into(),
                signers: statement.signers.as_bytes().to_vec().into(),
                signedWeight: number(&statement.signed_weight),
                totalWeight: number(&statement.total_weight),
            });
            if let Some(points) = points {
                call.proof.extend(paired_points(key.suite(), statement, points)?);
            }
        }
        Ok(call)
    }

    /// The `proof` argument, for a contract of your own to pass on.
    pub fn proof(&self) -> &[u8] {
        &self.proof
    }

    /// The calldata of `verifyQuorum`, or of `verifyQuorums` if there are several statements.
    pub fn to_verifier(&self) -> Vec<u8> {
        let proof = self.proof.clone().into();
        match <[_; 1]>::try_from(self.statements.clone()) {
            Ok([abi::Statement { root, message, signers, signedWeight, totalWeight }]) => {
                abi::verifyQuorumCall { root, message, signers, signedWeight, totalWeight, proof }
                    .abi_encode()
            }
            Err(statements) => abi::verifyQuorumsCall { statements, proof }.abi_encode(),
        }
    }

    /// The calldata of the light client's `accept` or `rotate`. The proof must be about the
    /// update's message.
    pub fn to_light_client(&self, update: &Update) -> Result<Vec<u8>, Error> {
        let [statement] = &self.statements[..] else {
            let found = self.statements.len();
            return Err(Error::Evm(format!("a light client takes one statement, not {found}")));
        };
        if statement.message[..] != *update.message().as_bytes() {
            return Err(Rejection::OtherMessage.into());
        }
        let quorum = abi::Quorum {
            signers: statement.signers.clone(),
            signedWeight: statement.signedWeight,
            totalWeight: statement.totalWeight,
            proof: self.proof.clone().into(),
        };
        Ok(match &update.action {
            Action::Accept(payload) => {
                abi::acceptCall::new((update.epoch, payload.clone().into(), quorum)).abi_encode()
            }
            Action::Rotate(root) => {
                abi::rotateCall::new((update.epoch, root.to_bytes().into(), quorum)).abi_encode()
            }
        })
    }
}

/// What the contract pairs, as it follows the transcript.
fn paired_points(
    suite: SuiteId,
    statement: &Statement,
    points: &PairingPoints,
) -> Result<Vec<u8>, Error> {
    let middle = match suite {
        SuiteId::Bls12381Ethereum => {
            let (key, signature) = points.decode::<Bls12381Ethereum>()?;
            let key = eip2537::encode_g1(&key.point());
            return Ok([key, eip2537::encode_g2(&signature.point())].concat());
        }
        SuiteId::Bn254Poseidon => {
            let hash = Bn254Poseidon::hash_to_curve(Domain::Message, statement.message.as_bytes());
            Bn254Poseidon::encode_signature(&hash)
        }
        _ => points.signers_key_g2.clone().unwrap_or_default(),
    };
    Ok([&points.signers_key[..], &middle, &points.signature].concat())
}
