//! From classified lines to records, with a fault for each departure from the strict forms.

use fieldwright_core::contract::format::{Format, RecordKind};
use fieldwright_core::{Context, Document, Span};
use fieldwright_values::Reader;
use regex::Captures;

use crate::cells::CellReader;
use crate::classify::{Classifier, Hit};
use crate::{Body, Fault, Grammar, Parsed, Record, front_matter, ranges};

impl Grammar {
    /// Reads the document's text.
    pub fn parse(&self, document: &Document, context: &Context) -> Parsed {
        let (text, contract) = (document.text.as_str(), context.contract);
        let (format, reader) = (&contract.format, Reader::new(document, context));
        let mut parsed = Parsed::default();
        parsed.body = Body::of(text, format, self, &mut parsed.faults);
        let start = front_matter::read(text, contract, &reader, self, &mut parsed);
        parsed.start = start;
        let Parsed { body, records, faults, .. } = &mut parsed;
        let hits = Classifier { grammar: self, format, text, body, start }.hits();
        for (line, hit) in hits.iter().enumerate().filter_map(|(line, hit)| Some((line, (*hit)?))) {
            let (kind, compiled) = (&format.records[hit.kind], &self.kinds[hit.kind]);
            let first = body.lines[line].span;
            let found =
                hit.form.and_then(|form| Some((form, compiled.forms[form].captures(&text[first.range()])?)));
            let Some((form, captures)) = found else {
                faults.push(Fault::new(&kind.rule, first, unreadable(kind)));
                continue;
            };
            let last = if kind.continues.is_some() { last_line(text, body, &hits, line) } else { line };
            let span = Span { start: first.start, end: body.lines[last].span.end };
            faults.extend(self.wrong_form(kind, hit, &captures, first));
            faults.extend(run_on(kind, body, line, last));

            let parent = hit.above.and_then(|above| records.binary_search_by_key(&above, |it| it.line).ok());
            let is_orphan = parent.is_none() && kind.outside.is_none();
            let list = kind.otherwise.filter(|_| is_orphan).or(kind.into);
            let fields = if list.is_some() { contract.cells_in(list) } else { contract.cells_of(kind) };
            let cells = CellReader { text, contract, reader: &reader, kind, compiled, fields, faults };
            let cells = cells.read(&compiled.forms[form], &captures, first, span);
            records.push(Record { kind: hit.kind, span, line, cells, parent, list });
        }
        ranges::regroup(contract, records, faults);
        for record in records.iter().filter(|record| record.parent.is_none()) {
            let kind = &format.records[record.kind];
            let is_lost = record.list.is_none_or(|list| contract.field(list).parent.is_some());
            if let Some(parent) = kind.parent.filter(|_| is_lost && kind.outside.is_none()) {
                let detail = format!(
                    "this {} stands under no {}, and is not read",
                    kind.name, format.records[parent].name
                );
                faults.push(Fault::new(&kind.rule, record.span, detail));
            }
        }
        parsed
    }

    /// The lines that [`parse`](Self::parse) would read, for less than it costs.
    pub fn body(&self, text: &str, format: &Format) -> Body {
        Body::of(text, format, self, &mut Vec::new())
    }

    /// The rewritten line counts as a repair only if it is one.
    fn wrong_form(&self, kind: &RecordKind, hit: Hit, captures: &Captures, line: Span) -> Option<Fault> {
        let form = &kind.forms[hit.form?];
        let mut fault =
            Fault::new(form.rule.as_ref()?, line, format!("this {} is not in the strict form", kind.name));
        let cell = |name: &str| {
            let text = captures.name(name).map(|group| group.as_str());
            text.filter(|text| !text.is_empty())
        };
        let rewritten =
            kind.line.as_ref().filter(|_| form.is_rewritten).and_then(|template| template.fill(&cell));
        let is_strict =
            |line: &String| self.form_of(hit.kind, line).is_some_and(|at| kind.forms[at].rule.is_none());
        fault.edits.extend(rewritten.filter(is_strict).map(|text| (line, text)));
        Some(fault)
    }
}

fn unreadable(kind: &RecordKind) -> String {
    match kind.forms.is_empty() {
        true => "this line is no record of the format, and is not read".to_owned(),
        false => format!("this line fits no form of `{}`, and is not read", kind.name),
    }
}

/// The last line that continues the record at `first`. Only a new paragraph at the end of a bare
/// text does not: it is chat.
fn last_line(text: &str, body: &Body, hits: &[Option<Hit>], first: usize) -> usize {
    let next_record = (first + 1..hits.len()).find(|at| hits[*at].is_some());
    let mut last = first;
    for at in first + 1..next_record.unwrap_or(hits.len()) {
        let line = &body.lines[at];
        if line.span.is_empty() {
            continue;
        }
        let is_attached = at == last + 1 || line.is_code || text[line.span.range()].starts_with([' ', '\t']);
        if !is_attached && !body.is_fenced && next_record.is_none() {
            break;
        }
        last = at;
    }
    last
}

fn run_on(kind: &RecordKind, body: &Body, first: usize, last: usize) -> Option<Fault> {
    let continuation = kind.continues.as_ref()?;
    let lines = &body.lines[first..=last];
    let second = lines[1..].iter().find(|line| !line.span.is_empty())?;
    let mut fault = Fault::new(
        continuation.rule.as_ref()?,
        second.span,
        format!("the {} above runs on to this line", kind.name),
    );
    // Code that is never closed has swallowed the records after it.
    if let Some(join) =
        continuation.join.as_ref().filter(|_| !(body.ends_in_code && body.lines[last].is_code))
    {
        let gaps = lines.windows(2).map(|pair| Span { start: pair[0].span.end, end: pair[1].span.start });
        fault.edits = gaps.map(|gap| (gap, join.clone())).collect();
    }
    Some(fault)
}
