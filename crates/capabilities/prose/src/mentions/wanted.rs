//! The words by which sentences may speak of each field.

use fieldwright_core::vocabulary::{Fit, Shape, Vocabulary};
use fieldwright_core::words::{PhraseMap, Prefix, fold, fold_name};
use fieldwright_core::{Contract, Field, FieldId, FieldType};

use crate::agreement::Topic;

/// A shorter root would join words that have nothing in common.
const SHORTEST_ROOT: usize = 4;
const MOST_KEYS: usize = 8;

/// What a phrase is to a field.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sense {
    /// One of its labels.
    Label,
    /// A phrase that leads up to its value.
    Cue,
    /// A form of the word of its name that has this bit.
    Key(u8),
    /// What may run from one day to another, for a field that takes an end of a range.
    Subject,
}

/// What a field's name asks of a sentence.
#[derive(Clone, Default)]
pub(super) struct Wanted {
    /// A bit for each word of the name that a sentence must have.
    pub(super) keys: u8,
    /// The bit of "start" or "end", for which a range may stand in.
    pub(super) range_key: u8,
    /// The period that the value is for, as in `monthly_rent`.
    pub(super) period: Option<usize>,
    /// Whether it is a number of days, months or another unit of time.
    pub(super) counts_time: bool,
    pub(super) takes_percent: bool,
    /// The concept of the party whose detail it is.
    pub(super) owner: Option<usize>,
    /// Words that give a thing of its name another purpose.
    pub(super) other_purposes: Vec<String>,
}

pub(super) struct Index {
    /// By [`FieldId::index`].
    pub(super) wanted: Vec<Wanted>,
    pub(super) senses: PhraseMap<Vec<(FieldId, Sense)>>,
    /// The period that each word names.
    pub(super) periods: PhraseMap<usize>,
    /// The concept of the party that each word names, if some field wants a party's detail.
    pub(super) parties: PhraseMap<usize>,
}

struct Lists<'a> {
    vocabulary: &'a Vocabulary,
    families: Vec<String>,
    periods: Vec<String>,
}

impl Lists<'_> {
    fn has(&self, lists: &[&str], word: &str) -> bool {
        lists.iter().any(|list| self.vocabulary.list(list).iter().any(|known| known == word))
    }

    /// The word with each ending in place of its own, and its family: `delivery` gives `delivered`.
    fn forms<T>(&self, word: &str, phrases: &mut PhraseMap<T>) -> Vec<Prefix> {
        let (endings, doubling) =
            (self.vocabulary.list("word_endings"), self.vocabulary.list("doubling_endings"));
        let is_kin = |family: &&String| family.contains(word) && family.split(' ').any(|known| known == word);
        let mut forms = Vec::new();
        for word in self.families.iter().filter(is_kin).flat_map(|family| family.split(' ')).chain([word]) {
            forms.push(phrases.extend(Prefix::default(), word));
            if self.has(&["party_roles"], word) {
                continue;
            }
            let roots = endings.iter().filter_map(|ending| word.strip_suffix(ending.as_str()));
            for root in roots.filter(|root| root.len() >= SHORTEST_ROOT).chain([word]) {
                let plain = phrases.extend(Prefix::default(), root);
                let doubled =
                    phrases.extend(plain, &root[root.floor_char_boundary(root.len().saturating_sub(1))..]);
                forms.push(plain);
                forms.extend(endings.iter().map(|ending| phrases.extend(plain, ending)));
                forms.extend(doubling.iter().map(|ending| phrases.extend(doubled, ending)));
            }
        }
        forms
    }
}

impl Index {
    pub(super) fn new(contract: &Contract) -> Self {
        let vocabulary = &*contract.vocabulary;
        let folded = |list| vocabulary.list(list).iter().map(|family| fold(family)).collect();
        let lists =
            Lists { vocabulary, families: folded("word_families"), periods: folded("period_families") };
        let mut periods = PhraseMap::default();
        for (period, family) in lists.periods.iter().enumerate() {
            family.split(' ').for_each(|word| *periods.entry(word) = period);
        }
        let wanted = vec![Wanted::default(); contract.fields.len()];
        let mut index = Self { wanted, senses: PhraseMap::default(), periods, parties: PhraseMap::default() };
        contract.planned().for_each(|field| index.add(contract, field, &lists));
        if index.wanted.iter().any(|wanted| wanted.owner.is_some()) {
            index.parties = parties(vocabulary);
        }
        index
    }

