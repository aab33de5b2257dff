//! OpenTelemetry profiles: one `ExportProfilesServiceRequest`, with the sample types and leaves of pprof.

mod dictionary;
mod messages;

use std::io::Write;

use anyhow::Result;
use prost::Message;
use prost::encoding::{WireType, encode_key, encode_varint, message};

use super::pprof::contents::{self, Window};
use crate::profile::Profile;
use dictionary::Tables;
use messages::{AnyValue, DICTIONARY, KeyValue, RESOURCE_PROFILES, ResourceProfiles, STACK_TABLE};
pub use messages::{Response, Status};

/// The one attribute whose value is a number.
pub const PROCESS_ID: &str = "process.pid";
pub const SERVICE_NAME: &str = "service.name";

pub fn write(profile: &Profile, out: &mut dyn Write) -> Result<()> {
    let header = profile.recordings.first().map(|recording| &recording.header);
    let service = header.map_or("java", default_service);
    write_with(profile, &[(SERVICE_NAME.into(), service.into())], out)
}

/// The name of a JVM's service, unless the user gives one.
pub fn default_service(header: &heapsip_proto::wire::Header) -> &str {
    header.jvm.as_ref().map(|jvm| jvm.main_class.as_str()).filter(|name| !name.is_empty()).unwrap_or("java")
}

/// `attributes` describe the resource.
pub fn write_with(profile: &Profile, attributes: &[(String, String)], out: &mut dyn Write) -> Result<()> {
    let (mut tables, window) = (Tables::new(profile), Window::of(profile));
    let mut profiles = Vec::new();
    for (types, sums) in contents::sample_types(profile).chunks(2).zip(contents::sums(profile)) {
        // Readers show the first profile, so the weight goes before the count.
        for column in [1, 0] {
            let samples = sums.iter().map(|&(stack, class, sum)| messages::Sample {
                stack_index: tables.stack(stack, class),
                values: vec![contents::values(profile.event, sum)[column]],
            });
            profiles.push(messages::Profile {
                samples: samples.collect(),
                sample_type: tables.value_type(types[column]),
                time_unix_nano: window.time_nanos as u64,
                duration_nano: window.duration_nanos as u64,
                period_type: tables.value_type(window.period_type),
                period: window.period,
            });
        }
    }
    let scope = messages::Scope { name: "heapsip".into(), version: env!("CARGO_PKG_VERSION").into() };
    let resource = ResourceProfiles {
        resource: messages::Resource { attributes: attributes.iter().map(attribute).collect() },
        scope_profiles: vec![messages::ScopeProfiles { scope, profiles }],
    };
    let mut encoded = Vec::new();
    message::encode(RESOURCE_PROFILES, &resource, &mut encoded);
    drop(resource);

    let (dictionary, stacks) = tables.finish();
    let mut length = dictionary.encoded_len();
    stacks.each(|stack| {
        length += message::encoded_len(STACK_TABLE, stack);
        Ok(())
    })?;
    encode_key(DICTIONARY, WireType::LengthDelimited, &mut encoded);
    encode_varint(length as u64, &mut encoded);
    dictionary.encode(&mut encoded)?;
    out.write_all(&encoded)?;
    Ok(stacks.each(|stack| {
        encoded.clear();
        message::encode(STACK_TABLE, stack, &mut encoded);
        out.write_all(&encoded)
    })?)
}

fn attribute((key, text): &(String, String)) -> KeyValue {
    let int_value = text.parse().ok().filter(|_| key == PROCESS_ID);
    KeyValue {
        key: key.clone(),
        value: AnyValue { string_value: int_value.is_none().then(|| text.clone()), int_value },
    }
}
