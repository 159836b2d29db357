//! Each file format, as people save it.
