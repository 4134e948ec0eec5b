//! Parameters, layouts and public inputs: what is refused, and what is pinned.

use num_bigint::BigUint;
use quorate_schemes::{
    Bls12381Ethereum, Bn254Eigenlayer, Bn254Poseidon, Message, Root, Signers, Statement, SuiteId,
};

use super::checker::{large, layout, small};
use crate::{
    CircuitSuite, Error, Layout, Pairing, Parameters, QuorumChip, QuorumWitness, Strips,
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
        let t = QuorumChip::trace(&Parameters::new(S::ID, 15).unwrap(), pairing, &blank);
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
            count::<Bls12381Ethereum>(Pairing::Circuit, 512),
            count::<Bls12381Ethereum>(Pairing::Verifier, 512),
        ],
        [
            ([33_416, 720, 173_654], 578_246, [1, 1, 3]),
            ([61_023, 61_875, 325_058], 1_366_709, [1, 1, 5]),
            ([31_208, 61_875, 173_894], 857_765, [1, 1, 3]),
            ([64_055, 62_505, 361_984], 1_443_169, [1, 1, 6]),
            ([27_751, 61_695, 151_954], 793_441, [1, 1, 3]),
            ([38_709, 31_005, 295_759], 1_108_837, [1, 1, 5]),
            ([14_974, 31_005, 111_695], 521_278, [1, 1, 2])
        ]
    );
}

#[test]
fn limbs_that_could_overflow_are_refused() {
    let reason = |limb_bits, num_limbs| match Parameters::with_limbs(
        SuiteId::default(),
        15,
        Some(limb_bits),
        Some(num_limbs),
    ) {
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
        Parameters::with_limbs(SuiteId::default(), 15, Some(limb_bits), Some(num_limbs))
            .unwrap()
            .derived
            .checks
            .len()
            - 1
    };
    assert_eq!([moduli(56, 5), moduli(60, 5), moduli(64, 4)], [1, 2, 2]);
}

#[test]
fn layouts_that_cannot_hold_are_refused() {
    assert!(matches!(Parameters::new(SuiteId::default(), 3), Err(Error::LookupBits { .. })));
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

#[test]
#[should_panic(expected = "parameters are for another curve")]
fn a_chip_cannot_be_built_on_the_gates_of_another_curve() {
    let blank = QuorumWitness::<Bls12381Ethereum>::blank(1).unwrap();
    QuorumChip::trace(small().parameters(), Pairing::Verifier, &blank);
}
