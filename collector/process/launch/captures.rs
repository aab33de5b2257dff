//! What the JVMs of one command captured.

use std::path::PathBuf;

use indexmap::IndexMap;
use rustix::fs::{CWD, RenameFlags};

use crate::formats;
use crate::process::options::shortened;
use crate::process::say;
use crate::profile::Profile;

/// How the main classes and jars of build tools start.
const BUILD_TOOLS: &[&str] = &[
    "org.codehaus.plexus.classworlds.",
    "org.apache.maven.wrapper.",
    "org.apache.maven.cling.",
    "org.apache.tools.ant.launch.",
    "org.gradle.launcher.",
    "org.gradle.wrapper.",
    "gradle-wrapper.jar",
    "gradle-gradle-cli-main",
    "JavaProbe",
    "org.jetbrains.kotlin.daemon.",
    "sbt-launch",
];

pub struct Captures {
    /// In order of start.
    pub jvms: Vec<Captured>,
    /// The index of the JVM that the user means.
    pub main: usize,
}

pub struct Captured {
    pub pid: u32,
    pub main_class: String,
    pub bytes: u64,
    /// More than one only under `rotate`.
    pub files: Vec<PathBuf>,
}

impl Captures {
    pub(super) fn read(files: IndexMap<u32, Vec<PathBuf>>) -> Option<Captures> {
        let describe = |pid, files: Vec<PathBuf>, profile: Profile| {
            let jvm = profile.recordings.first().and_then(|recording| recording.header.jvm.as_ref());
            Captured {
                pid,
                main_class: jvm.map(|jvm| jvm.main_class.clone()).unwrap_or_default(),
                bytes: profile.samples.iter().fold(0, |sum, sample| sample.weight.saturating_add(sum)),
                files: files.iter().map(|file| shortened(file)).collect(),
            }
        };
        let alone = files.len() == 1;
        let read = |(pid, files): (u32, Vec<PathBuf>)| {
            // With nothing to choose between, the report's own reading is enough.
            let profile = if alone { Ok(Profile::default()) } else { formats::load(&files) };
            Some(describe(pid, files, profile.map_err(|error| say(format!("{error:#}"))).ok()?))
        };
        let jvms: Vec<Captured> = files.into_iter().filter_map(read).collect();
        Some(Captures { main: choose_main(&jvms)?, jvms })
    }

    /// Completes "the JVM that ...".
    pub fn why_main(&self) -> &'static str {
        let outdone = self.jvms.iter().any(|jvm| jvm.bytes > self.jvms[self.main].bytes);
        if outdone { "allocated most, build tools aside" } else { "allocated most" }
    }

    /// The first JVM to start took the name that the user asked for, and will look under.
    pub(super) fn give_main_the_first_name(&mut self) {
        if let Ok([first, main]) = self.jvms.get_disjoint_mut([0, self.main])
            && rustix::fs::renameat_with(CWD, &first.files[0], CWD, &main.files[0], RenameFlags::EXCHANGE)
                .is_ok()
        {
            std::mem::swap(&mut first.files, &mut main.files);
        }
    }
}

/// The one that allocated most, since a start script's `java -version` is of no interest. Nor is a build tool that
/// has forked a program, though it may well allocate more than the tests that it runs.
fn choose_main(jvms: &[Captured]) -> Option<usize> {
    let is_build_tool = |jvm: &Captured| BUILD_TOOLS.iter().any(|tool| jvm.main_class.starts_with(tool));
    let has_program = jvms.iter().any(|jvm| !jvm.main_class.is_empty() && !is_build_tool(jvm));
    let candidates = jvms.iter().enumerate().filter(|(_, jvm)| !(has_program && is_build_tool(jvm)));
    candidates.max_by_key(|(_, jvm)| (jvm.bytes, !jvm.main_class.is_empty())).map(|(index, _)| index)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_tool_is_chosen_only_if_it_forks_no_program() {
        let choose = |jvms: &[(&str, u64)]| {
            let captured = |&(main, bytes): &(&str, u64)| Captured {
                pid: 1,
                main_class: main.into(),
                bytes,
                files: Vec::new(),
            };
            choose_main(&jvms.iter().map(captured).collect::<Vec<_>>())
        };
        let (version, maven) = (("", 1), ("org.codehaus.plexus.classworlds.launcher.Launcher", 200));
        assert_eq!(choose(&[version, maven]), Some(1));
        assert_eq!(
            choose(&[version, maven, ("surefirebooter-1.jar", 5), ("surefirebooter-2.jar", 50)]),
            Some(3)
        );
        assert_eq!(choose(&[("VersionCheck", 1), ("", 50)]), Some(1));
    }
}