    fn add(&mut self, contract: &Contract, field: &Field, lists: &Lists) {
        let topic = Topic::of(contract, field);
        let is_grammar = |word: &str| lists.has(&["filler_words", "linking_words"], word);
        for label in field.meaning.labels.iter().filter(|label| !label.names_range) {
            match label.fit {
                // "From" and "To" head a column, but in a sentence they may lead up to anything.
                _ if label.text.split_whitespace().all(is_grammar) => {}
                Fit::Cue => self.note(&label.text, field.id, Sense::Cue),
                fit if fit <= Fit::Described => {
                    let is_too_plain = (topic == Some(Topic::Term) || field.meaning.range_end.is_some())
                        && !label.text.trim().contains(' ');
                    if !is_too_plain {
                        self.note(&label.text, field.id, Sense::Label);
                    }
                }
                _ => {}
            }
        }
        let owner = field.parent.map(|id| fold_name(&contract.field(id).name)).unwrap_or_default();
        let name = format!("{owner} {}", fold_name(&field.name));
        let mut wanted =
            Wanted { takes_percent: field.meaning.shape == Some(Shape::Percent), ..Wanted::default() };
        let is_issuers = matches!(field.meaning.shape, Some(Shape::Iban | Shape::VatNumber));
        let seller = || contract.vocabulary.concepts.iter().position(|concept| concept.id == "seller");
        wanted.owner = field.meaning.owner.or_else(|| seller().filter(|_| is_issuers));
        let mut bits = (0..MOST_KEYS).map(|bit| 1 << bit);
        for word in name.split_whitespace() {
            wanted.takes_percent |= lists.has(&["percent_words"], word);
            let period = lists.periods.iter().position(|family| family.split(' ').any(|known| known == word));
            let is_optional = ["filler_words", "type_words", "type_prefixes", "measure_words", "instruments"];
            if period.is_some() && field.kind.is_numeric() {
                wanted.period = period;
            } else if lists.has(&["time_units"], word) {
                wanted.counts_time = matches!(field.kind, FieldType::Integer | FieldType::Decimal);
            } else if let Some(bit) =
                (topic.is_none() && !lists.has(&is_optional, word)).then(|| bits.next()).flatten()
            {
                wanted.keys |= bit;
                if lists.has(&["start_words", "end_words"], word) {
                    wanted.range_key = bit;
                }
                for form in lists.forms(word, &mut self.senses) {
                    self.note_at(form, field.id, Sense::Key(bit));
                }
            }
        }
        for group in lists.vocabulary.list("other_purposes").iter().filter(|_| wanted.keys == 1) {
            let mut words = group.split(' ');
            if words.next().is_some_and(|thing| name.split(' ').any(|word| word == thing)) {
                wanted
                    .other_purposes
                    .extend(words.map(fold).filter(|word| !field.meaning.words.contains(word)));
            }
        }
        // All that `hourly_rate` says is "per hour".
        if let Some(period) = wanted.period.filter(|_| wanted.keys == 0) {
            wanted.keys = 1;
            lists.periods[period].split(' ').for_each(|word| self.note(word, field.id, Sense::Key(1)));
        }
        if field.meaning.range_end.is_some() && wanted.keys == wanted.range_key {
            for list in ["instruments", "engagement_words"] {
                lists.vocabulary.list(list).iter().for_each(|word| self.note(word, field.id, Sense::Subject));
            }
        }
        self.wanted[field.id.index()] = wanted;
    }

    fn note(&mut self, phrase: &str, field: FieldId, sense: Sense) {
        let end = self.senses.extend(Prefix::default(), phrase);
        self.note_at(end, field, sense);
    }

    fn note_at(&mut self, phrase: Prefix, field: FieldId, sense: Sense) {
        let senses = self.senses.entry_at(phrase);
        if !senses.iter().rev().take_while(|(known, _)| *known == field).any(|(_, known)| *known == sense) {
            senses.push((field, sense));
        }
    }
}

fn parties(vocabulary: &Vocabulary) -> PhraseMap<usize> {
    let mut parties = PhraseMap::default();
    for (concept, index) in vocabulary.concepts.iter().zip(0..) {
        if ["buyer", "seller"].contains(&concept.id.as_str()) {
            let sure = concept.labels.iter().filter(|label| label.fit == Fit::Specific);
            sure.for_each(|label| *parties.entry(&label.text) = index);
        }
    }
    parties
}
