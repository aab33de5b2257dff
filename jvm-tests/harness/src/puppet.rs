//! Drives the `Puppet` program, which allocates known amounts when told to.

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;

use crate::{Jdk, Run, Running, agent_path, eventually, heapsip, report};

pub const MIB: f64 = (1 << 20) as f64;

pub struct Puppet {
    jvm: Running,
    jdk: &'static Jdk,
    /// The JVM's working directory.
    pub directory: TempDir,
}

impl Puppet {
    /// With `options`, the agent is loaded at launch; `file=app.heapsip` goes to `capture()`.
    pub fn start(jdk: &'static Jdk, options: Option<&str>, flags: &[&str]) -> Puppet {
        Puppet::start_in(tempfile::tempdir().unwrap(), jdk, options, flags)
    }

    pub fn start_in(directory: TempDir, jdk: &'static Jdk, options: Option<&str>, flags: &[&str]) -> Puppet {
        let agent = options.map(|options| format!("-agentpath:{}={options}", agent_path().display()));
        let flags: Vec<&str> = ["-Xmx64m"].iter().chain(flags).copied().chain(agent.as_deref()).collect();
        let mut jvm = jdk.program("Puppet", &flags).current_dir(&directory).start();
        jvm.expect("ready");
        Puppet { jvm, jdk, directory }
    }

    pub fn order(&mut self, line: &str) {
        self.jvm.send(line);
        self.jvm.expect("done");
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn capture(&self) -> PathBuf {
        self.path("app.heapsip")
    }

    /// Ends the JVM in the ordinary way, and reports on its capture.
    pub fn finish(&mut self, arguments: &[&str]) -> Value {
        assert!(self.jvm.wait().success(), "{}", self.jvm.stderr());
        report(&self.capture(), arguments)
    }

    /// Awaits a report of a growing capture that satisfies `ready`.
    pub fn await_report(&self, name: &str, ready: impl Fn(&Value) -> bool) -> Value {
        eventually("the capture has it", || {
            let output =
                heapsip().arg("report").arg(self.path(name)).args(["--format", "json"]).output().unwrap();
            serde_json::from_slice(&output.stdout).ok().filter(&ready)
        })
    }

    pub fn jcmd(&self, arguments: &[&str]) -> String {
        let mut jcmd = self.jdk.tool("jcmd");
        jcmd.args(["-J-Xint", "-J-XX:+UseSerialGC"]).arg(self.pid().to_string()).args(arguments).succeed()
    }

    /// Loads the agent with jcmd. Returns whether it accepted.
    pub fn load(&self, options: &str) -> bool {
        self.jcmd(&["JVMTI.agent_load", agent_path().to_str().unwrap(), options]).contains("return code: 0")
    }
}

impl Deref for Puppet {
    type Target = Running;

    fn deref(&self) -> &Running {
        &self.jvm
    }
}

impl DerefMut for Puppet {
    fn deref_mut(&mut self) -> &mut Running {
        &mut self.jvm
    }
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual / expected - 1.0).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
