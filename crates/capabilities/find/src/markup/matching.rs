//! Decides how well a path of properties fits a field.
//!
//! Every word of the field's name must be found along the path, and every word of the path's last
//! property in the field, unless it goes without saying.

use fieldwright_structure::{Naming, keys_of};

use super::graph::types_of;
use crate::matching::cover::Stranger;
use crate::prelude::*;

/// One property on the way from an item to a value.
pub(super) struct Segment {
    pub written: String,
    /// Without case or punctuation.
    pub key: String,
    pub words: Words,
    /// The fields to which one of its words means anything.
    fields: Vec<FieldId>,
    /// Its own properties still describe the item: `offers`, `address`.
    pub is_container: bool,
    /// Every thing has it, so that a nested one describes the nested thing alone.
    pub is_universal: bool,
}

impl Segment {
    pub(super) fn new(key: &str, contract: &Contract) -> Self {
        let words = Words::of(&fold_name(key));
        let fields = Senses::of(contract).fields_in(&words).collect();
        let is = |list| contract.vocabulary.phrases(list).exact(&words, 0..words.len()).is_some();
        let (is_container, is_universal) = (is(ContainerProperties), is(UniversalProperties));
        Self { written: key.into(), key: squeeze(key), words, fields, is_container, is_universal }
    }
}

/// The thing whose properties are read.
pub(super) struct Subject {
    /// Without namespace, case or punctuation.
    pub types: Vec<String>,
    /// They go without saying of it: those of its types, and of what the contract calls it.
    pub words: Words,
}

impl Subject {
    pub(super) fn new(node: &Node, name: &str) -> Self {
        let names: Vec<String> = types_of(node).chain([name]).map(fold_name).collect();
        Self { types: types_of(node).map(squeeze).collect(), words: Words::of(&names.join(" ")) }
    }
}

/// How well a path fits, the best first. The numbers order fits of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PathFit {
    /// At this depth.
    Exact(usize),
    ConceptKey(usize),
    Words(Distance),
    LooseConceptKey(usize),
    Loose(Distance),
    Described(u32),
}

impl PathFit {
    pub(super) fn is_loose(self) -> bool {
        self >= PathFit::LooseConceptKey(0)
    }
}

/// How many of a path's words only the description has, how many are synonyms, and how many words or levels are spare.
pub(super) type Distance = [u32; 3];
pub(super) const SAME_WORDS: PathFit = PathFit::Words([0; 3]);

/// What one field asks of a path.
pub(super) struct Wanted {
    id: FieldId,
    keys: Vec<(String, Naming)>,
    concept_keys: Vec<ConceptKey>,
    /// The bits of the name's words that a path must have.
    needed: u8,
    /// The synonyms of the name's last word: `identifier` is the "id" of `order_id`.
    alike: StemMap<()>,
    /// The lists of the words that its type says already.
    implied: Vec<List>,
    /// Whether its name says that it counts, and whether it is a plural, as a count may be.
    is_count: bool,
    is_plural: bool,
}

struct ConceptKey {
    /// The ending of the item's type, for a key such as `Article.headline`; `Meta` stands for the meta tags.
    of_type: Option<String>,
    path: String,
    fit: PathFit,
}

