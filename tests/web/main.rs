//! Web pages and explicit keys.
