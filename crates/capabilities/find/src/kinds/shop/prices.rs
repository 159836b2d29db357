//! The price of the page's own item: the nearest to the headline that is not struck out, a fee or a saving.

use std::rc::Rc;

use fieldwright_core::json::exact_decimal;
use fieldwright_core::value::{Currency, Money};
use fieldwright_core::{Candidate, Fact, Field, FieldType, Span, Value};
use rust_decimal::Decimal;

use super::{amounts, words};
use crate::facts::*;
use crate::page::stated;
use crate::page::view::Page;

/// Distances from the headline, in lines.
const NEAR: u32 = 45;
const REACH: u32 = 200;
/// An amount in a longer line is part of a sentence.
const LONGEST_LINE: usize = 90;
const MOST_PRICES: usize = 60;
/// So many differing prices in one pattern are a row of other items.
const ROW: usize = 3;

pub(crate) struct Price {
    pub span: Span,
    pub line: usize,
    pub amount: Decimal,
    pub currency: Option<Currency>,
    pub has_sign: bool,
    pub is_marked: bool,
    /// Former, aside, or said to be something else.
    pub is_other: bool,
    /// Said to be without tax.
    pub is_net: bool,
    pub is_struck: bool,
    /// The markup has its digits, in cents or with a mark misread.
    pub is_echoed: bool,
    pub is_chosen: bool,
}

/// The prices around the headline, the nearest first.
fn shown(page: &Page) -> Rc<Vec<Price>> {
    page.memo.get_or_init(|| find(page))
}

/// Whether the page offers something at a price.
pub(crate) fn is_for_sale(page: &Page) -> bool {
    let kinds = stated::texts(page.document, &["og:type", "@type"]);
    kinds.iter().any(|kind| kind.contains("roduct") || kind.ends_with("Offer"))
        || shown(page).iter().any(|price| price.is_chosen)
}

fn find(page: &Page) -> Vec<Price> {
    let mut prices: Vec<Price> = Vec::new();
    for line in page.lines_within(REACH) {
        let text = page.line_text(line);
        if text.len() <= LONGEST_LINE
            && text.bytes().any(|byte| byte.is_ascii_digit())
            && prices.len() < MOST_PRICES
        {
            amounts::read_line(page, line, &mut prices);
        }
    }
    for at in 0..prices.len() {
        let own = &prices[at];
        let mut beside = prices
            .iter()
            .filter(|other| other.line.abs_diff(own.line) <= 3 && !other.is_other && !other.is_struck);
        // A former price has its successor beside it; alone, it is one that a script has yet to strike out.
        let is_former = own.is_struck && (!own.is_marked || beside.clone().any(|other| !other.is_net));
        let follows_gross = own.is_net && beside.any(|other| !other.is_net && other.span < own.span);
        prices[at].is_other |= is_former || follows_gross;
    }
    let patterns: Vec<u64> = prices.iter().map(|price| page.pattern(price.span)).collect();
    let in_row = |at: usize| {
        let alike = prices
            .iter()
            .zip(&patterns)
            .filter(|(price, pattern)| **pattern == patterns[at] && !price.is_other);
        let mut lines: Vec<(Decimal, usize)> = alike.map(|(price, _)| (price.amount, price.line)).collect();
        lines.dedup_by_key(|(amount, _)| *amount);
        lines.len() >= ROW
    };
    let stated: Vec<Decimal> =
        stated::texts(page.document, &["price", "product:price:amount", "og:price:amount"])
            .into_iter()
            .filter_map(|text| exact_decimal(&text.replace(',', ".")))
            .collect();
    let eligible = || (0..prices.len()).filter(|at| !prices[*at].is_other);
    let is_stated = |at: &usize| stated.contains(&prices[*at].amount);
    let is_plausible = |at: &usize| prices[*at].is_marked || page.distance(prices[*at].line) <= NEAR;
    let nearest = || {
        eligible().filter(is_plausible).find(|at| !in_row(*at)).map(|at| current_beside(page, &prices, at))
    };
    // Markup may state the former price too, or the prices of other items.
    let by_markup =
        || eligible().filter(is_stated).find(|at| !in_row(*at) || page.distance(prices[*at].line) <= NEAR);
    let Some(chosen) = nearest().filter(is_stated).or_else(by_markup).or_else(nearest) else { return prices };
    // A shop that puts the price without tax first sells at either, as the buyer may be.
    let is_gross = |at: &usize| !prices[*at].is_net && prices[*at].line.abs_diff(prices[chosen].line) <= 3;
    let gross = eligible().find(is_gross).filter(|_| prices[chosen].is_net && !is_stated(&chosen));
    for at in gross.into_iter().chain([chosen]) {
        let amount = prices[at].amount;
        let scaled = [amount.checked_mul(Decimal::ONE_HUNDRED), amount.checked_div(Decimal::ONE_THOUSAND)];
        prices[at].is_echoed = scaled.iter().flatten().any(|scaled| stated.contains(scaled));
        prices[at].is_chosen = true;
    }
    prices
}

