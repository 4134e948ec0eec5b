//! The contracts' own checks, in every mode, against a prover who can prove any public inputs.
//! The tests of the command line have the real circuits.

use alloy_sol_types::{SolCall, SolValue};
use num_bigint::BigUint;
use quorate_circuits::{CircuitSuite, Pairing, public_input_count};
use quorate_schemes::{
    Bls12381Ethereum, Bn254Eigenlayer, Bn254Poseidon, MAX_MEMBERS, Message, Signers, SuiteId,
    Variant,
    bn254::Svdw,
    curves::{
        bn256::{Fq, Fq2, G1Affine},
        ff::Field,
        group::Curve,
    },
};
use revm::primitives::{Address, Bytes, U256};

use super::*;
use crate::{
    Error, PairingPoints, Srs,
    backend::Hash,
    compress::{self, Claim, circuit::Accumulator},
    outside_groups::{outside_g1, outside_g2},
    stand_in::{StandIn, StandInKeys, claim},
    vectors::vector,
};

struct Deployed {
    chain: Chain,
    address: Address,
}

impl Deployed {
    fn new(contracts: Result<Contracts, Error>) -> Self {
        let compiled = contracts.unwrap().compile(&Solc::find(|_| ()).unwrap()).unwrap();
        let mut chain = Chain::default();
        Self { address: chain.deploy_verifier(&compiled).unwrap(), chain }
    }

    /// "accepted", or the contract's error.
    fn answer(&mut self, calldata: &[u8]) -> String {
        match self.chain.verify(self.address, calldata) {
            Ok(_) => "accepted".into(),
            Err(error) => error.to_string().replace("the contract reverted with ", ""),
        }
    }

    fn edited(&mut self, calldata: &[u8], edit: impl FnOnce(&mut abi::verifyQuorumCall)) -> String {
        let mut call = abi::verifyQuorumCall::abi_decode(calldata).unwrap();
        edit(&mut call);
        self.answer(&call.abi_encode())
    }

    /// No word can be changed, or moved up by a modulus, and no byte added or taken.
    fn takes_only(&mut self, calldata: &[u8]) {
        assert_eq!(self.answer(calldata), "accepted");
        let moduli = [Fq::MODULUS, Fr::MODULUS].map(|hex| hex.parse::<U256>().unwrap());
        for start in (4..calldata.len()).step_by(32) {
            let word = U256::from_be_slice(&calldata[start..start + 32]);
            let others =
                [word ^ U256::ONE, word ^ U256::ONE << 255, word + moduli[0], word + moduli[1]];
            for other in others {
                let mut edited = calldata.to_vec();
                edited[start..start + 32].copy_from_slice(&other.to_be_bytes::<32>());
                let verdict = self.chain.verify(self.address, &edited);
                assert!(
                    verdict.is_err_and(|error| error.is_false_claim()),
                    "{other:#x} at byte {start}"
                );
            }
        }
        for extra in [1, 32] {
            assert_eq!(self.answer(&[calldata, &vec![0; extra]].concat()), "MalformedCalldata");
            assert_ne!(self.answer(&calldata[..calldata.len() - extra]), "accepted");
        }
    }
}

fn calldata(keys: &StandInKeys, claim: &Claim) -> Vec<u8> {
    Call::new(&keys.verifier, &keys.prove(Hash::Keccak, claim)).unwrap().to_verifier()
}

