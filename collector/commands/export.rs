use std::io::{BufWriter, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};

use crate::formats::{self, Format};
use crate::profile::Slice;
use crate::report::say;
use crate::views::Summary;

#[derive(clap::Args)]
pub struct Args {
    /// Captures, JFR recordings or directories of them, or - for stdin; several are merged
    #[arg(required = true, value_name = "CAPTURE")]
    captures: Vec<PathBuf>,
    /// File to write: .pb.gz (pprof), .collapsed, .html, .jfr or .otlp; - for stdout
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The format, whatever the file's extension
    #[arg(long, value_enum, ignore_case = true, required_if_eq("output", "-"))]
    format: Option<Format>,
    /// Replace the file even if it holds a recording
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    slice: Slice,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let format = self.format.map_or_else(|| Format::of(&self.output), Ok)?;
        self.protect_recordings()?;
        let mut profile = formats::load(&self.captures)?;
        self.slice.apply(&mut profile)?;
        if self.output == Path::new("-") {
            let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
            format.write(&profile, &mut out)?;
            out.flush()?;
        } else {
            formats::write_file(&self.output, |out| format.write(&profile, out))?;
        }
        // Most formats have no place for these.
        for warning in Summary::of(&profile, None).warnings {
            say(warning);
        }
        Ok(ExitCode::SUCCESS)
    }

    /// An export can be made again, and a recording cannot.
    fn protect_recordings(&self) -> Result<()> {
        let identity = |path: &Path| path.metadata().ok().map(|file| (file.dev(), file.ino()));
        let Some(output) = identity(&self.output) else { return Ok(()) };
        let name = self.output.display();
        let is_input = self.captures.iter().any(|input| identity(input) == Some(output));
        ensure!(!is_input, "{name} is also an input; give -o another name");
        ensure!(
            self.overwrite || !formats::is_recording(&self.output),
            "{name} holds a recording; give -o another name, or add --overwrite"
        );
        Ok(())
    }
}
