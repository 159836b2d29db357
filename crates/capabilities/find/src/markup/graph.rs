//! The things that a page's markup describes, and which of them the page is about.

use fieldwright_core::document::{KeyOrigin, KeySet, Node, NodeValue, Place, Role};
use fieldwright_core::words::{fold, squeeze};
use fieldwright_core::{Document, Fact, Span};
use fieldwright_structure::nodes;
use fieldwright_structure::nodes::{is_object, items, member, members};
use rustc_hash::FxHashMap;

use super::thesaurus::{Term, Thesaurus};
use crate::facts::*;

/// A page with more is a listing, of which no item is the subject.
const MOST_ITEMS: usize = 200;
const MOST_HEADLINES: usize = 4;

pub(super) struct Item<'a> {
    pub node: &'a Node,
    pub set: &'a KeySet,
    /// Without namespace, case or punctuation.
    pub types: Vec<String>,
    pub type_terms: Vec<Term>,
    is_furniture: bool,
}

impl Item<'_> {
    /// Whether it is a text, whose title is the headline that readers see.
    pub(super) fn is_writing(&self) -> bool {
        let endings =
            ["article", "blogposting", "mediaposting", "forumposting", "page", "blog", "creativework"];
        !self.types.is_empty()
            && self.types.iter().all(|kind| endings.iter().any(|ending| kind.ends_with(ending)))
    }
}

/// A page's items.
pub(super) struct Graph<'a> {
    pub items: Vec<Item<'a>>,
    by_id: FxHashMap<&'a str, &'a Node>,
}

