use std::fs;

use jvm_harness::{Collector, Jdk, Run, eventually, have, report, row_bytes};
use serde_json::Value;

use crate::support::{BYTES_PER_STACK, Server, feed, spooled};

const PROTOCOLS: [&str; 2] = ["pyroscope", "otlp"];

fn pushing_to(server: &Server, protocol: &str, options: &[&str]) -> Collector {
    Collector::start(&[&["--push", &server.url, "--push-protocol", protocol], options].concat())
}

#[test]
fn every_period_of_a_real_jvm_arrives_with_its_labels() {
    for protocol in PROTOCOLS.into_iter().filter(|_| have("go")) {
        let mut server = Server::start(&[protocol]);
        let mut collector = pushing_to(&server, protocol, &["--rotate", "1s", "--label", "env=prod & test"]);
        let mut jvm = Jdk::newest().program("Steady", &["-Xmx64m", &collector.agent_flag()]).start();
        eventually("a second period begins", || (collector.files(".heapsip").len() > 1).then_some(()));
        assert!(jvm.wait().success());
        collector.end();

        // Period by period, as they were pushed: an ended thread's count corrects only the file that has it.
        let reports: Vec<Value> = collector.files(".heapsip").iter().map(|file| report(file, &[])).collect();
        let received = server.receive(reports.iter().map(|report| report["bytes"].as_u64().unwrap()).sum());
        let site_bytes: f64 = reports.iter().map(|report| row_bytes(report, "Steady.work")).sum();
        assert_eq!(received.bytes["Steady.work byte[]"] as f64, site_bytes);
        let names = if protocol == "otlp" {
            ["service.name", "process.pid", "env"]
        } else {
            ["service_name", "pid", "env"]
        };
        assert_eq!(names.map(|name| received.label(name)), ["Steady", &jvm.pid().to_string(), "prod & test"]);
        assert!(spooled(&collector).is_empty());
    }
}

#[test]
fn pyroscopes_limits_cost_no_byte_and_no_leaf() {
    if !have("go") {
        return;
    }
    let mut server = Server::start(&["pyroscope"]);
    let mut collector = pushing_to(&server, "pyroscope", &[]);
    // Too many samples for one request; then too deep, and too many bytes.
    for (stacks, depth) in [(20_000, 2), (2500, 1500)] {
        feed(&collector, stacks, depth);
        let received = server.receive(u64::from(stacks) * BYTES_PER_STACK);
        assert_eq!(Vec::from_iter(received.bytes.keys()), ["Site.allocate byte[]"]);
        assert_eq!(received.label("service_name"), "Made_Up_x_1_");
        assert!(received.requests.len() > 1);
    }
    let said = collector.end();
    assert!(!said.contains("cannot push") && !said.contains("refused"), "{said}");
}

#[test]
fn a_server_with_lower_limits_gets_smaller_requests() {
    let servers = [["pyroscope", "-samples", "300"], ["otlp", "-limit", "20000"]];
    for arguments in servers.into_iter().filter(|_| have("go")) {
        let mut server = Server::start(&arguments);
        let collector = pushing_to(&server, arguments[0], &[]);
        feed(&collector, 2000, 5);
        assert!(server.receive(2000 * BYTES_PER_STACK).requests.len() > 2);
    }
}

#[test]
fn periods_outlast_an_outage_and_a_restart() {
    for protocol in PROTOCOLS.into_iter().filter(|_| have("go")) {
        let mut server = Server::start(&[protocol]);
        let mut collector = pushing_to(&server, protocol, &[]);
        server.answer(503);
        feed(&collector, 1, 2);
        assert!(collector.await_message("wait in the spool:").starts_with("503"));
        server.answer(200);
        server.receive(BYTES_PER_STACK);

        collector.await_message("answers again");
        drop(server);
        feed(&collector, 2, 2);
        feed(&collector, 4, 2);
        assert!(collector.end().contains("for the next `heapsip collect --push`"));
        let mut server = Server::start(&[protocol]);
        let mut collector =
            Collector::start_in(collector.base, &["--push", &server.url, "--push-protocol", protocol]);
        server.receive(6 * BYTES_PER_STACK);
        collector.end();
        assert!(spooled(&collector).is_empty());
    }
}