/// What holds in every suite and mode.
fn checked<S: CircuitSuite>(pairing: Pairing) -> (StandInKeys, Deployed, Claim) {
    let (keys, claim) = (StandInKeys::new::<S>(pairing, 20), claim::<S>(pairing, "evm"));
    let mut deployed = Deployed::new(Contracts::new(&keys.verifier));
    let honest = calldata(&keys, &claim);
    deployed.takes_only(&honest);

    let mut weightless = claim.clone();
    weightless.statement.signed_weight = BigUint::ZERO;
    assert!(
        Call::new(&keys.verifier, &keys.prove(Hash::Keccak, &weightless))
            .unwrap_err()
            .is_false_claim()
    );

    let r: U256 = Fr::MODULUS.parse().unwrap();
    let mut edited = |edit: &dyn Fn(&mut abi::verifyQuorumCall)| deployed.edited(&honest, edit);
    assert_eq!(
        edited(&|call| call.root = (U256::from_be_bytes(call.root.0) + r).into()),
        "NotCanonical"
    );
    assert_eq!(edited(&|call| call.signedWeight += r), "NotCanonical");
    assert_eq!(edited(&|call| call.totalWeight += U256::ONE << 148), "NotCanonical");
    assert_eq!(edited(&|call| call.signedWeight = U256::ZERO), "NoSignedWeight");
    assert_eq!(
        edited(&|call| call.signers = [&call.signers[..], &[0]].concat().into()),
        "InvalidProof"
    );
    assert_eq!(edited(&|call| call.signers = vec![1; 4].into()), "WrongLength(signers)");
    assert_eq!(edited(&|call| call.signers.clear()), "WrongLength(signers)");
    assert_eq!(edited(&|call| call.proof = call.proof.slice(32..)), "WrongLength(proof)");
    assert_eq!(
        edited(&|call| call.proof = [&call.proof[..], &[0]].concat().into()),
        "WrongLength(proof)"
    );
    assert_eq!(
        edited(&|call| call.proof = [&[0; 64], &call.proof[64..]].concat().into()),
        "NotCanonical"
    );
    let other_length = edited(&|call| call.message = call.message.slice(1..));
    let hashes_it = S::check_message(&[]).is_ok();
    assert_eq!(other_length, if hashes_it { "InvalidProof" } else { "WrongLength(message)" });
    (keys, deployed, claim)
}

/// The proof is valid each time, so the contract's own pairing must refuse.
fn pairs_itself<S: CircuitSuite>() -> (StandInKeys, Deployed, Claim) {
    let (keys, mut deployed, honest) = checked::<S>(Pairing::Verifier);
    let (own, other) =
        (honest.pairing_points.clone().unwrap(), claim::<S>(Pairing::Verifier, "other"));
    let mut lies = [(); 3].map(|()| honest.clone());
    lies[0].statement.message = other.statement.message;
    let other = other.pairing_points.unwrap();
    lies[1].pairing_points.as_mut().unwrap().signature = other.signature;
    lies[2].pairing_points.as_mut().unwrap().signers_key = other.signers_key;
    for lie in lies {
        assert_eq!(deployed.answer(&calldata(&keys, &lie)), "InvalidProof");
    }

    let honest_calldata = calldata(&keys, &honest);
    for (point, outside) in with_outside_points(S::ID, own) {
        let start = honest_calldata.windows(point.len()).position(|bytes| bytes == point).unwrap();
        for wrong in [vec![0; point.len()], outside] {
            let mut edited = honest_calldata.clone();
            edited[start..start + point.len()].copy_from_slice(&wrong);
            assert_eq!(deployed.answer(&edited), "NotCanonical");
        }
    }
    (keys, deployed, honest)
}

/// Each point as the calldata has it, beside one that is outside its group.
fn with_outside_points(suite: SuiteId, own: PairingPoints) -> Vec<(Vec<u8>, Vec<u8>)> {
    if suite == SuiteId::Bls12381Ethereum {
        let (key, signature) = own.decode::<Bls12381Ethereum>().unwrap();
        return vec![
            [key.point(), outside_g1()].each_ref().map(eip2537::encode_g1).into(),
            [signature.point(), outside_g2()].each_ref().map(eip2537::encode_g2).into(),
        ];
    }
    let outside = Bn254Poseidon::encode_signature(&Svdw::get().map(Fq2::ONE.double()));
    let points = [own.signers_key, own.signature].into_iter().chain(own.signers_key_g2);
    points.map(|point| (point.clone(), outside[..point.len()].to_vec())).collect()
}

#[test]
fn messages_of_any_length_are_taken_where_the_suite_hashes_them() {
    takes_any_length::<Bn254Poseidon>();
    takes_any_length::<Bls12381Ethereum>();
}

fn takes_any_length<S: CircuitSuite>() {
    let (keys, mut deployed, mut claim) = checked::<S>(Pairing::Circuit);
    for length in [0, 31, 33, 5000] {
        claim.statement.message = Message::new(vec![7; length]).unwrap();
        assert_eq!(deployed.answer(&calldata(&keys, &claim)), "accepted");
    }
}

#[test]
fn bn254_eigenlayer_maps_messages_as_the_library_does() {
    let (keys, mut deployed, mut claim) = checked::<Bn254Eigenlayer>(Pairing::Circuit);
    for byte in (0..8).chain([0xff]) {
        claim.statement.message = Message::from([byte; 32]);
        assert_eq!(deployed.answer(&calldata(&keys, &claim)), "accepted");
    }
}

#[test]
fn the_contract_pairs_in_bn254_poseidon() {
    pairs_itself::<Bn254Poseidon>();
}

