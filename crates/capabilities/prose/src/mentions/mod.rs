//! Finds any field by its own words: "a monthly rent of $1,850", "30 days' notice", `Ada Quill ("Landlord")`.

mod matter;
mod relation;
mod text;
mod typed;
mod wanted;

use std::ops::Range;

use fieldwright_core::fact::ProseFact;
use fieldwright_core::{Candidate, Contract, Field, FieldId};
use fieldwright_values::Reader;

use crate::prose::{Prose, Stated};
use wanted::{Index, Sense, Wanted};

pub(crate) struct Mentions(Index);

/// Words that speak of a field.
struct Hit {
    field: FieldId,
    words: Range<usize>,
    sense: Sense,
}

/// One sentence, as one field sees it.
struct Scene<'a> {
    prose: &'a Prose<'a>,
    reader: &'a Reader<'a>,
    index: &'a Index,
    field: &'a Field,
    wanted: &'a Wanted,
    sentence: Range<usize>,
    heading: Option<Range<usize>>,
    /// The field's hits in the heading and the sentence, in order.
    hits: &'a [Hit],
}

/// A value that a sentence gives a field.
struct Claim {
    stated: Stated,
    /// How the two are joined; [`ProseFact`] declares the closest ways first.
    relation: ProseFact,
    /// How many words speak of the field.
    breadth: usize,
    remarks: Vec<ProseFact>,
}

impl Mentions {
    pub(crate) fn new(contract: &Contract) -> Self {
        Self(Index::new(contract))
    }

    pub(crate) fn find(
        &self,
        prose: &Prose,
        reader: &Reader,
        contract: &Contract,
        fields: &[FieldId],
    ) -> Vec<Candidate> {
        let mut is_open = vec![false; contract.fields.len()];
        fields.iter().for_each(|field| is_open[field.index()] = true);
        let (mut candidates, mut hits) = (Vec::new(), Vec::new());
        for (number, sentence) in prose.sentences.iter().enumerate() {
            let words = sentence.words.clone();
            let defines =
                prose.definition_from(words.start).is_some_and(|found| found.words.start < words.end);
            if !(sentence.is_running || defines) {
                continue;
            }
            let heading = prose.heading_of(number);
            hits.clear();
            heading.iter().chain([&words]).for_each(|within| self.gather(prose, within, &mut hits));
            hits.sort_by_key(|hit| hit.field);
            let mut claims = Vec::new();
            for hits in hits.chunk_by(|one, other| one.field == other.field) {
                let (index, field) = (&self.0, contract.field(hits[0].field));
                let (wanted, sentence, heading) =
                    (&index.wanted[field.id.index()], words.clone(), heading.clone());
                let scene = Scene { prose, reader, index, field, wanted, sentence, heading, hits };
                let found = if text::is_text(field) { text::claims(&scene) } else { typed::claims(&scene) };
                claims.extend(found.into_iter().map(|claim| (field.id, claim)));
            }
            for (field, claim) in settle(claims).into_iter().filter(|(field, _)| is_open[field.index()]) {
                let facts = [claim.relation].into_iter().chain(claim.remarks).map(Into::into).collect();
                candidates.push(Candidate::new(
                    field,
                    claim.stated.reading,
                    prose.span(&claim.stated.bytes),
                    facts,
                ));
            }
        }
        candidates
    }

    fn gather(&self, prose: &Prose, within: &Range<usize>, hits: &mut Vec<Hit>) {
        for at in within.clone() {
            for (end, senses) in self.0.senses.prefixes(&prose.words, at..within.end) {
                let whole =
                    senses.iter().filter(|(_, sense)| end == at + 1 || !matches!(sense, Sense::Key(_)));
                hits.extend(whole.map(|(field, sense)| Hit { field: *field, words: at..end, sense: *sense }));
            }
        }
    }
}

/// A value serves the field that is joined to it most closely, and by the most words.
fn settle(mut claims: Vec<(FieldId, Claim)>) -> Vec<(FieldId, Claim)> {
    let rank = |claim: &Claim| {
        let is_loose = claim.relation > ProseFact::BeforeItsWords;
        (claim.remarks.contains(&ProseFact::PartOfName), is_loose, usize::MAX - claim.breadth)
    };
    claims.sort_by_key(|(_, claim)| (claim.stated.words.start, rank(claim)));
    let mut best = None;
    claims.retain(|(_, claim)| {
        let own = (claim.stated.words.start, rank(claim));
        if best.is_none_or(|(start, _)| start != own.0) {
            best = Some(own);
        }
        best == Some(own) || claim.relation == ProseFact::DefinedAs
    });
    claims
}

impl Scene<'_> {
    /// The bits of the name's words that stand among some words; all of them if a label does.
    fn keys_in(&self, within: &Range<usize>) -> u8 {
        let inside = self.hits.iter().filter(|hit| within.contains(&hit.words.start));
        inside.fold(0, |keys, hit| match hit.sense {
            Sense::Key(bit) => keys | bit,
            Sense::Label | Sense::Cue => keys | self.wanted.keys,
            Sense::Subject => keys,
        })
    }

    fn is_own_word(&self, at: usize) -> bool {
        self.hits.iter().any(|hit| hit.words.contains(&at) && hit.sense != Sense::Subject)
    }

    /// Whether some words are the field's name and nothing else, as a defined term or a heading may be.
    fn is_named_by(&self, words: &Range<usize>) -> bool {
        let is_label = self.hits.iter().any(|hit| hit.sense == Sense::Label && hit.words == *words);
        let is_plain = |at| self.is_own_word(at) || self.is_neutral(at) || self.prose.is_number(at);
        is_label
            || (self.wanted.keys != 0
                && self.keys_in(words) == self.wanted.keys
                && words.clone().all(is_plain))
    }
}
