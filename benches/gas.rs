//! The gas of a whole transaction with a proof, beside that of a check without a proof.

use std::{fs, process::ExitCode};

use alloy_sol_types::{SolCall, SolValue, sol};
use quorate::{
    Error, Pairing, Plan, ProvingKey, SetupConfig, Srs,
    circuits::CircuitSuite,
    data_gen::{Dataset, Recipe, generate},
    evm::{Call, Chain, Contracts, Solc},
    schemes::{Bls12381Ethereum, Bn254Eigenlayer, Bn254Poseidon, Registration, Suite},
};

const MEMBERS: usize = 1024;
const SYNC_COMMITTEE: usize = 512;

sol! {
    struct G1 { uint256 x; uint256 y; }
    struct Member { uint256 index; G1 key; uint256 weight; }
    function register(Member[] members);
    function verify(bytes32 message, G1 signature, uint256[4] keyG2, Member[] absent);
}

fn main() -> Result<ExitCode, Error> {
    let solc = Solc::find(|news| eprintln!("{news}"))?;
    println!("solc {}, {}\n", solc.version(), Chain::FORK);
    println!(
        "| suite | pairing | 1 signs | all sign | deployment | limit |\n|---|---|---|---|---|---|"
    );
    let mut met = true;
    for (pairing, limit) in [(Pairing::Circuit, 1_000_000), (Pairing::Verifier, 900_000)] {
        met &= with_proof::<Bn254Poseidon>(&solc, pairing, MEMBERS, Some(limit))?;
        met &= with_proof::<Bn254Eigenlayer>(&solc, pairing, MEMBERS, Some(limit))?;
        met &= with_proof::<Bls12381Ethereum>(&solc, pairing, SYNC_COMMITTEE, None)?;
    }
    println!("\n| absent | without a proof |\n|---|---|");
    without_proof(&solc)?;
    Ok(if met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn dataset<S: Suite>(signers: usize, members: usize) -> Result<Dataset<S>, Error> {
    let mut recipe = Recipe::new(signers, members).seeded("1");
    recipe.registration = Registration::External;
    Ok(generate(&recipe)?)
}

fn keys<S: Suite>(pairing: Pairing, capacity: usize) -> Result<ProvingKey, Error> {
    let mut config = SetupConfig::default();
    (config.suite, config.pairing) = (S::ID, pairing);
    ProvingKey::generate(&Plan::new(capacity, &config)?, &Srs::insecure())
}

fn with_proof<S: CircuitSuite>(
    solc: &Solc,
    pairing: Pairing,
    members: usize,
    limit: Option<u64>,
) -> Result<bool, Error> {
    let (key, mut chain) = (keys::<S>(pairing, members)?, Chain::default());
    let verifier = chain.deploy_verifier(&Contracts::new(key.verifying_key())?.compile(solc)?)?;
    let [few, all] = [1, members].map(|signers| {
        let Dataset { committee, attestation, .. } = dataset::<S>(signers, members)?;
        let proof = key.prove(&committee, &attestation)?.proof;
        chain.verify(verifier, &Call::new(key.verifying_key(), &proof)?.to_verifier())
    });
    let (few, all, deployment) = (few?, all?, chain.deployment_gas());
    let met =
        limit.is_none_or(|limit| few.max(all) <= limit) && few.abs_diff(all) * 100 <= few.min(all);
    let verdict = if met { "met" } else { "MISSED" };
    let limit = limit.map_or("none".into(), |limit| limit.to_string());
    println!("| {} | {pairing} | {few} | {all} | {deployment} | {limit}: {verdict} |", S::ID);
    Ok(met)
}

fn without_proof(solc: &Solc) -> Result<(), Error> {
    type S = Bn254Eigenlayer;
    let folder = tempfile::tempdir()?;
    Contracts::new(keys::<S>(Pairing::Verifier, 1)?.verifying_key())?.write(&folder)?;
    let mut sources = vec![("Plain.sol".to_owned(), include_str!("Plain.sol").to_owned())];
    for name in ["Bn254.sol", "IQuorumVerifier.sol"] {
        sources.push((name.to_owned(), fs::read_to_string(folder.path().join(name))?));
    }
    let mut chain = Chain::default();
    let plain = chain.deploy(&solc.compile(&sources)?["Plain"], &[])?;

    let point = |bytes: &[u8]| G1::abi_decode(bytes).expect("64 bytes");
    let committee = dataset::<S>(1, MEMBERS)?.committee;
    let member = |index: usize| {
        let own = &committee.members()[index];
        let words = [(index as u64).abi_encode(), own.key.to_parts().0, own.weight.abi_encode()];
        Member::abi_decode(&words.concat()).expect("four words")
    };
    for members in (0..MEMBERS).map(member).collect::<Vec<_>>().chunks(256) {
        chain.call(plain, &registerCall { members: members.to_vec() }.abi_encode())?;
    }
    for absent in [0, 64, 128, 256, MEMBERS / 3] {
        let attestation = dataset::<S>(MEMBERS - absent, MEMBERS)?.attestation;
        let key_g2 = committee.signers_key(&attestation.signers)?.to_parts().1.unwrap_or_default();
        let call = verifyCall {
            message: attestation.message.as_bytes().try_into().expect("32 bytes"),
            signature: point(&attestation.signature.to_bytes()),
            keyG2: SolValue::abi_decode(&key_g2).expect("128 bytes"),
            absent: (0..MEMBERS)
                .filter(|&i| !attestation.signers.contains(i))
                .map(member)
                .collect(),
        };
        println!("| {absent} | {} |", chain.call(plain, &call.abi_encode())?.1);
    }
    Ok(())
}
