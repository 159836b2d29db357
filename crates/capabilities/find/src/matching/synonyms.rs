//! Words by their stems, and the groups of words that stand for each other.

use fieldwright_core::Contract;
use fieldwright_core::vocabulary::List;
use fieldwright_core::words::{PhraseMap, Words, fold, stem};

/// Words that share a stem share so many first letters, so most words need not be stemmed at all.
const SHARED_LETTERS: usize = 3;

/// Words and phrases, each with a `T`. Each word is found in any of its forms.
#[derive(Default)]
pub(crate) struct StemMap<T>(PhraseMap<T>);

impl<T: Default> StemMap<T> {
    pub fn entry(&mut self, phrase: &str) -> &mut T {
        self.0.entry(&fold(phrase).split(' ').map(stem).collect::<String>())
    }

    /// The longest phrase or the word at a place: the index of the word after it, and its value.
    pub fn at(&self, words: &Words, at: usize) -> Option<(usize, &T)> {
        let (mut key, mut longest) = (String::new(), None);
        for next in at..words.len() {
            // The stem of "try" is `tri`.
            let word = words.folded(next);
            let shared = &word.as_bytes()[..SHARED_LETTERS.min(word.len().saturating_sub(1))];
            if !self.0.has_prefix(key.bytes().chain(shared.iter().copied())) {
                break;
            }
            key.push_str(&stem(word));
            longest = self.0.get(&key).map(|value| (next + 1, value)).or(longest);
        }
        longest
    }
}

/// The vocabulary's groups of synonyms.
pub(crate) struct Synonyms {
    groups: Vec<Vec<String>>,
    /// The indexes of the groups that each phrase is in.
    groups_of: StemMap<Vec<usize>>,
}

impl Synonyms {
    pub fn of(contract: &Contract) -> &Self {
        contract.compiled.get_or_init(|| {
            let members = |group: &String| group.split('=').map(|phrase| phrase.trim().to_owned()).collect();
            let groups: Vec<Vec<String>> =
                contract.vocabulary.list(List::Synonyms).iter().map(members).collect();
            let mut groups_of = StemMap::<Vec<usize>>::default();
            for (index, group) in groups.iter().enumerate() {
                group.iter().for_each(|phrase| groups_of.entry(phrase).push(index));
            }
            Self { groups, groups_of }
        })
    }

    /// The phrases that stand for all of a text.
    pub fn of_all(&self, text: &str) -> impl Iterator<Item = &str> {
        let words = Words::of(text);
        let groups = self.groups_of.at(&words, 0).filter(|(end, _)| *end == words.len());
        groups.into_iter().flat_map(|(_, groups)| groups).flat_map(|at| &self.groups[*at]).map(String::as_str)
    }

    /// The index of the word after the longest phrase at a place, and the phrases that stand for it.
    pub fn at(&self, words: &Words, at: usize) -> Option<(usize, impl Iterator<Item = &str>)> {
        let (end, groups) = self.groups_of.at(words, at)?;
        Some((end, groups.iter().flat_map(|group| &self.groups[*group]).map(String::as_str)))
    }
}
