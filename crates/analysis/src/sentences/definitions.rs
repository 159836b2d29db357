//! Finds the terms that a text defines: `(the "Closing Date")`, `hereinafter called Tenant`.

use super::Prose;
use crate::prelude::*;

const LONGEST_TERM: usize = 5;
const LONGEST_BRACKET: usize = 60;
/// Each mark that opens a quotation, at the place of the one that closes it.
pub const QUOTES: [[char; 7]; 2] =
    [['"', '“', '„', '«', '‘', '\'', '»'], ['"', '”', '“', '»', '’', '\'', '«']];

/// Words that give a name to what stands before them.
pub struct Definition {
    pub words: Range<usize>,
    pub terms: Vec<Range<usize>>,
}

pub fn find(prose: &Prose) -> Vec<Definition> {
    let mut definitions = Vec::new();
    let mut at = 1;
    while at < prose.len() {
        let found = match bracket_end(prose, at) {
            Some(end) => in_brackets(prose, at..end),
            None if prose.is(at, NamingWords) => after_naming_word(prose, at),
            None => None,
        };
        at = found.as_ref().map_or(at + 1, |definition| definition.words.end);
        definitions.extend(found);
    }
    definitions
}

/// The word after the bracket that opens directly before a word.
pub fn bracket_end(prose: &Prose, at: usize) -> Option<usize> {
    let gap = prose.gap(at);
    if gap.len() < 2 || gap[gap.rfind('(')?..].contains(')') {
        return None;
    }
    let mut depth = 1;
    let mut closes = |sign: u8| {
        depth += i32::from(sign == b'(') - i32::from(sign == b')');
        depth == 0
    };
    (at + 1..=prose.len().min(at + LONGEST_BRACKET)).find(|next| prose.gap(*next).bytes().any(&mut closes))
}

/// The words in the quotation marks that open directly before a word.
pub fn quoted(prose: &Prose, at: usize) -> Option<Range<usize>> {
    let gap = prose.gap(at);
    let opens = gap.ends_with(QUOTES[0]) && gap.chars().count() > 1;
    if !(opens || gap.trim_end().ends_with(['«', '„']) || gap.ends_with("(“ ")) {
        return None;
    }
    let closes = |next: &usize| prose.gap(*next).contains(QUOTES[1]) && prose.gap(*next).chars().count() > 1;
    (at + 1..=prose.len().min(at + LONGEST_TERM)).find(closes).map(|end| at..end)
}

fn in_brackets(prose: &Prose, words: Range<usize>) -> Option<Definition> {
    let mut terms: Vec<_> = words.clone().filter_map(|at| quoted(prose, at)).collect();
    if terms.is_empty() {
        let start = words.clone().find(|at| !prose.is(*at, NamingWords | Determiners | LinkingWords))?;
        let is_term = words.end - start <= 3
            && prose.word(start).len() > 1
            && (start..words.end).all(|at| prose.is_capitalised(at) || prose.is(at, PartyRoles));
        terms.push(is_term.then_some(start..words.end)?);
    }
    Some(Definition { words, terms })
}

fn after_naming_word(prose: &Prose, at: usize) -> Option<Definition> {
    let lead_in = NamingWords | Determiners | LinkingWords;
    let start = (at..prose.len().min(at + 8)).find(|next| !prose.is(*next, lead_in))?;
    let term = quoted(prose, start).or_else(|| {
        prose.phrase_end(start, PartyRoles).filter(|_| prose.is_capitalised(start)).map(|end| start..end)
    })?;
    Some(Definition { words: at..term.end, terms: vec![term] })
}

impl Prose<'_> {
    /// Some words, without those in brackets that close among them.
    pub fn unbracketed(&self, within: Range<usize>) -> impl Iterator<Item = usize> {
        let (end, mut from) = (within.end, within.start);
        within.filter(move |at| {
            from = bracket_end(self, *at).filter(|it| *at >= from && *it <= end).unwrap_or(from);
            *at >= from
        })
    }

    /// The first definition that starts at or after a word.
    pub fn definition_from(&self, at: usize) -> Option<&Definition> {
        self.definitions.get(self.definitions.partition_point(|definition| definition.words.start < at))
    }

    pub fn definitions_before(&self, at: usize) -> &[Definition] {
        &self.definitions[..self.definitions.partition_point(|definition| definition.words.end <= at)]
    }

    /// The definition that holds a word.
    pub fn definition_around(&self, at: usize) -> Option<&Definition> {
        self.definitions.get(self.definitions_before(at).len()).filter(|it| it.words.contains(&at))
    }
}
