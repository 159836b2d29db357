//! A first contract for a document. It holds only fields that the engine then finds there.

mod labelled;
mod types;

use std::collections::HashSet;
use std::fmt::Write;
use std::path::Path;

use fieldwright_core::words::{fold_name, squeeze};
use fieldwright_core::{Context, Document, InputKind, Segment};

use crate::render::{counted, printable};
use crate::{Artifact, Builder, Contract, Error, Json, Options, Outcome, ReadOptions, Reason, Value};
use labelled::{Content, Labelled};
use types::TypeGuesser;

/// A draft is for a person to read, so an object has no more members than this.
const MOST_FIELDS: usize = 60;
/// A comment shows no more characters of a value than this.
const LONGEST_SHOWN: usize = 60;
/// A draft is tried on so many rows from the start and from the end of a long CSV file.
const ROWS_AT_EACH_END: usize = 1000;

/// A first contract in YAML, with a field for each labelled value, table and key that it then finds in
/// this document; none if there is no such value. The file's name names the contract.
///
/// ```
/// let draft = fieldwright::draft(b"Due date: 2026-04-17", Some("en-GB"), &Default::default())?;
/// assert!(draft.is_some_and(|yaml| yaml.contains("due_date: date")));
/// # Ok::<(), fieldwright::Error>(())
/// ```
pub fn draft(bytes: &[u8], locale: Option<&str>, how: &ReadOptions) -> Result<Option<String>, Error> {
    let mut options = Options::default();
    options.source = how.file_name.map(str::to_owned);
    if let Some(tag) = locale {
        options = options.with_locale(tag)?;
    }
    // Each round reads the document again, and OCR is slow.
    let recorder = how.ocr.map(crate::ocr::Recorder::new);
    let mut recording = *how;
    recording.ocr = recorder.as_ref().map(|recorder| recorder as _);
    recording.row_use = fieldwright_text::RowUse::SingleValues;
    let mut document = crate::read(bytes, &recording)?.0;
    // The values of several documents in one file would contradict each other.
    if let [first @ Segment { attachment: None, .. }, _, ..] = &crate::split::segments(&document)[..] {
        (document, options.segment) = (crate::split::cut(&document, first)?, Some(first.clone()));
    }
    let scans = recorder.map(crate::ocr::Recorder::into_records);

    let stem = how.file_name.filter(|name| *name != "-").and_then(|name| Path::new(name).file_stem());
    let mut draft =
        Draft::new(&stem.map_or("draft".into(), |stem| stem.to_string_lossy()), locale, &document)?;
    let shortened = shortened(bytes, document);
    while !draft.fields.is_empty() {
        let mut builder = Builder::new(Contract::parse(&draft.yaml())?).limits(how.limits);
        if let Some(scans) = &scans {
            builder = builder.ocr(crate::ocr::Recorded::all(scans.clone()));
        }
        if draft.settle(
            &builder.build()?.extract_with(shortened.as_deref().unwrap_or(bytes), &options),
            shortened.is_none(),
        ) {
            return Ok(Some(draft.yaml()));
        }
    }
    Ok(None)
}

/// A CSV file of one long table without the middle of it.
fn shortened(bytes: &[u8], document: Document) -> Option<Vec<u8>> {
    let (InputKind::Csv, [table]) = (document.kind, &document.tables[..]) else { return None };
    let last_rows = table.rows.len().checked_sub(ROWS_AT_EACH_END).filter(|row| *row > ROWS_AT_EACH_END)?;
    let break_before = |row: usize| {
        let cell = document.locate(*table.rows[row].iter().find(|cell| !cell.is_empty())?).start?;
        bytes.get(..cell as usize)?.iter().rposition(|byte| *byte == b'\n')
    };
    Some([&bytes[..break_before(ROWS_AT_EACH_END)?], &bytes[break_before(last_rows)?..]].concat())
}

struct Draft {
    head: String,
    fields: Vec<Field>,
}

struct Field {
    name: String,
    /// Only if the name does not say it.
    label: Option<String>,
    kind: &'static str,
    members: Vec<Field>,
    /// The first value as the document writes it.
    sample: String,
    /// How many values its column has.
    rows: usize,
    is_optional: bool,
    /// What the draft gives for it.
    remark: String,
}

impl Draft {
    fn new(name: &str, locale: Option<&str>, document: &Document) -> Result<Self, Error> {
        let mut head = format!("contract: {}\n", scalar(name));
        head.extend(locale.map(|tag| format!("locale: {}\n", scalar(tag))));
        let (unknown, options, memo) =
            (Contract::parse("fields: {value: string}")?, Default::default(), Default::default());
        let context = Context::new(unknown.internal(), &options, &memo);
        Ok(Self { head, fields: fields(labelled::find(document, &context), &TypeGuesser::new()?) })
    }

    /// Drops the fields for which the draft's own artifact lacks the value. True if there are none.
    fn settle(&mut self, artifact: &Artifact, has_all_rows: bool) -> bool {
        settle(&mut self.fields, "", artifact, has_all_rows)
    }

