//! The places where a field's value could stand, each with its cues.

use std::rc::Rc;

use fieldwright_analysis::mentions::Mention;
use fieldwright_core::vocabulary::Shape;
use fieldwright_core::words::{fold, has_letter};
use fieldwright_core::{Field, FieldType, Reading, Span, Value};
use fieldwright_values::is_grouped_by_spaces;
use fieldwright_values::{Token, TokenKind};
use rustc_hash::FxHashMap;

use super::company::Company;
use super::context::Stretch;
use super::{Atom, Class, Page, Term, code_shape, numeral, shape};
use crate::cue::{Cue, Cues, Kind, Profile};

/// The most atoms that are taken as a text's first word.
const LONGEST_WORD: usize = 24;
/// How many values to either side of one are counted, which keeps a very long line linear.
const MOST_IN_LINE: usize = 16;
/// In bytes.
const LONGEST_NUMBER: u32 = 24;
/// The number in "3K" is not 3.
const MULTIPLIERS: [&str; 5] = ["k", "K", "M", "B", "bn"];

const LONE_MARKS: [&str; 7] = ["/", "*", ".", "%", "+", "~", "@"];

pub(crate) struct Spot {
    /// The value, or a text's first word.
    pub span: Span,
    pub line: usize,
    /// None for a text, which is read once its end is chosen.
    pub reading: Option<Reading>,
    /// Whether it follows the space in what may be one number, or as a text the point.
    pub is_rest_of_number: bool,
    own: Box<[Cue]>,
    shared: Rc<[Cue]>,
}

