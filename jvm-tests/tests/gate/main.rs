//! `diff`, `check` and heapsip.jar, on real JVMs.

mod check;
mod diff;
mod example;
mod jmh;
mod labels;
mod orders;
mod support;
