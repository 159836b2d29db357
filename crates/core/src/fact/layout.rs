//! Facts about labels, layout and prose.

/// Something that is true of a candidate found by label, layout or type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LayoutFact {
    /// Its label is one that the contract declares.
    DeclaredLabel,
}
