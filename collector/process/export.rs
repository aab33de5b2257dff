//! `-o app.html` asks for an export. The capture goes to `app.heapsip`, and is exported when it ends.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use heapsip_proto::files;
use heapsip_proto::options::{Destination, Options};

use super::options::CaptureOptions;
use super::say;
use crate::formats::{self, Format};
use crate::profile::Profile;
use crate::report::shell_word;

pub struct Export {
    format: Format,
    /// As typed, without the leading dot.
    extension: String,
    overwrite: bool,
}

impl Export {
    /// If the file's name is that of an export, puts a capture's name in its place. `options` are `given`, parsed.
    pub fn take(given: &mut CaptureOptions, options: &Options) -> Result<Option<Export>> {
        let Destination::File(pattern) = &options.destination else { return Ok(None) };
        let Ok(format) = Format::of(Path::new(pattern)) else {
            return check_capture_name(pattern).map(|()| None);
        };
        let (stem, extension) = split_extension(pattern, format);
        ensure!(
            options.rotate.is_none(),
            "--rotate writes captures, not .{extension} files: end -o in .heapsip, and use `heapsip export` later"
        );
        given.set("file", format!("{stem}.heapsip"));
        Ok(Some(Export { format, extension: extension.into(), overwrite: options.overwrite }))
    }

    /// Beside the capture, under its name.
    pub fn write(&self, profile: &Profile, capture: &Path) -> Result<()> {
        let path = self.claim(capture.with_extension(&self.extension))?;
        formats::write_file(&path, |out| self.format.write(profile, out))?;
        say(format!("wrote {}", shell_word(&path.to_string_lossy())));
        Ok(())
    }

    fn claim(&self, path: PathBuf) -> Result<PathBuf> {
        if self.overwrite {
            return Ok(path);
        }
        Ok(files::create_next_free(&path).with_context(|| format!("cannot create {}", path.display()))?.1)
    }
}

/// Other profilers choose their output by these names, and a binary capture under one would only mislead.
fn check_capture_name(name: &str) -> Result<()> {
    let extension = Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
    ensure!(
        !["txt", "md", "json", "csv", "svg"].contains(&extension.as_str()),
        "a capture is not a .{extension} file: end -o in .heapsip, or in .html for a flame graph. \
         `heapsip report` then prints it as text, Markdown or JSON"
    );
    Ok(())
}

/// Some formats' extensions have two parts.
fn split_extension(name: &str, format: Format) -> (&str, &str) {
    let is_whole = |&dot: &usize| name[dot + 1..].eq_ignore_ascii_case(format.extension());
    let mut dots = name.match_indices('.').map(|(dot, _)| dot);
    let dot = dots.find(is_whole).or(name.rfind('.'));
    dot.map_or((name, ""), |dot| (&name[..dot], &name[dot + 1..]))
}
