//! The collapsed format.

use std::io::Write;

use anyhow::{Result, bail};

use crate::profile::Profile;

pub fn write(_profile: &Profile, _out: &mut dyn Write) -> Result<()> {
    bail!("this format is not built yet")
}
