//! A credit note prints the number and the date of the invoice that it corrects beside its own.

use fieldwright_core::fact::LayoutFact;
use fieldwright_core::words::squeeze;
use fieldwright_core::{Candidate, Field, Span};

use super::is_inexact;
use crate::caption::Caption;
use crate::judge::Wanted;
use crate::sheet::{Sheet, first_span, has};

/// A document says what it is, and gives its number and date, within so many captions.
const HEAD: usize = 48;
/// How many bytes before a value may say whose it is.
const LEAD: usize = 80;

#[derive(Clone, Copy, PartialEq)]
enum Paper {
    Invoice,
    CreditNote,
}

pub(super) fn check(sheet: &Sheet, field: &Field, found: &mut [Candidate]) {
    let known = &sheet.lexicon.known;
    let concept = field.meaning.concept;
    if found.is_empty()
        || concept.is_none()
        || ![known.invoice_number, known.issue_date].contains(&concept)
        || !*sheet.is_credit_note.get_or_init(|| is_credit_note(sheet))
    {
        return;
    }
    // A note that is printed on an invoice's form has no other labels for its own number and date.
    let has_own = labels_own(sheet, known.invoice_number) || labels_own(sheet, concept);
    for candidate in found {
        if (has_own || is_inexact(candidate)) && paper_of(sheet, candidate) == Some(Paper::Invoice) {
            candidate.facts.push(LayoutFact::OfCorrectedInvoice.into());
        }
    }
}

/// The kind of document that a text names last. The words are stems, which also stand in compounds.
fn paper_in(sheet: &Sheet, text: &str) -> Option<Paper> {
    let text = squeeze(text);
    let end = |list| {
        let stems = sheet.contract.vocabulary.list(list).iter();
        let held = stems.filter(|stem| text.contains(stem.as_str()));
        held.filter_map(|stem| Some(text.rfind(stem.as_str())? + stem.len())).max()
    };
    match (end("invoice_stems"), end("credit_note_stems")) {
        (None, None) => None,
        (invoice, note) => Some(if invoice > note { Paper::Invoice } else { Paper::CreditNote }),
    }
}

/// The document that a candidate's label names.
fn paper_of(sheet: &Sheet, candidate: &Candidate) -> Option<Paper> {
    let span = first_span(candidate)?;
    let cell = sheet.cell_at(span.start);
    let lead = sheet
        .document
        .slice(Span::new(sheet.cell(cell).span.start.min(span.start) as usize, span.start as usize));
    let label = match lead.contains(char::is_alphabetic) {
        true => &lead[lead.ceil_char_boundary(lead.len().saturating_sub(LEAD))..],
        false if has(candidate, LayoutFact::BelowLabel) => {
            sheet.text(sheet.above(cell, sheet.cell(cell).bounds, 2.2)?)
        }
        false => sheet.text(sheet.left_of(cell)?),
    };
    paper_in(sheet, label)
}

fn paper_named(sheet: &Sheet, caption: &Caption) -> Option<Paper> {
    paper_in(sheet, sheet.document.slice(caption.span))
}

/// Whether it is titled a credit note, or names one before it names an invoice.
fn is_credit_note(sheet: &Sheet) -> bool {
    let naming = sheet.captions.iter().take(HEAD).filter(|caption| {
        caption.opens_cell
            && caption.unknown <= 1
            && sheet.terms_of(caption).iter().any(|term| {
                let concept = sheet.lexicon.known.invoice_number;
                term.entry.names_document || concept.and_then(|it| term.entry.concept_fit(it)).is_some()
            })
    });
    let named = naming.filter_map(|caption| Some((caption, paper_named(sheet, caption)?)));
    named.enumerate().any(|(at, (caption, paper))| {
        let is_title =
            !caption.has_colon && sheet.closes_cell(caption) && sheet.next_in_line(caption.cell).is_none();
        paper == Paper::CreditNote && (at == 0 || is_title)
    })
}

/// Whether a label that names no invoice gives the number or the date.
fn labels_own(sheet: &Sheet, concept: Option<usize>) -> bool {
    let Some(concept) = concept else { return false };
    let has_digit = |text: &str| text.contains(|letter: char| letter.is_ascii_digit());
    sheet.captions.iter().take(HEAD).filter(|caption| caption.opens_cell).any(|caption| {
        let verdict = sheet.judge(caption, Wanted::concept(sheet, concept));
        let is_own = verdict.is_some_and(|verdict| verdict.is_exact())
            && paper_named(sheet, caption) != Some(Paper::Invoice);
        let beside = || sheet.next_in_line(caption.cell).into_iter();
        let under = || sheet.cell_under(caption).filter(|_| sheet.is_header_row(sheet.line_of(caption.cell)));
        is_own
            && (has_digit(sheet.document.slice(sheet.rest_of(caption)))
                || beside()
                    .chain(under())
                    .any(|cell| has_digit(sheet.text(cell)) && !sheet.text(cell).contains(": ")))
    })
}
