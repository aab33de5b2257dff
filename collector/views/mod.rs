//! The questions that a profile answers, one per file.
