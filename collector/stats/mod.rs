//! How sure a figure is.

mod calibration;
mod estimate;

pub use calibration::calibrate;
pub use estimate::Estimate;
