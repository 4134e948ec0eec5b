//! Each part against halo2's own, or against its definition. Whole proofs are tested one level up.

use halo2_base::halo2_proofs::arithmetic::{best_multiexp, eval_polynomial};
use quorate_schemes::curves::{bn256::G1, ff::PrimeField, group::Group};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha20Rng;

use super::{fft::Fft, *};
use crate::Srs;

fn random(count: usize) -> Vec<Fr> {
    let mut rng = ChaCha20Rng::seed_from_u64(count as u64);
    (0..count).map(|_| Fr::random(&mut rng)).collect()
}

/// Numbers at the edges of the limbs, in the elements' own Montgomery form.
#[test]
fn slices_multiply_as_single_elements_do() {
    fn check<F: products::Element>() {
        let (two, rng) = (F::ONE.double(), &mut ChaCha20Rng::seed_from_u64(3));
        let unit = two.pow([256]).invert().unwrap();
        let edges = (0..254).flat_map(|bit| [two.pow([bit]), two.pow([bit]) - F::ONE]);
        let mut all: Vec<F> = edges.flat_map(|edge| [edge * unit, -edge * unit]).collect();
        all.extend((0..501).map(|_| F::random(&mut *rng)));
        for &factor in &all {
            let mut products = all.clone();
            products::scale(&mut products, factor);
            assert!(iter::zip(&all, products).all(|(value, product)| *value * factor == product));
        }
    }
    check::<Fr>();
    check::<quorate_schemes::curves::bn256::Fq>();
}

