use heapsip_proto::wire::{End, Jvm};

use super::budgets::Budgets;
use super::sites::Status;
use super::*;
use crate::profile::builder::Builder;
use crate::profile::{Profile, Sample, Slice};

const OPERATIONS: u64 = 10_000;

/// A label, a stack, and bytes per operation.
type Work = (&'static str, &'static str, u64);

const SHOP: [Work; 3] = [
    ("", "shop.Main.run:5;shop.Cart.total:88", 400),
    ("", "shop.Main.run:5;shop.Cart.lambda$price$0:40;java.util.ArrayList.grow:237", 350),
    ("", "shop.Main.run:6;shop.json.Writer.write:12", 250),
];

/// One run for each factor, by which all its bytes are multiplied. Each label is counted `count(label)` times.
fn profile_with(work: &[Work], factors: &[f64], count: impl Fn(&str) -> u64) -> Profile {
    let mut builder = Builder::default();
    let (blank, mut recordings) = (builder.profile.recordings[0].clone(), Vec::new());
    for (factor, recording) in factors.iter().zip(0..) {
        let (mut counter, mut counts) = (0, std::collections::BTreeMap::new());
        for &(label, stack, bytes) in work {
            let operation = builder.profile.operations.intern(label.into());
            let bytes = ((bytes * count(label)) as f64 * factor) as u64;
            let sample = builder.sample(stack, "byte[]", bytes);
            *sample = Sample { operation, recording, ..*sample };
            counts.insert(operation, count(label));
            counter += bytes;
        }
        builder.second(Some(counter)).operations = counts;
        recordings.push(std::mem::replace(&mut builder.profile.recordings[0], blank.clone()));
    }
    Profile { recordings, ..builder.profile }
}

fn profile(work: &[Work], factors: &[f64]) -> Profile {
    profile_with(work, factors, |_| OPERATIONS)
}

fn captures(profile: Profile) -> Captures {
    Captures::of(profile, &Slice::default(), Key::Caller).unwrap()
}

fn compare(base: &[Work], new: &[Work]) -> Comparison {
    let [base, new] = [base, new].map(|work| captures(profile(work, &[1.0])).side);
    Comparison::of([&base, &new], Per::Operation, Floor::new(None))
}

fn judge(base: Profile, new: Profile, budgets: &str) -> Judgement {
    let budgets = Budgets::parse(budgets.as_bytes()).unwrap();
    Judgement::of(Some(&captures(base).side), &captures(new), &budgets.list, None, Floor::new(None)).unwrap()
}

fn changed(comparison: &Comparison) -> Vec<(&str, Status)> {
    let rows = comparison.rows.iter().filter(|site| site.status != Status::Noise);
    rows.map(|site| (site.name.as_str(), site.status)).collect()
}

fn unwrapped(judgement: &Judgement) -> String {
    judgement.document(10).text().split_whitespace().collect::<Vec<_>>().join(" ")
}

const FIVE_PERCENT: &str = "max-increase = '5%'";
const STEADY: [f64; 3] = [1.0, 1.002, 0.998];

#[test]
fn a_new_site_leads_although_lines_shifted_and_lambdas_were_renumbered() {
    let edited = [
        ("", "shop.Main.run:5;shop.Cart.total:88", 210),
        ("", "shop.Main.run:5;shop.Cart.total:91", 400),
        ("", "shop.Main.run:5;shop.Cart.lambda$price$2:43;java.util.ArrayList.grow:237", 350),
        SHOP[2],
    ];
    let comparison = compare(&SHOP, &edited);
    assert_eq!(changed(&comparison), [("shop.Cart.total:88", Status::New)]);
    assert_eq!(
        comparison.headline(),
        "The total went from 1.00 kB to 1.21 kB per operation (+21%, 95% interval +16% to +26%); 210 B is new \
         at shop.Cart.total:88."
    );
}

#[test]
fn bytes_that_only_moved_are_no_improvement() {
    let spread = [("", SHOP[0].1, 100), ("", SHOP[1].1, 500), ("", SHOP[2].1, 400)];
    let comparison = compare(&SHOP, &spread);
    assert_eq!(changed(&comparison).iter().filter(|row| row.1 == Status::Moved).count(), 3);
    assert_eq!(comparison.moved, 300.0);

    let saved = compare(&SHOP, &[("", SHOP[0].1, 100), SHOP[1], SHOP[2]]);
    assert_eq!(changed(&saved), [("shop.Cart.total:88", Status::Shrunk)]);
}

