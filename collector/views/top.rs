//! Who allocates most? Each row also says what it consists of, so that a JDK site leads back to its callers.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::Hash;

use foldhash::HashMap;
use serde::{Serialize, Serializer};

use super::grouping::{NO_APPLICATION_FRAME, UNLABELLED};
use super::{By, Figures, Grouping, Key, Options, View, hints};
use crate::profile::{Event, Id, Profile, Sample};
use crate::report::{Document, Table, units};
use crate::stats::Estimate;

/// Callers, classes and sites listed for a row.
const PARTS: usize = 3;
/// In text, a part after the first needs this share of its row.
const NOTABLE_SHARE: f64 = 0.1;
const FRAMES_IN_TEXT: usize = 16;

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

#[derive(Default, Serialize)]
struct Details {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    classes: Vec<Part>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    callers: Vec<Part>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sites: Vec<Part>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    threads: Vec<Part>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'static str>,
}

#[derive(Serialize)]
struct Part {
    name: String,
    bytes: u64,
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
        let rest = ranked.split_off(options.top.min(ranked.len()));
        let figures = super::sum(rest.iter().map(|row| row.1)).into();
        let remainder = (!rest.is_empty()).then_some(Remainder { rows: rest.len(), figures });
        let details = details(profile, options.by, &grouping, &ranked);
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

    /// The lines under a row's name.
    fn explain(&self, row: &Row) -> Vec<String> {
        let mut lines = Vec::new();
        if self.by == By::Stack {
            let mut callers = self.rows.grouping.sites(row.key).skip(1);
            lines.extend(callers.by_ref().take(FRAMES_IN_TEXT).map(String::from));
            lines.extend(Some(callers.count()).filter(|&more| more > 0).map(|more| format!("({more} more)")));
        }
        if row.name == UNLABELLED && row.operations.is_some() {
            lines.push("background, spread over all operations".into());
        }
        let Some(details) = row.details else { return lines };
        let whole = row.figures.bytes as f64;
        let notable = |word: &str, parts: &[Part]| -> Vec<String> {
            let shown =
                (0..).zip(parts).filter(|(at, part)| *at == 0 || part.bytes as f64 >= NOTABLE_SHARE * whole);
            let line = |(_, part): (u8, &Part)| match part.bytes as f64 / whole {
                0.995.. => format!("{word}{}", part.name),
                share => format!("{word}{} ({:.0}%)", part.name, 100.0 * share),
            };
            let is_news = |(_, part): &(u8, &Part)| part.name != row.name && !part.name.starts_with('[');
            shown.filter(is_news).map(line).collect()
        };
        let classes = notable("", &details.classes);
        lines.splice(0..0, (!classes.is_empty()).then(|| classes.join(", ")));
        lines.extend(notable("in ", &details.sites));
        lines.extend(notable("from ", &details.callers));
        match details.threads.len() {
            0 | 1 => {}
            count if self.by == By::Thread => lines.push(format!("{} threads", units::count(count as u64))),
            _ => {}
        }
        lines.extend(notable("on ", &details.threads));
        lines.extend(details.hint.map(|hint| format!("hint: {hint}")));
        lines
    }
}

impl Rows<'_> {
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

fn details(
    profile: &Profile,
    by: By,
    grouping: &Grouping,
    rows: &[(Key, Estimate)],
) -> HashMap<Key, Details> {
    let mut details: HashMap<Key, Details> = HashMap::default();
    let shown: foldhash::HashSet<Key> = rows.iter().map(|row| row.0).collect();
    let keyed = profile.samples.iter().map(|sample| (grouping.key(sample), sample));
    let samples = keyed.filter(|(key, _)| shown.contains(key));
    let mut add_parts = |inner: By, list: fn(&mut Details) -> &mut Vec<Part>| {
        let inner = Grouping::new(profile, inner);
        for (key, part, bytes) in split(samples.clone(), |sample| inner.key(sample)) {
            let parts = list(details.entry(key).or_default());
            if parts.len() < PARTS {
                parts.push(Part { name: inner.name(part), bytes });
            }
        }
    };
    if matches!(by, By::Site | By::Method | By::Caller | By::Stack) {
        add_parts(By::Class, |details| &mut details.classes);
    }
    if matches!(by, By::Site | By::Method | By::Class | By::Operation) {
        add_parts(By::Caller, |details| &mut details.callers);
    }
    if by == By::Caller {
        add_parts(By::Site, |details| &mut details.sites);
    }
    // Bytes that no sample placed have only their threads to show.
    let with_threads = samples.clone().filter(|(_, sample)| by == By::Thread || sample.count == 0);
    for (key, thread, bytes) in split(with_threads, |sample| sample.thread) {
        let part = (thread != Default::default())
            .then(|| Part { name: profile.threads[thread].name.clone(), bytes });
        details.entry(key).or_default().threads.extend(part);
    }
    if profile.event == Event::Alloc && !matches!(by, By::Thread | By::Operation) {
        let (hints, totals) = (hints::of_stacks(profile), rows.iter().copied().collect::<HashMap<_, _>>());
        for (key, hint, bytes) in split(samples, |sample| hints[sample.stack.index()]) {
            if bytes > totals[&key].weight / 2 {
                details.entry(key).or_default().hint = hint.text();
            }
        }
    }
    details
}

/// The bytes of each part of each row, largest first.
fn split<'a, P: Copy + Hash + Ord>(
    samples: impl Iterator<Item = (Key, &'a Sample)>,
    part_of: impl Fn(&Sample) -> P,
) -> Vec<(Key, P, u64)> {
    let mut sums: HashMap<(Key, P), u64> = HashMap::default();
    for (key, sample) in samples {
        let sum = sums.entry((key, part_of(sample))).or_default();
        *sum = sum.saturating_add(sample.weight);
    }
    let mut parts: Vec<_> = sums.into_iter().map(|((key, part), bytes)| (key, part, bytes)).collect();
    parts.sort_unstable_by_key(|&(key, part, bytes)| (key, Reverse(bytes), part));
    parts
}

impl View for Top<'_> {
    fn describe(&self, document: &mut Document) {
        let Rows { profile, grouping, total, operations, .. } = &self.rows;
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
        for row in self.rows.iter() {
            let per_operation = [row.bytes_per_operation.map(weight), row.operations.map(units::count)];
            let cells = cells(&row.figures).into_iter().chain(per_operation.map(Option::unwrap_or_default));
            let leaf = (self.by == By::Stack).then(|| grouping.sites(row.key).next()).flatten();
            let line = table.row(cells, leaf.unwrap_or(&row.name));
            for detail in self.explain(&row) {
                line.detail(detail);
            }
        }
        if let Some(Remainder { rows, figures }) = &self.remainder {
            table.row(cells(figures), format!("({} more; --top N shows them)", units::count(*rows as u64)));
        }
        document.table(table);
        if self.rows.iter().next().is_some_and(|row| row.name == NO_APPLICATION_FRAME) {
            document.note("If the code in the first row is yours, name its package with --app.");
        }
        if self.by == By::Operation && profile.operations.id_limit() == 1 {
            document.note("No operation is labelled. The application labels them through heapsip.jar.");
        }
    }

    fn next_options(&self) -> Option<Vec<String>> {
        let first = self.rows.iter().next()?;
        let caller = &first.details?.callers.first().map(|caller| &caller.name);
        let words = match self.by {
            By::Site if caller.is_some_and(|name| *name != first.name && !name.starts_with('[')) => {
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
