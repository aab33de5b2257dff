//! Names as people type them: `*` stands for any text, and all else for itself.

use std::fmt;
use std::str::FromStr;

use heapsip_proto::names::thread_group;
use regex_lite::{Regex, RegexBuilder};

#[derive(Clone, Debug)]
pub struct Pattern {
    text: String,
    whole: Regex,
    part: Regex,
}

impl FromStr for Pattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Pattern, String> {
        let text = text.trim();
        if text.is_empty() {
            return Err("the name is empty".into());
        }
        let body = text.split('*').map(regex_lite::escape).collect::<Vec<_>>().join(".*");
        let compile = |expression: &str| {
            let mut builder = RegexBuilder::new(expression);
            builder
                .case_insensitive(true)
                .dot_matches_new_line(true)
                .build()
                .map_err(|_| "the name is too long")
        };
        // Line 8 is not line 88.
        let ends_in_line = text.rsplit_once(':').is_some_and(|(_, line)| line.parse::<u32>().is_ok());
        let part = compile(&format!("{body}{}", if ends_in_line { "$" } else { "" }))?;
        Ok(Pattern { text: text.into(), whole: compile(&format!("^{body}$"))?, part })
    }
}

impl Pattern {
    /// By its own name or its pool's, with or without the last number: `io-8-exec-#` or `io-8-exec`.
    pub fn matches_thread(&self, name: &str) -> bool {
        [name, &thread_group(name)].iter().any(|name| {
            let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '#');
            let spellings = [*name, stem, stem.trim_end_matches(['-', '_', ' ']), &format!("{stem}#")];
            spellings.iter().any(|spelling| self.whole.is_match(spelling))
        })
    }

    /// With or without its package.
    pub fn matches_class(&self, name: &str) -> bool {
        self.whole.is_match(name) || name.rsplit_once('.').is_some_and(|(_, own)| self.whole.is_match(own))
    }

    pub fn matches_frame(&self, site: &str) -> bool {
        self.part.is_match(site)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}
