//! A purchase order is written by the buyer, and addressed to the seller.

use fieldwright_analysis::captions::Title;

use super::{Letterhead, addressees, issuer};
use crate::labels::Search;
use crate::labels::beside::is_clear;
use crate::prelude::*;

pub(super) fn propose(head: &Letterhead, field: &Field, found: &mut Vec<Candidate>) {
    let is_headed = |name: &Candidate, role| labels_by(head, name).any(|it| heads(head, it, role));
    // "To" and "From" say which way it goes, and so name the other party than on a bill.
    let says_way = |label: &Caption| {
        let is_loose = |role| head.names(label, role) && !heads(head, label, role);
        (is_loose(Issuer) || is_loose(Recipient)) && !head.shares_word(head.slice(label.span), field)
    };
    found.retain(|it| it.has_any(&[SPECIFIC_LABEL, DECLARED_LABEL]) || !labels_by(head, it).any(says_way));
    if found.iter().any(is_clear) {
        return;
    }
    let mut names = issuer::names(head, field);
    let addressed = addressees(head, field, |name| !is_headed(name, Recipient));
    if head.plays(field, Recipient) {
        // Where nothing shows the seller, a bare block may be either party's.
        let has_seller = !addressed.is_empty() || head.captions().iter().any(|it| heads(head, it, Issuer));
        names.retain(|name| !is_headed(name, Issuer) && has_seller);
        return found.extend(names);
    }
    // Beside "Bill to", the other company is the seller wherever it stands.
    let has_buyer = names.iter().any(|name| is_headed(name, Recipient));
    names.retain(|name| has_buyer || is_headed(name, Issuer));
    found.extend(if addressed.is_empty() { names } else { addressed });
}

/// "Vendor", "Bill to".
fn heads(search: &Search, label: &Caption, role: ConceptRole) -> bool {
    search.fit_of_role(label, role) == Some(Fit::Specific)
}

/// The labels that a name stands with.
fn labels_by<'a>(search: &'a Search, name: &Candidate) -> impl Iterator<Item = &'a Caption> {
    name.first_span().into_iter().flat_map(|span| search.labels_of(span)).filter(|it| it.opens_cell)
}

pub(super) fn is_purchase_order(search: &Search) -> bool {
    let name = fold_name(&search.contract.name);
    let titles = || search.titles().filter(|it| !it.is_label).map(|it| fold(search.slice(it.span)));
    // A confirmation is the seller's again.
    let is_confirmed = titles()
        .take_while(|it| !says_purchase(search, it))
        .any(|it| it.starts_with("purchase order ") || search.kinds_in(&it).contains(&"order confirmation"));
    let is_named = search.kinds_in(&name).contains(&"order")
        && titles().chain([name.clone()]).any(|it| says_purchase(search, &it));
    !is_confirmed && (is_named || is_titled(search))
}

/// Whether the first words that name a kind of document are an order's title. An invoice cites its order further
/// down, or in a row of labels.
fn is_titled(search: &Search) -> bool {
    let (contract, text) = (search.contract, |title: &Title| search.slice(title.span));
    let names_kind = |it: &Title| says_purchase(search, text(it)) || !search.kinds_in(text(it)).is_empty();
    let Some(title) = search.titles().find(names_kind).filter(|it| !it.is_label) else { return false };
    let cell = search.cell_of(title.span);
    let is_last_of_line = cell + 1 == search.line_mates(cell).end;
    // "Purchase order 45" in plain type cites one, and so does a sentence.
    let rest = search.tail_of(title.span).trim();
    let is_marked = in_capitals(text(&title))
        || search.is_bold(cell)
        || !rest.starts_with(is_digit) && rest.contains([' ', '#']);
    let stands_out = match rest.is_empty() {
        true => is_last_of_line,
        false => search.is_alone(cell) && is_marked && count_words(rest) <= 2,
    };
    let is_of_bill = |name: &String| {
        search.kinds_in(&fold_name(name)).iter().any(|kind| ["invoice", "receipt"].contains(kind))
    };
    // A shop's "Order" is its own, and has no buyer's number.
    let is_order = count_words(text(&title)) == 1
        && search.kinds_in(text(&title)) == ["order"]
        && contract.planned().any(|it| it.meaning.concept.is_some_and(|it| is_order_number(search, it)));
    stands_out
        && (says_purchase(search, text(&title)) || is_order)
        && !contract.planned().map(|it| &it.name).chain([&contract.name]).any(is_of_bill)
}

/// "Purchase order", "Bon de commande".
fn says_purchase(search: &Search, text: &str) -> bool {
    let is_own = |(concept, fit): &(usize, Fit)| is_order_number(search, *concept) && *fit == Fit::Specific;
    search.lexicon.labels.of_all(text).is_some_and(|entry| entry.concepts.iter().any(is_own))
}

fn is_order_number(search: &Search, concept: usize) -> bool {
    search.vocabulary.concepts[concept].id == "purchase_order"
}
