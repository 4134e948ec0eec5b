//! The multi-signature schemes, at the sizes that their papers measure. BLS is on BLS12-381.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use blst::{BLST_ERROR::BLST_SUCCESS, min_pk};
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use quorate_schemes::{
    Bls12381Ethereum as KeysInG1, Bls12381KeysInG2 as KeysInG2, Domain, Message, Pop, PublicKey,
    Roster, SecretKey, Signature, Signers, Variant, bdn, distinct, mtoa, schnorr::ddh,
    smskr::KeyList, split,
};
use rayon::prelude::*;

/// Times `work`, which must succeed.
fn time<T, E: std::fmt::Debug>(
    c: &mut Criterion,
    name: String,
    mut work: impl FnMut() -> Result<T, E>,
) {
    let (paper, case) = name.split_once('/').expect("a name starts with its paper");
    let mut group = c.benchmark_group(paper);
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function(case, |b| b.iter(|| black_box(work()).expect("the inputs are honest")));
}

fn holders<S: Variant>(count: usize) -> (Vec<SecretKey<S>>, Vec<PublicKey<S>>) {
    let secrets = Vec::from_iter((0..count).map(|_| SecretKey::generate()));
    let keys = secrets.par_iter().map(SecretKey::public_key).collect();
    (secrets, keys)
}

fn message(number: usize) -> Message {
    Message::new(format!("{number:032}").into()).expect("it is short")
}

fn everyone(members: usize) -> Signers {
    Signers::from_indices(members, 0..members).expect("each is listed once")
}

fn smskr_and_bdn<S: Variant>(c: &mut Criterion) {
    for n in [100, 500] {
        let ((secrets, keys), m, all) = (holders::<S>(n), message(0), everyone(n));
        let list = KeyList::new_insecure(keys.clone()).unwrap();
        let sign = |secret: &SecretKey<S>| secret.sign(&m).unwrap();
        let randomised =
            Vec::from_iter(secrets.iter().map(|s| sign(&list.signing_key(s).unwrap())));
        let plain = Vec::from_iter(keys.iter().copied().zip(secrets.iter().map(sign)));
        let (sum, weighted) =
            (Signature::sum(&randomised).unwrap(), bdn::aggregate(&plain).unwrap());

        let name = |what: &str| format!("smskr/{}/{n}/{what}", S::NAME);
        time(c, name("aggregate"), || Signature::sum(&randomised));
        time(c, name("aggregate, BDN"), || bdn::aggregate(&plain));
        time(c, name("verify"), || list.roster().verify(&all, &m, &sum));
        time(c, name("verify, BDN"), || bdn::verify(&keys, &m, &weighted));
    }
}

/// From keys and proofs that are decoded already, and so known to be in their subgroups.
fn set_up(c: &mut Criterion) {
    let (secrets, keys) = holders::<KeysInG2>(2702);
    time(c, "dms/2702/SMSKR".into(), || KeyList::new_insecure(keys.clone()));
    let encoded = Vec::from_iter(keys.iter().map(PublicKey::to_bytes));
    time(c, "dms/2702/decoding the keys".into(), || {
        encoded.par_iter().try_for_each(|key| PublicKey::<KeysInG2>::from_bytes(key).map(drop))
    });
    for (name, pop) in [("dms", Pop::schnorr as fn(&_) -> _), ("pairing proofs", Pop::pairing)] {
        let entries: Vec<_> =
            secrets.par_iter().map(|secret| (secret.public_key(), pop(secret))).collect();
        for n in [2702, 14] {
            time(c, format!("dms/{n}/{name}"), || Roster::default().join(&entries[..n]));
        }
    }
}

fn mtoa_and_bgls(c: &mut Criterion) {
    const SIGNERS: usize = 129;
    const BITS: usize = 7;
    let (layout, tag) = (mtoa::Layout::new(BITS, vec![1; SIGNERS]).unwrap(), message(0));
    let values = Vec::from_iter((0..SIGNERS as u64).map(|i| Some(i % (1 << BITS))));
    let (mut roster, mut signatures) = (Roster::<KeysInG2>::default(), Vec::new());
    for value in values.iter().flatten() {
        let mut signer = mtoa::Signer::generate(BITS).unwrap();
        roster
            .join(&Vec::from_iter(
                signer.secrets().iter().map(|s| (s.public_key(), Pop::schnorr(s))),
            ))
            .unwrap();
        signatures.extend(signer.sign(&tag, *value).unwrap());
    }
    let (bitmap, sum) = (layout.bitmap(&values).unwrap(), Signature::sum(&signatures).unwrap());
    time(c, "mtoa/129/verify".into(), || {
        roster.verify(&bitmap, &tag, &sum).and(layout.read(&bitmap))
    });

    let (claims, signatures) = split_key_signatures::<KeysInG2>(SIGNERS);
    let sum = Signature::sum(&signatures).unwrap();
    time(c, "mtoa/129/verify, BGLS".into(), || distinct::verify(&claims, &sum));
}

