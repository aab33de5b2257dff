//! Everything that deals with running JVMs: launching them, attaching to them and receiving from them.

pub mod jvm;
pub mod operations;
pub mod options;
pub mod unpack;
pub mod users;
