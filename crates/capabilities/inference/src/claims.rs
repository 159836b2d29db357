//! Whose label a place in the document stands under. A small model often copies a neighbour's value.

use fieldwright_analysis::captions::Caption;
use fieldwright_analysis::layout::is_running;
use fieldwright_core::vocabulary::{Fit, Shape};
use fieldwright_core::words::{count_letters, fold, fold_name};
use fieldwright_core::{Contract, Field, Span};
use fieldwright_find::Matcher;

/// One word of so many letters may follow a label: "total is".
const SHORT_WORD: usize = 3;
/// A label of so many letters is a mere word inside a sentence: "to".
const SHORT_LABEL: usize = 4;

pub(crate) enum Claim {
    /// The field's own label.
    Own,
    /// The label, as folded, of something else.
    Other(String),
    Unclaimed,
}

/// Whether a text is a label that the document prints with its colon.
pub(crate) fn is_label(matcher: &Matcher, span: Span) -> bool {
    matcher.document.text[span.end as usize..].starts_with(':')
        && matcher.lexicon.labels.of_all(matcher.slice(span)).is_some_and(|entry| entry.is_term())
}

/// The label that a value stands with decides, else the header of its column.
pub(crate) fn on(matcher: &Matcher, value: Span, field: &Field) -> Claim {
    let cell = matcher.cell_of(value);
    if matcher.document.cells.is_empty() || !matcher.span(cell).overlaps(value) {
        return Claim::Unclaimed;
    }
    let column = matcher.column_of(value).filter(|_| !is_running(matcher.text(cell)));
    let header = column.and_then(|column| column.captions.last());
    let mut captions = matcher.caption_of(value).into_iter().chain(header);
    captions.find_map(|caption| by_caption(matcher, caption, field)).unwrap_or(Claim::Unclaimed)
}

/// Unless the caption is the field's, the label that ends it decides.
fn by_caption(matcher: &Matcher, caption: &Caption, field: &Field) -> Option<Claim> {
    if matcher.is_label_of(caption, field) {
        return Some(Claim::Own);
    }
    // "Shipping total" and "Total excluding tax" hold the label of `total`, and are another's.
    let mut labelled = matcher.entries_of(caption).flat_map(|entry| &entry.fields);
    if labelled.any(|(id, fit, _)| *id == field.id && *fit <= Fit::Usual)
        && !is_running(matcher.slice(caption.span))
    {
        return Some(Claim::Other(fold(matcher.slice(caption.span))));
    }
    let term = matcher.terms_of(caption).last()?;
    let (entry, label) = (term.entry, fold(matcher.slice(term.span)));
    let (lead, tail) =
        (matcher.between(caption.span.start, term.span.start), caption.unknown - term.unknown_before);
    let is_copula =
        !caption.has_colon && count_letters(matcher.between(term.span.end, caption.span.end)) <= SHORT_WORD;
    if tail > 0 && !is_copula {
        return None;
    }
    let is_word = !lead.is_empty() && !caption.has_colon && label.len() <= SHORT_LABEL;
    // "Collection date" is not "date" to a field about collections.
    let is_whole =
        !is_word && !lead.split_whitespace().rev().take(3).any(|it| matcher.shares_word(it, field));

    let mut others = matcher.labelled_by(entry, Fit::Usual).filter(|other| !holds(other.shape, field));
    let has_rival = others.any(|other| match other.field {
        Some(id) => id != field.id && !is_part_of(field, matcher.contract.field(id), matcher.contract),
        // Only a field that the vocabulary knows is known to differ from its other concepts.
        None => field
            .meaning
            .concept
            .and(other.concept)
            .is_some_and(|at| matcher.vocabulary.concepts[at].types.contains(&field.kind)),
    });
    (is_whole && has_rival).then_some(Claim::Other(label))
}

/// Whether a value of some shape may hold the field's: an address holds its town, and an amount its currency.
fn holds(shape: Option<Shape>, field: &Field) -> bool {
    matches!(
        (shape, field.meaning.shape),
        (Some(Shape::Address), None | Some(Shape::Region))
            | (Some(Shape::Amount), Some(Shape::Currency | Shape::Percent))
    )
}

/// `customer_city` is a part of what stands under "Customer".
fn is_part_of(field: &Field, other: &Field, contract: &Contract) -> bool {
    let mut lineage = std::iter::successors(field.parent, |id| contract.field(*id).parent);
    lineage.any(|parent| parent == other.id)
        || fold_name(&field.name)
            .strip_prefix(&fold_name(&other.name))
            .is_some_and(|rest| rest.starts_with(' '))
}
