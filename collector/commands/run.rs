use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use heapsip_proto::options::{Destination, Origin};

use super::numbers;
use crate::process::export::Export;
use crate::process::flight_recorder::Launched;
use crate::process::launch::{Captures, Launch};
use crate::process::operations;
use crate::process::options::{CaptureOptions, name_files};
use crate::report::{say, units};
use crate::{formats, views};

const NO_CAPTURE: &str = "no JVM wrote a capture. Unless a line above says why, the command started none (or \
    only in the background), used a running daemon (try `gradle --no-daemon`), or dropped JAVA_TOOL_OPTIONS, \
    as sudo, ssh and docker do. `heapsip ps` and `heapsip attach PID` reach such JVMs";

#[derive(clap::Args)]
pub struct Args {
    /// How many operations (requests, records) the command performs, for bytes per operation
    #[arg(long, value_name = "N", conflicts_with_all = ["rotate", "collector"])]
    #[arg(value_parser = numbers::operations)]
    ops: Option<u64>,
    /// Also record CPU, locks and ZGC stalls, with the JVM's flight recorder
    #[arg(long, conflicts_with_all = ["rotate", "collector"])]
    jfr: bool,
    /// Java, or anything that starts it, such as mvn or a script
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    capture: CaptureOptions,
}

impl Args {
    pub fn run(mut self) -> Result<ExitCode> {
        let options = self.capture.parse(Origin::Launch)?;
        ensure!(
            self.ops.is_none() || options.delay.is_zero() && options.duration.is_none(),
            "--ops counts the whole command's operations, but --delay and --duration record only part of it. \
             Record it all, or give that part's count to `heapsip report --ops` or `heapsip check --ops`"
        );
        let export = Export::take(&mut self.capture, &options)?;
        let mut launch = Launch::prepare(&self.capture)?;
        let mut recorder = self.jfr.then(|| Launched::prepare(&mut launch, &options)).transpose()?;
        let status = match &mut recorder {
            Some(recorder) => recorder.follow(&launch, || launch.run(&self.command))?,
            None => launch.run(&self.command)?,
        };
        // From here on nothing may change the exit status, which is the command's.
        for pid in launch.still_running().iter().map(|jvm| jvm.pid) {
            say(format!("JVM {pid} has outlived the command; `heapsip stop {pid}` ends its capture"));
        }
        match launch.captures() {
            Some(captures) => {
                self.report(&captures, recorder, export).unwrap_or_else(|error| say(format!("{error:#}")))
            }
            None if matches!(options.destination, Destination::File(_)) => say(NO_CAPTURE),
            None => {}
        }
        Ok(status.into())
    }

    fn report(&self, captures: &Captures, recorder: Option<Launched>, export: Option<Export>) -> Result<()> {
        for jvm in &captures.jvms {
            let files = name_files(&jvm.files);
            let bytes = units::bytes(jvm.bytes as f64);
            match (captures.jvms.len(), jvm.main_class.as_str()) {
                (1, _) => say(format!("wrote {files}")),
                (_, "") => say(format!("wrote {files}: JVM {}, {bytes}", jvm.pid)),
                (_, main) => say(format!("wrote {files}: JVM {}, {main}, {bytes}", jvm.pid)),
            }
        }
        if let Some(recorder) = recorder {
            recorder.save(captures);
        }
        let main = &captures.jvms[captures.main];
        if captures.jvms.len() > 1 {
            say(format!("what follows is JVM {}, which {}", main.pid, captures.why_main()));
        }
        if let Some(Err(error)) = self.ops.map(|count| operations::store_count(&main.files[0], count)) {
            say(format!("{error:#}"));
        }
        let profile = formats::load(&main.files)?;
        export.map_or(Ok(()), |export| export.write(&profile, &main.files[0]))?;
        Ok(views::default_report(&profile, &main.files, None).eprint()?)
    }
}
