//! Lays views out as text, Markdown and JSON.
