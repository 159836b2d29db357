//! Reads files into the Fieldwright document model.
//!
//! This crate owns all knowledge of file formats. It knows nothing of contracts, and touches no
//! clock, disk or socket; only an [`OcrProvider`] that the caller passes may start a process.

// Some helpers serve only the readers that features switch on.
#![cfg_attr(
    not(all(feature = "mail", feature = "office", feature = "pdf")),
    allow(dead_code, unused_imports)
)]

mod append;
mod base64;
mod decode;
mod framed;
mod html;
mod joined;
mod json;
#[cfg(feature = "mail")]
mod mail;
mod markdown;
mod normalise;
mod ocr;
#[cfg(feature = "office")]
mod office;
mod packed;
mod page;
#[cfg(feature = "pdf")]
mod pdf;
mod plain;
pub mod records;
mod refusal;
mod replies;
mod sheet;
mod sniff;
mod source;
mod tesseract;
mod thoughts;
mod xml;
mod yaml;

use fieldwright_core::{Document, Error, InputKind, Limits};

pub use html::attribute_of;
#[cfg(feature = "mail")]
pub use mail::attachment;
pub use markdown::is_table_rule;
pub use normalise::normalise;
pub use ocr::{OcrPage, OcrProvider, OcrWord};
pub use tesseract::Tesseract;

/// Changes whenever the same bytes can give another document.
pub const VERSION: u32 = 2;

/// How to read.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct ReadOptions<'a> {
    /// Bounds on what is read.
    pub limits: Limits,
    /// A hint, used where the content fits more than one format.
    pub file_name: Option<&'a str>,
    /// Reads pictures, and pages that have no text.
    pub ocr: Option<&'a dyn OcrProvider>,
    /// Reads text line by line as Markdown, even where it could pass for data. A whole web page stays one.
    #[doc(hidden)]
    pub as_lines: bool,
    /// Leaves plain text without lines and cells.
    #[doc(hidden)]
    pub skips_layout: bool,
    /// What the rows of tables are wanted for.
    #[doc(hidden)]
    pub row_use: RowUse,
}

/// What the rows of tables are wanted for. Their keys take most of the memory of a long sheet.
#[derive(Clone, Copy, Default, PartialEq)]
#[doc(hidden)]
pub enum RowUse {
    /// Every row gets keys.
    #[default]
    Unknown,
    /// The same, and a table past the limit on rows is refused.
    Lists,
    /// A long table has keys only for the rows that show which values its columns hold.
    SingleValues,
}

impl ReadOptions<'_> {
    /// Of a table with more rows than this, only a sample gets keys.
    fn most_rows(&self) -> usize {
        match self.row_use {
            RowUse::Unknown => usize::MAX,
            RowUse::Lists => self.limits.rows as usize,
            RowUse::SingleValues => 0,
        }
    }
}

/// Reads a file of any supported format.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Document, Error> {
    let mut reader = Reader { options, unpacked: 0, depth: 0 };
    if bytes.len() as u64 > reader.largest_input() {
        return Err(refusal::too_large(reader.largest_input()));
    }
    let mut document = reader.read(bytes, options.file_name)?;
    if options.row_use == RowUse::Lists {
        refusal::check_rows(&document.tables, &options.limits)?;
    }
    if matches!(document.kind, InputKind::Text | InputKind::Markdown) && !options.as_lines {
        replies::set_aside_in_text(&mut document);
    }
    Ok(document)
}

/// The format of a file, judged from its content.
pub fn sniff(bytes: &[u8], file_name: Option<&str>) -> InputKind {
    sniff::by_bytes(bytes).unwrap_or_else(|| sniff::by_text(&decode::decode(bytes).text, file_name))
}

/// A text file's text, in whichever encoding it was saved.
pub fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    decode::decode(bytes).text
}

/// The delimiter of a text that is known to be CSV, and the cells of each row with the offset where it starts.
pub fn delimited_rows(text: &str) -> (u8, Vec<(usize, Vec<String>)>) {
    let of_header = || sniff::delimiter_of_header(text.trim_start().lines().next()?);
    let delimiter = sniff::delimiter(text, true).or_else(of_header).unwrap_or(b',');
    (delimiter, sheet::csv::rows(text, delimiter))
}

