//! Front matter, read key by key so that one line of bad YAML costs only its own key.

use fieldwright_core::words::nearest;
use fieldwright_core::{Candidate, Contract, Field, FieldType, Reading, Span};
use fieldwright_values::Reader;
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle};

use crate::cells::{found, list_of, scalar};
use crate::split::trim;
use crate::{Fault, Grammar, Parsed};

/// Reads the keys into `parsed`, and gives the index of the first line after them.
pub(crate) fn read(
    text: &str,
    contract: &Contract,
    reader: &Reader,
    grammar: &Grammar,
    parsed: &mut Parsed,
) -> usize {
    let Some(matter) = &contract.format.front_matter else { return 0 };
    let Parsed { body, keys, faults, front_matter, .. } = parsed;
    let fields = || matter.fields.iter().map(|id| contract.field(*id));
    let lines: Vec<(usize, Span, &str)> = body
        .filled()
        .filter(|(_, line)| !line.is_code)
        .map(|(at, line)| (at, line.span, &text[line.span.range()]))
        .collect();
    let has_known_key = |line: &str| key_of(line).is_some_and(|key| fields().any(|field| field.name == key));
    let opens = |at: usize| {
        let mut block = lines[at + 1..].iter().take_while(|(.., line)| !is_rule(line));
        is_rule(lines[at].2) && block.any(|(.., line)| has_known_key(line))
    };
    let mut at = match (0..lines.len()).find(|at| opens(*at)) {
        _ if lines.first().is_some_and(|(.., line)| has_known_key(line)) => 0,
        Some(opener) => opener,
        None => return 0,
    };
    let opener = lines[at].1;
    *front_matter = Some(opener);
    let mut fault = |span, detail: String| faults.push(Fault::new(&matter.rule, span, detail));
    match is_rule(lines[at].2) {
        true => at += 1,
        false => fault(opener, "the front matter lacks its opening `---`".into()),
    }
    while let Some(&(index, span, line)) = lines.get(at) {
        at += 1;
        if is_rule(line) || line == "..." {
            return index + 1;
        }
        if line.trim_start().starts_with('#') {
            continue;
        }
        let Some(key) = key_of(line) else {
            let is_record = |line: &str| grammar.is_landmark(&contract.format, line);
            let ahead = lines[at - 1..].iter().map(|(.., line)| *line).take(MOST_STRAY_LINES);
            if ahead.take_while(|line| !is_record(line)).any(is_rule) {
                fault(span, "this line of the front matter is no `key: value`".into());
                continue;
            }
            fault(opener, "the front matter lacks its closing `---`".into());
            return index;
        };
        let takes_items = line.ends_with(':');
        let belongs =
            |line: &str| line.starts_with([' ', '\t', ']']) || takes_items && line.starts_with("- ");
        at += lines[at..].iter().take_while(|(.., line)| belongs(line)).count();
        let (entry, key_span) =
            (Span { start: span.start, end: lines[at - 1].1.end }, span.narrow(0..key.len()));
        match fields().find(|field| field.name == key) {
            Some(field) => {
                let value = Entry { text, span: entry, contract, reader }.read(field, key.len() + 1);
                keys.extend(value.map(|value| (key_span, value)));
            }
            None => {
                let hint = nearest(key, fields().map(|field| field.name.as_str()));
                let hint = hint.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
                fault(key_span, format!("`{key}` is no key of the front matter{hint}"));
            }
        }
    }
    fault(opener, "the front matter lacks its closing `---`".into());
    body.lines.len()
}

/// How far the closing `---` is looked for past a line that is no key.
const MOST_STRAY_LINES: usize = 32;

fn is_rule(line: &str) -> bool {
    line == "---"
}

fn key_of(line: &str) -> Option<&str> {
    let (key, value) = line.split_once(':')?;
    let is_name = key.starts_with(char::is_alphabetic)
        && key.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '-'));
    (is_name && !value.starts_with("//")).then_some(key)
}

/// One key with its value.
struct Entry<'a> {
    text: &'a str,
    span: Span,
    contract: &'a Contract,
    reader: &'a Reader<'a>,
}

