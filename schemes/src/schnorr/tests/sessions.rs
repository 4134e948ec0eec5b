//! Whole sessions, honest and with one cheat.

use crate::schnorr::{
    Combiner, Contribution as Sent, Error, Group, PartialSignature, SecretKey, Tweak, ddh, musig,
    musig2, speedy,
};

const MESSAGE: &[u8] = b"a message of any length";

fn blame<T>(signer: usize, what: Sent) -> Result<T, Error> {
    Err(Error::Blame { signer, what })
}

/// Four signers, of whom two hold the same key.
fn secrets() -> Vec<SecretKey> {
    let mut secrets = Vec::from_iter((0..3).map(|_| SecretKey::generate()));
    secrets.push(SecretKey::from_bytes(&secrets[0].expose_bytes()).unwrap());
    secrets
}

type Signed<'a> = (Vec<Combiner<'a>>, Vec<PartialSignature>);

fn three_rounds<'a>(group: &'a Group, secrets: &'a [SecretKey]) -> Signed<'a> {
    let first = secrets.iter().map(|secret| musig::Round1::new(group, secret, MESSAGE).unwrap());
    let (first, commitments): (Vec<_>, Vec<_>) = first.unzip();
    let (second, nonces): (Vec<_>, Vec<_>) =
        first.into_iter().map(|round| round.reveal(&commitments).unwrap()).unzip();
    second.into_iter().map(|round| round.sign(&nonces).unwrap()).unzip()
}

fn two_rounds<'a>(group: &'a Group, secrets: &'a [SecretKey]) -> Signed<'a> {
    let (first, nonces): (Vec<_>, Vec<_>) =
        secrets.iter().map(|secret| musig2::Round1::new(group, secret).unwrap()).unzip();
    first.into_iter().map(|round| round.sign(&nonces, MESSAGE).unwrap()).unzip()
}

#[test]
fn all_three_give_bip340_signatures_and_name_a_wrong_part() {
    // Enough runs to meet every parity of the key, the tweaked key and the nonce.
    for run in 0..24 {
        let secrets = secrets();
        let keys = Vec::from_iter(secrets.iter().map(SecretKey::public_key));
        let proved = Vec::from_iter(secrets.iter().map(|s| (s.public_key(), speedy::Pop::new(s))));
        let groups = [musig::group(&keys), musig2::group(&keys), speedy::group(&proved)];
        for (scheme, group) in groups.into_iter().enumerate() {
            let tweaks = [Tweak::XOnly([7; 32]), Tweak::Plain([9; 32])].into_iter().take(run % 3);
            let group = tweaks.fold(group, |group, tweak| group?.tweaked(tweak)).unwrap();
            let rounds = if scheme == 0 { three_rounds } else { two_rounds };
            let (combiners, mut partials) = rounds(&group, &secrets);

            let signature = combiners[run % 4].finish(&partials).unwrap();
            assert!(group.key().verifies(MESSAGE, &signature));
            assert!(!group.key().verifies(b"another", &signature));
            partials[2].0[31] ^= 1;
            assert_eq!(combiners[0].finish(&partials), blame(2, Sent::PartialSignature));
            let short = Error::Count { what: Sent::PartialSignature, expected: 4, found: 3 };
            assert_eq!(combiners[0].finish(&partials[..3]), Err(short));
            assert!(!combiners[0].verifies(4, &partials[0]));
        }
    }
}

#[test]
fn musig_names_a_nonce_that_does_not_open_its_commitment() {
    let secrets = [SecretKey::generate(), SecretKey::generate()];
    let group = musig::group(&secrets.each_ref().map(SecretKey::public_key)).unwrap();
    let start = |signer: usize| musig::Round1::new(&group, &secrets[signer], MESSAGE).unwrap();
    let other = musig::Nonce(SecretKey::generate().public_key().0);
    for (nonce, what) in [(other, Sent::Commitment), (musig::Nonce([0; 33]), Sent::Nonce)] {
        let (round, commitment) = start(0);
        let (round, own) = round.reveal(&[commitment, start(1).1]).unwrap();
        assert_eq!(round.sign(&[own, nonce]).map(drop), blame(1, what));
    }
    assert_eq!(start(1).0.reveal(&[start(0).1, start(1).1]).map(drop), blame(1, Sent::Commitment));
}

#[test]
fn groups_refuse_outsiders_and_emptiness_and_nonces_are_fresh() {
    let (member, outsider) = (SecretKey::generate(), SecretKey::generate());
    let keys = [member.public_key(), SecretKey::generate().public_key()];
    let group = musig::group(&keys).unwrap();
    assert_eq!(musig::group(&[keys[1], keys[0]]).unwrap().key(), group.key());
    assert_eq!(musig::Round1::new(&group, &outsider, MESSAGE).err(), Some(Error::NotASigner));
    assert_eq!(musig2::Round1::new(&group, &outsider).err(), Some(Error::NotASigner));
    for empty in [musig::group(&[]), musig2::group(&[]), speedy::group(&[])] {
        assert_eq!(empty.err(), Some(Error::KeyAtInfinity));
    }
    assert_eq!(ddh::Group::new(&[]).err(), Some(Error::KeyAtInfinity));

    let start = || musig2::Round1::new(&group, &member).unwrap();
    let ((round, first), (_, second)) = (start(), start());
    assert_ne!(first, second);
    assert_eq!(round.sign(&[second, first], MESSAGE).map(drop), blame(0, Sent::Nonce));
}

#[test]
fn the_scheme_on_p384_signs_and_names_a_cheat() {
    let secrets = [(); 3].map(|()| ddh::SecretKey::generate());
    let keys = secrets.each_ref().map(ddh::SecretKey::public_key);
    assert_eq!(
        ddh::SecretKey::from_bytes(&secrets[0].expose_bytes()).unwrap().public_key(),
        keys[0]
    );
    let group = ddh::Group::new(&keys).unwrap();
    let start = |secret| ddh::Round1::new(&group, secret, MESSAGE).unwrap();
    let (rounds, mut commitments): (Vec<_>, Vec<_>) = secrets.iter().map(start).unzip();
    let partials = Vec::from_iter(rounds.into_iter().map(|r| r.sign(&commitments).unwrap().1));

    let combiner = ddh::Combiner::new(&group, MESSAGE, &commitments).unwrap();
    let signature = combiner.finish(&partials).unwrap();
    assert!(group.key().verifies(MESSAGE, &signature));
    assert!(!group.key().verifies(b"another", &signature));
    assert!(!ddh::Group::new(&keys[..2]).unwrap().key().verifies(MESSAGE, &signature));
    for byte in [47, 95, 143] {
        let mut changed = signature;
        changed.0[byte] ^= 1;
        assert!(!group.key().verifies(MESSAGE, &changed));
    }
    assert!(!group.key().verifies(MESSAGE, &ddh::Signature([0xff; 144])));

    for byte in [47, 95] {
        let mut changed = partials.clone();
        changed[1].0[byte] ^= 1;
        assert_eq!(combiner.finish(&changed), blame(1, Sent::PartialSignature));
    }
    assert_eq!(start(&secrets[1]).0.sign(&commitments).map(drop), blame(1, Sent::Commitment));
    commitments[2].0[49] = 5;
    assert_eq!(start(&secrets[0]).0.sign(&commitments).map(drop), blame(2, Sent::Commitment));
    assert_eq!(ddh::Group::new(&[keys[0], ddh::PublicKey([0; 98])]).map(drop), blame(1, Sent::Key));
}
