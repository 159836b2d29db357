//! Facts about sentences.

/// Something that is true of a candidate found in running text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ProseFact {
    /// A phrase that announces the field leads up to it.
    AfterCue,
}
