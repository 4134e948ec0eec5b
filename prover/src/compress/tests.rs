//! The real aggregation circuit, over inner proofs of a stand-in that keep it small.

use halo2_base::gates::circuit::CircuitBuilderStage;
use quorate_schemes::{Bn254Eigenlayer as S, Message, Threshold};
use snark_verifier_sdk::CircuitExt;

use super::{circuit::Accumulator, *};
use crate::{
    Device, Error, Pairing, Rejection, Srs,
    backend::Hash,
    evm::{Call, Chain, Contracts, Solc},
    files,
    stand_in::{StandIn, StandInKeys, claim},
};

#[test]
fn two_proofs_fold_into_one_that_binds_both_statements() {
    let inner = StandInKeys::new::<S>(Pairing::Verifier, 16);
    let claims = ["first", "second"].map(|seed| claim::<S>(Pairing::Verifier, seed));
    let proofs = claims.each_ref().map(|claim| inner.prove(Hash::Poseidon, claim));
    let plan = Plan::new(inner.verifier.clone(), 2, Some(17)).unwrap();
    let key = ProvingKey::generate(plan, &Srs::insecure()).unwrap();
    let verifier = key.verifying_key();
    let system = circuit::constraint_system(verifier.shape);
    verifier.halo2.commitments().restore(system, 17).unwrap();

    let refusal = |proofs: &[_]| key.compress(Device::Cpu, proofs).unwrap_err();
    assert!(refusal(&proofs[..1]).to_string().contains("for 2 statement(s) in a proof, not 1"));
    let plain = inner.prove(Hash::Keccak, &claims[1]);
    assert!(matches!(refusal(&[proofs[0].clone(), plain]), Error::NotCompressible));
    let mut lying = proofs.clone();
    lying[1].statement.signed_weight += 1u8;
    assert!(refusal(&lying).is_false_claim());

    let proof = key.compress(Device::Cpu, &proofs).unwrap().proof;
    let folder = tempfile::tempdir().unwrap();
    files::write_compressed_proof(folder.path().join("proof"), &proof).unwrap();
    assert_eq!(files::read_compressed_proof(folder.path().join("proof")).unwrap(), proof);
    for Claim { statement, .. } in &claims {
        let verify =
            |message, threshold| verifier.verify(&proof, statement.root, message, threshold);
        assert_eq!(verify(&statement.message, Threshold::TWO_THIRDS).unwrap(), statement);
        let short = verify(&statement.message, Threshold::new(1, 1).unwrap());
        assert!(matches!(short, Err(Error::Rejected(Rejection::UnderThreshold { .. }))));
        let other = Message::from([1; 32]);
        let other = verifier.verify(&proof, statement.root, &other, Threshold::TWO_THIRDS);
        assert!(matches!(other, Err(Error::Rejected(Rejection::OtherMessage))));
    }

    let mut chain = Chain::default();
    let compiled = Contracts::compressed(verifier).unwrap().compile(&Solc::find(|_| ()).unwrap());
    let address = chain.deploy_verifier(&compiled.unwrap()).unwrap();
    let mut accepted = |edit: fn(&mut Proof)| {
        let mut proof = proof.clone();
        edit(&mut proof);
        let calldata = Call::compressed(verifier, &proof).unwrap().to_verifier();
        [verifier.check(&proof).is_ok(), chain.verify(address, &calldata).is_ok()]
    };
    assert_eq!(accepted(|_| ()), [true; 2]);
    assert_eq!(accepted(|proof| proof.claims.swap(0, 1)), [false; 2]);
    assert_eq!(accepted(|proof| proof.claims[0].statement.total_weight -= 1u8), [false; 2]);
    assert_eq!(accepted(|proof| proof.claims[1].statement.signed_weight += 1u8), [false; 2]);
    assert_eq!(accepted(|proof| proof.bytes[..128].rotate_left(64)), [false; 2]);
}

/// The circuit is satisfied by any readable inner proof. A false one shows only in the accumulator.
#[test]
fn a_false_inner_proof_or_another_key_spoils_the_accumulator() {
    let (inner, other) = (StandIn::new(1), StandIn::new(40));
    let [one, two] = [1, 2].map(quorate_circuits::Fr::from);
    let holds = |input, proof: Vec<u8>| {
        let snarks = vec![circuit::snark(&inner.halo2, vec![input], &proof)];
        let shape = circuit::unsized_shape(17);
        let circuit = circuit::build(CircuitBuilderStage::Prover, shape, &inner.halo2, snarks);
        let inputs = circuit.instances().swap_remove(0);
        assert_eq!(inputs[circuit::ACCUMULATOR_INPUTS..], [input]);
        Accumulator::from_inputs(&inputs).unwrap().holds(inner.halo2.tau)
    };
    assert!(holds(one, inner.prove(Hash::Poseidon, &[one])));
    assert!(!holds(two, inner.prove(Hash::Poseidon, &[one])));
    assert!(!holds(one, other.prove(Hash::Poseidon, &[one; 40])));
}
