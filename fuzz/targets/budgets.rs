//! Budget files. One that is saved with CRLF and a byte-order mark must mean the same.
#![no_main]

use heapsip::gate::budgets::Budgets;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(plain) = Budgets::parse(data) else { return };
    // A string of many lines would hold the new line ends.
    let plain_text =
        |text: &&str| !["\r", "\0", "\u{feff}", "'''", "\"\"\""].iter().any(|odd| text.contains(odd));
    if let Some(text) = str::from_utf8(data).ok().filter(plain_text) {
        let saved = Budgets::parse(format!("\u{feff}{}", text.replace('\n', "\r\n")).as_bytes()).unwrap();
        assert_eq!(format!("{saved:?}"), format!("{plain:?}"));
    }
});
