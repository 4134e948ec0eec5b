//! The JSON files: what is taken, what is refused, and that nothing panics.

use std::{fs, path::PathBuf, sync::LazyLock};

use proptest::{prelude::*, sample::Index};
use quorate::{
    Error, Plan, SetupConfig,
    data_gen::{Dataset, Recipe, generate},
    files,
    schemes::{Bn254Eigenlayer, Bn254Poseidon},
};
use serde_json::{Value, json};
use tempfile::TempDir;

static DATA: LazyLock<Dataset<Bn254Poseidon>> =
    LazyLock::new(|| generate(&Recipe::new(2, 3).seeded("readers")).unwrap());

static OPERATORS: LazyLock<Dataset<Bn254Eigenlayer>> =
    LazyLock::new(|| generate(&Recipe::new(1, 2).seeded("readers")).unwrap());

struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("input.json")
    }

    fn holding(&self, bytes: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(), bytes).unwrap();
        self.path()
    }
}

fn written(write: impl FnOnce(PathBuf) -> Result<(), Error>) -> Value {
    let scratch = Scratch::new();
    write(scratch.path()).unwrap();
    serde_json::from_slice(&fs::read(scratch.path()).unwrap()).unwrap()
}

fn committee() -> Value {
    written(|path| files::write_committee(path, &DATA.committee))
}

fn attestation() -> Value {
    written(|path| files::write_attestation(path, &DATA.attestation))
}

fn proof() -> Value {
    let word = format!("0x{}", "11".repeat(32));
    json!({
        "version": 1, "suite": "bn254-poseidon", "root": word, "message": "0xab", "signers": "0x05",
        "signed_weight": "340282366920938463463374607431768211456", "total_weight": "680564733841876926926749214863536422910",
        "verifying_key": word, "setup": word, "proof": "0x0102", "signature": "0x03", "signers_key": "0x04", "signers_key_g2": "0x05",
    })
}

/// Reads `bytes` as the file of `kind`, and writes back what was understood.
fn reread(kind: usize, bytes: &[u8]) -> Result<Value, Error> {
    let scratch = Scratch::new();
    let path = scratch.holding(bytes);
    match kind {
        0 => files::read_committee::<Bn254Poseidon>(path)
            .map(|read| written(|path| files::write_committee(path, &read))),
        1 => files::read_attestation(path, &DATA.committee)
            .map(|read| written(|path| files::write_attestation(path, &read))),
        2 => files::read_proof(path).map(|read| written(|path| files::write_proof(path, &read))),
        3 => files::read_setup_config(path, 8)
            .map(|read| json!({ "degree": read.degree, "columns": read.columns })),
        4 => files::read_committee::<Bn254Eigenlayer>(path)
            .map(|read| written(|path| files::write_committee(path, &read))),
        5 => files::read_prototype(path, 1).map(|read| read.committee.root().to_string().into()),
        _ => files::aggregate_signatures(&[path], &DATA.committee)
            .map(|read| read.dropped.len().into()),
    }
}

fn sample(kind: usize) -> Value {
    let little_endian = |number: u8| format!("{number:02x}{}", "00".repeat(31));
    match kind {
        0 => committee(),
        1 => attestation(),
        2 => proof(),
        3 => json!({ "degree": 17, "columns": 30 }),
        4 => written(|path| files::write_committee(path, &OPERATORS.committee)),
        5 => {
            json!({ "message": "ab", "leaves": [{ "sk": little_endian(1), "pk_x": little_endian(1), "pk_y": little_endian(2) }] })
        }
        _ => written(|path| files::write_signatures(path, &DATA.attestation.message, &DATA.shares)),
    }
}

fn refusal(kind: usize, pointer: &str, value: Value) -> String {
    let mut file = sample(kind);
    let (parent, name) = pointer.rsplit_once('/').unwrap();
    let fields = file.pointer_mut(parent).unwrap().as_object_mut().unwrap();
    if value == "remove" {
        fields.remove(name);
    } else {
        fields.insert(name.into(), value);
    }
    let message = reread(kind, file.to_string().as_bytes()).unwrap_err().to_string();
    message.split_once("input.json: ").expect("the error names the file").1.to_owned()
}