#[test]
fn the_contract_pairs_in_bls12_381_ethereum() {
    pairs_itself::<Bls12381Ethereum>();
}

#[test]
fn the_contracts_hash_is_that_of_rfc_9380() {
    let Some(folder) = vector("rfc9380") else { return };
    const HASHER: &str = r#"import "./Bls12381.sol";
        contract Hasher {
            fallback(bytes calldata input) external returns (bytes memory) {
                (bytes memory text, bytes memory tag, uint8 blocks) = abi.decode(input, (bytes, bytes, uint8));
                if (blocks == 0) return Bls12381.hashToG2(text, tag);
                return abi.encodePacked(Bls12381.expand(text, tag, blocks));
            }
        }"#;
    let keys = StandInKeys::new::<Bls12381Ethereum>(Pairing::Circuit, 1);
    let mut sources = Contracts::new(&keys.verifier).unwrap().sources;
    sources.retain(|(name, _)| !name.starts_with("Insecure"));
    sources.push(("Hasher.sol".into(), HASHER.into()));
    let mut chain = Chain::default();
    let code = Solc::find(|_| ()).unwrap().compile(&sources).unwrap();
    let hasher = chain.deploy(&code["Hasher"], &[]).unwrap();
    let mut hash = |text: &str, tag: &[u8], blocks: usize| {
        let input = (text, Bytes::copy_from_slice(tag), blocks as u64).abi_encode_params();
        hex::encode(chain.call(hasher, &input).unwrap().0)
    };
    let read = |name: &str| -> serde_json::Value {
        serde_json::from_slice(&std::fs::read(folder.join(name)).unwrap()).unwrap()
    };

    let file = read("BLS12381G2_XMD_SHA-256_SSWU_RO_.json");
    for case in file["vectors"].as_array().unwrap() {
        let parts = ["x", "y"].into_iter().flat_map(|z| case["P"][z].as_str().unwrap().split(','));
        let expected: String = parts.map(|part| format!("{:0>128}", &part[2..])).collect();
        let tag = file["dst"].as_str().unwrap().as_bytes();
        assert_eq!(hash(case["msg"].as_str().unwrap(), tag, 0), expected);
    }
    for name in ["expand_message_xmd_SHA256_38.json", "expand_message_xmd_SHA256_256.json"] {
        for case in read(name)["tests"].as_array().unwrap() {
            let [text, tag, expected] =
                ["msg", "DST_prime", "uniform_bytes"].map(|field| case[field].as_str().unwrap());
            let tag = hex::decode(&tag[..tag.len() - 2]).unwrap();
            assert_eq!(hash(text, &tag, expected.len() / 64), expected);
        }
    }
}

#[test]
fn the_contract_ties_the_two_key_sums_in_bn254_eigenlayer() {
    type S = Bn254Eigenlayer;
    let (keys, mut deployed, honest) = pairs_itself::<S>();
    let forger = quorate_schemes::SecretKey::<S>::generate();
    let signature = forger.sign(&honest.statement.message).unwrap();
    let victim = S::decode_key(&honest.pairing_points.as_ref().unwrap().signers_key).unwrap();

    // The forger's own key in G2. The second signature passes if both equations get one factor.
    let balanced = (signature.point() + forger.public_key().point() - victim).to_affine();
    for signature in [signature.point(), balanced] {
        let mut lie = honest.clone();
        let points = lie.pairing_points.as_mut().unwrap();
        (points.signature, points.signers_key_g2) =
            (S::encode_signature(&signature), forger.public_key().to_parts().1);
        assert_eq!(deployed.answer(&calldata(&keys, &lie)), "InvalidProof");
    }
}

#[test]
fn the_largest_bitmap_fits_in_a_transaction() {
    let keys = StandInKeys::new::<Bn254Poseidon>(Pairing::Circuit, MAX_MEMBERS);
    let mut deployed = Deployed::new(Contracts::new(&keys.verifier));
    let mut claim = claim::<Bn254Poseidon>(Pairing::Circuit, "evm");
    let heaviest = BigUint::from(u128::MAX) * MAX_MEMBERS;
    (claim.statement.signed_weight, claim.statement.total_weight) = (heaviest.clone(), heaviest);
    let patterned = |length: usize| (1..=length).map(|i| (i % 251) as u8).collect();
    for bitmap in [vec![0xff; MAX_MEMBERS / 8], patterned(31), patterned(32), patterned(1000)] {
        claim.statement.signers = Signers::from_bytes(bitmap);
        assert_eq!(deployed.answer(&calldata(&keys, &claim)), "accepted");
    }
}

