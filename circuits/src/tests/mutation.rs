//! Changes assigned cells one at a time, and expects each change to be refused.

use std::collections::HashSet;

use quorate_schemes::curves::{bn256::Fq, ff::Field};
use rand::{Rng, seq::SliceRandom};

use super::{
    checker::{failing_blocks, failures, layout, small},
    fixture::{Case, MESSAGE, rng, scalars},
};
use crate::{
    Cell, Fr, Trace, TraceCircuit,
    field::{Fp, Fp2, Value},
    gates::{native, poseidon, range},
    halo2_proofs::{
        circuit::{self, Layouter, SimpleFloorPlanner},
        dev::MockProver,
        plonk::{Circuit, ConstraintSystem, Error},
    },
    trace::Strip,
};

/// A circuit with one slot overwritten, while its copies keep their value.
struct OneSlot<'a> {
    honest: TraceCircuit<'a>,
    place: (Strip, usize, usize, usize),
    value: Fr,
}

impl<'a> Circuit<Fr> for OneSlot<'a> {
    type Config = <TraceCircuit<'a> as Circuit<Fr>>::Config;
    type Params = <TraceCircuit<'a> as Circuit<Fr>>::Params;
    type FloorPlanner = SimpleFloorPlanner;

    fn without_witnesses(&self) -> Self {
        Self { honest: self.honest.clone(), ..*self }
    }

    fn params(&self) -> Self::Params {
        self.honest.params()
    }

    fn configure_with_params(
        meta: &mut ConstraintSystem<Fr>,
        params: Self::Params,
    ) -> Self::Config {
        TraceCircuit::configure_with_params(meta, params)
    }

    fn configure(meta: &mut ConstraintSystem<Fr>) -> Self::Config {
        TraceCircuit::configure(meta)
    }

    fn synthesize(
        &self,
        config: Self::Config,
        mut layouter: impl Layouter<Fr>,
    ) -> Result<(), Error> {
        let (strip, lane, column, row) = self.place;
        let column = config.0.lanes[strip][lane].advice[column];
        self.honest.synthesize(config, layouter.namespace(|| "honest"))?;
        let overwrite = |mut region: circuit::Region<'_, Fr>| {
            region.assign_advice(column, row, circuit::Value::known(self.value));
            Ok(())
        };
        layouter.assign_region(|| "change", overwrite)
    }
}

