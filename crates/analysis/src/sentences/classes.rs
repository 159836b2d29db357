//! The vocabulary's lists, as one table that says what part a word can play.

use crate::prelude::*;

/// Words that name nothing themselves.
pub const FUNCTION: Classes = Classes::of(&[Determiners, Copulas, OfWords, LinkingWords]);

/// The lists that hold a phrase. A [`PhraseMap`] ignores spaces, so "as a" would be the legal form ASA
/// unless it were known which lists have the phrase as several words.
#[derive(Clone, Copy, Default)]
pub(super) struct Tagged {
    pub as_one_word: Classes,
    pub as_words: Classes,
}

pub(super) fn tagged(contract: &Contract) -> &PhraseMap<Tagged> {
    contract.compiled.get_or_init(|| {
        let mut phrases = PhraseMap::<Tagged>::default();
        for (list, _) in Classes::LISTS {
            for phrase in contract.vocabulary.list(*list) {
                let entry = phrases.entry(phrase);
                let tags = if phrase.contains(' ') { &mut entry.as_words } else { &mut entry.as_one_word };
                *tags = *tags | *list;
            }
        }
        phrases
    })
}

/// The name to report for each name of a state or a country.
pub fn regions(contract: &Contract) -> &PhraseMap<String> {
    contract.compiled.get_or_init(|| {
        let mut regions = PhraseMap::<String>::default();
        for names in contract.vocabulary.list(Regions) {
            let reported = names.split('|').next().unwrap_or_default();
            names.split('|').for_each(|name| *regions.entry(name) = reported.to_owned());
        }
        regions
    })
}
