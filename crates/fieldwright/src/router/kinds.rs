//! What kind of document this is, by its title, its markup and its words.

use std::collections::{BTreeMap, BTreeSet};

use fieldwright_core::document::{KeyOrigin, Node, NodeValue};
use fieldwright_core::vocabulary::List;
use fieldwright_core::words::{Synonyms, first_bytes, fold, fold_name};
use fieldwright_core::{Document, InputKind, Json};

use crate::Contract;

/// A shorter name ends a word by chance; "Rechnung" does end "Mietrechnung".
const SHORTEST_ENDING: usize = 7;
/// Telling words are looked for in so many bytes.
const SEARCHED: usize = 20_000;
/// A kind's evidence: this for a title, 1 for a label such as "Invoice no:", and 1 for each of a few telling words.
const TITLE: usize = 2;
const MOST_WORDS: usize = 3;
/// A name such as "order confirmation" holds two kinds and means one.
const SEVERAL_KINDS: usize = 3;
/// The kind that every mail is. It says nothing against the kind of what the mail carries.
const MAIL: &str = "email";

/// An entry of the vocabulary's `document_kinds`. All is folded.
struct Kind {
    names: Vec<String>,
    telling_words: Vec<String>,
}

struct Kinds(Vec<Kind>);

/// What a document says of itself.
pub(super) struct Outline {
    /// Its titles and labels, folded and between spaces, each with what it is worth.
    headings: Vec<(String, usize)>,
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

impl Kinds {
    fn of(contract: &Contract) -> &[Kind] {
        let vocabulary = &contract.0.vocabulary;
        let phrases =
            |group: &str| group.split('=').map(fold).filter(|it| !it.is_empty()).collect::<Vec<_>>();
        let make = || {
            let entries =
                vocabulary.list(List::DocumentKinds).iter().map(|it| it.split_once('|').unwrap_or((it, "")));
            let kinds =
                entries.map(|(names, words)| Kind { names: phrases(names), telling_words: phrases(words) });
            let mut kinds: Vec<Kind> = kinds.filter(|kind| !kind.names.is_empty()).collect();
            let taken: BTreeSet<String> = kinds.iter().flat_map(|kind| kind.names.clone()).collect();
            for group in &Synonyms::of(&contract.0).groups {
                let group = Vec::from_iter(group.iter().map(|name| fold(name)));
                if let Some(kind) = kinds.iter_mut().find(|kind| kind.names.first() == group.first()) {
                    kind.names.extend(group.into_iter().filter(|name| !taken.contains(name)));
                }
            }
            Kinds(kinds)
        };
        &contract.0.compiled.get_or_init(make).0
    }
}

impl Outline {
    pub fn of(document: &Document, contracts: &[&Contract]) -> Self {
        // A page's menus have the names of many kinds.
        let mut headings = crate::split::with_pairs(document, |pairs| {
            let worth = |is_label| if is_label || document.kind == InputKind::Html { 1 } else { TITLE };
            Vec::from_iter(
                pairs.titles().map(|it| (format!(" {} ", fold(pairs.slice(it.span))), worth(it.is_label))),
            )
        });
        let markup = document
            .keys
            .iter()
            .filter(|it| matches!(it.origin, KeyOrigin::JsonLd | KeyOrigin::Microdata | KeyOrigin::Meta));
        markup.for_each(|set| add_types(&set.root, &mut headings));
        let text = format!(" {} ", fold(first_bytes(&document.text, SEARCHED)));
        let mut outline = Self { headings, evidence: BTreeMap::new() };
        let kinds: BTreeMap<_, &Kind> = contracts
            .iter()
            .flat_map(|it| Kinds::of(it))
            .map(|it| ((&it.names, &it.telling_words), it))
            .collect();
        for kind in kinds.into_values() {
            let named = match kind.names[0] == MAIL {
                true => TITLE * usize::from(document.kind == InputKind::Email),
                false => kind.names.iter().map(|name| outline.calls_itself(name)).max().unwrap_or(0),
            };
            let words = kind
                .telling_words
                .iter()
                .filter(|word| text.contains(&format!(" {word} ")))
                .take(MOST_WORDS)
                .count();
            let known = outline.evidence.entry(kind.names[0].clone()).or_default();
            *known = (named + words).max(*known);
        }
        outline
    }

    pub fn kinship(&self, contract: &Contract) -> Kinship {
        // What speaks for each kind that some words name.
        let evidence = |words: &str| {
            let words = format!(" {} ", fold_name(words));
            let holds =
                |name: &String| ["", "s"].iter().any(|plural| words.contains(&format!(" {name}{plural} ")));
            let named = Kinds::of(contract).iter().filter(|kind| kind.names.iter().any(holds));
            named.map(|kind| self.evidence[&kind.names[0]]).collect::<Vec<_>>()
        };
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
            _ if own == TITLE && !is_led || self.calls_itself(&fold_name(contract.name())) == TITLE => {
                Kinship::Same
            }
            1.. => Kinship::NotShown,
            0 if leading > TITLE && is_led => Kinship::Doubtful,
            0 => Kinship::Unknown,
        }
    }

    fn calls_itself(&self, name: &str) -> usize {
        let space = if name.len() >= SHORTEST_ENDING { "" } else { " " };
        let (ending, label) = (format!("{space}{name} "), format!(" {name} "));
        let worth = |(heading, worth): &(String, usize)| match heading.ends_with(&ending) {
            true => *worth,
            false => usize::from(heading.starts_with(&label)),
        };
        self.headings.iter().filter(|_| !name.is_empty()).map(worth).max().unwrap_or(0)
    }
}

/// What a page's markup says that it is: `og:type`, or the `@type` of an outermost item.
fn add_types(node: &Node, headings: &mut Vec<(String, usize)>) {
    match &node.value {
        NodeValue::Text(name) => headings.push((format!(" {} ", fold_name(name)), TITLE)),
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
