//! An article's page: who wrote it, and when.

pub(super) mod byline;
mod dates;
mod facts;

use crate::page::{PageFinder, is_near_headline};
use crate::prelude::*;

pub(crate) const DATE: PageFinder = PageFinder {
    applies: |contract, field| is_near_headline(contract, field) && field.is_date(),
    description: "the date nearest the headline",
    find: dates::candidates,
};

pub(crate) const BYLINE: PageFinder = PageFinder {
    applies: |contract, field| {
        let is_text = contract.item(field).unwrap_or(field).is_string();
        is_near_headline(contract, field) && is_text && field.wants(Shape::Person)
    },
    description: "the page's byline",
    find: byline::candidates,
};
