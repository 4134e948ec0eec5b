//! Sums in the scalar field as Yul, cut into pieces that each fit in a contract.

use std::{collections::HashMap, ops::Range};

use quorate_schemes::curves::bn256::Fr;

use super::{values::Values, word};

/// The code in one contract, as it is without an optimiser. The limit is 24,576 bytes.
pub(super) const PART_BYTES: usize = 20_000;
/// Deeper expressions would bury `r` below the sixteen stack slots that the EVM reaches.
const MAX_DEPTH: usize = 4;

pub(super) type Id = usize;
pub(super) const ZERO: Id = 0;
pub(super) const ONE: Id = 1;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Node {
    Constant(Fr),
    /// A place in [`Values`].
    Value(usize),
    Negation(Id),
    Sum(Id, Id),
    Product(Id, Id),
}

/// Expressions, each distinct one held once.
pub(super) struct Graph {
    nodes: Vec<Node>,
    ids: HashMap<Node, Id>,
}

impl Graph {
    pub(super) fn new() -> Self {
        let nodes = [Fr::zero(), Fr::one()].map(Node::Constant);
        Self { nodes: nodes.into(), ids: nodes.into_iter().zip([ZERO, ONE]).collect() }
    }

    pub(super) fn multiply_add(&mut self, a: Id, b: Id, addend: Id) -> Id {
        let product = self.insert(Node::Product(a, b));
        self.insert(Node::Sum(product, addend))
    }

    pub(super) fn insert(&mut self, node: Node) -> Id {
        let node = match node {
            Node::Negation(ZERO) | Node::Product(ZERO, _) | Node::Product(_, ZERO) => return ZERO,
            Node::Sum(ZERO, id) | Node::Sum(id, ZERO) => return id,
            Node::Product(ONE, id) | Node::Product(id, ONE) => return id,
            Node::Sum(a, b) => Node::Sum(a.min(b), a.max(b)),
            Node::Product(a, b) => Node::Product(a.min(b), a.max(b)),
            other => other,
        };
        *self.ids.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }
}

/// A polynomial in a challenge.
pub(super) struct Fold {
    pub(super) graph: Graph,
    /// Its coefficients, highest first, each with a label.
    pub(super) terms: Vec<(String, Id)>,
    pub(super) challenge: &'static str,
}

impl Fold {
    /// The lines of each contract. Run in order, they evaluate it by Horner's rule.
    pub(super) fn parts(&self, values: &Values) -> Vec<Vec<String>> {
        let (mut parts, mut start) = (Vec::new(), 0);
        while start < self.terms.len() {
            let write = |end| Writer::write(self, values, start..end);
            let ends: Vec<_> = (start + 1..=self.terms.len()).collect();
            let end = start + ends.partition_point(|&end| write(end).bytes <= PART_BYTES).max(1);
            parts.push(write(end).lines);
            start = end;
        }
        parts
    }
}

/// Writes one contract's lines. What is used twice, or nested too deep, goes through memory.
/// Every value is at most r.
struct Writer<'a> {
    graph: &'a Graph,
    values: &'a Values,
    uses: HashMap<Id, usize>,
    stored: HashMap<Id, usize>,
    lines: Vec<String>,
    /// At least the size of the code.
    bytes: usize,
}

impl<'a> Writer<'a> {
    /// PUSH2, and a load or a store.
    const ACCESS_BYTES: usize = 4;

    fn write(fold: &'a Fold, values: &'a Values, terms: Range<usize>) -> Self {
        let (graph, terms, challenge) = (&fold.graph, &fold.terms[terms], fold.challenge);
        let (uses, stored) = Default::default();
        let mut writer = Self { graph, values, uses, stored, lines: Vec::new(), bytes: 0 };
        terms.iter().for_each(|&(_, root)| writer.count_uses(root));
        for group in terms.chunk_by(|a, b| a.0 == b.0) {
            writer.lines.extend([String::new(), format!("// {}", group[0].0)]);
            for &(_, root) in group {
                let (text, _) = writer.expression(root);
                let line =
                    format!("sum := addmod(mulmod(sum, calldataload({challenge}), r), {text}, r)");
                writer.lines.push(line);
                writer.bytes += 7 + Self::ACCESS_BYTES;
            }
        }
        writer
    }

    fn count_uses(&mut self, id: Id) {
        let uses = self.uses.entry(id).or_default();
        *uses += 1;
        match self.graph.nodes[id] {
            _ if *uses > 1 => {}
            Node::Negation(a) => self.count_uses(a),
            Node::Sum(a, b) | Node::Product(a, b) => {
                [a, b].into_iter().for_each(|operand| self.count_uses(operand));
            }
            Node::Constant(_) | Node::Value(_) => {}
        }
    }

    /// The text, and how deep it nests.
    fn expression(&mut self, id: Id) -> (String, usize) {
        if !self.stored.contains_key(&id) {
            let (text, depth) = match self.graph.nodes[id] {
                Node::Value(place) => {
                    self.bytes += Self::ACCESS_BYTES;
                    return (format!("calldataload({})", self.values.names[place]), 0);
                }
                Node::Constant(scalar) => {
                    let digits = format!("{:0>1}", word(&scalar).trim_start_matches('0'));
                    self.bytes += 1 + digits.len().div_ceil(2);
                    if digits.len() < 2 * Self::ACCESS_BYTES {
                        return (format!("0x{digits}"), 0);
                    }
                    (format!("0x{digits}"), 0)
                }
                Node::Negation(a) => {
                    let (text, depth) = self.expression(a);
                    self.bytes += 2;
                    (format!("sub(r, {text})"), depth + 1)
                }
                Node::Sum(a, b) => self.operation("addmod", [a, b]),
                Node::Product(a, b) => self.operation("mulmod", [a, b]),
            };
            if self.uses[&id] == 1 && depth < MAX_DEPTH {
                return (text, depth);
            }
            // Solidity keeps the first four words of memory for itself.
            let address = 32 * (4 + self.stored.len());
            self.stored.insert(id, address);
            self.lines.push(format!("mstore({address:#x}, {text})"));
            self.bytes += Self::ACCESS_BYTES;
        }
        self.bytes += Self::ACCESS_BYTES;
        (format!("mload({:#x})", self.stored[&id]), 0)
    }

    fn operation(&mut self, name: &str, operands: [Id; 2]) -> (String, usize) {
        let [(a, a_depth), (b, b_depth)] = operands.map(|id| self.expression(id));
        self.bytes += 2;
        (format!("{name}({a}, {b}, r)"), 1 + a_depth.max(b_depth))
    }
}
