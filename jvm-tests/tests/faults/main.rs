//! Tests on real JVMs: faults.
