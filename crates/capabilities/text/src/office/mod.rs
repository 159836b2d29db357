//! Zip archives: Office files, which are packages of XML, and archives that hold one document.

mod package;
pub(crate) mod word;
pub(crate) mod workbook;

use fieldwright_core::document::{Part, Positions};
use fieldwright_core::{Document, InputKind, Span};

pub(crate) use package::{kind, only_file};

/// A merged cell is repeated in a row that has so many cells of its own. Beside one, it is the label of several lines.
const FEWEST_OWN_CELLS: usize = 2;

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
