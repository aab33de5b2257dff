//! Sets a capture of the test program beside what the program says it did.

use super::trial::{PROGRAM, Trial};
use crate::profile::{Profile, Recording, Sample};
use crate::report::{Document, Table, units};
use crate::stats::{Audit, Estimate};

/// Chance goes past this many standard deviations less than once in a million times.
const Z_NEVER_BY_CHANCE: f64 = 5.0;
/// What the weights may miss on top of chance.
const SITE_TOLERANCE: f64 = 0.06;
const TOTAL_TOLERANCE: f64 = 0.02;
/// With fewer, a run that passed would have shown nothing.
const FEWEST_SAMPLES: u64 = 20;

/// Describes both trials, and returns a sentence for each control that failed.
pub fn judge(figures: &Trial, walks: &Trial, document: &mut Document) -> Vec<String> {
    let ([recording], [verified]) = (&figures.profile.recordings[..], &walks.profile.recordings[..]) else {
        return vec!["The agent's capture is empty.".into()];
    };
    let audit = Audit::of(&figures.profile);
    if !audit.complete || figures.truth.is_empty() {
        return vec!["The test program or its capture did not run to the end.".into()];
    }
    let jvm = recording.header.jvm.clone().unwrap_or_default();
    document.fact("JVM", format!("{} {}, {}", jvm.name, jvm.version, jvm.collector));
    document.fact("Sampler", jvm.sampler);
    let mut failures = Vec::from_iter(judge_walker(verified, document));
    let cost = recording.effort.sampling_cpu_nanos as f64 / audit.samples.max(1) as f64;
    let samples = units::count(audit.samples);
    document.fact("Cost", format!("{} per sample, over {samples} samples", units::duration(cost / 1e9)));
    if audit.samples < FEWEST_SAMPLES {
        failures.push(format!("Only {samples} samples were taken, too few to show that sampling works."));
    }

    let mut table = Table::new(&["Truth", "Estimate", "Error", "95% interval"], "Objects");
    let mut control = |name: String, truth: u64, estimate: Estimate, tolerance: f64| {
        let bytes = |bytes: u64| units::bytes(bytes as f64);
        let (error, (low, high)) = (estimate.weight as f64 / truth.max(1) as f64 - 1.0, estimate.interval());
        let error = format!("{:+.1}%", error * 100.0);
        if !estimate.admits(truth, Z_NEVER_BY_CHANCE, tolerance) {
            failures.push(format!("The estimate for {name} is off by {error}, which is more than chance."));
        }
        table.row(
            [bytes(truth), bytes(estimate.weight), error, format!("{} to {}", bytes(low), bytes(high))],
            name,
        );
    };
    let mut unseen = Vec::new();
    for (method, objects) in &figures.truth {
        let samples = samples_of(&figures.profile, method);
        // Resolving the method's class can allocate there too, so go by the median size.
        match samples.iter().map(|sample| sample.size).nth(samples.len() / 2) {
            Some(size) => {
                control(units::size(size), objects * size, samples.into_iter().sum(), SITE_TOLERANCE)
            }
            None => unseen.push(method.as_str()),
        }
    }
    if let Some(counter) = audit.counter_bytes {
        control(
            "all, by the JVM's count".into(),
            counter,
            figures.profile.samples.iter().sum(),
            TOTAL_TOLERANCE,
        );
    }
    document.table(table);
    // Each site is due a fifth of the samples; among very few, one may get none by chance.
    if !unseen.is_empty() && audit.samples >= 10 * FEWEST_SAMPLES {
        failures.push(format!("No sample names these sites of the test program: {}.", unseen.join(", ")));
    }
    failures
}

fn judge_walker(recording: &Recording, document: &mut Document) -> Option<String> {
    let (checked, mismatches) = (recording.effort.checked_samples, recording.effort.mismatches);
    if checked == 0 {
        document.fact("Walker", "the JVM's own; the fast one does not know this JVM");
        return None;
    }
    let [agreed, all] = [checked.saturating_sub(mismatches), checked].map(units::count);
    document.fact("Walker", format!("agrees with GetStackTrace on {agreed} of {all} stacks"));
    (mismatches > 0).then(|| "The fast walker differs from GetStackTrace here. Use walker=jvmti.".into())
}

/// In order of size.
fn samples_of<'a>(profile: &'a Profile, method: &str) -> Vec<&'a Sample> {
    let is_there = |sample: &&Sample| {
        let leaf = &profile.methods[profile.frames[profile.stacks.leaf(sample.stack)].method];
        leaf.class == PROGRAM && leaf.name == method
    };
    let mut samples: Vec<&Sample> = profile.samples.iter().filter(is_there).collect();
    samples.sort_by_key(|sample| sample.size);
    samples
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::builder::Builder;

    /// The program made 10 MB of objects at its one site.
    fn failures(site: &str, estimate: u64, mismatches: u64) -> Vec<String> {
        let mut builder = Builder::default();
        builder.second(Some(10_000_000));
        builder.sample(&format!("{PROGRAM}.{site}"), "byte[]", estimate);
        let effort = &mut builder.profile.recordings[0].effort;
        (effort.checked_samples, effort.mismatches) = (1000, mismatches);
        let trial = Trial { profile: builder.profile, truth: vec![("small".into(), 100_000)] };
        judge(&trial, &trial, &mut Document::default())
    }

    #[test]
    fn each_control_can_fail() {
        assert_eq!(failures("small", 10_200_000, 0), [""; 0]);
        let [site, total] = failures("small", 8_000_000, 0).try_into().unwrap();
        assert!(site.contains("100 B is off by -20.0%") && total.contains("JVM's count"), "{site} {total}");
        assert!(failures("small", 10_000_000, 1)[0].contains("walker=jvmti"));
        assert!(failures("other", 10_000_000, 0)[0].contains("No sample names"));
    }
}
