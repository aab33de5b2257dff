use heapsip_proto::names::VIRTUAL_THREADS;
use heapsip_proto::wire::EndedThreads;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::*;
use crate::profile::builder::Builder;
use crate::profile::{OperationId, Profile, Thread};

const GROW: &str = "java.util.ArrayList.add:5;java.util.ArrayList.grow:7;java.util.Arrays.copyOf:9";

/// 100 kB in two seconds.
fn shop() -> Builder {
    let mut shop = Builder::default();
    shop.sample_on(
        "http-1",
        &format!("Main.run:1;com.acme.Cart.add:20;{GROW}"),
        "java.lang.Object[]",
        45_000,
    );
    shop.sample_on(
        "http-2",
        &format!("Main.run:2;com.acme.Stock.list:30;{GROW}"),
        "java.lang.Object[]",
        15_000,
    )
    .size = 5000;
    shop.sample_on("http-2", "Main.run:1;com.acme.Cart.add:21", "byte[]", 30_000);
    shop.sample_on("io-7", "java.lang.Thread.run:1;io.netty.Loop.poll:4", "byte[]", 9500);
    shop.sample_on("io-7", "java.lang.Thread.run:1;io.netty.Loop.idle:6", "byte[]", 500);
    shop.second(Some(60_000));
    shop.second(Some(41_000));
    shop
}

fn by(by: By) -> Options {
    Options { by, ..Options::default() }
}

fn rows(view: impl View) -> Vec<Value> {
    serde_json::to_value(view).unwrap()["rows"].as_array().unwrap().clone()
}

/// `name=bytes`, after one `>` for each level of depth.
fn outline(rows: &[Value]) -> Vec<String> {
    let line = |row: &Value| {
        let depth = ">".repeat(row["depth"].as_u64().unwrap_or(0) as usize);
        format!("{depth}{}={}", row["name"].as_str().unwrap(), row["bytes"])
    };
    rows.iter().map(line).collect()
}

#[test]
fn a_jdk_site_shows_its_callers_and_a_hint() {
    let profile = shop().profile;
    let text = default_report(&profile, &["my app.heapsip".into()], None).text();
    for expected in [
        "JVM count  101 kB; the total is off by -1.0%, within chance",
        "50.0 kB/s",
        "java.util.Arrays.copyOf:9",
        "from com.acme.Cart.add:20 (75%)",
        "from com.acme.Stock.list:30 (25%)",
        "hint: a list is growing",
    ] {
        assert!(text.contains(expected), "{expected}\n{text}");
    }
    assert!(text.ends_with("heapsip report 'my app.heapsip' --by caller\n"), "{text}");
}

#[test]
fn callers_are_the_applications_lines_and_pools_share_a_row() {
    let profile = shop().profile;
    let expected = [
        "com.acme.Cart.add:20=45000",
        "com.acme.Cart.add:21=30000",
        "com.acme.Stock.list:30=15000",
        "[no application frame]=10000",
    ];
    assert_eq!(outline(&rows(Top::of(&profile, &by(By::Caller)))), expected);
    let threads = rows(Top::of(&profile, &by(By::Thread)));
    assert_eq!(outline(&threads), ["http-#=90000", "io-7=10000"]);
    assert_eq!(threads[0]["threads"][1], json!({"name": "http-2", "bytes": 45_000}));
}

#[test]
fn each_label_has_its_own_denominator() {
    let mut shop = shop();
    let [add, list] = ["add", "list"].map(|name| shop.profile.operations.intern(name.into()));
    for (sample, label) in shop.profile.samples.iter_mut().zip([add, list, add]) {
        sample.operation = label;
    }
    shop.second(Some(0)).operations = [(add, 75), (list, 25)].into();
    let per_operation = |profile: &Profile| -> Vec<Value> {
        let rows = rows(Top::of(profile, &by(By::Operation)));
        rows.iter().map(|row| json!([row["name"], row["bytes_per_operation"]])).collect()
    };
    let expected = [json!(["add", 1000.0]), json!(["list", 600.0]), json!([UNLABELLED, 100.0])];
    assert_eq!(per_operation(&shop.profile), expected);

    let summary = |profile: &Profile, count| serde_json::to_value(Summary::of(profile, count)).unwrap();
    assert_eq!(summary(&shop.profile, None)["counter_bytes_per_operation"], 1010.0);
    assert_eq!(summary(&shop.profile, Some(10))["bytes_per_operation"], 10_000.0);
    shop.second(Some(0)).operations.insert(OperationId::default(), 50);
    assert_eq!(summary(&shop.profile, None)["operations"], 50);
    // Bytes that no count covers must not be divided by the counts of others.
    shop.profile.recordings.extend(self::shop().profile.recordings);
    assert_eq!(summary(&shop.profile, None)["operations"], Value::Null);
}

