//! What the text formats share: one part, whose offsets lead back to the original bytes.

use fieldwright_core::document::{KeyOrigin, KeySet, Node, NodeValue, OffsetMap, Part, Place, Positions};
use fieldwright_core::{Diagnostic, Document, Error, ErrorKind, InputKind, Limits, Span};

use crate::decode::Decoded;
use crate::normalise::normalise;
use crate::sheet::csv;
use crate::{html, json, markdown, plain, sniff, thoughts, xml, yaml};

/// Each block has its own allowance for aliases. A text with more is a manual, and no record.
const MOST_YAML_BLOCKS: usize = 4;

/// Reads decoded text as `kind`, which is not CSV.
pub(crate) fn read(decoded: Decoded, kind: InputKind, limits: &Limits) -> Result<Document, Error> {
    if kind == InputKind::Html {
        return Ok(read_page(decoded, false, limits));
    }
    let mut document = as_written(&decoded.text, kind, plain::lay_out, limits)?;
    keep(&mut document, decoded, kind);
    Ok(document)
}

/// Reads CSV. Of a table with more than `most_rows`, only a sample gets keys.
pub(crate) fn read_rows(decoded: Decoded, most_rows: usize) -> Document {
    let delimiter = sniff::delimiter(&decoded.text, true).unwrap_or(b',');
    let mut document = csv::read(&decoded.text, delimiter, most_rows);
    keep(&mut document, decoded, InputKind::Csv);
    document
}

/// Reads a web page, which `is_cut_off` if what carried it says so.
pub(crate) fn read_page(mut decoded: Decoded, is_cut_off: bool, limits: &Limits) -> Document {
    let (mut document, length) = html::read(&decoded.text, is_cut_off, limits);
    // Selectors read the source, and must not find more than the text holds.
    if length < decoded.text.len() {
        decoded.text.to_mut().truncate(length);
    }
    keep(&mut document, decoded, InputKind::Html);
    document
}

/// Reads plain text for those who need no lines or cells.
pub(crate) fn read_without_layout(decoded: Decoded, limits: &Limits) -> Result<Document, Error> {
    let mut document = as_written(&decoded.text, InputKind::Text, |_| {}, limits)?;
    keep(&mut document, decoded, InputKind::Text);
    Ok(document)
}

/// Completes the positions of a document that was read from `decoded`.
pub(crate) fn keep(document: &mut Document, decoded: Decoded, kind: InputKind) {
    document.kind = kind;
    if let Some(part) = document.parts.first_mut() {
        part.kind = kind;
        if let Positions::Offsets { source, to_bytes, line_starts, .. } = &mut part.positions {
            *line_starts = starts_of_lines(&decoded.text);
            *to_bytes = decoded.to_bytes;
            *source = (document.text != decoded.text).then(|| decoded.text.into_owned());
        }
    }
}

/// Makes all of the text one part; [`keep`] fills in the rest of its positions.
pub(crate) fn add_only_part(document: &mut Document, to_source: OffsetMap) {
    let positions = Positions::Offsets {
        source: None,
        to_source,
        to_bytes: OffsetMap::default(),
        line_starts: Vec::new(),
    };
    document.parts.push(Part { span: Span::new(0, document.text.len()), positions, ..Part::default() });
}

/// Formats whose text is their source.
///
/// Nested data gets keys and no cells. Read as labels it would lose its nesting, and a value that was cut
/// off would look whole.
fn as_written(
    source: &str,
    kind: InputKind,
    lay_out: fn(&mut Document),
    limits: &Limits,
) -> Result<Document, Error> {
    let (text, to_source) = normalise(source).unwrap_or_else(|| (source.to_owned(), OffsetMap::default()));
    let mut document = Document { text, ..Document::default() };
    let whole = Span::new(0, document.text.len());
    let is_data = match kind {
        InputKind::Xml => add_xml(&mut document, source, limits)?,
        InputKind::Yaml => add_yaml(&mut document, whole, KeyOrigin::Data, limits)?,
        _ => false,
    };
    if !is_data {
        let thoughts = if kind == InputKind::Json { Vec::new() } else { thoughts::find(source) };
        let found = json::find(&thoughts::blank(source, &thoughts), limits)?;
        match kind {
            InputKind::Json if found.is_all => {}
            InputKind::Markdown => add_markdown(&mut document, limits)?,
            _ => lay_out(&mut document),
        }
        if !thoughts.is_empty() {
            let is_thought = |span| thoughts::overlap(&thoughts, to_source.map(span));
            plain::retain_cells(&mut document, |cell| !is_thought(cell.span));
            document.keys.retain(|set| {
                kind == InputKind::Xml || !matches!(set.root.place, Place::Text(span) if is_thought(span))
            });
        }
        if !found.values.is_empty() {
            plain::retain_cells(&mut document, |cell| !found.overlaps(to_source.map(cell.span)));
            add_keys(&mut document, KeyOrigin::Data, found.values.into_iter().map(|(_, root)| root));
            document.diagnostics.extend(thoughts.first().map(|thought| thoughts::repair(source, *thought)));
            document.diagnostics.extend(found.diagnostics);
        }
    }
    add_only_part(&mut document, to_source);
    Ok(document)
}

