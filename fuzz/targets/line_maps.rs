//! Kotlin's line maps, asked for each number that they mention and its neighbours.
#![no_main]

use std::hint::black_box;

use heapsip::formats::capture::source_map::SourceMap;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(map) = SourceMap::parse(text) else { return };
    for line in text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<u32>) {
        black_box([line.wrapping_sub(1), line, line.wrapping_add(1)].map(|line| map.inlined(line)));
    }
});
