//! What these tests share.

use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

pub use jvm_harness::files_ending;
use jvm_harness::{Jdk, Run, Running, have, heapsip, report, require, row_bytes};
use tempfile::TempDir;

/// A small heap and a quick start.
pub const SMALL: [&str; 3] = ["-Xmx32m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"];
pub const NOBODY: u32 = 65534;

pub fn steady(jdk: &Jdk, flags: &[&str]) -> Command {
    jdk.program("Steady", &[&SMALL, flags].concat())
}

pub fn ready(command: &mut Command) -> Running {
    let mut running = command.start();
    running.expect("ready");
    running
}

/// The program and its arguments, to hand to another command.
pub fn words(command: &Command) -> Vec<&OsStr> {
    [command.get_program()].into_iter().chain(command.get_args()).collect()
}

/// `heapsip VERB PID`
pub fn on(verb: &str, pid: u32) -> Command {
    let mut command = heapsip();
    command.args([verb, &pid.to_string()]);
    command
}

/// Runs `attach` until samples flow, ends it as Ctrl-C does, and checks the capture.
pub fn capture_until_samples_flow(attach: &mut Command, file: &Path) {
    let mut attach = attach.args(["--duration", "10m", "-o"]).arg(file).start();
    attach.await_message("samples are flowing");
    attach.signal(libc::SIGINT);
    assert!(attach.wait().success(), "{}", attach.stderr());
    assert_whole_capture_of_steady(file);
}

pub fn assert_whole_capture_of_steady(capture: &Path) {
    let report = report(capture, &[]);
    assert!(report["complete"] == true && row_bytes(&report, "Steady.work") > 0.0, "{capture:?}: {report}");
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "expected {parts:?} in:\n{text}");
}

pub fn can_switch_users() -> bool {
    require(rustix::process::geteuid().is_root(), "root") && have("setpriv")
}

pub fn can_unshare() -> bool {
    let works = || Command::new("unshare").args(["--mount", "true"]).status().unwrap().success();
    can_switch_users() && have("unshare") && require(works(), "the right to make namespaces")
}

pub fn as_nobody(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("setpriv");
    command.args([format!("--reuid={NOBODY}"), format!("--regid={NOBODY}"), "--clear-groups".into()]);
    command.arg(program);
    command
}

/// A directory under `/tmp` that every user can read, with copies of `files`.
pub fn public_directory(files: &[&Path]) -> TempDir {
    let directory = tempfile::tempdir_in("/tmp").unwrap();
    fs::set_permissions(&directory, Permissions::from_mode(0o755)).unwrap();
    for file in files {
        // In another process: a descriptor open for writing here could leak into a fork and block `exec`.
        Command::new("install").arg(file).arg(directory.path()).succeed();
    }
    directory
}

pub fn steady_class(jdk: &Jdk) -> PathBuf {
    jdk.compile("Steady", ".").join("Steady.class")
}
