//! What each field's name asks of a sentence.

use std::collections::BTreeSet;

use fieldwright_values::{counts_time, is_time_unit};

use super::ProseKind;
use super::claims::FieldPhrase;
use crate::matching::senses::WordRole;
use crate::prelude::*;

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

    /// Whether its name says the period that it is for, as `monthly_rent` does.
    pub(super) names_period: bool,
    /// Whether it is a number of days, months or another unit of time.
    pub(super) counts_time: bool,
    /// Whether it is a percentage, and whether it may be one, as a rate may.
    pub(super) is_share: bool,
    pub(super) takes_percent: bool,
    /// Words that give a thing of its name another purpose.
    pub(super) other_purposes: Vec<String>,
    /// Whether a kind of text has a way of its own to find it.
    pub(super) is_of_kind: bool,
    /// Whether the name says nothing but its period, as `hourly_rate` does.
    is_only_period: bool,
}

impl Demands {
    /// By [`FieldId::index`].
    pub(super) fn of_all<'a>(contract: &'a Contract, kind: &ProseKind) -> &'a Vec<Self> {
        let demands = |field| Self::of(contract, field, (kind.knows)(contract, field));
        contract.compiled.get_or_init(|| contract.fields.iter().map(demands).collect())
    }

    /// The phrases among some words that speak of a field.
    pub(super) fn gather(all: &[Self], prose: &Prose, within: &Range<usize>) -> Vec<FieldPhrase> {
        let contract = prose.contract;
        let mut found = Vec::new();
        let (lexicon, senses) = (Lexicon::of(contract), Senses::of(contract));
        let is_grammar = |at: usize| prose.is(at, FUNCTION | Denials | AndWords) || prose.word(at) == "#";
        for at in within.clone() {
            let mut note = |field, end, sense| found.push(FieldPhrase { field, words: at..end, sense });
            // "From" and "To" head a column, but in a sentence they may lead up to anything.
            let is_worded = |end: usize| end <= within.end && !(at..end).all(is_grammar);
            let labels = lexicon.labels.prefixes(&prose.words, at..within.end);
            for (end, entry) in labels.filter(|it| is_worded(it.0)) {
                for &(id, fit, _) in entry.fields.iter().filter(|(.., names_range)| !names_range) {
                    let field = contract.field(id);
                    let is_length = all[id.index()].is_of_kind && field.kind == FieldType::Duration;
                    let is_too_plain = (is_length || field.meaning.range_end.is_some()) && end == at + 1;
                    match fit {
                        Fit::Cue => note(id, end, Sense::Cue),
                        _ if fit <= Fit::Described && !is_too_plain => note(id, end, Sense::Label),
                        _ => {}
                    }
                }
            }
            for id in BTreeSet::from_iter(senses.at(&prose.words, at).flatten().map(|it| it.0)) {
                let (end, roles) = senses.roles_at(&prose.words, at, id);
                for role in roles.filter(|_| is_worded(end)) {
                    if let WordRole::Name(bits) | WordRole::Like(bits) | WordRole::Filler(bits) = role
                        && let Demands { keys, is_only_period: false, .. } = all[id.index()]
                        && bits & keys != 0
                    {
                        note(id, end, Sense::Key(bits & keys));
                    }
                }
            }
            let period = senses.periods.get(prose.words.folded(at)).copied();
            if period.is_some() || prose.is(at, Instruments | EngagementWords) {
                for field in contract.planned() {
                    let demands = &all[field.id.index()];
                    let name = &senses.names[field.id.index()];
                    let takes_period = demands.is_only_period && name.period == period;
                    let takes_subject =
                        field.meaning.range_end.is_some() && demands.keys == demands.range_key;
                    match period {
                        Some(_) if takes_period => note(field.id, at + 1, Sense::Key(1)),
                        None if takes_subject => note(field.id, at + 1, Sense::Subject),
                        _ => {}
                    }
                }
            }
        }
        // "Dividend per share" counts no shares, though "per month" is the period of a `monthly_rent`.
        let is_divisor = |FieldPhrase { field, words, .. }: &FieldPhrase| {
            words.start > within.start
                && prose.word(words.start - 1).eq_ignore_ascii_case("per")
                && !all[field.index()].names_period
                && all[field.index()].keys.count_ones() == 1
        };
        found.retain(|phrase| contract.field(phrase.field).is_planned && !is_divisor(phrase));
        found.dedup();
        found
    }

    fn of(contract: &Contract, field: &Field, is_of_kind: bool) -> Self {
        let vocabulary = &*contract.vocabulary;
        let Senses { names, periods, .. } = Senses::of(contract);
        let name = &names[field.id.index()];
        let counts_time = counts_time(field);
        let is_share = field.wants(Shape::Percent)
            || field.meaning.words.iter().any(|it| Units::of(contract).is_percent(it));
        let takes_percent = is_share || name.listed(vocabulary, &[PercentWords]) != 0;
        let mut demands = Self { counts_time, is_share, takes_percent, is_of_kind, ..Self::default() };
        let of_period = name.bits(|word| name.period.is_some() && periods.get(word).is_some());
        // A sentence shows the measure by its value, and leaves out the agreement that it stands in.
        let implied =
            of_period | name.bits(is_time_unit) | name.listed(vocabulary, &[MeasureWords, Instruments]);
        demands.names_period = of_period != 0;
        // "The employer is Tern Ltd" names the thing itself, and not its `employer_type`.
        let needed = name.all | name.listed(vocabulary, &[KindWords]);
        demands.keys = if is_of_kind || name.is_generic { 0 } else { needed & !implied };
        demands.range_key = demands.keys & name.listed(vocabulary, &[StartWords, EndWords]);
        for group in vocabulary.list(OtherPurposes).iter().filter(|_| demands.keys.count_ones() == 1) {
            let mut words = group.split(' ');
            if words.next().is_some_and(|thing| name.words.iter().any(|word| word == thing)) {
                let others = words.map(fold).filter(|word| !field.meaning.words.contains(word));
                demands.other_purposes.extend(others);
            }
        }
        if demands.names_period && demands.keys == 0 {
            (demands.keys, demands.is_only_period) = (1, true);
        }
        demands
    }
}
