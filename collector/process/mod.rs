//! Launches, finds and talks to JVMs, and receives their streams.
