//! The interactive page in headless Chromium. `checks.js` holds what each test expects of it.

mod profiles;

use std::path::Path;
use std::process::Command;

use heapsip::formats::{self, html};
use heapsip::profile::live::{Fate, Followed};
use heapsip::profile::{Event, Loss, LossKind, Pause, Profile, Sample, StackId, Thread};
use heapsip::report::units;
use heapsip_proto::wire::Jvm;
use jvm_harness::{Jdk, Run, agent_flag, have, heapsip, project, report, row_bytes};
use profiles::{DEEPEST, MEGABYTE, SECOND, allocate, call, huge, window};

/// Needs `npm ci` to have run.
fn browse(check: &str, page: &Path, arguments: &[&str]) {
    if have("node") && have("chromium") {
        let checks = project("jvm-tests/tests/page/checks.js");
        Command::new("node").arg(checks).arg(check).arg(page).args(arguments).succeed();
    }
}

fn check(check: &str, profile: &Profile, arguments: &[&str]) {
    let directory = tempfile::tempdir().unwrap();
    let page = directory.path().join("page.html");
    formats::export(profile, &page).unwrap();
    browse(check, &page, arguments);
}

fn add<'a>(profile: &'a mut Profile, sites: &str, class: &str, megabytes: u64) -> &'a mut Sample {
    let stack = sites.split(' ').fold(StackId::EMPTY, |caller, site| call(profile, caller, site));
    allocate(profile, stack, class, megabytes)
}

/// 100 MB in ten seconds, half of them in each half.
fn shop() -> Profile {
    let mut profile = window(10);
    let worker = profile.threads.intern(Thread { name: "worker-1".into(), is_virtual: false });
    add(&mut profile, "shop.Main.main:1 shop.Cart.total:88 java.util.Arrays.copyOf:5", "byte[]", 40).time =
        SECOND;
    add(&mut profile, "shop.Main.main:1 shop.Cart.total:90 io.netty.Text.of:3", "java.lang.String", 10);
    let recursive =
        add(&mut profile, "shop.Main.main:1 shop.Cart.total:91 shop.Cart.total:92", "java.lang.String", 20);
    (recursive.time, recursive.thread) = (6 * SECOND, worker);
    let cpu = Sample { weight: 2_500_000_000, count: 250, size: 0, class: Default::default(), ..*recursive };
    let large = add(&mut profile, "shop.Main.main:2 shop.Report.render:7", "byte[]", 30);
    (large.time, large.size) = (7 * SECOND + SECOND / 2, 3 * MEGABYTE);

    profile.other_events.insert(Event::Cpu, vec![cpu]);
    for (index, fate) in [(0, Fate::DiedYoung), (3, Fate::Survived)] {
        profile
            .live
            .state(index as u64, Followed { sample: profile.samples[index], fate, swept: 10 * SECOND });
    }
    profile.live.sweeps.entry(0).or_default().last = 10 * SECOND;
    let recording = &mut profile.recordings[0];
    recording.header.jvm = Some(Jvm { version: "21".into(), region_bytes: 4 << 20, ..Jvm::default() });
    recording.spans[0].counter_bytes = Some(100 * MEGABYTE);
    recording.pauses.push(Pause { start: 2 * SECOND, micros: 5000 });
    recording.stalls.push(Pause { start: 8 * SECOND, micros: 9000 });
    recording.losses.push(Loss { time: 0, kind: LossKind::Gap, samples: 3, bytes: 3 * MEGABYTE });
    profile
}

#[test]
fn every_view_has_the_right_figures() {
    check("views", &shop(), &[]);
}

#[test]
fn range_thread_search_and_event_filter_the_views() {
    check("filters", &shop(), &[]);
}

#[test]
fn libraries_fold_away() {
    let mut profile = window(1);
    for (filter, megabytes) in [("io.netty.A.call:1 io.netty.B.call:1", 1), ("io.netty.C.call:1", 2)] {
        let inner = "java.lang.String.format:1 java.util.Formatter.parse:1";
        add(
            &mut profile,
            &format!("java.lang.Thread.run:1 {filter} shop.Cart.total:1 {inner}"),
            "byte[]",
            megabytes,
        );
    }
    check("fold", &profile, &[]);
}

#[test]
fn it_works_by_keyboard_in_light_and_dark() {
    check("keyboard", &shop(), &[]);
}

#[test]
fn names_with_markup_stay_text() {
    let name = r#"</script><!--<img src=x onerror="alert(`x`)">&amp;'"#;
    let mut profile = shop();
    profile.recordings[0].header.jvm.as_mut().unwrap().main_class = name.into();
    profile.recordings[0].spans[0].mark = Some(name.into());
    let thread = profile.threads.intern(Thread { name: name.into(), is_virtual: false });
    let stack = call(&mut profile, StackId::EMPTY, &format!("{name}.{name}:1"));
    let sample = allocate(&mut profile, stack, name, 500);
    (sample.thread, sample.size) = (thread, MEGABYTE);
    check("markup", &profile, &[name]);
}

#[test]
fn many_stacks_and_the_deepest_open() {
    check("huge", &huge(20_000), &[&DEEPEST.to_string()]);
}

#[test]
fn an_empty_profile_says_why() {
    check("empty", &Profile::default(), &[]);
}

#[test]
fn a_comparison_matches_methods_across_lines_and_scales() {
    let [mut base, mut new] = [window(1), window(1)];
    for (site, before, after) in [
        ("shop.Cart.total", 500, 2200),
        ("shop.Text.of", 400, 400),
        ("shop.Old.run", 100, 0),
        ("shop.Rare.run", 1, 0),
    ] {
        add(&mut base, &format!("shop.Main.main:1 {site}:10"), "byte[]", before);
        add(&mut new, &format!("shop.Main.main:2 {site}:11"), "byte[]", after);
    }
    let page = tempfile::Builder::new().suffix(".html").tempfile().unwrap();
    let side = |label, profile, operations: f64| html::DiffSide { label, profile, scale: 1.0 / operations };
    let (base, new) = (side("a", &base, 1e6), side("b", &new, 2e6));
    html::write_diff(base, new, "per operation", &["It grew.".into()], str::to_owned, &mut page.as_file())
        .unwrap();
    browse("diff", page.path(), &[]);
}

#[test]
fn a_real_capture_agrees_with_its_report() {
    let directory = tempfile::tempdir().unwrap();
    let (capture, page) = (directory.path().join("app.heapsip"), directory.path().join("app.html"));
    Jdk::newest().program("KnownBytes", &["-Xmx128m", &agent_flag(&capture, "")]).arg("0.1").succeed();
    heapsip().arg("export").arg(&capture).arg("-o").arg(&page).succeed();
    let bytes = row_bytes(&report(&capture, &[]), "KnownBytes.site4k");
    assert!(bytes > 0.0);
    browse("site", &page, &["KnownBytes.site4k", &units::bytes(bytes)]);
}
