//! Files that cannot be written.

use std::fs;
use std::io::Write;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::Command;

use heapsip_proto::control;
use heapsip_proto::wire::{Request, request};
use jvm_harness::{
    Jdk, MIB, Puppet, Run, agent_flag, agent_status, assert_near, eventually, report, require, row_bytes,
};

#[test]
fn an_unwritable_path_costs_one_line() {
    for (file, cause) in
        [("missing/app.heapsip", "No such file"), (".", "directory"), ("/dev/full", "No space left")]
    {
        let mut puppet = Puppet::start(Jdk::newest(), Some(&format!("file={file}")), &[]);
        puppet.order("first 64");
        assert!(puppet.wait().success());
        let stderr = puppet.stderr();
        assert!(stderr.starts_with("heapsip: cannot write") && stderr.contains(cause), "{stderr}");
        assert_eq!(stderr.lines().count(), 1, "{stderr}");
    }
}

#[test]
fn a_full_disk_is_a_counted_gap_and_recording_resumes() {
    let private = || {
        let mut command = Command::new("unshare");
        command.args(["--map-root-user", "--mount"]);
        command
    };
    if !require(private().arg("true").status().is_ok_and(|status| status.success()), "mount namespaces") {
        return;
    }
    let directory = tempfile::tempdir().unwrap();
    let java = Jdk::newest()
        .program("Puppet", &[&agent_flag(&directory.path().join("app.heapsip"), "interval=16k")]);
    let script =
        r#"mount -t tmpfs -o size=256k none "$0" && { cat /dev/zero >"$0/filler" 2>/dev/null; exec "$@"; }"#;
    let mut jvm = private()
        .args(["sh", "-c", script])
        .arg(directory.path())
        .arg(java.get_program())
        .args(java.get_args())
        .start();
    jvm.send("first 256");
    jvm.expect("done");
    jvm.await_message("No space left");
    let inside = PathBuf::from(format!("/proc/{}/root{}", jvm.pid(), directory.path().display()));
    eventually("samples are lost", || (agent_status(jvm.pid()).lost_samples > 15_000).then_some(()));
    fs::remove_file(inside.join("filler")).unwrap();
    let mut capture = fs::File::open(inside.join("app.heapsip")).unwrap();
    eventually("it writes again", || (capture.metadata().unwrap().len() > 0).then_some(()));
    jvm.send("second 128");
    assert!(jvm.wait().success());
    let copy = directory.path().join("copy.heapsip");
    std::io::copy(&mut capture, &mut fs::File::create(&copy).unwrap()).unwrap();
    let report = report(&copy, &[]);
    assert_near(report["losses"][0]["bytes"].as_f64().unwrap(), 256.0 * MIB, 0.08);
    assert_near(row_bytes(&report, "Puppet.second"), 128.0 * MIB, 0.06);
    assert_eq!(report["complete"], true);
}

#[test]
fn a_link_or_pipe_is_refused_and_left_alone_even_with_overwrite() {
    let directory = tempfile::tempdir().unwrap();
    let [link, pipe] = ["link", "pipe"].map(|name| directory.path().join(name));
    std::os::unix::fs::symlink("elsewhere", &link).unwrap();
    Command::new("mkfifo").arg(&pipe).succeed();
    for path in [link, pipe] {
        let stderr = Jdk::newest().program("Puppet", &[&agent_flag(&path, "overwrite")]).fail(0);
        assert!(stderr.contains("not a file") && !fs::symlink_metadata(&path).unwrap().is_file(), "{stderr}");
    }
}

#[test]
fn a_hung_disk_holds_up_neither_threads_nor_exit() {
    let mut puppet = Puppet::start(Jdk::newest(), Some("standby"), &[]);
    // Writes to a full socket block, as they do on a file system that has stopped answering.
    let (mut disk, _unread) = UnixStream::pair().unwrap();
    disk.set_nonblocking(true).unwrap();
    while disk.write(&[0; 4096]).is_ok() {}
    disk.set_nonblocking(false).unwrap();
    let socket = UnixStream::connect(Path::new("/tmp").join(control::socket_name(puppet.pid()))).unwrap();
    let start = Request { command: Some(request::Command::Start("interval=1k".into())) };
    assert_eq!(control::call(&socket, &start, Some(disk.as_fd())).unwrap().error, "");
    puppet.order("first 256");
    assert!(puppet.wait().success());
}
