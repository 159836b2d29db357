//! One model for every format: text in lines and cells, tables, regions and explicit keys.

mod cut;
mod keys;
mod layout;
mod parts;
mod regions;

pub use keys::{KeyOrigin, KeySet, Node, NodeValue, Place};
pub use layout::{CHAR_WIDTH, Cell, LINE_HEIGHT, Line, Rect, Table};
pub use parts::{OffsetMap, Part, Positions, WordBox};
pub use regions::{Region, Role};

use crate::{Diagnostic, Locale};

/// A range of bytes; unless said otherwise, of [`Document::text`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The first byte.
    pub start: u32,
    /// The byte after the last.
    pub end: u32,
}

impl Span {
    /// Readers refuse text of 4 GB, so offsets fit.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// The span as a range.
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The span of `inner`, which counts from this span's start.
    pub fn narrow(self, inner: std::ops::Range<usize>) -> Self {
        Self::new(self.start as usize + inner.start, self.start as usize + inner.end)
    }

    /// Its first bytes.
    pub fn head(self, length: usize) -> Self {
        self.narrow(0..length)
    }

    /// Its last bytes.
    pub fn tail(self, length: usize) -> Self {
        self.skip(self.len() - length)
    }

    /// The span without its first bytes.
    pub fn skip(self, length: usize) -> Self {
        self.from(self.start + length as u32)
    }

    /// The span with another start.
    pub fn from(self, start: u32) -> Self {
        Self { start, ..self }
    }

    /// The span with another end.
    pub fn to(self, end: u32) -> Self {
        Self { end, ..self }
    }

    /// From its start to the end of another.
    pub fn through(self, last: Span) -> Self {
        self.to(last.end)
    }

    /// The span as counted from `origin`.
    fn back(self, origin: u32) -> Self {
        Self { start: self.start.saturating_sub(origin), end: self.end.saturating_sub(origin) }
    }

    /// The length in bytes.
    pub fn len(self) -> usize {
        self.range().len()
    }

    /// Whether it holds nothing.
    pub fn is_empty(self) -> bool {
        self.start >= self.end
    }

    /// Whether all of `other` lies inside it.
    pub fn contains(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// Whether the two share a byte.
    pub fn overlaps(self, other: Span) -> bool {
        self.start < other.end && other.start < self.end
    }
}

/// The format of an input, judged from its content.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum InputKind {
    /// Nothing but white space.
    #[default]
    Empty,
    /// Plain text.
    Text,
    /// Markdown, perhaps with front matter.
    Markdown,
    /// A web page.
    Html,
    /// JSON, perhaps repaired.
    Json,
    /// YAML.
    Yaml,
    /// XML.
    Xml,
    /// Rows of delimited cells.
    Csv,
    /// An Excel workbook.
    Xlsx,
    /// A Word document.
    Docx,
    /// A PDF file.
    Pdf,
    /// A picture, read by OCR.
    Image,
    /// An e-mail message.
    Email,
    /// Another format in base64.
    Base64,
    /// None that can be read.
    Binary,
}

/// A document as every stage after reading sees it.
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// The format of the input as a whole.
    pub kind: InputKind,
    /// What `fieldwright text` prints: NFC, with `\n` line ends and plain spaces.
    pub text: String,
    /// The lines that hold a cell, in the order of the text.
    pub lines: Vec<Line>,
    /// The cells, in the order of the text.
    pub cells: Vec<Cell>,
    /// The tables that the format itself declares.
    pub tables: Vec<Table>,
    /// Nested stretches of the text, each before those inside it, in the order of the text.
    pub regions: Vec<Region>,
    /// The explicit keys.
    pub keys: Vec<KeySet>,
    /// The input itself, then attachments and embedded files, in the order of the text.
    pub parts: Vec<Part>,
    /// The lines of a text file that stand before this document, if it was cut from one.
    pub lines_before: u32,
    /// The language that the document declares.
    pub language: Option<Locale>,
    /// What divides the cells of a CSV file.
    pub delimiter: Option<u8>,
    /// What reading had to repair or leave out.
    pub diagnostics: Vec<Diagnostic>,
}

impl Document {
    /// The regions with a role.
    pub fn regions_as(&self, role: Role) -> impl Iterator<Item = &Region> + Clone {
        self.regions.iter().filter(move |region| region.role == role)
    }
    /// The text of a span.
    pub fn slice(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    /// A line's cells, left to right.
    pub fn cells_of(&self, line: &Line) -> &[Cell] {
        &self.cells[line.cells.start as usize..line.cells.end as usize]
    }
}

/// Whether an HTML element is a plain block: it stands on lines of its own, and means nothing more.
pub fn is_block_tag(name: &str) -> bool {
    matches!(name, "div" | "section" | "article" | "main" | "nav" | "aside" | "header" | "footer" | "form")
        || matches!(name, "address" | "blockquote" | "center" | "details" | "summary" | "dialog" | "fieldset")
        || matches!(name, "legend" | "figure" | "figcaption" | "caption" | "hgroup" | "search")
}
