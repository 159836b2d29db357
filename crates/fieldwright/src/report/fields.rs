//! The table of a document's fields, with links to where each stands.

use std::collections::HashSet;

use super::html::{Text, put};
use super::marks::Owner;
use super::sheets::Sheets;
use super::{form, words};
use crate::render::artifact::{confidence, has_parts, place};
use crate::render::with_flags;
use crate::render::{counted, without_indexes};
use crate::{Artifact, Contract, Evidence, Outcome, Reason, Severity, Status, Unresolved, Value};

/// The code of a remark that the report itself makes on stored results.
pub const UNSOUND: &str = "unsound";
/// Below this, a confidence is shown as a warning.
const SURE: u8 = 90;
/// A row quotes no more characters of the document than this.
const LONGEST_QUOTE: usize = 120;

pub struct Row<'a> {
    pub path: &'a str,
    pub outcome: &'a Outcome,
    /// Whether it is unresolved, and not just an optional field that is absent.
    pub is_doubtful: bool,
    /// Whether a broken rule reads it.
    is_disputed: bool,
    value: Option<&'a Value>,
    has_parts: bool,
}

impl Row<'_> {
    /// Its confidence, if that is low enough to warn of.
    pub fn unsure(&self) -> Option<u8> {
        self.outcome.resolved().map(|field| field.confidence).filter(|confidence| *confidence < SURE)
    }
}

/// Without the contract, only a `success` shows that its absent fields are optional.
pub fn rows<'a>(artifact: &'a Artifact, contract: Option<&Contract>) -> Vec<Row<'a>> {
    let (mut optional, mut disputed) = (HashSet::new(), HashSet::new());
    if let Some(Contract(contract)) = contract {
        let fields = contract.fields.iter().filter(|field| !field.required && field.required_when.is_none());
        optional.extend(fields.map(|field| field.path.as_str()));
        let broken =
            contract.rules.iter().filter(|rule| artifact.violations.iter().any(|it| it.rule == rule.id));
        disputed
            .extend(broken.flat_map(|rule| &rule.check.inputs).map(|id| contract.field(*id).path.as_str()));
    }
    let is_optional = |path: &str| match contract {
        Some(_) => optional.contains(without_indexes(path).as_str()),
        None => artifact.status == Status::Success,
    };
    let row = |(at, (path, outcome)): (usize, &'a (String, Outcome))| Row {
        path,
        outcome,
        is_doubtful: outcome
            .unresolved()
            .is_some_and(|open| open.reason != Reason::NotFound || !is_optional(path)),
        is_disputed: disputed.contains(path.as_str()),
        value: artifact.get(path),
        has_parts: has_parts(artifact, at),
    };
    let rows = artifact.fields.iter().enumerate().map(row);
    rows.filter(|row| !(row.has_parts && matches!(row.value, Some(Value::Object(_))))).collect()
}

/// What concerns the document as a whole.
pub fn alerts(artifact: &Artifact) -> String {
    let error = artifact.error.iter().map(|error| ("error", with_flags(error).into_owned()));
    let violations = artifact.violations.iter().map(|violation| {
        let line = violation.line.map(|line| format!(" (line {line})")).unwrap_or_default();
        let class = if violation.severity == Severity::Error { "error" } else { "warning" };
        (class, format!("{}{line}; the rule is {}", violation.message, violation.rule))
    });
    let calls = artifact.calls.iter().map(|call| {
        ("note", format!("the model {} was asked for {}; ${}", call.model, call.fields.join(", "), call.usd))
    });
    let notes = artifact.diagnostics.iter().filter(|remark| remark.code != "rule_skipped").map(|remark| {
        (if remark.code == UNSOUND { "warning" } else { "note" }, words::without_remedies(&remark.message))
    });
    let repeats = artifact.repeats.iter().map(|earlier| ("warning", format!("it repeats {earlier}")));
    let alert =
        |(class, text): (&str, String)| format!(r#"<p class="{class}"><b>{class}</b> {}</p>"#, Text(&text));
    error.chain(repeats).chain(violations).chain(calls).chain(notes).map(alert).collect()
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
            Outcome::Resolved(_) if row.is_disputed || row.unsure().is_some() => "found check",
            Outcome::Resolved(_) => "found",
            Outcome::Unresolved(_) if row.is_doubtful => "open",
            Outcome::Unresolved(_) => "absent",
        };
        let path = Text(row.path).to_string().replace('.', "<wbr>.");
        put!(
            self.out,
            r#"<tr class="{class}" id="{}-f{number}" data-path="{}" tabindex="0">"#,
            self.id,
            Text(row.path)
        );
        put!(self.out, r#"<th scope="row">{path}</th>"#);
        let owner =
            Owner { row: number, path: row.path.to_owned(), is_rejected: row.outcome.resolved().is_none() };
        match row.outcome {
            Outcome::Unresolved(open) => self.unresolved(open, &owner),
            Outcome::Resolved(field) => {
                let value = match row.value {
                    Some(Value::List(items)) if row.has_parts => counted(items.len() as u64, "item"),
                    value => value.map(Value::to_string).unwrap_or_default(),
                };
                let long = match row.value {
                    _ if value.len() > LONGEST_QUOTE => " long",
                    Some(Value::Text(_) | Value::List(_) | Value::Object(_) | Value::Recurrence(_)) => "",
                    _ => " whole",
                };
                put!(self.out, r#"<td><bdi class="value{long}">{}</bdi>"#, Text(&value));
                if !row.has_parts {
                    self.places(&field.evidence, &owner);
                }
                let class = if row.unsure().is_some() { "unsure" } else { "sure" };
                put!(self.out, r#"</td><td class="{class}">{}</td>"#, confidence(field.confidence));
                put!(
                    self.out,
                    r#"<td class="quiet" title="{}">{}</td>"#,
                    field.tier.name(),
                    words::tier(field.tier)
                );
            }
        }
        put!(self.out, "</tr>\n");
    }

    fn unresolved(&mut self, open: &Unresolved, owner: &Owner) {
        let message = with_flags(&open.message);
        let (reason, message) = (words::reason(open.reason), Text(&message));
        put!(self.out, r#"<td colspan="3"><span class="reason" title="{message}">{reason}</span> "#);
        put!(self.out, "{}", Text(&words::why(open)));
        for (number, candidate) in (1..).zip(&open.candidates) {
            let written = || candidate.evidence.first()?.text.clone();
            let value = candidate.value.as_ref().map(form::editable).or_else(written).unwrap_or_default();
            // What cannot be read as the field's type goes to the editor.
            let (value, given) = (Text(&value), if candidate.value.is_some() { "value" } else { "text" });
            put!(self.out, r#"<div class="candidate">rejected: <bdi class="value">{value}</bdi>"#);
            self.places(&candidate.evidence, owner);
            put!(
                self.out,
                r#" <button data-action="use" data-key="{number}" data-{given}="{value}" tabindex="-1">"#
            );
            put!(self.out, "Use <kbd>{number}</kbd></button></div>");
        }
        put!(self.out, "</td>");
    }

    fn places(&mut self, evidence: &[Evidence], owner: &Owner) {
        // A person wants the page first, and not the data that a file holds beside it.
        let mut evidence: Vec<&Evidence> = evidence.iter().collect();
        evidence.sort_by_key(|evidence| evidence.page.is_none());
        let echo = self.sheets.echo(evidence.first().copied());
        for evidence in echo.iter().chain(evidence) {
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
