//! OTLP, pushing and metrics. OTLP goes to the OpenTelemetry Collector's own receiver, and pprof to a stand-in
//! for Pyroscope.

mod metrics;
mod push;
mod support;

use jvm_harness::{Jdk, Run, agent_flag, have, heapsip, report, row_bytes};
use support::{Received, receiver};

#[test]
fn the_otlp_export_agrees_with_the_report() {
    if !have("go") {
        return;
    }
    let directory = tempfile::tempdir().unwrap();
    let (capture, export) = (directory.path().join("app.heapsip"), directory.path().join("app.otlp"));
    Jdk::newest().program("KnownBytes", &["-Xmx64m", &agent_flag(&capture, "live")]).arg("0.1").succeed();
    heapsip().arg("export").arg(&capture).arg("-o").arg(&export).succeed();

    let mut received = Received::default();
    received.add(receiver().arg("otlp-file").arg(&export).succeed().strip_prefix("received").unwrap());
    let report = report(&capture, &[]);
    assert_eq!(received.total(), report["bytes"]);
    assert_eq!(received.bytes["KnownBytes.site4k long[]"] as f64, row_bytes(&report, "KnownBytes.site4k"));
    assert_eq!(received.label("service.name"), "KnownBytes");
    let objects =
        received.requests[0]["values"]["alloc_objects"]["KnownBytes.site4k long[]"].as_f64().unwrap();
    assert!((objects * 4096.0 / row_bytes(&report, "KnownBytes.site4k") - 1.0).abs() < 0.01, "{objects}");
}
