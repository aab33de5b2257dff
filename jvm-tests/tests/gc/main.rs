//! Tests on real JVMs: gc.