fn split_key_signatures<S: Variant>(count: usize) -> (Vec<distinct::Claim<S>>, Vec<Signature<S>>) {
    let sign = |(i, secret): (usize, &SecretKey<S>)| {
        let (key, m) = (secret.public_key(), message(i));
        let parts =
            Vec::from_iter(split::split(secret, 2).unwrap().iter().map(|s| s.sign_distinct(&m)));
        let signature = split::combine_distinct(&key, &m, &parts).unwrap();
        ((key, m), signature)
    };
    holders::<S>(count).0.par_iter().enumerate().map(sign).unzip()
}

fn split_keys(c: &mut Criterion) {
    let (claims, signatures) = split_key_signatures::<KeysInG2>(1000);
    for n in [100, 500, 1000] {
        let (claims, signatures) = (&claims[..n], &signatures[..n]);
        let sum = Signature::sum(signatures).unwrap();
        time(c, format!("split/{n}/aggregate"), || distinct::aggregate(claims, signatures));
        time(c, format!("split/{n}/verify"), || distinct::verify(claims, &sum));
    }
}

fn two_round_ddh(c: &mut Criterion) {
    const MESSAGE: &[u8] = &[7; 32];
    let secrets = Vec::from_iter((0..100).map(|_| ddh::SecretKey::generate()));
    for n in [3, 10, 50, 100] {
        let keys = Vec::from_iter(secrets[..n].iter().map(ddh::SecretKey::public_key));
        let group = ddh::Group::new(&keys).unwrap();
        let start = |i: usize| ddh::Round1::new(&group, &secrets[i], MESSAGE).unwrap();
        let (rounds, mut commitments): (Vec<_>, Vec<_>) = (0..n).map(start).unzip();
        let (combiners, partials): (Vec<_>, Vec<_>) =
            rounds.into_par_iter().map(|round| round.sign(&commitments).unwrap()).unzip();
        let signature = combiners[0].finish(&partials).unwrap();

        time(c, format!("ddh/{n}/aggregate the keys"), || ddh::Group::new(&keys));
        time(c, format!("ddh/{n}/both rounds"), || {
            let (round, commitment) = start(0);
            commitments[0] = commitment;
            round.sign(&commitments)
        });
        time(c, format!("ddh/{n}/verify"), || {
            group.key().verifies(MESSAGE, &signature).then_some(()).ok_or(())
        });
    }
}

/// The same keys, messages and signatures, none of which either side checks again.
fn against_blst(_: &mut Criterion) {
    let their_key =
        |key: &PublicKey<KeysInG1>| min_pk::PublicKey::from_bytes(&key.to_bytes()).unwrap();
    let their_signature =
        |sum: &Signature<KeysInG1>| min_pk::Signature::from_bytes(&sum.to_bytes()).unwrap();

    let (secrets, keys) = holders::<KeysInG1>(512);
    let (mut roster, m, all) = (Roster::default(), message(0), everyone(keys.len()));
    roster
        .join(&Vec::from_iter(secrets.iter().map(|s| (s.public_key(), Pop::schnorr(s)))))
        .unwrap();
    let sum = Signature::sum(&Vec::from_iter(secrets.iter().map(|s| s.sign(&m).unwrap()))).unwrap();
    let (keys, theirs) = (Vec::from_iter(keys.iter().map(their_key)), their_signature(&sum));
    let (keys, tag) = (Vec::from_iter(&keys), KeysInG1::tag(Domain::Message).as_bytes());
    race(
        "one message, 512 keys",
        [&|| roster.verify(&all, &m, &sum).is_ok(), &|| {
            theirs.fast_aggregate_verify(false, m.as_bytes(), tag, &keys) == BLST_SUCCESS
        }],
    );

    let (claims, signatures) = split_key_signatures::<KeysInG1>(128);
    let sum = Signature::sum(&signatures).unwrap();
    let keys = Vec::from_iter(claims.iter().map(|(key, _)| their_key(key)));
    let keyed =
        Vec::from_iter(claims.iter().map(|(key, m)| [&key.to_bytes(), m.as_bytes()].concat()));
    let (keys, keyed) = (Vec::from_iter(&keys), Vec::from_iter(keyed.iter().map(Vec::as_slice)));
    let (theirs, tag) = (their_signature(&sum), KeysInG1::tag(Domain::Keyed).as_bytes());
    race(
        "128 distinct messages",
        [&|| distinct::verify(&claims, &sum).is_ok(), &|| {
            theirs.aggregate_verify(false, &keyed, tag, &keys, false) == BLST_SUCCESS
        }],
    );
}

/// Fails if our median time is over 1.2 times blst's. They take turns, so that both meet the same load.
fn race(name: &str, sides: [&dyn Fn() -> bool; 2]) {
    let mut times = [Vec::new(), Vec::new()];
    for side in (0..2).cycle().take(2 * 101) {
        let started = Instant::now();
        assert!(sides[side](), "the inputs are honest");
        times[side].push(started.elapsed());
    }
    let [ours, theirs] = times.map(|mut times| *times.select_nth_unstable(50).1);
    let ratio = ours.div_duration_f64(theirs);
    println!("{name}: ours {ours:.2?}, blst {theirs:.2?}, ratio {ratio:.2}");
    assert!(ratio <= 1.2, "{name}: the target is 1.2");
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .nresamples(10_000)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    targets = smskr_and_bdn::<KeysInG2>, smskr_and_bdn::<KeysInG1>, set_up, mtoa_and_bgls, split_keys,
        two_round_ddh, against_blst
}
criterion_main!(benches);
