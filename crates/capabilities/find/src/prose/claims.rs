//! Finds any field by its own words: "a monthly rent of $1,850", "30 days' notice", `Ada Quill ("Landlord")`.

use super::demands::{Demands, Sense};
use super::{text, typed};
use crate::prelude::*;

/// Words that speak of a field.
#[derive(PartialEq)]
pub(super) struct FieldPhrase {
    pub field: FieldId,
    pub words: Range<usize>,
    pub sense: Sense,
}

/// One sentence, as one field sees it.
pub(super) struct Passage<'a> {
    pub prose: &'a Prose<'a>,
    pub field: &'a Field,
    pub demands: &'a Demands,
    pub name: &'a NameWords,
    pub sentence: Range<usize>,
    pub heading: Option<Range<usize>>,
    /// The field's phrases in the heading and the sentence, in order.
    pub phrases: &'a [FieldPhrase],
}

/// A value that a sentence gives a field.
pub(super) struct Claim {
    pub stated: Stated,

    pub relation: Relation,
    /// How many words speak of the field.
    pub breadth: usize,
    pub remarks: Vec<Fact>,
}

impl Claim {
    pub fn new(stated: &Stated, relation: Relation, breadth: usize) -> Self {
        Self { stated: stated.clone(), relation, breadth, remarks: Vec::new() }
    }
}

/// How a value and a field's words are joined, the closest way first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Relation {
    DefinedAs,
    AfterCue,
    AfterItsWords,
    BeforeItsWords,
    InClause,
    UnderHeading,
}

/// By [`Relation`].
const FACTS: [Fact; 6] = [
    DEFINED_AS,
    AFTER_CUE,
    AFTER_ITS_WORDS,
    BEFORE_ITS_WORDS,
    IN_CLAUSE_OF_ITS_WORDS,
    ONLY_VALUE_UNDER_HEADING,
];

pub(super) fn find(prose: &Prose, all: &[Demands], open: &[&Field]) -> Vec<Candidate> {
    let contract = prose.contract;
    let open = FxHashSet::from_iter(open.iter().map(|field| field.id));
    let mut candidates = Vec::new();
    for (number, sentence) in prose.sentences.iter().enumerate() {
        let words = sentence.words.clone();
        let defines = prose.definition_from(words.start).is_some_and(|found| found.words.start < words.end);
        if !(sentence.is_running || defines) {
            continue;
        }
        let heading = prose.heading_of(number);
        let own = heading.iter().chain([&words]);
        let mut phrases = Vec::from_iter(own.flat_map(|within| Demands::gather(all, prose, within)));
        phrases.sort_by_key(|phrase| phrase.field);
        let mut claims = Vec::new();
        for phrases in phrases.chunk_by(|one, other| one.field == other.field) {
            let field = contract.field(phrases[0].field);
            let (demands, name) = (&all[field.id.index()], &Senses::of(contract).names[field.id.index()]);
            let (sentence, heading) = (words.clone(), heading.clone());
            let passage = Passage { prose, field, demands, name, sentence, heading, phrases };
            let found = if text::is_text(field) { text::claims(&passage) } else { typed::claims(&passage) };
            claims.extend(found.into_iter().map(|claim| (field.id, claim)));
        }
        for (field, claim) in settle(claims).into_iter().filter(|(field, _)| open.contains(field)) {
            let facts = [FACTS[claim.relation as usize]].into_iter().chain(claim.remarks).collect();
            candidates.push(prose.propose(field, claim.stated, facts));
        }
    }
    candidates
}

/// A value serves the field that is joined to it most closely, and by the most words.
fn settle(mut claims: Vec<(FieldId, Claim)>) -> Vec<(FieldId, Claim)> {
    let rank = |claim: &Claim| {
        let is_loose = claim.relation > Relation::BeforeItsWords;
        (claim.remarks.contains(&PART_OF_NAME), is_loose, usize::MAX - claim.breadth)
    };
    claims.sort_by_key(|(_, claim)| (claim.stated.words.start, rank(claim)));
    let mut best = FxHashMap::default();
    for (_, claim) in &mut claims {
        let is_best = *best.entry(claim.stated.words.start).or_insert(rank(claim)) == rank(claim);
        claim
            .remarks
            .extend((!is_best && claim.relation != Relation::DefinedAs).then_some(CLOSER_TO_SIBLING));
    }
    claims
}

impl Passage<'_> {
    /// The bits of the name's words that stand among some words; all of them if a label does.
    pub fn keys_in(&self, within: &Range<usize>) -> u8 {
        let inside = self.phrases.iter().filter(|phrase| within.contains(&phrase.words.start));
        inside.fold(0, |keys, phrase| match phrase.sense {
            Sense::Key(bit) => keys | bit,
            Sense::Label | Sense::Cue => keys | self.demands.keys,
            Sense::Subject => keys,
        })
    }

    pub fn is_own_word(&self, at: usize) -> bool {
        self.phrases.iter().any(|phrase| phrase.words.contains(&at) && phrase.sense != Sense::Subject)
    }

    /// Whether some words are the field's name and nothing else, as a defined term or a heading may be.
    pub fn is_named_by(&self, words: &Range<usize>) -> bool {
        let is_label =
            self.phrases.iter().any(|phrase| phrase.sense == Sense::Label && phrase.words == *words);
        let is_plain = |at| self.is_own_word(at) || self.is_neutral(at) || self.prose.is_number(at);
        let has_all_keys = self.demands.keys != 0 && self.keys_in(words) == self.demands.keys;
        is_label || has_all_keys && words.clone().all(is_plain)
    }
}
