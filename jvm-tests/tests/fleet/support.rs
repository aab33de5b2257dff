//! What feeds a collector, and the servers in `receiver/`. Every server is on loopback and started here.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::SystemTime;

use heapsip_proto::framing;
use heapsip_proto::wire::{Batch, End, Frames, Header, Jvm, Method, Receipt, Samples, Span, Stacks};
use jvm_harness::{Collector, Run, Running, cached, files_ending, project};
use serde_json::Value;

pub const BYTES_PER_STACK: u64 = 1000;

pub fn receiver() -> Command {
    static DIRECTORY: LazyLock<PathBuf> = LazyLock::new(|| {
        let source = project("jvm-tests/tests/fleet/receiver");
        let paths = fs::read_dir(&source).unwrap().map(|entry| entry.unwrap().path());
        let files: BTreeMap<_, _> = paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect();
        cached("receiver", files, |directory| {
            let mut go = Command::new("go");
            go.args(["build", "-buildvcs=false", "-o"])
                .arg(directory.join("receiver"))
                .current_dir(source)
                .succeed();
        })
    });
    Command::new(DIRECTORY.join("receiver"))
}

pub struct Server {
    pub process: Running,
    pub url: String,
}

/// What some requests held.
#[derive(Default)]
pub struct Received {
    pub requests: Vec<Value>,
    /// By the two leaf frames: `com.acme.Cart.total byte[]`.
    pub bytes: BTreeMap<String, u64>,
}

impl Server {
    pub fn start(arguments: &[&str]) -> Server {
        let mut process = receiver().args(arguments).start();
        Server { url: process.expect("listening"), process }
    }

    pub fn answer(&mut self, status: u16) {
        self.process.send(&format!("answer {status}"));
        self.process.expect("answering");
    }

    /// Waits for exactly so many allocated bytes.
    pub fn receive(&mut self, total: u64) -> Received {
        let mut received = Received::default();
        while received.total() < total {
            received.add(&self.process.expect("received"));
        }
        assert_eq!(received.total(), total);
        received
    }
}

impl Received {
    pub fn add(&mut self, json: &str) {
        let request: Value = serde_json::from_str(json).unwrap();
        for (name, bytes) in request["values"]["alloc_space"].as_object().into_iter().flatten() {
            *self.bytes.entry(name.clone()).or_default() += bytes.as_u64().unwrap();
        }
        self.requests.push(request);
    }

    pub fn total(&self) -> u64 {
        self.bytes.values().sum()
    }

    pub fn label(&self, name: &str) -> &str {
        self.requests[0]["labels"][name].as_str().unwrap_or_default()
    }
}

/// The periods that wait to be pushed.
pub fn spooled(collector: &Collector) -> Vec<PathBuf> {
    files_ending(&collector.out().join("spool"), "")
}

/// Sends a whole period as an agent would: so many distinct stacks of `Site.allocate`, each so deep.
pub fn feed(collector: &Collector, stacks: u32, depth: u32) {
    let mut socket = UnixStream::connect(collector.socket()).unwrap();
    socket.write_all(&framing::preamble()).unwrap();
    socket.write_all(&framing::encode(&period(stacks, depth))).unwrap();
    assert_eq!(framing::read::<Receipt>(&mut socket).unwrap().unwrap().next_sequence, 1);
}

fn period(stacks: u32, depth: u32) -> Batch {
    // Each a second earlier than the last: Pyroscope keeps one profile of a series and millisecond.
    static MADE: AtomicU64 = AtomicU64::new(0);
    let now =
        SystemTime::UNIX_EPOCH.elapsed().unwrap().as_micros() as u64 - MADE.fetch_add(1_000_000, Relaxed);
    let jvm = Some(Jvm { main_class: "Made$Up{x=1}".into(), ..Jvm::default() });
    let method = |name: &str| Method { class: "Site".into(), name: name.into(), ..Method::default() };
    let column = |value: u32| vec![value; stacks as usize];
    let wide = |value: u64| vec![value; stacks as usize];
    // One chain of calls to frame 1, with a leaf for each line of `allocate` under it.
    let (chain, leaves) = (depth - 1, 2..stacks + 2);
    Batch {
        header: Some(Header {
            recording: fastrand::u64(..),
            start_unix_micros: now,
            jvm,
            ..Header::default()
        }),
        methods: vec![method("call"), method("allocate")],
        frames: Some(Frames { method: [vec![1], column(2)].concat(), line: (1..stacks + 2).collect() }),
        stacks: Some(Stacks {
            parent: [vec![0], column(chain)].concat(),
            length: [vec![chain], column(1)].concat(),
            frames: (0..chain).map(|_| 1).chain(leaves).collect(),
        }),
        classes: vec!["byte[]".into()],
        samples: Some(Samples {
            time_delta: vec![0; stacks as usize],
            stack: (depth..depth + stacks).collect(),
            class: column(1),
            thread: column(0),
            operation: column(0),
            size: wide(100),
            count: column(1),
            bytes: wide(BYTES_PER_STACK),
            deviation: wide(BYTES_PER_STACK),
        }),
        spans: vec![Span { end: 1_000_000, interval_bytes: BYTES_PER_STACK, ..Span::default() }],
        end: Some(End::JvmExit.into()),
        ..Batch::default()
    }
}
