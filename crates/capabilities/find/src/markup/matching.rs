//! Decides how well a path of properties fits a field.
//!
//! Every word of the field's name must be found along the path, and every word of the path's last
//! property in the field, unless it goes without saying.

use fieldwright_core::words::squeeze;
use fieldwright_core::{Contract, Field, FieldType};

use super::thesaurus::{Term, TermKind, Thesaurus};

/// One property on the way from an item to a value.
#[derive(Clone)]
pub(super) struct Segment {
    /// Without case or punctuation.
    pub key: String,
    pub terms: Vec<Term>,
    pub is_container: bool,
    pub is_universal: bool,
    /// Whether its first word says what it is.
    has_noun_first: bool,
}

impl Segment {
    pub(super) fn new(key: &str, thesaurus: &Thesaurus) -> Self {
        let squeezed = squeeze(key);
        let (is_container, is_universal) =
            (thesaurus.containers.contains(&squeezed), thesaurus.universal.contains(&squeezed));
        let terms = thesaurus.terms(key);
        let has_noun_first =
            key.contains("Of") || terms.first().is_some_and(|first| first.is(TermKind::Temporal));
        Self { key: squeezed, terms, is_container, is_universal, has_noun_first }
    }

    /// The words that say what it is: the last of `priceCurrency`, and either of `countryOfOrigin`.
    fn nouns(&self) -> impl Iterator<Item = &Term> {
        let last = self.terms.iter().rfind(|term| !term.is(TermKind::Filler));
        last.into_iter().chain(self.terms.first().filter(|_| self.has_noun_first))
    }
}

/// How well a path fits, the best first. The numbers order fits of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PathFit {
    /// At this depth.
    Exact(usize),
    ConceptKey(usize),
    Words(usize),
    LooseConceptKey(usize),
    Loose(usize),
    Described(usize),
}

impl PathFit {
    pub(super) fn is_loose(self) -> bool {
        matches!(self, PathFit::LooseConceptKey(_) | PathFit::Loose(_) | PathFit::Described(_))
    }
}

/// What the words that pad a match cost it.
const SYNONYM: usize = 2;
const UNSAID: usize = 1;
const LEFT_OVER: usize = 6;
const LEVEL: usize = 1;

/// One field's words.
pub(super) struct FieldTerms {
    key: String,
    /// Its name, title and declared labels.
    names: Vec<Vec<Term>>,
    /// A whole number called `reviews` is their count, before it is anything else.
    counted: Option<Vec<Term>>,
    /// What its description calls it.
    paraphrases: Vec<Vec<Term>>,
    description: Vec<Term>,
    concept_keys: Vec<ConceptKey>,
    kind: FieldType,
    pub unit: Option<Term>,
}

struct ConceptKey {
    /// The ending of the item's type, for a key such as `Article.headline`; `Meta` stands for the meta tags.
    of_type: Option<String>,
    path: String,
    is_loose: bool,
}

