//! Who allocates most?

mod details;

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use serde::{Serialize, Serializer};

use super::{By, Figures, Grouping, Key, NO_APPLICATION_FRAME, Options, UNLABELLED, View};
use crate::profile::{Event, Profile};
use crate::report::{Document, Table, units};
use crate::stats::Estimate;
use details::Details;

const FRAMES_IN_TEXT: usize = 16;
const REPEATS: usize = 5;
/// A single sample with less than this share of the total is a stray.
const STRAY_SHARE: f64 = 0.001;

#[derive(Serialize)]
pub struct Top<'a> {
    by: By,
    rows: Rows<'a>,
    /// What `--top` left out.
    remainder: Option<Remainder>,
}

/// Named only as they are written: the names of all stacks together can take gigabytes.
struct Rows<'a> {
    profile: &'a Profile,
    grouping: Grouping<'a>,
    ranked: Vec<(Key, Estimate)>,
    details: HashMap<Key, Details>,
    total: u64,
    operations: Operations,
}

#[derive(Serialize)]
struct Remainder {
    rows: usize,
    #[serde(flatten)]
    figures: Figures,
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(skip)]
    key: Key,
    name: String,
    #[serde(flatten)]
    figures: Figures,
    share: f64,
    bytes_per_second: Option<f64>,
    operations: Option<u64>,
    bytes_per_operation: Option<f64>,
    #[serde(flatten)]
    details: Option<&'a Details>,
}

struct Operations {
    total: Option<u64>,
    /// Only by operation, where each label has a count of its own.
    by_label: Option<BTreeMap<String, u64>>,
}

impl<'a> Top<'a> {
    pub fn of(profile: &'a Profile, options: &Options) -> Self {
        let grouping = Grouping::new(profile, options.by);
        let mut ranked = grouping.rank(&profile.samples);
        let total = super::sum(ranked.iter().map(|row| row.1)).weight;
        let is_stray = |sum: &Estimate| sum.samples == 1 && (sum.weight as f64) < STRAY_SHARE * total as f64;
        let strays = ranked.iter().rev().take_while(|row| options.fold_strays && is_stray(&row.1)).count();
        // Where every row is a stray, as every stack may be, the largest still tell something.
        let worth_showing = Some(ranked.len() - strays).filter(|&rows| rows > 0).unwrap_or(ranked.len());
        let rest = ranked.split_off(options.top.min(worth_showing));
        let figures = super::sum(rest.iter().map(|row| row.1)).into();
        let remainder = (!rest.is_empty()).then_some(Remainder { rows: rest.len(), figures });
        let details = Details::of_rows(profile, options.by, &grouping, &ranked);
        let labelled =
            profile.operation_counts().into_iter().map(|(id, n)| (profile.operations[id].clone(), n));
        let operations = Operations {
            total: options.operations.or(profile.operation_total()),
            by_label: (options.by == By::Operation).then(|| labelled.collect()),
        };
        Top {
            by: options.by,
            rows: Rows { profile, grouping, ranked, details, total, operations },
            remainder,
        }
    }

    fn add_row(
        &self,
        row: &Row,
        cells: impl Iterator<Item = String>,
        table: &mut Table,
        said: &mut HashSet<String>,
    ) {
        let mut sites =
            (self.by == By::Stack).then(|| self.rows.grouping.sites(row.key)).into_iter().flatten();
        let line = table.row(cells, sites.next().unwrap_or(&row.name));
        for caller in sites.by_ref().take(FRAMES_IN_TEXT) {
            line.detail(caller);
        }
        if let more @ 1.. = sites.count() {
            line.detail(format!("({more} more frames)"));
        }
        if self.by == By::Operation && row.name == UNLABELLED && row.operations.is_some() {
            line.detail("spread over all operations");
        }
        if let Some(details) = row.details {
            details.describe(&row.name, row.figures.bytes, line, said);
        }
    }
}

