//! The chips inside someone else's circuit, through the public API alone:
//! `cargo run --release --example embedding`.

use halo2_base::gates::{
    GateInstructions,
    circuit::{BaseCircuitParams, BaseConfig, builder::BaseCircuitBuilder},
};
use halo2_base::{AssignedValue, utils::halo2::constrain_virtual_equals_external};
use quorate_circuits::{
    CommitteeWitness, Config, Fr, Layout, MerkleChip, Parameters, Trace,
    halo2_proofs::{
        circuit::{Layouter, SimpleFloorPlanner},
        dev::MockProver,
        plonk::{Circuit, ConstraintSystem, Error},
    },
};
use quorate_schemes::{Bn254Poseidon, Committee, Member, Registration, SecretKey, Suite};

const DEGREE: u32 = 10;

/// A halo2-base circuit whose public inputs are a committee's root and twice its total weight.
struct Host {
    base: BaseCircuitBuilder<Fr>,
    /// The host's cells for what the trace exposes, in the same order.
    linked: [AssignedValue<Fr>; 2],
    trace: Trace,
    layout: Layout,
}

impl Circuit<Fr> for Host {
    type Config = (BaseConfig<Fr>, Config);
    type Params = Option<(BaseCircuitParams, Layout)>;
    type FloorPlanner = SimpleFloorPlanner;

    fn without_witnesses(&self) -> Self {
        unreachable!("the simple floor planner does not ask")
    }

    fn params(&self) -> Self::Params {
        Some((self.base.params(), self.layout.clone()))
    }

    fn configure_with_params(
        meta: &mut ConstraintSystem<Fr>,
        params: Self::Params,
    ) -> Self::Config {
        let (base, layout) = params.unwrap();
        let (mut base, chips) =
            (BaseConfig::configure(meta, base), Config::configure(meta, &layout));
        base.set_usable_rows((1 << DEGREE) - meta.minimum_rows());
        (base, chips)
    }

    fn configure(meta: &mut ConstraintSystem<Fr>) -> Self::Config {
        Self::configure_with_params(meta, None)
    }

    fn synthesize(
        &self,
        (base, chips): Self::Config,
        mut layouter: impl Layouter<Fr>,
    ) -> Result<(), Error> {
        self.base.synthesize(base, layouter.namespace(|| "host"))?;
        let exposed = chips.assign(&mut layouter, &self.trace)?;
        layouter.assign_region(
            || "link",
            |mut region| {
                let mut copies = self.base.core().copy_manager.lock().unwrap();
                for (&own, &cell) in self.linked.iter().zip(&exposed) {
                    constrain_virtual_equals_external(&mut region, own, cell, &mut copies);
                }
                Ok(())
            },
        )
    }
}

fn main() {
    let members = [20, 30].map(|weight| Member::registered(&SecretKey::generate(), weight));
    let committee = Committee::<Bn254Poseidon>::new(Registration::Pop, members.to_vec()).unwrap();
    let root = committee.root().to_field();

    let accepts = |claimed_total: u64| {
        let mut trace = Trace::new(&Parameters::new(Bn254Poseidon::ID, DEGREE - 1).unwrap());
        let cells = MerkleChip::open(&mut trace, &CommitteeWitness::new(&committee, 4).unwrap());
        trace.expose(cells.root);
        trace.expose(cells.total_weight);

        let mut base =
            BaseCircuitBuilder::new(false).use_k(DEGREE as usize).use_instance_columns(1);
        let ctx = base.main(0);
        let linked = [root, Fr::from(claimed_total)].map(|value| ctx.load_witness(value));
        let doubled = halo2_base::gates::GateChip::default().add(ctx, linked[1], linked[1]);
        base.assigned_instances[0].extend([linked[0], doubled]);
        base.calculate_params(Some(32));

        let host = Host { base, linked, layout: Layout::fit(&trace, DEGREE).unwrap(), trace };
        MockProver::run(DEGREE, &host, vec![vec![root, Fr::from(2 * claimed_total)]])
            .unwrap()
            .verify()
            .is_ok()
    };
    assert!(accepts(50));
    assert!(!accepts(51));
    println!("under {}, the host accepts a total weight of 50 and refuses 51", committee.root());
}
