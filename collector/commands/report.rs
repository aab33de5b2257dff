use std::path::PathBuf;
use std::process::ExitCode;

use crate::formats;
use crate::profile::Slice;
use crate::report::Format;
use crate::views::{self, By, Options, Top};

#[derive(clap::Args)]
pub struct Args {
    /// Captures, JFR recordings or directories of them; several are merged
    #[arg(required = true, value_name = "CAPTURE")]
    captures: Vec<PathBuf>,
    /// What a row of the top view is
    #[arg(long, value_enum, ignore_case = true, default_value = "site", value_name = "KEY")]
    by: By,
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: Format,
    /// The most rows to show [default: 20, and all in JSON]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    #[command(flatten)]
    slice: Slice,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut profile = formats::load(&self.captures)?;
        self.slice.apply(&mut profile)?;
        let top = self.top.unwrap_or(if self.format == Format::Json { usize::MAX } else { 20 });
        let options = Options { by: self.by, top, ..Options::default() };
        views::print(&profile, &Top::of(&profile, &options), self.format)?;
        Ok(ExitCode::SUCCESS)
    }
}
