//! Captures of the program Orders, recorded once for all tests.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use jvm_harness::{Jdk, Run, agent_flag, project};
use tempfile::TempDir;

use crate::support::{jar, with_jar};

pub const OPERATIONS: u64 = 30_000;
pub const PLANTED_BYTES: f64 = 600.0;
pub const MEASURED: [&str; 4] = ["--from", "warm", "--to", "done"];

/// Directories of runs.
pub struct Orders {
    pub base: PathBuf,
    /// The same code under twice the load.
    pub doubled: PathBuf,
    /// With a new site, after an edit that shifts every line, renumbers the lambdas and renames a method.
    pub regressed: PathBuf,
    pub other_collector: PathBuf,
    _directory: TempDir,
}

pub static ORDERS: LazyLock<Orders> = LazyLock::new(|| {
    let (jdk, directory) = (Jdk::newest(), tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    let record = |name: &str, runs: u32, classes: &Path, collector: &str, arguments: String| {
        let captures = directory.path().join(name);
        fs::create_dir(&captures).unwrap();
        for run in 1..=runs {
            let agent = agent_flag(&captures.join(format!("{run}.heapsip")), "interval=16k");
            // Without C2, the bytes do not depend on how far a loaded machine has got with compiling.
            let flags = [&agent, collector, "-Xmx64m", "-XX:TieredStopAtLevel=1"];
            with_jar(jdk, classes, "Orders", &flags).arg("2000").args(arguments.split(' ')).succeed();
        }
        captures
    };
    let (original, edited) = (jdk.compile("Orders", &jar()), compile_edited(jdk, directory.path()));
    let serial = "-XX:+UseSerialGC";
    Orders {
        base: record("base", 3, &original, serial, format!("{OPERATIONS}")),
        doubled: record("doubled", 3, &original, serial, format!("{}", 2 * OPERATIONS)),
        regressed: record("regressed", 3, &edited, serial, format!("{OPERATIONS} new {PLANTED_BYTES}")),
        other_collector: record("other", 1, &original, "-XX:+UseG1GC", format!("{OPERATIONS}")),
        _directory: directory,
    }
});

fn compile_edited(jdk: &Jdk, directory: &Path) -> PathBuf {
    let source = fs::read_to_string(project("jvm-tests/programs/Orders.java")).unwrap();
    let builder = "        StringBuilder text =";
    let edited = source
        .replace("receipt()", "printReceipt()")
        .replace(builder, &format!("        Runnable unused = () -> {{}};\n{builder}"))
        .replace(
            "    static volatile Object sink;",
            "    static Runnable first = () -> {};\n\n    static volatile Object sink;",
        );
    let path = directory.join("Orders.java");
    fs::write(&path, edited).unwrap();
    jdk.tool("javac").args(["-cp", &jar()]).arg(path).succeed();
    directory.into()
}
