//! The test vectors of docs/formats.md are what the code gives.

use quorate::{
    Attestation, Committee, Pairing,
    circuits::{Fr, public_inputs},
    schemes::{
        Bn254Poseidon as S, Domain, Member, Message, Registration, SecretKey, Variant, tree,
    },
};

#[test]
fn the_manual_has_the_right_values() {
    let secrets = [1, 2, 3]
        .map(|last| SecretKey::<S>::from_bytes(&[&[0; 31][..], &[last]].concat()).unwrap());
    let members =
        secrets.iter().zip([10, 20, 30]).map(|(secret, weight)| Member::registered(secret, weight));
    let committee = Committee::new(Registration::Pop, members.collect()).unwrap();
    let message = Message::new(b"abc".to_vec()).unwrap();
    let shares = [0, 2].map(|member| (member, secrets[member].sign(&message).unwrap()));
    let attestation = Attestation::aggregate(&committee, message, &shares).unwrap();

    let (field, bytes) =
        (|value: Fr| format!("{value:?}"), |bytes: Vec<u8>| format!("0x{}", hex::encode(bytes)));
    let hash =
        |message: &[u8]| bytes(S::encode_signature(&S::hash_to_curve(Domain::Message, message)));
    let member = &committee.members()[1];
    let mut vectors = vec![
        ("key of member 1".to_owned(), bytes(member.key.to_bytes())),
        ("its proof of possession".into(), bytes(member.pop.unwrap().to_bytes())),
        ("its leaf".into(), field(tree::leaf::<S>(&member.key.point(), member.weight))),
        ("empty leaf".into(), field(tree::empty_subtree(0))),
        ("root".into(), committee.root().to_string()),
        ("H(32 zero bytes)".into(), hash(&[0; 32])),
        ("H(\"abc\")".into(), hash(b"abc")),
        ("signature".into(), bytes(attestation.signature.to_bytes())),
    ];
    let inputs =
        public_inputs::<S>(&attestation.verify(&committee).unwrap(), 4, Pairing::Circuit, None)
            .unwrap();
    vectors.extend(
        inputs
            .into_iter()
            .enumerate()
            .map(|(i, input)| (format!("public input {i}"), field(input))),
    );

    let table: String =
        vectors.iter().map(|(name, value)| format!("| {name} | `{value}` |\n")).collect();
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/formats.md"))
            .unwrap();
    assert!(manual.contains(&table), "docs/formats.md should hold:\n{table}");
}
