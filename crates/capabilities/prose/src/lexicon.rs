//! The vocabulary's lists, as one table that says what part a word can play.

use fieldwright_core::vocabulary::Vocabulary;
use fieldwright_core::words::PhraseMap;

/// A set of the vocabulary's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tags(u64);

impl Tags {
    pub(crate) const fn or(self, other: Tags) -> Tags {
        Tags(self.0 | other.0)
    }

    pub(crate) fn meets(self, other: Tags) -> bool {
        self.0 & other.0 != 0
    }
}

macro_rules! tags {
    ($($tag:ident $list:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($tag,)* }
        $(pub(crate) const $tag: Tags = Tags(1 << Bit::$tag as u32);)*
        const LISTS: &[(Tags, &str)] = &[$(($tag, $list),)*];
    };
}

tags! {
    ABBREVIATION "abbreviations",
    AFTER "after_words",
    AND "and_words",
    ANNIVERSARY "anniversary_words",
    AS "as_words",
    BETWEEN "between_words",
    BORN "birth_words",
    BUSINESS "business_words",
    CHANGE "change_words",
    CLAUSE "clause_words",
    CLOSING "closing_words",
    CONDITION "conditions",
    COPULA "copulas",
    COURT "court_words",
    DENIAL "denials",
    DETERMINER "determiners",
    DURING "during_words",
    ENGAGEMENT "engagement_words",
    EXECUTED "executed_words",
    FEDERATION "federations",
    FIRM "firm_words",
    FORMER "former_words",
    FOUNDING "founding_words",
    GOVERNING "governing_words",
    HERE "here_words",
    HONORIFIC "honorifics",
    INSTRUMENT "instruments",
    LASTING "lasting_words",
    LAW "law_words",
    LEGAL_FORM "legal_forms",
    LINK "linking_words",
    MAKING "making_words",
    NAME_ENDING "name_endings",
    NAMING "naming_words",
    NOT_NAME "not_names",
    OBLIGATION "obligation_words",
    OF "of_words",
    OFFICE "offices",
    ORDINAL_NOUN "ordinal_nouns",
    OTHER_PERIOD "other_period_words",
    OUTSET "outset_words",
    PARTICLE "name_particles",
    PARTY_HEADING "party_headings",
    PERSON "person_words",
    QUALIFIER "qualifiers",
    RECITAL "recital_words",
    REGION_KIND "region_kinds",
    RELATION "relation_words",
    RELATIVE "relative_words",
    ROLE "party_roles",
    SALUTATION "salutations",
    SIDE "side_words",
    SIGNATURE_DATE "signature_dates",
    SIGNER "signer_words",
    SIGNING_FOR "signing_for",
    SPECIAL_LAW "special_laws",
    SUPPOSING "supposing_words",
    THIS "this_words",
    TIME_UNIT "time_units",
    TOGETHER "together_words",
    UNDER "under_words",
    VERB_OPENER "verb_openers",
    WITNESS "witness_words",
}

/// Words that name nothing themselves.
pub(crate) const FUNCTION: Tags = DETERMINER.or(COPULA).or(OF).or(LINK);

/// The lists that hold a phrase. A [`PhraseMap`] ignores spaces, so "as a" would be the legal form ASA
/// unless it were known which lists have the phrase as several words.
#[derive(Clone, Copy, Default)]
pub(crate) struct Entry {
    pub(crate) as_one_word: Tags,
    pub(crate) as_words: Tags,
}

pub(crate) struct Lexicon {
    pub(crate) phrases: PhraseMap<Entry>,
    /// The name to report for each name of a state or a country.
    pub(crate) regions: PhraseMap<String>,
    /// The years that each ordinal stands for.
    pub(crate) anniversaries: PhraseMap<u32>,
}

impl Lexicon {
    pub(crate) fn new(vocabulary: &Vocabulary) -> Self {
        let mut phrases = PhraseMap::<Entry>::default();
        for (tag, list) in LISTS {
            for phrase in vocabulary.list(list) {
                let entry = phrases.entry(phrase);
                let tags = if phrase.contains(' ') { &mut entry.as_words } else { &mut entry.as_one_word };
                *tags = tags.or(*tag);
            }
        }
        let mut regions = PhraseMap::<String>::default();
        for names in vocabulary.list("regions") {
            let reported = names.split('|').next().unwrap_or_default();
            names.split('|').for_each(|name| *regions.entry(name) = reported.to_owned());
        }
        let mut anniversaries = PhraseMap::default();
        for (ordinals, years) in vocabulary.list("anniversaries").iter().zip(1..) {
            ordinals.split('|').for_each(|ordinal| *anniversaries.entry(ordinal) = years);
        }
        Self { phrases, regions, anniversaries }
    }
}
