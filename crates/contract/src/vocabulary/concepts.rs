//! Finds the concept that a field's name stands for.

use std::cell::OnceCell;

use fieldwright_core::vocabulary::{Fit, Shape, Vocabulary};
use fieldwright_core::words::{nearest, squeeze};
use fieldwright_core::{Error, ErrorKind, FieldType};

pub(super) struct ConceptIndex<'a> {
    vocabulary: &'a Vocabulary,
    by_name: Vec<(String, usize)>,
    /// The specific labels with their concepts. Many contracts have only names that are known.
    labels: OnceCell<Vec<(&'a str, usize)>>,
}

impl<'a> ConceptIndex<'a> {
    pub(super) fn new(vocabulary: &'a Vocabulary) -> Self {
        let mut by_name = Vec::new();
        // Later concepts come first, so that a user's own win over the built-in ones.
        for (index, concept) in vocabulary.concepts.iter().enumerate().rev() {
            by_name.extend(concept.names.iter().chain([&concept.id]).map(|name| (squeeze(name), index)));
        }
        Self { vocabulary, by_name, labels: OnceCell::new() }
    }

    /// The concepts that have a specific label, in their order.
    fn labelled(&self, name: &str) -> impl Iterator<Item = usize> {
        let labels = self.labels.get_or_init(|| {
            let mut labels = Vec::new();
            for (index, concept) in self.vocabulary.concepts.iter().enumerate() {
                let specific = concept.printed.iter().filter(|(fit, _)| *fit == Fit::Specific);
                labels.extend(specific.flat_map(|(_, texts)| texts.iter()).map(|text| (text, index)));
            }
            labels
        });
        labels.iter().filter(move |(text, _)| text.eq_ignore_ascii_case(name)).map(|(_, index)| *index)
    }

    pub(super) fn by_id(&self, id: &str) -> Result<usize, Error> {
        let ids = || self.vocabulary.concepts.iter().map(|concept| concept.id.as_str());
        ids().position(|known| known == id).ok_or_else(|| {
            let hint =
                nearest(id, ids()).map(|known| format!("; did you mean `{known}`?")).unwrap_or_default();
            Error::new(ErrorKind::Contract, format!("unknown concept `{id}`{hint}"))
        })
    }

    /// The concept that has this name, else the one that has it as a sure label.
    pub(super) fn named(&self, name: &str, kind: FieldType) -> Option<usize> {
        let concepts = &self.vocabulary.concepts;
        let fits =
            |index: &usize| concepts[*index].types.is_empty() || concepts[*index].types.contains(&kind);
        let key = squeeze(name);
        let by_name =
            self.by_name.iter().filter(|(known, _)| *known == key).map(|(_, index)| *index).find(fits);
        by_name.or_else(|| self.labelled(name).find(fits))
    }

    pub(super) fn party(&self, name: &str) -> Option<usize> {
        let is_party = |index: &usize| {
            matches!(self.vocabulary.concepts[*index].shape, Some(Shape::Party | Shape::Person))
        };
        self.named(name, FieldType::String).filter(is_party)
    }

    /// `buyer email` is the concept `email`, owned by the concept `buyer`.
    pub(super) fn detail_of_party(&self, name: &str, kind: FieldType) -> Option<(usize, Option<usize>)> {
        name.match_indices(' ').find_map(|(at, _)| {
            let (owner, detail) = (self.party(&name[..at])?, self.named(&name[at + 1..], kind)?);
            self.vocabulary.concepts[detail]
                .shape
                .filter(|shape| shape.is_party_detail())
                .map(|_| (detail, Some(owner)))
        })
    }

    /// `policy_number` is an identifier and `billing_email` an e-mail address, whatever they belong to.
    pub(super) fn shape_by_last_word(&self, name: &str, kind: FieldType) -> Option<Shape> {
        let endings = name.match_indices(' ').map(|(at, _)| &name[at + 1..]);
        let mut shapes =
            endings.filter_map(|ending| self.vocabulary.concepts[self.named(ending, kind)?].shape);
        shapes.next()
    }
}
