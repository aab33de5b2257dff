use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use jvm_harness::{Jdk, Run, Running, eventually, heapsip, jdks, report, row_bytes};
use serde_json::Value;
use tempfile::tempdir;

use crate::readers::jdk_events;
use crate::{SMALL_HEAP, assert_evidence};

const SECRET: &str = "hunter2";

/// Contended, with secrets all round it and with a recording of its own that takes them in.
fn with_secrets(jdk: &Jdk, rounds: &str) -> Command {
    let flags =
        [SMALL_HEAP, "-Dpassword=hunter2", "-XX:StartFlightRecording=name=theirs,filename=theirs.jfr"];
    let mut java = jdk.program("Contended", &flags);
    java.args([rounds, SECRET]);
    java
}

/// `heapsip run --jfr`, with its files in `directory`, and the temporary ones in `tmp` there.
fn run(directory: &Path, options: &[&str], java: &Command) -> Command {
    fs::create_dir(directory.join("tmp")).unwrap();
    let mut run = heapsip();
    run.args(["run", "--jfr", "-o", "app.heapsip"]).args(options).arg("--");
    run.arg(java.get_program()).args(java.get_args()).current_dir(directory);
    run.env("TMPDIR", directory.join("tmp")).env("TOKEN", SECRET);
    run
}

fn holds_secret(file: &Path) -> bool {
    fs::read(file).unwrap().windows(SECRET.len()).any(|bytes| bytes == SECRET.as_bytes())
}

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

fn seconds(capture: &Path, arguments: &[&str]) -> f64 {
    report(capture, arguments)["duration_seconds"].as_f64().unwrap()
}

fn assert_private_evidence(directory: &Path) {
    let (capture, companion) = (directory.join("app.heapsip"), directory.join("app.heapsip.jfr"));
    assert_evidence(&capture);
    assert_eq!(mode(&companion), 0o600);
    assert!(!holds_secret(&companion) && !holds_secret(&capture));
    let named_too = report(&companion, &[capture.to_str().unwrap(), "--event", "cpu"]);
    assert_eq!(named_too["rows"], report(&capture, &["--event", "cpu"])["rows"]);
    let window = seconds(&capture, &["--event", "cpu"]);
    fs::remove_file(companion).unwrap();
    assert_eq!(window, seconds(&capture, &[]));
}

#[test]
fn run_adds_evidence_and_leaves_no_secret_output_or_litter() {
    for jdk in jdks() {
        let directory = tempdir().unwrap();
        let stdout = run(directory.path(), &[], &with_secrets(jdk, "8")).succeed();
        assert!(stdout.lines().all(|line| line.starts_with("round ")), "{jdk:?}: {stdout}");
        assert!(holds_secret(&directory.path().join("theirs.jfr")));
        assert_private_evidence(directory.path());
        assert_eq!(fs::read_dir(directory.path().join("tmp")).unwrap().count(), 0);
    }
}

/// Starts Contended under `run --jfr`. Returns that command and the JVM's pid.
fn start_endless(jdk: &Jdk, directory: &Path, options: &[&str]) -> (Running, String) {
    let (java, mut script) = (jdk.program("Contended", &[SMALL_HEAP]), Command::new("sh"));
    script.args(["-c", "echo pid $$; exec \"$@\" 0", "sh"]).arg(java.get_program()).args(java.get_args());
    let mut run = run(directory, options, &script).start();
    let pid = run.expect("pid");
    (run, pid)
}

#[test]
fn run_keeps_to_a_window_that_starts_late_and_ends_early() {
    const BYTES_PER_ROUND: f64 = 3000.0 * 4016.0;
    for jdk in [&jdks()[0], Jdk::newest()] {
        let directory = tempdir().unwrap();
        let (mut run, pid) = start_endless(jdk, directory.path(), &["--delay", "2s", "--interval", "32k"]);
        run.expect("round 35");
        heapsip().args(["stop", &pid]).succeed();
        let private = eventually("the recorder stops while the JVM runs on", || {
            let places =
                fs::read_dir(directory.path().join("tmp")).unwrap().flatten().map(|entry| entry.path());
            let mut files = places.flat_map(fs::read_dir).flatten().flatten();
            let dump = files.find(|file| file.file_name().to_string_lossy().ends_with("stopped.jfr"))?;
            dump.metadata().ok().filter(|dump| dump.len() > 0)?;
            dump.path().parent().map(Path::to_owned)
        });
        assert_eq!(mode(&private), 0o700);
        assert!(run.wait().success());

        // A round waits once for the monitor, so the two windows must hold the same number of rounds.
        let capture = directory.path().join("app.heapsip");
        let rounds = row_bytes(&report(&capture, &[]), "Contended.allocateLarge") / BYTES_PER_ROUND;
        let locks = report(&capture, &["--event", "lock"]);
        let at_monitor = |row: &&Value| row["name"].as_str().unwrap().starts_with("Contended.enterMonitor");
        let waits =
            locks["rows"].as_array().unwrap().iter().find(at_monitor).unwrap()["samples"].as_f64().unwrap();
        assert!((waits - rounds).abs() < 1.5 + 0.06 * rounds, "{jdk:?}: {waits} waits in {rounds} rounds");
    }
}

