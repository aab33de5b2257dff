//! How often the gate is right, and what heapsip.jar's calls cost.
//!
//! `cargo bench --bench gate -- [trials | fresh-trials | calls]`; by default, trials and calls.

mod calls;
#[path = "../../tests/gate/support.rs"]
mod support;
mod trials;

fn main() {
    let asked: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let default = ["trials".into(), "calls".into()];
    for part in if asked.is_empty() { &default } else { asked.as_slice() } {
        match part.as_str() {
            "trials" => trials::run(trials::Runs::Pooled),
            "fresh-trials" => trials::run(trials::Runs::Fresh),
            "calls" => calls::run(),
            other => panic!("{other:?} is not trials, fresh-trials or calls"),
        }
    }
}
