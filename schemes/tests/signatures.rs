//! Keys, registration, attestations and thresholds.

use proptest::prelude::*;
use quorate_schemes::{
    Attestation, Bn254Poseidon as S, Committee, Domain, EncodingError, Error, MAX_MEMBERS,
    MAX_MESSAGE_BYTES, Member, Message, Pop, PublicKey, Registration, Root, SecretKey, Signature,
    Signers, Statement, Threshold, Variant,
    bn254::Svdw,
    curves::{
        CurveAffine,
        bn256::{Fq2, Fr, G1, G1Affine, G2, G2Affine},
        ff::Field,
        group::{Curve, cofactor::CofactorGroup},
    },
};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use sha3::{Digest, Keccak256};

fn secrets(count: usize) -> Vec<SecretKey<S>> {
    let mut rng = ChaCha20Rng::seed_from_u64(1);
    (0..count).map(|_| SecretKey::from_rng(&mut rng)).collect()
}

fn pop_of(secret: &SecretKey<S>) -> Signature<S> {
    Signature::from_bytes(&Pop::pairing(secret).to_bytes()).unwrap()
}

fn members(secrets: &[SecretKey<S>]) -> Vec<Member<S>> {
    secrets.iter().zip(1..).map(|(secret, weight)| Member::registered(secret, weight)).collect()
}

fn key(point: G1) -> PublicKey<S> {
    PublicKey::from_bytes(&S::encode_key(&point.to_affine())).unwrap()
}

fn signature(point: G2) -> Signature<S> {
    Signature::from_bytes(&S::encode_signature(&point.to_affine())).unwrap()
}

fn message(bytes: &[u8]) -> Message {
    Message::new(bytes.to_vec()).unwrap()
}

#[test]
fn an_attestation_verifies_for_its_message_and_signers_only() {
    let secrets = secrets(10);
    let committee = Committee::new(Registration::Pop, members(&secrets)).unwrap();
    let shares = [1, 4, 9].map(|member| (member, secrets[member].sign(&message(b"a")).unwrap()));
    let honest = Attestation::aggregate(&committee, message(b"a"), &shares).unwrap();
    let statement = honest.verify(&committee).unwrap();
    assert_eq!(statement.signers.as_bytes(), [0b1_0010, 0b10]);
    assert_eq!((statement.signed_weight, statement.total_weight), (17u8.into(), 55u8.into()));

    let verify = |text: &[u8], bitmap: &[u8]| {
        Attestation::new(message(text), Signers::from_bytes(bitmap.to_vec()), honest.signature)
            .verify(&committee)
            .unwrap_err()
    };
    assert_eq!(verify(b"b", &[0b1_0010, 0b10]), Error::WrongSignature);
    assert_eq!(verify(b"a", &[0b1_0011, 0b10]), Error::WrongSignature);
    assert_eq!(verify(b"a", &[0, 0]), Error::NoSigners);
    assert_eq!(
        verify(b"a", &[0b1_0010, 0b110]),
        Error::SignerOutOfRange { member: 10, members: 10 }
    );
    assert_eq!(verify(b"a", &[0b1_0010, 0b10, 0]), Error::BitmapLength { members: 10, found: 3 });
    let twice = Attestation::aggregate(&committee, message(b"a"), &[shares[0], shares[0]]);
    assert_eq!(twice, Err(Error::RepeatedSigner(1)));
}

#[test]
fn keys_that_cancel_attest_to_nothing() {
    let secret = &secrets(1)[0];
    let keys = [secret.public_key(), key(-G1::from(secret.public_key().point()))];
    let members = keys.map(|key| Member::new(key, 1, None)).to_vec();
    let committee = Committee::new(Registration::External, members).unwrap();
    let both = Signers::from_bytes(vec![0b11]);
    let attestation = Attestation::new(message(b"a"), both, secret.sign(&message(b"a")).unwrap());
    assert_eq!(attestation.verify(&committee), Err(Error::KeysCancel));
}

