//! Captures written by earlier releases. Never regenerate these files: every later release must read them.

use jvm_harness::{project, report, row_bytes};

#[test]
fn format_version_1_opens_whole() {
    let capture = project("jvm-tests/fixtures/format-1.heapsip");
    let whole = report(&capture, &[]);
    assert_eq!((&whole["complete"], &whole["samples"]), (&true.into(), &805.into()));
    assert_eq!(whole["counter_bytes"], 209_987_688);
    assert_eq!(whole["recordings"][0]["jvm"]["collector"], "G1");

    let late = report(&capture, &["--from", "half"]);
    assert_eq!((&late["rows"][0]["name"], &late["samples"]), (&"Puppet.second:22".into(), &506.into()));
    assert_eq!(late["counter_bytes"], 134_220_264);

    assert!(row_bytes(&report(&capture, &["--by", "thread"]), "ended") > 0.0);
    let followed = report(&capture, &["--view", "live"])["rows"].take();
    assert!(followed.as_array().unwrap().iter().any(|row| row["died_young_bytes"].as_u64() > Some(0)));
}