#[test]
fn a_rename_does_not_take_the_blame_for_a_regression() {
    let renamed = [("", "shop.Cart.sum:88", 400), SHOP[1], SHOP[2], ("", "shop.Log.debug:3", 100)];
    let comparison = compare(&SHOP, &renamed);
    assert_eq!(changed(&comparison)[0], ("shop.Log.debug:3", Status::New));
    assert_eq!(comparison.rows.iter().filter(|site| site.partner.is_some()).count(), 2);
    assert!(comparison.headline().ends_with("new at shop.Log.debug:3."));
}

#[test]
fn chance_among_many_sites_is_set_apart_as_noise() {
    let mut random = fastrand::Rng::with_seed(6);
    let mut side = || {
        let mut builder = Builder::default();
        let mut samples = vec![0; 1000];
        (0..50_000).for_each(|_| samples[random.usize(..1000)] += 1);
        for (site, count) in samples.into_iter().enumerate() {
            builder.sample(&format!("shop.C{site}.run:1"), "byte[]", 1000 * count);
        }
        builder.second(Some(50_000_000));
        captures(builder.profile).side
    };
    let comparison = Comparison::of([&side(), &side()], Per::Run, Floor::new(None));
    assert!(comparison.rows.iter().filter(|site| site.change.excludes_zero()).count() > 10);
    assert_eq!(changed(&comparison), []);
}

#[test]
fn the_verdict_follows_the_whole_interval() {
    for (base, new, verdict) in [
        (&STEADY[..], &STEADY[..], Verdict::Pass),
        (&STEADY, &[1.1, 1.102, 1.098], Verdict::Regression),
        (&STEADY, &[0.5], Verdict::Pass),
        (&[1.0], &[1.0], Verdict::Pass),
        (&[1.0], &[1.1], Verdict::Regression),
        (&[1.0], &[1.06], Verdict::Inconclusive),
        (&[1.0, 1.15, 1.0], &[1.15, 1.15, 1.15], Verdict::Inconclusive),
    ] {
        let judgement = judge(profile(&SHOP, base), profile(&SHOP, new), FIVE_PERCENT);
        assert_eq!(judgement.verdict, verdict, "{base:?} {new:?}");
        assert_eq!(judgement.checks[0].remedy.is_some(), verdict == Verdict::Inconclusive);
    }
}

#[test]
fn more_load_passes_only_with_counts() {
    let doubled = || profile_with(&SHOP, &STEADY, |_| 2 * OPERATIONS);
    assert_eq!(judge(profile(&SHOP, &STEADY), doubled(), FIVE_PERCENT).verdict, Verdict::Pass);

    let timed = |mut profile: Profile| {
        for recording in &mut profile.recordings {
            recording.spans[0].operations.clear();
            recording.end = Some(End::Duration);
        }
        profile
    };
    for base in [timed(profile(&SHOP, &STEADY)), profile(&SHOP, &STEADY)] {
        let judgement = judge(base, timed(doubled()), FIVE_PERCENT);
        assert_eq!(judgement.verdict, Verdict::Inconclusive);
        assert!(judgement.obstacles[0].message.contains("--new-ops"));
    }
}

#[test]
fn unsound_captures_never_pass() {
    type Damage = fn(&mut Profile);
    let damages: [(Damage, &str); 9] = [
        (|it| it.samples.retain(|sample| sample.recording != 1), "capture 2 is empty"),
        (|it| *it = Profile::default(), "holds no recording"),
        (|it| it.recordings[0].end = None, "capture 1 is incomplete"),
        (|it| it.recordings[0].end = Some(End::MaxSize), "incomplete"),
        (|it| it.recordings[0].missing_batches = 1, "incomplete"),
        (|it| it.recordings[2].spans[0].counter_bytes = None, "capture 3 is unreconciled"),
        (|it| it.samples[0].weight /= 2, "capture 1 is unreconciled"),
        (
            |it| it.recordings[0].header.jvm.as_mut().unwrap().collector = "ZGC".into(),
            "collectors (G1 and ZGC)",
        ),
        (|it| it.recordings[0].header.jvm.as_mut().unwrap().object_header_bytes = 8, "(12-byte and 8-byte)"),
    ];
    let sound = || {
        let mut profile = profile(&SHOP, &STEADY);
        let jvm = Jvm { collector: "G1".into(), object_header_bytes: 12, ..Jvm::default() };
        profile.recordings.iter_mut().for_each(|recording| recording.header.jvm = Some(jvm.clone()));
        profile
    };
    for (damage, expected) in damages {
        let mut new = sound();
        damage(&mut new);
        let judgement = judge(sound(), new, FIVE_PERCENT);
        assert_eq!(judgement.verdict, Verdict::Inconclusive, "{expected}");
        assert!(unwrapped(&judgement).contains(expected), "{expected}: {}", unwrapped(&judgement));
    }
}

