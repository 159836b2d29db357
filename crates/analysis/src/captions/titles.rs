//! The short runs of words near the top, by which a document may say what it is, and its pages' numbers.

use super::Captions;
use super::lexicon::Head;
use super::runs::Caption;
use crate::prelude::*;

/// A title stands within so many lines of the top, and has at most so many words.
const TITLE_LINES: usize = 40;
const LONGEST_TITLE: usize = 6;
/// "Invoice no. 12" is the title within so many lines, and a label further down.
const NUMBERED_TITLE_LINES: usize = 8;
/// So many words and a full stop are a sentence.
const SHORTEST_SENTENCE: usize = 5;
/// A line of so many cells without a digit heads a table.
const FEWEST_COLUMNS: usize = 3;

/// Words that may be a document's title or a mail's subject.
#[derive(Clone, Copy)]
pub struct Title {
    /// Without the "no." that ends it.
    pub span: Span,
    /// Its words label a value: "Invoice date", "Order:".
    pub is_label: bool,
}

impl Captions<'_> {
    pub fn titles(&self) -> impl Iterator<Item = Title> {
        let near_top = self.runs().iter().take_while(|run| run.line < TITLE_LINES);
        near_top.filter_map(|run| self.title_of(run, 0))
    }

    /// `top` is the first line of the document or of the page.
    pub fn title_of(&self, run: &Caption, top: usize) -> Option<Title> {
        let is_subject = self.document.kind == InputKind::Email && run.follows_colon;
        let words = (run.opens_cell || is_subject).then(|| Words::of(self.slice(run.span)))?;
        let (text, line) = (self.text(run.cell), run.line);
        let is_sentence = words.len() > LONGEST_TITLE
            || text.ends_with('.') && count_words(text) >= SHORTEST_SENTENCE
            || opens_lower(text);
        let heads_table =
            line > top && self.cells_of(line).len() >= FEWEST_COLUMNS && !has_digit(self.line_text(line));
        if is_sentence || heads_table {
            return None;
        }
        let last = words.len() - 1;
        let head = self.lexicon.labels.word(&words, last).and_then(|entry| entry.head);
        let is_numbered = head == Some(Head::Identifier) && last > 0;
        let is_label = run.has_colon
            || head.is_some() && (!is_numbered || line >= top + NUMBERED_TITLE_LINES)
            || self.lexicon.labels.exact(&words, 0..words.len()).is_some_and(|entry| entry.is_other_label);
        Some(Title { span: run.span.head(words.range(last - usize::from(is_numbered)).end), is_label })
    }

    /// Whether a line ends in its page's number, as a running footer does.
    pub fn is_page_foot(&self, line: usize) -> bool {
        self.line_text(line).ends_with(is_digit)
            && self.cells_of(line).rev().take(3).any(|cell| self.page_number(cell).is_some())
    }

    /// The number and perhaps the count of "Page 2 of 3". "Continued on page 2" numbers nothing.
    pub fn page_number(&self, cell: usize) -> Option<(u16, Option<u16>)> {
        let last = self.line_mates(cell).end.min(cell + 3) - 1;
        let text = fold(&self.between(self.span(cell).start, self.span(last).end).replace('/', " of "));
        let words: Vec<&str> = text.split(' ').collect();
        let at = words.iter().position(|word| self.vocabulary.has(&[PageWords], word))?;
        let pages =
            words.get(at + 3).filter(|_| words[at + 2].len() <= "sur".len()).and_then(|it| it.parse().ok());
        let page = words.get(at + 1)?.parse().ok().filter(|page| pages.is_none_or(|pages| *page <= pages))?;
        (at == 0 || pages.is_some()).then_some((page, pages))
    }
}
