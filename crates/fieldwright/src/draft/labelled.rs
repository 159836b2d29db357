//! What looks like a label with its value, or like a table, whatever the words.

use crate::InputKind;
use fieldwright_core::Document;
use fieldwright_core::document::{Cell, KeyOrigin, Line, Node, NodeValue};

const LONGEST_LABEL: usize = 40;
const MOST_LABEL_WORDS: usize = 5;
/// Longer text after a colon is a sentence.
const LONGEST_VALUE: usize = 100;
/// The name of a table, which has no label.
const TABLE: &str = "items";

pub struct Labelled {
    pub label: String,
    pub content: Content,
}

pub enum Content {
    /// One text, or a column's, which are empty where a row has none.
    Values {
        texts: Vec<String>,
        declared: Option<&'static str>,
    },
    Object(Vec<Labelled>),
    List(Vec<Labelled>),
}

pub fn find(document: &Document) -> Vec<Labelled> {
    use KeyOrigin::{Data, EmbeddedInvoice, FormFields, FrontMatter, JsonLd, MailHeaders};

    let mut found = Vec::new();
    for keys in &document.keys {
        if matches!(keys.origin, Data | EmbeddedInvoice | FormFields | FrontMatter | JsonLd | MailHeaders) {
            match of_nodes(&[Some(&keys.root)]) {
                Some(Content::Object(members)) => found.extend(members),
                other => found.extend(other.map(|content| Labelled { label: TABLE.into(), content })),
            }
        }
    }
    let is_data = matches!(document.kind, InputKind::Json | InputKind::Yaml | InputKind::Xml);
    let mut lines = if is_data && !found.is_empty() { &[][..] } else { &document.lines[..] };
    while let Some((line, rest)) = lines.split_first() {
        let (columns, rows) = table(document, line, rest);
        match rows {
            0 => found.extend(in_line(document, line)),
            // Labels above their values.
            1 => found.extend(columns),
            _ => found.push(Labelled { label: TABLE.into(), content: Content::List(columns) }),
        }
        lines = &rest[rows..];
    }
    found
}

fn labelled(label: &str, texts: Vec<String>) -> Labelled {
    Labelled { label: label.trim().into(), content: Content::Values { texts, declared: None } }
}

fn is_label(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && text.chars().count() <= LONGEST_LABEL
        && text.split_whitespace().count() <= MOST_LABEL_WORDS
        && !text.contains([':', ',', '@'])
}

fn has_digit(text: &str) -> bool {
    text.contains(|letter: char| letter.is_ascii_digit())
}

fn in_line(document: &Document, line: &Line) -> Vec<Labelled> {
    let mut cells = document.cells_of(line).iter().map(|cell| document.slice(cell.span)).peekable();
    let mut found = Vec::new();
    while let Some(cell) = cells.next() {
        let cell = cell.trim_start_matches(['-', '*', '•', ' ']);
        let is_free = |next: &&str| !next.ends_with(':') && !next.contains(": ");
        let pair = match (cell.split_once(": "), cell.strip_suffix(':')) {
            (Some(pair), _) => Some(pair),
            (None, Some(label)) => cells.next_if(is_free).map(|value| (label, value)),
            // Without a colon, only a figure makes the words before it a label.
            (None, None) if is_label(cell) && (!has_digit(cell) || cell.contains('%')) => {
                cells.next_if(|next| is_free(next) && has_digit(next)).map(|value| (cell, value))
            }
            (None, None) => None,
        };
        let pair = pair.filter(|(label, value)| is_label(label) && value.chars().count() <= LONGEST_VALUE);
        found.extend(pair.map(|(label, value)| labelled(label, vec![value.trim().into()])));
    }
    found
}

/// The columns that `header` names, and how many of the lines below are their rows.
fn table(document: &Document, header: &Line, below: &[Line]) -> (Vec<Labelled>, usize) {
    let text = |cell: &Cell| document.slice(cell.span);
    let heads = document.cells_of(header);
    let is_header =
        heads.len() >= 3 && heads.iter().all(|cell| is_label(text(cell)) && !has_digit(text(cell)));
    let is_row = |cells: &&[Cell]| {
        is_header && cells.len() == heads.len() && cells.iter().any(|cell| has_digit(text(cell)))
    };
    let rows: Vec<&[Cell]> = below.iter().map(|line| document.cells_of(line)).take_while(is_row).collect();
    let column = |(at, head): (usize, &Cell)| {
        labelled(text(head), rows.iter().map(|row| text(&row[at]).into()).collect())
    };
    (heads.iter().enumerate().map(column).collect(), rows.len())
}

/// The shape of one key's values, one for each row. The first that has one decides.
fn of_nodes(nodes: &[Option<&Node>]) -> Option<Content> {
    let values = || nodes.iter().map(|node| node.map(|node| &node.value));
    let declared = match values().flatten().find(|value| **value != NodeValue::Null)? {
        NodeValue::Object(members) => {
            let members =
                members.iter().filter(|(key, _)| !key.starts_with(['@', '$'])).take(super::MOST_FIELDS);
            let member = |(key, _): &(Box<str>, Node)| {
                let inner = values().map(|value| match value? {
                    NodeValue::Object(members) => {
                        members.iter().find(|(name, _)| name == key).map(|it| &it.1)
                    }
                    _ => None,
                });
                Some(Labelled { label: key.to_string(), content: of_nodes(&inner.collect::<Vec<_>>())? })
            };
            return Some(Content::Object(members.filter_map(member).collect()));
        }
        NodeValue::List(items) => {
            let Content::Object(columns) = of_nodes(&items.iter().map(Some).collect::<Vec<_>>())? else {
                return None;
            };
            return Some(Content::List(columns));
        }
        NodeValue::Bool(_) => Some("boolean"),
        NodeValue::Number(_) => {
            let has_point = |value: &NodeValue| matches!(value, NodeValue::Number(digits) if digits.contains(['.', 'e', 'E']));
            Some(if values().flatten().any(has_point) { "decimal" } else { "integer" })
        }
        _ => None,
    };
    let text = |value: Option<&NodeValue>| match value {
        Some(NodeValue::Text(text) | NodeValue::Number(text)) => text.to_string(),
        Some(NodeValue::Bool(flag)) => flag.to_string(),
        _ => String::new(),
    };
    Some(Content::Values { texts: values().map(text).collect(), declared })
}
