//! The BLS family, in every variant.

#[path = "support/vectors.rs"]
mod vectors;

use quorate_schemes::{
    Attestation, Bls12381Ethereum, Bls12381KeysInG2, Bn254Eigenlayer, Bn254KeysInG2, Bn254Poseidon,
    Committee, Domain, Error, Member, Message, Pop, PublicKey, Registration, Roster, SecretKey,
    Signature, Signers, Threshold, Variant, bdn,
    curves::group::{Curve, prime::PrimeCurveAffine},
    distinct, dms, mtoa,
    smskr::KeyList,
    split,
};

macro_rules! in_every_variant {
    ($($test:ident),*) => {
        $(mod $test {
            use super::*;
            #[test] fn bn254_keys_in_g1() { super::$test::<Bn254Poseidon>() }
            #[test] fn bn254_keys_in_g2() { super::$test::<Bn254KeysInG2>() }
            #[test] fn bn254_keys_in_both() { super::$test::<Bn254Eigenlayer>() }
            #[test] fn bls12_381_keys_in_g1() { super::$test::<Bls12381Ethereum>() }
            #[test] fn bls12_381_keys_in_g2() { super::$test::<Bls12381KeysInG2>() }
        })*
    };
}

in_every_variant!(
    each_defence_stops_a_rogue_key,
    smskr_and_bdn_verify_exactly_their_signers,
    members_join_later_and_a_wrong_proof_is_named,
    split_keys_sign_as_the_whole,
    distinct_messages_aggregate,
    mtoa_spells_values,
    infinity_pairs_to_one
);

fn message(byte: u8) -> Message {
    Message::from([byte; 32])
}

fn holders<S: Variant>(count: usize) -> (Vec<SecretKey<S>>, Vec<PublicKey<S>>) {
    let secrets = Vec::from_iter((0..count).map(|_| SecretKey::generate()));
    let keys = secrets.iter().map(SecretKey::public_key).collect();
    (secrets, keys)
}

fn marked(members: usize, signers: &[usize]) -> Signers {
    Signers::from_indices(members, signers.iter().copied()).unwrap()
}

/// `left` plus or minus `right`, in every part.
fn combine<S: Variant>(left: PublicKey<S>, right: PublicKey<S>, subtract: bool) -> PublicKey<S> {
    fn add<P: PrimeCurveAffine>(left: P, right: P, subtract: bool) -> P {
        (left.to_curve() + if subtract { -right } else { right }).to_affine()
    }
    let point = S::encode_key(&add(left.point(), right.point(), subtract));
    let paired = S::encode_paired_key(&add(left.paired_point(), right.paired_point(), subtract));
    PublicKey::from_parts(&point, left.to_parts().1.map(|_| &paired[..])).unwrap()
}

fn each_defence_stops_a_rogue_key<S: Variant>() {
    let (secrets, honest) = holders::<S>(2);
    let ([victim, attacker], m) = ([&secrets[0], &secrets[1]], message(1));
    let keys = [honest[0], combine(honest[1], honest[0], true)];
    let forged = attacker.sign(&m).unwrap();
    assert!(combine(keys[0], keys[1], false).verifies(&m, &forged), "without a defence");

    for pop in [Pop::pairing, Pop::schnorr] {
        for stolen in [pop(attacker), pop(victim)] {
            let entries = [(keys[0], pop(victim)), (keys[1], stolen)];
            assert_eq!(Roster::default().join(&entries), Err(Error::WrongPop(1)));
        }
    }
    let list = KeyList::new(keys.to_vec()).unwrap();
    assert_eq!(list.roster().verify(&marked(2, &[0, 1]), &m, &forged), Err(Error::WrongSignature));
    assert_eq!(list.signing_key(attacker).err(), Some(Error::NotAMember));
    assert_eq!(bdn::verify(&keys, &m, &forged), Err(Error::WrongSignature));
    for forged in [forged, distinct::sign(attacker, &m)] {
        let claims = keys.map(|key| (key, m.clone()));
        assert_eq!(distinct::verify(&claims, &forged), Err(Error::WrongSignature));
    }
}

