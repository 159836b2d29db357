//! Finds known phrases in text, whatever their case, accents, spacing and punctuation.

use std::ops::Range;

use super::{fold_name, push_folded};

/// A text's words, folded once so that many phrase sets can look at them.
#[derive(Clone, Debug, Default)]
pub struct Words {
    letters: String,
    words: Vec<Word>,
}

#[derive(Clone, Copy, Debug)]
struct Word {
    start: u32,
    end: u32,
    /// Its folded letters start where those of the word before end.
    folded_end: u32,
}

impl Words {
    /// The words of `text`.
    pub fn of(text: &str) -> Self {
        let mut words = Self::default();
        words.append(text, 0);
        words
    }

    /// As [`Self::of`], and a change of case parts words too: `salePrice`. They have no places in the name.
    pub fn of_name(name: &str) -> Self {
        Self::of(&fold_name(name))
    }

    /// Adds the words of `text`, which stands at `offset`: each run of letters or of digits, and
    /// each `#` or `%`.
    pub fn append(&mut self, text: &str, offset: usize) {
        let folded_from = self.letters.len();
        self.letters.reserve(text.len());
        self.words.reserve(text.len() / 5);
        let (bytes, mut at, mut class) = (text.as_bytes(), 0, Class::Gap);
        while let Some(first) = bytes.get(at) {
            let (start, previous) = (at, class);
            at += 1;
            match BYTE_CLASSES[usize::from(*first)] {
                Some(Class::Gap) => {
                    class = Class::Gap;
                    continue;
                }
                Some(ascii) => {
                    class = ascii;
                    let is_alike = |next: &u8| BYTE_CLASSES[usize::from(*next)] == Some(class);
                    while class != Class::Sign && bytes.get(at).is_some_and(is_alike) {
                        at += 1;
                    }
                    self.letters.push_str(&text[start..at]);
                }
                None => {
                    let Some(letter) = text[start..].chars().next() else { break };
                    (class, at) = (Class::of(letter), start + letter.len_utf8());
                    if class == Class::Gap {
                        continue;
                    }
                    push_folded(letter, &mut self.letters);
                }
            }
            let (end, folded_end) = ((offset + at) as u32, self.letters.len() as u32);
            match self.words.last_mut() {
                Some(word) if class == previous && class != Class::Sign => {
                    (word.end, word.folded_end) = (end, folded_end)
                }
                _ => self.words.push(Word { start: (offset + start) as u32, end, folded_end }),
            }
        }
        self.letters[folded_from..].make_ascii_lowercase();
    }

    /// Forgets the words and keeps the memory.
    pub fn clear(&mut self) {
        self.letters.clear();
        self.words.clear();
    }

    /// How many words there are.
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// A word in lower case and without accents.
    #[inline]
    pub fn folded(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.words[before].folded_end);
        &self.letters[start as usize..self.words[index].folded_end as usize]
    }

    /// The folded letters of the words from one on.
    pub fn letters_from(&self, index: usize) -> &str {
        &self.letters[index.checked_sub(1).map_or(0, |before| self.words[before].folded_end) as usize..]
    }

    /// Whether a word is digits.
    #[inline]
    pub fn is_number(&self, index: usize) -> bool {
        self.folded_bytes(index).first().is_some_and(u8::is_ascii_digit)
    }

    #[inline]
    fn folded_bytes(&self, index: usize) -> &[u8] {
        let start = index.checked_sub(1).map_or(0, |before| self.words[before].folded_end);
        &self.letters.as_bytes()[start as usize..self.words[index].folded_end as usize]
    }

    /// Where a word stands.
    #[inline]
    pub fn range(&self, index: usize) -> Range<usize> {
        self.words[index].start as usize..self.words[index].end as usize
    }

    /// The index of the first word that starts at or after `offset`.
    pub fn index_from(&self, offset: usize) -> usize {
        self.words.partition_point(|word| (word.start as usize) < offset)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Letter,
    Digit,
    Sign,
    Gap,
}

/// The class of each ASCII byte.
static BYTE_CLASSES: [Option<Class>; 256] = {
    let (mut classes, mut byte) = ([None; 256], 0);
    while byte < 128 {
        classes[byte as usize] = Some(match byte {
            b'a'..=b'z' | b'A'..=b'Z' => Class::Letter,
            b'0'..=b'9' => Class::Digit,
            b'#' | b'%' => Class::Sign,
            _ => Class::Gap,
        });
        byte += 1;
    }
    classes
};

