//! Finds a document's currency from the marks beside its amounts.

use super::{all_hits, searched};
use crate::sheet::{Sheet, holding};
use fieldwright_core::fact::LayoutFact;
use fieldwright_core::value::Currency;
use fieldwright_core::{Candidate, Fact, Field, Span};
use fieldwright_values::TokenKind;

/// Each currency that marks an amount; failing that, each that stands alone, as in a table's header.
pub(super) fn currencies(sheet: &Sheet, field: &Field) -> Vec<Candidate> {
    let mut marks: Vec<(Option<Currency>, Span, Span)> = Vec::new();
    for stretch in searched(sheet) {
        for token in sheet.reader.marked_amounts(sheet.document.slice(stretch)) {
            if let TokenKind::Number { currency, mark: Some(mark), .. } = token.kind {
                marks.push((currency, stretch.narrow(mark), stretch.narrow(token.range)));
            }
        }
    }
    // Letters that name no currency here are a tax code or a unit.
    marks.retain(|(currency, mark, _)| {
        currency.is_some() || !sheet.document.slice(*mark).bytes().all(|byte| byte.is_ascii_alphabetic())
    });
    let is_total =
        |amount: Span| sheet.figures_of(sheet.lexicon.known.total).any(|total| total.span.overlaps(amount));
    let mut seen: Vec<Currency> = Vec::new();
    let mut found = Vec::new();
    for (currency, mark, _) in &marks {
        let Some(currency) = currency.filter(|currency| !seen.contains(currency)) else { continue };
        seen.push(currency);
        let same = || marks.iter().filter(|(other, ..)| *other == Some(currency));
        let facts = [
            (true, LayoutFact::MarksAnAmount),
            (3 * same().count() > 2 * marks.len(), LayoutFact::MarksMostAmounts),
            (same().any(|(_, _, amount)| is_total(*amount)), LayoutFact::MarksTheTotal),
        ];
        let facts = holding(facts).collect();
        found.push(Candidate::new(field.id, sheet.reader.read(currency.as_str(), field), *mark, facts));
    }
    if found.is_empty() {
        let mut hits = all_hits(sheet, field);
        hits.retain(|hit| hit.reading.value().is_some());
        let is_only = hits.iter().all(|hit| hit.reading == hits[0].reading);
        let facts: Vec<Fact> = [LayoutFact::Unlabelled]
            .into_iter()
            .chain(is_only.then_some(LayoutFact::OnlyOfItsKind))
            .map(Fact::from)
            .collect();
        found.extend(hits.into_iter().take(8).map(|hit| hit.candidate(field, facts.clone())));
    }
    found
}