fn may_be_lines(kind: InputKind, text: &str) -> bool {
    let start = text.trim_start().get(..5).unwrap_or_default().to_ascii_lowercase();
    match kind {
        InputKind::Html => !matches!(start.as_str(), "<!doc" | "<html" | "<?xml"),
        _ => matches!(kind, InputKind::Csv | InputKind::Yaml | InputKind::Json | InputKind::Xml),
    }
}

/// Reads one input and the files inside it, which share its limits.
struct Reader<'a> {
    options: &'a ReadOptions<'a>,
    unpacked: u64,
    depth: u32,
}

/// Each level of files in files holds a copy of the next, so few are allowed.
const DEEPEST_FILE: u32 = 16;

impl Reader<'_> {
    fn read(&mut self, bytes: &[u8], file_name: Option<&str>) -> Result<Document, Error> {
        match sniff::by_bytes(bytes) {
            Some(InputKind::Email) => self.read_mail(bytes),
            #[cfg(feature = "office")]
            Some(InputKind::Docx) => office::word::read(bytes, self),
            #[cfg(feature = "office")]
            Some(InputKind::Xlsx) => office::workbook::read(bytes, self),
            #[cfg(feature = "pdf")]
            Some(InputKind::Pdf) => pdf::read(bytes, self),
            Some(InputKind::Image) => page::scanned::read(bytes, self.options),
            Some(InputKind::Binary) => self.read_packed(bytes, file_name),
            Some(kind) => Err(refusal::left_out(kind)),
            None => {
                let decoded = decode::decode(bytes);
                match sniff::by_text(&decoded.text, file_name) {
                    kind if self.options.as_lines && may_be_lines(kind, &decoded.text) => {
                        source::read(decoded, InputKind::Markdown, &self.options.limits)
                    }
                    InputKind::Csv => Ok(source::read_rows(decoded, self.options.most_rows())),
                    InputKind::Base64 => self.read_base64(&decoded.text),
                    InputKind::Email if decode::utf16(bytes).is_some() => {
                        self.read_recoded_mail(&decoded.text)
                    }
                    InputKind::Email => self.read_mail(bytes),
                    InputKind::Text if self.options.skips_layout && self.depth == 0 => {
                        source::read_without_layout(decoded, &self.options.limits)
                    }
                    kind => source::read(decoded, kind, &self.options.limits),
                }
            }
        }
    }

    fn read_base64(&mut self, text: &str) -> Result<Document, Error> {
        let mut document = self.read_inner(&base64::decode(text)?, None)?;
        document.kind = InputKind::Base64;
        // Offsets count in the decoded file, and the part's name says so.
        document.parts.iter_mut().take(1).for_each(|part| part.name = Some("base64".into()));
        Ok(document)
    }

    #[cfg(feature = "mail")]
    fn read_mail(&mut self, bytes: &[u8]) -> Result<Document, Error> {
        mail::read(bytes, self)
    }

    #[cfg(not(feature = "mail"))]
    fn read_mail(&mut self, _: &[u8]) -> Result<Document, Error> {
        Err(refusal::left_out(InputKind::Email))
    }

    /// A mail that an editor saved as UTF-16. Offsets count in its UTF-8 form, and the part's name says so.
    fn read_recoded_mail(&mut self, text: &str) -> Result<Document, Error> {
        let mut document = self.read_mail(text.as_bytes())?;
        document.parts.iter_mut().take(1).for_each(|part| part.name = Some("utf-8".into()));
        Ok(document)
    }

    /// Reads a file that was packed inside the input.
    fn read_inner(&mut self, bytes: &[u8], file_name: Option<&str>) -> Result<Document, Error> {
        self.count_unpacked(bytes.len() as u64)?;
        let deepest = self.options.limits.nesting.min(DEEPEST_FILE);
        if self.depth >= deepest {
            return Err(refusal::too_deep(deepest));
        }
        self.depth += 1;
        let document = self.read(bytes, file_name);
        self.depth -= 1;
        document
    }

    /// Offsets are 32 bits wide, and decoding can triple a text's size.
    fn largest_input(&self) -> u64 {
        self.options.limits.input_bytes.min(u64::from(u32::MAX / 4))
    }

    fn count_unpacked(&mut self, bytes: u64) -> Result<(), Error> {
        self.unpacked = self.unpacked.saturating_add(bytes);
        if self.unpacked > self.options.limits.unpacked_bytes {
            return Err(refusal::unpacks_too_far(self.options.limits.unpacked_bytes));
        }
        Ok(())
    }
}
