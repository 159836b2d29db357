//! Names, codes, addresses and other text, whose extent only capitals and punctuation tell.

use std::ops::Range;

use fieldwright_analysis::mentions::{
    LONGEST_LIST, Name, REACH, address_in_sentence, code_at, listed, name_at, names_in, region_at,
};
use fieldwright_analysis::sentences::classes::*;
use fieldwright_analysis::sentences::{Definition, Prose, Stated, quoted};
use fieldwright_core::vocabulary::Shape;
use fieldwright_core::{Field, FieldType, Value};

use super::claims::{Claim, FieldPhrase, Passage, Relation};
use super::demands::Sense;

/// A shorter number in a sentence counts something.
const SHORTEST_CODE: usize = 3;
/// A list of parties starts within this many words, cover and contents included.
const LAST_LIST: usize = 1500;
/// The most words from a party's name to its defined term.
const LONGEST_DESCRIPTION: usize = 60;

pub(super) fn is_text(field: &Field) -> bool {
    use Shape::{Address, Identifier, Party, Person, Region};
    field.kind == FieldType::String
        && matches!(field.meaning.shape, None | Some(Identifier | Party | Person | Address | Region))
}

pub(super) fn claims(passage: &Passage) -> Vec<Claim> {
    let mut claims = Vec::new();
    for phrase in passage.phrases.iter().filter(|phrase| passage.sentence.contains(&phrase.words.start)) {
        let found = match passage.prose.definition_around(phrase.words.start) {
            Some(definition) => (definition.terms.iter())
                .find(|term| term.start == phrase.words.start && passage.is_named_by(term))
                .and_then(|_| defined(passage, definition))
                .map(|stated| (stated, Relation::DefinedAs)),
            None if passage.is_named_by(&phrase.words) || phrase.sense == Sense::Cue => {
                after(passage, phrase).or_else(|| before(passage, phrase))
            }
            None => None,
        };
        let Some((stated, relation)) = found else { continue };
        let is_misleading = match passage.prose.definition_around(phrase.words.start) {
            Some(definition) => shares_term(passage, &stated, definition),
            None => passage.is_former(&phrase.words, &stated) || is_one_of_two(passage, &stated),
        };
        if is_misleading {
            continue;
        }
        if relation == Relation::DefinedAs
            || !passage.prose.has(passage.sentence.start..phrase.words.start, CONDITION)
        {
            claims.push(Claim { stated, relation, breadth: phrase.words.len(), remarks: Vec::new() });
        }
    }
    claims.dedup_by(|one, other| one.stated.words == other.stated.words && one.relation == other.relation);
    claims
}

fn name_as_text(prose: &Prose, name: &Name) -> Stated {
    prose.stated(name.bytes.clone(), Value::Text(name.text(prose)).into())
}

/// What the definition that starts at a word gives its name to.
fn defined(passage: &Passage, definition: &Definition) -> Option<Stated> {
    let (prose, at) = (passage.prose, definition.words.start);
    let earlier = &prose.definitions[..prose.definitions.partition_point(|found| found.words.end <= at)];
    let floor = earlier.last().map_or(0, |found| found.words.end).max(at.saturating_sub(LONGEST_DESCRIPTION));
    let in_sentence = floor.max(passage.sentence.start)..at;
    let ends_there = |value: &Stated| value.words.end == at;
    if !matches!(passage.field.meaning.shape, None | Some(Shape::Party | Shape::Person)) {
        return in_sentence.filter_map(|at| value_at(passage, at)).find(ends_there);
    }
    let is_role = prose.has(definition.words.clone(), ROLE);
    let address = in_sentence
        .clone()
        .filter(|_| !is_role)
        .filter_map(|at| address_in_sentence(prose, at))
        .find(ends_there);
    // In a list of parties an address and a description follow each name, perhaps on lines of their own.
    let between = (at.saturating_sub(LONGEST_LIST)..at.min(LAST_LIST)).rfind(|word| {
        prose.is(*word, BETWEEN) && prose.has(word.saturating_sub(LONGEST_DESCRIPTION)..*word, INSTRUMENT)
    });
    let parties = between
        .filter(|between| is_role || *between >= passage.sentence.start)
        .map(|between| listed(prose, between));
    let party = parties.into_iter().flatten().rfind(|name| (floor..at).contains(&name.words.start));
    let is_distinct =
        |name: &Name| !name.is_common(prose) || prose.follows(name.words.start, BETWEEN.or(AND));
    let name = party.filter(is_distinct).or_else(|| {
        let names = names_in(prose, in_sentence);
        let is_defined = |name: &&Name| name.definition(prose).is_some_and(|found| found.words.start == at);
        names.iter().filter(is_defined).find(|name| is_party(prose, name)).cloned()
    });
    address.or(name
        .filter(|name| !is_left_blank(prose, name.words.end..at))
        .map(|name| name_as_text(prose, &name)))
}

