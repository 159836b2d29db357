//! The day by which to pay, where a sentence states it.

use super::facts::*;
use crate::labels::Search;
use crate::labels::beside::is_plain;
use crate::prelude::*;

/// How many bytes before a deadline the word for paying may stand.
const SENTENCE: usize = 140;
const MOST_DATES: usize = 64;

/// Adds the dates that follow "by" or "until" in a sentence about paying, and marks those that earn a discount.
pub(crate) fn add(search: &Search, field: &Field, found: &mut Vec<Candidate>) {
    if search.contract.concept(field).is_none_or(|it| it.id != "due_date") || search.is_site_page {
        return;
    }
    let (paying, deadlines) = (search.phrases(PaymentWords), search.phrases(DeadlineWords));
    let is_apart = |it: &Candidate| {
        it.has(AFTER_COLON) || it.first_span().is_some_and(|it| !is_running(search.text(search.cell_of(it))))
    };
    let is_labelled = found.iter().any(|it| it.has(SPECIFIC_LABEL) && is_plain(it) && is_apart(it));
    for mention in (!is_labelled).then(|| search.all_values(field)).into_iter().flatten().take(MOST_DATES) {
        let (end, lead) = (mention.span.start, last_bytes(search.between(0, mention.span.start), SENTENCE));
        let (words, start) = (Words::of(lead), end - lead.len() as u32);
        if !(0..words.len()).rev().take(4).any(|at| deadlines.exact(&words, at..words.len()).is_some()) {
            continue;
        }
        let prose = Prose::of_stretch(search.document, &search.context, Span { start, end });
        if prose.sentences.last().is_some_and(|last| paying.is_in(&prose.text[prose.bytes(&last.words)])) {
            found.push(mention.candidate(field, vec![DEADLINE_FOR_PAYMENT]));
        }
    }
    for candidate in found {
        let is_early = candidate.first_span().is_some_and(|span| earns_discount(search, span));
        candidate.note([(is_early, EARNS_DISCOUNT)]);
    }
}

/// Whether the clause around a date offers a discount at some rate.
fn earns_discount(search: &Search, date: Span) -> bool {
    let cell = search.span(search.cell_of(date));
    if !cell.contains(date) || cell.len() > 2 * SENTENCE {
        return false;
    }
    let (before, after) = (search.lead_of(date), search.tail_of(date));
    let choices = search.vocabulary.list(ChoiceWords).iter().map(|word| format!(" {word} "));
    let joins = || choices.clone().chain([", ".into(), "; ".into()]);
    let start = joins().filter_map(|join| before.rfind(&join)).max().unwrap_or(0);
    let end = joins().filter_map(|join| after.find(&join)).min().unwrap_or(after.len());
    before[start..].contains('%') || after[..end].contains('%')
}
