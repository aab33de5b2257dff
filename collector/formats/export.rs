//! Chooses a format by extension, and writes files that are private and never half-written.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{collapsed, html, jfr, otlp, pprof};
use crate::profile::Profile;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[value(alias = "pb.gz")]
    Pprof,
    Collapsed,
    Html,
    Jfr,
    /// JFR with the allocation event that async-profiler writes
    #[value(alias = "tlab.jfr")]
    JfrTlab,
    Otlp,
}

/// A format's usual extension is its first.
const EXTENSIONS: [(&str, Format); 9] = [
    ("pb.gz", Format::Pprof),
    ("pprof", Format::Pprof),
    ("collapsed", Format::Collapsed),
    ("folded", Format::Collapsed),
    ("html", Format::Html),
    ("htm", Format::Html),
    ("tlab.jfr", Format::JfrTlab),
    ("jfr", Format::Jfr),
    ("otlp", Format::Otlp),
];

impl Format {
    pub fn of(path: &Path) -> Result<Format> {
        let name = path.to_string_lossy().to_lowercase();
        let known = EXTENSIONS.iter().find(|(extension, _)| name.ends_with(&format!(".{extension}")));
        known.map(|&(_, format)| format).with_context(|| {
            format!("cannot tell a format from {path:?}: end it in .pb.gz, .collapsed, .html, .jfr or .otlp")
        })
    }

    /// Without the leading dot.
    pub fn extension(self) -> &'static str {
        EXTENSIONS.iter().find(|(_, format)| *format == self).map_or("", |(extension, _)| extension)
    }

    pub fn write(self, profile: &Profile, out: &mut dyn Write) -> Result<()> {
        match self {
            Format::Pprof => pprof::write(profile, out),
            Format::Collapsed => collapsed::write(profile, out),
            Format::Html => html::write(profile, out),
            Format::Jfr => jfr::write(profile, out),
            Format::JfrTlab => jfr::write_tlab(profile, out),
            Format::Otlp => otlp::write(profile, out),
        }
    }
}

/// Writes the format that the extension names, replacing any file at `path`.
pub fn export(profile: &Profile, path: &Path) -> Result<()> {
    let format = Format::of(path)?;
    write_file(path, |out| format.write(profile, out))
}

/// The file is owner-only, and takes the place of any earlier one only once it is whole.
pub fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let attempt = || {
        let replaceable = path.symlink_metadata().map_or(true, |existing| existing.is_file());
        ensure!(replaceable, "it is a directory, link or device; name a plain file");
        let directory = path.parent().unwrap_or(Path::new(""));
        ensure!(
            Path::new(".").join(directory).is_dir(),
            "the directory {} does not exist",
            directory.display()
        );
        let draft = tempfile::Builder::new().prefix(".heapsip-").tempfile_in(directory);
        // The cause alone, without the draft's name.
        let draft = draft.map_err(|error| std::io::Error::from(error.kind()))?;
        let mut out = BufWriter::with_capacity(1 << 16, draft.as_file());
        write(&mut out)?;
        out.flush()?;
        drop(out);
        draft.persist(path).map_err(|failure| failure.error)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}
