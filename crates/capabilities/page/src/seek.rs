//! What to look for on a page for each field, and the words that help.

use fieldwright_core::vocabulary::{Fit, Habitat, Shape};
use fieldwright_core::words::{PhraseMap, Words, fold_name};
use fieldwright_core::{Contract, Field, FieldType};

use crate::marks::Marks;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sought {
    Headline,
    Price,
    Currency,
    Date,
    Byline,
    Marked,
    MarkedList,
}

impl Sought {
    pub(crate) fn of(contract: &Contract, field: &Field) -> Option<Self> {
        let stands = |place| contract.concept(field).is_some_and(|concept| concept.places.contains(&place));
        Some(match (field.kind, field.meaning.shape) {
            (FieldType::List, _) => contract
                .item(field)
                .filter(|item| item.kind == FieldType::String)
                .map(|_| Self::MarkedList)?,
            (FieldType::Object | FieldType::Any | FieldType::Recurrence | FieldType::Boolean, _) => {
                return None;
            }
            (_, Some(Shape::Currency)) => Self::Currency,
            _ if field.parent.is_some() => Self::Marked,
            (FieldType::String, _) if stands(Habitat::Headline) || names_topic(contract, field) => {
                Self::Headline
            }
            _ if !stands(Habitat::NearHeadline) => Self::Marked,
            (FieldType::Date | FieldType::DateTime, _) => Self::Date,
            (_, Some(Shape::Amount)) => Self::Price,
            (_, Some(Shape::Person)) => Self::Byline,
            _ => Self::Marked,
        })
    }
}

/// `job_title` in a contract called `JobPosting` is the headline, and `company_name` is not.
fn names_topic(contract: &Contract, field: &Field) -> bool {
    let name = fold_name(&field.name);
    name.rsplit_once(' ').is_some_and(|(topic, last)| {
        let is_title = |id: &str| {
            contract.vocabulary.concept(id).is_some_and(|it| it.places.contains(&Habitat::Headline))
        };
        is_title(last) && fold_name(&contract.name).split(' ').any(|word| word == topic)
    })
}

/// A set of phrases, found at the edges of a text or anywhere in it.
#[derive(Default)]
pub(crate) struct Phrases(PhraseMap<()>);

impl Phrases {
    fn new<'a>(phrases: impl IntoIterator<Item = &'a String>) -> Self {
        Self(phrases.into_iter().collect())
    }

    /// Where the phrase that opens `text` ends.
    pub(crate) fn opening(&self, text: &str) -> Option<usize> {
        let words = Words::of(&text[..text.floor_char_boundary(80)]);
        self.0.longest(&words, 0..words.len()).map(|(after, _)| words.range(after - 1).end)
    }

    /// Where the longest phrase that closes `text` starts.
    pub(crate) fn closing(&self, text: &str) -> Option<usize> {
        let words = Words::of(text);
        let mut starts = words.len().saturating_sub(6)..words.len();
        starts
            .find(|start| self.0.exact(&words, *start..words.len()).is_some())
            .map(|start| words.range(start).start)
    }

    pub(crate) fn is_in(&self, text: &str) -> bool {
        let words = Words::of(text);
        (0..words.len()).any(|start| self.0.longest(&words, start..words.len()).is_some())
    }
}

/// The vocabulary's lists for pages, and each field's marks and labels.
pub(crate) struct Lexicon {
    /// By field id.
    pub marks: Vec<Marks>,
    pub labels: Vec<Phrases>,
    pub title_marks: Marks,
    pub site_marks: Marks,
    pub unseen_marks: Marks,
    pub kicker_marks: Marks,
    pub price_marks: Marks,
    pub current_price_marks: Marks,
    pub other_price_marks: Marks,
    pub buy_marks: Marks,
    pub update_marks: Marks,
    pub credit_marks: Marks,
    pub before_other_price: Phrases,
    pub after_other_price: Phrases,
    pub net_price: Phrases,
    pub updated: Phrases,
    pub by: Phrases,
    pub and: Phrases,
    pub name_particles: Phrases,
    pub not_names: Phrases,
}

impl Lexicon {
    pub(crate) fn new(contract: &Contract) -> Self {
        let vocabulary = &contract.vocabulary;
        let marks_of = |id| Marks::new(vocabulary.concept(id).iter().flat_map(|concept| &concept.marks));
        let labels_of = |id| {
            vocabulary.concept(id).into_iter().flat_map(|concept| &concept.labels).map(|label| &label.text)
        };
        let (marks, phrases) =
            (|list| Marks::new(vocabulary.list(list)), |list| Phrases::new(vocabulary.list(list)));
        let own_marks =
            |field: &Field| match contract.concept(field).filter(|concept| !concept.marks.is_empty()) {
                Some(concept) => Marks::new(&concept.marks),
                None => {
                    let name = fold_name(&field.path);
                    let bare = name.rsplit_once(' ').filter(|(_, last)| {
                        vocabulary.list("property_units").iter().any(|unit| unit == last)
                    });
                    Marks::new([&bare.map_or(name.clone(), |(bare, _)| bare.into())])
                }
            };
        let own_labels = |field: &Field| {
            Phrases::new(
                field.meaning.labels.iter().filter(|label| label.fit < Fit::Cue).map(|label| &label.text),
            )
        };
        Self {
            marks: contract.fields.iter().map(own_marks).collect(),
            labels: contract.fields.iter().map(own_labels).collect(),
            title_marks: Marks::new(
                ["title", "name"].iter().filter_map(|id| vocabulary.concept(id)).flat_map(|it| &it.marks),
            ),
            site_marks: marks("site_marks"),
            unseen_marks: marks("unseen_marks"),
            kicker_marks: marks("kicker_marks"),
            price_marks: marks_of("price"),
            current_price_marks: marks("current_price_marks"),
            other_price_marks: marks("other_price_marks"),
            buy_marks: marks("buy_marks"),
            update_marks: marks("update_marks"),
            credit_marks: marks("credit_marks"),
            before_other_price: Phrases::new(
                labels_of("former_price").chain(vocabulary.list("before_other_price")),
            ),
            after_other_price: phrases("after_other_price"),
            net_price: phrases("net_price_words"),
            updated: Phrases::new(labels_of("modified_date")),
            by: phrases("byline_words"),
            and: phrases("byline_joiners"),
            name_particles: phrases("name_particles"),
            not_names: phrases("not_bylines"),
        }
    }
}
