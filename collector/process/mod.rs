//! Everything that deals with running JVMs: launching them, attaching to them and receiving from them.

pub mod collect;
pub mod export;
pub mod flight_recorder;
pub mod jvm;
pub mod launch;
pub mod operations;
pub mod options;
pub mod session;
mod signals;
pub mod unpack;
pub mod users;

pub use crate::report::say;
