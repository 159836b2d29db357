//! The single words of each field's name and description, with their stems and synonyms.

use fieldwright_core::vocabulary::{List, Vocabulary};
use fieldwright_core::words::{PhraseMap, Words, fold, fold_name};
use fieldwright_core::{Contract, Field, FieldId};

/// A name has at most this many words that count.
const MOST_NAME_WORDS: usize = 8;
/// A word of more letters is no short form.
pub(crate) const LONGEST_SHORT_FORM: usize = 5;

/// The lists of words that a label cannot leave out.
const ESSENTIAL: [List; 4] = [List::StartWords, List::EndWords, List::DistancingWords, List::SumWords];

/// What a word is to a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum WordRole {
    /// It stands for the words of the name that have these bits.
    Name(u8),
    /// It is a synonym of those words.
    Like(u8),
    /// It is the first letters of such a word: "Sched.".
    Short(u8),
    /// It is the noun that the description opens with.
    Topic,
    Described,
    /// It names the value's unit.
    Unit,
    /// It names the value's type.
    Filler,
}

/// The words of a field's name that a label must account for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct NameWords {
    pub all: u8,
    /// The last of them: what the value is.
    pub noun: u8,
    /// Those that a label cannot leave out: "end", "previous".
    pub essential: u8,
    /// The name says only what type the value has: `amount`, `value`.
    pub is_generic: bool,
    pub has_unit: bool,
}

pub(crate) struct Senses {
    roles: PhraseMap<Vec<(FieldId, WordRole)>>,
    /// By [`FieldId::index`].
    pub names: Vec<NameWords>,
}

/// Takes off the English endings in which a label and a name differ: "Collected" and `collection`.
fn stem(word: &str) -> &str {
    const ENDINGS: [&[&str]; 3] = [&["ies", "s"], &["ation", "ment", "ion", "ing", "ed", "al"], &["e", "y"]];
    let stem = ENDINGS.iter().fold(word, |word, endings| {
        let cut = |ending: &&str| {
            word.strip_suffix(*ending).filter(|rest| {
                rest.len() >= 3 + usize::from(!["s", "e", "y", "ing", "ed"].contains(ending))
                    && !word.ends_with("ss")
            })
        };
        endings.iter().find_map(cut).unwrap_or(word)
    });
    match stem.as_bytes() {
        [.., one, other] if one == other && one.is_ascii() && stem.len() > 4 => &stem[..stem.len() - 1],
        _ => stem,
    }
}

impl Senses {
    pub fn new(contract: &Contract) -> Self {
        let vocabulary = &*contract.vocabulary;
        let groups: Vec<Vec<&str>> =
            vocabulary.list(List::LabelSynonyms).iter().map(|group| group.split(" = ").collect()).collect();
        let mut synonyms = PhraseMap::<Vec<usize>>::default();
        for (index, group) in groups.iter().enumerate() {
            group.iter().for_each(|phrase| synonyms.entry(key(phrase)).push(index));
        }
        let mut senses = Self { roles: PhraseMap::default(), names: Vec::new() };
        for field in &contract.fields {
            let name = senses.add_field(field, vocabulary, &groups, &synonyms);
            senses.names.push(name);
        }
        senses
    }

    fn add_field(
        &mut self,
        field: &Field,
        vocabulary: &Vocabulary,
        groups: &[Vec<&str>],
        synonyms: &PhraseMap<Vec<usize>>,
    ) -> NameWords {
        let is_in = |lists: &[List], word: &str| vocabulary.has(lists, word);
        let is_filler = |word: &str| {
            (is_in(&[List::TypeWords, List::TypePrefixes, List::GenericWords, List::FillerWords], word)
                || is_in(&[List::TypeWords], word.trim_end_matches('s')))
                && !is_in(&ESSENTIAL, word)
        };
        let mut add = |phrase: &str, role: WordRole| self.roles.entry(key(phrase)).push((field.id, role));
        let mut add_with_synonyms = |words: &Words, at: usize, role_of: &dyn Fn(usize) -> WordRole| {
            add(words.folded(at), role_of(at + 1));
            if let Some((end, found)) = look_up(synonyms, words, at) {
                found.iter().flat_map(|group| &groups[*group]).for_each(|phrase| {
                    add(
                        phrase,
                        if let WordRole::Name(bits) = role_of(end) {
                            WordRole::Like(bits)
                        } else {
                            role_of(end)
                        },
                    )
                });
            }
            if let WordRole::Name(bits) = role_of(at + 1) {
                let starts = (4..=LONGEST_SHORT_FORM)
                    .filter(|length| words.folded(at).len() > length + 2)
                    .filter_map(|length| words.folded(at).get(..length));
                starts.for_each(|start| add(start, WordRole::Short(bits)));
            }
        };
        let words = Words::of(&fold_name(&field.name));
        let count = words.len().min(MOST_NAME_WORDS);
        let has_own_words = (0..count).any(|at| !is_filler(words.folded(at)));
        let mut name = NameWords { is_generic: !has_own_words, ..NameWords::default() };
        for at in 0..count {
            let word = words.folded(at);
            if has_own_words && is_filler(word) {
                name.has_unit |= is_in(&[List::UnitWords], word);
                add_with_synonyms(&Words::of(word), 0, &|_| {
                    if is_in(&[List::UnitWords], word) { WordRole::Unit } else { WordRole::Filler }
                });
                continue;
            }
            add_with_synonyms(&words, at, &|end| {
                WordRole::Name((at..end.min(count)).fold(0, |bits, at| bits | 1 << at))
            });
            (name.all, name.noun) = (name.all | 1 << at, 1 << at);
            name.essential |= u8::from(is_in(&ESSENTIAL, word)) << at;
        }
        let description = fold(field.description.as_deref().or(field.title.as_deref()).unwrap_or_default());
        let said: Vec<&str> = description
            .split(' ')
            .take_while(|word| {
                !is_in(&[List::NegationWords, List::WithTaxWords, List::WithoutTaxWords], word)
            })
            .take(24)
            .collect();
        let opening = said
            .iter()
            .skip_while(|word| is_in(&[List::FillerWords], word))
            .take_while(|word| !is_in(&[List::FillerWords], word));
        // In "Student loan deduction" for `student_loan`, the last word is only what the field is a kind of.
        let repeats_name = opening
            .clone()
            .any(|word| (0..count).any(|at| words.folded(at) == *word && name.all & 1 << at != 0));
        let topic =
            opening.filter(|word| !repeats_name && !word.ends_with("ed") && !word.ends_with("ing")).last();
        for word in said.iter().filter(|word| {
            word.len() > 1 && !is_filler(word) && !is_in(&[List::FillerWords, List::GenericWords], word)
        }) {
            add(word, if topic == Some(word) { WordRole::Topic } else { WordRole::Described });
        }
        name
    }

    /// The fields that the word or phrase at a place speaks of, and the index of the word after it.
    pub fn at(&self, words: &Words, at: usize) -> Option<(usize, &[(FieldId, WordRole)])> {
        look_up(&self.roles, words, at).map(|(end, roles)| (end, roles.as_slice()))
    }
}

/// A phrase is looked up as written, and a word by its stem.
fn key(phrase: &str) -> &str {
    if phrase.contains(' ') { phrase } else { stem(phrase) }
}

fn look_up<'a, T>(map: &'a PhraseMap<T>, words: &Words, at: usize) -> Option<(usize, &'a T)> {
    let phrase = map.longest(words, at..words.len()).filter(|(end, _)| *end > at + 1);
    phrase.or_else(|| Some((at + 1, map.get(stem(words.folded(at))).or_else(|| map.get(words.folded(at)))?)))
}
