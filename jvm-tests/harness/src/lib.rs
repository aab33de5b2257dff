//! Starts real JVMs and the `heapsip` command, for tests and benchmarks.

mod heapsip;
mod jdk;
mod process;
mod tools;

pub use heapsip::{agent_flag, agent_path, heapsip, report, row_bytes};
pub use jdk::{Jdk, jdks};
pub use process::{Run, Running, Usage, eventually, measure};
pub use tools::{async_profiler, cached, have, maven, project, require};
