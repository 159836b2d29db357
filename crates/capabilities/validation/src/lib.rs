//! Fieldwright capability: checks values against their field.
//!
//! It judges a value that is typed already, and never reads the document or changes a value.

mod checks;
mod formats;

use std::collections::{BTreeMap, HashMap, HashSet};

use fieldwright_core::contract::{Check, Pattern};
use fieldwright_core::{Contract, Error, ErrorKind, Field, FieldId, FieldType, Json, Value};
use regex::Regex;

/// Changes when verdicts can.
pub const VERSION: u32 = 2;

/// A contract's constraints, ready to be checked.
#[derive(Debug)]
pub struct Validator {
    /// By their translated source.
    patterns: BTreeMap<String, Regex>,
    /// The texts that a field allows.
    members: HashMap<FieldId, HashSet<String>>,
}

impl Validator {
    /// Compiles the contract's patterns.
    pub fn new(contract: &Contract) -> Result<Self, Error> {
        let mut patterns = BTreeMap::new();
        for field in &contract.fields {
            let mut wanted: Vec<&Pattern> = field.constraints.pattern.iter().collect();
            gather_patterns(&field.constraints.checks, &mut wanted);
            for pattern in wanted {
                if !patterns.contains_key(&pattern.translated) {
                    patterns.insert(pattern.translated.clone(), compile(pattern, field)?);
                }
            }
        }
        let texts = |field: &Field| {
            let allowed = field.constraints.allowed.as_ref()?.iter().filter_map(Json::as_str);
            Some((field.id, allowed.map(str::to_owned).collect()))
        };
        Ok(Self { patterns, members: contract.fields.iter().filter_map(texts).collect() })
    }

    /// Checks this field's own type and constraints, not its children's.
    pub fn check(&self, _contract: &Contract, field: &Field, value: &Value) -> Result<(), String> {
        if *value == Value::Null && field.kind != FieldType::Any {
            return if field.nullable { Ok(()) } else { Err("null is not allowed here".into()) };
        }
        let constraints = &field.constraints;
        if !(constraints.or_text && value.as_text().is_some()) {
            checks::kind(field.kind, value)?;
        }
        if let Some(allowed) = &constraints.allowed {
            let known = self.members.get(&field.id).zip(value.as_text());
            if !known.is_some_and(|(members, text)| members.contains(text)) {
                checks::allowed(allowed, value)?;
            }
        }
        constraints.format.iter().try_for_each(|name| checks::format(name, value))?;
        constraints.pattern.iter().try_for_each(|pattern| self.pattern(pattern, value))?;
        self.all(&constraints.checks, value)
    }

    /// Spells each time in a final value with `Z`, where only that matches its field's pattern.
    pub fn respell(&self, contract: &Contract, field: &Field, value: &mut Value) {
        match value {
            _ if self.patterns.is_empty() => {}
            Value::List(items) => {
                let Some(item) = contract.item(field) else { return };
                items.iter_mut().for_each(|value| self.respell(contract, item, value));
            }
            Value::Object(members) => {
                for (name, value) in members {
                    let child = contract.children(field).find(|child| child.name == *name);
                    child.into_iter().for_each(|child| self.respell(contract, child, value));
                }
            }
            _ => {
                if let Some((pattern, spelt)) = field.constraints.pattern.as_ref().zip(checks::zulu(value))
                    && !self.finds(pattern, &value.to_string())
                {
                    *value = Value::Text(spelt);
                }
            }
        }
    }

    fn finds(&self, pattern: &Pattern, text: &str) -> bool {
        self.patterns.get(&pattern.translated).is_some_and(|regex| regex.is_match(text))
    }
}

fn compile(pattern: &Pattern, field: &Field) -> Result<Regex, Error> {
    Regex::new(&pattern.translated).map_err(|cause| {
        let message = format!("the pattern `{}` is too large; lower its repeat counts", pattern.source);
        let error = Error::new(ErrorKind::Contract, message).in_field(&field.path).caused_by(cause);
        field.line.into_iter().fold(error, Error::at_line)
    })
}

fn gather_patterns<'a>(checks: &'a [Check], found: &mut Vec<&'a Pattern>) {
    for check in checks {
        let nested: Vec<&Vec<Check>> = match check {
            Check::Pattern(pattern) => {
                found.push(pattern);
                continue;
            }
            Check::Items { first, rest } => first.iter().chain([rest]).collect(),
            Check::Members { named, patterned, rest } => {
                found.extend(patterned.iter().map(|(pattern, _)| pattern));
                let named = named.iter().map(|(_, checks)| checks);
                named.chain(patterned.iter().map(|(_, checks)| checks)).chain([rest]).collect()
            }
            Check::AnyOf(choices) | Check::OneOf(choices) => choices.iter().collect(),
            Check::Not(checks) => vec![checks],
            _ => continue,
        };
        nested.into_iter().for_each(|checks| gather_patterns(checks, found));
    }
}
