//! Everything that deals with running JVMs: launching them, attaching to them and receiving from them.

pub mod collect;
pub mod flight_recorder;
pub mod jvm;
pub mod launch;
pub mod operations;
pub mod options;
pub mod session;
mod signals;
pub mod unpack;
pub mod users;

use std::io::Write;

use crate::report::printable;

/// One line on stderr. A closed stderr must not end a capture.
pub fn say(message: impl AsRef<str>) {
    let _ = std::io::stderr().write_all(format!("heapsip: {}\n", printable(message.as_ref())).as_bytes());
}
