//! Files in and out: readers make a `Profile`, and writers take one.

pub mod capture;
mod collapsed;
mod export;
pub mod html;
mod inputs;
pub mod jfr;
mod load;
pub mod otlp;
pub mod pprof;

pub use export::{Format, export, write_file};
pub use inputs::{is_stdin, series_of};
pub use load::{ensure_stdin_once, is_recording, load};