#[test]
fn a_killed_jvm_keeps_what_its_recorder_had_flushed() {
    for jdk in Jdk::since(17).take(1) {
        let directory = tempdir().unwrap();
        let (mut run, pid) = start_endless(jdk, directory.path(), &[]);
        run.expect("round 30");
        Command::new("sh").args(["-c", "kill -KILL $0", &pid]).succeed();
        assert_eq!(run.wait().code(), Some(137));
        assert_evidence(&directory.path().join("app.heapsip"));
    }
}

#[test]
fn zgc_stalls_are_recorded() {
    let (jdk, directory) = (Jdk::newest(), tempdir().unwrap());
    let mut java = jdk.program("KnownBytes", &["-XX:+UseZGC", "-Xmx32m"]);
    run(directory.path(), &[], java.arg("0.1")).succeed();
    heapsip().args(["export", "app.heapsip", "-o", "snapshot.jfr"]).current_dir(&directory).succeed();
    assert!(!jdk_events(jdk, &directory.path().join("snapshot.jfr"), "ZAllocationStall").is_empty());
    let timeline =
        heapsip().args(["report", "app.heapsip", "--view", "timeline"]).current_dir(&directory).succeed();
    assert!(timeline.contains("Allocation stalls"), "{timeline}");
}

#[test]
fn attach_adds_evidence_and_leaves_the_jvms_own_recording_running() {
    for jdk in jdks() {
        let directory = tempdir().unwrap();
        let mut java = with_secrets(jdk, "0").env("TOKEN", SECRET).current_dir(&directory).start();
        java.expect("round");
        let pid = java.pid().to_string();
        let arguments = ["attach", &pid, "--jfr", "--duration", "1500ms", "-o", "app.heapsip"];
        heapsip().args(arguments).current_dir(&directory).succeed();
        let recordings = jdk.tool("jcmd").args([&pid, "JFR.check"]).succeed();
        assert!(recordings.contains("theirs") && !recordings.contains("heapsip"), "{recordings}");
        assert!(java.wait().success());
        assert_private_evidence(directory.path());
    }
}

#[test]
fn attach_keeps_the_repository_private_and_the_evidence_of_a_jvm_that_exits() {
    for jdk in [&jdks()[0], Jdk::newest()] {
        let directory = tempdir().unwrap();
        let temporary = tempdir().unwrap();
        let flag = format!("-Djava.io.tmpdir={}", temporary.path().display());
        let mut java = jdk.program("Contended", &[SMALL_HEAP, &flag]).arg("0").start();
        java.expect("round");
        let arguments = ["attach", &java.pid().to_string(), "--jfr", "--duration", "0", "-o", "app.heapsip"];
        let mut attach = heapsip().args(arguments).current_dir(&directory).start();
        let capture = directory.path().join("app.heapsip");
        eventually("a second is captured", || {
            (attach.stderr().contains("samples are flowing") && seconds(&capture, &[]) > 1.0).then_some(())
        });
        let repository = fs::read_dir(&temporary).unwrap().next().unwrap().unwrap().path();
        assert_eq!(mode(&repository), 0o700);
        assert!(java.wait().success() && attach.wait().success(), "{}", attach.stderr());
        assert_evidence(&capture);
    }
}

#[test]
fn jfr_is_refused_where_no_single_capture_would_be_there_to_join() {
    assert!(heapsip().args(["run", "--jfr", "--rotate", "1m", "--", "true"]).fail(2).contains("--rotate"));
}
