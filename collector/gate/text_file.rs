//! The small text files that people commit: budgets and baselines.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::report::units;

/// Hands `parse` at most one byte more than `limit`, so that a huge file is refused unread.
pub fn read<T>(path: &Path, limit: usize, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let read = || {
        let mut contents = Vec::new();
        File::open(path)?.take(limit as u64 + 1).read_to_end(&mut contents)?;
        parse(&contents)
    };
    read().with_context(|| format!("cannot use {}", path.display()))
}

pub fn decode(contents: &[u8], limit: usize) -> Result<&str> {
    ensure!(contents.len() <= limit, "it is larger than the limit of {}", units::size(limit as u64));
    let text = str::from_utf8(contents).ok().filter(|text| !text.contains('\0'));
    Ok(text.context("it is not UTF-8 text; save it as UTF-8")?.trim_start_matches('\u{feff}'))
}
