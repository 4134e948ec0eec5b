//! Collecting shares, in every suite.

use quorate_schemes::{
    Attestation, Bn254Eigenlayer, Bn254Poseidon, Committee, Member, Message, Registration,
    SecretKey, ShareFault, Signature, Suite,
    curves::{
        ff::PrimeField,
        group::{Curve, prime::PrimeCurveAffine},
    },
};

const MESSAGE: [u8; 32] = [9; 32];

fn secret<S: Suite>(scalar: S::Scalar) -> SecretKey<S> {
    SecretKey::from_bytes(&Vec::from_iter(scalar.to_repr().into_iter().rev())).unwrap()
}

/// Member i has the weight i + 1, and every member has signed.
fn signed<S: Suite>(secrets: &[SecretKey<S>]) -> (Committee<S>, Vec<(usize, Signature<S>)>) {
    let members =
        secrets.iter().zip(1..).map(|(s, weight)| Member::new(s.public_key(), weight, None));
    let shares = secrets.iter().map(|secret| secret.sign(&MESSAGE.into()).unwrap()).enumerate();
    (Committee::new(Registration::External, members.collect()).unwrap(), shares.collect())
}

fn bad_shares_are_named_and_dropped<S: Suite>() {
    let secrets: Vec<_> = (1..=70).map(|i| secret::<S>(i.into())).collect();
    let (committee, honest) = signed(&secrets);
    let shift = |member: usize, by: S::SignaturePoint| {
        let point = (honest[member].1.point().to_curve() + by).to_affine();
        (member, Signature::from_bytes(&S::encode_signature(&point)).unwrap())
    };
    let generator = S::SignaturePoint::generator();
    let mut shares = honest.clone();
    (shares[3], shares[4]) = (shift(3, generator), shift(4, -generator));
    shares[66].1 = secrets[66].sign(&Message::from([1; 32])).unwrap();
    shares.extend([(70, honest[0].1), honest[7], honest[66], (usize::MAX, honest[0].1), shares[3]]);

    let collected = Attestation::collect(&committee, MESSAGE.into(), &shares).unwrap();
    use ShareFault::*;
    assert_eq!(
        collected.dropped,
        [
            (3, Wrong),
            (4, Wrong),
            (66, Wrong),
            (70, Unknown),
            (71, Repeated),
            (73, Unknown),
            (74, Wrong)
        ]
    );
    let statement = collected.attestation.unwrap().verify(&committee).unwrap();
    assert_eq!(statement.signed_weight, statement.total_weight - 4u8 - 5u8);

    for shares in [&[][..], &shares[3..5]] {
        let collected = Attestation::collect(&committee, MESSAGE.into(), shares).unwrap();
        assert_eq!((collected.attestation, collected.dropped.len()), (None, shares.len()));
    }
}

fn keys_that_cancel_lose_their_lightest<S: Suite>() {
    let five = S::Scalar::from(5);
    let (committee, shares) = signed(&[secret::<S>(five), secret(-five)]);
    let collected =
        Attestation::collect(&committee, MESSAGE.into(), &[shares[1], shares[0]]).unwrap();
    assert_eq!(collected.dropped, [(1, ShareFault::Cancels)]);
    assert_eq!(
        collected.attestation.unwrap().verify(&committee).unwrap().signed_weight,
        2u8.into()
    );
}

#[test]
fn in_bn254_poseidon() {
    bad_shares_are_named_and_dropped::<Bn254Poseidon>();
    keys_that_cancel_lose_their_lightest::<Bn254Poseidon>();
}

#[test]
fn in_bn254_eigenlayer() {
    bad_shares_are_named_and_dropped::<Bn254Eigenlayer>();
    keys_that_cancel_lose_their_lightest::<Bn254Eigenlayer>();
}