#[test]
fn a_wide_circuit_is_split_and_its_parts_cannot_be_mixed_up() {
    type S = Bn254Poseidon;
    let wide = |columns| {
        let inputs = public_input_count::<S>(20, Pairing::Circuit);
        StandInKeys::over::<S>(StandIn::with_columns(inputs, columns), Pairing::Circuit, 20)
    };
    let error = Contracts::new(&wide(300).verifier).unwrap_err().to_string();
    assert!(error.contains("too many to verify in one transaction"), "{error}");

    let keys = wide(185);
    let contracts = Contracts::new(&keys.verifier).unwrap();
    let count = |kind| contracts.parts().iter().filter(|name| name.contains(kind)).count();
    assert!(count("Key") > 1 && count("Constraints") > 1);
    let compiled = contracts.compile(&Solc::find(|_| ()).unwrap()).unwrap();
    let mut chain = Chain::default();
    let verifier = chain.deploy_verifier(&compiled).unwrap();
    let calldata = calldata(&keys, &claim::<S>(Pairing::Circuit, "evm"));
    chain.verify(verifier, &calldata).unwrap();
    assert!(chain.verify(Address::repeat_byte(0x77), &calldata).is_err());

    let deploy = |name: &String| chain.deploy(compiled.code(name).unwrap(), &[]).unwrap();
    let parts: Vec<_> = contracts.parts().iter().map(deploy).collect();
    for wrong in [parts[0], Address::repeat_byte(0x77)] {
        let parts = [&parts[..1], &[wrong], &parts[2..]].concat();
        let arguments: Vec<u8> = parts.iter().flat_map(SolValue::abi_encode).collect();
        let error = chain.deploy(compiled.code(contracts.verifier()).unwrap(), &arguments);
        assert!(error.unwrap_err().to_string().contains("WrongPart"));
    }
}

/// With a stand-in for the aggregation circuit too, any accumulator can be claimed.
fn compressed<S: CircuitSuite>(pairing: Pairing, count: usize) {
    let inner = StandInKeys::new::<S>(pairing, 20);
    let outer = StandIn::new(compress::input_count(&inner.verifier, count));
    let (shape, halo2) = (compress::circuit::Shape::default(), outer.halo2.clone());
    let key = compress::VerifyingKey::new(inner.verifier.clone(), count, shape, Vec::new(), halo2);
    let mut deployed = Deployed::new(Contracts::compressed(&key));
    let prove = |accumulator: Accumulator, claims: &[Claim]| {
        let inputs = claims.iter().flat_map(|claim| inner.inputs(claim));
        let inputs: Vec<_> = accumulator.to_inputs().into_iter().chain(inputs).collect();
        let proof = compress::Proof {
            suite: S::ID,
            claims: claims.to_vec(),
            verifying_key: key.fingerprint(),
            setup: key.inner().setup(),
            bytes: [accumulator.to_bytes(), outer.prove(Hash::Keccak, &inputs)].concat(),
        };
        (key.check(&proof).is_ok(), Call::compressed(&key, &proof).unwrap().to_verifier())
    };

    let mut claims: Vec<_> = (0..count).map(|i| claim::<S>(pairing, &i.to_string())).collect();
    let powers = Srs::insecure().load(2).unwrap().monomial;
    let sound = Accumulator([powers[2], powers[1]]);
    let (native, honest) = prove(sound, &claims);
    assert!(native);
    deployed.takes_only(&honest);

    let mut refused = |(native, calldata): (bool, Vec<u8>), error: &str| {
        assert_eq!((native, deployed.answer(&calldata)), (false, error.into()));
    };
    refused(prove(Accumulator([powers[3], powers[1]]), &claims), "InvalidProof");
    refused(prove(Accumulator([G1Affine::default(); 2]), &claims), "NotCanonical");
    if pairing == Pairing::Verifier {
        claims[count - 1].statement.message = Message::from([9; 32]);
        refused(prove(sound, &claims), "InvalidProof");
    }
}

#[test]
fn the_final_verifier_checks_the_accumulator_and_each_signature() {
    compressed::<Bn254Eigenlayer>(Pairing::Circuit, 1);
    compressed::<Bn254Poseidon>(Pairing::Verifier, 2);
    compressed::<Bn254Eigenlayer>(Pairing::Verifier, 3);
    compressed::<Bls12381Ethereum>(Pairing::Verifier, 2);
}
