//! An article's page: who wrote it, and when.

mod byline;
mod dates;
mod facts;

use fieldwright_analysis::mentions::is_date;
use fieldwright_core::FieldType;
use fieldwright_core::vocabulary::Shape;

use crate::page::{PageFinder, is_near_headline};

pub(crate) const DATE: PageFinder = PageFinder {
    applies: |contract, field| is_near_headline(contract, field) && is_date(field),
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