#[test]
fn faults_are_named_by_member_and_field() {
    let key = committee()["members"][0]["key"].as_str().unwrap().to_owned();
    let cases = [
        (0, "/version", json!(2), "version: this build reads version 1, not 2"),
        (0, "/version", json!("remove"), "version: missing"),
        (0, "/suite", json!("bls12-377"), "suite: this build has"),
        (0, "/registration", json!("none"), "registration: unknown registration"),
        (0, "/members", json!([]), "members: a committee has 1 to"),
        (0, "/members", json!({}), "members: expected a list, found an object"),
        (0, "/members", json!([7]), "member 0: expected an object, found a number"),
        (0, "/members/1/key", json!(key[..128]), "member 1: key: expected 64 bytes, found 63"),
        (0, "/members/1/key", json!(key[..129]), "member 1: key: an odd number of hex digits"),
        (0, "/members/1/key", json!("0xzz"), "member 1: key: 'z' is not a hex digit"),
        (0, "/members/1/key", json!("00".repeat(64)), "member 1: key: the point at infinity"),
        (
            0,
            "/members/1/key",
            json!("01".repeat(64)),
            "member 1: key: the point is not on the curve",
        ),
        (0, "/members/1/key", json!(key), "member 1: pop: not a proof of possession"),
        (0, "/members/2/pop", json!("remove"), "member 2: pop: missing"),
        (
            0,
            "/members/2/weight",
            json!("340282366920938463463374607431768211456"),
            "member 2: weight: \"340282366920938463463374607431768211456\" is too large",
        ),
        (0, "/members/2/weight", json!(-1), "member 2: weight: expected a whole number"),
        (0, "/members/2/weight", json!(1e21), "member 2: weight: expected a whole number"),
        (0, "/members/2/weight", json!("1,000"), "member 2: weight: expected a whole number"),
        (
            0,
            "/members/2/weight",
            json!(null),
            "member 2: weight: expected a whole number, found null",
        ),
        (0, "/members/2/Weight", json!(5), "member 2: the field \"Weight\" is given twice"),
        (0, "/members", json!([{ "key": key, "stake": 5 }]), "member 0: unknown field \"stake\""),
        (1, "/signers", json!("0x0f"), "signers: member 3 is marked, but the committee has 3"),
        (1, "/signers", json!("0x0300"), "signers: 3 members need a bitmap of 1 bytes, found 2"),
        (1, "/signers", json!("0x00"), "signers: nobody is marked"),
        (1, "/signers", json!("0x07"), "signature: it does not verify"),
        (1, "/signers", json!(3), "signers: expected hex in quotes, found a number"),
        (1, "/signature", json!("00".repeat(128)), "signature: the point at infinity"),
        (
            1,
            "/message",
            json!("00".repeat((1 << 20) + 1)),
            "message: 1048577 bytes are over the limit",
        ),
        (2, "/root", json!("ff".repeat(32)), "root: a number in it is not below"),
        (2, "/total_weight", json!("9".repeat(101)), "total_weight: \"9999"),
        (3, "/degre", json!(17), "unknown field \"degre\""),
        (3, "/degree", json!([16, 17]), "degree: expected a whole number, found a list"),
        (0, "/suite", json!("bn254-eigenlayer"), "suite: bn254-eigenlayer does not go with"),
        (0, "/members/1/key_g2", json!("0x01"), "member 1: key_g2: in bn254-poseidon a key has no"),
        (2, "/signature", json!("remove"), "signature: missing"),
        (2, "/signers_key", json!("remove"), "signers_key: missing"),
        (4, "/members/1/key_g2", json!("remove"), "member 1: key_g2: missing"),
        (4, "/members/1/key_g2", json!("01".repeat(128)), "member 1: key_g2: the point is not on"),
        (4, "/members/1/key", json!(key), "member 1: key_g2: not the same key"),
        (6, "/signatures", json!({}), "signatures: expected a list"),
        (5, "/leaves/0/pk_y", json!("00".repeat(32)), "leaf 0: pk_y: not the public key"),
        (5, "/leaves/0/sk", json!("00".repeat(32)), "leaf 0: sk: a secret key must not be zero"),
    ];
    for (kind, pointer, value, expected) in cases {
        let message = refusal(kind, pointer, value);
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn weights_are_exact_bare_or_quoted_and_one_if_absent() {
    let key = &committee()["members"][0]["key"];
    let text = format!(
        r#"{{"version": "1", "suite": "bn254-poseidon", "registration": "external", "members": [
            {{"key": {key}, "weight": 340282366920938463463374607431768211455, "name": "first"}},
            {{"key": {key}, "weight": " 9007199254740993 "}}, {{"key": {key}, "pop": null}}]}}"#
    );
    let committee = files::read_committee::<Bn254Poseidon>(Scratch::new().holding(text)).unwrap();
    let weights: Vec<_> = committee.members().iter().map(|member| member.weight).collect();
    assert_eq!(weights, [u128::MAX, (1 << 53) + 1, 1]);
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let scratch = Scratch::new();
    fs::File::create(scratch.path()).unwrap().set_len((512 << 20) + 1).unwrap();
    assert!(
        files::read_committee::<Bn254Poseidon>(scratch.path())
            .unwrap_err()
            .to_string()
            .contains("limit of 512 MiB")
    );
}

