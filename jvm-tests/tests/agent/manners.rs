//! The application never waits for the agent, and does not see its threads.

use std::fs;
use std::io::Write;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::process::Command;

use heapsip_proto::control;
use jvm_harness::{Jdk, Puppet, Run, have, jdks};

/// Holds the dynamic loader's lock until the pipe `gate` is written to.
const SLOW_LIBRARY: &str = r#"
#include <stdio.h>
__attribute__((constructor)) static void wait_at_gate(void) { getc(fopen("gate", "r")); }
"#;

#[test]
fn threads_start_and_allocate_while_a_library_loads() {
    if !have("cc") {
        return;
    }
    for jdk in jdks() {
        let mut puppet = Puppet::start(jdk, Some("file=app.heapsip,interval=16k,live"), &[]);
        fs::write(puppet.path("library.c"), SLOW_LIBRARY).unwrap();
        let build = "mkfifo gate && cc -Wall -Werror -shared -fPIC -o library.so library.c";
        Command::new("sh").args(["-c", build]).current_dir(&puppet.directory).succeed();
        // The JVM takes that lock itself, when it links a native method.
        puppet.order("idle 1");
        puppet.order("library");
        let mut gate = fs::OpenOptions::new().write(true).open(puppet.path("gate")).unwrap();
        puppet.order("idle 1");
        gate.write_all(b"x").unwrap();
        assert!(puppet.finish(&[])["samples"].as_u64() > Some(50));
    }
}

#[test]
fn the_main_thread_group_holds_no_thread_of_ours() {
    for jdk in jdks() {
        let mut puppet = Puppet::start(jdk, Some("file=app.heapsip"), &[]);
        puppet.send("count");
        assert_eq!(puppet.expect("threads"), "1", "JDK {}", jdk.version);
    }
}

#[test]
fn a_frozen_listener_on_the_control_socket_does_not_hold_up_the_jvm() {
    let mut puppet = Puppet::start(Jdk::newest(), None, &[]);
    let path = Path::new("/tmp").join(control::socket_name(puppet.pid()));
    // A killed JVM that had this pid may have left its name.
    let _ = fs::remove_file(&path);
    let listener = UnixListener::bind(&path).unwrap();
    rustix::net::listen(&listener, 0).unwrap();
    let _backlog = UnixStream::connect(&path).unwrap();
    let accepted = puppet.load("file:app.heapsip");
    fs::remove_file(&path).unwrap();
    assert!(accepted);
    assert_eq!(puppet.finish(&[])["complete"], true);
}
