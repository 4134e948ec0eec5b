//! How foreign-field elements are cut into limbs, and every overflow bound that follows.
//!
//! `docs/gates.md` derives the two inequalities in [`Bounds::are_sound`].

use std::{any::TypeId, iter, ops::RangeInclusive, sync::Arc};

use halo2_base::halo2_proofs::halo2curves::ff::PrimeField;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::Signed;
use quorate_schemes::{SuiteId, with_suite};

use crate::{
    Curve, Error, Fr, MAX_DEGREE, Strips,
    chips::suite::SuiteChips,
    gates::{self, range::largest_bounded},
    integer::{from_integer, from_signed, inverse_or_zero, modulus},
    trace::Strip,
};

/// The most limbs in an element.
pub(crate) const MAX_LIMBS: usize = 12;
/// The most that one equation may weigh, in products of two reduced elements.
pub(crate) const MAX_LOAD: u64 = 256;

const NUM_LIMBS: RangeInclusive<u32> = 3..=MAX_LIMBS as u32;
/// The auxiliary moduli are 2^t less these, which makes them pairwise coprime.
const MODULUS_OFFSETS: [u8; 3] = [0, 1, 3];

/// The width of range-check lookups and the limbs of a foreign-field element, checked to be sound.
///
/// They are for the curve of one suite. A chip panics in a trace whose parameters are for another.
#[derive(Clone, Debug)]
pub struct Parameters {
    lookup_bits: u32,
    limb_bits: u32,
    pub(crate) derived: Arc<Derived>,
    curve: TypeId,
    pub(crate) nonresidue: u64,
}

/// What the foreign-field gate needs, worked out once.
#[derive(Debug)]
pub(crate) struct Derived {
    /// The bits of each limb. The last has what is left of the modulus.
    pub(crate) widths: Vec<u32>,
    /// The check modulo r, then one for each auxiliary modulus.
    pub(crate) checks: Vec<Check>,
    /// An honest quotient's magnitude is at most this times the equation's load.
    pub(crate) quotient_unit: BigUint,
    /// The largest multiple of p by which two reduced elements can differ.
    pub(crate) max_multiple: u64,
}

/// An equation between foreign elements, seen modulo one number.
#[derive(Debug)]
pub(crate) struct Check {
    /// `(2^(k * limb_bits) mod p) mod m`, the weight of the limb products whose indices add to k.
    pub(crate) weights: Vec<Fr>,
    /// `p mod m`.
    pub(crate) p: Fr,
    /// `m`, which for r is zero.
    pub(crate) modulus: Fr,
    /// The inverse of what the check's own quotient is multiplied by: p for r, otherwise m.
    pub(crate) divisor_inverse: Fr,
}

impl Parameters {
    pub(crate) const MIN_LOOKUP_BITS: u32 = 4;

    /// The usual limbs for the curve of `suite`.
    pub fn new(suite: SuiteId, lookup_bits: u32) -> Result<Self, Error> {
        Self::with_limbs(suite, lookup_bits, None, None)
    }

    /// Either of `limb_bits` and `num_limbs` implies the other. It refuses limbs under which any
    /// equation could overflow.
    pub fn with_limbs(
        suite: SuiteId,
        lookup_bits: u32,
        limb_bits: Option<u32>,
        num_limbs: Option<u32>,
    ) -> Result<Self, Error> {
        with_suite!(suite, S => {
            Self::of::<<S as SuiteChips>::Curve>(lookup_bits, limb_bits, num_limbs)
        })
    }

    pub(crate) fn of<C: Curve>(
        lookup_bits: u32,
        limb_bits: Option<u32>,
        num_limbs: Option<u32>,
    ) -> Result<Self, Error> {
        let (min, max) = (Self::MIN_LOOKUP_BITS, MAX_DEGREE - 1);
        if !(min..=max).contains(&lookup_bits) {
            return Err(Error::LookupBits { bits: lookup_bits, min, max });
        }
        let covering = |other: u32| C::Fq::NUM_BITS.div_ceil(other.max(1));
        let limb_bits = limb_bits.or(num_limbs.map(covering)).unwrap_or(C::LIMB_BITS);
        let num_limbs = num_limbs.unwrap_or(covering(limb_bits));
        let derived = derive(&modulus::<C::Fq>(), lookup_bits, limb_bits, num_limbs)
            .map_err(|reason| Error::Limbs { limb_bits, num_limbs, reason })?;
        let (curve, nonresidue) = (TypeId::of::<C>(), C::NONRESIDUE);
        Ok(Self { lookup_bits, limb_bits, derived: Arc::new(derived), curve, nonresidue })
    }

    /// The bits of each limb of an element of `C`'s field. Every element is cut by these, so none
    /// can enter the gates of another curve.
    pub(crate) fn widths<C: Curve>(&self) -> Vec<u32> {
        assert!(self.curve == TypeId::of::<C>(), "the trace's parameters are for another curve");
        self.derived.widths.clone()
    }

    /// The range table holds the numbers of this many bits.
    pub fn lookup_bits(&self) -> u32 {
        self.lookup_bits
    }

    /// The bits in each limb but the last.
    pub fn limb_bits(&self) -> u32 {
        self.limb_bits
    }

    /// The limbs in an element.
    pub fn num_limbs(&self) -> usize {
        self.derived.widths.len()
    }

