//! The labelled amounts of a bill, and the sums that they make.

mod facts;

use fieldwright_core::vocabulary::{Fit, Shape};
use fieldwright_core::{Candidate, Field, Span, Value};
use rust_decimal::Decimal;

use crate::caption::Caption;
use crate::judge::Wanted;
use crate::sheet::{Sheet, first_span};
use crate::slot::Hit;
pub(crate) use facts::check;

/// Only so many captions, counted from the end, are read for sums.
const MOST_CAPTIONS: usize = 400;
/// Only so many different amounts of one concept enter a sum.
const MOST_VALUES: usize = 5;
const MOST_RATES: usize = 4;

/// An amount under the label of a known concept, whether or not a field asks for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Figure {
    pub concept: usize,
    pub value: Decimal,
    pub span: Span,
}

impl Sheet<'_> {
    fn all_figures(&self) -> &[Figure] {
        self.figures.get_or_init(|| {
            let mut figures = Vec::new();
            for caption in &self.captions[self.captions.len().saturating_sub(MOST_CAPTIONS)..] {
                let concepts = self.amount_concepts(caption);
                let hits = if concepts.is_empty() { Vec::new() } else { self.amounts_of(caption) };
                for concept in concepts {
                    figures.extend(
                        hits.iter().filter_map(|hit| {
                            Some(Figure { concept, value: hit.decimal()?, span: hit.span })
                        }),
                    );
                }
            }
            figures
        })
    }

    pub fn figures_of(&self, concept: Option<usize>) -> impl DoubleEndedIterator<Item = &Figure> {
        self.all_figures().iter().filter(move |figure| Some(figure.concept) == concept)
    }

    /// Whether the document prints its amounts with cents, so that a bare number is a count.
    pub fn prints_cents(&self) -> bool {
        self.all_figures().iter().any(|figure| figure.value.scale() == 2)
    }

    /// Whether no amount under a known label is larger than a candidate.
    pub fn is_largest_amount(&self, candidate: &Candidate) -> bool {
        let known = &self.lexicon.known;
        let parts = || {
            [known.net, known.tax, known.total, known.amount_due]
                .into_iter()
                .flat_map(|concept| self.figures_of(concept))
        };
        amount_of(candidate)
            .is_some_and(|(amount, _)| amount.scale() >= 2 && parts().all(|figure| figure.value <= amount))
    }

    fn amount_concepts(&self, caption: &Caption) -> Vec<usize> {
        let known = &self.lexicon.known;
        let named =
            self.terms_of(caption).iter().flat_map(|term| &term.entry.concepts).map(|(concept, _)| *concept);
        let mut concepts: Vec<usize> = named.chain(caption.basis.and(known.net)).collect();
        concepts.sort_unstable();
        concepts.dedup();
        concepts.retain(|concept| {
            self.contract.vocabulary.concepts[*concept].shape == Some(Shape::Amount)
                && ![known.item_amount, known.unit_price].contains(&Some(*concept))
                && self
                    .judge(caption, Wanted::concept(self, *concept))
                    .is_some_and(|verdict| verdict.fit < Fit::Vague && verdict.after < 4)
        });
        concepts
    }

    /// The amounts beside a caption, else the few in the column under it.
    fn amounts_of(&self, caption: &Caption) -> Vec<Hit> {
        let any = &self.lexicon.any_amount;
        let mut hits = self.hits_after(caption, caption.value_from, any);
        if hits.is_empty() && self.closes_cell(caption) && !self.heads_items(self.line_of(caption.cell)) {
            let column = std::iter::successors(self.cell_under(caption), |cell| {
                self.below(*cell, self.cell(*cell).bounds, 1.5)
            });
            let rows =
                column.take(MOST_RATES).map_while(|cell| self.hits(cell, self.cell(cell).span, any).pop());
            hits.extend(rows.filter(|hit| !hit.after_words));
        }
        self.keep_money(&mut hits);
        hits
    }

    /// The values that a concept can have in a sum that checks the amount at `checked`.
    fn values_of(&self, concept: Option<usize>, checked: Span) -> Vec<Decimal> {
        let mut values: Vec<Decimal> = Vec::new();
        for figure in self.figures_of(concept).rev().filter(|figure| !figure.span.overlaps(checked)) {
            if !values.contains(&figure.value.abs()) && values.len() < MOST_VALUES {
                values.push(figure.value.abs());
            }
        }
        let known = &self.lexicon.known;
        if concept == known.rounding {
            values = values.into_iter().flat_map(|value| [value, -value]).collect();
        } else if concept == known.tax {
            values.extend(self.tax_by_rates().map(|(sum, _)| sum));
        }
        values
    }

    /// The sum of the tax amounts, where several rates are printed.
    fn tax_by_rates(&self) -> Option<(Decimal, Vec<Span>)> {
        let taxes: Vec<&Figure> = self.figures_of(self.lexicon.known.tax).take(32).collect();
        // Of "19% on 200.00   38.00" only the last amount is tax.
        let ends_line = |at: usize| {
            taxes.get(at + 1).is_none_or(|next| self.line_at(next.span) != self.line_at(taxes[at].span))
        };
        let mut rates: Vec<&Figure> = Vec::new();
        for tax in (0..taxes.len()).filter(|at| ends_line(*at)).map(|at| taxes[at]) {
            if !tax.value.is_zero()
                && rates.iter().all(|rate| rate.value != tax.value || self.follows(rate, tax))
            {
                rates.push(tax);
            }
        }
        let sum = rates.iter().try_fold(Decimal::ZERO, |sum, rate| sum.checked_add(rate.value))?;
        (2..=MOST_RATES).contains(&rates.len()).then(|| (sum, rates.iter().map(|rate| rate.span).collect()))
    }

    /// Two equal taxes on neighbouring lines are two taxes; further apart, one is printed twice.
    fn follows(&self, earlier: &Figure, later: &Figure) -> bool {
        self.line_at(later.span) == self.line_at(earlier.span) + 1
    }

    pub fn line_at(&self, span: Span) -> usize {
        self.line_of(self.cell_at(span.start))
    }

    /// Every value that the terms can add up to.
    fn sums(&self, terms: &[(String, bool)], checked: Span) -> Vec<Decimal> {
        if terms.iter().any(|(id, _)| self.figures_of(self.lexicon.concept(id)).next().is_none()) {
            return Vec::new();
        }
        terms.iter().fold(vec![Decimal::ZERO], |sums, (id, subtracted)| {
            let concept = self.lexicon.concept(id);
            let values = if sums.is_empty() { Vec::new() } else { self.values_of(concept, checked) };
            let signed = values.iter().map(|value| if *subtracted { -*value } else { *value });
            signed.flat_map(|value| sums.iter().filter_map(move |sum| sum.checked_add(value))).collect()
        })
    }

    /// What the customer handed over, less the change.
    pub fn payments(&self, checked: Span) -> Vec<Decimal> {
        let known = &self.lexicon.known;
        let mut changes = self.values_of(known.change, checked);
        if changes.is_empty() {
            changes.push(Decimal::ZERO);
        }
        let given = [known.cash, known.paid].into_iter().flat_map(|concept| self.values_of(concept, checked));
        given
            .flat_map(|given| changes.iter().map(move |change| given - change))
            .filter(|paid| !paid.is_zero())
            .collect()
    }
}

impl Sheet<'_> {
    /// A computed number as the field's type, in the currency of the amount at `like`.
    fn number_as(&self, field: &Field, amount: Decimal, like: Span) -> Value {
        match self.reader.read(self.document.slice(like), field).value() {
            Some(Value::Money(money)) => Value::Money(fieldwright_core::value::Money { amount, ..*money }),
            _ => Value::Number(amount),
        }
    }
}

pub(crate) fn amount_of(candidate: &Candidate) -> Option<(Decimal, Span)> {
    Some((candidate.reading.value()?.as_decimal()?, first_span(candidate)?))
}
