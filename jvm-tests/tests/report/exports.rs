use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use jvm_harness::{Jdk, Run, agent_flag, have, heapsip, report};
use tempfile::tempdir;

use crate::made_up::{opening, write};
use crate::{bytes, hidden_costs, line_of, row};

fn export(capture: &Path, output: &Path) -> Command {
    let mut command = heapsip();
    command.arg("export").arg(capture).arg("-o").arg(output);
    command
}

/// What `go tool pprof -top` gives as the total, and as the cumulative value of each line of its table.
fn pprof_top(file: &Path, sample_type: &str) -> (u64, Vec<(u64, String)>) {
    let options = ["-top", "-lines", "-nodefraction=0", "-unit=B", "-sample_index", sample_type];
    let text = Command::new("go").args(["tool", "pprof"]).args(options).arg(file).succeed();
    let number = |word: &str| word.trim_end_matches('B').parse().unwrap();
    let total = text.split(" total").next().unwrap().rsplit(' ').next().unwrap();
    let lines = text.lines().skip_while(|line| !line.contains("flat%")).skip(1).map(|line| {
        let words: Vec<&str> = line.split_whitespace().collect();
        (number(words[3]), words[5..].join(" "))
    });
    (number(total), lines.collect())
}

#[test]
fn go_tool_pprof_agrees_with_the_report() {
    if !have("go") {
        return;
    }
    let directory = tempdir().unwrap();
    let file = directory.path().join("app.pb.gz");
    export(hidden_costs(), &file).succeed();
    let (ours, (total, lines)) =
        (report(hidden_costs(), &["--by", "caller"]), pprof_top(&file, "alloc_space"));
    assert_eq!(total, bytes(&ours));
    let line = line_of("HiddenCosts.java", "grow");
    let growing = bytes(row(&ours, &format!("HiddenCosts.growList:{line}")));
    assert!(lines.contains(&(growing, format!("HiddenCosts.growList HiddenCosts.java:{line}"))), "{lines:?}");
    let objects = pprof_top(&file, "alloc_objects").0 as f64 / ours["objects"].as_f64().unwrap();
    assert!((objects - 1.0).abs() < 0.001, "{objects}");

    export(hidden_costs(), &file).args(["--thread", "main"]).succeed();
    assert_eq!(pprof_top(&file, "alloc_space").0, bytes(&report(hidden_costs(), &["--thread", "main"])));
}

#[test]
fn pprof_has_what_is_in_use_when_objects_were_followed() {
    if !have("go") {
        return;
    }
    let directory = tempdir().unwrap();
    let [capture, file] = ["app.heapsip", "app.pb.gz"].map(|name| directory.path().join(name));
    let flags = ["-Xmx64m", &agent_flag(&capture, "interval=16k,live")];
    Jdk::newest().program("HiddenCosts", &flags).succeed();
    export(&capture, &file).succeed();
    let in_use = pprof_top(&file, "inuse_space").0;
    assert!((3 << 20..8 << 20).contains(&in_use), "{in_use}");
    assert_eq!(pprof_top(&file, "alloc_space").0, bytes(&report(&capture, &[])));
}

#[test]
fn collapsed_lines_run_from_the_root_to_the_class_and_add_up() {
    let text = export(hidden_costs(), Path::new("-")).args(["--format", "collapsed"]).succeed();
    let lines = || text.lines().map(|line| line.rsplit_once(' ').unwrap());
    let total: u64 = lines().map(|(_, value)| value.parse::<u64>().unwrap()).sum();
    assert_eq!(total, bytes(&report(hidden_costs(), &[])));
    assert_eq!(lines().filter(|line| line.0 == "HiddenCosts.main;HiddenCosts.buffers;byte[]").count(), 1);
}

#[test]
fn an_export_is_private_and_destroys_no_recording() {
    let directory = tempdir().unwrap();
    let path = |name: &str| directory.path().join(name);
    let [capture, other] = ["a.jfr", "b.jfr"].map(|name| write(directory.path(), name, &[opening(0, "A")]));
    let original = fs::read(&capture).unwrap();
    assert!(export(&capture, &capture).arg("--overwrite").fail(2).contains("also an input"));
    assert!(export(&capture, &other).fail(2).contains("--overwrite"));
    std::os::unix::fs::symlink(&other, path("link.html")).unwrap();
    assert!(export(&capture, &path("link.html")).arg("--overwrite").fail(2).contains("plain file"));
    assert!(export(&capture, &path("out.svg")).fail(2).contains(".pb.gz"));
    assert!(export(&capture, &path("absent/out.html")).fail(2).contains("absent does not exist"));
    assert_eq!([&capture, &other].map(|file| fs::read(file).unwrap() == original), [true; 2]);

    let output = path("Out.COLLAPSED");
    fs::write(&output, "earlier").unwrap();
    export(&path("absent.heapsip"), &output).fail(2);
    assert_eq!(fs::read_to_string(&output).unwrap(), "earlier");
    let warning = export(&capture, &output).fail(0);
    assert!(warning.contains("incomplete"), "{warning}");
    assert_eq!(fs::read_to_string(&output).unwrap(), "A.A;A.A;A 1000000\n");
    assert_eq!(output.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(directory.path().read_dir().unwrap().count(), 4);
}
