//! A shop's page: the price of its item, and the codes that it holds for its own scripts.

mod amounts;
mod facts;
pub(crate) mod prices;
pub(crate) mod state;

use fieldwright_core::FieldType;
use fieldwright_core::vocabulary::{ConceptRole, Shape};

use crate::page::{PageFinder, is_near_headline};

pub(crate) const PRICE: PageFinder = PageFinder {
    applies: |contract, field| {
        is_near_headline(contract, field)
            && field.kind.is_numeric()
            && field.meaning.shape == Some(Shape::Amount)
    },
    description: "the price nearest the headline",
    find: prices::candidates,
};

pub(crate) const CURRENCY: PageFinder = PageFinder {
    // A bill's currency is that of its total.
    applies: |contract, field| {
        field.kind != FieldType::List
            && field.meaning.shape == Some(Shape::Currency)
            && !contract.planned().any(|it| contract.plays(it, ConceptRole::Total))
    },
    description: "the currency of the price nearest the headline",
    find: prices::currency,
};
