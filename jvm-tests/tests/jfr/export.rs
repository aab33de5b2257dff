use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use jvm_harness::{Jdk, Run, have, heapsip, jdks, report};
use tempfile::{TempDir, tempdir_in};

use crate::readers::{ALLOCATION_EVENTS, bytes_by, converter, jdk_events, mission_control, own, site, total};
use crate::{SMALL_HEAP, ours};

const CPU_PERIOD: u64 = 10_000_000;

/// Exports, under this name, one capture with CPU and lock events. Returns the capture and the export.
fn exported(name: &str) -> (PathBuf, PathBuf) {
    static DIRECTORY: LazyLock<TempDir> = LazyLock::new(|| {
        let directory = tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let java = Jdk::newest().program("Contended", &[SMALL_HEAP]);
        let mut run = heapsip();
        run.args(["run", "--jfr", "-o", "app.heapsip", "--"]).arg(java.get_program()).args(java.get_args());
        run.arg("8").current_dir(&directory).succeed();
        directory
    });
    let [capture, export] = ["app.heapsip", name].map(|name| DIRECTORY.path().join(name));
    heapsip().arg("export").arg(&capture).arg("-o").arg(&export).succeed();
    (capture, export)
}

fn cpu_samples(capture: &Path) -> u64 {
    total(&ours(capture, &["--event", "cpu"])) / CPU_PERIOD
}

#[test]
fn every_jdks_tool_finds_our_bytes_sites_classes_threads_and_times() {
    let started = std::time::SystemTime::now();
    for name in ["jdk.jfr", "jdk.tlab.jfr"] {
        let (capture, export) = exported(name);
        let [sites, classes, threads] = ["site", "class", "thread"].map(|key| ours(&capture, &["--by", key]));
        for jdk in jdks() {
            let events = jdk_events(jdk, &export, ALLOCATION_EVENTS);
            let theirs = bytes_by(&events, site);
            assert_eq!((total(&theirs), own(&theirs)), (total(&sites), own(&sites)), "{jdk:?}");
            let named = |path| {
                bytes_by(&events, |event| event.pointer(path).map_or(String::new(), |name| name.to_string()))
            };
            assert_eq!(named("/objectClass/name")["\"[Ljava/lang/String;\""], classes["java.lang.String[]"]);
            assert_eq!(named("/eventThread/javaName")["\"main\""], threads["main"]);
        }
        let mut print = Jdk::newest().tool("jfr");
        let text = print.args(["print", "--xml"]).arg(&export).env("TZ", "UTC").succeed();
        let times = text
            .lines()
            .filter_map(|line| line.trim().strip_prefix("<value name=\"startTime\">")?.split('<').next());
        let times: Vec<_> = times.map(|time| humantime::parse_rfc3339(time).unwrap()).collect();
        let (first, last) = (*times.iter().min().unwrap(), *times.iter().max().unwrap());
        let share = last.duration_since(first).unwrap().as_secs_f64()
            / report(&capture, &[])["duration_seconds"].as_f64().unwrap();
        assert!((0.5..=1.0).contains(&share), "{share}");
        assert!(first.elapsed().unwrap().abs_diff(started.elapsed().unwrap()).as_secs() < 600);
    }
}

#[test]
fn the_jdks_views_show_the_top_sites() {
    let (_, export) = exported("view.jfr");
    for jdk in Jdk::since(21) {
        for (view, site) in [
            ("allocation-by-site", "Contended.allocateLarge"),
            ("hot-methods", "Contended.burn"),
            ("contention-by-site", "Contended.enterMonitor"),
        ] {
            let table = jdk.tool("jfr").args(["view", view]).arg(&export).succeed();
            let first_row = table.lines().skip_while(|line| !line.starts_with("---")).nth(1);
            assert!(first_row.is_some_and(|row| row.contains(site)), "{table}");
        }
        jdk.tool("jfr").arg("print").arg(&export).succeed();
    }
}

#[test]
fn mission_control_agrees() {
    if !have("mvn") {
        return;
    }
    for name in ["jmc.jfr", "jmc.tlab.jfr"] {
        let (capture, export) = exported(name);
        let (theirs, sites) = (mission_control(&export), ours(&capture, &[]));
        assert_eq!((total(&theirs["alloc"]), own(&theirs["alloc"])), (total(&sites), own(&sites)));
        assert_eq!(own(&theirs["lock"]), own(&ours(&capture, &["--event", "lock"])));
        assert_eq!(total(&theirs["cpu"]), cpu_samples(&capture));
    }
}

#[test]
fn jfr_converter_agrees() {
    if !have("mvn") {
        return;
    }
    for name in ["converter.jfr", "converter.tlab.jfr"] {
        let (capture, export) = exported(name);
        for event in ["alloc", "lock"] {
            let theirs = converter(&export, &format!("--{event} --total"));
            let sites = ours(&capture, &["--event", event]);
            assert_eq!((total(&theirs), own(&theirs)), (total(&sites), own(&sites)), "{event}");
        }
        assert_eq!(total(&converter(&export, "--state runnable")), cpu_samples(&capture));
    }
}

#[test]
fn an_export_opens_here_with_the_same_rows() {
    let (capture, export) = exported("back.jfr");
    for event in ["alloc", "cpu", "lock"] {
        let arguments = ["--event", event, "--by", "stack"];
        assert_eq!(ours(&export, &arguments), ours(&capture, &arguments), "{event}");
    }
    assert_eq!(report(&export, &[])["counter_bytes"], report(&capture, &[])["counter_bytes"]);
}
