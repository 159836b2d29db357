//! Where a free text ends: at its closing mark, or on a later line.

use super::Search;
use crate::prelude::*;

const MOST_LINES: usize = 8;
/// The width of a long word, in heights of the type.
const LONG_WORD: f32 = 4.0;

/// What the quotes or the Markdown link hold with which a text opens, unless more words follow: `"Oak" Farm Ltd`.
pub(super) fn enclosed(text: &str) -> Option<Range<usize>> {
    let typed = [("\"", "\""), ("'", "'"), ("`", "`"), ("[", "](")];
    // Printers' quotes also mark a part of a title, so they must hold all of it.
    let mut quotes = QUOTES[0].into_iter().zip(QUOTES[1]);
    let whole = quotes.find_map(|it| Some((it.0.len_utf8(), text.strip_prefix(it.0)?.split_once(it.1)?)));
    if let Some((start, (inside, ""))) = whole.filter(|it| it.0 > 1) {
        return Some(start..start + inside.len());
    }
    let (inside, rest) = typed.into_iter().find_map(|it| text.strip_prefix(it.0)?.split_once(it.1))?;
    let rest = if text.starts_with('[') { rest.split_once(')')?.1 } else { rest };
    let goes_on = rest.trim_start().starts_with(char::is_alphabetic) && !rest.contains('=');
    (!goes_on && !inside.is_empty() && !inside.ends_with('\\')).then_some(1..1 + inside.len())
}

/// The stretches of a text that opens with `first`. Each of the `open_marks` at a line's end says that more follows.
pub(super) fn stretches(search: &Search, first: Span, has_colon: bool, open_marks: &[char]) -> Vec<Span> {
    let (cell, text) = (search.cell_of(first), search.slice(first));
    let place = search.extent(cell, first);
    let may_wrap = has_colon && text.contains(' ');
    let next = |last: &Span| {
        let (cell, text) = (search.cell_of(*last), search.slice(*last));
        // Markdown's emphasis parts the cells of "**Ada** Quill".
        let is_joined = |next: &usize| matches!(search.gap(*last, search.span(*next)), "** " | " **");
        let is_cut = text.ends_with(open_marks) || search.ends_in_joint(text);
        let is_tail = |next| search.business_in(next).is_some_and(|it| it.is_tail && it.has_legal_form);
        // A line in lower case goes on under a hanging indent, and from a sentence that has filled its own line.
        let is_rest = |next: usize| {
            let is_small = search.is_alone(next) && opens_lower(search.text(next));
            let is_full = search.right(next) - search.right(cell) < LONG_WORD * place.height();
            let is_open =
                is_running(text) && !text.ends_with('.') && is_full || flush(place, search.bounds(next));
            may_wrap && is_small && is_open
                || text.contains(' ') && is_tail(next) && !search.names_company(cell)
        };
        // A list of several goes on in a line of several, unless a page has broken the line on purpose.
        let lists = |text: &str| {
            open_marks.contains(&',') && !search.is_html() && text.contains(", ") && !text.ends_with('.')
        };
        let goes_on = |next: &usize| {
            let is_worded = search.text(*next).starts_with(char::is_alphanumeric);
            (is_cut || text.matches(", ").count() > 1 && lists(text) && lists(search.text(*next)))
                && is_worded
                && last.end == search.span(cell).end
                || is_rest(*next)
        };
        let from = search.previous_in_line(cell).filter(|it| search.gap(search.span(*it), *last) == "** ");
        let alone_under = || search.under(from.unwrap_or(cell), TIGHT).filter(|it| search.is_alone(*it));
        let under = || alone_under().or(search.below(cell, place, TIGHT)).filter(goes_on);
        let next = search.next_in_line(cell).filter(is_joined).filter(|it| !search.may_be_label(*it));
        next.or_else(|| under().filter(|next| search.is_free(*next))).map(|next| search.span(next))
    };
    successors(Some(first), next).take(MOST_LINES).collect()
}
