//! A document as lessons see it: its terms in order, and the places where a value could stand.
//! No other module looks at a document.

mod context;
mod ends;
mod spots;
mod surroundings;

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use fieldwright_analysis::layout::Layout;
use fieldwright_core::document::{Cell, Line};
use fieldwright_core::words::Words;
use fieldwright_core::{Context, Contract, Document, FieldId, Span};
use fieldwright_values::{Reader, Token, TokenKind};

pub(crate) use ends::{Boundary, CLOSING_MARKS, Extent};
pub(crate) use spots::{Spot, is_free_text};
use surroundings::Surroundings;

use crate::cue::{Book, Cue, Cues, Kind};

/// Boxes, ticks and crosses, which say as much as a word.
const TICKS: std::ops::RangeInclusive<char> = '\u{25a0}'..='\u{27bf}';
/// The most terms of a text that has too few cells to be recognised by them.
const SHORT_TEXT: usize = 40;
/// The most terms of a line that is no running text, and what a phrase in one is marked with.
const SHORT_LINE: usize = 12;
pub(crate) const IN_SHORT_LINE: &str = "<in a short line>";
/// The first cells tell one sender's form from another's that has the same labels.
const TITLE_CELLS: usize = 2;
/// The most words of a label.
const LONGEST_LABEL: usize = 3;

/// A run of letters, a run of digits or one other character: what a text can start or end with.
#[derive(Clone, Copy)]
struct Atom {
    span: Span,
    cell: usize,
    line: usize,
    is_mark: bool,
}

/// A folded word, or a value that counts only by its class: `<number>`, `<date>`, `<code>`.
pub(crate) struct Term {
    pub span: Span,
    pub text: Box<str>,
}

impl Term {
    pub fn is_word(&self) -> bool {
        !self.text.starts_with('<')
    }
}

pub(crate) struct Page<'a> {
    pub contract: &'a Contract,
    pub reader: Reader<'a>,
    document: &'a Document,
    layout: Layout<'a>,
    /// Kept only while learning.
    book: Option<&'a Book>,
    tokens: Vec<Token>,
    /// The days and months that have no year.
    days: Vec<Span>,
    atoms: Vec<Atom>,
    terms: Vec<Term>,
    /// Each line's terms.
    lines: Vec<Range<usize>>,
    surroundings: OnceCell<Surroundings>,
    /// All text fields share theirs, under no id.
    spots: RefCell<BTreeMap<Option<FieldId>, Rc<[Spot]>>>,
}

/// A data file has no cells, since no other finder reads it as text. Here each of its lines is one.
pub(crate) fn with_lines(document: &Document) -> Cow<'_, Document> {
    if !document.cells.is_empty() {
        return Cow::Borrowed(document);
    }
    let (mut laid_out, mut at) = (document.clone(), 0);
    for line in document.text.split('\n') {
        let (start, index) = (at + line.len() - line.trim_start().len(), laid_out.cells.len() as u32);
        if !line.trim().is_empty() {
            let span = Span::new(start, start + line.trim().len());
            laid_out.cells.push(Cell { span, ..Cell::default() });
            laid_out.lines.push(Line { span, cells: index..index + 1, page: 0 });
        }
        at += line.len() + 1;
    }
    Cow::Owned(laid_out)
}

impl<'a> Page<'a> {
    pub fn new(document: &'a Document, context: &Context<'a>, book: Option<&'a Book>) -> Self {
        let reader = Reader::new(document, context);
        let mut page = Self {
            contract: context.contract,
            tokens: reader.scan(&document.text),
            reader,
            document,
            layout: Layout::of(document),
            book,
            days: Vec::new(),
            atoms: Vec::new(),
            terms: Vec::new(),
            lines: Vec::new(),
            surroundings: OnceCell::new(),
            spots: RefCell::default(),
        };
        page.mark_days();
        let mut words = Words::default();
        for line in 0..document.lines.len() {
            let first = page.terms.len();
            page.layout.cells_of(line).for_each(|cell| page.add_cell(cell, line, &mut words));
            page.lines.push(first..page.terms.len());
        }
        page
    }

