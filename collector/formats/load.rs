//! Opens any number of captures and JFR files as one profile.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use foldhash::HashSet;
use heapsip_proto::framing;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{capture, inputs, is_stdin, jfr};
use crate::profile::Profile;
use crate::stats;

/// Less than this is read in a blink.
const LONG_READ_BYTES: u64 = 16 << 20;

pub fn load(paths: &[PathBuf]) -> Result<Profile> {
    let cannot_read = |path: &Path| format!("cannot read {}", name_of(path));
    ensure_stdin_once(paths)?;
    let mut files = Vec::new();
    for path in paths {
        files.extend(inputs::files_of(path).with_context(|| cannot_read(path))?);
    }
    // A companion that is named too must come after its capture, to join it.
    let companions: HashSet<PathBuf> = files.iter().map(|path| jfr::companion(path)).collect();
    files.sort_by_key(|path| companions.contains(path));
    let mut loader = Loader::default();
    let progress = progress_bar(&files)?;
    for path in &files {
        if is_stdin(path) {
            ensure!(
                !io::stdin().is_terminal(),
                "- stands for standard input, which is a terminal; pipe a capture in"
            );
            loader.read(path, io::stdin()).with_context(|| cannot_read(path))?;
            continue;
        }
        match File::open(path) {
            // A rotating agent has deleted it since it was listed.
            Err(error) if error.kind() == ErrorKind::NotFound && !paths.contains(path) => Ok(()),
            Err(error) => Err(error.into()),
            Ok(file) => loader.read(path, progress.wrap_read(file)),
        }
        .with_context(|| cannot_read(path))?;
        loader.jfr.read_companion(path, &mut loader.profile)?;
    }
    Ok(loader.finish())
}

/// A second reading would find it empty.
pub fn ensure_stdin_once<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let readings = paths.into_iter().filter(|path| is_stdin(path)).count();
    ensure!(
        readings <= 1,
        "- stands for standard input, which can be read only once; name a file for the others"
    );
    Ok(())
}

fn name_of(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { path.display().to_string() }
}

/// Whether the file starts as a capture or a JFR recording does.
pub fn is_recording(path: &Path) -> bool {
    let starts_as_one = |file: File| {
        let mut input = BufReader::new(file);
        input.fill_buf().is_ok_and(|start| start.starts_with(jfr::MAGIC))
            || framing::read_preamble(&mut input).is_ok()
    };
    path.is_file() && File::open(path).is_ok_and(starts_as_one)
}

/// On stderr, if that is a terminal.
fn progress_bar(files: &[PathBuf]) -> Result<ProgressBar> {
    let bytes = files.iter().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum();
    let bar = if bytes < LONG_READ_BYTES { ProgressBar::hidden() } else { ProgressBar::new(bytes) };
    let style = ProgressStyle::with_template("reading {bar:40} {decimal_bytes} of {decimal_total_bytes}")?;
    Ok(bar.with_style(style).with_finish(ProgressFinish::AndClear))
}

#[derive(Default)]
struct Loader {
    profile: Profile,
    captures: capture::Reader,
    jfr: jfr::Reader,
}

impl Loader {
    fn read(&mut self, path: &Path, mut input: impl Read) -> Result<()> {
        // A pipe may give even these few bytes in parts.
        let mut start = Vec::new();
        input.by_ref().take(jfr::MAGIC.len() as u64).read_to_end(&mut start)?;
        let input = BufReader::with_capacity(1 << 16, start.as_slice().chain(input));
        if start == jfr::MAGIC {
            return self.jfr.read(input, &mut self.profile);
        }
        if self.captures.read(input, &mut self.profile)? == capture::Ending::Cut {
            self.profile.cut_files.push(name_of(path));
        }
        Ok(())
    }

    fn finish(mut self) -> Profile {
        for recording in &mut self.profile.recordings {
            recording.spans.sort_by_key(|span| (span.start, span.end));
            recording.pauses.sort_by_key(|pause| pause.start);
            recording.stalls.sort_by_key(|stall| stall.start);
        }
        stats::calibrate(&mut self.profile);
        self.profile
    }
}
