//! A whole report: the summary, one view, and the command to run next.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::{Options, Summary, Top, View};
use crate::profile::Profile;
use crate::report::{self, Document, Format, shell_words};

const SCHEMA: u32 = 1;

#[derive(Serialize)]
pub struct Report<'a, V> {
    schema: u32,
    #[serde(flatten)]
    summary: Summary,
    #[serde(flatten)]
    view: V,
    #[serde(skip)]
    profile: &'a Profile,
    #[serde(skip)]
    captures: &'a [PathBuf],
}

/// What `heapsip report CAPTURES` shows, for the commands that have just recorded them.
pub fn default_report(profile: &Profile, captures: &[PathBuf], operations: Option<u64>) -> Document {
    let options = Options { operations, fold_strays: true, ..Options::default() };
    Report::new(profile, captures, &options, Top::of(profile, &options)).document()
}

impl<'a, V: View> Report<'a, V> {
    pub fn new(profile: &'a Profile, captures: &'a [PathBuf], options: &Options, view: V) -> Self {
        Report { schema: SCHEMA, summary: Summary::of(profile, options.operations), view, profile, captures }
    }

    pub fn print(&self, format: Format) -> io::Result<()> {
        match format {
            Format::Text => self.document().print(),
            Format::Markdown => io::stdout().write_all(self.document().markdown().as_bytes()),
            Format::Json => report::print_json(self),
        }
    }

    pub fn document(&self) -> Document {
        let mut document = Document::default();
        self.summary.describe(&mut document);
        if self.profile.samples.is_empty() && !self.profile.live.recorded() {
            match self.profile.slice.as_slice() {
                [] if self.summary.audit.counter_bytes == Some(0) => {}
                [] => document.command("To check that sampling works on your JDK", "heapsip selftest"),
                _ => document.command("To see it all", self.command("report", &[])),
            }
            return document;
        }
        self.view.describe(&mut document);
        let sliced = |options: Vec<String>| narrowed(&self.profile.slice, options);
        match self.view.next_options() {
            Some(options) => document.command("Next", self.command("report", &sliced(options))),
            None => {
                let first =
                    self.captures.first().and_then(|capture| capture.file_stem()).filter(|&stem| stem != "-");
                let page = format!("{}.html", first.map_or("profile".into(), |stem| stem.to_string_lossy()));
                let line = self.command("export", &sliced(vec!["-o".into(), as_operand(page)]));
                document.command("For a flame graph to explore", line);
            }
        }
        document
    }

    fn command(&self, name: &str, options: &[String]) -> String {
        let captures = self.captures.iter().map(|capture| as_operand(capture.to_string_lossy().into()));
        let words: Vec<String> = captures.chain(options.iter().cloned()).collect();
        format!("heapsip {name} {}", shell_words(&words))
    }
}

/// The options of the slice, less those that the new ones replace, and then the new ones.
fn narrowed(slice: &[String], options: Vec<String>) -> Vec<String> {
    let given = |name: &str| options.iter().step_by(2).any(|option| option == name);
    let replaced = |name: &str| given(name) || (name == "--last" && given("--from"));
    let kept: Vec<String> = slice.chunks(2).filter(|pair| !replaced(&pair[0])).flatten().cloned().collect();
    [kept, options].concat()
}

/// A file name that cannot be taken for an option. A lone `-` is standard input.
fn as_operand(path: String) -> String {
    if path.starts_with('-') && path != "-" { format!("./{path}") } else { path }
}
