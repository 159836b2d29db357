//! From a draft to a contract: fields are numbered, names bound, and cycles refused.

use std::collections::BTreeSet;

use fieldwright_core::expr::Formula;
use fieldwright_core::{Contract, Error, Field, FieldId, FieldType, Tier};
use petgraph::graph::{DiGraph, NodeIndex};

use crate::draft::{Draft, FieldDraft};
use crate::node::{Entry, unknown};
use crate::table::Tables;
use crate::{format, learnt, rules, vocabulary};

pub(crate) fn link(mut draft: Draft) -> Result<Contract, Error> {
    let mut contract = std::mem::take(&mut draft.contract);
    let mut tree = std::mem::take(&mut draft.fields);
    part_namesakes(&mut tree);
    let mut drafts = Vec::new();
    for field in &tree {
        number(field, None, false, &mut contract.fields, &mut drafts)?;
    }
    let mut tables = Tables::default();
    for (at, field) in drafts.iter().enumerate() {
        bind(field, at, &mut contract, &mut tables, &mut draft)
            .map_err(|error| error.in_field(&field.field.path))?;
    }
    refuse_cycles(&contract, &drafts)?;
    format::link(&draft.format, &mut contract)?;
    rules::link(&draft.rules, &draft.format, &mut contract)?;
    vocabulary::expand(&mut contract).map_err(|error| {
        match drafts.iter().find(|draft| Some(draft.field.path.as_str()) == error.field()) {
            Some(draft) => draft.error(error.message()),
            None => error,
        }
    })?;
    draft.learnt.iter().try_for_each(|entry| learnt::link(entry, &mut contract))?;
    contract.sources.files = draft.folder.texts();
    let mut seen = BTreeSet::new();
    contract.warnings.retain(|warning| seen.insert(warning.clone()));
    contract.files = draft.folder.opened.take();
    contract.hash = draft.hasher.finish();
    Ok(contract)
}

pub(crate) fn formula(entry: &Entry, contract: &Contract, scope: Option<FieldId>) -> Result<Formula, Error> {
    let source = entry.text()?;
    fieldwright_expr::parse(source, contract, scope)
        .map_err(|why| entry.error(format!("in `{source}`: {why}")))
}

/// A known value belongs to the input of its name, so a field of that name takes none.
fn part_namesakes(tree: &mut [FieldDraft]) {
    let inputs = tree.iter().filter(|draft| draft.field.is_input);
    let inputs: BTreeSet<String> = inputs.map(|input| input.field.name.clone()).collect();
    for FieldDraft { field, .. } in tree {
        if !field.is_input && inputs.contains(&field.name) {
            field
                .resolve
                .get_or_insert_with(|| Tier::ALL.to_vec())
                .retain(|tier| *tier != Tier::ExplicitEvidence);
        }
    }
}

/// Appends a field and then its children. `is_covered`: a planned field holds it.
fn number<'a>(
    draft: &'a FieldDraft,
    parent: Option<FieldId>,
    is_covered: bool,
    fields: &mut Vec<Field>,
    drafts: &mut Vec<&'a FieldDraft>,
) -> Result<FieldId, Error> {
    check_keys(draft, is_covered)?;
    let id = FieldId(fields.len() as u32);
    let has_rule = draft.field.own_rule().is_some() || draft.lookup.is_some() || draft.derive.is_some();
    let by_members = draft.field.kind == FieldType::Object && !draft.children.is_empty() && !has_rule;
    let is_input = draft.field.is_input || parent.is_some_and(|parent| fields[parent.index()].is_input);
    fields.push(Field {
        id,
        parent,
        is_input,
        is_planned: !is_covered && !by_members,
        ..draft.field.clone()
    });
    drafts.push(draft);
    for child in &draft.children {
        let child = number(child, Some(id), is_covered || !by_members, fields, drafts)?;
        fields[id.index()].children.push(child);
    }
    Ok(id)
}

