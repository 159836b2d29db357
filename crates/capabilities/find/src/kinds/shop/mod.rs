//! A shop's page: the price of its item, and the codes that it holds for its own scripts.

mod amounts;
mod facts;
pub(crate) mod prices;
pub(crate) mod state;

use fieldwright_core::FieldType;
use fieldwright_core::vocabulary::{List, Shape};
use fieldwright_core::words::PhraseMap;

use crate::page::marks::Marks;
use crate::page::view::Page;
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
    applies: |_, field| field.kind != FieldType::List && field.meaning.shape == Some(Shape::Currency),
    description: "the currency of the price nearest the headline",
    find: prices::currency,
};

/// The words in and around prices.
pub(super) struct ShopWords {
    price_marks: Marks,
    current_price_marks: Marks,
    other_price_marks: Marks,
    buy_marks: Marks,
    before_other_price: PhraseMap<()>,
    after_other_price: PhraseMap<()>,
    net_price: PhraseMap<()>,
}

pub(super) fn words<'a>(page: &Page<'a>) -> &'a ShopWords {
    let vocabulary = &page.contract.vocabulary;
    let (marks, phrases) =
        (|list| Marks::new(vocabulary.list(list)), |list| vocabulary.list(list).iter().collect());
    let labels_of =
        |id| vocabulary.concept(id).into_iter().flat_map(|it| &it.labels).map(|label| &label.text);
    page.contract.compiled.get_or_init(|| ShopWords {
        price_marks: Marks::new(vocabulary.concept("price").iter().flat_map(|it| &it.marks)),
        current_price_marks: marks(List::CurrentPriceMarks),
        other_price_marks: marks(List::OtherPriceMarks),
        buy_marks: marks(List::BuyMarks),
        before_other_price: labels_of("former_price")
            .chain(vocabulary.list(List::BeforeOtherPrice))
            .collect(),
        after_other_price: phrases(List::AfterOtherPrice),
        net_price: phrases(List::NetPriceWords),
    })
}
