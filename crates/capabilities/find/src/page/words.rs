//! The words by which a page marks its headline and each field.

use std::sync::OnceLock;

use fieldwright_core::vocabulary::{List, UsualPlace, Vocabulary};
use fieldwright_core::words::fold_name;
use fieldwright_core::{Contract, Field};

use super::marks::Marks;

/// The vocabulary's lists for pages, and each field's marks.
pub(crate) struct PageWords {
    /// By field id.
    pub marks: Vec<Marks>,
    pub title_marks: Marks,
    /// By [`List`], each built when it is first asked for.
    listed: Vec<OnceLock<Marks>>,
}

impl PageWords {
    pub(crate) fn new(contract: &Contract) -> Self {
        let vocabulary = &contract.vocabulary;

        let own_marks = |field: &Field| {
            let name = fold_name(&field.path);
            let is_unit = |word: &str| vocabulary.has(&[List::UnitWords], word);
            let bare =
                name.rsplit_once(' ').filter(|(_, last)| is_unit(last)).map_or(&*name, |(bare, _)| bare);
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

    pub(crate) fn of(&self, vocabulary: &Vocabulary, list: List) -> &Marks {
        self.listed[list as usize].get_or_init(|| Marks::new(vocabulary.list(list)))
    }
}
