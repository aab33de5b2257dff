//! Runs the `Stress` program, for tests and benchmarks of the agent.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::{Jdk, Run, agent_flag, cached, eventually, report};

pub const COLLECTORS: [&str; 5] = ["Serial", "Parallel", "G1", "Z", "Shenandoah"];
pub const COMPILERS: [&str; 3] = ["-Xint", "-XX:TieredStopAtLevel=1", "-XX:+TieredCompilation"];

impl Jdk {
    /// The loads that this JDK cannot run are left out.
    pub fn stress(&self, flags: &[&str], loads: &[&str]) -> Command {
        let classes = self.compile("Stress", ".");
        let directory = cached("stress-agent", &classes, |directory| {
            fs::write(directory.join("manifest"), "Premain-Class: Stress\nCan-Redefine-Classes: true\n")
                .unwrap();
            self.tool("jar").args(["cfm", "agent.jar", "manifest"]).current_dir(directory).succeed();
        });
        let redefiner = format!("-javaagent:{}", directory.join("agent.jar").display());
        let mut java = self.program("Stress", &[flags, &[&redefiner]].concat());
        java.args(loads.iter().filter(|load| self.version >= 21 || !load.contains("virtual")));
        java
    }

    /// Compares the two walkers until that has been done `samples` times and each load has had `rounds` rounds.
    /// Returns the capture's effort and all that the JVM printed to stderr.
    pub fn verify_walker(&self, flags: &[&str], samples: u64, rounds: u32) -> (Value, String) {
        let directory = tempfile::tempdir().unwrap();
        let capture = directory.path().join("verify.heapsip");
        let agent = agent_flag(&capture, "walker=verify,interval=8k");
        let loads = ["frames", "deopt", "classes", "redefine", "virtual", "virtual-frozen"];
        let flags = [flags, &[&agent, "-Xmx512m", "-XX:+DisplayVMOutputToStderr"]].concat();
        let mut jvm = self.stress(&flags, &loads).start();
        for _ in 0..if self.version >= 21 { 6 } else { 4 } {
            while !jvm.expect("round ").ends_with(&format!(" {rounds}")) {}
        }
        eventually("enough samples are checked", || {
            let effort = effort(&capture);
            let enough = effort["checked_samples"].as_u64().unwrap() >= samples || effort["mismatches"] != 0;
            (enough || !jvm.alive()).then_some(()).or_else(|| {
                // Reading the capture competes with the JVM that writes it.
                std::thread::sleep(std::time::Duration::from_millis(400));
                None
            })
        });
        assert!(jvm.wait().success(), "{}", jvm.stderr());
        (effort(&capture), jvm.stderr())
    }
}

fn effort(capture: &Path) -> Value {
    report(capture, &["--by", "class", "--top", "1"])["effort"].take()
}
