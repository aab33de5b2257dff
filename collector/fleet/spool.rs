//! Periods that wait for the server, within a bound on disk. A file's name says how far it has been sent, so a
//! new collector goes on where the last one stopped.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder, File};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::report::{say, units};

const EXTENSION: &str = ".period";
const DRAFT: &str = "draft";
const DRAIN_PATIENCE: Duration = Duration::from_secs(10);

pub struct Spool {
    directory: PathBuf,
    capacity: u64,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// By number, each with its size.
    entries: BTreeMap<u64, (Entry, u64)>,
    next_number: u64,
    totals: Totals,
    /// Whether dropping has been mentioned since a period last left in the ordinary way.
    overflowing: bool,
    draining: bool,
    /// The sender is in a wait that draining does not cut short.
    given_up: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Entry {
    number: u64,
    pub pid: u32,
    pub rows_sent: usize,
    pub parts_sent: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub spooled_bytes: u64,
    pub dropped_periods: u64,
    pub taken_requests: u64,
    pub failed_requests: u64,
    pub refused_requests: u64,
}

impl Entry {
    fn parse(name: &str) -> Option<Entry> {
        let mut fields = name.strip_suffix(EXTENSION)?.split('-');
        let mut field = || fields.next()?.parse::<u32>().ok();
        let (number, pid) = (field()?.into(), field()?);
        let entry = Entry { number, pid, rows_sent: field()? as usize, parts_sent: field()?.into() };
        (entry.name() == name).then_some(entry)
    }

    fn name(self) -> String {
        format!("{:010}-{}-{}-{}{EXTENSION}", self.number, self.pid, self.rows_sent, self.parts_sent)
    }
}

impl Spool {
    pub fn open(directory: PathBuf, capacity: u64) -> Result<Spool> {
        let mut state = State::default();
        let mut list = || {
            DirBuilder::new().recursive(true).mode(0o700).create(&directory)?;
            let _ = fs::remove_file(directory.join(DRAFT));
            for file in fs::read_dir(&directory)? {
                let file = file?;
                if let Some(entry) = file.file_name().to_str().and_then(Entry::parse) {
                    state.insert(entry, file.metadata()?.len());
                }
            }
            std::io::Result::Ok(())
        };
        list().with_context(|| format!("cannot use {} as a spool", directory.display()))?;
        let spool = Spool { directory, capacity, state: Mutex::new(state), changed: Condvar::new() };
        spool.make_room(&mut spool.lock(), 0);
        Ok(spool)
    }

    pub fn add(&self, capture: &Path, pid: u32) -> Result<()> {
        let (mut state, draft) = (self.lock(), self.directory.join(DRAFT));
        let mut attempt = || {
            let size = fs::metadata(capture)?.len();
            ensure!(size <= self.capacity, "it is larger than --spool-size; raise that, or shorten --rotate");
            self.make_room(&mut state, size);
            let entry = Entry { number: state.next_number, pid, ..Entry::default() };
            // The copy is as private as the capture.
            fs::copy(capture, &draft)?;
            File::open(&draft)?.sync_data()?;
            fs::rename(&draft, self.path(entry))?;
            state.insert(entry, size);
            self.changed.notify_all();
            Ok(())
        };
        let outcome = attempt().with_context(|| format!("{} is not pushed", capture.display()));
        outcome.inspect_err(|_| {
            let _ = fs::remove_file(&draft);
            state.totals.dropped_periods += 1;
        })
    }

    /// Waits until there is one.
    pub fn oldest(&self) -> Entry {
        let mut state = self.lock();
        loop {
            if let Some(&(entry, _)) = state.entries.values().next() {
                return entry;
            }
            state = self.changed.wait(state).unwrap();
        }
    }

    pub fn path(&self, entry: Entry) -> PathBuf {
        self.directory.join(entry.name())
    }

    pub fn holds(&self, entry: Entry) -> bool {
        self.lock().entries.contains_key(&entry.number)
    }

