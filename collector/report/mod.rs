//! Lays documents out as text and Markdown, and words their figures.

mod document;
mod markdown;
mod table;
mod text;
pub mod units;

use std::io::{self, BufWriter, Write};

use serde::Serialize;

pub use document::Document;
pub use table::{Row, Table};
pub use text::{printable, shell_word, shell_words};

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    #[value(alias = "md")]
    Markdown,
}

/// Prints to stdout. A closed pipe comes back as that `io::Error`.
pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    serde_json::to_writer_pretty(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}

/// One line on stderr. A closed stderr must not end a capture.
pub fn say(message: impl AsRef<str>) {
    let _ = io::stderr().write_all(format!("heapsip: {}\n", printable(message.as_ref())).as_bytes());
}
