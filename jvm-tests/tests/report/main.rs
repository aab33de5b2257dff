//! `heapsip report` and `heapsip export`.

mod arguments;
mod bad_input;
mod exports;
mod kotlin;
mod limits;
mod made_up;
mod made_up_jfr;
mod released;
mod terminal;
mod views;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use jvm_harness::{Jdk, Run, agent_flag, project};
use serde_json::Value;

/// A capture of HiddenCosts on the newest JDK, which the tests share and do not change.
fn hidden_costs() -> &'static Path {
    static CAPTURE: LazyLock<PathBuf> = LazyLock::new(|| {
        let capture = Path::new(env!("CARGO_TARGET_TMPDIR")).join("hidden-costs.heapsip");
        record_hidden_costs(Jdk::newest(), &capture);
        capture
    });
    &CAPTURE
}

fn record_hidden_costs(jdk: &Jdk, capture: &Path) {
    jdk.program("HiddenCosts", &["-Xmx64m", &agent_flag(capture, "interval=16k,overwrite")]).succeed();
}

/// The number of the line of a test program that ends in `// line:NAME`.
fn line_of(program: &str, name: &str) -> usize {
    let source = std::fs::read_to_string(project("jvm-tests/programs").join(program)).unwrap();
    1 + source.lines().position(|line| line.ends_with(&format!("// line:{name}"))).unwrap()
}

fn rows(report: &Value) -> &[Value] {
    report["rows"].as_array().unwrap()
}

fn row<'a>(report: &'a Value, name: &str) -> &'a Value {
    rows(report).iter().find(|row| row["name"] == name).unwrap_or_else(|| panic!("no {name} in {report:#}"))
}

fn bytes(value: &Value) -> u64 {
    value["bytes"].as_u64().unwrap()
}
