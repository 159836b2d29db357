//! Labels of a form that were left blank. What stands under one belongs to something else.

use super::Pairs;
use crate::captions::{Caption, WIDEST};
use crate::layout::{IN_BLOCK, LOOSE, flush, is_running};
use crate::prelude::*;

impl Pairs<'_> {
    /// Whether a label's own place is empty, and a cell under it is not its value.
    pub fn is_left_blank(&self, label: &Caption, under: usize) -> bool {
        // A remark or other choices may stand between the two.
        let (cell, under) = (label.cell, self.under(label.cell, IN_BLOCK).unwrap_or(under));
        self.has_placeholder(label)
            || self.is_marked_alike(cell, under)
            || self.opens_next_row(cell, under)
            || self.is_row_of_form(label) && self.is_past_form(cell, under)
            || self.skips_values(cell, under)
    }

    /// Whether a label of a form has no value in its line.
    pub fn has_nothing_beside(&self, label: &Caption) -> bool {
        let is_marked = label.opens_cell && (self.is_label(label.cell) || self.is_html());
        self.has_placeholder(label)
            || is_marked && !has_word(self.text_beside(label)) && self.is_row_of_form(label)
    }

    /// Whether "N/A" or a dash stands for a label's value. The dash of "Total:-" or "Venue -" only ends the label.
    pub fn has_placeholder(&self, label: &Caption) -> bool {
        let (text, rest) = (self.text_beside(label), self.tail_of(label.span));
        self.vocabulary.is_placeholder(text)
            || is_nil_dash(text) && (!rest.ends_with(text) || rest.contains(": "))
    }

    fn text_beside(&self, label: &Caption) -> &str {
        let next =
            self.next_in_line(label.cell).filter(|it| self.text(*it).starts_with(':') || !self.is_label(*it));
        let rest = self.between(label.value_from, self.span(label.cell).end);
        if label.closes_cell { next.map_or(rest, |it| self.text(it)) } else { rest }.trim_matches([':', ' '])
    }

    /// Whether a label stands among others that have their values beside them.
    fn is_row_of_form(&self, label: &Caption) -> bool {
        let (cell, has_colon) = (label.cell, self.is_label(label.cell));
        let is_filled = |other: usize| {
            let holds_value = self.colon_labels(self.span(other)).next().is_some_and(|it| !it.closes_cell);
            let is_beside = self.next_in_line(other).is_some_and(|it| !self.is_label(it));
            self.is_label(other) == has_colon && (holds_value || is_beside && !self.has_digit(other))
        };
        let stacked = [self.over(cell, LOOSE), self.under(cell, LOOSE)].into_iter().flatten();
        let mut stacked = stacked.filter(|it| has_colon || self.are_flush(cell, *it));
        let mut mates = self.line_mates(cell).take(WIDEST).filter(|it| has_colon && *it != cell);
        stacked.any(|it| self.is_bold(it) == self.is_bold(cell) && is_filled(it)) || mates.any(is_filled)
    }

    /// Whether a page marks both as labels, and in one way: two `dt`, or two `h4`.
    fn is_marked_alike(&self, label: usize, under: usize) -> bool {
        let names = |cell: usize| self.tight_around(self.span(cell), 0).map(|it| (it.role, &it.names));
        let is_term = |cell: usize| {
            !self.is_definition(self.span(cell))
                && self.next_in_line(cell).is_some_and(|it| self.is_definition(self.span(it)))
        };
        let is_alike = self.is_heading(label)
            && self.is_heading(under)
            && names(label).next().is_some_and(|own| names(under).any(|it| it == own));
        is_term(under) || is_alike && !self.has_digit(under)
    }

    /// Whether the cell has a value beside it in the column that the label leaves empty, as a third row has.
    fn opens_next_row(&self, label: usize, under: usize) -> bool {
        let value = |cell: usize| {
            let is_alike = self.are_flush(label, cell) && self.is_bold(cell) == self.is_bold(label);
            let value = self.next_in_line(cell).filter(|it| is_alike && !self.is_label(*it))?;
            let is_over_it =
                |it: usize| self.bounds(it).shared_width(self.bounds(value)) > 0.0 && it != label;
            (!self.line_mates(label).take(WIDEST).any(is_over_it)).then(|| self.bounds(value))
        };
        let third = [self.over(label, LOOSE), self.under(under, LOOSE).filter(|_| self.is_html())];
        value(under).is_some_and(|own| third.into_iter().flatten().filter_map(value).any(|it| flush(own, it)))
    }

    /// Whether a blank line, a heading or the end of a table or a list stands between the two.
    fn is_past_form(&self, label: usize, under: usize) -> bool {
        let is_close = |over: usize| self.drop_to(over, label) <= IN_BLOCK;
        let is_apart = self.drop_to(label, under) > IN_BLOCK && self.over(label, LOOSE).is_some_and(is_close);
        let is_declared = |cell: usize| self.declared_table_at(self.span(cell)).is_some();
        let heads_block =
            self.under(under, IN_BLOCK).is_some_and(|it| self.is_label(it) || !self.is_alone(it));
        let is_heading = |cell: usize| self.around(self.span(cell)).any(Region::is_heading);
        is_apart && self.left(under) <= self.left(label) && heads_block && !is_running(self.text(under))
            || is_heading(under) && !is_heading(label) && !self.has_digit(under)
            || is_declared(label) && !is_declared(under)
            || self.line_of(under) > self.line_of(label) + 1
                && (self.is_html() || self.is_label(label) && !self.is_alone(label))
    }

    /// Whether the labels beside it have their values on a line above the cell.
    fn skips_values(&self, label: usize, under: usize) -> bool {
        let (line, mut mates) = (self.line_of(label), self.line_mates(label).take(WIDEST));
        let has_value = |mate: usize| {
            let value =
                self.under(mate, IN_BLOCK).filter(|it| self.bounds(*it).bottom <= self.bounds(under).top);
            value.is_some_and(|it| {
                self.text(it).starts_with(char::is_alphanumeric)
                    && !self.is_label(it)
                    && self.are_flush(mate, it)
            })
        };
        !self.is_html()
            && self.line_of(under) > line + 1
            && self.drop_to(label, under) > IN_BLOCK
            && !mates.clone().any(|it| self.has_digit(it))
            && mates.any(has_value)
    }
}
