//! Tests on real JVMs: package.
