//! What tells one JVM's profiles from another's, in each protocol's spelling.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use heapsip_proto::wire::Header;

use super::Protocol;
use crate::formats::otlp;

/// Of Pyroscope's 30, the rest are heapsip's and those that the server adds.
const MOST_LABELS: usize = 20;
const LONGEST_TEXT: usize = 1024;
/// They delimit Pyroscope's series names, which have no escapes.
const DELIMITERS: [char; 4] = ['{', '}', ',', '='];

pub struct Labels {
    service: Option<String>,
    given: BTreeMap<String, String>,
    host: String,
}

pub fn parse(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE, such as env=prod")?;
    let (name, value) = (name.trim(), value.trim());
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_.".contains(c));
    if !is_name {
        Err("a name starts with a letter, and has only letters, digits, _ and .".into())
    } else if name.replace('_', ".") == otlp::SERVICE_NAME {
        Err("name the service with --service".into())
    } else if value.is_empty() || value.len().max(name.len()) > LONGEST_TEXT {
        Err(format!("a name and a value each have 1 to {LONGEST_TEXT} bytes"))
    } else {
        Ok((name.into(), value.into()))
    }
}

/// The collector sees no pid for a JVM outside its own namespace.
pub fn process_id(header: &Header, peer_pid: u32) -> u32 {
    if peer_pid == 0 { header.pid } else { peer_pid }
}

impl Labels {
    pub fn new(protocol: Protocol, service: Option<String>, pairs: Vec<(String, String)>) -> Result<Labels> {
        let pyroscope = protocol == Protocol::Pyroscope;
        let mut given = BTreeMap::new();
        for (name, value) in pairs {
            ensure!(
                !(pyroscope && value.contains(DELIMITERS)),
                "Pyroscope takes none of {{ }} , = in the value of label {name}; give --label once per label"
            );
            let spelt = if pyroscope { name.replace('.', "_") } else { name.clone() };
            ensure!(given.insert(spelt, value).is_none(), "label {name} is given twice");
        }
        if pyroscope {
            ensure!(given.len() <= MOST_LABELS, "Pyroscope has room for {MOST_LABELS} labels");
            ensure!(
                service.as_ref().is_none_or(|name| *name == series_word(name)),
                "Pyroscope takes only letters, digits and _ . - / in a --service name"
            );
        }
        Ok(Labels { service, given, host: rustix::system::uname().nodename().to_string_lossy().into() })
    }

    /// `checkout{env=prod,host=web-1,pid=42}`
    pub fn pyroscope_series(&self, header: &Header, peer_pid: u32) -> String {
        let own = [("host", series_word(&self.host)), ("pid", process_id(header, peer_pid).to_string())];
        let pairs: Vec<_> = self.with(own).iter().map(|(name, value)| format!("{name}={value}")).collect();
        format!("{}{{{}}}", series_word(self.service(header)), pairs.join(","))
    }

    pub fn otlp_attributes(&self, header: &Header, peer_pid: u32) -> Vec<(String, String)> {
        self.with([
            (otlp::SERVICE_NAME, self.service(header).into()),
            ("service.instance.id", format!("{:016x}", header.recording)),
            ("host.name", self.host.clone()),
            (otlp::PROCESS_ID, process_id(header, peer_pid).to_string()),
        ])
    }

    fn service<'a>(&'a self, header: &'a Header) -> &'a str {
        self.service.as_deref().unwrap_or(otlp::default_service(header))
    }

    /// The user's labels take the place of heapsip's own of the same name.
    fn with(&self, own: impl IntoIterator<Item = (&'static str, String)>) -> Vec<(String, String)> {
        let own =
            own.into_iter().map(|(name, value)| (name.into(), value)).filter(|(_, value)| !value.is_empty());
        own.chain(self.given.clone()).collect::<BTreeMap<_, _>>().into_iter().collect()
    }
}

fn series_word(text: &str) -> String {
    let allowed = |c: char| if c.is_ascii_alphanumeric() || "_.-/".contains(c) { c } else { '_' };
    text.chars().take(LONGEST_TEXT).map(allowed).collect()
}

#[cfg(test)]
mod tests {
    use heapsip_proto::wire::Jvm;

    use super::*;

    #[test]
    fn a_main_class_cannot_add_labels() {
        let given = [" host = web-1 ", "k8s.pod=a b"].map(|text| parse(text).unwrap());
        let labels = Labels::new(Protocol::Pyroscope, None, given.into()).unwrap();
        let jvm = Jvm { main_class: "App{env=x}$1".into(), ..Jvm::default() };
        let header = Header { pid: 7, jvm: Some(jvm), ..Header::default() };
        assert_eq!(labels.pyroscope_series(&header, 0), "App_env_x__1{host=web-1,k8s_pod=a b,pid=7}");
    }

    #[test]
    fn labels_that_a_server_would_refuse_are_refused_first() {
        for text in ["env", "=x", "env=", "__name__=x", "a-b=x", "service_name=x"] {
            assert!(parse(text).is_err(), "{text}");
        }
        let check = |protocol, texts: &[&str]| {
            Labels::new(protocol, None, texts.iter().map(|text| parse(text).unwrap()).collect()).is_ok()
        };
        for texts in [&["a=1,b=2"][..], &["a.b=1", "a_b=2"]] {
            assert!(!check(Protocol::Pyroscope, texts) && check(Protocol::Otlp, texts), "{texts:?}");
        }
    }
}
