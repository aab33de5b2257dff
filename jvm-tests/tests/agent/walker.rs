//! The short form of `cargo bench --bench walker`.

use jvm_harness::{COLLECTORS, COMPILERS, Jdk, Puppet, Run, agent_flag, jdks, report};

fn assert_agreement(jdk: &Jdk, flags: &[&str]) {
    let (effort, stderr) = jdk.verify_walker(flags, 10_000, 2);
    let count = |key: &str| effort[key].as_u64().unwrap();
    let context = format!("JDK {} {flags:?}: {effort}\n{stderr}", jdk.version);
    assert_eq!(count("mismatches"), 0, "{context}");
    assert!(
        count("checked_samples") >= 10_000 && count("fast_samples") > count("jvmti_samples"),
        "{context}"
    );
    assert!(!stderr.contains("WARNING") && !stderr.contains("heapsip"), "{context}");
}

#[test]
fn it_agrees_with_get_stack_trace_under_each_collector() {
    for (offset, jdk) in jdks().iter().enumerate() {
        for (index, collector) in COLLECTORS.iter().enumerate() {
            let Some([unlock, collector]) = jdk.collector(collector) else { continue };
            assert_agreement(jdk, &[&unlock, &collector, COMPILERS[(offset + index) % COMPILERS.len()]]);
        }
    }
}

#[test]
fn the_jvm_finds_no_fault_with_our_jni_calls() {
    for jdk in jdks() {
        assert_agreement(jdk, &["-Xcheck:jni"]);
    }
}

#[test]
fn it_follows_a_virtual_thread_into_its_frozen_frames() {
    for jdk in Jdk::since(21) {
        let directory = tempfile::tempdir().unwrap();
        let capture = directory.path().join("app.heapsip");
        let agent = agent_flag(&capture, "walker=verify,interval=32k");
        jdk.program("DeepStack", &[&agent]).args(["200", "2", "64", "2", "blocking"]).succeed();
        let report = report(&capture, &["--by", "stack", "--top", "1"]);
        let count = |key: &str| report["effort"][key].as_u64().unwrap();
        assert!(count("mismatches") == 0 && count("fast_samples") > 20 * count("jvmti_samples"), "{report}");
        let stack = report["rows"][0]["name"].as_str().unwrap();
        assert!(stack.contains("Continuation.enter") && stack.split(';').count() > 200, "{stack}");
    }
}

#[test]
fn both_walkers_give_the_same_stacks_and_their_shares_are_recorded() {
    let heaviest_stack = |walker: &str| {
        let options = format!("file=app.heapsip,interval=16k,walker={walker}");
        let mut puppet = Puppet::start(Jdk::newest(), Some(&options), &[]);
        puppet.order("first 128");
        let report = puppet.finish(&["--by", "stack"]);
        let fast_share =
            report["effort"]["fast_samples"].as_f64().unwrap() / report["samples"].as_f64().unwrap();
        (report["rows"][0]["name"].clone(), fast_share, report["effort"]["checked_samples"].as_u64().unwrap())
    };
    let ((fast_stack, fast_share, checked), (jvmti_stack, no_share, _)) =
        (heaviest_stack("fast"), heaviest_stack("jvmti"));
    assert_eq!(fast_stack, jvmti_stack);
    assert!(fast_share > 0.95 && no_share == 0.0, "{fast_share} {no_share}");
    assert!((64..200).contains(&checked), "{checked}");
}
