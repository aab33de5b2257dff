use std::fs;
use std::path::Path;
use std::process::Stdio;

use heapsip_proto::framing;
use heapsip_proto::wire::{Batch, Effort, End, Loss};
use jvm_harness::{Run, heapsip, report};
use tempfile::tempdir;

use crate::bytes;
use crate::made_up::{BYTES_PER_BATCH, batch, deep, ending, opening, write};
use crate::made_up_jfr::{chunk, event, header, metadata, numbers, text};

#[test]
fn a_capture_cut_at_any_byte_opens_up_to_its_last_whole_batch() {
    let directory = tempdir().unwrap();
    let batches = [opening(0, "A"), ending(batch(1), End::JvmExit)];
    let path = write(directory.path(), "cut.heapsip", &batches);
    assert_eq!(report(&path, &[])["complete"], true);
    let (whole, first_end) =
        (fs::read(&path).unwrap(), framing::PREAMBLE_LEN + framing::encode(&batches[0]).len());
    for length in 0..whole.len() {
        fs::write(&path, &whole[..length]).unwrap();
        let cut = report(&path, &[]);
        assert_eq!(cut["complete"], false, "{length}");
        assert_eq!(bytes(&cut), if length < first_end { 0 } else { BYTES_PER_BATCH }, "{length}");
        assert!(cut["warnings"][0].as_str().unwrap().contains("incomplete"), "{length}");
    }
}

#[test]
fn a_file_cut_before_its_first_batch_makes_a_merge_incomplete() {
    let directory = tempdir().unwrap();
    write(directory.path(), "a.heapsip", &[ending(opening(0, "A"), End::JvmExit)]);
    write(directory.path(), "b.heapsip", &[]);
    let merged = report(directory.path(), &[]);
    assert_eq!((&merged["complete"], bytes(&merged)), (&false.into(), BYTES_PER_BATCH));
}

#[test]
fn unusable_files_are_named_with_the_cause() {
    let directory = tempdir().unwrap();
    let refusal = |path: &Path| {
        let message = heapsip().arg("report").arg(path).fail(2);
        assert!(message.contains(path.to_str().unwrap()), "{message}");
        message
    };
    assert!(refusal(directory.path()).contains("holds no .heapsip"));
    let path = write(directory.path(), "x.heapsip", &[opening(0, "A"), batch(1)]);
    let mut damaged = fs::read(&path).unwrap();
    *damaged.last_mut().unwrap() ^= 1;
    fs::write(&path, &damaged).unwrap();
    let message = refusal(&path);
    assert!(message.contains("damaged"), "{message}");
    let sound: usize = message.split("head -c ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    fs::write(&path, &damaged[..sound]).unwrap();
    assert_eq!(bytes(&report(&path, &[])), BYTES_PER_BATCH);

    fs::write(&path, "java.lang.Thread.run 12\n").unwrap();
    assert!(refusal(&path).contains("not a heapsip capture"));
    write(directory.path(), "x.heapsip", &[Batch { classes: Vec::new(), ..opening(0, "A") }]);
    assert!(refusal(&path).contains("before it is defined"));
    for (contents, cause) in [
        ([b"FLR\0\0\0\0\x09", &header(0)[8..]].concat(), "JFR format 0.9"),
        ([chunk(&[metadata(&[])]), b"junk".to_vec()].concat(), "no JFR chunk starts here"),
        (chunk(&[metadata(&[]), vec![0]]), "impossible size"),
    ] {
        fs::write(&path, contents).unwrap();
        assert!(refusal(&path).contains(cause), "{cause}");
    }
    assert!(refusal(&path.with_file_name("absent")).contains("No such file"));
}

#[test]
fn jfr_fields_are_found_by_name_among_unknown_ones() {
    let fields = [("future", 11, "dimension"), ("weight", 10, ""), ("ratio", 12, "")];
    let types = [
        ("long", &[][..]),
        ("java.lang.String", &[]),
        ("float", &[]),
        ("jdk.ObjectAllocationSample", &fields),
    ];
    let sample = event(13, &[numbers(&[1]), text("x"), numbers(&[4096]), vec![0; 4]]);
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, chunk(&[metadata(&types), sample])).unwrap();
    assert_eq!(bytes(&report(file.path(), &[])), 4096);
}

/// Every number of a batch that is no id.
fn extreme(mut batch: Batch, value: u64) -> Batch {
    let samples = batch.samples.as_mut().unwrap();
    (samples.time_delta, samples.count) = (vec![value as i64], vec![value as u32]);
    (samples.size, samples.bytes, samples.deviation) = (vec![value], vec![value], vec![value]);
    let span = &mut batch.spans[0];
    (span.end, span.interval_bytes, span.counter_bytes) = (value, value, Some(value));
    span.operations.insert(0, value);
    batch.losses = (0..5).map(|kind| Loss { kind, samples: value, bytes: value }).collect();
    batch.effort = Some(Effort { fast_samples: value, process_cpu_nanos: value, ..Effort::default() });
    batch
}

#[test]
fn extreme_numbers_and_depths_panic_nowhere() {
    let directory = tempdir().unwrap();
    let mut late = opening(0, "A");
    late.header.as_mut().unwrap().start_unix_micros = u64::MAX;
    let mut inputs = vec![vec![late], vec![deep(16_385)]];
    for value in [0, 1, i64::MAX as u64, u64::MAX] {
        inputs.push(vec![
            extreme(opening(0, "A"), value),
            Batch { sequence: u64::MAX, ..extreme(batch(1), value) },
        ]);
    }
    let views = ["top", "types", "tree", "timeline", "large"].map(|view| format!("report --view {view}"));
    let exports =
        ["pprof", "collapsed", "html", "jfr", "otlp"].map(|it| format!("export -o - --format {it}"));
    let others =
        ["report --by stack --format json", "report --by operation --format markdown"].map(String::from);
    for (index, batches) in inputs.iter().enumerate() {
        let path = write(directory.path(), &format!("{index}.heapsip"), batches);
        for line in views.iter().chain(&exports).chain(&others) {
            heapsip().args(line.split(' ')).arg(&path).stdout(Stdio::null()).succeed();
        }
        let sliced = heapsip().arg("report").arg(&path).args(["--last", "1s"]).output().unwrap();
        assert!(matches!(sliced.status.code(), Some(0 | 2)), "{sliced:?}");
    }
}
