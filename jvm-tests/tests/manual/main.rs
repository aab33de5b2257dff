//! Runs the `sh` blocks of README.md and docs/, each page in order and in a directory of its own.

mod reader;
mod stand_ins;

use std::fs;
use std::path::PathBuf;

use jvm_harness::{Jdk, files_ending, project};
use reader::Reader;
use stand_ins::StandIns;

/// How the commands that are not run here start, and why. A `cd` takes the rest of its block with it.
const EXCUSED: [(&str, &str); 8] = [
    ("cargo ", "builds, tests or measures heapsip itself, as .ci/run and the benches do"),
    ("npm ", "run by .ci/lint"),
    ("scripts/release", "run by the test `package`"),
    ("cd dist", "run by the test `package`"),
    ("cd examples/shop", "takes minutes; run by the test `gate`, with a shorter load"),
    ("java -cp \"benchmarks.jar", "needs JMH; run by the test `gate`"),
    ("go tool pprof", "compiles pprof into Go's cache; run by the test `report`"),
    ("kubectl ", "needs a cluster; the test `process` builds the pod's namespaces with unshare"),
];

fn pages() -> Vec<PathBuf> {
    [vec![project("README.md")], files_ending(&project("docs"), ".md")].concat()
}

/// The commands of each block: one a line, unless a backslash continues it.
fn blocks(markdown: &str) -> Vec<Vec<String>> {
    let joined = markdown.replace("\\\n", "");
    let (mut lines, mut blocks) = (joined.lines().map(str::trim), Vec::new());
    while lines.any(|line| line == "```sh") {
        let block = lines.by_ref().take_while(|&line| line != "```");
        blocks.push(
            block.filter(|line| !line.is_empty() && !line.starts_with('#')).map(String::from).collect(),
        );
    }
    blocks
}

fn is_excused(command: &str) -> bool {
    EXCUSED.iter().any(|(start, _)| command.starts_with(start))
}

#[test]
fn every_command_works() {
    // `jfr view` came with JDK 21.
    let Some(jdk) = Jdk::since(21).last() else { return };
    let (stand_ins, mut failures, mut count) = (StandIns::make(jdk), String::new(), 0);
    for page in pages() {
        let mut reader = Reader::new(&stand_ins);
        for block in blocks(&fs::read_to_string(&page).unwrap()) {
            let reachable =
                block.iter().take_while(|command| !(command.starts_with("cd ") && is_excused(command)));
            for command in reachable.filter(|command| !is_excused(command)) {
                count += 1;
                if let Err(output) = reader.run(command) {
                    failures += &format!("\n{}: {command}\n{output}", page.display());
                }
            }
            reader.end_block();
        }
    }
    assert!(count > 0 && failures.is_empty(), "of {count} commands, these failed:{failures}");
}

#[test]
fn every_excuse_is_needed() {
    let commands = pages().into_iter().flat_map(|page| blocks(&fs::read_to_string(page).unwrap()));
    let commands: Vec<String> = commands.flatten().collect();
    for (start, reason) in EXCUSED {
        assert!(
            commands.iter().any(|command| command.starts_with(start)),
            "no page has {start:?} ({reason})"
        );
    }
}
