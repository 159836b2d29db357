//! From ECMAScript's regular expressions to those of the `regex` crate, which match in linear time.

use fieldwright_core::Error;
use fieldwright_core::contract::Pattern;
use regex_syntax::ast::{self, ErrorKind};
use regex_syntax::hir::{Hir, HirKind};

use crate::node::Node;

/// The most repetitions that a pattern may unroll to; more would not fit the engine's memory bound.
const MAX_UNROLLED: u64 = 50_000;

/// A pattern with the names of its groups.
pub(crate) fn with_groups(source: &str, at: &Node) -> Result<(Pattern, Vec<String>), Error> {
    let refuse = |why: &str| at.error(format!("bad regex `{source}`: {why}"));
    let prepared = prepare(source);
    // Asked first, because the translation passes over look-around and drops a repeated name.
    let fault = || ast::parse::Parser::new().parse(&prepared).err().map(|error| error.kind().clone());
    let refers_back = |after: &str| after.starts_with(|next: char| next == 'k' || next.is_ascii_digit());
    let is_suspect = source.contains("(?") || source.split('\\').skip(1).any(refers_back);
    match is_suspect.then(fault).flatten() {
        Some(ErrorKind::UnsupportedLookAround) => {
            return Err(refuse(
                "look-around is not supported; match the context too, and put the value in a group: `(?<value>...)`",
            ));
        }
        Some(ErrorKind::UnsupportedBackreference) => return Err(refuse(NO_BACKREFERENCE)),
        Some(ErrorKind::EscapeUnrecognized) if source.contains(r"\k<") => {
            return Err(refuse(NO_BACKREFERENCE));
        }
        Some(ErrorKind::GroupNameDuplicate { original }) => {
            let name = &prepared[original.start.offset..original.end.offset];
            return Err(refuse(&format!("two groups are named `{name}`; rename one, or join them with `|`")));
        }
        _ => {}
    }
    let translated = jsonschema_regex::to_rust_regex(&prepared).map_err(|()| {
        refuse(&fault().map_or("it is not ECMAScript's syntax".into(), |kind| explain(&kind)))
    })?;
    let tree = regex_syntax::parse(&translated).map_err(|error| match error {
        regex_syntax::Error::Parse(error) => refuse(&explain(error.kind())),
        regex_syntax::Error::Translate(error) => refuse(&error.kind().to_string()),
        other => refuse(&other.to_string()),
    })?;
    let mut groups = Vec::new();
    if survey(&tree, &mut groups) > MAX_UNROLLED {
        return Err(refuse("it is too large; lower its repeat counts"));
    }
    Ok((Pattern { source: source.to_owned(), translated: translated.into_owned() }, groups))
}

pub(crate) fn translate(source: &str, at: &Node) -> Result<Pattern, Error> {
    with_groups(source, at).map(|(pattern, _)| pattern)
}

/// Whether a pattern has look-around or a back-reference, which no search in linear time can have.
pub(crate) fn backtracks(source: &str) -> bool {
    match ast::parse::Parser::new().parse(&prepare(source)).as_ref().map_err(ast::Error::kind) {
        Err(ErrorKind::UnsupportedLookAround | ErrorKind::UnsupportedBackreference) => true,
        Err(ErrorKind::EscapeUnrecognized) => source.contains(r"\k<"),
        _ => false,
    }
}

const NO_BACKREFERENCE: &str = "back-references are not supported; write each alternative out in a group";

fn explain(kind: &ErrorKind) -> String {
    format!("{kind}; put `\\` before a sign that stands for itself")
}

/// Rewrites what the two syntaxes read differently and the translation leaves alone.
fn prepare(source: &str) -> String {
    let (mut out, mut in_class) = (String::with_capacity(source.len()), false);
    let mut rest = source;
    while let Some(letter) = rest.chars().next() {
        let length = letter.len_utf8();
        let escape = length + rest[length..].chars().next().map_or(0, char::len_utf8);
        let (taken, written) = match (letter, in_class) {
            ('\\', _) => match &rest[..escape] {
                r"\b" if !in_class => (2, r"(?-u:\b)"),
                r"\B" if !in_class => (2, r"(?-u:\B)"),
                r"\<" | r"\>" => (2, &rest[1..2]),
                r"\0" if !rest[2..].starts_with(|next: char| next.is_ascii_digit()) => (2, r"\x00"),
                r"\p" | r"\P" | r"\u" | r"\x" if rest[2..].starts_with('{') => {
                    let end = rest.find('}').map_or(rest.len(), |at| at + 1);
                    (end, &rest[..end])
                }
                other => (escape, other),
            },
            ('[', false) if rest.starts_with("[^]") => (3, r"[\s\S]"),
            ('{', false) if !rest[1..].starts_with(|next: char| next.is_ascii_digit() || next == ',') => {
                (1, r"\{")
            }
            _ => {
                in_class = if in_class { letter != ']' } else { letter == '[' };
                (length, &rest[..length])
            }
        };
        out.push_str(written);
        rest = &rest[taken..];
    }
    out
}

/// Collects the names of groups, and gives the pattern's size with repeats unrolled.
fn survey(tree: &Hir, groups: &mut Vec<String>) -> u64 {
    match tree.kind() {
        HirKind::Capture(group) => {
            groups.extend(group.name.as_deref().map(str::to_owned));
            survey(&group.sub, groups)
        }
        HirKind::Repetition(repeat) => {
            survey(&repeat.sub, groups).saturating_mul(repeat.max.unwrap_or(repeat.min).max(1).into())
        }
        HirKind::Concat(parts) | HirKind::Alternation(parts) => {
            parts.iter().fold(0, |size, part| size.saturating_add(survey(part, groups)))
        }
        _ => 1,
    }
}
