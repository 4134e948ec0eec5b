//! Compiles a form to few multiplications, and runs that on every row.

use std::{collections::BTreeMap, iter, mem, sync::Arc};

use quorate_schemes::curves::{bn256::Fr, ff::Field};
use rayon::prelude::*;

use super::{
    form::{Atom, Form, Poly},
    polynomial::zeros,
    products::multiply,
};

/// Each step runs on so many rows before the next step does. It divides every number of rows.
const BLOCK: usize = 32;
const BLOCKS_IN_A_TASK: usize = 32;

/// Operands are earlier steps while a program is compiled, and registers once it is.
#[derive(Clone, Copy)]
enum Step {
    Constant(Fr),
    Load(Poly, i32),
    Add(usize, usize),
    Subtract(usize, usize),
    Multiply(usize, usize),
    Offset(usize, Fr),
    Scale(usize, Fr),
}

impl Step {
    fn operands(&mut self) -> Vec<&mut usize> {
        match self {
            Self::Constant(_) | Self::Load(..) => Vec::new(),
            Self::Add(a, b) | Self::Subtract(a, b) | Self::Multiply(a, b) => vec![a, b],
            Self::Offset(a, _) | Self::Scale(a, _) => vec![a],
        }
    }
}

pub(super) struct Program {
    /// Each with the register for its result. The last gives the form's value.
    steps: Vec<(usize, Step)>,
    registers: usize,
}

impl Program {
    pub(super) fn new(form: &Form) -> Self {
        let mut compiler = Compiler::default();
        compiler.form(form);
        let mut steps = compiler.steps;

        // Backwards, a register is taken at a value's last use and freed where it is computed.
        let (mut free, mut registers) = (Vec::new(), 1);
        let mut homes = BTreeMap::from([(steps.len() - 1, 0)]);
        let mut results = vec![0; steps.len()];
        for (index, step) in steps.iter_mut().enumerate().rev() {
            results[index] = homes[&index];
            free.push(results[index]);
            for operand in step.operands() {
                *operand = *homes.entry(*operand).or_insert_with(|| {
                    free.pop().unwrap_or_else(|| {
                        registers += 1;
                        registers - 1
                    })
                });
            }
        }
        Self { steps: iter::zip(results, steps).collect(), registers }
    }

    /// The polynomials that it reads.
    pub(super) fn polys(&self) -> impl Iterator<Item = Poly> {
        self.steps.iter().filter_map(|(_, step)| match step {
            Step::Load(poly, _) => Some(*poly),
            _ => None,
        })
    }

    /// Its value on each of `rows` rows, given those of the polynomials.
    pub(super) fn run<'a>(&self, rows: usize, column: impl Fn(Poly) -> &'a [Fr] + Sync) -> Vec<Fr> {
        let mut values = zeros(rows);
        let blocks = values.par_chunks_mut(BLOCK).enumerate().with_min_len(BLOCKS_IN_A_TASK);
        let blank = || Box::new([Fr::ZERO; BLOCK]);
        let registers = || (vec![blank(); self.registers], blank());
        blocks.for_each_init(registers, |(registers, result), (block, values)| {
            for (register, step) in &self.steps {
                let unary = |a: usize| registers[a].iter();
                let binary = |a: usize, b: usize| iter::zip(unary(a), unary(b));
                match step {
                    Step::Constant(constant) => result.fill(*constant),
                    &Step::Load(poly, rotation) => {
                        let first = (block * BLOCK).wrapping_add_signed(rotation as isize) % rows;
                        let (column, unwrapped) = (column(poly), BLOCK.min(rows - first));
                        result[..unwrapped].copy_from_slice(&column[first..first + unwrapped]);
                        result[unwrapped..].copy_from_slice(&column[..BLOCK - unwrapped]);
                    }
                    &Step::Add(a, b) => fill(result, binary(a, b).map(|(a, b)| a + b)),
                    &Step::Subtract(a, b) => fill(result, binary(a, b).map(|(a, b)| a - b)),
                    &Step::Multiply(a, b) => {
                        **result = *registers[a];
                        multiply(&mut **result, &*registers[b]);
                    }
                    Step::Offset(a, k) => fill(result, unary(*a).map(|a| a + k)),
                    &Step::Scale(a, k) => {
                        result.fill(k);
                        multiply(&mut **result, &*registers[a]);
                    }
                }
                mem::swap(result, &mut registers[*register]);
            }
            values.copy_from_slice(&*registers[0]);
        });
        values
    }
}

