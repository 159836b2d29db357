//! A number that stands before its label, or in brackets after it.

use super::typed::AtLabel;
use crate::prelude::*;

impl AtLabel<'_> {
    /// Whether the number after the label may be that of the words after it: "$20 deposit · $90 rent", "40 Staff 8 Courses".
    pub(super) fn is_of_next_words(&self, value: &Mention) -> bool {
        let Self { search, field, caption, .. } = *self;
        let text = search.text(caption.cell);
        let alternates = field.kind == FieldType::Integer
            && value.cell == caption.cell
            && text.starts_with(is_digit)
            && text.ends_with(char::is_alphabetic)
            && opens_upper(search.tail_of(value.span).trim_start());
        alternates || search.gap(caption.span, value.span).contains(is_divider)
    }

    /// The count in "3 adults", and the amount in "$20 deposit".
    pub(super) fn count_before(&self) -> Option<Candidate> {
        let Self { search, field, caption, matched } = *self;
        let is_count =
            field.is_numeric() && field.meaning.shape.is_none() || field.kind == FieldType::Integer;
        let cell = Some(search.span(caption.cell)).filter(|it| is_count && it.len() <= REACH)?;
        let count = search.values_in(caption.cell, cell.to(caption.span.start), field).pop()?;
        // What a sentence counts is left to `prose`.
        let opens_phrase = !search.lead_of(count.span).trim_end().ends_with(char::is_alphanumeric)
            && !is_running(search.slice(cell));
        let is_unit =
            Units::of(search.contract).knows(&fold(search.slice(caption.span))) && matched.fit > Fit::Usual;
        let is_named = field.kind == FieldType::Integer && matched.fit < Fit::Described;
        let lead = search.between(cell.start, count.span.start).trim_end().chars().next_back();
        let tail = search.between(caption.span.end, cell.end).trim_start().chars().next();
        let is_tile = lead.is_none_or(is_divider)
            && (caption.closes_cell || tail.is_some_and(is_divider))
            && matched.fit <= Fit::Described;
        // "38 ratings" is no `rating`.
        let noun = fold(search.slice(matched.span));
        let is_tally = field.kind == FieldType::Decimal
            && search.vocabulary.has(&[TalliedThings], &noun)
            && !field.meaning.words.contains(&noun)
            && search.name_words(field).words.len() == 1;
        let is_noun =
            !caption.has_colon && !is_tally && !is_unit && (is_tile || search.mark_of(&count).is_empty());
        let is_joined = count.span.end + 1 == caption.span.start;
        (is_noun && is_joined && (opens_phrase || is_named || is_tile))
            .then(|| count.candidate(field, matched.facts()))
    }

    /// The count in "Reviews (26)".
    pub(super) fn count_in_brackets(&self) -> Option<Candidate> {
        let Self { search, field, caption, matched } = *self;
        let count = search.bracketed_count(caption.cell).filter(|it| it.len() <= 2)?;
        let is_plural =
            search.lead_of(count).strip_suffix(" (").is_some_and(|it| singular(&fold(it)).is_some());
        (field.kind == FieldType::Integer && is_plural).then(|| search.propose(field, count, matched.facts()))
    }
}
