use std::fs;
use std::io::{Read, Write};
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixStream;

use heapsip_proto::framing;
use heapsip_proto::wire::{Batch, End, Header, Jvm, Receipt, Samples};
use jvm_harness::{Collector, Jdk, Run, Running, agent_path, eventually, heapsip, jdks, report};

use crate::support::*;

/// Speaks as an agent does. Each of its batches holds one sample of 1,000 bytes.
struct MockAgent {
    socket: UnixStream,
    header: Header,
    sequence: u64,
    needs_header: bool,
    rotating: bool,
}

impl MockAgent {
    fn connect(collector: &Collector, recording: u64, main_class: &str) -> MockAgent {
        let mut socket = UnixStream::connect(collector.socket()).unwrap();
        socket.write_all(&framing::preamble()).unwrap();
        let jvm = Some(Jvm { main_class: main_class.into(), ..Jvm::default() });
        let header = Header { recording, jvm, ..Header::default() };
        MockAgent { socket, header, sequence: 0, needs_header: true, rotating: false }
    }

    /// `padding` is about its length.
    fn frame(&self, padding: usize, end: Option<End>) -> Vec<u8> {
        let mut random = fastrand::Rng::with_seed(self.sequence);
        let samples = Samples {
            time_delta: vec![0],
            stack: vec![0],
            class: vec![0],
            thread: vec![0],
            operation: vec![0],
            size: vec![16],
            count: vec![1],
            bytes: vec![1000],
            deviation: vec![1000],
        };
        framing::encode(&Batch {
            header: self.needs_header.then(|| self.header.clone()),
            sequence: self.sequence,
            classes: vec![(0..padding).map(|_| random.alphanumeric()).collect()],
            samples: Some(samples),
            end: end.map(Into::into),
            ..Batch::default()
        })
    }

    fn send(&mut self, padding: usize, end: Option<End>) {
        let end = end.or(self.rotating.then_some(End::Rotated));
        self.socket.write_all(&self.frame(padding, end)).unwrap();
        let receipt: Receipt = framing::read(&mut self.socket).unwrap().unwrap();
        self.sequence += 1;
        assert_eq!(receipt.next_sequence, self.sequence);
        (self.needs_header, self.rotating) = (end.is_some(), receipt.rotate);
    }
}

#[test]
fn real_jvms_get_self_contained_files_and_profiles_per_period() {
    let mut collector = Collector::start(&["--rotate", "1s", "--format", "pprof,collapsed"]);
    let flag = collector.agent_flag();
    let mut jvms: Vec<Running> = jdks().iter().map(|jdk| ready(&mut steady(jdk, &[&flag]))).collect();
    let of = |collector: &Collector, jvm: &Running, ending: &str| {
        let mut files = collector.files(ending);
        files.retain(|file| file.to_str().unwrap().contains(&format!("/Steady-{}-", jvm.pid())));
        files
    };
    for jvm in &jvms {
        eventually("two periods pass", || (of(&collector, jvm, ".pb.gz").len() >= 2).then_some(()));
    }
    collector.end();
    for jvm in &mut jvms {
        let captures = of(&collector, jvm, ".heapsip");
        captures[..2].iter().for_each(|capture| assert_whole_capture_of_steady(capture));
        for capture in captures {
            let report = report(&capture, &[]);
            let collapsed = fs::read_to_string(capture.with_extension("collapsed")).unwrap();
            let values =
                collapsed.lines().map(|line| line.rsplit(' ').next().unwrap().parse::<u64>().unwrap());
            assert!(report["complete"] == true && report["bytes"] == values.sum::<u64>(), "{report}");
        }
        assert!(jvm.wait().success());
    }
}

#[test]
fn run_and_attach_stream_to_a_collector() {
    let mut collector = Collector::start(&[]);
    let mut run = heapsip();
    run.current_dir(&collector.base).args(["run", "--collector", "socket", "--"]);
    run.args(words(&steady(Jdk::newest(), &[]))).succeed();
    let mut jvm = ready(&mut steady(Jdk::newest(), &[]));
    on("attach", jvm.pid()).args(["--duration", "1s", "--collector"]).arg(collector.socket()).succeed();
    jvm.wait();
    collector.end();
    assert_eq!(collector.files(".heapsip").len(), 2);
    collector.files(".heapsip").iter().for_each(|capture| assert_whole_capture_of_steady(capture));
}

