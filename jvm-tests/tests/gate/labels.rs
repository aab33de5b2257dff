use std::path::Path;

use jvm_harness::{Jdk, Run, Running, agent_flag, agent_path, jdks, report};
use serde_json::Value;

use crate::support::{jar, with_jar};

fn start(jdk: &Jdk, flags: &[&str]) -> Running {
    let flags = [flags, &["-Xmx128m", "-XX:+UseSerialGC"]].concat();
    let mut program = with_jar(jdk, &jdk.compile("Labelled", &jar()), "Labelled", &flags).start();
    program.expect("ready");
    program
}

fn perform(program: &mut Running, step: &str) {
    program.send(step);
    program.expect("did");
}

fn operations(capture: &Path, step: &str) -> Vec<Value> {
    let report = report(capture, &["--by", "operation", "--from", step, "--to", "done"]);
    report["rows"].as_array().unwrap().clone()
}

/// The slack is for sampling error, and for the futures and threads that carry the work.
fn assert_known_bytes(capture: &Path, step: &str) {
    let rows = operations(capture, step);
    for (name, bytes) in [("checkout", 10_000.0), ("browse 😀", 4000.0), ("[unlabelled]", 8000.0)] {
        let row = rows.iter().find(|row| row["name"] == name).unwrap_or_else(|| panic!("{name}: {rows:#?}"));
        let ratio = row["bytes"].as_f64().unwrap() / 5000.0 / bytes;
        assert!((0.9..1.25).contains(&ratio), "{step} {name}: {ratio}");
        assert!(name == "[unlabelled]" || row["operations"] == 5000, "{row:#}");
    }
}

fn assert_calls_allocate_nothing(program: &mut Running) {
    program.send("calls");
    let bytes: u64 = program.expect("allocated").parse().unwrap();
    // Reading the thread's counter allocates a little, and so may linking a call.
    assert!(bytes < 2000, "400,000 calls allocated {bytes} bytes");
    program.expect("did");
}

#[test]
fn labels_follow_work_to_other_threads_and_are_bounded() {
    for jdk in jdks() {
        let directory = tempfile::tempdir().unwrap();
        let capture = directory.path().join("labels.heapsip");
        let mut program = start(jdk, &[&agent_flag(&capture, "interval=8k")]);
        let steps = if jdk.version >= 21 { &["pool", "virtual"][..] } else { &["pool"] };
        steps.iter().for_each(|step| perform(&mut program, step));
        assert_calls_allocate_nothing(&mut program);
        perform(&mut program, "names");
        assert!(program.wait().success());
        assert_eq!(program.stderr(), "");

        steps.iter().for_each(|step| assert_known_bytes(&capture, step));
        let profile = heapsip::formats::load(&[capture]).unwrap();
        let counts = profile.operation_counts();
        let overflow = counts.iter().find(|(label, _)| profile.operations[**label] == "[table full]");
        assert_eq!(overflow.map(|(_, count)| *count), Some(3000 - 998));
        assert_eq!(counts.len(), 1002);
    }
}

#[test]
fn the_calls_do_nothing_until_an_agent_attaches() {
    for jdk in jdks() {
        let directory = tempfile::tempdir().unwrap();
        let capture = directory.path().join("attached.heapsip");
        let mut program = start(jdk, &["-Xcheck:jni"]);
        perform(&mut program, "pool");
        assert_calls_allocate_nothing(&mut program);
        assert_eq!(program.stderr(), "");

        let mut jcmd = jdk.tool("jcmd");
        jcmd.arg(program.pid().to_string()).arg("JVMTI.agent_load").arg(agent_path());
        jcmd.arg(format!("file:{},interval:8k,duration:0", capture.display())).succeed();
        perform(&mut program, "pool");
        assert!(program.wait().success());
        assert_known_bytes(&capture, "pool");
    }
}
