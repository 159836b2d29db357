//! Invoices, receipts and credit notes: the sums that their amounts make, and their deadlines.

pub(crate) mod credit_notes;
pub(crate) mod deadlines;
mod facts;
pub(crate) mod items;
pub(crate) mod sums;
mod totals;

use fieldwright_core::value::Money;

use crate::labels::Search;
use crate::labels::figures::{Figure, MOST_RATES};
use crate::prelude::*;

/// Only so many different amounts of one concept enter a sum.
const MOST_VALUES: usize = 5;

/// The concepts whose relations this kind knows, as indexes into the vocabulary.
macro_rules! concepts {
    ($($id:ident),*) => {
        struct Concepts { $($id: Option<usize>),* }

        impl Concepts {
            fn new(vocabulary: &Vocabulary) -> Self {
                Self { $($id: vocabulary.index_of(stringify!($id))),* }
            }
        }
    };
}

concepts!(total, net, tax, amount_due, paid, cash, change, rounding, due_date, total_booked, carried_forward);

/// A document, seen as a bill.
pub(crate) struct Bill<'a> {
    search: &'a Search<'a>,
    known: &'a Concepts,
}

fieldwright_analysis::stands_on!(Bill.search: Search);

impl<'a> Bill<'a> {
    fn new(search: &'a Search<'a>) -> Self {
        Self { search, known: search.contract.compiled.get_or_init(|| Concepts::new(search.vocabulary)) }
    }

    fn names_concept(&self, caption: &Caption, concept: Option<usize>) -> bool {
        self.entries_of(caption).any(|entry| concept.and_then(|it| entry.concept_fit(it)).is_some())
    }

    /// Whether an amount stands under the label of one of some concepts.
    fn is_figure(&self, span: Span, concepts: &[Option<usize>]) -> bool {
        concepts.iter().any(|concept| self.figures_of(*concept).any(|figure| figure.span.overlaps(span)))
    }

    /// The values that a concept can have in a sum that checks the amount at `checked`.
    fn addends(&self, concept: Option<usize>, checked: Span) -> Vec<Decimal> {
        let mut values: Vec<Decimal> = Vec::new();
        for figure in self.figures_of(concept).rev().filter(|figure| !figure.span.overlaps(checked)) {
            if !values.contains(&figure.value.abs()) && values.len() < MOST_VALUES {
                values.push(figure.value.abs());
            }
        }
        let known = &self.known;
        if concept == known.rounding {
            values = values.into_iter().flat_map(|value| [value, -value]).collect();
        } else if concept == known.tax {
            values.extend(self.tax_by_rates().map(|(sum, _)| sum));
        }
        values
    }

    /// The sum of the tax amounts, where several rates are printed.
    fn tax_by_rates(&self) -> Option<(Decimal, Vec<Span>)> {
        let taxes: Vec<&Figure> = self.figures_of(self.known.tax).take(32).collect();
        // Of "19% on 200.00   38.00" only the last amount is tax.
        let ends_line = |at: usize| {
            taxes.get(at + 1).is_none_or(|next| self.line_at(next.span) != self.line_at(taxes[at].span))
        };
        let mut rates: Vec<&Figure> = Vec::new();
        for tax in (0..taxes.len()).filter(|at| ends_line(*at)).map(|at| taxes[at]) {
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
        terms.iter().fold(vec![Decimal::ZERO], |sums, (id, subtracted)| {
            let concept = self.vocabulary.index_of(id);
            let values = if sums.is_empty() { Vec::new() } else { self.addends(concept, checked) };
            let signed = values.iter().map(|value| if *subtracted { -*value } else { *value });
            signed.flat_map(|value| sums.iter().filter_map(move |sum| sum.checked_add(value))).collect()
        })
    }

    /// What the customer handed over, less the change.
    fn payments(&self, checked: Span) -> Vec<Decimal> {
        let known = &self.known;
        let changes = self.addends(known.change, checked);
        let changes = if changes.is_empty() { vec![Decimal::ZERO] } else { changes };
        let given = [known.cash, known.paid].into_iter().flat_map(|concept| self.addends(concept, checked));
        let paid = given.flat_map(|given| changes.iter().map(move |change| given - change));
        paid.filter(|paid| !paid.is_zero()).collect()
    }

    /// A computed number as the field's type, in the currency of the amount at `like`.
    fn number_as(&self, field: &Field, amount: Decimal, like: Span) -> Value {
        match self.reader.read(self.slice(like), field).value() {
            Some(Value::Money(money)) => Value::Money(Money { amount, ..*money }),
            _ => Value::Number(amount),
        }
    }
}