fn smskr_and_bdn_verify_exactly_their_signers<S: Variant>() {
    let ((secrets, keys), m) = (holders::<S>(5), message(1));
    let list = KeyList::new(keys.clone()).unwrap();
    let signatures = [0, 3, 4].map(|i| list.signing_key(&secrets[i]).unwrap().sign(&m).unwrap());
    let sum = Signature::sum(&signatures).unwrap();
    let verify = |list: &KeyList<S>, signers, m| list.roster().verify(&marked(5, signers), m, &sum);
    assert_eq!(verify(&list, &[0, 3, 4], &m), Ok(()));
    assert_eq!(verify(&list, &[0, 2, 4], &m), Err(Error::WrongSignature));
    assert_eq!(verify(&list, &[], &m), Err(Error::NoSigners));
    // A member that did not sign is part of every coefficient.
    let mut others = keys.clone();
    others[1] = keys[2];
    assert_eq!(verify(&KeyList::new(others).unwrap(), &[0, 3, 4], &m), Err(Error::WrongSignature));

    let shares = Vec::from_iter(secrets.iter().map(|s| (s.public_key(), s.sign(&m).unwrap())));
    let sum = bdn::aggregate(&shares[..3]).unwrap();
    assert_eq!(bdn::verify(&keys[..3], &m, &sum), Ok(()));
    assert_eq!(bdn::verify(&keys[..3], &message(2), &sum), Err(Error::WrongSignature));
    assert_eq!(bdn::verify(&keys[..4], &m, &sum), Err(Error::WrongSignature));
    assert_eq!(bdn::aggregate::<S>(&[]), Err(Error::NoSigners));
}

fn members_join_later_and_a_wrong_proof_is_named<S: Variant>() {
    let (secrets, keys) = holders::<S>(80);
    let pop = |i: usize| if i % 9 == 4 { Pop::pairing } else { Pop::schnorr }(&secrets[i]);
    let entries = Vec::from_iter((0..80).map(|i| (keys[i], pop(i))));
    let mut roster = Roster::default();
    roster.join(&entries[..3]).unwrap();

    // Swapped responses cancel in an unweighted sum.
    let mut swapped = entries.clone();
    let [mut first, mut second] = [77, 79].map(|i| entries[i].1.to_bytes());
    let at = first.len() - 32;
    first[at..].swap_with_slice(&mut second[at..]);
    for (i, bytes) in [(77, first), (79, second)] {
        swapped[i].1 = Pop::Schnorr(dms::Proof::from_bytes(&bytes).unwrap());
    }
    assert_eq!(roster.join(&swapped[3..]), Err(Error::WrongPop(77)));
    swapped[13].1 = pop(4);
    assert_eq!(roster.join(&swapped[3..]), Err(Error::WrongPop(13)));
    assert_eq!(roster.keys(), &keys[..3]);

    roster.join(&entries[3..]).unwrap();
    let sum = Signature::sum(&[1, 79].map(|i| secrets[i].sign(&message(1)).unwrap())).unwrap();
    assert_eq!(roster.verify(&marked(80, &[1, 79]), &message(1), &sum), Ok(()));
}

fn split_keys_sign_as_the_whole<S: Variant>() {
    let ((secrets, keys), m) = (holders::<S>(2), message(1));
    let shares = split::split(&secrets[0], 3).unwrap();
    let mut partials = Vec::from_iter(shares.iter().map(|share| share.sign(&m).unwrap()));
    assert_eq!(split::combine(&keys[0], &m, &partials), secrets[0].sign(&m));
    assert_eq!(split::combine(&keys[0], &m, &partials[1..]), Err(Error::IncompleteKey(2)));
    assert_eq!(split::combine(&keys[0], &m, &[]), Err(Error::IncompleteKey(0)));
    partials[2] = split::split(&secrets[0], 3).unwrap()[2].sign(&m).unwrap();
    assert_eq!(split::combine(&keys[0], &m, &partials), Err(Error::IncompleteKey(3)));
    partials[1] = shares[1].sign(&message(2)).unwrap();
    assert_eq!(split::combine(&keys[0], &m, &partials), Err(Error::WrongPartial(1)));
    assert_eq!(split::split(&secrets[0], 1).err(), Some(Error::ShareCount(1)));

    let partials = Vec::from_iter(shares.iter().map(|share| share.sign_distinct(&m)));
    assert_eq!(
        split::combine_distinct(&keys[0], &m, &partials),
        Ok(distinct::sign(&secrets[0], &m))
    );

    let list = KeyList::new(keys).unwrap();
    let partials = shares.iter().map(|share| list.signing_share(share).unwrap().sign(&m).unwrap());
    assert_eq!(
        split::combine(&list.roster().keys()[0], &m, &Vec::from_iter(partials)),
        list.signing_key(&secrets[0]).unwrap().sign(&m)
    );
}

