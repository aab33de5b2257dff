//! What a capture holds.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::PermissionsExt;

use heapsip_proto::framing;
use heapsip_proto::wire::Batch;
use jvm_harness::{
    Jdk, MIB, Puppet, Run, agent_flag, agent_path, assert_near, jdks, project, report, row_bytes,
};

const OPTIONS: Option<&str> = Some("file=app.heapsip,interval=16k");

fn names(report: &serde_json::Value) -> Vec<String> {
    report["rows"].as_array().unwrap().iter().map(|row| row["name"].as_str().unwrap().to_string()).collect()
}

#[test]
fn it_names_the_line_class_and_thread() {
    let source = fs::read_to_string(project("jvm-tests/programs/Puppet.java")).unwrap();
    let line = source.lines().position(|line| line.contains("sink = new long[126]")).unwrap() + 1;
    for jdk in jdks() {
        let mut puppet = Puppet::start(jdk, OPTIONS, &[]);
        puppet.order("first 128");
        puppet.order("second 256");
        let sites = puppet.finish(&[]);
        assert_eq!(sites["rows"][0]["name"], format!("Puppet.second:{line}"));
        assert_near(row_bytes(&sites, "Puppet.second"), 256.0 * MIB, 0.05);
        assert_near(sites["rows"][0]["objects"].as_f64().unwrap(), 256.0 * 1024.0, 0.05);
        assert_near(sites["counter_bytes"].as_f64().unwrap(), 384.0 * MIB, 0.02);
        assert_eq!(names(&report(&puppet.capture(), &["--by", "class"]))[..2], ["long[]", "byte[]"]);
        assert_eq!(names(&report(&puppet.capture(), &["--by", "thread"]))[0], "main");
        assert_eq!(fs::metadata(puppet.capture()).unwrap().permissions().mode() & 0o777, 0o600);
        assert_eq!(puppet.stderr(), "");
    }
}

#[test]
fn idle_and_ended_threads_reach_the_file_while_the_jvm_runs() {
    let mut puppet = Puppet::start(Jdk::newest(), OPTIONS, &[]);
    puppet.order("idle 64");
    puppet.order("ended 64");
    let growing =
        puppet.await_report("app.heapsip", |report| row_bytes(report, "Puppet.first") > 120.0 * MIB);
    assert_eq!(growing["complete"], false);
    let threads = puppet.finish(&["--by", "thread"]);
    for thread in ["idle", "ended"] {
        assert_near(row_bytes(&threads, thread), 64.0 * MIB, 0.08);
    }
}

#[test]
fn generated_classes_have_the_same_names_in_every_run() {
    for jdk in jdks() {
        let directory = tempfile::tempdir().unwrap();
        let capture = directory.path().join("app.heapsip");
        let mut jvm = jdk.stress(&[&agent_flag(&capture, "interval=4k")], &["frames"]).start();
        jvm.expect("round frames 4");
        assert!(jvm.wait().success());
        let stacks = names(&report(&capture, &["--by", "stack"])).join(";");
        let generated: BTreeSet<&str> = stacks
            .split(';')
            .filter(|frame| {
                frame.contains("$$Lambda") || frame.contains("$Proxy") || frame.contains("LambdaForm$")
            })
            .collect();
        assert!(
            generated.contains("jdk.proxy.$Proxy.run") && generated.contains("Stress$$Lambda.run"),
            "{generated:?}"
        );
        assert!(
            generated.iter().all(|name| !name.contains("0x") && !name.contains("Lambda$")),
            "{generated:?}"
        );
    }
}

#[test]
fn redefinition_moves_the_lines_with_either_walker() {
    for walker in ["fast", "jvmti"] {
        let directory = tempfile::tempdir().unwrap();
        let capture = directory.path().join("app.heapsip");
        let agent = agent_flag(&capture, &format!("interval=1k,walker={walker}"));
        let mut jvm = Jdk::newest().stress(&[&agent], &["redefine"]).start();
        jvm.expect("round redefine 8");
        assert!(jvm.wait().success());
        let stacks = names(&report(&capture, &["--by", "stack"])).join(";") + ";";
        for line in [2, 12, 22, 32, 42] {
            assert!(stacks.contains(&format!("Redefined.accept:{line};")), "{walker}: no line {line}");
        }
    }
}

fn batches(capture: &std::path::Path) -> Vec<Batch> {
    let mut file = fs::File::open(capture).unwrap();
    framing::read_preamble(&mut file).unwrap();
    std::iter::from_fn(|| framing::read(&mut file).unwrap()).collect()
}

#[test]
fn the_context_is_there_and_secrets_are_not() {
    for jdk in jdks() {
        let directory = tempfile::tempdir().unwrap();
        let capture = directory.path().join("app.heapsip");
        let flags = [
            &agent_flag(&capture, "interval=16k"),
            "-Dpassword=SECRET-1",
            "-XX:ErrorFile=/SECRET-2",
            "-XX:+UseG1GC",
            "-Xmx64m",
            "-XX:G1HeapRegionSize=2m",
        ];
        let mut jvm = jdk.program("Puppet", &flags).arg("--token=a/SECRET-3").env("KEY", "SECRET-4").start();
        jvm.send("first 256");
        assert!(jvm.wait().success());
        let batches = batches(&capture);
        assert!(!format!("{batches:?}").contains("SECRET"));
        assert!(batches.iter().flat_map(|batch| &batch.pauses).any(|pause| pause.micros > 0));
        let header = batches[0].header.as_ref().unwrap();
        let context = header.jvm.as_ref().unwrap();
        assert_eq!((context.main_class.as_str(), context.collector.as_str()), ("Puppet", "G1"));
        assert_eq!(
            (context.max_heap_bytes, context.region_bytes, context.object_header_bytes),
            (64 << 20, 2 << 20, 12)
        );
        assert!(context.version.starts_with(&jdk.version.to_string()) && header.uptime_micros > 0);
        assert_eq!(header.pid, jvm.pid());
    }
}

#[test]
fn the_agent_loads_no_management_or_logging_class() {
    let directory = tempfile::tempdir().unwrap();
    let agent = agent_flag(&directory.path().join("app.heapsip"), "");
    let loaded = Jdk::newest().program("Puppet", &[&agent, "-verbose:class"]).succeed();
    assert!(
        loaded.contains("java.lang.Thread") && !loaded.contains("management") && !loaded.contains("logging")
    );
}

#[test]
fn an_earlier_capture_is_kept_unless_overwrite_is_given() {
    let directory = tempfile::tempdir().unwrap();
    let capture = directory.path().join("app.heapsip");
    fs::write(&capture, "earlier").unwrap();
    let run = |options| Jdk::newest().program("Puppet", &[&agent_flag(&capture, options)]).fail(0);
    assert!(run("").contains("app-2.heapsip"));
    assert_eq!(fs::read(&capture).unwrap(), b"earlier");
    assert_eq!(report(&directory.path().join("app-2.heapsip"), &[])["complete"], true);
    assert_eq!(run("overwrite"), "");
    assert_eq!(report(&capture, &[])["complete"], true);
}

#[test]
fn a_misspelt_option_stops_the_jvm_with_a_suggestion() {
    let agent = format!("-agentpath:{}=intervl=1m", agent_path().display());
    let stderr = Jdk::newest().program("Puppet", &[&agent]).fail(1);
    assert!(stderr.contains(r#"heapsip: unknown option "intervl"; did you mean "interval"?"#), "{stderr}");
}
