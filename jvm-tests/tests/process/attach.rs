use std::fs;
use std::path::Path;

use jvm_harness::{Jdk, Run, agent_path, eventually, heapsip, jdks};
use tempfile::tempdir;

use crate::support::*;

fn await_idle(pid: u32) {
    eventually("the capture ends", || on("status", pid).succeed().contains("idle").then_some(()));
}

#[test]
fn attach_needs_no_jdk_and_ends_on_ctrl_c() {
    for jdk in jdks() {
        let (directory, mut jvm) = (tempdir().unwrap(), ready(&mut steady(jdk, &[])));
        assert_mentions(&on("status", jvm.pid()).succeed(), &["not loaded"]);
        capture_until_samples_flow(
            on("attach", jvm.pid()).env_clear(),
            &directory.path().join("a, %.heapsip"),
        );
        assert_mentions(&on("status", jvm.pid()).succeed(), &["idle"]);
        assert!(!Path::new(&format!("/tmp/.attach_pid{}", jvm.pid())).exists());
        assert!(jvm.wait().success());
    }
}

#[test]
fn a_timed_capture_reports_and_overwrites_only_when_asked() {
    let (directory, mut jvm) = (tempdir().unwrap(), ready(&mut steady(Jdk::newest(), &[])));
    let file = directory.path().join("app.heapsip");
    fs::write(&file, "earlier").unwrap();
    let attach = |more: &[&str]| {
        let mut attach = on("attach", jvm.pid());
        attach.current_dir(&directory).args(["-o", "app.heapsip", "--duration", "1s"]).args(more).succeed()
    };
    assert_mentions(&attach(&[]), &["Steady.work", "app-2.heapsip"]);
    assert_eq!(fs::read(&file).unwrap(), b"earlier");
    attach(&["--overwrite"]);
    assert_whole_capture_of_steady(&file);
    assert_eq!(files_ending(directory.path(), "").len(), 2);
    jvm.wait();
}

#[test]
fn status_mark_and_stop_steer_a_detached_capture() {
    let (directory, mut jvm) = (tempdir().unwrap(), ready(&mut steady(Jdk::newest(), &[])));
    let (pid, file) = (jvm.pid(), directory.path().join("app.heapsip"));
    assert_mentions(&on("stop", pid).fail(2), &["no agent"]);
    on("attach", pid).args(["--detach", "--duration", "0", "-o"]).arg(&file).succeed();
    eventually("samples come", || (!on("status", pid).succeed().contains(" 0 samples")).then_some(()));
    assert_mentions(&on("status", pid).succeed(), &["recording", "app.heapsip"]);

    assert_mentions(&on("attach", pid).arg("--overwrite").arg("-o").arg(&file).fail(2), &["already"]);
    assert_eq!(files_ending(directory.path(), ""), [file.as_path()]);
    on("mark", pid).arg("warm").succeed();
    // As a cleaner of old files would.
    fs::remove_file(format!("/tmp/.heapsip_pid{pid}")).unwrap();
    assert_mentions(&on("stop", pid).succeed(), &["idle"]);
    on("mark", pid).arg("late").fail(2);

    assert_whole_capture_of_steady(&file);
    let profile = heapsip::formats::load(&[file]).unwrap();
    let marks: Vec<&str> =
        profile.recordings[0].spans.iter().filter_map(|span| span.mark.as_deref()).collect();
    assert_eq!(marks, ["warm"]);
    jvm.wait();
}

#[test]
fn a_killed_heapsip_leaves_nothing_running() {
    let (directory, mut jvm) = (tempdir().unwrap(), ready(&mut steady(Jdk::newest(), &[])));
    let file = directory.path().join("app.heapsip");
    let attach = on("attach", jvm.pid()).args(["--duration", "2s", "-o"]).arg(&file).start();
    attach.await_message("capturing JVM");
    drop(attach);
    await_idle(jvm.pid());
    assert_whole_capture_of_steady(&file);
    jvm.wait();
}

#[test]
fn the_exit_of_the_jvm_ends_attach_with_a_report() {
    let (directory, mut jvm) = (tempdir().unwrap(), ready(&mut steady(Jdk::newest(), &[])));
    let mut attach = on("attach", jvm.pid()).args(["--duration", "0"]).current_dir(&directory).start();
    attach.await_message("samples are flowing");
    jvm.wait();
    assert!(attach.wait().success(), "{}", attach.stderr());
    assert_whole_capture_of_steady(&directory.path().join(format!("heapsip-{}.heapsip", jvm.pid())));
}

