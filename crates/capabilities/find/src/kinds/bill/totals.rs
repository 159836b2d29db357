//! What tells a bill's final total from the totals on the way to it.

use fieldwright_analysis::captions::Caption;
use fieldwright_analysis::mentions::{MarkedAmount, Mention};
use fieldwright_core::{Candidate, Fact, Field, Span};
use rust_decimal::Decimal;

use super::Bill;
use super::facts::*;
use crate::facts::*;
use crate::labels::figures::amount_of;

/// The most lines between one total and the next.
const MOST_STEPS: usize = 6;
/// Five cents.
const LARGEST_ROUNDING: Decimal = Decimal::from_parts(5, 0, 0, false, 2);
const FAR_LARGER: Decimal = Decimal::TEN;

/// Whether two amounts differ by no more than cash rounding does.
fn is_rounding(one: Decimal, other: Decimal) -> bool {
    one != other && (one.abs() - other.abs()).abs() <= LARGEST_ROUNDING && one.abs() > Decimal::ONE
}

/// The amount that ends a line.
fn last_amount(bill: &Bill, line: usize, field: &Field) -> Option<Mention> {
    let cells = bill.cells_of(line).rev().take(3);
    cells
        .filter_map(|cell| bill.values_in(cell, bill.span(cell), field).pop())
        .find(|mention| bill.looks_like_money(mention))
}

/// Totals that no label calls one: the rounded amount, and what was paid.
pub(crate) fn unlabelled(bill: &Bill, field: &Field, labelled: &[Candidate]) -> Vec<Candidate> {
    let known = &bill.known;
    let totals: Vec<(Decimal, Span)> = labelled.iter().filter_map(amount_of).collect();
    let candidate = |span: Span, fact: Fact| {
        Candidate::new(field.id, bill.reader.read(bill.slice(span), field), span, vec![fact])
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
            // "Total 9.00", "Tax 0.98", "Total 10.00": the steps lead there, perhaps with rounding.
            let is_reached =
                reached.iter().any(|sum| sum == to || to > from && is_rounding(*sum, *to) && sum != from);
            // A smaller amount that is called the net only breaks the total down.
            let breaks_down = is_figure(known.net, *to_span) && to < from && !is_rounding(*from, *to);
            if is_rounded || is_reached && !is_remainder && !breaks_down {
                pairs.push((*from_span, *to_span));
            }
        }
    }
    pairs
}

/// Whether a tax and the amount on the line over it give a total, though no label calls that amount the net.
pub(super) fn is_added_on(bill: &Bill, tax: Decimal, span: Span) -> bool {
    let over =
        bill.line_at(span).checked_sub(1).and_then(|line| last_amount(bill, line, &bill.lexicon.any_amount));
    let sum = over.and_then(|net| net.decimal()?.checked_add(tax));
    bill.figures_of(bill.known.total).any(|total| Some(total.value) == sum)
}

/// Adds the amount that ends a line such as "Debited from your account", which is what the document comes to.
pub(super) fn add_booked(bill: &Bill, field: &Field, found: &mut Vec<Candidate>) {
    let Some(booked) = bill.known.total_booked else { return };
    let says_so = |caption: &&Caption| {
        bill.terms_of(caption).iter().any(|term| term.entry.concept_fit(booked).is_some())
    };
    let lines =
        bill.captions().iter().filter(says_so).take(MOST_STEPS).map(|caption| bill.line_of(caption.cell));
    let ends_line =
        |amount: &Mention| bill.document.lines[bill.line_of(amount.cell)].span.end - amount.span.end <= 4;
    let amounts = lines.filter_map(|line| last_amount(bill, line, field)).filter(ends_line);
    let amounts: Vec<Mention> = amounts.collect();
    let is_booked = |total: Decimal| {
        amounts.iter().any(|amount| amount.decimal().is_some_and(|it| it.abs() == total.abs()))
    };
    for total in found
        .iter_mut()
        .filter(|total| !amounts.is_empty() && amount_of(total).is_some_and(|(total, _)| !is_booked(total)))
    {
        total.facts.push(ANOTHER_AMOUNT_IS_BOOKED);
    }
    found.extend(amounts.into_iter().map(|amount| amount.candidate(field, vec![BOOKED_TO_ACCOUNT])));
}

/// "This invoice 570.00", "Brought forward 300.00", "To pay 870.00": the total is the first.
pub(super) fn leave_out_earlier_balance(bill: &Bill, field: &Field, found: &mut Vec<Candidate>) {
    let Some(earlier) = bill.figures_of(bill.known.carried_forward).rfind(|figure| !figure.value.is_zero())
    else {
        return;
    };
    let Some(own) = bill.line_at(earlier.span).checked_sub(1).and_then(|line| last_amount(bill, line, field))
    else {
        return;
    };
    let with_earlier = own.decimal().and_then(|own| own.checked_add(earlier.value));
    let mut includes = found
        .iter_mut()
        .filter(|total| amount_of(total).is_some_and(|(total, _)| Some(total) == with_earlier))
        .peekable();
    if includes.peek().is_some() {
        includes.for_each(|total| total.facts.push(INCLUDES_EARLIER_BALANCE));
        found.push(own.candidate(field, vec![BEFORE_EARLIER_BALANCE]));
    }
}

/// Says which totals a sum of fees or taxes might be, and which the document goes on to convert.
pub(super) fn compare_with_all_amounts(bill: &Bill, found: &mut [Candidate]) {
    let marked = bill.marked_amounts();
    for candidate in found {
        let Some((value, span)) = amount_of(candidate) else { continue };
        let Some(currency) =
            marked.iter().find(|amount| amount.span.overlaps(span)).and_then(|own| own.currency)
        else {
            continue;
        };
        let is_tendered = |amount: &&MarkedAmount| {
            bill.figures_of(bill.known.cash)
                .chain(bill.figures_of(bill.known.change))
                .any(|it| it.span.overlaps(amount.span))
        };
        let mut later =
            marked.iter().filter(|amount| amount.span.start > span.end && amount.value.scale() == 2);
        let facts = [
            (
                later.clone().next_back().and_then(|last| last.currency).is_some_and(|last| last != currency),
                ANOTHER_CURRENCY_FOLLOWS,
            ),
            (
                later.any(|amount| {
                    amount.currency == Some(currency)
                        && amount.value.abs() / FAR_LARGER > value.abs()
                        && !is_tendered(&amount)
                }),
                FAR_LARGER_AMOUNT_FOLLOWS,
            ),
        ];
        candidate.facts.extend(Fact::holding(facts));
    }
}
