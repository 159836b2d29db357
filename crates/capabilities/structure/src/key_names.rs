//! The keys under which data may hold a field. Keys compare without case, spaces or dots, so that
//! `seller.name`, `seller_name` and `Seller Name` are one.

use std::sync::OnceLock;

use fieldwright_core::vocabulary::{Fit, List};
use fieldwright_core::words::{ShortForms, fold_name, singular, squeeze};
use fieldwright_core::{Contract, Field, FieldId};
use rustc_hash::{FxHashMap, FxHashSet};

/// A field's name may be spread over so many nested keys.
pub(super) const MOST_SEGMENTS: usize = 6;
/// Bounds the combinations of an object's other names with its members'.
const MOST_OWNERS: usize = 24;

/// How a key names a field, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    Exact,
    Name,
    /// Its title or a declared label.
    Declared,
    /// The concept's key of this rank, which is a path and so means the same wherever it stands.
    ConceptPath(u16),
    ConceptKey(u16),
    Label(Fit),
}

/// The fields of one record by key. The record is the document, a list's item or an object read whole.
pub(super) type Index = FxHashMap<String, Vec<(FieldId, Naming)>>;

/// Built when first needed, since many documents have no keys.
#[derive(Default)]
pub struct Names(OnceLock<Built>);

pub(super) struct Built {
    records: FxHashMap<Option<FieldId>, Index>,
    /// Keys that hold the record and say nothing about it: `data`, `result`, the contract's name.
    pub wrappers: FxHashSet<String>,
    /// Keys that any object may have.
    pub common: FxHashSet<String>,
}

impl Names {
    pub(super) fn built(&self, contract: &Contract) -> &Built {
        self.0.get_or_init(|| Built::new(contract))
    }
}

impl Built {
    fn new(contract: &Contract) -> Self {
        let mut records: FxHashMap<Option<FieldId>, Index> = FxHashMap::default();
        for field in &contract.fields {
            let is_in_whole = ancestors(contract, field).any(|ancestor| ancestor.is_planned);
            if !field.is_planned && !is_in_whole {
                continue;
            }
            let index = records.entry(field.parent.filter(|_| is_in_whole)).or_default();
            for (key, naming) in keys_of(contract, field, !is_in_whole) {
                let fields = index.entry(key).or_default();
                if fields.last().is_none_or(|(last, _)| *last != field.id) {
                    fields.push((field.id, naming));
                }
            }
        }
        // A key that is one field's own name is not another's synonym.
        for fields in records.values_mut().flat_map(|index| index.values_mut()) {
            if fields.iter().any(|(_, naming)| *naming <= Naming::Declared) {
                fields.retain(|(_, naming)| *naming <= Naming::Declared);
            }
        }
        let list = |name| contract.vocabulary.list(name).iter().map(|key| squeeze(key));
        let wrappers = list(List::WrapperKeys).chain([squeeze(&contract.name)]).collect();
        Self { records, wrappers, common: list(List::CommonKeys).collect() }
    }

    pub(super) fn index(&self, record: Option<&Field>) -> Option<&Index> {
        self.records.get(&record.map(|field| field.id))
    }
}

fn ancestors<'a>(contract: &'a Contract, field: &'a Field) -> impl Iterator<Item = &'a Field> {
    std::iter::successors(Some(field), |field| field.parent.map(|id| contract.field(id))).skip(1)
}

/// A field's keys, the surest first; `from_top` puts the keys of the objects around it in front.
pub fn keys_of(contract: &Contract, field: &Field, from_top: bool) -> Vec<(String, Naming)> {
    let mut keys = vec![(key_form(&field.name), Naming::Name)];
    keys.extend(field.title.iter().chain(&field.labels).map(|label| (key_form(label), Naming::Declared)));
    // `qty` names `quantity`, but `account_id` is as often another value than `account_number`.
    let is_allowed = |short: &str| {
        short.contains(char::is_alphabetic) && !contract.vocabulary.has(&[List::CommonKeys], short)
    };
    let short_forms = ShortForms::new(&contract.vocabulary).of(&fold_name(&field.name), is_allowed);
    let mut of_concept = Vec::from_iter(short_forms.into_iter().map(|key| (key, Naming::Label(Fit::Usual))));
    if let Some(concept) = contract.concept(field) {
        for (rank, key) in (0..).zip(concept.keys.iter().chain([&concept.id]).chain(&concept.names)) {
            let naming = if key.contains('.') { Naming::ConceptPath(rank) } else { Naming::ConceptKey(rank) };
            of_concept.push((key_form(key), naming));
        }
    }
    if contract.item(field).is_some_and(|item| item.children.is_empty()) {
        // A column, or an element that repeats, is named for one item.
        of_concept.extend(singular(&key_form(&field.name)).map(|key| (key, Naming::Label(Fit::Usual))));
    }
    let labels =
        field.meaning.labels.iter().filter(|label| label.fit <= Fit::Described && !label.names_range);
    of_concept.extend(labels.map(|label| (key_form(&label.text), Naming::Label(label.fit))));
    if let Some(parent) = field.parent.filter(|_| from_top) {
        let mut owners = keys_of(contract, contract.field(parent), true);
        owners.truncate(MOST_OWNERS);
        // The concept may be that of the whole path ("seller name") or of the member alone ("name").
        let is_of_path = |(key, naming): &(String, Naming)| {
            matches!(naming, Naming::ConceptPath(_))
                || owners.iter().any(|(owner, _)| key.contains(owner.as_str()))
        };
        let (whole, own): (Vec<_>, Vec<_>) = of_concept.into_iter().partition(is_of_path);
        keys.extend(own);
        let joined = owners.iter().flat_map(|(owner, of_owner)| {
            keys.iter().map(move |(key, naming)| (format!("{owner}{key}"), *naming.max(of_owner)))
        });
        keys = joined.chain(whole).collect();
    } else {
        keys.extend(of_concept);
    }
    keys.sort_by_key(|(_, naming)| *naming);
    keys
}

/// A key as it is compared. One made of signs alone, such as `%`, stays as it is.
pub(super) fn key_form(key: &str) -> String {
    let squeezed = squeeze(key);
    if squeezed.is_empty() { key.trim().to_owned() } else { squeezed }
}

/// The first of a profile's dotted paths that may hold the field.
pub fn key_among<'a>(contract: &Contract, field: &Field, paths: &'a [String]) -> Option<&'a str> {
    if let Ok(at) = paths.binary_search(&field.path) {
        return Some(&paths[at]);
    }
    let mut keys: FxHashMap<String, Naming> = FxHashMap::default();
    keys.extend(keys_of(contract, field, true).into_iter().rev());
    let naming_of = |path: &'a String| {
        let starts = path.rmatch_indices('.').map(|(at, _)| at + 1).chain([0]).take(MOST_SEGMENTS);
        starts.filter_map(|start| keys.get(&key_form(&path[start..]))).min().map(|naming| (naming, path))
    };
    paths
        .iter()
        .filter_map(naming_of)
        .min_by_key(|(naming, path)| (**naming, path.len()))
        .map(|(_, path)| path.as_str())
}
