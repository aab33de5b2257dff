//! When? Times count from the start of each recording, as `--from` and `--to` do.

use std::cmp::Reverse;
use std::ops::Range;

use serde::Serialize;

use super::seconds;
use super::sites::{Label, Sites};
use super::spikes::{self, Bin};
use crate::profile::{Event, Pause, Profile, Recording, Sample};
use crate::report::{Document, Table, units};
use crate::stats::Estimate;
use crate::views::{Figures, Options, View};

const MOST_ROWS: u64 = 40;
/// Spikes are sought in bins finer than rows, or an hour's rows would hide them.
const MOST_BINS_PER_ROW: u64 = 100;
/// A capture's rows of samples are this long.
const FINEST_MICROS: u64 = 100_000;
const SITES_PER_SPIKE: usize = 5;
const MARKS_PER_ROW: usize = 3;
const BAR_COLUMNS: f64 = 24.0;

#[derive(Serialize)]
pub struct Timeline {
    pub step_seconds: f64,
    pub median_bytes_per_second: f64,
    pub pauses: Waits,
    pub stalls: Waits,
    pub rows: Vec<Row>,
    pub spikes: Vec<Spike>,
    #[serde(skip)]
    event: Event,
}

#[derive(Serialize)]
pub struct Row {
    pub name: String,
    pub start_seconds: f64,
    #[serde(flatten)]
    pub figures: Figures,
    /// None where nothing was recorded.
    pub bytes_per_second: Option<f64>,
    pub pauses: Waits,
    pub stalls: Waits,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Waits {
    pub count: u64,
    pub seconds: f64,
    pub longest_seconds: f64,
}

#[derive(Serialize)]
pub struct Mark {
    pub name: String,
    pub seconds: f64,
}

#[derive(Serialize)]
pub struct Spike {
    pub start_seconds: f64,
    pub end_seconds: f64,
    pub bytes: u64,
    pub bytes_per_second: f64,
    pub sites: Vec<SpikeSite>,
}

#[derive(Serialize)]
pub struct SpikeSite {
    #[serde(flatten)]
    pub label: Label,
    #[serde(flatten)]
    pub figures: Figures,
}

/// Equal bins over the time that was recorded.
struct Axis {
    /// Of each recording.
    origins: Vec<u64>,
    start: u64,
    bin_micros: u64,
    bins_per_row: usize,
    bins: usize,
}

impl Axis {
    fn of(profile: &Profile) -> Axis {
        let origins: Vec<u64> = profile.recordings.iter().map(Recording::start).collect();
        let spans = || profile.recordings.iter().zip(&origins).flat_map(|(it, &origin)| offsets(it, origin));
        let first = spans().map(|span| span.start).min().unwrap_or_default();
        let end = spans().map(|span| span.end).max().unwrap_or_default();
        let round =
            || (0..13).flat_map(|power| [1, 2, 5].map(|digit| digit * FINEST_MICROS * 10_u64.pow(power)));
        let step =
            round().find(|step| end.saturating_sub(first) / step < MOST_ROWS).unwrap_or(5 * 10_u64.pow(18));
        let bin_micros = FINEST_MICROS.max(step / MOST_BINS_PER_ROW);
        let start = first - first % step;
        let bins = end.saturating_sub(start).div_ceil(bin_micros).max(1) as usize;
        Axis { origins, start, bin_micros, bins_per_row: (step / bin_micros) as usize, bins }
    }

    fn bin_at(&self, offset: u64) -> usize {
        ((offset.saturating_sub(self.start) / self.bin_micros) as usize).min(self.bins - 1)
    }

    fn bin_of(&self, sample: &Sample) -> usize {
        self.bin_at(sample.time.saturating_sub(self.origins[sample.recording as usize]))
    }

    fn start_of(&self, bin: usize) -> u64 {
        self.start.saturating_add(self.bin_micros.saturating_mul(bin as u64))
    }

