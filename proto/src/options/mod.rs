//! The one list of capture options, behind both `interval=512k` and `--interval 512k`.

mod definitions;
mod parser;

use std::time::Duration;

use crate::wire::Settings;
pub use definitions::{DEFINITIONS, Definition};
pub use parser::parse;

pub const MAX_INTERVAL: u64 = 1 << 30;
pub const MAX_MARK_LEN: usize = 200;
pub const DEFAULT_FILE: &str = "heapsip-%p.heapsip";

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Start(Options),
    Stop,
    Mark(String),
    /// Only open the control socket.
    Standby,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// `-agentpath`, or `heapsip run`.
    Launch,
    /// jcmd, or `heapsip attach`.
    Attach,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    File(String),
    Collector(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Walker {
    Fast,
    Jvmti,
    Verify,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub destination: Destination,
    pub overwrite: bool,
    pub interval: u64,
    /// None fixes the interval.
    pub overhead: Option<f64>,
    pub delay: Duration,
    pub duration: Option<Duration>,
    pub rotate: Option<Duration>,
    pub depth: usize,
    pub memory: usize,
    pub max_size: u64,
    pub live: bool,
    pub walker: Walker,
}

pub fn check_mark(name: &str) -> Result<(), String> {
    if name.is_empty() || name.len() > MAX_MARK_LEN {
        return Err(format!("a mark needs a name of 1 to {MAX_MARK_LEN} bytes"));
    }
    Ok(())
}

impl Options {
    pub fn settings(&self) -> Settings {
        let micros = |time: Option<Duration>| time.unwrap_or_default().as_micros() as u64;
        Settings {
            interval_bytes: self.interval,
            overhead: self.overhead.unwrap_or_default(),
            delay_micros: micros(Some(self.delay)),
            duration_micros: micros(self.duration),
            depth: self.depth as u32,
            memory_bytes: self.memory as u64,
            max_size_bytes: self.max_size,
            rotate_micros: micros(self.rotate),
            live: self.live,
            walker: format!("{:?}", self.walker).to_lowercase(),
        }
    }
}