/// Whether a definition gives its term to another name as well: `Ada Quill and Bo Quill (together, "Tenant")`.
fn shares_term(passage: &Passage, value: &Stated, definition: &Definition) -> bool {
    let (prose, at) = (passage.prose, definition.words.start);
    let earlier = &prose.definitions[..prose.definitions.partition_point(|found| found.words.end <= at)];
    let floor = earlier.last().map_or(0, |found| found.words.end).max(passage.sentence.start);
    let mut names = names_in(prose, floor.max(at.saturating_sub(LONGEST_DESCRIPTION))..at);
    names.retain(|name| is_party(prose, name));
    let is_collective = prose.has(definition.words.clone(), TOGETHER);
    names.windows(2).any(|pair| {
        let (one, other) = (&pair[0].words, &pair[1].words);
        let is_adjacent = prose.is(one.end, AND) && other.start <= one.end + 2;
        // In "between A and B (the Tenant)" the "and" parts the two sides, unless another follows.
        let is_one_side = !prose.follows(one.start, BETWEEN) && !prose.gap(one.start).contains(',')
            || prose.is(definition.words.end, AND);
        [one.start, other.start].contains(&value.words.start)
            && (is_collective && prose.has(one.end..other.start, AND) || is_adjacent && is_one_side)
    })
}

/// "The tenants are Ada Quill and Bo Quill", but not "the tenant is Ada Quill and Bo Quill is her agent".
fn is_one_of_two(passage: &Passage, value: &Stated) -> bool {
    let (prose, words) = (passage.prose, &value.words);
    let next = name_at(prose, words.end + 1).filter(|_| prose.is(words.end, AND));
    let has_next = next.is_some_and(|next| {
        is_party(prose, &next)
            && !(prose.is(next.words.end, COPULA.or(VERB_OPENER).or(AS))
                && next.words.end < passage.sentence.end)
    });
    let has_previous = prose.follows(words.start, AND) && {
        let names =
            names_in(prose, words.start.saturating_sub(8).max(passage.sentence.start)..words.start - 1);
        names.last().is_some_and(|name| name.words.end + 1 == words.start && is_party(prose, name))
    };
    name_at(prose, words.start).is_some_and(|name| is_party(prose, &name)) && (has_next || has_previous)
}

fn is_party(prose: &Prose, name: &Name) -> bool {
    name.has_legal_form || (name.could_be_person(prose) && !name.is_common(prose))
}

/// Whether the words from a name to a definition bring in a party with no name: `and ______ ("Tenant")`.
fn is_left_blank(prose: &Prose, between: Range<usize>) -> bool {
    let mut ands = between.clone().filter(|at| prose.is(*at, AND));
    ands.any(|and| {
        and + 1 == between.end
            || prose.gap(and + 1).contains(['_', '[', ','])
            || prose.has(and..between.end.min(and + 3), SIGNER.or(PERSON))
    })
}

