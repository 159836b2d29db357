//! Spells a label in each way that its words are shortened.

use rustc_hash::FxHashMap;

use super::{PhraseMap, Prefix};
use crate::vocabulary::{List, Vocabulary};

/// A longer label has too many spellings, and documents do not shorten it.
const MOST_WORDS: usize = 5;

/// The vocabulary's short forms: "qty" for "quantity", and "nr" for the "nummer" that ends a compound.
pub struct ShortForms<'a> {
    words: FxHashMap<&'a str, Vec<&'a str>>,
    endings: Vec<(&'a str, &'a str)>,
}

impl<'a> ShortForms<'a> {
    /// Reads them from a vocabulary.
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        let mut short_forms = Self { words: FxHashMap::default(), endings: Vec::new() };
        for (long, short) in vocabulary.list(List::ShortForms).iter().filter_map(|pair| pair.split_once('='))
        {
            match long.strip_prefix('-') {
                Some(ending) => short_forms.endings.push((ending, short)),
                None => short_forms.words.entry(long).or_default().push(short),
            }
        }
        short_forms
    }

    /// Marks the entry of each spelling of a label.
    pub fn each_form<T: Default>(&self, label: &str, labels: &mut PhraseMap<T>, mark: &dyn Fn(&mut T)) {
        if is_long(label) {
            return mark(labels.entry(label));
        }
        self.complete(Prefix::default(), label, labels, mark);
    }

    /// The shortened spellings of a label, without spaces, that use only the short forms which are allowed.
    pub fn of(&self, label: &str, is_allowed: impl Fn(&str) -> bool) -> Vec<String> {
        let mut forms = vec![String::new()];
        for word in label.split(' ').filter(|_| !is_long(label)) {
            let spellings = self.spellings(word).filter(|(_, short)| short.is_empty() || is_allowed(short));
            let longer = |(stem, short)| forms.iter().map(move |form| [form.as_str(), stem, short].concat());
            forms = spellings.flat_map(longer).collect();
        }
        forms.split_off(1)
    }

    /// A word and then each of its short forms, as what is kept of it and what follows that.
    fn spellings<'w>(&self, word: &'w str) -> impl Iterator<Item = (&'w str, &'a str)> {
        let whole = self.words.get(word).into_iter().flatten().map(|short| ("", *short));
        let ending = self.endings.iter().filter_map(|(long, short)| Some((word.strip_suffix(long)?, *short)));
        [(word, "")].into_iter().chain(whole).chain(ending)
    }

    fn complete<T: Default>(
        &self,
        form: Prefix,
        rest: &str,
        labels: &mut PhraseMap<T>,
        mark: &dyn Fn(&mut T),
    ) {
        if rest.is_empty() {
            return mark(labels.entry_at(form));
        }
        let space = rest.bytes().position(|byte| byte == b' ');
        let (word, rest) = space.map_or((rest, ""), |space| (&rest[..space], &rest[space + 1..]));
        for (stem, short) in self.spellings(word) {
            let form = labels.extend(form, stem);
            self.complete(labels.extend(form, short), rest, labels, mark);
        }
    }
}

fn is_long(label: &str) -> bool {
    label.bytes().filter(|byte| *byte == b' ').count() >= MOST_WORDS
}
