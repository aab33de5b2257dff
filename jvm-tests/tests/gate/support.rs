//! Shared with the gate's benchmark.

use std::path::Path;
use std::process::Command;

use jvm_harness::{Jdk, project};
use serde_json::Value;

pub fn jar() -> String {
    project("java/heapsip.jar").display().to_string()
}

pub fn with_jar(jdk: &Jdk, classes: &Path, main: &str, flags: &[&str]) -> Command {
    let mut java = jdk.tool("java");
    java.args(flags).arg("-cp").arg(format!("{}:{}", classes.display(), jar())).arg(main);
    java
}

/// Runs `check` or `diff`, and returns its exit status and JSON.
pub fn outcome(command: &mut Command) -> (i32, Value) {
    let output = command.args(["--format", "json"]).output().unwrap();
    let json = serde_json::from_slice(&output.stdout);
    let json = json.unwrap_or_else(|_| panic!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)));
    (output.status.code().unwrap(), json)
}
