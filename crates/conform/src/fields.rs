//! Rules about values: required and forbidden fields, invalid cells, and formulas over each record.

use fieldwright_core::contract::format::{ABOUT_A_RECORD, FormatRule};
use fieldwright_core::expr::Formula;
use fieldwright_core::{Candidate, Contract, FieldId, FieldType, Reading, Source, Span, Value};
use fieldwright_expr::{Outcome, evaluate_with, field_value};
use fieldwright_records::{END_IN_DOUBT, Record};
use fieldwright_validation::Validator;

use crate::Finding;
use crate::view::View;

pub(crate) fn span_of(cell: &Candidate) -> Option<Span> {
    match cell.evidence.first()? {
        Source::Text(span) => Some(*span),
        Source::Keyed(_) | Source::Given(_) => None,
    }
}

/// A cell's value; a part that could not be read is left out.
fn value_of(cell: &Candidate, contract: &Contract) -> Option<Value> {
    let Reading::Parts(parts) = &cell.reading else { return cell.reading.value().cloned() };
    let member =
        |part: &Candidate| Some((contract.field(part.field).name.clone(), value_of(part, contract)?));
    let members = parts.iter().filter_map(member);
    Some(match contract.field(cell.field).kind {
        FieldType::List => Value::List(members.map(|(_, value)| value).collect()),
        _ => Value::Object(members.collect()),
    })
}

/// The first thing that is wrong with a cell or with one of its parts.
fn flaw(cell: &Candidate, contract: &Contract, validator: &Validator) -> Option<Finding> {
    let field = contract.field(cell.field);
    let why = match &cell.reading {
        Reading::Invalid(why) => why.clone(),
        // The record's own fault has said so.
        Reading::Ambiguous { message, .. } if message == END_IN_DOUBT => return None,
        Reading::Ambiguous { message, .. } => message.clone(),
        reading => {
            let parts = if let Reading::Parts(parts) = reading { parts.as_slice() } else { &[] };
            if let Some(inner) = parts.iter().find_map(|part| flaw(part, contract, validator)) {
                return Some(inner);
            }
            validator.check(contract, field, &value_of(cell, contract)?).err()?
        }
    };
    Some(Finding::new(span_of(cell), format!("in `{}`, {why}", field.name)))
}

/// Cells and keys of the front matter that are invalid, repeated or missing, each with its rule's id.
pub(crate) fn invalid<'a>(view: &View<'a>, validator: &Validator) -> Vec<(&'a str, Finding)> {
    let (contract, mut found) = (view.contract, Vec::new());
    for record in &view.parsed().records {
        let rule = view.format.records[record.kind].rule.as_str();
        found.extend(record.cells.iter().filter_map(|cell| Some((rule, flaw(cell, contract, validator)?))));
    }
    if let Some(matter) = &view.format.front_matter {
        let mut seen = std::collections::BTreeSet::new();
        let mut findings = Vec::new();
        for (key, value) in &view.parsed().keys {
            let repeated = || Finding::new(*key, format!("`{}` is written twice", view.slice(*key)));
            findings.extend(if seen.insert(value.field) {
                flaw(value, contract, validator)
            } else {
                Some(repeated())
            });
        }
        let is_required = |id: &FieldId| fieldwright_expr::is_required(contract.field(*id), view.context);
        findings.extend(require(view, &Vec::from_iter(matter.fields.iter().copied().filter(is_required))));
        found.extend(findings.into_iter().map(|finding| (matter.rule.as_str(), finding)));
    }
    found
}

fn key_of(view: &View, field: FieldId) -> Option<Span> {
    view.parsed().keys.iter().find(|(_, value)| value.field == field).map(|(key, _)| *key)
}

/// A key that is written and invalid is reported as that, and not also as missing.
pub(crate) fn require(view: &View, fields: &[FieldId]) -> Vec<Finding> {
    let is_missing =
        |id: &&FieldId| key_of(view, **id).is_none() && field_value(**id, view.context).is_none();
    let finding = |id: &FieldId| {
        let is_key = view.format.front_matter.as_ref().is_some_and(|matter| matter.fields.contains(id));
        let place = view.parsed().front_matter.filter(|_| is_key);
        Finding::new(place, format!("`{}` is missing", view.contract.field(*id).path))
    };
    fields.iter().filter(is_missing).map(finding).collect()
}

pub(crate) fn forbid(view: &View, fields: &[FieldId]) -> Vec<Finding> {
    let is_there = |id: &&FieldId| key_of(view, **id).is_some() || field_value(**id, view.context).is_some();
    let finding = |id: &FieldId| {
        Finding::new(key_of(view, *id), format!("`{}` must not be there", view.contract.field(*id).path))
    };
    fields.iter().filter(is_there).map(finding).collect()
}

pub(crate) fn each(
    view: &View,
    rule: &FormatRule,
    kinds: &[usize],
    names: &[String],
    check: &Formula,
) -> Vec<Finding> {
    let records = &view.parsed().records;
    let mut children = vec![0; records.len()];
    records
        .iter()
        .filter(|record| record.list.is_some())
        .flat_map(|record| record.parent)
        .for_each(|at| children[at] += 1);
    let mut findings = Vec::new();
    for (record, children) in records.iter().zip(children).filter(|(record, _)| kinds.contains(&record.kind))
    {
        let cells = &names[..names.len() - ABOUT_A_RECORD.len()];
        let parent = record.parent.map(|at| Value::Text(view.format.records[records[at].kind].name.clone()));
        let about = [
            Some(Value::Text(view.slice(record.span).to_owned())),
            parent,
            Some(Value::Number(children.into())),
        ];
        let locals: Vec<_> =
            cells.iter().map(|name| local(view.contract, record, name)).chain(about).collect();
        let outcome = |formula| evaluate_with(formula, view.context, &locals);
        if rule.when.as_ref().is_some_and(|when| outcome(when) != Outcome::Value(Value::Boolean(true))) {
            continue;
        }
        let detail = match outcome(check) {
            Outcome::Value(Value::Boolean(true)) | Outcome::MissingInput(_) => continue,
            Outcome::Failed(why) => format!("`{}` cannot be checked: {why}", check.source),
            Outcome::Value(_) if rule.message.is_some() => String::new(),
            Outcome::Value(_) => format!("`{}` does not hold", check.source),
        };
        findings.push(Finding::new(view.parsed().body.lines[record.line].span, detail));
    }
    findings
}

/// The value of the cell `name`, or of a cell's member as in `link.url`.
fn local(contract: &Contract, record: &Record, name: &str) -> Option<Value> {
    let (name, member) = name.split_once('.').map_or((name, None), |(name, member)| (name, Some(member)));
    let is_named = |cell: &&Candidate, name: &str| {
        let field = contract.field(cell.field);
        if field.parent == record.list && record.list.is_some() {
            name == "value"
        } else {
            field.name == name
        }
    };
    let cell = record.cells.iter().find(|cell| is_named(cell, name))?;
    match (member, &cell.reading) {
        (None, _) => value_of(cell, contract),
        (Some(member), Reading::Parts(parts)) => {
            value_of(parts.iter().find(|part| is_named(part, member))?, contract)
        }
        _ => None,
    }
}
