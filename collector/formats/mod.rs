//! Files in and out: readers make a `Profile`, and writers take one.

pub mod capture;
pub mod html;
pub mod jfr;
mod load;
pub mod otlp;

pub use load::load;