impl Spot {
    pub fn cues(&self) -> Profile<'_> {
        Profile { own: &self.own, shared: &self.shared }
    }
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
        if let Some(spots) = self.spots.borrow().get(&key) {
            return Rc::clone(spots);
        }
        let spots = if key.is_some() { self.typed_spots(field) } else { self.text_starts() };
        self.spots.borrow_mut().insert(key, Rc::clone(&spots));
        spots
    }

    fn spot(&self, place: Stretch, reading: Option<Reading>, cues: &mut Cues) -> Spot {
        self.add_context(place, cues);
        Spot {
            span: place.span,
            line: place.line,
            reading,
            is_rest_of_number: false,
            own: cues.take(),
            shared: self.cues_of_cell(place.cell),
        }
    }

    /// Whether an atom is the first of a word: the star of "*.a.example", also in "CN=*.a.example".
    pub(super) fn opens_word(&self, atom: usize) -> bool {
        let follows_key = || self.text(self.atoms[atom - 1].span) == "=";
        self.is_joined(atom + 1) && (!self.is_joined(atom) || follows_key())
    }

    /// Whether an atom is a sign that ends its cell and is a value by itself, as the path "/" is and a dash is not.
    pub(super) fn is_lone_mark(&self, atom: usize) -> bool {
        let Atom { span, cell, .. } = self.atoms[atom];
        LONE_MARKS.contains(&self.text(span))
            && !self.is_joined(atom)
            && self.analysis.span(cell).end == span.end
    }

    fn text_starts(&self) -> Rc<[Spot]> {
        let can_start =
            |at: &usize| !self.atoms[*at].is_mark || self.opens_word(*at) || self.is_lone_mark(*at);
        let mut cues = self.cues();
        let start = |first: usize| {
            let word = (first + 1..first + LONGEST_WORD).take_while(|at| self.is_joined(*at));
            let last = word.clone().filter(|at| !self.atoms[*at].is_mark).last().unwrap_or(first);
            let run_end = word.take_while(|at| !self.atoms[*at].is_mark).last().unwrap_or(first);
            let place = self.stretch_of_atoms(first, last);
            cues.add(Kind::Shape, &[&*shape(self.text(place.span))]);
            for end in [last, run_end].into_iter().take(1 + usize::from(run_end != last)) {
                code_shape(self.text(self.stretch_of_atoms(first, end).span))
                    .inspect(|it| cues.add(Kind::Shape, &[&**it]));
            }
            let opening = self.text(self.atoms[first].span);
            if opening.starts_with(char::is_alphabetic) {
                cues.add(
                    Kind::Word,
                    &[&*if opening.is_ascii() { opening.to_ascii_lowercase() } else { fold(opening) }],
                );
            }
            let before = &self.document.text.as_bytes()[..place.span.start as usize];
            let is_rest_of_number =
                matches!(before, [.., b'0'..=b'9', b'.' | b',']) && opening.starts_with(char::is_numeric);
            Spot { is_rest_of_number, ..self.spot(place, None, &mut cues) }
        };
        (0..self.atoms.len()).filter(can_start).map(start).collect()
    }

    fn typed_spots(&self, field: &Field) -> Rc<[Spot]> {
        let mut found = self.values_for(field);
        // Some text stands in no line and so has no cues, as a mail's headers.
        let is_in_line = |span: Span| {
            self.atoms[..self.atom_from(span.end)].last().is_some_and(|it| it.span.end > span.start)
        };
        found.retain(|(span, reading)| {
            !span.is_empty() && is_in_line(*span) && !matches!(reading, Reading::Invalid(_))
        });
        found.sort_by_key(|(span, _)| *span);
        found.dedup_by_key(|(span, _)| *span);
        // Fields of one type mostly read a document alike.
        let is_alike = |spots: &[Spot]| {
            spots
                .iter()
                .map(|it| (it.span, it.reading.as_ref()))
                .eq(found.iter().map(|it| (it.0, Some(&it.1))))
        };
        if let Some(spots) = self.spots.borrow().values().find(|spots| is_alike(spots)) {
            return Rc::clone(spots);
        }
        let places: Vec<Stretch> = found.iter().map(|(span, _)| self.stretch(*span)).collect();
        let lines: Vec<usize> = places.iter().map(|place| place.line).collect();
        let labels: Vec<Cue> =
            places.iter().map(|it| Cue::new(Kind::Label, self.label_of(it.span, it.line))).collect();
        let mut label_ends = FxHashMap::default();
        for (label, line) in labels.iter().zip(&lines) {
            label_ends.entry(label).or_insert([*line; 2])[1] = *line;
        }
        let company = Company::of(&found);
        // A number with cents or a unit, unlike a count or a reference.
        let is_amount = |(span, reading): &(Span, Reading)| {
            let number = reading.value().and_then(Value::as_decimal);
            let is_day = self.terms_in(*span).first().is_some_and(|term| term.class == Class::Date);
            !is_day
                && number.is_some_and(|number| number.scale() == 2 || !unit_of(self.text(*span)).is_empty())
        };
        let amounts: Vec<bool> = found.iter().map(is_amount).collect();
        let mut cues = self.cues();
        let spot = |(at, (span, reading)): (usize, (Span, Reading))| {
            let line = lines[at];
            let (earlier, later) = (
                at - lines.partition_point(|it| *it < line),
                lines.partition_point(|it| *it <= line) - at - 1,
            );
            cues.add(Kind::At, &["value", &numeral(earlier + 1), "of its line"]);
            cues.add_if(later == 0, Kind::At, "last value of its line");
            cues.add_if(later == 1, Kind::At, "last but one value of its line");
            if amounts[at] {
                let (before, after) = (
                    &amounts[at - earlier.min(MOST_IN_LINE)..at],
                    &amounts[at + 1..=at + later.min(MOST_IN_LINE)],
                );
                let nth = before.iter().filter(|is| **is).count() + 1;
                cues.add(Kind::At, &["amount", &numeral(nth), "of its line"]);
                cues.add_if(!after.contains(&true), Kind::At, "last amount of its line");
                cues.add(Kind::Shape, &["amount"]);
            }
            let is_part = |it: &Token| {
                it.range.len() > span.len() && Span::new(it.range.start, it.range.end).contains(span)
            };
            let token =
                self.tokens.get(self.tokens.partition_point(|it| it.range.end <= span.start as usize));
            let whole = token.filter(|it| is_part(it));
            cues.add_if(whole.is_some(), Kind::At, "inside a number");
            let is_rest_of_number =
                field.kind.is_numeric() && whole.is_some_and(|it| it.range.start < span.start as usize);
            cues.add_if(at == 0, Kind::Is, "first");
            cues.add_if(at + 1 == places.len(), Kind::Is, "last");
            let [first, last] = label_ends[&labels[at]];
            cues.add_if(first < line, Kind::Is, "under a label used before");
            cues.add_if(last > line, Kind::Is, "under a label used later");
            self.add_shape(span, &reading, &mut cues);
            company.add_cues(at, &mut cues);
            Spot { is_rest_of_number, ..self.spot(places[at], Some(reading), &mut cues) }
        };
        found.into_iter().enumerate().map(spot).collect()
    }

    fn values_for(&self, field: &Field) -> Vec<(Span, Reading)> {
        let text = self.document.text.as_str();
        let span_of = |range: &std::ops::Range<usize>| Span::new(range.start, range.end);
        let mut found: Vec<(Span, Reading)> = Vec::new();
        // The examples settle what the words around a value mean, so a token counts without the doubts of `find`.
        if field.kind.is_numeric() || field.kind == FieldType::Date {
            let splittable = self.tokens.iter().filter(|_| field.kind.is_numeric());
            let tokens = self.tokens.iter().cloned().chain(splittable.flat_map(|it| self.parts_of(it)));
            let tokens = tokens.chain(
                self.terms
                    .iter()
                    .filter(|term| term.class == Class::Code)
                    .filter_map(|term| self.inside_code(term)),
            );
            found.extend(tokens.filter_map(|it| Some((span_of(&it.range), self.read_token(&it, field)?))));
        }
        if field.kind.is_numeric() {
            self.join_groups(&mut found, field);
            self.join_cents(&mut found, field);
        } else {
            found.extend(
                self.reader().find(text, field).into_iter().map(|it| (span_of(&it.range), it.reading)),
            );
        }
        if field.kind == FieldType::Date && field.path.contains("[]") {
            let worded = found.iter().filter(|(_, reading)| matches!(reading, Reading::Invalid(_)));
            let days: Vec<Span> = worded.map(|(span, _)| *span).chain(self.days.iter().copied()).collect();
            found.extend(
                days.into_iter().filter_map(|it| Some((it, self.analysis.date_without_year(it, field)?.0))),
            );
        }
        found
    }

    /// "12 400.25" is one number where it is all of a cell or of a label's value.
    fn join_groups(&self, found: &mut Vec<(Span, Reading)>, field: &Field) {
        let is_grouped = |it: &Span| {
            let text = self.text(*it);
            !has_letter(text) && !text.contains(',') && is_grouped_by_spaces(text)
        };
        let read = |span: Span| {
            Some((span, self.reader().read(self.text(span), field))).filter(|it| it.1.is_value())
        };
        let rest_of_cell = |token: &Token| {
            let span = Span::new(token.range.start, token.range.end);
            let cell = self.document.cells.get(self.analysis.cell_at(span.start))?.span;
            let opens = cell.start == span.start || self.document.text[..token.range.start].ends_with(": ");
            (opens && cell.end > span.end && cell.end - span.start <= LONGEST_NUMBER)
                .then(|| span.to(cell.end))
        };
        let wholes =
            Vec::from_iter(self.tokens.iter().filter_map(rest_of_cell).filter(is_grouped).filter_map(read));
        let is_part = |part: Span| {
            wholes[..wholes.partition_point(|it| it.0.start <= part.start)]
                .last()
                .is_some_and(|it| it.0.contains(part))
        };
        found.retain(|(span, _)| !is_part(*span));
        found.extend(wholes);
    }

    /// `$19<sup>99</sup>` is one amount.
    fn join_cents(&self, found: &mut Vec<(Span, Reading)>, field: &Field) {
        let mention = |(span, reading): (Span, Reading)| Mention {
            span,
            reading,
            cell: self.analysis.cell_of(span),
            after_words: false,
            checksum: Default::default(),
        };
        // Only markup raises cents, and elsewhere a number's halves must stay beside it.
        if self.document.regions.is_empty() {
            return;
        }
        found.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
        let mut values = Vec::from_iter(found.drain(..).map(mention));
        self.analysis.join_raised_cents(&mut values, field);
        found.extend(values.into_iter().map(|it| (it.span, it.reading)));
    }

    /// Brackets around all of a cell make its number negative, also from cells of their own: "(  342  )".
    fn read_token(&self, token: &Token, field: &Field) -> Option<Reading> {
        let (text, span) = (self.document.text.as_str(), Span::new(token.range.start, token.range.end));
        let after = &text[token.range.end..];
        let is_all_of_cell =
            || self.analysis.span(self.analysis.cell_at(span.start)).len() <= span.len() + "()".len();
        let is_bracketed = after.trim_start_matches([' ', '\t']).starts_with(')') && is_all_of_cell();
        let reading = self.reader().convert(token, text, field)?;
        Some(if is_bracketed && field.kind.is_numeric() {
            self.analysis.read_whole(span, field)
        } else {
            reading
        })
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
            && is_word(&rest[inner.len()..])
            && !MULTIPLIERS.contains(&&rest[inner.len()..]);
        let token = is_run_in.then(|| self.reader().scan(inner).pop())??;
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
            self.reader().scan(&written[from..to]).into_iter().map(shifted)
        };
        scan(0, gap).chain(scan(gap + 1, written.len())).collect()
    }

    fn add_shape(&self, span: Span, reading: &Reading, cues: &mut Cues) {
        let written = self.text(span);
        match reading.value() {
            Some(value @ (Value::Number(_) | Value::Money(_))) => {
                let scale = value.as_decimal().unwrap_or_default().scale();
                cues.add(Kind::Shape, &[&numeral(scale as usize), "decimals"]);
                let unit = unit_of(written);
                cues.add(Kind::Shape, &[if unit.is_empty() { "bare" } else { "with a unit" }]);
                if !unit.is_empty() {
                    cues.add(Kind::Shape, &["in", &unit.to_lowercase()]);
                }
            }
            Some(Value::Date(_)) if self.days.binary_search(&span).is_ok() => {
                cues.add(Kind::Shape, &["no year"])
            }
            Some(Value::Text(text)) => cues.add(Kind::Word, &[&*text.to_lowercase()]),
            _ => cues.add(Kind::Shape, &[&*shape(written)]),
        }
    }
}

fn unit_of(number: &str) -> String {
    number.replace(|letter: char| letter.is_ascii_digit() || " .,'’+-−()".contains(letter), "")
}