    fn fill(&self, profile: &Profile) -> Vec<Bin> {
        let mut bins = vec![Bin::default(); self.bins];
        for sample in &profile.samples {
            bins[self.bin_of(sample)].sum += sample.into();
        }
        // Recordings lie side by side: their bytes add up, and their time does not.
        for (recording, &origin) in profile.recordings.iter().zip(&self.origins) {
            let mut covered = vec![0; self.bins];
            for span in offsets(recording, origin) {
                let first = self.bin_at(span.start);
                for (bin, micros) in (first..=self.bin_at(span.end)).zip(&mut covered[first..]) {
                    let overlap = span
                        .end
                        .min(self.start_of(bin + 1))
                        .saturating_sub(span.start.max(self.start_of(bin)));
                    *micros = self.bin_micros.min(overlap + *micros);
                }
            }
            bins.iter_mut().zip(covered).for_each(|(bin, micros)| bin.micros = bin.micros.max(micros));
        }
        bins
    }
}

fn offsets(recording: &Recording, origin: u64) -> impl Iterator<Item = Range<u64>> {
    recording.spans.iter().map(move |span| span.start.saturating_sub(origin)..span.end.saturating_sub(origin))
}

impl Timeline {
    pub fn of(profile: &Profile, options: &Options) -> Timeline {
        let axis = Axis::of(profile);
        let bins = axis.fill(profile);
        let step_seconds = seconds(axis.bin_micros) * axis.bins_per_row as f64;
        let row = |(index, bins): (usize, &[Bin])| {
            let (total, start) = (Bin::total(bins), seconds(axis.start_of(index * axis.bins_per_row)));
            Row {
                name: format!("{start:.*} s", usize::from(step_seconds < 1.0)),
                start_seconds: start,
                figures: total.sum.into(),
                bytes_per_second: total.rate(),
                pauses: Waits::default(),
                stalls: Waits::default(),
                marks: Vec::new(),
            }
        };
        let sites = Sites::new(profile, options.by);
        let spike = |run: Range<usize>| {
            let total = Bin::total(&bins[run.clone()]);
            let samples = profile.samples.iter().filter(|sample| run.contains(&axis.bin_of(sample)));
            Spike {
                start_seconds: seconds(axis.start_of(run.start)),
                end_seconds: seconds(axis.start_of(run.end)),
                bytes: total.sum.weight,
                bytes_per_second: total.rate().unwrap_or_default(),
                sites: top_sites(&sites, samples, options.top.min(SITES_PER_SPIKE)),
            }
        };
        let mut timeline = Timeline {
            step_seconds,
            median_bytes_per_second: spikes::median_rate(&bins),
            pauses: Waits::default(),
            stalls: Waits::default(),
            rows: bins.chunks(axis.bins_per_row).enumerate().map(row).collect(),
            spikes: spikes::find(&bins).into_iter().map(spike).collect(),
            event: profile.event,
        };
        for (recording, &origin) in profile.recordings.iter().zip(&axis.origins) {
            timeline.add_events(recording, origin, &axis);
        }
        timeline
    }

    fn add_events(&mut self, recording: &Recording, origin: u64, axis: &Axis) {
        let row = |time: u64| axis.bin_at(time.saturating_sub(origin)) / axis.bins_per_row;
        for pause in &recording.pauses {
            self.pauses.add(pause);
            self.rows[row(pause.start)].pauses.add(pause);
        }
        for stall in &recording.stalls {
            self.stalls.add(stall);
            self.rows[row(stall.start)].stalls.add(stall);
        }
        for span in &recording.spans {
            let mark = span
                .mark
                .clone()
                .map(|name| Mark { name, seconds: seconds(span.end.saturating_sub(origin)) });
            self.rows[row(span.end)].marks.extend(mark);
        }
    }

    fn rate(&self, per_second: f64) -> String {
        format!("{}/s", units::weight(self.event, per_second))
    }

    fn chart(&self) -> Table {
        let titles = ["time", "rate", "95%", "GCs", "paused", "stalled"];
        let mut table = Table::new(&titles[..5 + usize::from(self.stalls.count > 0)], "");
        let peak = self.rows.iter().filter_map(|row| row.bytes_per_second).fold(1.0, f64::max);
        for row in &self.rows {
            let Some(rate) = row.bytes_per_second else {
                table.row([row.name.clone()], "not recorded");
                continue;
            };
            let count = if row.pauses.count == 0 { String::new() } else { units::count(row.pauses.count) };
            let figures = [
                row.name.clone(),
                self.rate(rate),
                row.figures.margin(),
                count,
                row.pauses.cell(),
                row.stalls.cell(),
            ];
            let line = table.row(figures, "█".repeat((BAR_COLUMNS * rate / peak).ceil() as usize));
            for mark in row.marks.iter().take(MARKS_PER_ROW) {
                line.detail(format!("mark {} at {:.2} s", mark.name, mark.seconds));
            }
            if row.marks.len() > MARKS_PER_ROW {
                line.detail(format!("and {} more marks", row.marks.len() - MARKS_PER_ROW));
            }
        }
        table
    }
}

fn top_sites<'a>(sites: &Sites, samples: impl Iterator<Item = &'a Sample>, most: usize) -> Vec<SpikeSite> {
    let groups = sites.group(samples, |sample| sample).into_iter();
    let mut sums: Vec<_> =
        groups.map(|(site, samples)| (site, samples.into_iter().sum::<Estimate>())).collect();
    sums.sort_by_key(|(_, sum)| Reverse(sum.weight));
    sums.iter()
        .take(most)
        .map(|&(site, sum)| SpikeSite { label: sites.label(site), figures: sum.into() })
        .collect()
}

