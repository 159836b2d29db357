//! What the text formats share: one part, whose offsets lead back to the original bytes.

use fieldwright_core::document::{KeyOrigin, KeySet, OffsetMap, Part, Positions};
use fieldwright_core::{Document, Error, InputKind, Limits, Span};

use crate::decode::Decoded;
use crate::normalise::normalise;
use crate::{html, json, markdown, plain};

/// Reads decoded text as `kind`.
pub(crate) fn read(decoded: Decoded, kind: InputKind, limits: &Limits) -> Result<Document, Error> {
    let mut document = match kind {
        InputKind::Html => html::read(&decoded.text, limits)?,
        _ => as_written(&decoded.text, kind, limits)?,
    };
    document.kind = kind;
    if let Some(part) = document.parts.first_mut() {
        part.kind = kind;
        if let Positions::Offsets { source, to_bytes, line_starts, .. } = &mut part.positions {
            *line_starts = starts_of_lines(&decoded.text);
            *to_bytes = decoded.to_bytes;
            *source = (document.text != decoded.text).then(|| decoded.text.into_owned());
        }
    }
    Ok(document)
}

/// Formats whose text is their source.
fn as_written(source: &str, kind: InputKind, limits: &Limits) -> Result<Document, Error> {
    let (text, to_source) = normalise(source).unwrap_or_else(|| (source.to_owned(), OffsetMap::default()));
    let mut document = Document { text, ..Document::default() };
    let found = json::find(source, limits)?;
    match kind {
        InputKind::Json if found.is_all => {}
        InputKind::Markdown => markdown::lay_out(&mut document),
        _ => plain::lay_out(&mut document),
    }
    if !found.values.is_empty() {
        // Keys say what JSON means. Read as labels it would lose its nesting, and a value that was
        // cut off would look whole.
        plain::retain_cells(&mut document, |cell| !found.overlaps(to_source.map(cell.span)));
        let sets =
            found.values.into_iter().map(|(_, root)| KeySet { origin: KeyOrigin::Data, part: 0, root });
        document.keys.extend(sets);
        document.diagnostics.extend(found.diagnostics);
    }
    add_only_part(&mut document, to_source);
    Ok(document)
}

/// Makes all of the text one part; [`read`] fills in the rest of its positions.
pub(crate) fn add_only_part(document: &mut Document, to_source: OffsetMap) {
    let positions = Positions::Offsets {
        source: None,
        to_source,
        to_bytes: OffsetMap::default(),
        line_starts: Vec::new(),
    };
    document.parts.push(Part { span: Span::new(0, document.text.len()), positions, ..Part::default() });
}

fn starts_of_lines(source: &str) -> Vec<u32> {
    let bytes = source.as_bytes();
    let mut starts = Vec::with_capacity((bytes.len() / 24).min(4096) + 1);
    starts.push(0);
    let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|at| !bytes[*at..].starts_with(b"\r\n"));
    starts.extend(ends.map(|at| at as u32 + 1));
    starts
}
