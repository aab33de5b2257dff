//! Opens any number of captures and JFR files as one profile.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{capture, jfr};
use crate::profile::Profile;
use crate::stats;

pub fn load(paths: &[PathBuf]) -> Result<Profile> {
    let (mut profile, mut captures) = (Profile::default(), capture::Reader::default());
    for path in paths {
        read(path, &mut captures, &mut profile).with_context(|| format!("cannot read {}", path.display()))?;
    }
    for recording in &mut profile.recordings {
        recording.spans.sort_by_key(|span| span.start);
        recording.pauses.sort_by_key(|pause| pause.start);
    }
    stats::calibrate(&mut profile);
    Ok(profile)
}

/// Whether the file starts as a capture or a JFR recording does.
pub fn is_recording(path: &Path) -> bool {
    let starts_as_one = |file: File| {
        let mut input = BufReader::new(file);
        input.fill_buf().is_ok_and(|start| start.starts_with(jfr::MAGIC))
            || heapsip_proto::framing::read_preamble(&mut input).is_ok()
    };
    path.is_file() && File::open(path).is_ok_and(starts_as_one)
}

fn read(path: &Path, captures: &mut capture::Reader, profile: &mut Profile) -> Result<()> {
    let mut input = BufReader::new(File::open(path)?);
    if input.fill_buf()?.starts_with(jfr::MAGIC) {
        jfr::read(input, profile)
    } else {
        captures.read(input, profile)
    }
}
