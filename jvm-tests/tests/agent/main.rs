//! Tests on real JVMs: agent.
