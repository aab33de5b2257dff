use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use jvm_harness::{Jdk, Run, Running, eventually, have, heapsip, jdks};
use tempfile::tempdir;

use crate::support::*;

fn run_in(directory: &Path, options: &[&str]) -> Command {
    let mut command = heapsip();
    command.current_dir(directory).arg("run").args(options).arg("--");
    command
}

/// Runs `script` with the command that starts Steady as its arguments.
fn script_in(directory: &Path, options: &[&str], script: &str) -> Command {
    let mut command = run_in(directory, options);
    command.args(["sh", "-c", script, "sh"]).args(words(&steady(Jdk::newest(), &[])));
    command
}

#[test]
fn it_captures_reports_and_keeps_stdout_and_the_exit_status() {
    for jdk in jdks() {
        let directory = tempdir().unwrap();
        let output = run_in(directory.path(), &[]).args(words(steady(jdk, &[]).arg("7"))).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(7), "{stderr}");
        let pid = stdout.strip_prefix("ready ").unwrap().strip_suffix("\ngoodbye\n").unwrap();
        let name = format!("heapsip-{pid}.heapsip");
        assert_mentions(&stderr, &["Steady.work", &format!("wrote {name}"), &format!(" {name} ")]);
        assert_whole_capture_of_steady(&directory.path().join(&name));
        assert_eq!(directory.path().join(name).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_script_gives_a_capture_per_jvm_wherever_it_goes_and_whatever_the_path() {
    let base = public_directory(&[]);
    let directory = base.path().join("it's \"odd\", 100%p");
    fs::create_dir(&directory).unwrap();
    let mut run = script_in(&directory, &["-o", "a, b.heapsip"], r#"cd / && "$1" -version && "$@""#);
    run.env("JAVA_TOOL_OPTIONS", "-Dkept='a b'").env("JDK_JAVA_OPTIONS", "-XshowSettings:properties");
    let stderr = run.env("XDG_CACHE_HOME", &directory).fail(0);
    assert_mentions(&stderr, &["kept = a b", "wrote 'a, b-2.heapsip'", "allocated most"]);
    assert_eq!(files_ending(&directory, ".heapsip").len(), 2);
    assert_whole_capture_of_steady(&directory.join("a, b.heapsip"));
}

#[test]
fn the_name_of_an_export_gives_that_export_and_a_capture() {
    let directory = tempdir().unwrap();
    let path = |name: &str| directory.path().join(name);
    fs::write(path("app.jfr"), "earlier").unwrap();
    for (asked, capture, export, start) in [
        ("app.jfr", "app.heapsip", "app-2.jfr", &b"FLR\0"[..]),
        ("v1.2.PB.gz", "v1.2.heapsip", "v1.2.PB.gz", b"\x1f\x8b"),
    ] {
        let stderr = script_in(directory.path(), &["-o", asked], r#""$@""#).fail(0);
        assert_mentions(&stderr, &[&format!("wrote {export}"), "Steady.work"]);
        assert_whole_capture_of_steady(&path(capture));
        assert!(fs::read(path(export)).unwrap().starts_with(start));
    }
    assert_eq!(fs::read(path("app.jfr")).unwrap(), b"earlier");
}

#[test]
fn maven_is_captured() {
    if have("mvn") {
        let directory = tempdir().unwrap();
        run_in(directory.path(), &["-o", "mvn.heapsip", "--interval", "16k"])
            .args(["mvn", "-version"])
            .succeed();
        let report = jvm_harness::report(&directory.path().join("mvn.heapsip"), &["--by", "stack"]);
        assert!(jvm_harness::row_bytes(&report, "org.codehaus.plexus") > 0.0, "{report}");
    }
}

#[test]
fn an_earlier_capture_goes_only_when_asked_and_replaced() {
    let directory = tempdir().unwrap();
    let (directory, file) = (directory.path(), directory.path().join("app.heapsip"));
    fs::write(&file, "earlier").unwrap();
    assert_mentions(
        &script_in(directory, &["-o", "app.heapsip"], r#""$@""#).fail(0),
        &["wrote app-2.heapsip"],
    );
    let overwrite = ["-o", "app.heapsip", "--overwrite"];
    assert_mentions(&run_in(directory, &overwrite).arg("no-such-command").fail(2), &["no-such-command"]);
    assert_eq!(fs::read(&file).unwrap(), b"earlier");

    script_in(directory, &overwrite, r#""$@" && "$@""#).succeed();
    let captures = files_ending(directory, "");
    assert_eq!(captures.len(), 3, "{captures:?}");
    captures.iter().for_each(|capture| assert_whole_capture_of_steady(capture));
}

#[test]
fn sigterm_reaches_the_jvm_with_or_without_exec() {
    for script in [r#"exec "$@""#, r#""$@"; exit 1"#] {
        let directory = tempdir().unwrap();
        let mut run = ready(&mut script_in(directory.path(), &["-o", "app.heapsip"], script));
        run.signal(libc::SIGTERM);
        run.expect("goodbye");
        assert_eq!(run.wait().code(), Some(143));
        assert_mentions(&run.stderr(), &["Steady.work"]);
        assert_whole_capture_of_steady(&directory.path().join("app.heapsip"));
    }
}

/// Counts SIGINTs until SIGUSR1 comes.
const COUNTER: &str = r#"trap 'n=$((n + 1)); echo; echo "interrupted"' INT; trap 'echo "count $n"; exit' USR1
    trap 'echo settled' USR2; echo "parent $PPID"; while :; do sleep 0.05; done"#;

fn kill(signal: &str, target: &str) {
    Command::new("sh").args(["-c", &format!("kill -{signal} {target}")]).succeed();
}

#[test]
fn a_signal_to_the_process_group_arrives_once_and_hides_no_later_one() {
    let directory = tempdir().unwrap();
    let mut run = run_in(directory.path(), &[]).args(["sh", "-c", COUNTER]).process_group(0).start();
    let pid = run.expect("parent");
    // SIGUSR2 goes through only once heapsip is in its loop, and has done with the signals before it.
    let settle = |run: &mut Running| {
        run.signal(libc::SIGUSR2);
        run.expect("settled");
    };
    for _ in 0..2 {
        settle(&mut run);
        run.signal(libc::SIGSTOP);
        kill("INT", &format!("-{pid}"));
        run.expect("interrupted");
        run.signal(libc::SIGCONT);
    }
    settle(&mut run);
    run.signal(libc::SIGINT);
    run.signal(libc::SIGUSR1);
    assert_eq!(run.expect("count"), "3");
    run.wait();
}

#[test]
fn ctrl_c_on_a_terminal_arrives_once() {
    if !have("script") {
        return;
    }
    let directory = tempdir().unwrap();
    fs::write(directory.path().join("count.sh"), COUNTER).unwrap();
    let mut terminal = Command::new("script");
    terminal.args(["-qec", r#"trap : INT; "$HEAPSIP" run -- sh count.sh; exit"#, "/dev/null"]);
    terminal.env("HEAPSIP", heapsip().get_program()).env("SHELL", "/bin/sh").current_dir(&directory);
    let mut terminal = terminal.start();
    let run = terminal.expect("parent");
    // While heapsip is stopped a second SIGINT cannot merge with the first.
    kill("STOP", &run);
    terminal.send("\x03");
    terminal.expect("interrupted");
    kill("CONT", &run);
    kill("USR1", &run);
    assert_eq!(terminal.expect("count"), "1");
}

#[test]
fn nohup_still_holds_for_the_command() {
    let directory = tempdir().unwrap();
    let run = script_in(directory.path(), &[], "kill -HUP $$; echo survived");
    assert_eq!(Command::new("nohup").args(words(&run)).current_dir(&directory).succeed(), "survived\n");
}

#[test]
fn a_jvm_that_outlives_the_command_goes_on_capturing() {
    let directory = tempdir().unwrap();
    let script = r#"exec 3<&0; "$@" <&3 & until [ -e leave ]; do sleep 0.05; done"#;
    let mut run = script_in(directory.path(), &["-o", "app.heapsip"], script).start();
    let pid = run.expect("ready");
    fs::write(directory.path().join("leave"), "").unwrap();
    run.await_message(&format!("`heapsip stop {pid}`"));
    eventually("run ends", || (!run.alive()).then_some(()));
    on("stop", pid.parse().unwrap()).succeed();
    assert_whole_capture_of_steady(&directory.path().join("app.heapsip"));
}

#[test]
fn the_count_of_operations_is_stored_in_the_capture() {
    let directory = tempdir().unwrap();
    script_in(directory.path(), &["-o", "app.heapsip", "--ops", "1000"], r#""$@""#).succeed();
    let file = directory.path().join("app.heapsip");
    assert_whole_capture_of_steady(&file);
    let profile = heapsip::formats::load(&[file]).unwrap();
    assert_eq!(
        profile.recordings[0].spans.iter().flat_map(|span| span.operations.values()).sum::<u64>(),
        1000
    );
}

#[test]
fn a_command_without_a_jvm_is_explained_and_keeps_its_status() {
    let directory = tempdir().unwrap();
    assert_mentions(&script_in(directory.path(), &[], "exit 3").fail(3), &["no JVM wrote a capture"]);
    script_in(directory.path(), &[], "kill -KILL $$").fail(137);
}

#[test]
fn mistakes_are_named_before_the_command_starts() {
    let directory = tempdir().unwrap();
    for (options, message) in [
        (["--intervall", "1k"], "--interval"),
        (["--interval", "lots"], "not a size"),
        (["--duration", "30"], "30s"),
        (["-o", "missing/app.heapsip"], "cannot write captures to"),
        (["-o", "."], "is a directory"),
        (["-o", "/dev/null"], "is a device"),
        (["-o", "-"], "cannot go to stdout"),
        (["-o", "app.JSON"], "not a .json file"),
        (["--ops=5", "--rotate=1m"], "cannot be used with"),
        (["--ops=5", "--duration=1s"], "only part of it"),
        (["--ops=5", "--delay=1s"], "only part of it"),
        (["--file=app.html", "--rotate=1m"], "end -o in .heapsip"),
    ] {
        assert_mentions(&script_in(directory.path(), &options, "touch started").fail(2), &[message]);
    }
    assert_mentions(&run_in(directory.path(), &[]).arg("touch started").fail(2), &["without quotes"]);
    assert!(files_ending(directory.path(), "").is_empty());
}
