//! The HTTP endpoint that Prometheus scrapes.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::Metrics;
use crate::report::say;

/// Several, so that one stalled client does not hold up a scrape.
const THREADS: usize = 4;
const PATIENCE: Duration = Duration::from_secs(5);
const LONGEST_REQUEST: usize = 16 << 10;

/// Without a host it is on loopback.
pub fn address(text: &str) -> Result<SocketAddr, String> {
    let text = text.trim();
    let found = match text.strip_prefix(':').unwrap_or(text).parse::<u16>() {
        Ok(port) => Some(([127, 0, 0, 1], port).into()),
        Err(_) => text.to_socket_addrs().ok().and_then(|mut addresses| addresses.next()),
    };
    found.ok_or_else(|| "write a port such as 9464, or an address such as 0.0.0.0:9464".into())
}

pub fn serve(address: SocketAddr, metrics: Arc<Metrics>) -> Result<()> {
    let listener = TcpListener::bind(address)
        .with_context(|| format!("cannot serve metrics on {address}; give --metrics another port"))?;
    for _ in 0..THREADS {
        let (listener, metrics) = (listener.try_clone()?, metrics.clone());
        thread::Builder::new().name("metrics".into()).spawn(move || {
            for client in listener.incoming() {
                match client {
                    Ok(client) => drop(answer(client, &metrics)),
                    // Out of descriptors, most likely: do not spin.
                    Err(_) => thread::sleep(Duration::from_millis(100)),
                }
            }
        })?;
    }
    say(format!("metrics at http://{}/metrics", listener.local_addr()?));
    Ok(())
}

fn answer(mut client: TcpStream, metrics: &Metrics) -> io::Result<()> {
    let (method, path) = read_request(&mut client)?.unwrap_or_default();
    let (status, body) = match (method.as_str(), path.split('?').next()) {
        ("GET" | "HEAD", Some("/metrics")) => ("200 OK", metrics.text()),
        ("GET" | "HEAD", _) => ("404 Not Found", "The metrics are at /metrics.\n".into()),
        _ => ("400 Bad Request", "Only GET /metrics is served.\n".into()),
    };
    let (length, body) = (body.len(), if method == "HEAD" { "" } else { &body });
    let response = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\n\
         Content-Length: {length}\r\nConnection: close\r\n\r\n{body}"
    );
    client.set_write_timeout(Some(PATIENCE))?;
    client.write_all(response.as_bytes())
}

/// Its method and path; None if it is no HTTP, or too long.
fn read_request(client: &mut TcpStream) -> io::Result<Option<(String, String)>> {
    let (mut bytes, mut filled, start) = (vec![0; LONGEST_REQUEST], 0, Instant::now());
    loop {
        // A timeout of zero is an error, which ends a request that trickles in.
        client.set_read_timeout(Some(PATIENCE.saturating_sub(start.elapsed())))?;
        let count = client.read(&mut bytes[filled..])?;
        filled += count;
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&bytes[..filled]) {
            Ok(httparse::Status::Complete(_)) => {
                return Ok(request
                    .method
                    .zip(request.path)
                    .map(|(method, path)| (method.into(), path.into())));
            }
            Ok(httparse::Status::Partial) if count > 0 => {}
            _ => return Ok(None),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_port_alone_is_on_loopback() {
        for text in ["9464", " :9464 ", "127.0.0.1:9464"] {
            assert_eq!(address(text).unwrap().to_string(), "127.0.0.1:9464");
        }
        assert!(address("99999").is_err());
    }
}
