//! Fieldwright capability: lookup tables and formulas.

use std::sync::Arc;

use fieldwright_core::Capability;

/// The capabilities of this crate.
pub fn capabilities() -> Vec<Arc<dyn Capability>> {
    Vec::new()
}
