//! Where a value stands, or what it was computed from.

use crate::Span;
use crate::document::Rect;

/// One place, as an artifact shows it. Each format fills the members that it can.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Evidence {
    /// The first byte, in the original file or in `part`.
    pub start: Option<u64>,
    /// The byte after the last.
    pub end: Option<u64>,
    /// The line of `start`, from 1.
    pub line: Option<u32>,
    /// The page, from 1.
    pub page: Option<u32>,
    /// The box on the page.
    pub bounds: Option<Rect>,
    /// A sheet's cell, such as `Sheet1!B4`.
    pub cell: Option<String>,
    /// The attachment or embedded file.
    pub part: Option<String>,
    /// The explicit key that holds the value.
    pub key: Option<String>,
    /// What a value that is not printed came from: a formula, a table's row, the caller or a model.
    pub from: Option<String>,
    /// The paths of the fields that it was computed from.
    pub inputs: Vec<String>,
    /// What stands there, as written.
    pub text: Option<String>,
}

/// A candidate's evidence. A span is turned into [`Evidence`] only if an artifact shows it.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A span of the document's text.
    Text(Span),
    /// A span of the text, and the explicit key that holds it.
    Keyed(Box<(Span, Box<str>)>),
    /// Anything that the text does not hold.
    Given(Box<Evidence>),
}

impl From<Span> for Source {
    fn from(span: Span) -> Self {
        Source::Text(span)
    }
}

impl From<Evidence> for Source {
    fn from(evidence: Evidence) -> Self {
        Source::Given(Box::new(evidence))
    }
}
