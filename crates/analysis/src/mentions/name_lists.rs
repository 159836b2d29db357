//! The names that a text lists: "between Ada Quill, of Leeds, and Tern Ltd (the Supplier)".

use super::names_in_sentences::{Name, is_described, name_at};
use crate::prelude::*;
use crate::sentences::{Prose, bracket_end, regions};

/// The most words that a list of parties takes, addresses and all.
pub const LONGEST_LIST: usize = 260;

/// The names after "between", without the addresses and descriptions that follow each.
pub fn listed(prose: &Prose, between: usize) -> Vec<Name> {
    let mut names: Vec<Name> = Vec::new();
    let (mut at, mut is_expected, mut has_and) = (between + 1, true, false);
    while at < prose.len().min(between + LONGEST_LIST) {
        let is_new_sentence = prose.sentence_of(at).start == at;
        let has_ended = is_new_sentence && has_and && !is_expected;
        if has_ended || (prose.is(at, RecitalWords) && at > between + 1) {
            break;
        }
        let definition_end = prose.definition_around(at).map(|found| found.words.end);
        let is_not_and = |name: &Name| name.words.len() > 1 || !prose.is(at, AndWords);
        if let Some(end) = prose.phrase_end(at, SideWords) {
            (at, is_expected) = (end, true);
        } else if let Some(end) = bracket_end(prose, at).or(definition_end) {
            is_expected |= prose.gap(end).contains([',', ';']) || end == at + 1 && prose.word(at).len() <= 3;
            at = end;
        } else if let Some(name) = name_at(prose, at).filter(is_not_and) {
            let is_first = (at <= between + 3 && names.is_empty()) || prose.follows(at, SideWords);
            let follows_party = names.last().is_some_and(|last| last.words.end == at);
            let is_party = if is_expected {
                is_first || stands_as_party(prose, &name)
            } else {
                let is_related = prose.has_before(at, 2, RelationWords);
                name.has_legal_form && (is_new_sentence || prose.gap(at).contains([',', ';'])) && !is_related
                    || follows_party && name.could_be_person(prose) && prose.is(name.words.end, AndWords)
            };
            (at, is_expected) = (name.words.end, false);
            let is_new = !names.iter().any(|known| known.key(prose) == name.key(prose));
            if is_party && is_new && !is_defined_term(prose, &name) {
                names.push(name);
            }
        } else {
            let is_and = joins_parties(prose, at);
            has_and |= is_and;
            let is_filler = prose.is_number(at) && prose.word(at).len() == 1 || at <= between + 2;
            is_expected = is_and || (is_expected && is_filler);
            at += 1;
        }
    }
    names
}

/// The Dutch "and" is the Spanish "in", so a short one counts only where a phrase has ended.
fn joins_parties(prose: &Prose, at: usize) -> bool {
    let follows_small_word = prose.gap(at) == " " && opens_lower(prose.word(at - 1));
    let is_within_phrase = follows_small_word && prose.sentence_of(at).start < at;
    prose.is(at, AndWords) && (prose.word(at).len() > 2 || !is_within_phrase || prose.is(at + 1, Honorifics))
}

/// Whether a name after "and" or a comma is a party's, and not a place's or an office's.
fn stands_as_party(prose: &Prose, name: &Name) -> bool {
    let (start, after) = (name.words.start, name.words.end);
    let is_place = regions(prose.contract).exact(&prose.words, name.words.clone()).is_some();
    let is_defined = prose.definition_from(after).is_some_and(|found| found.words.start == after);
    let ends_phrase = is_described(prose, after) || prose.sentence_of(start).end == after;
    // "Trinidad and Tobago" is one name.
    let goes_on = name.words.len() == 1
        && prose.gap(start - 1) == " "
        && prose.is_capitalised(start.saturating_sub(2))
        && prose.has_before(start, 5, OfWords);
    let is_other = is_place || goes_on || prose.has(name.words.clone(), Offices);
    name.has_legal_form || (!is_other && (is_defined || ends_phrase || name.could_be_person(prose)))
}

/// Whether a name is only the short form that the text has defined for an earlier one.
pub fn is_defined_term(prose: &Prose, name: &Name) -> bool {
    let (earlier, key) = (prose.definitions_before(name.words.start).iter().rev(), name.key(prose));
    let earlier = earlier.take_while(|found| found.words.end + LONGEST_LIST > name.words.start);
    earlier.flat_map(|it| &it.terms).any(|term| squeeze(&prose.text[prose.bytes(term)]) == key)
}
