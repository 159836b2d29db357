//! Words as schema.org properties and fields are compared by: stemmed, with near synonyms.

use std::hash::BuildHasher;

use fieldwright_core::vocabulary::{List, Vocabulary};
use fieldwright_core::words::{fold_name, squeeze};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// The longest phrase that has synonyms, in words.
const LONGEST_PHRASE: usize = 3;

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
    (TermKind::Unit, List::PropertyUnits),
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
    terms: FxHashMap<String, Term>,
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
    pub(super) fn new(vocabulary: &Vocabulary) -> Self {
        let mut terms: FxHashMap<String, Term> = FxHashMap::default();
        let mut change = |phrase: &str, change: &dyn Fn(&mut Term)| {
            let key: String = fold_name(phrase).split(' ').map(stem).collect();
            change(terms.entry(key).or_insert_with_key(|key| plain(key)));
        };
        for (group, line) in (0..u16::MAX).zip(vocabulary.list(List::PropertySynonyms)) {
            line.split('=').for_each(|phrase| change(phrase, &|term| term.groups.push(group)));
        }
        for (kind, list) in KIND_LISTS {
            vocabulary.list(list).iter().for_each(|word| change(word, &|term| term.kinds |= 1 << kind as u8));
        }
        let set = |list| vocabulary.list(list).iter().map(|key| squeeze(key)).collect();
        Self {
            terms,
            containers: set(List::ContainerProperties),
            universal: set(List::UniversalProperties),
            furniture: set(List::FurnitureTypes),
            placeholders: set(List::Placeholders),
        }
    }

    /// The terms of a name or a sentence; the longest phrase wins.
    pub(super) fn terms(&self, text: &str) -> Vec<Term> {
        let folded = fold_name(text);
        let stems: Vec<&str> = folded.split(' ').filter(|word| !word.is_empty()).map(stem).collect();
        let (mut terms, mut at) = (Vec::with_capacity(stems.len()), 0);
        while at < stems.len() {
            let mut ends = (at + 1..=stems.len().min(at + LONGEST_PHRASE)).rev();
            let known = ends.find_map(|end| Some((end, self.terms.get(&stems[at..end].concat())?.clone())));
            let (end, term) = known.unwrap_or_else(|| (at + 1, plain(stems[at])));
            terms.push(term);
            at = end;
        }
        terms
    }
}

fn plain(stem: &str) -> Term {
    Term { id: FxBuildHasher.hash_one(stem), ..Term::default() }
}

/// Takes off the English endings in which names differ: `categories` and `category`, `cooking` and `cook`.
fn stem(word: &str) -> &str {
    let without = |word: &'_ str, ending: &str, shortest: usize| {
        word.strip_suffix(ending).map(str::len).filter(|length| *length >= shortest)
    };
    let singular = without(word, "ies", 4).or(without(word, "s", 3).filter(|_| !word.ends_with("ss")));
    let word = &word[..singular.unwrap_or(word.len())];
    &word
        [..without(word, "ing", 4).or(without(word, "ed", 4)).or(without(word, "y", 4)).unwrap_or(word.len())]
}
