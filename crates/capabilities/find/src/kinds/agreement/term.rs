//! How long the agreement itself lasts, as against a covenant, a renewal or a notice period.

use fieldwright_core::value::Duration;
use fieldwright_values::number_at;

use super::facts::*;
use super::{Agreement, reference};
use crate::prelude::*;

/// "twenty-fifth (25th)" counts as so many words.
const ORDINAL_WORDS: usize = 4;

pub(super) fn propose(agreement: &Agreement, field: &Field, found: &mut Vec<Candidate>) {
    let prose = agreement.prose;
    for (index, sentence) in prose.sentences.iter().enumerate() {
        let words = sentence.words.clone();
        let is_headed = prose.heading_of(index).is_some_and(|heading| prose.has(heading, LastingWords));
        if !(is_headed || prose.has(words.clone(), LastingWords)) {
            continue;
        }
        let mut lengths = prose.values(&words, &Field::of(FieldType::Duration));
        lengths.extend(words.clone().filter_map(|at| anniversary(prose, at)));
        lengths.sort_by_key(|length| length.words.start);
        let mut judged =
            lengths.into_iter().filter_map(|it| Some((whose_life(prose, &words, &it, is_headed)?, it)));
        let Some((fact, mut length)) = judged.next() else { continue };
        let is_other = prose.is(words.start, Conditions) || counts_from_later_event(prose, &length, &words);
        let facts = Fact::holding([
            (true, fact),
            (is_headed, UNDER_ITS_HEADING),
            (is_other, ABOUT_SOMETHING_ELSE),
            (words.start > agreement.closing, IN_ATTACHMENT),
        ]);
        if let Some(value) = length.reading.value().filter(|_| field.kind != FieldType::Duration) {
            length.reading = prose.reader.read(&value.to_string(), field);
        }
        found.push(prose.propose(field.id, length, facts));
    }
}

/// "second anniversary" and "second (2nd) anniversary", by the word "anniversary".
fn anniversary(prose: &Prose, at: usize) -> Option<Stated> {
    let mut starts = prose.is(at, AnniversaryWords).then(|| at.saturating_sub(ORDINAL_WORDS)..at)?;
    let (start, years) = starts.find_map(|start| {
        let rest = &prose.text[prose.words.range(start).start..prose.words.range(at).start];
        let spelt = number_at(rest, 0).filter(|(_, end)| count_letters(&rest[*end..]) <= "nd".len());
        let digits =
            || prose.word(start).parse().ok().filter(|_| start + 2 == at && prose.gap(start + 1).is_empty());
        Some((start, u8::try_from(spelt.map(|it| it.0).or_else(digits)?).ok()?))
    })?;
    let length = Value::Duration(Duration { months: u32::from(years) * 12, ..Duration::default() });
    Some(prose.stated(prose.bytes(&(start..at + 1)), length.into()))
}

fn whose_life(prose: &Prose, sentence: &Range<usize>, length: &Stated, is_headed: bool) -> Option<Fact> {
    let (start, end) = (sentence.start, length.words.start);
    let after = length.words.end..sentence.end.min(length.words.end + 4);
    let is_clause_end = |at: &usize| prose.gap(*at).contains([',', ';', '(']) || prose.is(*at, ClauseWords);
    if after.take_while(|at| !is_clause_end(at)).any(|at| prose.is(at, OtherPeriodWords)) {
        return None;
    }
    // "two years of salary" measures something else.
    if prose.is(length.words.end, OfWords) && !prose.has(length.words.clone(), AnniversaryWords) {
        return None;
    }
    let lead_in = |at: usize, words: usize| at.saturating_sub(words).max(start)..at;
    let is_part = |at: usize| {
        (prose.follows(at, OfWords | LinkingWords | UnderWords) && prose.gap(at) == " ")
            || prose.is(at, HereWords)
    };
    let is_term_of = |at: usize| {
        (prose.follows(at, OfWords) && prose.has(lead_in(at, 2), LastingWords))
            || (prose.is(at, HereWords) && prose.follows(at, LastingWords))
    };
    let has_obligations = |at: usize| prose.has(lead_in(at, 10), ObligationWords);
    let is_subject = |at: &usize| {
        let lasts = is_term_of(*at) || prose.has(*at..end, LastingWords) || is_headed;
        let is_aside = (prose.follows(*at, OutsetWords) && prose.follows(*at, OfWords))
            || (is_part(*at) && !is_term_of(*at) && !has_obligations(*at));
        (reference(prose, *at).is_some() || prose.is(*at, HereWords)) && lasts && !is_aside
    };
    let mut subjects = (start..end).rev().filter(is_subject);
    let whole = subjects.clone().find(|at| !is_part(*at) || is_term_of(*at));
    // "This Agreement and all obligations hereunder" are one subject.
    let subject = subjects.next().map(|part| whole.filter(|whole| whole + 10 > part).unwrap_or(part))?;
    let is_during = prose.has(lead_in(subject, 4), DuringWords | OtherPeriodWords);
    let life = if Some(subject) == whole { LIFE_OF_AGREEMENT } else { LIFE_OF_OBLIGATIONS };
    (!is_during && !prose.has(subject..end, OtherPeriodWords)).then_some(life)
}

/// "two years after the Employee leaves" says nothing about how long it is from start to end.
fn counts_from_later_event(prose: &Prose, length: &Stated, sentence: &Range<usize>) -> bool {
    let next = length.words.end..sentence.end.min(length.words.end + 2);
    let is_anniversary = prose.has(length.words.end - 1..next.end, AnniversaryWords);
    let links = if is_anniversary { OfWords } else { AfterWords };
    let Some(from) = prose.first(next, links) else { return false };
    let event = from + 1..sentence.end.min(from + 9);
    let outset = prose.first(event.clone(), OutsetWords);
    let is_outset = outset.is_some_and(|at| (event.start..at).all(|at| prose.is(at, FUNCTION | AfterWords)));
    !is_outset && prose.values(&event, &Field::of(FieldType::Date)).is_empty()
}
