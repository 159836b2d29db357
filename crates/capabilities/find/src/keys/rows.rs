//! Fills a contract's fields from one tree of data, be it one record or many rows.

use super::LazyMatcher;

use fieldwright_core::{Evidence, remedy::BY_RECORD};
use fieldwright_structure::{Filler, KeyMatch, Naming, best, is_same, search};

use crate::labels::table;
use crate::prelude::*;

/// So many rows show what a list holds.
const SAMPLE: usize = 20;

/// A table's only values that are not whole are those of a row with too many cells.
fn blame_ragged_row(candidate: &mut Candidate) {
    match &mut candidate.reading {
        Reading::Parts(parts) => parts.iter_mut().for_each(blame_ragged_row),
        Reading::Invalid(why) if why == nodes::CUT_OFF => {
            *why = "a row has more cells than the header".into()
        }
        _ => {}
    }
}

pub fn read(filler: &Filler, matcher: &LazyMatcher, set: &KeySet, fields: &[&Field]) -> Vec<Candidate> {
    let mut found = Vec::new();
    let in_row = |row| search(filler.contract, &filler.shapes.names, None, row);
    let mut rows: Vec<&Node> = items(&set.root).iter().collect();
    let is_table = set.origin == KeyOrigin::Rows;
    if is_table && rows.len() > 1 {
        rows.retain(|row| is_item(matcher, row));
    }
    let first = rows.first().map(|row| in_row(row)).unwrap_or_default();
    let mut tables = None;
    let mut has_list = false;
    for field in fields.iter().filter(|field| field.is_list()) {
        let is_column =
            rows.len() > 1 && filler.contract.item(field).is_some_and(|item| item.children.is_empty());
        let offered = match best(&first, field) {
            Some(named) if is_column => {
                let all: Vec<_> = rows.iter().map(|row| in_row(row)).collect();
                let column: Vec<_> =
                    all.iter().filter_map(|hits| best(hits, field)).flat_map(|cell| cell.nodes).collect();
                filler.fill(field, &column, named.key, &named.facts)
            }
            Some(named) if rows.len() == 1 => filler.fill(field, &named.nodes, named.key, &named.facts),
            _ => by_items(filler, set, field, tables.get_or_insert_with(|| lists_in(set, &rows, &first))),
        };
        has_list |= !offered.is_empty();
        if !(is_table && offered.iter().any(|list| table::says_more(matcher, field, list))) {
            found.extend(offered);
        }
    }
    let scalars: Vec<&Field> = fields.iter().copied().filter(|field| !field.is_list()).collect();
    let mut differing: Vec<Option<&Node>> = vec![None; scalars.len()];
    let named: Vec<_> = scalars.iter().map(|field| best(&first, field)).collect();
    for row in rows.iter().skip(1).take_while(|_| named.iter().any(Option::is_some)) {
        let hits = in_row(row);
        for hit in &hits {
            let Ok(at) = scalars.binary_search_by_key(&hit.field, |field| field.id) else { continue };
            let is_blank = nodes::text(hit.node).is_some_and(str::is_empty);
            let first = named[at].as_ref().filter(|first| first.key == hit.key && !is_blank);
            if first.is_some_and(|first| !is_same(first.nodes[0], hit.node)) {
                differing[at].get_or_insert(hit.node);
            }
        }
    }
    let is_envelope = set.origin == KeyOrigin::MailHeaders && is_about_contents(filler, &first);
    for ((field, named), other) in scalars.iter().zip(named).zip(differing) {
        let Some(mut named) = named else { continue };
        let is_own_name = named.naming <= Naming::Declared;
        let is_of_rows = other.is_some() && (!is_own_name || has_list && !field.is_string());
        if is_of_rows || is_envelope && !is_sure(named.naming) {
            continue;
        }
        let is_lacking = !field.nullable && named.nodes[0].value == NodeValue::Null;
        if is_lacking && set.origin == KeyOrigin::MailHeaders && !is_envelope {
            // Without this, the header of a mail that is quoted in the body would fill the field.
            let reading = Reading::Invalid("the mail's headers do not state it".into());
            let mut header = Evidence::default();
            header.key = Some(named.key.into());
            found.push(Candidate::new(field.id, reading, header, named.facts));
            continue;
        }
        // Only `sent_date` is the mail's own whatever it carries.
        let is_shared = named.key == "date";
        named.facts.extend((is_envelope && is_shared).then_some(ENVELOPE));
        let is_column = other.is_some() && is_table;
        if is_column && field.is_string() {
            // As rivals, the first would win by standing under the header, which is a label too.
            let mut column = filler.fill(field, &named.nodes, named.key, &named.facts);
            let why = format!(
                "its column holds different values; make the field a list, or {BY_RECORD} to read each row"
            );
            column.iter_mut().for_each(|first| first.reading = Reading::Invalid(why.clone()));
            found.extend(column);
            continue;
        }
        named.facts.extend(is_column.then_some(ROWS_DIFFER));
        named.nodes.extend(other);
        found.extend(filler.fill(field, &named.nodes, named.key, &named.facts));
    }
    found.iter_mut().filter(|_| is_table).for_each(blame_ragged_row);
    found
}

