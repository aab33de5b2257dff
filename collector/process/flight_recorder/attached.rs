//! The recorder of a JVM that was already running.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use heapsip_proto::options::Options;

use super::{HEAD_START, SETTINGS, SETTINGS_NAME, stack_depth, start_arguments};
use crate::process::jvm::{Jvm, Temporary};
use crate::process::say;

/// Should this command be killed, the recorder stops by itself this long after the capture.
const GRACE: Duration = Duration::from_secs(30);

/// Stops the recorder on drop.
pub struct Attached<'a> {
    jvm: &'a Jvm,
    /// None once stopped.
    name: Option<String>,
    /// Opened early, since the JVM's file system may go with the JVM.
    output: File,
    _place: Temporary,
}

impl<'a> Attached<'a> {
    /// Call this before the capture starts, which then does not count what the recorder allocates to start.
    pub fn start(jvm: &'a Jvm, options: &Options) -> Result<Self> {
        let settings = jvm.write_temporary(SETTINGS_NAME, SETTINGS)?;
        let place = jvm.write_temporary("recording.jfr", b"")?;
        let output = jvm.open_file(&place.path())?;
        let first_use = repository(jvm)?.is_none();
        if first_use {
            jvm.jcmd(&format!("JFR.configure stackdepth={}", stack_depth(options)))?;
        }

        let name = format!("heapsip-{:08x}", fastrand::u32(..));
        let mut arguments = start_arguments(&name, &settings.path(), &place.path(), options);
        let limit = options.duration.map(|duration| duration.saturating_add(HEAD_START + GRACE));
        arguments.extend(limit.map(|limit| format!("duration={}s", limit.as_secs())));
        let answer = jvm.jcmd(&format!("JFR.start {}", arguments.join(" ")))?;
        ensure!(
            answer.contains("Started recording") || answer.contains("scheduled to start"),
            "JVM {} cannot start its flight recorder: {:?}; attach without --jfr",
            jvm.pid,
            answer.trim()
        );
        let recorder = Attached { jvm, name: Some(name), output, _place: place };
        if first_use && let Some(directory) = repository(jvm)? {
            jvm.make_private(Path::new(&directory))
                .context("cannot keep other users out of JFR's repository")?;
        }
        Ok(recorder)
    }

    /// Stops the recorder and writes the companion of `capture`.
    pub fn save(mut self, capture: &Path) {
        self.stop();
        super::save(capture, [self.output.try_clone().map_err(Into::into)]);
    }

    /// A JVM that has exited wrote the file as it did.
    fn stop(&mut self) {
        let Some(name) = self.name.take() else { return };
        if let Err(error) = self.jvm.jcmd(&format!("JFR.stop name={name}"))
            && self.jvm.alive()
        {
            say(format!("{error:#}; `jcmd {} JFR.stop name={name}` stops its recorder", self.jvm.pid));
        }
    }
}

impl Drop for Attached<'_> {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Where the JVM keeps its chunks; None before its first recording.
fn repository(jvm: &Jvm) -> Result<Option<String>> {
    let configuration = jvm.jcmd("JFR.configure")?;
    let path = configuration.lines().find_map(|line| line.strip_prefix("Repository path: "));
    Ok(path.filter(|path| path.starts_with('/')).map(String::from))
}
