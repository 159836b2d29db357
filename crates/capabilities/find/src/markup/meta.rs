//! Matches fields with meta tags.

use fieldwright_core::Field;
use fieldwright_core::document::KeySet;
use fieldwright_structure::nodes::members;

use super::ContractTerms;
use super::matching::{PathFit, Segment};
use super::properties::PropertyMatch;
use super::thesaurus::Term;

/// The tags that fit one of `fields`, by field and the best first.
pub(super) fn matches<'a>(
    wanted: &ContractTerms,
    set: &'a KeySet,
    fields: &[&Field],
    subject: &[Term],
) -> Vec<PropertyMatch<'a>> {
    let mut found = Vec::new();
    for (key, node) in members(&set.root) {
        let whole = [Segment::new(key, &wanted.thesaurus)];
        // `book:isbn` and `DC.creator` name their vocabulary first. Twitter's tags are about the card.
        let local =
            key.split_once([':', '.']).filter(|(prefix, _)| !matches!(*prefix, "twitter" | "fb" | "al"));
        let local = local.map(|(_, rest)| [Segment::new(rest, &wanted.thesaurus)]);
        for field in fields {
            let own = wanted.of(field);
            let by_words = |path: &[Segment; 1]| match own.fit(path, &[], subject)? {
                PathFit::Exact(_) => Some(PathFit::Words(0)),
                PathFit::Words(cost) => Some(PathFit::Words(cost + 1)),
                _ => None,
            };
            let fit = own
                .tag_fit(&whole[0].key)
                .or_else(|| local.iter().chain([&whole]).filter_map(by_words).min());
            found.extend(fit.map(|fit| PropertyMatch {
                field: field.id,
                fit,
                node,
                owner: &set.root,
                key: key.to_string(),
            }));
        }
    }
    found.sort_by_key(|one| (one.field, one.fit));
    found
}
