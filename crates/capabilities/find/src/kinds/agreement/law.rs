//! The state or country whose law governs.

use super::Agreement;
use super::facts::*;
use crate::prelude::*;

/// The most words from "laws" to the region: "laws and public policy of the State of".
const REACH: usize = 12;

pub(super) fn propose(agreement: &Agreement, field: &Field, found: &mut Vec<Candidate>) {
    let prose = agreement.prose;
    for (index, sentence) in prose.sentences.iter().enumerate() {
        let words = sentence.words.clone();
        let is_of_law =
            |words: Range<usize>| prose.has(words.clone(), LawWords) && !prose.has(words, SpecialLaws);
        let has_heading = || prose.heading_of(index).is_some_and(is_of_law);
        let mut laws = words.clone().filter(|at| prose.is(*at, LawWords)).filter(|at| {
            let near = at.saturating_sub(2 * REACH).max(words.start)..words.end.min(at + 2 * REACH);
            !prose.follows(*at, SpecialLaws) && (prose.has(near, GoverningWords) || has_heading())
        });
        let named = laws.find_map(|law| Some((law, region_of_law(prose, law, &words)?)));
        let Some((law, mut stated)) = named else { continue };
        let is_about_it =
            has_heading() || prose.has(words.clone(), Instruments | HereWords) || words.len() < 12;
        let facts = Fact::holding([
            (true, if is_about_it { GOVERNS_BY_LAW } else { AFTER_CUE }),
            (has_heading(), UNDER_ITS_HEADING),
            (prose.has(words.start..law, Conditions), CONDITIONAL),
            (words.start > agreement.closing, IN_ATTACHMENT),
        ]);
        if let (FieldType::Enum, Some(Value::Text(name))) = (field.kind, stated.reading.value()) {
            stated.reading = prose.reader.read(name, field);
        }
        found.push(prose.propose(field.id, stated, facts));
    }
}

/// "Delaware law", "laws of the State of Delaware" or "droit français", but not where a company is founded.
fn region_of_law(prose: &Prose, law: usize, sentence: &Range<usize>) -> Option<Stated> {
    let before = law.saturating_sub(5).max(sentence.start)..law;
    if prose.has(before.clone(), FoundingWords) {
        return None;
    }
    let mut adjectives = before.filter_map(|at| region_at(prose, at));
    let adjective = adjectives.find(|region| law.checked_sub(region.words.end).is_some_and(|gap| gap <= 1));
    let region = adjective.or_else(|| first_region(prose, law + 1..sentence.end.min(law + REACH)))?;
    let is_federal = prose.is(region.words.start, Federations);
    let state = first_region(prose, region.words.end..sentence.end.min(region.words.end + REACH));
    Some(state.filter(|_| is_federal).unwrap_or(region))
}

fn first_region(prose: &Prose, within: Range<usize>) -> Option<Stated> {
    within.take_while(|at| !prose.is(*at, FoundingWords)).find_map(|at| region_at(prose, at))
}
