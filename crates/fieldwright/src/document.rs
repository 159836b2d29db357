//! A file as the engine sees it.

use std::ops::Range;

use fieldwright_core::{Diagnostic, Error, Evidence, InputKind, Span};
use fieldwright_text::ReadOptions;

/// A file of any format, read as text.
#[derive(Clone)]
pub struct Document(pub(crate) fieldwright_core::Document);

/// Reads a file of any supported format, with no contract.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Document, Error> {
    fieldwright_text::read(bytes, options).map(Document)
}

impl std::fmt::Debug for Document {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Document").field("kind", &self.kind()).finish_non_exhaustive()
    }
}

impl Document {
    /// The format of the input as a whole.
    pub fn kind(&self) -> InputKind {
        self.0.kind
    }

    /// What a `regex` runs over: NFC, with `\n` line ends and plain spaces.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// What reading had to repair or leave out.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }

    /// Where bytes of [`text`](Self::text) stand in the original file; none if the text has no such range.
    pub fn locate(&self, range: Range<usize>) -> Option<Evidence> {
        self.0.text.get(range.clone()).map(|_| self.0.locate(Span::new(range.start, range.end)))
    }

    #[doc(hidden)]
    pub fn into_internal(self) -> fieldwright_core::Document {
        self.0
    }
}