#[test]
fn types_lead_to_callers_with_a_remainder_and_sizes() {
    let types = rows(Types::of(&shop().profile, &Options { depth: Some(4), ..by(By::Method) }));
    assert_eq!(outline(&types), ["java.lang.Object[]=60000", "byte[]=40000"]);
    assert_eq!(
        outline(types[0]["callers"].as_array().unwrap())[3..],
        [">>>>com.acme.Cart.add=45000", ">>>>com.acme.Stock.list=15000"]
    );
    assert_eq!(
        outline(types[1]["callers"].as_array().unwrap()),
        [
            ">com.acme.Cart.add=30000",
            ">>Main.run=30000",
            ">io.netty.Loop.poll=9500",
            ">>java.lang.Thread.run=9500",
            ">(1 more)=500"
        ]
    );
    let sizes = types[0]["sizes"].as_array().unwrap().iter().map(|it| json!([it["max_size"], it["objects"]]));
    assert_eq!(sizes.collect::<Vec<_>>(), [json!([100, 450]), json!([5000, 3])]);
}

#[test]
fn the_tree_merges_the_lines_of_a_method() {
    let roots = rows(Tree::of(&shop().profile, &Options { depth: Some(2), ..by(By::Method) }));
    assert_eq!(outline(&roots), ["Main.run=90000", "java.lang.Thread.run=10000"]);
    let callees = |root: usize| outline(roots[root]["callees"].as_array().unwrap());
    assert_eq!(callees(0), [">com.acme.Cart.add=75000", ">com.acme.Stock.list=15000"]);
    assert_eq!(callees(1), [">io.netty.Loop.poll=9500", ">(1 more)=500"]);
    assert_eq!(roots[0]["callees"][0]["self_bytes"], 30_000);
}

/// Checks that each branch with any under it is their sum, and its own bytes.
fn assert_adds_up(root: &Value, branches: &str, has_own: bool) {
    let all: Vec<&Value> = [root].into_iter().chain(root[branches].as_array().unwrap()).collect();
    let number = |row: &Value, key: &str| row[key].as_u64().unwrap_or(0);
    for (index, row) in all.iter().enumerate() {
        let depth = number(row, "depth");
        let under = all[index + 1..].iter().take_while(|it| number(it, "depth") > depth);
        let sum: u64 =
            under.filter(|it| number(it, "depth") == depth + 1).map(|it| number(it, "bytes")).sum();
        match (sum, has_own) {
            (0, _) => {}
            (_, true) => assert_eq!(sum + number(row, "self_bytes"), number(row, "bytes")),
            (_, false) => assert!(sum <= number(row, "bytes")),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..ProptestConfig::default() })]
    #[test]
    fn every_view_keeps_every_byte(
        samples in prop::collection::vec((prop::collection::vec(0..6, 1..6), 0..3, 1..5000_u64), 1..30),
        threshold in 0.0..0.3,
    ) {
        let mut builder = Builder::default();
        for (frames, class, bytes) in &samples {
            let frames: Vec<String> = frames.iter().map(|frame| format!("A.m{}:{frame}", frame / 2)).collect();
            builder.sample(&frames.join(";"), ["", "a", "b"][*class as usize], *bytes);
        }
        let (profile, total) = (&builder.profile, samples.iter().map(|it| it.2).sum::<u64>());
        let options = |by| Options { by, top: usize::MAX, threshold, ..Options::default() };
        let sum = |rows: &[Value]| rows.iter().map(|row| row["bytes"].as_u64().unwrap()).sum::<u64>();
        for &by in <By as clap::ValueEnum>::value_variants() {
            prop_assert_eq!(sum(&rows(Top::of(profile, &options(by)))), total);
        }
        let (types, tree) = (rows(Types::of(profile, &options(By::Method))), rows(Tree::of(profile, &options(By::Site))));
        prop_assert_eq!([sum(&types), sum(&tree)], [total; 2]);
        types.iter().for_each(|class| assert_adds_up(class, "callers", false));
        tree.iter().for_each(|root| assert_adds_up(root, "callees", true));
    }
}

