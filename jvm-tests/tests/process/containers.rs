//! JVMs of other users and in other namespaces. These need root.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::process::Command;

use jvm_harness::{Jdk, Run, Running, agent_path, heapsip, jdks};
use tempfile::TempDir;

use crate::support::*;

/// Steady as pid 1 of user nobody, with a `/tmp` of its own.
struct Container {
    unshare: Running,
    pid: u32,
    /// In our `/tmp`, so the JVM cannot see it.
    outside: TempDir,
}

impl Container {
    fn start(jdk: &Jdk, tmp_options: &str) -> Container {
        let mut java = as_nobody(jdk.home.join("bin/java"));
        java.args(SMALL).args(["-cp", "/tmp", "Steady"]);
        Container::of(jdk, Command::new("unshare"), tmp_options, &java)
    }

    fn of(jdk: &Jdk, mut unshare: Command, tmp_options: &str, java: &Command) -> Container {
        let outside = public_directory(&[&steady_class(jdk)]);
        let script =
            format!(r#"mount -t tmpfs -o {tmp_options} tmp /tmp && cp ./* /tmp && cd / && exec "$@""#);
        unshare.args(["--mount", "--pid", "--kill-child", "--mount-proc", "sh", "-c", &script, "sh"]);
        let mut unshare = unshare.args(words(java)).current_dir(&outside).start();
        assert_eq!(unshare.expect("ready"), "1");
        let parent = format!("\nPPid:\t{}\n", unshare.pid());
        let is_child = |pid: &u32| {
            fs::read_to_string(format!("/proc/{pid}/status")).is_ok_and(|status| status.contains(&parent))
        };
        let mut pids = fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        Container { unshare, pid: pids.find(is_child).unwrap(), outside }
    }

    fn attach(&self) -> Command {
        let mut attach = on("attach", self.pid);
        attach.env("XDG_CACHE_HOME", self.outside.path()).current_dir(&self.outside);
        attach
    }

    fn capture(&self) -> PathBuf {
        self.outside.path().join("app.heapsip")
    }

    fn inside(&self, path: &str) -> PathBuf {
        format!("/proc/{}/root{path}", self.pid).into()
    }
}

#[test]
fn root_and_its_own_user_attach_to_the_jvm_of_another_user() {
    if !can_switch_users() {
        return;
    }
    let jdk = Jdk::newest();
    let public = public_directory(&[&steady_class(jdk), heapsip().get_program().as_ref()]);
    let mut jvm = ready(as_nobody(jdk.home.join("bin/java")).args(SMALL).arg("Steady").current_dir(&public));
    let file = public.path().join("app.heapsip");
    capture_until_samples_flow(&mut on("attach", jvm.pid()), &file);
    assert_eq!(file.metadata().unwrap().uid(), 0);

    let own = public.path().join("own");
    Command::new("install").args(["-d", "-o", &NOBODY.to_string()]).arg(&own).succeed();
    let mut attach = as_nobody(public.path().join("heapsip"));
    capture_until_samples_flow(attach.args(["attach", &jvm.pid().to_string()]), &own.join("app.heapsip"));
    assert!(jvm.wait().success());
}

#[test]
fn attach_crosses_mount_and_pid_namespaces_and_leaves_only_sockets() {
    for jdk in jdks().iter().filter(|_| can_unshare()) {
        let mut container = Container::start(jdk, "exec");
        let row = format!("\n{} ", container.pid);
        assert_mentions(&heapsip().arg("ps").succeed(), &[&row]);
        capture_until_samples_flow(&mut container.attach(), &container.capture());
        let left = files_ending(&container.inside("/tmp"), "");
        let left: Vec<_> = left.iter().filter_map(|path| path.file_name()).collect();
        assert_eq!(left, [".heapsip_pid1", ".java_pid1", "Steady.class", "hsperfdata_nobody"]);
        assert!(container.unshare.wait().success());
    }
}

#[test]
fn attach_reaches_a_rootless_container() {
    let works = || as_nobody("unshare").args(["--user", "true"]).status().unwrap().success();
    if can_unshare() && jvm_harness::require(works(), "unprivileged user namespaces") {
        let (jdk, mut unshare) = (Jdk::newest(), as_nobody("unshare"));
        unshare.arg("--map-root-user");
        let mut container =
            Container::of(jdk, unshare, "exec", jdk.tool("java").args(SMALL).args(["-cp", "/tmp", "Steady"]));
        capture_until_samples_flow(&mut container.attach(), &container.capture());
        assert!(container.unshare.wait().success());
    }
}

#[test]
fn a_sidecar_of_the_same_user_attaches_without_privileges() {
    if can_unshare() {
        let mut container = Container::start(Jdk::newest(), "exec");
        let public = public_directory(&[heapsip().get_program().as_ref()]);
        std::os::unix::fs::chown(&public, Some(NOBODY), None).unwrap();
        let mut attach = as_nobody(public.path().join("heapsip"));
        attach.args(["attach", &container.pid.to_string()]).env("XDG_CACHE_HOME", public.path());
        capture_until_samples_flow(&mut attach, &public.path().join("app.heapsip"));
        assert!(container.unshare.wait().success());
    }
}

#[test]
fn a_noexec_tmp_is_named_and_the_fix_works() {
    if can_unshare() {
        let mut container = Container::start(Jdk::newest(), "noexec");
        assert_mentions(&container.attach().fail(2), &["noexec", "--agent"]);
        let volume = tempfile::tempdir_in("/var/tmp").unwrap();
        let library = volume.path().join("libheapsip.so");
        Command::new("install").arg("-d").arg(volume.path()).succeed();
        fs::copy(agent_path(), &library).unwrap();
        assert_mentions(&container.attach().args(["--agent", "/none.so"]).fail(2), &["could not load"]);
        capture_until_samples_flow(container.attach().arg("--agent").arg(library), &container.capture());
        assert!(container.unshare.wait().success());
    }
}
