//! One agent's stream. Its frames are checked and copied to a file per period, so no tables are kept.

use std::io::{self, ErrorKind, Read, Seek};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use heapsip_proto::framing::{self, FRAME_HEADER_LEN};
use heapsip_proto::wire::{Batch, Header, Receipt};
use heapsip_proto::{control, files};

use super::store::Open;
use super::{Collector, MAX_CONNECTIONS, Period, lock};
use crate::fleet::Member;
use crate::process::{say, users};

/// A longer frame waits on disk until it is whole, so a client that stalls in one holds no memory.
const MAX_BUFFERED_LEN: usize = 64 << 10;
/// A file this long ends early, which bounds the memory that turning it into a profile takes.
const LONG_FILE: u64 = 16 << 20;
/// A client that is silent this long gives way if places run short. Until then it may be a paused JVM.
const SILENCE: Duration = Duration::from_secs(10);
const RECEIPT_TIMEOUT: Duration = Duration::from_secs(1);
const MAX_NAME_LEN: usize = 60;

struct Connection<'a> {
    collector: &'a Collector,
    socket: &'a UnixStream,
    finished: &'a Sender<Period>,
    member: Member,
    /// 0 outside our PID namespace.
    pid: u32,
    capture: Option<Capture<'a>>,
    greeted: bool,
}

struct Capture<'a> {
    file: Open<'a>,
    recording: u64,
    opened: Instant,
    rotation_asked: bool,
}

pub fn serve(collector: &Collector, socket: &UnixStream, finished: &Sender<Period>) -> Result<()> {
    socket.set_read_timeout(Some(SILENCE))?;
    socket.set_write_timeout(Some(RECEIPT_TIMEOUT))?;
    let pid = users::peer(socket)?.pid as u32;
    let member = collector.fleet.join(pid);
    let mut connection =
        Connection { collector, socket, finished, member, pid, capture: None, greeted: false };
    let outcome = connection.receive();
    connection.finish_capture();
    outcome.with_context(|| format!("dropped the connection of process {pid}"))
}

impl<'a> Connection<'a> {
    fn receive(&mut self) -> Result<()> {
        let mut input = Input { socket: self.socket, collector: self.collector };
        match framing::read_preamble(&mut input) {
            Err(framing::Error::Cut) => return Ok(()),
            other => other?,
        }
        let mut takes_receipts = true;
        while let Some(mut whole) = self.await_frame(&mut input)? {
            let receipt = {
                let (_turn, mut frame) = (lock(&self.collector.decoding), Vec::new());
                framing::read_frame(&mut whole, &mut frame)?;
                self.store(&frame)?
            };
            // A JVM that has exited takes none, and its last batches may still be waiting to be read.
            takes_receipts = takes_receipts && control::send(self.socket, &receipt, None).is_ok();
            if self.capture.is_none() && self.collector.ending.load(Relaxed) {
                break;
            }
        }
        Ok(())
    }

    /// Gives a reader of the next frame once all of it has arrived, or None if the stream ends first.
    fn await_frame(&self, input: &mut Input<'_>) -> Result<Option<Box<dyn Read>>> {
        let mut header = [0; FRAME_HEADER_LEN];
        match input.read_exact(&mut header) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(None),
            other => other?,
        }
        let length = framing::frame_len(&header)?;
        let mut frame = header.as_slice().chain(input).take(length as u64);
        if length <= MAX_BUFFERED_LEN {
            let mut bytes = Vec::with_capacity(length);
            let whole = frame.read_to_end(&mut bytes)? == length;
            return Ok(whole.then(|| Box::new(io::Cursor::new(bytes)) as _));
        }
        let mut file = self.collector.store.scratch(length as u64)?;
        let whole = io::copy(&mut frame, &mut file)? == length as u64;
        file.rewind()?;
        Ok(whole.then(|| Box::new(file) as _))
    }

    fn store(&mut self, frame: &[u8]) -> Result<Receipt> {
        let batch: Batch = framing::decode(frame)?;
        let mut preamble = Vec::new();
        if let Some(header) = &batch.header
            && self.capture.as_ref().is_none_or(|capture| capture.recording != header.recording)
        {
            self.finish_capture();
            self.capture = Some(self.open(header)?);
            preamble.extend(framing::preamble());
        }
        let capture = self.capture.as_mut().context("its first batch has no header")?;
        capture.file.append(&[&preamble, frame].concat())?;
        self.member.observe(&batch);

        let rotate = batch.end.is_none() && !capture.rotation_asked && is_due(capture, self.collector);
        capture.rotation_asked |= rotate;
        if batch.end.is_some() {
            self.finish_capture();
        }
        Ok(Receipt { next_sequence: batch.sequence.saturating_add(1), rotate })
    }

    fn open(&mut self, header: &Header) -> Result<Capture<'a>> {
        let jvm = jvm_name(header, self.pid);
        if !std::mem::replace(&mut self.greeted, true) {
            say(format!("receiving {jvm}"));
        }
        let name = format!("{jvm}-{}.heapsip", files::timestamp(SystemTime::now()));
        let file = self.collector.store.create(Path::new(&name))?;
        Ok(Capture { file, recording: header.recording, opened: Instant::now(), rotation_asked: false })
    }

    fn finish_capture(&mut self) {
        if let Some(capture) = self.capture.take().and_then(|capture| capture.file.finish()) {
            let _ = self.finished.send(Period { capture, pid: self.pid });
        }
    }
}

fn is_due(capture: &Capture<'_>, collector: &Collector) -> bool {
    // Only finished files can be deleted, so the open ones together keep to a part of the room.
    let share = collector.store.max_size / 4 / lock(&collector.connections).len().max(1) as u64;
    capture.opened.elapsed() >= collector.period
        || capture.file.size() >= share.min(LONG_FILE)
        || collector.ending.load(Relaxed)
}

/// `com.acme.Shop-4242-9f3a01c2`. The client chooses the main class, so only plain characters of it are kept.
fn jvm_name(header: &Header, pid: u32) -> String {
    let main = header.jvm.as_ref().map_or("", |jvm| jvm.main_class.rsplit('/').next().unwrap_or_default());
    let plain = |c: char| if c.is_ascii_alphanumeric() || c == '.' || c == '-' { c } else { '_' };
    let main: String = main.trim_start_matches(['.', '-']).chars().map(plain).take(MAX_NAME_LEN).collect();
    let (main, pid) = (if main.is_empty() { "java" } else { &main }, if pid == 0 { header.pid } else { pid });
    format!("{main}-{pid}-{:08x}", header.recording as u32)
}

struct Input<'a> {
    socket: &'a UnixStream,
    collector: &'a Collector,
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let crowded = || lock(&self.collector.connections).len() > MAX_CONNECTIONS * 9 / 10;
        self.socket.read(buffer).or_else(|error| match error.kind() {
            // The peer went without reading its receipts.
            ErrorKind::ConnectionReset => Ok(0),
            ErrorKind::WouldBlock if crowded() => {
                Err(io::Error::other("it was silent, and places are short"))
            }
            // Which makes every caller read again.
            ErrorKind::WouldBlock => Err(ErrorKind::Interrupted.into()),
            _ => Err(error),
        })
    }
}
