//! Spells a label in each way that its words are shortened.

use fieldwright_core::vocabulary::{List, Vocabulary};
use fieldwright_core::words::{PhraseMap, Prefix};
use rustc_hash::FxHashMap;

use super::lexicon::Entry;

pub struct ShortForms<'a> {
    words: FxHashMap<&'a str, Vec<&'a str>>,
    endings: Vec<(&'a str, &'a str)>,
}

impl<'a> ShortForms<'a> {
    /// A longer label has too many spellings, and documents do not shorten it.
    const MOST_WORDS: usize = 5;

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

    pub fn each_form(&self, label: &str, labels: &mut PhraseMap<Entry>, mark: &dyn Fn(&mut Entry)) {
        if label.bytes().filter(|byte| *byte == b' ').count() >= Self::MOST_WORDS {
            return mark(labels.entry(label));
        }
        self.complete(Prefix::default(), label, labels, mark);
    }

    fn complete(&self, form: Prefix, rest: &str, labels: &mut PhraseMap<Entry>, mark: &dyn Fn(&mut Entry)) {
        if rest.is_empty() {
            return mark(labels.entry_at(form));
        }
        let space = rest.bytes().position(|byte| byte == b' ');
        let (word, rest) = space.map_or((rest, ""), |space| (&rest[..space], &rest[space + 1..]));
        let mut spell = |stem, ending| {
            let form = labels.extend(form, stem);
            self.complete(labels.extend(form, ending), rest, labels, mark);
        };
        spell(word, "");
        self.words.get(word).into_iter().flatten().for_each(|short| spell("", short));
        for (long, short) in &self.endings {
            word.strip_suffix(long).into_iter().for_each(|stem| spell(stem, short));
        }
    }
}
