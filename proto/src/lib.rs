//! What the agent and the collector share: the schema, its framing, and the options.

#![forbid(unsafe_code)]

pub mod control;
pub mod files;
pub mod framing;
pub mod names;
pub mod options;
pub mod quantity;
pub mod stack_tree;

/// The messages of `schema/*.proto`.
pub mod wire {
    include!(concat!(env!("OUT_DIR"), "/heapsip.rs"));
}
