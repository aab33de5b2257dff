//! Tests on real JVMs: fleet.
