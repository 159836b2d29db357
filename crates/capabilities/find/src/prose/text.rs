//! Names, codes, addresses and other text, whose extent only capitals and punctuation tell.

use super::claims::{Claim, FieldPhrase, Passage, Relation};
use super::demands::Sense;
use crate::prelude::*;

/// A shorter number in a sentence counts something.
const SHORTEST_CODE: usize = 3;
/// A list of parties starts within this many words, cover and contents included.
const LAST_LIST: usize = 1500;

pub(super) fn is_text(field: &Field) -> bool {
    field.is_string() && (!is_typed(field) || field.wants(Shape::Identifier))
}

pub(super) fn claims(passage: &Passage) -> Vec<Claim> {
    let mut claims = Vec::new();
    for phrase in passage.phrases.iter().filter(|phrase| passage.sentence.contains(&phrase.words.start)) {
        let (prose, words) = (passage.prose, &phrase.words);
        let found = match prose.definition_around(words.start) {
            Some(definition) => {
                let is_term = |term: &Range<usize>| term.start == words.start && passage.is_named_by(term);
                let stated =
                    definition.terms.iter().any(is_term).then(|| defined(passage, definition)).flatten();
                stated.filter(|it| !shares_term(passage, it, definition)).map(|it| (it, Relation::DefinedAs))
            }
            None if prose.has(passage.sentence.start..words.start, Conditions) => None,
            None if passage.is_named_by(words) || phrase.sense == Sense::Cue => {
                let found = after(passage, phrase).or_else(|| before(passage, phrase));
                found.filter(|(it, _)| !passage.is_former(words, it) && !is_one_of_two(passage, it))
            }
            None => None,
        };
        claims.extend(found.map(|(stated, relation)| Claim::new(&stated, relation, words.len())));
    }
    claims.dedup_by(|one, other| one.stated.words == other.stated.words && one.relation == other.relation);
    claims
}

/// How far back the words may reach that a definition gives a name to.
fn description_start(prose: &Prose, at: usize) -> usize {
    let earlier = prose.definitions_before(at).last();
    earlier.map_or(0, |found| found.words.end).max(at.saturating_sub(LONGEST_DESCRIPTION))
}

/// What the definition that starts at a word gives its name to.
fn defined(passage: &Passage, definition: &Definition) -> Option<Stated> {
    let (prose, at) = (passage.prose, definition.words.start);
    let floor = description_start(prose, at);
    let in_sentence = floor.max(passage.sentence.start)..at;
    let ends_there = |value: &Stated| value.words.end == at;
    if !matches!(passage.field.meaning.shape, None | Some(Shape::Party | Shape::Person)) {
        return in_sentence.filter_map(|at| value_at(passage, at)).find(ends_there);
    }
    let is_role = prose.has(definition.words.clone(), PartyRoles);
    let mut addresses =
        in_sentence.clone().filter(|_| !is_role).filter_map(|at| address_in_sentence(prose, at, false));
    // In a list of parties an address and a description follow each name, perhaps on lines of their own.
    let between = (at.saturating_sub(LONGEST_LIST)..at.min(LAST_LIST)).rfind(|word| {
        prose.is(*word, BetweenWords)
            && prose.has(word.saturating_sub(LONGEST_DESCRIPTION)..*word, Instruments)
    });
    let parties = between.filter(|it| is_role || *it >= passage.sentence.start).map(|it| listed(prose, it));
    let party = parties.into_iter().flatten().rfind(|name| (floor..at).contains(&name.words.start));
    let is_distinct =
        |name: &Name| !name.is_common(prose) || prose.follows(name.words.start, BetweenWords | AndWords);
    let name = party.filter(is_distinct).or_else(|| {
        let names = names_in(prose, in_sentence);
        let is_defined = |name: &&Name| name.definition(prose).is_some_and(|found| found.words.start == at);
        let is_numbered = |at: usize| at > 0 && prose.is_number(at - 1) && prose.gap(at) == " ";
        let is_party = |it: &&Name| it.has_legal_form || it.is_party(prose) && !is_numbered(it.words.start);
        let mut parties = names.iter().filter(is_defined).filter(is_party);
        let first = parties.next()?;
        // "For value received, Tern Ltd (the Borrower)".
        let is_apposed = |it: &&Name| it.has_legal_form && it.words == (first.words.end..at);
        Some(parties.next().filter(|it| !first.has_legal_form && is_apposed(it)).unwrap_or(first).clone())
    });
    let name = name.filter(|name| !is_left_blank(prose, name.words.end..at));
    addresses.find(ends_there).or(name.map(|name| name.stated(prose)))
}

