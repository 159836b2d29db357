//! A credit note prints the number and the date of the invoice that it corrects beside its own.

use super::facts::*;
use crate::labels::Search;
use crate::labels::doubts::is_inexact;
use crate::prelude::*;

/// A document says what it is, and gives its number and date, within so many captions.
const HEAD: usize = 48;
/// How many bytes before a value may say whose it is.
const LEAD: usize = 80;

const INVOICE: &str = "invoice";
const CREDIT_NOTE: &str = "credit note";

pub(crate) fn check(search: &Search, field: &Field, found: &mut Vec<Candidate>) {
    let is_own = search.plays(field, DocumentNumber) || search.plays(field, DocumentDate);
    if found.is_empty() || !is_own || !search.memo.holds("is a credit note", || is_credit_note(search)) {
        return;
    }
    // A note that is printed on an invoice's form has no other labels for its own number and date.
    let mut concepts = [search.playing(DocumentNumber), field.meaning.concept].into_iter().flatten();
    let has_own = concepts.any(|concept| labels_own(search, concept));
    for it in found {
        let is_invoices = (has_own || is_inexact(it)) && paper_of(search, it) == Some(INVOICE);
        it.note([(is_invoices, OF_CORRECTED_INVOICE)]);
    }
}

/// Which of the two a text names last.
fn paper_in<'a>(search: &'a Search, text: &str) -> Option<&'a str> {
    search.kinds_in(text).into_iter().rfind(|kind| [INVOICE, CREDIT_NOTE].contains(kind))
}

/// The document that a candidate's label names.
fn paper_of<'a>(search: &'a Search, candidate: &Candidate) -> Option<&'a str> {
    let places = search.label_places(candidate.first_span()?);
    let label = if candidate.has(BELOW_LABEL) { places.last() } else { places.first() };
    paper_in(search, last_bytes(search.slice(*label?), LEAD))
}

/// Whether it is titled a credit note, or names one before it names an invoice.
fn is_credit_note(search: &Search) -> bool {
    let (mut titles, paper) = (search.titles(), |span| paper_in(search, search.slice(span)));
    titles.find_map(|title| paper(title.span)) == Some(CREDIT_NOTE)
        || titles.any(|title| !title.is_label && paper(title.span) == Some(CREDIT_NOTE))
}

/// Whether a label that names no invoice gives the number or the date.
fn labels_own(search: &Search, concept: usize) -> bool {
    let target = LabelTarget::concept(search.vocabulary, concept);
    search.captions().iter().take(HEAD).filter(|caption| caption.opens_cell).any(|caption| {
        let is_exact = search.judge(caption, target).is_some_and(|it| it.is_exact());
        let has_value = || search.text_with(caption).is_some_and(|value| has_digit(search.slice(value)));
        is_exact && paper_in(search, search.slice(caption.span)) != Some(INVOICE) && has_value()
    })
}