impl FieldTerms {
    pub(super) fn new(contract: &Contract, field: &Field, thesaurus: &Thesaurus) -> Self {
        // A member of an object is called by its path, and that of a list's item by its name.
        let own_path = field.path.rsplit("[].").next().unwrap_or_default();
        let written =
            [own_path].into_iter().chain(field.title.as_deref().filter(|_| !own_path.contains('.')));
        let written = written.chain(field.labels.iter().map(String::as_str));
        let names: Vec<_> = written.map(|name| thesaurus.terms(name)).collect();
        let text = field.description.as_deref().unwrap_or_default();
        let clause = thesaurus.terms(text.split([',', ';', '.', '(', ':']).next().unwrap_or_default());
        let says_little =
            |term: &&Term| term.is(TermKind::Joint) || term.is(TermKind::Form) || term.is(TermKind::Count);
        let noun = clause.iter().skip_while(says_little).take_while(|term| !term.is(TermKind::Joint));
        let content = clause.iter().filter(|term| !term.is(TermKind::Joint));
        // "Price before the discount" does not make `original_price` the price.
        let adds_to_name = |words: &Vec<Term>| {
            words.iter().any(|word| {
                !word.is_among(&names[0]) && !word.is(TermKind::Temporal) && !word.is(TermKind::Filler)
            }) && names[0].iter().all(|word| !word.is(TermKind::Qualifier) || word.is_among(words))
        };
        let paraphrases =
            [noun.cloned().collect(), content.cloned().collect()].into_iter().filter(adds_to_name).collect();
        let concept = contract.concept(field).filter(|_| !own_path.contains('.'));
        let concept_keys = concept.iter().flat_map(|concept| &concept.keys).map(|key| {
            let typed = key.split_once('.').filter(|(first, _)| first.starts_with(char::is_uppercase));
            let path = squeeze(typed.map_or(key, |(_, rest)| rest));
            ConceptKey { of_type: typed.map(|(first, _)| squeeze(first)), path, is_loose: key.ends_with('?') }
        });
        let description = thesaurus.terms(text);
        let unit = description.iter().chain(&names[0]).rfind(|term| term.is(TermKind::Unit));
        Self {
            key: squeeze(own_path),
            unit: unit.filter(|_| field.kind.is_numeric()).cloned(),
            counted: (field.kind == FieldType::Integer && own_path.ends_with('s'))
                .then(|| thesaurus.terms(&format!("{own_path} count"))),
            paraphrases,
            names,
            description,
            concept_keys: concept_keys.collect(),
            kind: field.kind,
        }
    }

    /// Whether a path through this property could fit.
    pub(super) fn may_pass(&self, segment: &Segment) -> bool {
        let mut names = self.names.iter().chain(&self.paraphrases);
        names.any(|name| shares_word(name, &segment.terms))
            || self.concept_keys.iter().any(|key| key.path.contains(&segment.key))
    }

    /// Whether the field is called by the item's type alone, as `recipe` or `movies` is.
    pub(super) fn is_called(&self, subject: &[Term]) -> bool {
        let mut words = self.names[0]
            .iter()
            .filter(|word| !word.is(TermKind::Form) && !word.is(TermKind::Filler))
            .peekable();
        words.peek().is_some() && words.all(|word| word.is_among(subject))
    }

    /// How a meta tag fits by the vocabulary.
    pub(super) fn tag_fit(&self, tag: &str) -> Option<PathFit> {
        let rank = self
            .concept_keys
            .iter()
            .position(|key| key.of_type.as_deref() == Some("meta") && key.path == tag)?;
        Some(self.concept_keys[rank].fit(rank))
    }

    /// `subject` are the words of the item's type and of the contract's name, which go without saying.
    pub(super) fn fit(&self, path: &[Segment], types: &[String], subject: &[Term]) -> Option<PathFit> {
        let (last, above) = path.split_last()?;
        if last.key == self.key && above.iter().all(|segment| segment.is_container && !last.is_universal) {
            return Some(PathFit::Exact(above.len()));
        }
        let by_key = self.concept_keys.iter().enumerate().filter(|(_, key)| key.fits(path, types));
        let by_key = by_key.map(|(rank, key)| key.fit(rank));
        let by_name = self.names.iter().filter_map(|name| {
            Some(self.cost(name, path, subject)? + usize::from(self.counted.is_some()) * 3)
        });
        let by_name = by_name.chain(self.counted.iter().filter_map(|name| self.cost(name, path, subject)));
        let by_name = by_name
            .map(|cost| if cost < LEFT_OVER * 2 { PathFit::Words(cost) } else { PathFit::Loose(cost) });
        let by_description = self.paraphrases.iter().filter_map(|words| self.cost(words, path, subject));
        // The vocabulary knows better than words do, also when it knows that a key fits only loosely.
        by_key.min().or_else(|| by_name.chain(by_description.map(PathFit::Described)).min())
    }

