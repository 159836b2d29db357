//! Spells a label in each way that its words are shortened.

use fieldwright_core::vocabulary::Vocabulary;
use fieldwright_core::words::{PhraseMap, Prefix};
use rustc_hash::FxHashMap;

use crate::lexicon::Entry;

pub(crate) struct Abbreviations<'a> {
    words: FxHashMap<&'a str, Vec<&'a str>>,
    endings: Vec<(&'a str, &'a str)>,
}

impl<'a> Abbreviations<'a> {
    /// A longer label has too many spellings, and documents do not shorten it.
    const MOST_WORDS: usize = 5;

    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        let mut abbreviations = Self { words: FxHashMap::default(), endings: Vec::new() };
        for (long, short) in vocabulary.list("abbreviations").iter().filter_map(|pair| pair.split_once('=')) {
            match long.strip_prefix('-') {
                Some(ending) => abbreviations.endings.push((ending, short)),
                None => abbreviations.words.entry(long).or_default().push(short),
            }
        }
        abbreviations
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