impl Class {
    #[inline]
    fn of(letter: char) -> Self {
        match BYTE_CLASSES.get(letter as usize) {
            Some(Some(class)) => *class,
            // The ordinal sign of "Nº" is typed as a degree sign just as often.
            _ if letter.is_alphabetic() && letter != 'º' => Class::Letter,
            _ => Class::Gap,
        }
    }
}

/// Phrases, each with a `T`. A match starts and ends at a word's edge and ignores the edges in
/// between, so that "Sub total" finds "Subtotal".
#[derive(Clone, Debug)]
pub struct PhraseMap<T> {
    /// The nodes after one byte, then after two, by [`slot`]; deeper ones hang from these.
    shallow: Vec<u32>,
    nodes: Vec<Node>,
    values: Vec<T>,
}

/// The start of some phrases of one [`PhraseMap`]; by default, of all.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prefix(u32);

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    byte: u8,
    /// A bit for the low bits of each child's byte, so that a miss need not visit them all.
    child_bits: u16,
    child: u32,
    sibling: u32,
    /// One more than the index of its value.
    value: u32,
}

const LETTERS: usize = 26;
/// In bytes.
const LONGEST_PHRASE: usize = 80;

/// The place in the table of the child that the root or a node just below it has for a letter.
#[inline]
fn slot(node: u32, byte: u8) -> Option<usize> {
    (node as usize <= LETTERS && byte.is_ascii_lowercase())
        .then(|| node as usize * LETTERS + usize::from(byte - b'a'))
}

impl<T> Default for PhraseMap<T> {
    fn default() -> Self {
        let mut shallow = vec![0; (LETTERS + 1) * LETTERS];
        (0..LETTERS).for_each(|letter| shallow[letter] = letter as u32 + 1);
        Self { shallow, nodes: vec![Node::default(); LETTERS + 1], values: Vec::new() }
    }
}

impl<T> PhraseMap<T> {
    /// The value of `phrase`, which is added if it is new.
    pub fn entry(&mut self, phrase: &str) -> &mut T
    where
        T: Default,
    {
        let end = self.extend(Prefix::default(), phrase);
        self.entry_at(end)
    }

    /// Adds `more` after a prefix, so that phrases which start alike need not be walked from the start.
    pub fn extend(&mut self, Prefix(mut node): Prefix, more: &str) -> Prefix {
        let mut folded = String::new();
        for letter in more.chars().filter(|letter| Class::of(*letter) != Class::Gap) {
            if letter.is_ascii() {
                node = self.grow(node, letter.to_ascii_lowercase() as u8);
            } else {
                folded.clear();
                push_folded(letter, &mut folded);
                node = folded.bytes().fold(node, |node, byte| self.grow(node, byte));
            }
        }
        Prefix(node)
    }

    /// The value of the phrase that ends with a prefix, which is added if it is new.
    pub fn entry_at(&mut self, Prefix(node): Prefix) -> &mut T
    where
        T: Default,
    {
        if self.nodes[node as usize].value == 0 {
            self.values.push(T::default());
            self.nodes[node as usize].value = self.values.len() as u32;
        }
        &mut self.values[self.nodes[node as usize].value as usize - 1]
    }

    /// The longest phrase that starts `within`: the index of the word after it, and its value.
    pub fn longest(&self, words: &Words, within: Range<usize>) -> Option<(usize, &T)> {
        self.prefixes(words, within).last()
    }

    /// The longest phrase that starts at a word.
    pub fn at(&self, words: &Words, at: usize) -> Option<(usize, &T)> {
        self.longest(words, at..words.len())
    }

    /// The value of one word.
    pub fn word(&self, words: &Words, at: usize) -> Option<&T> {
        self.exact(words, at..at + 1)
    }

