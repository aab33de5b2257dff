//! What allocation does to the garbage collector: when it happens, which objects are large, and what stays.

mod large;
mod live;
mod regions;
mod sites;
mod timeline;

pub use large::{Cost, LARGE_BYTES, Large};
pub use live::Live;
pub use regions::Regions;
pub use sites::{Label, Site, Sites};
pub use timeline::Timeline;
