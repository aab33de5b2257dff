//! Gets the agent into a JVM, and talks to it there.

use std::io::ErrorKind;
use std::os::fd::BorrowedFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use heapsip_proto::wire::request::Command;
use heapsip_proto::wire::{Request, Status};
use heapsip_proto::{control, framing};

use super::Jvm;
use crate::process::unpack::{self, LIBRARY, LIBRARY_NAME};

impl Jvm {
    /// Loads the agent unless it answers already. `library` overrides where the JVM finds it.
    pub fn load_agent(&self, library: Option<&Path>) -> Result<()> {
        if self.call(Command::Status(true), None)?.is_some() {
            return Ok(());
        }
        self.check_supported()?;
        // A second copy of the library would be a second agent, so one that is mapped comes first.
        if let Some(path) =
            self.agent_library().or(library).map(PathBuf::from).or_else(|| self.shared_library())
        {
            return self.load(&path);
        }
        ensure!(
            !unpack::is_noexec(self.temporary_directory()?)?,
            "the /tmp of JVM {} is mounted noexec, so it cannot load the agent from there; copy the file that \
             `heapsip agent-path` prints to a place where it can, and name that with --agent",
            self.pid
        );
        self.load(&self.write_temporary(LIBRARY_NAME, LIBRARY)?.path())
    }

    /// Sends a command to the agent, with the file that a started capture should go to.
    pub fn command(&self, command: Command, file: Option<BorrowedFd<'_>>) -> Result<Status> {
        let absent =
            || format!("no agent answers in JVM {0}; `heapsip attach {0}` starts a capture", self.pid);
        self.call(command, file)?.with_context(absent)
    }

    /// None if no agent listens.
    fn call(&self, command: Command, file: Option<BorrowedFd<'_>>) -> Result<Option<Status>> {
        self.check_running()?;
        let Some(socket) = self.connect(&control::socket_name(self.inner_pid))? else { return Ok(None) };
        let response = match control::call(&socket, &Request { command: Some(command) }, file) {
            Err(framing::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                bail!(self.no_answer())
            }
            other => other.with_context(|| format!("the agent in JVM {} did not answer", self.pid))?,
        };
        ensure!(
            response.error.is_empty(),
            "JVM {}: {}",
            self.pid,
            response.error.replace(char::is_control, " ")
        );
        Ok(Some(response.status.unwrap_or_default()))
    }

    /// Our own unpacked library, if the JVM can load that same file. Then `jcmd` with the path that
    /// `agent-path` prints reaches the same agent.
    fn shared_library(&self) -> Option<PathBuf> {
        let path = unpack::library().ok()?;
        let file = self.as_owner(|| self.open_file(&path)).ok()?;
        let (ours, theirs) = (path.metadata().ok()?, file.metadata().ok()?);
        let same = (ours.dev(), ours.ino()) == (theirs.dev(), theirs.ino());
        (same && !unpack::is_noexec(file).ok()?).then_some(path)
    }
}
