//! Where one record of a file ends and the next begins.

use crate::captions::{Caption, Head};
use crate::pairs::Pairs;

/// A record's own number is its first label, and stands within so many lines of its top.
const HEAD_LINES: usize = 6;

/// Where each record after the first begins: the label that opens the file comes again, with another number.
pub fn later_starts(pairs: &Pairs) -> Vec<u32> {
    let numbers_it = |caption: &&Caption| {
        let last = pairs.terms_of(caption).last().filter(|term| term.span.end == caption.span.end);
        caption.opens_cell
            && pairs.line_of(caption.cell) < HEAD_LINES
            && last.is_some_and(|term| term.entry.head == Some(Head::Identifier))
    };
    let Some(first) = pairs.runs().iter().find(|run| run.has_colon).filter(numbers_it) else {
        return Vec::new();
    };
    let number =
        |caption: &Caption| pairs.partners(caption, false).first().map(|(_, span, _)| pairs.slice(*span));
    let (label, lines) = (pairs.slice(first.span), &pairs.document.lines);
    let again = pairs
        .captions()
        .iter()
        .filter(|other| other.opens_cell && other.has_colon && pairs.slice(other.span) == label);
    let (mut starts, mut current) = (Vec::new(), (pairs.line_of(first.cell), number(first)));
    for caption in again {
        let line = pairs.line_of(caption.cell);
        // The same label on the next line lists a second number, and starts nothing.
        let top = line.saturating_sub(pairs.line_of(first.cell));
        if top > current.0 + 1 && current.1.zip(number(caption)).is_some_and(|(one, other)| one != other) {
            starts.push(lines[top].span.start);
            current = (line, number(caption));
        }
    }
    starts
}
