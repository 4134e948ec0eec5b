//! An empty chain in memory, under mainnet's rules and with none of its limits lifted.

use std::collections::BTreeMap;

use alloy_sol_types::SolValue;
use revm::{
    Context, ExecuteCommitEvm, MainBuilder, MainContext, MainnetEvm,
    context::{CfgEnv, TxEnv, result::ExecutionResult},
    database::InMemoryDB,
    handler::MainnetContext,
    primitives::{Address, TxKind, eip7825::TX_GAS_LIMIT_CAP, hardfork::SpecId},
};

use super::abi;
use crate::{Error, Rejection};

const SENDER: Address = Address::repeat_byte(0x11);

/// Exported contracts as bytecode.
#[derive(Clone, Debug)]
pub struct Compiled {
    pub(super) code: BTreeMap<String, Vec<u8>>,
    pub(super) parts: Vec<String>,
    pub(super) verifier: String,
}

impl Compiled {
    /// The creation code of a contract.
    pub fn code(&self, name: &str) -> Result<&[u8], Error> {
        self.code
            .get(name)
            .map(Vec::as_slice)
            .ok_or_else(|| Error::Evm(format!("solc gave no {name}")))
    }
}

/// Each call is a whole transaction.
pub struct Chain {
    evm: MainnetEvm<MainnetContext<InMemoryDB>>,
    nonce: u64,
    deployment_gas: u64,
}

impl Default for Chain {
    fn default() -> Self {
        let context = Context::mainnet().with_cfg(CfgEnv::new_with_spec(Self::FORK));
        let evm = context.with_db(InMemoryDB::default()).build_mainnet();
        Self { evm, nonce: 0, deployment_gas: 0 }
    }
}

impl Chain {
    /// The rules.
    pub const FORK: SpecId = SpecId::OSAKA;
    /// Mainnet's.
    pub const ID: u64 = 1;

    /// Deploys the parts and then the verifier, whose address it returns.
    pub fn deploy_verifier(&mut self, compiled: &Compiled) -> Result<Address, Error> {
        let mut addresses = Vec::new();
        for part in &compiled.parts {
            addresses.extend(self.deploy(compiled.code(part)?, &[])?.abi_encode());
        }
        self.deploy(compiled.code(&compiled.verifier)?, &addresses)
    }

    /// Deploys one contract, with its constructor's encoded arguments.
    pub fn deploy(&mut self, code: &[u8], arguments: &[u8]) -> Result<Address, Error> {
        let failed = |cause: String| Error::Evm(format!("a contract did not deploy: {cause}"));
        let result = self.transact(TxKind::Create, [code, arguments].concat())?;
        self.deployment_gas += result.tx_gas_used();
        result.created_address().ok_or_else(|| failed(cause(&result)))
    }

    /// The gas of every deployment so far.
    pub fn deployment_gas(&self) -> u64 {
        self.deployment_gas
    }

    /// The answer, and the gas of the transaction.
    pub fn call(&mut self, to: Address, calldata: &[u8]) -> Result<(Vec<u8>, u64), Error> {
        match self.transact(TxKind::Call(to), calldata.to_vec())? {
            ref result @ ExecutionResult::Success { ref output, .. } => {
                Ok((output.data().to_vec(), result.tx_gas_used()))
            }
            result @ ExecutionResult::Revert { .. } => {
                Err(Rejection::Reverted(cause(&result)).into())
            }
            result => Err(Error::Evm(format!("the transaction halted: {}", cause(&result)))),
        }
    }

    /// The gas of a call to a verifier, which must answer with the selector that it was called by.
    pub fn verify(&mut self, verifier: Address, calldata: &[u8]) -> Result<u64, Error> {
        match self.call(verifier, calldata)? {
            (answer, gas) if answer.len() == 32 && calldata.starts_with(&answer[..4]) => Ok(gas),
            _ => Err(Error::Evm(format!("{verifier} did not answer as a verifier does"))),
        }
    }

    fn transact(&mut self, kind: TxKind, data: Vec<u8>) -> Result<ExecutionResult, Error> {
        let transaction = TxEnv {
            caller: SENDER,
            kind,
            data: data.into(),
            nonce: self.nonce,
            gas_limit: TX_GAS_LIMIT_CAP,
            chain_id: Some(Self::ID),
            ..TxEnv::default()
        };
        let refused =
            |error| Error::Evm(format!("mainnet would not take this transaction: {error}"));
        let result = self.evm.transact_commit(transaction).map_err(refused)?;
        self.nonce += 1;
        Ok(result)
    }
}

fn cause(result: &ExecutionResult) -> String {
    match result {
        ExecutionResult::Halt { reason, .. } => reason.to_string(),
        other => abi::describe(other.output().map_or(&[], |output| output)),
    }
}
