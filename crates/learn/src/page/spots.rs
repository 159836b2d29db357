//! The places where a field's value could stand, each with its cues.

use std::rc::Rc;

use fieldwright_core::vocabulary::Shape;
use fieldwright_core::words::fold;
use fieldwright_core::{Field, FieldType, Reading, Span, Value};
use fieldwright_values::{Token, TokenKind};
use rust_decimal::Decimal;
use rustc_hash::FxHashMap;

use super::{Page, Term, code_shape, shape};
use crate::cue::{Cue, Cues, Kind};

/// The most atoms that are taken as a text's first word.
const LONGEST_WORD: usize = 24;
/// How many values to either side of one are counted, which keeps a very long line linear.
const MOST_IN_LINE: usize = 16;
/// How many amounts before one are tried as the parts of its sum.
const SUMMANDS: usize = 6;

pub(crate) struct Spot {
    /// The value, or a text's first word.
    pub span: Span,
    pub line: usize,
    /// None for a text, which is read once its end is chosen.
    pub reading: Option<Reading>,
    pub cues: Box<[Cue]>,
}

/// Whether any stretch of a document could be the field's value.
pub(crate) fn is_free_text(field: &Field) -> bool {
    let is_currency = field.meaning.shape == Some(Shape::Currency)
        || field.constraints.format.as_deref() == Some("currency");
    matches!(field.kind, FieldType::String | FieldType::Any) && !is_currency
}

