//! Whose label a place in the document stands under. A small model often copies a neighbour's value.

use fieldwright_core::vocabulary::{Fit, Label, Shape};
use fieldwright_core::words::{fold, fold_name, squeeze};
use fieldwright_core::{Contract, Document, Field, FieldId, Span};
use rustc_hash::FxHashMap;

const MOST_LABEL_WORDS: usize = 6;
/// The bytes before a value that can hold its label.
const REACH: usize = 120;
/// How many rows of figures may lie between a value and its column's header.
const MOST_ROWS: usize = 60;

#[derive(Clone, Copy)]
enum Owner {
    Field(FieldId),
    Concept(usize),
}

pub(crate) enum Claim {
    /// The field's own label.
    Own,
    /// The label, as folded, of something else.
    Other(String),
    Unclaimed,
}

/// The labels of the contract's fields and of the vocabulary, squeezed, and whether each is sure.
pub(crate) struct Claims(FxHashMap<String, Vec<(Owner, bool)>>);

impl Claims {
    pub(crate) fn new(contract: &Contract) -> Self {
        let mut labels: FxHashMap<String, Vec<(Owner, bool)>> = FxHashMap::default();
        let mut add =
            |text: &str, owner, is_sure| labels.entry(squeeze(text)).or_default().push((owner, is_sure));
        let is_sure = |label: &Label| label.fit <= Fit::Usual;
        for field in contract.fields.iter().filter(|field| !field.is_input) {
            add(&field.name, Owner::Field(field.id), true);
            field
                .meaning
                .labels
                .iter()
                .for_each(|label| add(&label.text, Owner::Field(field.id), is_sure(label)));
        }
        for (index, concept) in contract.vocabulary.concepts.iter().enumerate() {
            concept.labels().for_each(|(text, fit)| add(text, Owner::Concept(index), fit <= Fit::Usual));
        }
        Self(labels)
    }

    /// Whether a text is a label that the document prints with its colon.
    pub(crate) fn is_label(&self, document: &Document, span: Span) -> bool {
        document.text[span.end as usize..].starts_with(':')
            && self.0.contains_key(&squeeze(document.slice(span)))
    }

    pub(crate) fn on(&self, span: Span, field: &Field, document: &Document, contract: &Contract) -> Claim {
        let (beside, above) = captions(document, span);
        let claims =
            [beside, above].into_iter().flatten().map(|caption| self.by_caption(caption, field, contract));
        claims
            .reduce(|first, second| if matches!(first, Claim::Unclaimed) { second } else { first })
            .unwrap_or(Claim::Unclaimed)
    }

    /// The longest label that ends the caption decides. One short word may follow it: "total is".
    fn by_caption(&self, caption: &str, field: &Field, contract: &Contract) -> Claim {
        let has_colon = caption.trim_end().ends_with(':');
        let caption = caption.trim_end_matches([':', ' ']);
        let caption = fold(
            caption.rsplit_once('(').filter(|_| caption.ends_with(')')).map_or(caption, |(label, _)| label),
        );
        let words: Vec<&str> = caption.split(' ').collect();
        let may_drop = words.len() > 1
            && words[words.len() - 1].len() <= 3
            && (!has_colon || words[words.len() - 1].contains(char::is_numeric));
        for end in (words.len() - usize::from(may_drop)..=words.len()).rev() {
            for start in end.saturating_sub(MOST_LABEL_WORDS)..end {
                let Some(owners) = self.0.get(&words[start..end].concat()) else { continue };
                let is_own = |(owner, _): &(Owner, bool)| match owner {
                    Owner::Field(id) => *id == field.id,
                    Owner::Concept(index) => field.meaning.concept == Some(*index),
                };
                if owners.iter().any(is_own) {
                    return Claim::Own;
                }
                // "To" labels nothing inside a sentence, and "collection date" is not "date" to a field about collections.
                let is_word = start > 0 && !has_colon && words[start..end].concat().len() <= 4;
                let is_whole = !is_word
                    && !words[..start]
                        .iter()
                        .rev()
                        .take(3)
                        .any(|word| field.meaning.words.iter().any(|own| own == word));
                if is_whole
                    && owners.iter().any(|(owner, is_sure)| *is_sure && is_rival(*owner, field, contract))
                {
                    return Claim::Other(words[start..end].join(" "));
                }
            }
        }
        Claim::Unclaimed
    }
}

/// Whether what stands under the owner's label cannot be the field's value, or hold it.
fn is_rival(owner: Owner, field: &Field, contract: &Contract) -> bool {
    let holds = |shape: Option<Shape>| match (shape, field.meaning.shape) {
        (Some(Shape::Address), own) => matches!(own, None | Some(Shape::Region)),
        (Some(Shape::Amount), Some(Shape::Currency | Shape::Percent)) => true,
        _ => false,
    };
    match owner {
        Owner::Field(id) => {
            let other = contract.field(id);
            let mut lineage = std::iter::successors(field.parent, |id| contract.field(*id).parent);
            // `customer_city` is a part of what stands under "Customer".
            let is_part = fold_name(&field.name)
                .strip_prefix(&fold_name(&other.name))
                .is_some_and(|rest| rest.starts_with(' '));
            !(lineage.any(|parent| parent == id) || is_part || holds(other.meaning.shape))
        }
        // Only a field that the vocabulary knows is known to differ from its other concepts.
        Owner::Concept(index) => {
            let concept = &contract.vocabulary.concepts[index];
            field.meaning.concept.is_some() && concept.types.contains(&field.kind) && !holds(concept.shape)
        }
    }
}

/// The words before a value in its row, and the words over its column.
fn captions(document: &Document, span: Span) -> (Option<&str>, Option<&str>) {
    let has_words = |text: &&str| text.contains(char::is_alphabetic);
    let Some(row) = document.lines.partition_point(|line| line.span.start <= span.start).checked_sub(1)
    else {
        return (None, None);
    };
    let cells = document.cells_of(&document.lines[row]);
    let Some(column) = cells.partition_point(|cell| cell.span.start <= span.start).checked_sub(1) else {
        return (None, None);
    };
    let cell = cells[column];
    let lead = document.slice(Span { start: cell.span.start, end: span.start });
    let lead = &lead[lead.ceil_char_boundary(lead.len().saturating_sub(REACH))..];
    if lead.chars().filter(|letter| letter.is_alphabetic()).count() > 3 || lead.contains(':') {
        // A currency may stand between the colon and the digits.
        let ends_label = lead.rfind(':').filter(|colon| lead[colon + 1..].trim().chars().count() <= 3);
        return (Some(ends_label.map_or(lead, |colon| &lead[..=colon])), None);
    }
    // A cell with a colon inside has its own value, and labels nothing further.
    let is_caption =
        |text: &&str| has_words(text) && text.len() <= REACH && !text.trim_end_matches(':').contains(':');
    let left = cells[..column]
        .iter()
        .rev()
        .take(2)
        .map(|cell| document.slice(cell.span))
        .find(|text| text.chars().count() > 3 || text.contains(char::is_numeric));
    let earlier = document.lines[..row]
        .iter()
        .rev()
        .take(MOST_ROWS)
        .take_while(|line| line.page == document.lines[row].page);
    let over = earlier.map_while(|line| {
        document.cells_of(line).iter().find(|other| other.bounds.shared_width(cell.bounds) > 0.0)
    });
    let mut over = over.map(|other| document.slice(other.span));
    (left.filter(is_caption), over.find(has_words).filter(is_caption))
}
