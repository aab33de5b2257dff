//! Starts real JVMs and the `heapsip` command, for tests and benchmarks.

mod collector;
mod heapsip;
mod jdk;
mod kotlin;
mod process;
mod profilers;
mod puppet;
mod stress;
mod tools;

pub use collector::{Collector, files_ending};
pub use heapsip::{agent_flag, agent_path, agent_status, ask_agent, heapsip, report, row_bytes};
pub use jdk::{Jdk, jdks};
pub use kotlin::kotlin;
pub use process::{Run, Running, Usage, eventually, measure};
pub use profilers::{Profiler, median};
pub use puppet::{MIB, Puppet, assert_near};
pub use stress::{COLLECTORS, COMPILERS};
pub use tools::{async_profiler, cached, have, maven, project, require};
