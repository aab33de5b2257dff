//! The collector's directory. It stays under `maxsize` by deleting the oldest files that a collector wrote
//! there, and no others.

use std::collections::BTreeMap;
use std::fs::{DirBuilder, File};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, FileExt};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow, ensure};
use heapsip_proto::files;
use rustix::fs::{CWD, RenameFlags};

use super::ledger::{Entry, Ledger};
use super::lock;

/// Files take disk in whole blocks.
const BLOCK: u64 = 4096;

pub struct Store {
    directory: PathBuf,
    pub(super) max_size: u64,
    state: Mutex<State>,
    _exclusive: File,
}

struct State {
    /// Oldest first.
    files: BTreeMap<u64, Entry>,
    next_key: u64,
    used: u64,
    ledger: Ledger,
}

/// A file being written. Unless it is finished, it is deleted on drop.
pub(super) struct Open<'a> {
    store: &'a Store,
    key: u64,
    file: File,
    entry: Entry,
    size: u64,
}

impl Store {
    pub fn open(directory: &Path, max_size: u64) -> Result<Store> {
        Self::try_open(directory, max_size)
            .with_context(|| format!("cannot write to {}", directory.display()))
    }

    fn try_open(directory: &Path, max_size: u64) -> Result<Store> {
        ensure!(!directory.is_file(), "it is a file; name a directory");
        DirBuilder::new().recursive(true).mode(0o700).create(directory)?;
        let exclusive = File::open(directory)?;
        exclusive.try_lock().map_err(|_| anyhow!("another collector does; give each its own directory"))?;
        let (ledger, entries) = Ledger::open(directory)?;
        let used = entries.iter().filter_map(|entry| entry.size).map(blocks).sum();
        let state =
            State { next_key: entries.len() as u64, files: (0..).zip(entries).collect(), used, ledger };
        Ok(Store { directory: directory.into(), max_size, state: Mutex::new(state), _exclusive: exclusive })
    }

    /// Creates the file with the last part of `name`, or with the next free name.
    pub(super) fn create(&self, name: &Path) -> Result<Open<'_>> {
        let path = self.directory.join(name.file_name().unwrap_or_default());
        let (file, path) = files::create_next_free(&path).context("cannot create a file")?;
        let entry = Entry::new(file_name(&path), &file.metadata()?);
        let key = lock(&self.state).add(&entry);
        Ok(Open { store: self, key, file, entry, size: 0 })
    }

    /// A file without a name, to hold `size` bytes for a moment.
    pub(super) fn scratch(&self, size: u64) -> io::Result<File> {
        self.check_file_size(size)?;
        tempfile::tempfile_in(&self.directory)
    }

    /// So that no single file pushes out all the others.
    fn check_file_size(&self, size: u64) -> io::Result<()> {
        if size > self.max_size / 2 {
            return Err(io::Error::other("one file would take over half of --maxsize; raise that"));
        }
        Ok(())
    }

    fn reserve(&self, bytes: u64) -> io::Result<()> {
        let mut state = lock(&self.state);
        while state.used + bytes > self.max_size {
            let oldest = state.files.iter().find_map(|(&key, entry)| entry.size.and(Some(key)));
            let entry = oldest.and_then(|key| state.files.remove(&key));
            let entry =
                entry.ok_or_else(|| io::Error::other("the open files alone fill --maxsize; raise it"))?;
            state.used -= blocks(entry.size.unwrap_or_default());
            entry.delete_if_ours(&self.directory)?;
        }
        state.used += bytes;
        Ok(())
    }
}

impl State {
    fn add(&mut self, entry: &Entry) -> u64 {
        let key = self.next_key;
        self.next_key += 1;
        self.files.insert(key, entry.clone());
        self.ledger.record(entry, self.files.values());
        key
    }
}

impl Open<'_> {
    pub fn size(&self) -> u64 {
        self.size
    }

    /// Writes all of `bytes` or none.
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let size = self.size + bytes.len() as u64;
        let growth = blocks(size) - blocks(self.size);
        self.store.check_file_size(size)?;
        self.store.reserve(growth)?;
        self.file.write_all_at(bytes, self.size).inspect_err(|_| {
            let _ = self.file.set_len(self.size);
            lock(&self.store.state).used -= growth;
        })?;
        self.size = size;
        Ok(())
    }

    /// Makes it the newest of the files that may be deleted, and gives its path. An empty one is not kept.
    pub fn finish(self) -> Option<PathBuf> {
        (self.size > 0).then(|| self.keep())
    }

    /// Finishes it under the last part of `name`, which must be free.
    pub fn rename(mut self, name: &Path) -> Result<()> {
        let [from, to] = [&self.entry.name, &file_name(name)].map(|name| self.store.directory.join(name));
        rustix::fs::renameat_with(CWD, from, CWD, to, RenameFlags::NOREPLACE)?;
        self.entry.name = file_name(name);
        self.keep();
        Ok(())
    }

    fn keep(mut self) -> PathBuf {
        self.entry.size = Some(self.size);
        lock(&self.store.state).add(&self.entry);
        self.store.directory.join(&self.entry.name)
    }
}

impl Write for Open<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.append(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Open<'_> {
    fn drop(&mut self) {
        let mut state = lock(&self.store.state);
        state.files.remove(&self.key);
        if self.entry.size.is_none() {
            state.used -= blocks(self.size);
            let _ = self.entry.delete_if_ours(&self.store.directory);
        }
    }
}

fn blocks(size: u64) -> u64 {
    size.next_multiple_of(BLOCK)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::process::collect::ledger;

    fn write(store: &Store, name: &str) -> PathBuf {
        let mut file = store.create(Path::new(name)).unwrap();
        file.append(&[0; BLOCK as usize]).unwrap();
        file.finish().unwrap()
    }

    #[test]
    fn the_oldest_of_our_own_files_go_even_after_a_restart() {
        let directory = tempfile::tempdir().unwrap();
        let foreign = directory.path().join("a");
        fs::write(&foreign, "not ours").unwrap();
        let store = Store::open(directory.path(), 4 * BLOCK).unwrap();
        let [oldest, changed, old, recent] = ["a", "b", "c", "d"].map(|name| write(&store, name));
        drop(store);

        let store = Store::open(directory.path(), 4 * BLOCK).unwrap();
        fs::write(&changed, "the user's now").unwrap();
        let newest = ["e", "f", "g"].map(|name| write(&store, name));
        assert!(!oldest.exists() && !old.exists());
        assert!(changed.exists() && recent.exists() && newest.iter().all(|path| path.exists()));
        assert_eq!(fs::read(foreign).unwrap(), b"not ours");
    }

    #[test]
    fn open_files_are_never_deleted_and_the_ledger_stays_short() {
        let directory = tempfile::tempdir().unwrap();
        let store = Store::open(directory.path(), 4 * BLOCK).unwrap();
        let mut open = store.create(Path::new("open")).unwrap();
        open.append(b"kept").unwrap();
        (0..100).for_each(|number| drop(write(&store, &number.to_string())));
        assert!(open.append(&[0; 2 * BLOCK as usize]).is_err());
        assert_eq!(fs::read(open.finish().unwrap()).unwrap(), b"kept");
        assert!(fs::read_to_string(directory.path().join(ledger::NAME)).unwrap().lines().count() <= 15);
    }
}
