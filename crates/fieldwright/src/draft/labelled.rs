//! What looks like a label with its value, or like a table, whatever the words.

use std::collections::BTreeMap;

use crate::InputKind;
use fieldwright_analysis::tables::{Origin, Row, Table, Tables};
use fieldwright_core::document::{KeyOrigin, Node, NodeValue};
use fieldwright_core::{Context, Document};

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

pub fn find(document: &Document, context: &Context) -> Vec<Labelled> {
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
    let end = if is_data && !found.is_empty() { 0 } else { document.lines.len() };
    let (tables, mut line) = (Tables::of(document, context), 0);
    let mut pairs = tables.all().into_iter().peekable();
    let mut by_header = BTreeMap::<usize, Vec<&Table>>::new();
    tables.tables().for_each(|table| by_header.entry(table.header.start).or_default().push(table));
    while line < end {
        let mut headed = by_header.get(&line).into_iter().flatten();
        let Some((table, columns)) = headed.find_map(|table| Some((table, columns(&tables, table)?))) else {
            let whole = document.lines[line].span;
            let own = std::iter::from_fn(|| pairs.next_if(|pair| pair.label.start < whole.end));
            let texts = own
                .filter(|pair| whole.contains(pair.label))
                .map(|pair| (document.slice(pair.label), document.slice(pair.value)));
            let short =
                texts.filter(|(label, value)| is_label(label) && value.chars().count() <= LONGEST_VALUE);
            found.extend(short.map(|(label, value)| labelled(label, vec![value.into()])));
            line += 1;
            continue;
        };
        match table.items().count() {
            // Labels above their values.
            1 => found.extend(columns),
            _ => found.push(Labelled { label: TABLE.into(), content: Content::List(columns) }),
        }
        line = table.items().last().map_or(table.body.end, |last| last.lines.end);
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

/// The named columns of a table, unless it may as well be labels beside their values.
fn columns(tables: &Tables, table: &Table) -> Option<Vec<Labelled>> {
    let column = |(at, column)| {
        let cell =
            |row: &Row| row.pieces(at).next().map_or("", |piece| tables.document.slice(piece.span)).into();
        let name = tables.name_of(column);
        is_label(&name).then(|| labelled(&name, table.items().map(cell).collect()))
    };
    let columns: Vec<Labelled> = table.columns.iter().enumerate().filter_map(column).collect();
    let has_values = table.columns.iter().any(|column| column.content.is_value());
    let is_table = table.origin == Origin::Declared && table.items().count() > 1 || has_values;
    let has_known_header = table.items().count() > 1 && table.columns[1..].iter().any(|it| it.role.is_some());
    (columns.len() >= 3 - usize::from(has_known_header) && is_table && table.items().next().is_some())
        .then_some(columns)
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
