//! Rules about which records a text has, and the repair that adds a missing part.

use std::collections::HashSet;

use fieldwright_core::contract::Template;
use fieldwright_core::contract::format::{Addition, Edge};
use fieldwright_core::words::closed_up;
use fieldwright_core::{Span, Value};
use fieldwright_records::{Edit, Record};

use crate::markup::Block;
use crate::view::{View, at};
use crate::{Finding, wording};

pub(crate) fn edge(view: &View, edge: Edge, kind: usize, add: Option<&Addition>) -> Option<Finding> {
    let (line, side) = match edge {
        Edge::Start => (view.filled().next(), "first"),
        Edge::End => (view.filled().next_back(), "last"),
    };
    let detail = format!("the {side} line is no {}", view.format.records[kind].name.replace('_', " "));
    let Some(line) = line else { return Some(Finding::new(None, detail)) };
    let mut records = view.parsed().records.iter().filter(|record| record.kind == kind);
    if records.clone().any(|record| record.span.contains(line.span)) {
        return None;
    }
    let above = |text: &str| (at(line.span.start), format!("{text}\n\n"));
    let edits = add.map(|add| match (edge, records.next()) {
        // Chat stands above it, so it moves up, with the blank lines below it.
        (Edge::Start, Some(record)) => {
            let below = view.filled().find(|line| line.span.start > record.span.end);
            let end = below.map_or(record.span.end, |line| line.span.start);
            vec![above(view.slice(record.span)), (Span { end, ..record.span }, String::new())]
        }
        (Edge::Start, None) => Vec::from_iter(wording::compose(view, add).as_deref().map(above)),
        (Edge::End, _) => Vec::from_iter(wording::compose(view, add).and_then(|text| append(view, &text))),
    });
    Some(Finding::new(line.span, detail).repaired(edits.unwrap_or_default()))
}

/// A new block at the end; none if it would land in code that is never closed.
fn append(view: &View, text: &str) -> Option<Edit> {
    let last = view.filled().next_back().filter(|_| !view.parsed().body.ends_in_code)?;
    Some((at(last.end), format!("\n\n{text}")))
}

/// The record that belongs at the end, if it stands there.
fn closing<'a>(view: &View<'a>) -> Option<&'a Record> {
    let last = view.parsed().records.last()?;
    (view.format.records[last.kind].at == Some(Edge::End)).then_some(last)
}

pub(crate) fn count(
    view: &View,
    kinds: &[usize],
    (least, most): (usize, usize),
    add: Option<&Addition>,
    surplus: Option<&Template>,
) -> Option<Finding> {
    let records: Vec<&Record> = view.records(kinds).collect();
    let found = records.len();
    if found > most {
        // One that follows a record of another kind would hand its lines to that record.
        let spare = records.windows(2).rev().filter(|pair| pair.iter().all(|record| record.kind == kinds[0]));
        let edits: Vec<Edit> =
            spare.take(found - most).filter_map(|pair| rewrite(view, pair[1], surplus?)).collect();
        let edits = Some(edits).filter(|edits| edits.len() == found - most).unwrap_or_default();
        return Some(
            Finding::new(records[most].span, format!("the text has {found}, and takes at most {most}"))
                .repaired(edits),
        );
    }
    let missing = least.checked_sub(found).filter(|missing| *missing > 0)?;
    let edits = match add {
        Some(add) if !add.over.is_empty() => over_existing(view, add, &records, missing),
        Some(add) => with_items(view, add).map(|edit| vec![edit]),
        None => None,
    };
    Some(
        Finding::new(None, format!("the text has {found}, and needs at least {least}"))
            .repaired(edits.unwrap_or_default()),
    )
}

fn rewrite(view: &View, record: &Record, template: &Template) -> Option<Edit> {
    let cell = |name: &str| {
        let cell = record.cells.iter().find(|cell| view.contract.field(cell.field).name == name)?;
        cell.reading.value().map(Value::to_string)
    };
    Some((record.span, template.fill(&cell)?))
}

/// The line and its items, before the closing record or else at the end.
fn with_items(view: &View, add: &Addition) -> Option<Edit> {
    let mut block = wording::compose(view, add)?;
    if let Some((list, template)) = &add.items
        && let Some(Value::List(items)) = view.context.value(*list)
    {
        let line = |item: &Value| {
            template.fill(&|name: &str| {
                let value = match item {
                    Value::Object(members) => &members.iter().find(|(member, _)| member == name)?.1,
                    single => Some(single).filter(|_| name == "value")?,
                };
                Some(closed_up(&value.to_string())).filter(|text| !text.is_empty())
            })
        };
        let mut seen = HashSet::new();
        let lines: Vec<String> =
            items.iter().filter_map(line).filter(|line| seen.insert(line.clone())).collect();
        block = format!("{block}\n\n{}", lines.join("\n")).trim_end().to_owned();
    }
    match closing(view) {
        Some(record) => Some((at(record.span.start), format!("{block}\n\n"))),
        None => append(view, &block),
    }
}

/// Puts `missing` headings over blocks that have none. The opening stays bare as long as it can.
fn over_existing(view: &View, add: &Addition, headings: &[&Record], missing: usize) -> Option<Vec<Edit>> {
    const OPENING: usize = 0;
    const MIDDLE: usize = 1;
    const CLOSING: usize = 2;
    let first_heading = headings.first().map_or(u32::MAX, |heading| heading.span.start);
    let is_heading =
        |span: Span| headings.binary_search_by_key(&span.start, |heading| heading.span.start).is_ok();
    let closing = closing(view).map(|record| record.span);
    // Each place with its rank and its name's index.
    let mut places: Vec<(usize, u32, usize)> = Vec::new();
    let (mut previous, mut is_apart, mut has_middle) = (None::<(Block, Span)>, false, false);
    for (line, block) in view.lines.iter().zip(view.markup().blocks.iter().copied()) {
        if block == Block::Blank {
            is_apart = true;
            continue;
        }
        let starts_block = previous.is_none_or(|(last, _)| last != block || is_apart && block != Block::List);
        let is_headed = previous.is_some_and(|(_, span)| is_heading(span));
        let is_in_item = view.slice(line.span).starts_with([' ', '\t']) && !places.is_empty();
        if (starts_block || closing == Some(line.span))
            && !(is_headed
                || is_in_item
                || is_heading(line.span)
                || matches!(block, Block::Heading | Block::Rule))
        {
            let is_bare = line.span.start < first_heading;
            places.push(match () {
                () if closing == Some(line.span) => (2, line.span.start, CLOSING),
                () if is_bare && places.is_empty() && block == Block::Text => (1, line.span.start, OPENING),
                () if is_bare && !std::mem::replace(&mut has_middle, true) => (0, line.span.start, MIDDLE),
                () => (3, line.span.start, MIDDLE),
            });
        }
        (previous, is_apart) = (Some((block, line.span)), false);
    }
    places.sort_unstable();
    let heading = |&(_, start, name): &(usize, u32, usize)| {
        let line = add.line.fill(&|_| add.over.get(name).or(add.over.last()))?;
        Some((at(start), format!("{line}\n\n")))
    };
    places.get(..missing)?.iter().map(heading).collect()
}
