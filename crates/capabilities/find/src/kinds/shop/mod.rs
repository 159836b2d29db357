//! A shop's page: the price of its item, and the codes that it holds for its own scripts.

mod amounts;
mod facts;
pub(crate) mod prices;
pub(crate) mod state;

use crate::page::{PageFinder, is_near_headline};
use crate::prelude::*;

pub(crate) const PRICE: PageFinder = PageFinder {
    applies: |contract, field| {
        is_near_headline(contract, field) && field.is_numeric() && field.wants(Shape::Amount)
    },
    description: "the price nearest the headline",
    find: prices::candidates,
};

pub(crate) const CURRENCY: PageFinder = PageFinder {
    // A bill's currency is that of its total.
    applies: |contract, field| {
        !field.is_list()
            && field.wants(Shape::Currency)
            && (field.meaning.concept.is_some()
                || contract.planned().any(|it| it.is_numeric() && is_near_headline(contract, it)))
            && !contract.planned().any(|it| contract.plays(it, Total))
    },
    description: "the currency of the price nearest the headline",
    find: prices::currency,
};
