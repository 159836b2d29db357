//! Finds the runs of words in a cell that may be labels.

use fieldwright_values::{is_month, is_ordinal_ending};

use super::lexicon::{Entry, Lexicon, TaxBasis};
use crate::layout::{Layout, label_mark};
use crate::prelude::*;

/// A run of more words is a sentence.
const LONGEST_RUN: usize = 7;
/// A known label has at most so many words before its number, and an unknown one so many bytes after it.
const LONGEST_NUMBERED: usize = 4;
const LONGEST_TAIL: usize = 24;
/// Only so many runs, from the start, are matched word by word or paired with values.
pub(super) const MOST_RUNS: usize = 4000;

/// A run of words with a known phrase in it. It ends at a colon, a value, a separator or the cell's end.
#[derive(Clone, Debug, Default)]
pub struct Caption {
    pub cell: usize,
    pub line: usize,
    pub span: Span,
    /// Indexes of its known phrases.
    pub terms: Range<u32>,
    /// How many of its words are unknown.
    pub unknown: u8,
    /// Where a value in the same cell would start.
    pub value_from: u32,
    /// One of its unknown words is "previous", "alternate" or the like.
    pub is_distanced: bool,
    pub has_colon: bool,
    pub opens_cell: bool,
    /// No word or digit follows it in its cell.
    pub closes_cell: bool,

    /// It follows another label's colon, so its first words are that label's value.
    pub follows_colon: bool,
    pub basis: Option<TaxBasis>,
    /// The party that "your" or "our" in it speaks of.
    pub owner: Option<usize>,
}

/// A known phrase in a caption.
#[derive(Clone, Copy, Debug)]
pub struct Term<E> {
    pub entry: E,
    pub span: Span,
    /// How many unknown words of the caption stand before it.
    pub unknown_before: u8,
    /// Counts the slashes before it: "Datum / Date" says one thing twice.
    pub alternative: u8,
}

/// What is kept in the memo, so that a document is read once however many finders ask.
#[derive(Default)]
pub(super) struct Found {
    pub captions: Vec<Caption>,
    /// The runs that stand where a label does, with or without a known phrase. Past the most, those with a colon.
    pub runs: Vec<Caption>,
    pub terms: Vec<Term<u32>>,
}

/// Collects the captions of one cell after another.
struct CaptionFinder<'a, 'r> {
    contract: &'a Contract,
    lexicon: &'a Lexicon,
    reader: &'r Reader<'a>,
    text: &'a str,
    words: Words,
    cell_end: usize,
    has_equals: bool,
    found: Found,
}

pub(super) fn find<'a>(layout: Layout<'a>, contract: &'a Contract, reader: &Reader<'a>) -> Found {
    let (lexicon, text) = (Lexicon::of(contract), &layout.document.text);
    let (words, cell_end, has_equals, found) = Default::default();
    let mut finder = CaptionFinder { contract, lexicon, reader, text, words, cell_end, has_equals, found };
    for line in 0..layout.line_count() {
        layout.cells_of(line).for_each(|cell| finder.add_cell(line, cell, layout.span(cell)));
    }
    finder.found
}