#[test]
fn two_hundred_agents_are_served_beside_stuck_and_garbled_ones() {
    let mut collector = Collector::start(&[]);
    // Together these hold back the last byte of 200 MiB.
    let stuck: Vec<MockAgent> = (0..50).map(|_| MockAgent::connect(&collector, 0, "Stuck")).collect();
    let frame = stuck[0].frame(4 << 20, None);
    stuck.iter().for_each(|agent| (&agent.socket).write_all(&frame[..frame.len() - 1]).unwrap());
    let _silent = UnixStream::connect(collector.socket()).unwrap();
    UnixStream::connect(collector.socket()).unwrap().write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();
    let mut garbled = MockAgent::connect(&collector, 1000, "Garbled");
    garbled.send(0, None);
    garbled.socket.write_all(&[0xff; 16]).unwrap();
    assert_eq!(garbled.socket.read(&mut [0]).unwrap(), 0);

    let mut agents: Vec<MockAgent> = (1..=200).map(|id| MockAgent::connect(&collector, id, "Shop")).collect();
    for (padding, end) in [(100, None), (80_000, None), (100, Some(End::JvmExit))] {
        agents.iter_mut().for_each(|agent| agent.send(padding, end));
    }
    let status = fs::read_to_string(format!("/proc/{}/status", collector.pid())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    assert!(peak.trim_end_matches("kB").trim().parse::<u64>().unwrap() < 64 << 10, "{peak}");

    assert_mentions(&collector.end(), &["not a heapsip capture", "damaged"]);
    assert_eq!(collector.files(".heapsip").len(), 201);
    assert_eq!(report(&collector.out(), &[])["bytes"], (200 * 3 + 1) * 1000);
}

#[test]
fn a_client_that_reads_no_receipts_loses_nothing() {
    let mut collector = Collector::start(&[]);
    let mut agent = MockAgent::connect(&collector, 1, "Deaf");
    for _ in 0..2000 {
        agent.socket.write_all(&agent.frame(0, None)).unwrap();
        (agent.sequence, agent.needs_header) = (agent.sequence + 1, false);
    }
    drop(agent);
    collector.end();
    assert_eq!(report(&collector.out(), &[])["bytes"], 2000 * 1000);
}

#[test]
fn a_collector_that_ends_receipts_every_batch_that_it_stored() {
    let mut collector = Collector::start(&[]);
    let mut agent = MockAgent::connect(&collector, 1, "Busy");
    agent.send(0, None);
    let mut socket = agent.socket.try_clone().unwrap();
    let receipted = std::thread::scope(|scope| {
        scope.spawn(move || {
            while agent.socket.write_all(&agent.frame(0, None)).is_ok() {
                agent.sequence += 1;
            }
        });
        collector.signal(libc::SIGTERM);
        std::iter::from_fn(|| framing::read::<Receipt>(&mut socket).ok()?).last().unwrap().next_sequence
    });
    assert!(collector.wait().success());
    assert_eq!(report(&collector.out(), &[])["bytes"], receipted * 1000);
}

#[test]
fn two_signals_at_once_are_one_request_to_end() {
    let mut collector = Collector::start(&[]);
    for signal in [libc::SIGSTOP, libc::SIGINT, libc::SIGTERM, libc::SIGCONT] {
        collector.signal(signal);
    }
    assert!(collector.wait().success() && !collector.socket().exists());
}

#[test]
fn a_port_is_no_socket_and_a_file_no_directory() {
    let base = tempfile::tempdir().unwrap();
    fs::write(base.path().join("out"), "precious").unwrap();
    assert_mentions(&Collector::command(base.path(), &[]).fail(2), &["name a directory"]);
    for address in ["4040", ":4040", "localhost:4040"] {
        let mut collect = heapsip();
        collect.current_dir(&base).args(["collect", "--listen", address, "--dir", "out"]);
        assert_mentions(&collect.fail(2), &["Unix socket"]);
    }
}

#[test]
fn maxsize_keeps_the_newest_files_and_every_foreign_one() {
    let mut collector = Collector::start(&["--maxsize", "256k"]);
    let foreign = collector.out().join("Shop-1-00000001-20200101T000000Z.heapsip");
    fs::write(&foreign, framing::preamble()).unwrap();
    for recording in [1, 2] {
        let mut agent = MockAgent::connect(&collector, recording, "Shop");
        (0..100).for_each(|_| agent.send(8000, None));
        agent.send(0, Some(End::JvmExit));
        drop(agent);
        collector.end();
        let mut kept = collector.files(".heapsip");
        kept.retain(|file| *file != foreign);
        let used: u64 = kept.iter().map(|file| file.metadata().unwrap().len()).sum();
        assert!((128 << 10..=256 << 10).contains(&used), "{used}");
        let recordings = heapsip::formats::load(&kept).unwrap().recordings;
        let found: Vec<_> =
            recordings.iter().map(|r| (r.header.recording, r.end, r.missing_batches)).collect();
        assert_eq!(found, [(recording, Some(End::JvmExit), 0)]);
        collector = Collector::start_in(collector.base, &["--maxsize", "256k"]);
    }
    assert!(foreign.exists());
}

#[test]
fn a_name_from_a_jvm_steers_no_path_and_replaces_no_file() {
    let mut collector = Collector::start(&[]);
    let names = ["../../escaped", "/escaped", "..", "-rf\0\n\x1b[2J $(x)", &"é".repeat(500), "Same", "Same"];
    names.iter().for_each(|name| MockAgent::connect(&collector, 1, name).send(0, Some(End::JvmExit)));
    collector.end();
    assert_eq!(files_ending(collector.base.path(), ""), [collector.out()]);
    assert_eq!(collector.files(".heapsip").len(), names.len());
    for file in collector.files(".heapsip") {
        let name = file.file_name().unwrap().to_str().unwrap();
        assert!(!name.starts_with(['.', '-']) && name == heapsip::report::shell_word(name), "{name:?}");
        assert_eq!(file.metadata().unwrap().mode() & 0o777, 0o600);
    }
}

#[test]
fn only_a_stale_socket_is_replaced() {
    let Collector { process, base } = Collector::start(&[]);
    for (socket, directory, cause) in
        [("socket", "other", "another process listens"), ("second", "out", "another collector")]
    {
        let mut second = heapsip();
        second.current_dir(&base).args(["collect", "--listen", socket, "--dir", directory]);
        assert_mentions(&second.fail(2), &[cause]);
    }
    drop(process);
    let mut collector = Collector::start_in(base, &[]);
    MockAgent::connect(&collector, 1, "Shop").send(0, None);
    collector.end();

    fs::write(collector.socket(), "precious").unwrap();
    assert_mentions(&Collector::command(collector.base.path(), &[]).fail(2), &["not a socket"]);
    assert_eq!(fs::read(collector.socket()).unwrap(), b"precious");
}

#[test]
fn another_user_gets_in_only_when_let_in() {
    let private = Collector::start(&[]);
    assert_eq!(private.socket().metadata().unwrap().mode() & 0o777, 0o600);
    if !can_switch_users() {
        return;
    }
    let jdk = Jdk::newest();
    let public = public_directory(&[&steady_class(jdk), agent_path()]);
    for (options, captures) in [
        (&[][..], 0),
        (&["--allow-user", "4321", "--allow-group", "4321"], 0),
        (&["--allow-user", "nobody"], 1),
        (&["--allow-group", "4321,65534"], 1),
    ] {
        let mut collector = Collector::start_in(public_directory(&[]), options);
        let [library, socket] = [public.path().join("libheapsip.so"), collector.socket()];
        let flag = format!("-agentpath:{}=collector={}", library.display(), socket.display());
        as_nobody(jdk.home.join("bin/java"))
            .args(SMALL)
            .args([&flag, "Steady"])
            .current_dir(&public)
            .succeed();
        collector.end();
        assert_eq!(collector.files(".heapsip").len(), captures, "{options:?}");
    }
}
