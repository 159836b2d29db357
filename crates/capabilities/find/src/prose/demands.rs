//! The words by which sentences may speak of each field.

use fieldwright_core::vocabulary::{ConceptRole, Fit, List, Shape, Vocabulary};
use fieldwright_core::words::{PhraseMap, Prefix, fold, fold_name};
use fieldwright_core::{Contract, Field, FieldId, FieldType};

use super::ProseKind;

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
pub(super) struct Demands {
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

pub(super) struct ProseIndex {
    /// By [`FieldId::index`].
    pub(super) demands: Vec<Demands>,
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
    fn has(&self, lists: &[List], word: &str) -> bool {
        self.vocabulary.has(lists, word)
    }

    /// The word with each ending in place of its own, and its family: `delivery` gives `delivered`.
    fn forms<T>(&self, word: &str, phrases: &mut PhraseMap<T>) -> Vec<Prefix> {
        let (endings, doubling) =
            (self.vocabulary.list(List::WordEndings), self.vocabulary.list(List::DoublingEndings));
        let is_kin = |family: &&String| family.contains(word) && family.split(' ').any(|known| known == word);
        let mut forms = Vec::new();
        for word in self.families.iter().filter(is_kin).flat_map(|family| family.split(' ')).chain([word]) {
            forms.push(phrases.extend(Prefix::default(), word));
            if self.has(&[List::PartyRoles], word) {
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

impl ProseIndex {
    pub(super) fn new(contract: &Contract, kind: &ProseKind) -> Self {
        let vocabulary = &*contract.vocabulary;
        let folded = |list| vocabulary.list(list).iter().map(|family| fold(family)).collect();
        let lists =
            Lists { vocabulary, families: folded(List::WordFamilies), periods: folded(List::PeriodFamilies) };
        let mut periods = PhraseMap::default();
        for (period, family) in lists.periods.iter().enumerate() {
            family.split(' ').for_each(|word| *periods.entry(word) = period);
        }
        let demands = vec![Demands::default(); contract.fields.len()];
        let mut index =
            Self { demands, senses: PhraseMap::default(), periods, parties: PhraseMap::default() };
        contract
            .planned()
            .for_each(|field| index.add(contract, field, (kind.knows)(contract, field), &lists));
        if index.demands.iter().any(|demands| demands.owner.is_some()) {
            index.parties = parties(vocabulary);
        }
        index
    }

    fn add(&mut self, contract: &Contract, field: &Field, is_of_kind: bool, lists: &Lists) {
        let is_grammar = |word: &str| lists.has(&[List::FillerWords, List::LinkingWords], word);
        for label in field.meaning.labels.iter().filter(|label| !label.names_range) {
            match label.fit {
                // "From" and "To" head a column, but in a sentence they may lead up to anything.
                _ if label.text.split_whitespace().all(is_grammar) => {}
                Fit::Cue => self.note(&label.text, field.id, Sense::Cue),
                fit if fit <= Fit::Described => {
                    let is_too_plain = (is_of_kind && field.kind == FieldType::Duration
                        || field.meaning.range_end.is_some())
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
        let mut demands =
            Demands { takes_percent: field.meaning.shape == Some(Shape::Percent), ..Demands::default() };
        let is_issuers = matches!(field.meaning.shape, Some(Shape::Iban | Shape::VatNumber));
        let seller = || contract.vocabulary.playing(ConceptRole::Issuer);
        demands.owner = field.meaning.owner.or_else(|| seller().filter(|_| is_issuers));
        let mut bits = (0..MOST_KEYS).map(|bit| 1 << bit);
        for word in name.split_whitespace() {
            demands.takes_percent |= lists.has(&[List::PercentWords], word);
            let period = lists.periods.iter().position(|family| family.split(' ').any(|known| known == word));
            let is_optional = [
                List::FillerWords,
                List::TypeWords,
                List::TypePrefixes,
                List::MeasureWords,
                List::Instruments,
            ];
            if period.is_some() && field.kind.is_numeric() {
                demands.period = period;
            } else if lists.has(&[List::TimeUnits], word) {
                demands.counts_time = matches!(field.kind, FieldType::Integer | FieldType::Decimal);
            } else if let Some(bit) =
                (!is_of_kind && !lists.has(&is_optional, word)).then(|| bits.next()).flatten()
            {
                demands.keys |= bit;
                if lists.has(&[List::StartWords, List::EndWords], word) {
                    demands.range_key = bit;
                }
                for form in lists.forms(word, &mut self.senses) {
                    self.note_at(form, field.id, Sense::Key(bit));
                }
            }
        }
        for group in lists.vocabulary.list(List::OtherPurposes).iter().filter(|_| demands.keys == 1) {
            let mut words = group.split(' ');
            if words.next().is_some_and(|thing| name.split(' ').any(|word| word == thing)) {
                demands
                    .other_purposes
                    .extend(words.map(fold).filter(|word| !field.meaning.words.contains(word)));
            }
        }
        // All that `hourly_rate` says is "per hour".
        if let Some(period) = demands.period.filter(|_| demands.keys == 0) {
            demands.keys = 1;
            lists.periods[period].split(' ').for_each(|word| self.note(word, field.id, Sense::Key(1)));
        }
        if field.meaning.range_end.is_some() && demands.keys == demands.range_key {
            for list in [List::Instruments, List::EngagementWords] {
                lists.vocabulary.list(list).iter().for_each(|word| self.note(word, field.id, Sense::Subject));
            }
        }
        self.demands[field.id.index()] = demands;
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
        if vocabulary.plays(index, ConceptRole::Issuer) || vocabulary.plays(index, ConceptRole::Recipient) {
            let sure = concept.labels.iter().filter(|label| label.fit == Fit::Specific);
            sure.for_each(|label| *parties.entry(&label.text) = index);
        }
    }
    parties
}
