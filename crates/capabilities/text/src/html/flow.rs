//! Lays visible text out in lines and cells, and keeps the way back to the source.

use fieldwright_core::Span;
use fieldwright_core::document::{CHAR_WIDTH, Cell, LINE_HEIGHT, Line, OffsetMap, Rect};
use fieldwright_core::words::pads_day;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::entities;
use crate::framed::{BARS, is_framed, is_rule};
use crate::plain::next_tab_stop;

/// So many unbreakable spaces in a row align columns.
const ALIGNING_SPACES: usize = 3;
/// A second `br` sets a line apart, yet pages also put one within an address.
const BLANK_LINE: f32 = 0.9375;

/// What stands between the last word and the next. Of several gaps the widest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    None,
    /// Where two elements without names abut. A word processor cuts words and numbers so.
    Seam,
    /// The edge of a named inline element, which a style sheet may well have set apart.
    Edge,
    Space,
    Cell,
    Line,
    /// A line break that a table's cell does not take back.
    Row,
}

/// How a stretch of text is drawn.
/// In characters, of the words between two boxes.
const LONGEST_CHOICE: usize = 80;
const LINE_ENDS: [char; 2] = ['\n', '\r'];
/// In bytes, of a table that is drawn with bars.
const WIDEST_FRAME: usize = 1000;

#[derive(Clone, Copy, Default)]
pub(super) struct Type {
    pub bold: bool,
    pub preformatted: bool,
}

#[derive(Default)]
pub(super) struct Flow {
    pub text: String,
    pub lines: Vec<Line>,
    pub cells: Vec<Cell>,
    pub to_source: OffsetMap,
    gap: Gap,
    /// Whether a cell has begun and has no text yet, so that its first block stays on the row's line.
    cell_is_fresh: bool,
    kept_spaces: usize,
    column: usize,
    /// In lines.
    row: f32,
    /// The columns that a browser leaves empty before the next word.
    blanks: usize,
    leaves_blank_line: bool,
    /// The spaces that open the line. In most type they are too narrow to count, unless more of them align its cells.
    indent: usize,
    /// Where the page's style puts the next cell.
    pub next_left: Option<f32>,
    /// Where the text of the current `write` starts.
    first: Option<u32>,
}

impl Flow {
    pub(super) fn gap(&mut self, gap: Gap) {
        if !(self.cell_is_fresh && gap == Gap::Line) {
            self.gap = self.gap.max(gap);
        }
        if gap >= Gap::Line {
            self.blanks = 0;
        }
    }

    /// Ends a line, even an empty one.
    pub(super) fn break_line(&mut self) {
        self.leaves_blank_line = self.gap >= Gap::Line;
        self.gap(Gap::Line);
    }

    /// Puts the next text beside the last, whatever blocks wrap the two.
    pub(super) fn next_cell(&mut self) {
        self.gap = if self.gap == Gap::Row { Gap::Row } else { Gap::Cell };
        self.cell_is_fresh = true;
    }

    pub(super) fn end_cell(&mut self) {
        (self.cell_is_fresh, self.next_left) = (false, None);
    }

    pub(super) fn end(&self) -> u32 {
        self.text.len() as u32
    }

    /// The last cell, if more text could still join it.
    pub(super) fn open_cell(&self) -> Option<Span> {
        self.cells.last().filter(|_| self.gap < Gap::Cell).map(|cell| cell.span)
    }

    pub(super) fn ends_line(&self) -> bool {
        self.gap >= Gap::Line
    }

    pub(super) fn ends_in_word(&self) -> bool {
        self.text.ends_with(|last: char| last.is_lowercase() || last == ':')
    }

    /// Adds a stretch of the source, and gives where its text starts if it has any.
    pub(super) fn write(&mut self, source: &str, span: Span, style: Type) -> Option<u32> {
        let raw = source.get(span.range())?;
        let (mut at, mut frame_end) = (0, 0);
        while let Some(letter) = raw[at..].chars().next() {
            let rest = &raw[at..];
            if style.preformatted && (at == 0 || raw[..at].ends_with(LINE_ENDS)) {
                let line = rest.split_inclusive(LINE_ENDS).next().unwrap_or(rest);
                if line.ends_with(LINE_ENDS) && is_rule(line) {
                    at += line.len() + usize::from(rest[line.len() - 1..].starts_with("\r\n"));
                    continue;
                }
                frame_end = if line.len() <= WIDEST_FRAME && is_framed(line) { at + line.len() } else { 0 };
            }
            let reference = if letter == '&' { entities::reference(rest) } else { None };
            let length = if letter.is_ascii_whitespace() && !style.preformatted {
                self.blanks += usize::from(self.gap < Gap::Line || self.blanks > 0);
                self.gap(Gap::Space);
                rest.len() - rest.trim_ascii_start().len()
            } else if let Some((meant, length)) = reference {
                match meant.chars().next().filter(|first| is_blank(*first)) {
                    Some(blank) => self.blank(blank, style),
                    None => self.word(&meant, span.narrow(at..at + length), style),
                }
                length
            } else if pads_day(raw.as_bytes(), at) || rest.starts_with("\r\n") {
                1
            } else if at < frame_end && BARS.contains(&letter) {
                self.blanks += 1;
                self.gap(Gap::Cell);
                letter.len_utf8()
            } else if is_blank(letter) {
                self.blank(letter, style);
                letter.len_utf8()
            } else {
                let bar = rest[..frame_end.saturating_sub(at)].find(BARS);
                let length = words_length(bar.map_or(rest, |bar| rest[..bar].trim_end()));
                self.word(&rest[..length], span.narrow(at..at + length), style);
                length
            };
            at += length;
        }
        self.first.take()
    }