/// An invoice's `date` is not the date of the mail that carries it.
fn is_about_contents(filler: &Filler, headers: &[KeyMatch]) -> bool {
    let named = |field: &Field| best(headers, field).map(|found| found.naming);
    let named: Vec<Naming> = filler.contract.planned().filter_map(named).collect();
    named.len() * 2 <= filler.contract.planned().count() || !named.into_iter().any(is_sure)
}

/// Whether a key means the field wherever it stands.
fn is_sure(naming: Naming) -> bool {
    naming <= Naming::Declared || matches!(naming, Naming::ConceptPath(_))
}

/// Whether a row of a sheet is an item, and no sum or heading.
fn is_item(matcher: &Matcher, row: &Node) -> bool {
    let span = |(_, cell): &(_, Node)| if let Place::Text(span) = cell.place { Some(span) } else { None };
    let place = members(row).iter().filter_map(span).max().and_then(|last| matcher.place_of(last));
    place.is_none_or(|(table, row, _)| table.origin != Origin::Declared || table.rows[row].is_item())
}

/// The rows of a list in the data, after the keys that lead to it.
type DataList<'a> = (String, Vec<&'a Node>);

/// The lists that no field's name has taken.
fn lists_in<'a>(set: &KeySet, rows: &[&'a Node], named: &[KeyMatch]) -> Vec<DataList<'a>> {
    type Named = FxHashSet<*const Node>;
    fn gather<'a>(node: &'a Node, path: &str, named: &Named, tables: &mut Vec<DataList<'a>>) {
        for group in members(node).chunk_by(|one, other| one.0 == other.0) {
            let (key, first) = &group[0];
            let is_container = matches!(first.value, NodeValue::List(_) | NodeValue::Object(_));
            if !is_container || named.contains(&std::ptr::from_ref(first)) {
                continue;
            }
            let key = if path.is_empty() { key.to_string() } else { format!("{path}.{key}") };
            if group.len() == 1 && is_object(first) {
                gather(first, &key, named, tables);
            }
            tables.push((key, group.iter().flat_map(|(_, value)| items(value)).collect()));
        }
    }
    let mut tables = Vec::new();
    if let [only] = rows {
        gather(only, "", &named.iter().map(|hit| std::ptr::from_ref(hit.node)).collect(), &mut tables);
    }
    if matches!(set.root.value, NodeValue::List(_)) {
        tables.push((String::new(), rows.into()));
    }
    tables
}

/// Fills a list from the data's list whose items have the most of its members.
fn by_items(filler: &Filler, set: &KeySet, field: &Field, tables: &[DataList]) -> Vec<Candidate> {
    let Some(item) = filler.contract.item(field) else { return Vec::new() };
    let lists = filler.contract.planned().filter(|planned| planned.is_list()).count();
    let fit = |(key, rows): &DataList| {
        if item.children.is_empty() {
            // Items without members show nothing, so only a bare list for the only list will do.
            let is_bare = key.is_empty() && set.origin == KeyOrigin::Data && lists == 1;
            let has_shape = |row: &&Node| {
                item.kind == FieldType::Any || is_object(row) == (item.kind == FieldType::Object)
            };
            return usize::from(is_bare && rows.iter().all(has_shape));
        }
        let sample = rows.iter().take(SAMPLE);
        let hits = sample.flat_map(|row| search(filler.contract, &filler.shapes.names, Some(item), row));
        let is_sure = |hit: &KeyMatch| hit.depth == 0 || matches!(hit.naming, Naming::ConceptPath(_));
        let named: FxHashSet<_> = hits.filter(is_sure).map(|hit| hit.field).collect();
        // One object is a list of one only if it has nearly all that an item has.
        let is_lone = rows.len() == 1 && !key.is_empty();
        let count = item.children.len();
        let enough = if is_lone { (count * 3).div_ceil(4).max(2) } else { count.div_ceil(2) };
        if named.len() >= enough { named.len() } else { 0 }
    };
    let mut fitting = Vec::from_iter(tables.iter().map(|it| (it, fit(it))).filter(|(_, fit)| *fit > 0));
    keep_best(&mut fitting, |(_, fit)| *fit);
    fitting.iter().take(2).flat_map(|((key, rows), _)| filler.fill(field, rows, key, &[ITEMS_FIT])).collect()
}
