//! The amounts under the labels of known concepts, whether or not a field asks for them.

use std::collections::BTreeSet;

use super::Search;
use crate::prelude::*;

/// Only so many captions, counted from the end, are read for sums.
pub(super) const MOST_CAPTIONS: usize = 400;

/// An amount under the label of a known concept, whether or not a field asks for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Figure {
    pub concept: usize,
    pub value: Decimal,
    pub span: Span,
}

impl Search<'_> {
    pub fn all_figures(&self) -> &[Figure] {
        self.figures.get_or_init(|| {
            let mut figures = Vec::new();
            for caption in &self.captions()[self.captions().len().saturating_sub(MOST_CAPTIONS)..] {
                for concept in self.amount_concepts(caption) {
                    let figure = |it: Mention| Some(Figure { concept, value: it.decimal()?, span: it.span });
                    figures.extend(self.amounts_of(caption).into_iter().filter_map(figure));
                }
            }
            figures
        })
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
        let amount = candidate.decimal().filter(|amount| amount.scale() >= 2);
        amount.is_some_and(|amount| self.figures_as(Sum).all(|figure| figure.value <= amount))
    }

    /// The amount in a second currency that a caption labels as booked, or as the total is described: "Total charged to card".
    pub fn converted_total(&self, caption: &Caption) -> Option<Span> {
        let (marked, line) = (self.marked_amounts(), self.line(caption.line));
        let own = marked[..marked.partition_point(|it| it.span.start < line.end)].last();
        let own = own.filter(|own| line.overlaps(own.span) && own.currency != marked[0].currency)?;
        let is_total = self.phrases(SumWords).opens(self.slice(caption.span)) || self.names(caption, Sum);
        let is_described = |it: &Field| self.cover(caption.span, it).described > u8::from(!is_total);
        let mut totals = self.contract.planned().filter(|it| self.plays(it, Total));
        (self.names(caption, Booked) || totals.any(is_described)).then_some(own.span)
    }

    /// Whether the label of an amount calls it gross.
    pub fn says_gross(&self, amount: Span) -> bool {
        let lead = last_bytes(self.between(self.line(self.line_at(amount)).start, amount.start), REACH);
        let labels = self.label_places(amount).into_iter().map(|it| self.slice(it));
        labels.chain([lead]).any(|it| self.phrases(GrossWords).is_in(it))
    }

    fn amount_concepts(&self, caption: &Caption) -> BTreeSet<usize> {
        let named = self.entries_of(caption).flat_map(|entry| &entry.concepts).map(|(concept, _)| *concept);
        let is_labelled_amount = |at: &usize| {
            self.vocabulary.concepts[*at].shape == Some(Shape::Amount)
                && self.judge_as(caption, *at).is_some_and(|it| it.after < 4)
        };
        let net = caption.basis.and_then(|_| self.playing(WithoutTax));
        BTreeSet::from_iter(named.chain(net)).into_iter().filter(is_labelled_amount).collect()
    }
}

pub(crate) fn amount_of(candidate: &Candidate) -> Option<(Decimal, Span)> {
    Some((candidate.decimal()?, candidate.first_span()?))
}

/// The amounts in a row of totals that stand under the field's own header.
pub(super) fn add_column_totals(search: &Search, field: &Field, found: &mut Vec<Candidate>) {
    let has_header = may_be_amount(field)
        && search.captions_for(field.id).chain(search.runs_for(field.id)).next().is_some();
    let Some(total) = search.playing(Total).filter(|_| has_header) else { return };
    let heads_totals = |it: &&Caption| it.opens_cell && search.judge_as(it, total).is_some();
    let is_own = |it: &Mention| search.header_fit(it.span, field).is_some_and(|fit| fit < Fit::Partial);
    for caption in search.captions().iter().rev().take(MOST_CAPTIONS).filter(heads_totals) {
        let is_grand = search.terms_of(caption)[0].entry.concept_fit(total) == Some(Fit::Specific);
        let facts = [if is_grand { SPECIFIC_LABEL } else { Fact::USUAL_LABEL }, COLUMN_TOTAL];
        let values = search.values_after(caption, caption.value_from, field);
        if values.len() > 1 && !search.is_label_of(caption, field) {
            found.extend(values.into_iter().filter(is_own).map(|it| it.candidate(field, facts.into())));
        }
    }
}

pub(crate) fn may_be_amount(field: &Field) -> bool {
    field.is_numeric() && matches!(field.meaning.shape, None | Some(Shape::Amount))
}