    /// Makes a date of each "10.06.", which the scanner takes for a number, and of "10.06" or "10/06" where
    /// decimals follow a comma.
    fn mark_days(&mut self) {
        let text = self.document.text.as_str();
        let with_cents = |mark: u8| {
            let is_cents = |part: &&[u8]| matches!(part, [b'0'..=b'9', it, b'0'..=b'9', b'0'..=b'9', end] if *it == mark && end.is_ascii_whitespace());
            text.as_bytes().windows(5).filter(is_cents).count()
        };
        let has_decimal_comma = 3 * with_cents(b',') > with_cents(b'.');
        let mut at = 0;
        for word in text.split([' ', '\n', '\t']) {
            let is_day = match word.as_bytes() {
                [b'0'..=b'3', b'0'..=b'9', b'.', b'0'..=b'1', b'0'..=b'9', rest @ ..] => {
                    rest == b"." || rest.is_empty() && has_decimal_comma
                }
                [b'0'..=b'3', b'0'..=b'9', b'/', b'0'..=b'3', b'0'..=b'9'] => true,
                _ => false,
            };
            self.days.extend(is_day.then(|| Span::new(at, at + word.len())));
            at += word.len() + 1;
        }
    }

    fn is_day(&self, span: Span) -> bool {
        self.days
            .get(self.days.partition_point(|day| day.end <= span.start))
            .is_some_and(|day| day.contains(span))
    }

    fn add_cell(&mut self, cell: usize, line: usize, words: &mut Words) {
        let (whole, text) = (self.layout.cell(cell).span, self.layout.text(cell));
        words.clear();
        words.append(text, 0);
        let mut next_word = 0;
        for (at, letter) in text.char_indices().filter(|(_, letter)| !letter.is_whitespace()) {
            let word =
                (next_word < words.len()).then(|| words.range(next_word)).filter(|word| word.start == at);
            let span = whole.narrow(word.clone().unwrap_or(at..at + letter.len_utf8()));
            if self.atoms.last().is_some_and(|last| last.span.end > span.start) {
                continue;
            }
            let is_mark = !letter.is_alphanumeric();
            self.atoms.push(Atom { span, cell, line, is_mark });
            match word {
                Some(_) if !is_mark => {
                    self.add_term(span, words.folded(next_word), words.is_number(next_word))
                }
                _ if TICKS.contains(&letter) => self.add_term(span, self.document.slice(span), false),
                _ => {}
            }
            next_word += usize::from(word.is_some());
        }
    }

    fn add_term(&mut self, span: Span, folded: &str, is_digits: bool) {
        if self.terms.last().is_some_and(|last| last.span.end >= span.end) {
            return;
        }
        if self.is_day(span) {
            let span = self.days[self.days.partition_point(|day| day.end <= span.start)];
            return self.terms.push(Term { span, text: "<date>".into() });
        }
        let token =
            self.tokens.get(self.tokens.partition_point(|token| token.range.end <= span.start as usize));
        if let Some(token) = token.filter(|token| token.range.start <= span.start as usize) {
            let class = match token.kind {
                TokenKind::Number { .. } => "<number>",
                TokenKind::Percent(_) => "<percent>",
                TokenKind::Date(_) => "<date>",
                TokenKind::Time(_) => "<time>",
            };
            let span = Span::new(
                token.range.start.max(self.terms.last().map_or(0, |it| it.span.end as usize)),
                token.range.end,
            );
            return self.terms.push(Term { span, text: class.into() });
        }
        // "INV-204/7b" is one code.
        if let Some(last) = self.terms.last_mut()
            && (is_digits || *last.text == *"<code>")
            && matches!(
                &self.document.text[last.span.end as usize..span.start as usize],
                "" | "-" | "." | "/" | "_"
            )
        {
            return *last =
                Term { span: Span { start: last.span.start, end: span.end }, text: "<code>".into() };
        }
        self.terms.push(Term { span, text: if is_digits { "<code>" } else { folded }.into() });
    }

