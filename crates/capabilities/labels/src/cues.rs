//! Dates that a few small words announce: the document's own, and the day by which to pay.

use fieldwright_core::fact::LayoutFact;
use fieldwright_core::vocabulary::Fit;
use fieldwright_core::words::Words;
use fieldwright_core::{Candidate, Field, Span};

use crate::caption::Caption;
use crate::judge::Verdict;
use crate::sheet::{Sheet, first_span};

/// How many bytes before a deadline the word for paying may stand.
const SENTENCE: usize = 140;
const LONGEST_DATE: usize = 80;
/// With more such words, one search of the whole text is cheaper.
const MOST_DEADLINES: usize = 32;

/// A cue of one short word ("vom", "du") speaks of the document only after the document's own name.
pub(crate) fn is_cue_in_place(sheet: &Sheet, caption: &Caption, verdict: &Verdict) -> bool {
    let names_document = |earlier: &Caption| {
        sheet.terms_of(earlier).first().is_some_and(|term| {
            term.entry.names_document
                || sheet.lexicon.known.invoice_number.is_some_and(|concept| {
                    term.entry.concept_fit(concept).is_some_and(|fit| fit <= Fit::Usual)
                })
        })
    };
    let is_titled = |cell: usize| {
        sheet.captions_in(cell).first().is_some_and(|first| {
            first.opens_cell
                && first.unknown <= u8::from(first.span.start == sheet.terms_of(first)[0].span.start)
                && names_document(first)
        })
    };
    let is_bare = || {
        caption.unknown == 0
            && sheet
                .terms_of(caption)
                .iter()
                .all(|term| term.span == verdict.span || term.entry.names_document)
    };
    verdict.fit != Fit::Cue
        || verdict.span.len() > 3
        || is_bare()
            && (is_titled(caption.cell)
                || sheet
                    .cells_of(sheet.line_of(caption.cell))
                    .take(1)
                    .chain(
                        sheet.above(caption.cell, sheet.cell(caption.cell).bounds, 1.6).filter(|title| {
                            !sheet.text(*title).contains(|letter: char| letter.is_ascii_digit())
                        }),
                    )
                    .any(is_titled))
}

/// Adds the dates that follow "by" or "until" in a sentence about paying, and marks those that earn a discount.
pub(crate) fn add_deadlines(sheet: &Sheet, field: &Field, found: &mut Vec<Candidate>) {
    if field.meaning.concept.is_none()
        || field.meaning.concept != sheet.lexicon.known.due_date
        || sheet.is_site_page
    {
        return;
    }
    let text = &sheet.document.text;
    let hits =
        if may_state_deadline(sheet, field) { crate::unlabelled::all_hits(sheet, field) } else { Vec::new() };
    for hit in hits.into_iter().take(64) {
        let start = hit.span.start as usize;
        let lead = &text[text.ceil_char_boundary(start.saturating_sub(SENTENCE))..start];
        let words = Words::of(
            lead.rsplit_once(". ")
                .filter(|(before, _)| before.ends_with(char::is_lowercase))
                .map_or(lead, |(_, sentence)| sentence),
        );
        let is_deadline = (words.len().saturating_sub(4)..words.len())
            .any(|at| sheet.lexicon.deadline_words.exact(&words, at..words.len()).is_some());
        if is_deadline
            && (0..words.len())
                .any(|at| sheet.lexicon.payment_words.longest(&words, at..words.len()).is_some())
        {
            found.push(hit.candidate(field, vec![LayoutFact::DeadlineForPayment.into()]));
        }
    }
    for candidate in found
        .iter_mut()
        .filter(|candidate| first_span(candidate).is_some_and(|span| earns_discount(sheet, span)))
    {
        candidate.facts.push(LayoutFact::EarnsDiscount.into());
    }
}

/// Whether a date may follow some "by" or "until". If none does, the whole text need not be searched.
fn may_state_deadline(sheet: &Sheet, field: &Field) -> bool {
    let is_before_date = |end: &u32| {
        let rest =
            sheet.document.text[*end as usize..].trim_start_matches(|letter: char| !letter.is_alphanumeric());
        fieldwright_values::may_start_date(rest)
            && !sheet.reader.find(&rest[..rest.floor_char_boundary(LONGEST_DATE)], field).is_empty()
    };
    sheet.deadline_ends.len() > MOST_DEADLINES || sheet.deadline_ends.iter().any(is_before_date)
}

/// Whether the clause around a date offers a discount at some rate.
fn earns_discount(sheet: &Sheet, date: Span) -> bool {
    let cell = sheet.cell(sheet.cell_at(date.start)).span;
    if !cell.contains(date) || cell.len() > 2 * SENTENCE {
        return false;
    }
    let (before, after) = (
        sheet.document.slice(Span { end: date.start, ..cell }),
        sheet.document.slice(Span { start: date.end, ..cell }),
    );
    let joins = || {
        sheet
            .contract
            .vocabulary
            .list("choice_words")
            .iter()
            .map(|word| format!(" {word} "))
            .chain([", ".into(), "; ".into()])
    };
    let start = joins().filter_map(|join| before.rfind(&join)).max().unwrap_or(0);
    let end = joins().filter_map(|join| after.find(&join)).min().unwrap_or(after.len());
    before[start..].contains('%') || after[..end].contains('%')
}
