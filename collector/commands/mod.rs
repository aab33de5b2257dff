//! The command line. A command only wires things together.

mod attach;
mod check;
mod collect;
mod completions;
mod control;
mod diff;
mod export;
mod numbers;
mod ps;
mod report;
mod run;
mod selftest;
mod sides;

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::process::unpack;

const BAD_USAGE_OR_INPUT: u8 = 2;

/// An allocation profiler for the JVM: which code allocates how many bytes, and how sure that is.
#[derive(Parser)]
#[command(name = "heapsip", version, max_term_width = 100)]
enum Command {
    /// Launch a command, capture its JVMs and report
    Run(run::Args),
    /// Capture a running JVM and report
    Attach(attach::Args),
    /// List running JVMs
    Ps,
    /// Show what the agent in a JVM is doing
    Status(control::StatusArgs),
    /// End the capture in a JVM
    Stop(control::StopArgs),
    /// Name this moment in a JVM's capture
    Mark(control::MarkArgs),
    /// Receive captures from many JVMs, and write or push profiles
    Collect(collect::Args),
    /// Show who allocates
    Report(report::Args),
    /// Convert captures for other tools, or to an interactive page
    Export(export::Args),
    /// Show what changed between two captures
    Diff(diff::Args),
    /// Judge captures against a baseline and budgets, for CI
    Check(check::Args),
    /// Profile known allocations on your own JDK and flags
    Selftest(selftest::Args),
    /// Print the path of libheapsip.so
    AgentPath,
    /// Print the path of heapsip.jar
    JarPath,
    /// Print shell completions or the man page
    Completions(completions::Args),
}

pub fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Run(args) => args.run(),
        Command::Attach(args) => args.run(),
        Command::Ps => ps::run(),
        Command::Status(args) => args.run(),
        Command::Stop(args) => args.run(),
        Command::Mark(args) => args.run(),
        Command::Collect(args) => args.run(),
        Command::Report(args) => args.run(),
        Command::Export(args) => args.run(),
        Command::Diff(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Selftest(args) => args.run(),
        Command::AgentPath => unpack::library().and_then(|path| print_path(&path)),
        Command::JarPath => unpack::jar().and_then(|path| print_path(&path)),
        Command::Completions(args) => args.run(),
    };
    outcome.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            // The reader, such as `head`, has all it wants.
            return ExitCode::SUCCESS;
        }
        let _ = writeln!(io::stderr(), "heapsip: {error:#}");
        ExitCode::from(BAD_USAGE_OR_INPUT)
    })
}

fn print_path(path: &Path) -> Result<ExitCode> {
    writeln!(io::stdout(), "{}", path.display())?;
    Ok(ExitCode::SUCCESS)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
