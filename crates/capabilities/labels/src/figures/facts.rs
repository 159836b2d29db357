//! Adds what a bill's arithmetic says about each candidate amount.

use super::{MOST_CAPTIONS, amount_of};
use crate::caption::Caption;
use crate::judge::Wanted;
use crate::lexicon::Head;
use crate::sheet::{Sheet, holding};
use fieldwright_core::fact::LayoutFact;
use fieldwright_core::vocabulary::{Fit, Shape};
use fieldwright_core::{Candidate, Field, Span};
use rust_decimal::Decimal;

/// Adds the facts that arithmetic gives about each amount, and the amounts that only a table's last row gives.
pub(crate) fn check(sheet: &Sheet, field: &Field, found: &mut Vec<Candidate>) {
    if !field.kind.is_numeric() || field.meaning.shape.is_some_and(|shape| shape != Shape::Amount) {
        return;
    }
    found.extend(column_totals(sheet, field));
    let Some(concept) = sheet.contract.concept(field).filter(|concept| !concept.sums.is_empty()) else {
        return;
    };
    let known = &sheet.lexicon.known;
    let is_total = field.meaning.concept == known.total;
    if is_total {
        let more = crate::totals::unlabelled(sheet, field, found);
        found.extend(more);
    }
    let amounts: Vec<Option<(Decimal, Span)>> = found.iter().map(amount_of).collect();
    let adds_up = |value: Decimal, span: Span| {
        let holds = |sum: &Vec<(String, bool)>| sheet.sums(sum, span).contains(&value.abs());
        !value.is_zero() && concept.sums.iter().any(holds)
    };
    let steps: Vec<Decimal> = match is_total && amounts.len() > 1 {
        true => concept
            .sums
            .iter()
            .flat_map(|sum| sheet.sums(sum.get(1..).unwrap_or_default(), Span::default()))
            .collect(),
        false => Vec::new(),
    };
    let skipped = amounts.len().saturating_sub(32);
    let is_doubtful = |candidate: &Candidate| {
        [
            LayoutFact::InTableColumn,
            LayoutFact::OneOfSeveral,
            LayoutFact::UnderOtherHeader,
            LayoutFact::LabelHasValueBesideElsewhere,
        ]
        .into_iter()
        .any(|fact| candidate.facts.contains(&fact.into()))
    };
    let totals: Vec<(Decimal, Span)> =
        found[skipped..].iter().filter(|candidate| !is_doubtful(candidate)).filter_map(amount_of).collect();
    let mut chains = if is_total { crate::totals::chains(sheet, &totals) } else { Vec::new() };
    let wants_gross = field
        .meaning
        .words
        .first()
        .is_some_and(|word| sheet.contract.vocabulary.list("gross_words").contains(word));
    let value_at = |place: Span| totals.iter().find(|(_, span)| *span == place).map(|(value, _)| *value);
    let reduced: Vec<(Span, Span)> =
        chains.extract_if(.., |(from, to)| wants_gross && value_at(*to) < value_at(*from)).collect();
    for (candidate, amount) in found.iter_mut().zip(&amounts).skip(skipped) {
        let Some((value, span)) = *amount else { continue };
        let is_paid = is_total && sheet.payments(span).contains(&value.abs());
        let leads_on = totals.iter().any(|(other, place)| {
            let step = other.abs() - value.abs();
            // A total is rounded or reduced further down; one with tax added may stand anywhere.
            let is_remainder = step.is_sign_negative()
                && sheet.figures_of(known.amount_due).any(|due| due.span == *place)
                && step < Decimal::NEGATIVE_ONE;
            let is_deduction = is_remainder || wants_gross && step.is_sign_negative();
            !step.is_zero()
                && !is_deduction
                && (place.start > span.start || step > Decimal::new(1, 1))
                && steps.contains(&step)
        });
        let facts = [
            (adds_up(value, span) || chains.iter().any(|(_, to)| *to == span), LayoutFact::AddsUp),
            (is_paid, LayoutFact::MatchesPayment),
            (reduced.iter().any(|(_, to)| *to == span), LayoutFact::AfterDeduction),
            (
                chains.iter().any(|(_, to)| *to == span) && chains.iter().all(|(from, _)| *from != span),
                LayoutFact::EndsAChain,
            ),
            (
                (leads_on || chains.iter().any(|(from, _)| *from == span)) && !is_paid,
                LayoutFact::LeadsToAnotherTotal,
            ),
            (is_total && value.is_zero(), LayoutFact::ZeroTotal),
            (is_total && is_remainder(sheet, value, span), LayoutFact::RemainsAfterPayment),
            (is_total && is_line_of_larger_total(sheet, value, span, &totals), LayoutFact::BelowALaterTotal),
        ];
        candidate.facts.extend(holding(facts));
    }
    if field.meaning.concept == known.tax
        && !found.iter().any(|candidate| candidate.facts.contains(&LayoutFact::AddsUp.into()))
        && let Some((sum, spans)) = sheet.tax_by_rates().filter(|(sum, _)| adds_up(*sum, Span::default()))
    {
        let mut candidate = Candidate::new(
            field.id,
            sheet.number_as(field, sum, spans[0]),
            spans[0],
            vec![LayoutFact::SumOfRates.into()],
        );
        candidate.evidence.extend(spans[1..].iter().map(|span| fieldwright_core::Source::from(*span)));
        *found = vec![candidate];
    }
}

