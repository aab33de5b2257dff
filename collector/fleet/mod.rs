//! Sends profiles and metrics on from the collector.

use std::path::Path;

use anyhow::Result;
use heapsip_proto::wire::Batch;

#[derive(clap::Args)]
#[group(id = "fleet")]
pub struct Args {}

/// Shared by the threads that serve JVMs.
pub struct Fleet {}

/// One connected JVM. It leaves the metrics when dropped.
pub struct Member {}

impl Args {
    /// Checks the options and starts what they ask for. The spool goes under `directory`.
    pub fn start(self, _directory: &Path) -> Result<Fleet> {
        Ok(Fleet {})
    }
}

impl Fleet {
    /// `pid` is the JVM's as the collector sees it.
    pub fn join(&self, _pid: u32) -> Member {
        Member {}
    }

    /// Spools a copy of the capture of one JVM's finished period, if there is a server. It never waits for
    /// the network.
    pub fn push(&self, _capture: &Path, _pid: u32) -> Result<()> {
        Ok(())
    }

    /// Gives what is spooled a last, short chance to leave.
    pub fn finish(&self) {}
}

impl Member {
    pub fn observe(&self, _batch: &Batch) {}
}
