//! Where a text could end, once its start is chosen.

use fieldwright_analysis::captions::Caption;
use fieldwright_analysis::layout::is_running;
use fieldwright_analysis::mentions::code_at;
use fieldwright_analysis::sentences::Prose;
use fieldwright_core::Span;
use fieldwright_core::contract::learnt::Ends;
use fieldwright_core::words::{
    closed_up, ends_in_cents, first_bytes, first_word, has_digit, has_word, is_digit, squeeze,
};

use super::{Class, Page, Spot, code_shape, names, numeral, shape};
use crate::cue::{Cue, Cues, Kind};

/// The most atoms and lines that a text may have.
const LONGEST_TEXT: usize = 120;
pub(super) const MOST_LINES: usize = 8;
/// In bytes, what a label may have before its last word.
const LONGEST_LEAD: u32 = 48;
/// What may follow a word and is no part of it.
pub(crate) const CLOSING_MARKS: [char; 4] = [',', ';', ':', '.'];
/// What parts a text from a remark on it. An end at one of them is like an end at another.
const CLAUSE_MARKS: [char; 5] = ['(', '[', ';', ',', '|'];
/// The end of a text that holds a comma, at another one.
pub(crate) const LATER_COMMA: &str = "later comma";
/// What a text may be or have only if an example's did.
const LONE_SIGN: &str = "a lone sign";
const A_LABEL: &str = "a label";
const A_PAIR: &str = "a label with a figure";
const NEXT_SENTENCE: &str = "a new sentence";
const ONLY_A_DATE: &str = "only a date";
pub(crate) const HANGING_LINES: &str = "lines hanging under it";
/// In bytes.
const LONGEST_CODE: usize = 64;
/// In bytes, of a code that is no part of a name.
const SHORTEST_REFERENCE: usize = 6;
pub(crate) const HALF_A_BRACKET: &str = "half a bracket";
/// How many heights of the type may part the lines of one text in a column.
pub(super) const LINE_GAP: f32 = 1.0;

/// One way for a text to end.
pub(crate) struct Extent {
    /// The text's stretch in each of its lines.
    pub pieces: Vec<Span>,
    pub boundary: Boundary,
    /// The word or mark that follows it in its cell.
    pub next: Option<Span>,
    /// Whether that closes a bracket which the text has opened.
    pub is_before_its_bracket: bool,
    /// Whether it is all that some brackets or a pair's value hold.
    pub fills_its_place: bool,
    pub cues: Box<[Cue]>,
}

/// What follows an end.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Boundary {
    /// Nothing, in its cell.
    Cell,
    Mark(char),
    Word,
    /// More of its own word.
    InWord,
}

impl Boundary {
    pub fn ends_clause(self) -> bool {
        matches!(self, Self::Mark(mark) if CLAUSE_MARKS.contains(&mark))
    }
}

/// Whether a word has a digit, or is an address such as "www.lark.example". "S.A." and "Co.Ltd" are neither.
pub(crate) fn is_code_like(word: &str) -> bool {
    let joins_names = |(at, _): (usize, &str)| word[at + 1..].starts_with(char::is_lowercase);
    word.contains(char::is_numeric) || word.match_indices(['.', '@']).any(joins_names)
}