/// Changes each slot of `strip` alone, which a gate or a copy constraint must catch. Then changes
/// each of its cells with all its copies, which only a gate can catch. Returns how many slots there are.
fn mutate(t: &Trace, strip: Strip) -> usize {
    failures(t).none();
    let (layout, rows, mut rng) = (layout(t), &t.strips[strip], rng());
    let honest = TraceCircuit::new(&layout, t).unwrap();
    let mut slots = 0;
    let mut seen = HashSet::new();
    for (lane, range) in layout.cuts(t).unwrap()[strip].iter().enumerate() {
        for (slot, cell) in
            rows.advice[range.start * rows.width..range.end * rows.width].iter().enumerate()
        {
            let Some(cell) = *cell else { continue };
            let place = (strip, lane, slot % rows.width, slot / rows.width);
            let changed = OneSlot {
                honest: honest.clone(),
                place,
                value: t.value(cell) + Fr::random(&mut rng),
            };
            assert!(
                MockProver::run(layout.degree(), &changed, vec![vec![]]).unwrap().verify().is_err(),
                "{place:?}"
            );
            slots += 1;

            if seen.insert(cell.index()) {
                // A number that is in range is still in range after a small change.
                let small = if strip == Strip::Range {
                    Fr::from(rng.r#gen::<u64>()) * Fr::from(1 << 63)
                } else {
                    Fr::ONE
                };
                for change in [small, Fr::random(&mut rng)] {
                    let mut changed = t.clone();
                    changed.values[cell.index()] += change;
                    assert!(!failing_blocks(&changed, &[]).is_empty(), "{cell:?} at {place:?}");
                }
            }
        }
    }
    slots
}

fn random_element<const N: usize>(
    t: &mut Trace,
    rng: &mut impl Rng,
) -> crate::field::Element<crate::Bn254, N> {
    crate::field::Element::load(t, "operand", Value([(); N].map(|()| Fq::random(&mut *rng))))
}

#[test]
fn the_native_gate() {
    let t = &mut small();
    let cells = scalars::<14>().map(|value| t.witness(value));
    let products: Vec<_> = cells.chunks(2).map(|pair| (pair[0], pair[1])).collect();
    let sum = native::dot(t, &products, Fr::from(5));
    native::assert_nonzero(t, sum);
    assert_eq!(mutate(t, Strip::Arithmetic), 5 * 10);
}

#[test]
fn the_range_gate() {
    let t = &mut small();
    for bits in [3, 7, 14, 20, 64] {
        let cell = t.witness(Fr::from(rng().r#gen::<u64>() >> (64 - bits)));
        range::check(t, cell, bits);
        range::bound(t, cell, bits);
    }
    assert_eq!(mutate(t, Strip::Range), 38);
}

#[test]
fn the_foreign_gate() {
    let (t, rng) = (&mut small(), &mut rng());
    let [a, b, c]: [Fp<_>; 3] = [(); 3].map(|()| random_element(t, rng));
    let result = (a.times(3) * b - c * c + a).reduce(t);
    (result * result - (result * result).reduce(t)).assert_zero(t);
    assert_eq!(mutate(t, Strip::Arithmetic), 2 * 10 + 5 * 12 + 3 * 7);
}

#[test]
fn the_nonresidue_gate() {
    let t = &mut small();
    let element: Fp2<_> = random_element(t, &mut rng());
    element.times_nonresidue(t);
    assert_eq!(mutate(t, Strip::Arithmetic), 4 * 10);
}

#[test]
fn the_poseidon_gate() {
    let t = &mut small();
    let inputs = scalars().map(|value| t.witness(value));
    let hash = poseidon::hash(t, inputs);
    assert_eq!(t.value(hash), quorate_schemes::poseidon::hash(scalars()));
    assert_eq!(mutate(t, Strip::Poseidon), 4 + 41 * 5);
}

/// A changed state, followed by honest rounds, leaves only the link between two groups to object.
#[test]
fn every_word_between_poseidon_groups_is_linked() {
    for group in 0..20 {
        for word in 0..5 {
            let t = &mut small();
            t.probe.lie("state", move |index, state: &mut [Fr; 5]| {
                state[word] += Fr::from(index == group)
            });
            let inputs = scalars().map(|value| t.witness(value));
            poseidon::hash(t, inputs);
            failures(t).only(&[if group == 0 { "start" } else { "link" }]);
        }
    }
}

/// A seeded sample of the cells of a whole circuit at once, no two in one block, so that each must be
/// refused by a block of its own.
pub fn change_cells_throughout(honest: &Trace, inputs: &[Fr], at_least: usize) {
    let mut blocks_of = vec![Vec::new(); honest.values.len()];
    for strip in Strip::ALL {
        let rows = &honest.strips[strip];
        for (slot, cell) in rows.advice.iter().enumerate() {
            let block = rows.block_ends.partition_point(|&end| end as usize <= slot / rows.width);
            blocks_of[cell.unwrap_or(Cell::ZERO).index()].push((strip as usize, block));
        }
    }
    assert!(blocks_of.iter().all(|blocks| !blocks.is_empty()), "every witness stands in some gate");

    let mut rng = rng();
    let mut order = Vec::from_iter(2..blocks_of.len());
    for _ in 0..3 {
        order.shuffle(&mut rng);
        let (mut t, mut taken, mut changed) = (honest.clone(), HashSet::new(), Vec::new());
        for &index in order.iter().take(8000) {
            if blocks_of[index].iter().all(|block| !taken.contains(block)) {
                taken.extend(blocks_of[index].iter().copied());
                t.values[index] += Fr::random(&mut rng);
                changed.push(index);
            }
        }
        let failed = failing_blocks(&t, inputs).into_iter().flatten();
        let failed: HashSet<_> = failed.map(|(strip, block, _)| (strip as usize, block)).collect();
        assert!(changed.len() > at_least);
        for index in changed {
            assert!(
                blocks_of[index].iter().any(|block| failed.contains(block)),
                "cell {index} is free"
            );
        }
    }
}

#[test]
fn cells_throughout_the_quorum_circuit() {
    let case = Case::new(&scalars::<5>().map(|secret| (secret, 3)), &[0, 3, 4], 5, &MESSAGE);
    change_cells_throughout(&case.trace(|_| ()), &case.inputs, 1000);
}