    /// The advice cells in so many rows of each strip.
    pub fn advice_cells(&self, rows: Strips<usize>) -> usize {
        Strip::ALL.iter().map(|&strip| rows[strip] * gates::shape(strip, self).advice).sum()
    }
}

impl PartialEq for Parameters {
    fn eq(&self, other: &Self) -> bool {
        (self.curve, self.lookup_bits, self.limb_bits)
            == (other.curve, other.lookup_bits, other.limb_bits)
    }
}

fn derive(
    p: &BigUint,
    lookup_bits: u32,
    limb_bits: u32,
    num_limbs: u32,
) -> Result<Derived, String> {
    let p_bits = p.bits() as u32;
    if !NUM_LIMBS.contains(&num_limbs) {
        return Err(format!("num_limbs is from {} to {MAX_LIMBS}", NUM_LIMBS.start()));
    }
    if limb_bits == 0 || p_bits.div_ceil(limb_bits) != num_limbs {
        return Err(format!("they must cover {p_bits} bits, with no limb to spare"));
    }
    let widths: Vec<u32> = (0..num_limbs).map(|i| limb_bits.min(p_bits - i * limb_bits)).collect();
    let limbs: Vec<BigInt> =
        widths.iter().map(|&w| largest_bounded(w, lookup_bits).into()).collect();

    let mut products = vec![BigInt::ZERO; 2 * limbs.len() - 1];
    for (i, left) in limbs.iter().enumerate() {
        for (j, right) in limbs.iter().enumerate() {
            products[i + j] += left * right;
        }
    }
    let p = BigInt::from(p.clone());
    let power = |k: usize| BigInt::from(1) << (k * limb_bits as usize);
    let weights = (0..products.len()).map(|k| centred(&power(k), &p)).collect();
    let bounds = Bounds { p, r: modulus::<Fr>().into(), lookup_bits, products, weights };

    // The closing row holds one quotient for each check where an operand would be.
    let most = MODULUS_OFFSETS.len().min(limbs.len() - 1);
    let moduli = (1..=most)
        .flat_map(|count| (8..Fr::NUM_BITS).rev().map(move |bits| (count, bits)))
        .map(|(count, bits)| {
            MODULUS_OFFSETS[..count].iter().map(|&less| (BigInt::from(1) << bits) - less).collect()
        })
        .find(|moduli: &Vec<BigInt>| bounds.are_sound(moduli))
        .ok_or("their products overflow the native field; take more and narrower limbs")?;

    let largest: BigInt = limbs.iter().enumerate().map(|(i, limb)| limb * power(i)).sum();
    Ok(Derived {
        widths,
        checks: iter::once(&bounds.r).chain(&moduli).map(|m| bounds.check(m)).collect(),
        quotient_unit: bounds.quotient_unit(&moduli).into_parts().1,
        max_multiple: u64::try_from(largest / &bounds.p).map_err(|error| error.to_string())?,
    })
}

/// The worst case of one product of two reduced elements.
struct Bounds {
    p: BigInt,
    r: BigInt,
    lookup_bits: u32,
    /// The largest sum of the limb products whose indices add to k.
    products: Vec<BigInt>,
    /// `2^(k * limb_bits) mod p`, centred.
    weights: Vec<BigInt>,
}

impl Bounds {
    /// The largest magnitude of the weighted limb products, with the weights taken modulo `m`.
    fn folded(&self, m: &BigInt) -> BigInt {
        iter::zip(&self.products, &self.weights).map(|(c, w)| c * centred(w, m).abs()).sum()
    }

    fn quotient_unit(&self, moduli: &[BigInt]) -> BigInt {
        let main = self.folded(&self.p).div_ceil(&self.p);
        let auxiliary = |m| (self.folded(m) + &main * centred(&self.p, m).abs()).div_ceil(m);
        moduli.iter().map(auxiliary).fold(main.clone(), BigInt::max)
    }

    /// Whether, at the greatest load and for any quotients that pass their range checks, no
    /// auxiliary check wraps around r, and the checks together pin the equation over the integers.
    fn are_sound(&self, moduli: &[BigInt]) -> bool {
        let bits = quotient_bits((self.quotient_unit(moduli) * MAX_LOAD).magnitude());
        let quotient = BigInt::from(largest_bounded(bits, self.lookup_bits));
        let no_wrap = |m: &BigInt| {
            self.folded(m) * MAX_LOAD + &quotient * (centred(&self.p, m).abs() + m) < self.r
        };
        let largest = self.folded(&self.p) * MAX_LOAD + &quotient * &self.p;
        moduli.iter().all(no_wrap) && largest < moduli.iter().product::<BigInt>() * &self.r
    }

    fn check(&self, m: &BigInt) -> Check {
        let reduce = |integer: &BigInt| from_signed::<Fr>(&centred(integer, m));
        let (p, modulus) = (reduce(&self.p), from_integer(m.magnitude()));
        Check {
            weights: self.weights.iter().map(reduce).collect(),
            p,
            modulus,
            divisor_inverse: inverse_or_zero(if *m == self.r { p } else { modulus }),
        }
    }
}

/// The width of a quotient of magnitude up to `offset`, once `offset` is added to it.
pub(crate) fn quotient_bits(offset: &BigUint) -> u32 {
    offset.bits() as u32 + 1
}

/// The residue of least magnitude.
fn centred(integer: &BigInt, modulus: &BigInt) -> BigInt {
    let residue = integer.mod_floor(modulus);
    if &residue * 2 > *modulus { residue - modulus } else { residue }
}
