//! The contracts' functions and errors.
#![allow(missing_docs, reason = "the Solidity sources describe them")]

alloy_sol_types::sol! {
    #![sol(extra_derives(Debug))]

    struct Statement {
        bytes32 root;
        bytes message;
        bytes signers;
        uint256 signedWeight;
        uint256 totalWeight;
    }

    struct Quorum {
        bytes signers;
        uint256 signedWeight;
        uint256 totalWeight;
        bytes proof;
    }

    function verifyQuorum(
        bytes32 root,
        bytes message,
        bytes signers,
        uint256 signedWeight,
        uint256 totalWeight,
        bytes proof
    ) returns (bytes4);
    function verifyQuorums(Statement[] statements, bytes proof) returns (bytes4);

    function accept(uint64 signedEpoch, bytes payload, Quorum quorum);
    function rotate(uint64 signedEpoch, bytes32 nextRoot, Quorum quorum);

    interface Refusals {
        error MalformedCalldata();
        error WrongLength(string argument);
        error NotCanonical();
        error NoSignedWeight();
        error InvalidProof();
        error WrongPart(uint256 index);
        error NoVerifier();
        error BadThreshold();
        error WrongEpoch(uint64 current);
        error AlreadyAccepted();
        error UnderThreshold();
    }
}

/// The name of the error in what a contract reverted with, and the argument that it blames.
pub(super) fn describe(output: &[u8]) -> String {
    use Refusals::RefusalsErrors as Refusal;
    use alloy_sol_types::SolInterface;

    match Refusal::abi_decode(output) {
        Ok(Refusal::WrongLength(error)) => format!("WrongLength({})", error.argument),
        Ok(error) => Refusal::name_by_selector(error.selector()).unwrap_or_default().to_owned(),
        Err(_) => format!("0x{}", hex::encode(output)),
    }
}