impl Waits {
    fn add(&mut self, wait: &Pause) {
        self.count += 1;
        self.seconds += seconds(wait.micros);
        self.longest_seconds = self.longest_seconds.max(seconds(wait.micros));
    }

    fn cell(&self) -> String {
        if self.count == 0 { String::new() } else { units::duration(self.seconds) }
    }

    fn phrase(&self) -> String {
        if self.count == 0 {
            return "none".into();
        }
        format!(
            "{}, {} in all, the longest {}",
            units::count(self.count),
            self.cell(),
            units::duration(self.longest_seconds)
        )
    }
}

impl View for Timeline {
    fn describe(&self, document: &mut Document) {
        document.heading(format!("Timeline, in steps of {}", units::duration(self.step_seconds)));
        document.fact("Median rate", self.rate(self.median_bytes_per_second));
        document.fact("GC pauses", self.pauses.phrase());
        if self.stalls.count > 0 {
            document.fact("Allocation stalls", self.stalls.phrase());
        }
        document.table(self.chart());
        if self.spikes.is_empty() {
            document.note("No spike stands out: no stretch is clearly above twice the median rate.");
        }
        for spike in &self.spikes {
            let Spike { start_seconds: start, end_seconds: end, .. } = spike;
            document.heading(format!(
                "Spike from {start} s to {end} s, at {}",
                self.rate(spike.bytes_per_second)
            ));
            let mut table = Table::new(&["total", "share", "95%", "samples"], "name");
            for SpikeSite { label, figures } in &spike.sites {
                let figures = [
                    units::weight(self.event, figures.bytes as f64),
                    units::share(figures.bytes as f64, spike.bytes as f64),
                    figures.margin(),
                    units::count(figures.samples),
                ];
                label.add_row(&mut table, figures, &[]);
            }
            document.table(table);
        }
    }

    fn next_options(&self) -> Option<Vec<String>> {
        let spike = self.spikes.iter().max_by_key(|spike| spike.bytes)?;
        let [from, to] = [spike.start_seconds, spike.end_seconds].map(|seconds| format!("{seconds}s"));
        Some(vec!["--from".into(), from, "--to".into(), to])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::builder::{Builder, SECOND};

    /// 100 kB a second, with sampling noise.
    fn steady(seconds: u64) -> Builder {
        let (mut builder, mut random) = (Builder::default(), fastrand::Rng::with_seed(7));
        for second in 0..seconds {
            builder.second(None);
            for _ in 0..100 {
                builder.sample("App.steady", "byte[]", 1000).time = second * SECOND + random.u64(..SECOND);
            }
        }
        builder
    }

    #[test]
    fn a_short_spike_in_a_long_run_is_found_with_its_site() {
        let mut builder = steady(300);
        assert!(Timeline::of(&builder.profile, &Options::default()).spikes.is_empty());
        builder.sample("App.burst", "char[]", 200_000).time = 123 * SECOND + 1;
        let timeline = Timeline::of(&builder.profile, &Options::default());
        let [spike] = &timeline.spikes[..] else { panic!("{} spikes", timeline.spikes.len()) };
        assert_eq!((spike.start_seconds, spike.sites[0].label.name.as_str()), (123.0, "App.burst"));
        assert_eq!((timeline.step_seconds, timeline.rows.len()), (10.0, 30));
        assert_eq!(timeline.rows.iter().map(|row| row.figures.bytes).sum::<u64>(), 30_200_000);
    }

    #[test]
    fn pauses_stalls_marks_and_gaps_land_in_their_rows() {
        let mut builder = steady(30);
        let recording = &mut builder.profile.recordings[0];
        recording.pauses.push(Pause { start: 3 * SECOND, micros: 250_000 });
        recording.stalls.push(Pause { start: 4 * SECOND, micros: 500_000 });
        recording.spans[4].mark = Some("warm".into());
        recording.spans.remove(9);
        let timeline = Timeline::of(&builder.profile, &Options::default());
        let rows = &timeline.rows;
        assert_eq!((rows[3].pauses.seconds, rows[4].stalls.seconds, rows[5].marks.len()), (0.25, 0.5, 1));
        assert_eq!((rows[8].bytes_per_second, rows[9].bytes_per_second), (Some(100_000.0), None));
        let mut document = Document::default();
        timeline.describe(&mut document);
        for expected in ["stalled", "mark warm at 5.00 s", "not recorded"] {
            assert!(document.text().contains(expected), "{}", document.text());
        }
    }
}
