//! Where profiles go. No error repeats the URL, which may hold a secret by mistake.

use std::net::IpAddr;

use anyhow::{Context, Result, bail, ensure};
use ureq::http::Uri;

use super::credentials::VARIABLE;

const OTLP_PATH: &str = "/v1development/profiles";
const PYROSCOPE_PATH: &str = "/ingest";
const OTLP_HTTP_PORT: u16 = 4318;
const OTLP_GRPC_PORT: u16 = 4317;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Protocol {
    Pyroscope,
    Otlp,
}

#[derive(Debug)]
pub struct Endpoint {
    pub protocol: Protocol,
    pub url: String,
    pub loopback: bool,
}

impl Endpoint {
    /// Takes a server's base URL, or the whole one.
    pub fn parse(text: &str, protocol: Option<Protocol>) -> Result<Endpoint> {
        ensure!(
            !text.contains(['@', '?', '#']),
            "the --push URL takes no credentials or query: put credentials in ${VARIABLE} or in a \
             --push-credentials file, and labels in --label"
        );
        let form = "--push takes a URL such as http://localhost:4040 or https://otel.example:4318";
        let uri: Uri = text.trim().parse().ok().context(form)?;
        let scheme = uri.scheme_str().map(str::to_lowercase);
        let (Some(scheme @ ("http" | "https")), Some(authority)) = (scheme.as_deref(), uri.authority())
        else {
            bail!(form);
        };
        let host = authority.host();
        ensure!(!host.is_empty() && (authority.port_u16().is_some() || authority.as_str() == host), form);
        ensure!(
            protocol.is_some() || uri.port_u16() != Some(OTLP_GRPC_PORT),
            "port {OTLP_GRPC_PORT} is OTLP's for gRPC, and heapsip speaks HTTP; push to port {OTLP_HTTP_PORT}"
        );
        let path = uri.path().trim_end_matches('/');
        let looks_like_otlp = path.ends_with(OTLP_PATH) || uri.port_u16() == Some(OTLP_HTTP_PORT);
        let protocol = protocol.unwrap_or(if looks_like_otlp { Protocol::Otlp } else { Protocol::Pyroscope });
        let ending = if protocol == Protocol::Otlp { OTLP_PATH } else { PYROSCOPE_PATH };
        let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
        Ok(Endpoint {
            protocol,
            url: format!("{scheme}://{authority}{}{ending}", path.strip_suffix(ending).unwrap_or(path)),
            loopback: host.eq_ignore_ascii_case("localhost")
                || address.is_ok_and(|address| address.is_loopback()),
        })
    }

    pub fn ensure_private(&self) -> Result<()> {
        ensure!(
            self.loopback || self.url.starts_with("https:"),
            "credentials would cross the network unencrypted; push to an https:// URL, or allow that with \
             --push-plaintext-credentials"
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Endpoint> {
        Endpoint::parse(text, None)
    }

    #[test]
    fn a_base_url_gets_its_protocols_path() {
        for (text, url, protocol) in [
            (" HTTP://localhost:4040/ ", "http://localhost:4040/ingest", Protocol::Pyroscope),
            ("https://localhost/a/ingest", "https://localhost/a/ingest", Protocol::Pyroscope),
            ("http://[::1]:4318", "http://[::1]:4318/v1development/profiles", Protocol::Otlp),
            (
                "http://127.0.0.1/v1development/profiles",
                "http://127.0.0.1/v1development/profiles",
                Protocol::Otlp,
            ),
        ] {
            let endpoint = parse(text).unwrap();
            assert_eq!((endpoint.url.as_str(), endpoint.protocol, endpoint.loopback), (url, protocol, true));
        }
    }

    #[test]
    fn a_wrong_url_is_explained_and_not_repeated() {
        for (text, cause) in [
            ("localhost:4040", "such as"),
            ("ftp://localhost", "such as"),
            ("http://localhost:99999", "such as"),
            ("http://localhost:4317", "gRPC"),
            ("http://me:secret@localhost", VARIABLE),
            ("http://localhost?key=secret", VARIABLE),
        ] {
            let error = parse(text).unwrap_err().to_string();
            assert!(error.contains(cause) && !error.contains("secret"), "{text}: {error}");
        }
    }

    #[test]
    fn only_https_and_loopback_are_private() {
        let private = |text| parse(text).unwrap().ensure_private().is_ok();
        assert!(private("http://localhost") && private("https://profiles.invalid"));
        assert!(!private("http://profiles.invalid") && !private("http://localhost.invalid"));
    }
}