    /// Notes that one more part, of so many rows, has had its answer.
    pub fn advance(&self, entry: Entry, rows: usize) -> Entry {
        let next = Entry { rows_sent: entry.rows_sent + rows, parts_sent: entry.parts_sent + 1, ..entry };
        if let Some((stored, _)) = self.lock().entries.get_mut(&entry.number)
            && fs::rename(self.path(*stored), self.path(next)).is_ok()
        {
            *stored = next;
        }
        next
    }

    pub fn remove(&self, entry: Entry) {
        let mut state = self.lock();
        if self.delete(&mut state, entry.number) {
            state.overflowing = false;
        }
        self.changed.notify_all();
    }

    pub fn tally<T>(&self, change: impl FnOnce(&mut Totals) -> T) -> T {
        change(&mut self.lock().totals)
    }

    pub fn is_draining(&self) -> bool {
        self.lock().draining
    }

    /// The sender's wait between attempts. Unless it is `firm`, draining ends it early.
    pub fn rest(&self, pause: Duration, firm: bool) {
        let mut state = self.lock();
        state.given_up = firm;
        self.changed.notify_all();
        let (mut state, _) =
            self.changed.wait_timeout_while(state, pause, |it| firm || !it.draining).unwrap();
        state.given_up = false;
    }

    /// Waits a little for the sender, unless it fails once more.
    pub fn drain(&self) {
        let mut state = self.lock();
        state.draining = true;
        self.changed.notify_all();
        let busy = |state: &mut State| !state.entries.is_empty() && !state.given_up;
        let (state, _) = self.changed.wait_timeout_while(state, DRAIN_PATIENCE, busy).unwrap();
        if !state.entries.is_empty() {
            let (count, directory) = (state.entries.len(), self.directory.display());
            say(format!("periods left in {directory} for the next `heapsip collect --push`: {count}"));
        }
    }

    fn make_room(&self, state: &mut State, size: u64) {
        while state.totals.spooled_bytes + size > self.capacity
            && let Some(&oldest) = state.entries.keys().next()
        {
            self.delete(state, oldest);
            state.totals.dropped_periods += 1;
            if !std::mem::replace(&mut state.overflowing, true) {
                let capacity = units::size(self.capacity);
                say(format!(
                    "the spool is full at {capacity} (--spool-size), so its oldest periods are not pushed"
                ));
            }
        }
    }

    fn delete(&self, state: &mut State, number: u64) -> bool {
        let Some((entry, size)) = state.entries.remove(&number) else { return false };
        state.totals.spooled_bytes -= size;
        let _ = fs::remove_file(self.path(entry));
        true
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}

impl State {
    fn insert(&mut self, entry: Entry, size: u64) {
        self.entries.insert(entry.number, (entry, size));
        self.totals.spooled_bytes += size;
        self.next_number = self.next_number.max(entry.number + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_make_room_and_progress_outlasts_a_restart() {
        let directory = tempfile::tempdir().unwrap();
        let (capture, place) = (directory.path().join("capture"), directory.path().join("spool"));
        fs::write(&capture, [0; 40]).unwrap();
        let spool = Spool::open(place.clone(), 100).unwrap();
        (1..=4).for_each(|pid| spool.add(&capture, pid).unwrap());
        let sent = spool.advance(spool.oldest(), 17);
        assert_eq!((sent.pid, sent.rows_sent, sent.parts_sent), (3, 17, 1));

        fs::write(&capture, [0; 101]).unwrap();
        assert!(format!("{:#}", spool.add(&capture, 5).unwrap_err()).contains("--spool-size"));
        assert_eq!(spool.tally(|totals| (totals.spooled_bytes, totals.dropped_periods)), (80, 3));
        assert_eq!(fs::read_dir(&place).unwrap().count(), 2);

        let spool = Spool::open(place, 100).unwrap();
        assert_eq!(spool.oldest(), sent);
        spool.remove(sent);
        assert_eq!(spool.oldest().pid, 4);
    }
}
