use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use jvm_harness::{Jdk, Run, heapsip};

use crate::orders::{MEASURED, ORDERS};
use crate::support::outcome;

fn check(base: &Path, new: &Path) -> Command {
    let mut command = heapsip();
    command.arg("check").arg("--base").arg(base).arg("--new").arg(new).args(MEASURED);
    command
}

#[test]
fn twice_the_load_passes() {
    let (status, json) = outcome(check(&ORDERS.base, &ORDERS.doubled).args(["--max-increase", "5%"]));
    assert_eq!((status, json["verdict"].as_str()), (0, Some("pass")), "{json:#}");
    assert_eq!(json["comparison"]["new"]["operations"], serde_json::json!([60_000, 60_000, 60_000]));
}

#[test]
fn a_regression_is_named_in_every_format() {
    let directory = tempfile::tempdir().unwrap();
    let names = ["gate.txt", "gate.md", "gate.json", "gate.xml"];
    let mut command = check(&ORDERS.base, &ORDERS.regressed);
    command.current_dir(&directory).args(names.iter().flat_map(|name| ["-o", name])).fail(1);
    let files = names.map(|name| fs::read_to_string(directory.path().join(name)).unwrap());
    for text in &files {
        let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(words.contains("is new at Orders.audit:"), "{text}");
    }
    assert!(files[0].lines().all(|line| line.chars().count() <= 80), "{}", files[0]);
    assert!(
        roxmltree::Document::parse(&files[3]).unwrap().descendants().any(|node| node.has_tag_name("failure"))
    );
}

#[test]
fn a_reader_that_stops_early_does_not_hide_a_regression() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = check(&ORDERS.base, &ORDERS.regressed).stdout(Stdio::from(writer)).status().unwrap();
    assert_eq!(status.code(), Some(1));
}

#[test]
fn a_baseline_file_stands_for_the_base() {
    let directory = tempfile::tempdir().unwrap();
    let baseline = directory.path().join("baseline.json");
    heapsip()
        .arg("check")
        .arg("--new")
        .arg(&ORDERS.base)
        .args(MEASURED)
        .arg("--save-baseline")
        .arg(&baseline)
        .succeed();
    let saved = fs::read(&baseline).unwrap();
    assert!(saved.len() < 20_000, "{}", saved.len());

    check(&baseline, &ORDERS.doubled).succeed();
    check(&baseline, &ORDERS.regressed).arg("--save-baseline").arg(&baseline).fail(1);
    assert!(check(&baseline, &ORDERS.doubled).arg("-o").arg(&baseline).fail(2).contains("is the baseline"));
    assert_eq!(fs::read(&baseline).unwrap(), saved);
    let unsliced = heapsip().arg("diff").arg(&baseline).arg(&ORDERS.doubled).fail(2);
    assert!(unsliced.contains("saved with --from warm --to done"), "{unsliced}");
}

#[test]
fn absolute_budgets_need_no_base() {
    let directory = tempfile::tempdir().unwrap();
    let budgets = directory.path().join("budgets.toml");
    fs::write(&budgets, "\u{feff}max-bytes = \"1 MB\"\r\n[sites]\r\n\"Orders.audit\" = \"500 B\"\r\n")
        .unwrap();
    let absolute = || {
        let mut command = heapsip();
        command
            .arg("check")
            .arg("--new")
            .arg(&ORDERS.regressed)
            .args(MEASURED)
            .arg("--budgets")
            .arg(&budgets);
        command
    };
    let (status, json) = outcome(&mut absolute());
    assert_eq!((status, json["checks"][0]["subject"].as_str()), (1, Some("site Orders.audit")));
    absolute().args(["--max-site", "Orders.audit=700", "--max-package", "java.util=100kB"]).succeed();
    assert!(absolute().args(["--max-increase", "5%"]).fail(2).contains("needs --base"));
    assert!(absolute().arg("--save-baseline").arg(&budgets).fail(2).contains("is the budget file"));
}

#[test]
fn unsound_captures_are_inconclusive() {
    let directory = tempfile::tempdir().unwrap();
    let whole = fs::read(ORDERS.base.join("1.heapsip")).unwrap();
    let damaged = |name: &str, bytes: &[u8]| {
        fs::write(directory.path().join(name), bytes).unwrap();
        directory.path().join(name)
    };
    for (capture, expected) in [
        (damaged("cut.heapsip", &whole[..whole.len() - 5]), "incomplete"),
        (damaged("empty.heapsip", b""), "incomplete"),
        (ORDERS.other_collector.clone(), "different collectors (Serial and G1)"),
    ] {
        let mut command = heapsip();
        command
            .arg("check")
            .arg("--base")
            .arg(&ORDERS.base)
            .arg("--new")
            .arg(ORDERS.base.join("2.heapsip"))
            .arg(capture);
        let (status, json) = outcome(&mut command);
        assert_eq!(status, 3, "{json:#}");
        assert!(json["obstacles"].to_string().contains(expected), "{json:#}");
    }
}

#[test]
fn a_program_needs_no_change_to_be_checked() {
    let directory = tempfile::tempdir().unwrap();
    let record = |name: &str, options: &[&str], flags: &[&str]| {
        let java = Jdk::newest().program("KnownBytes", flags);
        let mut run = heapsip();
        run.args(["run", "-o", name]).args(options).arg("--").arg(java.get_program()).args(java.get_args());
        run.arg("0.02").current_dir(&directory).succeed();
    };
    let check = |base: &str, new: &str, options: &[&str]| {
        outcome(heapsip().args(["check", "--base", base, "--new", new]).args(options).current_dir(&directory))
    };
    record("counted.heapsip", &["--ops", "1000"], &[]);
    record("plain.heapsip", &[], &[]);
    record("wide.heapsip", &[], &["-XX:ObjectAlignmentInBytes=16"]);

    let (status, json) = check("plain.heapsip", "plain.heapsip", &[]);
    assert_eq!((status, json["comparison"]["normalised_by"].as_str()), (0, Some("run")), "{json:#}");
    assert_eq!(check("counted.heapsip", "plain.heapsip", &[]).0, 3);
    assert_eq!(check("counted.heapsip", "plain.heapsip", &["--new-ops", "1000"]).0, 0);
    assert_eq!(check("counted.heapsip", "plain.heapsip", &["--new-ops", "800"]).0, 1);
    let (status, json) = check("plain.heapsip", "wide.heapsip", &[]);
    assert!(status == 3 && json["obstacles"].to_string().contains("object layouts"), "{json:#}");
}
