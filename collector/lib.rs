//! The `heapsip` command. Imports run one way:
//! `commands` -> `process` -> `fleet`, `gate` -> `formats` -> `views` -> `report`, `stats` -> `profile`.

pub mod commands;
pub mod fleet;
pub mod formats;
pub mod gate;
pub mod process;
pub mod profile;
pub mod report;
pub mod stats;
pub mod views;
