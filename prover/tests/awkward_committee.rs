//! One real proof, through the library, of a committee with every awkward case in it.

use quorate::{
    Attestation, Committee, Error, Plan, ProvingKey, SetupConfig, Srs,
    schemes::{
        Member, Message, Registration, SecretKey, Threshold,
        curves::{bn256::Fr, ff::PrimeField},
    },
};

#[test]
fn equal_opposite_and_summed_keys_with_extreme_weights_are_proved() {
    let [absent, a, b] = [11, 22, 33].map(Fr::from);
    let seats = [(absent, 1), (a, 0), (a, u128::MAX), (a + a, 5), (-b, 1), (b, u128::MAX)];
    let secrets = seats.map(|(scalar, _)| {
        SecretKey::from_bytes(&Vec::from_iter(scalar.to_repr().into_iter().rev())).unwrap()
    });
    let members =
        secrets.iter().zip(seats).map(|(secret, seat)| Member::registered(secret, seat.1));
    let committee: Committee = Committee::new(Registration::Pop, members.collect()).unwrap();
    let message = Message::new(b"not thirty-two bytes".to_vec()).unwrap();
    let shares: Vec<_> =
        (1..6).map(|member| (member, secrets[member].sign(&message).unwrap())).collect();
    let attestation = Attestation::aggregate(&committee, message.clone(), &shares).unwrap();

    let key =
        ProvingKey::generate(&Plan::new(9, &SetupConfig::default()).unwrap(), &Srs::insecure())
            .unwrap();
    let proof = key.prove(&committee, &attestation).unwrap().proof;
    assert_eq!(
        proof.statement.signed_weight.to_string(),
        "680564733841876926926749214863536422916"
    );
    let verify =
        |threshold| key.verifying_key().verify(&proof, committee.root(), &message, threshold);
    verify(Threshold::TWO_THIRDS).unwrap();
    assert!(matches!(verify(Threshold::new(1, 1).unwrap()), Err(Error::Rejected(_))));
}
