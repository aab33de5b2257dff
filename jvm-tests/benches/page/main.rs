//! How long the page takes to answer in Chromium, on 200,000 distinct stacks. Needs `npm ci` to have run.

#[path = "../../tests/page/profiles.rs"]
mod profiles;

use std::process::Command;

use heapsip::formats;
use heapsip::report::units;
use jvm_harness::{Run, project};

const STACKS: u64 = 200_000;

fn main() {
    let (directory, profile) = (tempfile::tempdir().unwrap(), profiles::huge(STACKS));
    let page = directory.path().join("page.html");
    formats::export(&profile, &page).unwrap();
    let [stacks, nodes, depth] =
        [STACKS, profile.stacks.id_limit() as u64, profiles::DEEPEST as u64].map(units::count);
    let size = units::bytes(page.metadata().unwrap().len() as f64);
    println!("{stacks} stacks, {nodes} tree nodes, up to {depth} deep: a page of {size}.\n");
    print!("{}", Command::new("node").arg(project("jvm-tests/benches/page/actions.js")).arg(page).succeed());
}
