//! Meta tags, and the site's name that titles carry.

use fieldwright_core::Field;
use fieldwright_core::document::{KeySet, Node};
use fieldwright_core::words::squeeze;
use fieldwright_structure::nodes;
use fieldwright_structure::nodes::{member, members};

use super::ContractTerms;
use super::matching::{PathFit, Segment};
use super::properties::PropertyMatch;
use super::thesaurus::Term;

const SEPARATORS: [&str; 9] = [" | ", " - ", " – ", " — ", " · ", " • ", " :: ", " » ", " › "];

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

/// The names by which the site knows itself, without case or punctuation.
pub(super) fn site_names(meta: &Node) -> Vec<String> {
    let stated = |key| member(meta, &[key]).and_then(nodes::text);
    let hosts =
        ["canonical", "og:url"].into_iter().filter_map(stated).filter_map(|url| url.split('/').nth(2));
    let hosts = hosts
        .map(|host| host.trim_start_matches("www."))
        .flat_map(|host| [host, host.split('.').next().unwrap_or(host)]);
    ["og:site_name", "application-name"].into_iter().filter_map(stated).chain(hosts).map(squeeze).collect()
}

/// A title without the site's name at either end.
pub(super) fn without_site<'t>(title: &'t str, site_names: &[String]) -> &'t str {
    let is_site = |piece: &str| site_names.contains(&squeeze(piece));
    let cuts = SEPARATORS.iter().flat_map(|separator| title.match_indices(separator).take(8));
    let rests = cuts.filter_map(|(at, separator)| {
        let (before, after) = (&title[..at], &title[at + separator.len()..]);
        is_site(after).then_some(before).or(is_site(before).then_some(after))
    });
    rests.min_by_key(|rest| rest.len()).unwrap_or(title)
}

pub(super) fn has_separator(title: &str) -> bool {
    SEPARATORS.iter().any(|separator| title.contains(separator))
}

/// The piece of a title that most likely names the page and not the site.
pub(super) fn longest_piece(title: &str) -> &str {
    let Some(separator) = SEPARATORS.iter().find(|separator| title.contains(*separator)) else {
        return title;
    };
    title
        .split(separator)
        .reduce(|best, piece| if piece.len() > best.len() * 2 { piece } else { best })
        .unwrap_or(title)
}