    /// Whether a cell is about to open, or the open one is a label or has boxes.
    pub(super) fn may_take_box(&self) -> bool {
        let cell =
            self.cells.last().filter(|_| self.gap < Gap::Cell).map(|cell| &self.text[cell.span.range()]);
        cell.is_none_or(|text| {
            text.ends_with([':', '?'])
                || text.chars().rev().take(LONGEST_CHOICE).any(|it| matches!(it, '☒' | '☐'))
        })
    }

    /// Adds a form's box, as a word of its own.
    pub(super) fn write_box(&mut self, is_ticked: bool, origin: Span) {
        self.gap(Gap::Space);
        self.word(if is_ticked { "☒" } else { "☐" }, origin, Type::default());
        self.gap(Gap::Space);
        self.first = None;
    }

    fn blank(&mut self, blank: char, style: Type) {
        self.blanks += usize::from(matches!(blank, ' ' | '\u{a0}'));
        let gap = match blank {
            '\n' | '\r' if style.preformatted => return self.break_line(),
            '\t' if style.preformatted => {
                let start = if self.gap >= Gap::Line { 0 } else { self.column };
                self.blanks = next_tab_stop(start + self.blanks) - start;
                Gap::Cell
            }
            ' ' if style.preformatted && self.gap == Gap::Space => Gap::Cell,
            '\u{a0}' => {
                self.kept_spaces += 1;
                if self.kept_spaces >= ALIGNING_SPACES { Gap::Cell } else { Gap::Space }
            }
            _ if blank.is_whitespace() => Gap::Space,
            _ => Gap::None,
        };
        self.gap(gap);
    }

    fn word(&mut self, word: &str, origin: Span, style: Type) {
        self.close_gap(word, style);
        let start = self.text.len();
        let is_ascii = word.is_ascii();
        if is_ascii || is_nfc(word) {
            self.text.push_str(word);
            self.to_source.push(Span::new(start, self.text.len()), origin);
        } else {
            self.push_composed(word, origin);
        }
        self.first.get_or_insert(start as u32);
        self.column += if is_ascii { word.len() } else { self.text[start..].chars().count() };
        if let (Some(cell), Some(line)) = (self.cells.last_mut(), self.lines.last_mut()) {
            cell.span.end = self.text.len() as u32;
            cell.bounds.right = self.column as f32 * CHAR_WIDTH;
            line.span.end = cell.span.end;
        }
    }

    /// Composing changes lengths, so each word maps to the source on its own.
    fn push_composed(&mut self, words: &str, origin: Span) {
        let mut at = 0;
        for piece in words.split_inclusive(' ').flat_map(|piece| {
            let (word, space) = piece.split_at(piece.trim_end_matches(' ').len());
            [word, space]
        }) {
            let start = self.text.len();
            self.text.extend(piece.nfc());
            let from = if words.len() == origin.len() { origin.narrow(at..at + piece.len()) } else { origin };
            if !piece.is_empty() {
                self.to_source.push(Span::new(start, self.text.len()), from);
            }
            at += piece.len();
        }
    }

