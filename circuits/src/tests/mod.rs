pub mod probe;
use crate::*;
use quorate_schemes::*;
#[test]
fn smoke() {
    let p = Parameters::with_lookup_bits(15).unwrap();
    println!("{:?}", p.derived);
    for cap in [1, 32, 1024, 4096] {
        let s = std::time::Instant::now();
        let t = QuorumChip::trace(&p, &QuorumWitness::blank(cap).unwrap());
        println!("{cap} {:?} {:?}", t.rows(), s.elapsed());
    }
    let secrets: Vec<SecretKey<Bn254Poseidon>> = (0..3).map(|_| SecretKey::generate()).collect();
    let members = secrets.iter().map(|secret| Member::registered(secret, 10)).collect();
    let committee = Committee::new(Registration::Pop, members).unwrap();
    let message = Message::new(b"block 42".to_vec()).unwrap();
    let shares = [0, 2].map(|member| (member, secrets[member].sign(&message)));
    let attestation = Attestation::aggregate(&committee, message, &shares).unwrap();
    let t = QuorumChip::trace(&p, &QuorumWitness::new(&committee, &attestation, 5).unwrap());
    let l = Layout::fit(&t, 16).unwrap();
    let s = std::time::Instant::now();
    let inputs = public_inputs(&attestation.verify(&committee).unwrap(), 5).unwrap();
    let r =
        halo2_proofs::dev::MockProver::run(16, &TraceCircuit::new(&l, &t).unwrap(), vec![inputs])
            .unwrap()
            .verify();
    println!("{:?}", s.elapsed());
    if let Err(e) = r {
        for f in e.iter().take(5) {
            println!("{f}");
        }
        panic!("{}", e.len());
    }
}
