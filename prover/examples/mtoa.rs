//! Proves a time-out certificate, in which each validator signs the last round that it saw:
//! `cargo run --release --example mtoa`.

use quorate::{
    Attestation, Committee, Error, Plan, ProvingKey, SetupConfig, Srs,
    schemes::{Member, Message, Registration, Threshold, mtoa},
};

const BITS: usize = 3;
const WEIGHTS: [u128; 4] = [40, 30, 20, 10];
const SEEN: [Option<u64>; 4] = [Some(6), Some(5), None, Some(0)];

fn main() -> Result<(), Error> {
    let (layout, registration) =
        (mtoa::Layout::new(BITS, WEIGHTS.to_vec())?, Registration::SchnorrPop);
    let (mut signers, mut members) = (Vec::new(), Vec::new());
    for weight in WEIGHTS {
        let signer = mtoa::Signer::generate(BITS)?;
        let seats = signer.secrets().iter();
        members.extend(seats.map(|s| Member::new(s.public_key(), weight, registration.pop(s))));
        signers.push(signer);
    }
    let committee: Committee = Committee::new(registration, members)?;

    let (tag, mut shares) = (Message::new(b"time-out in round 7".to_vec())?, Vec::new());
    for (index, signer) in signers.iter_mut().enumerate() {
        if let Some(round) = SEEN[index] {
            shares.extend(layout.seats(index, round)?.into_iter().zip(signer.sign(&tag, round)?));
        }
    }
    let attestation = Attestation::aggregate(&committee, tag.clone(), &shares)?;

    // Anyone can forge under this setup.
    let plan = Plan::new(layout.members(), &SetupConfig::default())?;
    let key = ProvingKey::generate(&plan, &Srs::insecure())?;
    let proof = key.prove(&committee, &attestation)?.proof;

    // The proof's weights count seats, so the threshold is applied to the certificate instead.
    key.verifying_key().verify(&proof, committee.root(), &tag, Threshold::new(0, 1)?)?;
    let certificate = layout.read(&proof.statement.signers)?;
    assert!(certificate.meets(Threshold::TWO_THIRDS));
    assert_eq!(certificate.values, SEEN);
    println!(
        "{} of {} signed {:?}",
        certificate.signed_weight, certificate.total_weight, certificate.values
    );
    Ok(())
}
