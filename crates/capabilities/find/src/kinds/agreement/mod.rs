//! What the form of an agreement tells: who agrees, when, for how long and under which law.

mod dates;
mod facts;
mod law;
mod parties;
mod signatures;
mod term;

use crate::labels::Search;
use crate::prelude::*;
use crate::prose::ProseKind;

/// An agreement says what it is within this many words.
const HEAD: usize = 450;
/// More words than any state or country has in its name.
const LONGEST_REGION: usize = 8;
/// The most words between "this" and "agreement": titles can be long.
const LONGEST_TITLE: usize = 18;

pub(crate) const IN_PROSE: ProseKind =
    ProseKind { knows: |contract, field| step_for(contract, field).is_some(), propose };

/// Adds what the agreement's form says about each field to what its words have found.
fn propose(prose: &Prose, fields: &[&Field], found: &mut Vec<Candidate>) {
    let agreement = &Agreement::new(prose);
    for field in fields {
        step_for(prose.contract, field).inspect(|step| step(agreement, field, found));
    }
}

/// How the form of an agreement tells a field.
fn step_for(contract: &Contract, field: &Field) -> Option<fn(&Agreement, &Field, &mut Vec<Candidate>)> {
    let in_preamble = contract.stands(field, UsualPlace::Preamble);
    match (contract.concept(field)?.id.as_str(), field.kind) {
        ("governing_law", _) => Some(law::propose),
        ("agreement_term", _) => Some(term::propose),
        (_, FieldType::Date) if in_preamble => Some(dates::propose),
        (_, FieldType::List) if in_preamble => {
            Some(|it, field, found| found.extend(parties::find(it, field)))
        }
        _ => None,
    }
}

pub(crate) struct Agreement<'a> {
    prose: &'a Prose<'a>,
    /// Whether the document calls itself an agreement.
    is_agreement: bool,
    /// The sentence that says that the agreement is made.
    opening: Option<Range<usize>>,
    /// The word after which the parties are listed.
    party_list: Option<usize>,
    /// The first word of the closing clause or of the signatures; the end if there are none.
    closing: usize,
}

impl<'a> Agreement<'a> {
    pub(crate) fn new(prose: &'a Prose<'a>) -> Self {
        let opening = find_opening(prose);
        let party_list = find_party_list(prose, opening.as_ref());
        let names_itself = || (0..prose.len()).any(|at| self_reference(prose, at).is_some());
        let is_agreement = opening.is_some() || party_list.is_some() || names_itself();
        let body = opening.as_ref().map_or(0, |opening| opening.end).max(prose.len() / 5);
        let closes = |at: &usize| signatures::is_closing(prose, *at) || signatures::is_mark(prose, *at);
        let closing = (body..prose.len()).find(closes).unwrap_or(prose.len());
        Self { prose, is_agreement, opening, party_list, closing }
    }

    /// The words before the first sentence: a title, or a letter's addresses and date.
    fn letterhead(&self) -> Range<usize> {
        let first = self.prose.sentences.iter().find(|it| it.is_running && it.words.len() > 12);
        0..first.map_or(0, |it| it.words.start).min(HEAD)
    }
}

/// The end of "this Agreement" or "this Deed of Lease", if that starts at a word.
pub(crate) fn self_reference(prose: &Prose, at: usize) -> Option<usize> {
    if !prose.is(at, ThisWords) {
        return None;
    }
    let is_title =
        |next: &usize| prose.is_capitalised(*next) || *next <= at + 2 || prose.word(*next).len() <= 3;
    let mut title = (at + 1..prose.len().min(at + LONGEST_TITLE)).take_while(is_title);
    title.find(|next| prose.is(*next, Instruments)).map(|last| last + 1)
}

/// The end of the words by which a sentence speaks of the agreement: also "the Agreement", with no title.
pub(crate) fn reference(prose: &Prose, at: usize) -> Option<usize> {
    let is_plain = prose.is(at, Determiners) && prose.word(at).len() > 1 && prose.is(at + 1, Instruments);
    self_reference(prose, at).or(is_plain.then_some(at + 2))
}

fn find_opening(prose: &Prose) -> Option<Range<usize>> {
    let is_recital = |it: &Sentence| it.is_running && prose.is(it.words.start, RecitalWords);
    let mut head = prose.sentences.iter().take_while(|it| it.words.start < HEAD && !is_recital(it));
    head.find(|sentence| opens(prose, &sentence.words)).map(|sentence| sentence.words.clone())
}

/// Whether a sentence says that the agreement is made, as against a title or a mention of another one.
fn opens(prose: &Prose, words: &Range<usize>) -> bool {
    let is_lower = |at: &usize| opens_lower(prose.word(*at));
    let own = words.clone().find_map(|at| self_reference(prose, at));
    let Some(instrument) = prose.first(words.clone(), Instruments) else { return false };
    let is_verb = |at: &usize| {
        prose.is(*at, BetweenWords | MakingWords) && (is_lower(at) || own.is_some_and(|end| end <= *at))
    };
    let Some(verb) = words.clone().find(is_verb) else { return false };
    let last = (instrument..verb).rfind(|at| prose.is(*at, Instruments)).unwrap_or(instrument);
    let is_plain =
        |at: usize| prose.is(at, FUNCTION | AndWords | ThisWords) || prose.definition_around(at).is_some();
    let others = |within: Range<usize>| within.filter(|at| is_lower(at) && !is_plain(*at)).count();
    // "This Agreement replaces the Agreement made between" opens nothing.
    let has_verb = |end: usize| others(end..last) > 0 && prose.has(end..last, VerbOpeners | Determiners);
    let is_of_another = own.is_some_and(has_verb) && prose.definition_around(last).is_none();
    let is_subject = others(words.start..instrument) <= 3 || own.is_some_and(|end| end <= instrument + 1);
    is_subject && !is_of_another && verb.saturating_sub(last) <= 14
}

/// The word after which the parties are listed: in the opening, or on a line of its own below a title.
fn find_party_list(prose: &Prose, opening: Option<&Range<usize>>) -> Option<usize> {
    let in_opening = opening.and_then(|opening| {
        let mut marks = opening.clone().filter(|at| prose.is(*at, BetweenWords));
        marks.clone().find(|at| !prose.is_capitalised(*at)).or(marks.next())
    });
    in_opening.or_else(|| {
        let title = prose.first(0..prose.len().min(HEAD), Instruments)?;
        let head =
            prose.sentences.iter().map(|sentence| &sentence.words).take_while(|words| words.start < HEAD);
        head.filter(|words| words.start > title).find_map(|words| {
            let is_heading = prose.phrase_end(words.start, PartyHeadings) == Some(words.end);
            let between = prose.first(words.start..words.end.min(words.start + 2), BetweenWords);
            between.or(is_heading.then_some(words.end - 1))
        })
    })
}

/// "Governing law:" heads a clause and not a value, and "the parties agree as follows:" lists no parties.
pub(crate) fn leave_to_prose(search: &Search, field: &Field, found: &mut Vec<Candidate>) {
    if field.wants(Shape::Region) {
        let is_clause = |text: &str| text.split(' ').nth(LONGEST_REGION).is_some();
        found.retain(|candidate| !candidate.text().is_some_and(is_clause));
    }
    if search.contract.stands(field, UsualPlace::Preamble) {
        let in_sentence = [WORDS_BEFORE_LABEL, WORDS_AFTER_LABEL, LABEL_IN_SENTENCE, SENTENCE_AFTER_LABEL];
        found.retain(|candidate| !candidate.has_any(&in_sentence));
    }
}
