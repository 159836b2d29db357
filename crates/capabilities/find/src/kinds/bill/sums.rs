//! Adds what a bill's arithmetic says about each candidate amount.

use fieldwright_core::vocabulary::List;
use fieldwright_core::{Candidate, Fact, Field, Source, Span};
use rust_decimal::Decimal;

use super::facts::*;
use super::{Bill, totals};
use crate::facts::*;
use crate::labels::Search;
use crate::labels::figures::{amount_of, may_be_amount};

/// Adds the facts that arithmetic gives about each amount, and the amounts that only arithmetic gives.
pub(crate) fn check(search: &Search, field: &Field, found: &mut Vec<Candidate>) {
    let Some(concept) =
        search.contract.concept(field).filter(|concept| may_be_amount(field) && !concept.sums.is_empty())
    else {
        return;
    };
    let bill = &Bill::new(search);
    let known = &bill.known;
    let is_total = field.meaning.concept == known.total;
    if is_total {
        let more = totals::unlabelled(bill, field, found);
        found.extend(more);
    }
    let amounts: Vec<Option<(Decimal, Span)>> = found.iter().map(amount_of).collect();
    let adds_up = |value: Decimal, span: Span| {
        let holds = |sum: &Vec<(String, bool)>| bill.sums(sum, span).contains(&value.abs());
        !value.is_zero() && concept.sums.iter().any(holds)
    };
    let steps: Vec<Decimal> = match is_total && amounts.len() > 1 {
        true => concept
            .sums
            .iter()
            .flat_map(|sum| bill.sums(sum.get(1..).unwrap_or_default(), Span::default()))
            .collect(),
        false => Vec::new(),
    };
    let skipped = amounts.len().saturating_sub(32);
    let is_doubtful = |candidate: &Candidate| {
        candidate.has_any(&[
            IN_TABLE_COLUMN,
            ONE_OF_SEVERAL,
            UNDER_OTHER_HEADER,
            LABEL_HAS_VALUE_BESIDE_ELSEWHERE,
        ])
    };
    let totals: Vec<(Decimal, Span)> =
        found[skipped..].iter().filter(|candidate| !is_doubtful(candidate)).filter_map(amount_of).collect();
    let mut chains = if is_total { totals::chains(bill, &totals) } else { Vec::new() };
    let wants_gross =
        field.meaning.words.first().is_some_and(|word| bill.vocabulary.list(List::GrossWords).contains(word));
    let value_at = |place: Span| totals.iter().find(|(_, span)| *span == place).map(|(value, _)| *value);
    let reduced: Vec<(Span, Span)> =
        chains.extract_if(.., |(from, to)| wants_gross && value_at(*to) < value_at(*from)).collect();
    for (candidate, amount) in found.iter_mut().zip(&amounts).skip(skipped) {
        let Some((value, span)) = *amount else { continue };
        let is_paid = is_total && bill.payments(span).contains(&value.abs());
        let leads_on = totals.iter().any(|(other, place)| {
            let step = other.abs() - value.abs();
            // A total is rounded or reduced further down; one with tax added may stand anywhere.
            let is_remainder = step.is_sign_negative()
                && bill.figures_of(known.amount_due).any(|due| due.span == *place)
                && step < Decimal::NEGATIVE_ONE;
            let is_deduction = is_remainder || wants_gross && step.is_sign_negative();
            !step.is_zero()
                && !is_deduction
                && (place.start > span.start || step > Decimal::new(1, 1))
                && steps.contains(&step)
        });
        let facts = [
            (adds_up(value, span) || chains.iter().any(|(_, to)| *to == span), ADDS_UP),
            (is_paid, MATCHES_PAYMENT),
            (reduced.iter().any(|(_, to)| *to == span), AFTER_DEDUCTION),
            (
                chains.iter().any(|(_, to)| *to == span) && chains.iter().all(|(from, _)| *from != span),
                ENDS_A_CHAIN,
            ),
            ((leads_on || chains.iter().any(|(from, _)| *from == span)) && !is_paid, LEADS_TO_ANOTHER_TOTAL),
            (is_total && value.is_zero(), ZERO_TOTAL),
            (is_total && is_remainder(bill, value, span), REMAINS_AFTER_PAYMENT),
            (is_total && is_line_of_larger_total(bill, value, span, &totals), BELOW_A_LATER_TOTAL),
        ];
        candidate.facts.extend(Fact::holding(facts));
    }
    if is_total {
        totals::add_booked(bill, field, found);
        totals::leave_out_earlier_balance(bill, field, found);
        totals::compare_with_all_amounts(bill, found);
    }
    if field.meaning.concept == known.tax
        && !found.iter().any(|candidate| candidate.has(ADDS_UP))
        && let Some((sum, spans)) = bill.tax_by_rates().filter(|(sum, spans)| {
            adds_up(*sum, Span::default()) || totals::is_added_on(bill, *sum, spans[0])
        })
    {
        let mut candidate =
            Candidate::new(field.id, bill.number_as(field, sum, spans[0]), spans[0], vec![SUM_OF_RATES]);
        candidate.evidence.extend(spans[1..].iter().map(|span| Source::from(*span)));
        *found = vec![candidate];
    }
}

/// Whether an amount is what is left of a total once a payment is taken off.
fn is_remainder(bill: &Bill, value: Decimal, span: Span) -> bool {
    let known = &bill.known;
    let payments = bill.values_of(known.paid, span);
    bill.figures_of(known.amount_due).any(|due| due.span == span)
        && bill
            .figures_of(known.total)
            .any(|total| total.value != value && payments.contains(&(total.value - value)))
}

/// Whether the amount and the other totals above a later one add up to it: it is one section's total.
fn is_line_of_larger_total(bill: &Bill, value: Decimal, span: Span, amounts: &[(Decimal, Span)]) -> bool {
    let totals = || bill.figures_of(bill.known.total);
    amounts.iter().filter(|(later, place)| place.start > span.start && *later > value).any(
        |(later, place)| {
            let earlier = totals().filter(|total| total.span.start < place.start && total.value < *later);
            earlier.map(|total| total.value).try_fold(Decimal::ZERO, Decimal::checked_add) == Some(*later)
        },
    )
}