    fn close_gap(&mut self, next: &str, style: Type) {
        let gap = if self.lines.is_empty() { Gap::Line } else { self.gap };
        let (blanks, is_apart) =
            (std::mem::take(&mut self.blanks), std::mem::take(&mut self.leaves_blank_line));
        (self.gap, self.cell_is_fresh, self.kept_spaces) = (Gap::None, false, 0);
        match gap {
            Gap::None => return,
            Gap::Edge if !stand_apart(&self.text, next) => return,
            Gap::Seam if !starts_anew(&self.text, next) => return,
            Gap::Seam | Gap::Edge | Gap::Space => {
                self.text.push(' ');
                self.column += 1;
                return;
            }
            Gap::Cell => {
                self.text.push_str("  ");
                let indent = std::mem::take(&mut self.indent) * usize::from(blanks >= ALIGNING_SPACES);
                if let Some(Cell { bounds, .. }) = self.cells.last_mut() {
                    (bounds.left, bounds.right) =
                        (bounds.left + indent as f32 * CHAR_WIDTH, bounds.right + indent as f32 * CHAR_WIDTH);
                }
                self.column += indent + blanks.max(2);
            }
            Gap::Line | Gap::Row => {
                self.text.extend((!self.lines.is_empty()).then_some('\n'));
                (self.column, self.indent) = if style.preformatted { (blanks, 0) } else { (0, blanks) };
                let blank_line = if style.preformatted { 1.0 } else { BLANK_LINE };
                self.row += 1.0 + if is_apart { blank_line } else { 0.0 };
                let (at, cell) = (self.end(), self.cells.len() as u32);
                self.lines.push(Line { span: Span { start: at, end: at }, cells: cell..cell, page: 0 });
            }
        }
        let before = self.cells.last_mut().filter(|_| gap == Gap::Cell);
        if let Some(left) = self
            .next_left
            .take()
            .filter(|left| before.as_ref().is_none_or(|it| it.bounds.left + CHAR_WIDTH < *left))
        {
            self.column = (left / CHAR_WIDTH).ceil() as usize;
            // The page's type may be narrower than a column is counted.
            before.into_iter().for_each(|before| before.bounds.right = before.bounds.right.min(left - 1.0));
        }
        let (left, bottom) = (self.column as f32 * CHAR_WIDTH, self.row * LINE_HEIGHT);
        let bounds = Rect { left, top: bottom - LINE_HEIGHT, right: left, bottom };
        self.cells.push(Cell { span: Span { start: self.end(), end: self.end() }, bounds, bold: style.bold });
        if let Some(line) = self.lines.last_mut() {
            line.cells.end += 1;
        }
    }
}

fn is_blank(letter: char) -> bool {
    letter <= ' ' || (letter > '~' && (letter.is_whitespace() || entities::is_invisible(letter)))
}

/// The length of the words, joined by single spaces, that can be copied as they stand.
fn words_length(text: &str) -> usize {
    let is_plain = |byte: &u8| matches!(byte, b'!'..=b'%' | b'\''..=b'~');
    let (bytes, mut end) = (text.as_bytes(), 0);
    while bytes
        .get(end)
        .is_some_and(|byte| is_plain(byte) || *byte == b' ' && bytes.get(end + 1).is_some_and(is_plain))
    {
        end += 1;
    }
    let plain = end;
    for (at, letter) in text[plain..].char_indices().map(|(at, letter)| (plain + at, letter)) {
        if letter == ' ' && at == end {
            continue;
        }
        if at > 0 && (letter == '&' || is_blank(letter)) {
            break;
        }
        end = at + letter.len_utf8();
    }
    end
}

/// "$20" and "Deposit", or "Serves" and "4", are no parts of one word.
fn starts_anew(before: &str, after: &str) -> bool {
    let is_word = after.starts_with(char::is_uppercase)
        && (after.chars().nth(1).is_some_and(char::is_lowercase)
            || after.chars().take(4).filter(|it| it.is_uppercase()).count() == 4);
    before.ends_with(|last: char| last.is_ascii_digit() || last == '%') && is_word
        || before.ends_with(char::is_lowercase)
            && after.starts_with(|next: char| next.is_uppercase() || next.is_ascii_digit())
}

/// `19` and `99` in elements of their own are not `1999`, but `19` and `.99`, or `T` and `he`, belong together.
fn stand_apart(before: &str, after: &str) -> bool {
    let mut letters = before.chars().rev();
    let (Some(last), Some(next)) = (letters.next(), after.chars().next()) else { return false };
    let is_initial = last.is_uppercase() && !letters.next().is_some_and(char::is_alphanumeric);
    let joins_on = matches!(
        next,
        '.' | ',' | ';' | ':' | ')' | ']' | '%' | '!' | '?' | '-' | '/' | '\'' | '’' | '”' | '@'
    );
    let opens = matches!(
        last,
        '(' | '[' | '-' | '−' | '/' | '\'' | '’' | '“' | '„' | '#' | '@' | '$' | '£' | '¥' | '₹'
    );
    let in_number = matches!(last, '.' | ',' | '€') && next.is_ascii_digit();
    let is_last_letter = !after.chars().nth(1).is_some_and(char::is_alphanumeric);
    let in_word = last.is_alphabetic() && next.is_lowercase() && (is_initial || is_last_letter);
    let unspaced_script = last > '\u{2e7f}' && next > '\u{2e7f}';
    !(joins_on || opens || in_number || in_word || unspaced_script)
}
