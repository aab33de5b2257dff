//! What a row consists of, so that a site in the JDK leads back to the code that called it.

use std::cmp::Reverse;
use std::hash::Hash;

use foldhash::{HashMap, HashSet};
use heapsip_proto::names::VIRTUAL_THREADS;
use serde::Serialize;

use crate::profile::{Event, FrameId, Id, Profile, Sample, ThreadId};
use crate::report::{Row, units};
use crate::stats::Estimate;
use crate::views::{By, Grouping, Key, NO_APPLICATION_FRAME, hints};

/// Callers, classes and sites listed for a row.
const PARTS: usize = 3;
/// In text, a part after the first needs this share of its row.
const NOTABLE_SHARE: f64 = 0.1;

#[derive(Default, Serialize)]
pub struct Details {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    classes: Vec<Part>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    callers: Vec<Part>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sites: Vec<Part>,
    /// The lines of libraries that called into the JDK.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    libraries: Vec<Part>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    threads: Vec<Part>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'static str>,
    /// By thread, how many of `threads` are single ones. Unattributed bytes go by the name of a whole group.
    #[serde(skip)]
    pool_size: usize,
}

#[derive(Serialize)]
struct Part {
    name: String,
    bytes: u64,
}

impl Details {
    pub fn of_rows(
        profile: &Profile,
        by: By,
        grouping: &Grouping,
        rows: &[(Key, Estimate)],
    ) -> HashMap<Key, Details> {
        let totals = rows.iter().map(|&(key, sum)| (key, sum.weight)).collect();
        let mut rows = Breakdown { profile, grouping, totals, details: HashMap::default() };
        let of_code = matches!(by, By::Site | By::Method | By::Caller | By::Stack);
        if of_code && matches!(profile.event, Event::Alloc | Event::Lock) {
            rows.add_parts(By::Class, |details| &mut details.classes);
        }
        if matches!(by, By::Site | By::Method | By::Class | By::Operation) {
            rows.add_parts(By::Caller, |details| &mut details.callers);
        }
        if by == By::Caller {
            rows.add_parts(By::Site, |details| &mut details.sites);
        }
        if of_code && by != By::Stack {
            rows.add_libraries();
        }
        rows.add_threads(by == By::Thread);
        if profile.event == Event::Alloc && (of_code || by == By::Class) {
            rows.add_hints();
        }
        rows.details
    }

    /// The application's frame, other than the row's own, that most of its bytes have.
    pub fn outer_caller(&self, row_name: &str) -> Option<&str> {
        self.callers.first().filter(|caller| caller.is_news(row_name)).map(|caller| caller.name.as_str())
    }

    pub fn lacks_caller(&self) -> bool {
        self.callers.first().is_some_and(|caller| caller.name == NO_APPLICATION_FRAME)
    }

    /// Leaves out the lines that the report has `said` elsewhere, and adds its hint to them.
    pub fn describe(&self, row_name: &str, row_bytes: u64, row: &mut Row, said: &mut HashSet<String>) {
        let notable = |parts: &[Part]| -> Vec<String> {
            let with_shares = parts.iter().map(|part| (part, part.bytes as f64 / row_bytes.max(1) as f64));
            let shown =
                with_shares.enumerate().filter(|&(rank, (_, share))| rank == 0 || share >= NOTABLE_SHARE);
            let text = |(part, share): (&Part, f64)| match share {
                0.995.. => part.name.clone(),
                _ => format!("{} ({:.0}%)", part.name, 100.0 * share),
            };
            shown.map(|(_, it)| it).filter(|(part, _)| part.is_news(row_name)).take(PARTS).map(text).collect()
        };
        row.aside(match self.pool_size {
            0 | 1 => notable(&self.classes).join(", "),
            count => format!("{} threads", units::count(count as u64)),
        });
        for (word, parts) in
            [("in", &self.sites), ("via", &self.libraries), ("from", &self.callers), ("on", &self.threads)]
        {
            for line in notable(parts).iter().map(|part| format!("{word} {part}")) {
                if !said.contains(&line) {
                    row.detail(line);
                }
            }
        }
        let caller = self.callers.first().map_or(row_name, |caller| &caller.name);
        if let Some(hint) = self.hint.filter(|hint| said.insert(format!("{caller} {hint}"))) {
            let in_libraries = self.libraries.iter().map(|part| part.bytes).fold(0, u64::saturating_add);
            let whose = if in_libraries > row_bytes / 2 { ", for the library" } else { "" };
            row.detail(format!("hint{whose}: {hint}"));
        }
    }
}