#[test]
fn a_rogue_key_forges_without_registration_and_is_refused_with_it() {
    let [victim, attacker] = secrets(2).try_into().unwrap();
    let rogue = key(attacker.public_key().point() - victim.public_key().point());
    // The best that the attacker can do is to sign the rogue key with the secret that they have.
    let sign = |bytes: &[u8]| attacker.sign(&message(bytes)).unwrap();
    let members = vec![
        Member::registered(&victim, 1),
        Member::new(rogue, 1, Some(Pop::Pairing(sign(&rogue.to_bytes())))),
    ];

    let unchecked = Committee::new(Registration::External, members.clone()).unwrap();
    let forgery = Attestation::new(message(b"a"), Signers::from_bytes(vec![0b11]), sign(b"a"));
    assert!(forgery.verify(&unchecked).is_ok());
    assert_eq!(Committee::new(Registration::Pop, members), Err(Error::WrongPop(1)));
}

#[test]
fn the_batch_names_the_first_wrong_proof_even_when_two_cancel() {
    let secrets = secrets(70);
    let mut members = members(&secrets);
    for (member, shift) in [(66, G2::generator()), (68, -G2::generator())] {
        let shifted = signature(shift + pop_of(&secrets[member]).point());
        members[member].pop = Some(Pop::Pairing(shifted));
    }
    assert_eq!(Committee::new(Registration::Pop, members.clone()), Err(Error::WrongPop(66)));
    members[3].pop = None;
    assert_eq!(Committee::new(Registration::Pop, members), Err(Error::MissingPop(3)));
}

#[test]
fn a_proof_of_possession_has_its_own_domain_and_covers_both_coordinates() {
    let secret = &secrets(1)[0];
    let (own, pop) = (secret.public_key(), pop_of(secret));
    let as_message = secret.sign(&message(&own.to_bytes())).unwrap();
    let negated = (key(-G1::from(own.point())), signature(-G2::from(pop.point())));
    for (key, pop) in [(own, as_message), negated] {
        let members = vec![Member::new(key, 1, Some(Pop::Pairing(pop)))];
        assert_eq!(Committee::new(Registration::Pop, members), Err(Error::WrongPop(0)));
    }
}

#[test]
fn a_message_and_its_digest_hash_apart() {
    let hash = |bytes: &[u8]| S::hash_to_curve(Domain::Message, bytes);
    assert_ne!(hash(b"abc"), hash(&Keccak256::digest(b"abc")));
    assert!(bool::from(G2::from(hash(b"abc")).is_torsion_free()));
}

#[test]
fn the_map_lands_on_the_curve_at_its_exceptional_inputs() {
    let inverse = Svdw::get().c1.invert().unwrap();
    for u in [Fq2::ZERO, inverse.sqrt().unwrap(), (-inverse).sqrt().unwrap()] {
        assert!(bool::from(Svdw::get().map(u).is_on_curve()));
    }
}

#[test]
fn bad_points_are_refused_by_name() {
    let mut off_curve = S::encode_key(&G1Affine::generator());
    off_curve[63] ^= 1;
    let key = |bytes: &[u8]| PublicKey::<S>::from_bytes(bytes).unwrap_err();
    assert_eq!(key(&off_curve), EncodingError::NotOnCurve);
    assert_eq!(key(&[0; 64]), EncodingError::Infinity);
    assert_eq!(key(&[0xff; 64]), EncodingError::NotCanonical);
    assert_eq!(key(&[1; 63]), EncodingError::Length { expected: 64, found: 63 });

    let signature = |point| Signature::<S>::from_bytes(&S::encode_signature(&point)).unwrap_err();
    assert_eq!(signature(G2Affine::default()), EncodingError::Infinity);
    for u in 1..20 {
        let outside = Svdw::get().map(Fq2::from(u));
        assert!(!bool::from(G2::from(outside).is_torsion_free()));
        assert_eq!(signature(outside), EncodingError::NotInSubgroup);
    }
    assert_eq!(Root::from_bytes(&[0xff; 32]), Err(EncodingError::NotCanonical));
}

