//! Input at and past each parser's limits. The command runs under caps on its memory and CPU time, so an
//! allocation or a loop that follows a claimed size kills it, and fails the test.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use heapsip_proto::framing;
use heapsip_proto::wire::{Batch, End, Frames, Jvm, Live, Receipt, Stacks};
use jvm_harness::{Run, eventually, heapsip};
use rustix::process::{Resource, Rlimit, setrlimit};
use serde_json::Value;
use tempfile::{NamedTempFile, tempdir};

use crate::made_up::{BYTES_PER_BATCH, capture, deep, ending, opening};
use crate::made_up_jfr::{Class, METADATA_EVENT, chunk, constants, event, header, metadata, numbers, text};
use crate::{bytes, rows};

const MEMORY_CAP: u64 = 256 << 20;
const CPU_SECONDS_CAP: u64 = 20;
const MAX_ENTRIES: usize = 262_144;
const HUGE_COUNT: u64 = 1 << 50;

fn capped(arguments: &[&str]) -> Command {
    let cap = |resource, most| setrlimit(resource, Rlimit { current: Some(most), maximum: Some(most) });
    let mut command = heapsip();
    command.args(arguments);
    // SAFETY: setrlimit is a bare system call, so it may be made between fork and exec.
    unsafe {
        command
            .pre_exec(move || Ok(cap(Resource::Data, MEMORY_CAP).and(cap(Resource::Cpu, CPU_SECONDS_CAP))?));
    }
    command
}

fn file(contents: impl AsRef<[u8]>) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, contents).unwrap();
    file
}

/// Far larger than the cap on memory, yet it takes no room on disk.
fn huge_file(start: impl AsRef<[u8]>) -> NamedTempFile {
    let file = file(start);
    File::options().write(true).open(&file).unwrap().set_len(4 << 30).unwrap();
    file
}

/// `input` is the command's last argument. The message must name it and the cause, in one short line.
#[track_caller]
fn assert_refused(arguments: &[&str], input: impl AsRef<Path>, cause: &str) {
    let message = capped(arguments).arg(input.as_ref()).fail(2);
    assert!(
        message.contains(cause) && message.contains(input.as_ref().to_str().unwrap()),
        "{cause}: {message:.500}"
    );
    assert!(message.len() < 500 && message.lines().count() == 1, "{message:.500}");
}

fn capped_report(contents: &[u8]) -> Value {
    let json = capped(&["report", "--format", "json", "--top", "1"]).arg(file(contents).path()).succeed();
    serde_json::from_str(&json).unwrap()
}

/// A stream of one frame with sound checksums, whatever lengths it claims.
fn stream_claiming(data_len: u32, message_len: u32, data: &[u8]) -> Vec<u8> {
    let checksum = |bytes: &[u8]| {
        let mut crc = flate2::Crc::new();
        crc.update(bytes);
        crc.sum()
    };
    let header = [data_len, message_len, checksum(data)].map(u32::to_le_bytes).concat();
    [&framing::preamble()[..], &header, &checksum(&header).to_le_bytes(), data].concat()
}

/// Streams that a file and a socket must both refuse, each with the cause.
fn oversized_streams() -> Vec<(Vec<u8>, &'static str)> {
    // An LZ4 block of one byte and a match that repeats it for 500 MB.
    let bomb = [&[0x1f, 0, 1, 0][..], &[0xff; 2 << 20], &[0, 0]].concat();
    let bomb_claiming = |message_len| stream_claiming(bomb.len() as u32, message_len, &bomb);
    // Each pair of bytes opens a protobuf group inside the one before.
    let groups = [0xfb, 0x07].repeat(100_000);

    let methods = Batch { methods: vec![Default::default(); MAX_ENTRIES + 1], ..Batch::default() };
    let live = Live { objects: vec![Default::default(); MAX_ENTRIES + 1], ..Live::default() };
    let flags = (0..=MAX_ENTRIES).map(|flag| (flag.to_string(), String::new())).collect();
    let mut flagged = opening(0, "A");
    flagged.header.as_mut().unwrap().jvm = Some(Jvm { flags, ..Jvm::default() });
    vec![
        (stream_claiming(u32::MAX, u32::MAX, &[]), "limit of 16 MiB"),
        (stream_claiming((16 << 20) + 1, 1, &[]), "limit of 16 MiB"),
        (bomb_claiming(500 << 20), "limit of 16 MiB"),
        (bomb_claiming(16 << 20), "does not decompress"),
        (stream_claiming(1000, 32_001, &bomb[..1000]), "limit of 32 times"),
        (stream_claiming(groups.len() as u32, groups.len() as u32, &groups), "no valid message"),
        (capture(&[methods]), "limit of 262,144 entries"),
        (capture(&[Batch { live: Some(live), ..Batch::default() }]), "limit of 262,144 entries"),
        (capture(&[flagged]), "limit of 262,144 entries"),
    ]
}

