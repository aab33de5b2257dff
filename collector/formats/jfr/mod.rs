//! JFR recordings, in and out.

use std::io::Write;

use anyhow::{Result, bail};

use crate::profile::Profile;

pub fn write(_profile: &Profile, _out: &mut dyn Write) -> Result<()> {
    bail!("this format is not built yet")
}

pub const MAGIC: &[u8] = b"FLR\0";

pub fn read(_input: impl std::io::Read, _profile: &mut Profile) -> Result<()> {
    bail!("this format is not built yet")
}
