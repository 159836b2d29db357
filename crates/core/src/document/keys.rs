//! Values that a document names by key.

use super::Span;

/// One tree of keys: a JSON document, a JSON-LD block, a mail's headers.
#[derive(Clone, Debug, PartialEq)]
pub struct KeySet {
    /// Where it comes from.
    pub origin: KeyOrigin,
    /// The index of the part that holds it.
    pub part: u32,
    /// The tree.
    pub root: Node,
}

/// The kind of markup that holds keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyOrigin {
    /// The document is data: JSON, YAML or XML, or JSON inside prose.
    Data,
    /// Front matter.
    FrontMatter,
    /// The rows of a CSV file or a sheet, as a list of objects keyed by the header.
    Rows,
    /// A mail's headers.
    MailHeaders,
    /// A PDF's form fields.
    FormFields,
    /// The terms of an electronic invoice under plain names, be it an XML file or inside a PDF.
    EmbeddedInvoice,
    /// That invoice's own tree. Paths may lead into it, but its names would mislead a guess.
    PathsOnly,
    /// A JSON-LD block.
    JsonLd,
    /// Microdata or RDFa.
    Microdata,
    /// Meta tags and the title.
    Meta,
}

/// A value in a tree of keys.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// The value.
    pub value: NodeValue,
    /// Where it stands; a string's place leaves its quotes out.
    pub place: Place,
}

/// What a node holds.
#[derive(Clone, Debug, PartialEq)]
pub enum NodeValue {
    /// An explicit null.
    Null,
    /// A boolean that the format types as one.
    Bool(bool),
    /// A number that the format types as one, as valid JSON text.
    Number(Box<str>),
    /// Text, with escapes decoded.
    Text(Box<str>),
    /// A value that the input ends in the middle of, or a cell of a row that is too long. It is never completed.
    CutOff,
    /// A cell that shows a spreadsheet's error, such as `#REF!`, in place of its value.
    Error(Box<str>),
    /// Items.
    List(Vec<Node>),
    /// Members, in the order written. A key may repeat.
    Object(Vec<(Box<str>, Node)>),
}

/// Where a node stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// In the document's text.
    Text(Span),
    /// In its part's decoded source, which the text does not show: an attribute, a script.
    Source(Span),
    /// Somewhere in its part.
    Part,
}