#[test]
fn a_capture_past_a_limit_is_refused() {
    for (stream, cause) in oversized_streams() {
        assert_refused(&["report"], file(stream), cause);
    }
    let branch = |length| Some(Stacks { parent: vec![0], length: vec![length], frames: vec![1] });
    for (batch, cause) in [
        (deep(16_386), "limit of 16,384 frames"),
        (Batch { stacks: branch(u32::MAX), ..opening(0, "A") }, "limit of 16,384 frames"),
        (Batch { stacks: branch(16_000), ..opening(0, "A") }, "runs past its frames"),
    ] {
        assert_refused(&["report"], file(capture(&[batch])), cause);
    }
    assert_refused(&["report"], huge_file(framing::preamble()), "fails its checksum");
}

#[test]
fn the_collector_drops_a_stream_past_a_limit_and_serves_the_next() {
    let directory = tempdir().unwrap();
    let collector =
        capped(&["collect", "--listen", "socket", "--dir", "out"]).current_dir(&directory).start();
    let send = |stream: &[u8]| {
        let mut socket =
            eventually("the socket", || UnixStream::connect(directory.path().join("socket")).ok());
        // The collector may hang up as soon as it has read a header.
        let _ = socket.write_all(stream);
        socket
    };
    for (stream, cause) in oversized_streams() {
        assert!(!matches!(send(&stream).read(&mut [0]), Ok(1)), "{cause}: a receipt came");
        eventually(cause, || collector.stderr().contains(cause).then_some(()));
    }
    let receipt: Option<Receipt> = framing::read(&mut send(&capture(&[opening(0, "A")]))).unwrap();
    assert_eq!(receipt.unwrap().next_sequence, 1);
}

/// A method of 5,000 lines, each of which gets a copy of its name.
fn many_lines(name: &str) -> Batch {
    Batch { frames: Some(Frames { method: vec![1; 5000], line: (1..=5000).collect() }), ..opening(0, name) }
}

fn with_line_map(sections: &str) -> Vec<u8> {
    let mut batch = many_lines("A");
    batch.source_maps = vec![format!("SMAP\nA.kt\nKotlin\n*S Kotlin\n{sections}")];
    batch.methods[0].source_map = 1;
    capture(&[batch])
}

const JFR_TYPES: [Class; 7] = [
    ("long", &[]),
    ("java.lang.String", &[]),
    ("jdk.types.Symbol", &[("string", 11, "")]),
    ("jdk.types.Method", &[("name", 12, "constantPool")]),
    ("jdk.types.StackFrame", &[("method", 13, "constantPool"), ("lineNumber", 10, "")]),
    ("jdk.types.StackTrace", &[("frames", 14, "dimension")]),
    ("jdk.ObjectAllocationSample", &[("stackTrace", 15, "constantPool"), ("weight", 10, "")]),
];

/// One sample, whose stack has a line for each frame, and cycles through `methods` that share one name.
fn jfr_stack(name: &str, methods: u64, frames: u64) -> Vec<u8> {
    let stack: Vec<u64> = (0..frames).flat_map(|frame| [frame % methods, frame]).collect();
    chunk(&[
        metadata(&JFR_TYPES),
        constants(12, &[[numbers(&[1]), text(name)].concat()]),
        constants(13, &(0..methods).map(|key| numbers(&[key, 1])).collect::<Vec<_>>()),
        constants(15, &[[numbers(&[1, frames]), numbers(&stack)].concat()]),
        event(16, &[numbers(&[1, BYTES_PER_BATCH])]),
    ])
}

#[test]
fn a_huge_name_is_cut_before_it_is_copied_for_each_line() {
    let name = "é".repeat(1 << 19);
    let inlined = with_line_map(&format!("*F\n+ 2 {name}\n{name}\n*L\n1#2,5000:1"));
    for contents in [capture(&[many_lines(&name)]), inlined, jfr_stack(&name, 1, 5000)] {
        let report = capped_report(&contents);
        assert!(rows(&report)[0]["name"].as_str().unwrap().starts_with(&format!("{}…", &name[..1020])));
        assert_eq!(bytes(&report), BYTES_PER_BATCH);
    }
}

#[test]
fn a_line_map_costs_no_more_than_its_size() {
    let site = |sections: &str| rows(&capped_report(&with_line_map(sections)))[0]["name"].clone();
    let widest = format!("*F\n+ 2 B.kt\nB\n*L\n10#2,{}:1", u32::MAX);
    assert_eq!(site(&widest), "B.<inlined>:11");
    assert_eq!(site(&format!("{}{widest}", "*O Kotlin\n".repeat(100_000))), "B.<inlined>:11");
    assert_eq!(site(&widest.replace(":1", "0:1")), "A.A:2", "a malformed map is left out");
    assert_refused(&["report"], file(with_line_map(&"\n".repeat(16 << 20))), "limit of 16 MiB");
}

