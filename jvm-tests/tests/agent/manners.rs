//! The application never waits for the agent, does not see its threads, and may have native threads of its own.

use std::fs;
use std::io::Write;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::process::Command;

use heapsip_proto::control;
use jvm_harness::{Jdk, MIB, Puppet, Run, assert_near, have, jdks};

/// Holds the dynamic loader's lock until the pipe `gate` is written to.
const SLOW_LIBRARY: &str = r#"
#include <stdio.h>
__attribute__((constructor)) static void wait_at_gate(void) { getc(fopen("gate", "r")); }
"#;

/// Its thread allocates 64 MiB, and detaches only as it exits.
const LATE_DETACHING_LIBRARY: &str = r#"
#include <jni.h>
#include <pthread.h>
static JavaVM *vm;
static pthread_key_t key;
static void detach(void *unused) { (*vm)->DetachCurrentThread(vm); }
static void *work(void *unused) {
    JNIEnv *env;
    (*vm)->AttachCurrentThread(vm, (void **)&env, NULL);
    pthread_setspecific(key, env);
    for (int i = 0; i < 64 << 10; i++) (*env)->DeleteLocalRef(env, (*env)->NewByteArray(env, 1008));
    return NULL;
}
jint JNI_OnLoad(JavaVM *loader, void *unused) {
    pthread_t thread;
    vm = loader;
    pthread_key_create(&key, detach);
    pthread_create(&thread, NULL, work, NULL);
    pthread_join(thread, NULL);
    return JNI_VERSION_10;
}
"#;

fn build_library(jdk: &Jdk, puppet: &Puppet, source: &str) {
    fs::write(puppet.path("library.c"), source).unwrap();
    let headers = ["include", "include/linux"].map(|path| format!("-I{}", jdk.home.join(path).display()));
    let mut compiler = Command::new("cc");
    compiler.args(["-Wall", "-Werror", "-shared", "-fPIC", "-pthread"]).args(headers);
    compiler.args(["-o", "library.so", "library.c"]).current_dir(&puppet.directory).succeed();
}

#[test]
fn a_native_thread_that_detaches_as_it_exits_counts_once() {
    if !have("cc") {
        return;
    }
    for jdk in jdks() {
        let mut puppet = Puppet::start(jdk, Some("file=app.heapsip,interval=512k"), &[]);
        build_library(jdk, &puppet, LATE_DETACHING_LIBRARY);
        // The agent makes its own key at the first sample, and so has its hook run first.
        puppet.order("ended 1");
        puppet.order("library");
        assert_near(puppet.finish(&[])["bytes"].as_f64().unwrap(), 65.0 * MIB, 0.2);
    }
}

#[test]
fn threads_start_and_allocate_while_a_library_loads() {
    if !have("cc") {
        return;
    }
    for jdk in jdks() {
        let mut puppet = Puppet::start(jdk, Some("file=app.heapsip,interval=16k,live"), &[]);
        build_library(jdk, &puppet, SLOW_LIBRARY);
        Command::new("mkfifo").arg(puppet.path("gate")).succeed();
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
