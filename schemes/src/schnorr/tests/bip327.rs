//! Every case of BIP-327's vectors.

use serde_json::Value;

use super::array;
use crate::{
    schnorr::{
        Contribution, Error, Group, PartialSignature, PublicKey, SecretKey, Signature, Tweak,
        musig2::{self, AggregateNonce, Nonce, Round1, SecretNonces},
    },
    vectors::vector,
};

fn file(name: &str) -> Option<Value> {
    let path = vector(&format!("bip340-bip327/bip327/{name}_vectors.json"))?;
    Some(serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap())
}

fn fixed<const N: usize>(value: &Value) -> [u8; N] {
    array(value.as_str().unwrap())
}

fn bytes(value: &Value) -> Option<Vec<u8>> {
    value.as_str().map(|text| hex::decode(text).unwrap())
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn cases<'a>(file: &'a Value, name: &str) -> &'a [Value] {
    assert!(!list(&file[name]).is_empty(), "{name}");
    list(&file[name])
}

fn at<'a>(values: &'a Value, index: &Value) -> &'a Value {
    &values[index.as_u64().unwrap() as usize]
}

fn pick<const N: usize>(values: &Value, indices: &Value) -> impl Iterator<Item = [u8; N]> {
    list(indices).iter().map(|index| fixed(at(values, index)))
}

fn group(file: &Value, case: &Value) -> Result<Group, Error> {
    let keys: Vec<_> = pick(&file["pubkeys"], &case["key_indices"]).map(PublicKey).collect();
    let tweaks = pick(&file["tweaks"], &case["tweak_indices"]);
    let tweaks = tweaks.chain(list(&case["tweaks"]).iter().map(fixed)).zip(list(&case["is_xonly"]));
    tweaks.fold(musig2::group(&keys), |group, (tweak, x_only)| {
        group?.tweaked(if x_only == true { Tweak::XOnly(tweak) } else { Tweak::Plain(tweak) })
    })
}

fn nonces(file: &Value, indices: &Value) -> Vec<Nonce> {
    pick(&file["pnonces"], indices).map(Nonce).collect()
}

fn message(file: &Value, case: &Value) -> Vec<u8> {
    bytes(&file["msg"]).or_else(|| bytes(at(&file["msgs"], &case["msg_index"]))).unwrap()
}

fn secret(file: &Value) -> SecretKey {
    SecretKey::from_bytes(&fixed(&file["sk"])).unwrap()
}

fn sign(
    file: &Value,
    case: &Value,
    secnonce: &Value,
    sum: &Value,
) -> Result<PartialSignature, Error> {
    let secnonce: [u8; 97] = fixed(secnonce);
    let half = |i: usize| SecretKey::from_bytes(&secnonce.as_chunks().0[i]);
    let nonces = SecretNonces([half(0)?, half(1)?]);
    Round1 { group: &group(file, case)?, secret: &secret(file), nonces }
        .sign_aggregated(&AggregateNonce(fixed(sum)), &message(file, case))
}

fn verifies(file: &Value, case: &Value, partial: &Value) -> Result<bool, Error> {
    let (group, nonces) = (group(file, case)?, nonces(file, &case["nonce_indices"]));
    let signer = case["signer_index"].as_u64().unwrap() as usize;
    let combiner = musig2::combiner(&group, &nonces, &message(file, case))?;
    Ok(combiner.verifies(signer, &PartialSignature(fixed(partial))))
}

#[track_caller]
fn assert_fails<T>(case: &Value, outcome: Result<T, Error>) {
    let error = &case["error"];
    let blame = |what| Error::Blame { signer: error["signer"].as_u64().unwrap() as usize, what };
    let expected = match error["contrib"].as_str().or(error["message"].as_str()).unwrap() {
        "pubkey" => blame(Contribution::Key),
        "pubnonce" => blame(Contribution::Nonce),
        "psig" => blame(Contribution::PartialSignature),
        "aggnonce" | "aggothernonce" => Error::AggregateNonce,
        text if text.contains("less than n") => Error::Tweak,
        text if text.contains("infinity") => Error::KeyAtInfinity,
        text if text.contains("must be included") => Error::NotASigner,
        text if text.contains("secnonce") => Error::SecretKey,
        other => panic!("{other}"),
    };
    assert_eq!(outcome.err(), Some(expected), "{}", case["comment"]);
}

#[test]
fn key_sort() {
    let Some(file) = file("key_sort") else { return };
    let keys = |name| Vec::from_iter(cases(&file, name).iter().map(|key| PublicKey(fixed(key))));
    let mut sorted = keys("pubkeys");
    sorted.sort();
    assert_eq!(sorted, keys("sorted_pubkeys"));
}

