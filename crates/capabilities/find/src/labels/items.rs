//! Where the items of a list of plain values stand: in elements or behind bullets.

use super::Search;
use crate::prelude::*;

/// A list of elements starts within so many lines of its label.
const LIST_REACH: usize = 3;

/// The items of the `ul` or `ol` that follows a cell.
pub(super) fn in_elements(search: &Search, label: usize) -> Option<Vec<Span>> {
    let item_at =
        |cell: usize| search.around(search.document.cells.get(cell)?.span).find(|it| it.tag() == "li");
    let lines = search.lines_after(search.line_of(label)).take(LIST_REACH);
    let first =
        lines.map(|it| search.cells_of(it).start).find_map(item_at).filter(|_| item_at(label).is_none())?;
    let is_over = |it: Span| search.bounds(search.cell_of(it)).shared_width(search.bounds(label)) > 0.0;
    let first = Some(first).filter(|it| search.is_alone(label) || is_over(it.span))?;
    let list = |item: &Region| Some(search.document.regions[item.parent? as usize].tag());
    // A list may be set in several columns.
    let next = |item: &&Region| {
        let cell = search.cell_at(item.span.end - 1) + 1;
        // Where a subheading stands over the first items, the next has more.
        let is_subheading = |it: usize| {
            item_at(it).is_none()
                && search.is_bold(it)
                && search.is_heading(it)
                && !search.around(search.span(it)).any(Region::is_heading)
        };
        if search.cell_of(first.span) == label + 2
            && is_subheading(label + 1)
            && let Some(next) = item_at(cell + 1).filter(|_| is_subheading(cell))
        {
            return Some(next);
        }
        item_at(cell).filter(|next| {
            next.parent == item.parent
                || search.is_alone(label)
                    && search.previous_in_line(cell).is_some()
                    && list(next) == list(item)
        })
    };
    Some(Vec::from_iter(successors(Some(first), next).map(|item| item.span))).filter(|items| items.len() > 1)
}

/// The text behind each bullet after a line, with the lines that are set in under it.
pub(super) fn behind_bullets(search: &Search, label: usize) -> Vec<Span> {
    let (lines, mut items) = (&search.document.lines, Vec::<Span>::new());
    // A page's foot has its number, and its head repeats the first page's.
    let is_furniture = |line: usize| {
        search.is_page_foot(line)
            || lines[line].page > lines[label].page && (0..label.min(2)).any(|it| search.repeats(it, line))
    };
    for (line, next) in lines.iter().enumerate().skip(label + 1) {
        let bullet = items.last().map_or(line, |last| search.line_at(*last));
        let is_set_in = indent(search, line) > indent(search, bullet);
        let is_rest = (is_set_in || opens_lower(search.slice(next.span)))
            && search.gap(lines[line - 1].span, next.span).matches('\n').count() == 1;
        // The clause "3." after "(c)" is no item.
        let is_numbered = |line| whole_line(search, line).trim_start().starts_with(is_digit);
        let is_other = !is_set_in && is_numbered(line) != is_numbered(label + 1);
        match (after_bullet(search, line), items.last_mut()) {
            (Some(item), _) if !is_other => items.push(item),
            (None, Some(_)) if is_furniture(line) => {}
            (None, Some(last)) if is_rest => last.end = next.span.end,
            _ => break,
        }
    }
    items
}

/// A line from the margin on. Markdown's lines leave their bullets out.
fn whole_line<'a>(search: &'a Search, line: usize) -> &'a str {
    search.between(0, search.line(line).end).rsplit(['\n', '\x0c']).next().unwrap_or_default()
}

fn indent(search: &Search, line: usize) -> usize {
    whole_line(search, line).bytes().take_while(u8::is_ascii_whitespace).count()
}

fn after_bullet(search: &Search, line: usize) -> Option<Span> {
    let text = whole_line(search, line).trim_start();
    let bullet = text.split_once([' ', '\t']).filter(|(mark, _)| mark.strip_prefix(is_bullet) == Some(""));
    let (_, rest) = bullet.or_else(|| split_counter(text))?;
    // "(b) mugs; and" lists the mugs.
    let item = rest.trim_start_matches([' ', '\t', '*']);
    let own = item.rsplit_once(';').filter(|(_, and)| and.len() <= " and".len()).map_or(item, |(own, _)| own);
    let start = search.line(line).end as usize - item.len();
    Some(Span::new(start, start + own.len()))
}
