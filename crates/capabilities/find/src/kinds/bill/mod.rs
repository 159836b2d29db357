//! Invoices, receipts and credit notes: the sums that their amounts make, and their deadlines.

pub(crate) mod credit_notes;
pub(crate) mod deadlines;
mod facts;
mod gross;
pub(crate) mod sums;
mod totals;

use crate::labels::Search;
use crate::labels::figures::Figure;
use crate::prelude::*;

/// Only so many different amounts of one concept enter a sum.
const MOST_VALUES: usize = 5;

/// A document, seen as a bill. Concepts are named by their ids in the vocabulary.
impl Search<'_> {
    fn figures_of(&self, id: &str) -> impl DoubleEndedIterator<Item = &Figure> {
        self.all_figures().iter().filter(move |figure| self.vocabulary.concepts[figure.concept].id == id)
    }

    fn names_concept(&self, caption: &Caption, id: &str) -> bool {
        self.concepts_of(caption).any(|(concept, _)| concept.id == id)
    }

    /// Whether an amount stands under the label of one of some concepts.
    fn is_figure(&self, span: Span, concepts: &[&str]) -> bool {
        concepts.iter().any(|concept| self.figures_of(concept).any(|figure| figure.span.overlaps(span)))
    }

    /// The values that a concept can have in a sum that checks the amount at `checked`.
    fn addends(&self, concept: &str, checked: Span) -> Vec<Decimal> {
        let mut values: Vec<Decimal> = Vec::new();
        for figure in self.figures_of(concept).rev().filter(|figure| !figure.span.overlaps(checked)) {
            if !values.contains(&figure.value.abs()) && values.len() < MOST_VALUES {
                values.push(figure.value.abs());
            }
        }
        match concept {
            "rounding" => values.into_iter().flat_map(|value| [value, -value]).collect(),
            "tax" => values.into_iter().chain(self.tax_by_rates().map(|(sum, _)| sum)).collect(),
            _ => values,
        }
    }

    /// The sum of the tax amounts, where several rates are printed.
    fn tax_by_rates(&self) -> Option<(Decimal, Vec<Span>)> {
        let taxes: Vec<&Figure> = self.figures_of("tax").take(32).collect();
        let lines = taxes.chunk_by(|one, next| self.line_at(one.span) == self.line_at(next.span));
        let mut rates: Vec<&Figure> = Vec::new();
        // Of "19% on 200.00   38.00" only the last amount is tax.
        for tax in lines.filter_map(<[_]>::last) {
            // Two equal taxes on neighbouring lines are two taxes; further apart, one is printed twice.
            let is_just_over = |rate: &Figure| self.line_at(rate.span) + 1 == self.line_at(tax.span);
            if !tax.value.is_zero() && rates.iter().all(|rate| rate.value != tax.value || is_just_over(rate))
            {
                rates.push(tax);
            }
        }
        let sum = rates.iter().try_fold(Decimal::ZERO, |sum, rate| sum.checked_add(rate.value))?;
        (2..=MOST_RATES).contains(&rates.len()).then(|| (sum, rates.iter().map(|rate| rate.span).collect()))
    }

    /// Every value that the terms can add up to.
    fn sums(&self, terms: &[(String, bool)], checked: Span) -> Vec<Decimal> {
        terms.iter().fold(vec![Decimal::ZERO], |sums, (concept, subtracted)| {
            let values = self.addends(concept, checked).into_iter();
            let signed = values.map(|value| if *subtracted { -value } else { value });
            signed.flat_map(|value| sums.iter().filter_map(move |sum| sum.checked_add(value))).collect()
        })
    }

    /// What the customer handed over, less the change.
    fn payments(&self, checked: Span) -> Vec<Decimal> {
        let changes = self.addends("change", checked);
        let changes = if changes.is_empty() { vec![Decimal::ZERO] } else { changes };
        let given = ["cash", "paid"].into_iter().flat_map(|concept| self.addends(concept, checked));
        let paid = given.flat_map(|given| changes.iter().map(move |change| given - change));
        paid.filter(|paid| !paid.is_zero()).collect()
    }

    /// A computed number as the field's type, in the currency of the amount at `like`.
    fn number_as(&self, field: &Field, amount: Decimal, like: Span) -> Value {
        self.reader
            .read(self.slice(like), field)
            .value()
            .map_or(Value::Number(amount), |it| it.with_amount(amount))
    }
}
