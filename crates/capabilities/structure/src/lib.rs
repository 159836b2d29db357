//! Values that a rule pins down in a structure: the caller's known values, CSS selectors and JSON paths.
//!
//! It also reads a node of a data tree as a field's type, which the `keys` capability does too.

mod facts;
mod fill;
mod key_names;
mod known;
pub mod nodes;
mod path;
mod record;
mod selector;
mod units;

use std::sync::Arc;

use fieldwright_core::Capability;
pub use fill::{Filler, MOST_RIVALS, Shapes, is_same};
pub use key_names::{Naming, key_among, keys_of};
pub use record::{KeyMatch, best, search};
pub use units::in_stated_unit;

/// The `known` capability.
pub fn known() -> Vec<Arc<dyn Capability>> {
    vec![Arc::new(known::Known::new())]
}

/// `selector` and `path`.
pub fn rules() -> Vec<Arc<dyn Capability>> {
    vec![Arc::new(selector::Selectors::new()), Arc::new(path::Paths::new())]
}
