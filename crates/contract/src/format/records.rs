//! A contract's `records`: how each is divided into cells, and where the cells go.

use fieldwright_core::contract::format::{CellReading, Cells, Continuation, Edge, RecordKind};
use fieldwright_core::{Contract, Error, Field, FieldId, FieldType};

use super::forms::Mention;
use super::{FormatDraft, fields_at, give_by};
use crate::node::{Entry, Node, unknown};
use crate::pattern;

#[rustfmt::skip]
const KEYS: [&str; 25] = [
    "description", "line", "regex", "also", "like", "unless", "rule",
    "cells", "keyed", "separator", "mistaken", "read", "set", "plain",
    "into", "otherwise", "under", "in", "range", "outside",
    "at", "before", "with", "once", "continues",
];

pub(super) fn link(draft: &FormatDraft, contract: &mut Contract) -> Result<(), Error> {
    let mut mentions = Vec::new();
    for entry in &draft.records {
        entry.map()?;
        entry.value.only(&KEYS)?;
        let mut kind = RecordKind { name: entry.key.clone(), ..RecordKind::default() };
        let text = |key| entry.value.entry(key).map(Entry::string).transpose();
        (kind.description, kind.rule) = (text("description")?, text("rule")?.unwrap_or(entry.key.clone()));
        let mut cells = draft.read_forms(&entry.value, &mut kind)?;
        cells.extend(read_cells(draft, &entry.value, &mut kind)?);
        read_place(draft, &entry.value, &mut kind, contract)?;
        contract.format.records.push(kind);
        mentions.push(cells);
    }
    for (at, (entry, cells)) in draft.records.iter().zip(&mentions).enumerate() {
        let kind = &contract.format.records[at];
        check_parent(entry, kind, contract)?;
        let targets = contract.cells_of(kind);
        let names = || targets.iter().map(|(name, _)| *name);
        if let Some((cell, node)) = cells.iter().find(|(cell, _)| !names().any(|name| name == cell)) {
            return Err(node.error(format!("record `{}`: {}", kind.name, unknown("cell", cell, names()))));
        }
        let is_written = |name: &str| {
            let has_group = |source: &str| source.contains(&format!("(?<{name}>"));
            cells.iter().any(|(cell, _)| cell == name)
                || kind.forms.iter().any(|it| has_group(&it.pattern.source))
        };
        let given = targets.iter().filter(|(name, _)| is_written(name)).map(|(_, field)| field.id);
        let (name, given) = (kind.name.clone(), Vec::from_iter(given.chain(kind.into).chain(kind.otherwise)));
        given.into_iter().for_each(|id| give_by(&name, id, contract));
    }
    Ok(())
}

fn read_cells(draft: &FormatDraft, node: &Node, kind: &mut RecordKind) -> Result<Vec<Mention>, Error> {
    let list = |key| node.entry(key).map_or(Ok(Vec::new()), Entry::strings);
    let map =
        |node: &Node, key| node.entry(key).map_or(Ok(Vec::new()), |entry| entry.map().map(<[_]>::to_vec));
    let mut names = Vec::new();
    if let Some(entry) = node.entry("cells") {
        let written = entry.strings()?;
        let required = written.iter().take_while(|name| !name.ends_with('?')).count();
        let positional: Vec<String> = written.iter().map(|name| name.trim_end_matches('?').into()).collect();
        let separator = node.entry("separator").map_or(Ok(" | ".into()), Entry::string)?;
        let mistaken = match node.get("mistaken") {
            Some(keys) => {
                keys.only(&["separators", "rule"])?;
                let rule = keys.entry("rule").map_or(Ok(kind.rule.clone()), Entry::string)?;
                Some((keys.need("separators", "`mistaken`")?.strings()?, rule))
            }
            None => None,
        };
        if mistaken.iter().flat_map(|(others, _)| others).chain([&separator]).any(String::is_empty) {
            return Err(entry.error("a separator cannot be empty"));
        }
        if kind.forms.iter().any(|form| !form.pattern.source.contains("(?<cells>")) {
            return Err(
                entry.error("each form of a record with `cells` needs `{cells}`, or a group of that name")
            );
        }
        let keyed = list("keyed")?;
        names.extend(positional.iter().chain(&keyed).cloned());
        kind.cells = Some(Cells { separator, positional, required, keyed, mistaken });
    } else if let Some(entry) = ["keyed", "separator", "mistaken"].iter().find_map(|key| node.entry(key)) {
        return Err(entry.error(format!("`{}` needs `cells`, which may be `[]`", entry.key)));
    }
    for cell in map(node, "read")? {
        cell.map()?;
        cell.value.only(&["regex", "replace"])?;
        let mut reading = CellReading { cell: cell.key.clone(), ..CellReading::default() };
        for regex in cell.value.get("regex").map(Node::one_or_many).unwrap_or_default() {
            reading.forms.push(draft.whole(regex, &kind.name)?.0);
        }
        for pair in map(&cell.value, "replace")? {
            reading.replace.push((pattern::translate(&pair.key, &pair.value)?, pair.string()?));
        }
        names.push(cell.key);
        kind.read.push(reading);
    }
    for constant in map(node, "set")? {
        kind.set.push((constant.key.clone(), draft.expand(&constant.value, &kind.name)?));
        names.push(constant.key);
    }
    if let Some(entry) = node.entry("range") {
        let ends = entry.strings()?.try_into();
        kind.range = Some(ends.map_err(|_| entry.error("`range` names two cells: `[start, end]`"))?);
        names.extend(list("range")?);
    }
    kind.plain = node.entry("plain").map_or(Ok(false), Entry::flag)?;
    Ok(names.into_iter().map(|name| (name, node.clone())).collect())
}

