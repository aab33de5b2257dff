//! Follows sampled objects through garbage collections.

use std::sync::Arc;

use heapsip_proto::wire;

use crate::flush::Encoder;
use crate::jvm::{Jni, Object};
use crate::names::{Frame, Names};
use crate::sampling::Row;

/// The part that application threads use.
pub struct Gate;

/// Travels with its sample's row, which is then merged with no other.
pub struct Ticket;

/// The flusher's part.
pub struct Follower;

impl Gate {
    pub fn new(_jvm: &wire::Jvm, _memory_bytes: usize) -> Gate {
        Gate
    }

    /// Called once the sample is sure of a row. `stack` is leaf first.
    pub fn admit(
        &self,
        _jni: Jni<'_>,
        _object: Object<'_>,
        _size: u64,
        _class: &str,
        _stack: &[Frame],
    ) -> Option<Ticket> {
        None
    }
}

impl Follower {
    pub fn new(_gate: Arc<Gate>, _jni: Jni<'_>) -> Follower {
        Follower
    }

    /// Called for every row. `Encoder::own` gives names that outlast `names` and the segment.
    pub fn receive(&mut self, _row: &Row, _stack: &[Frame], _names: &Names, _ticket: Option<Ticket>) {}

    /// Called once per batch. `Encoder::define_owned` gives the ids to write.
    pub fn sweep(
        &mut self,
        _jni: Jni<'_>,
        _now: u64,
        _new_segment: bool,
        _encoder: &mut Encoder,
    ) -> wire::Live {
        wire::Live::default()
    }
}
