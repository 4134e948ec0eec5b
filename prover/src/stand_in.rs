//! For tests: a tiny circuit that proves any public inputs at all. Under it, only the checks that a
//! verifier makes itself stand between a false statement and its acceptance.

use halo2_base::gates::{
    GateChip, GateInstructions,
    circuit::{CircuitBuilderStage, builder::BaseCircuitBuilder},
};
use quorate_circuits::{CircuitSuite, Fr, Layout, Pairing, Parameters, Strips, public_input_count};
use quorate_data_gen::{Dataset, Recipe, generate};
use quorate_schemes::{Statement, Suite};

use crate::{
    Device, PairingPoints, Proof, Srs, VerifyingKey,
    backend::{self, Hash},
    compress::Claim,
    keys::Halo2Key,
    plan::Job,
};

pub(crate) struct StandIn {
    params: backend::Params,
    key: backend::ProvingKey,
    pub(crate) halo2: Halo2Key,
    /// Rows of filler, which make the circuit wide.
    rows: usize,
}

impl StandIn {
    pub(crate) fn new(inputs: usize) -> Self {
        Self::with_columns(inputs, 1)
    }

    pub(crate) fn with_columns(inputs: usize, columns: usize) -> Self {
        let degree = (inputs + 32).ilog2() + 1;
        let powers = Srs::insecure().load(degree).unwrap();
        let (tau, params) = (powers.tau, powers.into_params(degree));
        let rows = (columns - 1) << degree;
        let circuit = circuit(degree, rows, &vec![Fr::zero(); inputs]);
        let key = backend::generate_keys(&params, &circuit).unwrap();
        Self { halo2: Halo2Key::new(tau, key.get_vk().clone()), params, key, rows }
    }

    pub(crate) fn prove(&self, hash: Hash, inputs: &[Fr]) -> Vec<u8> {
        let circuit = circuit(self.halo2.key.get_domain().k(), self.rows, inputs);
        backend::prove(Device::Cpu, hash, &self.params, &self.key, circuit, inputs).unwrap()
    }
}

fn circuit(degree: u32, rows: usize, inputs: &[Fr]) -> BaseCircuitBuilder<Fr> {
    let builder = BaseCircuitBuilder::from_stage(CircuitBuilderStage::Mock);
    let mut builder = builder.use_k(degree as usize).use_instance_columns(1);
    let context = builder.main(0);
    let cells = context.assign_witnesses(inputs.iter().copied());
    let one = context.load_constant(Fr::one());
    for _ in 0..=rows / 4 {
        GateChip::default().add(context, one, one);
    }
    builder.assigned_instances[0] = cells;
    builder.calculate_params(Some(20));
    builder
}

/// Keys of the suite, mode and capacity given, over a stand-in.
pub(crate) struct StandInKeys {
    circuit: StandIn,
    pub(crate) verifier: VerifyingKey,
}

impl StandInKeys {
    pub(crate) fn new<S: CircuitSuite>(pairing: Pairing, capacity: usize) -> Self {
        Self::over::<S>(StandIn::new(public_input_count::<S>(capacity, pairing)), pairing, capacity)
    }

    pub(crate) fn over<S: Suite>(circuit: StandIn, pairing: Pairing, capacity: usize) -> Self {
        let parameters = Parameters::new(S::ID, 9).unwrap();
        let unused = Layout::new(10, parameters, Strips::default()).unwrap();
        let job = Job { suite: S::ID, pairing, capacity };
        Self { verifier: VerifyingKey::new(job, unused, circuit.halo2.clone()), circuit }
    }

    pub(crate) fn inputs(&self, claim: &Claim) -> Vec<Fr> {
        self.verifier.open(&claim.statement, claim.pairing_points.as_ref()).unwrap().inputs
    }

    pub(crate) fn prove(&self, hash: Hash, claim: &Claim) -> Proof {
        Proof {
            suite: self.verifier.suite(),
            statement: claim.statement.clone(),
            verifying_key: self.verifier.fingerprint(),
            setup: self.verifier.setup(),
            bytes: self.circuit.prove(hash, &self.inputs(claim)),
            compressible: hash == Hash::Poseidon,
            pairing_points: claim.pairing_points.clone(),
        }
    }
}

/// A true claim about 7 of 10 members.
pub(crate) fn claim<S: Suite>(pairing: Pairing, seed: &str) -> Claim {
    let Dataset::<S> { committee, attestation, .. } =
        generate(&Recipe::new(7, 10).seeded(seed)).unwrap();
    let statement: Statement = attestation.verify(&committee).unwrap();
    let points = || PairingPoints::new(&committee, &attestation).unwrap();
    Claim { statement, pairing_points: (pairing == Pairing::Verifier).then(points) }
}
