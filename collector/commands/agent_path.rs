use std::io::{Write, stdout};
use std::process::ExitCode;

use crate::process::unpack;

#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        writeln!(stdout(), "{}", unpack::library()?.display())?;
        Ok(ExitCode::SUCCESS)
    }
}
