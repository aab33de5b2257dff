//! What stands above every view: the total, how far to trust it, and where it came from.

mod context;
mod effort;
mod facts;

use std::collections::BTreeSet;

use heapsip_proto::wire::End;
use serde::Serialize;

use crate::profile::{Event, Profile, Recording};
use crate::report::{Document, shell_words, units};
use crate::stats::{Audit, Reconciliation};
use context::Context;
use effort::Effort;

#[derive(Serialize)]
pub struct Summary {
    event: Event,
    /// Of every `bytes` key: `bytes` or `nanoseconds`.
    unit: &'static str,
    #[serde(flatten)]
    pub audit: Audit,
    /// With several recordings, their mean.
    bytes_per_second: Option<f64>,
    operations: Option<u64>,
    bytes_per_operation: Option<f64>,
    counter_bytes_per_operation: Option<f64>,
    slice: Vec<String>,
    #[serde(skip)]
    filtered: bool,
    /// The other events that `--event` can choose.
    other_events: Vec<Event>,
    /// How imported samples were weighed.
    weighting: BTreeSet<String>,
    pub warnings: Vec<String>,
    /// How the last recording ended.
    end: Option<&'static str>,
    effort: Effort,
    recordings: Vec<Context>,
}

impl Summary {
    /// `operations` takes the place of any count in the profile.
    pub fn of(profile: &Profile, operations: Option<u64>) -> Summary {
        let (audit, seconds) = (Audit::of(profile), profile.seconds());
        let operations = operations.or(profile.operation_total());
        let per_operation = |bytes: u64| Some(bytes as f64 / operations? as f64);
        let recordings: Vec<Context> = profile.recordings.iter().map(Context::of).collect();
        let weighting = profile.recordings.iter().filter_map(|it| it.weighting.get(&profile.event));
        Summary {
            event: profile.event,
            unit: profile.event.unit(),
            bytes_per_second: (seconds > 0.0).then(|| audit.bytes as f64 / seconds),
            operations,
            bytes_per_operation: per_operation(audit.bytes),
            counter_bytes_per_operation: audit.counter_bytes.and_then(per_operation),
            slice: profile.slice.clone(),
            filtered: profile.filtered,
            other_events: profile.events().into_iter().filter(|&event| event != profile.event).collect(),
            weighting: weighting.cloned().collect(),
            warnings: warnings(profile, &audit),
            end: recordings.last().and_then(|recording| recording.end),
            effort: Effort::of(&profile.recordings),
            recordings,
            audit,
        }
    }

    pub fn describe(&self, document: &mut Document) {
        document.heading(self.title());
        if !self.recordings.is_empty() {
            self.figures(document);
            facts::describe(&self.recordings, self.event, document);
            self.effort.describe(!self.slice.is_empty(), document);
        }
        self.warnings.iter().for_each(|warning| document.warning(warning));
        self.audit.advice.iter().for_each(|advice| document.note(advice));
    }

    fn title(&self) -> String {
        let what = match self.event {
            Event::Alloc => "Allocation",
            Event::Cpu => "CPU time",
            Event::Lock => "Time waiting for locks",
            Event::Wall => "Wall time",
        };
        let duration = units::duration(self.audit.duration_seconds);
        match self.recordings.as_slice() {
            [] => what.into(),
            [only] => format!("{what} in {}, over {duration}", only.subject()),
            several => format!("{what} in {} recordings, over {duration} in all", several.len()),
        }
    }

