//! Adds what a bill's arithmetic says about each candidate amount.

use super::facts::*;
use super::{Bill, totals};
use crate::labels::Search;
use crate::labels::figures::{amount_of, may_be_amount};
use crate::prelude::*;

/// Only so many candidates, counted from the end, are checked.
const MOST_TOTALS: usize = 32;

/// Adds the facts that arithmetic gives about each amount, and the amounts that only arithmetic gives.
pub(crate) fn check(search: &Search, field: &Field, found: &mut Vec<Candidate>) {
    let concept = search.contract.concept(field).filter(|it| may_be_amount(field) && !it.sums.is_empty());
    let Some(concept) = concept else { return };
    let bill = &Bill::new(search);
    let known = &bill.known;
    let is_total = field.meaning.concept == known.total;
    if is_total {
        found.extend(totals::unlabelled(bill, field, found));
    } else if field.meaning.concept == known.tax && found.iter().all(|it| it.has(IN_TABLE_COLUMN)) {
        found.extend(tax_in_passing(bill, field));
    }
    let adds_up = |value: Decimal, span: Span| {
        let holds = |sum: &Vec<(String, bool)>| bill.sums(sum, span).contains(&value.abs());
        !value.is_zero() && concept.sums.iter().any(holds)
    };
    let sums = concept.sums.iter().filter(|_| is_total && found.len() > 1);
    let steps =
        Vec::from_iter(sums.flat_map(|sum| bill.sums(sum.get(1..).unwrap_or_default(), Span::default())));
    let skipped = found.len().saturating_sub(MOST_TOTALS);
    let doubts = [IN_TABLE_COLUMN, ONE_OF_SEVERAL, UNDER_OTHER_HEADER, LABEL_HAS_VALUE_BESIDE_ELSEWHERE];
    let totals: Vec<(Decimal, Span)> =
        found[skipped..].iter().filter(|it| !it.has_any(&doubts)).filter_map(amount_of).collect();
    let mut chains = if is_total { totals::chains(bill, &totals) } else { Vec::new() };
    let wants_gross =
        field.meaning.words.first().is_some_and(|word| bill.vocabulary.list(GrossWords).contains(word));
    let value_at = |place: Span| totals.iter().find(|(_, span)| *span == place).map(|(value, _)| *value);
    let reduced: Vec<(Span, Span)> =
        chains.extract_if(.., |(from, to)| wants_gross && value_at(*to) < value_at(*from)).collect();
    for candidate in &mut found[skipped..] {
        let Some((value, span)) = amount_of(candidate) else { continue };
        let is_paid = is_total && bill.payments(span).contains(&value.abs());
        let leads_on = totals.iter().any(|(other, place)| {
            let step = other.abs() - value.abs();
            // A total is rounded or reduced further down; one with tax added may stand anywhere.
            let is_remainder = step < Decimal::NEGATIVE_ONE && bill.is_figure(*place, &[known.amount_due]);
            let is_deduction = is_remainder || wants_gross && step.is_sign_negative();
            let may_follow = place.start > span.start || step > Decimal::new(1, 1);
            !step.is_zero() && !is_deduction && may_follow && steps.contains(&step)
        });
        let (is_reached, is_left) =
            (chains.iter().any(|it| it.1 == span), chains.iter().any(|it| it.0 == span));
        candidate.note([
            (adds_up(value, span) || is_reached, ADDS_UP),
            (is_paid, MATCHES_PAYMENT),
            (reduced.iter().any(|(_, to)| *to == span), AFTER_DEDUCTION),
            (is_reached && !is_left, ENDS_A_CHAIN),
            ((leads_on || is_left) && !is_paid, LEADS_TO_ANOTHER_TOTAL),
            (is_total && value.is_zero(), ZERO_TOTAL),
            (is_total && is_remainder(bill, value, span), REMAINS_AFTER_PAYMENT),
        ]);
    }
    if is_total {
        totals::add_booked(bill, field, found);
        totals::leave_out_earlier_balance(bill, field, found);
        totals::compare_with_all_amounts(bill, found);
    }
    if field.meaning.concept == known.tax
        && !found.iter().any(|candidate| candidate.has(ADDS_UP))
        && let Some((sum, spans)) = bill.tax_by_rates()
        && (adds_up(sum, Span::default()) || totals::is_added_on(bill, sum, spans[0]))
    {
        let sum = bill.number_as(field, sum, spans[0]);
        *found = vec![Candidate::new(field.id, sum, spans[0], vec![SUM_OF_RATES]).also_at(&spans[1..])];
    }
}

/// The amounts on lines that speak of tax in other words than a label's: "VAT paid on receipts  9.47", "(includes £37.72 VAT)".
fn tax_in_passing(bill: &Bill, field: &Field) -> Vec<Candidate> {
    let names_tax = |it: &&Caption| bill.names_concept(it, bill.known.tax);
    let candidate = |caption: &Caption| {
        let lead = Span { start: bill.span(caption.cell).start, end: caption.span.start };
        let before = bill.values_in(caption.cell, lead, field).pop();
        let before = before.filter(|it| it.span.end + 1 == lead.end && bill.looks_like_money(it));
        // What includes it must be the total, and "VAT exempt services" are no tax.
        let is_included = |tax: &Mention| {
            let amounts = bill.line_mates(caption.cell).flat_map(|cell| bill.amounts_in(cell));
            let is_total = |it: Mention| {
                bill.figures_of(bill.known.total).any(|total| it.decimal() == Some(total.value))
            };
            bill.phrases(IncludingWords).is_in(last_bytes(bill.lead_of(tax.span), 12))
                && caption.unknown == 0
                && amounts.filter(|it| it.span != tax.span && bill.looks_like_money(it)).all(is_total)
        };
        match before.filter(is_included) {
            Some(tax) => Some(tax.candidate(field, vec![Fact::USUAL_LABEL])),
            None => Some(bill.last_amount(caption.line, field)?.candidate(field, vec![VAGUE_LABEL])),
        }
    };
    bill.captions().iter().rev().filter(names_tax).take(MOST_TOTALS).filter_map(candidate).collect()
}

/// Whether an amount is what is left of a total once a payment is taken off.
fn is_remainder(bill: &Bill, value: Decimal, span: Span) -> bool {
    let is_paid =
        |total: Decimal| total != value && bill.addends(bill.known.paid, span).contains(&(total - value));
    bill.is_figure(span, &[bill.known.amount_due])
        && bill.figures_of(bill.known.total).any(|it| is_paid(it.value))
}
