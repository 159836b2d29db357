//! JSON as models and web pages write it. Each repair is reported, and no value is ever completed.

mod lists;
mod parser;
mod scalars;
mod strings;

use fieldwright_core::document::{Node, NodeValue};
use fieldwright_core::{Diagnostic, Error, Limits, Span};

use crate::refusal;
use parser::{Parser, Repair};
pub(crate) use scalars::is_number;

/// Repairs past this many are counted and not listed.
const LISTED_REPAIRS: usize = 50;

/// Reads the object or list in `within`, ignoring what stands around it. Several give a list of them.
pub(crate) fn parse(source: &str, within: Span, limits: &Limits) -> Result<(Node, Vec<Diagnostic>), Error> {
    let found = search(&source[..within.end as usize], within.start as usize, true, limits)?;
    let mut nodes: Vec<Node> = found.values.into_iter().map(|(_, node)| node).collect();
    let root = match nodes.len() {
        0 => return Err(refusal::unreadable("there is no JSON object or list")),
        1 => nodes.remove(0),
        _ => parser::node(NodeValue::List(nodes), within.range()),
    };
    Ok((root, found.diagnostics))
}

/// The JSON in a text.
#[derive(Default)]
pub(crate) struct Found {
    /// Each object or list with its span, in order.
    pub values: Vec<(Span, Node)>,
    /// Whether the text holds nothing else.
    pub is_all: bool,
    pub diagnostics: Vec<Diagnostic>,
}

impl Found {
    pub fn overlaps(&self, span: Span) -> bool {
        let next = self.values.partition_point(|(value, _)| value.end <= span.start);
        self.values.get(next).is_some_and(|(value, _)| value.overlaps(span))
    }
}

/// Finds the objects and lists in a text, be it all JSON or mostly prose.
pub(crate) fn find(source: &str, limits: &Limits) -> Result<Found, Error> {
    search(source, 0, false, limits)
}

/// Whether the text opens as JSON does, and not as `[Draft] Invoice` or `{name}, hello`.
pub(crate) fn starts_json(text: &str) -> bool {
    let start = parser::skip_comments(text);
    lacks_first_brace(text)
        || (!text.starts_with('#') && opens(start, true) && (start.starts_with('{') || !is_citation(start)))
}

/// A model whose answer was begun for it with `{` writes only the rest.
fn lacks_first_brace(text: &str) -> bool {
    text.starts_with('"')
        && strings::starts_key(text)
        && text.trim_end().ends_with('}')
        && strings::unclosed(text) < 0
}

fn search(source: &str, from: usize, expected: bool, limits: &Limits) -> Result<Found, Error> {
    let mut found = Found { is_all: true, ..Found::default() };
    let mut repairs = Vec::new();
    let (mut at, mut last_end) = (from, from);
    let content = source[from..].trim_start();
    let mut headless = lacks_first_brace(content).then_some(source.len() - from - content.len());
    while let Some(skip) = headless.take().or_else(|| memchr::memchr2(b'{', b'[', &source.as_bytes()[at..])) {
        let start = at + skip;
        let before = source[at..start].trim_end();
        let stands_alone = (at == last_end
            && parser::skip_comments(before).trim_matches(',').is_empty()
            && !before.starts_with('#'))
            || before.trim_end_matches(char::is_alphanumeric).ends_with("```");
        let rest = &source[start..];
        at = start + 1;
        if !opens(rest, stands_alone || expected) || (rest.starts_with('[') && is_citation(rest)) {
            continue;
        }
        let mut parser = Parser::new(source, start, limits);
        let node = parser.root()?;
        at = at.max(parser.at);
        // A style sheet or a template has bare keys too.
        let is_code = !stands_alone && !parser.has_quoted_key && source[start..at].contains(';');
        if is_code
            || (!stands_alone && matches!(&node.value, NodeValue::Object(members) if members.is_empty()))
        {
            continue;
        }
        if !parser::skip_comments(&source[last_end..start]).trim_matches([',', ' ', '\r', '\n']).is_empty() {
            found.is_all = false;
            repairs.push(Repair { at: start, what: "took JSON out of the text around it" });
        }
        repairs.append(&mut parser.repairs);
        found.values.push((Span::new(start, at), node));
        last_end = at;
    }
    if !found.values.is_empty() && found.is_all && !source[last_end..].trim().is_empty() {
        found.is_all = false;
        repairs.push(Repair { at: last_end, what: "ignored what follows the JSON" });
    }
    found.is_all &= !found.values.is_empty();
    found.diagnostics = report(source, repairs);
    Ok(found)
}

/// Whether an object or a list starts here. In running text, a list counts only if it holds objects.
fn opens(text: &str, stands_alone: bool) -> bool {
    let inner = parser::skip_comments(text.get(1..).map_or("", head));
    match text.as_bytes().first() {
        Some(b'{') => {
            let inner = inner
                .trim_start_matches(['{', ','])
                .trim_start_matches("\\r")
                .trim_start_matches("\\n")
                .trim_start();
            let has_colon = || inner.split(['}', ' ', '\n']).next().is_some_and(|word| word.ends_with(':'));
            strings::starts_key(inner)
                || (stands_alone && (inner.is_empty() || inner.starts_with(['}', '"', '\'']) || has_colon()))
        }
        Some(b'"') => lacks_first_brace(text),
        Some(b'[') if inner.starts_with('{') => opens(inner, stands_alone),
        Some(b'[') => {
            stands_alone
                && (inner.starts_with(|first: char| "[]\"'-".contains(first) || first.is_ascii_digit())
                    || ["true", "false", "null"].iter().any(|word| inner.starts_with(word)))
        }
        _ => false,
    }
}

/// `[1] Smith` and `[2025-03-01 10:00] started` open lines of prose.
fn is_citation(text: &str) -> bool {
    head(text).split_once(']').is_some_and(|(inside, after)| {
        !inside[1..].contains(['{', '[', '"'])
            && !after.trim().is_empty()
            && !after.trim_start().starts_with(['`', '['])
    })
}

/// As much as any look ahead may see, so that time stays in step with the input.
fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(400)]
}

fn report(source: &str, mut repairs: Vec<Repair>) -> Vec<Diagnostic> {
    repairs.sort_by_key(|repair| repair.at);
    let (mut line, mut counted) = (1, 0);
    let mut diagnostics = Vec::new();
    for Repair { at, what } in repairs.iter().take(LISTED_REPAIRS) {
        line += memchr::memchr_iter(b'\n', &source.as_bytes()[counted..*at]).count();
        counted = *at;
        diagnostics.push(Diagnostic::new("json_repaired", format!("line {line}: {what}")));
    }
    if repairs.len() > LISTED_REPAIRS {
        let message = format!("made {} more repairs", repairs.len() - LISTED_REPAIRS);
        diagnostics.push(Diagnostic::new("json_repaired", message));
    }
    diagnostics
}
