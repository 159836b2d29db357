//! A document as lessons see it, over the shared analysis: its terms in order, and the places where a value could stand.
//! No other module looks at a document.

mod company;
mod context;
mod ends;
mod lines;
mod occurrences;
mod oddities;
mod outline;
mod spots;
mod surroundings;
mod terms;
mod unshown;
mod wording;
mod wrapping;

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use fieldwright_analysis::tables::{Content, is_day_and_month};
use fieldwright_core::words::Words;
use fieldwright_core::{Context, Contract, Document, FieldId, Options, Span};
use fieldwright_find::Matcher;
use fieldwright_values::{Reader, Token, TokenKind, is_weekday};

pub(crate) use company::NEGATIVE;
pub(crate) use ends::{
    Boundary, CLOSING_MARKS, Extent, HALF_A_BRACKET, HANGING_LINES, LATER_COMMA, is_code_like,
};
pub(crate) use lines::with_lines;
pub(crate) use oddities::{Oddities, Row, SKIPS_LINE, WITH_BLANK};
pub(crate) use spots::{Spot, is_free_text};
pub(crate) use surroundings::OF_AN_ITEM;
use surroundings::Surroundings;
use terms::{CLASSES, Class, PART, Term, code_shape, names, numeral, shape};
pub(crate) use unshown::Unshown;
pub(crate) use wording::{CELL_EDGE, IN_FIRST, IN_SHORT_LINE, Phrase, Phrases, SUBJECT_KEY};

use crate::cue::{Cues, Hashed, Interest};

/// Boxes, ticks and crosses, which say as much as a word.
const TICKS: std::ops::RangeInclusive<char> = '\u{25a0}'..='\u{27bf}';
/// The most words of a label.
pub(crate) const LONGEST_LABEL: usize = 3;

/// A run of letters, a run of digits or one other character: what a text can start or end with.
#[derive(Clone, Copy)]
struct Atom {
    span: Span,
    cell: usize,
    line: usize,
    is_mark: bool,
}

pub(crate) struct Page<'a> {
    pub contract: &'a Contract,
    document: &'a Document,
    context: Context<'a>,
    analysis: Matcher<'a>,
    interest: Interest<'a>,
    tokens: Vec<Token>,
    /// The words that may be a day and a month without a year.
    days: Vec<Span>,
    atoms: Vec<Atom>,
    terms: Vec<Term>,
    /// Each line's terms.
    lines: Vec<Range<usize>>,
    surroundings: OnceCell<Surroundings>,
    phrases: OnceCell<Phrases>,
    /// All text fields share theirs, under no id.
    spots: RefCell<BTreeMap<Option<FieldId>, Rc<[Spot]>>>,
    /// Whether its lines have an order, which those of unshown values lack.
    has_order: bool,
    /// The values that are in none of its lines, with their own page.
    pub unshown: Option<(&'a Unshown<'a>, Box<Page<'a>>)>,
}

impl<'a> Page<'a> {
    pub fn new(document: &'a Document, context: &Context<'a>, interest: Interest<'a>) -> Self {
        let analysis = Matcher::of(document, context);
        let mut page = Self {
            contract: context.contract,
            tokens: analysis.reader.scan(&document.text),
            document,
            context: *context,
            analysis,
            interest,
            days: Vec::new(),
            atoms: Vec::with_capacity(document.text.len() / 4),
            terms: Vec::with_capacity(document.text.len() / 6),
            lines: Vec::new(),
            surroundings: OnceCell::new(),
            phrases: OnceCell::new(),
            spots: RefCell::default(),
            has_order: true,
            unshown: None,
        };
        let (mut words, mut next_token) = (Words::default(), 0);
        for line in 0..document.lines.len() {
            let first = page.terms.len();
            page.analysis
                .cells_of(line)
                .for_each(|cell| page.add_cell(cell, line, &mut words, &mut next_token));
            page.lines.push(first..page.terms.len());
        }
        for code in page.terms.iter_mut().filter(|term| term.class == Class::Code) {
            code.own = code_shape(document.slice(code.span)).map(Hashed::new);
        }
        page
    }

