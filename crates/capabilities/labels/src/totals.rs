//! What tells a bill's final total from the totals on the way to it.

use fieldwright_core::fact::LayoutFact;
use fieldwright_core::{Candidate, Fact, Field, Span};
use rust_decimal::Decimal;

use crate::figures::amount_of;
use crate::sheet::Sheet;
use crate::slot::Hit;

/// The most lines between one total and the next.
const MOST_STEPS: usize = 6;

/// Whether two amounts differ by no more than cash rounding does.
fn is_rounding(one: Decimal, other: Decimal) -> bool {
    one != other && (one.abs() - other.abs()).abs() <= Decimal::new(5, 2) && one.abs() > Decimal::ONE
}

/// The amount that ends a line.
fn last_amount(sheet: &Sheet, line: usize, field: &Field) -> Option<Hit> {
    let cells = sheet.cells_of(line).rev().take(3);
    cells
        .filter_map(|cell| sheet.hits(cell, sheet.cell(cell).span, field).pop())
        .find(|hit| sheet.looks_like_money(hit))
}

/// Totals that no label calls one: the rounded amount, and what was paid.
pub(crate) fn unlabelled(sheet: &Sheet, field: &Field, labelled: &[Candidate]) -> Vec<Candidate> {
    let known = &sheet.lexicon.known;
    let totals: Vec<(Decimal, Span)> = labelled.iter().filter_map(amount_of).collect();
    let candidate = |span: Span, fact: LayoutFact| {
        Candidate::new(
            field.id,
            sheet.reader.read(sheet.document.slice(span), field),
            span,
            vec![Fact::from(fact)],
        )
    };
    let mut rounded = sheet.figures_of(known.rounding);
    if let Some(figure) = rounded.find(|figure| {
        totals.iter().any(|(total, span)| span.start < figure.span.start && is_rounding(*total, figure.value))
    }) {
        return vec![candidate(figure.span, LayoutFact::RoundedTotal)];
    }
    let Some(cash) = sheet.figures_of(known.cash).find(|cash| cash.value.scale() == 2) else {
        return Vec::new();
    };
    if sheet.figures_of(known.change).next().is_none() {
        let is_alone = [known.total, known.net, known.amount_due]
            .into_iter()
            .all(|concept| sheet.figures_of(concept).all(|figure| figure.span == cash.span));
        return is_alone.then(|| candidate(cash.span, LayoutFact::OnlyPayment)).into_iter().collect();
    }
    let paid = sheet.payments(Span::default());
    if totals.iter().any(|(total, _)| paid.contains(total)) {
        return Vec::new();
    }
    let line = sheet.line_at(cash.span);
    let mut above =
        (line.saturating_sub(MOST_STEPS)..=line).rev().filter_map(|line| last_amount(sheet, line, field));
    let printed = above.find(|hit| hit.decimal().is_some_and(|amount| paid.contains(&amount)));
    printed.map(|hit| hit.candidate(field, vec![LayoutFact::Unlabelled.into()])).into_iter().collect()
}

/// The pairs of totals in which the amounts on the lines between lead from the first to the second.
pub(crate) fn chains(sheet: &Sheet, totals: &[(Decimal, Span)]) -> Vec<(Span, Span)> {
    let known = &sheet.lexicon.known;
    let is_figure =
        |concept: Option<usize>, span: Span| sheet.figures_of(concept).any(|figure| figure.span == span);
    let mut pairs = Vec::new();
    for (from, from_span) in totals {
        for (to, to_span) in
            totals.iter().filter(|(to, span)| span.start > from_span.start && to != from && !to.is_zero())
        {
            let (first, last) = (sheet.line_at(*from_span), sheet.line_at(*to_span));
            if !(1..=MOST_STEPS + 1).contains(&(last - first)) {
                continue;
            }
            // What is due after a payment is less than the total, and does not replace it.
            let is_remainder = to < from && is_figure(known.amount_due, *to_span);
            let between =
                (first + 1..last).filter_map(|line| last_amount(sheet, line, &sheet.lexicon.any_amount));
            let steps = between.filter(|hit| {
                ![known.paid, known.cash, known.change]
                    .into_iter()
                    .any(|concept| is_figure(concept, hit.span))
            });
            let steps = steps
                .filter_map(|hit| hit.decimal())
                .filter(|step| !step.is_zero() && step.abs() < from.abs());
            let reached = steps.fold(vec![*from], |sums, step| {
                sums.iter()
                    .flat_map(|sum| [Some(*sum), sum.checked_add(step), sum.checked_sub(step)])
                    .flatten()
                    .collect()
            });
            let is_rounded = is_rounding(*from, *to)
                && (is_figure(known.rounding, *to_span) || sheet.payments(*to_span).contains(to));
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
