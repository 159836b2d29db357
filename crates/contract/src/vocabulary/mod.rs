//! Reads vocabulary files, and works out what each field of a contract is called in documents.

mod concepts;
mod file;
mod phrases;

use std::collections::BTreeSet;

use fieldwright_core::vocabulary::{Fit, Label, List, Meaning, Shape};
use fieldwright_core::words::{fold_name, is_digit, singular, squeeze};
use fieldwright_core::{Contract, Error, Field, FieldId, FieldType};
use rustc_hash::FxHashMap;

use concepts::ConceptIndex;
pub use file::{extend, extend_from_json};
use phrases::Grammar;

/// Fills each field's `meaning` from its name, title, description, `labels` and the vocabulary.
pub fn expand(contract: &mut Contract) -> Result<(), Error> {
    let (concepts, grammar) = (ConceptIndex::new(&contract.vocabulary), Grammar::new(&contract.vocabulary));
    let mut owners: FxHashMap<(Option<FieldId>, String), Vec<FieldId>> = FxHashMap::default();
    for field in &contract.fields {
        for name in field.labels.iter().chain([&field.name]) {
            owners.entry((field.parent, squeeze(name))).or_default().push(field.id);
        }
    }
    let mut meanings = Vec::with_capacity(contract.fields.len());
    for field in &contract.fields {
        let mut meaning = meaning_of(contract, field, &concepts, &grammar)?;
        // A label that is another field's own name serves that field alone.
        meaning.labels.retain(|label| {
            owners.get(&(field.parent, squeeze(&label.text))).is_none_or(|named| named.contains(&field.id))
        });
        meanings.push(meaning);
    }
    weaken_shared_labels(contract, &mut meanings);
    drop_borrowed_labels(contract, &mut meanings);
    meanings.iter_mut().for_each(|meaning| meaning.labels.sort_by_key(|label| label.fit));
    contract.fields.iter_mut().zip(meanings).for_each(|(field, meaning)| field.meaning = meaning);
    Ok(())
}

/// "Balance", from the descriptions of both `opening_balance` and `closing_balance`, tells neither.
fn weaken_shared_labels(contract: &Contract, meanings: &mut [Meaning]) {
    let is_described = |label: &Label| label.fit == Fit::Described && !label.names_range;
    let mut holders: FxHashMap<_, (FieldId, bool)> = FxHashMap::default();
    for (field, meaning) in contract.fields.iter().zip(&*meanings) {
        for label in meaning.labels.iter().filter(|label| is_described(label)) {
            let (first, is_shared) = holders
                .entry((field.parent, field.kind.name(), label.text.clone()))
                .or_insert((field.id, false));
            *is_shared |= *first != field.id;
        }
    }
    for (field, meaning) in contract.fields.iter().zip(meanings) {
        for label in meaning.labels.iter_mut().filter(|label| is_described(label)) {
            if holders[&(field.parent, field.kind.name(), label.text.clone())].1 {
                label.fit = Fit::Vague;
            }
        }
    }
}

/// "PO number" will do for `order_number`, unless the contract asks for the purchase order too.
fn drop_borrowed_labels(contract: &Contract, meanings: &mut [Meaning]) {
    let labels_of = |concept: usize| contract.vocabulary.concepts[concept].labels();
    let asked: BTreeSet<usize> = meanings.iter().filter_map(|meaning| meaning.concept).collect();
    let is_asked =
        |text: &str| asked.iter().flat_map(|it| labels_of(*it)).any(|it| it == (text, Fit::Specific));
    for meaning in meanings {
        let own = meaning.concept.into_iter().flat_map(labels_of);
        for (text, fit) in own.filter(|(text, fit)| *fit == Fit::Fallback && is_asked(text)) {
            meaning.labels.retain(|label| label.fit != fit || label.text != text);
        }
    }
}

