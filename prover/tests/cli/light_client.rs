//! The exported light client, with real proofs of `bn254-eigenlayer`.

use alloy_sol_types::{SolCall, SolValue, sol};
use quorate::{
    Attestation, Committee, Pairing, Plan, ProvingKey, SetupConfig, Srs,
    data_gen::{Dataset, Recipe, generate},
    evm::{Call, Chain, Contracts, Solc, Update, abi},
    files,
    schemes::{
        Bn254Eigenlayer as S, Domain, Message, Signature, Signers, Suite, Variant,
        curves::{
            bn256::{Fr, G1Affine},
            group::Curve,
        },
    },
};
use revm::primitives::{Address, B256};

use crate::harness::{quorate, scratch};

sol! {
    function root() returns (bytes32);
    function epoch() returns (uint64);
    function isAccepted(uint64 signedEpoch, bytes payload) returns (bool);
}

/// `signers` of the six members of committee number `number`.
fn dataset(number: u64, signers: usize, message: Message) -> Dataset<S> {
    let mut recipe = Recipe::new(signers, 6).seeded(&number.to_string());
    recipe.message = Some(message);
    generate(&recipe).unwrap()
}

fn committee(number: u64) -> Committee<S> {
    dataset(number, 1, [0; 32].into()).committee
}

struct Client {
    key: ProvingKey,
    chain: Chain,
    code: Vec<u8>,
    verifier: Address,
    address: Address,
}

impl Client {
    /// At committee 0, with a threshold of two thirds.
    fn new() -> Self {
        let mut config = SetupConfig::default();
        (config.suite, config.pairing) = (S::ID, Pairing::Verifier);
        let key = ProvingKey::generate(&Plan::new(8, &config).unwrap(), &Srs::insecure()).unwrap();
        let contracts = Contracts::new(key.verifying_key()).unwrap();
        let compiled = contracts.compile(&Solc::find(|_| ()).unwrap()).unwrap();
        let mut chain = Chain::default();
        let verifier = chain.deploy_verifier(&compiled).unwrap();
        let code = compiled.code("InsecureQuorumLightClient").unwrap().to_vec();
        let mut client = Self { key, chain, code, verifier, address: Address::ZERO };
        client.address = client.deploy(verifier, committee(0).root().to_bytes(), (2, 3)).unwrap();
        client
    }

    fn deploy(
        &mut self,
        verifier: Address,
        root: [u8; 32],
        share: (u64, u64),
    ) -> Result<Address, String> {
        let arguments = (verifier, B256::from(root), share.0, share.1).abi_encode();
        self.chain.deploy(&self.code, &arguments).map_err(|error| error.to_string())
    }

    fn rotation(&self, epoch: u64, to: u64) -> Update {
        Update::rotate(Chain::ID, self.address.into(), epoch, committee(to).root())
    }

    fn payload(&self, epoch: u64, payload: &[u8]) -> Update {
        Update::accept(Chain::ID, self.address.into(), epoch, payload.to_vec())
    }

    fn prove(&self, committee: &Committee<S>, attestation: &Attestation<S>) -> Call {
        let proof = self.key.prove(committee, attestation).unwrap().proof;
        Call::new(self.key.verifying_key(), &proof).unwrap()
    }

    fn signed(&self, number: u64, signers: usize, update: &Update) -> Vec<u8> {
        let Dataset { committee, attestation, .. } = dataset(number, signers, update.message());
        self.prove(&committee, &attestation).to_light_client(update).unwrap()
    }

    /// "done", or the contract's error.
    fn send(&mut self, calldata: &[u8]) -> String {
        match self.chain.call(self.address, calldata) {
            Ok(_) => "done".into(),
            Err(error) => error.to_string().replace("the contract reverted with ", ""),
        }
    }

    fn ask<C: SolCall>(&mut self, call: C) -> C::Return {
        C::abi_decode_returns(&self.chain.call(self.address, &call.abi_encode()).unwrap().0)
            .unwrap()
    }
}

#[test]
fn it_rotates_three_times_and_takes_nothing_out_of_turn() {
    let mut client = Client::new();
    let rotations =
        [0, 1, 2].map(|epoch| client.signed(epoch, 5, &client.rotation(epoch, epoch + 1)));
    assert_eq!(client.send(&rotations[1]), "WrongEpoch");
    assert_eq!(client.send(&client.signed(0, 5, &client.rotation(1, 2))), "WrongEpoch");
    assert_eq!(client.send(&client.signed(0, 3, &client.rotation(0, 1))), "UnderThreshold");
    for (epoch, rotation) in (1..).zip(&rotations) {
        assert_eq!(client.send(rotation), "done");
        assert_eq!(client.send(rotation), "WrongEpoch");
        assert_eq!(client.ask(epochCall {}), epoch);
        assert_eq!(client.ask(rootCall {}), committee(epoch).root().to_bytes());
    }
    assert_eq!(client.send(&client.signed(2, 6, &client.rotation(3, 9))), "InvalidProof");

    // Back at the first committee, its first rotation is still spent.
    assert_eq!(client.send(&client.signed(3, 5, &client.rotation(3, 0))), "done");
    let mut replay = abi::rotateCall::abi_decode(&rotations[0]).unwrap();
    replay.signedEpoch = 4;
    assert_eq!(client.send(&replay.abi_encode()), "InvalidProof");
}