#[test]
fn key_agg() {
    let Some(file) = file("key_agg") else { return };
    for case in cases(&file, "valid_test_cases") {
        assert_eq!(group(&file, case).unwrap().key().0, fixed(&case["expected"]));
    }
    for case in cases(&file, "error_test_cases") {
        assert_fails(case, group(&file, case));
    }
}

#[test]
fn nonce_gen() {
    let Some(file) = file("nonce_gen") else { return };
    for case in cases(&file, "test_cases") {
        let mut seed = fixed(&case["rand_"]);
        if !case["sk"].is_null() {
            seed = *musig2::masked(&secret(case), &seed);
        }
        let [group_key, extra] = ["aggpk", "extra_in"].map(|f| bytes(&case[f]).unwrap_or_default());
        let (key, message) = (PublicKey(fixed(&case["pk"])), bytes(&case["msg"]));
        let nonces =
            SecretNonces::generate(&seed, &key, &group_key, message.as_deref(), &extra).unwrap();
        let [first, second] = nonces.0.each_ref().map(SecretKey::expose_bytes);
        let secnonce = [&first[..], &second[..], &key.0].concat();
        assert_eq!(Some(secnonce), bytes(&case["expected_secnonce"]));
        assert_eq!(nonces.public().0, fixed(&case["expected_pubnonce"]));
    }
}

#[test]
fn nonce_agg() {
    let Some(file) = file("nonce_agg") else { return };
    let sum = |case: &Value| musig2::aggregate_nonces(&nonces(&file, &case["pnonce_indices"]));
    for case in cases(&file, "valid_test_cases") {
        assert_eq!(sum(case), Ok(AggregateNonce(fixed(&case["expected"]))));
    }
    for case in cases(&file, "error_test_cases") {
        assert_fails(case, sum(case));
    }
}

#[test]
fn sign_verify() {
    let Some(file) = file("sign_verify") else { return };
    let sign = |case: &Value| {
        let secnonce = &file["secnonces"][case["secnonce_index"].as_u64().unwrap_or(0) as usize];
        sign(&file, case, secnonce, at(&file["aggnonces"], &case["aggnonce_index"]))
    };
    for case in cases(&file, "valid_test_cases") {
        assert_eq!(sign(case), Ok(PartialSignature(fixed(&case["expected"]))));
        assert_eq!(verifies(&file, case, &case["expected"]), Ok(true));
    }
    for case in cases(&file, "sign_error_test_cases") {
        assert_fails(case, sign(case));
    }
    for case in cases(&file, "verify_fail_test_cases") {
        assert_eq!(verifies(&file, case, &case["sig"]), Ok(false));
    }
    for case in cases(&file, "verify_error_test_cases") {
        assert_fails(case, verifies(&file, case, &case["sig"]));
    }
}

#[test]
fn tweak() {
    let Some(file) = file("tweak") else { return };
    let sign = |case| sign(&file, case, &file["secnonce"], &file["aggnonce"]);
    for case in cases(&file, "valid_test_cases") {
        assert_eq!(sign(case), Ok(PartialSignature(fixed(&case["expected"]))));
        assert_eq!(verifies(&file, case, &case["expected"]), Ok(true));
    }
    for case in cases(&file, "error_test_cases") {
        assert_fails(case, sign(case));
    }
}

#[test]
fn det_sign() {
    let Some(file) = file("det_sign") else { return };
    let sign = |case: &Value| {
        let randomness = (!case["rand"].is_null()).then(|| fixed(&case["rand"]));
        let (others, message) =
            (AggregateNonce(fixed(&case["aggothernonce"])), message(&file, case));
        musig2::sign_last(
            &group(&file, case)?,
            &secret(&file),
            &others,
            &message,
            randomness.as_ref(),
        )
    };
    for case in cases(&file, "valid_test_cases") {
        let expected = &case["expected"];
        assert_eq!(
            sign(case),
            Ok((Nonce(fixed(&expected[0])), PartialSignature(fixed(&expected[1]))))
        );
    }
    for case in cases(&file, "error_test_cases") {
        assert_fails(case, sign(case));
    }
}

#[test]
fn sig_agg() {
    let Some(file) = file("sig_agg") else { return };
    let finish = |case: &Value| {
        let (group, nonces) = (group(&file, case)?, nonces(&file, &case["nonce_indices"]));
        assert_eq!(musig2::aggregate_nonces(&nonces)?.0, fixed(&case["aggnonce"]));
        let partials = pick(&file["psigs"], &case["psig_indices"]).map(PartialSignature);
        let message = message(&file, case);
        let signature =
            musig2::combiner(&group, &nonces, &message)?.finish(&Vec::from_iter(partials))?;
        assert!(group.key().verifies(&message, &signature));
        Ok(signature)
    };
    for case in cases(&file, "valid_test_cases") {
        assert_eq!(finish(case), Ok(Signature(fixed(&case["expected"]))));
    }
    for case in cases(&file, "error_test_cases") {
        assert_fails(case, finish(case));
    }
}
