//! Values that a web page marks by position and styling alone: the headline, and text whose class name says
//! what it is. The price, the byline and the date beside the headline each have a kind's [`PageFinder`].

mod contact;
mod headline;
pub(crate) mod marked;
pub(crate) mod marks;
pub(crate) mod sightings;
pub(crate) mod stated;
pub(crate) mod title;
pub(crate) mod view;

use crate::guesser::{Finder, Outlook};
use crate::labels::doubts::blanks;
use crate::prelude::*;
use view::Page;

/// One way in which pages mark a value.
pub(crate) struct PageFinder {
    pub applies: fn(&Contract, &Field) -> bool,
    /// What it looks for, as a plan prints it.
    pub description: &'static str,
    pub find: fn(&Page, &Field) -> Vec<Candidate>,
}

/// What the kinds of page add.
pub(crate) struct PageKinds {
    pub finders: &'static [PageFinder],
    /// Looks for a value that the page does not show.
    pub unshown: fn(&Page, &Field) -> Vec<Candidate>,
    pub is_for_sale: fn(&Page) -> bool,
}

const HEADLINE_TEXT: PageFinder = PageFinder {
    applies: |contract, field| {
        let name = &Senses::of(contract).names[field.id.index()];
        let is_named = name.wants_name || name.words.last().is_some_and(|word| word == "title");
        field.is_string()
            && field.parent.is_none()
            && (contract.stands(field, UsualPlace::Headline)
                || name.is_subjects && is_named && !contract.plays(field, Recipient)
                || is_whole_model(contract, field))
    },
    description: "the page's headline",
    find: headline::candidates,
};

const MARKED_TEXT: PageFinder = PageFinder {
    applies: |contract, field| match field.kind {
        FieldType::List => contract.item(field).is_some_and(|item| item.is_string()),
        FieldType::Object | FieldType::Any | FieldType::Recurrence | FieldType::Boolean => false,
        _ => true,
    },
    description: "text whose class name is the field's",
    find: |page, field| match field.kind {
        FieldType::List => marked::list(page, field).into_iter().collect(),
        _ => marked::scalars(page, field),
    },
};

impl PageKinds {
    fn finder(&self, contract: &Contract, field: &Field) -> Option<&PageFinder> {
        let mut finders =
            [&HEADLINE_TEXT, &contact::FINDER].into_iter().chain(self.finders).chain([&MARKED_TEXT]);
        finders.find(|finder| (finder.applies)(contract, field))
    }
}

/// A first field `model` that is described as "Make and model", with no maker beside it, is what its subject is called.
fn is_whole_model(contract: &Contract, field: &Field) -> bool {
    let makers = contract.vocabulary.phrases(MakerNames);
    contract.fields[0].id == field.id
        && field.name == "model"
        && field.description.as_deref().is_some_and(|it| makers.is_in(it))
        && !contract.planned().any(|other| makers.is_in(&fold_name(&other.name)))
}

/// Whether a value of the page's subject stands beside the headline.
pub(crate) fn is_near_headline(contract: &Contract, field: &Field) -> bool {
    field.parent.is_none() && contract.stands(field, UsualPlace::NearHeadline)
}

impl Finder for PageKinds {
    fn outlook(&self, contract: &Contract, field: &Field, profile: &InputProfile) -> Outlook {
        // A mail's HTML body is a letter, with no headline, byline or offer.
        let is_encoded_page =
            profile.kind == InputKind::Base64 && !profile.part_kinds.contains(&InputKind::Email);
        if profile.kind != InputKind::Html && !is_encoded_page {
            return Err("the input is not a web page");
        }
        Ok(self.finder(contract, field).ok_or("a page does not mark values of its type")?.description.into())
    }

    fn find(&self, fields: &[&Field], document: &Document, context: &Context) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        if document.parts.first().is_none_or(|part| part.kind != InputKind::Html) {
            return candidates;
        }
        let page = Page::new(document, context, self.is_for_sale);
        for field in fields {
            let Some(finder) = self.finder(context.contract, field) else { continue };
            let mut found = (finder.find)(&page, field);
            if !found.iter().any(|one| one.has(NEAREST)) {
                found.extend((self.unshown)(&page, field));
            }
            blanks::check(&page, field, &mut found);
            candidates.append(&mut found);
        }
        candidates
    }
}
