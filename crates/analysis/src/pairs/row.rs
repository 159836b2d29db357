//! The typed values that follow a label in its row.

use super::Pairs;
use crate::captions::{Caption, Entry, Term};
use crate::mentions::{Mention, REACH};
use crate::prelude::*;

impl Pairs<'_> {
    /// The values after a caption in its row, up to the next label.
    pub fn values_after(&self, caption: &Caption, from: u32, field: &Field) -> Vec<Mention> {
        if !field.is_choice() {
            return self.values_in_row(caption, from, field);
        }
        let ticked = self.ticked_values(self.row_from(caption.cell, from), field);
        let mut values = ticked.unwrap_or_else(|| self.values_in_row(caption, from, field));
        self.doubt_unmarked_choices(&mut values);
        values
    }

    fn values_in_row(&self, caption: &Caption, from: u32, field: &Field) -> Vec<Mention> {
        let own = Span { start: from, end: self.span(caption.cell).end };
        let rest = self.text_after(caption);
        // "In total, 3 of them" gives no total.
        let is_phrase_end =
            !caption.has_colon && from == caption.value_from && rest.trim_start().starts_with([',', ';']);
        let is_counted = field.is_numeric() || field.wants(Shape::Identifier);
        if is_phrase_end && is_counted && !caption.closes_cell {
            return Vec::new();
        }
        // The groups of "1234 5678" are one code only if they fill their text.
        let next = self.later_labels(caption.cell, from).map(|it| it.start).min().filter(|_| field.is_code());
        let text = self.trimmed(own.to(next.unwrap_or(own.end).max(from)), " ");
        let mut values = self.values_in(caption.cell, text, field);
        // The "Invoice" of "Status: Invoice paid" is no label.
        let is_phrase = field.kind == FieldType::Enum
            && caption.has_colon
            && matches!(&values[..], [mention] if mention.span.end == own.end)
            && rest.split_whitespace().nth(2).is_none()
            && !rest.trim_start_matches(':').contains(':');
        let is_cut = !is_phrase && self.cut_at_label(caption.cell, from, &mut values);
        // "VAT (19% on 200.00)   38.00": what shares the label's cell only explains it.
        let is_worded = rest.len() <= REACH && has_letter(rest);
        let is_remark = !caption.has_colon && is_worded && rest.contains(['(', '-', '%']);
        let explains = field.is_numeric() && (is_remark || !is_cut && may_stand_between(rest));
        if !explains && (is_cut || values.is_empty() && !caption.closes_cell) {
            return values;
        }
        for cell in self.right_of(caption.cell) {
            let (span, text) = (self.span(cell), self.text(cell));
            let mut more = self.values_in(cell, span, field);
            let met_label = self.cut_at_label(cell, span.start, &mut more);
            let has_own_words = more.first().is_some_and(|mention| mention.after_words);
            let has_own = !values.is_empty() || rest.contains("___");
            // "5  Order number  6  Date", "1 Employee  2 Department".
            let number = |cell: usize| first_word(self.text(cell)).parse::<u8>().ok().map(u16::from);
            let own = number(caption.cell).or_else(|| number(self.previous_in_line(caption.cell)?));
            let has_label = text.contains(' ') && !caption.opens_cell
                || self.next_in_line(cell).is_some_and(|it| self.may_be_label(it));
            let numbers_next = own.is_some_and(|own| number(cell) == Some(own + 1)) && has_label;
            if numbers_next || has_own_words && (has_own || self.may_be_label(cell)) {
                break;
            }
            let is_filler = !has_word(text)
                || joins_range(text)
                || (field.is_numeric() && !met_label && may_stand_between(text));
            let ends_row = met_label || (more.is_empty() && !is_filler);
            values.append(&mut more);
            if ends_row {
                break;
            }
        }
        values
    }

    /// Where labels stand one space apart over as many values, that of one: "Order no. Date" over "A-12 3 May 2026".
    pub fn value_in_order(&self, label: Span) -> Option<Span> {
        let (cell, line) = (self.cell_of(label), self.line_at(label));
        let is_labels = self.is_alone(cell)
            && self.span(cell).len() <= REACH
            && !self.has_digit(cell)
            && !self.text(cell).contains(':');
        let under = self.lines_after(line).next().filter(|it| is_labels && self.cells_of(*it).len() == 1)?;
        let row = Some(self.line(under)).filter(|it| it.len() <= REACH)?;
        let tokens = self.reader.scan(self.slice(row));
        let mut values = Vec::from_iter(list_items(self.slice(row), ' '));
        values.dedup_by(|next, last| {
            let is_one = tokens.iter().any(|it| it.range.start < last.end && next.start < it.range.end);
            last.end = if is_one { next.end } else { last.end };
            is_one
        });
        let values = Vec::from_iter(values.into_iter().map(|it| row.narrow(it)));
        // Over two such rows, the labels head a table.
        let is_alike = |it: usize| {
            count_words(self.line_text(it)) == count_words(self.slice(row))
                && self.line_text(it).split(' ').all(has_digit)
        };
        // A label starts with a known phrase, or with a capital outside one.
        let opens = |word: &Span| match self.terms_in(cell).find(|term| term.span.overlaps(*word)) {
            Some(term) => {
                term.span.start >= word.start
                    && (opens_upper(self.slice(*word)) || opens_lower(self.text(cell)))
            }
            None => opens_upper(self.slice(*word)),
        };
        let words = Vec::from_iter(self.placed_words(self.span(cell)).map(|it| it.0));
        let labels = Vec::from_iter(words.chunk_by(|_, next| !opens(next)));
        // In "Total Savings", a capital may start no label.
        let is_plain = |label: &&[Span]| label.len() > 1 && opens_lower(self.slice(label[1]));
        let is_known = |label: &&[Span]| self.terms_in(cell).any(|term| term.span.overlaps(label[0]));
        let is_row = values.len() > 1
            && (labels.len() > 2 || labels.iter().any(is_plain) || labels.iter().all(is_known))
            && values.len() == labels.len()
            && !self.lines_after(under).take(1).any(is_alike);
        let own =
            labels.iter().position(|it| it[0].start == label.start && it[it.len() - 1].overlaps(label))?;
        (is_row && values.iter().all(|it| has_digit(self.slice(*it)))).then(|| values[own])
    }

    /// Drops the values that stand behind another label of the cell, and says whether there is one.
    pub fn cut_at_label(&self, cell: usize, from: u32, values: &mut Vec<Mention>) -> bool {
        // A typed value is no word, so a sure label needs no colon here.
        let is_sure = |term: &Term<&Entry>| term.span.len() > 2 && term.entry.is_sure_label();
        let later = self.captions_from(cell, from).filter(|it| it.span.start >= from);
        let sure = later.map(|it| self.terms_of(it)).filter(|it| it.iter().any(is_sure)).map(|it| it[0].span);
        let opening = self.colon_labels(Span { start: from, end: from + 1 }).map(|run| run.span);
        let is_no_value = |span: &Span| !values.iter().any(|mention| mention.span.overlaps(*span));
        let labels = self.later_labels(cell, from).chain(sure).chain(opening).filter(is_no_value);
        let Some(limit) = labels.map(|label| label.start).min() else { return false };
        values.retain(|mention| mention.span.start < limit);
        true
    }
}

/// Whether text that holds no amount may stand between a label and its amount: a rate, a date, a currency.
fn may_stand_between(text: &str) -> bool {
    text.len() <= REACH && count_letters(text) <= if has_digit(text) { 12 } else { 3 }
}
