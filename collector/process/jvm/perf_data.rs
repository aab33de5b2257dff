//! The counters that HotSpot publishes in `hsperfdata_USER/PID`.

const MAGIC: [u8; 4] = [0xca, 0xfe, 0xc0, 0xc0];
const FIRST_ENTRY_AT: usize = 24;

/// The value of a counter that holds text. The JVM's user can write anything here.
pub fn text(data: &[u8], name: &str) -> Option<String> {
    let word = |bytes: &[u8], at: usize| Some(u32::from_ne_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let mut rest = data.get(word(data, FIRST_ENTRY_AT)?..).filter(|_| data.starts_with(&MAGIC))?;
    loop {
        // An entry starts with its length and its name's offset, and has its value's offset at 16.
        let entry = rest.split_off(..word(rest, 0)?)?;
        let string = |at: usize| entry.get(word(entry, at)?..)?.split(|&byte| byte == 0).next();
        if string(4)? == name.as_bytes() {
            return Some(String::from_utf8_lossy(string(16)?).into_owned());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_counter_is_found_and_no_damage_panics_or_loops() {
        let words = |words: &[u32]| words.iter().flat_map(|word| word.to_ne_bytes()).collect::<Vec<_>>();
        let entry = |text: &[u8; 8]| [&words(&[28, 20, 4, 0, 24]), &text[..]].concat();
        let prologue = [&MAGIC[..], &words(&[0, 0, 0, 0, 0, 32, 2])].concat();
        let data = [prologue, entry(b"one\0abc\0"), entry(b"two\0xyz\0")].concat();
        assert_eq!(text(&data, "two").as_deref(), Some("xyz"));
        for at in 0..data.len() {
            for byte in [0, 1, 255] {
                let mut damaged = data.clone();
                damaged[at] = byte;
                assert_eq!(text(&damaged, "three"), None);
            }
        }
    }
}