/// Whether a definition gives its term to another name as well: `Ada Quill and Bo Quill (together, "Tenant")`.
fn shares_term(passage: &Passage, value: &Stated, definition: &Definition) -> bool {
    let (prose, at) = (passage.prose, definition.words.start);
    let mut names = names_in(prose, description_start(prose, at).max(passage.sentence.start)..at);
    names.retain(|name| name.is_party(prose));
    let is_collective = prose.has(definition.words.clone(), TogetherWords);
    names.windows(2).any(|pair| {
        let (one, other) = (&pair[0].words, &pair[1].words);
        let is_adjacent = prose.is(one.end, AndWords) && other.start <= one.end + 2;
        // In "between A and B (the Tenant)" the "and" parts the two sides, unless another follows.
        let is_one_side = !prose.follows(one.start, BetweenWords) && !prose.gap(one.start).contains(',')
            || prose.is(definition.words.end, AndWords);
        [one.start, other.start].contains(&value.words.start)
            && (is_collective && prose.has(one.end..other.start, AndWords) || is_adjacent && is_one_side)
    })
}

/// "The tenants are Ada Quill and Bo Quill", but not "the tenant is Ada Quill and Bo Quill is her agent".
fn is_one_of_two(passage: &Passage, value: &Stated) -> bool {
    let (prose, words) = (passage.prose, &value.words);
    let next = name_at(prose, words.end + 1).filter(|_| prose.is(words.end, AndWords));
    let has_verb = |end: usize| prose.is(end, Copulas | VerbOpeners | AsWords) && end < passage.sentence.end;
    let has_next = next.is_some_and(|next| next.is_party(prose) && !has_verb(next.words.end));
    let has_previous = prose.follows(words.start, AndWords) && {
        let names =
            names_in(prose, words.start.saturating_sub(8).max(passage.sentence.start)..words.start - 1);
        names.last().is_some_and(|name| name.words.end + 1 == words.start && name.is_party(prose))
    };
    name_at(prose, words.start).is_some_and(|name| name.is_party(prose)) && (has_next || has_previous)
}

/// Whether the words from a name to a definition bring in a party with no name: `and ______ ("Tenant")`.
fn is_left_blank(prose: &Prose, between: Range<usize>) -> bool {
    let mut ands = between.clone().filter(|at| prose.is(*at, AndWords));
    ands.any(|and| {
        and + 1 == between.end
            || prose.gap(and + 1).contains(['_', '[', ','])
            || prose.has(and..between.end.min(and + 3), SignerWords | PersonWords)
    })
}

