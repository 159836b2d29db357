//! Office files: zip archives of XML.

pub(crate) mod docx;
mod numbers;
mod runs;
pub(crate) mod xlsx;

use std::io::{Cursor, Read};

use fieldwright_core::document::{Part, Positions};
use fieldwright_core::{Document, Error, InputKind, Span};
use zip::ZipArchive;

use crate::{Reader, decode, refusal};

struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Archive<'a> {
    /// Refuses by the sizes that the archive declares; [`Self::text`] holds it to them.
    fn open(bytes: &'a [u8], reader: &mut Reader) -> Result<Self, Error> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(corrupt)?;
        for index in 0..archive.len() {
            reader.count_unpacked(archive.by_index_raw(index).map_err(corrupt)?.size())?;
        }
        Ok(Self(archive))
    }

    /// An entry, decoded; none if there is no such entry.
    fn text(&mut self, name: &str) -> Result<Option<String>, Error> {
        let Some(index) = self.0.index_for_name(name) else { return Ok(None) };
        let entry = self.0.by_index(index).map_err(corrupt)?;
        let (size, mut bytes) = (entry.size(), Vec::new());
        if entry.take(size + 1).read_to_end(&mut bytes).map_err(corrupt)? as u64 > size {
            return Err(corrupt(format!("{name} unpacks to more than it declares")));
        }
        Ok(Some(decode::decode(&bytes).text.into_owned()))
    }

    fn required(&mut self, name: &str) -> Result<String, Error> {
        self.text(name)?.ok_or_else(|| corrupt(format!("{name} is missing")))
    }
}

fn corrupt(cause: impl std::fmt::Display) -> Error {
    refusal::unreadable(format!("the archive is corrupt or truncated: {cause}"))
}

fn finish(mut document: Document, kind: InputKind, names: Vec<(Span, Box<str>)>) -> Document {
    let span = Span::new(0, document.text.len());
    document.parts.push(Part { name: None, kind, span, positions: Positions::Cells(names) });
    document.kind = kind;
    document
}

/// `A`, `B` … `AA`, from 0.
fn column_name(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.to_string() } else { format!("{}{last}", column_name(column / 26 - 1)) }
}
