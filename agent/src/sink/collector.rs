//! Streams batches to a collector's socket without ever blocking, and keeps each until it is receipted.

use std::collections::VecDeque;
use std::io;
use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use heapsip_proto::framing;
use heapsip_proto::wire::Receipt;
use rustix::io::Errno;
use rustix::net::{self, AddressFamily, RecvFlags, SendFlags, SocketAddrUnix, SocketFlags, SocketType};

use super::{Health, Packet, Sink};

/// How long the end of a recording, and so the JVM's exit, waits for the last receipt.
const LAST_RECEIPT: Duration = Duration::from_millis(500);
const MAX_RECEIPT_LEN: usize = 256;

pub struct CollectorSink {
    path: PathBuf,
    address: SocketAddrUnix,
    connection: Option<Connection>,
    backlog: VecDeque<Packet>,
    backlog_bytes: usize,
    max_backlog_bytes: usize,
    /// Whether the start of the current segment is in the backlog, or with the connected collector.
    can_continue: bool,
    asked_to_rotate: bool,
    health: Health,
}

struct Connection {
    socket: OwnedFd,
    /// How many packets of the backlog have been sent whole, and how many bytes of the next.
    sent: (usize, usize),
    received: Vec<u8>,
}

fn weight(packet: &Packet) -> usize {
    size_of::<Packet>() + packet.frame.capacity()
}

impl CollectorSink {
    pub fn new(path: PathBuf, max_backlog_bytes: usize) -> Result<CollectorSink, String> {
        let address = SocketAddrUnix::new(&path).map_err(|_| {
            format!("the collector's path {} is too long for a socket (107 bytes)", path.display())
        })?;
        Ok(CollectorSink {
            path,
            address,
            connection: None,
            backlog: VecDeque::new(),
            backlog_bytes: 0,
            max_backlog_bytes,
            can_continue: false,
            asked_to_rotate: false,
            health: Health::default(),
        })
    }

    fn connect(&self) -> io::Result<Connection> {
        let flags = SocketFlags::CLOEXEC | SocketFlags::NONBLOCK;
        let socket = net::socket_with(AddressFamily::UNIX, SocketType::STREAM, flags, None)?;
        net::connect(&socket, &self.address)?;
        // A new socket's buffer takes this whole.
        net::send(&socket, &framing::preamble(), SendFlags::NOSIGNAL)?;
        Ok(Connection { socket, sent: (0, 0), received: Vec::new() })
    }

    fn exchange(&mut self, connection: &mut Connection) -> io::Result<()> {
        while let Some(receipt) = connection.receipt()? {
            self.asked_to_rotate |= receipt.rotate;
            self.health.problem.clear();
            while connection.sent.0 > 0 && self.backlog[0].sequence < receipt.next_sequence {
                connection.sent.0 -= 1;
                self.pop();
            }
        }
        while let Some(packet) = self.backlog.get(connection.sent.0) {
            let (whole, offset) = connection.sent;
            connection.sent =
                match net::send(&connection.socket, &packet.frame[offset..], SendFlags::NOSIGNAL) {
                    Ok(count) if offset + count == packet.frame.len() => (whole + 1, 0),
                    Ok(count) => (whole, offset + count),
                    // A collector that has stopped reading may still have receipts to give before it hangs up.
                    Err(Errno::AGAIN | Errno::INTR | Errno::PIPE) => break,
                    Err(error) => return Err(error.into()),
                };
        }
        Ok(())
    }

    fn pop(&mut self) -> Option<Packet> {
        self.backlog.pop_front().inspect(|packet| self.backlog_bytes -= weight(packet))
    }

    /// The next collector has none of the names that went to this one.
    fn disconnected(&mut self, error: &io::Error) {
        while self.backlog.front().is_some_and(|packet| !packet.starts_segment) {
            let packet = self.pop().expect("there is a first packet");
            self.health.lose(&packet);
        }
        self.can_continue &= !self.backlog.is_empty();
        self.health.needs_segment |= !self.can_continue;
        let path = self.path.display();
        self.health
            .complain(format!("cannot reach the collector at {path}: {error}; buffering and retrying"));
    }
}

impl Connection {
    fn receipt(&mut self) -> io::Result<Option<Receipt>> {
        loop {
            if let Some(header) = self.received.first_chunk() {
                let length = framing::frame_len(header).ok().filter(|&length| length <= MAX_RECEIPT_LEN);
                let length = length.ok_or(io::ErrorKind::InvalidData)?;
                if self.received.len() >= length {
                    let receipt = framing::decode(&self.received).map_err(io::Error::other)?;
                    self.received.drain(..length);
                    return Ok(Some(receipt));
                }
            }
            let mut bytes = [0; MAX_RECEIPT_LEN];
            match net::recv(&self.socket, &mut bytes, RecvFlags::empty()) {
                Ok((0, _)) => return Err(io::ErrorKind::ConnectionReset.into()),
                Ok((count, _)) => self.received.extend(&bytes[..count]),
                Err(Errno::AGAIN | Errno::INTR) => return Ok(None),
                Err(error) => return Err(error.into()),
            }
        }
    }
}

impl Sink for CollectorSink {
    fn destination(&self) -> String {
        self.path.display().to_string()
    }

    fn health(&mut self) -> &mut Health {
        &mut self.health
    }

    fn should_rotate(&mut self) -> bool {
        self.poll();
        std::mem::take(&mut self.asked_to_rotate)
    }

    fn write(&mut self, packet: Packet) {
        let stalled = self.backlog.len() >= 2;
        let fits = self.backlog_bytes + weight(&packet) <= self.max_backlog_bytes || packet.is_last_resort;
        self.can_continue = fits && (packet.starts_segment || self.can_continue);
        if self.can_continue {
            self.backlog_bytes += weight(&packet);
            self.backlog.push_back(packet);
        } else {
            self.health.lose(&packet);
        }
        if !fits {
            let path = self.path.display();
            self.health.complain(format!(
                "the collector at {path} takes no data and the buffer is full; samples are lost"
            ));
        }
        // What waits behind a stalled collector should be of use to its successor too.
        let stranded = stalled && !self.backlog.iter().any(|packet| packet.starts_segment);
        self.health.needs_segment = !self.can_continue || stranded;
        self.poll();
    }

    fn poll(&mut self) -> bool {
        let connection = self.connection.take().map_or_else(|| self.connect(), Ok);
        match connection.and_then(|mut connection| self.exchange(&mut connection).map(|()| connection)) {
            Ok(connection) => self.connection = Some(connection),
            Err(error) => self.disconnected(&error),
        }
        self.connection.as_ref().is_some_and(|connection| connection.sent.0 < self.backlog.len())
    }

    fn finish(&mut self) {
        let deadline = Instant::now() + LAST_RECEIPT;
        // A collector may hang up as soon as it has receipted the last batch.
        self.health.warned = true;
        while !self.backlog.is_empty() && self.connection.is_some() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(1));
            self.poll();
        }
        let sent = self.connection.as_ref().map_or(0, |connection| connection.sent.0);
        let mut lost = self.health.lost;
        self.backlog.iter().skip(sent).for_each(|packet| lost += packet.tally);
        self.health.problem.clear();
        if lost.samples > 0 || self.backlog.len() > sent {
            let (samples, bytes, path) = (lost.samples, lost.bytes, self.path.display());
            self.health.problem =
                format!("{samples} samples ({bytes} bytes allocated) never reached the collector at {path}");
            crate::guard::warn(&self.health.problem);
        }
    }
}