impl<'a> CaptionFinder<'a, '_> {
    fn add_cell(&mut self, line: usize, cell: usize, span: Span) {
        let text = &self.text[span.range()];
        if text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic() && byte != b'#') {
            return;
        }
        (self.cell_end, self.has_equals) = (span.end as usize, text.contains('='));
        self.words.clear();
        self.words.append(text, span.start as usize);
        let (mut at, mut follows_colon) = (0, false);
        while at < self.words.len() {
            let end = self.run_end(at);
            if end == at {
                (at, follows_colon) = (self.chunk_end(at), false);
                continue;
            }
            let gap_end = if end < self.words.len() { self.words.range(end).start } else { self.cell_end };
            let run = Span::new(self.words.range(at).start, self.words.range(end - 1).end);
            let colon = label_mark(&self.text[run.end as usize..gap_end]);
            let has_colon = colon.is_some();
            let value_from = run.end + colon.map_or(0, |it| it.end as u32);
            let opens_cell = at == 0 || run.start as usize == span.start as usize + numbering(text);
            let closes_cell = !has_word(&self.text[value_from as usize..self.cell_end]);
            let place = Caption { cell, line, span: run, value_from, ..Caption::default() };
            self.add_run(Caption { has_colon, follows_colon, opens_cell, closes_cell, ..place }, at..end);
            (at, follows_colon) = (end, has_colon);
        }
    }

    fn written(&self, word: usize) -> &'a str {
        &self.text[self.words.range(word)]
    }

    /// The rest of the cell, from the word before `end` on.
    fn after(&self, end: usize) -> &'a [u8] {
        &self.text.as_bytes()[self.words.range(end - 1).end..self.cell_end]
    }

    fn gap_before(&self, word: usize) -> &'a str {
        &self.text[self.words.range(word - 1).end..self.words.range(word).start]
    }

    /// The word after the code, address or number that `word` begins.
    fn chunk_end(&self, word: usize) -> usize {
        let mut later = word + 1..self.words.len();
        later.find(|next| self.gap_before(*next).contains([' ', '|', ';'])).unwrap_or(self.words.len())
    }

    /// The word after the percentage that `word` begins: a rate belongs to its label.
    fn percentage_end(&self, word: usize) -> Option<usize> {
        let digits = self.words.is_number(word).then(|| word + 1..self.words.len().min(word + 3));
        let sign = digits?.find(|next| !self.words.is_number(*next))?;
        (self.words.folded(sign) == "%" && (sign == word + 1 || self.gap_before(word + 1).len() == 1))
            .then_some(sign + 1)
    }

    /// The word after the bracket that `word` opens, if it holds a remark: "Total (3 items)", "Time (h:mm):".
    fn aside_end(&self, run_start: usize, word: usize) -> Option<usize> {
        if word == run_start || !self.gap_before(word).bytes().any(|byte| byte == b'(') {
            return None;
        }
        let start = self.words.range(word).start;
        let close = start
            + self.text.as_bytes()[start..self.cell_end].iter().take(32).position(|byte| *byte == b')')?;
        let end = self.words.index_from(close);
        if self.text[start..close].contains(':') && self.text[close..].starts_with("):") {
            return Some(end);
        }
        let is_currency = |at: usize| self.reader.currency(self.written(at)).is_some();
        let is_word = |at| !self.words.is_number(at) && self.words.folded(at).len() > 2 && !is_currency(at);
        let has_words = (word..end).any(is_word);
        let is_followed_by_word = end < self.words.len() && !self.words.is_number(end) && close - start <= 4;
        let is_year = is_year(&self.text[start..close]);
        // A count or a note's number: "Reviews (26)", "Gross weight (4)".
        let is_count = close - start <= 2 && close + 1 == self.cell_end && self.gap_before(word) == " (";
        ((word..end).any(|at| self.words.is_number(at))
            && (has_words || is_followed_by_word || is_year || is_count))
            .then_some(end)
    }

    /// The word after the run that starts at `start`; `start` itself if a value stands there.
    fn run_end(&self, start: usize) -> usize {
        let mut at = start;
        while at < self.words.len() {
            if at > start && self.divides(at) || at > start + 1 && self.follows_business(at) {
                break;
            }
            let aside = self.aside_end(start, at);
            at = match aside.or_else(|| self.numbered_end(start, at)).or_else(|| self.percentage_end(at)) {
                Some(end) => end,
                None if at > start && self.is_scale(at) => at + 1,
                None if at == 0 && self.opens_with_ordinal() => at + 2,
                None if self.words.is_number(at)
                    || self.opens_code(at)
                    || at == start && self.ends_date(at)
                    || at > start && self.opens_date(at) =>
                {
                    break;
                }
                None => at + 1,
            };
        }
        at
    }

    /// Whether a word is the month of the "1 Mar" that opens a cell.
    fn ends_date(&self, word: usize) -> bool {
        word == 1
            && self.words.is_number(0)
            && self.gap_before(1) == " "
            && is_month(self.written(1))
            && !self.after(2).iter().take(LONGEST_TAIL).any(|byte| *byte == b':')
    }

    /// Whether a word is the month of "Released August 21, 2024".
    fn opens_date(&self, word: usize) -> bool {
        word + 2 < self.words.len()
            && self.words.is_number(word + 1)
            && self.words.folded(word + 1).len() <= 2
            && is_year(self.words.folded(word + 2))
            && is_month(self.written(word))
    }

    /// Whether the cell opens as "2nd instalment" does, and not as "2nd May" or "2nd of 12".
    fn opens_with_ordinal(&self) -> bool {
        self.words.len() > 2
            && self.words.is_number(0)
            && self.gap_before(1).is_empty()
            && is_ordinal_ending(self.written(1))
            && self.words.folded(2).len() > 2
            && !self.words.is_number(2)
            && !is_month(self.written(2))
            && (self.words.len() <= 4 && !(2..self.words.len()).any(|at| self.words.is_number(at))
                || self.after(2).iter().take(LONGEST_TAIL).any(|it| *it == b':'))
    }

    /// Whether a word is the "000" of "Revenue £'000".
    fn is_scale(&self, word: usize) -> bool {
        let sign =
            || self.gap_before(word).trim_start_matches(|it| !is_currency_sign(it) && !"'’(".contains(it));
        let plural = || if self.after(word + 1).starts_with(b"s") { "s" } else { "" };
        let is_noughts = self.words.folded(word) == "000" && !self.words.is_number(word - 1);
        is_noughts && is_thousands(&format!("{}000{}", sign(), plural()))
    }

    /// The word after a number that belongs to the label, if `word` is that number or the letters glued to it.
    fn numbered_end(&self, start: usize, word: usize) -> Option<usize> {
        let is_glued = |at: usize| at < self.words.len() && at > 0 && self.gap_before(at).is_empty();
        let number = word + usize::from(!self.words.is_number(word));
        let is_hyphenated = number < self.words.len() && number > 0 && self.gap_before(number) == "-";
        if number > word && !((is_glued(number) || is_hyphenated) && self.words.is_number(number)) {
            return None;
        }
        // "Box 1.50" has a value, though "Box 1" is a label.
        let ends_chunk = |end: usize| {
            !matches!(self.after(end), [b'.' | b',' | b':' | b'-' | b'/', b'0'..=b'9', ..]) && !is_glued(end)
        };
        let starts = (start.max(word.saturating_sub(LONGEST_NUMBERED))..=word)
            .filter(|_| self.lexicon.has_numbered_labels);
        let known = starts.filter_map(|from| self.lexicon.labels.at(&self.words, from));
        let known = known.map(|(end, _)| end).find(|end| *end > number && ends_chunk(*end));
        // "Q2 revenue:" and "Address line 2:" are labels, while "Invoice 12 Date:" is two.
        known.or_else(|| {
            let is_small = self.words.folded(number).len() <= 2 && number > start && !is_hyphenated;
            let end =
                is_small.then(|| (number + 1..=self.words.len()).take(3).find(|end| ends_chunk(*end)))??;
            let ends_words = |byte: &u8| !byte.is_ascii_lowercase() && *byte != b' ';
            let colon = self.after(end).iter().take(LONGEST_TAIL).position(ends_words)?;
            let is_before_colon = self.after(end)[colon] == b':' && (colon <= 1 || is_glued(number));
            (is_before_colon && self.words.range(word).len() <= 4).then_some(end)
        })
    }

    /// In `state=done queue=long`, a space stands between a value and the next label.
    fn follows_assignment(&self, word: usize) -> bool {
        let (lead, rest) = self.text[..self.cell_end].split_at(self.words.range(word).start);
        let last = last_bytes(lead, LONGEST_TAIL).rsplit([' ', '\n']).nth(1);
        last.is_some_and(|last| last.contains('='))
            && first_word(first_bytes(rest, LONGEST_TAIL)).contains('=')
    }

    fn divides(&self, word: usize) -> bool {
        let gap = self.gap_before(word);
        if gap == " " {
            return self.has_equals && self.follows_assignment(word) || self.follows_measure(word);
        }
        let ends_sentence =
            || gap.contains(". ") && (self.words.folded(word - 1).len() > 6 || self.follows_measure(word));
        let is_marked = gap.contains(|it| is_divider(it) || matches!(it, ':' | ';' | '!' | '?'));
        let is_parted = matches!(gap, ", " | "), " | "., ") || separators(gap).eq(Some(0..gap.len()));
        is_marked || is_parted || label_mark(gap).is_some() || ends_sentence()
    }

    /// In "Size: 12 kB Blocks: 8", the unit belongs to its number and not to the next label.
    fn follows_measure(&self, word: usize) -> bool {
        word > 1
            && self.words.is_number(word - 2)
            && opens_upper(self.written(word))
            && self.after(word).iter().take(LONGEST_TAIL + 1).any(|byte| *byte == b':')
            && Units::of(self.contract).knows(self.words.folded(word - 1))
    }

    fn follows_business(&self, word: usize) -> bool {
        self.words.folded(word - 1).len() > 2
            && opens_upper(self.written(word - 1))
            && self.contract.vocabulary.phrases(LegalForms).word(&self.words, word - 1).is_some()
            && self.lexicon.labels.at(&self.words, word - 1).is_none()
            && self.lexicon.opens_long_label(&self.words, word)
    }

    /// Whether the word is the start of a code (`INV-204`), an e-mail address or a URL, and not a label.
    fn opens_code(&self, word: usize) -> bool {
        let next = word + 1;
        if next == self.words.len() || self.words.folded(word) == "#" {
            return false;
        }
        match self.gap_before(next) {
            "" | "-" | "/" | "_" if self.words.is_number(next) => {
                self.percentage_end(next).is_none() && !matches!(self.words.folded(word), "no" | "nr")
            }
            "@" => !self.words.is_number(next),
            "://" => true,
            ":" => is_hex_pairs(&self.text.as_bytes()[self.words.range(word).start..self.cell_end]),
            "." => self.words.folded(word) == "www",
            _ => false,
        }
    }

    fn add_run(&mut self, mut caption: Caption, run: Range<usize>) {
        let first_term = self.found.terms.len();
        let (mut at, mut alternative) = (run.start, 0u8);
        while at < run.end {
            alternative = alternative.saturating_add(u8::from(at > run.start && self.follows_slash(at)));
            let known = self.phrase_at(at..run.end);
            if let Some(end) = self.aside_end(run.start, at) {
                caption.basis = caption.basis.or(known.and_then(|(_, entry)| entry.basis));
                at = end;
                continue;
            }
            let Some((end, entry)) = known.or_else(|| Some((at + 1, self.compound(at)?))) else {
                caption.unknown =
                    caption.unknown.saturating_add(u8::from(!self.is_noise(at, caption.unknown)));
                at += 1;
                continue;
            };
            let span = Span::new(self.words.range(at).start, self.words.range(end - 1).end);
            caption.owner = caption.owner.or(entry.possessor);
            let only_excludes = entry.basis == Some(TaxBasis::Without) && !entry.is_term();
            if entry.is_distancing && !entry.is_sure_label() {
                (caption.is_distanced, caption.unknown) = (true, caption.unknown.saturating_add(1));
            } else if entry.basis.is_some() && (self.found.terms.len() > first_term || only_excludes) {
                caption.basis = caption.basis.or(entry.basis);
            } else if entry.is_term() && caption.basis.is_none() {
                let (entry, unknown_before) = (entry.index, caption.unknown);
                self.found.terms.push(Term { entry, span, unknown_before, alternative });
            }
            at = end;
        }
        caption.terms = first_term as u32..self.found.terms.len() as u32;
        // "9 trustees, 17 employees" and "Oak Mail, version 2.1" have a label in their middle.
        let is_counted = || self.words.is_number(run.start - 1) && self.words.len() <= 2 * LONGEST_RUN;
        let is_set_off = || run.len() <= 2 && run.end < self.words.len();
        let stands_as_label = run.len() <= LONGEST_RUN
            && (caption.has_colon || caption.opens_cell || run.start <= 2 || is_counted() || is_set_off());
        let has_room = caption.has_colon || self.found.runs.len() < MOST_RUNS;
        self.found.runs.extend((stands_as_label && has_room).then(|| caption.clone()));
        self.found.captions.extend((!caption.terms.is_empty()).then_some(caption));
    }

    /// The longest phrase, unless its last word belongs with what follows: "Total VAT included" is a total.
    fn phrase_at(&self, words: Range<usize>) -> Option<(usize, &'a Entry)> {
        let longest = |within| self.lexicon.labels.longest(&self.words, within);
        let (end, entry) = longest(words.clone())?;
        let opens_basis = |(after, next): (usize, &Entry)| after > end && next.basis.is_some();
        let ends_in_basis = end > words.start + 1 && longest(end - 1..words.end).is_some_and(opens_basis);
        ends_in_basis.then(|| longest(words.start..end - 1)).flatten().or(Some((end, entry)))
    }

    /// What an unknown compound means by its ending.
    fn compound(&self, word: usize) -> Option<&'a Entry> {
        let mut endings = self.contract.vocabulary.phrases(DocumentEndings).endings(self.words.folded(word));
        self.lexicon.labels.get(endings.next()?.0)
    }

    /// As in "Datum / Date", and not in "S/N".
    fn follows_slash(&self, word: usize) -> bool {
        let gap = self.gap_before(word);
        gap != " " && gap.contains('/') && (self.words.folded(word - 1).len() > 1 || gap.len() > 1)
    }

    /// Rates, single letters, a leading "II." and currencies add nothing to a label's meaning.
    fn is_noise(&self, word: usize, unknown_so_far: u8) -> bool {
        let written = self.written(word);
        let may_be_currency = unknown_so_far < 3 && written.len() <= 4 && opens_upper(written);
        let is_currency = || may_be_currency && self.reader.currency(written).is_some();
        let is_numeral =
            word == 0 && written.bytes().all(|it| b"IVX".contains(&it)) && self.after(1).starts_with(b". ");
        written.len() == 1 || self.words.is_number(word) || is_numeral || is_currency()
    }
}

/// Whether a text opens as "fc:3d:09" does.
fn is_hex_pairs(text: &[u8]) -> bool {
    matches!(text, [a, b, b':', c, d, b':', ..] if [a, b, c, d].into_iter().all(u8::is_ascii_hexdigit))
}

/// `£'000` or `000s`, which says that figures are in thousands.
pub fn is_thousands(text: &str) -> bool {
    let sign = text.trim_end_matches([')', 's', ':']).strip_suffix("000");
    sign.is_some_and(|sign| !has_digit(sign) && (!sign.is_empty() || text.contains('s')))
}

/// The length of the number that opens a numbered box of a form, with its space: "11a. ", "1.3 ".
pub fn numbering(text: &str) -> usize {
    let digits = text.bytes().take_while(u8::is_ascii_digit).take(3).count();
    match (&text.as_bytes()[digits..], split_counter(text)) {
        _ if !(1..=2).contains(&digits) => 0,
        (_, Some((_, rest))) if opens_upper(rest) => text.len() - rest.len(),
        (
            [b'.', b'1'..=b'9', b' ', b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', b'a'..=b'z', b'a'..=b'z', ..],
            _,
        ) => digits + 3,
        _ => 0,
    }
}
