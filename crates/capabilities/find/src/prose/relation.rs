//! How the words between a value and a field's words join the two.

use fieldwright_values::is_time_unit;

use super::claims::{Claim, FieldPhrase, Passage, Relation};
use super::demands::Sense;
use crate::prelude::*;

/// The most words from a field's words to its value, and from a value to its field's words.
const REACH_FORWARD: usize = 14;
const REACH_BACK: usize = 5;

impl Passage<'_> {
    fn period_at(&self, at: usize) -> Option<usize> {
        Senses::of(self.prose.contract).periods.word(&self.prose.words, at).copied()
    }

    /// Whether a word leaves open what a value is the value of.
    pub(super) fn is_neutral(&self, at: usize) -> bool {
        self.prose.is(at, FUNCTION | Qualifiers | Instruments) || self.period_at(at).is_some()
    }

    pub(super) fn is_foreign(&self, at: usize) -> bool {
        self.sentence.contains(&at) && !self.is_neutral(at) && !self.is_own_word(at)
    }

    fn starts_clause(&self, at: usize) -> bool {
        let is_link = self.prose.is(at, LinkingWords) && !self.prose.is(at, Conditions);
        self.prose.gap(at).contains(';') || (self.prose.is(at, ClauseWords | Conditions) && !is_link)
    }

    fn phrases_in(&self, within: Range<usize>) -> impl Iterator<Item = &FieldPhrase> {
        self.phrases.iter().filter(move |it| it.words.start >= within.start && it.words.end <= within.end)
    }

    pub(super) fn defined_as(&self, value: &Stated) -> Option<Claim> {
        let definition = self.prose.definition_from(value.words.end)?;
        let between = value.words.end..definition.words.start;
        let is_next = between.len() <= 3 && between.clone().all(|at| self.is_neutral(at));
        let term = definition.terms.iter().find(|term| is_next && self.is_named_by(term))?;
        Some(Claim::new(value, Relation::DefinedAs, term.len()))
    }

    /// The field's words lead up to the value. `from` is the end of the value before it.
    pub(super) fn after_words(&self, value: &Stated, from: usize) -> Option<Claim> {
        let prose = self.prose;
        let before = self.phrases_in(from..value.words.start).filter(|it| it.sense != Sense::Subject);
        let anchor = before.max_by_key(|it| (it.words.end, it.words.len(), it.sense == Sense::Cue))?;
        let gap = Vec::from_iter(prose.unbracketed(anchor.words.end..value.words.start));
        let is_blocked = |at: &usize| self.starts_clause(*at) || self.denies_or_changes(*at);
        let lead_in = anchor.words.start.saturating_sub(3).max(from)..anchor.words.start;
        let is_denied = lead_in.into_iter().any(|at| self.denies_or_changes(at));
        let is_parted = (anchor.words.end..=value.words.start).any(|at| prose.gap(at).contains(is_divider));
        if is_denied || is_parted || gap.len() > REACH_FORWARD || gap.iter().any(is_blocked) {
            return None;
        }
        let is_noun = prose.follows(anchor.words.start, Determiners | Qualifiers)
            || anchor.words.start == self.sentence.start;
        let is_conjugated = prose.follows(anchor.words.start, VerbOpeners) || self.is_inflected(anchor);
        let is_verb = anchor.words.len() == 1 && !is_noun && is_conjugated && !self.field.is_numeric();
        let has_copula = gap.iter().any(|at| prose.is(*at, Copulas));
        let relation = match gap.iter().rposition(|at| self.is_foreign(*at)) {
            None if gap.is_empty() && prose.gap(value.words.start).contains(',') => return None,
            None if anchor.sense == Sense::Cue => Relation::AfterCue,
            // "We ship your order on 4 May" gives no date of the order, and "their report dated 4 May" is another.
            None if self.names_a_thing(anchor) && !has_copula => return None,
            None => Relation::AfterItsWords,
            Some(last) => {
                let tail = &gap[last + 1..];
                let is_subject = prose.is(gap[0], OfWords | LinkingWords)
                    && tail.iter().any(|at| prose.is(*at, Copulas) && !prose.is(*at, MakingWords));
                let is_named_otherwise = tail.first().is_some_and(|at| prose.is(*at, OfWords));
                let has_comma = gap.iter().any(|at| prose.gap(*at).contains(','));
                let has_instrument = gap.iter().any(|at| prose.is(*at, Instruments));
                let is_its_verb = is_verb && !is_named_otherwise && !has_comma && !has_instrument;
                (is_subject || is_its_verb).then_some(Relation::InClause)?
            }
        };
        Some(self.claim(value, relation, anchor))
    }

    /// The field's words follow the value. `to` is the start of the value after it.
    pub(super) fn before_words(&self, value: &Stated, to: usize) -> Option<Claim> {
        let prose = self.prose;
        let is_name = |it: &&FieldPhrase| !matches!(it.sense, Sense::Cue | Sense::Subject);
        let after = self.phrases_in(value.words.end..to).filter(is_name);
        let anchor = after.min_by_key(|phrase| (phrase.words.start, Reverse(phrase.words.len())))?;
        let gap = value.words.end..anchor.words.start;
        let joins =
            |at: usize| (self.is_neutral(at) || is_time_unit(prose.word(at))) && !prose.is(at, RelativeWords);
        let is_unbroken = (gap.start..=gap.end).all(|at| !prose.gap(at).contains([',', ';', ':', '(']));
        let name_end = (anchor.words.end..self.sentence.end).find(|at| !self.is_own_word(*at)).unwrap_or(to);
        // "$500 of the deposit" and "ten days of such notice" are neither the deposit nor the notice.
        let is_share = gap.clone().any(|at| prose.is(at, Determiners) && prose.follows(at, OfWords));
        // "MTU" opens its own line, and counts nothing of the last.
        let line = |at: usize| prose.layout.line_at(prose.span(&prose.words.range(at)));
        let opens_line = prose.is_capitalised(gap.end)
            && line(gap.end) != line(gap.end - 1)
            && !is_running(prose.layout.line_text(line(gap.end - 1)));
        let is_joined = gap.len() <= REACH_BACK
            && !opens_line
            && !is_share
            && is_unbroken
            && gap.clone().all(joins)
            && !(self.denies_or_changes(name_end) && prose.gap(name_end) == " ")
            && !self.is_named_otherwise(value);
        is_joined.then(|| self.claim(value, Relation::BeforeItsWords, anchor))
    }

    /// The heading names the field, and the sentence calls its only amount nothing else.
    pub(super) fn under_heading(&self, value: &Stated) -> Option<Claim> {
        let heading = self.heading.as_ref().filter(|heading| self.is_named_by(heading))?;
        let is_hedged = |at| self.denies_or_changes(at) || self.prose.is(at, Conditions);
        let is_plain =
            !self.is_named_otherwise(value) && !(self.sentence.start..value.words.start).any(is_hedged);
        let remarks = self.lacks_period(value).then_some(PART_OF_NAME).into_iter().collect();
        is_plain.then(|| Claim { remarks, ..Claim::new(value, Relation::UnderHeading, heading.len()) })
    }

    /// "a fee of $50" is a fee, whatever else the sentence speaks of.
    fn is_named_otherwise(&self, value: &Stated) -> bool {
        let start = value.words.start;
        let follows_noun = start >= 2 && self.prose.follows(start, OfWords) && self.is_foreign(start - 2);
        self.field.is_numeric() && follows_noun
    }

    fn denies_or_changes(&self, at: usize) -> bool {
        self.prose.is(at, Denials | ChangeWords) && !self.prose.is(at, LinkingWords) && !self.is_own_word(at)
    }

    /// Whether a date field's words stand for some thing that has a date, other than this document.
    fn names_a_thing(&self, anchor: &FieldPhrase) -> bool {
        // By its stem, "order on" passes for "ordered on".
        let last = self.prose.word(anchor.words.end - 1);
        let is_noun = last == "on" && !self.prose.word(anchor.words.start).ends_with("ed");
        let first = anchor.words.end - usize::from(last == "dated" || is_noun);
        let is_one_word = self.field.is_date() && first == anchor.words.start + 1;
        let is_as_named = is_one_word
            && self.name.words.iter().any(|word| word == self.prose.words.folded(anchor.words.start))
            && !self.demands.is_of_kind
            && self.demands.range_key == 0;
        is_as_named && !self.prose.follows(anchor.words.start, ThisWords | Copulas | VerbOpeners)
    }

    /// Whether a word is another form than the name's own, as a verb is: "starts" for `start_date`.
    fn is_inflected(&self, anchor: &FieldPhrase) -> bool {
        !self.field.meaning.words.iter().any(|word| word == self.prose.words.folded(anchor.words.start))
    }

    /// Whether the value is said to be for another period than the field's, or for none though its name has one.
    fn lacks_period(&self, value: &Stated) -> bool {
        let Some(wanted) = self.name.period else { return false };
        let is_in_clause = |at: &usize| !self.starts_clause(*at);
        // "An annual rent of $12,000, payable monthly".
        let after = (value.words.end..self.sentence.end.min(value.words.end + 4))
            .take_while(|at| is_in_clause(at) && !self.prose.gap(*at).contains(','));
        let before =
            (self.sentence.start..value.words.start).rev().take(REACH_FORWARD).take_while(is_in_clause);
        let rest = (value.words.end..self.sentence.end).take(REACH_FORWARD).take_while(is_in_clause);
        let mut nearby = after.chain(before).chain(self.heading.clone().unwrap_or_default()).chain(rest);
        nearby.find_map(|at| self.period_at(at)).map_or(self.demands.names_period, |said| said != wanted)
    }

    fn claim(&self, value: &Stated, relation: Relation, anchor: &FieldPhrase) -> Claim {
        let mut name = anchor.words.clone();
        while name.start > self.sentence.start && self.is_own_word(name.start - 1) {
            name.start -= 1;
        }
        while self.is_own_word(name.end) {
            name.end += 1;
        }
        // The rest of the name may stand anywhere near, unless another word takes its place: "a cleaning fee".
        let is_modified = name.start > 0
            && (self.is_foreign(name.start - 1)
                || self.name.period.is_none() && self.period_at(name.start - 1).is_some())
            && !self.prose.follows(name.start, AndWords | PartyRoles);
        let end = name.end.max(value.words.end);
        let rest = (end..self.sentence.end).take(REACH_BACK).take_while(|at| !self.starts_clause(*at));
        let near = self.heading.as_ref().unwrap_or(&self.sentence).start..end + rest.count();
        let is_whole = self.keys_in(if is_modified { &name } else { &near }) == self.demands.keys;
        let remarks = Fact::holding([
            (!is_whole || self.lacks_period(value) || self.is_of_something_else(&name), PART_OF_NAME),
            (self.is_of_another_matter(&name, value), OF_ANOTHER_MATTER),
            (self.prose.has(self.sentence.start..name.start.min(value.words.start), Conditions), CONDITIONAL),
            (self.heading.as_ref().is_some_and(|heading| self.is_named_by(heading)), UNDER_ITS_HEADING),
        ]);
        let words = self.demands.keys.count_ones() as usize + usize::from(self.demands.names_period);
        Claim { remarks, ..Claim::new(value, relation, name.len().max(words)) }
    }

    /// Many things start and end: "the warranty ends on" gives no `lease_end`, whose name has no other key.
    fn is_of_something_else(&self, name: &Range<usize>) -> bool {
        let is_only_end = self.demands.keys != 0 && self.demands.keys == self.demands.range_key;
        let is_defined = self.prose.gap(name.start).contains(QUOTES[0]);
        if !is_only_end || is_defined {
            return false;
        }
        let subject = name.start.saturating_sub(REACH_FORWARD).max(self.sentence.start)..name.start;
        !self.prose.has(subject.start..name.end, Instruments | EngagementWords)
            && subject.into_iter().any(|at| self.is_foreign(at) && !self.prose.is(at, VerbOpeners | AndWords))
    }
}
