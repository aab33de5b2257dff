//! Capture files, damaged in their bytes or inside their checksums.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| heapsip_fuzz::report(data));

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    heapsip_fuzz::mutate_capture(data, size, max_size, seed)
});
