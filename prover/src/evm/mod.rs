//! Solidity verifiers, the calls that they take, and a local chain to try both on.
//!
//! ```no_run
//! use quorate::{VerifyingKey, evm, files};
//!
//! let key = VerifyingKey::read("keys")?;
//! evm::Contracts::new(&key)?.write("contracts")?;
//! let calldata = evm::Call::new(&key, &files::read_proof("proof.json")?)?.to_verifier();
//! # Ok::<(), quorate::Error>(())
//! ```

#[doc(hidden)]
pub mod abi;
mod call;
mod chain;
mod contracts;
mod eip2537;
mod folds;
mod shape;
mod solc;
#[cfg(test)]
mod tests;
mod update;
mod values;
mod yul;

pub use call::Call;
#[doc(hidden)]
pub use chain::{Chain, Compiled};
pub use contracts::Contracts;
#[doc(hidden)]
pub use solc::Solc;
pub use update::Update;

use quorate_schemes::curves::{bn256::Fr, ff::PrimeField};

/// A scalar as the 64 hex digits of an EVM word.
fn word(scalar: &Fr) -> String {
    hex::encode(scalar.to_repr().into_iter().rev().collect::<Vec<_>>())
}