#[test]
fn the_msm_is_halo2s_on_every_kind_of_column() {
    let bases = Srs::insecure().load(14).unwrap().lagrange;
    let mut rng = ChaCha20Rng::seed_from_u64(1);
    let two = Fr::from(2);
    let edges = (0..254).flat_map(|bit| {
        let power = two.pow([bit]);
        [power, -power, power - Fr::ONE]
    });
    let mixed = random(bases.len()).into_iter().flat_map(|full| {
        let small = Fr::from_u128(rng.r#gen::<u128>() >> rng.gen_range(0..128));
        iter::repeat_n([full, small, -small, Fr::ZERO][rng.gen_range(0..4)], rng.gen_range(1..4))
    });
    for scalars in [
        Vec::new(),
        vec![Fr::ZERO; 100],
        vec![-Fr::TWO_INV; bases.len()],
        random(1),
        random(300),
        random(bases.len()),
        edges.collect(),
        mixed.take(bases.len()).collect(),
        (0..bases.len() as u64).map(|i| Fr::from(i % 2)).collect(),
    ] {
        assert_eq!(msm::msm(&scalars, &bases), best_multiexp(&scalars, &bases[..scalars.len()]));
    }
}

#[test]
fn the_msm_adds_equal_and_opposite_points() {
    let generator = G1Affine::generator();
    let signs = |i: usize| if i.is_multiple_of(3) { -Fr::ONE } else { Fr::ONE };
    let bases: Vec<_> = (0..5000)
        .map(|i: usize| if i.is_multiple_of(3) { -generator } else { generator })
        .collect();
    for scalars in [random(5000), vec![Fr::from(7); 5000]] {
        let logarithm: Fr = scalars.iter().enumerate().map(|(i, scalar)| signs(i) * scalar).sum();
        assert_eq!(msm::msm(&scalars, &bases), generator * logarithm);
    }
    assert_eq!(msm::msm(&[Fr::ONE; 2], &bases), G1::identity());
}

#[test]
fn the_fft_evaluates_on_a_coset_and_its_inverse_interpolates() {
    for degree in [8, 9, 11, 15] {
        let (size, shift) = (1 << degree, Fr::from(7));
        let (root, polynomial) = (Fr::ROOT_OF_UNITY.pow([1 << (Fr::S - degree)]), random(size));
        let mut values = Vec::new();
        Fft::new(size, root, shift).evaluate(&polynomial, &mut values);
        for row in [0, 1, 2, 37, size / 2, size - 1] {
            let point = shift * root.pow([row as u64]);
            assert_eq!(values[row], eval_polynomial(&polynomial, point));
            assert_eq!(values[row], evaluate(&polynomial, point));
        }
        Fft::new(size, root, Fr::ONE).evaluate(&polynomial, &mut values);
        InverseFft::new(size, root).interpolate(&mut values);
        assert_eq!(values, polynomial);
    }
}

/// Sums are not reduced between layers, so these are the largest forms, and the smallest.
#[test]
fn the_deepest_butterflies_take_extreme_values() {
    let size = 1 << quorate_circuits::MAX_DEGREE.div_ceil(2);
    let (unit, any) = (Fr::from(2).pow([256]).invert().unwrap(), random(2));
    let twiddles = [Fr::ZERO, Fr::ONE, -Fr::ONE, unit, -unit, -unit, any[0], any[1]];
    for value in [Fr::ZERO, unit, -unit, any[0]] {
        let (mut rows, mut expected) = (vec![[value; 8]; size], vec![[value; 8]]);
        butterflies::butterflies(vec![twiddles; size - 1]).apply(&mut rows);
        while expected.len() < size {
            let times = |sign: Fr| {
                let turn = move |row: &[Fr; 8]| {
                    std::array::from_fn(|lane| row[lane] + sign * twiddles[lane] * row[lane])
                };
                expected.iter().map(turn)
            };
            expected = times(Fr::ONE).chain(times(-Fr::ONE)).collect();
        }
        assert_eq!(rows, expected);
    }
}

#[test]
fn pairs_are_added_unless_one_shares_an_x() {
    let bases = Srs::insecure().load(8).unwrap().lagrange;
    let mut adder = pairs::Adder::default();
    for count in [1, 7, 8, 9, 64, 100] {
        let pairs = Vec::from_iter((0..count).map(|i| [2 * i, 2 * i + 1]));
        let (mut points, mut expected) = (bases.clone(), bases.clone());
        for pair in expected.chunks_mut(2).take(pairs.len()) {
            pair[0] = (pair[0] + pair[1]).to_affine();
        }
        assert!(adder.add(&mut points, &pairs));
        assert_eq!(points, expected);

        for place in [0, 2 * pairs.len() - 2] {
            for clash in [bases[place], -bases[place]] {
                let mut points = bases.clone();
                points[place + 1] = clash;
                let before = points.clone();
                assert!(!adder.add(&mut points, &pairs));
                assert_eq!(points, before);
            }
        }
    }
}

/// Few columns and constants, so that terms often merge, cancel and share factors.
#[test]
fn a_program_gives_the_value_of_its_form() {
    const ROWS: usize = 64;
    fn draw(rng: &mut ChaCha20Rng, columns: &[Vec<Fr>], depth: u32) -> (Form, Vec<Fr>) {
        let kind = rng.gen_range(0..if depth == 0 { 3 } else { 12 });
        if kind == 0 {
            let constant = Fr::from(rng.gen_range(0..4)) - Fr::ONE;
            return (constant.into(), vec![constant; ROWS]);
        }
        if kind < 3 {
            let (column, rotation) = (rng.gen_range(0..2), rng.gen_range(-1..=1i32));
            let mut values = columns[column].clone();
            values.rotate_left(rotation.rem_euclid(ROWS as i32) as usize);
            return (Poly::Advice(column).at(rotation), values);
        }
        let [(a, left), (b, right)] = [(); 2].map(|()| draw(rng, columns, depth - 1));
        let (form, operation): (Form, fn(Fr, Fr) -> Fr) = match kind % 3 {
            0 => (a + b, |a, b| a + b),
            1 => (a - b, |a, b| a - b),
            _ => (a * b, |a, b| a * b),
        };
        (form, iter::zip(left, right).map(|(a, b)| operation(a, b)).collect())
    }

    let columns = Vec::from_iter(random(2 * ROWS).chunks(ROWS).map(<[Fr]>::to_vec));
    let rng = &mut ChaCha20Rng::seed_from_u64(2);
    for case in 0..3000 {
        let (form, expected) = draw(rng, &columns, case % 7);
        let column = |poly| &columns[usize::from(poly == Poly::Advice(1))][..];
        assert_eq!(Program::new(&form).run(ROWS, column), expected);
    }
}

#[test]
fn a_lookup_is_sorted_unless_its_table_lacks_a_value() {
    let column = |values: [u64; 6]| values.map(Fr::from).to_vec();
    let table = column([0, 1, 2, 3, 0, 0]);
    assert_eq!(
        columns::sort_lookup(&column([2, 0, 2, 3, 2, 0]), &table),
        Some([column([3, 2, 2, 2, 0, 0]), column([3, 2, 1, 0, 0, 0])])
    );
    assert_eq!(columns::sort_lookup(&column([2, 0, 4, 3, 2, 0]), &table), None);
}
