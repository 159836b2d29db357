//! A page that ends in the middle of its text, as a broken download does: `<td>14` may have been 1,450.

use super::{Raw, Walker};
use crate::html::elements::Kind;

/// A full stop after no more letters may belong to a name: `Co.`, `Prof.`.
const LONGEST_ABBREVIATION: usize = 4;

impl Walker<'_> {
    /// Where the source's unfinished end starts, if the page is cut off. With `is_known`, what carried it says so.
    pub(in crate::html) fn unfinished_from(&self, is_known: bool) -> Option<usize> {
        if !is_known && !self.is_cut_off() {
            return None;
        }
        if matches!(self.raw, Some(Raw::Title)) {
            return self.source.rfind('<');
        }
        let Some(cell) = self.flow.open_cell() else {
            // No value is unfinished, but a list may be.
            let is_in_list =
                self.stack.iter().any(|element| matches!(element.kind, Kind::Table | Kind::List));
            return (is_known || is_in_list).then_some(self.source.len());
        };
        // The sentences before the last are whole.
        let text = &self.flow.text[cell.range()];
        let ends_sentence = |at: &usize| {
            let last_word = text[..*at].rsplit(' ').next().unwrap_or_default();
            last_word.len() > LONGEST_ABBREVIATION && text[at + 2..].starts_with(char::is_uppercase)
        };
        let start = text.rmatch_indices(". ").map(|(at, _)| at).find(ends_sentence).map_or(0, |at| at + 2);
        Some(self.flow.to_source.map(cell.narrow(start..text.len())).start as usize)
    }

    /// HTML lets the end tags of a page, a paragraph and the like be left out. A page that writes them elsewhere,
    /// or that ends inside any other element, is not finished.
    fn is_cut_off(&self) -> bool {
        // A text that opens with one stray tag is no download.
        let is_stray = self.stack.len() == 1 && self.stack[0].kind.is_inline() && !self.source.contains("</");
        if self.has_ended || (is_stray && !self.has_body) {
            return false;
        }
        let may_stay_open =
            |kind| matches!(kind, Kind::Paragraph | Kind::ListItem | Kind::Term | Kind::Definition);
        let ends_in_text = !self.source.trim_end().ends_with('>');
        let closes_its_paragraphs = || !self.stack.is_empty() && self.source.contains("</p>");
        self.raw.is_some()
            || self.stack.iter().any(|element| !may_stay_open(element.kind))
            || ends_in_text && (self.has_body || closes_its_paragraphs())
    }
}