impl<'a> Row<'a> {
    fn outer_caller(&self) -> Option<&'a str> {
        self.details?.outer_caller(&self.name)
    }
}

impl Rows<'_> {
    /// The caller of all rows, if there are so many that it is better said once.
    fn only_caller(&self) -> Option<&str> {
        let caller = self.iter().nth(REPEATS)?.outer_caller()?;
        self.iter().all(|row| row.outer_caller() == Some(caller)).then_some(caller)
    }

    fn iter(&self) -> impl Iterator<Item = Row<'_>> {
        let seconds = self.profile.seconds();
        self.ranked.iter().map(move |&(key, sum)| {
            let (name, bytes) = (self.grouping.name(key), sum.weight as f64);
            let operations = match &self.operations.by_label {
                Some(counts) if name != UNLABELLED => counts.get(&name).copied(),
                _ => self.operations.total,
            };
            Row {
                key,
                name,
                figures: sum.into(),
                share: bytes / self.total.max(1) as f64,
                bytes_per_second: (seconds > 0.0).then(|| bytes / seconds),
                operations,
                bytes_per_operation: operations.map(|count| bytes / count as f64),
                details: self.details.get(&key),
            }
        })
    }
}

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl View for Top<'_> {
    fn describe(&self, document: &mut Document) {
        let Rows { profile, total, operations, .. } = &self.rows;
        let weight = |weight: f64| units::weight(profile.event, weight);
        let mut titles = vec![super::weight_title(profile.event), "share", "95%", "samples"];
        if operations.total.is_some() {
            titles.push("per op");
            titles.extend(operations.by_label.is_some().then_some("ops"));
        }
        let cells = |figures: &Figures| {
            let bytes = figures.bytes as f64;
            [
                weight(bytes),
                units::share(bytes, *total as f64),
                figures.margin(),
                units::count(figures.samples),
            ]
        };
        let by = format!("{:?}", self.by).to_lowercase();
        let mut table = Table::new(&titles, &by);
        let only_caller = self.rows.only_caller();
        let mut said: HashSet<String> = only_caller.iter().map(|caller| format!("from {caller}")).collect();
        for row in self.rows.iter() {
            let per_operation = [row.bytes_per_operation.map(weight), row.operations.map(units::count)];
            let cells = cells(&row.figures).into_iter().chain(per_operation.map(Option::unwrap_or_default));
            self.add_row(&row, cells, &mut table, &mut said);
        }
        if let Some(Remainder { rows, figures }) = &self.remainder {
            table.row(cells(figures), format!("({} more; --top N shows them)", units::count(*rows as u64)));
        }
        document.table(table);
        if let Some(caller) = only_caller {
            document.note(format!(
                "Every row is from {caller}. To see callers inside what it calls, name that package \
                 with --app."
            ));
        }
        let lacks_caller =
            |row: Row| row.name == NO_APPLICATION_FRAME || row.details.is_some_and(Details::lacks_caller);
        if profile.event == Event::Alloc && self.rows.iter().next().is_some_and(lacks_caller) {
            document.note(
                "Only the JDK and known libraries lead to the first row. Name your packages with --app.",
            );
        }
        if self.by == By::Operation && profile.operations.id_limit() == 1 {
            document.note("No operation is labelled. The application labels them through heapsip.jar.");
        }
    }

    fn next_options(&self) -> Option<Vec<String>> {
        let first = self.rows.iter().next()?;
        let words = match self.by {
            By::Site if first.outer_caller().is_some() && self.rows.only_caller().is_none() => {
                vec!["--by", "caller"]
            }
            _ if first.name.starts_with('[') => return None,
            By::Caller => vec!["--view", "types", "--include", &first.name],
            By::Class => vec!["--view", "types", "--class", &first.name],
            By::Thread => vec!["--thread", &first.name],
            _ => return None,
        };
        Some(words.into_iter().map(String::from).collect())
    }
}
