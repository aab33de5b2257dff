//! The product, as a user calls it.

use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use heapsip_proto::control;
use heapsip_proto::wire::{Request, Status, request};
use serde_json::Value;

use crate::Run;

/// The binary that cargo built beside the running test or benchmark.
pub fn heapsip() -> Command {
    let test = std::env::current_exe().unwrap();
    Command::new(test.parent().unwrap().with_file_name("heapsip"))
}

pub fn agent_path() -> &'static Path {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| heapsip().arg("agent-path").succeed().trim().into());
    &PATH
}

/// The JVM flag that captures to `file` with more `options`, which may be empty.
pub fn agent_flag(file: &Path, options: &str) -> String {
    format!("-agentpath:{}=file={},{options}", agent_path().display(), file.display())
}

/// `heapsip report --format json`
pub fn report(capture: &Path, arguments: &[&str]) -> Value {
    let json = heapsip().arg("report").arg(capture).args(["--format", "json"]).args(arguments).succeed();
    serde_json::from_str(&json).unwrap()
}

/// The bytes of the rows whose name contains `part`.
pub fn row_bytes(report: &Value, part: &str) -> f64 {
    let rows = report["rows"].as_array().unwrap().iter();
    rows.filter(|row| row["name"].as_str().unwrap().contains(part))
        .map(|row| row["bytes"].as_f64().unwrap())
        .sum()
}

/// One request on the control socket of a JVM's agent, which must grant it.
pub fn ask_agent(pid: u32, command: request::Command) -> Status {
    let socket = UnixStream::connect(Path::new("/tmp").join(control::socket_name(pid))).unwrap();
    let response = control::call(&socket, &Request { command: Some(command) }, None).unwrap();
    assert_eq!(response.error, "");
    response.status.unwrap()
}

pub fn agent_status(pid: u32) -> Status {
    ask_agent(pid, request::Command::Status(true))
}