/// What YAML makes of an entry.
enum Yaml {
    Nothing,
    Scalar(String, Span),
    List(Vec<(String, Span)>),
    /// The members of a map.
    Map(Vec<(String, Span)>),
}

impl Entry<'_> {
    /// None for a key with no value.
    fn read(&self, field: &Field, value_start: usize) -> Option<Candidate> {
        let written = trim(self.text, self.span.narrow(value_start..self.span.len()));
        let raw = &self.text[written.range()];
        let one = |field: &Field, text: &str, span| match field.kind {
            FieldType::String | FieldType::Enum => {
                found(field, scalar(text.trim_end(), field, self.reader), span)
            }
            _ => found(field, self.reader.read_data(text, field), span),
        };
        // YAML would take `#1` in `Be #1` for a comment.
        let holds_number_sign =
            raw.split(" #").skip(1).any(|rest| rest.starts_with(|next: char| next != ' '));
        let is_plain = !raw.starts_with(['"', '\'', '[', '|', '>', '-']);
        let yaml = self.yaml().filter(|_| !(is_plain && holds_number_sign));
        let parts = |parts: Vec<Candidate>| found(field, Reading::Parts(parts), written);
        Some(match (yaml, self.contract.item(field)) {
            (Some(Yaml::Nothing), _) => return None,
            (Some(Yaml::List(items)), Some(item)) => {
                parts(items.iter().map(|(text, span)| one(item, text, *span)).collect())
            }
            (Some(Yaml::Scalar(_, span)), Some(item)) => list_of(self.text, span, field, item, self.reader),
            (Some(Yaml::Scalar(text, span)), None) => one(field, &text, span),
            (Some(Yaml::Map(entries)), None) if field.kind == FieldType::Object => {
                let member = |[(key, _), (text, span)]: &[(String, Span); 2]| {
                    Some(one(self.contract.children(field).find(|member| member.name == *key)?, text, *span))
                };
                parts(entries.as_chunks().0.iter().filter_map(member).collect())
            }
            (None, None) if !raw.contains('\n') && !raw.starts_with(['"', '\'']) => one(field, raw, written),
            (_, item) => {
                let wanted = if item.is_some() { "a list of single values" } else { "a single value" };
                found(field, Reading::Invalid(format!("it is not {wanted}")), written)
            }
        })
    }

    /// None if the entry is no YAML, or nests.
    fn yaml(&self) -> Option<Yaml> {
        let source = &self.text[self.span.range()];
        let (mut scalars, mut holder) = (Vec::new(), None);
        let mut depth = 0;
        for event in Parser::new_from_str(source) {
            let (event, place) = event.ok()?;
            match event {
                Event::MappingStart { .. } | Event::SequenceStart { .. } => {
                    depth += 1;
                    holder = (depth == 2).then_some(matches!(event, Event::MappingStart { .. }));
                    if depth > 2 {
                        return None;
                    }
                }
                Event::Scalar { value, style, .. } => {
                    let is_plain = matches!(style, ScalarStyle::Plain { .. });
                    let is_null = value.trim().is_empty() || is_plain && matches!(&*value, "~" | "null");
                    if is_null && depth == 1 {
                        return Some(Yaml::Nothing);
                    }
                    let mut range = place.byte_range()?;
                    if !is_plain && range.len() >= 2 && source.get(range.clone())?.starts_with(['"', '\'']) {
                        range =
                            range.start + 1..range.start + source[range.clone()].rfind(['"', '\''])?.max(1);
                    }
                    source.get(range.clone())?;
                    scalars.push((value.into_owned(), trim(self.text, self.span.narrow(range))));
                }
                Event::Alias { .. } => return None,
                _ => {}
            }
        }
        let mut values = scalars.into_iter().skip(1);
        match holder {
            Some(true) => Some(Yaml::Map(values.collect())),
            Some(false) => Some(Yaml::List(values.collect())),
            None => values.next().map(|(text, span)| Yaml::Scalar(text, span)),
        }
    }
}
