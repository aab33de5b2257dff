//! The document around the data. Nothing from a JVM reaches it except inside base64.

use std::io::Write;

use anyhow::Result;
use base64::display::Base64Display;
use base64::prelude::{BASE64_STANDARD, Engine};
use ring::digest::{SHA256, digest};

const BODY: &str = include_str!("page/page.html");
const STYLE: &str =
    concat!(include_str!("page/theme.css"), include_str!("page/layout.css"), include_str!("page/table.css"));

/// Each after those that it imports.
const MODULES: [&str; 15] = [
    include_str!("page/payload.js"),
    include_str!("page/format.js"),
    include_str!("page/dom.js"),
    include_str!("page/stacks.js"),
    include_str!("page/branch.js"),
    include_str!("page/choice.js"),
    include_str!("page/figures.js"),
    include_str!("page/table.js"),
    include_str!("page/flame.js"),
    include_str!("page/tree.js"),
    include_str!("page/methods.js"),
    include_str!("page/types.js"),
    include_str!("page/memory.js"),
    include_str!("page/timeline.js"),
    include_str!("page/main.js"),
];

pub fn write(payload: &[u8], out: &mut dyn Write) -> Result<()> {
    // A browser hashes what it has parsed, and by then line ends are LF.
    let (script, style) = (script(), STYLE.replace('\r', ""));
    let [script_hash, style_hash] =
        [&script, &style].map(|text| BASE64_STANDARD.encode(digest(&SHA256, text.as_bytes())));
    let payload = Base64Display::new(payload, &BASE64_STANDARD);
    write!(
        out,
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-{script_hash}'; style-src 'sha256-{style_hash}'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>heapsip</title>
<style>{style}</style>
{BODY}<script id="payload" type="text/plain">{payload}</script>
<script type="module">{script}</script>
</html>
"#
    )?;
    Ok(())
}

/// The modules as one, in which they need no imports.
fn script() -> String {
    let mut in_import = false;
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| {
        let dropped = in_import || line.starts_with("import ");
        in_import = dropped && !line.ends_with(';');
        !dropped
    });
    lines.flat_map(|line| [line, "\n"]).collect()
}