#[test]
fn text_says_once_what_all_rows_share_and_folds_strays() {
    let mut builder = Builder::default();
    for line in 1..=6 {
        builder.sample(&format!("Main.run:1;java.lang.String.format:{line}"), "byte[]", 1_000_000);
    }
    builder.sample("Main.run:1;java.lang.Stray.once:1", "byte[]", 1000);
    let text = default_report(&builder.profile, &[], None).text();
    let count = |part: &str| text.matches(part).count();
    assert_eq!(
        [count("Main.run:1"), count("hint:"), count("Stray"), count("(1 more")],
        [1, 1, 0, 1],
        "{text}"
    );
}

#[test]
fn a_librarys_use_of_the_jdk_is_told_as_the_librarys() {
    let mut builder = Builder::default();
    builder.sample(&format!("org.h2.Server.run:1;org.h2.Rows.add:2;{GROW}"), "java.lang.Object[]", 9000);
    builder.sample(
        &format!("org.h2.Server.run:1;App.trigger:3;App$$Lambda.run;{GROW}"),
        "java.lang.Object[]",
        1000,
    );
    let text = default_report(&builder.profile, &[], None).text();
    for expected in
        ["via org.h2.Rows.add:2 (90%)", "from App.trigger:3 (10%)", "hint, for the library", "--app"]
    {
        assert!(text.contains(expected), "{expected}\n{text}");
    }
    assert_eq!(text.matches("via ").count(), 1, "{text}");
}

#[test]
fn unattributed_bytes_claim_no_precision_and_name_groups_of_threads() {
    let mut builder = Builder::default();
    builder.second(None);
    builder.sample_on(VIRTUAL_THREADS, "App.serve:1", "byte[]", 50_000);
    builder.profile.samples[0].thread =
        builder.profile.threads.intern(Thread { name: VIRTUAL_THREADS.into(), is_virtual: true });
    for (group, counter_bytes) in [(VIRTUAL_THREADS, 30_000), ("carrier-#", 10_000)] {
        let ended =
            EndedThreads { group: group.into(), threads: 1, counter_bytes, ..EndedThreads::default() };
        builder.profile.recordings[0].ended_threads.push((1, ended));
    }
    crate::stats::calibrate(&mut builder.profile);
    let words = |key| {
        let mut document = Document::default();
        Top::of(&builder.profile, &by(key)).describe(&mut document);
        document.text().split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let (sites, threads) = (words(By::Site), words(By::Thread));
    assert!(
        sites.ends_with("44.4% - 0 [unattributed] on [virtual threads] (75%) on carrier-# (25%)"),
        "{sites}"
    );
    assert!(threads.ends_with("50 [virtual threads] 10.0 kB 11.1% - 0 carrier-#"), "{threads}");
}

#[test]
fn a_tree_of_many_forks_fits_80_columns() {
    let (mut builder, mut stack) = (Builder::default(), String::from("App.allocate"));
    for depth in 0..30 {
        builder.sample(&format!("com.acme.shop.Side.branch{depth};{stack}"), "byte[]", 100_000_000);
        builder.sample(&format!("App.once;{stack}"), "byte[]", 1000);
        stack = format!("com.acme.shop.ShoppingCartController.level{depth};{stack}");
    }
    let options = Options { depth: Some(99), threshold: 0.0, ..by(By::Method) };
    let mut document = Document::default();
    Types::of(&builder.profile, &options).describe(&mut document);
    let text = document.text();
    assert!(text.contains("+20 ") && text.lines().all(|line| line.chars().count() <= 80), "{text}");
}
