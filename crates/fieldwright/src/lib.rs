//! Typed values from documents, each with the place it came from.
