//! Compares two sets of runs (`diff`) and holds them to budgets (`check`).
//!
//! `captures` or `baseline` -> `side` -> `comparison` -> `verdict` -> `layout` or `junit`

pub mod baseline;
pub mod budgets;
mod captures;
mod comparison;
mod conditions;
pub mod junit;
mod layout;
mod matching;
mod obstacles;
mod scale;
mod side;
mod sites;
mod stable_name;
mod tally;
#[cfg(test)]
mod tests;
mod text_file;
mod uncertainty;
mod verdict;
mod words;

pub use captures::Captures;
pub use comparison::Comparison;
use conditions::Conditions;
pub use scale::{Per, Scale};
pub use side::{Key, Side};
pub use stable_name::stable_name;
pub use uncertainty::Floor;
pub use verdict::{Judgement, Verdict};
