//! One request to Pyroscope or an OTLP receiver, and what its answer means.

use std::io::Read;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use prost::Message;
use ureq::Agent;
use ureq::http::{HeaderValue, Response};
use ureq::tls::{PemItem, RootCerts, TlsConfig, parse_pem};

use super::credentials::Authorization;
use super::{Credentials, Endpoint, Labels, Protocol};
use crate::formats::{otlp, pprof};
use crate::profile::Profile;

const TIMEOUT: Duration = Duration::from_secs(30);
const LONGEST_ANSWER: u64 = 64 << 10;
const LONGEST_REASON: usize = 400;

/// What a server takes by default, with room to spare. Sizes are before compression.
pub struct Limits {
    pub bytes: usize,
    pub rows: usize,
    pub depth: Option<usize>,
    pub bytes_per_second: f64,
}

/// Its limits are 4 MiB a profile, and 4 MiB a second in bursts of 2 MiB.
const PYROSCOPE: Limits = Limits { bytes: 1 << 20, rows: 16_000, depth: Some(1000), bytes_per_second: 3e6 };
/// A collector may pass a request on over gRPC, whose limit is 4 MiB.
const OTLP: Limits = Limits { bytes: 3 << 20, rows: 50_000, depth: None, bytes_per_second: f64::INFINITY };

pub struct Client {
    agent: Agent,
    pub endpoint: Endpoint,
    labels: Labels,
    credentials: Option<Credentials>,
    tenant: Option<HeaderValue>,
}

pub struct Request {
    query: Vec<(&'static str, String)>,
    gzipped: Vec<u8>,
    /// Before compression.
    pub bytes: usize,
}

#[derive(Debug, PartialEq)]
pub enum Answer {
    /// Perhaps with a warning.
    Taken(Option<String>),
    Later {
        reason: String,
        wait: Option<Duration>,
    },
    TooLarge(String),
    Refused(String),
}

impl Client {
    pub fn new(
        endpoint: Endpoint,
        labels: Labels,
        credentials: Option<Credentials>,
        tenant: Option<&str>,
        authority: Option<&Path>,
    ) -> Result<Client> {
        let roots =
            authority.map(|path| roots(path).with_context(|| format!("cannot use {}", path.display())));
        let tls = TlsConfig::builder().root_certs(roots.transpose()?.unwrap_or(RootCerts::PlatformVerifier));
        // A redirect would take names and credentials to a place that the user did not choose.
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .max_redirects(0)
            .proxy(ureq::Proxy::try_from_env().filter(|_| !endpoint.loopback))
            .http_status_as_error(false)
            .timeout_global(Some(TIMEOUT))
            .user_agent(concat!("heapsip/", env!("CARGO_PKG_VERSION")));
        let tenant = tenant.map(|tenant| tenant.trim().parse()).transpose();
        let tenant = tenant.ok().context("--push-tenant must be one line of plain text")?;
        Ok(Client { agent: config.build().into(), endpoint, labels, credentials, tenant })
    }

    pub fn limits(&self) -> Limits {
        if self.endpoint.protocol == Protocol::Otlp { OTLP } else { PYROSCOPE }
    }

    pub fn encode(&self, part: &Profile, pid: u32) -> Result<Request> {
        let recording = part.recordings.first().context("it has no header")?;
        let (mut gzipped, mut query) = (Vec::new(), Vec::new());
        if self.endpoint.protocol == Protocol::Otlp {
            let mut out = GzEncoder::new(&mut gzipped, Compression::fast());
            otlp::write_with(part, &self.labels.otlp_attributes(&recording.header, pid), &mut out)?;
            out.finish()?;
        } else {
            pprof::write(part, &mut gzipped)?;
            let (from, micros) = (recording.window_start(), recording.duration_micros());
            query.extend([
                ("name", self.labels.pyroscope_series(&recording.header, pid)),
                ("from", (from / 1_000_000).to_string()),
                ("until", from.saturating_add(micros).div_ceil(1_000_000).to_string()),
                ("format", "pprof".into()),
                ("spyName", "heapsip".into()),
            ]);
        }
        // Gzip ends with the length of what it holds.
        let bytes = gzipped.last_chunk().map_or(0, |&length| u32::from_le_bytes(length) as usize);
        Ok(Request { query, gzipped, bytes })
    }

    pub fn send(&self, request: &Request) -> Answer {
        let attempt = || self.post(request, self.credentials.as_ref().map(Credentials::read).transpose()?);
        attempt().unwrap_or_else(|error| Answer::Later { reason: format!("{error:#}"), wait: None })
    }

