//! Reads a record's cells as their fields' types.

use fieldwright_core::contract::format::{Cells, RecordKind};
use fieldwright_core::json::exact_decimal;
use fieldwright_core::words::list_items;
use fieldwright_core::{Candidate, Contract, Fact, Field, FieldType, Json, Reading, Span, Value};
use fieldwright_values::Reader;
use regex::{Captures, NoExpand, Regex};

use crate::grammar::Compiled;
use crate::split::{Division, trim};
use crate::{Fault, inline, ranges};

/// Why a cell has no value when its record is divided wrongly.
pub const END_IN_DOUBT: &str = "where the cell ends is in doubt";

pub(crate) struct CellReader<'a> {
    pub text: &'a str,
    pub contract: &'a Contract,
    pub reader: &'a Reader<'a>,
    pub kind: &'a RecordKind,
    pub compiled: &'a Compiled,
    /// The fields that the cells can fill, by name.
    pub fields: Vec<(&'a str, &'a Field)>,
    pub faults: &'a mut Vec<Fault>,
}

impl CellReader<'_> {
    /// `line` is what `form` matched; a group that ends with it goes on to the end of `record`.
    pub fn read(mut self, form: &Regex, captures: &Captures, line: Span, record: Span) -> Vec<Candidate> {
        let mut cells = Vec::new();
        for (name, group) in
            form.capture_names().zip(captures.iter()).filter_map(|(name, group)| name.zip(group))
        {
            let mut span = line.narrow(group.range());
            if span.end == line.end {
                span.end = record.end;
            }
            match &self.kind.cells {
                Some(divided) if name == "cells" => cells.extend(self.divide(span, divided)),
                _ => cells.extend(self.cell(name, trim(self.text, span))),
            }
        }
        for (name, constant) in &self.kind.set {
            cells.extend(
                self.field(name).map(|field| found(field, scalar(constant, field, self.reader), line)),
            );
        }
        ranges::share_half_of_day(self.text, self.contract, self.kind, &mut cells);
        // A long text keeps many of these.
        cells.shrink_to_fit();
        cells
    }

    fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|(known, _)| *known == name).map(|(_, field)| *field)
    }

    fn cell(&self, name: &str, span: Span) -> Option<Candidate> {
        let field = self.field(name).filter(|_| !span.is_empty())?;
        let written = &self.text[span.range()];
        let mut text = if self.kind.plain { inline::plain(written) } else { written.to_owned() };
        let own = self.kind.read.iter().zip(&self.compiled.read).find(|(reading, _)| reading.cell == name);
        if let Some((reading, compiled)) = own {
            if !compiled.forms.is_empty() {
                return Some(self.by_form(&compiled.forms, field, span));
            }
            for (regex, (_, with)) in compiled.replace.iter().zip(&reading.replace) {
                text = regex.replace_all(&text, NoExpand(with)).into_owned();
            }
        }
        match self.contract.item(field) {
            Some(item) => Some(list_of(self.text, span, field, item, self.reader)),
            None => (!text.is_empty()).then(|| found(field, scalar(&text, field, self.reader), span)),
        }
    }

    /// Named groups give an object's members, or as `value` the cell itself.
    fn by_form(&self, forms: &[Regex], field: &Field, span: Span) -> Candidate {
        let text = &self.text[span.range()];
        let Some(captures) = forms.iter().find_map(|form| form.captures(text)) else {
            return found(field, Reading::Invalid(format!("it is not written as a {}", field.name)), span);
        };
        let read = |field: &Field, group: regex::Match| {
            found(field, scalar(group.as_str().trim(), field, self.reader), span.narrow(group.range()))
        };
        if field.children.is_empty() {
            return read(field, captures.name("value").unwrap_or(captures.get_match()));
        }
        let members = self
            .contract
            .children(field)
            .filter_map(|member| Some(read(member, captures.name(&member.name)?)));
        found(field, Reading::Parts(members.collect()), span)
    }

    fn read_division(&self, division: &Division, cells: &Cells) -> Vec<Candidate> {
        let positional = cells.positional.iter().map(String::as_str).zip(division.positional.iter().copied());
        positional
            .chain(division.keyed.iter().copied())
            .filter_map(|(name, span)| self.cell(name, span))
            .collect()
    }

    fn divide(&mut self, span: Span, cells: &Cells) -> Vec<Candidate> {
        let mut strict = Division::of(self.text, span, cells, &[]);
        if let Some(read) = self.by_mistaken(span, cells, &strict) {
            return read;
        }
        let (count, most) = (strict.positional.len(), cells.positional.len());
        let empty = strict.positional.iter().take(cells.required).position(|cell| cell.is_empty());
        if count > most {
            let detail = format!("this {} has {count} cells, and takes at most {most}", self.kind.name);
            self.faults.push(Fault::new(&self.kind.rule, strict.positional[most], detail));
            if strict.keyed.iter().any(|(_, keyed)| keyed.end < strict.positional[most].start) {
                return self.read_division(&strict, cells);
            }
            // Which cell holds the separator is not known, so none of those from the last required one on is.
            let sure = cells.required.saturating_sub(1).min(most);
            let unsure = cells.positional.get(sure).and_then(|name| self.field(name));
            let unsure =
                unsure.map(|field| in_doubt(field, Span { start: strict.positional[sure].start, ..span }));
            strict.positional.truncate(sure);
            return self.read_division(&strict, cells).into_iter().chain(unsure).collect();
        }
        if let Some(name) = cells.positional[..cells.required].get(empty.unwrap_or(count)) {
            self.faults.push(Fault::new(
                &self.kind.rule,
                span,
                format!("this {} lacks its `{name}`", self.kind.name),
            ));
        }
        self.read_division(&strict, cells)
    }

    /// The cells, if a mistaken separator is the reason why the right one gives too few.
    fn by_mistaken(&mut self, span: Span, cells: &Cells, strict: &Division) -> Option<Vec<Candidate>> {
        let (others, rule) = cells.mistaken.as_ref()?;
        let is_short = strict.positional.len() < cells.required;
        if !is_short && strict.keyed.len() == cells.keyed.len() {
            return None;
        }
        let choices = others.chunks(1).chain([&others[..]]);
        let divisions: Vec<Division> =
            choices.map(|others| Division::of(self.text, span, cells, others)).collect();
        let better =
            divisions.iter().filter(|it| it.fits(cells) && (is_short || it.keyed.len() > strict.keyed.len()));
        let mut readable = (better.map(|division| (division, self.read_division(division, cells))))
            .filter(|(_, read)| read.iter().all(|cell| !matches!(cell.reading, Reading::Invalid(_))));
        let detail = format!("the cells are not divided by `{}`", cells.separator);
        if let Some((division, read)) = readable.next() {
            let mut fault = Fault::new(rule, *division.mistakes.first()?, detail);
            fault.edits = division.mistakes.iter().map(|gap| (*gap, cells.separator.clone())).collect();
            self.faults.push(fault);
            return Some(read);
        }
        let widest = divisions.last()?;
        let is_doubtful =
            is_short && (strict.positional.len() == 1 || widest.positional.len() > cells.positional.len());
        let mistake = *widest.mistakes.first().filter(|_| is_doubtful)?;
        self.faults.push(Fault::new(rule, mistake, format!("{detail}, and their number leaves doubt")));
        let sure = strict.positional.iter().take_while(|cell| cell.end <= mistake.start).count();
        let sure_cells = cells.positional.iter().zip(&strict.positional[..sure]);
        let mut read: Vec<Candidate> = sure_cells.filter_map(|(name, span)| self.cell(name, *span)).collect();
        read.extend(
            cells.positional.get(sure).and_then(|name| self.field(name)).map(|field| in_doubt(field, span)),
        );
        Some(read)
    }
}