    pub fn with(mut self, unshown: Option<&'a Unshown<'a>>, options: &'a Options) -> Self {
        let page = |it: &'a Unshown| {
            let context = Context::new(self.contract, options, &it.memo);
            Self { has_order: false, ..Self::new(&it.document, &context, self.interest) }
        };
        self.unshown = unshown.map(|it| (it, Box::new(page(it))));
        self
    }

    pub fn and_unshown(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.unshown.as_ref().map(|(_, page)| &**page))
    }

    pub fn is_sheet(&self) -> bool {
        self.analysis.is_sheet()
    }

    pub fn reader(&self) -> &Reader<'a> {
        &self.analysis.reader
    }

    /// The word that digits open, if it may be a day and a month: "10.06.", "10/06".
    fn day_at(&self, digits: Span) -> Option<Span> {
        let (before, rest) = self.document.text.split_at(digits.start as usize);
        let is_parted = digits.len() <= 2 && rest[digits.len()..].starts_with(['.', '/', '-']);
        if !is_parted || before.ends_with(|letter: char| !letter.is_whitespace()) {
            return None;
        }
        let word = rest[..rest.floor_char_boundary("dd.mm. ".len())].split_whitespace().next()?;
        (word.len() > "d.m".len() && is_day_and_month(word))
            .then(|| Span::new(before.len(), before.len() + word.len()))
    }

    fn add_cell(&mut self, cell: usize, line: usize, words: &mut Words, next_token: &mut usize) {
        let (whole, text) = (self.analysis.span(cell), self.analysis.text(cell));
        words.clear();
        words.append(text, 0);
        let (mut next_word, mut at) = (0, 0);
        while let Some(letter) = text[at..].chars().next() {
            let word =
                (next_word < words.len()).then(|| words.range(next_word)).filter(|word| word.start == at);
            let range = word.clone().unwrap_or(at..at + letter.len_utf8());
            at = range.end;
            if letter.is_whitespace() {
                continue;
            }
            let (span, is_mark) = (whole.narrow(range), !letter.is_alphanumeric());
            self.atoms.push(Atom { span, cell, line, is_mark });
            while self.tokens.get(*next_token).is_some_and(|it| it.range.end <= span.start as usize) {
                *next_token += 1;
            }
            match word {
                Some(_) if !is_mark => {
                    self.add_term(span, words.folded(next_word), words.is_number(next_word), *next_token)
                }
                _ if TICKS.contains(&letter) => {
                    self.add_term(span, self.document.slice(span), false, *next_token)
                }
                _ => {}
            }
            next_word += usize::from(word.is_some());
        }
    }

    fn add_term(&mut self, span: Span, folded: &str, is_digits: bool, token: usize) {
        if self.terms.last().is_some_and(|last| last.span.end >= span.end) {
            return;
        }
        if let Some(day) = is_digits.then(|| self.day_at(span)).flatten() {
            // "09.12" is as well an amount, but for where it opens a line, or such a day has.
            let line = self.document.lines[self.line_at(day)].span;
            self.days.push(day);
            let opens_with_day = self.days.binary_search_by_key(&line.start, |it| it.start).is_ok();
            let is_in_dated_row = opens_with_day && day.len() == "dd.mm".len() && day.end < line.end;
            if is_in_dated_row || self.analysis.content_of(day) == Content::Date {
                return self.terms.push(Term::of(day, Class::Date));
            }
        }
        if let Some(token) = self.tokens.get(token).filter(|token| token.range.start <= span.start as usize) {
            let class = match token.kind {
                TokenKind::Number { .. } => Class::Number,
                TokenKind::Percent(_) => Class::Percent,
                TokenKind::Date(_) => Class::Date,
                TokenKind::Time(_) => Class::Time,
            };
            // A weekday changes with its date, and says nothing of the place.
            let (text, line) = (&self.document.text, self.document.lines[self.line_at(span)].span);
            let leads_date = |it: &mut Term| {
                class == Class::Date && line.contains(it.span) && is_weekday(&text[it.span.range()])
            };
            self.terms.pop_if(leads_date);
            let start = token.range.start.max(self.terms.last().map_or(0, |it| it.span.end as usize));
            return self.terms.push(Term::of(Span::new(start, token.range.end), class));
        }
        // "INV-204/7b" is one code.
        if let Some(last) = self.terms.last_mut()
            && (is_digits || last.class == Class::Code)
            && matches!(
                &self.document.text[last.span.end as usize..span.start as usize],
                "" | "-" | "." | "/" | "_"
            )
        {
            return *last = Term::of(Span { start: last.span.start, end: span.end }, Class::Code);
        }
        self.terms.push(if is_digits { Term::of(span, Class::Code) } else { Term::word(span, folded) });
    }

    pub fn text(&self, span: Span) -> &'a str {
        self.document.slice(span)
    }

    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    pub fn line_at(&self, span: Span) -> usize {
        self.analysis.line_at(span)
    }

    /// The line of a stretch with so many on either side.
    pub fn lines_around(&self, span: Span, reach: usize) -> Span {
        let (line, last) = (self.line_at(span), self.analysis.line_count() - 1);
        let [first, last] =
            [line.saturating_sub(reach), last.min(line + reach)].map(|it| self.analysis.line(it));
        Span { end: last.end, ..first }
    }

    /// The terms that start inside `span`.
    fn terms_in(&self, span: Span) -> &[Term] {
        let rest = &self.terms[self.terms.partition_point(|term| term.span.start < span.start)..];
        &rest[..rest.partition_point(|term| term.span.start < span.end)]
    }

    fn terms_of_line(&self, line: usize) -> &[Term] {
        self.lines.get(line).map_or(&[], |terms| &self.terms[terms.clone()])
    }

    /// The terms of a line's first cell.
    fn opening_of(&self, line: usize) -> &[Term] {
        self.terms_in(self.analysis.span(self.analysis.cells_of(line).start))
    }

    /// The index of the first atom that starts at or after an offset.
    fn atom_from(&self, offset: u32) -> usize {
        self.atoms.partition_point(|atom| atom.span.start < offset)
    }

    /// Whether no space parts an atom from the one before it.
    fn is_joined(&self, atom: usize) -> bool {
        atom > 0 && self.atoms.get(atom).is_some_and(|it| it.span.start == self.atoms[atom - 1].span.end)
    }

    pub fn cues(&self) -> Cues<'a> {
        Cues::new(self.interest)
    }
}
