//! Kotlin's line maps (JSR 45). Code inlined into a method gets line numbers past the end of its file; the
//! `Kotlin` stratum tells where that code was written, and `KotlinDebug` which line called it.

use foldhash::HashMap;

use crate::profile::bounded_name;

/// Kotlin gives this class to code that has no source.
const NO_SOURCE: &str = "kotlin.jvm.internal.FakeKt";

#[derive(Debug, Default)]
pub struct SourceMap {
    written: Stratum,
    called: Stratum,
}

#[derive(Debug, PartialEq)]
pub struct Inlined<'a> {
    /// The line of the enclosing method; 0 if unknown.
    pub call_line: u32,
    /// Where the code was written, if anywhere, and on which line.
    pub source: Option<(&'a File, u32)>,
}

#[derive(Debug, Default, PartialEq)]
pub struct File {
    pub name: String,
    pub class: String,
}

#[derive(Debug, Default)]
struct Stratum {
    files: HashMap<u32, File>,
    /// In order of `output`.
    ranges: Vec<Range>,
}

/// `lines` source lines from `input` on, each of which takes `step` numbers from `output` on.
#[derive(Debug)]
struct Range {
    file: u32,
    input: u32,
    lines: u32,
    output: u32,
    step: u32,
}

impl SourceMap {
    /// None for a malformed map, or another language's.
    pub fn parse(text: &str) -> Option<SourceMap> {
        let mut lines = text.lines().map(str::trim);
        if (lines.next()?, lines.nth(1)?) != ("SMAP", "Kotlin") {
            return None;
        }
        let (mut map, mut name, mut section) = (SourceMap::default(), "", "");
        while let Some(line) = lines.next() {
            if line.starts_with('*') {
                section = line;
                name = line.strip_prefix("*S").map_or(name, str::trim);
                continue;
            }
            let stratum = match name {
                "Kotlin" => &mut map.written,
                "KotlinDebug" => &mut map.called,
                _ => continue,
            };
            match section {
                _ if line.is_empty() => {}
                "*F" => {
                    let (id, name) = line.trim_start_matches(['+', ' ']).split_once(' ')?;
                    let class = if line.starts_with('+') { lines.next()?.trim() } else { name };
                    let file =
                        File { name: bounded_name(name), class: bounded_name(class.replace('/', ".")) };
                    stratum.files.insert(id.parse().ok()?, file);
                }
                "*L" => {
                    let previous_file = stratum.ranges.last().map_or(0, |range| range.file);
                    stratum.ranges.push(Range::parse(line, previous_file)?);
                }
                _ => {}
            }
        }
        for stratum in [&mut map.written, &mut map.called] {
            stratum.ranges.sort_by_key(|range| range.output);
        }
        Some(map)
    }

    /// None if the line is the method's own.
    pub fn inlined(&self, line: u32) -> Option<Inlined<'_>> {
        let (range, source_line) = self.written.find(line)?;
        if range.file == 1 && source_line == line {
            return None;
        }
        let file = self.written.files.get(&range.file).filter(|file| file.class != NO_SOURCE);
        let call_line = self.called.find(line).map_or(0, |(_, line)| line);
        Some(Inlined { call_line, source: file.map(|file| (file, source_line)) })
    }
}

impl Stratum {
    fn find(&self, line: u32) -> Option<(&Range, u32)> {
        let range = self.ranges[..self.ranges.partition_point(|range| range.output <= line)].last()?;
        let offset = (line - range.output).checked_div(range.step).filter(|&offset| offset < range.lines)?;
        Some((range, range.input.checked_add(offset)?))
    }
}

impl Range {
    /// `input[#file][,lines]:output[,step]`
    fn parse(text: &str, previous_file: u32) -> Option<Range> {
        fn split(text: &str, separator: char, default: u32) -> Option<(&str, u32)> {
            let Some((head, number)) = text.split_once(separator) else { return Some((text, default)) };
            Some((head, number.parse().ok()?))
        }
        let (input, output) = text.split_once(':')?;
        let ((input, lines), (output, step)) = (split(input, ',', 1)?, split(output, ',', 1)?);
        let (input, file) = split(input, '#', previous_file)?;
        Some(Range { file, input: input.parse().ok()?, lines, output: output.parse().ok()?, step })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const MAP: &str = "SMAP\nCart.kt\nKotlin\n*S Kotlin\n*F\n+ 1 Cart.kt\ncom/acme/CartKt\n+ 2 Lists.kt\n\
        kotlin/ListsKt\n+ 3 fake.kt\nkotlin/jvm/internal/FakeKt\n*L\n1#1,20:1\n1549#2:21\n1620,3:22\n1#3:25\n\
        *S KotlinDebug\n*F\n+ 1 Cart.kt\ncom/acme/CartKt\n*L\n10#1:21\n12#1:22,3\n*E\n";

    #[test]
    fn an_inlined_line_has_a_source_and_a_call() {
        for text in [MAP.into(), MAP.replace('\n', "\r\n")] {
            let map = SourceMap::parse(&text).unwrap();
            let lists = File { name: "Lists.kt".into(), class: "kotlin.ListsKt".into() };
            assert_eq!(map.inlined(21), Some(Inlined { call_line: 10, source: Some((&lists, 1549)) }));
            assert_eq!(map.inlined(24), Some(Inlined { call_line: 12, source: Some((&lists, 1622)) }));
            assert_eq!(map.inlined(25), Some(Inlined { call_line: 0, source: None }));
            assert_eq!([0, 20, 26].map(|line| map.inlined(line)), [None, None, None]);
        }
        assert!(SourceMap::parse(&MAP.replace("Kotlin", "JSP")).is_none());
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn any_range_maps_only_its_own_lines(
            numbers in prop::array::uniform5(prop::sample::select(vec![0, 1, 2, 30, u32::MAX - 1, u32::MAX]))
        ) {
            let [input, lines, output, step, line] = numbers;
            let text = format!("SMAP\na\nKotlin\n*S Kotlin\n*F\n2 b\n*L\n{input}#2,{lines}:{output},{step}");
            if let Some(inlined) = SourceMap::parse(&text).unwrap().inlined(line) {
                prop_assert!(line >= output && inlined.source.unwrap().1 - input < lines);
            }
        }
    }
}
