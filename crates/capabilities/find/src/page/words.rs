//! The words by which a page marks its headline and each field.

use fieldwright_core::vocabulary::{Fit, List, UsualPlace};
use fieldwright_core::words::{PhraseMap, fold_name};
use fieldwright_core::{Contract, Field};

use super::marks::Marks;

/// The vocabulary's lists for pages, and each field's marks and labels.
pub(crate) struct PageWords {
    /// By field id.
    pub marks: Vec<Marks>,
    pub labels: Vec<PhraseMap<()>>,
    pub title_marks: Marks,
    pub site_marks: Marks,
    pub unseen_marks: Marks,
    pub kicker_marks: Marks,
}

impl PageWords {
    pub(crate) fn new(contract: &Contract) -> Self {
        let vocabulary = &contract.vocabulary;
        let marks = |list| Marks::new(vocabulary.list(list));
        let own_marks =
            |field: &Field| match contract.concept(field).filter(|concept| !concept.marks.is_empty()) {
                Some(concept) => Marks::new(&concept.marks),
                None => {
                    let name = fold_name(&field.path);
                    let bare = name.rsplit_once(' ').filter(|(_, last)| {
                        vocabulary.list(List::PropertyUnits).iter().any(|unit| unit == last)
                    });
                    Marks::new([&bare.map_or(name.clone(), |(bare, _)| bare.into())])
                }
            };
        let own_labels = |field: &Field| {
            field
                .meaning
                .labels
                .iter()
                .filter(|label| label.fit < Fit::Cue)
                .map(|label| &label.text)
                .collect()
        };
        Self {
            marks: contract.fields.iter().map(own_marks).collect(),
            labels: contract.fields.iter().map(own_labels).collect(),
            title_marks: Marks::new(
                vocabulary
                    .concepts
                    .iter()
                    .filter(|it| it.places.contains(&UsualPlace::Headline))
                    .flat_map(|it| &it.marks),
            ),
            site_marks: marks(List::SiteMarks),
            unseen_marks: marks(List::UnseenMarks),
            kicker_marks: marks(List::KickerMarks),
        }
    }
}
