//! `gen` and `import prototype`: test data.

use std::path::Path;

use quorate::{
    Error,
    data_gen::{self, Dataset, Recipe},
    files,
    schemes::{Suite, with_suite},
};

use crate::{
    arguments::Generate,
    inputs::warn_about_size,
    output::{Console, Report},
    reports::{describe, with_statement},
};

pub fn generate(arguments: Generate, console: &Console) -> Result<Report, Error> {
    let mut recipe = Recipe::new(arguments.signers, arguments.members);
    (recipe.seed, recipe.registration, recipe.message) =
        (arguments.seed, arguments.registration, arguments.message);
    with_suite!(arguments.suite, S => {
        write(&arguments.out, console, || Ok(data_gen::generate::<S>(&recipe)?))
    })
}

pub fn write<S: Suite>(
    folder: &Path,
    console: &Console,
    make: impl FnOnce() -> Result<Dataset<S>, Error>,
) -> Result<Report, Error> {
    console.step(1, 2, "registering keys and signing");
    let Dataset { committee, attestation, shares, .. } = make()?;
    let statement = attestation.verify(&committee)?;
    warn_about_size(&committee, console);

    console.step(2, 2, "writing");
    let paths = ["committee.json", "signatures.json", "attestation.json"].map(|f| folder.join(f));
    paths.iter().try_for_each(files::check_writable)?;
    let [committee_path, signatures_path, attestation_path] = paths;
    files::write_committee(&committee_path, &committee)?;
    files::write_signatures(&signatures_path, &attestation.message, &shares)?;
    files::write_attestation(&attestation_path, &attestation)?;
    Ok(with_statement(describe(&committee), &statement)
        .with_text("committee", committee_path.display())
        .with_text("signatures", signatures_path.display())
        .with_text("attestation", attestation_path.display()))
}
