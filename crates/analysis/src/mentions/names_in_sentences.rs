//! Finds where a name starts and ends in a sentence, by its capitals and the grammar around it.

use super::names_in_lines::stands_as_legal_form;
use crate::prelude::*;
use crate::sentences::{Definition, FUNCTION, Prose, Stated, regions};

/// In words.
pub const LONGEST_NAME: usize = 14;
/// How many words may describe a party between its name and its defined term.
pub const LONGEST_DESCRIPTION: usize = 60;

#[derive(Clone)]
pub struct Name {
    pub words: Range<usize>,
    pub bytes: Range<usize>,
    pub has_legal_form: bool,
}

impl Name {
    pub fn text(&self, prose: &Prose) -> String {
        prose.text[self.bytes.clone()].replace(" .", ".").replace(" ,", ",")
    }

    /// What two spellings of one name share.
    pub fn key(&self, prose: &Prose) -> String {
        squeeze(&prose.text[self.bytes.clone()])
    }

    /// Whether two names may be one: with and without a legal form, or cut by the end of a line.
    pub fn resembles(&self, other: &Name, prose: &Prose) -> bool {
        let (own, other) = (self.key(prose), other.key(prose));
        let shared = own.bytes().zip(other.bytes()).take_while(|(one, other)| one == other).count();
        shared >= 9 && 3 * shared >= 2 * own.len().min(other.len())
            || own.contains(&other)
            || other.contains(&own)
    }

    /// Whether its capitals mark a defined term and not a name: "the Evaluation Material".
    pub fn is_common(&self, prose: &Prose) -> bool {
        !self.has_legal_form && (prose.is_term(&self.words) || prose.follows(self.words.start, Determiners))
    }

    pub fn is_business(&self, prose: &Prose) -> bool {
        self.has_legal_form || prose.has(self.words.clone(), BusinessWords)
    }

    pub fn could_be_person(&self, prose: &Prose) -> bool {
        let is_other = |at| prose.is_number(at) || prose.is(at, Offices | PartyRoles | Instruments);
        (2..=5).contains(&self.words.len()) && !self.is_business(prose) && !self.words.clone().any(is_other)
    }

    pub fn is_party(&self, prose: &Prose) -> bool {
        self.has_legal_form || self.could_be_person(prose) && !self.is_common(prose)
    }

    pub fn stated(&self, prose: &Prose) -> Stated {
        prose.stated(self.bytes.clone(), Value::Text(self.text(prose)).into())
    }

    /// The firm that it opens if "and" is a part of it: "Quill and Marsh Ltd".
    pub fn with_partner(&self, prose: &Prose) -> Option<Self> {
        let next = Some(self.words.end + 1)
            .filter(|_| self.words.len() == 1 && prose.is(self.words.end, AndWords))?;
        let mut firm = name_at(prose, next).filter(|firm| firm.has_legal_form)?;
        (firm.words.start, firm.bytes.start) = (self.words.start, self.bytes.start);
        Some(firm)
    }

    /// The term that the text goes on to define for it, perhaps after describing it.
    pub fn definition<'p>(&self, prose: &'p Prose) -> Option<&'p Definition> {
        let definition = prose.definition_from(self.words.end)?;
        let between = self.words.end..definition.words.start;
        let is_own = between.len() <= LONGEST_DESCRIPTION
            && definition.words.start <= prose.sentence_of(self.words.start).end
            && (between.is_empty() || is_described(prose, between.start));
        is_own.then_some(definition)
    }
}

/// Whether what follows a name goes on to describe it: ", a Delaware corporation", " and its affiliates".
pub fn is_described(prose: &Prose, after: usize) -> bool {
    prose.gap(after).contains([',', '('])
        || prose.is(after, Determiners | RelationWords)
        || (prose.is(after, AndWords) && (after + 1..after + 3).any(|at| prose.is(at, Determiners)))
}

/// The name that starts at a word, after any title of courtesy.
pub fn name_at(prose: &Prose, at: usize) -> Option<Name> {
    let titles = successors(Some(at), |start| prose.phrase_end(*start, Honorifics));
    let start = titles.take_while(|start| *start < at + 4).last()?;
    let limit = prose.sentence_of(start).end.min(start + LONGEST_NAME);
    if start >= limit || !can_start(prose, start) {
        return None;
    }
    let (mut end, mut has_legal_form) = (start + 1, false);
    while end < limit {
        let form_end = legal_form_end(prose, end);
        let Some(after) = form_end.or_else(|| goes_on(prose, end, limit, has_legal_form)) else { break };
        (end, has_legal_form) = (after, has_legal_form || form_end.is_some());
    }
    let is_common = |at| prose.is(at, PartyRoles | FUNCTION | LegalForms) || prose.is_number(at);
    let is_placeholder =
        |at| prose.words.folded(at).len() > 2 && prose.words.folded(at).bytes().all(|letter| letter == b'x');
    let is_instrument = !has_legal_form && prose.is(end - 1, Instruments);
    if is_instrument || (start..end).all(|at| is_common(at) || is_placeholder(at)) {
        return None;
    }
    let mut bytes = prose.bytes(&(start..end));
    let is_dotted = prose.is(end - 1, DottedWords) || prose.gap(end - 1).trim() == ".";
    let keeps_point =
        is_dotted && prose.word(end - 1).len() <= 4 && prose.gap(end).trim_start().starts_with('.');
    if keeps_point {
        bytes.end += prose.gap(end).find('.').unwrap_or_default() + 1;
    }
    let name = Name { words: start..end, bytes, has_legal_form };
    // "Between" has one "and" before its last party, so an earlier one is a part of a name.
    let has_next = |firm: &Name| {
        let mut rest = prose.unbracketed(firm.words.end..prose.sentence_of(start).end);
        rest.next().is_some_and(|next| prose.is(next, AndWords) && has_capital(prose, next + 1))
    };
    let firm = prose.follows(at, BetweenWords).then(|| name.with_partner(prose));
    Some(firm.flatten().filter(has_next).unwrap_or(name))
}

