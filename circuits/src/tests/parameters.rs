//! Parameters, layouts and public inputs: what is refused, and what is pinned.

use num_bigint::BigUint;
use quorate_schemes::{Bn254Eigenlayer, Bn254Poseidon, Message, Root, Signers, Statement};

use super::checker::{large, layout, small};
use crate::{
    Bn254, CircuitSuite, Error, Layout, Pairing, Parameters, QuorumChip, QuorumWitness, Strips,
    TraceCircuit, public_inputs,
};

/// A change here changes every verifying key, and needs a new `QuorumChip::REVISION`.
#[test]
fn row_and_cell_counts_are_pinned() {
    fn count<S: CircuitSuite>(
        pairing: Pairing,
        capacity: usize,
    ) -> ([usize; 3], usize, [usize; 3]) {
        let blank = QuorumWitness::<S>::blank(capacity).unwrap();
        let t = QuorumChip::trace(large().parameters(), pairing, &blank);
        let list = |strips: Strips<usize>| [strips.arithmetic, strips.poseidon, strips.range];
        (list(t.rows()), t.parameters().advice_cells(t.rows()), list(layout(&t).lanes()))
    }
    assert_eq!(
        [
            count::<Bn254Poseidon>(Pairing::Circuit, 1),
            count::<Bn254Poseidon>(Pairing::Circuit, 1024),
            count::<Bn254Poseidon>(Pairing::Verifier, 1024),
            count::<Bn254Eigenlayer>(Pairing::Circuit, 1024),
            count::<Bn254Eigenlayer>(Pairing::Verifier, 1024),
        ],
        [
            ([34_480, 720, 185_486], 602_846, [1, 1, 3]),
            ([62_087, 61_875, 336_890], 1_391_309, [1, 1, 6]),
            ([31_202, 61_875, 173_894], 857_693, [1, 1, 3]),
            ([65_117, 62_505, 373_816], 1_467_745, [1, 1, 6]),
            ([27_749, 61_695, 151_954], 793_417, [1, 1, 3]),
        ]
    );
}

#[test]
fn limbs_that_could_overflow_are_refused() {
    let reason = |limb_bits, num_limbs| match Parameters::<Bn254>::new(15, limb_bits, num_limbs) {
        Err(Error::Limbs { reason, .. }) => reason,
        other => panic!("{limb_bits} x {num_limbs}: {other:?}"),
    };
    for (limb_bits, num_limbs) in [(88, 3), (85, 3), (126, 3)] {
        assert!(reason(limb_bits, num_limbs).contains("overflow"));
    }
    for (limb_bits, num_limbs) in [(50, 5), (64, 5), (0, 5), (u32::MAX, 5)] {
        assert!(reason(limb_bits, num_limbs).contains("cover 254 bits"));
    }
    assert!(reason(127, 2).contains("num_limbs") && reason(16, 16).contains("num_limbs"));
}

#[test]
fn wider_limbs_than_the_default_get_a_second_auxiliary_modulus() {
    let moduli = |limb_bits, num_limbs| {
        Parameters::<Bn254>::new(15, limb_bits, num_limbs).unwrap().derived.checks.len() - 1
    };
    assert_eq!([moduli(56, 5), moduli(60, 5), moduli(64, 4)], [1, 2, 2]);
}

#[test]
fn layouts_that_cannot_hold_are_refused() {
    assert!(matches!(Parameters::<Bn254>::with_lookup_bits(3), Err(Error::LookupBits { .. })));
    assert_eq!(Layout::fit(&large(), 15), Err(Error::LookupBits { bits: 15, min: 4, max: 14 }));
    assert_eq!(Layout::fit(&small(), 7), Err(Error::Degree(7)));
    assert_eq!(Layout::fit(&small(), 27), Err(Error::Degree(27)));
    assert_eq!(TraceCircuit::new(&layout(&large()), &small()).err(), Some(Error::LayoutMismatch));
    assert_eq!(<QuorumWitness>::blank(0).err(), Some(Error::Capacity(0)));
    assert_eq!(<QuorumWitness>::blank((1 << 20) + 1).err(), Some(Error::Capacity((1 << 20) + 1)));
}

#[test]
fn a_statement_that_would_alias_another_has_no_public_inputs() {
    let inputs = |edit: &dyn Fn(&mut Statement)| {
        let mut statement = Statement {
            root: Root::from_bytes(&[0; 32]).unwrap(),
            message: Message::from([0; 32]),
            signers: Signers::from_bytes(vec![1]),
            signed_weight: 1u8.into(),
            total_weight: 1u8.into(),
        };
        edit(&mut statement);
        let inputs = |pairing| public_inputs::<Bn254Poseidon>(&statement, 16, pairing, None);
        assert_eq!(inputs(Pairing::Verifier), Err(Error::SignersKey));
        inputs(Pairing::Circuit)
    };
    let r: BigUint = crate::integer::modulus::<crate::Fr>();
    assert_eq!(inputs(&|s| s.signed_weight += &r), Err(Error::WeightTooLarge("signed_weight")));
    assert_eq!(inputs(&|s| s.total_weight += &r), Err(Error::WeightTooLarge("total_weight")));
    for bytes in [0, 3] {
        let refusal = Err(Error::BitmapLength { bytes, capacity: 16 });
        assert_eq!(inputs(&|s| s.signers = Signers::from_bytes(vec![1; bytes])), refusal);
    }
    assert_ne!(
        inputs(&|s| s.signers = Signers::from_bytes(vec![1, 0])).unwrap(),
        inputs(&|_| ()).unwrap()
    );
}
