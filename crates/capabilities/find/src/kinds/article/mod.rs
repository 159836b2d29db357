//! An article's page: who wrote it, and when.

mod byline;
mod dates;
mod facts;

use fieldwright_core::FieldType;
use fieldwright_core::vocabulary::{List, Shape};
use fieldwright_core::words::PhraseMap;

use crate::page::marks::Marks;
use crate::page::view::Page;
use crate::page::{PageFinder, is_near_headline};

pub(crate) const DATE: PageFinder = PageFinder {
    applies: |contract, field| {
        is_near_headline(contract, field) && matches!(field.kind, FieldType::Date | FieldType::DateTime)
    },
    description: "the date nearest the headline",
    find: dates::candidates,
};

pub(crate) const BYLINE: PageFinder = PageFinder {
    applies: |contract, field| {
        let is_text = contract.item(field).unwrap_or(field).kind == FieldType::String;
        is_near_headline(contract, field) && is_text && field.meaning.shape == Some(Shape::Person)
    },
    description: "the page's byline",
    find: byline::candidates,
};

/// The words in and around bylines and dates.
pub(super) struct ArticleWords {
    update_marks: Marks,
    credit_marks: Marks,
    updated: PhraseMap<()>,
    by: PhraseMap<()>,
    prompts: PhraseMap<()>,
    and: PhraseMap<()>,
    not_names: PhraseMap<()>,
}

pub(super) fn words<'a>(page: &Page<'a>) -> &'a ArticleWords {
    let vocabulary = &page.contract.vocabulary;
    let (marks, phrases) =
        (|list| Marks::new(vocabulary.list(list)), |list| vocabulary.list(list).iter().collect());
    let labels_of =
        |id| vocabulary.concept(id).into_iter().flat_map(|it| &it.labels).map(|label| &label.text);
    page.contract.compiled.get_or_init(|| ArticleWords {
        update_marks: marks(List::UpdateMarks),
        credit_marks: marks(List::CreditMarks),
        updated: labels_of("modified_date").collect(),
        prompts: phrases(List::LinkPrompts),
        by: phrases(List::BylineWords),
        and: phrases(List::BylineJoiners),
        not_names: phrases(List::NotBylines),
    })
}
