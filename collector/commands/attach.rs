use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::ensure;
use heapsip_proto::options::{Destination, Origin};
use heapsip_proto::wire::Status;

use crate::process::export::Export;
use crate::process::flight_recorder::Attached;
use crate::process::jvm::Jvm;
use crate::process::options::{CaptureOptions, name_files, shortened};
use crate::process::session::Session;
use crate::profile::Profile;
use crate::report::{say, shell_word};
use crate::{formats, views};

#[derive(clap::Args)]
pub struct Args {
    /// The JVM, as `heapsip ps` lists it
    #[arg(value_parser = super::numbers::pid)]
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
    pub fn run(mut self) -> anyhow::Result<ExitCode> {
        let (pid, options) = (self.pid, self.capture.parse(Origin::Attach)?);
        ensure!(self.agent.as_ref().is_none_or(|path| path.is_absolute()), "--agent needs an absolute path");
        let export = Export::take(&mut self.capture, &options)?;
        ensure!(
            export.is_none() || !self.detach,
            "--detach leaves nothing behind to export: end -o in .heapsip, and use `heapsip export` later"
        );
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
            let profile = formats::load(&files)?;
            export.map_or(Ok(()), |export| export.write(&profile, &files[0]))?;
            views::default_report(&profile, &files, None).print()?;
        } else {
            if options.rotate.is_some() && matches!(options.destination, Destination::File(_)) {
                report_series(&session.status)?;
            }
            ensure!(session.status.problem.is_empty(), "the capture did not all reach {destination}");
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The JVM wrote these files itself, so they may be in a file system that is not ours.
fn report_series(status: &Status) -> anyhow::Result<()> {
    let files: Vec<PathBuf> =
        formats::series_of(Path::new(&status.destination)).iter().map(|file| shortened(file)).collect();
    let is_ours =
        |profile: &Profile| profile.recordings.iter().any(|it| it.header.recording == status.recording);
    let Some(profile) = formats::load(&files).ok().filter(is_ours) else {
        let last = shell_word(&status.destination);
        say(format!(
            "wrote files up to {last} in the JVM's file system; copy them here for `heapsip report`"
        ));
        return Ok(());
    };
    say(format!("wrote {}", name_files(&files)));
    Ok(views::default_report(&profile, &files, None).print()?)
}
