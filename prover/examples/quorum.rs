//! From secret keys to a verified proof, through the library: `cargo run --release --example quorum`.

use quorate::{
    Attestation, Committee, Error, Plan, ProvingKey, SetupConfig, Srs,
    schemes::{Member, Message, Registration, SecretKey, Threshold},
};

fn main() -> Result<(), Error> {
    // Each member keeps its secret, and hands over a key and a proof of possession.
    let secrets = [(); 4].map(|()| SecretKey::generate());
    let members =
        secrets.iter().zip([40, 30, 20, 10]).map(|(s, weight)| Member::registered(s, weight));
    let committee: Committee = Committee::new(Registration::Pop, members.collect())?;

    let message = Message::new(b"chain 1, epoch 7: block 0xabcd".to_vec())?;
    let shares = [(0, secrets[0].sign(&message)?), (1, secrets[1].sign(&message)?)];
    let attestation = Attestation::aggregate(&committee, message.clone(), &shares)?;

    // Anyone can forge under this setup. Real keys come from `Srs::open` on a ceremony's file.
    let key = ProvingKey::generate(&Plan::new(4, &SetupConfig::default())?, &Srs::insecure())?;
    let proof = key.prove(&committee, &attestation)?.proof;

    // The verifier brings the root and the message, and takes nothing else on trust.
    let verify =
        |share: Threshold| key.verifying_key().verify(&proof, committee.root(), &message, share);
    verify(Threshold::TWO_THIRDS)?;
    println!("{} bytes show that two thirds signed", proof.bytes.len());
    println!("but {}", verify(Threshold::new(3, 4)?).expect_err("70 of 100 signed"));
    Ok(())
}
