//! A contract's fields, as callers and their capabilities see them.

use fieldwright_core::FieldType;

/// One wanted value of a [`Contract`](crate::Contract).
#[derive(Clone, Copy)]
pub struct Field<'a> {
    contract: &'a fieldwright_core::Contract,
    pub(crate) inner: &'a fieldwright_core::Field,
}

impl std::fmt::Debug for Field<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Field").field("path", &self.path()).field("kind", &self.kind()).finish()
    }
}

impl<'a> Field<'a> {
    pub(crate) fn new(contract: &'a fieldwright_core::Contract, inner: &'a fieldwright_core::Field) -> Self {
        Self { contract, inner }
    }

    /// Its key in `data`. A list's item has the list's name.
    pub fn name(self) -> &'a str {
        &self.inner.name
    }

    /// Its path: `seller.name`, `lines[]`, `lines[].amount`.
    pub fn path(self) -> &'a str {
        &self.inner.path
    }

    /// The type of its value.
    pub fn kind(self) -> FieldType {
        self.inner.kind
    }

    /// Whether a `success` always needs it.
    pub fn is_required(self) -> bool {
        self.inner.required
    }

    /// Its name for people.
    pub fn title(self) -> Option<&'a str> {
        self.inner.title.as_deref()
    }

    /// What it means.
    pub fn description(self) -> Option<&'a str> {
        self.inner.description.as_deref()
    }

    /// The labels that the contract declares for it.
    pub fn labels(self) -> impl Iterator<Item = &'a str> {
        self.inner.labels.iter().map(String::as_str)
    }

    /// An object's members, or a list's one item.
    pub fn children(self) -> impl Iterator<Item = Field<'a>> {
        self.contract.children(self.inner).map(move |child| Self::new(self.contract, child))
    }
}
