//! JFR recordings.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if data.starts_with(heapsip::formats::jfr::MAGIC) {
        heapsip_fuzz::report(data);
    }
});