fn meaning_of(
    contract: &Contract,
    field: &Field,
    concepts: &ConceptIndex,
    grammar: &Grammar,
) -> Result<Meaning, Error> {
    let name = fold_name(&field.name);
    let object = field.parent.map(|id| contract.field(id)).filter(|parent| parent.kind == FieldType::Object);
    let in_list = field.path.contains("[].");
    let owner_name = object.filter(|_| !in_list).map(|parent| fold_name(&parent.name));
    let title = field.title.as_deref().map(fold_name).filter(|title| *title != name);
    let description = field.description.as_deref().unwrap_or_default();

    // The fullest name first: `seller.name` is "seller name", and `lines[].amount` is "item amount".
    let full_name =
        owner_name.as_deref().or(in_list.then_some("item")).map(|owner| format!("{owner} {name}"));
    let own_names = [Some(&name), title.as_ref()].into_iter().flatten();
    // The `name` of an `author` is not just any name.
    let is_owned = owner_name.as_deref().is_some_and(|owner| concepts.party(owner).is_some());
    let names: Vec<&String> = full_name.iter().chain(own_names.clone().filter(|_| !is_owned)).collect();
    let named = |name: &str| Some((concepts.named(name, field.kind)?, None));
    let found = match &field.concept {
        Some(id) => Some((concepts.by_id(id).map_err(|error| error.in_field(&field.path))?, None)),
        // "Shipping address" is a label of a party, and `shipping_address` is that party's address.
        None => (names.iter().find_map(|name| named(name)))
            .map(|found| {
                concepts
                    .party(&name)
                    .and_then(|_| concepts.detail_of_party(&name, field.kind))
                    .unwrap_or(found)
            })
            .or_else(|| names.iter().find_map(|name| named(grammar.without_type_word(name)?)))
            .or_else(|| names.iter().find_map(|name| concepts.detail_of_party(name, field.kind))),
    };
    let (concept, owner) = (found.map(|(concept, _)| concept), found.and_then(|(_, owner)| owner));

    let label = |text: &str, fit| Label { text: text.to_owned(), fit, names_range: false };
    let mut labels: Vec<Label> = field.labels.iter().map(|text| label(text, Fit::Declared)).collect();
    if let Some(full_name) = full_name.as_ref().filter(|_| !in_list) {
        labels.extend(grammar.name_labels(full_name, field.kind));
    }
    // In a table's header, "Price Amount" is two columns and no longer form of `price`.
    let is_known_column = in_list && concept.is_some() && field.kind.is_numeric();
    for own_name in own_names {
        let own = grammar
            .name_labels(own_name, if is_known_column { FieldType::Any } else { field.kind })
            .into_iter();
        labels.extend(own.map(|label| if is_owned { Label { fit: Fit::Vague, ..label } } else { label }));
    }
    // `yield_30_day` is printed "30 day yield", and `members_2024` "2024 members".
    let parts = Vec::from_iter(name.split(' '));
    let number = parts.iter().position(|word| word.chars().all(is_digit));
    let is_measure = |at: &usize| at + 2 == parts.len() || at + 1 == parts.len() && parts[*at].len() > 1;
    if let Some(at) = number.filter(|at| *at > 0 && is_measure(at)) {
        labels.push(label(&[&parts[at..], &parts[..at]].concat().join(" "), Fit::Usual));
    }
    let labels_of = |index: usize| contract.vocabulary.concepts[index].labels();
    // For `isbn_13`, "ISBN" will do only where "ISBN-13" is not printed, and "ISBN-10" never.
    let digits = |text: &str| text.replace(|letter| !is_digit(letter), "");
    let own = digits(&name);
    for (text, fit) in concept.into_iter().flat_map(labels_of) {
        match if own.is_empty() { own.clone() } else { digits(text) } {
            same if same == own => labels.push(label(text, fit)),
            other => labels.extend(other.is_empty().then(|| label(text, fit.max(Fit::Fallback)))),
        }
    }
    for (phrase, fit) in grammar.described(description).into_iter().filter(|_| concept.is_none()) {
        // "Deposit", from the description of `pet_deposit`, is a part of the name and no other word for it.
        if phrase.split(' ').all(|word| name.split(' ').any(|own| own == word)) {
            continue;
        }
        // Nor is "Length", from "Length of the warranty", another word for `warranty`.
        if !phrase.contains(' ') && fold_name(description).contains(&format!("{phrase} of the {name}")) {
            continue;
        }
        // "Price", from "Price of the previous term", is this term's.
        let is_lost = |word: &str| {
            let has = |text: &str| text.split(' ').any(|it| it == word);
            contract.vocabulary.has(&[List::DistancingWords], word)
                && has(&fold_name(description))
                && !has(&phrase)
        };
        if name.split(' ').any(is_lost) {
            continue;
        }
        let known = concepts.named(&phrase, field.kind).filter(|_| phrase.contains(' '));
        let synonyms = known.into_iter().flat_map(labels_of);
        labels.extend(synonyms.filter(|(_, own)| *own <= Fit::Usual).map(|(text, _)| label(text, fit)));
        labels.push(label(&phrase, fit));
    }
    let contradicts = grammar.contradiction_of(&name);
    labels.retain(|label| label.fit == Fit::Declared || !contradicts(&label.text));
    let range_end = grammar.range_end(&name, field.kind);
    labels.extend(range_end.iter().flat_map(|end| grammar.range_labels(&name, *end, field.kind)));

    let (bound, of_range) =
        (field.kind.is_numeric() && !in_list).then(|| grammar.bound(&name)).flatten().unzip();
    labels.extend(of_range.into_iter().flatten());

    let shape = shape_of_format(field)
        .or_else(|| contract.vocabulary.concepts[concept?].shape)
        .or_else(|| concepts.shape_by_last_word(&name, field.kind))
        .or_else(|| {
            // Each of the `isins` is an ISIN.
            let one = singular(&name).filter(|_| field.path.ends_with("[]"))?;
            let shape = contract.vocabulary.concepts[concepts.named(&one, field.kind)?].shape;
            shape.filter(|it| matches!(it, Shape::Isin | Shape::Isbn | Shape::Iban | Shape::Gtin))
        });
    let words = grammar.content_words(&format!("{name} {} {description}", title.unwrap_or_default()));
    let is_unsigned = field.kind.is_numeric() && grammar.asks_for_no_sign(description);
    Ok(Meaning { concept, owner, shape, labels, words, range_end, bound, is_unsigned })
}

fn shape_of_format(field: &Field) -> Option<Shape> {
    match field.constraints.format.as_deref()? {
        "email" | "idn-email" => Some(Shape::Email),
        "uri" | "url" | "iri" => Some(Shape::Url),
        "phone" => Some(Shape::Phone),
        "iban" => Some(Shape::Iban),
        "vat" => Some(Shape::VatNumber),
        "gtin" => Some(Shape::Gtin),
        "currency" => Some(Shape::Currency),
        _ => None,
    }
}
