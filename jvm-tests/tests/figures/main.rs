//! Tests on real JVMs: figures.