#[test]
fn a_jfr_recording_past_a_limit_is_refused() {
    let description =
        |rest: &[Vec<u8>]| chunk(&[event(METADATA_EVENT, &[numbers(&[0, 0, 0]), rest.concat()])]);
    let one_constant = |types: &[Class], class, value: &[u64]| {
        chunk(&[metadata(types), constants(class, &[[numbers(&[1]), numbers(value)].concat()])])
    };
    for (contents, cause) in [
        (
            description(&[numbers(&[1]), text("a"), [0, 0, 1].repeat(100_000)]),
            "nests deeper than the limit of 16",
        ),
        (description(&[numbers(&[HUGE_COUNT])]), "runs past the end"),
        (description(&[numbers(&[1]), text("a"), numbers(&[0, 0, HUGE_COUNT])]), "runs past the end"),
        (one_constant(&[("Loop", &[("next", 10, "")])], 10, &[0]), "values nest deeper than the limit of 16"),
        (
            one_constant(&[("Many", &[("all", 11, "dimension")]), ("Empty", &[])], 10, &[1, 0]),
            "without fields",
        ),
        (one_constant(&JFR_TYPES, 15, &[HUGE_COUNT]), "runs past the end"),
        (one_constant(&JFR_TYPES, 12, &[3, HUGE_COUNT]), "runs past the end"),
        (jfr_stack("a", 1, 65_537), "limit of 65536 frames"),
        (jfr_stack(&"a".repeat(1 << 20), 1000, 1000), "limit of 64 times"),
        (header(2 << 30), "it is cut"),
    ] {
        assert_refused(&["report"], file(contents), cause);
    }
    assert_refused(&["report"], huge_file(header((2 << 30) + 1)), "limit of 2 GiB");
}

#[test]
fn options_past_a_limit_are_refused() {
    let (long, digits) = ("a".repeat(100_000), "9".repeat(400));
    for (option, value, cause) in [
        ("--walker", long.as_str(), "limit of 8192 bytes"),
        ("--depth", "16385", "from 1 to 16384"),
        ("--memory", "2g", "outside 4m to 1g"),
        ("--interval", &digits, "not a size"),
        ("--maxsize", "99999999999t", "too large"),
        ("--duration", "11y", "longer than ten years"),
    ] {
        let message = capped(&["run", option, value, "--", "true"]).fail(2);
        assert!(message.contains(cause), "{option}: {message:.500}");
    }
}

#[test]
fn a_budget_file_past_a_limit_is_refused() {
    let new = file(capture(&[opening(0, "A")]));
    let check = ["check", "--new", new.path().to_str().unwrap(), "--budgets"];
    let many = |count: usize| (0..count).map(|number| format!("a{number} = 1\n")).collect::<String>();
    let nested_keys = format!("{{{}a = ", "a.".repeat(70)).repeat(70) + "1" + &"}".repeat(70);
    for (contents, cause) in [
        ("#".repeat((256 << 10) + 1), "limit of 256 KiB"),
        (format!("[sites]\n{}", many(1001)), "limit of 1000 budgets"),
        (format!("[sites.{}]\n{}", "a".repeat(200_000), many(1000)), "limit of 1024 bytes"),
        (format!("sites = {nested_keys}"), "limit of 1024 bytes"),
        (format!("sites.{}a = 1", "a.".repeat(100_000)), "limit of 80"),
        (format!("sites = {}", "[".repeat(200_000)), "limit of 80"),
        (format!("sites = {}", "{a=".repeat(80_000)), "limit of 80"),
        (format!("sites = {}1{}", "{a=".repeat(81), "}".repeat(81)), "limit of 80"),
        ("a".repeat(200_000), "line 1"),
    ] {
        assert_refused(&check, file(contents), cause);
    }
    assert_refused(&check, huge_file(""), "limit of 256 KiB");
}

#[test]
fn a_baseline_past_a_limit_is_refused() {
    let (new, saved) = (file(capture(&[ending(opening(0, "A"), End::JvmExit)])), file(""));
    let check = |option| ["check", "--new", new.path().to_str().unwrap(), option];
    capped(&check("--save-baseline")).arg(saved.path()).succeed();
    capped(&check("--base")).arg(saved.path()).args(["--max-increase", "50%"]).succeed();

    let mut crowded: Value = serde_json::from_slice(&fs::read(&saved).unwrap()).unwrap();
    crowded["runs"] = vec![crowded["runs"][0].clone(); 101].into();
    let version_1 = |rest: String| format!(r#"{{"heapsip_baseline": 1, {rest}}}"#);
    let nested = "[".repeat(1 << 20) + &"]".repeat(1 << 20);
    for (contents, cause) in [
        (crowded.to_string(), "1 to 100 runs"),
        (version_1(format!(r#""runs": [{{"layout": {nested}}}]"#)), "recursion limit"),
        (version_1(format!(r#""slice": {nested}"#)), "expected a string"),
        (version_1(format!(r#""other": [{}0]"#, "0,".repeat(8_000_000))), "missing field"),
        (r#"{"heapsip_baseline": 2, "runs": "changed"}"#.into(), "version 2"),
    ] {
        assert_refused(&check("--base"), file(contents), cause);
    }
    assert_refused(&check("--base"), huge_file("{"), "limit of 16 MiB");
}
