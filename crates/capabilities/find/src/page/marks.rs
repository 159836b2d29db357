//! Words in class names and ids, by which a page marks its headline and each field.

use std::sync::OnceLock;

use crate::prelude::*;

/// A shorter mark must be a whole word: `date` is not in `update`, but `price` is in `saleprice`.
const SHORTEST_INFIX: usize = 5;
/// What may follow a mark and only say that the element holds the value.
const VALUE_WORDS: [&str; 7] = ["", "value", "text", "name", "link", "list", "item"];

/// Words or phrases, compared without case or separators.
pub(crate) struct Marks(Vec<String>, PhraseMap<()>);

impl Marks {
    pub(crate) fn new(marks: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let marks =
            Vec::from_iter(marks.into_iter().map(|it| squeeze(it.as_ref())).filter(|it| it.len() > 1));
        let phrases = marks.iter().collect();
        Self(marks, phrases)
    }

    /// The marks of one item, where these are a list's.
    pub(crate) fn of_one(&self) -> Self {
        Self::new(self.0.iter().filter_map(|mark| singular(mark)))
    }

    /// Whether one of an element's names holds a mark.
    pub(crate) fn are_in(&self, region: &Region) -> bool {
        let infixes = self.0.iter().filter(|mark| mark.len() >= SHORTEST_INFIX);
        let is_infix = |name: &Words| infixes.clone().any(|mark| name.letters_from(0).contains(mark));
        self.names_of(region).any(|name| self.ends_in(&name).next().is_some() || is_infix(&name))
    }

    /// Whether one of an element's names ends in a mark, and so says what its element is: `job-location` does,
    /// and `location-map` does not. A generated ending such as `x3f` counts for nothing.
    pub(crate) fn end(&self, region: &Region) -> bool {
        let is_end = |name: &Words, end: usize| {
            let is_one_chunk = (end + 1..name.len()).all(|at| name.range(at - 1).end == name.range(at).start);
            VALUE_WORDS.contains(&name.letters_from(end)) || has_digit(name.letters_from(end)) && is_one_chunk
        };
        self.names_of(region).any(|name| self.ends_in(&name).any(|end| is_end(&name, end)))
    }

    /// The words of an element's class names and ids, if they have a mark's letters, as few do.
    fn names_of(&self, region: &Region) -> impl Iterator<Item = Words> {
        let letters = squeeze(&region.names);
        let has_mark = self.0.iter().any(|mark| letters.contains(mark));
        region.names.split(' ').take_while(move |_| has_mark).map(Words::of_name)
    }

    /// The word after each mark in a name.
    fn ends_in(&self, name: &Words) -> impl Iterator<Item = usize> {
        (0..name.len()).flat_map(|at| self.1.prefixes(name, at..name.len())).map(|(end, _)| end)
    }
}

/// The vocabulary's lists for pages, and each field's marks.
pub(crate) struct PageWords {
    /// By field id.
    pub marks: Vec<Marks>,
    pub title_marks: Marks,
    /// By [`List`], each built when it is first asked for.
    pub listed: Vec<OnceLock<Marks>>,
}

impl PageWords {
    pub(crate) fn new(contract: &Contract) -> Self {
        let vocabulary = &contract.vocabulary;
        let own_marks = |field: &Field| {
            let name = fold_name(&field.path);
            let with_unit = name.rsplit_once(' ').filter(|(_, last)| vocabulary.has(&[UnitWords], last));
            let bare = with_unit.map_or(&*name, |(bare, _)| bare);
            let known =
                contract.concept(field).map(|concept| &concept.marks).filter(|marks| !marks.is_empty());
            known.map_or_else(|| Marks::new([bare]), Marks::new)
        };
        let titles = vocabulary.concepts.iter().filter(|it| it.places.contains(&UsualPlace::Headline));
        Self {
            marks: contract.fields.iter().map(own_marks).collect(),
            title_marks: Marks::new(titles.flat_map(|it| &it.marks)),
            listed: List::ALL.iter().map(|_| OnceLock::new()).collect(),
        }
    }
}
