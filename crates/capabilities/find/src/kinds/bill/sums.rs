//! Adds what a bill's arithmetic says about each candidate amount.

use super::facts::*;
use super::{gross, totals};
use crate::labels::Search;
use crate::labels::beside::is_clear;
use crate::labels::figures::{amount_of, may_be_amount};
use crate::prelude::*;

/// Only so many candidates, counted from the end, are checked.
const MOST_TOTALS: usize = 32;

/// Adds the facts that arithmetic gives about each amount, and the amounts that only arithmetic gives.
pub(crate) fn check(search: &Search, field: &Field, found: &mut Vec<Candidate>) {
    let concept = search.contract.concept(field).filter(|it| may_be_amount(field) && !it.sums.is_empty());
    let Some(concept) = concept else { return };
    let (is_total, is_tax) = (concept.id == "total", concept.id == "tax");
    if is_total {
        found.extend(totals::unlabelled(search, field, found));
    } else if is_tax && found.iter().all(|it| it.has(IN_TABLE_COLUMN)) {
        found.extend(tax_in_passing(search, field));
    }
    let adds_up = |value: Decimal, span: Span| {
        let holds = |sum: &Vec<(String, bool)>| search.sums(sum, span).contains(&value.abs());
        !value.is_zero() && concept.sums.iter().any(holds)
    };
    let sums = concept.sums.iter().filter(|_| is_total && found.len() > 1);
    let steps =
        Vec::from_iter(sums.flat_map(|sum| search.sums(sum.get(1..).unwrap_or_default(), Span::default())));
    let skipped = found.len().saturating_sub(MOST_TOTALS);
    let doubts = [IN_TABLE_COLUMN, ONE_OF_SEVERAL, UNDER_OTHER_HEADER, LABEL_HAS_VALUE_BESIDE_ELSEWHERE];
    let totals: Vec<(Decimal, Span)> =
        found[skipped..].iter().filter(|it| !it.has_any(&doubts)).filter_map(amount_of).collect();
    let mut chains = if is_total { totals::chains(search, field, &totals) } else { Vec::new() };
    let wants_gross = search.phrases(GrossWords).is_in(&fold_name(&field.name));
    let wants_rest = is_total && search.asks_for(field, AfterCharges);
    let value_at = |place: Span| totals.iter().find(|(_, span)| *span == place).map(|(value, _)| *value);
    let reduced: Vec<(Span, Span)> =
        chains.extract_if(.., |(from, to)| wants_gross && value_at(*to) < value_at(*from)).collect();
    for candidate in &mut found[skipped..] {
        let Some((value, span)) = amount_of(candidate) else { continue };
        let is_paid = is_total && search.payments(span).contains(&value.abs());
        let leads_on = totals.iter().any(|(other, place)| {
            let step = other.abs() - value.abs();
            // A total is rounded or reduced further down; one with tax added may stand anywhere.
            let is_remainder = step < Decimal::NEGATIVE_ONE && search.is_figure(*place, &["amount_due"]);
            let is_deduction = is_remainder || wants_gross && step.is_sign_negative();
            let may_follow = place.start > span.start || step > Decimal::new(1, 1) && !wants_rest;
            !step.is_zero() && !is_deduction && may_follow && steps.contains(&step)
        });
        let (is_reached, is_left) =
            (chains.iter().any(|it| it.1 == span), chains.iter().any(|it| it.0 == span));
        candidate.note([
            (adds_up(value, span) || is_reached, ADDS_UP),
            (is_paid, MATCHES_PAYMENT),
            (
                reduced.iter().any(|(_, to)| *to == span)
                    || wants_gross && gross::is_under_gross(search, value, span),
                AFTER_DEDUCTION,
            ),
            (wants_rest && gross::is_before_charges(search, value, span), BEFORE_CHARGES),
            (is_reached && !is_left, ENDS_A_CHAIN),
            ((leads_on || is_left) && !is_paid, LEADS_TO_ANOTHER_TOTAL),
            (is_total && value.is_zero(), ZERO_TOTAL),
            (is_total && is_remainder(search, value, span), REMAINS_AFTER_PAYMENT),
        ]);
    }
    if is_total {
        let is_named = |it: &Candidate| {
            is_clear(it) && !it.has(VAGUE_LABEL) || it.has(ADDS_UP) && !it.has(BEFORE_CHARGES)
        };
        if wants_rest && !found.iter().any(is_named) {
            found.extend(gross::worked_out(search, field));
        }
        totals::add_booked(search, field, found);
        totals::leave_out_earlier_balance(search, field, found);
        totals::compare_with_all_amounts(search, found);
    }
    if is_tax
        && !found.iter().any(|candidate| candidate.has(ADDS_UP))
        && let Some((sum, spans)) = search.tax_by_rates()
        && (adds_up(sum, Span::default()) || totals::is_added_on(search, sum, spans[0]))
    {
        found.iter_mut().for_each(|it| it.note([(it.decimal() != Some(sum), BESIDE_SUM_OF_RATES)]));
        let sum = search.number_as(field, sum, spans[0]);
        found.push(Candidate::new(field.id, sum, spans[0], vec![SUM_OF_RATES]).also_at(&spans[1..]));
    }
}

/// The amounts on lines that speak of tax in other words than a label's: "VAT paid on receipts  9.47", "(includes £37.72 VAT)".
fn tax_in_passing(search: &Search, field: &Field) -> Vec<Candidate> {
    let names_tax = |it: &&Caption| search.names_concept(it, "tax");
    let candidate = |caption: &Caption| {
        let lead = Span { start: search.span(caption.cell).start, end: caption.span.start };
        let before = search.values_in(caption.cell, lead, field).pop();
        let before = before.filter(|it| it.span.end + 1 == lead.end && search.looks_like_money(it));
        // What includes it must be the total, and "VAT exempt services" are no tax.
        let is_included = |tax: &Mention| {
            let amounts = search.line_mates(caption.cell).flat_map(|cell| search.amounts_in(cell));
            let is_total =
                |it: Mention| search.figures_of("total").any(|total| it.decimal() == Some(total.value));
            search.phrases(IncludingWords).is_in(last_bytes(search.lead_of(tax.span), 12))
                && caption.unknown == 0
                && amounts.filter(|it| it.span != tax.span && search.looks_like_money(it)).all(is_total)
        };
        match before.filter(is_included) {
            Some(tax) => Some(tax.candidate(field, vec![Fact::USUAL_LABEL])),
            None => Some(search.last_amount(caption.line, field)?.candidate(field, vec![VAGUE_LABEL])),
        }
    };
    search.captions().iter().rev().filter(names_tax).take(MOST_TOTALS).filter_map(candidate).collect()
}

/// Whether an amount is what is left of a total once a payment is taken off.
fn is_remainder(search: &Search, value: Decimal, span: Span) -> bool {
    let payments = search.addends("paid", span);
    let is_paid = |total: Decimal| total != value && payments.contains(&total.saturating_sub(value));
    search.is_figure(span, &["amount_due"]) && search.figures_of("total").any(|it| is_paid(it.value))
}
