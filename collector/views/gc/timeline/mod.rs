//! When? Times count from the start of each recording, as `--from` and `--to` do.

mod layout;
mod spikes;

use std::cmp::Reverse;
use std::ops::Range;

use serde::Serialize;

use super::sites::{Label, Sites};
use crate::profile::{Event, Pause, Profile, Recording, Sample, seconds};
use crate::stats::Estimate;
use crate::views::{Axis, Figures, Options};
use spikes::Bin;

const MOST_ROWS: u64 = 40;
/// Spikes are sought in bins finer than rows, or an hour's rows would hide them.
const MOST_BINS_PER_ROW: u64 = 100;
/// A capture's rows of samples are this long.
const FINEST_MICROS: u64 = 100_000;
const SITES_PER_SPIKE: usize = 5;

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

impl Timeline {
    pub fn of(profile: &Profile, options: &Options) -> Timeline {
        let extent = Axis::extent(profile, []);
        let row_micros = round_step(extent.end - extent.start);
        let axis = Axis::new(profile, extent, FINEST_MICROS.max(row_micros / MOST_BINS_PER_ROW), row_micros);
        let bins_per_row = (row_micros / axis.step) as usize;
        let mut bins: Vec<Bin> =
            axis.recorded(profile).into_iter().map(|micros| Bin { micros, ..Bin::default() }).collect();
        for sample in &profile.samples {
            bins[axis.bin_of(sample)].sum += sample.into();
        }
        let rows = bins.chunks(bins_per_row).enumerate();
        let rows = rows.map(|(index, bins)| Row::of(axis.start_of(index * bins_per_row), row_micros, bins));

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
            step_seconds: seconds(row_micros),
            median_bytes_per_second: spikes::median_rate(&bins),
            pauses: Waits::default(),
            stalls: Waits::default(),
            rows: rows.collect(),
            spikes: spikes::find(&bins).into_iter().map(spike).collect(),
            event: profile.event,
        };
        for (index, recording) in profile.recordings.iter().enumerate() {
            timeline.add_events(recording, |time| axis.bin_at(index, time) / bins_per_row);
        }
        timeline
    }

    fn add_events(&mut self, recording: &Recording, row_at: impl Fn(u64) -> usize) {
        for pause in &recording.pauses {
            self.pauses.add(pause);
            self.rows[row_at(pause.start)].pauses.add(pause);
        }
        for stall in &recording.stalls {
            self.stalls.add(stall);
            self.rows[row_at(stall.start)].stalls.add(stall);
        }
        for span in &recording.spans {
            let seconds = seconds(span.end.saturating_sub(recording.start()));
            self.rows[row_at(span.end)].marks.extend(span.mark.clone().map(|name| Mark { name, seconds }));
        }
    }
}

/// The least of 0.1 s, 0.2 s, 0.5 s, 1 s and so on that cuts this many microseconds into few enough rows.
fn round_step(length: u64) -> u64 {
    let mut steps =
        (0..14).flat_map(|power| [1, 2, 5].map(|digit| digit * FINEST_MICROS * 10_u64.pow(power)));
    steps.find(|step| length / step < MOST_ROWS).expect("the last steps cover any length")
}

impl Row {
    fn of(start: u64, step: u64, bins: &[Bin]) -> Row {
        let (total, start_seconds) = (Bin::total(bins), seconds(start));
        let decimals = usize::from(seconds(step) < 1.0);
        Row {
            name: format!("{start_seconds:.decimals$} s"),
            start_seconds,
            figures: total.sum.into(),
            bytes_per_second: total.rate(),
            pauses: Waits::default(),
            stalls: Waits::default(),
            marks: Vec::new(),
        }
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::builder::{Builder, SECOND};
    use crate::report::Document;
    use crate::views::View;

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
