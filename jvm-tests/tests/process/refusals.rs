//! Where `attach` must not go on: it names the cause and the fix, and the process is unharmed.

use std::fs;
use std::io::{ErrorKind, Read};
use std::os::unix::fs::symlink;
use std::os::unix::net::UnixListener;
use std::process::Command;

use jvm_harness::{Jdk, Run, Running, agent_path, async_profiler, eventually, have, heapsip, jdks};
use tempfile::{TempPath, tempdir};

use crate::support::*;

#[track_caller]
fn assert_refused(process: &Running, parts: &[&str]) {
    let directory = tempdir().unwrap();
    assert_mentions(&on("attach", process.pid()).current_dir(&directory).fail(2), parts);
    assert!(files_ending(directory.path(), "").is_empty());
}

/// A thread dump would come between the two lines.
fn assert_undisturbed(mut jvm: Running) {
    assert!(jvm.wait().success());
    assert_eq!(jvm.expect(""), "goodbye");
}

#[test]
fn a_process_that_is_no_jvm_is_not_signalled() {
    let mut cat = Command::new("cat").start();
    assert_refused(&cat, &["not a JVM", "heapsip ps"]);
    assert!(cat.wait().success());
    assert_mentions(&on("status", u32::MAX).fail(2), &["no process"]);
}

#[test]
fn a_jvm_that_is_too_old_on_musl_or_without_its_handler_is_not_signalled() {
    for (version, libc, cause) in [
        ("1.8.0_392", "libother.so", "11 or later"),
        ("21.0.1", "ld-musl-x86_64.so.1", "musl"),
        ("21.0.1", "libother.so", "does not handle SIGQUIT"),
    ] {
        // From outside, these are known only by the names of the files that they map.
        let home = tempdir().unwrap();
        fs::create_dir_all(home.path().join("lib/server")).unwrap();
        fs::write(home.path().join("release"), format!("JAVA_VERSION=\"{version}\"\n")).unwrap();
        let libraries = ["lib/server/libjvm.so", libc].map(|name| home.path().join(name));
        for library in &libraries {
            fs::copy(agent_path(), library).unwrap();
        }
        let mut mock =
            Command::new("cat").env("LD_PRELOAD", std::env::join_paths(libraries).unwrap()).start();
        mock.send("ready");
        mock.expect("ready");
        assert_refused(&mock, &[cause]);
        assert!(mock.wait().success());
    }
}

#[test]
fn disabled_attach_is_named_without_a_thread_dump() {
    for counters in ["-XX:+UsePerfData", "-XX:-UsePerfData"] {
        let jvm = ready(&mut steady(Jdk::newest(), &["-XX:+DisableAttachMechanism", counters]));
        assert_refused(&jvm, &["attach disabled", "=standby"]);
        assert_undisturbed(jvm);
    }
}

#[test]
fn disabled_dynamic_loading_is_named() {
    for jdk in jdks() {
        let jvm = ready(&mut steady(jdk, &["-XX:-EnableDynamicAgentLoading"]));
        assert_refused(&jvm, &["dynamic agent loading disabled", "-XX:+EnableDynamicAgentLoading"]);
        assert_undisturbed(jvm);
    }
}

#[test]
fn a_stopped_jvm_is_named() {
    let mut jvm = ready(&mut steady(Jdk::newest(), &[]));
    jvm.signal(libc::SIGSTOP);
    let status = format!("/proc/{}/status", jvm.pid());
    eventually("it stops", || fs::read_to_string(&status).unwrap().contains("(stopped)").then_some(()));
    assert_refused(&jvm, &["kill -CONT"]);
    jvm.signal(libc::SIGCONT);
    assert_undisturbed(jvm);
}

#[test]
fn a_sampler_held_by_another_agent_is_named() {
    if have("mvn") {
        let other = format!("-agentpath:{}=start,event=alloc", async_profiler().display());
        let mut jvm = ready(&mut steady(Jdk::newest(), &[&other]));
        assert_refused(&jvm, &["another agent"]);
        assert!(jvm.wait().success());
    }
}

#[test]
fn the_wrong_user_is_named() {
    if can_switch_users() {
        let jvm = ready(&mut steady(Jdk::newest(), &[]));
        let public = public_directory(&[heapsip().get_program().as_ref()]);
        let mut attach = as_nobody(public.path().join("heapsip"));
        let message = attach.args(["attach", &jvm.pid().to_string()]).current_dir("/").fail(2);
        assert_mentions(&message, &["belongs to user root", "as that user or as root"]);
        assert_undisturbed(jvm);
    }
}

#[test]
fn links_and_foreign_sockets_in_its_tmp_are_not_used() {
    let (directory, jvm) = (tempdir().unwrap(), ready(&mut steady(Jdk::newest(), &[])));
    let planted = |name: &str| {
        let path = format!("/tmp/{name}{}", jvm.pid());
        let _ = fs::remove_file(&path);
        TempPath::try_from_path(path).unwrap()
    };
    let elsewhere = directory.path().join("socket");
    let bystander = UnixListener::bind(&elsewhere).unwrap();
    bystander.set_nonblocking(true).unwrap();
    for name in [".heapsip_pid", ".java_pid"] {
        let link = planted(name);
        symlink(&elsewhere, &link).unwrap();
        assert_refused(&jvm, &["is not a socket"]);
        assert_eq!(bystander.accept().unwrap_err().kind(), ErrorKind::WouldBlock);

        let path = planted(name);
        let impostor = UnixListener::bind(&path).unwrap();
        assert_refused(&jvm, &["another process listens"]);
        assert_eq!(impostor.accept().unwrap().0.read(&mut [0]).unwrap(), 0);
    }
    let (trigger, victim) = (planted(".attach_pid"), directory.path().join("victim"));
    symlink(&victim, &trigger).unwrap();
    assert_refused(&jvm, &[".attach_pid"]);
    assert!(!victim.exists());
    assert_undisturbed(jvm);
}
