use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;
use heapsip_proto::options::Origin;

use crate::process::flight_recorder::Attached;
use crate::process::jvm::Jvm;
use crate::process::options::CaptureOptions;
use crate::process::say;
use crate::process::session::Session;
use crate::report::shell_word;
use crate::{formats, views};

#[derive(clap::Args)]
pub struct Args {
    /// The JVM, as `heapsip ps` lists it
    pid: u32,
    /// Return once the capture has started, and leave it to the agent
    #[arg(long)]
    detach: bool,
    /// Also record CPU, locks and ZGC stalls, with the JVM's flight recorder
    #[arg(long, conflicts_with_all = ["rotate", "collector", "detach"])]
    jfr: bool,
    /// Load libheapsip.so from this absolute path in the JVM's file system, instead of a copy in its /tmp
    #[arg(long, value_name = "PATH")]
    agent: Option<PathBuf>,
    #[command(flatten)]
    capture: CaptureOptions,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (pid, options) = (self.pid, self.capture.parse(Origin::Attach)?);
        ensure!(self.agent.as_ref().is_none_or(|path| path.is_absolute()), "--agent needs an absolute path");
        let jvm = Jvm::open(pid)?;
        jvm.load_agent(self.agent.as_deref())?;
        let recorder = self.jfr.then(|| Attached::start(&jvm, &options)).transpose()?;
        let mut session = Session::start(&jvm, &self.capture)?;

        let length = options.duration.map(|time| format!(" for {}", humantime::format_duration(time)));
        let stop = if self.detach { format!("`heapsip stop {pid}`") } else { "Ctrl-C".into() };
        let file = session.file.as_ref().map(|file| file.to_string_lossy().into_owned());
        let destination = shell_word(file.as_ref().unwrap_or(&session.status.destination));
        say(format!("capturing JVM {pid}{} to {destination}; {stop} ends it", length.unwrap_or_default()));
        if self.detach {
            return Ok(ExitCode::SUCCESS);
        }
        session.watch()?;
        if let Some(files) = session.file.map(|file| [file]) {
            say(format!("wrote {destination}"));
            if let Some(recorder) = recorder {
                recorder.save(&files[0]);
            }
            views::default_report(&formats::load(&files)?, &files, None).print()?;
        } else {
            ensure!(session.status.problem.is_empty(), "the capture did not all reach {destination}");
        }
        Ok(ExitCode::SUCCESS)
    }
}
