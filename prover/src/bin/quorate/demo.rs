//! The whole path once, in memory, on a throwaway committee and an insecure setup.

use quorate::{
    Error, Plan, Proof, ProvingKey, SetupConfig, Srs,
    data_gen::{self, Dataset, Recipe},
    schemes::{Bn254Poseidon, Message, Threshold},
};

use crate::{
    output::{Console, Report},
    reports::{describe, with_figures, with_statement},
};

const MEMBERS: usize = 32;
const SIGNERS: usize = 24;

pub fn run(console: &Console) -> Result<Report, Error> {
    let srs = Srs::insecure();
    console.warn_about(srs.ceremony());

    console.step(1, 3, "registering keys and signing");
    let Dataset { committee, attestation, .. } =
        data_gen::generate::<Bn254Poseidon>(&Recipe::new(SIGNERS, MEMBERS))?;

    console.step(2, 3, "making keys");
    let key = ProvingKey::generate(&Plan::new(MEMBERS, &SetupConfig::default())?, &srs)?;

    console.step(3, 3, "proving");
    let proved = key.prove(&committee, &attestation)?;
    let verify = |proof: &Proof| {
        key.verifying_key().verify(
            proof,
            committee.root(),
            &proof.statement.message,
            Threshold::TWO_THIRDS,
        )
    };
    verify(&proved.proof)?;

    // What a forger would try: the same proof, relabelled as being about another message.
    let mut forged = proved.proof.clone();
    forged.statement.message = Message::new(b"something else".to_vec())?;

    let report =
        with_figures(with_statement(describe(&committee), &proved.proof.statement), &proved);
    Ok(report.with("valid", true).with("valid_for_another_message", verify(&forged).is_ok()))
}
