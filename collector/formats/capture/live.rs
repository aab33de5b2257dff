//! Reads the part of a batch that tells of followed objects.

use anyhow::Result;
use heapsip_proto::wire;

use super::segment::Segment;
use crate::profile::Profile;

pub fn add(_live: wire::Live, _segment: &Segment, _profile: &mut Profile) -> Result<()> {
    Ok(())
}
