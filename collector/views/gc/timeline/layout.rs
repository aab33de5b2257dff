//! The timeline as a chart, and its spikes as tables.

use super::{Spike, SpikeSite, Timeline, Waits};
use crate::report::{Document, Table, units};
use crate::views::View;

const MARKS_PER_ROW: usize = 3;
const BAR_COLUMNS: f64 = 24.0;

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

impl Timeline {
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

impl Waits {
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