impl Page<'_> {
    /// The atoms that follow from `first`, in reading order or down its column, in so many lines.
    pub(super) fn path(&self, first: usize, runs_down: bool, lines: usize) -> Vec<usize> {
        let end = self.end_of_keyed(self.atoms[first].span).unwrap_or(u32::MAX);
        if !runs_down {
            let is_near = |at: &usize| {
                self.atoms[*at].line < self.atoms[first].line + lines && self.atoms[*at].span.end <= end
            };
            return (first..self.atoms.len()).take_while(is_near).take(LONGEST_TEXT).collect();
        }
        let below = |cell: &usize| self.analysis.below(*cell, self.analysis.bounds(*cell), LINE_GAP);
        let cells = std::iter::successors(Some(self.atoms[first].cell), below).take(lines);
        let atoms_of = |cell| {
            let span = self.analysis.span(cell);
            self.atom_from(span.start).max(first)..self.atom_from(span.end)
        };
        cells.flat_map(atoms_of).take(LONGEST_TEXT).collect()
    }

    /// The shortest first.
    pub fn extents(&self, start: &Spot, ends: &Ends) -> Vec<Extent> {
        let (mut extents, mut text, mut cues) = (Vec::new(), Growing::default(), self.cues());
        let escaped = self.escaped(start.span).map(|(span, _)| span);
        let lines = MOST_LINES.min(ends.further_lines as usize + 1);
        let mut path = self.path(self.atom_from(start.span.start), ends.runs_down, lines);
        let is_after_bracket = self.document.text[..start.span.start as usize].ends_with(['(', '[']);
        if self.is_one_code(start, ends) {
            path.truncate(1 + path.iter().skip(1).take_while(|at| self.is_joined(**at)).count());
            let is_closer = |mark: &str| {
                mark.starts_with(CLOSING_MARKS) || is_after_bracket && mark.starts_with([')', ']'])
            };
            while path.pop_if(|at| is_closer(self.text(self.atoms[*at].span))).is_some() {}
        }
        for at in path {
            text.push(self, at);
            let (atom, whole) =
                (self.atoms[at], Span { start: start.span.start, end: self.atoms[at].span.end });
            if (text.words > 0 || self.is_lone_mark(at)) && escaped.is_none_or(|span| span == whole) {
                let next =
                    self.atoms.get(at + 1).filter(|next| next.cell == atom.cell && !self.closes_keyed(whole));
                let boundary = match next {
                    None => Boundary::Cell,
                    Some(next) if next.is_mark => {
                        Boundary::Mark(self.text(next.span).chars().next().unwrap_or(' '))
                    }
                    Some(_) if self.is_joined(at + 1) => Boundary::InWord,
                    Some(_) => Boundary::Word,
                };
                let is_before_bracket = matches!(boundary, Boundary::Mark(')' | ']'));
                extents.push(Extent {
                    pieces: text.pieces.clone(),
                    boundary,
                    next: next.map(|next| next.span),
                    is_before_its_bracket: is_before_bracket && text.open_brackets > 0,
                    fills_its_place: is_before_bracket && text.open_brackets == 0 && is_after_bracket
                        || lines == 1 && self.fills_pair(whole),
                    cues: self.end_cues(&text, at, lines > 1, &mut cues),
                });
            }
        }
        extents
    }

    /// Whether the examples were codes, and a text starts as one. Any other may have several words.
    pub fn is_one_code(&self, start: &Spot, ends: &Ends) -> bool {
        let rest = self.text(self.analysis.span(self.analysis.cell_of(start.span)).from(start.span.start));
        // "VW53 UJT" and "9917 8082 6914" are printed in groups.
        let is_grouped = || {
            code_at(self.reader(), first_bytes(rest, LONGEST_CODE)).is_some_and(|it| rest[it].contains(' '))
        };
        ends.is_one_word && is_code_like(self.text(start.span)) && !is_grouped()
    }

    /// Whether a stretch is all of an element, and one like it follows in its cell: two tags, two links.
    pub fn meets_its_like(&self, span: Span) -> bool {
        let next = self.analysis.like_elements(span).nth(1);
        next.is_some_and(|it| self.analysis.cell_of(it.span) == self.analysis.cell_of(span))
    }

    /// What is true of few texts, and so suggests a wrong place or a wrong end.
    pub fn peculiarities(&self, pieces: &[Span]) -> impl Iterator<Item = &'static str> {
        let is_date =
            matches!(self.terms_in(pieces[0]), [only] if only.class == Class::Date) && pieces.len() == 1;
        let label = self.analysis.colon_labels(pieces[0]).next();
        let is_label =
            label.is_some_and(|it| it.span.start == pieces[0].start && it.opens_cell && it.closes_cell);
        let all = [
            (!pieces.iter().any(|it| has_word(self.text(*it))), LONE_SIGN),
            (is_date, ONLY_A_DATE),
            (is_label, A_LABEL),
            (pieces.iter().any(|it| self.holds_pair(*it)), A_PAIR),
            (pieces.iter().any(|it| self.holds_sentence(*it)), NEXT_SENTENCE),
            (!self.hanging_lines(pieces).is_empty(), HANGING_LINES),
        ];
        all.into_iter().filter_map(|(holds, peculiarity)| holds.then_some(peculiarity))
    }

    /// "Oak bench Order: 220714", where the columns are lost. "Error: 502" is a text.
    fn holds_pair(&self, span: Span) -> bool {
        let is_reference = |word: &str| word.len() >= SHORTEST_REFERENCE && has_digit(word);
        self.document.regions.is_empty()
            && self.analysis.value_run_into(span).map(first_word).is_some_and(is_reference)
    }

    /// Whether a text that starts in the middle of one sentence goes on into the next.
    fn holds_sentence(&self, span: Span) -> bool {
        let has_second = || {
            Prose::of_stretch(self.document, &self.context, span)
                .sentences
                .iter()
                .skip(1)
                .any(|it| it.is_running)
        };
        is_running(self.text(span)) && !self.edges(span)[0] && !self.closes_element(span) && has_second()
    }

    fn closes_keyed(&self, span: Span) -> bool {
        self.end_of_keyed(span) == Some(span.end)
    }

    /// Whether a text in these stretches leaves out what stands between them in reading order.
    pub fn skips_cells(&self, pieces: &[Span]) -> bool {
        pieces.windows(2).any(|pair| self.atom_from(pair[0].end) != self.atom_from(pair[1].start))
    }

    fn end_cues(&self, text: &Growing, last: usize, has_lines: bool, cues: &mut Cues) -> Box<[Cue]> {
        let atom = self.atoms[last];
        let whole = Span { start: text.pieces[0].start, end: atom.span.end };
        self.add_right(self.stretch_of_atoms(last, last), cues);
        let lines = numeral(text.pieces.len());
        let words = match text.words {
            1 => "1 word",
            2 => "2 words",
            3..=5 => "3 to 5 words",
            6..=12 => "6 to 12 words",
            _ => "13 words or more",
        };
        cues.add(Kind::Length, &[words]);
        cues.add_if(self.closes_element(whole), Kind::At, "element end");
        cues.add_if(self.closes_pair(atom.span), Kind::At, "value end");
        let is_cut = self.is_joined(last + 1) && !atom.is_mark && !self.atoms[last + 1].is_mark;
        cues.add_if(is_cut, Kind::At, "inside a word");
        let next = self.atoms.get(last + 1).filter(|next| next.cell == atom.cell);
        let is_parted = !(self.is_joined(last + 1) && self.is_joined(last + 2));
        let ends_clause = is_parted && next.is_some_and(|it| self.text(it.span).starts_with(CLAUSE_MARKS));
        cues.add_if(ends_clause, Kind::At, "clause end");
        let mut rest = (last + 1..last + 4).take_while(|at| self.is_joined(*at));
        cues.add_if(
            rest.all(|at| self.text(self.atoms[at].span).starts_with(CLOSING_MARKS)),
            Kind::At,
            "word end",
        );
        if has_lines && self.analysis.span(atom.cell).end == atom.span.end {
            cues.add(Kind::At, &["end of line", &lines]);
            self.add_next_line(atom.line, cues);
            self.add_line_break(atom.cell, cues);
            let own = if text.pieces.len() > 1 { self.terms_of_line(atom.line) } else { &[] };
            cues.add_opening(Kind::LineStarts, names(own));
        }
        match self.text(atom.span) {
            mark if atom.is_mark => cues.add(Kind::Word, &[mark]),
            word if word.starts_with(char::is_alphabetic) => cues.add(Kind::Word, &[&*squeeze(word)]),
            _ => {}
        }
        if text.words == 1 {
            cues.add(Kind::Shape, &[&*shape(self.text(whole))]);
            cues.add(Kind::Shape, &code_shape(self.text(whole)).as_deref().into_iter().collect::<Vec<_>>());
        }
        // "Debit 6286 372.41": a number with cents is more often the next column than one without.
        let next_number =
            self.terms_in(Span { start: atom.span.end, ..self.analysis.line(atom.line) }).first();
        if let Some(number) = next_number.filter(|it| it.class == Class::Number) {
            let is_amount = ends_in_cents(self.text(number.span).trim_end_matches(|it| !is_digit(it)));
            cues.add(Kind::BeforeShape, &[if is_amount { "amount" } else { "no amount" }]);
        }
        cues.add_if(
            text.has_comma && next.is_some_and(|it| self.text(it.span) == ","),
            Kind::At,
            LATER_COMMA,
        );
        cues.add_if(text.open_brackets != 0, Kind::Holds, HALF_A_BRACKET);
        cues.take()
    }

    /// The cues that an end would have if another word followed it.
    pub fn cues_before_a_word(&self, end: &Extent) -> Vec<Cue> {
        let mut cues = self.cues();
        let stays = |cue: &Cue| match cue.kind() {
            Kind::Line => end.boundary == Boundary::Cell && *cue != Cue::new(Kind::Line, &["_"]),
            kind => matches!(kind, Kind::Shape | Kind::Length),
        };
        cues.extend(&Vec::from_iter(end.cues.iter().copied().filter(stays)));
        cues.add(Kind::At, &["word end"]);
        cues.add(Kind::Line, &["_ <words>"]);
        cues.take()
    }

    /// A stretch, cut at its line breaks.
    pub fn by_line(&self, span: Span) -> Vec<Span> {
        let mut text = Growing::default();
        (self.atom_from(span.start)..self.atom_from(span.end)).for_each(|at| text.push(self, at));
        text.pieces
    }

    /// The texts between the separators in some stretches. Nothing is split inside brackets, a word or a number.
    pub fn split(&self, pieces: impl Iterator<Item = Span>, separators: &[String]) -> Vec<Vec<Span>> {
        let (mut texts, mut text) = (Vec::new(), Growing::default());
        for at in pieces.flat_map(|span| self.atom_from(span.start)..self.atom_from(span.end)) {
            let (atom, is_digits) =
                (self.atoms[at], |at: usize| self.text(self.atoms[at].span).starts_with(char::is_numeric));
            let is_inside = match (self.is_joined(at), self.is_joined(at + 1)) {
                (true, true) => {
                    !atom.is_mark || self.text(atom.span) == "-" || is_digits(at - 1) && is_digits(at + 1)
                }
                (before, after) => !atom.is_mark && (before || after),
            };
            match !is_inside
                && text.open_brackets == 0
                && separators.iter().any(|it| it == self.text(atom.span))
            {
                true => texts.push(std::mem::take(&mut text)),
                false => text.push(self, at),
            }
        }
        texts.into_iter().chain([text]).filter(|text| text.words > 0).map(|text| text.pieces).collect()
    }

    /// Whether a word ends the label of the next text.
    pub fn closes_label(&self, word: Span, next: Span) -> bool {
        let line = self.document.lines[self.line_at(word)].span;
        let from = Span { start: line.start.max(word.start.saturating_sub(LONGEST_LEAD)), end: next.start };
        let is_own = |label: &Caption| {
            (label.span.start..label.span.end).contains(&word.start) && label.span.end <= next.start
        };
        line.contains(next)
            && self.analysis.colon_labels(from).any(|label| is_own(label) && !label.follows_colon)
    }

    /// Whether a text that ends so stops in the middle of a name: "Noor J" or "Noor J." before "Okonde".
    pub fn ends_at_initial(&self, last: Span) -> bool {
        let (own, rest) = (self.text(last), &self.document.text[last.end as usize..]);
        let (own, rest) =
            own.strip_suffix('.').map_or((own, rest.strip_prefix('.')), |own| (own, Some(rest)));
        let is_initial =
            own.rsplit_once(' ').is_some_and(|(_, it)| it.len() == 1 && it.starts_with(char::is_uppercase));
        is_initial
            && rest.and_then(|it| it.strip_prefix(' ')).is_some_and(|it| it.starts_with(char::is_uppercase))
    }

    /// Whether a stretch ends its line, and follows words in it.
    pub fn closes_labelled_line(&self, span: Span) -> bool {
        let line = self.line_at(span);
        self.document.lines[line].span.end <= span.end && !self.label_of(span, line).is_empty()
    }

    /// The stretches as one text, with single spaces.
    pub fn joined(&self, pieces: &[Span], line_break: &str) -> String {
        if let Some((_, decoded)) = self.escaped(pieces[0]) {
            return decoded.to_owned();
        }
        pieces.iter().map(|span| closed_up(self.text(*span))).collect::<Vec<_>>().join(line_break)
    }
}

/// A text that is read atom by atom.
#[derive(Default)]
pub(super) struct Growing {
    pub pieces: Vec<Span>,
    last: Option<usize>,
    words: usize,
    has_letters_in_word: bool,
    open_brackets: i32,
    /// Whether a word has followed a comma.
    has_comma: bool,
}

impl Growing {
    pub fn push(&mut self, page: &Page, at: usize) {
        let (atom, previous) = (page.atoms[at], self.last.replace(at).map(|at| page.atoms[at]));
        match self.pieces.last_mut().filter(|_| previous.is_some_and(|it| it.line == atom.line)) {
            Some(piece) => piece.end = atom.span.end,
            None => self.pieces.push(atom.span),
        }
        self.has_letters_in_word &= page.is_joined(at);
        if atom.is_mark {
            let mark = page.text(atom.span);
            self.open_brackets += i32::from(matches!(mark, "(" | "[")) - i32::from(matches!(mark, ")" | "]"));
        } else {
            self.has_comma |= !page.is_joined(at) && previous.is_some_and(|it| page.text(it.span) == ",");
            self.words += usize::from(!std::mem::replace(&mut self.has_letters_in_word, true));
        }
    }
}
