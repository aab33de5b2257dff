//! Sends profiles and metrics on from the collector.