/// "Your manager will be Dana Ruiz", "the landlord, Ada Quill," and "order number A-204".
fn after(passage: &Passage, phrase: &FieldPhrase) -> Option<(Stated, Relation)> {
    let prose = passage.prose;
    let links = if phrase.sense == Sense::Cue { Determiners.into() } else { Copulas | VerbOpeners };
    let is_link = |at: &usize| prose.is(*at, links | Copulas) && !prose.is_capitalised(*at);
    let start = (phrase.words.end..passage.sentence.end).take(4).find(|at| !is_link(at))?;
    let is_stated = prose.has(phrase.words.end..start, Copulas) || prose.gap(start).contains(':');
    let value = value_at(passage, start)?;
    let is_closed = prose.gap(value.words.end).starts_with([',', '.']) && value.words.len() > 1;
    let is_set_off = start == phrase.words.end
        && !prose.is_capitalised(phrase.words.start)
        && prose.gap(start) == ", "
        && is_closed;
    let is_adjacent = (start == phrase.words.end || phrase.sense == Sense::Cue)
        && matches!(prose.gap(start).trim(), "" | ".");
    let is_distinct = passage.field.wants(Shape::Identifier) || phrase.sense == Sense::Cue;
    // "The landlord's agent is" and "a letter to the landlord is" say nothing of the landlord.
    let lead = phrase.words.start.saturating_sub(2).max(passage.sentence.start)..phrase.words.start;
    let is_subject = !prose.has(lead, OfWords | RelativeWords);
    let relation = if phrase.sense == Sense::Cue { Relation::AfterCue } else { Relation::AfterItsWords };
    (is_stated && is_subject || is_set_off || is_adjacent && is_distinct).then_some((value, relation))
}

/// "Ada Quill, as landlord".
fn before(passage: &Passage, phrase: &FieldPhrase) -> Option<(Stated, Relation)> {
    let prose = passage.prose;
    let link =
        (phrase.words.start.saturating_sub(2)..phrase.words.start).find(|at| prose.is(*at, AsWords))?;
    let names = names_in(prose, link.saturating_sub(12).max(passage.sentence.start)..link);
    let is_person = |name: &Name| name.could_be_person(prose) && prose.gap(link).contains(',');
    let is_party = |name: &&Name| name.words.end == link && (name.has_legal_form || is_person(name));
    let fits = matches!(passage.field.meaning.shape, None | Some(Shape::Party | Shape::Person));
    let name = names.last().filter(is_party).filter(|_| fits && phrase.sense != Sense::Cue)?;
    Some((name.stated(prose), Relation::BeforeItsWords))
}

/// The text of the field's shape that starts at a word.
fn value_at(passage: &Passage, at: usize) -> Option<Stated> {
    let prose = passage.prose;
    let name = || {
        let mut name = name_at(prose, at)
            .filter(|name| !name.is_common(prose) || name.words.len() > 1 && name.is_business(prose))?;
        // "President and Chief Executive Officer" is one title.
        let is_title = |name: &Name| prose.has(name.words.clone(), Offices);
        let rest = prose.is(name.words.end, AndWords).then(|| name_at(prose, name.words.end + 1)).flatten();
        let rest = rest.filter(|it| is_title(&name) && is_title(it));
        let rest = rest.or_else(|| name.with_partner(prose).filter(|_| passage.field.parent.is_none()));
        name.bytes.end = rest.map_or(name.bytes.end, |rest| rest.bytes.end);
        Some(name.stated(prose))
    };
    match passage.field.meaning.shape {
        Some(Shape::Identifier) => code_in_sentence(passage, at),
        Some(Shape::Address) => address_in_sentence(prose, at, true),
        Some(Shape::Region) => region_at(prose, at),
        Some(_) => name(),
        None if passage.name.wants_name && quoted(prose, at).is_none() => name(),
        None => (quoted(prose, at).map(|words| prose.as_text(prose.bytes(&words))))
            .or_else(|| address_in_sentence(prose, at, false))
            .or_else(|| code_in_sentence(passage, at).filter(|code| code.words.len() > 1))
            .or_else(name),
    }
}

fn code_in_sentence(passage: &Passage, at: usize) -> Option<Stated> {
    let rest = passage.prose.bytes(&(at..passage.sentence.end.max(at + 1)));
    let text = first_bytes(&passage.prose.text[rest.clone()], REACH);
    let code = code_at(&passage.prose.reader, text).filter(|code| code.len() >= SHORTEST_CODE)?;
    Some(passage.prose.as_text(rest.start + code.start..rest.start + code.end))
}
