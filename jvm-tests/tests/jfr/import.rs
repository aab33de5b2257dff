use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use jvm_harness::{Jdk, Run, agent_flag, async_profiler, eventually, have, heapsip, jdks, report, row_bytes};
use tempfile::tempdir;

use crate::readers::{ALLOCATION_EVENTS, bytes_by, converter, jdk_events, own, site, total};
use crate::{SMALL_HEAP, assert_evidence, contended, ours};

fn record(jdk: &Jdk, directory: &Path, more: &str) -> PathBuf {
    contended(
        jdk,
        directory,
        &[&format!("-XX:StartFlightRecording=settings=profile,filename=app.jfr{more}")],
    );
    directory.join("app.jfr")
}

fn header(file: &Path) -> String {
    heapsip().arg("report").arg(file).succeed().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn each_jdks_recording_opens_with_the_figures_that_its_own_tool_finds() {
    for jdk in jdks() {
        let directory = tempdir().unwrap();
        let file = record(jdk, directory.path(), "");
        let theirs = bytes_by(&jdk_events(jdk, &file, ALLOCATION_EVENTS), site);
        let ours = ours(&file, &[]);
        assert_eq!(total(&ours), total(&theirs), "{jdk:?}");
        // The first sample of `main` reaches back to the JVM's start, and may fall on any site.
        let older = ours.get("[before the recording]").copied().unwrap_or_default();
        assert_eq!(older > 1_000_000, jdk.version >= 17, "{jdk:?}: {ours:?}");
        let moved = own(&theirs).into_iter().map(|(site, bytes)| bytes - ours.get(&site).unwrap_or(&0));
        assert!(moved.sum::<u64>() <= older, "{jdk:?}: {ours:?} {theirs:?}");

        assert_evidence(&file);
        let header = header(&file);
        let weighting = if jdk.version < 17 { "JFR's TLAB events" } else { "JFR's allocation samples" };
        assert!(header.contains(weighting) && header.contains(&format!("{}.0.", jdk.version)), "{header}");
    }
}

#[test]
fn a_recording_with_both_kinds_of_allocation_event_counts_one() {
    for jdk in Jdk::since(17).take(1) {
        let directory = tempdir().unwrap();
        let both = ",jdk.ObjectAllocationInNewTLAB#enabled=true,jdk.ObjectAllocationOutsideTLAB#enabled=true";
        let file = record(jdk, directory.path(), both);
        assert!(!jdk_events(jdk, &file, "ObjectAllocationSample").is_empty());
        let tlab = jdk_events(jdk, &file, "ObjectAllocationInNewTLAB,ObjectAllocationOutsideTLAB");
        assert_eq!(total(&ours(&file, &[])), total(&bytes_by(&tlab, site)));
    }
}

#[test]
fn stacks_and_classes_are_named_as_the_agent_names_them() {
    for jdk in jdks() {
        let directory = tempdir().unwrap();
        let capture = directory.path().join("app.heapsip");
        let flight = "-XX:StartFlightRecording=settings=profile,filename=app.jfr";
        contended(jdk, directory.path(), &[flight, &agent_flag(&capture, "")]);
        let [agent, imported] = [capture, directory.path().join("app.jfr")].map(|file| {
            let mut names = ours(&file, &["--by", "stack"]);
            names.retain(|stack, _| stack.contains("Contended.allocate"));
            names.extend(
                ours(&file, &["--by", "class"])
                    .into_iter()
                    .filter(|(class, _)| class == "java.lang.String[]"),
            );
            names.into_keys().collect::<Vec<_>>()
        });
        assert!(agent.iter().any(|stack| stack.contains("Contended$$Lambda.run")), "{agent:?}");
        assert!(agent.iter().all(|name| imported.contains(name)), "{jdk:?}: {agent:?} {imported:?}");

        let succeed = |line: &str| heapsip().args(line.split(' ')).current_dir(&directory).succeed();
        let diff = succeed("diff app.jfr app.heapsip");
        for aspect in ["Window", "Population", "Weights", "Depth", "Losses"] {
            assert!(diff.contains(aspect), "{diff}");
        }
        succeed("export app.jfr -o app.html");
    }
}

#[test]
fn async_profilers_recording_agrees_with_its_converter() {
    if !have("mvn") {
        return;
    }
    let directory = tempdir().unwrap();
    let options = "start,event=itimer,interval=5ms,wall=20ms,alloc=256k,lock=0,file=app.jfr";
    contended(
        Jdk::newest(),
        directory.path(),
        &[&format!("-agentpath:{}={options}", async_profiler().display())],
    );
    let file = directory.path().join("app.jfr");
    let (found, theirs) = (ours(&file, &[]), converter(&file, "--alloc --total"));
    assert_eq!((total(&found), own(&found)), (total(&theirs), own(&theirs)));
    for (event, period) in [("cpu", 5_000_000), ("wall", 20_000_000)] {
        let samples = total(&converter(&file, &format!("--{event}")));
        assert_eq!(total(&ours(&file, &["--event", event])), samples * period, "{event}");
    }
    assert_evidence(&file);
    assert!(row_bytes(&report(&file, &["--event", "wall", "--by", "stack"]), "Contended.idle") > 0.0);
    assert!(header(&file).contains("async-profiler's samples"));
}

#[test]
fn async_profilers_chunk_shares_the_window_of_the_jdks_under_jfrsync() {
    if !have("mvn") {
        return;
    }
    let directory = tempdir().unwrap();
    let agent = format!("-agentpath:{}=start,alloc,jfrsync=profile,file=app.jfr", async_profiler().display());
    let started = Instant::now();
    contended(Jdk::newest(), directory.path(), &[&agent]);
    let (elapsed, file) = (started.elapsed().as_secs_f64(), directory.path().join("app.jfr"));
    let found = report(&file, &[]);
    assert_eq!(found["bytes"], total(&converter(&file, "--alloc --total")));
    assert!(found["duration_seconds"].as_f64().unwrap() < elapsed);
    assert!(header(&file).starts_with("Allocation in Contended"), "{}", header(&file));
}

#[test]
fn cpu_time_samples_take_the_place_of_execution_samples() {
    for jdk in Jdk::since(25) {
        let directory = tempdir().unwrap();
        let file = record(jdk, directory.path(), ",jdk.CPUTimeSample#enabled=true");
        assert!(!jdk_events(jdk, &file, "ExecutionSample").is_empty());
        let cpu = report(&file, &["--event", "cpu", "--by", "method"]);
        assert_eq!(cpu["samples"], jdk_events(jdk, &file, "CPUTimeSample").len());
        assert!(row_bytes(&cpu, "Contended.burn") >= 10e6, "{cpu}");
    }
}

#[test]
fn chunks_join_up_overlapping_dumps_count_once_and_a_cut_file_opens() {
    for jdk in [&jdks()[0], Jdk::newest()] {
        let directory = tempdir().unwrap();
        let flight = "-XX:StartFlightRecording=name=r,settings=profile,filename=all.jfr";
        let mut java =
            jdk.program("Contended", &[SMALL_HEAP, flight]).arg("0").current_dir(&directory).start();
        let [early, late, all, cut] =
            ["early", "late", "all", "cut"].map(|name| directory.path().join(format!("{name}.jfr")));
        for dump in [&early, &late] {
            java.expect("round");
            let command = format!("JFR.dump name=r filename={}", dump.display());
            jdk.tool("jcmd").arg(java.pid().to_string()).arg(command).succeed();
        }
        assert!(java.wait().success());

        let whole = report(&all, &[]);
        assert_eq!(whole["bytes"], total(&bytes_by(&jdk_events(jdk, &all, ALLOCATION_EVENTS), site)));
        let merged = report(&early, &[late.to_str().unwrap(), all.to_str().unwrap()]);
        for key in ["bytes", "duration_seconds", "complete", "rows"] {
            assert_eq!(merged[key], whole[key], "{jdk:?} {key}");
        }

        let (bytes, first_two) = (fs::read(&all).unwrap(), fs::metadata(&late).unwrap().len() as usize);
        let least = report(&late, &[])["bytes"].as_u64().unwrap();
        for end in [first_two + 10, first_two + 500, first_two.midpoint(bytes.len()), bytes.len() - 1] {
            fs::write(&cut, &bytes[..end]).unwrap();
            let partial = report(&cut, &[]);
            assert_eq!(partial["complete"], false);
            assert!((least..=whole["bytes"].as_u64().unwrap()).contains(&partial["bytes"].as_u64().unwrap()));
        }
        fs::write(&cut, &bytes[..100]).unwrap();
        assert!(heapsip().arg("report").arg(&cut).fail(2).contains("it is cut"));
    }
}

#[test]
fn the_exact_count_is_given_only_if_no_thread_took_its_bytes_along() {
    let (jdk, directory) = (Jdk::newest(), tempdir().unwrap());
    let file = directory.path().join("app.jfr");
    for (program, argument, exact) in [("KnownBytes", "1e6", true), ("Contended", "0", false)] {
        let flight =
            format!("-XX:StartFlightRecording=settings=profile,duration=2s,filename={}", file.display());
        let _java = jdk.program(program, &[SMALL_HEAP, &flight]).arg(argument).start();
        let written = || heapsip().args(["report", "--format", "json"]).arg(&file).output().unwrap().stdout;
        let found = eventually("the recording is written", || {
            serde_json::from_slice::<serde_json::Value>(&written())
                .ok()
                .filter(|found| found["complete"] == true)
        });
        assert_eq!(found["counter_bytes"].is_u64(), exact, "{program}");
        if let Some(counted) = found["counter_bytes"].as_f64() {
            let sampled = found["bytes"].as_f64().unwrap() - row_bytes(&found, "[before the recording]");
            assert!((0.6..1.4).contains(&(sampled / counted)), "{sampled} of {counted}");
        }
        fs::remove_file(&file).unwrap();
    }
}
