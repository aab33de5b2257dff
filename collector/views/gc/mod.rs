//! Views of what allocation does to the garbage collector.
