//! The prices that a page shows around its headline, each with what speaks for or against it.

use fieldwright_core::json::exact_decimal;
use fieldwright_core::value::Money;

use super::amounts::{self, Price};
use super::facts::*;
use crate::page::marks::Marks;
use crate::page::sightings::{Spread, place};
use crate::page::stated;
use crate::page::view::Page;
use crate::prelude::*;

const SPREAD: Spread = Spread { beside: 0, near: 45, far: 200, row: 3 };
const MOST_PRICES: usize = 60;
/// Prices so few lines apart are of one offer.
const ONE_OFFER: usize = 3;
/// A reduced price is more than the former one divided by this.
const DEEPEST_CUT: u8 = 5;
/// So many words may open a description before its label: "Manufacturer's" counts as two.
const LEADING_WORDS: usize = 2;
/// In bytes: "-20% today".
const LONGEST_BADGE: usize = 24;

fn shown(page: &Page) -> Rc<Vec<Price>> {
    page.memo.get_or_init(|| {
        let marks = Marks::new(page.vocabulary.concept("price").iter().flat_map(|it| &it.marks));
        let read = |line| amounts::in_line(page, &marks, line);
        let mut prices = Vec::from_iter(page.nearby_lines().into_iter().flat_map(read).take(MOST_PRICES));
        // Raised cents are a number of their own too.
        prices.dedup_by(|later, earlier| earlier.span.overlaps(later.span));
        prices
    })
}

/// Whether the page offers something at a price.
pub(crate) fn is_for_sale(page: &Page) -> bool {
    let kinds = stated::texts(page.document, &["og:type", "@type"]);
    let is_offer = |price: &Price| price.is_marked || page.distance_of(price.span) <= SPREAD.near;
    kinds.iter().any(|kind| kind.contains("roduct") || kind.ends_with("Offer"))
        || shown(page).iter().any(|price| price.is_plain() && is_offer(price))
}

pub(crate) fn candidates(page: &Page, field: &Field) -> Vec<Candidate> {
    let prices = shown(page);
    let stated = stated::texts(page.document, &["price", "product:price:amount", "og:price:amount"]);
    let stated: Vec<Decimal> =
        stated.iter().filter_map(|text| exact_decimal(&text.replace(',', "."))).collect();
    // "The list price" asks for that, and "Price after discount off the list price" does not.
    let said = Words::of(field.description.as_deref().unwrap_or_default());
    let is_former =
        |it: &Entry| page.vocabulary.index_of("former_price").and_then(|at| it.concept_fit(at)).is_some();
    let ends = [said.len(), said.len().saturating_sub(1)];
    let label = (0..=LEADING_WORDS)
        .flat_map(|at| ends.map(|end| at..end))
        .filter(|it| !it.is_empty())
        .find_map(|it| page.lexicon.labels.exact(&said, it).filter(|it| is_former(it)));
    let wants_listed = label.is_some()
        && !page.vocabulary.has(&[PriceNouns, NegationWords], said.folded(0))
        && prices.iter().any(|it| it.is_listed && !it.is_aside);
    let sighting = |price: &Price| {
        let is_beside = |other: &&Price| other.is_plain() && other.line.abs_diff(price.line) <= ONE_OFFER;
        let beside = || prices.iter().filter(is_beside).filter(|other| other.amount != price.amount);
        // A former price has its successor beside it; alone, it is one that a script has yet to strike out.
        let is_former = price.is_struck && (!price.is_marked || beside().any(|other| !other.is_net));
        let is_undercut = beside().any(|other| is_reduced_to(page, price, other));
        // A shop that puts the price without tax first sells at either, as the buyer may be.
        let follows_net =
            beside().any(|net| net.is_net && net.span < price.span && !stated.contains(&net.amount));
        // The markup has it in cents, or with its mark misread.
        let scaled =
            [price.amount.checked_mul(Decimal::ONE_HUNDRED), price.amount.checked_div(Decimal::ONE_THOUSAND)];
        let value = match field.kind {
            FieldType::Money => Value::Money(Money { amount: price.amount, currency: price.currency }),
            _ => Value::Number(price.amount),
        };
        let facts = [
            (price.has_sign, SHAPED),
            (price.is_marked, MARKED),
            (if wants_listed { !price.is_listed } else { price.is_qualified }, QUALIFIED),
            (price.is_aside, OUTSIDE_MAIN_CONTENT),
            (is_former, STRUCK_OUT),
            (is_undercut, BESIDE_REDUCED_PRICE),
            (follows_net && price.is_plain() && !price.is_net, AFTER_NET_PRICE),
            (scaled.iter().flatten().any(|scaled| stated.contains(scaled)), BORNE_OUT_BY_MARKUP),
        ];
        Candidate::new(field.id, value, price.span, Fact::holding(facts))
    };
    place(page, &SPREAD, prices.iter().map(sighting).collect())
}

/// Where a style sheet that we cannot see strikes a price out, a lower one is named as current or has a badge.
fn is_reduced_to(page: &Page, former: &Price, lower: &Price) -> bool {
    let is_badge = |text: &str| text.len() < LONGEST_BADGE && text.contains('%') && text.contains(['-', '−']);
    let mut near =
        page.document.lines.iter().take(former.line + ONE_OFFER + 1).skip(former.line.saturating_sub(1));
    let has_badge = near.any(|line| is_badge(page.slice(line.span)));
    let is_cut = lower.amount < former.amount && lower.amount > former.amount / Decimal::from(DEEPEST_CUT);
    is_cut && lower.has_sign == former.has_sign && !former.is_current && (lower.is_current || has_badge)
}

pub(crate) fn currency(page: &Page, field: &Field) -> Vec<Candidate> {
    let prices = shown(page);
    let signed = || prices.iter().filter(|price| price.has_sign);
    let sighting = |price: &Price| {
        let is_only = signed().all(|other| other.currency == price.currency);
        let facts = [
            (true, SHAPED),
            (price.is_marked, MARKED),
            (is_only, ONLY_CURRENCY),
            (price.is_aside && !is_only, OUTSIDE_MAIN_CONTENT),
        ];
        let code = Value::Text(price.currency?.as_str().into());
        Some(Candidate::new(field.id, code, price.span, Fact::holding(facts)))
    };
    place(page, &SPREAD, signed().filter_map(sighting).collect())
}
