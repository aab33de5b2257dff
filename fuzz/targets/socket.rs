//! What a peer may send to a collector, and to an agent's control socket.
#![no_main]

use std::io::{self, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::thread;
use std::time::Duration;

use clap::Parser;
use heapsip::fleet;
use heapsip::process::collect::{Collector, Guests, Listener, Store};
use heapsip_proto::{control, framing};

#[derive(Parser)]
struct Defaults {
    #[command(flatten)]
    fleet: fleet::Args,
}

/// The socket of a collector that runs in this process.
static COLLECTOR: LazyLock<PathBuf> = LazyLock::new(|| {
    let directory = tempfile::tempdir().unwrap().keep();
    let (socket, captures) = (directory.join("socket"), directory.join("captures"));
    let listener = Listener::bind(&socket, &Guests { users: [].into(), groups: [].into() }).unwrap();
    let store = Store::open(&captures, 1 << 20).unwrap();
    let fleet = Defaults::parse_from(["collect"]).fleet.start(&captures).unwrap();
    let collector = Collector::new(store, fleet, Duration::from_secs(60), Vec::new()).unwrap();
    thread::spawn(move || collector.serve(listener));
    socket
});

/// The other side may hang up at any point.
fn send(mut socket: &UnixStream, bytes: &[u8]) {
    let _ = socket.write_all(bytes).and_then(|()| socket.shutdown(Shutdown::Write));
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut agent = UnixStream::connect(&*COLLECTOR).unwrap();
    send(&agent, data);
    let _ = io::copy(&mut agent, &mut io::sink());

    let (client, server) = UnixStream::pair().unwrap();
    send(&client, data.get(framing::PREAMBLE_LEN..).unwrap_or_default());
    while control::receive(&server).is_ok() {}
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    heapsip_fuzz::mutate_capture(data, size, max_size, seed)
});
