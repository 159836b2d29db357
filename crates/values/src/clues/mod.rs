//! What a document says about its own conventions. Each clue is gathered once, when first needed.

mod places;

pub use places::{has_postcode, postcode_in};

use std::cell::OnceCell;
use std::ops::Range;

use fieldwright_core::value::Currency;
use fieldwright_core::{Document, InputKind, Locale};
use jiff::civil;

use crate::currency::{self, Mark};
use crate::scan::{RawKind, Scanner, WrittenDate};
use crate::text::{char_before, ends_cell};
pub(crate) use places::{Conventions, Country, Language, country, language};

/// The order of a date's parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Day,
    Month,
    Year,
}

/// What the document's other numbers and dates show.
#[derive(Default)]
pub(crate) struct Neighbours {
    /// For each separator, the orders that some date proves.
    orders: Vec<(u8, Order)>,
    /// The orders in which some date's digits give a day that is written out elsewhere.
    echoes: Vec<Order>,
    pub(crate) decimal_mark: Option<u8>,
    /// The currencies that marks beside amounts fix by themselves.
    currencies: Vec<Currency>,
}

impl Neighbours {
    pub(crate) fn echoed_order(&self) -> Option<Order> {
        agreed(self.echoes.iter().copied())
    }

    /// The order that dates with this separator agree on, else the one that all dates do.
    pub(crate) fn order(&self, separator: u8) -> Option<Order> {
        let alike = self.orders.iter().filter(|(mark, _)| *mark == separator);
        agreed(alike.map(|(_, order)| *order)).or_else(|| agreed(self.orders.iter().map(|(_, order)| *order)))
    }
}

/// The value that all the items have.
pub(crate) fn agreed<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    items.all(|item| item == first).then_some(first)
}

fn add_once<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if !items.contains(&item) {
        items.push(item);
    }
}

#[derive(Default)]
pub(crate) struct Clues {
    neighbours: OnceCell<Neighbours>,
    places: OnceCell<places::Places>,
    language: OnceCell<Option<&'static Language>>,
}

impl Clues {
    pub(crate) fn neighbours(&self, document: &Document) -> &Neighbours {
        self.neighbours.get_or_init(|| neighbours(document))
    }

    fn places(&self, document: &Document) -> &places::Places {
        self.places.get_or_init(|| places::gather(&document.text))
    }

    /// The currency codes that the document prints anywhere.
    pub(crate) fn codes(&self, document: &Document) -> &[Currency] {
        &self.places(document).codes
    }

    /// The countries of its addresses; else of its own currency; else of its declared language.
    pub(crate) fn countries(&self, document: &Document) -> Vec<&'static Country> {
        let addressed = &self.places(document).countries;
        if !addressed.is_empty() {
            return addressed.clone();
        }
        let national =
            self.neighbours(document).currencies.iter().filter(|code| !currency::is_traded(**code));
        let paid: Vec<_> = national.filter_map(|code| places::country_of(*code)).collect();
        if !paid.is_empty() {
            return paid;
        }
        document.language.as_ref().and_then(region).into_iter().collect()
    }

    /// The language that its words show, else the one that it declares.
    pub(crate) fn language(&self, document: &Document) -> Option<&'static Language> {
        let declared = || language(&document.language.as_ref()?.language);
        *self.language.get_or_init(|| places::language_of(&document.text).or_else(declared))
    }
}

pub(crate) fn region(locale: &Locale) -> Option<&'static Country> {
    country(locale.region.as_deref()?)
}

/// A locale's conventions: its region's, else its language's.
pub(crate) fn conventions(locale: &Locale) -> Conventions {
    let spoken = language(&locale.language).map(|language| language.conventions).unwrap_or_default();
    let Some(country) = region(locale) else { return spoken };
    Conventions {
        order: country.conventions.order.or(spoken.order),
        decimal_mark: country.conventions.decimal_mark.or(spoken.decimal_mark),
    }
}

/// Whether a CSV file has another delimiter than the comma, as it has where that is the decimal mark.
pub(crate) fn spares_comma(document: &Document) -> bool {
    document.delimiter.is_some_and(|delimiter| delimiter != b',')
}

/// Whether a number fills its cell, and is no part of a date such as `04.03` or `12.2026`.
fn is_number_cell(text: &str, range: &Range<usize>) -> bool {
    let is_date =
        matches!(text.as_bytes()[range.clone()], [b'0', b'0'..=b'9', ..] | [_, _, b'.', b'2', b'0', _, _]);
    matches!(char_before(text, range.start), '\t' | '\n') && ends_cell(text, range.end) && !is_date
}

fn neighbours(document: &Document) -> Neighbours {
    let (text, spares_comma) = (&document.text, spares_comma(document));
    let shows_point = |range: &Range<usize>, is_money: bool| match document.kind {
        // Numeric cells are printed with a point and no groups, whatever the text cells use.
        InputKind::Xlsx => text[range.clone()].contains(','),
        InputKind::Csv if spares_comma => is_money || is_number_cell(text, range),
        _ => true,
    };
    let mut found = Neighbours::default();
    let (mut points, mut commas) = (0_usize, 0_usize);
    let (mut certain, mut doubtful) = (rustc_hash::FxHashSet::default(), Vec::new());
    for token in Scanner::run(text, false, &|_| false) {
        match token.kind {
            RawKind::Amount(amount) => {
                // Amounts say more than section numbers and versions do.
                let has_cents = amount.value(false).is_some_and(|value| value.scale() == 2);
                let weight = if amount.mark.is_some() { 8 } else { 1 + usize::from(has_cents) };
                let is_point = amount.decimal_mark == Some(b'.');
                points += weight * usize::from(is_point && shows_point(&token.range, amount.mark.is_some()));
                commas += weight * usize::from(amount.decimal_mark == Some(b','));
                match amount.mark {
                    Some((Mark::Code(code), _)) => add_once(&mut found.currencies, code),
                    Some((Mark::Sign(sign), _)) if sign.strength == currency::Strength::Usually => {
                        sign.currencies().take(1).for_each(|code| add_once(&mut found.currencies, code));
                    }
                    _ => {}
                }
            }
            RawKind::Date(WrittenDate::Unordered { first, second, last, separator, .. }) => {
                match (day(last, second, first), day(last, first, second)) {
                    (Some(_), None) => add_once(&mut found.orders, (separator, Order::Day)),
                    (None, Some(_)) => add_once(&mut found.orders, (separator, Order::Month)),
                    (Some(day_first), Some(month_first)) => doubtful.push((day_first, month_first)),
                    (None, None) => {}
                }
            }
            RawKind::Date(WrittenDate::Parts { year: Some(year), month, day: Some(number) }) => {
                certain.extend(day(year, month, number));
            }
            _ => {}
        }
    }
    if found.orders.is_empty() {
        for (day_first, month_first) in doubtful {
            match (certain.contains(&day_first), certain.contains(&month_first)) {
                (true, false) => add_once(&mut found.echoes, Order::Day),
                (false, true) => add_once(&mut found.echoes, Order::Month),
                _ => {}
            }
        }
    }
    found.decimal_mark = if points > commas * 2 { Some(b'.') } else { (commas > points * 2).then_some(b',') };
    found
}

pub(crate) fn day(year: i16, month: u8, day: u8) -> Option<civil::Date> {
    civil::Date::new(year, month as i8, day as i8).ok()
}