fn read_place(
    draft: &FormatDraft,
    node: &Node,
    kind: &mut RecordKind,
    contract: &Contract,
) -> Result<(), Error> {
    let record = |key| node.entry(key).map(|entry| draft.record_at(entry)).transpose();
    let list = |key| node.entry(key).map(|entry| list_at(entry, contract)).transpose();
    let text = |node: &Node, key| node.entry(key).map(Entry::string).transpose();
    (kind.into, kind.otherwise) = (list("into")?, list("otherwise")?);
    (kind.parent, kind.needs_parent) = (record("in")?.or(record("under")?), node.entry("in").is_some());
    (kind.with, kind.outside) = (record("with")?, text(node, "outside")?);
    kind.before = node.entry("before").map_or(Ok(Vec::new()), |entry| draft.records_at(entry))?;
    kind.once = node.entry("once").map_or(Ok(false), Entry::flag)?;
    kind.at = match text(node, "at")?.as_deref() {
        None => None,
        Some("start") => Some(Edge::Start),
        Some("end") => Some(Edge::End),
        Some(other) => return Err(node.error(unknown("place", other, ["start", "end"].into_iter()))),
    };
    if let Some(entry) = node.entry("continues").filter(|entry| entry.value.flag() != Some(false)) {
        if entry.value.flag().is_none() {
            entry.map()?;
        }
        entry.value.only(&["rule", "join"])?;
        kind.continues =
            Some(Continuation { rule: text(&entry.value, "rule")?, join: text(&entry.value, "join")? });
    }
    Ok(())
}

fn list_at(entry: &Entry, contract: &Contract) -> Result<FieldId, Error> {
    entry.text()?;
    let list = fields_at(entry, contract)?.pop().filter(|id| contract.field(*id).kind == FieldType::List);
    list.ok_or_else(|| entry.error(format!("`{}` must name a field of `type: list`", entry.key)))
}

/// A record's list must be a member of what its parent fills, or stand at the top.
fn check_parent(entry: &Entry, kind: &RecordKind, contract: &Contract) -> Result<(), Error> {
    let refuse = |why: &str| Err(entry.error(format!("record `{}`: {why}", kind.name)));
    let kinds = &contract.format.records;
    let mut ancestors = std::iter::successors(kind.parent, |at| kinds[*at].parent);
    if ancestors.nth(kinds.len()).is_some() {
        return refuse("its parents go in a circle");
    }
    let parent = kind.parent.map(|at| &kinds[at]);
    let holder = |list: Option<FieldId>| list.and_then(|list| contract.field(list).parent);
    let parent_item =
        parent.and_then(|parent| contract.item(contract.field(parent.into?))).map(|item: &Field| item.id);
    if holder(kind.into).is_some_and(|holder| Some(holder) != parent_item) {
        return refuse(
            "its list is inside another; say `under:` or `in:` with the record that fills that one",
        );
    }
    if holder(kind.otherwise).is_some() {
        return refuse("`otherwise` must name a list at the top of `data`");
    }
    if kind.outside.is_some() && (kind.range.is_none() || parent.is_none_or(|parent| parent.range.is_none()))
    {
        return refuse("`outside` needs a `range` here and on the record that it is `under`");
    }
    Ok(())
}
