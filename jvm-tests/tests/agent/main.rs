//! The agent on real JVMs: what it records, and how it starts and stops.

mod budgets;
mod jcmd;
mod recording;
mod walker;
