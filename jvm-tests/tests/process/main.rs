//! Tests on real JVMs: process.
