//! The later lines in which a free text goes on.

use super::Search;
use crate::prelude::*;

const MOST_LINES: usize = 8;
const WORDS_OF_LONG_NAME: usize = 3;
/// In bytes.
const SHORTEST_WRAPPED_NAME: usize = 24;
const SHORTEST_FULL_CELL: usize = 32;
const SHORTEST_FULL_LINE: usize = 48;
const SHORTEST_BROKEN_LINE: usize = 64;
/// The width of a long word, in heights of the type.
const LONG_WORD: f32 = 4.0;

/// The stretches of a text that opens with `first`. Each of the `open_marks` at a line's end says that more follows.
pub(super) fn stretches(
    search: &Search,
    first: Span,
    has_colon: bool,
    may_hang: bool,
    open_marks: &[char],
) -> Vec<Span> {
    let (cell, text) = (search.cell_of(first), search.slice(first));
    let place = search.extent(cell, first);
    let may_wrap = has_colon && text.contains(' ');
    let next = |last: &Span| {
        let (cell, text) = (search.cell_of(*last), search.slice(*last));
        // Markdown's emphasis parts the cells of "**Ada** Quill".
        let is_joined = |next: &usize| matches!(search.gap(*last, search.span(*next)), "** " | " **");
        let is_cut = text.ends_with(open_marks) || search.ends_in_joint(text);
        // A line in lower case goes on under a hanging indent, and from a sentence that has filled its own line.
        let is_rest = |next: usize| {
            let is_small = search.is_alone(next) && opens_lower(search.text(next));
            let is_full = search.right(next) - search.right(cell) < LONG_WORD * place.height();
            let is_open =
                is_running(text) && !text.ends_with('.') && is_full || flush(place, search.bounds(next));
            may_wrap && is_small && is_open || text.contains(' ') && search.closes_name(cell, next)
        };
        // A list that has filled its line goes on in a line of several, or after "and". A page breaks its lines on purpose.
        let is_list = open_marks.contains(&',')
            && !search.is_html()
            && text.contains([',', ';'])
            && !text.ends_with('.');
        let lists_more = |next: usize| {
            let (rest, is_long) =
                (search.text(next), search.line(search.line_of(cell)).len() >= SHORTEST_FULL_LINE);
            is_list
                && (opens_lower(rest) && (rest.contains(',') || search.is_and(first_word(rest)))
                    || text.matches(", ").count() > 1
                        && rest.contains(", ")
                        && !rest.ends_with('.')
                        && (is_long || flush(place, search.bounds(next))))
        };
        // In a form's cell, a text that has filled its column goes on right under itself.
        let hangs = |next: usize| {
            let is_in_form =
                *last == search.span(cell) && !search.is_html() && !open_marks.contains(&',') && may_hang;
            is_in_form
                && last.len() >= SHORTEST_FULL_CELL
                && flush(place, search.bounds(next))
                && search.left_of(next).is_none()
                && search.left_of(search.cell_of(first)).is_some()
                && search.right(next) < search.right(cell) + place.height()
                && !text.ends_with('.')
        };
        // Between two labels' lines, the rest of a line that was too long.
        let is_broken = |next: usize| {
            let is_labelled = |it: usize| search.colon_labels(search.span(it)).any(|it| it.opens_cell);
            has_colon
                && may_hang
                && !search.is_html()
                && *last == first
                && search.line(search.line_of(cell)).len() >= SHORTEST_BROKEN_LINE
                && !text.ends_with(['.', ')'])
                && count_words(text) >= SENTENCE_WORDS
                && search.is_alone(cell)
                && search.is_alone(next)
                && !search.text(next).contains([':', '.'])
                && !is_running(search.text(next))
                && search.under(next, TIGHT).is_some_and(is_labelled)
        };
        let goes_on = |next: &usize| {
            let is_worded = search.text(*next).starts_with(char::is_alphanumeric);
            (is_cut || lists_more(*next)) && is_worded && last.end == search.span(cell).end
                || is_rest(*next)
                || hangs(*next)
                || is_broken(*next)
        };
        let from = search.previous_in_line(cell).filter(|it| search.gap(search.span(*it), *last) == "** ");
        let alone_under = || search.under(from.unwrap_or(cell), TIGHT).filter(|it| search.is_alone(*it));
        let under = || alone_under().or(search.below(cell, place, TIGHT)).filter(goes_on);
        let next = search.next_in_line(cell).filter(is_joined).filter(|it| !search.may_be_label(*it));
        // "Services, Inc." is no label.
        let is_free = |it: &usize| {
            search.is_free(*it)
                || search.company_around(search.span(*it)).is_some() && !search.has_label_at_left(*it)
        };
        next.or_else(|| under().filter(is_free)).map(|next| search.span(next))
    };
    successors(Some(first), next).take(MOST_LINES).collect()
}

/// Whether a long name may have lost its last line, or may hold the first word of the next label.
pub(super) fn may_end_elsewhere(search: &Search, name: Span) -> bool {
    let (cell, text) = (search.cell_of(name), search.slice(name));
    if count_words(text) < WORDS_OF_LONG_NAME || search.company_around(name.head(1)).is_some() {
        return false;
    }
    // "Ada Quill Vehicle" before "Reg:".
    let next = search.terms_in(cell).find(|it| it.span.start == name.end + 1);
    let is_bare = |it: &Term<&Entry>| {
        it.entry.head == Some(Head::Identifier)
            && !it.entry.is_sure_label()
            && search.tail_of(it.span).trim_start_matches('.').starts_with(':')
    };
    // "Friends of Saltmarsh Lane" over "Primary School", which no address follows.
    let is_rest = |under: usize| {
        let hangs = search.left_of(cell).is_some()
            && search.left_of(under).is_none()
            && search.are_flush(cell, under);
        let is_last = || search.under(under, TIGHT).is_none_or(|it| search.left_of(it).is_some());
        search.is_free(under)
            && search.kind_of_cell(under) == LineKind::Text
            && (search.names_company(under) || hangs && is_last())
    };
    let may_wrap =
        text.len() >= SHORTEST_WRAPPED_NAME && name.end == search.span(cell).end && !search.is_html();
    next.is_some_and(is_bare) || may_wrap && search.under(cell, TIGHT).is_some_and(is_rest)
}
