//! The programs, and what one run of each takes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use jvm_harness::{Jdk, MIB, Run, Running, cached, kotlin, maven, project};

use crate::compilers::Compilers;

const LUCENE: &str = "org.apache.lucene:lucene-core:10.3.1";
const H2: &str = "com.h2database:h2:2.3.232";
/// The whole heap is resident from the start, so that what a profiler adds is its own.
const HEAP: [&str; 4] = ["-XX:+UseG1GC", "-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch"];
const SHOP_REQUESTS: f64 = 12_000.0;

type Prepare = fn() -> Program;

pub const PROGRAMS: [(&str, Prepare); 6] = [
    ("shop", || Program::shop(false)),
    ("shop-virtual", || Program::shop(true)),
    ("lucene", || Program::java("Indexing", LUCENE, 18_000.0)),
    ("h2", || Program::java("Bank", H2, 36_000.0)),
    ("kotlin", || Program::timed("readings.Readings", &kotlin("Readings"), 15_000.0)),
    ("maven", Program::maven),
];

pub enum Program {
    /// The Spring Boot example, under its own load.
    Shop { jar: PathBuf, load: PathBuf, virtual_threads: bool },
    /// A class that Timed.java drives.
    Timed { class: &'static str, class_path: String, requests: f64 },
    /// An offline build of heapsip.jar, which counts as one request.
    Maven,
}

pub struct Figures {
    pub startup_millis: f64,
    pub requests_per_second: f64,
    pub p99_micros: Option<f64>,
    /// Of all threads but the JIT compilers'.
    pub cpu_seconds: f64,
    pub compiler_seconds: f64,
    pub resident_mib: f64,
}

impl Program {
    fn shop(virtual_threads: bool) -> Program {
        let (shop, jdk) = (project("examples/shop"), Jdk::newest());
        let built = cached("shop", (&jdk.home, contents(&shop)), |directory| {
            let jar = format!("-Dheapsip.jar={}", project("java/heapsip.jar").display());
            package(&shop, directory).arg(jar).succeed();
            jdk.tool("javac").arg("-d").arg(directory).arg(shop.join("Load.java")).succeed();
        });
        Program::Shop { jar: built.join("target/shop.jar"), load: built, virtual_threads }
    }

    fn java(class: &'static str, library: &str, requests: f64) -> Program {
        let library = maven(&[library]);
        let classes = Jdk::newest().compile(class, &library);
        Program::timed(class, &format!("{}:{library}", classes.display()), requests)
    }

    fn timed(class: &'static str, class_path: &str, requests: f64) -> Program {
        let class_path = format!("{}:{class_path}", Jdk::newest().compile("Timed", ".").display());
        Program::Timed { class, class_path, requests }
    }

    /// One build online fetches the plugins.
    fn maven() -> Program {
        package(&project("java"), tempfile::tempdir().unwrap().path()).succeed();
        Program::Maven
    }

    /// `work` scales the number of requests.
    pub fn run(&self, flags: &[String], work: f64) -> Figures {
        let flags = [&HEAP.map(String::from), flags].concat();
        let directory = tempfile::tempdir().unwrap();
        let scaled = |requests: f64| (requests * work).ceil().to_string();
        let mut java = Jdk::newest().tool("java");
        java.args(&flags).current_dir(&directory);
        match self {
            Program::Shop { jar, load, virtual_threads } => {
                java.arg("-jar").arg(jar).arg(format!("--spring.threads.virtual.enabled={virtual_threads}"));
                observe(&mut java, "listening on port", |shop, port| {
                    let mut client = Jdk::newest().tool("java");
                    client.args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp"]).arg(load);
                    // The first load warms up.
                    client.args(["Load", port, &scaled(SHOP_REQUESTS)]).succeed();
                    let speed = read_speed(&mut client.start());
                    shop.signal(libc::SIGTERM);
                    Some(speed)
                })
            }
            Program::Timed { class, class_path, requests } => {
                java.args(["-cp", class_path, "Timed", class, &scaled(*requests)]);
                observe(&mut java, "ready", |timed, _| Some(read_speed(timed)))
            }
            Program::Maven => {
                let mut build = package(&project("java"), directory.path());
                build
                    .arg("--offline")
                    .env("JAVA_HOME", &Jdk::newest().home)
                    .env("MAVEN_OPTS", flags.join(" "));
                observe(&mut build, "[INFO] Building heapsip", |build, _| {
                    build.expect("[INFO] BUILD SUCCESS");
                    None
                })
            }
        }
    }
}

/// Start-up ends at the line `ready`. `drive` gets the rest of that line, sees the program to its end, and gives
/// its throughput and p99, unless the whole run is one request.
fn observe(
    command: &mut Command,
    ready: &str,
    drive: impl FnOnce(&mut Running, &str) -> Option<(f64, f64)>,
) -> Figures {
    let start = Instant::now();
    let mut process = command.start();
    let compilers = Compilers::watch(process.pid());
    let (rest, startup) = (process.expect(ready), start.elapsed());
    let speed = drive(&mut process, &rest);
    let (cpu, resident_bytes) = process.usage();
    let wall = start.elapsed();
    process.wait();
    let compiler_cpu = compilers.cpu();
    Figures {
        startup_millis: startup.as_secs_f64() * 1e3,
        requests_per_second: speed.map_or(wall.as_secs_f64().recip(), |speed| speed.0),
        p99_micros: speed.map(|speed| speed.1),
        cpu_seconds: (cpu - compiler_cpu).as_secs_f64(),
        compiler_seconds: compiler_cpu.as_secs_f64(),
        resident_mib: resident_bytes as f64 / MIB,
    }
}

fn read_speed(process: &mut Running) -> (f64, f64) {
    ["requests_per_second", "p99_micros"].map(|name| process.expect(name).parse().unwrap()).into()
}

/// Copies a Maven project into `directory`, and gives the command that builds it there.
fn package(source: &Path, directory: &Path) -> Command {
    Command::new("cp").args(["-r", "pom.xml", "src"]).arg(directory).current_dir(source).succeed();
    let mut maven = Command::new("mvn");
    maven.args(["-B", "package"]).current_dir(directory);
    maven
}

/// Of every file under `path`, but for Maven's output.
fn contents(path: &Path) -> Vec<u8> {
    let Ok(entries) = path.read_dir() else { return fs::read(path).unwrap() };
    let paths = entries.map(|entry| entry.unwrap().path()).filter(|path| !path.ends_with("target"));
    paths.flat_map(|path| contents(&path)).collect()
}
