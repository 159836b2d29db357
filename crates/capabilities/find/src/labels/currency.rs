//! Finds a document's currency from the marks beside its amounts.

use super::Search;
use super::figures::MOST_CAPTIONS;
use crate::prelude::*;

/// Of several currencies, `payout_currency` is the one at its own label, or that of the amount labelled "Payout".
pub(super) fn add(search: &Search, field: &Field, found: &mut Vec<Candidate>) {
    let (all, name) = (currencies(search, field), search.name_words(field));
    let topic = name.all & !name.noun;
    if all.len() > 1 && field.meaning.concept.is_none() {
        let is_topic = |label: &Span| topic != 0 && search.cover(*label, field).named == topic;
        let marks = search.marked_amounts();
        let named = marks.iter().filter(|it| search.label_places(it.span).first().is_some_and(is_topic));
        found.extend(
            named.take(MOST_CAPTIONS).map(|it| search.propose(field, it.mark, vec![DESCRIBED_LABEL])),
        );
        if !found.is_empty() {
            return;
        }
    }
    found.extend(all);
}

/// Each currency that marks an amount; failing that, each that stands alone, as in a table's header.
fn currencies(search: &Search, field: &Field) -> Vec<Candidate> {
    let marks = search.marked_amounts();
    let converted =
        search.captions().iter().rev().take(MOST_CAPTIONS).find_map(|it| search.converted_total(it));
    let labelled = search.figures_as(Total).map(|total| total.span);
    let mut totals: Vec<Span> = converted.map_or_else(|| labelled.collect(), |total| vec![total]);
    // "¥48,000 (about $310)".
    prefer(&mut totals, |total| !leaves_bracket_open(last_bytes(search.lead_of(*total), REACH)));
    // What is gross in one currency is paid out in the next.
    let is_converted = |total: &Span| {
        let own = marks.iter().find(|it| it.span.overlaps(*total));
        search.says_gross(*total)
            && own.zip(marks.last()).is_some_and(|(own, last)| own.currency != last.currency)
    };
    let is_payout = search.contract.planned().any(|it| search.asks_for(it, AfterCharges));
    totals.retain(|total| !(is_payout && is_converted(total)));
    let is_total = |amount: Span| totals.iter().any(|total| total.overlaps(amount));
    let is_last_total = |amount: Span| totals.last().is_some_and(|total| total.overlaps(amount));
    let mut seen = Vec::new();
    let mut found = Vec::new();
    for MarkedAmount { currency, mark, .. } in marks.iter() {
        let Some(currency) = currency.filter(|currency| !seen.contains(currency)) else { continue };
        seen.push(currency);
        let same = || marks.iter().filter(|other| other.currency == Some(currency)).map(|other| other.span);
        let facts = Fact::holding([
            (true, MARKS_AN_AMOUNT),
            (3 * same().count() > 2 * marks.len(), MARKS_MOST_AMOUNTS),
            (same().any(is_total), MARKS_THE_TOTAL),
            (same().any(is_last_total), MARKS_THE_LAST_TOTAL),
            (marks.last().is_some_and(|last| last.currency == Some(currency)), MARKS_THE_LAST_AMOUNT),
            (marks.iter().all(|other| other.currency == Some(currency)), MARKS_EVERY_AMOUNT),
        ]);
        found.push(Candidate::new(field.id, search.reader.read(currency.as_str(), field), *mark, facts));
    }
    if found.is_empty() {
        let mut values = search.all_values(field);
        let is_glued = |span: Span| search.document.text[span.end as usize..].starts_with(is_digit);
        values.retain(|it| it.reading.is_value() && !search.is_in_name(it.span) && !is_glued(it.span));
        let facts = Fact::holding([(true, UNLABELLED), (read_alike(&values), ONLY_OF_ITS_KIND)]);
        found.extend(values.into_iter().take(8).map(|mention| mention.candidate(field, facts.clone())));
    }
    found
}
