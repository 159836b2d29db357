//! Builds the fields' values from the records.

use std::collections::BTreeMap;

use fieldwright_core::{Candidate, Contract, Fact, FieldId, FieldType, Reading};

use crate::Parsed;
use crate::cells::found;

pub(crate) fn of(parsed: &Parsed, contract: &Contract) -> Vec<Candidate> {
    // By the record that holds them; the last entry is the top of `data`.
    let top = parsed.records.len();
    let mut held = vec![Vec::new(); top + 1];
    for (at, record) in parsed.records.iter().enumerate() {
        let is_nested = match record.list {
            Some(list) => contract.field(list).parent.is_some(),
            None => contract.format.records[record.kind]
                .parent
                .is_some_and(|parent| contract.format.records[parent].into.is_some()),
        };
        if let Some(holder) = if is_nested { record.parent } else { Some(top) } {
            held[holder].push(at);
        }
    }
    let mut candidates = members(parsed, contract, &held, top);
    candidates.extend(parsed.keys.iter().map(|(_, candidate)| candidate.clone()));
    candidates
}

/// What the records under `holder` give: lists, and cells of their own.
fn members(parsed: &Parsed, contract: &Contract, held: &[Vec<usize>], holder: usize) -> Vec<Candidate> {
    let (mut cells, mut lists) = (Vec::new(), BTreeMap::<FieldId, Vec<Candidate>>::new());
    for at in &held[holder] {
        let record = &parsed.records[*at];
        let Some((list, item)) =
            record.list.and_then(|list| Some((list, contract.item(contract.field(list))?)))
        else {
            cells.extend_from_slice(&record.cells);
            continue;
        };
        let items = lists.entry(list).or_default();
        if item.kind != FieldType::Object {
            items.extend_from_slice(&record.cells);
            continue;
        }
        // A line of its own about a member wins over a cell.
        let mut parts = members(parsed, contract, held, *at);
        let own = record.cells.iter().filter(|cell| parts.iter().all(|part| part.field != cell.field));
        let own: Vec<Candidate> = own.cloned().collect();
        parts.extend(own);
        items.push(found(item, Reading::Parts(parts), record.span));
    }
    cells.extend(
        lists.into_iter().map(|(list, items)| Candidate::of_parts(list, items, vec![Fact::OWN_RULE])),
    );
    cells
}
