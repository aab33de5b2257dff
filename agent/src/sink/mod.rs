//! Where batches go. A sink never fails the recording: what it cannot deliver, it counts.

mod collector;
mod file;
mod rotation;

use std::fs::File;
use std::time::SystemTime;

use heapsip_proto::files;
use heapsip_proto::options::{Destination, Options};

use crate::guard::warn;
use crate::memory::Shares;
use crate::sampling::Tally;

/// One framed batch.
pub struct Packet {
    pub frame: Vec<u8>,
    pub sequence: u64,
    /// All that would go untold if the batch were lost.
    pub tally: Tally,
    /// The part of `tally` that was lost before.
    pub gap: Tally,
    pub starts_segment: bool,
    pub rotates: bool,
    /// It holds little but the end record, and may use the room kept for that.
    pub is_last_resort: bool,
}

#[derive(Default)]
pub struct Health {
    /// Not yet told of in any batch.
    pub lost: Tally,
    /// Over the whole recording.
    pub lost_samples: u64,
    /// The next batch must stand alone.
    pub needs_segment: bool,
    pub is_full: bool,
    pub problem: String,
    warned: bool,
}

impl Health {
    fn lose(&mut self, packet: &Packet) {
        self.lost += packet.tally;
        self.lost_samples += packet.tally.samples - packet.gap.samples;
    }

    /// Only the first problem of a recording is printed.
    fn complain(&mut self, problem: String) {
        if !std::mem::replace(&mut self.warned, true) {
            warn(&problem);
        }
        self.problem = problem;
    }
}

pub trait Sink {
    fn destination(&self) -> String;
    fn health(&mut self) -> &mut Health;
    /// Whether the next batch should be the last of its file.
    fn should_rotate(&mut self) -> bool;
    fn write(&mut self, packet: Packet);
    /// Makes what progress it can without waiting. Returns whether to call it again soon.
    fn poll(&mut self) -> bool {
        false
    }
    /// Delivers what is left, within a short time.
    fn finish(&mut self) {}
}

pub fn open(options: &Options, file: Option<File>) -> Result<Box<dyn Sink>, String> {
    let (Destination::File(pattern) | Destination::Collector(pattern)) = &options.destination;
    let path = files::expand(pattern, std::process::id(), SystemTime::now());
    Ok(match (&options.destination, file) {
        (_, Some(file)) => Box::new(file::FileSink::given(file, path, options)),
        (Destination::File(_), None) => Box::new(file::FileSink::create(&path, options)?),
        (Destination::Collector(_), None) => {
            Box::new(collector::CollectorSink::new(path, Shares::of(options.memory).backlog)?)
        }
    })
}
