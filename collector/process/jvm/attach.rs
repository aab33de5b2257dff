//! HotSpot's attach protocol, the one that `jcmd` speaks.

use std::fs;
use std::io::{ErrorKind, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use rustix::process::Signal;

use super::filesystem::PATIENCE;
use super::{Jvm, field, in_signal_mask};

const MAX_ARGUMENT_LEN: usize = 1024;
const MAX_REPLY_LEN: u64 = 1 << 20;
const POLL: Duration = Duration::from_millis(10);
/// A JVM younger than this may still be starting, so it is given time to get ready.
const START_UP: Duration = Duration::from_secs(10);

impl Jvm {
    /// Runs a diagnostic command such as `JFR.check` and returns its output. Many commands tell of failure
    /// only there.
    pub fn jcmd(&self, command: &str) -> Result<String> {
        let (status, output) = self.execute("jcmd", [command, "", ""])?;
        ensure!(status == 0, "JVM {} refused {command:?}: {:?}", self.pid, output.trim());
        Ok(output)
    }

    /// Loads the agent from `library`, a path in the JVM's file system, without starting a capture.
    pub(super) fn load(&self, library: &Path) -> Result<()> {
        let (_, output) = self.execute("load", [&library.to_string_lossy(), "true", "standby"])?;
        let (pid, output) = (self.pid, output.trim());
        // Java 8 gives the bare number.
        match output.trim_start_matches("return code: ").parse::<i32>().ok() {
            Some(0) => Ok(()),
            Some(_) => bail!("the agent did not start in JVM {pid}; its reason is on that JVM's stderr"),
            None if output.contains("EnableDynamicAgentLoading") => bail!(
                "JVM {pid} has dynamic agent loading disabled; restart it with -XX:+EnableDynamicAgentLoading, \
                 or {STANDBY}"
            ),
            None => bail!("JVM {pid} could not load the agent: {:?}", output.replace('\n', " ")),
        }
    }

    /// A request is the protocol's version, a name and three arguments. A reply is a status line and text.
    fn execute(&self, operation: &str, arguments: [&str; 3]) -> Result<(i32, String)> {
        let fits = arguments.iter().all(|argument| argument.len() <= MAX_ARGUMENT_LEN);
        ensure!(fits, "a request to a JVM is limited to {MAX_ARGUMENT_LEN} bytes; use shorter paths");
        let (pid, mut socket, mut reply) = (self.pid, self.attach_listener()?, Vec::new());
        let request = format!("1\0{operation}\0{}\0", arguments.join("\0"));
        match socket
            .write_all(request.as_bytes())
            .and_then(|()| socket.take(MAX_REPLY_LEN).read_to_end(&mut reply))
        {
            Err(error) if error.kind() == ErrorKind::WouldBlock => bail!(self.no_answer()),
            Err(error) => {
                bail!("JVM {pid} dropped the request ({error}); run heapsip with its user and group")
            }
            Ok(_) => {}
        }
        let reply = String::from_utf8_lossy(&reply);
        let parts =
            reply.split_once('\n').and_then(|(status, text)| Some((status.parse().ok()?, text.into())));
        parts.with_context(|| format!("JVM {pid} gave no reply; it may have exited"))
    }

    /// The listener starts when the JVM gets SIGQUIT while a trigger file exists.
    fn attach_listener(&self) -> Result<UnixStream> {
        let name = format!(".java_pid{}", self.inner_pid);
        self.check_running()?;
        if let Some(socket) = self.wait_for(&name, || self.ready_for_signal())? {
            return Ok(socket);
        }
        let trigger = format!(".attach_pid{}", self.inner_pid);
        // One that is there already is another tool's, at work now or killed, and serves as well.
        let present = self.open_file(&Path::new("/tmp").join(&trigger)).is_ok();
        let _trigger = (!present).then(|| self.create_temporary(&trigger)).transpose()?;
        self.signal(Signal::QUIT).with_context(|| format!("cannot signal JVM {}", self.pid))?;
        let deadline = Instant::now() + PATIENCE;
        self.wait_for(&name, || Ok(Instant::now() > deadline))?.with_context(|| {
            format!("{}, or it was started with -XX:+DisableAttachMechanism", self.no_answer())
        })
    }

    /// Tries the socket until it answers or `enough` says so.
    fn wait_for(&self, socket: &str, enough: impl Fn() -> Result<bool>) -> Result<Option<UnixStream>> {
        loop {
            ensure!(self.alive(), "JVM {} has exited", self.pid);
            let socket = self.connect(socket)?;
            if socket.is_some() || enough()? {
                return Ok(socket);
            }
            thread::sleep(POLL);
        }
    }

    /// SIGQUIT kills a process that has no handler for it, and makes a JVM without attach dump its threads.
    fn ready_for_signal(&self) -> Result<bool> {
        let pid = self.pid;
        ensure!(
            !self.attach_disabled(),
            "JVM {pid} has attach disabled; restart it without -XX:+DisableAttachMechanism, or {STANDBY}"
        );
        let tasks = fs::read_dir(self.entry("task"))?.flatten();
        let threads: Vec<String> =
            tasks.flat_map(|task| fs::read_to_string(task.path().join("comm"))).collect();
        // The first acts on the signal, and the second starts once the JVM has set up attach.
        let started =
            ["Signal Dispatch\n", "Service Thread\n"].iter().all(|name| threads.iter().any(|t| t == name));
        let ready = started && in_signal_mask(&self.read("status")?, "SigCgt", libc::SIGQUIT);
        let uptime = self.uptime().unwrap_or(START_UP);
        ensure!(
            ready || uptime < START_UP,
            "JVM {pid} does not handle SIGQUIT, which starts attach; under -Xrs it cannot replace a deleted \
             /tmp/.java_pid{}. Restart it, or {STANDBY}",
            self.inner_pid
        );
        // Nothing outside shows the end of start-up, which follows those threads within moments.
        Ok(ready && uptime >= START_UP / 10)
    }

    pub(super) fn check_running(&self) -> Result<()> {
        let stopped = field(&self.read("status").unwrap_or_default(), "State").starts_with(['T', 't']);
        ensure!(!stopped, "JVM {0} is stopped; let it go on with `kill -CONT {0}`", self.pid);
        Ok(())
    }

    pub(super) fn no_answer(&self) -> String {
        format!(
            "JVM {} did not answer in {} s; it may be frozen or in a long pause",
            self.pid,
            PATIENCE.as_secs()
        )
    }
}

const STANDBY: &str = "start it with -agentpath:$(heapsip agent-path)=standby, which needs no attach";
