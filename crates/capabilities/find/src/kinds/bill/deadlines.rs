//! The day by which to pay, where a sentence states it.

use fieldwright_core::vocabulary::List;
use fieldwright_core::words::{PhraseMap, Words};
use fieldwright_core::{Candidate, Field, Span};

use super::Bill;
use super::facts::*;
use crate::labels::Search;

/// How many bytes before a deadline the word for paying may stand.
const SENTENCE: usize = 140;
const MOST_DATES: usize = 64;

struct DeadlineWords {
    paying: PhraseMap<()>,
    deadlines: PhraseMap<()>,
}

/// Adds the dates that follow "by" or "until" in a sentence about paying, and marks those that earn a discount.
pub(crate) fn add(search: &Search, field: &Field, found: &mut Vec<Candidate>) {
    let bill = &Bill::new(search);
    if field.meaning.concept != bill.known.due_date || field.meaning.concept.is_none() || bill.is_site_page {
        return;
    }
    let list = |list| bill.vocabulary.list(list).iter().collect();
    let DeadlineWords { paying, deadlines } = bill.contract.compiled.get_or_init(|| DeadlineWords {
        paying: list(List::PaymentWords),
        deadlines: list(List::DeadlineWords),
    });
    let text = &bill.document.text;
    for mention in bill.all_values(field).into_iter().take(MOST_DATES) {
        let start = mention.span.start as usize;
        let lead = &text[text.ceil_char_boundary(start.saturating_sub(SENTENCE))..start];
        let words = Words::of(
            lead.rsplit_once(". ")
                .filter(|(before, _)| before.ends_with(char::is_lowercase))
                .map_or(lead, |(_, sentence)| sentence),
        );
        let is_deadline = (words.len().saturating_sub(4)..words.len())
            .any(|at| deadlines.exact(&words, at..words.len()).is_some());
        if is_deadline && (0..words.len()).any(|at| paying.longest(&words, at..words.len()).is_some()) {
            found.push(mention.candidate(field, vec![DEADLINE_FOR_PAYMENT]));
        }
    }
    for candidate in found
        .iter_mut()
        .filter(|candidate| candidate.first_span().is_some_and(|span| earns_discount(bill, span)))
    {
        candidate.facts.push(EARNS_DISCOUNT);
    }
}

/// Whether the clause around a date offers a discount at some rate.
fn earns_discount(bill: &Bill, date: Span) -> bool {
    let cell = bill.span(bill.cell_at(date.start));
    if !cell.contains(date) || cell.len() > 2 * SENTENCE {
        return false;
    }
    let (before, after) =
        (bill.slice(Span { end: date.start, ..cell }), bill.slice(Span { start: date.end, ..cell }));
    let joins = || {
        bill.vocabulary
            .list(List::ChoiceWords)
            .iter()
            .map(|word| format!(" {word} "))
            .chain([", ".into(), "; ".into()])
    };
    let start = joins().filter_map(|join| before.rfind(&join)).max().unwrap_or(0);
    let end = joins().filter_map(|join| after.find(&join)).min().unwrap_or(after.len());
    before[start..].contains('%') || after[..end].contains('%')
}
