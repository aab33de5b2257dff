//! `status`, `stop` and `mark`.

use std::process::ExitCode;

use anyhow::Result;
use heapsip_proto::options::check_mark;
use heapsip_proto::wire::Status;
use heapsip_proto::wire::request::Command;
use heapsip_proto::wire::status::State;

use crate::process::jvm::Jvm;
use crate::process::session::summary;
use crate::report::{Document, units};

#[derive(clap::Args)]
pub struct StatusArgs {
    /// The JVM, as `heapsip ps` lists it
    #[arg(value_parser = super::numbers::pid)]
    pid: u32,
}

impl StatusArgs {
    pub fn run(self) -> Result<ExitCode> {
        let jvm = Jvm::open(self.pid)?;
        if jvm.agent_library().is_some() {
            return print(&send(&jvm, Command::Status(true))?);
        }
        let mut document = Document::default();
        document.fact("State", "the agent is not loaded");
        document.command("To start a capture", format!("heapsip attach {}", self.pid));
        document.print()?;
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(clap::Args)]
pub struct StopArgs {
    /// The JVM, as `heapsip ps` lists it
    #[arg(value_parser = super::numbers::pid)]
    pid: u32,
}

impl StopArgs {
    pub fn run(self) -> Result<ExitCode> {
        print(&send(&Jvm::open(self.pid)?, Command::Stop(true))?)
    }
}

#[derive(clap::Args)]
pub struct MarkArgs {
    /// The JVM, as `heapsip ps` lists it
    #[arg(value_parser = super::numbers::pid)]
    pid: u32,
    /// What reports call this moment, such as warm
    name: String,
}

impl MarkArgs {
    pub fn run(self) -> Result<ExitCode> {
        check_mark(&self.name).map_err(anyhow::Error::msg)?;
        send(&Jvm::open(self.pid)?, Command::Mark(self.name))?;
        Ok(ExitCode::SUCCESS)
    }
}

fn send(jvm: &Jvm, command: Command) -> Result<Status> {
    if jvm.agent_library().is_some() {
        // Brings the agent's socket back if something has cleaned /tmp.
        jvm.load_agent(None)?;
    }
    jvm.command(command, None)
}

fn print(status: &Status) -> Result<ExitCode> {
    let mut document = Document::default();
    document.fact("State", status.state().as_str_name().to_lowercase());
    if status.recording != 0 {
        let label = if status.state() == State::Idle { "Last capture" } else { "Capture" };
        document.fact(label, &status.destination);
        document.fact("Progress", summary(status));
        document.fact("Lost samples", units::count(status.lost_samples));
        document.fact("Interval", units::size(status.interval_bytes));
        document.fact("Overhead", format!("{} of the process's CPU", units::share(status.overhead, 1.0)));
    }
    document.fact(
        "Agent",
        format!("{}, using {}", status.agent_version, units::bytes(status.memory_bytes as f64)),
    );
    if !status.problem.is_empty() {
        document.warning(&status.problem);
    }
    document.print()?;
    Ok(ExitCode::SUCCESS)
}