    fn figures(&self, document: &mut Document) {
        let (audit, weight) = (&self.audit, |weight: f64| units::weight(self.event, weight));
        if !self.slice.is_empty() {
            document.fact("Slice", shell_words(&self.slice));
        }
        let [total, low, high] = [audit.bytes, audit.bytes_low, audit.bytes_high].map(|it| weight(it as f64));
        let samples = units::plural(audit.samples, "sample");
        match audit.bytes {
            0 => document.fact("Total", "no samples"),
            _ => document.fact("Total", format!("{total} (95%: {low} to {high}), from {samples}")),
        }
        if self.event == Event::Alloc {
            document.fact("JVM count", self.reconciliation());
        }
        if let Some(rate) = self.bytes_per_second.filter(|&rate| rate > 0.0) {
            let objects = units::rough_count(audit.objects as f64 / audit.duration_seconds);
            let objects = if audit.objects > 0 { format!(", {objects} objects/s") } else { String::new() };
            let mean = if self.recordings.len() > 1 { " (mean of the recordings)" } else { "" };
            document.fact("Rate", format!("{}/s{objects}{mean}", weight(rate)));
        }
        if let (Some(count), Some(each)) = (self.operations, self.bytes_per_operation) {
            let exact = self.counter_bytes_per_operation.map(|it| format!(" (JVM count: {})", weight(it)));
            let (exact, count) = (exact.unwrap_or_default(), units::count(count));
            document.fact("Per op", format!("{}{exact}, over {count} operations", weight(each)));
        }
        if self.event == Event::Alloc {
            document.fact("Losses", self.losses());
        }
        if let Some(limit) = audit.detection_limit_bytes {
            document
                .fact("Detection", format!("a site of up to {} may show no sample", weight(limit as f64)));
        }
        self.weighting.iter().for_each(|sentence| document.fact("Weights", sentence));
        if !self.weighting.is_empty() {
            document.fact("Intervals", "cover sampling noise only, not any bias of those weights");
        }
        if !self.other_events.is_empty() {
            let options = self.other_events.iter().map(|event| format!("--event {}", event.name()));
            document.fact("Also holds", options.collect::<Vec<_>>().join(", "));
        }
    }

    fn reconciliation(&self) -> String {
        let Some(reconciliation) = &self.audit.reconciliation else {
            let reason = if self.filtered {
                "withheld, since it covers more than this slice"
            } else {
                "none for this window"
            };
            return reason.into();
        };
        let verdict = reconciliation.verdict();
        let error = reconciliation.error().filter(|_| self.audit.bytes > 0);
        // Adding zero takes the sign off a rounded -0.
        let percent = error.map(|error| (1000.0 * error).round() / 10.0 + 0.0);
        let comparison = percent.map(|percent| format!("; the total is off by {percent:+.1}%, {verdict}"));
        units::bytes(reconciliation.counter as f64) + &comparison.unwrap_or_default()
    }

    fn losses(&self) -> String {
        let audit = &self.audit;
        let part =
            |bytes: u64, share: f64| format!("{}, {}", units::bytes(bytes as f64), units::share(share, 1.0));
        let counted = audit.losses.iter().map(|loss| {
            format!(
                "{}: {} ({})",
                loss.kind,
                units::plural(loss.samples, "sample"),
                part(loss.bytes, loss.share)
            )
        });
        let unattributed = audit.unattributed_loss().map(|bytes| {
            let amount = part(bytes, bytes as f64 / audit.bytes as f64);
            format!(
                "unattributed: {amount} (counted but not sampled: short-lived threads, and the stacks of \
                 parked virtual ones)"
            )
        });
        let all: Vec<String> = counted.chain(unattributed).collect();
        match all.is_empty() {
            true if audit.agrees == Some(false) => "none in the agent".into(),
            true => "none".into(),
            false => all.join("; "),
        }
    }
}

fn warnings(profile: &Profile, audit: &Audit) -> Vec<String> {
    let mut warnings = Vec::new();
    if !audit.complete {
        let cause = match profile.cut_files.as_slice() {
            [] => "it has no end record".into(),
            [file] => format!("{file} is cut short"),
            [file, more @ ..] => format!("{file} and {} more files are cut short", more.len()),
        };
        warnings.push(format!(
            "The capture is incomplete: {cause}. It is still being written, or its JVM was killed, or it was \
             copied in part. The figures go up to its last whole batch."
        ));
    }
    // A gap accounts for its own batches.
    if audit.missing_batches > 0 && !profile.recordings.iter().any(Recording::has_gap) {
        let count = units::count(audit.missing_batches);
        warnings.push(format!(
            "Batches missing from the middle of the recording: {count}. Their time is left out."
        ));
    }
    if profile.recordings.iter().any(|recording| recording.end == Some(End::MaxSize)) {
        warnings.push(
            "Recording stopped early, at maxsize. Raise that, or use rotate to keep the latest.".into(),
        );
    }
    if profile.recordings.iter().any(|recording| recording.effort.mismatches > 0) {
        warnings.push("The fast stack walker differed from the JVM's. Please report this as a bug.".into());
    }
    warnings.extend(audit.reconciliation.as_ref().and_then(Reconciliation::disagreement));
    warnings.extend(audit.why_empty.clone());
    warnings
}
