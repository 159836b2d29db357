//! An artifact as a table for people.

use crate::{Artifact, Evidence, Outcome, Segment, Severity, Value};

use super::{columns, counted, printable};

/// The table shows no more characters of a value than this.
const WIDEST_VALUE: usize = 48;

pub fn table(artifact: &Artifact) -> String {
    let source = Segment::name(artifact.source.as_deref().unwrap_or("input"), artifact.segment.as_ref());
    let mut text = printable(&format!("{source}: {}", artifact.status)) + "\n";
    let mut rows = vec![["  field", "value", "confidence", "evidence"].map(str::to_owned)];
    rows.extend((0..artifact.fields.len()).filter_map(|at| row(artifact, at)));
    if rows.len() > 1 {
        text += &columns(&rows);
    }
    let error = artifact.error.iter().map(|error| format!("error: {error}"));
    let violations = artifact.violations.iter().map(|violation| {
        let severity = if violation.severity == Severity::Error { "error" } else { "warning" };
        let line = violation.line.map(|line| format!(" (line {line})")).unwrap_or_default();
        format!("{severity}[{}]: {}{line}", violation.rule, violation.message)
    });
    let calls = artifact.calls.iter().map(|call| {
        let tokens = counted(u64::from(call.tokens_in) + u64::from(call.tokens_out), "token");
        format!("model {}: asked for {}; {tokens}, ${}", call.model, call.fields.join(", "), call.usd)
    });
    let notes = artifact.diagnostics.iter().map(|remark| format!("note: {}", remark.message));
    let repeats = artifact.repeats.iter().map(|earlier| format!("warning: it repeats {earlier}"));
    for remark in error.chain(repeats).chain(violations).chain(calls).chain(notes) {
        text += &format!("  {}\n", printable(&remark));
    }
    text
}

/// None for an object whose members have rows of their own.
fn row(artifact: &Artifact, at: usize) -> Option<[String; 4]> {
    let (path, outcome) = &artifact.fields[at];
    let has_parts = has_parts(artifact, at);
    let name = format!("  {path}");
    let field = match outcome {
        Outcome::Resolved(field) => field,
        Outcome::Unresolved(open) => {
            return Some([name, format!("({})", open.reason), String::new(), open.message.to_string()]);
        }
    };
    let mut value = match artifact.get(path)? {
        Value::List(items) if has_parts => counted(items.len() as u64, "item"),
        Value::Object(_) if has_parts => return None,
        value => value.to_string(),
    };
    if let Some((cut, _)) = value.char_indices().nth(WIDEST_VALUE) {
        value.replace_range(cut.., "…");
    }
    Some([name, value, confidence(field.confidence), field.evidence.first().map(place).unwrap_or_default()])
}

/// Whether the items or members of the field at this index have outcomes of their own.
pub fn has_parts(artifact: &Artifact, at: usize) -> bool {
    artifact.fields.get(at + 1).is_some_and(|(next, _)| {
        next.strip_prefix(artifact.fields[at].0.as_str()).is_some_and(|rest| rest.starts_with(['[', '.']))
    })
}

pub fn confidence(hundredths: u8) -> String {
    format!("{}.{:02}", hundredths / 100, hundredths % 100)
}

/// Where evidence stands, in a few words.
pub fn place(evidence: &Evidence) -> String {
    let parts = [
        evidence.part.clone(),
        evidence.page.map(|page| format!("page {page}")),
        evidence.line.map(|line| format!("line {line}")),
        evidence.cell.clone(),
        evidence.key.as_ref().map(|key| format!("key {key}")),
        evidence.from.clone(),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
