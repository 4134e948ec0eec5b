//! Which function runs each command.

use clap::CommandFactory;
use clap_complete::Shell;
use quorate::{Error, files};

use crate::{
    arguments::{Arguments, Command, Import},
    batch, beacon, bench, committees, compress, datasets, demo, evm,
    output::{Console, Report},
    proofs, secret, signing, srs,
};

pub fn run(command: Command, console: &Console) -> Result<Report, Error> {
    match command {
        Command::Demo => demo::run(console),
        Command::Gen(arguments) => datasets::generate(arguments, console),
        Command::Import(Import::Prototype { file, signers, out }) => {
            datasets::write(&out, console, || files::read_prototype(&file, signers))
        }
        Command::Import(Import::Beacon(arguments)) => beacon::run(&arguments, console),
        Command::Key(command) => secret::run(command, console),
        Command::Join(arguments) => committees::join(&arguments, console),
        Command::Commit(source) => committees::commit(&source, console),
        Command::Sign(arguments) => signing::sign(&arguments, console),
        Command::Combine(arguments) => signing::combine(&arguments, console),
        Command::Srs(command) => srs::run(command, console),
        Command::Batch(arguments) => batch::run(&arguments, console),
        Command::Completions { shell } => Ok(completions(shell)),
        Command::Aggregate(arguments) => committees::aggregate(&arguments, console),
        Command::Setup(arguments) => proofs::setup(&arguments, console),
        Command::Prove(arguments) => proofs::prove(&arguments, console),
        Command::Bench(arguments) => bench::run(&arguments, console),
        Command::BenchRow => quorate::sweep::work().map(|()| Report::default()),
        Command::Verify(arguments) => proofs::verify(arguments, console),
        Command::Evm(command) => evm::run(command, console),
        Command::Compress(command) => compress::run(command, console),
    }
}

fn completions(shell: Shell) -> Report {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "quorate", &mut script);
    let script = String::from_utf8_lossy(&script).into_owned();
    Report::default().with_table("script", script.clone().into(), script)
}
