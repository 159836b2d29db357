//! Formats of text: records, `check`, `fix` and `prompt`.