    fn post(&self, request: &Request, authorization: Option<Authorization>) -> Result<Answer> {
        let protocol = self.endpoint.protocol;
        let post = self.agent.post(&self.endpoint.url).query_pairs(request.query.iter().map(|(k, v)| (k, v)));
        let mut post = match protocol {
            Protocol::Otlp => post.content_type("application/x-protobuf").header("Content-Encoding", "gzip"),
            Protocol::Pyroscope => post.content_type("application/octet-stream"),
        };
        if let Some(authorization) = &authorization {
            post = post.header("Authorization", &authorization.header);
        }
        if let Some(tenant) = &self.tenant {
            post = post.header("X-Scope-OrgID", tenant);
        }
        let response = post.send(&request.gzipped)?.map(|body| {
            // The status has settled the matter, even if the body breaks off.
            let mut bytes = Vec::new();
            let _ = body.into_reader().take(LONGEST_ANSWER).read_to_end(&mut bytes);
            bytes
        });
        Ok(Answer::of(protocol, &response, authorization.as_ref()))
    }
}

impl Answer {
    fn of(protocol: Protocol, response: &Response<Vec<u8>>, authorization: Option<&Authorization>) -> Answer {
        let (status, body) = (response.status(), response.body().as_slice());
        let quoted = |text: String| {
            let text = authorization.map_or(text.clone(), |authorization| authorization.redact(text));
            text.trim().chars().take(LONGEST_REASON).collect::<String>()
        };
        let otlp = protocol == Protocol::Otlp;
        if status.is_success() {
            let partial =
                otlp::Response::decode(body).ok().filter(|_| otlp).unwrap_or_default().partial_success;
            let message = quoted(partial.error_message);
            return match partial.rejected_profiles {
                0 => Answer::Taken(Some(message).filter(|message| !message.is_empty())),
                rejected => Answer::Refused(format!("it rejected {rejected} of the profiles: {message}")),
            };
        }
        let message = otlp::Status::decode(body).ok().filter(|_| otlp).map(|status| status.message);
        let message = message.unwrap_or_else(|| String::from_utf8_lossy(body).into());
        let says_too_large = ["too large", "exceeds"].iter().any(|words| message.contains(words));
        let reason = format!("{status} {}", quoted(message)).trim_end().into();
        let retry_after = response.headers().get("Retry-After").and_then(|value| value.to_str().ok());
        let wait = retry_after.and_then(|seconds| seconds.trim().parse().ok()).map(Duration::from_secs);
        match (protocol, status.as_u16()) {
            (_, 413) => Answer::TooLarge(reason),
            (_, 400 | 422) if says_too_large => Answer::TooLarge(reason),
            (Protocol::Otlp, 429 | 502..=504) => Answer::Later { reason, wait },
            (Protocol::Otlp, _) | (Protocol::Pyroscope, 400 | 422) => Answer::Refused(reason),
            // Also wrong credentials or a wrong path: the profile is good, and can wait until they are put right.
            (Protocol::Pyroscope, _) => Answer::Later { reason, wait },
        }
    }
}

fn roots(path: &Path) -> Result<RootCerts> {
    let mut certificates = Vec::new();
    for item in parse_pem(std::fs::read_to_string(path)?.trim_start_matches('\u{feff}').as_bytes()) {
        if let PemItem::Certificate(certificate) = item? {
            certificates.push(certificate);
        }
    }
    ensure!(!certificates.is_empty(), "it holds no PEM certificate");
    Ok(certificates.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(protocol: Protocol, status: u16, body: &[u8]) -> Answer {
        let response = Response::builder().status(status).header("Retry-After", "7").body(body.to_vec());
        Answer::of(protocol, &response.unwrap(), None)
    }

    #[test]
    fn each_protocol_has_its_own_retries() {
        let retried = |protocol| {
            let statuses = [400, 401, 408, 413, 422, 429, 500, 502, 503, 504].into_iter();
            let waits = |status: &u16| matches!(answer(protocol, *status, b""), Answer::Later { wait: Some(wait), .. } if wait.as_secs() == 7);
            statuses.filter(waits).collect::<Vec<_>>()
        };
        assert_eq!(retried(Protocol::Otlp), [429, 502, 503, 504]);
        assert_eq!(retried(Protocol::Pyroscope), [401, 408, 429, 500, 502, 503, 504]);
    }

    #[test]
    fn a_partial_success_is_reported_and_not_retried() {
        assert_eq!(answer(Protocol::Otlp, 200, b""), Answer::Taken(None));
        assert_eq!(answer(Protocol::Otlp, 200, b"\x0a\x05\x12\x03old"), Answer::Taken(Some("old".into())));
        let refused = Answer::Refused("it rejected 2 of the profiles: old".into());
        assert_eq!(answer(Protocol::Otlp, 200, b"\x0a\x07\x08\x02\x12\x03old"), refused);
    }
}
