//! Someone who types the commands of one page.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use jvm_harness::{Run, Running, eventually, have, heapsip};
use regex_lite::Regex;
use tempfile::TempDir;

use crate::stand_ins::StandIns;

/// What a failure says when it leaves the exit status at 0, as the agent's and jcmd's do.
const COMPLAINTS: [&str; 3] = ["heapsip: cannot", "no JVM wrote a capture", "return code: -"];

pub struct Reader<'a> {
    stand_ins: &'a StandIns,
    /// What any pid stands for, from its first use to the end of the block.
    jvm: Option<Running>,
    /// Serves until the next one starts or the block ends.
    collector: Option<Running>,
    /// The working directory, the home directory, and the root of every absolute path.
    directory: TempDir,
}

impl<'a> Reader<'a> {
    pub fn new(stand_ins: &'a StandIns) -> Self {
        let directory = tempfile::tempdir().unwrap();
        stand_ins.copy_programs(directory.path());
        for path in ["tmp", "var/lib/shop"] {
            fs::create_dir_all(directory.path().join(path)).unwrap();
        }
        Reader { stand_ins, jvm: None, collector: None, directory }
    }

    /// A failure is all that the command printed.
    pub fn run(&mut self, command: &str) -> Result<(), String> {
        if !command.split(' ').filter(|word| ["mvn", "man"].contains(word)).all(have) {
            return Ok(());
        }
        self.stand_ins.copy_inputs(command, self.directory.path());
        if command.starts_with("heapsip collect") {
            self.end_collector();
        }
        let command = self.fill_in(command);
        // bash replaces itself with a lone command, so signals reach that.
        let script = r#"exec bash -o pipefail -c "$0" < /dev/null >&2"#;
        let mut process = self.command("sh").args(["-c", script, &command]).start();
        let said = |process: &Running, words| process.stderr().contains(words);
        eventually(&format!("`{command}` ends or gets going"), || {
            (!process.alive() || said(&process, "listening on") || said(&process, "samples are flowing"))
                .then_some(())
        });
        if process.alive() {
            if said(&process, "listening on") {
                self.collector = Some(process);
                return Ok(());
            }
            process.signal(libc::SIGINT);
        }
        verdict(process)
    }

    pub fn end_block(&mut self) {
        if let Some(jvm) = self.jvm.take() {
            verdict(jvm).unwrap();
        }
        self.end_collector();
    }

    fn end_collector(&mut self) {
        if let Some(mut collector) = self.collector.take() {
            collector.signal(libc::SIGINT);
            verdict(collector).unwrap();
        }
    }

    /// Replaces placeholders, and whatever would reach beyond this test's own files, processes and ports.
    fn fill_in(&mut self, command: &str) -> String {
        let pid = r"\b(attach|status|mark|stop|jcmd|kill(?: -\w+)?) (?:PID|\d+)\b";
        let mut replacements = vec![
            (r"^sudo ", String::new()),
            (r#"(^|[ =:"'>])(/\w)"#, format!("${{1}}{}${{2}}", self.directory.path().display())),
            (r"https?://[^/ ]+", format!("http://{}", self.stand_ins.server.local_addr().unwrap())),
            (r"--metrics( [^- ]\S*)?", "--metrics 0".into()),
            (r"--allow-user \w+", format!("--allow-user {}", rustix::process::geteuid().as_raw())),
            (r"-4242-\*", "-*".into()),
        ];
        if Regex::new(pid).unwrap().is_match(command) {
            replacements.push((pid, format!("${{1}} {}", self.jvm_pid())));
        }
        replacements.iter().fold(command.into(), |command, (pattern, replacement)| {
            Regex::new(pattern).unwrap().replace_all(&command, replacement).into()
        })
    }

    fn jvm_pid(&mut self) -> u32 {
        let mut java = self.command("java");
        let start = || {
            let mut jvm = java.args(["-jar", "app.jar"]).start();
            jvm.expect("ready");
            jvm
        };
        self.jvm.get_or_insert_with(start).pid()
    }

    fn command(&self, program: &str) -> Command {
        let (binary, home) = (heapsip(), self.directory.path());
        let tools =
            [Path::new(binary.get_program()).parent().unwrap().into(), self.stand_ins.jdk.home.join("bin")];
        let path = env::join_paths(tools.into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())));
        let mut command = Command::new(program);
        command.current_dir(home).env_clear().env("PATH", path.unwrap()).env("HOME", home);
        command.env("XDG_CACHE_HOME", home).env("TMPDIR", home.join("tmp"));
        command.env("MAVEN_OPTS", format!("-Duser.home={}", home.display()));
        command
    }
}

fn verdict(mut process: Running) -> Result<(), String> {
    let (status, output) = (process.wait(), process.stderr());
    let works = status.success() && !COMPLAINTS.iter().any(|complaint| output.contains(complaint));
    if works { Ok(()) } else { Err(format!("{status}\n{output}")) }
}
