use heapsip_proto::wire::End;
use jvm_harness::{Jdk, Run, agent_flag, heapsip, jdks, report};
use tempfile::tempdir;

use crate::made_up::{BYTES_PER_BATCH, batch, ending, opening, write};
use crate::{bytes, hidden_costs, line_of, record_hidden_costs, row, rows};

#[test]
fn callers_and_hints_name_the_line_to_change() {
    for jdk in jdks() {
        let directory = tempdir().unwrap();
        let capture = directory.path().join("app.heapsip");
        record_hidden_costs(jdk, &capture);
        let (callers, text) =
            (report(&capture, &["--by", "caller"]), heapsip().arg("report").arg(&capture).succeed());
        for (method, line, hint) in [
            ("growList", "grow", "a list is growing"),
            ("box", "box", "boxing"),
            ("format", "format", "String.format"),
            ("match", "match", "a regex"),
        ] {
            let caller = format!("HiddenCosts.{method}:{}", line_of("HiddenCosts.java", line));
            let found = row(&callers, &caller);
            assert!(
                found["hint"].as_str().is_some_and(|it| it.starts_with(hint)),
                "{}: {found:#}",
                jdk.version
            );
            assert!(text.contains(&format!("from {caller}")), "{caller}\n{text}");
        }
    }
}

#[test]
fn the_header_tells_of_the_jvm_and_the_rows_add_up() {
    let whole = report(hidden_costs(), &["--ops", "1000"]);
    assert_eq!((&whole["complete"], &whole["end"]), (&true.into(), &"jvm_exit".into()));
    let recording = &whole["recordings"][0];
    assert_eq!(recording["main_class"], "HiddenCosts");
    assert_eq!(recording["jvm"]["max_heap_bytes"], 64 << 20);
    assert_eq!(recording["intervals"][0]["bytes"], 16 << 10);
    assert_eq!(whole["bytes_per_operation"], bytes(&whole) as f64 / 1000.0);
    for arguments in
        ["--by site", "--by method", "--by class", "--by thread", "--by stack", "--view types", "--view tree"]
    {
        let view = report(hidden_costs(), &arguments.split(' ').collect::<Vec<_>>());
        assert_eq!(rows(&view).iter().map(bytes).sum::<u64>(), bytes(&whole), "{arguments}");
    }
    let cut = report(hidden_costs(), &["--top", "2"]);
    assert_eq!(rows(&cut).iter().map(bytes).sum::<u64>() + bytes(&cut["remainder"]), bytes(&whole));
}

#[test]
fn slices_agree_with_the_rows_that_they_name() {
    let total = |arguments: &[&str]| bytes(&report(hidden_costs(), arguments));
    let by = |key: &str, name: &str| bytes(row(&report(hidden_costs(), &["--by", key]), name));
    assert_eq!(total(&["--thread", "worker"]), by("thread", "worker-#"));
    assert_eq!(total(&["--class", "Long"]), by("class", "java.lang.Long"));
    assert_eq!(total(&["--include", "growList"]) + total(&["--exclude", "growList"]), total(&[]));

    let buffers = report(hidden_costs(), &["--view", "types", "--include", "HiddenCosts.buffers"]);
    assert!(buffers["counter_bytes"].is_null());
    let sizes = row(&buffers, "byte[]")["sizes"].as_array().unwrap();
    assert_eq!(sizes.iter().map(|it| it["max_size"].as_u64().unwrap()).collect::<Vec<_>>(), [1024, 60_016]);
    assert_eq!(total(&["--include", "HiddenCosts.buffers", "--min-size", "2k"]), bytes(&sizes[1]));

    let owned =
        report(hidden_costs(), &["--by", "caller", "--app", "java.util.ArrayList", "--include", "growList"]);
    assert!(rows(&owned)[0]["name"].as_str().unwrap().starts_with("java.util.ArrayList.grow:"));
}

#[test]
fn rotated_files_join_and_count_once() {
    let directory = tempdir().unwrap();
    let first =
        write(directory.path(), "app-00001.heapsip", &[opening(0, "Early"), ending(batch(1), End::Rotated)]);
    write(directory.path(), "app-00002.heapsip", &[opening(2, "Late"), ending(batch(3), End::Stopped)]);
    let name = directory.path().join("app.heapsip");
    for joined in [report(&name, &[]), report(directory.path(), &[first.to_str().unwrap()])] {
        assert_eq!((bytes(&joined), &joined["end"]), (4 * BYTES_PER_BATCH, &"stopped".into()));
        assert_eq!(joined["bytes_per_second"], BYTES_PER_BATCH as f64);
    }
    let last = report(&name, &["--last", "2s", "--by", "class"]);
    assert_eq!((rows(&last).len(), bytes(row(&last, "Late"))), (1, 2 * BYTES_PER_BATCH));
    assert_eq!(last["counter_bytes"], 2 * BYTES_PER_BATCH);
}

#[test]
fn two_runs_merge() {
    let directory = tempdir().unwrap();
    let other = directory.path().join("other.heapsip");
    record_hidden_costs(&jdks()[0], &other);
    let merged = report(hidden_costs(), &[other.to_str().unwrap(), "--by", "method"]);
    let apart = [hidden_costs(), &other].map(|capture| report(capture, &["--by", "method"]));
    let buffers = |report| bytes(row(report, "HiddenCosts.buffers"));
    assert_eq!(buffers(&merged), buffers(&apart[0]) + buffers(&apart[1]));
    assert_eq!(merged["recordings"].as_array().unwrap().len(), 2);
}

#[test]
fn virtual_threads_land_on_the_applications_code() {
    for jdk in Jdk::since(21) {
        let directory = tempdir().unwrap();
        let capture = directory.path().join("app.heapsip");
        let flags = ["-Xmx128m", &agent_flag(&capture, "interval=16k")];
        jdk.program("VirtualThreads", &flags).args(["5000", "1"]).succeed();
        let callers = report(&capture, &["--by", "caller", "--thread", "[virtual threads]"]);
        assert!(rows(&callers)[0]["name"].as_str().unwrap().starts_with("VirtualThreads.siteRequest:"));
    }
}