impl Page<'_> {
    /// In the order of the text.
    pub fn spots(&self, field: &Field) -> Rc<[Spot]> {
        let key = (!is_free_text(field)).then_some(field.id);
        let find = || if key.is_some() { self.typed_spots(field) } else { self.text_starts() };
        Rc::clone(self.spots.borrow_mut().entry(key).or_insert_with(find))
    }

    fn text_starts(&self) -> Rc<[Spot]> {
        let can_start = |at: &usize| {
            let opens_word = !self.is_joined(*at) && self.is_joined(at + 1);
            !self.atoms[*at].is_mark || opens_word
        };
        let start = |first: usize| {
            let word = (first + 1..first + LONGEST_WORD).take_while(|at| self.is_joined(*at));
            let last = word.clone().filter(|at| !self.atoms[*at].is_mark).last().unwrap_or(first);
            let run_end = word.take_while(|at| !self.atoms[*at].is_mark).last().unwrap_or(first);
            let up_to = |last: usize| Span { end: self.atoms[last].span.end, ..self.atoms[first].span };
            let (span, mut cues) = (up_to(last), self.cues());
            self.add_context(span, &mut cues);
            cues.add(Kind::Shape, &[&shape(self.text(span))]);
            for code in [up_to(run_end), span].into_iter().filter_map(|span| code_shape(self.text(span))) {
                cues.add(Kind::Shape, &[&code]);
            }
            let opening = self.text(self.atoms[first].span);
            if opening.starts_with(char::is_alphabetic) {
                cues.add(Kind::Word, &[&fold(opening)]);
            }
            Spot { span, line: self.atoms[first].line, reading: None, cues: cues.finish() }
        };
        (0..self.atoms.len()).filter(can_start).map(start).collect()
    }

    fn typed_spots(&self, field: &Field) -> Rc<[Spot]> {
        let mut found = self.values_for(field);
        found.retain(|(span, reading)| !span.is_empty() && !matches!(reading, Reading::Invalid(_)));
        found.sort_by_key(|(span, _)| *span);
        found.dedup_by_key(|(span, _)| *span);
        let lines: Vec<usize> = found.iter().map(|(span, _)| self.line_at(*span)).collect();
        let labels: Vec<_> =
            found.iter().zip(&lines).map(|((span, _), line)| self.label_of(*span, *line)).collect();
        let mut label_ends = FxHashMap::default();
        for (label, line) in labels.iter().zip(&lines) {
            label_ends.entry(label).or_insert([*line; 2])[1] = *line;
        }
        let company = Company::of(&found);
        // A number with cents or a unit, unlike a count or a reference.
        let is_amount = |(span, reading): &(Span, Reading)| {
            let number = reading.value().and_then(Value::as_decimal);
            number.is_some_and(|number| number.scale() == 2 || !unit_of(self.text(*span)).is_empty())
        };
        let amounts: Vec<bool> = found.iter().map(is_amount).collect();
        let spot = |(at, (span, reading)): (usize, &(Span, Reading))| {
            let (line, mut cues) = (lines[at], self.cues());
            self.add_context(*span, &mut cues);
            let (earlier, later) = (
                at - lines.partition_point(|it| *it < line),
                lines.partition_point(|it| *it <= line) - at - 1,
            );
            cues.add(Kind::At, &["value", &(earlier + 1).to_string(), "of its line"]);
            cues.add_if(later == 0, Kind::At, "last value of its line");
            cues.add_if(later == 1, Kind::At, "last but one value of its line");
            if amounts[at] {
                let (before, after) = (
                    &amounts[at - earlier.min(MOST_IN_LINE)..at],
                    &amounts[at + 1..=at + later.min(MOST_IN_LINE)],
                );
                let nth = before.iter().filter(|is| **is).count() + 1;
                cues.add(Kind::At, &["amount", &nth.to_string(), "of its line"]);
                cues.add_if(!after.contains(&true), Kind::At, "last amount of its line");
                cues.add(Kind::Shape, &["amount"]);
            }
            cues.add_if(at == 0, Kind::Is, "first");
            cues.add_if(at + 1 == found.len(), Kind::Is, "last");
            let [first, last] = label_ends[&labels[at]];
            cues.add_if(first < line, Kind::Is, "under a label used before");
            cues.add_if(last > line, Kind::Is, "under a label used later");
            self.add_shape(*span, reading, &mut cues);
            company.add_cues(at, &mut cues);
            Spot { span: *span, line, reading: Some(reading.clone()), cues: cues.finish() }
        };
        found.iter().enumerate().map(spot).collect()
    }

    fn values_for(&self, field: &Field) -> Vec<(Span, Reading)> {
        let text = self.document.text.as_str();
        let span_of = |range: &std::ops::Range<usize>| Span::new(range.start, range.end);
        let mut found: Vec<(Span, Reading)> = Vec::new();
        // The examples settle what the words around a value mean, so a token counts without the doubts of `find`.
        if field.kind.is_numeric() || field.kind == FieldType::Date {
            let tokens =
                self.tokens.iter().cloned().chain(self.tokens.iter().flat_map(|it| self.parts_of(it)));
            let tokens = tokens.chain(self.terms.iter().filter_map(|term| self.inside_code(term)));
            let is_in_rows = field.path.contains("[]");
            let tokens = tokens.filter(|token| !(is_in_rows && self.is_day(span_of(&token.range))));
            found.extend(tokens.filter_map(|it| Some((span_of(&it.range), self.read_token(&it, field)?))));
        }
        if !field.kind.is_numeric() {
            found
                .extend(self.reader.find(text, field).into_iter().map(|it| (span_of(&it.range), it.reading)));
        }
        if field.kind == FieldType::Date && field.path.contains("[]") {
            let dates = self.dates_without_year(&found, field);
            found.extend(dates);
        }
        found
    }

    /// A table may set a number's brackets in cells of their own: "(  342  )".
    fn read_token(&self, token: &Token, field: &Field) -> Option<Reading> {
        let text = self.document.text.as_str();
        let is_bracketed = text[..token.range.start].trim_end_matches([' ', '\t']).ends_with('(')
            && text[token.range.end..].trim_start_matches([' ', '\t']).starts_with(')');
        let is_apart = text[..token.range.start].ends_with([' ', '\t'])
            || text[token.range.end..].starts_with([' ', '\t']);
        let mut token = token.clone();
        if let TokenKind::Number { value, .. } = &mut token.kind
            && is_bracketed
            && is_apart
        {
            *value = -value.abs();
        }
        self.reader.convert(&token, text, field)
    }

    /// The value in a code that is only a word run into it: "Qty60", "06.02.2019of".
    fn inside_code(&self, term: &Term) -> Option<Token> {
        let written = self.text(term.span);
        let rest = written.trim_start_matches(|letter: char| letter.is_alphabetic());
        let (start, inner) =
            (term.span.end as usize - rest.len(), rest.trim_end_matches(char::is_alphabetic));
        let is_word = |part: &str| !part.chars().skip(1).any(char::is_uppercase);
        let is_run_in = inner.len() < written.len()
            && is_word(&written[..written.len() - rest.len()])
            && is_word(&rest[inner.len()..]);
        let token = (!term.is_word() && is_run_in && *term.text == *"<code>")
            .then(|| self.reader.scan(inner).pop())??;
        (token.range.len() == inner.len()).then(|| Token { range: start..start + inner.len(), ..token })
    }

    /// The two sides of a number with a space in it, which may be two columns: "248 100,00".
    fn parts_of(&self, token: &Token) -> Vec<Token> {
        let written = &self.document.text[token.range.clone()];
        let is_between_digits = |at: &usize| {
            written[..*at].ends_with(|it: char| it.is_ascii_digit())
                && written[at + 1..].starts_with(|it: char| it.is_ascii_digit())
        };
        let gap = written.match_indices(' ').map(|(at, _)| at).find(is_between_digits);
        let Some(gap) = gap.filter(|_| matches!(token.kind, TokenKind::Number { .. })) else {
            return Vec::new();
        };
        let scan = |from: usize, to: usize| {
            let shift = token.range.start + from;
            let shifted =
                move |part: Token| Token { range: shift + part.range.start..shift + part.range.end, ..part };
            self.reader.scan(&written[from..to]).into_iter().map(shifted)
        };
        scan(0, gap).chain(scan(gap + 1, written.len())).collect()
    }

    /// A row's "10.06." or "10 Jun", in the year that brings it nearest to the document's full dates.
    fn dates_without_year(&self, dates: &[(Span, Reading)], field: &Field) -> Vec<(Span, Reading)> {
        let day_of = |reading: &Reading| match reading {
            Reading::Value(Value::Date(day)) => Some(*day),
            Reading::Ambiguous { values, .. } => values.first().and_then(|value| match value {
                Value::Date(day) => Some(*day),
                _ => None,
            }),
            _ => None,
        };
        let mut days: Vec<_> = dates.iter().filter_map(|(_, reading)| day_of(reading)).collect();
        days.sort();
        let Some(middle) = days.get(days.len() / 2).copied() else { return Vec::new() };
        let complete = |span: Span, joint: &str| {
            let written = self.text(span).trim_end_matches('.');
            let years = (middle.year() - 1..=middle.year() + 1).map(|year| format!("{written}{joint}{year}"));
            let readings = years.map(|text| self.reader.read(&text, field));
            let distance = |reading: &Reading| Some(day_of(reading)?.duration_since(middle).abs());
            Some((span, readings.filter(|it| distance(it).is_some()).min_by_key(distance)?))
        };
        let worded = dates.iter().filter(|(_, reading)| matches!(reading, Reading::Invalid(_)));
        let in_digits = self.days.iter().filter_map(|span| complete(*span, &self.text(*span)[2..3]));
        worded.filter_map(|(span, _)| complete(*span, " ")).chain(in_digits).collect()
    }

    fn add_shape(&self, span: Span, reading: &Reading, cues: &mut Cues) {
        let written = self.text(span);
        match reading.value() {
            Some(value @ (Value::Number(_) | Value::Money(_))) => {
                let scale = value.as_decimal().unwrap_or_default().scale();
                cues.add(Kind::Shape, &[&scale.to_string(), "decimals"]);
                let unit = unit_of(written);
                cues.add(Kind::Shape, &[if unit.is_empty() { "bare" } else { "with a unit" }]);
                if !unit.is_empty() {
                    cues.add(Kind::Shape, &["in", &unit.to_lowercase()]);
                }
            }
            Some(Value::Date(_)) if self.is_day(span) => cues.add(Kind::Shape, &["no year"]),
            Some(Value::Text(text)) => cues.add(Kind::Word, &[&text.to_lowercase()]),
            _ => cues.add(Kind::Shape, &[&shape(written)]),
        }
    }
}

