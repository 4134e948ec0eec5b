//! The two long sums of a verifier, written out term by term because loops would cost too much gas.

use std::{cell::RefCell, iter};

use halo2_base::halo2_proofs::plonk::ConstraintSystem;
use quorate_schemes::curves::bn256::Fr;

use super::{
    values::{Values, row_point},
    yul::{Fold, Graph, Id, Node, ONE, ZERO},
};
use crate::backend::{Opening, Protocol};

const CONSTRAINTS_OF_A_LOOKUP: usize = 5;

/// The numerator of the quotient.
pub(super) fn constraints(
    protocol: &Protocol,
    system: &ConstraintSystem<Fr>,
    values: &Values,
) -> Fold {
    let (graph, roots) = separate(protocol, values);
    let terms = labels(system, roots.len()).into_iter().zip(roots).collect();
    Fold { graph, terms, challenge: "ALPHA" }
}

/// The sum of nu^k mu^j r(u) / V_k(u), where r is the least polynomial through the evaluations of
/// polynomial j of opening k, and V_k vanishes on that opening's points.
///
/// In barycentric form r(u) / V(u) is the sum of e / ((u - x) V'(x)) over the points x and their
/// evaluations e. Each x is z times a constant, so V'(x) is a constant times a power of z.
pub(super) fn evaluations(protocol: &Protocol, values: &Values) -> Fold {
    let mut graph = Graph::new();
    let [mu, over_z] = ["MU", "OVER_Z"].map(|name| graph.insert(Node::Value(values.place(name))));
    let mut term = |Opening { rows, polynomials }: &Opening| {
        let mut sum = ZERO;
        for &row in rows {
            let mut evaluations = ZERO;
            for &polynomial in polynomials.iter().rev() {
                let value = graph.insert(Node::Value(values.queries[&(polynomial, row)]));
                evaluations = graph.multiply_add(evaluations, mu, value);
            }
            let others = rows.iter().filter(|&&other| other != row);
            let derivative: Fr = others
                .map(|&other| row_point(protocol, row) - row_point(protocol, other))
                .product();
            let [constant, over_gap] = [
                Node::Constant(derivative.invert().expect("the rows are distinct")),
                Node::Value(values.over_gap(row)),
            ]
            .map(|node| graph.insert(node));
            let weight = graph.insert(Node::Product(constant, over_gap));
            sum = graph.multiply_add(evaluations, weight, sum);
        }
        let power =
            (1..rows.len()).fold(ONE, |power, _| graph.insert(Node::Product(power, over_z)));
        (format!("Rows {rows:?}"), graph.insert(Node::Product(sum, power)))
    };
    let terms = values.openings.iter().rev().map(&mut term).collect();
    Fold { graph, terms, challenge: "NU" }
}

/// snark-verifier gives one polynomial in alpha. Its coefficients, highest first, are the constraints.
fn separate(protocol: &Protocol, values: &Values) -> (Graph, Vec<Id>) {
    let graph = RefCell::new(Graph::new());
    let [alpha, z, row_zero] = ["ALPHA", "Z", "LAGRANGE"].map(|name| values.place(name));
    let insert = |node| graph.borrow_mut().insert(node);
    let constant = |scalar| insert(Node::Constant(scalar));

    let value = |place| match place == alpha {
        true => vec![ZERO, ONE],
        false => vec![insert(Node::Value(place))],
    };
    let at = |coefficients: &[Id], power| coefficients.get(power).copied().unwrap_or(ZERO);
    let product = |a: Vec<Id>, b: Vec<Id>| {
        let mut out = vec![ZERO; a.len() + b.len() - 1];
        for (i, &a) in a.iter().enumerate() {
            for (j, &b) in b.iter().enumerate() {
                out[i + j] = graph.borrow_mut().multiply_add(a, b, out[i + j]);
            }
        }
        out
    };

    let numerator = &protocol.quotient.numerator;
    let mut roots = numerator.evaluate(
        &|scalar| vec![constant(scalar)],
        // snark-verifier does not export this type, so it is asked what it is as an expression.
        &|common| match converted(numerator, common).used_langrange().first() {
            Some(&row) => value(row_zero - row.unsigned_abs() as usize),
            None => value(z),
        },
        &|query| value(values.queries[&(query.poly, query.rotation.0)]),
        &|challenge| value(values.first_challenge + challenge),
        &|a| a.into_iter().map(|a| insert(Node::Negation(a))).collect(),
        &|a, b| {
            (0..a.len().max(b.len())).map(|i| insert(Node::Sum(at(&a, i), at(&b, i)))).collect()
        },
        &product,
        &|a, scalar| product(a, vec![constant(scalar)]),
    );
    roots.reverse();
    (graph.into_inner(), roots)
}

fn converted<T, Like: From<T>>(_: &Like, value: T) -> Like {
    value.into()
}

/// The gates come first, then the copy constraints, then the lookups.
fn labels(system: &ConstraintSystem<Fr>, count: usize) -> Vec<String> {
    let gates = system.gates().iter();
    let gates = gates.flat_map(|gate| iter::repeat_n(gate.name(), gate.polynomials().len()));
    let mut labels: Vec<String> = gates.map(String::from).collect();
    let lookups = system.lookups().len() * CONSTRAINTS_OF_A_LOOKUP;
    labels.resize(count - lookups, "Copy constraints".into());
    labels.extend((0..lookups).map(|i| format!("Lookup {}", i / CONSTRAINTS_OF_A_LOOKUP)));
    labels
}
