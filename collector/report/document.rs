//! What a report says, apart from how it is laid out. Any text is safe to put in: the layouts escape it.

use std::io::{self, Write};

use super::{Table, markdown, text};

const COLUMNS: usize = 80;

#[derive(Debug, Default)]
pub struct Document {
    blocks: Vec<Block>,
}

#[derive(Debug)]
pub(super) enum Block {
    Heading(String),
    Note(String),
    Warning(String),
    Facts(Vec<(String, String)>),
    Table(Table),
    Command { purpose: String, line: String },
}

impl Document {
    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    /// A paragraph.
    pub fn note(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Note(text.into()));
    }

    /// A paragraph that stands out.
    pub fn warning(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Warning(text.into()));
    }

    /// A labelled line. Those in a row line up.
    pub fn fact(&mut self, label: impl Into<String>, text: impl Into<String>) {
        match self.blocks.last_mut() {
            Some(Block::Facts(facts)) => facts.push((label.into(), text.into())),
            _ => self.blocks.push(Block::Facts(vec![(label.into(), text.into())])),
        }
    }

    /// One without rows is left out.
    pub fn table(&mut self, table: Table) {
        if !table.rows.is_empty() {
            self.blocks.push(Block::Table(table));
        }
    }

    /// A command to copy, whose words are quoted with `shell_word`.
    pub fn command(&mut self, purpose: impl Into<String>, line: impl Into<String>) {
        self.blocks.push(Block::Command { purpose: purpose.into(), line: line.into() });
    }

    /// In 80 columns, without colour.
    pub fn text(&self) -> String {
        anstream::adapter::strip_str(&text::render(&self.blocks, COLUMNS)).to_string()
    }

    pub fn markdown(&self) -> String {
        markdown::render(&self.blocks)
    }

    /// As text on stdout. A terminal gets colour, and its own width if that is more than 80 columns.
    pub fn print(&self) -> io::Result<()> {
        anstream::stdout().write_all(text::render(&self.blocks, columns(io::stdout())).as_bytes())
    }

    /// Like `print`, on stderr.
    pub fn eprint(&self) -> io::Result<()> {
        anstream::stderr().write_all(text::render(&self.blocks, columns(io::stderr())).as_bytes())
    }
}

fn columns(stream: impl std::os::fd::AsFd) -> usize {
    rustix::termios::tcgetwinsize(stream).map_or(COLUMNS, |size| COLUMNS.max(size.ws_col.into()))
}