fn unit_of(number: &str) -> String {
    number.replace(|letter: char| letter.is_ascii_digit() || " .,'’+-−()".contains(letter), "")
}

/// How each value of a document stands among the others of its type.
struct Company {
    /// A number's size or a date's day, by spot.
    sizes: Vec<Option<Decimal>>,
    /// Whether it is a date or has two decimals, unlike an account's number or a rate.
    is_ranked: Vec<bool>,
    is_negative: Vec<bool>,
    counts: FxHashMap<Decimal, (usize, usize)>,
    /// The distinct ranked sizes, the smallest first.
    ranked: Vec<Decimal>,
    is_of_dates: bool,
}

impl Company {
    fn of(found: &[(Span, Reading)]) -> Self {
        let values = || found.iter().map(|(_, reading)| reading.value());
        let size = |value: Option<&Value>| match value? {
            Value::Date(day) => {
                Some(Decimal::from(i32::from(day.year()) * 400 + i32::from(day.day_of_year())))
            }
            value => Some(value.as_decimal()?.abs()),
        };
        let is_of_dates = values().any(|value| matches!(value, Some(Value::Date(_))));
        let sizes: Vec<_> = values().map(size).collect();
        let is_ranked: Vec<_> =
            sizes.iter().map(|it| it.is_some_and(|it| is_of_dates || it.scale() == 2)).collect();
        let mut counts = FxHashMap::default();
        for (at, size) in sizes.iter().enumerate().filter_map(|(at, size)| Some((at, (*size)?))) {
            let (count, last) = counts.entry(size).or_insert((0, at));
            (*count, *last) = (*count + 1, at);
        }
        let mut ranked: Vec<Decimal> =
            sizes.iter().zip(&is_ranked).filter_map(|(size, is)| size.filter(|_| *is)).collect();
        ranked.sort();
        ranked.dedup();
        let is_negative =
            values().map(|it| it.and_then(Value::as_decimal).is_some_and(|it| it < Decimal::ZERO));
        Self { sizes, is_ranked, is_negative: is_negative.collect(), counts, ranked, is_of_dates }
    }

