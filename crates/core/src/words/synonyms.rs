//! Words by their stems, and the groups of words that stand for each other.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::{PhraseMap, Words, fold, squeeze, stem};
use crate::Contract;
use crate::vocabulary::List;

/// Words that share a stem share so many first letters, so most words need not be stemmed at all.
const SHARED_LETTERS: usize = 3;

fn shared_letters(word: &str) -> impl Iterator<Item = u8> {
    // The stem of "try" and "trying" is `tri`.
    let shared = word.bytes().take(SHARED_LETTERS.min(word.len().saturating_sub(1)));
    shared.enumerate().take_while(|it| *it != (2, b'y')).map(|it| it.1)
}

/// Words and phrases, each with a `T`. Each word is found in any of its forms.
#[derive(Default)]
pub struct StemMap<T>(PhraseMap<T>);

impl<T: Default> StemMap<T> {
    /// The value of a phrase, made if it has none.
    pub fn entry(&mut self, phrase: &str) -> &mut T {
        self.0.entry(&fold(phrase).split(' ').map(stem).collect::<String>())
    }

    /// The longest phrase or the word at a place: the index of the word after it, and its value.
    pub fn at(&self, words: &Words, at: usize) -> Option<(usize, &T)> {
        self.prefixes(words, at).last()
    }

    /// The same for every phrase that starts there, the shortest first.
    pub fn prefixes(&self, words: &Words, at: usize) -> impl Iterator<Item = (usize, &T)> {
        let mut key = String::new();
        let phrases = (at..words.len()).map_while(move |next| {
            let word = words.folded(next);
            self.0.has_prefix(key.bytes().chain(shared_letters(word))).then(|| {
                key.push_str(&stem(word));
                Some((next + 1, self.0.get(&key)?))
            })
        });
        phrases.flatten()
    }

    /// Whether it has a folded word.
    pub fn has(&self, word: &str) -> bool {
        self.0.has_prefix(shared_letters(word)) && self.0.get(&stem(word)).is_some()
    }
}

/// The vocabulary's groups of synonyms.
pub struct Synonyms {
    /// The phrases of each group, as they are written.
    pub groups: Vec<Vec<String>>,
    /// The phrases by their [`opening`]. Stemming is slow, and a contract asks for few of them.
    shelves: BTreeMap<[char; 2], Shelf>,
}

#[derive(Default)]
struct Shelf {
    /// The index of each phrase's group, and its own in there.
    phrases: Vec<(usize, usize)>,
    groups_of: OnceLock<StemMap<Vec<usize>>>,
}

/// The first two of some folded letters, which stemming leaves as they are.
fn opening(mut letters: impl Iterator<Item = char>) -> [char; 2] {
    std::array::from_fn(|_| letters.next().unwrap_or_default())
}

impl Synonyms {
    /// Those of a contract, read when they are first asked for.
    pub fn of(contract: &Contract) -> &Self {
        contract.compiled.get_or_init(|| {
            let members = |group: &String| group.split('=').map(|phrase| phrase.trim().to_owned()).collect();
            let groups: Vec<Vec<String>> =
                contract.vocabulary.list(List::Synonyms).iter().map(members).collect();
            let mut shelves = BTreeMap::<_, Shelf>::default();
            for (index, group) in groups.iter().enumerate() {
                for (at, phrase) in group.iter().enumerate() {
                    shelves.entry(opening(squeeze(phrase).chars())).or_default().phrases.push((index, at));
                }
            }
            Self { groups, shelves }
        })
    }

    /// The phrases that stand for all of a text.
    pub fn of_all(&self, text: &str) -> impl Iterator<Item = &str> {
        let words = Words::of(text);
        let groups = self.groups_at(&words, 0).filter(|(end, _)| *end == words.len());
        groups.into_iter().flat_map(|(_, groups)| groups).flat_map(|at| &self.groups[*at]).map(String::as_str)
    }

    /// The index of the word after the longest phrase at a place, and the phrases that stand for it.
    pub fn at(&self, words: &Words, at: usize) -> Option<(usize, impl Iterator<Item = &str>)> {
        let (end, groups) = self.groups_at(words, at)?;
        Some((end, groups.iter().flat_map(|group| &self.groups[*group]).map(String::as_str)))
    }

    /// The stems of a name's words and of all that stand for them.
    pub fn stems_for<'a>(&'a self, words: impl Iterator<Item = &'a str>) -> Vec<std::borrow::Cow<'a, str>> {
        words.flat_map(|word| self.of_all(word).chain([word])).map(stem).collect()
    }

    /// The phrases of the groups that open with one.
    pub fn headed_by<'a>(&'a self, phrase: &'a str) -> impl Iterator<Item = &'a str> {
        self.groups.iter().filter(move |group| group[0] == phrase).flatten().map(String::as_str)
    }

    /// The phrases that share a group with a word as it is written there.
    pub fn beside(&self, word: &str) -> StemMap<()> {
        let mut alike = StemMap::default();
        let groups = self.groups.iter().filter(|group| group.iter().any(|phrase| phrase == word));
        groups.flatten().for_each(|phrase| *alike.entry(phrase) = ());
        alike
    }

    fn groups_at(&self, words: &Words, at: usize) -> Option<(usize, &Vec<usize>)> {
        let letters = |end: usize| (at..end.min(words.len())).flat_map(|at| words.folded(at).chars());
        // A word of one letter may open a phrase, or be all of one.
        [at + 2, at + 1].into_iter().find_map(|end| {
            let shelf = self.shelves.get(&opening(letters(end)))?;
            let groups_of = shelf.groups_of.get_or_init(|| {
                let mut groups_of = StemMap::<Vec<usize>>::default();
                for &(group, at) in &shelf.phrases {
                    groups_of.entry(&self.groups[group][at]).push(group);
                }
                groups_of
            });
            groups_of.at(words, at)
        })
    }
}
