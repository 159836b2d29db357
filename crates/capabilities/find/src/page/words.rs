//! The words by which a page marks its headline and each field.

use fieldwright_core::vocabulary::{List, UsualPlace};
use fieldwright_core::words::fold_name;
use fieldwright_core::{Contract, Field};

use super::marks::Marks;

/// The vocabulary's lists for pages, and each field's marks.
pub(crate) struct PageWords {
    /// By field id.
    pub marks: Vec<Marks>,
    pub title_marks: Marks,
    pub site_marks: Marks,
    pub unseen_marks: Marks,
    pub kicker_marks: Marks,
}

impl PageWords {
    pub(crate) fn new(contract: &Contract) -> Self {
        let vocabulary = &contract.vocabulary;
        let marks = |list| Marks::new(vocabulary.list(list));
        let own_marks = |field: &Field| {
            let name = fold_name(&field.path);
            let is_unit = |word: &str| vocabulary.list(List::UnitWords).iter().any(|unit| unit == word);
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
            site_marks: marks(List::SiteMarks),
            unseen_marks: marks(List::UnseenMarks),
            kicker_marks: marks(List::KickerMarks),
        }
    }
}
