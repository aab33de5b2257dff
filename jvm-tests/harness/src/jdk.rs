//! The JDKs under test.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use crate::{Run, cached, project};

#[derive(Debug)]
pub struct Jdk {
    pub home: PathBuf,
    pub version: u32,
}

/// Oldest first: the homes in `HEAPSIP_JDKS`, separated by colons, or else the JDK on the path.
pub fn jdks() -> &'static [Jdk] {
    static JDKS: LazyLock<Vec<Jdk>> = LazyLock::new(|| {
        let mut jdks: Vec<Jdk> = match env::var_os("HEAPSIP_JDKS") {
            Some(homes) => env::split_paths(&homes).map(|home| Jdk::of(&home.join("bin/java"))).collect(),
            None => vec![Jdk::of(Path::new("java"))],
        };
        jdks.sort_by_key(|jdk| jdk.version);
        jdks
    });
    &JDKS
}

impl Jdk {
    fn of(java: &Path) -> Jdk {
        let output = Command::new(java).args(["-XshowSettings:properties", "-version"]).output();
        let text =
            String::from_utf8(output.unwrap_or_else(|e| panic!("{}: {e}", java.display())).stderr).unwrap();
        let property = |name: &str| text.lines().find_map(|line| line.trim().strip_prefix(name)).unwrap();
        Jdk {
            home: property("java.home = ").into(),
            version: property("java.specification.version = ").parse().unwrap(),
        }
    }

    pub fn newest() -> &'static Jdk {
        jdks().last().unwrap()
    }

    /// Those of at least this version. CI has all four, so there the list is never empty.
    pub fn since(version: u32) -> impl Iterator<Item = &'static Jdk> {
        let present = Jdk::newest().version >= version;
        crate::tools::require(present, &format!("JDK {version}"));
        jdks().iter().filter(move |jdk| jdk.version >= version)
    }

    /// `java`, `jcmd`, `jfr`, ...
    pub fn tool(&self, name: &str) -> Command {
        Command::new(self.home.join("bin").join(name))
    }

    /// The directory of classes compiled from `jvm-tests/programs/NAME.java`.
    pub fn compile(&self, name: &str, class_path: &str) -> PathBuf {
        let source = project(&format!("jvm-tests/programs/{name}.java"));
        cached(name, (&self.home, fs::read(&source).unwrap(), class_path), |classes| {
            self.tool("javac")
                .args(["-proc:none", "-cp", class_path, "-d"])
                .arg(classes)
                .arg(&source)
                .succeed();
        })
    }

    /// A command that runs a program of `jvm-tests/programs`; add its arguments.
    pub fn program(&self, name: &str, flags: &[&str]) -> Command {
        let mut java = self.tool("java");
        java.args(flags).arg("-cp").arg(self.compile(name, ".")).arg(name);
        java
    }

    /// The flags that choose `Serial`, `Parallel`, `G1`, `Z` or `Shenandoah`, if this build has it.
    pub fn collector(&self, name: &str) -> Option<[String; 2]> {
        let flags = ["-XX:+UnlockExperimentalVMOptions".into(), format!("-XX:+Use{name}GC")];
        self.tool("java").args(&flags).arg("-version").output().unwrap().status.success().then_some(flags)
    }

    /// `java.base` from this JDK's own `src.zip`, as CompileJdk wants it.
    pub fn sources(&self) -> PathBuf {
        cached("sources", &self.home, |directory| {
            let archive = self.home.join("lib/src.zip");
            self.tool("jar").arg("xf").arg(archive).arg("java.base").current_dir(directory).succeed();
        })
    }
}
