//! Estimates, intervals and the audit, on real JVMs. `cargo bench --bench accuracy` measures at full size.

mod selftest;
mod truth;

use jvm_harness::{Jdk, MIB, Puppet, assert_near, jdks, row_bytes};
use truth::{Measured, SETUPS, coverage, site_bound};

/// With 512 MiB a site has a thousand samples, and this is five standard deviations.
const CHANCE: f64 = 0.16;

#[test]
fn random_sites_get_their_bytes_under_each_collector() {
    for jdk in jdks() {
        for (setup, measured) in
            SETUPS.iter().filter_map(|it| Some((it.name, Measured::random(jdk, it, 3, 512)?)))
        {
            let case = format!("JDK {}, {setup}", jdk.version);
            for site in &measured.sites {
                let figure = |key| measured.figure(site, key);
                // The interval spans about four standard deviations.
                let chance = 1.5 * (figure("bytes_high") - figure("bytes_low")) / site.bytes;
                let error = figure("bytes") / site.bytes - 1.0;
                assert!(error.abs() < site_bound(jdk) + chance, "{case}, {}: {error}", site.name);
            }
            assert!(measured.total_error().abs() < 0.08, "{case}: {}", measured.total_error());
        }
    }
}

#[test]
fn known_bytes_are_right_and_agree_with_the_jvms_count() {
    for jdk in jdks() {
        let measured = Measured::of(jdk, "KnownBytes", &["-XX:+UseG1GC"], &["0.5"], "method");
        assert!(measured.worst_error().abs() < CHANCE, "JDK {}: {}", jdk.version, measured.worst_error());
        assert_near(measured.number("counter_bytes"), 3.5 * 1024.0 * MIB, 0.01);
        assert_eq!(measured.report["agrees"], true, "JDK {}", jdk.version);
    }
}

#[test]
fn intervals_hold_the_truth() {
    for jdk in jdks() {
        let sites = coverage(jdk, 1, 4);
        let mean = sites.iter().sum::<f64>() / sites.len() as f64;
        assert!(mean >= 0.9 && sites.iter().all(|&site| site >= 0.8), "JDK {}: {sites:?}", jdk.version);
    }
}

#[test]
fn short_lived_threads_come_to_their_counters() {
    for jdk in jdks() {
        let measured = Measured::of(jdk, "ShortThreads", &[], &[], "method");
        let placed = measured.figure(&measured.sites[0], "bytes");
        assert_near(placed + measured.number("unattributed_bytes"), measured.sites[0].bytes, 0.05);
        assert_near(measured.number("bytes"), measured.number("counter_bytes"), 0.05);
    }
}

#[test]
fn an_unsampled_thread_is_unattributed_under_its_group() {
    for jdk in jdks() {
        let mut puppet = Puppet::start(jdk, Some("file=app.heapsip,interval=1g"), &[]);
        puppet.order("ended 1");
        let report = puppet.await_report("app.heapsip", |report| report["bytes"].as_f64() >= Some(MIB));
        // One run in a thousand samples the thread, and then the sample is scaled instead.
        if report["samples"] == 0 {
            assert_near(row_bytes(&report, "[unattributed]"), MIB, 0.05);
            assert!(report["why_empty"].as_str().unwrap().contains("did allocate"));
        }
        assert_near(row_bytes(&puppet.finish(&["--by", "thread"]), "ended"), MIB, 0.05);
    }
}

#[test]
fn the_jvms_own_start_is_no_part_of_a_tiny_program() {
    for jdk in jdks() {
        let report = Puppet::start(jdk, Some("file=app.heapsip,interval=1g"), &[]).finish(&[]);
        let [bytes, counted] = ["bytes", "counter_bytes"].map(|key| report[key].as_f64().unwrap());
        assert!((bytes - counted).abs() < 20_000.0, "JDK {}: {bytes} of {counted}", jdk.version);
    }
}

#[test]
fn virtual_threads_are_in_both_totals() {
    for jdk in Jdk::since(21) {
        let measured = Measured::of(jdk, "VirtualThreads", &[], &["50000", "1"], "method");
        assert!(measured.number("counter_bytes") > 50_000.0 * 4096.0);
        assert_near(measured.number("bytes"), measured.number("counter_bytes"), 0.2);
        // The stacks that the JVM saves when they yield are not blamed on the request.
        assert_near(row_bytes(&measured.report, "siteRequest"), 50_000.0 * 4096.0, 0.25);
    }
}

#[test]
fn the_first_megabytes_are_sampled_and_counted_without_jdk_management() {
    for jdk in jdks() {
        let flags = ["--limit-modules=java.base", "-XX:+UseSerialGC", "-XX:TLABSize=8m"];
        let mut puppet = Puppet::start(jdk, Some("file=app.heapsip,interval=4k"), &flags);
        puppet.order("first 4");
        let report = puppet.finish(&[]);
        assert_near(row_bytes(&report, "Puppet.first"), 4.0 * MIB, 0.15);
        assert_near(report["bytes"].as_f64().unwrap(), report["counter_bytes"].as_f64().unwrap(), 0.15);
    }
}

#[test]
fn bytes_from_before_an_attach_do_not_count() {
    for jdk in Jdk::since(25) {
        let mut puppet = Puppet::start(jdk, None, &[]);
        puppet.order("first 64");
        assert!(puppet.load("file:app.heapsip,interval:1g"));
        puppet.order("second 0");
        // The main thread's gap ran out long ago, so the JVM samples it at once.
        let bytes = row_bytes(&puppet.finish(&["--by", "thread"]), "main");
        assert!(bytes > 0.0 && bytes < 0.1 * MIB, "{bytes}");
    }
}

#[test]
fn threads_that_were_quiet_before_an_attach_count_in_full() {
    for jdk in Jdk::since(25) {
        let mut puppet = Puppet::start(jdk, None, &[]);
        puppet.order("crowd 1");
        assert!(puppet.load("file:app.heapsip"));
        puppet.order("wake");
        // Four standard deviations. Without each thread's first sample it would be 0.43 too low.
        assert_near(row_bytes(&puppet.finish(&[]), "Puppet.second"), 200.0 * MIB, 0.22);
    }
}

#[test]
fn a_thread_born_between_recordings_is_weighed_with_the_interval_of_its_time() {
    for jdk in jdks() {
        // Before JDK 25 the rest of a TLAB from before the window goes unseen.
        let flags = ["-XX:TLABSize=16k", "-XX:-ResizeTLAB"];
        let mut puppet = Puppet::start(jdk, Some("file=early.heapsip,interval=32m"), &flags);
        assert!(puppet.load("stop"));
        puppet.order("crowd 2");
        assert!(puppet.load("file:app.heapsip"));
        puppet.order("wake");
        // With the first recording's interval it would be many times too high.
        assert_near(row_bytes(&puppet.finish(&[]), "Puppet.second"), 400.0 * MIB, 0.5);
    }
}
