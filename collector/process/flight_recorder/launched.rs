//! The recorders of the JVMs that `run` starts.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use foldhash::HashSet;
use heapsip_proto::options::Options;
use heapsip_proto::wire::request::Command;
use heapsip_proto::wire::status::State;
use tempfile::TempDir;

use super::{SETTINGS, SETTINGS_NAME, stack_depth, start_arguments};
use crate::process::jvm::Jvm;
use crate::process::launch::{Captures, Launch};
use crate::process::{say, unpack};

const NAME: &str = "heapsip";
const POLL: Duration = Duration::from_secs(1);

pub struct Launched {
    /// Holds each JVM's repository of chunks while it records, and then its dump.
    directory: TempDir,
}

impl Launched {
    /// Adds the flags that start a recorder in every JVM.
    pub fn prepare(launch: &mut Launch, options: &Options) -> Result<Launched> {
        let mut builder = tempfile::Builder::new();
        let directory = builder.prefix("heapsip-jfr-").permissions(Permissions::from_mode(0o700)).tempdir();
        let directory = directory.context("cannot create a directory; set TMPDIR to a writable one")?;
        // Not in that directory: a daemon keeps the flags, and the JVMs that it starts later need the file.
        let settings = unpack::unpack(SETTINGS_NAME, SETTINGS)?;
        for path in [directory.path(), &settings] {
            let plain = path.to_str().is_some_and(|text| !text.contains([',', '"', '\'', '%']));
            ensure!(
                plain,
                "JFR's flags cannot hold the path {path:?}; set TMPDIR and XDG_CACHE_HOME to plainer ones"
            );
        }
        let (repository, depth) = (directory.path().display(), stack_depth(options));
        launch.flags.extend([
            format!(
                "-XX:StartFlightRecording={}",
                start_arguments(NAME, &settings, directory.path(), options).join(",")
            ),
            format!("-XX:FlightRecorderOptions=repository={repository},stackdepth={depth}"),
            // The recorder greets on stdout: JDK 11 as plain VM output, later ones through the log.
            "-XX:+DisplayVMOutputToStderr".into(),
            "-Xlog:jfr*=off".into(),
            "-Xlog:jfr*=error:stderr".into(),
        ]);
        Ok(Launched { directory })
    }

    /// Calls `run`, and meanwhile stops the recorder of each JVM whose capture has ended before the JVM.
    ///
    /// The recorder's own `duration` would not follow `heapsip stop` or `maxsize`, and before JDK 21 it
    /// discards a recording whose file name is left to the JVM.
    pub fn follow<T>(&mut self, launch: &Launch, run: impl FnOnce() -> T) -> T {
        let (running, ended) = mpsc::channel::<()>();
        let outcome = thread::scope(|scope| {
            let recorder = &*self;
            scope.spawn(move || {
                let mut stopped = HashSet::default();
                while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                    for jvm in launch.still_running() {
                        let idle = || {
                            jvm.command(Command::Status(true), None)
                                .is_ok_and(|status| status.state() == State::Idle)
                        };
                        if !stopped.contains(&jvm.pid) && idle() {
                            stopped.insert(jvm.pid);
                            // A recorder that cannot be stopped still dumps when its JVM exits.
                            let _ = recorder.stop(&jvm);
                        }
                    }
                }
            });
            let _running = running;
            run()
        });
        for jvm in launch.still_running() {
            if let Err(error) = self.stop(&jvm) {
                self.directory.disable_cleanup(true);
                say(format!(
                    "JVM {} still records to {}: {error:#}",
                    jvm.pid,
                    self.directory.path().display()
                ));
            }
        }
        outcome
    }

    fn stop(&self, jvm: &Jvm) -> Result<()> {
        if self.dumps(jvm.pid).next().is_none() {
            let file = self.directory.path().join(format!("{}stopped.jfr", dump_prefix(jvm.pid)));
            jvm.jcmd(&format!("JFR.stop name={NAME} filename=\"{}\"", file.display()))?;
        }
        Ok(())
    }

    fn dumps(&self, pid: u32) -> impl Iterator<Item = PathBuf> {
        entries(self.directory.path(), move |name| name.starts_with(&dump_prefix(pid)))
    }

    /// Writes the companion of each capture.
    pub fn save(&self, captures: &Captures) {
        for jvm in &captures.jvms {
            let mut files: Vec<PathBuf> = self.dumps(jvm.pid).collect();
            if files.is_empty() {
                // A JVM that was killed leaves its repository, with all that it had flushed.
                let repositories =
                    entries(self.directory.path(), |name| name.ends_with(&format!("_{}", jvm.pid)));
                files.extend(repositories.flat_map(|repository| entries(&repository, |_| true)));
            }
            super::save(&jvm.files[0], files.iter().map(|path| Ok(File::open(path)?)));
        }
    }
}

/// How a JVM names a dump when it is given only a directory.
fn dump_prefix(pid: u32) -> String {
    format!("hotspot-pid-{pid}-")
}

/// In order of name, which for chunks is that of time.
fn entries<F: Fn(&str) -> bool>(directory: &Path, wanted: F) -> std::vec::IntoIter<PathBuf> {
    let all = fs::read_dir(directory).into_iter().flatten().flatten();
    let named = all.filter(|entry| wanted(&entry.file_name().to_string_lossy()));
    let mut paths: Vec<PathBuf> = named.map(|entry| entry.path()).collect();
    paths.sort();
    paths.into_iter()
}
