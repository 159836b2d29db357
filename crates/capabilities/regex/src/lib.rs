//! Fieldwright capability: values by regular expression.

use std::sync::Arc;

use fieldwright_core::Capability;

/// The capabilities of this crate.
pub fn capabilities() -> Vec<Arc<dyn Capability>> {
    Vec::new()
}
