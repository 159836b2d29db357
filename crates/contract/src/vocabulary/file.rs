//! The format of a vocabulary file.

use std::collections::BTreeMap;
use std::fmt;

use fieldwright_core::vocabulary::{self, Concept, ConceptRole, Fit, List, Shape, UsualPlace, Vocabulary};
use fieldwright_core::words::nearest;
use fieldwright_core::{Error, ErrorKind, FieldType};
use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    concepts: BTreeMap<String, Entry>,
    #[serde(default)]
    lists: BTreeMap<String, Phrases>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Entry {
    types: Vec<FieldType>,
    shape: Option<Shape>,
    names: Phrases,
    specific: Phrases,
    usual: Phrases,
    fallback: Phrases,
    vague: Phrases,
    cues: Phrases,
    keys: Phrases,
    marks: Phrases,
    state_keys: Phrases,
    roles: Vec<ConceptRole>,
    places: Vec<UsualPlace>,
    sums: Phrases,
}

/// Phrases divided by commas, a list of those, or a map of those by language.
#[derive(Default)]
struct Phrases(vocabulary::Phrases);

impl<'de> Deserialize<'de> for Phrases {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut phrases = Self::default();
        DeserializeSeed::deserialize(&mut phrases, deserializer)?;
        Ok(phrases)
    }
}

/// Adds what it reads.
impl<'de> DeserializeSeed<'de> for &mut Phrases {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Phrases {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("phrases divided by commas, a list of phrases, or a map of phrases by language")
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.0.push(text);
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut languages: A) -> Result<(), A::Error> {
        while languages.next_key::<IgnoredAny>()?.is_some() {
            languages.next_value_seed(&mut *self)?;
        }
        Ok(())
    }
}

/// Adds a vocabulary file, and gives its warnings. A concept or a list that exists already gains the file's phrases.
pub fn extend(vocabulary: &mut Vocabulary, yaml: &str) -> Result<Vec<String>, Error> {
    let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
    add(vocabulary, serde_saphyr::from_str_with_options(yaml, options))
}

/// As [`extend`], and several times faster, for a file that is JSON.
pub fn extend_from_json(vocabulary: &mut Vocabulary, json: &str) -> Result<Vec<String>, Error> {
    add(vocabulary, serde_json::from_str(json))
}

fn add(vocabulary: &mut Vocabulary, file: Result<File, impl fmt::Display>) -> Result<Vec<String>, Error> {
    let file =
        file.map_err(|error| Error::new(ErrorKind::Contract, format!("in the vocabulary: {error}")))?;

    for (id, entry) in file.concepts {
        let at = vocabulary.concepts.iter().position(|concept| concept.id == id).unwrap_or_else(|| {
            vocabulary.concepts.push(Concept { id, ..Concept::default() });
            vocabulary.concepts.len() - 1
        });
        merge(&mut vocabulary.concepts[at], entry);
    }
    Ok(file
        .lists
        .into_iter()
        .filter_map(|(name, Phrases(phrases))| add_list(vocabulary, &name, phrases))
        .collect())
}

/// Names that contracts of format 1 may use, with the lists that each stands for.
const ALIASES: [(&str, &[List]); 10] = [
    ("byline_joiners", &[List::AndWords]),
    ("value_synonyms", &[List::Synonyms]),
    ("time_units", &[List::UnitWords]),
    // A court's seat never decided the law.
    ("court_words", &[]),
    // Ordinals are read as numbers are.
    ("anniversaries", &[]),
    ("property_units", &[List::UnitWords]),
    ("label_synonyms", &[List::Synonyms]),
    ("property_synonyms", &[List::Synonyms]),
    ("abbreviations", &[List::ShortForms, List::DottedWords]),
    ("salutations", &[List::FormsOfAddress, List::LetterOpenings]),
];

/// Gives a warning if no list has the name.
fn add_list(vocabulary: &mut Vocabulary, name: &str, phrases: vocabulary::Phrases) -> Option<String> {
    let of_state_keys = |concept: &&mut Concept| name.strip_suffix("_state_keys") == Some(&concept.id);
    if let Some((list, _)) = List::ALL.iter().find(|(_, known)| *known == name) {
        vocabulary.lists.entry(*list).or_default().append(phrases);
    } else if let Some((_, lists)) = ALIASES.iter().find(|(alias, _)| *alias == name) {
        lists.iter().for_each(|list| vocabulary.lists.entry(*list).or_default().append(phrases.clone()));
    } else if name == "word_families" {
        // Spaces part the words of these groups.
        let synonyms = vocabulary.lists.entry(List::Synonyms).or_default();
        phrases.iter().for_each(|family| synonyms.push(&family.replace(' ', " = ")));
    } else if let Some(kind @ ("invoice" | "credit_note")) = name.strip_suffix("_stems") {
        let synonyms = vocabulary.lists.entry(List::Synonyms).or_default();
        phrases.iter().for_each(|stem| synonyms.push(&format!("{} = {stem}", kind.replace('_', " "))));
    } else if let Some(concept) = vocabulary.concepts.iter_mut().find(of_state_keys) {
        concept.state_keys.extend(phrases.to_vec());
    } else {
        let nearest = nearest(name, List::ALL.iter().map(|(_, known)| *known));
        let hint = nearest.map(|known| format!("; did you mean `{known}`?")).unwrap_or_default();
        return Some(format!("the vocabulary's list `{name}` is unknown, and has no effect{hint}"));
    }
    None
}

fn merge(concept: &mut Concept, entry: Entry) {
    concept.types.extend(entry.types);
    concept.shape = entry.shape.or(concept.shape);
    concept.names.extend(entry.names.0.to_vec());
    let by_fit = [
        (entry.specific, Fit::Specific),
        (entry.usual, Fit::Usual),
        (entry.fallback, Fit::Fallback),
        (entry.vague, Fit::Vague),
        (entry.cues, Fit::Cue),
    ];
    concept.printed.extend(by_fit.map(|(Phrases(phrases), fit)| (fit, phrases)));
    concept.keys.extend(entry.keys.0.to_vec());
    concept.marks.extend(entry.marks.0.to_vec());
    concept.state_keys.extend(entry.state_keys.0.to_vec());
    concept.roles.extend(entry.roles);
    concept.places.extend(entry.places);
    concept.sums.extend(entry.sums.0.iter().map(terms));
}

/// `cash - change` gives `cash` added and `change` subtracted.
fn terms(sum: &str) -> Vec<(String, bool)> {
    let mut subtracted = false;
    let mut terms = Vec::new();
    for word in sum.split_whitespace() {
        match word {
            "+" | "-" => subtracted = word == "-",
            _ => terms.push((word.to_owned(), subtracted)),
        }
    }
    terms
}
