//! An attacker that announces its own key less the victim's signs alone for the plain sum of both.

use k256::Scalar;

use crate::schnorr::{
    Contribution, Error, Group, PublicKey, SecretKey, bip340::encode, ddh, musig, musig2, speedy,
};

const MESSAGE: &[u8] = b"the victim never saw this";

#[test]
fn on_secp256k1_each_defence_stops_the_forgery_that_a_plain_sum_allows() {
    let (victim, attacker) = (SecretKey::generate(), SecretKey::generate());
    let keys = [victim.public_key(), PublicKey(encode(&(attacker.point() - victim.point())))];
    let forged = attacker.sign(MESSAGE, &[0; 32]);
    let accepts = |group: Result<Group, Error>| group.unwrap().key().verifies(MESSAGE, &forged);

    assert!(accepts(Group::new(&keys, |_| Scalar::ONE)));
    assert!(!accepts(musig::group(&keys)));
    assert!(!accepts(musig2::group(&keys)));
    for pop in [speedy::Pop::new(&attacker), speedy::Pop::new(&victim)] {
        assert_eq!(
            speedy::group(&[(keys[0], speedy::Pop::new(&victim)), (keys[1], pop)]).err(),
            Some(Error::Blame { signer: 1, what: Contribution::ProofOfPossession })
        );
    }
}

#[test]
fn on_p384_the_coefficients_stop_the_forgery_that_a_plain_sum_allows() {
    use elliptic_curve::group::GroupEncoding;
    let points = |key: ddh::PublicKey| {
        [0, 49]
            .map(|at| p384::PublicKey::from_sec1_bytes(&key.0[at..][..49]).unwrap().to_projective())
    };
    let combine = |left, right, sign: p384::Scalar| {
        let [first, second] =
            [0, 1].map(|i| (points(left)[i] + points(right)[i] * sign).to_bytes());
        ddh::PublicKey([first, second].concat().try_into().unwrap())
    };

    // The attacker can sign for the key of a group that holds only itself.
    let (victim, attacker) = (ddh::SecretKey::generate().public_key(), ddh::SecretKey::generate());
    let alone = ddh::Group::new(&[attacker.public_key()]).unwrap();
    let (round, commitment) = ddh::Round1::new(&alone, &attacker, MESSAGE).unwrap();
    let (combiner, partial) = round.sign(&[commitment]).unwrap();
    let forged = combiner.finish(&[partial]).unwrap();

    let rogue = combine(alone.key(), victim, -p384::Scalar::ONE);
    assert!(combine(victim, rogue, p384::Scalar::ONE).verifies(MESSAGE, &forged));
    assert!(!ddh::Group::new(&[victim, rogue]).unwrap().key().verifies(MESSAGE, &forged));
}
