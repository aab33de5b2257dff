//! What `diff` and `check` share: how sides are read and how results are written.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use heapsip_proto::quantity;
use serde::Serialize;

use super::numbers::{self, Counts};
use crate::formats;
use crate::gate::{Captures, Key, Per, Side, baseline};
use crate::profile::{Profile, Slice};
use crate::report::{Document, shell_words};

const ROWS: usize = 10;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Operations in every run, in place of any count in the captures
    #[arg(long, value_name = "N", value_parser = numbers::operations)]
    ops: Option<u64>,
    /// Operations in the base runs: one count, or one for each run in order
    #[arg(long, value_name = "N,...", value_parser = numbers::counts)]
    base_ops: Vec<Counts>,
    /// Operations in the new runs
    #[arg(long, value_name = "N,...", value_parser = numbers::counts)]
    new_ops: Vec<Counts>,
    /// What to divide bytes by [default: operation if all runs have counts; else run or second]
    #[arg(long, value_enum, ignore_case = true, value_name = "UNIT")]
    pub per: Option<Per>,
    /// What a row is [default: caller, or as in the baseline file]
    #[arg(long, value_enum, ignore_case = true, value_name = "KEY")]
    by: Option<Key>,
    /// The least standard deviation between runs to allow for, such as 3% [default: measured]
    #[arg(long, value_name = "PERCENT", value_parser = quantity::share)]
    pub variation: Option<f64>,
    /// The most rows of each kind to show; JSON has all
    #[arg(long, value_name = "N", default_value_t = ROWS, value_parser = numbers::whole::<usize>)]
    pub top: usize,
    #[command(flatten)]
    slice: Slice,
}

pub struct Base {
    pub side: Side,
    /// None for a baseline file.
    pub profile: Option<Profile>,
}

impl Args {
    pub fn read(&self, base: &[PathBuf], new: &[PathBuf]) -> Result<(Option<Base>, Captures)> {
        formats::ensure_stdin_once(base.iter().chain(new))?;
        if let Some(path) = new.iter().find(|path| baseline::is_baseline(path)) {
            bail!("{} is no capture; a baseline file can only be the base", path.display());
        }
        let base = match base {
            [] => None,
            [path] if baseline::is_baseline(path) => Some(Base { side: self.baseline(path)?, profile: None }),
            _ => {
                ensure!(
                    !base.iter().any(|path| baseline::is_baseline(path)),
                    "a baseline file must be the only base"
                );
                let Captures { side, profile, .. } =
                    self.captures(base, &self.base_ops, self.by).context("the base")?;
                Some(Base { side, profile: Some(profile) })
            }
        };
        let by = base.as_ref().map(|base| base.side.by).or(self.by);
        let new = self.captures(new, &self.new_ops, by).context("the new side")?;
        if let Some(Base { side, .. }) = base.as_ref().filter(|base| base.side.slice != new.side.slice) {
            let saved = if side.slice.is_empty() { "no slice".into() } else { shell_words(&side.slice) };
            bail!("the baseline was saved with {saved}; take the same slice here, or save it again");
        }
        Ok((base, new))
    }

    fn captures(&self, paths: &[PathBuf], counts: &[Counts], by: Option<Key>) -> Result<Captures> {
        let mut captures = Captures::of(formats::load(paths)?, &self.slice, by.unwrap_or_default())?;
        captures.side.set_counts(&given_or(counts, self.ops))?;
        Ok(captures)
    }

    /// `--ops` speaks of today's runs, so it never replaces the counts that a baseline has.
    fn baseline(&self, path: &Path) -> Result<Side> {
        let mut side = baseline::read(path)?;
        ensure!(
            self.by.is_none_or(|by| by == side.by),
            "the baseline was saved with another --by; leave the option out, or save it again"
        );
        let for_all = self.ops.filter(|_| !side.total.counted());
        side.set_counts(&given_or(&self.base_ops, for_all))?;
        Ok(side)
    }
}

/// The counts that were given for one side, or else that of `--ops`.
fn given_or(counts: &[Counts], for_all: Option<u64>) -> Vec<u64> {
    match counts {
        [] => Vec::from_iter(for_all),
        _ => counts.iter().flat_map(|counts| counts.0.clone()).collect(),
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Text,
    Json,
    Markdown,
    /// The one that only this command has.
    Own,
}

impl Form {
    pub fn of(path: &Path, own_extension: &str) -> Result<Form> {
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "txt" => Ok(Form::Text),
            "json" => Ok(Form::Json),
            "md" | "markdown" => Ok(Form::Markdown),
            extension if extension == own_extension => Ok(Form::Own),
            _ => bail!("cannot tell a format from {path:?}: end it in .txt, .json, .md or .{own_extension}"),
        }
    }
}

/// A result, in the forms that both commands have.
pub struct Output<T> {
    pub document: Document,
    pub json: T,
}

impl<T: Serialize> Output<T> {
    pub fn write(
        &self,
        form: Form,
        out: &mut dyn Write,
        own: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        #[derive(Serialize)]
        struct Versioned<T> {
            schema: u32,
            #[serde(flatten)]
            keys: T,
        }
        let text = match form {
            Form::Text => self.document.text(),
            Form::Markdown => self.document.markdown(),
            Form::Json => serde_json::to_string_pretty(&Versioned { schema: 1, keys: &self.json })? + "\n",
            Form::Own => return own(out),
        };
        Ok(out.write_all(text.as_bytes())?)
    }

    pub fn print(&self, form: Form, own: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        if form == Form::Text {
            Ok(self.document.print()?)
        } else {
            self.write(form, &mut io::stdout().lock(), own)
        }
    }
}
