//! Rows of figures that each end in a name, flat or as a tree.

/// Deeper forks show only their innermost guides.
const MAX_GUIDES: usize = 8;
/// `+123 `, which stands for the guides that are left out.
const HIDDEN_GUIDES_WIDTH: usize = 5;

#[derive(Debug)]
pub struct Table {
    pub(super) figure_titles: Vec<String>,
    pub(super) name_title: String,
    pub(super) rows: Vec<Row>,
}

#[derive(Debug, Default)]
pub struct Row {
    pub(super) figures: Vec<String>,
    pub(super) name: String,
    pub(super) aside: String,
    pub(super) details: Vec<String>,
    pub(super) emphasis: bool,
    depth: usize,
}

impl Table {
    /// Figures are set flush right. The name comes last, and takes the width that they leave.
    pub fn new(figure_titles: &[&str], name_title: &str) -> Table {
        let figure_titles = figure_titles.iter().map(|title| title.to_string()).collect();
        Table { figure_titles, name_title: name_title.into(), rows: Vec::new() }
    }

    pub fn row(&mut self, figures: impl IntoIterator<Item = String>, name: impl Into<String>) -> &mut Row {
        let mut figures: Vec<String> = figures.into_iter().collect();
        figures.resize(self.figure_titles.len(), String::new());
        let index = self.rows.len();
        self.rows.push(Row { figures, name: name.into(), ..Row::default() });
        &mut self.rows[index]
    }

    /// The tree lines to draw before each row's name, and before any further lines of that row. An only child
    /// stays in its parent's column, so that a long chain of calls takes no width. None is wider than `width`.
    pub(super) fn guides(&self, width: usize) -> Vec<(String, String)> {
        let most = (width.saturating_sub(HIDDEN_GUIDES_WIDTH) / 2).clamp(1, MAX_GUIDES);
        let mut has_next_sibling = vec![false; self.rows.len()];
        let mut seen_at_depth = Vec::new();
        for (index, row) in self.rows.iter().enumerate().rev() {
            seen_at_depth.resize(row.depth + 1, false);
            has_next_sibling[index] = std::mem::replace(&mut seen_at_depth[row.depth], true);
        }
        let mut forks: Vec<(usize, bool)> = Vec::new();
        let mut previous_depth = 0;
        let rows = self.rows.iter().zip(has_next_sibling);
        rows.map(|(row, has_next)| {
            forks.truncate(forks.partition_point(|&(depth, _)| depth < row.depth));
            let only_child = std::mem::replace(&mut previous_depth, row.depth) < row.depth && !has_next;
            let forked = row.depth == 1 || (row.depth > 1 && !only_child);
            if forked {
                forks.push((row.depth, has_next));
            }
            let hidden = forks.len().saturating_sub(most);
            let mut rest = if hidden > 0 { format!("+{hidden} ") } else { String::new() };
            rest.extend(forks[hidden..].iter().map(|&(_, open)| if open { "│ " } else { "  " }));
            let mut first = rest.clone();
            if forked {
                first.pop();
                first.pop();
                first.push_str(if has_next { "├ " } else { "└ " });
            }
            (first, rest)
        })
        .collect()
    }
}

impl Row {
    /// Makes the row a child of the last one before it whose depth is one less. Roots have depth 0.
    pub fn depth(&mut self, depth: usize) -> &mut Row {
        self.depth = depth;
        self
    }

    /// A remark beside the name, or under it if there is no room.
    pub fn aside(&mut self, text: impl Into<String>) -> &mut Row {
        self.aside = text.into();
        self
    }

    /// A further line under the name.
    pub fn detail(&mut self, text: impl Into<String>) -> &mut Row {
        self.details.push(text.into());
        self
    }

    /// Sets the name apart, as for the application's own code.
    pub fn emphasis(&mut self, emphasis: bool) -> &mut Row {
        self.emphasis = emphasis;
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_forks_indent() {
        let mut table = Table::new(&[], "");
        for depth in [0, 1, 2, 3, 4, 3, 4, 0] {
            table.row([], "").depth(depth);
        }
        let guides: Vec<String> = table.guides(80).into_iter().map(|(first, _)| first).collect();
        assert_eq!(guides, ["", "└ ", "  ", "  ├ ", "  │ ", "  └ ", "    ", ""]);
    }
}
