//! Web pages.

use fieldwright_core::{Document, Error, Limits};

pub(crate) fn read(_source: &str, _limits: &Limits) -> Result<Document, Error> {
    Err(crate::refusal::unreadable("HTML cannot be read yet"))
}