/// The names among some words, outside brackets.
pub fn names_in(prose: &Prose, within: Range<usize>) -> Vec<Name> {
    let mut from = within.start;
    let name = |at: usize| (at >= from).then(|| name_at(prose, at))?.inspect(|name| from = name.words.end);
    prose.unbracketed(within).filter_map(name).collect()
}

/// The state or country whose name starts at a word: a known one, or any name after "Republic of".
pub fn region_at(prose: &Prose, at: usize) -> Option<Stated> {
    if let Some((end, name)) = regions(prose.contract).at(&prose.words, at) {
        return Some(prose.stated(prose.bytes(&(at..end)), Value::Text(name.clone()).into()));
    }
    let is_named = prose.follows(at, RegionKinds) && !prose.is(at, RegionKinds | FUNCTION);
    Some(is_named.then(|| name_at(prose, at))??.stated(prose))
}

fn has_capital(prose: &Prose, at: usize) -> bool {
    prose.word(at).chars().take(2).any(char::is_uppercase)
}

fn can_start(prose: &Prose, at: usize) -> bool {
    if prose.is_number(at) {
        // "3M" and "20 Oaks Ltd", but no house number or year.
        let is_joined = prose.gap(at + 1).is_empty();
        return has_capital(prose, at + 1) && (is_joined || prose.follows(at, BetweenWords | AndWords));
    }
    let is_initial = prose.word(at).len() == 1 && prose.gap(at + 1).trim_start().starts_with(['.', '&', '-']);
    let is_grammar = prose
        .is(at, FUNCTION | AndWords | BetweenWords | Conditions | SignerWords | LetterOpenings | ThisWords);
    // A capital in the middle of a sentence makes "The" or "La" part of a name.
    let is_marked =
        prose.sentence_of(at).start < at && (!prose.is_capitalised(at - 1) || prose.gap(at).contains(','));
    has_capital(prose, at)
        && !prose.is(at, NotNames)
        && (is_initial || !is_grammar || (is_marked && has_capital(prose, at + 1)))
}

fn legal_form_end(prose: &Prose, at: usize) -> Option<usize> {
    let end = prose.phrase_end(at, LegalForms)?;
    let gap = prose.gap(at).trim();
    let is_attached =
        matches!(gap, "" | "," | "." | ".," | ". ," | "&") && !matches!(prose.gap(at), "" | ".");
    let is_role = prose.is(at, PartyRoles) && !prose.is_capitalised(at);
    (is_attached && !is_role && stands_as_legal_form(&prose.text, prose.bytes(&(at..end)))).then_some(end)
}

/// The end of the next part of a name that has reached a word.
fn goes_on(prose: &Prose, at: usize, limit: usize, after_legal_form: bool) -> Option<usize> {
    let gap = prose.gap(at);
    let is_part = |at: usize| {
        let is_initial = prose.word(at).len() == 1 && prose.gap(at + 1).trim_start().starts_with('.');
        let stops = NotNames | AndWords | BetweenWords | RelationWords | NamingWords | Copulas | MakingWords;
        at < limit && has_capital(prose, at) && (is_initial || !prose.is(at, stops))
    };
    if let Some(next) = prose.phrase_end(at, NameParticles).filter(|next| gap == " " && is_part(*next)) {
        return (!prose.is(next, PartyRoles)).then_some(next + 1);
    }
    if prose.is(at, NameEndings) && prose.is_capitalised(at) && matches!(gap, " " | ", " | ". ") {
        return Some(at + 1);
    }
    if after_legal_form {
        // "Harbour Company Holdings Ltd" has not ended at "Company".
        let goes_on = prose.is(at, BusinessWords) || prose.has(at + 1..limit.min(at + 3), LegalForms);
        return (gap == " " && is_part(at) && goes_on).then_some(at + 1);
    }
    if gap == " " && prose.is(at, AndWords) && prose.is(at + 1, FirmWords) && is_part(at + 1) {
        return Some(at + 1 + usize::from(!prose.is(at + 1, LegalForms)));
    }
    let follows_initial = prose.word(at - 1).len() == 1 || prose.is(at - 1, DottedWords);
    let continues = match gap.trim() {
        "" if gap.is_empty() => true,
        "" if prose.is_number(at) => is_part(at + 1) && prose.word(at).len() <= 2 && prose.gap(at + 1) == " ",
        "" | "&" | "/" | "+" | "¢" => is_part(at),
        "-" => gap != " - " && (gap == "-" || is_part(at)),
        "'" | "’" if gap.ends_with(' ') => prose.word(at - 1).ends_with(['s', 'S']) && is_part(at),
        // A possessive belongs to a name only if the name goes on.
        "'" | "’" => prose.word(at).len() > 1 || is_part(at + 1),
        "." => gap == "." || (follows_initial && is_part(at)),
        "," => is_part(at) && lists_partners(prose, at, limit),
        _ => false,
    };
    continues.then_some(at + 1)
}

/// Whether a comma stands inside a firm's name: "Quill, Marsh & Co.".
fn lists_partners(prose: &Prose, at: usize, limit: usize) -> bool {
    let is_partner =
        |next| prose.gap(next) == ", " && prose.is_capitalised(next) && !prose.is(next, LegalForms);
    let next = (at + 1..limit).find(|next| !is_partner(*next)).unwrap_or(limit.max(at + 1));
    prose.gap(next).trim() == "&" || (prose.is(next, AndWords) && prose.is(next + 1, FirmWords))
}
