//! Collapsed stacks, as flame graph tools read them: methods from the root, the allocated class, and the bytes.

use std::io::Write;

use anyhow::Result;

use crate::profile::{FrameId, Id, Profile};
use crate::report::printable;
use crate::views::by_stack_and_class;

pub fn write(profile: &Profile, out: &mut dyn Write) -> Result<()> {
    let (names, frame_names) = profile.frame_names(false);
    let (stacks, merged) = profile.sampled_stacks(|frame| frame_names[frame.index()]);
    let names: Vec<String> = names.iter().map(|(_, name)| field(name)).collect();
    let classes: Vec<String> = profile.classes.iter().map(|(_, name)| field(name)).collect();
    let (mut line, mut path): (Vec<u8>, Vec<FrameId>) = Default::default();
    for (stack, class, sum) in by_stack_and_class(&profile.samples, |stack| merged[stack.index()]) {
        path.clear();
        path.extend(stacks.frames(stack));
        line.clear();
        for frame in path.iter().rev() {
            line.extend_from_slice(names[frame.index()].as_bytes());
        }
        line.extend_from_slice(classes[class.index()].as_bytes());
        if line.pop().is_none() {
            line.extend_from_slice(crate::profile::UNKNOWN.as_bytes());
        }
        writeln!(line, " {}", sum.weight)?;
        out.write_all(&line)?;
    }
    Ok(())
}

/// With its separator. The format has no escapes, so a name gives up its own semicolons.
fn field(name: &str) -> String {
    if name.is_empty() { String::new() } else { printable(name).replace(';', "_") + ";" }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::builder::Builder;

    #[test]
    fn lines_of_a_method_merge_and_names_cannot_break_a_line() {
        let mut builder = Builder::default();
        builder.sample("Main.main:1;Cart.total:2", "byte[]", 1000);
        builder.sample("Main.main:3;Cart.total:4", "byte[]", 500);
        builder.sample("Main.main:1", "a;b\nc", 7);
        builder.sample("[unattributed]", "", 9);
        let mut text = Vec::new();
        write(&builder.profile, &mut text).unwrap();
        let expected = "Main.main;a_b\\nc 7\nMain.main;Cart.total;byte[] 1500\n[unattributed] 9\n";
        assert_eq!(String::from_utf8(text).unwrap(), expected);
    }
}
