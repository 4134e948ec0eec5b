//! Real proofs, since MockProver passes gates that halo2 cannot prove.

use quorate_circuits::{
    CommitteeWitness, MerkleChip, Pairing, Parameters, QuorumChip, QuorumWitness,
};
use quorate_data_gen::{Dataset, Recipe, generate};
use quorate_schemes::{Bn254Poseidon, Message, Suite};

use super::*;
use crate::{Ceremony, Srs, Trust, vectors::vector};

type Verdict = Result<(), Error>;

fn dataset() -> Dataset<Bn254Poseidon> {
    generate(&Recipe::new(3, 5).seeded("backend")).unwrap()
}

/// A proof of `trace`, and a function that verifies against its key.
fn prove_with(
    hash: Hash,
    srs: &Srs,
    degree: u32,
    trace: Trace,
) -> (Vec<u8>, impl Fn(&[Fr], &[u8]) -> Verdict + use<>) {
    let powers = srs.load(degree).unwrap();
    let small = Powers::for_verifier(powers.tau).into_params(degree);
    let layout = Layout::fit(&trace, degree).unwrap();
    let circuit = TraceCircuit::new(&layout, &trace).unwrap();
    let key = generate_keys(&powers.to_params(), &circuit).unwrap();
    // halo2's own prover, which the GPU's follows, takes the same key.
    let inputs = trace.exposed_values();
    let stock = prove(Device::Cpu, hash, &powers.to_params(), &key, circuit, &inputs).unwrap();
    verify(hash, &small, key.get_vk(), &inputs, &stock).unwrap();

    let profile = &mut Profile::default();
    let proof =
        prove_trace(Device::Cpu, hash, (&powers, &key), &layout, || trace, profile).unwrap();
    (proof, move |inputs: &[Fr], proof: &[u8]| verify(hash, &small, key.get_vk(), inputs, proof))
}

fn merkle_trace(degree: u32) -> (Trace, Fr) {
    let committee = dataset().committee;
    let mut trace = Trace::new(&Parameters::new(Bn254Poseidon::ID, degree - 1).unwrap());
    let root = MerkleChip::open(&mut trace, &CommitteeWitness::new(&committee, 8).unwrap()).root;
    trace.expose(root);
    (trace, committee.root().to_field())
}

#[test]
fn the_merkle_chip_is_proved_under_the_hermez_ceremony() {
    for (file, degree) in [("hermez-raw-11", 11), ("powersOfTau28_hez_final_08.ptau", 8)] {
        let Some(path) = vector(&format!("trusted-setup/{file}")) else { return };
        let srs = Srs::open(path, Trust::KnownCeremonies).unwrap();
        assert_eq!(srs.ceremony(), Ceremony::Hermez);
        let (trace, root) = merkle_trace(degree);
        let (proof, verify) = prove_with(Hash::Keccak, &srs, degree, trace);
        verify(&[root], &proof).unwrap();
        assert!(matches!(
            verify(&[root + Fr::one()], &proof),
            Err(Error::Rejected(Rejection::Invalid))
        ));
    }
}

#[test]
fn every_word_of_a_proof_is_checked_and_has_one_encoding() {
    let (trace, root) = merkle_trace(10);
    let (proof, verify) = prove_with(Hash::Keccak, &Srs::insecure(), 10, trace);
    verify(&[root], &proof).unwrap();
    let edited = |start: usize, bytes: &[u8]| {
        let mut proof = proof.clone();
        proof[start..start + bytes.len()].copy_from_slice(bytes);
        verify(&[root], &proof).unwrap_err()
    };

    let modulus = |hex: &str| num_bigint::BigUint::parse_bytes(&hex.as_bytes()[2..], 16).unwrap();
    let [p, r] = {
        use quorate_schemes::curves::{bn256::Fq, ff::PrimeField};
        [Fq::MODULUS, Fr::MODULUS].map(modulus)
    };
    for start in (0..proof.len()).step_by(32) {
        let word = &proof[start..start + 32];
        assert!(edited(start + 31, &[word[31] ^ 1]).is_false_claim());
        assert!(edited(start, &[word[0] ^ 0x80]).is_false_claim());
        for modulus in [&p, &r] {
            let alias = (num_bigint::BigUint::from_bytes_be(word) + modulus).to_bytes_be();
            assert!(edited(start, &alias).is_false_claim());
        }
    }
    for start in [0, proof.len() - 64] {
        assert!(matches!(edited(start, &[0; 64]), Error::Rejected(Rejection::NotCanonical)));
    }
    for length in [0, proof.len() - 1, proof.len() + 1, proof.len() + 32] {
        let mut resized = proof.clone();
        resized.resize(length, 0);
        assert!(matches!(verify(&[root], &resized), Err(Error::ProofLength { .. })));
    }
}

#[test]
fn a_compressible_proof_has_one_encoding_too() {
    let (trace, root) = merkle_trace(10);
    let (proof, verify) = prove_with(Hash::Poseidon, &Srs::insecure(), 10, trace);
    verify(&[root], &proof).unwrap();
    assert!(verify(&[root + Fr::one()], &proof).unwrap_err().is_false_claim());
    for start in (0..proof.len()).step_by(32) {
        for (byte, bit) in [(0, 1), (31, 0x40), (31, 0x80)] {
            let mut proof = proof.clone();
            proof[start + byte] ^= bit;
            assert!(verify(&[root], &proof).unwrap_err().is_false_claim());
        }
    }
    assert!(matches!(verify(&[root], &proof[1..]), Err(Error::ProofLength { .. })));
}

/// Past every native check, and in a layout with several lanes of each strip and two auxiliary moduli.
#[test]
fn a_false_witness_gives_a_proof_that_does_not_verify() {
    let Dataset { committee, mut attestation, .. } = dataset();
    let parameters = Parameters::with_limbs(Bn254Poseidon::ID, 13, Some(64), None).unwrap();
    let trace = |attestation: &_| {
        QuorumChip::trace(
            &parameters,
            Pairing::Circuit,
            &QuorumWitness::new(&committee, attestation, 300).unwrap(),
        )
    };
    let honest = trace(&attestation);
    attestation.message = Message::from([0; 32]);
    let forged = trace(&attestation);

    let (powers, layout) = (Srs::insecure().load(14).unwrap(), Layout::fit(&honest, 14).unwrap());
    let params = powers.to_params();
    assert!(layout.lanes().arithmetic > 1 && layout.lanes().poseidon > 1);
    let key = generate_keys(&params, &TraceCircuit::new(&layout, &honest).unwrap()).unwrap();
    let accepted = |trace: Trace| {
        let inputs = trace.exposed_values();
        prove_trace(
            Device::Cpu,
            Hash::Keccak,
            (&powers, &key),
            &layout,
            || trace,
            &mut Profile::default(),
        )
        .and_then(|proof| verify(Hash::Keccak, &params, key.get_vk(), &inputs, &proof))
        .is_ok()
    };
    assert!(accepted(honest));
    assert!(!accepted(forged));
}
