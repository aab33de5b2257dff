//! Tests on real JVMs: jfr.
