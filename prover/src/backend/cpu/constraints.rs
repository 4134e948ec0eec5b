//! halo2's constraints, in the order in which its verifier folds them.

use halo2_base::halo2_proofs::plonk::{Any, ConstraintSystem, Expression};
use quorate_schemes::curves::{
    bn256::Fr,
    ff::{Field, PrimeField},
};

use super::form::{Form, Poly};

/// What a running product is multiplied by on each row.
pub(super) struct Fraction {
    pub(super) product: Poly,
    pub(super) numerator: Form,
    pub(super) denominator: Form,
}

/// The arguments that rest on running products.
pub(super) struct Fractions {
    pub(super) copies: Vec<Fraction>,
    pub(super) lookups: Vec<Fraction>,
}

/// The input and the table of each lookup, each folded into one expression.
pub(super) fn lookups(system: &ConstraintSystem<Fr>, theta: Fr) -> Vec<[Form; 2]> {
    let fold = |expressions: &Vec<Expression<Fr>>| {
        expressions.iter().fold(Form::default(), |sum, next| sum * theta + next)
    };
    let lookups = system.lookups().iter();
    lookups
        .map(|lookup| [lookup.input_expressions(), lookup.table_expressions()].map(fold))
        .collect()
}

/// The rotation from the first row to the one on which a running product ends.
pub(super) fn last_row(system: &ConstraintSystem<Fr>) -> i32 {
    -(system.blinding_factors() as i32 + 1)
}

impl Fractions {
    pub(super) fn new(
        system: &ConstraintSystem<Fr>,
        lookups: &[[Form; 2]],
        [beta, gamma]: [Fr; 2],
    ) -> Self {
        let columns = Vec::from_iter(system.permutation().get_columns().into_iter().enumerate());
        let copies = columns.chunks(system.degree() - 2).enumerate().map(|(set, columns)| {
            let (mut numerator, mut denominator) = (Form::from(Fr::ONE), Form::from(Fr::ONE));
            for &(place, column) in columns {
                let poly = match column.column_type() {
                    Any::Advice(_) => Poly::Advice(column.index()),
                    Any::Fixed => Poly::Fixed(column.index()),
                    Any::Instance => Poly::Inputs,
                };
                let own_name = Poly::Point.at(0) * Fr::DELTA.pow_vartime([place as u64]);
                numerator = numerator * (poly.at(0) + own_name * beta + gamma);
                denominator = denominator * (poly.at(0) + Poly::Sigma(place).at(0) * beta + gamma);
            }
            Fraction { product: Poly::CopyProduct(set), numerator, denominator }
        });
        let lookups = lookups.iter().cloned().enumerate().map(|(index, [input, table])| Fraction {
            product: Poly::LookupProduct(index),
            numerator: (input + beta) * (table + gamma),
            denominator: (Poly::SortedInput(index).at(0) + beta)
                * (Poly::SortedTable(index).at(0) + gamma),
        });
        Self { copies: copies.collect(), lookups: lookups.collect() }
    }

    /// The gates, then the copy constraints, then the lookups.
    pub(super) fn constraints(&self, system: &ConstraintSystem<Fr>) -> Vec<Form> {
        let on = |rows: Poly, form: Form| rows.at(0) * form;
        let starts = |z: Poly| on(Poly::FirstRow, Form::from(Fr::ONE) - z.at(0));
        let ends = |z: Poly| on(Poly::LastRow, z.at(0) * z.at(0) - z.at(0));
        let runs = |Fraction { product: z, numerator, denominator }: &Fraction| {
            on(Poly::ActiveRows, z.at(1) * denominator.clone() - z.at(0) * numerator.clone())
        };

        let gates = system.gates().iter().flat_map(|gate| gate.polynomials());
        let mut all: Vec<Form> = gates.map(Form::from).collect();
        all.extend(self.copies.first().map(|first| starts(first.product)));
        all.extend(self.copies.last().map(|last| ends(last.product)));
        all.extend(self.copies.windows(2).map(|pair| {
            on(Poly::FirstRow, pair[1].product.at(0) - pair[0].product.at(last_row(system)))
        }));
        all.extend(self.copies.iter().map(runs));
        for (index, lookup) in self.lookups.iter().enumerate() {
            let input = Poly::SortedInput(index);
            let gap = || input.at(0) - Poly::SortedTable(index).at(0);
            all.extend([
                starts(lookup.product),
                ends(lookup.product),
                runs(lookup),
                on(Poly::FirstRow, gap()),
                on(Poly::ActiveRows, gap() * (input.at(0) - input.at(-1))),
            ]);
        }
        all
    }
}
