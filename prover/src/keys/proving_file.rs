//! The file of a proving key.
//!
//! halo2's own reader panics on a short file and trusts the lengths inside it. This format has
//! none: the verifying key fixes every length, and a checksum covers every byte.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use halo2_base::halo2_proofs::{SerdeFormat, plonk::permutation};
use quorate_schemes::curves::{bn256::Fr, serde::SerdeObject};

use super::{PROVING_FILE, VERIFYING_FILE};
use crate::{
    Error, Fingerprint,
    backend::{ProvingKey, VerifyingKey},
    error::in_file,
    files::disk::Draft,
    srs::{
        Powers,
        points::{self, G1_BYTES, G2_BYTES, SCALAR_BYTES},
    },
};

const MAGIC: &[u8; 24] = b"quorate proving key v1\r\n";

/// Writes the proving key, and `verifying` beside it. Neither replaces a file until both are whole.
pub(crate) fn write_both(
    folder: &Path,
    fingerprint: Fingerprint,
    verifying: &str,
    powers: &Powers,
    key: &ProvingKey,
) -> Result<(), Error> {
    let proving =
        Draft::new(&folder.join(PROVING_FILE), |file| write(file, fingerprint, powers, key))?;
    let verifying = Draft::with_text(&folder.join(VERIFYING_FILE), verifying)?;
    proving.publish()?;
    verifying.publish()
}

/// Reads the proving key in `folder` that belongs to `verifier`, which has this fingerprint.
pub(crate) fn read(
    folder: &Path,
    fingerprint: Fingerprint,
    verifier: VerifyingKey,
) -> Result<(Powers, ProvingKey), Error> {
    let path = folder.join(PROVING_FILE);
    in_file(&path, || {
        let file = File::open(&path)?;
        let length = file.metadata()?.len();
        let mut file = Hashing::new(file);
        check_header(&mut file, length, fingerprint, &verifier)?;
        let body = read_body(&mut file, verifier).map_err(|error| match error {
            Error::Damaged(problem) => Error::damaged(format!("it is corrupt: {problem}")),
            other => other,
        })?;
        if file.hasher.finalize() != read_array(&mut file.inner)? {
            return Err(Error::damaged("it is corrupt: its contents do not match its checksum"));
        }
        Ok(body)
    })
}

fn write(
    file: &mut dyn Write,
    fingerprint: Fingerprint,
    powers: &Powers,
    key: &ProvingKey,
) -> io::Result<()> {
    // Buffered above the hasher, which is slow on one scalar at a time.
    let mut body = io::BufWriter::with_capacity(1 << 20, Hashing::new(file));
    body.write_all(MAGIC)?;
    body.write_all(&fingerprint.0)?;
    powers.to_params().write_custom(&mut body, SerdeFormat::RawBytes)?;

    let permutation = key.permutation();
    let values = key.fixed_values().iter().chain(permutation.permutations());
    let selectors = [key.l0(), key.l_last(), key.l_active_row()];
    let coefficients = key.fixed_polys().iter().chain(permutation.polys()).chain(selectors);
    let polynomials =
        values.map(|values| &values[..]).chain(coefficients.map(|coefficients| &coefficients[..]));
    polynomials.flatten().try_for_each(|scalar: &Fr| scalar.write_raw(&mut body))?;

    let Hashing { inner, hasher } = body.into_inner().map_err(io::IntoInnerError::into_error)?;
    inner.write_all(hasher.finalize().as_bytes())
}

/// The numbers of fixed and of permutation polynomials.
fn counts(verifier: &VerifyingKey) -> [usize; 2] {
    [verifier.fixed_commitments().len(), verifier.permutation().commitments().len()]
}

fn check_header(
    file: &mut impl Read,
    length: u64,
    fingerprint: Fingerprint,
    verifier: &VerifyingKey,
) -> Result<(), Error> {
    let header = MAGIC.len() as u64 + 32;
    let polynomials = 2 * counts(verifier).iter().sum::<usize>() as u64 + 3;
    let per_row = 2 * G1_BYTES + polynomials * SCALAR_BYTES;
    let expected =
        header + 4 + (per_row << verifier.get_domain().k()) + 2 * G2_BYTES + blake3::OUT_LEN as u64;
    if length >= header {
        if read_array(file)? != *MAGIC {
            return Err(Error::damaged("not a Quorate proving key of version 1"));
        }
        if read_array(file)? != fingerprint.0 {
            return Err(Error::damaged(format!(
                "it does not belong to the {VERIFYING_FILE} beside it"
            )));
        }
    }
    if length != expected {
        return Err(Error::damaged(format!(
            "it is truncated or corrupt: {length} bytes, not {expected}"
        )));
    }
    Ok(())
}

fn read_body(file: &mut impl Read, verifier: VerifyingKey) -> Result<(Powers, ProvingKey), Error> {
    let (degree, domain) = (verifier.get_domain().k(), verifier.get_domain());
    let _degree: [u8; 4] = read_array(file)?;
    let (monomial, lagrange) =
        (points::read_g1(file, 1 << degree)?, points::read_g1(file, 1 << degree)?);
    let powers = Powers { monomial, lagrange, tau: points::read_tau(file)? };

    let [fixed, copied] = counts(&verifier);
    let mut next = || points::read_scalars(file, 1 << degree);
    let mut values = |count| {
        (0..count).map(|_| Ok(domain.lagrange_from_vec(next()?))).collect::<Result<_, Error>>()
    };
    let (fixed_values, permutation_values) = (values(fixed)?, values(copied)?);
    let mut polynomial = || next().map(|coefficients| domain.coeff_from_vec(coefficients));
    let mut polynomials = |count| (0..count).map(|_| polynomial()).collect::<Result<_, Error>>();
    let (fixed_polys, permutation_polys) = (polynomials(fixed)?, polynomials(copied)?);
    let (first, last, active) = (polynomial()?, polynomial()?, polynomial()?);

    let permutation = permutation::ProvingKey::from_parts(permutation_values, permutation_polys);
    Ok((
        powers,
        ProvingKey::from_parts(
            verifier,
            first,
            last,
            active,
            fixed_values,
            fixed_polys,
            permutation,
        ),
    ))
}

fn read_array<const N: usize>(file: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).map(|()| bytes)
}

/// Hashes what passes through it.
struct Hashing<T> {
    inner: T,
    hasher: blake3::Hasher,
}

impl<T> Hashing<T> {
    fn new(inner: T) -> Self {
        Self { inner, hasher: blake3::Hasher::new() }
    }
}

impl<T: Read> Read for Hashing<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        self.hasher.update(&buffer[..count]);
        Ok(count)
    }
}

impl<T: Write> Write for Hashing<T> {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        let count = self.inner.write(buffer)?;
        self.hasher.update(&buffer[..count]);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