    pub fn text(&self, span: Span) -> &'a str {
        self.document.slice(span)
    }

    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    pub fn line_at(&self, span: Span) -> usize {
        self.layout.line_at(span)
    }

    /// The terms that start inside `span`.
    fn terms_in(&self, span: Span) -> &[Term] {
        let rest = &self.terms[self.terms.partition_point(|term| term.span.start < span.start)..];
        &rest[..rest.partition_point(|term| term.span.start < span.end)]
    }

    fn terms_of_line(&self, line: usize) -> &[Term] {
        self.lines.get(line).map_or(&[], |terms| &self.terms[terms.clone()])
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
        Cues::new(self.book)
    }

    /// Each word and each two neighbouring terms, with where they first stand and in which line.
    pub fn phrases(&self) -> BTreeMap<Cue, (Span, usize)> {
        let mut phrases = BTreeMap::new();
        for (line, terms) in self.lines.iter().enumerate() {
            let terms = &self.terms[terms.clone()];
            for run in terms.windows(1).chain(terms.windows(2)).filter(|run| run.iter().all(Term::is_word)) {
                let (mut words, mut cues) = (texts(run), self.cues());
                cues.add(Kind::Says, &words);
                // In a title or a label a word says more than in the small print.
                if terms.len() <= SHORT_LINE {
                    words.push(IN_SHORT_LINE);
                    cues.add(Kind::Says, &words);
                }
                let span = Span { start: run[0].span.start, end: run[run.len() - 1].span.end };
                for cue in cues.finish() {
                    phrases.entry(cue).or_insert((span, line));
                }
            }
        }
        phrases
    }

    pub fn terms_in_line(&self, line: usize) -> usize {
        self.terms_of_line(line).len()
    }

    /// What may recognise a layout: each word that opens a cell or stands before a colon or a value, and
    /// the names of elements, with a dot before them. Of a short text, every word.
    pub fn marks(&self) -> Vec<Mark> {
        let mut marks = Vec::new();
        for (index, cell) in self.document.cells.iter().enumerate() {
            let (terms, is_title) = (self.terms_in(cell.span), cell.bold || index < TITLE_CELLS);
            for (at, term) in terms.iter().enumerate().filter(|(_, it)| it.is_word() && it.text.len() > 1) {
                let rest = self.text(Span { start: term.span.end, ..cell.span });
                let is_label = rest.trim_start_matches(['"', '.', ' ']).starts_with([':', '=', '>'])
                    || terms.get(at + 1).is_some_and(|next| !next.is_word()) && at < LONGEST_LABEL;
                if at == 0 || is_label || self.terms.len() <= SHORT_TEXT {
                    marks.push(Mark { text: term.text.to_string(), is_label: is_label || is_title });
                }
            }
        }
        for region in &self.document.regions {
            let names = surroundings::names_of(region).take(1);
            marks.extend(names.map(|name| Mark { text: format!(".{name}"), is_label: true }));
        }
        marks
    }
}

/// One of [`Page::marks`].
pub(crate) struct Mark {
    pub text: String,
    /// Whether it looks like a part of the form, and not like something filled in.
    pub is_label: bool,
}

fn texts(terms: &[Term]) -> Vec<&str> {
    terms.iter().map(|term| &*term.text).collect()
}

/// `A9-9` for `INV2024-17`: each run of capitals, of small letters or of digits as one sign.
fn shape(text: &str) -> String {
    const LONGEST_SHAPE: usize = 12;
    let mut signs: Vec<char> = text.chars().take(4 * LONGEST_SHAPE).map(sign_of).collect();
    signs.dedup();
    signs.into_iter().take(LONGEST_SHAPE).collect()
}

fn sign_of(letter: char) -> char {
    match letter {
        _ if letter.is_numeric() => '9',
        _ if letter.is_uppercase() => 'A',
        _ if letter.is_alphabetic() => 'a',
        _ if letter.is_whitespace() => ' ',
        _ => letter,
    }
}

/// `AA of 12` for an ISIN: how a code starts, and its length. None for a word.
fn code_shape(text: &str) -> Option<String> {
    let opening = || text.chars().take(2).map(sign_of).collect::<String>();
    text.contains(char::is_numeric).then(|| format!("{} of {}", opening(), text.chars().count()))
}
