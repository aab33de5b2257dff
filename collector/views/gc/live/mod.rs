//! What stays?

mod fates;
mod growth;

use std::cmp::Reverse;

use serde::Serialize;

use super::sites::{Label, Sites};
use crate::profile::Profile;
use crate::profile::live::Fate;
use crate::report::{Document, Table, units};
use crate::stats::Estimate;
use crate::views::{Figures, Options, View};
use fates::Fates;

/// A growing site ranks as if it held this many times its bytes: above a larger table that stands still, but
/// not above a far larger one.
const GROWTH_RANK: u64 = 4;

#[derive(Serialize)]
pub struct Live {
    /// Whether the fate of any is known.
    pub collected: bool,
    #[serde(flatten)]
    pub fates: Fates,
    pub rows: Vec<Row>,
    pub omitted_rows: usize,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct Row {
    #[serde(flatten)]
    pub label: Label,
    /// Of the survivors.
    #[serde(flatten)]
    pub figures: Figures,
    #[serde(flatten)]
    pub fates: Fates,
}

impl Live {
    pub fn of(profile: &Profile, options: &Options) -> Live {
        let (sites, watches) = (Sites::new(profile, options.by), growth::watches(profile));
        let mut rows = Vec::new();
        let mut total = Fates::default();
        for (site, mut objects) in sites.group(profile.live.objects(), |object| &object.sample) {
            objects.sort_by_key(|object| object.sample.recording);
            let mut fates = Fates::default();
            for objects in objects.chunk_by(|a, b| a.sample.recording == b.sample.recording) {
                fates.add(Fates::of(profile, objects, watches.get(&objects[0].sample.recording)));
            }
            total.add(fates);
            let survivors = objects.iter().filter(|object| object.fate == Fate::Survived);
            rows.push((site, survivors.map(|object| &object.sample).sum::<Estimate>(), fates));
        }
        rows.sort_by_key(|(_, _, fates)| {
            let held = fates.growing_bytes.saturating_mul(GROWTH_RANK).max(fates.survived_bytes);
            Reverse((held, fates.died_later_bytes, fates.died_young_bytes, fates.unknown_bytes))
        });
        let omitted_rows = rows.len().saturating_sub(options.top);
        let row = |(site, survivors, fates): (_, Estimate, _)| Row {
            label: sites.label(site),
            figures: survivors.into(),
            fates,
        };
        let collected = !watches.is_empty();
        Live {
            collected,
            fates: Fates { age_seconds: None, ..total },
            rows: rows.into_iter().take(options.top).map(row).collect(),
            omitted_rows,
            notes: notes(collected, &total),
        }
    }
}

fn notes(collected: bool, total: &Fates) -> Vec<String> {
    let collect = "`jcmd PID GC.run` before the capture ends settles it.";
    if !collected {
        return vec![format!(
            "Every fate is unknown: no collection that could free a sampled object has run. {collect}"
        )];
    }
    let mut notes = Vec::new();
    let unconfirmed = total.survived_bytes.saturating_sub(total.confirmed_bytes);
    if unconfirmed > total.survived_bytes / 10 {
        notes.push(format!(
            "{} of the survivors have faced only young collections, and may lie dead in the old generation. \
             {collect}",
            units::bytes(unconfirmed as f64)
        ));
    }
    if total.unknown_bytes > 0 {
        notes.push(
"Unknown bytes have not faced a collection yet, or could not be followed within the agent's bounds."
.into());
    }
    notes.push(
        "Survival is not ownership: a site made these objects, but something else may hold them. A heap dump \
         shows what: `jcmd PID GC.heap_dump FILE`."
            .into(),
    );
    notes
}

impl Row {
    fn remarks(&self) -> Vec<String> {
        let (fates, mut lines) = (&self.fates, Vec::new());
        if fates.growing_bytes > 0 {
            let doubt = if fates.confirmed_bytes < fates.survived_bytes / 4 { ", unconfirmed" } else { "" };
            lines.push(format!("GROWING by {}/s{doubt}", units::bytes(fates.growth_bytes_per_second)));
        }
        if fates.died_later_bytes > 0 {
            lines.push(format!("{} survived, then died", units::bytes(fates.died_later_bytes as f64)));
        }
        if fates.unknown_bytes > 0 {
            lines.push(format!("{} of unknown fate", units::bytes(fates.unknown_bytes as f64)));
        }
        lines
    }
}

impl View for Live {
    fn describe(&self, document: &mut Document) {
        let bytes = |bytes: u64| if bytes == 0 { "-".into() } else { units::bytes(bytes as f64) };
        document.heading("What stays");
        if self.collected {
            let Fates { survived_bytes, growing_bytes, died_young_bytes, died_later_bytes, .. } = self.fates;
            let total = |bytes: u64| units::bytes(bytes as f64);
            document.fact(
                "Survived",
                format!("{}, of which {} keep growing", total(survived_bytes), total(growing_bytes)),
            );
            document.fact(
                "Died",
                format!("{} young, {} later", total(died_young_bytes), total(died_later_bytes)),
            );
            document.fact("Unknown", total(self.fates.unknown_bytes));
        }
        if !self.rows.is_empty() {
            let mut table = Table::new(&["survived", "95%", "samples", "age", "died young"], "name");
            for row @ Row { fates, .. } in &self.rows {
                let figures = [
                    bytes(fates.survived_bytes),
                    row.figures.margin(),
                    units::count(row.figures.samples),
                    fates
                        .age_seconds
                        .map_or("-".into(), |age| format!("{age:.*} s", usize::from(age < 100.0))),
                    bytes(fates.died_young_bytes),
                ];
                row.label.add_row(&mut table, figures, &row.remarks());
            }
            super::sites::add_remainder(&mut table, self.omitted_rows);
            document.table(table);
        }
        self.notes.iter().for_each(|note| document.note(note));
    }

