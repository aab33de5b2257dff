//! Tests on real JVMs: report.
