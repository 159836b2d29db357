//! Finds the object that holds a record, and each field's key within it.

use fieldwright_core::document::{Node, NodeValue};
use fieldwright_core::words::singular;
use fieldwright_core::{Contract, Fact, Field, FieldId, FieldType};
use rustc_hash::FxHashSet;

use crate::facts::*;
use crate::key_names::{Built, Index, MOST_SEGMENTS, Names, Naming, key_form};
use crate::nodes::{is_object, members};

/// A key that names a field.
pub struct KeyMatch<'a> {
    pub field: FieldId,
    pub naming: Naming,
    /// How many keys lead to the object in which the name starts.
    pub depth: usize,
    pub node: &'a Node,
    pub key: String,
    /// That object, by the order in which objects were entered.
    anchor: usize,
    standing: Standing,
}

/// Where a key stands in relation to the record, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    InRecord,
    Outside,
    /// Outside, and a key that any object may have.
    Stray,
    /// Outside, in an item of a list, which has values of its own.
    InItem,
}

struct Anchor {
    /// Whether only wrappers lead to it.
    is_wrapped: bool,
    /// Whether it is, or lies in, an item of a list that is no wrapper.
    is_in_item: bool,
    depth: usize,
    /// The fields that it names, and whether by their own names.
    named: Vec<(FieldId, bool)>,
}

/// A key on the way down.
struct Level<'a> {
    key: &'a str,
    /// Where the key starts in the joined keys.
    start: usize,
    /// The object that holds it.
    anchor: usize,
}

struct Walk<'a, 'n> {
    contract: &'a Contract,
    built: &'a Built,
    index: &'a Index,
    is_top: bool,
    joined: String,
    levels: Vec<Level<'n>>,
    anchors: Vec<Anchor>,
    hits: Vec<KeyMatch<'n>>,
}

/// The keys under `root` that name the fields of `record`, or the contract's own; sorted by field, the best first.
pub fn search<'n>(
    contract: &Contract,
    names: &Names,
    record: Option<&Field>,
    root: &'n Node,
) -> Vec<KeyMatch<'n>> {
    let built = names.built(contract);
    let Some(index) = built.index(record) else { return Vec::new() };
    let (joined, levels, anchors, hits) = Default::default();
    let mut walk = Walk { contract, built, index, is_top: record.is_none(), joined, levels, anchors, hits };
    walk.object(root, true, false, false);
    let records = walk.records();
    let mut hits = walk.hits;
    hits.retain_mut(|hit| {
        if records.contains(&hit.anchor) || matches!(hit.naming, Naming::ConceptPath(_)) {
            hit.standing = Standing::InRecord;
        }
        hit.standing == Standing::InRecord
            || hit.standing != Standing::InItem && hit.naming <= Naming::Declared
    });
    hits.sort_by_key(|hit| (hit.field, hit.rank()));
    hits
}

