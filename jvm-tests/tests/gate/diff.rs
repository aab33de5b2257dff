use std::fs;
use std::process::Command;

use jvm_harness::{Jdk, Run, heapsip};
use serde_json::Value;

use crate::orders::{MEASURED, ORDERS, PLANTED_BYTES};
use crate::support::{jar, outcome, with_jar};

fn diff() -> Command {
    let mut command = heapsip();
    command.arg("diff").arg(&ORDERS.base).arg(&ORDERS.regressed).args(MEASURED);
    command
}

#[test]
fn an_edit_shows_only_what_it_changed() {
    let (_, json) = outcome(&mut diff());
    let rows = json["rows"].as_array().unwrap();
    let text = |row: &Value, key: &str| row[key].as_str().unwrap_or("").split(':').next().unwrap().to_owned();
    let changed = rows.iter().filter(|row| row["status"] != "noise");
    let mut changed: Vec<_> =
        changed.map(|row| format!("{} {}", text(row, "status"), text(row, "name"))).collect();
    changed[1..].sort();
    assert_eq!(
        changed,
        ["new Orders.audit", "moved Orders.printReceipt", "moved Orders.receipt"],
        "{json:#}"
    );
    let renumbered = |row: &Value| {
        text(row, "name").contains("lambda$describe") && text(row, "name") != text(row, "base_name")
    };
    assert!(rows.iter().any(|row| renumbered(row) && row["base"] != 0.0 && row["new"] != 0.0), "{json:#}");
    for change in [&json["total"]["change"], &rows[0]["change"]] {
        assert!((change["value"].as_f64().unwrap() / PLANTED_BYTES - 1.0).abs() < 0.1, "{change}");
    }
}

#[test]
fn it_leads_with_the_total_and_draws_a_flame_graph() {
    let directory = tempfile::tempdir().unwrap();
    let page = directory.path().join("diff.html");
    let text = diff().arg("-o").arg(&page).succeed();
    assert!(text.starts_with("The total went from") && text.contains("Normalised by  operations"), "{text}");
    assert!(fs::read_to_string(page).unwrap().contains("<html"));
    assert!(diff().args(["-o", "diff.png"]).fail(2).contains(".html"));
}

#[test]
fn filters_and_other_keys_apply_to_both_sides() {
    let (_, json) = outcome(diff().args(["--by", "class", "--include", "Orders.audit"]));
    assert_eq!(
        (json["total"]["base"].as_f64(), json["rows"][0]["name"].as_str()),
        (Some(0.0), Some("byte[]"))
    );
}

#[test]
fn a_jfr_recording_is_first_set_beside_the_capture() {
    let (jdk, directory) = (Jdk::newest(), tempfile::tempdir().unwrap());
    let recording = directory.path().join("orders.jfr");
    let flag = format!("-XX:StartFlightRecording=settings=profile,filename={}", recording.display());
    with_jar(jdk, &jdk.compile("Orders", &jar()), "Orders", &[&flag, "-Xmx64m"])
        .args(["0", "30000"])
        .succeed();
    let capture = ORDERS.base.join("1.heapsip");

    let text = heapsip().arg("diff").arg(&recording).arg(&capture).succeed();
    let order =
        ["base: JFR", "new: heapsip", "Window", "Population", "Weights", "Depth", "Losses", "The total went"];
    assert!(order.map(|words| text.find(words).expect(words)).is_sorted(), "{text}");
    heapsip()
        .arg("check")
        .arg("--base")
        .arg(&recording)
        .arg("--new")
        .arg(&capture)
        .args(["--ops", "30000"])
        .fail(3);
}