#[test]
fn a_rotating_capture_is_written_by_the_jvm() {
    let (directory, mut jvm) = (tempdir().unwrap(), ready(&mut steady(Jdk::newest(), &[])));
    let mut attach = on("attach", jvm.pid());
    attach.args(["--detach", "--duration", "0", "--rotate", "1s", "-o", "app.heapsip"]);
    attach.current_dir(&directory).succeed();
    eventually("a second file", || directory.path().join("app-00002.heapsip").exists().then_some(()));
    jvm.wait();
    assert_whole_capture_of_steady(directory.path());
    let report = heapsip().arg("report").arg(directory.path()).args(["--last", "30s"]).succeed();
    assert_mentions(&report, &["Steady.work"]);
}

#[test]
fn an_export_and_a_series_end_with_a_report() {
    let (directory, mut jvm) = (tempdir().unwrap(), ready(&mut steady(Jdk::newest(), &[])));
    let attach = |options: &[&str]| {
        let mut attach = on("attach", jvm.pid());
        attach.current_dir(&directory).args(["--duration", "2s"]).args(options);
        attach
    };
    assert_mentions(&attach(&["-o", "app.html", "--detach"]).fail(2), &["end -o in .heapsip"]);
    assert_mentions(&attach(&["-o", "app.collapsed"]).succeed(), &["Steady.work"]);
    assert_mentions(&fs::read_to_string(directory.path().join("app.collapsed")).unwrap(), &["Steady.work"]);
    let series = attach(&["-o", "app.heapsip", "--rotate", "1s"]).succeed();
    assert_mentions(&series, &["Steady.work", "app-00001.heapsip"]);
    jvm.wait();
}

#[test]
fn a_capture_that_reaches_no_collector_is_a_failure() {
    let (directory, mut jvm) = (tempdir().unwrap(), ready(&mut steady(Jdk::newest(), &[])));
    let mut attach = on("attach", jvm.pid());
    attach.args(["--duration", "1s", "--collector"]).arg(directory.path().join("absent"));
    assert_mentions(&attach.fail(2), &["never reached the collector"]);
    assert!(jvm.wait().success());
}

#[test]
fn jcmd_and_heapsip_steer_the_same_agent() {
    let (directory, mut jvm) = (tempdir().unwrap(), ready(&mut steady(Jdk::newest(), &[])));
    let (pid, file) = (jvm.pid(), directory.path().join("app.heapsip"));
    let jcmd = |options: &str| {
        let mut jcmd = Jdk::newest().tool("jcmd");
        jcmd.args([&pid.to_string(), "JVMTI.agent_load"]).arg(agent_path()).arg(options).succeed()
    };
    on("attach", pid).args(["--detach", "--duration", "0", "-o"]).arg(&file).succeed();
    assert_mentions(&jcmd("stop"), &["return code: 0"]);
    assert_mentions(&on("status", pid).succeed(), &["idle"]);
    jcmd(&format!("file:{},duration:10m", file.display()));
    assert_mentions(&on("stop", pid).succeed(), &["app-2.heapsip"]);
    jvm.wait();
}

#[test]
fn unusual_flags_do_not_stand_in_the_way() {
    let standby = format!("-agentpath:{}=standby", agent_path().display());
    for flags in [["-Xrs", "-XX:-UsePerfData"], ["-XX:+DisableAttachMechanism", &standby]] {
        let (directory, mut jvm) = (tempdir().unwrap(), ready(&mut steady(Jdk::newest(), &flags)));
        capture_until_samples_flow(&mut on("attach", jvm.pid()), &directory.path().join("app.heapsip"));
        assert!(jvm.wait().success());
    }
}

#[test]
fn ps_names_jvms_but_not_their_arguments() {
    for (jdk, flag) in jdks().iter().zip(["-XX:+UsePerfData", "-XX:-UsePerfData"].iter().cycle()) {
        let mut jvm = ready(steady(jdk, &[flag]).args(["0", "secret"]));
        let listing = heapsip().arg("ps").env_clear().succeed();
        let row = listing.lines().find(|line| line.starts_with(&format!("{} ", jvm.pid()))).unwrap();
        let cells: Vec<&str> = row.split_whitespace().collect();
        let known = flag.contains('+') || jdk.home.join("release").exists();
        assert!(cells[2].starts_with(&if known { jdk.version.to_string() } else { "-".into() }), "{row}");
        assert_eq!(cells[4..], ["-", "Steady"]);
        jvm.wait();
    }
}
