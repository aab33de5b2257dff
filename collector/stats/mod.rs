//! How sure a figure is.

mod advice;
mod audit;
mod calibration;
mod estimate;

pub use audit::{Audit, BEFORE_RECORDING, LossTotal};
pub use calibration::calibrate;
pub use estimate::Estimate;