#[inline]
fn fill(block: &mut [Fr; BLOCK], values: impl Iterator<Item = Fr>) {
    iter::zip(block, values).for_each(|(place, value)| *place = value);
}

#[derive(Default)]
struct Compiler {
    steps: Vec<Step>,
    atoms: BTreeMap<Atom, usize>,
    forms: BTreeMap<Form, usize>,
}

impl Compiler {
    fn push(&mut self, step: Step) -> usize {
        self.steps.push(step);
        self.steps.len() - 1
    }

    fn atom(&mut self, atom: &Atom) -> usize {
        if let Some(&known) = self.atoms.get(atom) {
            return known;
        }
        let step = match atom {
            Atom::One => Step::Constant(Fr::ONE),
            &Atom::Query(poly, rotation) => Step::Load(poly, rotation),
            Atom::Product([left, right]) => Step::Multiply(self.form(left), self.form(right)),
        };
        let step = self.push(step);
        self.atoms.insert(atom.clone(), step);
        step
    }

    /// Terms whose factors differ at most in sign are added up first, and scaled once.
    fn form(&mut self, form: &Form) -> usize {
        if let Some(&known) = self.forms.get(form) {
            return known;
        }
        let Form(mut terms) = take_out_common_factors(form);
        let constant = terms.remove(&Atom::One);
        let mut groups: BTreeMap<Fr, Vec<(Fr, Atom)>> = BTreeMap::new();
        for (atom, factor) in terms {
            groups.entry(factor.min(-factor)).or_default().push((factor, atom));
        }

        let mut total = None;
        for mut group in groups.into_values() {
            // A factor of 1 sorts before one of -1.
            group.sort();
            let (factor, mut sum) = (group[0].0, self.atom(&group[0].1));
            for (own, atom) in &group[1..] {
                let step = if *own == factor { Step::Add } else { Step::Subtract };
                let term = self.atom(atom);
                sum = self.push(step(sum, term));
            }
            if factor != Fr::ONE {
                sum = self.push(Step::Scale(sum, factor));
            }
            total = Some(total.map_or(sum, |total| self.push(Step::Add(total, sum))));
        }
        let total = match (total, constant) {
            (Some(total), None) => total,
            (Some(total), Some(constant)) => self.push(Step::Offset(total, constant)),
            (None, constant) => self.push(Step::Constant(constant.unwrap_or(Fr::ZERO))),
        };
        self.forms.insert(form.clone(), total);
        total
    }
}

/// Turns `j a b + k a c` into `a (j b + k c)`. The constraints under one selector then become one
/// sum, in which their constants merge.
fn take_out_common_factors(form: &Form) -> Form {
    let mut counts: BTreeMap<&Arc<Form>, usize> = BTreeMap::new();
    for atom in form.0.keys() {
        if let Atom::Product([left, right]) = atom {
            *counts.entry(left).or_default() += 1;
            *counts.entry(right).or_default() += usize::from(left != right);
        }
    }
    let (mut plain, mut cofactors) = (Form::default(), BTreeMap::<_, Form>::new());
    for (atom, &factor) in &form.0 {
        match atom {
            Atom::Product([a, b]) if counts[a].max(counts[b]) > 1 => {
                let (common, other) = if counts[a] >= counts[b] { (a, b) } else { (b, a) };
                let sum = cofactors.entry(common).or_default();
                *sum = mem::take(sum) + Form::clone(other) * factor;
            }
            _ => drop(plain.0.insert(atom.clone(), factor)),
        }
    }
    cofactors.into_iter().fold(plain, |sum, (common, rest)| sum + Form::clone(common) * rest)
}
