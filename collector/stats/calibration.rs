//! Brings sampled figures in line with the exact counters of short-lived threads.
//!
//! Each new thread reseeds the JVM's one generator with its own address, and addresses recur. So threads that
//! live for a gap or two are sampled far too often or too seldom, and all in the same way. Their counters say
//! by how much. The samples of each thread group are scaled to match, as far as there are enough of them to
//! go by, and the rest shows as unattributed.

use std::collections::BTreeMap;

use foldhash::HashMap;
use heapsip_proto::names::{VIRTUAL_THREADS, thread_group};
use heapsip_proto::wire::EndedThreads;

use crate::profile::{Profile, Sample, Thread, ThreadId, bounded_name};

/// The only frame of bytes that counters prove but no sample places.
pub const UNATTRIBUTED: &str = "[unattributed]";
/// In intervals. A thread that allocates more is left to its samples, so that the audit still checks them.
const SHORT_LIFE: u64 = 200;
/// The JVM's own threads, such as DestroyJavaVM, allocate less than this, which is not worth a row.
const NEGLIGIBLE_BYTES: f64 = 4096.0;

/// A recording's index, and a thread group's name.
type GroupKey = (u32, String);

#[derive(Default)]
struct Group {
    /// The time and the counted bytes of each report of ended threads.
    reports: Vec<(u64, u64)>,
    counted: f64,
    sampled: f64,
    samples: f64,
    /// Every sampled thread with the group's name, short-lived or not.
    members: Vec<Member>,
}

#[derive(Clone, Copy, Default)]
struct Member {
    thread: ThreadId,
    first: u64,
    last: u64,
    bytes: f64,
    /// The part of `bytes` that is not the sampled objects themselves.
    inferred: f64,
    variance: f64,
}

/// Factors for the inferred bytes and the deviation of a thread's rows.
#[derive(Clone, Copy)]
struct Scale {
    inferred: f64,
    deviation: f64,
}

/// Runs once on each loaded profile, before any slice.
pub fn calibrate(profile: &mut Profile) {
    let mut groups = short_lived_groups(profile);
    if groups.is_empty() {
        return;
    }
    add_members(profile, &mut groups);
    let mut scales: HashMap<(u32, ThreadId), Scale> = HashMap::default();
    for ((recording, name), mut group) in groups {
        group.keep_shortest_lived();
        let (scale, unplaced) = group.correction();
        scales.extend(group.members.iter().map(|member| ((recording, member.thread), scale)));
        if unplaced >= NEGLIGIBLE_BYTES {
            let stack = profile.stand_in(UNATTRIBUTED);
            let thread = profile.threads.intern(Thread { is_virtual: name == VIRTUAL_THREADS, name });
            for (end, counted) in group.reports {
                let weight = (unplaced * counted as f64 / group.counted).round() as u64;
                let time = end.saturating_sub(1);
                profile.samples.extend((weight > 0).then_some(Sample {
                    time,
                    weight,
                    stack,
                    thread,
                    recording,
                    ..Sample::default()
                }));
            }
        }
    }
    for sample in profile.samples.iter_mut().filter(|sample| sample.count > 0) {
        if let Some(scale) = scales.get(&(sample.recording, sample.thread)) {
            let inferred = inferred(sample);
            let scaled = (inferred as f64 * scale.inferred).round() as u64;
            sample.weight = (sample.weight - inferred).saturating_add(scaled);
            sample.deviation *= scale.deviation as f32;
        }
    }
}

fn inferred(sample: &Sample) -> u64 {
    sample.weight.saturating_sub(sample.size.saturating_mul(sample.count.into()))
}

fn short_lived_groups(profile: &Profile) -> BTreeMap<GroupKey, Group> {
    let mut groups: BTreeMap<GroupKey, Group> = BTreeMap::new();
    for (index, recording) in (0..).zip(&profile.recordings) {
        let interval = recording.largest_interval();
        let short_lived =
            |ended: &EndedThreads| ended.counter_bytes / ended.threads.max(1) / SHORT_LIFE < interval;
        for (time, ended) in recording.ended_threads.iter().filter(|(_, ended)| short_lived(ended)) {
            let group = groups.entry((index, bounded_name(&ended.group))).or_default();
            group.reports.push((*time, ended.counter_bytes));
            group.counted += ended.counter_bytes as f64;
            group.sampled += ended.sampled_bytes as f64;
            group.samples += ended.samples as f64;
        }
    }
    groups
}

