//! The commands that deal with running JVMs.

mod attach;
mod collect;
mod containers;
mod refusals;
mod run;
mod support;
mod unpack;
