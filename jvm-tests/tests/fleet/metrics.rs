use std::io::{Read, Seek, Write};
use std::net::TcpStream;

use jvm_harness::{Collector, Jdk, Run, eventually, have};
use serde_json::Value;

use crate::support::receiver;

fn ask(address: &str, request: &str) -> String {
    let (mut connection, mut response) = (TcpStream::connect(address).unwrap(), String::new());
    connection.write_all(request.as_bytes()).unwrap();
    connection.read_to_string(&mut response).unwrap();
    response
}

/// As Prometheus's own parser reads them.
fn scrape(address: &str) -> Vec<Value> {
    let response = ask(address, "GET /metrics HTTP/1.1\r\nHost: localhost\r\n\r\n");
    let mut body = tempfile::tempfile().unwrap();
    body.write_all(response.split_once("\r\n\r\n").unwrap().1.as_bytes()).unwrap();
    body.rewind().unwrap();
    serde_json::from_str(receiver().arg("metrics").stdin(body).succeed().strip_prefix("series").unwrap())
        .unwrap()
}

fn named<'a>(series: &'a [Value], name: &str) -> Option<&'a Value> {
    series.iter().find(|one| one["name"] == format!("heapsip_{name}"))
}

fn value(series: &[Value], name: &str) -> Option<f64> {
    named(series, name)?["value"].as_f64()
}

#[test]
fn a_jvm_has_its_rate_losses_and_overhead_while_it_is_connected() {
    if !have("go") {
        return;
    }
    let service = r#"a"b\c"#;
    let collector = Collector::start(&["--metrics", "0", "--service", service]);
    let url = collector.await_message("metrics at http://");
    let address = url.strip_suffix("/metrics").unwrap();
    assert!(address.starts_with("127.0.0.1:"), "{address}");
    let _stalled = TcpStream::connect(address).unwrap();
    assert!(ask(address, "GET / HTTP/1.1\r\n\r\n").starts_with("HTTP/1.1 404"));
    assert!(ask(address, "\u{1}\r\n\r\n").starts_with("HTTP/1.1 400"));

    let mut jvm = Jdk::newest().program("Steady", &["-Xmx64m", &collector.agent_flag()]).start();
    let series = eventually("the first 64 MiB show", || {
        Some(scrape(address))
            .filter(|series| value(series, "allocated_bytes_total") > Some(f64::from(64 << 20)))
    });
    let rate = named(&series, "allocation_bytes_per_second").unwrap();
    assert_eq!(rate["service"], service);
    assert_eq!(rate["pid"], jvm.pid().to_string());
    assert!(rate["value"].as_f64() > Some(0.0));
    assert!(value(&series, "overhead_ratio").is_some_and(|ratio| ratio > 0.0 && ratio < 1.0), "{series:?}");
    assert_eq!(value(&series, "loss_samples_total"), Some(0.0));

    assert!(jvm.wait().success());
    eventually("the JVM leaves", || (value(&scrape(address), "jvms") == Some(0.0)).then_some(()));
}
