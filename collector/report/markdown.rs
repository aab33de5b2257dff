//! The layout for pull requests and issue trackers.

use super::document::Block;
use super::{Table, printable};

pub(super) fn render(blocks: &[Block]) -> String {
    let render_block = |block: &Block| match block {
        Block::Heading(text) => format!("### {}\n", prose(text)),
        Block::Note(text) => format!("{}\n", prose(text)),
        Block::Warning(text) => format!("> **Warning:** {}\n", prose(text)),
        Block::Facts(facts) => {
            facts.iter().map(|(label, text)| format!("- **{}:** {}\n", prose(label), prose(text))).collect()
        }
        Block::Table(rows) => table(rows),
        Block::Command { purpose, line } => format!("{}: {}\n", prose(purpose), code(line)),
    };
    blocks.iter().map(render_block).collect::<Vec<String>>().join("\n")
}

fn table(table: &Table) -> String {
    let cells = |cells: &[String]| cells.iter().map(|cell| format!("| {} ", prose(cell))).collect::<String>();
    let mut text = format!("{}| {} |\n", cells(&table.figure_titles), prose(&table.name_title));
    text += &format!("{}|:--|\n", "|--:".repeat(table.figure_titles.len()));
    for (row, (guide, _)) in table.rows.iter().zip(table.guides(usize::MAX)) {
        let (guide, name) = (guide.replace(' ', "&ensp;"), code(&row.name).replace('|', r"\|"));
        let strong = if row.emphasis { "**" } else { "" };
        let details: String = row.details.iter().map(|detail| format!("<br>{}", prose(detail))).collect();
        let aside = if row.aside.is_empty() { String::new() } else { format!(" {}", prose(&row.aside)) };
        text += &format!("{}| {guide}{strong}{name}{strong}{aside}{details} |\n", cells(&row.figures));
    }
    text
}

fn prose(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in printable(text).chars() {
        if r"\`*_[]<>|~&$#@".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// Fenced by more backticks than the text has in a row.
fn code(text: &str) -> String {
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let (fence, padding) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    if text.is_empty() {
        String::new()
    } else {
        format!("{fence}{padding}{}{padding}{fence}", printable(text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_names_stays_text() {
        let mut rows = Table::new(&["bytes"], "thread");
        rows.row(["1 kB".into()], "a|`b`\n").detail("<img src=x>");
        let expected = "| 1 kB | `` a\\|`b`\\n ``<br>\\<img src=x\\> |";
        assert_eq!(table(&rows).lines().last(), Some(expected));
    }
}
