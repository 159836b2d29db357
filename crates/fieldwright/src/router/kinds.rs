//! What kind of document this is, by its title, its markup and its words.

use std::collections::{BTreeMap, BTreeSet};

use fieldwright_analysis::captions::{KindNames, NamedKind};
use fieldwright_core::document::{KeyOrigin, Node, NodeValue};
use fieldwright_core::vocabulary::List;
use fieldwright_core::words::{Words, first_bytes, fold, fold_name, singular};
use fieldwright_core::{Document, InputKind, Json};

use crate::Contract;

/// Telling words are looked for in so many bytes.
const SEARCHED: usize = 20_000;
/// A kind's evidence: this for a title, 1 for a label such as "Invoice no:", and 1 for each of a few telling words.
const TITLE: usize = 2;
const MOST_WORDS: usize = 3;
/// A name such as "invoice or receipt" may hold two kinds.
const SEVERAL_KINDS: usize = 3;
/// The kind that every mail is. It says nothing against the kind of what the mail carries.
const MAIL: &str = "email";

/// The contract's name as a kind of its own, before the known ones.
struct OwnKind(KindNames);

/// What a document says of itself.
pub(super) struct Outline {
    /// Its titles and labels, each with what it is worth.
    headings: Vec<(Words, usize)>,
    /// By each kind's first name.
    evidence: BTreeMap<String, usize>,
}

/// How a contract's name stands to the kind of a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kinship {
    /// More than a title speaks for the kind.
    Certain,
    Same,
    /// The name is that of no one known kind, and is not the document's title.
    Unknown,
    /// As `Unknown`, while more than a title speaks for a known kind.
    Doubtful,
    /// The document shows no kind, though the contract's is known.
    NotShown,
    Other,
}

impl Outline {
    pub fn of(document: &Document, contracts: &[&Contract]) -> Self {
        // A page's menus have the names of many kinds.
        let mut headings = crate::split::with_pairs(document, |pairs| {
            let worth = |is_label| if is_label || document.kind == InputKind::Html { 1 } else { TITLE };
            Vec::from_iter(pairs.titles().map(|it| (Words::of(pairs.slice(it.span)), worth(it.is_label))))
        });
        let markup = document
            .keys
            .iter()
            .filter(|it| matches!(it.origin, KeyOrigin::JsonLd | KeyOrigin::Microdata | KeyOrigin::Meta));
        markup.for_each(|set| add_types(&set.root, &mut headings));
        let text = format!(" {} ", fold(first_bytes(&document.text, SEARCHED)));
        let mut outline = Self { headings, evidence: BTreeMap::new() };
        let mut kinds = BTreeMap::new();
        for contract in contracts {
            let (names, entries) =
                (KindNames::of(&contract.0), contract.0.vocabulary.list(List::DocumentKinds));
            for (entry, (name, named)) in entries.iter().zip(names.kinds.iter().zip(outline.worths(names))) {
                let named =
                    if name == MAIL { TITLE * usize::from(document.kind == InputKind::Email) } else { named };
                kinds.insert((entry, named), name);
            }
        }
        for ((entry, named), name) in kinds {
            let telling = entry.split('|').skip(1).flat_map(|words| words.split('='));
            let words =
                telling.filter(|word| text.contains(&format!(" {} ", fold(word)))).take(MOST_WORDS).count();
            let known = outline.evidence.entry(name.clone()).or_default();
            *known = (named + words).max(*known);
        }
        outline
    }

    pub fn kinship(&self, contract: &Contract) -> Kinship {
        // What speaks for each kind that some words name.
        let names = KindNames::of(&contract.0);
        let evidence = |name: &str| {
            let name = fold_name(name);
            let words = Words::of(
                &Vec::from_iter(name.split(' ').map(|it| singular(it).unwrap_or(it.into()))).join(" "),
            );
            let kinds = |words| {
                Vec::from_iter(names.named_in(words).filter(|it| !it.is_in_compound).map(|it| it.kind))
            };
            let as_written = Words::of(&name);
            let named: BTreeSet<usize> = [kinds(&as_written), kinds(&words)].concat().into_iter().collect();
            named.into_iter().map(|kind| self.evidence[&names.kinds[kind]]).collect::<Vec<_>>()
        };
        let own_kind = || OwnKind(KindNames::after(vec![fold_name(contract.name())], &contract.0));
        let is_titled = || self.worths(&contract.0.compiled.get_or_init(own_kind).0)[0] == TITLE;
        let by_name = evidence(contract.name());
        // A contract that tells invoices from reminders is for both.
        let members = contract.0.top_level().flat_map(|field| field.constraints.allowed.iter().flatten());
        let own =
            members.filter_map(Json::as_str).flat_map(evidence).chain(by_name.clone()).max().unwrap_or(0);
        let others = self.evidence.iter().filter(|(kind, _)| *kind != MAIL).map(|(_, count)| *count);
        let leading = others.max().unwrap_or(0);
        let is_led = leading >= TITLE && leading > own;
        match by_name.len() {
            1.. if is_led => Kinship::Other,
            // "Order, contract or invoice" would take every document of three kinds.
            SEVERAL_KINDS.. => Kinship::Unknown,
            _ if own > TITLE && !is_led => Kinship::Certain,
            _ if own == TITLE && !is_led || is_titled() => Kinship::Same,
            1.. => Kinship::NotShown,
            0 if leading > TITLE && is_led => Kinship::Doubtful,
            0 => Kinship::Unknown,
        }
    }

    /// By kind, the most that a heading which ends in its name is worth; 1 if one only opens with it.
    fn worths(&self, names: &KindNames) -> Vec<usize> {
        let mut worths = vec![0; names.kinds.len()];
        for (heading, worth) in &self.headings {
            for NamedKind { kind, words, .. } in names.named_in(heading) {
                let worth = if words.end == heading.len() { *worth } else { usize::from(words.start == 0) };
                worths[kind] = worth.max(worths[kind]);
            }
        }
        worths
    }
}

/// What a page's markup says that it is: `og:type`, or the `@type` of an outermost item.
fn add_types(node: &Node, headings: &mut Vec<(Words, usize)>) {
    match &node.value {
        NodeValue::Text(name) => headings.push((Words::of(&fold_name(name)), TITLE)),
        NodeValue::List(items) => items.iter().for_each(|item| add_types(item, headings)),
        NodeValue::Object(members) => {
            let typed = members
                .iter()
                .filter(|(key, _)| ["@type", "og:type", "@graph", "mainEntity"].contains(&&**key));
            typed.for_each(|(_, member)| add_types(member, headings));
        }
        _ => {}
    }
}
