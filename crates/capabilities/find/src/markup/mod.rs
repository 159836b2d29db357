//! Matches fields with a page's schema.org items and meta tags, by words and near synonyms.

mod graph;
mod matching;
mod offers;
mod properties;
mod reading;
mod scalars;
mod subject;

use crate::page::title::PageTitle;
use crate::prelude::*;
use graph::{Graph, Item};
use matching::{PathFit, SAME_WORDS};
use properties::{PropertyMatch, by_field};
use reading::Reads;

/// Whether the keys are a page's markup, or JSON-LD in a file of its own.
fn is_markup(set: &KeySet) -> bool {
    let is_linked = |root| member(root, &["context"]).is_some() && member(root, &["type", "graph"]).is_some();
    matches!(set.origin, KeyOrigin::JsonLd | KeyOrigin::Microdata | KeyOrigin::Meta)
        || (set.origin == KeyOrigin::Data && items(&set.root).first().is_some_and(is_linked))
}

pub(crate) fn read(
    fields: &[&Field],
    document: &Document,
    context: &Context,
    matcher: &crate::keys::LazyMatcher,
) -> Vec<Candidate> {
    let sets = &Vec::from_iter(document.keys.iter().filter(|set| is_markup(set)));
    let Some(first) = sets.first() else { return Vec::new() };
    let (contract, title) = (context.contract, &*PageTitle::of(document, context.memo));
    let (graph, reader) = (&Graph::new(sets, &contract.vocabulary), &Reader::new(document, context));
    let after_own_label = &|element, field: &Field| matcher.after_own_label(element, field);
    let reads = |set| Reads { after_own_label, contract, document, title, graph, reader, set };
    let matches =
        Vec::from_iter(graph.items.iter().map(|it| reads(it.set).matches(fields, it.node, &contract.name)));
    let fills: Vec<usize> = matches.iter().map(|found| by_field(found).count()).collect();
    let mut found: Vec<Candidate> = Vec::new();
    let subjects = reads(first).subjects(&fills);
    // Beside a recipe, the section of the post that holds it is not the recipe's category.
    let has_subject =
        subjects.first().is_some_and(|(main, doubt)| doubt.is_none() && !graph.items[*main].is_writing());
    let main_origin = subjects.first().map(|(main, _)| graph.items[*main].set.origin);
    for (index, doubt) in subjects {
        let item = &graph.items[index];
        for fitting in by_field(&matches[index]) {
            let field = contract.field(fitting[0].field);
            let mut earlier = found.iter().filter(|known| known.field == field.id);
            // The page has a name and a description of its own, and microdata words the same text otherwise.
            let is_prose = field.is_string() && field.meaning.shape.is_none() || field.is_list();
            let is_retold = is_prose && Some(item.set.origin) != main_origin;
            let is_known = earlier.any(|known| !known.has_any(&[SECONDARY_ITEM, DOUBTFUL_ITEM]));
            if (doubt.is_some() || is_retold) && is_known {
                continue;
            }
            let facts = |best: &PropertyMatch| {
                let is_shadowed = has_subject && doubt.is_some() && matches!(best.fit, PathFit::Words(_));
                let is_loose = is_shadowed || best.fit.is_loose();
                let fit = if is_loose { LOOSE_PROPERTY } else { PROPERTY };
                [fit].into_iter().chain(doubt.or(standing(item, &best.key, field, is_loose))).collect()
            };
            found.extend(reads(item.set).offers(fitting, &facts));
        }
    }
    mark_variants(contract, &mut found);
    for field in fields.iter().filter(|field| field.is_list()) {
        if found.iter().all(|known| known.field != field.id) {
            found.extend(reads(first).listing(field));
        }
    }
    if let Some(set) = sets.iter().find(|set| set.origin == KeyOrigin::Meta) {
        let mut tagged = reads(set).tags_for(fields);
        tagged.retain(|tag| !(has_subject && matches!(tag.fit, PathFit::Words(_)) && tag.fit != SAME_WORDS));
        let facts = |best: &PropertyMatch| vec![if best.fit.is_loose() { LOOSE_META_TAG } else { META_TAG }];
        found.extend(by_field(&tagged).flat_map(|fitting| reads(set).offers(fitting, &facts)));
    }
    found
}

/// What its item says of a property of the page's subject.
fn standing(item: &Item, key: &str, field: &Field, is_loose: bool) -> Option<Fact> {
    // A shop's markup is often stale or is another variant's, so what the page shows may contest it.
    let is_product = item.types.iter().any(|kind| kind.starts_with("product"));
    match key {
        _ if item.types.is_empty() => None,
        _ if item.is_writing() => Some(OF_WRITING),
        "name" | "title" => Some(ITEM_NAME),
        _ => (!is_product && !is_loose && !field.wants(Shape::Amount)).then_some(OF_MAIN_ITEM),
    }
}

/// Where each size or colour has a code, none of them is the code of the product.
fn mark_variants(contract: &Contract, found: &mut [Candidate]) {
    for field in contract.planned().filter(|field| field.is_code()) {
        let mut codes: Vec<&mut Candidate> = found.iter_mut().filter(|code| code.field == field.id).collect();
        if codes.iter().any(|code| code.reading != codes[0].reading) {
            codes.iter_mut().for_each(|code| code.facts.push(OF_VARIANT));
        }
    }
}
