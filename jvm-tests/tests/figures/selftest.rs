use std::process::Command;

use jvm_harness::{Jdk, Run, agent_flag, heapsip, jdks};

fn selftest(jdk: &Jdk, flags: &[&str]) -> Command {
    let mut command = heapsip();
    command.args(["selftest", "--java"]).arg(&jdk.home).arg("--").args(flags);
    command
}

#[test]
fn it_passes_on_each_jdk() {
    for jdk in jdks() {
        let output = selftest(jdk, &["-Xmx128m", "-XX:+UseG1GC"]).succeed();
        let sampler = if jdk.version >= 25 { "exact" } else { "corrected" };
        for part in
            ["Truth", "Estimate", "1 MiB", "agrees with GetStackTrace", "per sample", sampler, "Passed"]
        {
            assert!(output.contains(part), "no {part:?} in\n{output}");
        }
    }
}

#[test]
fn it_fits_in_a_heap_that_is_never_collected() {
    let flags =
        ["-XX:+UnlockExperimentalVMOptions", "-XX:+UseEpsilonGC", "-Xmx256m", "--limit-modules=java.base"];
    assert!(selftest(Jdk::newest(), &flags).succeed().contains("Epsilon"));
}

#[test]
fn it_fails_when_the_flags_keep_the_agent_from_recording() {
    let directory = tempfile::tempdir().unwrap();
    let rival = agent_flag(&directory.path().join("other.heapsip"), "");
    let output = selftest(Jdk::newest(), &["-Xmx128m", &rival]).output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.code() == Some(1) && text.contains("no capture") && text.contains("FAILED"),
        "{text}"
    );
}

#[test]
fn a_wrong_java_or_flag_is_bad_usage() {
    assert!(heapsip().args(["selftest", "--java", "/no/such/java"]).fail(2).contains("--java"));
    assert!(selftest(Jdk::newest(), &["-XX:+NoSuchFlag"]).fail(2).contains("NoSuchFlag"));
    assert!(selftest(Jdk::newest(), &["-jar", "app.jar"]).fail(2).contains("of its own"));
}
