//! Finds the parts of a setup file, in snarkjs's format or halo2's.

use std::{
    collections::HashMap,
    io::{Read, Seek, SeekFrom},
    ops::Range,
};

use quorate_schemes::curves::{
    bn256::{Fq, Fr, G1Affine, G2Affine},
    ff::{Field, PrimeField},
};

use super::{
    Powers,
    points::{G1_BYTES, G2_BYTES, read_g1, read_tau},
    powers::{powers_of, root_of_unity},
};
use crate::Error;

/// A file's tau, and where its G1 points are.
#[derive(Debug)]
pub(super) struct Contents {
    pub(super) tau: G2Affine,
    degree: u32,
    monomial: u64,
    lagrange: Lagrange,
}

#[derive(Debug)]
enum Lagrange {
    /// halo2: the basis of the file's own degree only.
    Whole(u64),
    /// snarkjs: one basis for each degree from 0 up, if the file was prepared for phase 2.
    EachDegree(Option<Range<u64>>),
}

impl Contents {
    pub(super) fn read(file: &mut (impl Read + Seek)) -> Result<Self, Error> {
        let length = file.seek(SeekFrom::End(0))?;
        match read_at(file, 0, length) {
            Ok(magic) if &magic == b"ptau" => Self::read_ptau(file, length),
            Ok(magic) if (1..=Fr::S).contains(&u32::from_le_bytes(magic)) => {
                Self::read_raw(file, u32::from_le_bytes(magic), length)
            }
            Err(Error::Io(error)) => Err(error.into()),
            _ => Err(Error::damaged("neither a snarkjs .ptau nor a raw halo2 setup")),
        }
    }

    /// The degree, the powers, the Lagrange points, the generator of G2 and tau times it.
    fn read_raw(file: &mut (impl Read + Seek), degree: u32, length: u64) -> Result<Self, Error> {
        let half = G1_BYTES << degree;
        let expected = 4 + 2 * half + 2 * G2_BYTES;
        if length != expected {
            return Err(Error::damaged(format!(
                "a raw halo2 setup of degree {degree} has {expected} bytes, not {length}: \
                 it is truncated, or in another format"
            )));
        }
        file.seek(SeekFrom::Start(4 + 2 * half))?;
        Ok(Self { tau: read_tau(file)?, degree, monomial: 4, lagrange: Lagrange::Whole(4 + half) })
    }

    fn read_ptau(file: &mut (impl Read + Seek), length: u64) -> Result<Self, Error> {
        let sections = ptau_sections(file, length)?;
        let section = |id: u32, least: u64| match sections.get(&id) {
            Some(range) if range.end - range.start >= least => Ok(range.start),
            _ => Err(Error::damaged(format!("its section {id} is missing or too short"))),
        };

        // The header is the size of a coordinate, the base field's modulus, and the degree.
        let header = section(1, 40)?;
        let mut modulus = (-Fq::ONE).to_repr();
        modulus[0] += 1;
        if read_at(file, header, length)? != 32u32.to_le_bytes()
            || read_at(file, header + 4, length)? != modulus
        {
            return Err(Error::damaged("it is a setup for another curve than BN254"));
        }
        let degree = u32::from_le_bytes(read_at(file, header + 36, length)?);
        if degree > Fr::S {
            return Err(Error::damaged(format!(
                "it claims a power of {degree}, which BN254 does not have"
            )));
        }

        let monomial = section(2, G1_BYTES << degree)?;
        file.seek(SeekFrom::Start(section(3, 2 * G2_BYTES)?))?;
        let lagrange = Lagrange::EachDegree(sections.get(&12).cloned());
        Ok(Self { tau: read_tau(file)?, degree, monomial, lagrange })
    }

    pub(super) fn load(&self, file: &mut (impl Read + Seek), degree: u32) -> Result<Powers, Error> {
        if degree > self.degree {
            return Err(Error::SrsTooSmall { available: self.degree, needed: degree });
        }
        let mut points = |start: u64| {
            file.seek(SeekFrom::Start(start))?;
            read_g1(file, 1 << degree)
        };
        let monomial = points(self.monomial)?;
        let smaller = (G1_BYTES << degree) - G1_BYTES;
        let lagrange = match &self.lagrange {
            Lagrange::Whole(start) if degree == self.degree => Some(points(*start)?),
            Lagrange::EachDegree(Some(range))
                if range.start + smaller + (G1_BYTES << degree) <= range.end =>
            {
                Some(reorder(&points(range.start + smaller)?, degree))
            }
            _ => None,
        };
        Powers::checked(monomial, lagrange, self.tau)
    }
}

/// After the magic: a version, a count, and that many sections of id, length and data.
fn ptau_sections(
    file: &mut (impl Read + Seek),
    length: u64,
) -> Result<HashMap<u32, Range<u64>>, Error> {
    /// snarkjs writes 11.
    const MAX_SECTIONS: u32 = 64;
    let version = u32::from_le_bytes(read_at(file, 4, length)?);
    let count = u32::from_le_bytes(read_at(file, 8, length)?);
    if version != 1 || count > MAX_SECTIONS {
        return Err(Error::damaged(format!(
            "no .ptau known here has version {version} and {count} sections"
        )));
    }
    let (mut sections, mut position) = (HashMap::new(), 12);
    for _ in 0..count {
        let id = u32::from_le_bytes(read_at(file, position, length)?);
        let size = u64::from_le_bytes(read_at(file, position + 4, length)?);
        let start = position + 12;
        position = start.checked_add(size).filter(|&end| end <= length).ok_or_else(truncated)?;
        if sections.insert(id, start..position).is_some() {
            return Err(Error::damaged(format!("it has section {id} twice")));
        }
    }
    Ok(sections)
}

/// snarkjs takes its roots of unity from 5 and halo2 from 7: one domain, in two orders.
fn reorder(lagrange: &[G1Affine], degree: u32) -> Vec<G1Affine> {
    let mut odd_part = num_bigint::BigUint::from_bytes_le(&(-Fr::ONE).to_repr());
    odd_part >>= degree;
    let theirs = powers_of(Fr::from(5).pow(odd_part.to_u64_digits()), lagrange.len());
    let ours = root_of_unity(degree);
    let step = theirs.iter().position(|root| *root == ours).expect("both generate the domain");
    (0..lagrange.len()).map(|i| lagrange[i * step % lagrange.len()]).collect()
}

fn read_at<const N: usize>(
    file: &mut (impl Read + Seek),
    start: u64,
    length: u64,
) -> Result<[u8; N], Error> {
    if start + N as u64 > length {
        return Err(truncated());
    }
    let mut bytes = [0; N];
    file.seek(SeekFrom::Start(start))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn truncated() -> Error {
    Error::damaged("it is truncated: a section runs past the end of the file")
}
