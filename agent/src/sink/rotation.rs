//! A numbered series of files, of which the oldest are deleted. It deletes only files that it wrote.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use heapsip_proto::files;
use heapsip_proto::options::Options;

use crate::guard::warn;

/// Bounds the list below, and the directory.
const MAX_FILES: usize = 10_000;
const DIGITS: usize = 5;

pub struct Rotation {
    /// The name that the numbers are added to.
    base: PathBuf,
    period: Duration,
    opened: Instant,
    number: u64,
    /// The number and size of each closed file, oldest first.
    closed: VecDeque<(u64, u64)>,
    closed_bytes: u64,
}

impl Rotation {
    /// Keeps clear of an earlier series, unless told to overwrite it.
    pub fn new(wanted: &Path, period: Duration, options: &Options) -> io::Result<Rotation> {
        let directory = fs::read_dir(wanted.parent().unwrap_or(wanted))?;
        let existing: Vec<PathBuf> = directory.filter_map(|entry| Some(entry.ok()?.path())).collect();
        if options.overwrite {
            existing.iter().filter(|path| is_in_series(path, wanted)).try_for_each(fs::remove_file)?;
        }
        let (mut base, mut attempt) = (wanted.to_owned(), 1);
        while !options.overwrite && existing.iter().any(|path| is_in_series(path, &base)) {
            attempt += 1;
            base = files::with_suffix(wanted, &attempt.to_string());
        }
        if base != wanted {
            warn(&format!(
                "{} has been written before, so this capture goes to {}",
                wanted.display(),
                base.display()
            ));
        }
        Ok(Rotation {
            base,
            period,
            opened: Instant::now(),
            number: 0,
            closed: VecDeque::new(),
            closed_bytes: 0,
        })
    }

    pub fn is_due(&self) -> bool {
        self.opened.elapsed() >= self.period
    }

    pub fn next_file(&mut self) -> io::Result<(File, PathBuf)> {
        self.number += 1;
        let path = member(&self.base, self.number);
        let file = files::create_new(&path)?;
        files::announce(&path);
        Ok((file, path))
    }

    pub fn close_file(&mut self, size: u64) {
        self.closed.push_back((self.number, size));
        self.closed_bytes += size;
        self.opened = Instant::now();
    }

    /// Deletes closed files until `needed` more bytes fit. Returns the size of those that are left.
    pub fn make_room(&mut self, needed: u64, max_size: u64) -> io::Result<u64> {
        while let Some(&(oldest, size)) = self.closed.front()
            && needed <= max_size
            && (self.closed_bytes + needed > max_size || self.closed.len() >= MAX_FILES)
        {
            match fs::remove_file(member(&self.base, oldest)) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => self.closed_bytes -= size,
            }
            self.closed.pop_front();
        }
        Ok(self.closed_bytes)
    }
}

fn member(base: &Path, number: u64) -> PathBuf {
    files::with_suffix(base, &format!("{number:0DIGITS$}"))
}

fn is_in_series(path: &Path, base: &Path) -> bool {
    let number = path.file_stem().and_then(|stem| stem.to_str()?.rsplit_once('-')?.1.parse().ok());
    number.is_some_and(|number| member(base, number) == path)
}
