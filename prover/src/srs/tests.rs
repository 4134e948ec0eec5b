use std::{fs, io::Cursor};

use halo2_base::halo2_proofs::poly::commitment::Params as _;
use proptest::prelude::*;
use quorate_schemes::curves::{
    bn256::{Fq, G1Affine, G2Affine},
    ff::{Field, PrimeField},
    serde::SerdeObject,
};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

use super::*;
use crate::{backend::Params, vectors::vector};

const DEGREE: u32 = 4;
const HALF: usize = 64 << DEGREE;

fn bytes_of(params: &Params) -> Vec<u8> {
    let mut bytes = Vec::new();
    params.write(&mut bytes).unwrap();
    bytes
}

/// A raw file as halo2 writes it. Seed 0 is what halo2-base's `gen_srs` uses.
fn raw(seed: u8) -> Vec<u8> {
    bytes_of(&Params::setup(DEGREE, ChaCha20Rng::from_seed([seed; 32])))
}

/// The same powers as a .ptau that was not prepared for phase 2.
fn ptau(seed: u8) -> Vec<u8> {
    let raw = raw(seed);
    let mut modulus = (-Fq::ONE).to_repr();
    modulus[0] += 1;
    let header =
        [&32u32.to_le_bytes()[..], &modulus, &DEGREE.to_le_bytes(), &DEGREE.to_le_bytes()].concat();
    let mut file = [*b"ptau", 1u32.to_le_bytes(), 3u32.to_le_bytes()].concat();
    for (id, data) in [(1u32, &header[..]), (2, &raw[4..4 + HALF]), (3, &raw[4 + 2 * HALF..])] {
        file.extend([&id.to_le_bytes()[..], &(data.len() as u64).to_le_bytes(), data].concat());
    }
    file
}

fn load(bytes: &[u8], degree: u32) -> Result<Vec<u8>, Error> {
    let file = &mut Cursor::new(bytes);
    Ok(bytes_of(&Contents::read(file)?.load(file, degree)?.into_params(degree)))
}

fn open(bytes: &[u8], trust: Trust) -> Result<Ceremony, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("powersOfTau28_hez_final_04.ptau");
    fs::write(&path, bytes).unwrap();
    Srs::open(path, trust).map(|srs| srs.ceremony()).map_err(|error| error.to_string())
}

#[test]
fn the_insecure_setup_is_halo2_bases_and_is_known_in_any_file() {
    assert_eq!(bytes_of(&Srs::insecure().load(DEGREE).unwrap().into_params(DEGREE)), raw(0));
    for file in [raw(0), ptau(0)] {
        assert!(open(&file, Trust::KnownCeremonies).unwrap_err().contains("zero-seed"));
        assert_eq!(open(&file, Trust::Any), Ok(Ceremony::Insecure));
    }
}

#[test]
fn an_unknown_ceremony_needs_trust_whatever_its_name() {
    for file in [raw(1), ptau(1)] {
        assert!(open(&file, Trust::KnownCeremonies).unwrap_err().contains("--trust-srs"));
        assert_eq!(open(&file, Trust::Any), Ok(Ceremony::Unknown));
        assert_eq!(load(&file, DEGREE).unwrap(), raw(1));
        assert_eq!(
            load(&file, 3).unwrap(),
            bytes_of(&Params::setup(3, ChaCha20Rng::from_seed([1; 32])))
        );
        assert!(matches!(load(&file, 5), Err(Error::SrsTooSmall { available: 4, needed: 5 })));
    }
}

#[test]
fn points_that_are_on_the_curve_but_wrong_are_found() {
    let swapped = |first: usize, second: usize| {
        let mut file = raw(1);
        (0..64).for_each(|i| file.swap(4 + 64 * first + i, 4 + 64 * second + i));
        load(&file, DEGREE).unwrap_err().to_string()
    };
    assert!(swapped(14, 15).contains("not the powers"));
    assert!(swapped(0, 1).contains("not the powers"));
    assert!(swapped(16, 31).contains("Lagrange"));

    // Someone else's tau in G2 on one's own powers.
    let borrowed = [&raw(1)[..4 + 2 * HALF], &raw(2)[4 + 2 * HALF..]].concat();
    assert!(load(&borrowed, DEGREE).unwrap_err().to_string().contains("not the powers"));
}

#[test]
fn a_tau_of_one_or_zero_is_refused() {
    let (g1, g2) = (G1Affine::generator().to_raw_bytes(), G2Affine::generator().to_raw_bytes());
    let one = [DEGREE.to_le_bytes().to_vec(), g1.repeat(2 << DEGREE), g2.repeat(2)].concat();
    assert!(load(&one, 3).unwrap_err().to_string().contains("root of unity"));
    let zero = [&one[..one.len() - 128], &[0; 128]].concat();
    assert!(load(&zero, 3).unwrap_err().to_string().contains("infinity"));
}

#[test]
fn both_hermez_files_agree_and_the_impostor_is_refused() {
    let Some(folder) = vector("trusted-setup") else { return };
    let read = |name| fs::read(folder.join(name)).unwrap();
    let (ptau, raw) = (read("powersOfTau28_hez_final_08.ptau"), read("hermez-raw-11"));
    for file in [&ptau, &raw] {
        assert_eq!(open(file, Trust::KnownCeremonies), Ok(Ceremony::Hermez));
    }
    // One side's Lagrange points are reordered from the file, and the other's computed.
    for degree in [3, 8] {
        assert_eq!(load(&ptau, degree).unwrap(), load(&raw, degree).unwrap());
    }
    assert_eq!(load(&raw, 11).unwrap(), raw);

    let impostor = read("NOT-hermez_misnamed_final_10.ptau");
    assert!(open(&impostor, Trust::KnownCeremonies).unwrap_err().contains("not the Hermez"));
    assert_eq!(open(&impostor, Trust::Any), Ok(Ceremony::Unknown));
    load(&impostor, 8).unwrap();
}

proptest! {
    #[test]
    fn a_damaged_file_is_refused_or_gives_the_same_powers(
        is_ptau: bool,
        place: prop::sample::Index,
        in_header: bool,
        flip in 1..=255u8,
    ) {
        let mut file = if is_ptau { ptau(1) } else { raw(1) };
        let place = place.index(if in_header { 80 } else { file.len() });
        prop_assert!(load(&file[..place], DEGREE).is_err());
        file[place] ^= flip;
        if let Ok(powers) = load(&file, DEGREE) {
            prop_assert_eq!(powers, raw(1));
        }
    }
}