fn distinct_messages_aggregate<S: Variant>() {
    let (secrets, keys) = holders::<S>(70);
    // Of any length, and some the same.
    let text = |i: usize| Message::new(vec![7; i % 40]).unwrap();
    let mut claims = Vec::from_iter((0..70).map(|i| (keys[i], text(i))));
    let mut signatures = Vec::from_iter((0..70).map(|i| distinct::sign(&secrets[i], &text(i))));
    let sum = distinct::aggregate(&claims, &signatures).unwrap();
    assert_eq!(distinct::verify(&claims, &sum), Ok(()));
    assert_eq!(distinct::verify(&claims[1..], &sum), Err(Error::WrongSignature));
    assert_eq!(distinct::verify(&[], &sum), Err(Error::NoSigners));

    signatures.swap(66, 68);
    assert_eq!(distinct::aggregate(&claims, &signatures), Err(Error::WrongShare(66)));
    let short = Error::Count { what: "signatures", expected: 70, found: 69 };
    assert_eq!(distinct::aggregate(&claims, &signatures[1..]), Err(short));
    (claims[0].1, claims[1].1) = (text(1), text(0));
    assert_eq!(distinct::verify(&claims, &sum), Err(Error::WrongSignature));
}

fn mtoa_spells_values<S: Variant>() {
    let mut signers = [(); 3].map(|()| mtoa::Signer::<S>::generate(3).unwrap());
    let secrets = signers.iter().flat_map(mtoa::Signer::secrets);
    let mut roster = Roster::default();
    roster.join(&Vec::from_iter(secrets.map(|s| (s.public_key(), Pop::schnorr(s))))).unwrap();
    let (layout, tag) = (mtoa::Layout::new(3, vec![5, 3, 1]).unwrap(), message(1));

    let signed = [signers[0].sign(&tag, 6).unwrap(), signers[2].sign(&tag, 0).unwrap()];
    let sum = Signature::sum(&signed.concat()).unwrap();
    let verify = |values: [_; 3]| roster.verify(&layout.bitmap(&values).unwrap(), &tag, &sum);
    assert_eq!(verify([Some(6), None, Some(0)]), Ok(()));
    assert_eq!(verify([Some(7), None, Some(0)]), Err(Error::WrongSignature));

    let second = Err(Error::SecondValue { earlier: 6, value: 1 });
    assert_eq!(signers[0].sign(&tag, 6).as_ref(), Ok(&signed[0]));
    assert_eq!(signers[0].sign(&tag, 1), second);
    assert_eq!(signers[0].sign(&message(2), 8), Err(Error::ValueTooLarge { value: 8, bits: 3 }));
    assert!(signers[0].sign(&message(2), 1).is_ok());

    let copy = |secret: &SecretKey<S>| SecretKey::from_bytes(&*secret.expose_bytes()).unwrap();
    let secrets = signers[0].secrets().iter().map(copy).collect();
    let mut restored = mtoa::Signer::<S>::restore(secrets, signers[0].signed().cloned()).unwrap();
    assert_eq!(restored.sign(&tag, 1), second);
}

fn infinity_pairs_to_one<S: Variant>() {
    let (key, hash) = (S::PairedKey::generator(), S::SignaturePoint::generator());
    let pairs = [
        (S::PairedKey::identity(), hash),
        (key, S::SignaturePoint::identity()),
        (key, hash),
        (-key, hash),
    ];
    let cancel = [0, 1, 2, 3, 4].map(|count| S::pairings_cancel(count, |i| pairs[i]));
    assert_eq!(cancel, [true, true, true, false, true]);
}

#[test]
fn an_mtoa_reader_wants_whole_values_and_counts_each_weight_once() {
    let layout = mtoa::Layout::new(2, vec![5, 3, 1]).unwrap();
    let read = |seats: &[usize]| layout.read(&marked(12, seats));
    let certificate = read(&[1, 2, 8, 11]).unwrap();
    assert_eq!(certificate.values, [Some(1), None, Some(2)]);
    assert_eq!(
        [certificate.signed_weight.clone(), certificate.total_weight.clone()],
        [6u8, 9].map(Into::into)
    );
    assert!(certificate.meets(Threshold::TWO_THIRDS));
    assert!(!read(&[1, 2]).unwrap().meets(Threshold::TWO_THIRDS));

    assert_eq!(read(&[1, 2, 8]), Err(Error::NotAValue { signer: 2, bit: 1 }));
    assert_eq!(read(&[4, 5, 6]), Err(Error::NotAValue { signer: 1, bit: 0 }));
    assert!(matches!(layout.read(&marked(24, &[1, 2])), Err(Error::BitmapLength { .. })));

    let widest = mtoa::Layout::new(64, vec![1]).unwrap();
    assert_eq!(
        widest.read(&widest.bitmap(&[Some(u64::MAX)]).unwrap()).unwrap().values,
        [Some(u64::MAX)]
    );
    assert_eq!(mtoa::Layout::new(65, vec![1]), Err(Error::ValueBits(65)));
}