    fn yaml(&self) -> String {
        let mut lines = Vec::new();
        write(&self.fields, "  ", &mut lines);
        let remarked = lines.iter().filter(|(_, remark)| !remark.is_empty());
        let width = remarked.map(|(line, _)| line.chars().count()).max().unwrap_or(0).min(LONGEST_SHOWN);
        let mut out = format!("{}fields:\n", self.head);
        for (line, remark) in lines {
            let _ = if remark.is_empty() {
                writeln!(out, "{line}")
            } else {
                writeln!(out, "{line:width$}  # {remark}")
            };
        }
        out
    }
}

fn fields(found: Vec<Labelled>, types: &TypeGuesser) -> Vec<Field> {
    let mut names = HashSet::new();
    let field = |Labelled { label, content }| {
        let words = fold_name(&label);
        let name: Vec<&str> = words.split(' ').filter(|word| word.contains(char::is_alphabetic)).collect();
        let name = Some(name.join("_")).filter(|name| !name.is_empty() && names.insert(name.clone()))?;
        let label = Some(label).filter(|label| squeeze(label) != squeeze(&name));
        let (mut sample, mut rows, mut is_optional) = (String::new(), 0, false);
        let (kind, members) = match content {
            Content::Values { texts, declared } => {
                is_optional = texts.iter().any(String::is_empty);
                (sample, rows) = (texts.first()?.clone(), texts.len());
                (declared.unwrap_or_else(|| types.of(&texts)), Vec::new())
            }
            Content::Object(members) => ("object", fields(members, types)),
            Content::List(columns) => ("list", fields(columns, types)),
        };
        let is_hollow = matches!(kind, "object" | "list") && members.is_empty();
        (!is_hollow).then_some(Field {
            name,
            label,
            kind,
            members,
            sample,
            rows,
            is_optional,
            remark: String::new(),
        })
    };
    found.into_iter().filter_map(field).take(MOST_FIELDS).collect()
}

fn settle(fields: &mut Vec<Field>, prefix: &str, artifact: &Artifact, has_all_rows: bool) -> bool {
    let (count, mut is_settled) = (fields.len(), true);
    fields.retain_mut(|field| {
        let path = format!("{prefix}{}", field.name);
        let remark = match (field.kind, artifact.get(&path)) {
            ("object", _) => {
                is_settled &= settle(&mut field.members, &format!("{path}."), artifact, has_all_rows);
                (!field.members.is_empty()).then(String::new)
            }
            ("list", Some(Value::List(items))) => {
                is_settled &= settle(&mut field.members, &format!("{path}[0]."), artifact, has_all_rows);
                let count =
                    if has_all_rows { items.len() } else { field.members.first().map_or(0, |it| it.rows) };
                (!field.members.is_empty()).then(|| counted(count as u64, "item"))
            }
            _ if field.is_optional && field.sample.is_empty() => Some(String::new()),
            (_, value) => artifact.field(&path).and_then(|outcome| remark(field, outcome, value)),
        };
        remark.map(|remark| field.remark = remark).is_some()
    });
    is_settled && fields.len() == count
}

/// None unless the outcome rests on the text that the field was drafted from.
fn remark(field: &Field, outcome: &Outcome, value: Option<&Value>) -> Option<String> {
    let (evidence, remark) = match outcome {
        Outcome::Resolved(found) => (&found.evidence, value?.to_string()),
        Outcome::Unresolved(open) if open.reason == Reason::Ambiguous => {
            let remedy =
                if open.message.contains(fieldwright_core::remedy::LOCALE) { ": set `locale`" } else { "" };
            (&open.candidates.first()?.evidence, format!("{} is ambiguous{remedy}", field.sample))
        }
        Outcome::Unresolved(_) => return None,
    };
    let sample = squeeze(&field.sample);
    let texts = evidence.iter().filter_map(|it| it.text.as_deref()).chain([&*remark]).map(squeeze);
    let is_same =
        texts.filter(|text| !text.is_empty()).any(|text| text.contains(&sample) || sample.contains(&text));
    let mut remark =
        printable(&remark).replace(['\u{2028}', '\u{2029}', '\u{feff}', '\u{fffe}', '\u{ffff}'], " ");
    if let Some((cut, _)) = remark.char_indices().nth(LONGEST_SHOWN) {
        remark.replace_range(cut.., "…");
    }
    is_same.then_some(remark)
}

/// Each line with its comment.
fn write<'a>(fields: &'a [Field], indent: &str, lines: &mut Vec<(String, &'a str)>) {
    for field in fields {
        let mut keys = vec![format!("type: {}", field.kind)];
        keys.extend(field.label.as_deref().map(|label| format!("labels: [{}]", scalar(label))));
        keys.extend(field.is_optional.then(|| "required: false".into()));
        let name = format!("{indent}{}:", scalar(&field.name));
        if field.members.is_empty() {
            let rest = if keys.len() == 1 { field.kind.into() } else { format!("{{{}}}", keys.join(", ")) };
            lines.push((format!("{name} {rest}"), &field.remark));
        } else {
            lines.push((name, &field.remark));
            keys.push("fields:".into());
            lines.extend(keys.iter().map(|key| (format!("{indent}  {key}"), "")));
            write(&field.members, &format!("{indent}    "), lines);
        }
    }
}

/// Text as YAML, in quotes unless it is plainly a word.
fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphabetic)
        && text.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '-'))
        && !["true", "false", "null"].contains(&text.to_lowercase().as_str());
    if is_plain { text.to_owned() } else { Json::String(printable(text)).to_string() }
}
