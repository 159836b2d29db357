//! The amounts under the labels of known concepts, whether or not a field asks for them.

use fieldwright_analysis::captions::{Caption, Head};
use fieldwright_analysis::layout::LOOSE;
use fieldwright_analysis::mentions::Mention;
use fieldwright_core::vocabulary::{ConceptRole, Fit, Shape};
use fieldwright_core::{Candidate, Fact, Field, Span};
use rust_decimal::Decimal;

use super::Search;
use crate::facts::*;
use crate::matching::phrases::LabelTarget;

/// Only so many captions, counted from the end, are read for sums.
const MOST_CAPTIONS: usize = 400;
pub(crate) const MOST_RATES: usize = 4;

/// An amount under the label of a known concept, whether or not a field asks for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Figure {
    pub concept: usize,
    pub value: Decimal,
    pub span: Span,
}

impl Search<'_> {
    fn all_figures(&self) -> &[Figure] {
        self.figures.get_or_init(|| {
            let mut figures = Vec::new();
            for caption in &self.captions()[self.captions().len().saturating_sub(MOST_CAPTIONS)..] {
                let concepts = self.amount_concepts(caption);
                let values = if concepts.is_empty() { Vec::new() } else { self.amounts_of(caption) };
                for concept in concepts {
                    figures.extend(values.iter().filter_map(|mention| {
                        Some(Figure { concept, value: mention.decimal()?, span: mention.span })
                    }));
                }
            }
            figures
        })
    }

    pub fn figures_of(&self, concept: Option<usize>) -> impl DoubleEndedIterator<Item = &Figure> {
        self.all_figures().iter().filter(move |figure| Some(figure.concept) == concept)
    }

    pub fn figures_as(&self, role: ConceptRole) -> impl DoubleEndedIterator<Item = &Figure> {
        self.all_figures().iter().filter(move |figure| self.vocabulary.plays(figure.concept, role))
    }

    /// Whether the document prints its amounts with cents, so that a bare number is a count.
    pub fn prints_cents(&self) -> bool {
        self.all_figures().iter().any(|figure| figure.value.scale() == 2)
    }

    /// Whether no amount under a known label is larger than a candidate.
    pub fn is_largest_amount(&self, candidate: &Candidate) -> bool {
        let parts = || {
            self.all_figures().iter().filter(|figure| self.vocabulary.plays(figure.concept, ConceptRole::Sum))
        };
        amount_of(candidate)
            .is_some_and(|(amount, _)| amount.scale() >= 2 && parts().all(|figure| figure.value <= amount))
    }

    fn amount_concepts(&self, caption: &Caption) -> Vec<usize> {
        let named =
            self.terms_of(caption).iter().flat_map(|term| &term.entry.concepts).map(|(concept, _)| *concept);
        let mut concepts: Vec<usize> =
            named.chain(caption.basis.and(self.vocabulary.playing(ConceptRole::WithoutTax))).collect();
        concepts.sort_unstable();
        concepts.dedup();
        concepts.retain(|concept| {
            self.vocabulary.concepts[*concept].shape == Some(Shape::Amount)
                && ![ConceptRole::RowAmount, ConceptRole::RowPrice]
                    .iter()
                    .any(|role| self.vocabulary.plays(*concept, *role))
                && self
                    .judge(caption, LabelTarget::concept(self.vocabulary, *concept))
                    .is_some_and(|matched| matched.fit < Fit::Vague && matched.after < 4)
        });
        concepts
    }

    /// The amounts beside a caption, else the few in the column under it.
    fn amounts_of(&self, caption: &Caption) -> Vec<Mention> {
        let any = &self.lexicon.any_amount;
        let mut values = self.values_after(caption, caption.value_from, any);
        if values.is_empty() && self.closes_cell(caption) && !self.heads_items(self.line_of(caption.cell)) {
            let column = std::iter::successors(self.cell_under(caption), |cell| self.under(*cell, LOOSE));
            let rows =
                column.take(MOST_RATES).map_while(|cell| self.values_in(cell, self.span(cell), any).pop());
            values.extend(rows.filter(|mention| !mention.after_words));
        }
        self.keep_money(&mut values);
        values
    }
}

pub(crate) fn amount_of(candidate: &Candidate) -> Option<(Decimal, Span)> {
    Some((candidate.reading.value()?.as_decimal()?, candidate.first_span()?))
}

/// The amounts in a row of totals that stand under the field's own header.
pub(super) fn add_column_totals(search: &Search, field: &Field, found: &mut Vec<Candidate>) {
    let (Some(total), wanted) = (search.vocabulary.playing(ConceptRole::Total), LabelTarget::field(field))
    else {
        return;
    };
    if !may_be_amount(field) || search.captions_for(field.id).next().is_none() {
        return;
    }
    let is_total_row = |caption: &&Caption| {
        let first = search.terms_of(caption)[0].entry;
        caption.opens_cell
            && (first.head == Some(Head::Amount) || first.concept_fit(total) == Some(Fit::Specific))
            && search
                .judge(caption, LabelTarget::concept(search.vocabulary, total))
                .is_some_and(|matched| matched.fit < Fit::Vague)
            && search.judge(caption, wanted).is_none()
    };
    for caption in search.captions().iter().rev().take(MOST_CAPTIONS).filter(is_total_row) {
        let values = search.values_after(caption, caption.value_from, field);
        for mention in values.iter().filter(|_| values.len() > 1) {
            if search.header_match(mention, wanted).is_some_and(|matched| matched.fit < Fit::Vague) {
                let is_grand = search.terms_of(caption)[0].entry.concept_fit(total) == Some(Fit::Specific);
                found.push(mention.clone().candidate(
                    field,
                    vec![if is_grand { SPECIFIC_LABEL } else { Fact::USUAL_LABEL }, COLUMN_TOTAL],
                ));
            }
        }
    }
}

pub(crate) fn may_be_amount(field: &Field) -> bool {
    field.kind.is_numeric() && matches!(field.meaning.shape, None | Some(Shape::Amount))
}