#[test]
fn a_refused_profile_is_reported_and_holds_up_no_other() {
    for protocol in PROTOCOLS.into_iter().filter(|_| have("go")) {
        let mut server = Server::start(&[protocol]);
        let collector = pushing_to(&server, protocol, &[]);
        server.answer(422);
        feed(&collector, 7, 2);
        let reason = collector.await_message("refused a profile of 7.00 kB");
        assert!(reason.ends_with("as told") || reason.ends_with("will never take this"), "{reason}");
        server.answer(200);
        feed(&collector, 1, 2);
        server.receive(BYTES_PER_STACK);
    }
}

#[test]
fn a_full_spool_gives_up_its_oldest() {
    if !have("go") {
        return;
    }
    let mut server = Server::start(&["pyroscope"]);
    server.answer(503);
    let mut collector = pushing_to(&server, "pyroscope", &["--spool-size", "64k"]);
    (0..20).for_each(|_| feed(&collector, 3000, 2));
    assert_eq!(collector.end().matches("the spool is full").count(), 1);
    let spooled = spooled(&collector);
    let bytes: u64 = spooled.iter().map(|file| file.metadata().unwrap().len()).sum();
    assert!((32 << 10..=64 << 10).contains(&bytes), "{bytes}");
    assert!(spooled.iter().any(|file| file.to_string_lossy().contains("0000000019-")), "{spooled:?}");
    assert_eq!(collector.files(".heapsip").len(), 20);
}

#[test]
fn https_is_verified_and_credentials_are_never_shown() {
    if !have("go") {
        return;
    }
    let base = tempfile::tempdir().unwrap();
    let (authority, credentials) = (base.path().join("ca.pem"), base.path().join("credentials"));
    let demands = ["-authorization", "Bearer sesame", "-tenant", "shop"];
    let mut server =
        Server::start(&[&["pyroscope", "-tls", authority.to_str().unwrap()][..], &demands].concat());
    let url = server.url.clone();
    let command = |options: &[&str]| {
        Collector::command(
            base.path(),
            &[&["--push", &url, "--push-tenant", "shop", "--service", "cart"], options].concat(),
        )
    };
    let [mut untrusting, mut from_file, mut from_variable] = [
        command(&[]),
        command(&["--push-ca", "ca.pem", "--push-credentials", "credentials"]),
        command(&["--push-ca", "ca.pem"]),
    ];

    let mut collector = Collector::from(untrusting.env("HEAPSIP_PUSH_CREDENTIALS", "sesame"), base);
    feed(&collector, 1, 2);
    assert!(collector.await_message("wait in the spool:").contains("certificate"));
    let mut said = collector.end();

    fs::write(&credentials, "barley\r\n").unwrap();
    let mut collector = Collector::from(&mut from_file, collector.base);
    assert_eq!(
        collector.await_message("wait in the spool:"),
        "401 Unauthorized unknown credentials Bearer [redacted]"
    );
    fs::write(&credentials, "sesame\r\n").unwrap();
    assert_eq!(server.receive(BYTES_PER_STACK).label("service_name"), "cart");
    said += &collector.end();

    let mut collector =
        Collector::from(from_variable.env("HEAPSIP_PUSH_CREDENTIALS", "sesame"), collector.base);
    feed(&collector, 2, 2);
    server.receive(2 * BYTES_PER_STACK);
    said += &collector.end();
    assert!(!said.contains("sesame") && !said.contains("barley"), "{said}");
}

#[test]
fn wrong_options_stop_the_collector_with_their_cause() {
    if !have("go") {
        return;
    }
    let (base, server) = (tempfile::tempdir().unwrap(), Server::start(&["pyroscope"]));
    let (url, with_password) = (&server.url, server.url.replace("//", "//me:sesame@"));
    fs::write(base.path().join("empty"), "").unwrap();
    for (options, cause) in [
        (&["--push", &with_password][..], "HEAPSIP_PUSH_CREDENTIALS"),
        (&["--push", url, "--push-credentials", "me:sesame"], "--push-credentials file: No such file"),
        (&["--push", url, "--push-ca", "empty"], "no PEM certificate"),
        (&["--push", url, "--label", "a=1,b=2"], "once per label"),
        (&["--push", url, "--service", "my shop"], "letters, digits"),
        (&["--label", "a=1"], "--push"),
        (&["--metrics", url.trim_start_matches("http://")], "another port"),
    ] {
        let error = Collector::command(base.path(), options).fail(2);
        assert!(error.contains(cause) && !error.contains("sesame"), "{options:?}: {error}");
    }
}