#[test]
fn an_mtoa_signer_knows_two_tags_of_one_point_for_the_same() {
    let tag = |last: u8| Message::from(std::array::from_fn(|i| if i == 31 { last } else { 0 }));
    let point = |last| Bn254Eigenlayer::hash_to_curve(Domain::Message, tag(last).as_bytes());
    let last = (0..255).find(|&last| point(last) == point(last + 1)).unwrap();
    let mut signer = mtoa::Signer::<Bn254Eigenlayer>::generate(2).unwrap();
    signer.sign(&tag(last), 1).unwrap();
    assert_eq!(signer.sign(&tag(last + 1), 2), Err(Error::SecondValue { earlier: 1, value: 2 }));
}

#[test]
fn committees_take_each_registration() {
    type S = Bn254Eigenlayer;
    let ((secrets, keys), m) = (holders::<S>(3), message(1));
    let members = |registration: Registration| {
        Vec::from_iter(secrets.iter().map(|s| Member::new(s.public_key(), 2, registration.pop(s))))
    };
    let new = |registration| Committee::new(registration, members(registration)).unwrap();
    assert_eq!(new(Registration::SchnorrPop).root(), new(Registration::Pop).root());
    let with = |proofs| Committee::new(Registration::SchnorrPop, members(proofs)).err();
    assert_eq!(with(Registration::Pop), Some(Error::WrongPop(0)));
    assert_eq!(with(Registration::External), Some(Error::MissingPop(0)));

    let committee = new(Registration::Smskr);
    assert_ne!(committee.root(), new(Registration::Pop).root());
    assert_eq!(Vec::from_iter(committee.listed_members()), members(Registration::Smskr));
    assert_eq!(committee.seats(&keys[1]), Ok(vec![1]));
    let plain = secrets[1].sign(&m).unwrap();
    let secret = secrets.into_iter().nth(1).unwrap();
    let randomised = committee.signing_key(secret).unwrap().sign(&m).unwrap();
    let verify =
        |share| Attestation::aggregate(&committee, m.clone(), &[(1, share)])?.verify(&committee);
    assert!(verify(randomised).is_ok());
    assert_eq!(verify(plain), Err(Error::WrongSignature));

    let seats = |count| vec![Member::new(keys[0], 1, None); count];
    assert!(Committee::new(Registration::Smskr, seats(256)).is_ok());
    assert_eq!(Committee::new(Registration::Smskr, seats(257)), Err(Error::SmskrSize(257)));
    assert_eq!(KeyList::new(vec![keys[0]; 257]), Err(Error::SmskrSize(257)));
    assert!(Committee::new_insecure(Registration::Smskr, seats(257)).is_ok());
}

#[test]
fn distinct_messages_are_the_ietf_scheme_of_message_augmentation() {
    let secret = SecretKey::<Bls12381Ethereum>::generate();
    let theirs = blst::min_pk::SecretKey::from_bytes(&*secret.expose_bytes()).unwrap();
    let tag = b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_AUG_";
    let expected = theirs.sign(&[1; 32], tag, &theirs.sk_to_pk().to_bytes());
    assert_eq!(distinct::sign(&secret, &message(1)).to_bytes(), expected.to_bytes());
}

#[test]
fn keys_in_g2_verify_drand_beacons() {
    fn check<S: Variant>(beacon: &serde_json::Value) {
        let bytes = |field: &str| hex::decode(beacon[field].as_str().unwrap()).unwrap();
        let key = PublicKey::<S>::from_bytes(&bytes("public_key")).unwrap();
        let signature = Signature::from_bytes(&bytes("signature")).unwrap();
        assert!(key.verifies(&Message::new(bytes("message")).unwrap(), &signature));
        assert!(!key.verifies(&message(1), &signature));
    }
    let Some(path) = vectors::vector("drand/beacons.json") else { return };
    let beacons: Vec<serde_json::Value> =
        serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let of = |network| beacons.iter().filter(move |beacon| beacon["network"] == network);
    assert_eq!([of("quicknet").count(), of("evmnet").count()], [2, 2]);
    of("quicknet").for_each(check::<Bls12381KeysInG2>);
    of("evmnet").for_each(check::<Bn254KeysInG2>);
}
