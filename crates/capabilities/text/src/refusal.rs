//! The wording of refusals that several readers share.

use fieldwright_core::document::Table;
use fieldwright_core::{Error, ErrorKind, InputKind, Limits};

use crate::sniff;

pub(crate) fn unreadable(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Input, message)
}

pub(crate) fn too_large(limit: u64) -> Error {
    Error::new(ErrorKind::Limit, format!("the input is larger than the input limit of {}", size(limit)))
}

pub(crate) fn too_large_unpacked(limit: u64) -> Error {
    Error::new(
        ErrorKind::Limit,
        format!("the input unpacks to a file larger than the input limit of {}", size(limit)),
    )
}

pub(crate) fn unpacks_too_far(limit: u64) -> Error {
    Error::new(
        ErrorKind::Limit,
        format!("the input unpacks to more than the unpacked limit of {}", size(limit)),
    )
}

pub(crate) fn too_deep(limit: u32) -> Error {
    Error::new(ErrorKind::Limit, format!("the input is nested deeper than the nesting limit of {limit}"))
}

/// Says what the bytes are, where their signature tells.
pub(crate) fn binary(bytes: &[u8]) -> Error {
    unreadable(match bytes {
        _ if sniff::is_zip(bytes) => return left_out(InputKind::Binary),
        _ if sniff::is_rtf(bytes) => {
            "the input is in the Rich Text Format (RTF), which is not read; save it as DOCX or PDF"
        }
        _ if sniff::is_tar(bytes) => "the input is a tar archive; unpack it first",
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            "the input is an Office file that is password-protected or in an old format (.xls, .doc, .msg); \
             save it as XLSX, DOCX or EML without a password"
        }
        _ => "the input is binary data in no supported format",
    })
}

fn size(bytes: u64) -> String {
    if bytes > 0 && bytes.is_multiple_of(1_000_000) {
        format!("{} MB", bytes / 1_000_000)
    } else {
        format!("{bytes} bytes")
    }
}

/// The nesting limit. Trees are walked recursively, so the stack sets a ceiling on it.
pub(crate) fn deepest(limits: &Limits) -> u32 {
    limits.nesting.min(1024)
}

pub(crate) fn check_pages(pages: usize, limits: &Limits) -> Result<(), Error> {
    if pages > limits.pages as usize {
        let message = format!("the input has {pages} pages, more than the page limit of {}", limits.pages);
        return Err(Error::new(ErrorKind::Limit, message));
    }
    Ok(())
}

pub(crate) fn needs_ocr(subject: &str) -> Error {
    unreadable(format!("{subject} has no text layer; {} to read it", fieldwright_core::remedy::OCR))
}

/// Bounds what references expand to. Honest files repeat a little of themselves, and a file that grows
/// by the whole unpacked limit could not be refused quickly.
pub(crate) struct Expansion {
    what: &'static str,
    limit: u64,
    spent: u64,
}

impl Expansion {
    pub fn new(what: &'static str, input_bytes: usize, limits: &Limits) -> Self {
        let megabytes = 20 + input_bytes as u64 / 100_000;
        Self { what, limit: limits.unpacked_bytes.min(megabytes * 1_000_000), spent: 0 }
    }

    pub fn spend(&mut self, bytes: u64) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent > self.limit {
            let message =
                format!("{} expand to more than the expansion limit of {}", self.what, size(self.limit));
            return Err(Error::new(ErrorKind::Limit, message));
        }
        Ok(())
    }
}

/// For a format whose reader was not compiled in.
pub(crate) fn left_out(kind: InputKind) -> Error {
    let feature = match kind {
        InputKind::Pdf => "pdf",
        InputKind::Email => "mail",
        _ => "office",
    };
    unreadable(format!("this build cannot read the input; turn on the `{feature}` feature"))
}

pub(crate) fn check_rows(tables: &[Table], limits: &Limits) -> Result<(), Error> {
    let rows = tables.iter().map(|table| table.rows.len().saturating_sub(1)).max().unwrap_or(0);
    if rows > limits.rows as usize {
        let message = format!(
            "a table has {rows} rows, more than the row limit of {}; raise --max-rows, or read a CSV file with --lines",
            limits.rows
        );
        return Err(Error::new(ErrorKind::Limit, message));
    }
    Ok(())
}
