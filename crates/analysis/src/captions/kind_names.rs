//! The kinds of document that words name, in a title, a label or a contract's name.

use crate::prelude::*;

/// A name that opens a compound has so many: "Rechnungsnr".
const SHORTEST_OPENING: usize = 7;

pub struct KindNames {
    /// The first name of each kind, folded.
    pub kinds: Vec<String>,
    /// So many stand before the vocabulary's.
    own: usize,
    phrases: PhraseMap<Option<usize>>,
}

pub struct NamedKind {
    pub kind: usize,
    pub words: Range<usize>,
    pub is_in_compound: bool,
}

impl KindNames {
    /// The vocabulary's kinds, in its order.
    pub fn of(contract: &Contract) -> &Self {
        contract.compiled.get_or_init(|| Self::after(Vec::new(), contract))
    }

    /// Some kinds, and then the vocabulary's others.
    pub fn after(mut kinds: Vec<String>, contract: &Contract) -> Self {
        let (mut phrases, synonyms) = (PhraseMap::<Option<usize>>::default(), Synonyms::of(contract));
        // A kind's own name comes before another's synonym.
        kinds.iter().enumerate().for_each(|(kind, name)| *phrases.entry(name) = Some(kind));
        for (kind, name) in kinds.iter().enumerate() {
            synonyms.of_all(name).for_each(|phrase| _ = phrases.entry(phrase).get_or_insert(kind));
        }
        let own = kinds.len();
        for entry in contract.vocabulary.list(DocumentKinds) {
            let names = Vec::from_iter(entry.split('|').take(1).flat_map(|it| it.split('=')).map(str::trim));
            let same = names.iter().find_map(|name| phrases.entry(name).filter(|kind| *kind < own));
            let kind = same.unwrap_or(kinds.len());
            kinds.extend(same.is_none().then(|| fold(names[0])));
            for name in names.iter().copied().chain(synonyms.headed_by(names[0])) {
                phrases.entry(name).get_or_insert(kind);
            }
        }
        Self { kinds, own, phrases }
    }

    /// The longest name counts: "invoice reminder" names no invoice.
    pub fn named_in<'a>(&'a self, words: &'a Words) -> impl Iterator<Item = NamedKind> + 'a {
        let mut end = 0;
        (0..words.len()).filter_map(move |at| {
            let whole = self.phrases.at(words, at).and_then(|(after, kind)| Some((after, (*kind)?)));
            let (after, kind) = whole.or_else(|| Some((at + 1, self.in_compound(words.folded(at))?)))?;
            let is_new = at >= end;
            end = end.max(after);
            is_new.then_some(NamedKind { kind, words: at..after, is_in_compound: whole.is_none() })
        })
    }

    fn in_compound(&self, word: &str) -> Option<usize> {
        let openings =
            (SHORTEST_OPENING..word.len()).rev().filter_map(|end| self.phrases.get(word.get(..end)?));
        let parts = self.phrases.endings(word).map(|(_, kind)| kind).chain(openings);
        parts.flatten().copied().min_by_key(|it| *it >= self.own)
    }
}

impl<'a> super::Captions<'a> {
    /// The first name of each kind that a text names.
    pub fn kinds_in(&self, text: &str) -> Vec<&'a str> {
        let names = KindNames::of(self.contract);
        names.named_in(&Words::of(text)).map(|it| names.kinds[it.kind].as_str()).collect()
    }
}