    /// Every phrase that starts `within`, the shortest first.
    pub fn prefixes<'a>(
        &'a self,
        words: &Words,
        within: Range<usize>,
    ) -> impl Iterator<Item = (usize, &'a T)> {
        let nodes = within.scan(0, |node, index| {
            *node = words.folded_bytes(index).iter().try_fold(*node, |node, byte| self.step(node, *byte))?;
            Some((index + 1, *node))
        });
        nodes.filter_map(|(end, node)| {
            Some((end, &self.values[self.nodes[node as usize].value.checked_sub(1)? as usize]))
        })
    }

    /// The value of the phrase that is exactly the words `within`.
    pub fn exact(&self, words: &Words, within: Range<usize>) -> Option<&T> {
        let end = within.end;
        self.longest(words, within).filter(|(after, _)| *after == end).map(|(_, value)| value)
    }

    /// Where the longest phrase that opens `text` ends.
    pub fn opening(&self, text: &str) -> Option<usize> {
        let words = self.words_if_it_may_open(&text[..text.floor_char_boundary(LONGEST_PHRASE)])?;
        self.longest(&words, 0..words.len()).map(|(after, _)| words.range(after - 1).end)
    }

    /// Whether a phrase opens `text`.
    pub fn opens(&self, text: &str) -> bool {
        self.opening(text).is_some()
    }

    /// Whether all of `text` is one phrase.
    pub fn is_all_of(&self, text: &str) -> bool {
        self.of_all(text).is_some()
    }

    /// The value of the phrase that is all of a text.
    pub fn of_all(&self, text: &str) -> Option<&T> {
        let words = self.words_if_it_may_open(text)?;
        self.exact(&words, 0..words.len())
    }

    /// Most texts differ from every phrase in their first letters, and need not be cut into words.
    fn words_if_it_may_open(&self, text: &str) -> Option<Words> {
        let letters = text.bytes().take_while(u8::is_ascii_alphabetic).map(|it| it.to_ascii_lowercase());
        self.has_prefix(letters).then(|| Words::of(text))
    }

    /// Whether `text` holds a phrase.
    pub fn is_in(&self, text: &str) -> bool {
        let words = Words::of(text);
        (0..words.len()).any(|start| self.longest(&words, start..words.len()).is_some())
    }

    /// The phrases that end a folded compound word, the longest first: a "Mietrechnung" is a "Rechnung", and
    /// a "border" no "order".
    pub fn endings<'a, 'w>(&'a self, word: &'w str) -> impl Iterator<Item = (&'w str, &'a T)> {
        const SHORTEST_PART: usize = 4;
        let endings =
            (SHORTEST_PART..=word.len().saturating_sub(SHORTEST_PART)).filter_map(|at| word.get(at..));
        endings.filter_map(|ending| Some((ending, self.get(ending)?)))
    }

    /// The values, in the order in which their phrases were added.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// As [`values`](Self::values).
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// Whether some phrase starts with these folded letters.
    pub fn has_prefix(&self, mut folded: impl Iterator<Item = u8>) -> bool {
        folded.try_fold(0, |node, byte| self.step(node, byte)).is_some()
    }

    /// The value of a phrase that is folded already.
    pub fn get(&self, folded: &str) -> Option<&T> {
        let node = folded.bytes().try_fold(0, |node, byte| self.step(node, byte))?;
        self.values.get(self.nodes[node as usize].value.checked_sub(1)? as usize)
    }

    #[inline]
    fn step(&self, node: u32, byte: u8) -> Option<u32> {
        if let Some(slot) = slot(node, byte) {
            return Some(self.shallow[slot]).filter(|next| *next != 0);
        }
        let Node { child: mut next, child_bits, .. } = self.nodes[node as usize];
        if child_bits & 1 << (byte & 15) == 0 {
            return None;
        }
        while next != 0 && self.nodes[next as usize].byte != byte {
            next = self.nodes[next as usize].sibling;
        }
        (next != 0).then_some(next)
    }

    #[inline]
    fn grow(&mut self, node: u32, byte: u8) -> u32 {
        self.step(node, byte).unwrap_or_else(|| {
            let added = self.nodes.len() as u32;
            self.nodes[node as usize].child_bits |= 1 << (byte & 15);
            let link = match slot(node, byte) {
                Some(slot) => &mut self.shallow[slot],
                None => &mut self.nodes[node as usize].child,
            };
            let sibling = std::mem::replace(link, added);
            self.nodes.push(Node { byte, sibling, ..Node::default() });
            added
        })
    }
}

impl<'a> FromIterator<&'a String> for PhraseMap<()> {
    fn from_iter<I: IntoIterator<Item = &'a String>>(phrases: I) -> Self {
        let mut set = Self::default();
        phrases.into_iter().for_each(|phrase| *set.entry(phrase) = ());
        set
    }
}