/// "Your manager will be Dana Ruiz", "the landlord, Ada Quill," and "order number A-204".
fn after(passage: &Passage, phrase: &FieldPhrase) -> Option<(Stated, Relation)> {
    let prose = passage.prose;
    let is_link = |at: &usize| prose.is(*at, COPULA.or(VERB_OPENER)) && !prose.is_capitalised(*at);
    let start = (phrase.words.end..passage.sentence.end).take(4).find(|at| !is_link(at))?;
    let is_stated = prose.has(phrase.words.end..start, COPULA) || prose.gap(start).contains(':');
    let value = value_at(passage, start)?;
    let is_set_off = prose.gap(start) == ", "
        && prose.gap(value.words.end).starts_with([',', '.'])
        && value.words.len() > 1;
    let is_adjacent = start == phrase.words.end && matches!(prose.gap(start).trim(), "" | ".");
    let is_distinct = passage.field.meaning.shape == Some(Shape::Identifier) || phrase.sense == Sense::Cue;
    // "The landlord's agent is" and "a letter to the landlord is" say nothing of the landlord.
    let is_subject = !prose.has(
        phrase.words.start.saturating_sub(2).max(passage.sentence.start)..phrase.words.start,
        OF.or(RELATIVE),
    );
    let relation = if phrase.sense == Sense::Cue { Relation::AfterCue } else { Relation::AfterItsWords };
    ((is_stated && is_subject) || (start == phrase.words.end && is_set_off) || (is_adjacent && is_distinct))
        .then_some((value, relation))
}

/// "Ada Quill, as landlord".
fn before(passage: &Passage, phrase: &FieldPhrase) -> Option<(Stated, Relation)> {
    let prose = passage.prose;
    let link = (phrase.words.start.saturating_sub(2)..phrase.words.start).find(|at| prose.is(*at, AS))?;
    let names = names_in(prose, link.saturating_sub(12).max(passage.sentence.start)..link);
    let is_party = |name: &&Name| {
        name.words.end == link
            && (name.has_legal_form || (name.could_be_person(prose) && prose.gap(link).contains(',')))
    };
    let fits = matches!(passage.field.meaning.shape, None | Some(Shape::Party | Shape::Person));
    let name = names.last().filter(is_party).filter(|_| fits && phrase.sense != Sense::Cue)?;
    Some((name_as_text(prose, name), Relation::BeforeItsWords))
}

/// The text of the field's shape that starts at a word.
fn value_at(passage: &Passage, at: usize) -> Option<Stated> {
    let prose = passage.prose;
    let name = || {
        let mut name = name_at(prose, at).filter(|name| !name.is_common(prose))?;
        // "President and Chief Executive Officer" is one title.
        let is_title = |name: &Name| prose.has(name.words.clone(), OFFICE);
        let rest = name_at(prose, name.words.end + 1).filter(|rest| is_title(&name) && is_title(rest));
        if let Some(rest) = rest.filter(|_| prose.is(name.words.end, AND)) {
            name.bytes.end = rest.bytes.end;
        }
        Some(name_as_text(prose, &name))
    };
    match passage.field.meaning.shape {
        Some(Shape::Identifier) => code_in_sentence(passage, at),
        Some(Shape::Address) => address_in_sentence(prose, at),
        Some(Shape::Region) => region_at(prose, at),
        Some(_) => name(),
        None => (quoted(prose, at).map(|words| prose.as_text(prose.bytes(&words))))
            .or_else(|| address_in_sentence(prose, at))
            .or_else(|| code_in_sentence(passage, at).filter(|code| code.words.len() > 1))
            .or_else(name),
    }
}

fn code_in_sentence(passage: &Passage, at: usize) -> Option<Stated> {
    let rest = passage.prose.bytes(&(at..passage.sentence.end.max(at + 1)));
    let text = &passage.prose.text[rest.clone()];
    let code = code_at(passage.reader, &text[..text.floor_char_boundary(REACH)])
        .filter(|code| code.len() >= SHORTEST_CODE)?;
    Some(passage.prose.as_text(rest.start + code.start..rest.start + code.end))
}