/// Whether an amount is what is left of a total once a payment is taken off.
fn is_remainder(sheet: &Sheet, value: Decimal, span: Span) -> bool {
    let known = &sheet.lexicon.known;
    let payments = sheet.values_of(known.paid, span);
    sheet.figures_of(known.amount_due).any(|due| due.span == span)
        && sheet
            .figures_of(known.total)
            .any(|total| total.value != value && payments.contains(&(total.value - value)))
}

/// Whether the amount and the other totals above a later one add up to it: it is one section's total.
fn is_line_of_larger_total(sheet: &Sheet, value: Decimal, span: Span, amounts: &[(Decimal, Span)]) -> bool {
    let totals = || sheet.figures_of(sheet.lexicon.known.total);
    amounts.iter().filter(|(later, place)| place.start > span.start && *later > value).any(
        |(later, place)| {
            let earlier = totals().filter(|total| total.span.start < place.start && total.value < *later);
            earlier.map(|total| total.value).try_fold(Decimal::ZERO, Decimal::checked_add) == Some(*later)
        },
    )
}

/// The amounts in a row of totals that stand under the field's own header.
fn column_totals(sheet: &Sheet, field: &Field) -> Vec<Candidate> {
    let (Some(total), wanted) = (sheet.lexicon.known.total, Wanted::field(field)) else { return Vec::new() };
    if sheet.captions_for(field.id).next().is_none() {
        return Vec::new();
    }
    let is_total_row = |caption: &&Caption| {
        let first = sheet.terms_of(caption)[0].entry;
        caption.opens_cell
            && (first.head == Some(Head::Amount) || first.concept_fit(total) == Some(Fit::Specific))
            && sheet
                .judge(caption, Wanted::concept(sheet, total))
                .is_some_and(|verdict| verdict.fit < Fit::Vague)
            && sheet.judge(caption, wanted).is_none()
    };
    let mut found = Vec::new();
    for caption in sheet.captions.iter().rev().take(MOST_CAPTIONS).filter(is_total_row) {
        let hits = sheet.hits_after(caption, caption.value_from, field);
        for hit in hits.iter().filter(|_| hits.len() > 1) {
            if sheet.header_verdict(hit, wanted).is_some_and(|verdict| verdict.fit < Fit::Vague) {
                let is_grand = sheet.terms_of(caption)[0].entry.concept_fit(total) == Some(Fit::Specific);
                found.push(hit.clone().candidate(
                    field,
                    vec![
                        if is_grand { LayoutFact::SpecificLabel } else { LayoutFact::UsualLabel }.into(),
                        LayoutFact::ColumnTotal.into(),
                    ],
                ));
            }
        }
    }
    found
}
