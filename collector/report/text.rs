//! The layout for terminals.

use std::borrow::Cow;

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Table;
use super::document::Block;

const PLAIN: Style = Style::new();
const STRONG: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const EMPHASIS: Style = AnsiColor::Cyan.on_default();
const WARNING: Style = AnsiColor::Yellow.on_default();
/// Names keep this much room however wide the figures are.
const LEAST_WIDTH: usize = 16;

/// Escapes the characters that could drive a terminal, break a line or reorder it.
pub fn printable(text: &str) -> Cow<'_, str> {
    let unsafe_character =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(unsafe_character) {
        return text.into();
    }
    let escape = |c: char| if unsafe_character(c) { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(escape).collect()
}

/// Quoted, if need be, so that a shell takes it as one literal word.
pub fn shell_word(word: &str) -> String {
    let plain = |c: char| c.is_ascii_alphanumeric() || "_-./:=,+@%".contains(c);
    if !word.is_empty() && word.chars().all(plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

pub fn shell_words(words: &[String]) -> String {
    words.iter().map(|word| shell_word(word)).collect::<Vec<_>>().join(" ")
}

pub(super) fn render(blocks: &[Block], columns: usize) -> String {
    let mut page = Page { text: String::new(), columns };
    for (index, block) in blocks.iter().enumerate() {
        if index > 0 && !matches!(blocks[index - 1], Block::Heading(_)) {
            page.text.push('\n');
        }
        match block {
            Block::Heading(text) => page.paragraph("", "", &printable(text), STRONG),
            Block::Note(text) => page.paragraph("", "", &printable(text), PLAIN),
            Block::Warning(text) => page.paragraph("! ", "  ", &printable(text), WARNING),
            Block::Facts(facts) => page.facts(facts),
            Block::Table(table) => page.table(table),
            Block::Command { purpose, line } => {
                page.paragraph("", "", &printable(&format!("{purpose}:")), PLAIN);
                page.command(&printable(line));
            }
        }
    }
    page.text
}

struct Page {
    text: String,
    columns: usize,
}

impl Page {
    fn room(&self, margin: &str) -> usize {
        self.columns.saturating_sub(margin.width()).max(LEAST_WIDTH)
    }

    fn paragraph(&mut self, first_margin: &str, margin: &str, text: &str, style: Style) {
        for (index, line) in wrap(text, self.room(margin)).into_iter().enumerate() {
            let margin = if index == 0 { first_margin } else { margin };
            self.text += &format!("{margin}{style}{line}{style:#}\n");
        }
    }

    /// A backslash before a line break joins the lines again, but only outside quotes.
    fn command(&mut self, line: &str) {
        let (mut used, mut quoted, mut escaped) = (2, false, false);
        self.text += "  ";
        for word in line.split_inclusive(' ') {
            if !quoted && used > 2 && used + word.width() + 1 > self.columns {
                self.text += "\\\n  ";
                used = 2;
            }
            for character in word.chars() {
                if used + 4 > self.columns && !escaped {
                    self.text += if quoted { "'\\\n'" } else { "\\\n" };
                    used = usize::from(quoted);
                }
                quoted ^= character == '\'' && !escaped;
                escaped = character == '\\' && !quoted && !escaped;
                used += character.width().unwrap_or(0);
                self.text.push(character);
            }
        }
        self.text.push('\n');
    }

    fn facts(&mut self, facts: &[(String, String)]) {
        let width = facts.iter().map(|(label, _)| printable(label).width()).max().unwrap_or(0) + 2;
        for (label, text) in facts {
            let label = format!("{:width$}", printable(label));
            self.paragraph(&label, &" ".repeat(width), &printable(text), PLAIN);
        }
    }

    fn table(&mut self, table: &Table) {
        let all_figures = || table.rows.iter().map(|row| &row.figures).chain([&table.figure_titles]);
        let width =
            |column: usize| all_figures().map(|cells| printable(&cells[column]).width()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..table.figure_titles.len()).map(width).collect();
        let align = |cells: &[String]| -> String {
            cells.iter().zip(&widths).map(|(cell, &width)| format!("{:>width$}  ", printable(cell))).collect()
        };
        let titles = align(&table.figure_titles);
        self.text += &format!("{FAINT}{titles}{}{FAINT:#}\n", printable(&table.name_title));
        let blank = " ".repeat(titles.width());
        let guides = table.guides(self.room(&blank) - LEAST_WIDTH);
        for (row, (first_guide, guide)) in table.rows.iter().zip(guides) {
            let margin = format!("{blank}{guide}");
            let style = if row.emphasis { EMPHASIS } else { PLAIN };
            let name = abbreviate(&printable(&row.name), self.room(&margin));
            self.paragraph(&(align(&row.figures) + &first_guide), &margin, &name, style);
            let aside = printable(&row.aside);
            let beside = !aside.is_empty() && name.width() + 2 + aside.width() <= self.room(&margin);
            if beside {
                self.text.pop();
                self.text += &format!("  {FAINT}{aside}{FAINT:#}\n");
            }
            let margin = margin + "  ";
            let under = (!beside && !aside.is_empty()).then_some(&row.aside);
            for detail in under.into_iter().chain(&row.details) {
                self.paragraph(&margin, &margin, &abbreviate(&printable(detail), self.room(&margin)), FAINT);
            }
        }
    }
}

/// Cuts the packages of Java names to their initials, outermost first, until the text fits.
fn abbreviate(text: &str, width: usize) -> String {
    let mut excess = text.width().saturating_sub(width);
    let mut short = String::with_capacity(text.len());
    for word in text.split_inclusive([' ', '(']) {
        let is_package = |part: &&str| part.bytes().all(|b| matches!(b, b'a'..=b'z' | b'0'..=b'9' | b'_'));
        let packages = word.split('.').take_while(|part| !part.is_empty() && is_package(part)).count();
        let names_a_class = word.split('.').nth(packages).is_some_and(|c| c.starts_with(char::is_uppercase));
        let mut rest = word;
        for _ in 0..if names_a_class { packages } else { 0 } {
            let Some((package, after)) = rest.split_once('.').filter(|_| excess > 0) else { break };
            short.extend([&package[..1], "."]);
            excess = excess.saturating_sub(package.len() - 1);
            rest = after;
        }
        short.push_str(rest);
    }
    short
}

/// Breaks at spaces, or failing that after a dot or dollar sign, or failing that anywhere.
fn wrap(mut text: &str, width: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    loop {
        let mut used = 0;
        let overflow = text.char_indices().find(|(_, character)| {
            used += character.width().unwrap_or(0);
            used > width
        });
        let Some((limit, character)) = overflow else { break };
        let space = if character == ' ' { Some(limit) } else { text[..limit].rfind(' ') };
        let dot = || text[..limit].rfind(['.', '$']).map(|dot| dot + 1).filter(|&end| end > limit / 3);
        let end = space.filter(|&space| space > limit / 3).or_else(dot).unwrap_or(limit);
        lines.push(text[..end].trim_end());
        text = text[end..].trim_start();
    }
    lines.push(text);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Document;

    #[test]
    fn packages_give_way_before_classes() {
        let name = "java.util.concurrent.ConcurrentHashMap.put:1006";
        assert_eq!(abbreviate(name, 47), name);
        assert_eq!(abbreviate(name, 42), "j.u.concurrent.ConcurrentHashMap.put:1006");
        assert_eq!(abbreviate(name, 10), "j.u.c.ConcurrentHashMap.put:1006");
        assert_eq!(abbreviate("see example.com now", 5), "see example.com now");
    }

    #[test]
    fn any_text_stays_text_within_80_columns() {
        let hostile = "\u{1b}[2J名前\n\u{202e}".repeat(40);
        let mut document = Document::default();
        document.heading(&hostile);
        document.fact("label", &hostile);
        let mut table = Table::new(&["bytes"], "site");
        table.row(["1 kB".into()], &hostile).detail(&hostile);
        document.table(table);
        let text = document.text();
        assert!(text.lines().all(|line| line.width() <= 80 && printable(line) == line), "{text}");
        assert!(text.contains(r"\u{1b}[2J名前\n"));
    }

    #[test]
    fn a_shell_reads_a_wrapped_command_as_it_was_meant() {
        let words = ["it's $(a) file ".repeat(12), "long/".repeat(40), "--by".into()];
        let mut document = Document::default();
        document.command("Next", format!("printf %s, {}", shell_words(&words)));
        let text = document.text();
        assert!(text.lines().all(|line| line.width() <= 80), "{text}");
        let output = std::process::Command::new("sh").args(["-c", &text["Next:".len()..]]).output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), words.join(",") + ",");
    }
}
