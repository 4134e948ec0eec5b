//! The yardstick: stock halo2-ecc proving one two-pair BN254 pairing check, at degree 17 with 16
//! lookup bits and 3 limbs of 88 bits.

use std::{error::Error, time::Instant};

use halo2_base::{
    gates::circuit::{CircuitBuilderStage, builder::BaseCircuitBuilder},
    halo2_proofs::{
        halo2curves::{
            bn256::{Bn256, Fq12, Fr, G1Affine, G2Affine},
            ff::Field,
            group::Curve,
        },
        plonk::{create_proof, keygen_pk2, verify_proof},
        poly::kzg::{
            commitment::{KZGCommitmentScheme, ParamsKZG},
            multiopen::{ProverSHPLONK, VerifierSHPLONK},
            strategy::SingleStrategy,
        },
        transcript::{TranscriptReadBuffer, TranscriptWriterBuffer},
    },
};
use halo2_ecc::{
    bn254::{Fp12Chip, FpChip, pairing::PairingChip},
    fields::FieldChip,
};
use rand::rngs::OsRng;
use serde_json::{Value, json};
use snark_verifier::{loader::native::NativeLoader, system::halo2::transcript::evm::EvmTranscript};

const DEGREE: u32 = 17;

type Scheme = KZGCommitmentScheme<Bn256>;
type Transcript<Stream> = EvmTranscript<G1Affine, NativeLoader, Stream, Vec<u8>>;

/// Times witness generation and proving, as `prove_seconds` does.
pub fn measure() -> Result<Value, Box<dyn Error>> {
    let params = ParamsKZG::<Bn256>::setup(DEGREE, OsRng);
    let mut builder = BaseCircuitBuilder::from_stage(CircuitBuilderStage::Keygen)
        .use_k(DEGREE as usize)
        .use_lookup_bits(16);
    check_pairing(&mut builder);
    let cells = builder.statistics().gate.total_advice_per_phase[0];
    let config = builder.calculate_params(Some(9));
    let key = keygen_pk2(&params, &builder, false)?;
    let break_points = builder.break_points();
    drop(builder);

    let started = Instant::now();
    let mut builder = BaseCircuitBuilder::prover(config, break_points);
    check_pairing(&mut builder);
    let mut transcript: Transcript<Vec<u8>> = TranscriptWriterBuffer::init(Vec::new());
    create_proof::<Scheme, ProverSHPLONK<'_, _>, _, _, _, _>(
        &params,
        &key,
        &[builder],
        &[&[]],
        OsRng,
        &mut transcript,
    )?;
    let proof = transcript.finalize();
    let seconds = started.elapsed().as_secs_f64();

    let mut transcript: Transcript<&[u8]> = TranscriptReadBuffer::init(&proof[..]);
    let strategy = SingleStrategy::new(&params);
    verify_proof::<Scheme, VerifierSHPLONK<'_, _>, _, _, _>(
        &params,
        key.get_vk(),
        strategy,
        &[&[]],
        &mut transcript,
    )?;
    Ok(json!({ "prove_seconds": seconds, "cells": cells }))
}

/// e(sG, H) e(-G, sH) = 1.
fn check_pairing(builder: &mut BaseCircuitBuilder<Fr>) {
    let (secret, g, h) = (Fr::random(OsRng), G1Affine::generator(), G2Affine::random(OsRng));
    let range = builder.range_chip();
    let field = FpChip::new(&range, 88, 3);
    let (chip, fp12, ctx) = (PairingChip::new(&field), Fp12Chip::new(&field), builder.main(0));
    let pairs = [((g * secret).to_affine(), h), (-g, (h * secret).to_affine())].map(|(p, q)| {
        (chip.load_private_g1_unchecked(ctx, p), chip.load_private_g2_unchecked(ctx, q))
    });
    let product = chip.multi_miller_loop(ctx, pairs.iter().map(|(p, q)| (p, q)).collect());
    let (product, one) = (chip.final_exp(ctx, product), fp12.load_constant(ctx, Fq12::ONE));
    fp12.assert_equal(ctx, product, one);
}