/// Refuses keys that cannot work where they stand.
fn check_keys(draft: &FieldDraft, is_covered: bool) -> Result<(), Error> {
    let field = &draft.field;
    if field.kind == FieldType::Enum && field.constraints.allowed.is_none() {
        return Err(draft.error("an enum needs its members: `values: [a, b]`"));
    }
    let misplaced = [
        (field.regex.is_some(), "regex", "give that one a regex with a named group for each member"),
        (draft.derive.is_some(), "derive", "check it in a rule, such as `all(lines.a * lines.b == lines.c)`"),
        (draft.lookup.is_some(), "lookup", "move it to a field outside"),
        (draft.required_when.is_some(), "required", "use `true` or `false`"),
    ];
    if let Some((_, key, remedy)) = misplaced.into_iter().find(|(present, ..)| is_covered && *present) {
        let place = "inside a list, or an object with a rule of its own";
        return Err(draft.error(format!("this `{key}` does not work {place}; {remedy}")));
    }
    let target = draft.children.first().filter(|_| field.kind == FieldType::List).unwrap_or(draft);
    if field.regex.is_none() || target.field.kind != FieldType::Object {
        return Ok(());
    }
    let members = || target.children.iter().map(|member| member.field.name.as_str());
    let is_stranger = |group: &&String| !target.children.is_empty() && !members().any(|name| name == *group);
    match draft.groups.iter().find(is_stranger) {
        Some(group) => {
            Err(draft.error(format!("the regex has a group for the {}", unknown("member", group, members()))))
        }
        None if draft.groups.is_empty() => {
            Err(draft.error("the regex needs a named group for each member: `(?<name>...)`"))
        }
        None => Ok(()),
    }
}

fn bind(
    field: &FieldDraft,
    at: usize,
    contract: &mut Contract,
    tables: &mut Tables,
    draft: &mut Draft,
) -> Result<(), Error> {
    let scope = contract.fields[at].parent;
    let parse =
        |entry: &Option<Entry>| entry.as_ref().map(|entry| formula(entry, contract, scope)).transpose();
    let (derive, required_when) = (parse(&field.derive)?, parse(&field.required_when)?);
    let lookup =
        field.lookup.as_ref().map(|entry| tables.lookup(entry, contract, scope, draft)).transpose()?;
    let field = &mut contract.fields[at];
    (field.derive, field.required_when, field.lookup) = (derive, required_when, lookup);
    Ok(())
}

fn refuse_cycles(contract: &Contract, drafts: &[&FieldDraft]) -> Result<(), Error> {
    let needs = |field: &Field| -> Vec<FieldId> {
        let inputs = field.derive.iter().flat_map(|formula| formula.inputs.iter().copied());
        inputs.chain(field.lookup.as_ref().map(|lookup| lookup.by)).collect()
    };
    let edges =
        contract.fields.iter().flat_map(|field| needs(field).into_iter().map(|need| (field.id.0, need.0)));
    let graph = DiGraph::<(), ()>::from_edges(edges);
    let is_cycle = |group: &Vec<NodeIndex>| group.len() > 1 || graph.contains_edge(group[0], group[0]);
    let Some(group) = petgraph::algo::kosaraju_scc(&graph).into_iter().find(is_cycle) else { return Ok(()) };
    let group: BTreeSet<FieldId> = group.iter().map(|node| FieldId(node.index() as u32)).collect();
    // Every member of the group needs another, so a walk inside it must come back on itself.
    let next = |id: &FieldId| needs(contract.field(*id)).into_iter().find(|need| group.contains(need));
    let mut walk: Vec<FieldId> = Vec::new();
    for id in std::iter::successors(group.first().copied(), next) {
        let start = walk.iter().position(|seen| *seen == id);
        walk.push(id);
        if let Some(start) = start {
            walk.drain(..start);
            break;
        }
    }
    let paths: Vec<&str> = walk.iter().map(|id| contract.field(*id).path.as_str()).collect();
    let remedy = "derive only one of them, and check the others in a rule";
    Err(drafts[walk[0].index()].error(format!("formulas form a cycle: {}; {remedy}", paths.join(" -> "))))
}
