//! All that the planner may know about a document.

use crate::InputKind;

impl InputKind {
    /// The name in plans and artifacts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Text => "text",
            Self::Markdown => "markdown",
            Self::Html => "html",
            Self::Json => "json",
            Self::Yaml => "yaml",
            Self::Xml => "xml",
            Self::Csv => "csv",
            Self::Xlsx => "xlsx",
            Self::Docx => "docx",
            Self::Pdf => "pdf",
            Self::Image => "image",
            Self::Email => "email",
            Self::Base64 => "base64",
            Self::Binary => "binary",
        }
    }
}

/// A document's outline. It holds names and never values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputProfile {
    /// The format, judged from the content.
    pub kind: InputKind,
    /// The formats of attachments and embedded files, each once.
    pub part_kinds: Vec<InputKind>,
    /// The input's size in bytes.
    pub size: u64,
    /// The input's SHA-256, in hexadecimal.
    pub sha256: String,
    /// Bytes of text for each 100 bytes of input.
    pub density: u32,
    /// Whether there is neither text nor an explicit key.
    pub is_empty: bool,
    /// The explicit keys as dotted paths without list indexes, sorted, each once.
    pub keys: Vec<String>,
    /// The caller's known values as dotted paths, sorted, each once.
    pub known: Vec<String>,
}
