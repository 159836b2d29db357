//! Records whose two cells are the ends of a range.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use fieldwright_core::contract::format::RecordKind;
use fieldwright_core::expr::order;
use fieldwright_core::{Candidate, Contract, FieldType, Reading, Source, Value};
use jiff::ToSpan;

use crate::{Fault, Record};

fn position(cells: &[Candidate], name: &str, contract: &Contract) -> Option<usize> {
    cells.iter().position(|cell| contract.field(cell.field).name == name)
}

/// In `6:15 - 6:45 PM` the half of the day is written once. The bare end takes the one that makes
/// the range shorter.
pub(crate) fn share_half_of_day(text: &str, contract: &Contract, kind: &RecordKind, cells: &mut [Candidate]) {
    let end = |name: &String| {
        let at = position(cells, name, contract)?;
        let [Source::Text(span)] = &cells[at].evidence[..] else { return None };
        let written = &text[span.range()];
        let time = match &cells[at].reading {
            Reading::Value(Value::Time(time)) => *time,
            _ if contract.field(cells[at].field).kind != FieldType::Time => return None,
            _ => jiff::civil::Time::new(written.parse().ok()?, 0, 0, 0).ok()?,
        };
        Some((at, time, written))
    };
    let Some([Some(first), Some(second)]) = kind.range.as_ref().map(|names| names.each_ref().map(end)) else {
        return;
    };
    let has_half = |written: &str| written.contains(char::is_alphabetic);
    let (at, time, written) = match (has_half(first.2), has_half(second.2)) {
        (false, true) => first,
        (true, false) => second,
        _ => return,
    };
    if written.starts_with('0') || !(1..=12).contains(&time.hour()) {
        return;
    }
    let length = |time| {
        let (start, end) = if at == first.0 { (time, second.1) } else { (first.1, time) };
        jiff::civil::Time::duration_since(end, start).as_secs().rem_euclid(86_400)
    };
    let other = time.wrapping_add(12.hours());
    let is_other = length(time) == 0 || (1..length(time)).contains(&length(other));
    cells[at].reading = Value::Time(if is_other { other } else { time }).into();
}

fn ends<'a>(record: &'a Record, contract: &Contract) -> [Option<&'a Value>; 2] {
    let Some(names) = &contract.format.records[record.kind].range else { return [None, None] };
    names.each_ref().map(|name| record.cells[position(&record.cells, name, contract)?].reading.value())
}

fn is_before(first: &Value, second: &Value) -> bool {
    order(first, second) == Some(Ordering::Less)
}

/// A range of times that ends before it starts crosses midnight.
fn crosses(start: &Value, end: &Value) -> bool {
    matches!(start, Value::Time(_)) && is_before(end, start)
}

fn holds([start, end]: [Option<&Value>; 2], value: &Value) -> bool {
    start.zip(end).is_some_and(|(start, end)| {
        let (from, until) = (!is_before(value, start), is_before(value, end));
        if crosses(start, end) { from || until } else { from && until }
    })
}

/// Moves each record to the parent whose range holds its start: the one above it, else the first.
pub(crate) fn regroup(contract: &Contract, records: &mut [Record], faults: &mut Vec<Fault>) {
    let kinds = &contract.format.records;
    for (index, kind) in kinds.iter().enumerate() {
        let (Some(rule), Some(parent_kind)) = (&kind.outside, kind.parent) else { continue };
        let of_kind = |kind: usize| records.iter().enumerate().filter(move |(_, record)| record.kind == kind);
        let mut strays = Vec::new();
        for (at, record) in of_kind(index) {
            match (ends(record, contract)[0], record.parent.map(|above| ends(&records[above], contract))) {
                (Some(start), Some(above)) if holds(above, start) => {}
                (Some(start), _) => strays.push((start, at)),
                (None, _) => {}
            }
        }
        // Sorted, each parent finds its strays by bisection, and each stray is handed out once.
        strays.sort_by(|first, second| order(first.0, second.0).unwrap_or(Ordering::Equal));
        let (mut left, mut moves): (BTreeSet<usize>, Vec<_>) = ((0..strays.len()).collect(), Vec::new());
        for (parent, record) in of_kind(parent_kind) {
            let [Some(start), Some(end)] = ends(record, contract) else { continue };
            let [from, until] =
                [start, end].map(|bound| strays.partition_point(|(value, _)| is_before(value, bound)));
            let held = if crosses(start, end) {
                [from..strays.len(), 0..until]
            } else {
                [from..until.max(from), 0..0]
            };
            for range in held {
                moves.extend(left.extract_if(range, |_| true).map(|stray| (strays[stray].1, parent)));
            }
        }
        for (start, at) in left.into_iter().map(|stray| strays[stray]) {
            let detail =
                format!("this {} starts at {start}, which no {} holds", kind.name, kinds[parent_kind].name);
            faults.push(Fault::new(rule, records[at].span, detail));
        }
        moves.into_iter().for_each(|(at, parent)| records[at].parent = Some(parent));
    }
}
