//! The table of a document's fields, with links to where each stands.

use std::collections::HashSet;

use crate::{Artifact, Contract, Evidence, Outcome, Reason, Severity, Tier, Unresolved, Value};

use super::html::{Text, put};
use super::marks::Owner;
use super::sheets::Sheets;
use crate::render::artifact::{confidence, has_parts, place};
use crate::render::counted;

/// Below this, a confidence is shown as a warning.
const SURE: u8 = 90;
/// A row quotes no more characters of the document than this.
const LONGEST_QUOTE: usize = 120;

pub struct Row<'a> {
    pub path: &'a str,
    pub outcome: &'a Outcome,
    /// Whether it is unresolved, and not just an optional field that is absent.
    pub is_doubtful: bool,
    value: Option<&'a Value>,
    has_parts: bool,
}

pub fn rows<'a>(artifact: &'a Artifact, contract: &Contract) -> Vec<Row<'a>> {
    let optional =
        contract.internal().fields.iter().filter(|field| !field.required && field.required_when.is_none());
    let optional: HashSet<&str> = optional.map(|field| field.path.as_str()).collect();
    let row = |(at, (path, outcome)): (usize, &'a (String, Outcome))| Row {
        path,
        outcome,
        is_doubtful: outcome.unresolved().is_some_and(|open| {
            open.reason != Reason::NotFound || !optional.contains(without_indexes(path).as_str())
        }),
        value: artifact.get(path),
        has_parts: has_parts(artifact, at),
    };
    let rows = artifact.fields.iter().enumerate().map(row);
    rows.filter(|row| !(row.has_parts && matches!(row.value, Some(Value::Object(_))))).collect()
}

/// `lines[2].amount` as the contract calls it: `lines[].amount`.
fn without_indexes(path: &str) -> String {
    let mut pieces = path.split('[');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces
        .fold(first, |so_far, piece| so_far + "[" + piece.trim_start_matches(|it: char| it.is_ascii_digit()))
}

/// What concerns the document as a whole.
pub fn alerts(artifact: &Artifact) -> String {
    let error = artifact.error.iter().map(|error| ("error", error.clone()));
    let violations = artifact.violations.iter().map(|violation| {
        let line = violation.line.map(|line| format!(" (line {line})")).unwrap_or_default();
        let class = if violation.severity == Severity::Error { "error" } else { "warning" };
        (class, format!("{}: {}{line}", violation.rule, violation.message))
    });
    let calls = artifact.calls.iter().map(|call| {
        ("note", format!("the model {} was asked for {}; ${}", call.model, call.fields.join(", "), call.usd))
    });
    let notes = artifact.diagnostics.iter().map(|remark| ("note", remark.message.clone()));
    let alert =
        |(class, text): (&str, String)| format!(r#"<p class="{class}"><b>{class}</b> {}</p>"#, Text(&text));
    error.chain(violations).chain(calls).chain(notes).map(alert).collect()
}

/// Also marks each row's evidence on the sheets.
pub fn table(id: &str, rows: &[Row], sheets: &mut Sheets) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let mut table = Table { id, sheets, out: String::new() };
    put!(table.out, "<table><thead><tr><th>Field</th><th>Value</th><th>Confidence</th><th>Tier</th></tr>");
    put!(table.out, "</thead><tbody>");
    rows.iter().enumerate().for_each(|(number, row)| table.row(number, row));
    table.out + "</tbody></table>"
}

struct Table<'a, 'b> {
    id: &'a str,
    sheets: &'a mut Sheets<'b>,
    out: String,
}

impl Table<'_, '_> {
    fn row(&mut self, number: usize, row: &Row) {
        let class = match row.outcome {
            Outcome::Resolved(_) => "found",
            Outcome::Unresolved(_) if row.is_doubtful => "open",
            Outcome::Unresolved(_) => "absent",
        };
        let path = Text(row.path).to_string().replace('.', "<wbr>.");
        put!(self.out, r#"<tr class="{class}" id="{}-f{number}" tabindex="0">"#, self.id);
        put!(self.out, r#"<th scope="row">{path}</th>"#);
        let owner = Owner { row: number, path: row.path.to_owned(), is_rejected: class != "found" };
        match row.outcome {
            Outcome::Unresolved(open) => self.unresolved(open, &owner),
            Outcome::Resolved(field) => {
                let value = match row.value {
                    Some(Value::List(items)) if row.has_parts => counted(items.len() as u64, "item"),
                    value => value.map(Value::to_string).unwrap_or_default(),
                };
                let long = if value.len() > LONGEST_QUOTE { " long" } else { "" };
                put!(self.out, r#"<td><bdi class="value{long}">{}</bdi>"#, Text(&value));
                if !row.has_parts {
                    self.places(&field.evidence, &owner);
                }
                let class = if field.confidence < SURE { "unsure" } else { "sure" };
                put!(self.out, r#"</td><td class="{class}">{}</td>"#, confidence(field.confidence));
                put!(
                    self.out,
                    r#"<td class="quiet" title="{}">{}</td>"#,
                    field.tier.name(),
                    tier(field.tier)
                );
            }
        }
        put!(self.out, "</tr>\n");
    }

    fn unresolved(&mut self, open: &Unresolved, owner: &Owner) {
        let reason = open.reason.name().replace('_', " ");
        put!(self.out, r#"<td colspan="3"><span class="reason">{reason}</span> "#);
        put!(self.out, "{}", Text(open.message.strip_prefix(&reason).unwrap_or(&open.message)));
        for candidate in &open.candidates {
            let written = || candidate.evidence.first()?.text.clone();
            let value = candidate.value.as_ref().map(Value::to_string).or_else(written).unwrap_or_default();
            put!(self.out, r#"<div class="candidate">rejected: <bdi class="value">{}</bdi>"#, Text(&value));
            self.places(&candidate.evidence, owner);
            put!(self.out, "</div>");
        }
        put!(self.out, "</td>");
    }

    fn places(&mut self, evidence: &[Evidence], owner: &Owner) {
        for evidence in evidence {
            let name = place(evidence);
            if let Some(mark) = self.sheets.mark(evidence, owner) {
                let name = if name.is_empty() { "show" } else { &name };
                put!(self.out, r##" <a class="place" href="#{}-p{mark}">{}</a>"##, self.id, Text(name));
                continue;
            }
            let quote = evidence.text.iter().map(|text| {
                let cut = text.char_indices().nth(LONGEST_QUOTE);
                cut.map_or_else(|| format!("“{text}”"), |(cut, _)| format!("“{}…”", &text[..cut]))
            });
            let words: Vec<String> = [name].into_iter().chain(quote).collect();
            put!(self.out, r#" <span class="place">{}</span>"#, Text(words.join(" ").trim()));
        }
    }
}

fn tier(tier: Tier) -> &'static str {
    match tier {
        Tier::ExplicitEvidence => "explicit",
        Tier::LocalDeterministic => "deterministic",
        Tier::StructuredLookup => "lookup",
        Tier::DerivedComputation => "derived",
        Tier::LocalInference => "local model",
        Tier::RemoteInference => "remote model",
        Tier::Unresolved => "unresolved",
    }
}