fn add_members(profile: &Profile, groups: &mut BTreeMap<GroupKey, Group>) {
    let mut members: HashMap<(u32, ThreadId), Member> = HashMap::default();
    for sample in profile.samples.iter().filter(|sample| sample.count > 0) {
        let new = Member { thread: sample.thread, first: u64::MAX, ..Member::default() };
        let member = members.entry((sample.recording, sample.thread)).or_insert(new);
        (member.first, member.last) = (member.first.min(sample.time), member.last.max(sample.time));
        member.bytes += sample.weight as f64;
        member.inferred += inferred(sample) as f64;
        member.variance += f64::from(sample.deviation).powi(2);
    }
    for ((recording, thread), member) in members {
        let Thread { name, is_virtual } = &profile.threads[thread];
        if let Some(group) = groups.get_mut(&(recording, thread_group(name))).filter(|_| !is_virtual) {
            group.members.push(member);
        }
    }
}

impl Group {
    /// A capture does not say which threads of a group ended, only how many bytes their samples hold.
    fn keep_shortest_lived(&mut self) {
        self.members.sort_by_key(|member| (member.last - member.first, member.bytes as u64, member.thread));
        // Rows and reports round their sums differently.
        let mut missing = self.sampled - self.samples;
        self.members.retain(|member| {
            let needed = missing > 0.0;
            missing -= member.bytes;
            needed
        });
    }

    /// How to scale the members, and the bytes that are still not placed after that.
    fn correction(&self) -> (Scale, f64) {
        let sum = |part: fn(&Member) -> f64| self.members.iter().map(part).sum::<f64>();
        let (bytes, inferred, error) =
            (sum(|it| it.bytes), sum(|it| it.inferred), self.counted - self.sampled);
        if inferred <= 0.0 {
            return (Scale { inferred: 1.0, deviation: 1.0 }, error);
        }
        // Samples can be missing here: lost, in another file, or under the name of a virtual thread.
        let share_here = (bytes / self.sampled).min(1.0);
        let most = (self.samples / 2.0).max(2.0);
        let factor = (1.0 + error * share_here / inferred).clamp(0.0, most);
        // Samples that miss their total by several deviations are no surer of their shares.
        let dispersion =
            (error.abs() / (sum(|it| it.variance) * factor.max(1.0)).sqrt().max(1.0)).clamp(1.0, most);
        (Scale { inferred: factor, deviation: factor * dispersion }, error - (factor - 1.0) * inferred)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::builder::{Builder, INTERVAL, SECOND};
    use crate::stats::{Audit, Estimate};

    /// `sampled` of 100 threads have one sample each, and all together allocated `counter_bytes`.
    fn tasks(sampled: u64, counter_bytes: u64) -> Builder {
        let mut builder = Builder::default();
        builder.second(None);
        for task in 0..sampled {
            builder.sample_on(&format!("task-{task}"), "Task.run", "byte[]", INTERVAL);
        }
        let (group, sampled_bytes) = ("task-#".into(), sampled * INTERVAL);
        let ended = EndedThreads { group, threads: 100, counter_bytes, sampled_bytes, samples: sampled };
        builder.profile.recordings[0].ended_threads.push((SECOND, ended));
        builder
    }

    fn calibrated(mut builder: Builder) -> (Profile, Audit) {
        calibrate(&mut builder.profile);
        let audit = Audit::of(&builder.profile);
        (builder.profile, audit)
    }

    #[test]
    fn enough_samples_are_scaled_to_the_counters() {
        for counter_bytes in [10_000, 50_000, 200_000] {
            let (_, audit) = calibrated(tasks(50, counter_bytes));
            assert_eq!((audit.bytes, audit.unattributed_bytes, audit.samples), (counter_bytes, 0, 50));
        }
    }

    #[test]
    fn what_too_few_samples_cannot_place_is_unattributed_under_the_group() {
        for (sampled, unattributed) in [(0, 80_000), (1, 78_100)] {
            let (profile, audit) = calibrated(tasks(sampled, 80_000));
            assert_eq!((audit.bytes, audit.unattributed_bytes), (80_000, unattributed));
            assert_eq!(profile.threads[profile.samples.last().unwrap().thread].name, "task-#");
        }
    }

    #[test]
    fn a_long_lived_thread_of_the_same_group_keeps_its_bytes() {
        let mut builder = tasks(50, 100_000);
        for time in [0, SECOND] {
            builder.sample_on("task-999", "Server.loop", "byte[]", 500_000).time = time;
        }
        let (profile, audit) = calibrated(builder);
        assert_eq!(profile.samples[50..].iter().sum::<Estimate>().weight, 1_000_000);
        assert_eq!(audit.bytes, 1_100_000);
    }
}
