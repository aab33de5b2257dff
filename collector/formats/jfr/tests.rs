use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::write::{Output, write_in_small_chunks};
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

/// A name, and fields as their name, type and a further attribute. Ids count from 10.
type Class<'a> = (&'a str, &'a [(&'a str, u64, &'a str)]);

fn chunk(classes: &[Class], events: impl FnOnce(&mut Output)) -> Vec<u8> {
    let (mut strings, mut tree) = (Vec::new(), Output::default());
    let mut element = |name: &str, attributes: &[&str], children: usize| {
        tree.varints(&[strings.len() as u64, attributes.len() as u64 / 2]);
        strings.push(name.to_string());
        for text in attributes {
            tree.varint(strings.len() as u64);
            strings.push(text.to_string());
        }
        tree.varint(children as u64);
    };
    element("root", &[], 1);
    element("metadata", &[], classes.len());
    for (id, (name, fields)) in (10..).zip(classes) {
        element("class", &["id", &id.to_string(), "name", name], fields.len());
        for (name, of, more) in *fields {
            let value = if *more == "dimension" { "1" } else { "true" };
            element("field", &["name", name, "class", &of.to_string(), more, value], 0);
        }
    }
    let mut body = Output::default();
    body.event(METADATA_EVENT, |event| {
        event.varints(&[0, 0, 0, strings.len() as u64]);
        strings.iter().fold(&mut *event, |event, text| event.text(text)).0.extend(tree.0);
        event
    });
    events(&mut body);
    with_header(body)
}

fn with_header(body: Output) -> Vec<u8> {
    let words = [(HEADER_LEN + body.0.len()) as u64, 1, 1, 0, 1, 0, 1].map(u64::to_be_bytes);
    [MAGIC, &[0, 2, 0, 0], words.as_flattened(), &[0, 0, 0, 1], &body.0].concat()
}

fn pool(chunk: &mut Output, of: u64, count: u64, entries: impl FnOnce(&mut Output) -> &mut Output) {
    chunk.event(CHECKPOINT_EVENT, |event| entries(event.varints(&[0, 0, 0, 0, 1, of, count])));
}

#[test]
fn fields_are_found_by_name_among_unknown_ones() {
    let fields = [("future", 11, "dimension"), ("weight", 10, ""), ("ratio", 12, "")];
    let classes = [
        ("long", &[][..]),
        ("java.lang.String", &[]),
        ("float", &[]),
        ("jdk.ObjectAllocationSample", &fields),
    ];
    let bytes = chunk(&classes, |chunk| {
        chunk.event(13, |event| event.varint(1).text("x").varints(&[4096, 0, 0, 0, 0]))
    });
    assert_eq!(read(&bytes).unwrap().samples[0].weight, 4096);
}

#[test]
fn input_past_a_limit_is_refused() {
    let mut huge = with_header(Output::default());
    huge[8..16].copy_from_slice(&(3_u64 << 30).to_be_bytes());
    let mut nested_elements = Output::default();
    nested_elements
        .event(METADATA_EVENT, |event| event.varints(&[0, 0, 0, 1]).text("a").varints(&[0, 0, 1].repeat(99)));
    let one_constant = |chunk: &mut Output| pool(chunk, 10, 1, |entries| entries.varints(&[1, 1, 0, 0]));
    let stacks: [Class; 4] = [
        ("long", &[]),
        ("jdk.types.StackFrame", &[("method", 10, "")]),
        ("jdk.types.StackTrace", &[("frames", 11, "dimension")]),
        ("jdk.ExecutionSample", &[("stackTrace", 12, "constantPool")]),
    ];
    let deep_stack = chunk(&stacks, |chunk| {
        pool(chunk, 12, 1, |entries| entries.varints(&[1, 70_000]).varints(&[0; 70_000]));
        chunk.event(13, |event| event.varint(1));
    });
    let false_count = chunk(&stacks, |chunk| pool(chunk, 12, 1, |entries| entries.varints(&[1, u64::MAX])));
    let names: [Class; 4] = [
        ("java.lang.String", &[]),
        ("jdk.types.Symbol", &[("string", 10, "")]),
        ("java.lang.Class", &[("name", 11, "constantPool")]),
        ("jdk.ObjectAllocationSample", &[("objectClass", 12, "constantPool")]),
    ];
    let shared_name = chunk(&names, |chunk| {
        pool(chunk, 11, 1, |entries| entries.varint(1).text(&"x".repeat(50_000)));
        pool(chunk, 12, 1000, |entries| (0..1000).fold(entries, |entries, key| entries.varints(&[key, 1])));
        (0..1000).for_each(|key| chunk.event(13, |event| event.varint(key)));
    });
    for (bytes, expected) in [
        (huge, "over the limit of 2 GiB"),
        (with_header(nested_elements), "metadata nests deeper than the limit of 16"),
        (chunk(&[("Loop", &[("next", 10, "")])], one_constant), "values nest deeper than the limit of 16"),
        (chunk(&[("Many", &[("all", 11, "dimension")]), ("Empty", &[])], one_constant), "without fields"),
        (deep_stack, "limit of 65536 frames"),
        (false_count, "runs past the end"),
        (shared_name, "limit of 64 times"),
        ([b"FLR\0\0\0\0\x09", &[0; 60][..]].concat(), "JFR format 0.9"),
        ([chunk(&[], |_| ()), b"junk".to_vec()].concat(), "no JFR chunk starts here"),
        (chunk(&[], |chunk| chunk.0.push(0)), "impossible size"),
    ] {
        let error = read(&bytes).unwrap_err();
        assert!(error.contains(expected), "{expected}: {error}");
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