    fn next_options(&self) -> Option<Vec<String>> {
        let Label { name, caller, class } = &self.rows.first().filter(|row| row.figures.bytes > 0)?.label;
        // Only the rows of sites have a class.
        class.as_ref()?;
        let frame = caller.as_ref().unwrap_or(name);
        Some(["--view", "live", "--by", "stack", "--include", frame].map(String::from).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::Sample;
    use crate::profile::builder::{Builder, SECOND};
    use crate::profile::live::{Followed, Sweeps};

    /// Of 100 s, in each of which a site may allocate 1,000 bytes that meet a fate at some second.
    type Plan<'a> = (&'a str, &'a dyn Fn(u64) -> Option<(Fate, u64)>);

    fn view(plans: &[Plan]) -> Live {
        let mut builder = Builder::default();
        builder.profile.live.sweeps.insert(0, Sweeps { last: 100 * SECOND, ..Sweeps::default() });
        let mut ids = 0..;
        for second in 0..100 {
            builder.second(None);
            for (site, plan) in plans {
                let Some((fate, swept)) = plan(second) else { continue };
                let sample = Sample { time: second * SECOND, ..*builder.sample(site, "byte[]", 1000) };
                builder
                    .profile
                    .live
                    .state(ids.next().unwrap(), Followed { sample, fate, swept: swept * SECOND });
            }
        }
        Live::of(&builder.profile, &Options::default())
    }

    #[test]
    fn only_a_leak_grows() {
        let alive = (Fate::Survived, 100);
        let live = view(&[
            ("App.churn", &|second| Some((Fate::DiedYoung, second))),
            ("App.table", &|second| (second < 60).then_some(alive)),
            ("App.cache", &|second| Some(if second < 55 { (Fate::DiedLater, second + 45) } else { alive })),
            ("App.lumps", &|second| (!(10..95).contains(&second)).then_some(alive)),
            ("App.leak", &|second| (second >= 50).then_some(alive)),
        ]);
        let rows = live.rows.iter().map(|row| (row.label.name.as_str(), row.fates.growing_bytes));
        let expected =
            [("App.leak", 50_000), ("App.table", 0), ("App.cache", 0), ("App.lumps", 0), ("App.churn", 0)];
        assert_eq!(rows.collect::<Vec<_>>(), expected);
        let leak = live.rows[0].fates;
        assert_eq!((leak.growth_bytes_per_second, leak.age_seconds), (1000.0, Some(26.0)));
        assert_eq!((live.fates.died_young_bytes, live.fates.died_later_bytes), (100_000, 55_000));
        assert!(live.notes[0].contains("only young collections"), "{:?}", live.notes);
    }

    #[test]
    fn nothing_survives_before_a_collection() {
        let live = view(&[("App.any", &|second| Some((Fate::Unknown, second)))]);
        assert_eq!(
            (live.collected, live.fates.survived_bytes, live.fates.unknown_bytes),
            (false, 0, 100_000)
        );
        assert!(live.notes[0].starts_with("Every fate is unknown"));
    }
}