#[test]
fn a_config_is_followed_and_the_rest_is_worked_out() {
    let plan = |capacity, config: Value| {
        let config =
            files::read_setup_config(Scratch::new().holding(config.to_string()), capacity).unwrap();
        Plan::new(capacity, &config).map(|plan| plan.degree()).map_err(|error| error.to_string())
    };
    let default = |capacity| Plan::new(capacity, &SetupConfig::default()).unwrap().degree();
    assert_eq!([1, 1024, 2048, 4096, 1 << 20].map(default), [16, 16, 17, 18, 26]);
    assert_eq!(plan(1024, json!({ "degree": 14 })), Ok(14));
    assert_eq!(plan(1024, json!({ "columns": 20 })), Ok(17));
    assert_eq!(plan(8, json!({ "lookup_bits": 17, "num_limbs": 4 })), Ok(18));
    for (config, expected) in [
        (json!({ "degree": 15, "columns": 24 }), "columns: the circuit needs"),
        (json!({ "columns": 5 }), "columns: the circuit needs 18"),
        (json!({ "degree": 0 }), "degree: 0 is outside"),
        (json!({ "degree": 8 }), "raise the degree"),
        (json!({ "degree": 16, "lookup_bits": 16 }), "lookup_bits: 16 is outside 4 to 15"),
        (json!({ "lookup_bits": u32::MAX }), "lookup_bits"),
        (json!({ "limb_bits": 88, "num_limbs": 3 }), "overflow"),
        (json!({ "limb_bits": 0 }), "are refused"),
        (json!({ "num_limbs": 0 }), "are refused"),
    ] {
        let message = plan(8, config).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

/// Rewrites each string as someone else might have typed it.
fn retype(value: &Value, upper: bool, bare: bool, padding: &str) -> String {
    let each = |value| retype(value, upper, bare, padding);
    match value {
        Value::Object(fields) => {
            let fields: Vec<_> = fields
                .iter()
                .rev()
                .map(|(name, value)| format!("\"{name}\" :{}", each(value)))
                .collect();
            format!("{{\r\n\t{}}}", fields.join(",\r\n\t"))
        }
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(each)).join(" , ")),
        Value::String(text) => match text.strip_prefix("0x") {
            Some(hex) if upper => format!("\"{padding}{}{padding}\"", hex.to_uppercase()),
            None if bare && text.bytes().all(|byte| byte.is_ascii_digit()) => text.clone(),
            _ => format!("\"{padding}{text}{padding}\""),
        },
        number if bare => number.to_string(),
        number => format!("\"{number}\""),
    }
}

fn any_json() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        any::<Vec<char>>().prop_map(|text| String::from_iter(text).into()),
        any::<Vec<u8>>().prop_map(|bytes| hex::encode(bytes).into()),
    ];
    scalar.prop_recursive(2, 8, 3, |inner| prop::collection::vec(inner, 0..3).prop_map(Value::from))
}

fn pointers(value: &Value, at: String) -> Vec<String> {
    let below: Vec<_> = match value {
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(name, value)| pointers(value, format!("{at}/{name}")))
            .collect(),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .flat_map(|(i, item)| pointers(item, format!("{at}/{i}")))
            .collect(),
        _ => Vec::new(),
    };
    [vec![at], below].concat()
}

proptest! {
    #[test]
    fn every_spelling_reads_the_same(kind in 0..5usize, upper: bool, bare: bool, padding in 0..3usize, mark: bool, encoding in 0..3) {
        let text = retype(&sample(kind), upper, bare, &" ".repeat(padding));
        let text = format!("{}{text}", if mark { "\u{feff}" } else { "" });
        let bytes = match encoding {
            0 => text.into_bytes(),
            1 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        };
        prop_assert_eq!(reread(kind, &bytes).unwrap(), sample(kind));
    }

    #[test]
    fn a_truncated_file_is_refused(kind in 0..7usize, length: Index) {
        let text = sample(kind).to_string();
        prop_assert!(reread(kind, text.as_bytes()).is_ok());
        prop_assert!(reread(kind, &text.as_bytes()[..length.index(text.len())]).is_err());
    }

    #[test]
    fn any_value_or_byte_anywhere_is_read_or_refused_by_file_name(
        kind in 0..7usize,
        place: Index,
        value in any_json(),
        byte: u8,
    ) {
        let (mut file, mut bytes) = (sample(kind), sample(kind).to_string().into_bytes());
        let pointers = pointers(&file, String::new());
        *file.pointer_mut(place.get::<String>(&pointers)).unwrap() = value;
        *place.get_mut(&mut bytes) = byte;
        for bytes in [file.to_string().into_bytes(), bytes] {
            match reread(kind, &bytes) {
                Ok(read) if kind < 5 => prop_assert_eq!(reread(kind, read.to_string().as_bytes()).unwrap(), read),
                Ok(_) => (),
                Err(error) => prop_assert!(error.to_string().contains("input.json: ")),
            }
        }
    }
}
