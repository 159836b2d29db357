//! Matches fields with meta tags.

use fieldwright_core::document::KeySet;
use fieldwright_core::{Contract, Field};
use fieldwright_structure::nodes::members;

use super::matching::{PathFit, Segment, Subject, Wanted};
use super::properties::PropertyMatch;

/// The tags that fit one of `fields`, by field and the best first.
pub(super) fn matches<'a>(contract: &Contract, set: &'a KeySet, fields: &[&Field]) -> Vec<PropertyMatch<'a>> {
    let (mut found, owner, subject) = (Vec::new(), &set.root, Subject::new(&set.root, &contract.name));
    for (key, node) in members(owner) {
        let whole = [Segment::new(key, contract)];
        // `book:isbn` and `DC.creator` name their vocabulary first. Twitter's tags are about the card.
        let local =
            key.split_once([':', '.']).filter(|(prefix, _)| !matches!(*prefix, "twitter" | "fb" | "al"));
        let local = local.map(|(_, rest)| [Segment::new(rest, contract)]);
        for field in fields {
            let own = Wanted::of(contract, field);
            let by_words = |path: &[Segment; 1]| match own.fit(contract, path, &subject)? {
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
                owner,
                key: key.to_string(),
            }));
        }
    }
    found.sort_by_key(|one| (one.field, one.fit));
    found
}
