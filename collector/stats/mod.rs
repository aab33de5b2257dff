//! How sure a figure is.

mod advice;
mod audit;
mod calibration;
mod estimate;
mod reconciliation;

pub use audit::{Audit, BEFORE_RECORDING, LossTotal};
pub use calibration::calibrate;
pub use estimate::Estimate;
pub use reconciliation::Reconciliation;
