//! JFR chunks that no recorder would write.

const HEADER_LEN: usize = 68;
pub const METADATA_EVENT: u64 = 0;
const CHECKPOINT_EVENT: u64 = 1;

/// A name, and fields as their name, type and a further attribute. Ids count from 10.
pub type Class<'a> = (&'a str, &'a [(&'a str, u64, &'a str)]);

/// For values below 2^56, where JFR's encoding is protobuf's.
pub fn numbers(values: &[u64]) -> Vec<u8> {
    let mut bytes = Vec::new();
    values.iter().for_each(|&value| prost::encoding::encode_varint(value, &mut bytes));
    bytes
}

pub fn text(text: &str) -> Vec<u8> {
    const UTF8: u64 = 3;
    [numbers(&[UTF8, text.len() as u64]), text.into()].concat()
}

pub fn event(id: u64, fields: &[Vec<u8>]) -> Vec<u8> {
    let body = [numbers(&[id]), fields.concat()].concat();
    // The size counts its own bytes, so it is padded to four.
    let size = body.len() + 4;
    let size = [size | 0x80, size >> 7 | 0x80, size >> 14 | 0x80, size >> 21].map(|byte| byte as u8);
    [&size[..], &body].concat()
}

/// Each entry is a key and its value.
pub fn constants(class: u64, entries: &[Vec<u8>]) -> Vec<u8> {
    event(CHECKPOINT_EVENT, &[numbers(&[0, 0, 0, 0, 1, class, entries.len() as u64]), entries.concat()])
}

pub fn metadata(classes: &[Class]) -> Vec<u8> {
    let (mut strings, mut tree) = (Vec::new(), Vec::new());
    let mut element = |name: &str, attributes: &[&str], children: usize| {
        tree.extend([strings.len() as u64, attributes.len() as u64 / 2]);
        strings.push(text(name));
        for attribute in attributes {
            tree.push(strings.len() as u64);
            strings.push(text(attribute));
        }
        tree.push(children as u64);
    };
    element("root", &[], 1);
    element("metadata", &[], classes.len());
    for (id, (name, fields)) in (10..).zip(classes) {
        element("class", &["id", &id.to_string(), "name", name], fields.len());
        for (name, class, attribute) in *fields {
            let value = if *attribute == "dimension" { "1" } else { "true" };
            element("field", &["name", name, "class", &class.to_string(), attribute, value], 0);
        }
    }
    event(METADATA_EVENT, &[numbers(&[0, 0, 0, strings.len() as u64]), strings.concat(), numbers(&tree)])
}

pub fn chunk(events: &[Vec<u8>]) -> Vec<u8> {
    let body = events.concat();
    [header((HEADER_LEN + body.len()) as u64), body].concat()
}

pub fn header(chunk_len: u64) -> Vec<u8> {
    let words = [chunk_len, 1, 1, 0, 1, 0, 1].map(u64::to_be_bytes);
    [b"FLR\0\0\x02\0\0", words.as_flattened(), &[0, 0, 0, 1]].concat()
}
