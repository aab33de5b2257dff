//! The list of the files that collectors wrote in a directory. It outlasts them, so that the next one knows which
//! files it may delete.

use std::collections::HashSet;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::formats::write_file;

pub const NAME: &str = ".heapsip-ledger";

/// A line of JSON for each change to a file.
pub struct Ledger {
    path: PathBuf,
    lines: usize,
}

/// A file that no longer matches its entry has been replaced or changed, and is not ours.
#[derive(Clone, Deserialize, Serialize)]
pub struct Entry {
    pub name: String,
    inode: u64,
    created: Option<SystemTime>,
    /// None while it is being written.
    pub size: Option<u64>,
}

impl Ledger {
    /// Also gives the files that are still ours, oldest first and all with their size. It forgets the rest.
    pub fn open(directory: &Path) -> Result<(Ledger, Vec<Entry>)> {
        let path = directory.join(NAME);
        let owner = path.symlink_metadata().map(|ledger| ledger.uid());
        ensure!(
            owner.ok().is_none_or(|owner| owner == rustix::process::geteuid().as_raw()),
            "it holds the {NAME} of another user; give each user its own directory"
        );
        let (lines, mut seen) = (fs::read(&path).unwrap_or_default(), HashSet::new());
        // The latest line on a name counts, and a crash may have cut the very last.
        let mut entries: Vec<Entry> = lines
            .rsplit(|&byte| byte == b'\n')
            .flat_map(serde_json::from_slice::<Entry>)
            .filter(|entry| seen.insert(entry.name.clone()))
            .filter_map(|entry| Some(Entry { size: Some(entry.size_if_ours(directory)?), ..entry }))
            .collect();
        entries.reverse();
        let mut ledger = Ledger { path, lines: 0 };
        ledger.rewrite(entries.iter())?;
        Ok((ledger, entries))
    }

    /// `all` includes `changed`. A line that a full disk refuses only means that a later collector keeps the file.
    pub fn record<'a>(&mut self, changed: &Entry, all: impl ExactSizeIterator<Item = &'a Entry>) {
        self.lines += 1;
        if self.lines <= 3 * all.len() || self.rewrite(all).is_err() {
            let file = File::options().append(true).open(&self.path);
            let _ = file.and_then(|mut file| file.write_all(&changed.line()?));
        }
    }

    fn rewrite<'a>(&mut self, mut all: impl ExactSizeIterator<Item = &'a Entry>) -> Result<()> {
        self.lines = all.len();
        write_file(&self.path, |out| all.try_for_each(|entry| Ok(out.write_all(&entry.line()?)?)))
    }
}

impl Entry {
    pub fn new(name: String, file: &Metadata) -> Entry {
        Entry { name, inode: file.ino(), created: file.created().ok(), size: None }
    }

    pub fn delete_if_ours(&self, directory: &Path) -> io::Result<()> {
        self.size_if_ours(directory).map_or(Ok(()), |_| fs::remove_file(directory.join(&self.name)))
    }

    fn size_if_ours(&self, directory: &Path) -> Option<u64> {
        let file = directory.join(&self.name).symlink_metadata().ok()?;
        let same = (file.ino(), file.created().ok()) == (self.inode, self.created);
        let unchanged = self.size.is_none_or(|size| size == file.len());
        (same && unchanged && !self.name.contains('/')).then_some(file.len())
    }

    fn line(&self) -> io::Result<Vec<u8>> {
        Ok((serde_json::to_string(self)? + "\n").into_bytes())
    }
}
