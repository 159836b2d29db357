//! Fieldwright capability: the schedule that a phrase states, or that a text states with no label.
//!
//! A schedule beside a label, under a key or in a regex group is read by those capabilities.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use fieldwright_core::{
    Candidate, Capability, CapabilityResult, CapabilitySpec, Context, Contract, Document, Error, Fact, Field,
    FieldId, FieldType, InputProfile, Prepared, SkipReason, Span, Tier, Value,
};
use fieldwright_schedule::{Setting, Unread, is_icalendar};
use fieldwright_values::Reader;

/// A text up to this long, in one paragraph, is a phrase and nothing else.
const LONGEST_PHRASE: usize = 400;

/// The capabilities of this crate.
pub fn capabilities() -> Vec<Arc<dyn Capability>> {
    let mut spec = CapabilitySpec::new("schedules", 1, Tier::LocalDeterministic);
    (spec.guesses, spec.types) = (true, vec![FieldType::Recurrence]);
    vec![Arc::new(Schedules(spec))]
}

struct Schedules(CapabilitySpec);

impl Capability for Schedules {
    fn spec(&self) -> &CapabilitySpec {
        &self.0
    }

    fn supports(&self, contract: &Contract, _: &Field, _: &InputProfile) -> Result<(), SkipReason> {
        let wanted =
            contract.planned().filter(|field| field.kind == FieldType::Recurrence && !field.is_input);
        if wanted.count() > 1 {
            Err("several schedules are told apart only by their labels".into())
        } else {
            Ok(())
        }
    }

    fn describe(&self, _: &Contract, _: &Field, _: &InputProfile) -> Cow<'static, str> {
        "an English phrase or an RRULE, read by grammar".into()
    }

    fn prepare(&self, _: &Contract) -> Result<Box<dyn Prepared>, Error> {
        Ok(Box::new(Phrases))
    }
}

struct Phrases;

impl Prepared for Phrases {
    fn run(&self, fields: &[FieldId], document: &Document, context: &Context) -> CapabilityResult {
        let mut result = CapabilityResult::default();
        let text = &document.text;
        for field in fields.iter().map(|id| context.contract.field(*id)) {
            let setting = Reader::new(document, context).schedules(field);
            if is_icalendar(text) {
                icalendar_lines(text)
                    .into_iter()
                    .for_each(|lines| propose(&setting, text, lines, field, true, &mut result));
            } else if text.len() <= LONGEST_PHRASE && document.keys.is_empty() && !has_labels(text) {
                propose(&setting, text, 0..text.trim_end().len(), field, true, &mut result);
            } else {
                sentences(text)
                    .for_each(|sentence| propose(&setting, text, sentence, field, false, &mut result));
            }
        }
        result.diagnostics.dedup();
        result
    }
}

/// Several lines of `Label: value` are a record, whose dates and times belong to other fields.
fn has_labels(text: &str) -> bool {
    text.lines().filter(|line| line.contains(": ")).count() > 1 || text.trim().contains("\n\n")
}

/// In a longer text only a series counts: any date in it would pass for a single event.
fn propose(
    setting: &Setting,
    text: &str,
    range: Range<usize>,
    field: &Field,
    is_whole: bool,
    result: &mut CapabilityResult,
) {
    let span = Span::new(range.start, range.end);
    let facts = if is_whole { vec![Fact::WHOLE_PHRASE] } else { vec![Fact::WHOLE_PHRASE, Fact::IN_SENTENCE] };
    match setting.read(&text[range]) {
        Ok(read) if is_whole || read.schedule.repeats() => {
            result.diagnostics.extend(read.assumption(field));
            result.candidates.push(Candidate::new(
                field.id,
                Value::from(&read.schedule),
                span.narrow(read.range),
                facts,
            ));
        }
        Err(unread @ (Unread::Unstatable(_) | Unread::Invalid(_))) if is_whole => {
            result.candidates.push(Candidate::new(field.id, unread, span, facts));
        }
        _ => {}
    }
}

/// Each `RRULE` with the `DTSTART` line next to it; else each `DTSTART`.
fn icalendar_lines(text: &str) -> Vec<Range<usize>> {
    let upper = text.to_ascii_uppercase();
    let (mut runs, mut at): (Vec<Range<usize>>, usize) = (Vec::new(), 0);
    for line in upper.split_inclusive('\n') {
        let start =
            ["DTSTART", "RRULE", "EXDATE", "RDATE", "FREQ="].iter().filter_map(|key| line.find(key)).min();
        // A rule's parts come in any order, so go back to the start of the word.
        let start = start.map(|start| at + line[..start].rfind([' ', '"', '`']).map_or(0, |gap| gap + 1));
        let end = at + line.trim_end().trim_end_matches(['"', '`', ',', '.']).len();
        match (start, runs.last_mut()) {
            (Some(start), Some(run)) if text[run.end..start].trim().is_empty() => run.end = end,
            (Some(start), _) => runs.push(start..end),
            _ => {}
        }
        at += line.len();
    }
    // A calendar's lines can stand apart, and a rule without its start would be half read.
    if runs.len() > 1
        && upper.contains("DTSTART")
        && runs.iter().any(|run| !upper[run.clone()].contains("DTSTART"))
    {
        runs[0].end = runs[runs.len() - 1].end;
        runs.truncate(1);
    }
    runs
}

/// A line break ends a sentence unless the next line goes on in lower case.
fn sentences(text: &str) -> impl Iterator<Item = Range<usize>> {
    let ends = text.char_indices().filter(|(at, letter)| {
        let rest = &text[at + letter.len_utf8()..];
        match letter {
            '\n' => !rest.starts_with(char::is_lowercase),
            '.' | '!' | '?' => {
                rest.strip_prefix(' ').is_some_and(|next| next.starts_with(char::is_uppercase))
            }
            _ => false,
        }
    });
    let mut start = 0;
    ends.map(|(at, _)| at + 1).chain([text.len()]).map(move |end| std::mem::replace(&mut start, end)..end)
}
