//! What tells a bill's final total from the totals on the way to it.

use fieldwright_analysis::mentions::Mention;
use fieldwright_core::{Candidate, Fact, Field, Span};
use rust_decimal::Decimal;

use super::Bill;
use super::facts::*;
use crate::facts::*;
use crate::labels::figures::amount_of;

/// The most lines between one total and the next.
const MOST_STEPS: usize = 6;

/// Whether two amounts differ by no more than cash rounding does.
fn is_rounding(one: Decimal, other: Decimal) -> bool {
    one != other && (one.abs() - other.abs()).abs() <= Decimal::new(5, 2) && one.abs() > Decimal::ONE
}

/// The amount that ends a line.
fn last_amount(bill: &Bill, line: usize, field: &Field) -> Option<Mention> {
    let cells = bill.cells_of(line).rev().take(3);
    cells
        .filter_map(|cell| bill.values_in(cell, bill.cell(cell).span, field).pop())
        .find(|mention| bill.looks_like_money(mention))
}

/// Totals that no label calls one: the rounded amount, and what was paid.
pub(crate) fn unlabelled(bill: &Bill, field: &Field, labelled: &[Candidate]) -> Vec<Candidate> {
    let known = &bill.known;
    let totals: Vec<(Decimal, Span)> = labelled.iter().filter_map(amount_of).collect();
    let candidate = |span: Span, fact: Fact| {
        Candidate::new(field.id, bill.reader.read(bill.document.slice(span), field), span, vec![fact])
    };
    let mut rounded = bill.figures_of(known.rounding);
    if let Some(figure) = rounded.find(|figure| {
        totals.iter().any(|(total, span)| span.start < figure.span.start && is_rounding(*total, figure.value))
    }) {
        return vec![candidate(figure.span, ROUNDED_TOTAL)];
    }
    let Some(cash) = bill.figures_of(known.cash).find(|cash| cash.value.scale() == 2) else {
        return Vec::new();
    };
    if bill.figures_of(known.change).next().is_none() {
        let is_alone = [known.total, known.net, known.amount_due]
            .into_iter()
            .all(|concept| bill.figures_of(concept).all(|figure| figure.span == cash.span));
        return is_alone.then(|| candidate(cash.span, ONLY_PAYMENT)).into_iter().collect();
    }
    let paid = bill.payments(Span::default());
    if totals.iter().any(|(total, _)| paid.contains(total)) {
        return Vec::new();
    }
    let line = bill.line_at(cash.span);
    let mut above =
        (line.saturating_sub(MOST_STEPS)..=line).rev().filter_map(|line| last_amount(bill, line, field));
    let printed = above.find(|mention| mention.decimal().is_some_and(|amount| paid.contains(&amount)));
    printed.map(|mention| mention.candidate(field, vec![UNLABELLED])).into_iter().collect()
}

/// The pairs of totals in which the amounts on the lines between lead from the first to the second.
pub(crate) fn chains(bill: &Bill, totals: &[(Decimal, Span)]) -> Vec<(Span, Span)> {
    let known = &bill.known;
    let is_figure =
        |concept: Option<usize>, span: Span| bill.figures_of(concept).any(|figure| figure.span == span);
    let mut pairs = Vec::new();
    for (from, from_span) in totals {
        for (to, to_span) in
            totals.iter().filter(|(to, span)| span.start > from_span.start && to != from && !to.is_zero())
        {
            let (first, last) = (bill.line_at(*from_span), bill.line_at(*to_span));
            if !(1..=MOST_STEPS + 1).contains(&(last - first)) {
                continue;
            }
            // What is due after a payment is less than the total, and does not replace it.
            let is_remainder = to < from && is_figure(known.amount_due, *to_span);
            let between =
                (first + 1..last).filter_map(|line| last_amount(bill, line, &bill.lexicon.any_amount));
            let steps = between.filter(|mention| {
                ![known.paid, known.cash, known.change]
                    .into_iter()
                    .any(|concept| is_figure(concept, mention.span))
            });
            let steps = steps
                .filter_map(|mention| mention.decimal())
                .filter(|step| !step.is_zero() && step.abs() < from.abs());
            let reached = steps.fold(vec![*from], |sums, step| {
                sums.iter()
                    .flat_map(|sum| [Some(*sum), sum.checked_add(step), sum.checked_sub(step)])
                    .flatten()
                    .collect()
            });
            let is_rounded = is_rounding(*from, *to)
                && (is_figure(known.rounding, *to_span) || bill.payments(*to_span).contains(to));
            if is_rounded
                || !is_remainder
                    && reached
                        .iter()
                        .any(|sum| sum == to || to > from && is_rounding(*sum, *to) && sum != from)
                    && !is_figure(known.net, *to_span) | (to > from) | is_rounding(*from, *to)
            {
                pairs.push((*from_span, *to_span));
            }
        }
    }
    pairs
}
