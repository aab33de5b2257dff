//! Tests on real JVMs: gate.
