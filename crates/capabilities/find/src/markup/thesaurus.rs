//! Words as schema.org properties and fields are compared by: stemmed, with near synonyms.

use std::hash::BuildHasher;

use fieldwright_core::Contract;
use fieldwright_core::vocabulary::List;
use fieldwright_core::words::{PhraseMap, Words, fold, fold_name, squeeze, stem};
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::matching::synonyms::{StemMap, Synonyms};

/// A word, or a phrase that has synonyms.
#[derive(Clone, Debug, Default)]
pub(super) struct Term {
    id: u64,
    /// The groups of synonyms that it belongs to.
    groups: Vec<u16>,
    kinds: u8,
}

/// What a term does in a name.
#[derive(Clone, Copy)]
pub(super) enum TermKind {
    /// Adds nothing: `of`, `aggregate`.
    Filler,
    /// Makes it another value: `max`, `modified`.
    Qualifier,
    /// Says what form the value has: `name`, `list`.
    Form,
    /// `minutes`, `grams`.
    Unit,
    /// Goes without saying for a date or a length of time.
    Temporal,
    /// Goes without saying for a whole number.
    Count,
    /// Ends a description's first noun phrase.
    Joint,
}

const KIND_LISTS: [(TermKind, List); 7] = [
    (TermKind::Filler, List::PropertyFillers),
    (TermKind::Qualifier, List::PropertyQualifiers),
    (TermKind::Form, List::PropertyForms),
    (TermKind::Unit, List::UnitWords),
    (TermKind::Temporal, List::PropertyTimes),
    (TermKind::Count, List::PropertyCounts),
    (TermKind::Joint, List::FillerWords),
];

impl Term {
    pub(super) fn is(&self, kind: TermKind) -> bool {
        self.kinds & 1 << kind as u8 != 0
    }

    pub(super) fn equals(&self, other: &Term) -> bool {
        self.id == other.id
    }

    pub(super) fn means(&self, other: &Term) -> bool {
        self.equals(other) || self.groups.iter().any(|group| other.groups.contains(group))
    }

    /// Synonyms in more than one group are closer than others.
    pub(super) fn is_close_to(&self, other: &Term) -> bool {
        self.groups.iter().filter(|group| other.groups.contains(group)).count() > 1
    }

    pub(super) fn is_among(&self, others: &[Term]) -> bool {
        others.iter().any(|other| self.means(other))
    }
}

pub(super) struct Thesaurus {
    terms: StemMap<Term>,
    /// By the word as it is written, since "original" has the stem of "origin".
    kinds: PhraseMap<u8>,
    /// Properties whose own properties still describe the item: `offers`, `address`.
    pub containers: FxHashSet<String>,
    /// Properties that every thing has, so that a nested one describes the nested thing alone.
    pub universal: FxHashSet<String>,
    /// Types that describe the site or the page, and seldom what the page is about.
    pub furniture: FxHashSet<String>,
    /// Text that sites write where they have no value.
    pub placeholders: FxHashSet<String>,
}

impl Thesaurus {
    pub(super) fn new(contract: &Contract) -> Self {
        let (vocabulary, mut terms) = (&*contract.vocabulary, StemMap::<Term>::default());
        for (group, phrases) in (0..u16::MAX).zip(&Synonyms::of(contract).groups) {
            for phrase in phrases {
                let term = terms.entry(phrase);
                term.id = plain(&fold(phrase)).id;
                term.groups.push(group);
            }
        }
        let mut kinds = PhraseMap::<u8>::default();
        for (kind, list) in KIND_LISTS {
            vocabulary.list(list).iter().for_each(|word| *kinds.entry(word) |= 1 << kind as u8);
        }
        let set = |list| vocabulary.list(list).iter().map(|key| squeeze(key)).collect();
        Self {
            terms,
            kinds,
            containers: set(List::ContainerProperties),
            universal: set(List::UniversalProperties),
            furniture: set(List::FurnitureTypes),
            placeholders: set(List::Placeholders),
        }
    }

    /// The terms of a name or a sentence; the longest phrase wins.
    pub(super) fn terms(&self, text: &str) -> Vec<Term> {
        let words = Words::of(&fold_name(text));
        let (mut terms, mut at) = (Vec::with_capacity(words.len()), 0);
        while at < words.len() {
            let known = self.terms.at(&words, at).map(|(end, term)| (end, term.clone()));
            let (end, term) = known.unwrap_or_else(|| (at + 1, plain(words.folded(at))));
            let kinds = self
                .kinds
                .exact(&words, at..end)
                .or_else(|| self.kinds.get(words.folded(at).strip_suffix('s').filter(|_| end == at + 1)?));
            terms.push(Term { kinds: kinds.copied().unwrap_or_default(), ..term });
            at = end;
        }
        terms
    }
}

fn plain(word: &str) -> Term {
    Term { id: FxBuildHasher.hash_one(stem(word)), ..Term::default() }
}
