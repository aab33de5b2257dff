//! Runs a command so that every JVM it starts, however indirectly, loads the agent.

mod captures;
mod relay;
mod witness;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;
use std::{env, fs};

use anyhow::{Context, Result};
use heapsip_proto::files::{self, MANIFEST_VARIABLE};
use heapsip_proto::options::{Destination, Origin};
use indexmap::IndexMap;
use rustix::fs::Access;
use tempfile::NamedTempFile;

use super::jvm::Jvm;
use super::options::CaptureOptions;
use super::unpack;
pub use captures::{Captured, Captures};

const FLAGS_VARIABLE: &str = "JAVA_TOOL_OPTIONS";

pub struct Launch {
    /// Given to every JVM, the agent's first.
    pub flags: Vec<String>,
    /// Whether all JVMs are told the same file name, so that the later ones number theirs.
    one_name: bool,
    manifest: NamedTempFile,
    replaced: Option<PathBuf>,
}

impl Launch {
    /// Finds every mistake that can be found before the command starts.
    pub fn prepare(given: &CaptureOptions) -> Result<Launch> {
        let (options, mut given) = (given.parse(Origin::Launch)?, given.clone());
        let (mut one_name, mut replaced) = (false, None);
        if let Destination::File(pattern) = &options.destination {
            let [path, other] = [1, 2].map(|pid| files::expand(pattern, pid, SystemTime::UNIX_EPOCH));
            let directory = path.parent().unwrap_or(&path);
            rustix::fs::access(directory.join("."), Access::WRITE_OK)
                .with_context(|| format!("cannot write captures to {}", directory.display()))?;
            one_name = path == other && options.rotate.is_none();
            if options.overwrite && one_name {
                // Left to the agents, each JVM would wipe out the capture of the one before it.
                given.set("overwrite", "off".into());
                replaced = Some(path).filter(|path| path.is_file());
            }
        }
        let flags = vec![format!("-agentpath:{}={}", unpack::library()?.display(), given.text())];
        let manifest = NamedTempFile::with_prefix("heapsip-run-");
        let manifest =
            manifest.context("cannot create a temporary file; set TMPDIR to a writable directory")?;
        Ok(Launch { flags, one_name, manifest, replaced })
    }

    /// Runs `command` to its end, and returns its exit status as a shell would give it.
    pub fn run(&self, command: &[OsString]) -> Result<u8> {
        let (program, arguments) = command.split_first().context("name a command to run")?;
        let mut flags =
            OsString::from(self.flags.iter().map(|flag| quote(flag)).collect::<Vec<_>>().join(" "));
        if let Some(theirs) = env::var_os(FLAGS_VARIABLE) {
            flags.extend([" ".into(), theirs]);
        }
        // Moved aside, and back if no JVM takes its place, so that a mistyped command costs no capture.
        let aside = self.replaced.as_ref().map(|path| move_aside(path)).transpose()?;
        let mut command = Command::new(program);
        command.args(arguments).env(FLAGS_VARIABLE, flags).env(MANIFEST_VARIABLE, self.manifest.path());
        let status = relay::run(&mut command, || self.still_running());
        if let Some((earlier, path)) = aside.zip(self.replaced.as_ref()) {
            let _ = earlier.persist_noclobber(path);
        }
        status
    }

    /// The files that each JVM has written and still has, by its pid, in order of start.
    fn jvms(&self) -> IndexMap<u32, Vec<PathBuf>> {
        let mut jvms = IndexMap::<u32, Vec<PathBuf>>::new();
        let manifest = fs::read(&self.manifest).unwrap_or_default();
        for (pid, path) in files::announced(&manifest).filter(|(_, path)| path.exists()) {
            jvms.entry(pid).or_default().push(path);
        }
        jvms
    }

    pub fn still_running(&self) -> Vec<Jvm> {
        // By now the pid could be another process's.
        let ours =
            |jvm: &Jvm| jvm.variable(MANIFEST_VARIABLE).is_some_and(|path| *self.manifest.path() == *path);
        self.jvms().into_keys().flat_map(Jvm::open).filter(ours).collect()
    }

    /// None if no JVM wrote a capture that can be read.
    pub fn captures(&self) -> Option<Captures> {
        let mut captures = Captures::read(self.jvms())?;
        if self.one_name {
            captures.give_main_the_first_name();
        }
        Some(captures)
    }
}

fn move_aside(path: &Path) -> Result<tempfile::TempPath> {
    let aside = NamedTempFile::with_prefix_in("replaced-", path.parent().unwrap_or(path))?.into_temp_path();
    fs::rename(path, &aside).with_context(|| format!("cannot overwrite {}", path.display()))?;
    Ok(aside)
}

/// The JVM splits the variable at white space outside quotes, and knows no escapes.
fn quote(flag: &str) -> String {
    if flag.contains(|c: char| c.is_whitespace() || c == '"' || c == '\'') {
        format!("\"{}\"", flag.replace('"', "\"'\"'\""))
    } else {
        flag.into()
    }
}
