//! What releases have promised. These tests are only ever added to; see docs/compatibility.md.

#[path = "../support/mod.rs"]
mod support;

mod inbox;
mod program;
mod stored;
mod surface;
