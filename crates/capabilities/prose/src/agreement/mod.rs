//! What the form of an agreement tells: who agrees, when, for how long and under which law.

mod dates;
mod law;
mod parties;
mod signatures;
mod term;

use std::ops::Range;

use fieldwright_core::fact::ProseFact;
use fieldwright_core::vocabulary::Habitat;
use fieldwright_core::{Candidate, Contract, Field, FieldType};
use fieldwright_values::Reader;

use crate::lexicon::{BETWEEN, CLOSING, DETERMINER, FUNCTION, INSTRUMENT, MAKING, RECITAL, THIS};
use crate::prose::{Prose, Stated};

pub(crate) use law::region_at;

/// An agreement says what it is within this many words.
const HEAD: usize = 450;
/// The most words between "this" and "agreement": titles can be long.
const LONGEST_TITLE: usize = 18;

/// What a field asks of an agreement.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Topic {
    Date,
    Parties,
    Law,
    Term,
}

impl Topic {
    pub(crate) fn of(contract: &Contract, field: &Field) -> Option<Topic> {
        let concept = contract.concept(field)?;
        let in_preamble = concept.places.contains(&Habitat::Preamble);
        match (concept.id.as_str(), field.kind) {
            ("governing_law", _) => Some(Topic::Law),
            ("agreement_term", _) => Some(Topic::Term),
            (_, FieldType::Date) if in_preamble => Some(Topic::Date),
            (_, FieldType::List) if in_preamble => Some(Topic::Parties),
            _ => None,
        }
    }
}

pub(crate) struct Agreement<'a> {
    prose: &'a Prose<'a>,
    reader: &'a Reader<'a>,
    /// Whether the document calls itself an agreement.
    is_agreement: bool,
    /// The sentence that says that the agreement is made.
    opening: Option<Range<usize>>,
    /// The first word of the closing clause or of the signatures; the end if there are none.
    closing: usize,
}

impl<'a> Agreement<'a> {
    pub(crate) fn new(prose: &'a Prose<'a>, reader: &'a Reader<'a>) -> Self {
        let opening = find_opening(prose);
        let is_agreement =
            opening.is_some() || (0..prose.len()).any(|at| self_reference(prose, at).is_some());
        let body = opening.as_ref().map_or(0, |opening| opening.end).max(prose.len() / 5);
        let closes = |at: &usize| prose.is(*at, CLOSING) || signatures::is_mark(prose, *at);
        let closing = (body..prose.len()).find(closes).unwrap_or(prose.len());
        Self { prose, reader, is_agreement, opening, closing }
    }

    /// Adds what the agreement's form says about a field to what its words have found.
    pub(crate) fn propose(
        &self,
        topic: Topic,
        contract: &Contract,
        field: &Field,
        found: &mut Vec<Candidate>,
    ) {
        match topic {
            Topic::Law => found.extend(law::find(self, field)),
            Topic::Term => found.extend(term::find(self, field)),
            Topic::Date if self.is_agreement => dates::propose(self, field, found),
            Topic::Parties if self.is_agreement => found.extend(parties::find(self, contract, field)),
            Topic::Date | Topic::Parties => {}
        }
    }

    fn candidate(&self, field: &Field, stated: Stated, facts: &[ProseFact]) -> Candidate {
        let facts = facts.iter().map(|fact| (*fact).into()).collect();
        Candidate::new(field.id, stated.reading, self.prose.span(&stated.bytes), facts)
    }

    /// The words before the first sentence: a title, or a letter's addresses and date.
    fn letterhead(&self) -> Range<usize> {
        let is_long =
            |words: &Range<usize>| words.clone().filter(|at| !self.prose.is_capitalised(*at)).count() > 9;
        let mut sentences = self.prose.sentences.iter();
        let first = sentences.find(|sentence| sentence.is_running && is_long(&sentence.words));
        0..first.map_or(0, |sentence| sentence.words.start).min(HEAD)
    }
}

/// The end of "this Agreement" or "this Deed of Lease", if that starts at a word.
pub(crate) fn self_reference(prose: &Prose, at: usize) -> Option<usize> {
    if !prose.is(at, THIS) {
        return None;
    }
    let is_title =
        |next: &usize| prose.is_capitalised(*next) || *next <= at + 2 || prose.word(*next).len() <= 3;
    let mut title = (at + 1..prose.len().min(at + LONGEST_TITLE)).take_while(is_title);
    title.find(|next| prose.is(*next, INSTRUMENT)).map(|last| last + 1)
}

/// The end of the words by which a sentence speaks of the agreement: also "the Agreement", with no title.
pub(crate) fn reference(prose: &Prose, at: usize) -> Option<usize> {
    let is_plain = prose.is(at, DETERMINER) && prose.word(at).len() > 1 && prose.is(at + 1, INSTRUMENT);
    self_reference(prose, at).or(is_plain.then_some(at + 2))
}

fn find_opening(prose: &Prose) -> Option<Range<usize>> {
    let mut is_titled = false;
    for sentence in prose.sentences.iter().take_while(|sentence| sentence.words.start < HEAD) {
        let words = sentence.words.clone();
        if prose.is(words.start, RECITAL) && sentence.is_running {
            return None;
        }
        let instrument = prose.first(words.clone(), INSTRUMENT);
        let verb = prose.first(words.clone(), BETWEEN.or(MAKING));
        // The agreement is the sentence's subject, where another instrument would be its object.
        let is_subject = instrument.is_some_and(|at| {
            let is_plain = |before: &usize| prose.word(*before).starts_with(char::is_lowercase);
            let others = (words.start..at).filter(is_plain).filter(|before| !prose.is(*before, FUNCTION));
            others.count() <= 3 || (words.start..at).any(|before| self_reference(prose, before).is_some())
        });
        let is_made = match (instrument, verb) {
            (Some(instrument), Some(verb)) if is_subject => {
                let last = (instrument..verb).rfind(|at| prose.is(*at, INSTRUMENT)).unwrap_or(instrument);
                let has_text = words.clone().any(|at| prose.word(at).starts_with(char::is_lowercase));
                has_text
                    && verb.saturating_sub(last) <= 14
                    && (sentence.is_running || prose.is(verb, BETWEEN))
            }
            _ => false,
        };
        let lists_parties = is_titled && prose.has(words.start..words.end.min(words.start + 3), BETWEEN);
        if is_made || lists_parties {
            return Some(words);
        }
        is_titled |= instrument.is_some() && !sentence.is_running;
    }
    None
}
