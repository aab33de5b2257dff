use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::write::write_in_small_chunks;
use super::*;
use crate::profile::builder::{Builder, SECOND};
use crate::profile::{Event, Pause, Profile, Sample};

const LOCK: &str = "java.util.concurrent.locks.ReentrantLock$NonfairSync";

fn example() -> Profile {
    let mut builder = Builder::default();
    builder.second(Some(9000));
    for (event, class, weight) in [
        (Event::Cpu, "", 3000),
        (Event::Wall, "", 2000),
        (Event::Lock, "a.Cache", 1234),
        (Event::Lock, LOCK, 77),
    ] {
        builder.sample("a.Main.main:3;a.Cache.get:9", class, weight);
        let sample = builder.profile.samples.pop().unwrap();
        builder.profile.other_events.entry(event).or_default().push(sample);
    }
    let classes = ["byte[]", "long[][]", "boolean[]", "a.Café$X[]", "B", "java.lang.String"];
    for (index, class) in (0..60).zip(classes.iter().cycle()) {
        let frames = format!("[truncated];a.Main.main:3;a.Cart.add{}:{index}", index % 3);
        builder.sample_on(&format!("worker-{}", index % 2), &frames, class, 1001 + index).time = index * 1000;
    }
    builder.profile.recordings[0].pauses.push(Pause { start: 5, micros: 700 });
    builder.profile.recordings[0].stalls.push(Pause { start: 9, micros: 80 });
    builder.profile
}

fn written(profile: &Profile, write: fn(&Profile, &mut dyn std::io::Write) -> anyhow::Result<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(profile, &mut bytes).unwrap();
    bytes
}

fn read(bytes: &[u8]) -> Result<Profile, String> {
    let mut profile = Profile::default();
    Reader::default().read(bytes, &mut profile).map_err(|error| format!("{error:#}"))?;
    Ok(profile)
}

/// The weight of each event, time, stack, class and thread.
fn contents(profile: &Profile) -> std::collections::BTreeMap<String, u64> {
    let mut weights = std::collections::BTreeMap::new();
    for (event, samples) in profile.other_events.iter().chain([(&profile.event, &profile.samples)]) {
        for &Sample { time, stack, class, thread, weight, .. } in samples {
            let sites: Vec<_> = profile.stacks.frames(stack).map(|frame| profile.site_name(frame)).collect();
            let key = (event, time, sites, &profile.classes[class], &profile.threads[thread]);
            *weights.entry(format!("{key:?}")).or_default() += weight;
        }
    }
    weights
}

#[test]
fn an_export_reads_back_as_it_was() {
    let profile = example();
    for write in [write, write_tlab, write_in_small_chunks] {
        let back = read(&written(&profile, write)).unwrap();
        assert_eq!(contents(&back), contents(&profile));
        let [recording] = back.recordings.as_slice() else { panic!("{:?}", back.recordings) };
        assert_eq!((recording.duration_micros(), recording.complete()), (SECOND, true));
        assert_eq!(recording.pauses, profile.recordings[0].pauses);
        assert_eq!(recording.stalls, profile.recordings[0].stalls);
        assert_eq!(recording.counter_bytes(), (recording.spans.len() == 1).then_some(9000));
    }
}

#[test]
fn a_chunk_that_is_given_twice_counts_once() {
    let bytes = written(&example(), write_in_small_chunks);
    assert_eq!(contents(&read(&bytes.repeat(2)).unwrap()), contents(&example()));
}

#[test]
fn a_cut_file_keeps_its_whole_events() {
    let bytes = written(&example(), write_in_small_chunks);
    let first_chunk = u64::from_be_bytes(bytes[8..16].try_into().unwrap()) as usize;
    let mut kept = 0;
    for end in (4..bytes.len()).step_by(211) {
        match read(&bytes[..end]) {
            Err(error) => assert!(end < first_chunk && error.contains("it is cut"), "{end}: {error}"),
            Ok(profile) => {
                let total: u64 = profile.samples.iter().map(|sample| sample.weight).sum();
                assert!(total >= kept, "{end}");
                assert_eq!(profile.recordings[0].complete(), bytes[end..].starts_with(MAGIC), "{end}");
                kept = total;
            }
        }
    }
    assert!(kept > 50_000);
}

#[test]
fn a_companion_joins_only_its_own_capture() {
    let directory = tempfile::tempdir().unwrap();
    let capture = directory.path().join("app.heapsip");
    let evidence = Profile { samples: Vec::new(), ..example() };
    std::fs::write(companion(&capture), written(&evidence, write_companion)).unwrap();
    for (id, joins) in [(0, true), (1, false)] {
        let mut profile = Profile { other_events: Default::default(), ..example() };
        profile.recordings[0].header.recording = id;
        Reader::default().read_companion(&capture, &mut profile).unwrap();
        assert_eq!(contents(&profile) == contents(&example()), joins);
        assert_eq!((profile.recordings.len(), profile.recordings[0].duration_micros()), (1, SECOND));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
    #[test]
    fn what_opens_after_damage_can_be_exported(changes in prop::collection::vec(any::<(usize, u8)>(), 1..4)) {
        let mut bytes = written(&example(), write);
        for (place, byte) in changes {
            let place = place % bytes.len();
            bytes[place] = byte;
        }
        if let Ok(profile) = read(&bytes) {
            prop_assert!(read(&written(&profile, write)).is_ok());
        }
    }
}
