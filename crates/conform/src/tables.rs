//! Tables whose columns line up.

use fieldwright_core::Span;
use fieldwright_records::inline::{self, Mark};
use fieldwright_records::{Edit, Line};
use unicode_width::UnicodeWidthStr;

use crate::Finding;
use crate::markup::Block;
use crate::view::View;

/// One long cell pads every row, so a table is left as it is rather than grow past this.
const MOST_GROWTH: usize = 16;
const FREE_GROWTH: usize = 1 << 12;

pub(crate) fn check(view: &View) -> Vec<Finding> {
    let (mut findings, mut first) = (Vec::new(), 0);
    for run in view.markup().blocks.chunk_by(PartialEq::eq) {
        if run[0] == Block::Table {
            let rows: Vec<Row> =
                view.lines[first..first + run.len()].iter().map(|line| Row::of(view, line)).collect();
            // Editors count wide characters as one column or as two, and either way will do.
            let by_count = first_ragged(&rows, |text| text.chars().count());
            if let Some(ragged) = by_count.and_then(|_| first_ragged(&rows, UnicodeWidthStr::width)) {
                let finding = Finding::new(ragged.span, "this row does not line up with the first");
                findings.push(finding.repaired(align(&rows)));
            }
        }
        first += run.len();
    }
    findings
}

struct Row<'a> {
    span: Span,
    text: &'a str,
    /// The offsets of the bars that divide cells.
    bars: Vec<usize>,
}

impl<'a> Row<'a> {
    fn of(view: &View<'a>, line: &Line) -> Self {
        let text = view.slice(line.span);
        let code = inline::stretches(text, &[Mark::Code]);
        let divides = |at: &usize| !text[..*at].ends_with('\\') && !inline::touches(&code, *at..at + 1);
        Self {
            span: line.span,
            text,
            bars: text.match_indices('|').map(|(at, _)| at).filter(divides).collect(),
        }
    }

    /// What stands before each bar, and after the last.
    fn pieces(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        let starts = [0].into_iter().chain(self.bars.iter().map(|bar| bar + 1));
        starts.zip(self.bars.iter().copied().chain([self.text.len()])).map(|(start, end)| start..end)
    }

    /// Without their padding.
    fn cells(&self) -> Vec<Span> {
        let trim = |piece: std::ops::Range<usize>| {
            let start = piece.end - self.text[piece.clone()].trim_start().len();
            Span::new(start, start + self.text[piece].trim().len())
        };
        let mut cells: Vec<Span> = self.pieces().map(trim).collect();
        cells.pop_if(|last| last.is_empty());
        cells.drain(..usize::from(cells.first().is_some_and(|first| first.is_empty())));
        cells
    }
}

fn first_ragged<'r, 'a>(rows: &'r [Row<'a>], width: fn(&str) -> usize) -> Option<&'r Row<'a>> {
    let widths =
        |row: &Row| Vec::from_iter(row.pieces().take(row.bars.len()).map(|piece| width(&row.text[piece])));
    let header = widths(rows.first()?);
    rows.iter().find(|row| widths(row) != header)
}

/// Changes only what stands between the cells, and the row of dashes.
fn align(rows: &[Row]) -> Vec<Edit> {
    let cells: Vec<Vec<Span>> = rows.iter().map(Row::cells).collect();
    let mut widths = vec![3; cells.iter().map(Vec::len).max().unwrap_or(0).max(1)];
    for (_, (row, cells)) in rows.iter().zip(&cells).enumerate().filter(|(at, _)| *at != 1) {
        for (width, cell) in widths.iter_mut().zip(cells) {
            *width = row.text[cell.range()].width().max(*width);
        }
    }
    let size: usize = rows.iter().map(|row| row.text.len()).sum();
    if widths.iter().map(|width| width + 3).sum::<usize>().saturating_mul(rows.len())
        > size * MOST_GROWTH + FREE_GROWTH
    {
        return Vec::new();
    }
    let indent = &rows[0].text[..rows[0].text.len() - rows[0].text.trim_start().len()];
    let mut edits = Vec::new();
    for (at, (row, cells)) in rows.iter().zip(&cells).enumerate() {
        let (mut gap, mut gap_start) = (format!("{indent}|"), 0);
        for (column, width) in widths.iter().enumerate() {
            let text = cells.get(column).map_or("", |cell| &row.text[cell.range()]);
            gap.push(' ');
            if at == 1 {
                let [left, right] =
                    [text.starts_with(':'), text.ends_with(':')].map(|has| if has { ':' } else { '-' });
                gap.extend([left].into_iter().chain(std::iter::repeat_n('-', width - 2)).chain([right]));
            } else {
                if let Some(cell) = cells.get(column).filter(|cell| !cell.is_empty()) {
                    edits.push((row.span.narrow(gap_start..cell.start as usize), std::mem::take(&mut gap)));
                    gap_start = cell.end as usize;
                }
                gap.extend(std::iter::repeat_n(' ', width - text.width()));
            }
            gap.push_str(" |");
        }
        edits.push((row.span.narrow(gap_start..row.text.len()), gap));
    }
    edits
}
