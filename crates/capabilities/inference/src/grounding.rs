//! Turns an answer into a candidate: read as its type, validated, and found in the document.

use fieldwright_core::artifact::Reason;
use fieldwright_core::{
    Candidate, Contract, Document, Evidence, Fact, Field, FieldType, Json, Reading, Span, Value,
};
use fieldwright_validation::Validator;
use fieldwright_values::Reader;

pub(crate) struct Grounding<'a> {
    /// The model's name.
    pub(crate) name: &'a str,
    pub(crate) contract: &'a Contract,
    pub(crate) document: &'a Document,
    pub(crate) reader: Reader<'a>,
    pub(crate) validator: &'a Validator,
}

type Rejection = (Reason, String);

impl Grounding<'_> {
    pub(crate) fn candidate(&self, field: &Field, answer: &Json) -> Result<Candidate, Rejection> {
        let parts: Result<Vec<_>, _> = match (self.contract.item(field), answer) {
            (Some(item), Json::Array(items)) => items.iter().map(|one| self.candidate(item, one)).collect(),
            (None, Json::Object(_)) if !field.children.is_empty() => {
                let given =
                    self.contract.children(field).filter_map(|child| Some((child, answer.get(&child.name)?)));
                given
                    .filter(|(_, one)| **one != Json::Null)
                    .map(|(child, one)| self.candidate(child, one))
                    .collect()
            }
            _ => return self.scalar(field, answer),
        };
        match parts? {
            parts if parts.is_empty() => Err((Reason::NotFound, format!("{answer} holds no value"))),
            parts => Ok(Candidate::of_parts(field.id, parts, vec![Fact::ModelGrounded])),
        }
    }

    fn scalar(&self, field: &Field, answer: &Json) -> Result<Candidate, Rejection> {
        let value = match self.reader.read_json(answer, field) {
            Reading::Value(value) => value,
            Reading::Invalid(why) | Reading::Ambiguous { message: why, .. } => {
                return Err((Reason::Invalid, why));
            }
            _ => return Err((Reason::Invalid, format!("{answer} is not one value"))),
        };
        self.validator.check(self.contract, field, &value).map_err(|why| (Reason::Invalid, why))?;
        let is_judgement = matches!(field.kind, FieldType::Enum | FieldType::Boolean | FieldType::Recurrence);
        if !field.grounded.unwrap_or(!is_judgement) {
            let mut evidence = Evidence::default();
            evidence.from = Some(format!("the judgement of model `{}`, not grounded", self.name));
            return Ok(Candidate::new(field.id, value, evidence, vec![Fact::ModelJudged]));
        }
        match self.find(field, &value) {
            Some((span, value)) => Ok(Candidate::new(field.id, value, span, vec![Fact::ModelGrounded])),
            None => Err((Reason::Ungrounded, format!("{answer} does not stand in the document"))),
        }
    }

    /// Where the document states `value`, and the value as it stands there.
    fn find(&self, field: &Field, value: &Value) -> Option<(Span, Value)> {
        let text = &self.document.text;
        if let (Value::Text(wanted), FieldType::String | FieldType::Any) = (value, field.kind) {
            return find_words(text, wanted).map(|span| (span, value.clone()));
        }
        self.reader.find(text, field).into_iter().find_map(|found| {
            let stated = found.reading.value().filter(|stated| supports(stated, value))?;
            Some((Span::new(found.range.start, found.range.end), stated.clone()))
        })
    }
}

/// An amount is grounded unless the document gives it another currency.
fn supports(stated: &Value, answer: &Value) -> bool {
    match (stated, answer) {
        (Value::Money(stated), Value::Money(answer)) if stated.currency.and(answer.currency).is_none() => {
            stated.amount == answer.amount
        }
        _ => stated == answer,
    }
}

/// The first place where `wanted` stands as whole words, however the lines break between them.
fn find_words(text: &str, wanted: &str) -> Option<Span> {
    let first = wanted.split_whitespace().next()?;
    text.match_indices(first).find_map(|(start, _)| {
        let mut words = wanted.split_whitespace();
        let rest = words.try_fold(&text[start..], |rest, word| rest.trim_start().strip_prefix(word))?;
        let is_whole =
            !text[..start].ends_with(char::is_alphanumeric) && !rest.starts_with(char::is_alphanumeric);
        is_whole.then(|| Span::new(start, text.len() - rest.len()))
    })
}
