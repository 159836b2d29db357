//! What releases have promised. These tests are only ever added to; see docs/compatibility.md.

#[path = "../support/mod.rs"]
mod support;

mod inbox;
mod learnt;
mod program;
mod stored;
mod surface;
