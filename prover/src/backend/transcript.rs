//! One transcript type for both hashes, so that halo2's prover is compiled once.

use std::io::{self, Read, Write};

use halo2_base::halo2_proofs::{
    halo2curves::{
        bn256::{Fr, G1Affine},
        group::{GroupEncoding, prime::PrimeCurveAffine},
    },
    transcript::{self as halo2, EncodedChallenge, TranscriptRead, TranscriptWrite},
};
use snark_verifier::{
    loader::native::NativeLoader,
    system::halo2::transcript::{evm::EvmTranscript, halo2::ChallengeScalar},
};
use snark_verifier_sdk::halo2::{POSEIDON_SPEC, PoseidonTranscript};

/// What draws a proof's challenges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hash {
    /// Cheap on the EVM. A point is x and y.
    Keccak,
    /// Cheap in a circuit. A point is compressed.
    Poseidon,
}

impl Hash {
    pub(super) fn point_bytes(self) -> usize {
        match self {
            Self::Keccak => 64,
            Self::Poseidon => 32,
        }
    }

    /// Refuses what the transcript would take though it is infinity, or a point's second encoding.
    pub(super) fn admits(self, point: &[u8]) -> bool {
        if self == Self::Keccak {
            return point.iter().any(|&byte| byte != 0);
        }
        let mut repr = <G1Affine as GroupEncoding>::Repr::default();
        repr.as_mut().copy_from_slice(point);
        let decoded = G1Affine::from_bytes(&repr).into_option();
        decoded.is_some_and(|p| !bool::from(p.is_identity()) && p.to_bytes().as_ref() == point)
    }
}

pub(super) type Challenge = ChallengeScalar<G1Affine>;

pub(super) enum Transcript<Stream> {
    Keccak(EvmTranscript<G1Affine, NativeLoader, Stream, Vec<u8>>),
    Poseidon(Box<PoseidonTranscript<NativeLoader, Stream>>),
}

macro_rules! either {
    ($transcript:expr, $inner:ident => $body:expr) => {
        match $transcript {
            Transcript::Keccak($inner) => $body,
            Transcript::Poseidon($inner) => $body,
        }
    };
}

impl<Stream> Transcript<Stream> {
    pub(super) fn new(hash: Hash, stream: Stream) -> Self {
        match hash {
            Hash::Keccak => Self::Keccak(EvmTranscript::<_, NativeLoader, _, _>::new(stream)),
            Hash::Poseidon => Self::Poseidon(Box::new(
                PoseidonTranscript::<NativeLoader, _>::from_spec(stream, POSEIDON_SPEC.clone()),
            )),
        }
    }
}

impl Transcript<Vec<u8>> {
    pub(super) fn finalize(self) -> Vec<u8> {
        either!(self, inner => inner.finalize())
    }
}

impl<Stream> halo2::Transcript<G1Affine, Challenge> for Transcript<Stream> {
    fn squeeze_challenge(&mut self) -> Challenge {
        Challenge::new(&either!(self, inner => inner.squeeze_challenge().get_scalar()))
    }

    fn common_point(&mut self, point: G1Affine) -> io::Result<()> {
        either!(self, inner => inner.common_point(point))
    }

    fn common_scalar(&mut self, scalar: Fr) -> io::Result<()> {
        either!(self, inner => inner.common_scalar(scalar))
    }
}

impl<Stream: Read> TranscriptRead<G1Affine, Challenge> for Transcript<Stream> {
    fn read_point(&mut self) -> io::Result<G1Affine> {
        either!(self, inner => inner.read_point())
    }

    fn read_scalar(&mut self) -> io::Result<Fr> {
        either!(self, inner => inner.read_scalar())
    }
}

impl<Stream: Write> TranscriptWrite<G1Affine, Challenge> for Transcript<Stream> {
    fn write_point(&mut self, point: G1Affine) -> io::Result<()> {
        either!(self, inner => inner.write_point(point))
    }

    fn write_scalar(&mut self, scalar: Fr) -> io::Result<()> {
        either!(self, inner => inner.write_scalar(scalar))
    }
}
