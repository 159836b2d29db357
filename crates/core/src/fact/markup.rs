//! Facts about keys, markup and styling.

/// Something that is true of a candidate found by key or on a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MarkupFact {
    /// Its key is the field's name.
    ExactKey,
    /// It is struck out.
    StruckOut,
    /// It stands in a page's navigation, footer, sidebar or related items.
    OutsideMainContent,
}
