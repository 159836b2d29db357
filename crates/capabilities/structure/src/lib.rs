//! Values that are named by key or by position in a structure: the caller's known values, a document's
//! explicit keys, CSS selectors and JSON paths.
//!
//! It reads keys and markup, never running text, and it does not weigh what it finds.

mod fill;
mod keys;
mod known;
mod markup;
mod nodes;
mod path;
mod selector;
mod units;

use std::sync::Arc;

use fieldwright_core::Capability;

/// `known`, `keys`, `selector` and `path`.
pub fn capabilities() -> Vec<Arc<dyn Capability>> {
    vec![
        Arc::new(known::Known::new()),
        Arc::new(keys::Keys::new()),
        Arc::new(selector::Selectors::new()),
        Arc::new(path::Paths::new()),
    ]
}
