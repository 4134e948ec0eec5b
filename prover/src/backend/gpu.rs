//! Proving on halo2-axiom-gpu. It shares halo2-axiom's keys, circuits and transcripts, and has its
//! own type for the setup.

use halo2_axiom_gpu::{
    plonk::create_proof,
    poly::kzg::{
        commitment::{KZGCommitmentScheme, ParamsKZG},
        multiopen::ProverSHPLONK,
    },
};
use halo2_base::halo2_proofs::{
    SerdeFormat,
    halo2curves::bn256::{Bn256, Fr},
    plonk::Circuit,
};
use rand::rngs::OsRng;

use super::{Hash, Params, ProvingKey, Transcript};
use crate::Error;

pub(super) fn prove(
    hash: Hash,
    params: &Params,
    key: &ProvingKey,
    circuit: impl Circuit<Fr>,
    inputs: &[Fr],
) -> Result<Vec<u8>, Error> {
    // The points were checked when they were read.
    let (mut bytes, format) = (Vec::new(), SerdeFormat::RawBytesUnchecked);
    params.write_custom(&mut bytes, format)?;
    let params = ParamsKZG::<Bn256>::read_custom(&mut &bytes[..], format)?;
    drop(bytes);

    let mut transcript = Transcript::new(hash, Vec::new());
    create_proof::<KZGCommitmentScheme<_>, ProverSHPLONK<'_, _>, _, _, _, _>(
        &params,
        key,
        &[circuit],
        &[&[inputs]],
        OsRng,
        &mut transcript,
    )
    .map_err(|error| Error::Backend(format!("on the GPU: {error}")))?;
    Ok(transcript.finalize())
}
