//! Fieldwright capability: values by regular expression.
//!
//! It proposes every match in the document's text. Which of two different matches is right is the
//! reconciler's to say.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use fieldwright_core::{
    Candidate, Capability, CapabilityResult, CapabilitySpec, Context, Contract, Document, Error, ErrorKind,
    Fact, Field, FieldId, FieldType, InputProfile, Prepared, Reading, SkipReason, Span, Tier, Value,
};
use fieldwright_values::Reader;
use regex::{Captures, Match, Regex, RegexBuilder};

/// The capabilities of this crate.
pub fn capabilities() -> Vec<Arc<dyn Capability>> {
    vec![Arc::new(ByRegex(CapabilitySpec::new("regex", 1, Tier::LocalDeterministic)))]
}

struct ByRegex(CapabilitySpec);

impl Capability for ByRegex {
    fn spec(&self) -> &CapabilitySpec {
        &self.0
    }

    fn supports(&self, _: &Contract, field: &Field, _: &InputProfile) -> Result<(), SkipReason> {
        field.regex.as_ref().map(drop).ok_or("the field has no regex".into())
    }

    fn describe(&self, _: &Contract, field: &Field, _: &InputProfile) -> Cow<'static, str> {
        let source = field.regex.as_ref().map_or("", |regex| &regex.source);
        let opener = if field.kind == FieldType::List { "every match of /" } else { "matches /" };
        [opener, source, "/"].concat().into()
    }

    fn prepare(&self, contract: &Contract) -> Result<Box<dyn Prepared>, Error> {
        let finders = contract.fields.iter().map(|field| Finder::new(contract, field));
        Ok(Box::new(Finders(finders.collect::<Result<_, _>>()?)))
    }
}

/// By [`FieldId::index`].
struct Finders(Vec<Option<Finder>>);

struct Finder {
    regex: Regex,
    groups: Groups,
}

/// What the groups of one match give.
enum Groups {
    /// The value is this group; 0 is the whole match.
    Value(usize),
    /// Each group is a member.
    Members(Vec<(usize, FieldId)>),
    /// Each named group is a member of an object that declares none.
    Texts,
}

impl Prepared for Finders {
    fn run(&self, fields: &[FieldId], document: &Document, context: &Context) -> CapabilityResult {
        let reader = Reader::new(document, context);
        let mut result = CapabilityResult::default();
        for id in fields {
            let Some(finder) = &self.0[id.index()] else { continue };
            let field = context.contract.field(*id);
            let item = context.contract.item(field);
            // A text that was read already would only give the same value again.
            let (mut first, mut others) = (None, BTreeSet::new());
            let mut is_new = |text| match first {
                None => first.replace(text).is_none(),
                Some(first) => text != first && others.insert(text),
            };
            let found = (finder.regex.captures_iter(&document.text))
                .filter(|captures| item.is_some() || is_new(captures.get_match().as_str()))
                .filter_map(|captures| {
                    finder.read(&captures, item.unwrap_or(field), context.contract, &reader)
                });
            match item {
                Some(_) => result.candidates.extend(gathered(field, found.collect())),
                None => result.candidates.extend(found),
            }
        }
        result
    }
}

impl Finder {
    fn new(contract: &Contract, field: &Field) -> Result<Option<Self>, Error> {
        let Some(pattern) = &field.regex else { return Ok(None) };
        let regex = RegexBuilder::new(&pattern.translated).multi_line(true).build().map_err(|cause| {
            let message = format!("the regex `{}` is too large; lower its repeat counts", pattern.source);
            let error = Error::new(ErrorKind::Contract, message).in_field(&field.path).caused_by(cause);
            field.line.into_iter().fold(error, Error::at_line)
        })?;
        let group = |name: &str| regex.capture_names().position(|known| known == Some(name));
        let target = contract.item(field).unwrap_or(field);
        let groups = match target.kind {
            FieldType::Object if target.children.is_empty() => Groups::Texts,
            FieldType::Object => {
                let members = contract.children(target);
                Groups::Members(
                    members.filter_map(|member| Some((group(&member.name)?, member.id))).collect(),
                )
            }
            _ => Groups::Value(group("value").unwrap_or(usize::from(regex.captures_len() == 2))),
        };
        Ok(Some(Self { regex, groups }))
    }

    fn read(
        &self,
        captures: &Captures,
        field: &Field,
        contract: &Contract,
        reader: &Reader,
    ) -> Option<Candidate> {
        match &self.groups {
            Groups::Value(group) => read_group(captures.get(*group)?, field, reader),
            Groups::Members(members) => {
                let read = |(group, id): &(usize, FieldId)| {
                    read_group(captures.get(*group)?, contract.field(*id), reader)
                };
                gathered(field, members.iter().filter_map(read).collect())
            }
            Groups::Texts => {
                let member =
                    |name: &str| Some((name.to_owned(), Value::Text(captures.name(name)?.as_str().into())));
                let members =
                    Value::Object(self.regex.capture_names().flatten().filter_map(member).collect());
                let (_, span) = trimmed(captures.get_match())?;
                Some(Candidate::new(field.id, members, span, vec![Fact::OWN_RULE]))
            }
        }
    }
}

fn gathered(field: &Field, parts: Vec<Candidate>) -> Option<Candidate> {
    (!parts.is_empty()).then(|| Candidate::of_parts(field.id, parts, vec![Fact::OWN_RULE]))
}

fn read_group(group: Match, field: &Field, reader: &Reader) -> Option<Candidate> {
    let (text, span) = trimmed(group)?;
    let reading = match field.kind {
        // The regex has said what the text is, so no guess at the field's meaning may change it.
        FieldType::String if field.constraints.format.is_none() && field.constraints.allowed.is_none() => {
            Reading::Value(Value::Text(text.to_owned()))
        }
        _ => reader.read(text, field),
    };
    Some(Candidate::new(field.id, reading, span, vec![Fact::OWN_RULE]))
}

/// A match without the space around it; none if nothing is left.
fn trimmed(found: Match<'_>) -> Option<(&str, Span)> {
    let start = found.end() - found.as_str().trim_start().len();
    let text = found.as_str().trim();
    (!text.is_empty()).then(|| (text, Span::new(start, start + text.len())))
}
