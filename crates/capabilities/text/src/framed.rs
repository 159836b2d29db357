//! Tables that are drawn with bars and rules.

use fieldwright_core::Span;
use fieldwright_core::document::Table;

use crate::plain::{lines, trim};

pub(crate) const BARS: [char; 4] = ['|', '│', '┃', '║'];
const CORNERS: [char; 4] = ['┌', '╭', '┏', '╔'];

/// Whether a line is a drawn table's rule, with its corners or crossings.
pub(crate) fn is_rule(line: &str) -> bool {
    let is_stroke = |letter: char| "+-=| ".contains(letter) || ('─'..='╿').contains(&letter);
    let (line, is_joint) = (line.trim_end(), |letter: char| !"-= ─━═".contains(letter));
    line.len() > 4 && line.chars().all(is_stroke) && line.contains(is_joint)
}

/// Whether a line is a drawn table's row.
pub(crate) fn is_framed(line: &str) -> bool {
    line.trim_start().starts_with(BARS) && line.trim_end().ends_with(BARS)
}

/// Those in a box whose only inner rule stands under the header, so that each line is a row.
pub(crate) fn tables(text: &str) -> Vec<Table> {
    if text.is_ascii() || !text.contains(CORNERS) {
        return Vec::new();
    }
    let row = |line: &std::ops::Range<usize>| {
        let bars = Vec::from_iter(text[line.clone()].match_indices(BARS));
        let cell = |[(from, bar), (to, _)]: &[(usize, &str); 2]| {
            trim(text, line.start + from + bar.len()..line.start + to)
        };
        Vec::from_iter(bars.array_windows().map(cell).map(|it| Span::new(it.start, it.end)))
    };
    let all = Vec::from_iter(lines(text));
    let is_row =
        |line: &std::ops::Range<usize>| is_framed(&text[line.clone()]) && !is_rule(&text[line.clone()]);
    let table = |top: usize| {
        let [header, rule, rest @ ..] = &all[top + 1..] else { return None };
        let (body, foot) = rest.split_at(rest.iter().take_while(|it| is_row(it)).count());
        let is_closed =
            foot.first().is_some_and(|it| text[it.clone()].trim_start().starts_with(['└', '╰', '┗', '╚']));
        let rows = Vec::from_iter([header].into_iter().chain(body).map(row));
        let is_table = is_row(header)
            && is_rule(&text[rule.clone()])
            && is_closed
            && rows.iter().all(|it| it.len() == rows[0].len());
        (is_table && rows[0].len() > 1).then_some(Table { rows })
    };
    (0..all.len())
        .filter(|at| text[all[*at].clone()].trim_start().starts_with(CORNERS))
        .filter_map(table)
        .collect()
}
