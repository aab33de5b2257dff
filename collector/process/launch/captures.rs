//! What the JVMs of one command captured.

use std::path::PathBuf;

use indexmap::IndexMap;
use rustix::fs::{CWD, RenameFlags};

use crate::formats;
use crate::process::options::shortened;
use crate::process::say;
use crate::profile::Profile;

pub struct Captures {
    /// In order of start.
    pub jvms: Vec<Captured>,
    /// The index of the JVM that allocated most. A start script's `java -version` is of no interest.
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
        let main =
            (0..jvms.len()).max_by_key(|&index| (jvms[index].bytes, !jvms[index].main_class.is_empty()))?;
        Some(Captures { jvms, main })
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
