//! Whose label a place in the document stands under. A small model often copies a neighbour's value.

use fieldwright_analysis::captions::Caption;
use fieldwright_analysis::sentences::is_running;
use fieldwright_analysis::tables::Tables;
use fieldwright_core::vocabulary::{Fit, Shape};
use fieldwright_core::words::{count_letters, fold, fold_name};
use fieldwright_core::{Contract, Field, Span};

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
pub(crate) fn is_label(tables: &Tables, span: Span) -> bool {
    tables.document.text[span.end as usize..].starts_with(':')
        && tables.lexicon.labels.of_all(tables.slice(span)).is_some_and(|entry| entry.is_term())
}

/// The label that a value stands with decides, else the header of its column.
pub(crate) fn on(tables: &Tables, value: Span, field: &Field) -> Claim {
    let cell = tables.cell_of(value);
    if tables.document.cells.is_empty() || !tables.span(cell).overlaps(value) {
        return Claim::Unclaimed;
    }
    let column = tables.column_of(value).filter(|_| !is_running(tables.text(cell)));
    let header = column.and_then(|column| column.captions.last());
    let mut captions = tables.caption_of(value).into_iter().chain(header);
    captions.find_map(|caption| by_caption(tables, caption, field)).unwrap_or(Claim::Unclaimed)
}

/// The label that ends a caption decides.
fn by_caption(tables: &Tables, caption: &Caption, field: &Field) -> Option<Claim> {
    let term = tables.terms_of(caption).last()?;
    let (entry, label) = (term.entry, fold(tables.slice(term.span)));
    let (lead, tail) =
        (tables.between(caption.span.start, term.span.start), caption.unknown - term.unknown_before);
    let is_copula =
        !caption.has_colon && count_letters(tables.between(term.span.end, caption.span.end)) <= SHORT_WORD;
    if tail > 0 && !is_copula {
        return None;
    }
    let is_of_concept = field.meaning.concept.is_some_and(|concept| entry.concept_fit(concept).is_some());
    if is_of_concept || entry.fields.iter().any(|(id, ..)| *id == field.id) {
        return Some(Claim::Own);
    }
    let is_word = !lead.is_empty() && !caption.has_colon && label.len() <= SHORT_LABEL;
    // "Collection date" is not "date" to a field about collections.
    let is_own_word = |word: &str| field.meaning.words.iter().any(|own| own == word);
    let is_whole = !is_word && !fold(lead).rsplit(' ').take(3).any(is_own_word);

    let fields = entry.fields.iter().filter(|(_, fit, _)| *fit <= Fit::Usual);
    let mut fields = fields.map(|(id, ..)| tables.contract.field(*id));
    // Only a field that the vocabulary knows is known to differ from its other concepts.
    let concepts =
        entry.concepts.iter().filter(|(_, fit)| *fit <= Fit::Usual && field.meaning.concept.is_some());
    let mut concepts = concepts.map(|(at, _)| &tables.vocabulary.concepts[*at]);
    let has_rival = fields
        .any(|other| !is_part_of(field, other, tables.contract) && !holds(other.meaning.shape, field))
        || concepts.any(|other| other.types.contains(&field.kind) && !holds(other.shape, field));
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
