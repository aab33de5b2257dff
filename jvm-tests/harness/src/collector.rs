//! A running `heapsip collect`.

use std::fs;
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::{Run, Running, agent_path, heapsip};

pub struct Collector {
    pub process: Running,
    /// Its working directory.
    pub base: TempDir,
}

impl Collector {
    /// Listens on `base/socket` and writes to `base/out`.
    pub fn command(base: &Path, options: &[&str]) -> Command {
        let mut command = heapsip();
        command.current_dir(base).env_remove("HEAPSIP_PUSH_CREDENTIALS");
        command.args(["collect", "--listen", "socket", "--dir", "out"]).args(options);
        command
    }

    pub fn start(options: &[&str]) -> Collector {
        Collector::start_in(tempfile::tempdir().unwrap(), options)
    }

    pub fn start_in(base: TempDir, options: &[&str]) -> Collector {
        Collector::from(&mut Collector::command(base.path(), options), base)
    }

    pub fn from(command: &mut Command, base: TempDir) -> Collector {
        let process = command.start();
        process.await_message("listening on");
        Collector { process, base }
    }

    pub fn socket(&self) -> PathBuf {
        self.base.path().join("socket")
    }

    pub fn out(&self) -> PathBuf {
        self.base.path().join("out")
    }

    pub fn files(&self, ending: &str) -> Vec<PathBuf> {
        files_ending(&self.out(), ending)
    }

    /// The JVM flag that streams to it.
    pub fn agent_flag(&self) -> String {
        format!("-agentpath:{}=collector={}", agent_path().display(), self.socket().display())
    }

    /// Ends it in the ordinary way, and returns all that it said.
    pub fn end(&mut self) -> String {
        self.signal(libc::SIGTERM);
        assert!(self.wait().success() && !self.socket().exists(), "{}", self.stderr());
        self.stderr()
    }
}

impl Deref for Collector {
    type Target = Running;

    fn deref(&self) -> &Running {
        &self.process
    }
}

impl DerefMut for Collector {
    fn deref_mut(&mut self) -> &mut Running {
        &mut self.process
    }
}

/// In order of name.
pub fn files_ending(directory: &Path, ending: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<PathBuf> = paths.filter(|path| path.to_str().unwrap().ends_with(ending)).collect();
    paths.sort();
    paths
}
