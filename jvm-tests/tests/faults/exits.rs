//! The ways a JVM ends.

use std::time::{Duration, Instant};

use jvm_harness::{Jdk, MIB, Puppet, assert_near, eventually, jdks, report, row_bytes};

const OPTIONS: Option<&str> = Some("file=app.heapsip,interval=16k");

#[test]
fn orderly_exits_lose_nothing() {
    for (jdk, ending) in jdks().iter().flat_map(|jdk| ["exit", "halt", "SIGTERM"].map(|ending| (jdk, ending)))
    {
        let mut puppet = Puppet::start(jdk, OPTIONS, &[]);
        puppet.order("first 128");
        let status = if ending == "SIGTERM" {
            puppet.signal(libc::SIGTERM);
            eventually("it ends", || (!puppet.alive()).then_some(143))
        } else {
            puppet.send(ending);
            7
        };
        assert_eq!(puppet.wait().code(), Some(status));
        let report = report(&puppet.capture(), &[]);
        assert_eq!((&report["end"], &report["lost_samples"]), (&"jvm_exit".into(), &0.into()));
        assert_near(row_bytes(&report, "Puppet.first"), 128.0 * MIB, 0.08);
        assert!(
            !std::path::Path::new("/tmp").join(heapsip_proto::control::socket_name(puppet.pid())).exists()
        );
    }
}

#[test]
fn the_file_is_less_than_a_second_behind() {
    let mut puppet = Puppet::start(Jdk::newest(), OPTIONS, &[]);
    puppet.await_report("app.heapsip", |_| true);
    // A busy machine can hold up any one write, so one prompt write is all that can be asked for.
    eventually("a write follows within a second", || {
        let length = || puppet.capture().metadata().unwrap().len();
        let [first, second] = [(); 2].map(|()| {
            let before = length();
            eventually("the file grows", || (length() > before).then(Instant::now))
        });
        (second - first < Duration::from_secs(1)).then_some(())
    });
    assert!(puppet.wait().success());
}

#[test]
fn sudden_deaths_keep_what_was_written() {
    for ending in ["SIGKILL", "fill", "crash"] {
        let flags = ["-XX:+ExitOnOutOfMemoryError", "-XX:-CreateCoredumpOnCrash"];
        let mut puppet = Puppet::start(Jdk::newest(), OPTIONS, &flags);
        puppet.order("second 128");
        puppet.await_report("app.heapsip", |report| row_bytes(report, "Puppet.second") > 0.94 * 128.0 * MIB);
        if ending == "SIGKILL" {
            puppet.signal(libc::SIGKILL)
        } else {
            puppet.send(ending)
        }
        assert!(!puppet.wait().success());
        let report = report(&puppet.capture(), &[]);
        // Some JDKs run exit handlers for ExitOnOutOfMemoryError, and then nothing is lost.
        assert!(report["complete"] == false || ending == "fill");
        assert_near(row_bytes(&report, "Puppet.second"), 128.0 * MIB, 0.06);
    }
}

#[test]
fn the_applications_out_of_memory_error_is_its_own() {
    for jdk in jdks() {
        let mut puppet = Puppet::start(jdk, Some("file=app.heapsip,interval=16k,live"), &[]);
        puppet.order("fill");
        puppet.order("second 128");
        let report = puppet.finish(&[]);
        assert!(row_bytes(&report, "Puppet.fillHeap") > 32.0 * MIB);
        assert_near(row_bytes(&report, "Puppet.second"), 128.0 * MIB, 0.08);
    }
}

#[test]
fn dying_with_a_full_heap_leaves_a_whole_capture() {
    for jdk in jdks() {
        let mut puppet = Puppet::start(jdk, OPTIONS, &["-XX:+UseG1GC"]);
        puppet.send("leak");
        assert_eq!(puppet.wait().code(), Some(1));
        let report = report(&puppet.capture(), &[]);
        assert_eq!(report["complete"], true);
        assert_near(row_bytes(&report, "Puppet.leakUntilDeath"), 60.0 * MIB, 0.15);
    }
}
