//! For each shortcut that the circuit takes, the lie that it would allow without its side condition.

mod committee;
mod field;
mod hash;
mod key_sum;
mod pairing;

use num_bigint::BigUint;

use crate::{Fr, Trace, integer::bit_range};

fn limbs_of(integer: &BigUint) -> Vec<Fr> {
    (0..5).map(|i| bit_range(integer, 56 * i, 56)).collect()
}

/// Wherever an element with the integer `from` is loaded at `path`, loads the limbs of `to`.
fn swap_limbs(t: &mut Trace, path: &'static str, from: &BigUint, to: &BigUint) {
    assert!(to.bits() <= 254, "the lie must pass the range checks");
    let (from, to) = (limbs_of(from), limbs_of(to));
    t.probe.lie(path, move |_, limbs: &mut Vec<Fr>| {
        if *limbs == from {
            limbs.clone_from(&to);
        }
    });
}