/// Where a style sheet that we cannot see strikes a price out, the current one stands beside it.
fn current_beside(page: &Page, prices: &[Price], first: usize) -> usize {
    let own = &prices[first];
    let is_current = |price: &Price| {
        let alone =
            page.layout.around(price.span).take_while(|region| region.span.len() <= price.span.len() + 16);
        alone.into_iter().any(|region| words(page).current_price_marks.are_in(&region.names))
    };
    let is_beside = |other: &Price| {
        !other.is_other
            && other.line.abs_diff(own.line) <= 2
            && other.amount != own.amount
            && other.has_sign == own.has_sign
    };
    let lines_around = own.line.saturating_sub(1)..own.line + 4;
    let has_discount = lines_around
        .map(|line| page.line_text(line))
        .any(|text| text.len() < 24 && text.contains('%') && text.contains(['-', '−']));
    let is_reduced = |other: &Price| {
        other.amount < own.amount
            && other.amount * Decimal::from(5) > own.amount
            && (is_current(other) || has_discount)
    };
    prices.iter().position(|other| !is_current(own) && is_beside(other) && is_reduced(other)).unwrap_or(first)
}

impl Price {
    fn facts(&self, page: &Page) -> Vec<Fact> {
        Fact::holding([
            (self.has_sign, SHAPED),
            (self.is_marked, MARKED),
            (self.is_chosen, NEAREST),
            (self.is_echoed, ECHOED_BY_TITLE),
            (self.is_chosen && page.distance(self.line) <= NEAR, NEAR_HEADLINE),
            (!self.is_chosen, FAR_FROM_HEADLINE),
        ])
        .collect()
    }
}

/// The chosen price, where it is repeated, and the nearest others as its rivals.
fn offered(prices: &[Price]) -> impl Iterator<Item = &Price> {
    let others = prices.iter().filter(|price| !price.is_other && !price.is_chosen).take(3);
    prices.iter().filter(|price| price.is_chosen).chain(others)
}

pub(crate) fn candidates(page: &Page, field: &Field) -> Vec<Candidate> {
    let value = |price: &Price| match field.kind {
        FieldType::Money => Value::Money(Money { amount: price.amount, currency: price.currency }),
        _ => Value::Number(price.amount),
    };
    offered(&shown(page))
        .map(|price| Candidate::new(field.id, value(price), price.span, price.facts(page)))
        .collect()
}

pub(crate) fn currency(page: &Page, field: &Field) -> Vec<Candidate> {
    let prices = shown(page);
    let mut signed = prices.iter().filter(|price| price.has_sign);
    let first = signed.next();
    let all_agree = signed.all(|price| Some(price.currency) == first.map(|first| first.currency));
    let chosen = prices.iter().find(|price| price.is_chosen && price.has_sign);
    let Some((price, code)) =
        chosen.or(first.filter(|_| all_agree)).and_then(|price| Some((price, price.currency?)))
    else {
        return Vec::new();
    };
    let facts: Vec<Fact> = Fact::holding([
        (true, SHAPED),
        (price.is_marked, MARKED),
        (true, NEAREST),
        (all_agree, NEAR_HEADLINE),
    ])
    .collect();
    vec![Candidate::new(field.id, Value::Text(code.as_str().into()), price.span, facts)]
}