impl<'n> Walk<'_, 'n> {
    /// `is_taken`: the object is the value of a list or object field, so its keys are that field's.
    fn object(&mut self, node: &'n Node, is_wrapped: bool, is_taken: bool, is_in_item: bool) {
        let anchor = self.anchors.len();
        self.anchors.push(Anchor { is_wrapped, is_in_item, depth: self.levels.len(), named: Vec::new() });
        let is_sole = members(node).iter().filter(|(key, _)| !key.starts_with('@')).nth(1).is_none();
        for (key, value) in members(node) {
            let start = self.joined.len();
            self.joined.push_str(&key_form(key));
            self.levels.push(Level { key, start, anchor });
            let takes = self.note(value, is_taken);
            let inner = match &value.value {
                NodeValue::List(items) if items.len() == 1 => &items[0],
                _ => value,
            };
            if is_object(inner) {
                let own = &self.joined[start..];
                let is_wrapper = |key: &str| self.built.wrappers.contains(key);
                let is_listed = !std::ptr::eq(inner, value);
                let wraps = is_wrapped
                    && (is_wrapper(own)
                        || is_sole && (!is_listed || singular(own).is_some_and(|one| is_wrapper(&one))));
                // XML has no lists, and writes one as `<lines><line>`.
                let outer = self.levels.iter().nth_back(1).map(|outer| &self.joined[outer.start..start]);
                let is_item = is_listed || outer.and_then(singular).is_some_and(|one| one == own);
                self.object(inner, wraps, is_taken || takes, is_in_item || is_item && !wraps);
            }
            self.levels.pop();
            self.joined.truncate(start);
        }
    }

    /// Records the fields that the last keys name, and says whether one of them takes the node whole.
    fn note(&mut self, node: &'n Node, is_taken: bool) -> bool {
        let mut takes = false;
        for (depth, level) in self.levels.iter().enumerate().rev().take(MOST_SEGMENTS) {
            let ending = &self.joined[level.start..];
            for &(id, naming) in self.index.get(ending).into_iter().flatten() {
                if is_taken && depth > 0 && !matches!(naming, Naming::ConceptPath(_)) {
                    continue;
                }
                let field = self.contract.field(id);
                let keys: Vec<&str> = self.levels.iter().map(|level| level.key).collect();
                let name = if self.is_top { &field.path } else { &field.name };
                let naming = if naming == Naming::Name && keys[depth..].join(".") == *name {
                    Naming::Exact
                } else {
                    naming
                };
                let standing = match () {
                    () if self.anchors[level.anchor].is_in_item => Standing::InItem,
                    () if self.built.common.contains(ending) => Standing::Stray,
                    () => Standing::Outside,
                };
                takes |= matches!(field.kind, FieldType::List | FieldType::Object | FieldType::Any);
                self.anchors[level.anchor].named.push((id, naming <= Naming::Declared));
                self.hits.push(KeyMatch {
                    field: id,
                    naming,
                    depth,
                    node,
                    key: keys.join("."),
                    anchor: level.anchor,
                    standing,
                });
            }
        }
        takes
    }

    /// The objects that name the most fields. Keys that say what an object is, as `customer` does, count
    /// against it: it is the record only if nothing above names a field and it names several.
    fn records(&mut self) -> FxHashSet<usize> {
        let merit = |anchor: &mut Anchor| {
            anchor.named.sort_unstable_by_key(|(id, is_own)| (*id, !is_own));
            anchor.named.dedup_by_key(|(id, _)| *id);
            let own = anchor.named.iter().filter(|(_, is_own)| *is_own).count();
            let qualifies = anchor.named.len() >= if anchor.is_wrapped { 1 } else { 2 };
            qualifies.then_some((anchor.is_wrapped, own, anchor.named.len(), std::cmp::Reverse(anchor.depth)))
        };
        let merits: Vec<_> = self.anchors.iter_mut().map(merit).collect();
        let best = merits.iter().flatten().max();
        (0..merits.len()).filter(|at| best.is_some() && merits[*at].as_ref() == best).collect()
    }
}

impl KeyMatch<'_> {
    fn rank(&self) -> (Standing, u8, Naming) {
        // A concept's keys are listed best first, be they paths or not.
        match self.naming {
            Naming::ConceptPath(rank) | Naming::ConceptKey(rank) => {
                (self.standing, 1, Naming::ConceptKey(rank))
            }
            Naming::Label(_) => (self.standing, 2, self.naming),
            _ => (self.standing, 0, self.naming),
        }
    }

    fn facts(&self) -> Vec<Fact> {
        let naming = match self.naming {
            Naming::Exact => EXACT_KEY,
            Naming::Name | Naming::Declared => SIMILAR_KEY,
            Naming::ConceptPath(_) | Naming::ConceptKey(_) => CONCEPT_KEY,
            Naming::Label(_) => LABEL_AS_KEY,
        };
        let standing: &[Fact] = match self.standing {
            Standing::InRecord => &[],
            Standing::Outside => &[NESTED_KEY],
            Standing::Stray | Standing::InItem => &[NESTED_KEY, COMMON_KEY],
        };
        [naming].iter().chain(standing).copied().collect()
    }
}

/// The nodes under the key that names a field best.
pub struct Found<'a> {
    pub nodes: Vec<&'a Node>,
    pub key: &'a str,
    pub naming: Naming,
    pub facts: Vec<Fact>,
}

pub fn best<'a>(hits: &'a [KeyMatch<'a>], field: &Field) -> Option<Found<'a>> {
    let rest = &hits[hits.partition_point(|hit| hit.field < field.id)..];
    let first = rest.first().filter(|hit| hit.field == field.id)?;
    let equals = rest.iter().take_while(|hit| hit.field == field.id && hit.rank() == first.rank());
    let nodes = equals.map(|hit| hit.node).collect();
    Some(Found { nodes, key: &first.key, naming: first.naming, facts: first.facts() })
}