/// Keeps the text as a candidate without claiming that it is the value.
fn in_doubt(field: &Field, span: Span) -> Candidate {
    found(field, Reading::Ambiguous { values: Vec::new(), message: END_IN_DOUBT.into() }, span)
}

pub(crate) fn found(field: &Field, reading: Reading, span: Span) -> Candidate {
    Candidate::new(field.id, reading, span, vec![Fact::OWN_RULE])
}

/// The form has said what free text is, so no guess at the field's meaning may change it.
pub(crate) fn scalar(text: &str, field: &Field, reader: &Reader) -> Reading {
    match field.kind {
        FieldType::String if field.constraints.format.is_none() => {
            Reading::Value(Value::Text(text.to_owned()))
        }
        FieldType::Enum => member(text, field),
        _ => reader.read(text, field),
    }
}

/// A cell that only mentions a member, as `Mental Health` does `Health`, is not that member.
fn member(text: &str, field: &Field) -> Reading {
    let constraints = &field.constraints;
    let members = || constraints.allowed.iter().flatten();
    let is_same = |word: &str| word.to_lowercase() == text.to_lowercase();
    let by_word =
        || constraints.member_words.iter().find(|(_, words)| words.iter().any(|word| is_same(word)));
    let names = || members().filter_map(Json::as_str);
    let name = names().find(|name| *name == text).or_else(|| names().find(|name| is_same(name)));
    let number =
        || members().filter_map(Json::as_decimal).find(|number| Some(*number) == exact_decimal(text));
    // Validation refuses any other text, and lists the members.
    Reading::Value(match name.or_else(|| Some(by_word()?.0.as_str())) {
        Some(name) => Value::Text(name.to_owned()),
        None => number().map_or_else(|| Value::Text(text.to_owned()), Value::Number),
    })
}

/// A list written in one cell, with commas.
pub(crate) fn list_of(text: &str, span: Span, list: &Field, item: &Field, reader: &Reader) -> Candidate {
    let items = list_items(&text[span.range()], ',').map(|item| span.narrow(item));
    let read = |span: Span| found(item, scalar(&text[span.range()], item, reader), span);
    found(list, Reading::Parts(items.map(read).collect()), span)
}
