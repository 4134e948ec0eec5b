//! The `quorate` command.

mod arguments;
mod batch;
mod beacon;
mod beacon_node;
mod bench;
mod commands;
mod committees;
mod compress;
mod datasets;
mod demo;
mod evm;
mod http;
mod inputs;
mod keys;
mod output;
mod proofs;
mod reports;
mod secret;
mod signing;
mod srs;

use std::process::ExitCode;

use arguments::Arguments;
use clap::Parser;
use output::Console;

fn main() -> ExitCode {
    // halo2 reads this, and panics if it is not a number. Our circuits set their own degree.
    #[allow(unsafe_code, reason = "no other thread exists yet")]
    unsafe {
        std::env::remove_var("MAX_DEGREE");
    }
    // Before the arguments, since parsing a root is field arithmetic already.
    if let Err(error) = quorate::check_processor() {
        return Console::new(false).finish(Err(error));
    }
    let arguments = Arguments::parse();
    let console = Console::new(arguments.json);
    let outcome = commands::run(arguments.command, &console);
    console.finish(outcome)
}