#[test]
fn it_accepts_a_payload_once_and_only_as_it_was_signed() {
    let mut client = Client::new();
    let payload = committee(1).root().to_bytes();
    let honest = client.signed(0, 5, &client.payload(0, &payload));
    let quorum_of = |calldata: &[u8]| abi::acceptCall::abi_decode(calldata).unwrap().quorum;
    let as_rotation = abi::rotateCall::new((0, payload.into(), quorum_of(&honest)));
    assert_eq!(client.send(&as_rotation.abi_encode()), "InvalidProof");
    let other_payload = abi::acceptCall::new((0, vec![1].into(), quorum_of(&honest)));
    assert_eq!(client.send(&other_payload.abi_encode()), "InvalidProof");
    for (chain, contract) in [(Chain::ID + 1, client.address), (Chain::ID, client.verifier)] {
        let elsewhere = Update::accept(chain, contract.into(), 0, payload.to_vec());
        assert_eq!(client.send(&client.signed(0, 5, &elsewhere)), "InvalidProof");
    }
    assert_eq!(client.send(&[&honest[..], &[0; 32]].concat()), "MalformedCalldata");
    assert_ne!(client.send(&honest[..honest.len() - 1]), "done");

    let is_accepted = || isAcceptedCall::new((0, payload.into()));
    assert!(!client.ask(is_accepted()));
    assert_eq!(client.send(&honest), "done");
    assert!(client.ask(is_accepted()));
    assert_eq!(client.send(&honest), "AlreadyAccepted");

    let verifier = client.verifier;
    let a_part = Address::repeat_byte(0x11).create(0);
    assert!(client.deploy(a_part, payload, (2, 3)).unwrap_err().contains("NoVerifier"));
    assert!(
        client.deploy(Address::repeat_byte(7), payload, (2, 3)).unwrap_err().contains("NoVerifier")
    );
    assert!(client.deploy(verifier, [0xff; 32], (2, 3)).unwrap_err().contains("NotCanonical"));
    for share in [(0, 0), (4, 3)] {
        assert!(client.deploy(verifier, payload, share).unwrap_err().contains("BadThreshold"));
    }
}

#[test]
fn a_signature_made_without_secrets_fools_the_verifier_but_not_the_client() {
    let mut client = Client::new();
    let (committee, everyone) = (committee(0), Signers::from_indices(6, 0..6).unwrap());
    let chosen = |k: u64| {
        let point = (G1Affine::generator() * Fr::from(k)).to_affine();
        let x = S::encode_key(&point)[..32].to_vec();
        (S::hash_to_curve(Domain::Message, &x) == point).then_some((Fr::from(k), x))
    };
    let (k, x) = (2..).find_map(chosen).unwrap();
    let forged = (committee.signers_key(&everyone).unwrap().point() * k).to_affine();
    let forged = Signature::from_bytes(&S::encode_signature(&forged)).unwrap();
    let call = client
        .prove(&committee, &Attestation::new(Message::new(x.clone()).unwrap(), everyone, forged));
    client.chain.verify(client.verifier, &call.to_verifier()).unwrap();

    let abi::verifyQuorumCall { signers, signedWeight, totalWeight, proof, .. } =
        SolCall::abi_decode(&call.to_verifier()).unwrap();
    let quorum = abi::Quorum { signers, signedWeight, totalWeight, proof };
    assert_eq!(
        client.send(&abi::acceptCall::new((0, x.clone().into(), quorum.clone())).abi_encode()),
        "InvalidProof"
    );
    assert_eq!(
        client.send(&abi::rotateCall::new((0, B256::from_slice(&x), quorum)).abi_encode()),
        "InvalidProof"
    );
}

#[test]
fn the_command_line_builds_the_same_messages_and_calls() {
    let (mut client, scratch) = (Client::new(), scratch());
    let run = |line: &str| quorate(scratch.path(), line);
    client.key.write(scratch.path()).unwrap();
    let place = format!("--chain 1 --contract {} --epoch 0", client.address);
    let bytes = |value: &serde_json::Value| hex::decode(&value.as_str().unwrap()[2..]).unwrap();

    for action in ["--payload c0ffee".to_owned(), format!("--next-root {}", committee(1).root())] {
        let message = bytes(&run(&format!("evm message {place} {action}")).succeeds()["message"]);
        let Dataset { committee, attestation, .. } = dataset(0, 5, Message::new(message).unwrap());
        let proof = client.key.prove(&committee, &attestation).unwrap().proof;
        files::write_proof(scratch.path().join("proof.json"), &proof).unwrap();
        let calldata =
            |action: &str| run(&format!("evm calldata --keys . proof.json {place} {action}"));
        calldata("--payload 00").fails(1, "about another message");
        calldata("").fails(2, "required");
        assert_eq!(client.send(&bytes(&calldata(&action).succeeds()["calldata"])), "done");
    }
    assert_eq!(client.ask(epochCall {}), 1);
    run("evm message").fails(2, "required");
    run("evm message --payload 00").fails(2, "required");
    run("evm message --chain 1 --epoch 0 --payload 00 --contract 00").fails(2, "20 bytes, found 1");
}
