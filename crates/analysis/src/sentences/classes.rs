//! The vocabulary's lists, as one table that says what part a word can play.

use fieldwright_core::Contract;
use fieldwright_core::vocabulary::List;
use fieldwright_core::words::PhraseMap;

/// A set of the vocabulary's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tags(u64);

impl Tags {
    pub const fn or(self, other: Tags) -> Tags {
        Tags(self.0 | other.0)
    }

    pub fn meets(self, other: Tags) -> bool {
        self.0 & other.0 != 0
    }
}

macro_rules! tags {
    ($($tag:ident $list:path,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($tag,)* }
        $(pub const $tag: Tags = Tags(1 << Bit::$tag as u32);)*
        const LISTS: &[(Tags, List)] = &[$(($tag, $list),)*];
    };
}

tags! {
    ABBREVIATION List::DottedWords,
    AFTER List::AfterWords,
    AND List::AndWords,
    ANNIVERSARY List::AnniversaryWords,
    AS List::AsWords,
    BETWEEN List::BetweenWords,
    BORN List::BirthWords,
    BUSINESS List::BusinessWords,
    CHANGE List::ChangeWords,
    CLAUSE List::ClauseWords,
    CLOSING List::ClosingWords,
    CONDITION List::Conditions,
    COPULA List::Copulas,
    DENIAL List::Denials,
    DETERMINER List::Determiners,
    DURING List::DuringWords,
    ENGAGEMENT List::EngagementWords,
    EXECUTED List::ExecutedWords,
    FEDERATION List::Federations,
    FIRM List::FirmWords,
    FORMER List::FormerWords,
    FOUNDING List::FoundingWords,
    GOVERNING List::GoverningWords,
    HERE List::HereWords,
    HONORIFIC List::Honorifics,
    INSTRUMENT List::Instruments,
    LASTING List::LastingWords,
    LAW List::LawWords,
    LEGAL_FORM List::LegalForms,
    LINK List::LinkingWords,
    MAKING List::MakingWords,
    NAME_ENDING List::NameEndings,
    NAMING List::NamingWords,
    NOT_NAME List::NotNames,
    OBLIGATION List::ObligationWords,
    OF List::OfWords,
    OFFICE List::Offices,
    ORDINAL_NOUN List::OrdinalNouns,
    OTHER_PERIOD List::OtherPeriodWords,
    OUTSET List::OutsetWords,
    PARTICLE List::NameParticles,
    PARTY_HEADING List::PartyHeadings,
    PERSON List::PersonWords,
    QUALIFIER List::Qualifiers,
    RECITAL List::RecitalWords,
    REGION_KIND List::RegionKinds,
    RELATION List::RelationWords,
    RELATIVE List::RelativeWords,
    ROLE List::PartyRoles,
    SALUTATION List::LetterOpenings,
    SIDE List::SideWords,
    SIGNATURE_DATE List::SignatureDates,
    SIGNER List::SignerWords,
    SIGNING_FOR List::SigningFor,
    SPECIAL_LAW List::SpecialLaws,
    SUPPOSING List::SupposingWords,
    THIS List::ThisWords,
    TOGETHER List::TogetherWords,
    UNDER List::UnderWords,
    VERB_OPENER List::VerbOpeners,
    WITNESS List::WitnessWords,
}

/// Words that name nothing themselves.
pub const FUNCTION: Tags = DETERMINER.or(COPULA).or(OF).or(LINK);

/// The lists that hold a phrase. A [`PhraseMap`] ignores spaces, so "as a" would be the legal form ASA
/// unless it were known which lists have the phrase as several words.
#[derive(Clone, Copy, Default)]
pub struct Tagged {
    pub as_one_word: Tags,
    pub as_words: Tags,
}

pub(super) fn tagged(contract: &Contract) -> &PhraseMap<Tagged> {
    contract.compiled.get_or_init(|| {
        let mut phrases = PhraseMap::<Tagged>::default();
        for (tag, list) in LISTS {
            for phrase in contract.vocabulary.list(*list) {
                let entry = phrases.entry(phrase);
                let tags = if phrase.contains(' ') { &mut entry.as_words } else { &mut entry.as_one_word };
                *tags = tags.or(*tag);
            }
        }
        phrases
    })
}

/// The name to report for each name of a state or a country.
pub fn regions(contract: &Contract) -> &PhraseMap<String> {
    contract.compiled.get_or_init(|| {
        let mut regions = PhraseMap::<String>::default();
        for names in contract.vocabulary.list(List::Regions) {
            let reported = names.split('|').next().unwrap_or_default();
            names.split('|').for_each(|name| *regions.entry(name) = reported.to_owned());
        }
        regions
    })
}
