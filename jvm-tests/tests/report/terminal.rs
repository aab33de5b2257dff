use std::fs;
use std::process::Command;

use jvm_harness::{Run, have, heapsip, project};
use tempfile::tempdir;

use crate::hidden_costs;
use crate::made_up::{opening, write};

/// A shell in which `heapsip` is the binary under test.
fn shell(program: &str) -> Command {
    let binary = std::path::PathBuf::from(heapsip().get_program());
    let path = format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new(program);
    shell.env("PATH", path).env("TERM", "xterm").env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    shell
}

#[test]
fn text_fits_80_columns_and_ends_with_a_command_that_works() {
    let directory = tempdir().unwrap();
    let name = format!("{}\u{1b}[2J\n'$(exit 9)'", "a.long.package.Name".repeat(9));
    let hostile = write(directory.path(), "it's.heapsip", &[opening(0, &name)]);
    for capture in [hidden_costs(), &hostile] {
        for arguments in [
            "--by site",
            "--by caller",
            "--by class",
            "--by thread",
            "--by stack",
            "--view types",
            "--view tree",
            "--view types --depth 99 --threshold 0%",
            "--view timeline",
            "--view large",
        ] {
            let text = heapsip()
                .arg("report")
                .arg(capture)
                .args(arguments.split(' '))
                .args(["--ops", "7"])
                .succeed();
            let fits = |line: &str| line.chars().count() <= 80 && !line.contains(char::is_control);
            assert!(text.lines().all(fits), "{text}");
            let next = &text[text.rfind("\n  heapsip ").unwrap()..];
            shell("sh").args(["-c", next]).current_dir(&directory).succeed();
        }
    }
}

#[test]
fn every_row_of_every_view_has_its_interval() {
    let (directory, mut buffers) = (tempdir().unwrap(), opening(0, "A"));
    buffers.samples.as_mut().unwrap().size = vec![500_000];
    let captures =
        [project("jvm-tests/fixtures/format-1.heapsip"), write(directory.path(), "a.heapsip", &[buffers])];
    for view in ["top", "types", "tree", "timeline", "large", "live"] {
        let table =
            heapsip().arg("report").args(&captures).args(["--view", view, "--format", "markdown"]).succeed();
        let mut rows =
            table.lines().skip_while(|line| !line.starts_with('|')).take_while(|line| line.starts_with('|'));
        let column = rows.next().and_then(|titles| titles.split('|').position(|title| title == " 95% "));
        let margins: Vec<&str> =
            rows.skip(1).map(|row| row.split('|').nth(column.unwrap()).unwrap().trim()).collect();
        assert!(margins.iter().any(|margin| margin.starts_with('±')), "{table}");
        assert!(margins.iter().all(|margin| margin.starts_with('±') || *margin == "-"), "{table}");
    }
}

#[test]
fn a_terminal_gets_colour() {
    if have("script") {
        let line = format!("heapsip report '{}'", hidden_costs().display());
        assert!(
            shell("script").args(["-qec", &line, "/dev/null"]).succeed().contains("\u{1b}[1mAllocation in")
        );
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    for line in
        ["report", "report --format json", "report --format markdown", "export -o - --format collapsed"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(heapsip().args(line.split(' ')).arg(hidden_costs()).stdout(writer).fail(0), "");
    }
}

#[test]
fn the_manuals_commands_run() {
    let directory = tempdir().unwrap();
    fs::copy(hidden_costs(), directory.path().join("app.heapsip")).unwrap();
    let manual = fs::read_to_string(project("docs/reports.md")).unwrap();
    let scripts: Vec<&str> =
        manual.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(scripts.len() > 3);
    for script in scripts.into_iter().filter(|script| !script.contains("go tool") || have("go")) {
        shell("sh").args(["-ec", script]).current_dir(&directory).succeed();
    }
}