    fn add_cues(&self, at: usize, cues: &mut Cues) {
        let Some(size) = self.sizes[at] else { return };
        let (count, last) = self.counts[&size];
        cues.add_if(count > 1, Kind::Is, "repeated");
        cues.add_if(last > at, Kind::Is, "repeated later");
        let [least, most] = if self.is_of_dates { ["earliest", "latest"] } else { ["smallest", "largest"] };
        cues.add_if(self.ranked.first() == Some(&size), Kind::Is, least);
        cues.add_if(self.ranked.last() == Some(&size), Kind::Is, most);
        if self.is_of_dates {
            return;
        }
        cues.add_if(size.is_zero(), Kind::Is, "zero");
        cues.add_if(self.is_negative[at], Kind::Is, "negative");
        cues.add_if(size >= Decimal::from(1_000_000), Kind::Is, "a million or more");
        cues.add_if(!size.is_zero() && self.is_sum(at, size), Kind::Is, "a sum");
    }

    /// Whether it is the sum or the difference of two amounts before it, or the sum of the last few.
    fn is_sum(&self, at: usize, size: Decimal) -> bool {
        let alike =
            (0..at).rev().take(4 * SUMMANDS).filter(|other| self.is_ranked[*other] == self.is_ranked[at]);
        let earlier: Vec<Decimal> =
            alike.filter_map(|other| self.sizes[other]).filter(|it| !it.is_zero()).take(SUMMANDS).collect();
        let makes_it = |a: Decimal, b: Decimal| a.checked_add(b) == Some(size) || (a - b).abs() == size;
        let mut running = Decimal::ZERO;
        earlier.iter().enumerate().any(|(index, one)| {
            let closes_run = index > 0 && makes_it(*one, running);
            running = running.saturating_add(*one);
            closes_run || earlier[..index].iter().any(|other| makes_it(*one, *other))
        })
    }
}
