//! Runs the program in heapsip.jar under the agent.

use std::ffi::OsString;
use std::io::{Read, Seek};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use heapsip_proto::files;

use crate::formats;
use crate::process::unpack;
use crate::profile::Profile;

pub const PROGRAM: &str = "heapsip.selftest.KnownSites";
/// A JVM that takes longer is waiting for something, such as a debugger.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Java {
    launcher: PathBuf,
    flags: Vec<OsString>,
    library: PathBuf,
    jar: PathBuf,
    /// Epsilon frees nothing, so the program must fit in the heap.
    never_collects: bool,
}

pub struct Trial {
    pub profile: Profile,
    /// Each method of the program that allocates, and how many objects it made.
    pub truth: Vec<(String, u64)>,
}

impl Java {
    /// An error here is the user's to mend, and no failed control.
    pub fn check(path: PathBuf, flags: Vec<OsString>) -> Result<Java> {
        let inside = [path.join("bin/java"), path.join("java")].into_iter().find(|java| java.is_file());
        let launcher = inside.unwrap_or(path);
        let main_option = |flag: &&OsString| ["-jar", "-m", "--module"].iter().any(|option| flag == option);
        if let Some(option) = flags.iter().find(main_option) {
            bail!("selftest runs a program of its own; leave out {} and what follows", option.display());
        }
        let output =
            finish(Command::new(&launcher).args(&flags).args(["-XX:+PrintCommandLineFlags", "-version"]))
                .with_context(|| {
                    format!("cannot run {}; check --java and the JVM flags", launcher.display())
                })?;
        let never_collects = output.contains("-XX:+UseEpsilonGC");
        Ok(Java { launcher, flags, library: unpack::library()?, jar: unpack::jar()?, never_collects })
    }

    /// The program stops after `time` or `bytes`, whichever comes first.
    pub fn profile(&self, options: &str, time: Duration, bytes: u64) -> Result<Trial> {
        let directory = tempfile::tempdir().context("cannot make a temporary directory")?;
        let capture = directory.path().join("selftest.heapsip");
        let file = files::escape(&capture.to_string_lossy());
        let mut java = Command::new(&self.launcher);
        java.args(&self.flags).arg(format!("-agentpath:{}=file={file},{options}", self.library.display()));
        java.arg("-cp").arg(&self.jar).arg(PROGRAM).args([time.as_millis().to_string(), bytes.to_string()]);
        let output = finish(java.arg(if self.never_collects { "0.4" } else { "0" }))
            .context("The JVM did not run the test program under the agent")?;
        ensure!(capture.exists(), "The agent wrote no capture. The JVM printed: {}", last_lines(&output));
        let truth = |line: &str| {
            let (method, objects) = line.strip_prefix("truth ")?.split_once(' ')?;
            Some((method.into(), objects.parse().ok()?))
        };
        Ok(Trial { profile: formats::load(&[capture])?, truth: output.lines().filter_map(truth).collect() })
    }
}

/// Insists on success, and returns stdout and stderr as one.
fn finish(command: &mut Command) -> Result<String> {
    let mut log = tempfile::tempfile().context("cannot make a temporary file")?;
    let mut child = command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?).spawn()?;
    let deadline = Instant::now() + PATIENCE;
    while child.try_wait()?.is_none() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(10));
    }
    let Some(status) = child.try_wait()? else {
        child.kill()?;
        child.wait()?;
        bail!("it had not ended after {} s", PATIENCE.as_secs());
    };
    let mut output = Vec::new();
    log.rewind()?;
    log.read_to_end(&mut output)?;
    let output = String::from_utf8_lossy(&output).into_owned();
    ensure!(status.success(), "it ended with {status}, after printing: {}", last_lines(&output));
    Ok(output)
}

fn last_lines(output: &str) -> String {
    let lines: Vec<&str> =
        output.lines().filter(|line| !line.is_empty() && !line.starts_with("truth ")).collect();
    lines[lines.len().saturating_sub(6)..].join(" / ")
}
