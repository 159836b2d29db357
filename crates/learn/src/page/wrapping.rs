//! Whether a text goes on in the line under it.

use fieldwright_analysis::layout::{TIGHT, flush};
use fieldwright_core::Span;

use super::ends::{LINE_GAP, MOST_LINES};
use super::{Page, Term, shape};
use crate::cue::{Cue, Cues, Kind};

/// In bytes. A shorter text does not wrap, unless it ends in a comma or in "and".
const SHORTEST_WRAPPED: usize = 20;
/// How many more lines than its examples a text may have over what followed them.
const MOST_FURTHER_LINES: usize = 2;

impl Page<'_> {
    /// Those of a text's hanging lines that are the rest of it.
    pub fn wrapped_lines(&self, pieces: &[Span]) -> Vec<Span> {
        let is_wrapped = self.may_wrap(pieces[0]) && self.document.regions.is_empty();
        if is_wrapped { self.hanging_lines(pieces) } else { Vec::new() }
    }

    fn may_wrap(&self, piece: Span) -> bool {
        let text = self.text(piece);
        text.len() >= SHORTEST_WRAPPED || text.ends_with(',') || self.analysis.ends_in_joint(text)
    }

    /// The lone lines that start right under a text, where that follows a label and ends its cell.
    pub(super) fn hanging_lines(&self, pieces: &[Span]) -> Vec<Span> {
        let (layout, first, last) = (&self.analysis, pieces[0], pieces[pieces.len() - 1]);
        let (cell, start) = (layout.cell_of(last), layout.extent(layout.cell_of(first), first));
        let is_labelled =
            last.end == layout.span(cell).end && !self.label_of(first, layout.line_at(first)).is_empty();
        // The next column may go on with its own labels.
        let is_by_itself =
            |it: usize| layout.line_mates(it).all(|mate| mate == it || mate > it && layout.is_label(mate));
        let hangs =
            |it: &usize| is_by_itself(*it) && flush(start, layout.bounds(*it)) && !layout.is_label(*it);
        let under = layout.all_under(cell, TIGHT).take(if is_labelled { MOST_LINES } else { 0 });
        under.take_while(hangs).map(|it| layout.span(it)).collect()
    }

    /// Whether a line with no label stands right under the last of a text's.
    pub fn goes_on_under(&self, pieces: &[Span]) -> bool {
        let (layout, cell) = (&self.analysis, self.analysis.cell_of(pieces[pieces.len() - 1]));
        layout.under(cell, TIGHT).is_some_and(|it| layout.are_flush(cell, it) && !layout.may_be_label(it))
    }

    /// The lone cells that go on under a row's value, as the further lines of a table's cell do.
    pub fn cells_under(&self, value: Span) -> impl Iterator<Item = Span> {
        let (layout, cell) = (&self.analysis, self.analysis.cell_at(value.start));
        let is_value = layout.span(cell) == value && layout.previous_in_line(cell).is_some();
        let is_flush =
            move |it: &usize| layout.is_alone(*it) && layout.bounds(*it).left == layout.bounds(cell).left;
        layout
            .all_under(cell, LINE_GAP)
            .take_while(move |it| is_value && is_flush(it))
            .map(|it| layout.span(it))
    }

    /// Whether the first word of the cell under another would have fitted into the upper one.
    fn has_room(&self, cell: usize, under: usize) -> bool {
        let word = self.analysis.text(under).split(' ').next().unwrap_or_default();
        let width = self.analysis.extent(under, self.analysis.span(under).narrow(0..word.len())).width();
        self.analysis.bounds(cell).right + width < self.analysis.bounds(under).right
    }

    /// Adds what says whether a cell's text goes on in the cell under it, as a wrapped one does.
    pub(super) fn add_line_break(&self, cell: usize, cues: &mut Cues) {
        let Some(under) = self.analysis.under(cell, LINE_GAP) else { return };
        cues.add_if(self.has_room(cell, under), Kind::At, "line with room for the next word");
        let word = self.analysis.text(under);
        cues.add(Kind::At, &["line over", &shape(&word[..word.chars().next().map_or(0, char::len_utf8)])]);
    }

    /// What stands under a text that ends its cell, each with its first cell: lines, or cells if it is in a column.
    fn stretches_under(&self, last: Span) -> impl Iterator<Item = (usize, Span)> {
        let (layout, cell) = (&self.analysis, self.analysis.cell_of(last));
        let is_open = layout.span(cell).end == last.end && self.document.regions.is_empty();
        let stretch = move |under: usize| match layout.is_alone(cell) {
            true => (layout.line_mates(under).start, layout.line(layout.line_of(under))),
            false => (under, layout.span(under)),
        };
        layout.all_under(cell, LINE_GAP).take_while(move |_| is_open).map(stretch)
    }

    /// The term that opens what stands under a text's line, and whether that is a label.
    pub fn follower(&self, last: Span) -> Option<(&str, bool)> {
        let (cell, stretch) = self.stretches_under(last).next()?;
        let opening = self.terms_in(stretch).first()?;
        Some((opening.name().as_str(), opening.is_word() && self.analysis.is_label(cell)))
    }

    /// The rest of a text, down to what it is known to stand over. None if that is not near, or other things come first.
    pub fn lines_over(&self, last: Span, is_known: impl Fn(Cue) -> bool) -> Option<Vec<Span>> {
        let (layout, mut rest) = (&self.analysis, Vec::new());
        for (cell, stretch) in self.stretches_under(last).take(MOST_FURTHER_LINES + 1) {
            if is_known(Cue::new(Kind::Over, &[self.terms_in(stretch).first()?.name()])) {
                return Some(rest);
            }
            let has_figure = layout.may_be_label(cell) && layout.has_digit(cell);
            let is_wordless = !self.terms_in(stretch).iter().any(Term::is_word)
                || layout.is_page_foot(layout.line_of(cell));
            let has_label =
                layout.is_label(cell) || has_figure || is_wordless || layout.has_label_at_left(cell);
            let upper = *rest.last().unwrap_or(&last);
            let is_full = self.may_wrap(upper) && !self.has_room(layout.cell_of(upper), cell);
            rest.push((is_full && !has_label).then_some(stretch)?);
        }
        None
    }
}