fn add_keys(document: &mut Document, origin: KeyOrigin, roots: impl IntoIterator<Item = Node>) {
    document.keys.extend(roots.into_iter().map(|root| KeySet { origin, part: 0, root }));
}

fn add_markdown(document: &mut Document, limits: &Limits) -> Result<(), Error> {
    markdown::lay_out(document);
    let front = markdown::front_matter(&document.text).map(|(range, _)| (KeyOrigin::FrontMatter, range));
    let fenced = markdown::fenced(&document.text).filter(|(language, _)| matches!(*language, "yaml" | "yml"));
    let blocks: Vec<_> = front
        .into_iter()
        .chain(fenced.map(|(_, range)| (KeyOrigin::Data, range)).take(MOST_YAML_BLOCKS))
        .collect();
    for (origin, range) in blocks {
        let span = Span::new(range.start, range.end);
        if add_yaml(document, span, origin, limits)? {
            plain::retain_cells(document, |cell| !span.contains(cell.span));
        }
    }
    Ok(())
}

/// Says whether the YAML is nested. Flat YAML may as well be plain text, and is read as both.
fn add_yaml(
    document: &mut Document,
    within: Span,
    origin: KeyOrigin,
    limits: &Limits,
) -> Result<bool, Error> {
    let roots = or_text(yaml::parse(&document.text, within, limits), document)?.unwrap_or_default();
    let is_nested = roots.iter().any(is_nested);
    add_keys(document, origin, roots);
    Ok(is_nested)
}

/// Says whether the XML is data, and not prose between two tags, as models write it.
fn add_xml(document: &mut Document, source: &str, limits: &Limits) -> Result<bool, Error> {
    let is_certain = source.trim_start().starts_with("<?xml") || source.contains("<!DOCTYPE");
    let tree = match xml::parse(source, limits) {
        Err(error)
            if is_certain || error.message().contains("truncated") || !source.trim_end().ends_with('>') =>
        {
            return Err(error);
        }
        parsed => or_text(parsed, document)?,
    };
    let Some(tree) = tree else { return Ok(false) };
    let is_data = is_nested(&tree);
    match xml::invoice::terms(&tree) {
        Some(terms) => {
            add_keys(document, KeyOrigin::EmbeddedInvoice, [terms]);
            add_keys(document, KeyOrigin::PathsOnly, [tree]);
        }
        None => add_keys(document, KeyOrigin::Data, [tree]),
    }
    Ok(is_data)
}

/// What only looked like data is still text.
fn or_text<T>(parsed: Result<T, Error>, document: &mut Document) -> Result<Option<T>, Error> {
    match parsed {
        Err(error) if error.kind() == ErrorKind::Input => {
            document
                .diagnostics
                .push(Diagnostic::new("read_as_text", format!("{error}; it was read as plain text")));
            Ok(None)
        }
        parsed => parsed.map(Some),
    }
}

fn is_nested(root: &Node) -> bool {
    let holds_keys = |node: &Node| match &node.value {
        NodeValue::List(items) => items.iter().any(|item| matches!(item.value, NodeValue::Object(_))),
        value => matches!(value, NodeValue::Object(_)),
    };
    match &root.value {
        NodeValue::Object(members) => members.iter().any(|(_, member)| holds_keys(member)),
        _ => holds_keys(root),
    }
}

fn starts_of_lines(source: &str) -> Vec<u32> {
    let bytes = source.as_bytes();
    let mut starts = Vec::with_capacity((bytes.len() / 24).min(4096) + 1);
    starts.push(0);
    let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|at| !bytes[*at..].starts_with(b"\r\n"));
    starts.extend(ends.map(|at| at as u32 + 1));
    starts
}
