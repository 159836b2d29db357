//! Finds a document's currency from the marks beside its amounts.

use fieldwright_core::value::Currency;
use fieldwright_core::vocabulary::ConceptRole;
use fieldwright_core::{Candidate, Fact, Field, Span};
use fieldwright_values::TokenKind;

use super::Search;
use crate::facts::*;

/// Each currency that marks an amount; failing that, each that stands alone, as in a table's header.
pub(super) fn currencies(search: &Search, field: &Field) -> Vec<Candidate> {
    let mut marks: Vec<(Option<Currency>, Span, Span)> = Vec::new();
    for stretch in search.searched() {
        for token in search.reader.marked_amounts(search.document.slice(stretch)) {
            if let TokenKind::Number { currency, mark: Some(mark), .. } = token.kind {
                marks.push((currency, stretch.narrow(mark), stretch.narrow(token.range)));
            }
        }
    }
    // Letters that name no currency here are a tax code or a unit.
    marks.retain(|(currency, mark, _)| {
        currency.is_some() || !search.document.slice(*mark).bytes().all(|byte| byte.is_ascii_alphabetic())
    });
    let is_total = |amount: Span| {
        search
            .figures_of(search.vocabulary.playing(ConceptRole::Total))
            .any(|total| total.span.overlaps(amount))
    };
    let mut seen: Vec<Currency> = Vec::new();
    let mut found = Vec::new();
    for (currency, mark, _) in &marks {
        let Some(currency) = currency.filter(|currency| !seen.contains(currency)) else { continue };
        seen.push(currency);
        let same = || marks.iter().filter(|(other, ..)| *other == Some(currency));
        let facts = [
            (true, MARKS_AN_AMOUNT),
            (3 * same().count() > 2 * marks.len(), MARKS_MOST_AMOUNTS),
            (same().any(|(_, _, amount)| is_total(*amount)), MARKS_THE_TOTAL),
        ];
        let facts = Fact::holding(facts).collect();
        found.push(Candidate::new(field.id, search.reader.read(currency.as_str(), field), *mark, facts));
    }
    if found.is_empty() {
        let mut values = search.all_values(field);
        values.retain(|mention| mention.reading.value().is_some());
        let is_only = values.iter().all(|mention| mention.reading == values[0].reading);
        let facts: Vec<Fact> = [UNLABELLED].into_iter().chain(is_only.then_some(ONLY_OF_ITS_KIND)).collect();
        found.extend(values.into_iter().take(8).map(|mention| mention.candidate(field, facts.clone())));
    }
    found
}