impl Wanted {
    pub(super) fn of<'a>(contract: &'a Contract, field: &Field) -> &'a Self {
        let all = || Vec::from_iter(contract.fields.iter().map(|field| Self::new(contract, field)));
        &contract.compiled.get_or_init(all)[field.id.index()]
    }

    fn new(contract: &Contract, field: &Field) -> Self {
        // A member of an object is called by its path, and that of a list's item by its name.
        let own_path = field.path.rsplit("[].").next().unwrap_or_default();
        let concept = contract.concept(field).filter(|_| !own_path.contains('.'));
        let concept_keys = concept.iter().flat_map(|concept| &concept.keys).enumerate().map(|(rank, key)| {
            let typed = key.split_once('.').filter(|(first, _)| opens_upper(first));
            let path = squeeze(typed.map_or(key, |(_, rest)| rest));
            let fit =
                if key.ends_with('?') { PathFit::LooseConceptKey(rank) } else { PathFit::ConceptKey(rank) };
            ConceptKey { of_type: typed.map(|(first, _)| squeeze(first)), path, fit }
        });
        let name = &Senses::of(contract).names[field.id.index()];
        let bits_in = |lists: &[List]| name.listed(&contract.vocabulary, lists);
        let is_timed = field.is_date() || matches!(field.kind, FieldType::Time | FieldType::Duration);
        let mut implied = vec![PropertyFillers];
        implied.extend((is_timed || bits_in(&[PropertyTimes]) != 0).then_some(PropertyTimes));
        implied.extend(field.is_numeric().then_some(UnitWords));
        let is_integer = field.kind == FieldType::Integer;
        Self {
            id: field.id,
            keys: keys_of(contract, field, !field.path.contains("[]")),
            concept_keys: concept_keys.collect(),
            needed: name.all & !bits_in(&implied) & !bits_in(&[PropertyForms, PropertyCounts]),
            alike: name.words.last().map(|last| Synonyms::of(contract).beside(last)).unwrap_or_default(),
            is_count: field.is_numeric() && bits_in(&[PropertyCounts]) != 0 && bits_in(&[PropertyTimes]) == 0,
            is_plural: is_integer && singular(own_path).is_some(),
            implied: implied.into_iter().chain(is_integer.then_some(PropertyCounts)).collect(),
        }
    }

    /// Whether a path through this property could fit.
    pub(super) fn may_pass(&self, segment: &Segment) -> bool {
        self.concept_keys.iter().any(|key| key.path.contains(&segment.key))
            || segment.fields.contains(&self.id)
    }

    /// Whether the field is called by the item's type alone, as `recipe` or `movies` is.
    pub(super) fn is_called(&self, contract: &Contract, subject: &Words) -> bool {
        self.needed != 0 && self.needed & !Senses::of(contract).shared(subject, self.id).named == 0
    }

    /// How a meta tag fits by the vocabulary.
    pub(super) fn tag_fit(&self, tag: &str) -> Option<PathFit> {
        let is_tag = |key: &&ConceptKey| key.of_type.as_deref() == Some("meta") && key.path == tag;
        self.concept_keys.iter().find(is_tag).map(|key| key.fit)
    }

    pub(super) fn fit(&self, contract: &Contract, path: &[Segment], subject: &Subject) -> Option<PathFit> {
        let (last, above) = path.split_last()?;
        let is_own = above.iter().all(|segment| segment.is_container && !last.is_universal);
        let naming = self.keys.iter().find(|(key, _)| is_own && *key == last.key).map(|(_, naming)| *naming);
        let by_name = naming.filter(|it| *it <= Naming::Declared);
        let by_name =
            by_name.map(|it| if it == Naming::Name { PathFit::Exact(above.len()) } else { SAME_WORDS });
        let by_key = self.concept_keys.iter().filter(|key| key.fits(path, &subject.types)).map(|key| key.fit);
        // The vocabulary knows better than words do, also when it knows that a key fits only loosely.
        by_key.chain(by_name).min().or_else(|| self.by_words(contract, path, &subject.words))
    }

    fn by_words(&self, contract: &Contract, path: &[Segment], subject: &Words) -> Option<PathFit> {
        let ((last, above), senses) = (path.split_last()?, Senses::of(contract));
        let (vocabulary, words, name) = (&contract.vocabulary, &last.words, &senses.names[self.id.index()]);
        let is_alike = |at| self.alike.has(words.folded(at));
        if !last.fields.contains(&self.id) && !(0..words.len()).any(is_alike) {
            return None;
        }
        let is = |list, at: usize| vocabulary.has(&[list], words.folded(at));
        let is_in = |other: &Words, at| (0..other.len()).any(|it| other.folded(it) == words.folded(at));
        // What it is, says the last word of `priceCurrency`, and the first of `countryOfOrigin` or `datePublished`.
        let is_turned = (0..words.len()).any(|at| is(OfWords, at) || at == 0 && is(PropertyTimes, at));
        let noun = (0..words.len()).rfind(|at| !is_turned && !is(PropertyFillers, *at));
        let is_unsaid = |at| {
            vocabulary.has(&self.implied, words.folded(at))
                || is_in(subject, at)
                || is_alike(at)
                || above.iter().any(|it| is_in(&it.words, at))
        };
        let judge = |at, is_described| match () {
            () if is_described || is_unsaid(at) => Stranger::Harmless,
            () if noun == Some(at) || is(PropertyQualifiers, at) => Stranger::OfOtherThing,
            () => Stranger::Unexplained,
        };
        let own = senses.cover(words, self.id, judge);
        // A description may speak of the currency, and `priceCurrency` is still no price.
        let strictly = |at, is_described: bool| judge(at, is_described && noun != Some(at));
        let says_it = own.named | own.typed != 0 || noun.is_some_and(is_alike);
        if !says_it && own.described == 0 {
            return None;
        }
        let (of_subject, mut all) = (senses.shared(subject, self.id).named, own);
        for (at, segment) in above.iter().enumerate() {
            let cover = senses.shared(&segment.words, self.id);
            // `recipe_name` does not name `recipeInstructions` by the word that all of a recipe's properties may have.
            let is_named = cover.named & !(if segment.words.len() > 1 { of_subject } else { 0 }) != 0;
            let may_be_unnamed = segment.is_container && !(last.is_universal && at + 1 == above.len());
            all = (is_named || cover.has_topic || may_be_unnamed).then(|| all.with(cover))?;
        }
        let depth = above.len() as u32;
        let counts = (0..words.len()).any(|at| is(PropertyCounts, at));
        let is_whole = self.needed & !(all.named | of_subject) == 0 && says_it;
        if !is_whole || senses.cover(words, self.id, strictly).is_about_other {
            let is_all_described = own.unexplained == 0 && !own.is_about_other;
            let is_qualified = name.words.iter().any(|word| vocabulary.has(&[PropertyQualifiers], word));
            let is_described = is_all_described && (own.described > 1 || own.has_topic);
            return (is_described && !is_qualified).then_some(PathFit::Described(depth));
        }
        let unsaid = name.words.len() as u32 - (all.named | all.typed).count_ones();
        let padding = (words.len() as u32).saturating_sub((own.named | own.typed).count_ones());
        let reworded = own.named & !own.spelt | all.named & !all.spelt;
        let synonyms = reworded.count_ones() + u32::from(counts != (self.is_count || self.is_plural));
        let distance = [u32::from(own.described), synonyms, depth + unsaid + padding];
        let fit = if own.unexplained == 0 { PathFit::Words(distance) } else { PathFit::Loose(distance) };
        let may_count = counts || !self.is_count || own.spelt == 0;
        may_count.then_some(fit)
    }
}

impl ConceptKey {
    fn fits(&self, path: &[Segment], types: &[String]) -> bool {
        let (mut rest, mut from) = (self.path.as_str(), path.len());
        while let Some(shorter) =
            path[..from].last().and_then(|it| rest.strip_suffix(&it.key).filter(|_| !rest.is_empty()))
        {
            (rest, from) = (shorter, from - 1);
        }
        let is_own = from == 0 || path.get(from).is_some_and(|first| !first.is_universal);
        let is_of_type = |ending: &String| types.iter().any(|kind| kind.ends_with(ending));
        rest.is_empty()
            && is_own
            && path[..from].iter().all(|it| it.is_container)
            && self.of_type.as_ref().is_none_or(is_of_type)
    }
}
