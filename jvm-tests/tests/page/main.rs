//! Tests on real JVMs: page.