impl<'a> Graph<'a> {
    pub(super) fn new(sets: &[&'a KeySet], thesaurus: &Thesaurus) -> Self {
        let mut graph = Self { items: Vec::new(), by_id: FxHashMap::default() };
        for set in sets.iter().filter(|set| set.origin != KeyOrigin::Meta) {
            graph.index(&set.root);
            graph.gather(&set.root, set, thesaurus);
        }
        graph
    }

    fn index(&mut self, node: &'a Node) {
        for object in items(node) {
            if let Some(id) = id_of(object).filter(|_| !is_reference(object)) {
                let known = self.by_id.entry(id).or_insert(object);
                if members(known).len() < members(object).len() {
                    *known = object;
                }
            }
            members(object).iter().for_each(|(_, value)| self.index(value));
        }
    }

    fn gather(&mut self, node: &'a Node, set: &'a KeySet, thesaurus: &Thesaurus) {
        for object in items(node) {
            if matches!(object.value, NodeValue::List(_)) {
                self.gather(object, set, thesaurus);
            }
            if !is_object(object) || is_reference(object) || self.items.len() >= MOST_ITEMS {
                continue;
            }
            let written: Vec<&str> = types_of(object).collect();
            let types: Vec<String> = written.iter().map(|kind| squeeze(kind)).collect();
            let is_page =
                types.iter().any(|kind| kind.ends_with("page") || kind == "website" || kind == "blog");
            let is_furniture =
                !types.is_empty() && (is_page || types.iter().all(|kind| thesaurus.furniture.contains(kind)));
            let type_terms = written.iter().flat_map(|kind| thesaurus.terms(kind)).collect();
            if member(object, &["graph"]).is_none() || !types.is_empty() {
                self.items.push(Item { node: object, set, types, type_terms, is_furniture });
            }
            for (key, value) in members(object) {
                let holds_subject = matches!(&**key, "@graph" | "mainEntity" | "itemReviewed")
                    || (is_page
                        && matches!(&**key, "about" | "blogPost" | "mainContentOfPage" | "mainEntityOfPage"))
                    || (written.is_empty() && types_of(value).next().is_some());
                if holds_subject {
                    self.gather(value, set, thesaurus);
                }
            }
        }
    }

    /// The object that `{"@id": ...}` points to; any other node is itself.
    pub(super) fn resolve(&self, node: &'a Node) -> &'a Node {
        id_of(node).filter(|_| is_reference(node)).and_then(|id| self.by_id.get(id)).copied().unwrap_or(node)
    }

    pub(super) fn has_type(&self, kind: &str) -> bool {
        self.items.iter().any(|item| item.types.iter().any(|own| own == kind))
    }

    /// The indexes of the items that speak for the page, the surest first, each with what is to be said
    /// against it. `fills` counts the fields that each item has a property for.
    pub(super) fn subjects(
        &self,
        document: &Document,
        contract_terms: &[Term],
        fills: &[usize],
    ) -> Vec<(usize, Option<Fact>)> {
        let page = PageTitles::new(document);
        let judged: Vec<Judged> = self
            .items
            .iter()
            .zip(fills)
            .map(|(item, fills)| page.judge(item, contract_terms, *fills))
            .collect();
        let Some((main, best)) = self.items.iter().zip(&judged).rev().max_by_key(|(_, judged)| judged.points)
        else {
            return Vec::new();
        };
        let rivals = self
            .items
            .iter()
            .zip(&judged)
            .filter(|(item, _)| item.types == main.types && item.set.origin == main.set.origin);
        let is_one_of_many =
            rivals.filter_map(|(item, _)| name_of(item.node)).any(|name| Some(name) != name_of(main.node));
        let is_titled = best.likeness.is_some_and(|likeness| likeness >= ALIKE);
        let doubt = match () {
            _ if best.in_margin || (is_one_of_many && !is_titled && !page.headlines.is_empty()) => {
                Some(DOUBTFUL_ITEM)
            }
            _ if is_titled && (best.is_wanted || !main.is_furniture) => None,
            _ if best.is_wanted && best.likeness.is_none_or(|likeness| likeness > 0) => None,
            _ if main.is_furniture && !best.is_wanted && !is_page(main) && !is_titled => Some(DOUBTFUL_ITEM),
            _ if best.is_wanted || best.likeness.is_none() || main.is_furniture || is_titled => {
                Some(SECONDARY_ITEM).filter(|_| !page.headlines.is_empty())
            }
            _ => Some(DOUBTFUL_ITEM),
        };
        let mut subjects = Vec::new();
        for (index, (item, judged)) in self.items.iter().zip(&judged).enumerate() {
            if is_part_of_something(item) || (judged.in_margin && !best.in_margin) {
                continue;
            }
            let is_same_kind = item.types.iter().any(|kind| main.types.contains(kind));
            let is_twin = is_same_kind
                && (judged.likeness >= best.likeness || name_of(item.node) == name_of(main.node));
            let goes_with = match judged.likeness {
                _ if is_page(item) => true,
                _ if item.is_furniture => false,
                Some(likeness) => likeness >= ALIKE && (!is_same_kind || item.set.origin != main.set.origin),
                None => {
                    name_of(item.node).is_none()
                        && self.items.iter().filter(|other| other.types == item.types).count() <= 2
                }
            };
            if std::ptr::eq(item, main) || is_twin {
                subjects.push((index, doubt));
            } else if goes_with {
                subjects.push((index, Some(SECONDARY_ITEM)));
            }
        }
        subjects.sort_by_key(|(index, doubt)| {
            (
                doubt.is_some(),
                *doubt == Some(DOUBTFUL_ITEM),
                self.items[*index].set.origin != KeyOrigin::JsonLd,
            )
        });
        subjects
    }
}

/// The share of words, in hundredths, from which a name and a headline are the same thing's.
const ALIKE: usize = 50;

struct Judged {
    points: i32,
    /// How like the headline its name is; none if either is missing.
    likeness: Option<usize>,
    /// Whether its type is what the contract is named for.
    is_wanted: bool,
    in_margin: bool,
}

struct PageTitles {
    /// Folded.
    headlines: Vec<String>,
    main_heading: Option<Span>,
    margins: Vec<Span>,
}

impl PageTitles {
    fn new(document: &Document) -> Self {
        let of_role = |role| {
            document.regions.iter().filter(move |region| region.role == role).map(|region| region.span)
        };
        let mut headlines: Vec<String> =
            of_role(Role::Heading(1)).take(MOST_HEADLINES).map(|span| fold(document.slice(span))).collect();
        if !document.text.is_empty() {
            let meta = document.keys.iter().filter(|set| set.origin == KeyOrigin::Meta);
            let titles =
                meta.flat_map(|set| ["og:title", "title"].map(|key| member(&set.root, &[key]))).flatten();
            headlines
                .extend(titles.filter_map(nodes::text).map(|title| fold(super::meta::longest_piece(title))));
        }
        let mut margins: Vec<Span> = of_role(Role::Margin).collect();
        margins.dedup_by(|inner, outer| outer.contains(*inner));
        Self { headlines, main_heading: of_role(Role::Heading(1)).next(), margins }
    }

    fn judge(&self, item: &Item, contract_terms: &[Term], fills: usize) -> Judged {
        let names =
            ["name", "headline", "title"].map(|key| member(item.node, &[key]).and_then(first_text).map(fold));
        let pairs = names
            .iter()
            .flatten()
            .flat_map(|name| self.headlines.iter().map(move |headline| likeness(name, headline)));
        let shown = match item.node.place {
            Place::Text(span) => Some(span),
            _ => None,
        };
        let holds_heading =
            shown.zip(self.main_heading).is_some_and(|(span, heading)| span.contains(heading));
        let likeness = pairs.max().max((holds_heading && !item.is_furniture).then_some(ALIKE));
        let in_margin = shown.is_some_and(|span| {
            let before = &self.margins[..self.margins.partition_point(|margin| margin.start <= span.start)];
            before.last().is_some_and(|margin| margin.contains(span))
        }) && likeness < Some(90);
        let is_wanted = item.type_terms.iter().any(|term| term.is_among(contract_terms));
        // A post that holds a recipe is about the recipe.
        let points = likeness.unwrap_or(20) as i32 / 2 + fills.min(8) as i32 * 8 + i32::from(is_wanted) * 60
            - i32::from(item.is_furniture) * 45
            - i32::from(item.is_writing() && !item.is_furniture) * 20
            - i32::from(item.types.is_empty()) * 30
            - i32::from(in_margin || is_part_of_something(item)) * 100;
        Judged { points, likeness, is_wanted, in_margin }
    }
}

/// The share of words that the two have in common: of the shorter mostly, and of the longer a little.
fn likeness(one: &str, other: &str) -> usize {
    let words = |text| str::split(text, ' ').take(40).collect::<Vec<_>>();
    let (mut shorter, mut longer) = (words(one), words(other));
    if shorter.len() > longer.len() {
        std::mem::swap(&mut shorter, &mut longer);
    }
    let shared = shorter.iter().filter(|word| longer.contains(word)).count();
    // Some scripts have no spaces between words.
    let is_within =
        !one.is_ascii() && one.len().min(other.len()) > 8 && (one.contains(other) || other.contains(one));
    (shared * 70 / shorter.len() + shared * 30 / longer.len()).max(if is_within { 70 } else { 0 })
}

fn is_page(item: &Item) -> bool {
    item.types.iter().any(|kind| kind.ends_with("page"))
}

/// Breadcrumbs and comments have names, authors and dates too.
fn is_part_of_something(item: &Item) -> bool {
    item.types.iter().any(|kind| {
        matches!(
            kind.as_str(),
            "breadcrumblist"
                | "breadcrumb"
                | "listitem"
                | "comment"
                | "usercomments"
                | "sitenavigationelement"
        )
    })
}

fn name_of(node: &Node) -> Option<&str> {
    member(node, &["name", "headline", "title"]).and_then(first_text)
}

fn first_text(node: &Node) -> Option<&str> {
    let first = items(node).first()?;
    nodes::text(member(first, &["value"]).unwrap_or(first)).filter(|text| !text.is_empty())
}

pub(super) fn types_of(node: &Node) -> impl Iterator<Item = &str> {
    let declared =
        members(node).iter().filter(|(key, _)| &**key == "@type").flat_map(|(_, kinds)| items(kinds));
    let kinds = declared.filter_map(nodes::text).flat_map(str::split_whitespace);
    kinds.filter_map(|kind| kind.rsplit(['/', ':', '#']).find(|name| !name.is_empty()))
}

fn id_of(node: &Node) -> Option<&str> {
    members(node).iter().find(|(key, _)| &**key == "@id").and_then(|(_, id)| nodes::text(id))
}

fn is_reference(node: &Node) -> bool {
    members(node).iter().all(|(key, _)| matches!(&**key, "@id" | "@type"))
}
