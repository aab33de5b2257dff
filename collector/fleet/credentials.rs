//! The secret for a server. No message may show it.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};

pub const VARIABLE: &str = "HEAPSIP_PUSH_CREDENTIALS";

pub enum Credentials {
    /// Read for each request, so that it can be replaced.
    File(PathBuf),
    Fixed(Authorization),
}

#[derive(Clone)]
pub struct Authorization {
    pub header: String,
    /// The forms in which a server might repeat it.
    secrets: Vec<String>,
}

impl Credentials {
    pub fn find(file: Option<PathBuf>) -> Result<Option<Credentials>> {
        if let Some(credentials) = file.map(Credentials::File) {
            credentials.read()?;
            return Ok(Some(credentials));
        }
        let Some(text) = env::var_os(VARIABLE).filter(|text| !text.is_empty()) else { return Ok(None) };
        let authorization = Authorization::parse(&text.to_string_lossy());
        Ok(Some(Credentials::Fixed(authorization.with_context(|| format!("cannot use ${VARIABLE}"))?)))
    }

    pub fn read(&self) -> Result<Authorization> {
        match self {
            Credentials::Fixed(authorization) => Ok(authorization.clone()),
            // The path is not shown: it may be the secret itself, given by mistake.
            Credentials::File(path) => (|| Authorization::parse(&fs::read_to_string(path)?))()
                .context("cannot use the --push-credentials file"),
        }
    }
}

impl Authorization {
    fn parse(text: &str) -> Result<Authorization> {
        let text = text.trim_start_matches('\u{feff}').trim();
        let form =
            "it must be one line: USER:PASSWORD, a token, or a scheme and its value such as `Bearer TOKEN`";
        ensure!(!text.is_empty() && !text.contains(char::is_control), form);
        let scheme = text.split_once(' ').filter(|(word, _)| word.chars().all(|c| c.is_ascii_alphabetic()));
        let (scheme, value, password) = match (scheme, text.split_once(':')) {
            (Some((scheme, value)), _) => (scheme, value.trim().into(), ""),
            (None, Some((_, password))) => ("Basic", BASE64_STANDARD.encode(text), password),
            (None, None) => ("Bearer", text.into(), ""),
        };
        ensure!(value.is_ascii(), form);
        let secrets = [&value, password].into_iter().filter(|secret| !secret.is_empty()).map(String::from);
        Ok(Authorization { header: format!("{scheme} {value}"), secrets: secrets.collect() })
    }

    pub fn redact(&self, text: String) -> String {
        self.secrets.iter().fold(text, |text, secret| text.replace(secret, "[redacted]"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_becomes_its_header() {
        for (text, header) in [
            ("\u{feff}me:open sesame\r\n", "Basic bWU6b3BlbiBzZXNhbWU="),
            (" abc.def \n", "Bearer abc.def"),
            ("ApiKey  a:b", "ApiKey a:b"),
        ] {
            assert_eq!(Authorization::parse(text).unwrap().header, header);
        }
        for text in ["", "sesame\nX-Other: 1", "sesame\u{e9}"] {
            assert!(!Authorization::parse(text).err().unwrap().to_string().contains("sesame"));
        }
    }

    #[test]
    fn a_repeated_secret_is_hidden() {
        let authorization = Authorization::parse("me:sesame").unwrap();
        let text = format!("bad password sesame in {}", authorization.header);
        assert_eq!(authorization.redact(text), "bad password [redacted] in Basic [redacted]");
    }
}