impl Part {
    fn is_news(&self, row_name: &str) -> bool {
        self.name != row_name && (!self.name.starts_with('[') || self.name == VIRTUAL_THREADS)
    }
}

/// Fills in the details of the rows that are shown, one kind at a time.
struct Breakdown<'a> {
    profile: &'a Profile,
    grouping: &'a Grouping<'a>,
    totals: HashMap<Key, u64>,
    details: HashMap<Key, Details>,
}

impl Breakdown<'_> {
    fn add_parts(&mut self, by: By, list: fn(&mut Details) -> &mut Vec<Part>) {
        let inner = Grouping::new(self.profile, by);
        for (key, part, bytes) in self.split(|sample| Some(inner.key(sample))) {
            let parts = list(self.details.entry(key).or_default());
            if parts.len() < PARTS {
                parts.push(Part { name: inner.name(part), bytes });
            }
        }
    }

    fn add_libraries(&mut self) {
        let (profile, libraries) = (self.profile, self.profile.library_callers());
        let library_above_leaf = |sample: &Sample| {
            let frame = libraries[sample.stack.index()];
            (frame != FrameId::default() && frame != profile.stacks.leaf(sample.stack)).then_some(frame)
        };
        for (key, frame, bytes) in self.split(library_above_leaf) {
            let parts = &mut self.details.entry(key).or_default().libraries;
            if parts.len() < PARTS {
                parts.push(Part { name: profile.site_name(frame), bytes });
            }
        }
    }

    fn add_threads(&mut self, rows_are_pools: bool) {
        // Bytes that no sample placed have only their threads to show.
        let thread_to_show = |sample: &Sample| {
            ((rows_are_pools || sample.count == 0) && sample.thread != ThreadId::default())
                .then_some(sample.thread)
        };
        for (key, thread, bytes) in self.split(thread_to_show) {
            let name = self.profile.threads[thread].name.clone();
            let row = self.details.entry(key).or_default();
            row.pool_size += usize::from(rows_are_pools && name != self.grouping.name(key));
            row.threads.push(Part { name, bytes });
        }
    }

    fn add_hints(&mut self) {
        let hints = hints::of_stacks(self.profile);
        for (key, hint, bytes) in self.split(|sample| Some(hints[sample.stack.index()])) {
            if bytes > self.totals[&key] / 2 {
                self.details.entry(key).or_default().hint = hint.text();
            }
        }
    }

    /// The bytes of each part of each row, largest first.
    fn split<P: Copy + Hash + Ord>(&self, part_of: impl Fn(&Sample) -> Option<P>) -> Vec<(Key, P, u64)> {
        let mut sums: HashMap<(Key, P), u64> = HashMap::default();
        for sample in &self.profile.samples {
            let key = self.grouping.key(sample);
            if self.totals.contains_key(&key)
                && let Some(part) = part_of(sample)
            {
                let sum = sums.entry((key, part)).or_default();
                *sum = sum.saturating_add(sample.weight);
            }
        }
        let mut parts: Vec<_> = sums.into_iter().map(|((key, part), bytes)| (key, part, bytes)).collect();
        parts.sort_unstable_by_key(|&(key, part, bytes)| (key, Reverse(bytes), part));
        parts
    }
}