const ENDPOINTS: [Work; 2] =
    [("browse", "shop.Catalogue.list:9", 9000), ("checkout", "shop.Cart.total:88", 1000)];

#[test]
fn a_regression_in_one_operation_does_not_hide_in_the_total() {
    let slower = [ENDPOINTS[0], ENDPOINTS[1], ("checkout", "shop.Cart.log:3", 200)];
    let judgement = judge(profile(&ENDPOINTS, &STEADY), profile(&slower, &STEADY), FIVE_PERCENT);
    let verdicts: Vec<_> =
        judgement.checks.iter().map(|check| (check.subject.as_str(), check.verdict)).collect();
    assert_eq!(verdicts, [("operation checkout", Verdict::Regression), ("total", Verdict::Pass)]);
    assert!(judgement.checks[0].message.starts_with("checkout went from 1.00 kB to 1.20 kB per operation"));
    assert!(judgement.checks[0].message.contains("new at shop.Cart.log:3"));
}

#[test]
fn another_mix_of_operations_is_no_regression() {
    let browsing = profile_with(&ENDPOINTS, &STEADY, |label| if label == "browse" { 30_000 } else { 10_000 });
    let judgement = judge(profile(&ENDPOINTS, &STEADY), browsing, FIVE_PERCENT);
    assert_eq!(judgement.verdict, Verdict::Inconclusive);
    assert!(unwrapped(&judgement).contains("alone moves the total by +40%"));
}

#[test]
fn absolute_budgets_cover_what_is_under_a_name() {
    for (budget, verdict) in [
        ("max-bytes = 1100", Verdict::Pass),
        ("max-bytes = 900", Verdict::Regression),
        ("packages.shop.json = 280", Verdict::Pass),
        ("packages.java = 300", Verdict::Regression),
        ("packages.sho = 300", Verdict::Inconclusive),
        ("sites.'Cart.total:88' = 450", Verdict::Pass),
        ("sites.'Cart.total:8' = 450", Verdict::Inconclusive),
        ("sites.'shop.Main.run:5' = 700", Verdict::Regression),
        ("sites.'shop.Cart' = 700", Verdict::Regression),
        ("sites.'Cart.lambda$price$7' = 300", Verdict::Regression),
        ("sites.'Cart.total' = 0", Verdict::Regression),
        ("sites.'Cart.clear' = 0", Verdict::Pass),
        ("operations.checkout = 9", Verdict::Inconclusive),
    ] {
        assert_eq!(
            judge(profile(&SHOP, &STEADY), profile(&SHOP, &STEADY), budget).verdict,
            verdict,
            "{budget}"
        );
    }
    let misspelt = judge(profile(&SHOP, &STEADY), profile(&SHOP, &STEADY), "sites.'shop.Cart.totl' = 9");
    assert!(unwrapped(&misspelt).contains("Did you mean shop.Cart.total?"));
}

#[test]
fn a_baseline_stands_for_its_captures_and_stays_small() {
    let names: Vec<&'static str> = (0..2000).map(|site| &*format!("shop.C{site}.run:1").leak()).collect();
    let work: Vec<Work> = names.into_iter().map(|name| ("", name, 10)).chain(SHOP).collect();
    let new = captures(profile(&work, &STEADY)).side;
    let mut file = Vec::new();
    baseline::write(&new, &mut file).unwrap();
    assert!(file.len() < 40_000, "{}", file.len());

    let windows = format!("\u{feff}{}", String::from_utf8(file).unwrap().replace('\n', "\r\n"));
    let base = baseline::parse(windows.as_bytes()).unwrap();
    let comparison = Comparison::of([&base, &new], Per::Operation, Floor::new(None));
    assert_eq!(comparison.total.change.value, 0.0);
    assert_eq!(changed(&comparison), [], "sites left out of the file are not new");
    assert!(baseline::parse(windows.replacen("10000,", "", 1).as_bytes()).is_err());
}

#[test]
fn junit_has_a_case_for_each_budget_and_keeps_names_as_text() {
    let work = [("<a> & \"b\"\u{1}", SHOP[0].1, 400)];
    let budgets = "max-bytes = 500\noperations.\"<a> & \\\"b\\\"\\u0001\" = 100\nsites.Gone = 1";
    let xml = junit::render(&judge(profile(&work, &STEADY), profile(&work, &STEADY), budgets));
    let document = roxmltree::Document::parse(&xml).unwrap();
    let suite = document.root_element();
    assert_eq!(["tests", "failures", "errors"].map(|key| suite.attribute(key).unwrap()), ["3", "1", "1"]);
    let name = suite.first_element_child().unwrap().attribute("name").unwrap();
    assert_eq!(name, r#"operation <a> & "b"\u{1}: at most 100 B"#);
}
