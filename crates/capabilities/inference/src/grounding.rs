//! Turns an answer into a candidate: read as its type, validated, and found in the document.

use std::collections::BTreeMap;

use fieldwright_core::artifact::Reason;
use fieldwright_core::{
    Candidate, Diagnostic, Evidence, Fact, Field, FieldId, FieldType, Json, Reading, Span, Value,
};
use fieldwright_find::Matcher;
use fieldwright_validation::Validator;
use fieldwright_values::Found;

use crate::claims::{self, Claim};
use crate::places;

/// The bytes on each side of a value in which a field's words speak for it.
const NEARBY: usize = 80;

pub(crate) struct Grounding<'a> {
    /// The model's name.
    pub(crate) name: &'a str,
    pub(crate) matcher: Matcher<'a>,
    pub(crate) validator: &'a Validator,
    pub(crate) seen: Seen,
}

/// What grounding one reply has learnt so far.
#[derive(Default)]
pub(crate) struct Seen {
    /// The document's values of each field's type.
    typed: BTreeMap<FieldId, Vec<Found>>,
    /// Where the last part of a list stood, and the places that its earlier parts have taken.
    last: Option<Span>,
    taken: Vec<Span>,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

type Rejection = (Reason, String);

impl Grounding<'_> {
    /// None if the answer holds no value.
    pub(crate) fn candidate(&mut self, field: &Field, answer: &Json) -> Result<Option<Candidate>, Rejection> {
        if field.is_planned {
            (self.seen.last, self.seen.taken) = (None, Vec::new());
        }
        let contract = self.matcher.contract;
        let parts: Vec<(&Field, &Json)> = match (contract.item(field), answer) {
            (_, Json::Null) => return Ok(None),
            (_, Json::String(text)) if text.trim().is_empty() => return Ok(None),
            (Some(item), Json::Array(items)) => items.iter().map(|one| (item, one)).collect(),
            (None, Json::Object(_)) if !field.children.is_empty() => {
                contract.children(field).filter_map(|child| Some((child, answer.get(&child.name)?))).collect()
            }
            _ => return self.scalar(field, answer).map(Some),
        };
        let parts = parts.into_iter().filter_map(|(child, one)| self.candidate(child, one).transpose());
        let parts = parts.collect::<Result<Vec<_>, _>>()?;
        let is_judged = parts.iter().any(|part| part.facts.contains(&Fact::MODEL_JUDGED));
        let fact = if is_judged { Fact::MODEL_JUDGED } else { Fact::MODEL_GROUNDED };
        Ok((!parts.is_empty()).then(|| Candidate::of_parts(field.id, parts, vec![fact])))
    }

    fn read(&mut self, field: &Field, answer: &Json) -> Reading {
        // A phrase would only hand the question back, so a schedule must be iCalendar text.
        let (FieldType::Recurrence, Some(text)) = (field.kind, answer.as_str()) else {
            return self.matcher.reader.read_json(answer, field);
        };
        match self.matcher.reader.schedules(field).read_icalendar(text) {
            Ok(read) => {
                self.seen.diagnostics.extend(read.assumption(field));
                Value::from(&read.schedule).into()
            }
            Err(unread) => unread.into(),
        }
    }

    fn scalar(&mut self, field: &Field, answer: &Json) -> Result<Candidate, Rejection> {
        let value = match self.read(field, answer) {
            Reading::Value(value) => value,
            Reading::Invalid(why) | Reading::Ambiguous { message: why, .. } => {
                return Err((Reason::Invalid, why));
            }
            _ => return Err((Reason::Invalid, format!("{answer} is not one value"))),
        };
        self.validator.check(self.matcher.contract, field, &value).map_err(|why| (Reason::Invalid, why))?;
        let mut lineage =
            std::iter::successors(Some(field), |at| Some(self.matcher.contract.field(at.parent?)));
        let is_literal = !matches!(field.kind, FieldType::Enum | FieldType::Boolean);
        if field.kind == FieldType::Recurrence
            || !lineage.find_map(|field| field.grounded).unwrap_or(is_literal)
        {
            let mut evidence = Evidence::default();
            evidence.from = Some(format!("the judgement of model `{}`, not grounded", self.name));
            return Ok(Candidate::new(field.id, value, evidence, vec![Fact::MODEL_JUDGED]));
        }
        let (span, value) = self.place(field, &value, answer)?;
        self.seen.last = Some(span);
        self.seen.taken.push(span);
        Ok(Candidate::new(field.id, value, span, vec![Fact::MODEL_GROUNDED]))
    }

    /// The place that best shows `value` to be the field's, and the value as it stands there.
    fn place(&mut self, field: &Field, value: &Value, answer: &Json) -> Result<(Span, Value), Rejection> {
        let (document, reader) = (self.matcher.document, &self.matcher.reader);
        let typed = self.seen.typed.entry(field.id).or_insert_with(|| reader.find(&document.text, field));
        let mut places = places::of(value, field, &document.text, typed, reader);
        if places.is_empty() {
            return Err(match places::doubt(value, typed) {
                Some(doubt) => (Reason::Ambiguous, doubt.to_owned()),
                None => (Reason::Ungrounded, format!("{answer} does not stand in the document")),
            });
        }
        // A list's parts stand near each other, and each in a place of its own.
        let Seen { last, taken, .. } = &self.seen;
        places
            .sort_by_key(|(span, _)| (taken.contains(span), last.map(|last| last.end.abs_diff(span.start))));
        places.retain(|(span, _)| !claims::is_label(&self.matcher, *span));
        let claims: Vec<Claim> =
            places.iter().map(|(span, _)| claims::on(&self.matcher, *span, field)).collect();
        let rival =
            claims.iter().find_map(|claim| if let Claim::Other(label) = claim { Some(label) } else { None });
        // Where another field claims the value, only the field's own words nearby show that it serves both.
        let is_free = |index: &usize| {
            matches!(claims[*index], Claim::Unclaimed)
                && (rival.is_none() || self.is_near_own_words(places[*index].0, field))
        };
        let is_own = |index: &usize| matches!(claims[*index], Claim::Own);
        let chosen = match field.is_planned {
            true => (0..places.len()).find(is_own).or_else(|| (0..places.len()).find(is_free)),
            false => (0..places.len()).find(|index| !matches!(claims[*index], Claim::Other(_))),
        };
        match (chosen, rival) {
            (Some(index), _) => Ok(places.swap_remove(index)),
            (None, Some(label)) => {
                Err((Reason::Ungrounded, format!("{answer} stands under another field's label, `{label}`")))
            }
            (None, None) => Err((Reason::Ungrounded, format!("{answer} is a label, not a value"))),
        }
    }

    fn is_near_own_words(&self, span: Span, field: &Field) -> bool {
        let (text, range) = (&self.matcher.document.text, span.range());
        let before = text[text.ceil_char_boundary(range.start.saturating_sub(NEARBY))..range.start]
            .rsplit('\n')
            .next();
        let after = text[range.end..text.floor_char_boundary(range.end + NEARBY)].split('\n').next();
        [before, after].into_iter().flatten().any(|side| self.matcher.shares_word(side, field))
    }
}
