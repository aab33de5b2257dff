//! Other people's programs and libraries, fetched once into the build directory.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use crate::{Jdk, Run};

const ASYNC_PROFILER: &str = "tools.profiler:async-profiler:4.6";

/// A path in the checkout.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().join(path)
}

/// Whether a program is on the path. In CI a missing one fails the test; elsewhere the skip is printed.
pub fn have(program: &str) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    require(env::split_paths(&path).any(|directory| directory.join(program).is_file()), program)
}

/// Passes `present` through, on the same terms as `have`.
pub fn require(present: bool, what: &str) -> bool {
    if !present {
        assert!(env::var_os("CI").is_none(), "{what} is missing");
        // Past the test runner's capture, so that a passing run shows it too.
        let _ =
            writeln!(io::stderr(), "SKIPPED {}: needs {what}", std::thread::current().name().unwrap_or(""));
    }
    present
}

/// A directory that `build` fills once for each value of `inputs`.
pub fn cached(name: &str, inputs: impl Hash, build: impl FnOnce(&Path)) -> PathBuf {
    let mut hasher = DefaultHasher::new();
    inputs.hash(&mut hasher);
    let directory = project(&format!("target/test-cache/{name}-{:016x}", hasher.finish()));
    fs::create_dir_all(&directory).unwrap();
    let lock = File::create(directory.join(".lock")).unwrap();
    lock.lock().unwrap();
    if !directory.join(".built").exists() {
        build(&directory);
        File::create(directory.join(".built")).unwrap();
    }
    directory
}

/// The class path of `group:artifact:version` coordinates and their dependencies. Needs `mvn`.
pub fn maven(coordinates: &[&str]) -> String {
    let directory = cached("maven", coordinates, |directory| {
        let dependencies = coordinates.iter().map(|coordinate| {
            let [group, artifact, version] = coordinate.split(':').collect::<Vec<_>>().try_into().unwrap();
            format!(
                "<dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId>\
                 <version>{version}</version></dependency>"
            )
        });
        let pom = format!(
            "<project><modelVersion>4.0.0</modelVersion><groupId>heapsip</groupId><artifactId>fetch</artifactId>\
             <version>0</version><dependencies>{}</dependencies></project>",
            dependencies.collect::<String>()
        );
        fs::write(directory.join("pom.xml"), pom).unwrap();
        let goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath";
        let mut maven = Command::new("mvn");
        maven.args(["-q", "-B", goal, "-Dmdep.outputFile=class-path"]).current_dir(directory).succeed();
    });
    fs::read_to_string(directory.join("class-path")).unwrap()
}

/// async-profiler's agent library. Needs `mvn`.
pub fn async_profiler() -> PathBuf {
    let library = "linux-x64/libasyncProfiler.so";
    let directory = cached("async-profiler", ASYNC_PROFILER, |directory| {
        Jdk::newest()
            .tool("jar")
            .args(["xf", &maven(&[ASYNC_PROFILER]), library])
            .current_dir(directory)
            .succeed();
    });
    directory.join(library)
}
