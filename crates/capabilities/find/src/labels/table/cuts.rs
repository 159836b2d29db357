//! Chooses among the ways to cut the same lines into rows, where each cell has a line to itself.

use super::columns::TableMatch;
use crate::prelude::*;

/// For each run of lines, the cut whose headers name the most members.
pub(super) fn best_cuts<'a>(cuts: impl Iterator<Item = TableMatch<'a>>) -> Vec<TableMatch<'a>> {
    let (mut runs, mut end) = (Vec::<Vec<TableMatch>>::new(), 0);
    for cut in cuts.filter(|it| !is_several_rows(it)) {
        let body = cut.table.body.clone();
        match runs.last_mut().filter(|_| body.start < end) {
            Some(rivals) => rivals.push(cut),
            None => runs.push(vec![cut]),
        }
        end = end.max(body.end);
    }
    runs.into_iter().filter_map(best).collect()
}

/// "Text, number, text, number" is rather two rows than one, unless the members name nearly all its columns.
fn is_several_rows(found: &TableMatch) -> bool {
    let columns = &found.table.columns;
    let repeats =
        |step: usize| columns.iter().zip(&columns[step..]).all(|(one, other)| one.content == other.content);
    found.named + 1 < columns.len()
        && (2..columns.len()).any(|step| columns.len().is_multiple_of(step) && repeats(step))
}

fn best(mut rivals: Vec<TableMatch>) -> Option<TableMatch> {
    let rank = |it: &TableMatch| (it.named, it.table.rows.len(), it.matcher.ends_clearly(it.table));
    rivals.sort_by_key(rank);
    let mut best = rivals.pop()?;
    let is_tied = rivals.iter().any(|it| rank(it) == rank(&best) && !headers(it).eq(headers(&best)));
    best.is_miscut = is_tied || best.table.has_doubtful_line || is_shifted(&best);
    Some(best)
}

fn headers(found: &TableMatch) -> impl Iterator<Item = Option<Span>> {
    found.columns.iter().map(|at| at.map(|at| found.table.columns[at].path[0]))
}

/// A column that is blank throughout has a header and no lines, so the headers before it stand over the wrong cells.
fn is_shifted(found: &TableMatch) -> bool {
    let (matcher, table, placed) = (found.matcher, found.table, found.columns.iter().flatten().count());
    let is_header = |cell: usize| {
        let is_known = |it: &Caption| it.unknown == 0 && !matcher.entries_of(it).any(|it| it.names_document);
        let names = |member: &&Field| matcher.shares_word(matcher.text(cell), member);
        matcher.content_of(matcher.span(cell)) == Content::Text
            && !matcher.text(cell).contains(':')
            && (matcher.opening(cell).is_some_and(is_known) || found.members.iter().any(names))
    };
    let has_spare_header = !found.is_titled && table.title.is_some_and(is_header);
    let is_unplaced = placed < found.members.len() && placed < table.columns.len();
    let has_figure_for_text =
        found.column_playing(RowText).is_some_and(|at| table.columns[at].content.is_value());
    has_spare_header || is_unplaced || has_figure_for_text
}
