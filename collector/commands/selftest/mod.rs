//! The positive control: known allocations, profiled on the user's own JDK and flags.

mod controls;
mod trial;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;

use crate::report::Document;
use trial::Java;

/// Of each of the two runs.
const RUN_TIME: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Args {
    /// The java to test, or its JDK's directory
    #[arg(long, value_name = "PATH", default_value = "java")]
    java: PathBuf,
    /// The flags that you run your application with
    #[arg(last = true, value_name = "JVM FLAGS")]
    flags: Vec<OsString>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let java = Java::check(self.java, self.flags)?;
        let mut document = Document::default();
        // Comparing walkers is slow, so the figures and their cost come from a run without it.
        let trials = java.profile("interval=512k", RUN_TIME, 10 << 30).and_then(|figures| {
            Ok((figures, java.profile("interval=64k,walker=verify", RUN_TIME, 1 << 30)?))
        });
        let failures = match trials {
            Ok((figures, walks)) => controls::judge(&figures, &walks, &mut document),
            Err(error) => vec![format!("{error:#}")],
        };
        for failure in &failures {
            document.warning(failure);
        }
        document.heading(if failures.is_empty() { "Passed" } else { "FAILED" });
        document.print()?;
        Ok(if failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
