//! The agent on real JVMs: what it records, and how it starts and stops.

mod budgets;
mod jcmd;
mod manners;
mod recording;
mod walker;