#[test]
fn secret_keys_are_fresh_checked_and_never_printed() {
    let [a, b] = [(); 2].map(|()| SecretKey::<S>::generate());
    assert_ne!(a.public_key(), b.public_key());
    assert_eq!(format!("{a:?}"), "SecretKey(..)");
    assert_eq!(SecretKey::<S>::from_bytes(&[0; 32]).unwrap_err(), EncodingError::ZeroSecret);
    assert_eq!(SecretKey::<S>::from_bytes(&[0xff; 32]).unwrap_err(), EncodingError::NotCanonical);
    let mut seven = [0; 32];
    seven[31] = 7;
    let seven = SecretKey::<S>::from_bytes(&seven).unwrap();
    assert_eq!(seven.public_key(), key(G1::generator() * Fr::from(7)));
}

#[test]
fn the_root_binds_order_weights_and_signs_but_not_the_registration() {
    let honest = members(&secrets(5));
    let root = |edit: &dyn Fn(&mut Vec<Member<S>>)| {
        let mut members = honest.clone();
        edit(&mut members);
        Committee::new(Registration::External, members).unwrap().root()
    };
    let expected = Committee::new(Registration::Pop, honest.clone()).unwrap().root();
    assert_eq!(root(&|_| ()), expected);
    assert_ne!(root(&|members| members.swap(0, 4)), expected);
    assert_ne!(root(&|members| (members[0].weight, members[1].weight) = (2, 1)), expected);
    assert_ne!(root(&|members| members[2].key = key(-G1::from(members[2].key.point()))), expected);
}

#[test]
fn limits_are_enforced() {
    assert_eq!(Committee::<S>::new(Registration::External, vec![]), Err(Error::CommitteeSize(0)));
    assert_eq!(Committee::<S>::check_size(1 << 20), Ok(()));
    assert!(Committee::<S>::check_size(MAX_MEMBERS + 1).is_err());
    assert!(Message::new(vec![0; 1 << 20]).is_ok());
    assert!(Message::new(vec![0; MAX_MESSAGE_BYTES + 1]).is_err());
}

#[test]
fn thresholds_are_inclusive_and_never_met_by_nothing() {
    let met = |threshold: &str, signed: u128, total: u128| {
        threshold.parse::<Threshold>().unwrap().is_met(&Statement {
            root: Root::from_bytes(&[0; 32]).unwrap(),
            message: message(b""),
            signers: Signers::from_bytes(vec![1]),
            signed_weight: signed.into(),
            total_weight: total.into(),
        })
    };
    assert!(met("2/3", 2, 3) && met(" 2 / 3 ", u128::MAX / 3 * 2, u128::MAX) && met("1", 5, 5));
    assert!(
        !met("2/3", u128::MAX / 3 * 2 - 1, u128::MAX) && !met("0/1", 0, 5) && !met("2/3", 0, 0)
    );
    for bad in ["", "3/2", "1/0", "0/0", "0.66", "-1/2", "1/2/3"] {
        assert!(bad.parse::<Threshold>().is_err(), "{bad}");
    }
}

proptest! {
    #[test]
    fn a_changed_encoding_is_never_the_same_point(byte in 0..128usize, flip in 1..=255u8) {
        let secret = &secrets(1)[0];
        let (own, pop) = (secret.public_key(), pop_of(secret));
        let (mut key_bytes, mut pop_bytes) = (own.to_bytes(), pop.to_bytes());
        prop_assert_eq!(PublicKey::from_bytes(&key_bytes), Ok(own));
        prop_assert_eq!(Signature::from_bytes(&pop_bytes), Ok(pop));
        key_bytes[byte / 2] ^= flip;
        pop_bytes[byte] ^= flip;
        prop_assert!(PublicKey::<S>::from_bytes(&key_bytes).is_err());
        prop_assert!(Signature::<S>::from_bytes(&pop_bytes).is_err());
    }
}