    fn cost(&self, name: &[Term], path: &[Segment], subject: &[Term]) -> Option<usize> {
        let (last, above) = path.split_last()?;
        // `recipe_name` does not name `recipeInstructions` by the word that all of a recipe's properties may have.
        let is_named = |segment: &Segment| {
            let has_prefix =
                segment.terms.len() > 1 && subject.iter().any(|word| word.equals(&segment.terms[0]));
            shares_word(name, &segment.terms[usize::from(has_prefix)..])
        };
        let says_it = last.terms.iter().any(|term| !term.is(TermKind::Filler) && term.is_among(name));
        let is_reached = above.iter().all(|segment| segment.is_container || is_named(segment));
        if !says_it
            || !is_reached
            || (last.is_universal && above.last().is_some_and(|owner| !is_named(owner)))
        {
            return None;
        }
        let mut cost = above.len() * LEVEL;
        for word in name {
            let on_path = || path.iter().flat_map(|segment| &segment.terms);
            cost += match () {
                _ if on_path().any(|term| term.equals(word)) => 0,
                _ if on_path().any(|term| term.is_close_to(word)) => SYNONYM - 1,
                _ if on_path().any(|term| term.means(word)) => SYNONYM,
                _ if word.is(TermKind::Filler) || word.is(TermKind::Form) || word.is_among(subject) => UNSAID,
                _ if self.implies(word) && !word.is(TermKind::Count) => UNSAID,
                _ => return None,
            };
        }
        let is_unsaid = |term: &Term| {
            term.is(TermKind::Filler)
                || self.implies(term)
                || subject
                    .iter()
                    .chain(above.iter().flat_map(|segment| &segment.terms))
                    .any(|word| word.equals(term))
        };
        let is_said = |noun: &Term| noun.is_among(name) || is_unsaid(noun);
        if !last.nouns().any(is_said) {
            return None;
        }
        for term in last.terms.iter().filter(|term| !term.is_among(name)) {
            cost += match () {
                _ if is_unsaid(term) => UNSAID + usize::from(term.is(TermKind::Count)) * SYNONYM,

                _ if term.is_among(&self.description) => LEFT_OVER,
                _ if term.is(TermKind::Qualifier) => return None,
                _ => LEFT_OVER * 2,
            };
        }
        Some(cost)
    }

    /// Whether the field's type says it already.
    fn implies(&self, term: &Term) -> bool {
        use FieldType::{Date, DateTime, Duration, Integer, Time};
        let is_timed = matches!(self.kind, Date | DateTime | Time | Duration)
            || self.names[0].iter().any(|word| word.is(TermKind::Temporal));
        (term.is(TermKind::Temporal) && is_timed)
            || (term.is(TermKind::Count) && self.kind == Integer)
            || (term.is(TermKind::Unit) && self.kind.is_numeric())
    }
}

fn shares_word(name: &[Term], terms: &[Term]) -> bool {
    terms.iter().any(|term| !term.is(TermKind::Filler) && !term.is(TermKind::Form) && term.is_among(name))
}

impl ConceptKey {
    fn fit(&self, rank: usize) -> PathFit {
        if self.is_loose { PathFit::LooseConceptKey(rank) } else { PathFit::ConceptKey(rank) }
    }

    fn fits(&self, path: &[Segment], types: &[String]) -> bool {
        let mut rest = self.path.as_str();
        let mut above = path;
        while !rest.is_empty() {
            let Some((shorter, before)) =
                above.split_last().and_then(|(last, before)| Some((rest.strip_suffix(&last.key)?, before)))
            else {
                return false;
            };
            (rest, above) = (shorter, before);
        }
        let is_own = above.is_empty() || path.get(above.len()).is_some_and(|first| !first.is_universal);
        is_own
            && above.iter().all(|segment| segment.is_container)
            && self.of_type.as_ref().is_none_or(|ending| types.iter().any(|kind| kind.ends_with(ending)))
    }
}
