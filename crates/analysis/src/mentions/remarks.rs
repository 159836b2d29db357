//! Tells a label's amount from those that only comment on it: "£120.00 (incl. £20.00 VAT)".

use super::{Mention, Mentions, REACH};
use crate::prelude::*;

pub fn leaves_bracket_open(text: &str) -> bool {
    text.rfind(['(', '[']) > text.rfind([')', ']'])
}

impl Mentions<'_> {
    /// Drops the numbers of a row that stand in a remark, if another does not.
    pub fn drop_remarks(&self, values: &mut Vec<Mention>) {
        values.retain(|mention| !self.is_base_of_rate(mention));
        let first = values.iter().find(|mention| values.len() > 1 && !self.is_in_brackets(mention));
        let Some(first) = first.cloned() else { return };
        let is_amount = self.looks_like_money(&first);
        values.retain(|mention| {
            let follows = is_amount && mention.span.start > first.span.start;
            // Brackets round a figure in a column of its own make it negative.
            let restates = self.slice(mention.span).starts_with('(')
                && (mention.cell == first.cell || self.differ_in_currency(&first, mention));
            !(self.is_in_brackets(mention) || follows && (restates || self.is_part_of(&first, mention)))
        });
    }

    /// Drops what only explains an answer, "Pending, filed 2 May", and what it replaces: "$299, now $249".
    pub fn drop_asides(&self, from: u32, values: &mut Vec<Mention>) {
        let Some(first) = values.first() else { return };
        let lead = self.between(from.max(self.span(first.cell).start), first.span.start);
        let answers = |list| self.phrases(list).opens(lead.trim_start_matches([':', ' ']));
        // The 112 of "7th of 112".
        let is_whole = has_digit(lead)
            && count_words(lead.trim_matches([':', ' '])) == 2
            && self.vocabulary.has(&[OfWords], last_word(lead.trim_end()));
        if answers(Placeholders) || answers(NoneWords) || is_whole {
            values.clear();
        } else if let [old, new] = &mut values[..]
            && self.phrases(NowWords).is_all_of(self.gap(old.span, new.span))
        {
            new.after_words = false;
            values.remove(0);
        }
    }

    /// Whether a number is one part of several in its cell: "2 x 8 GB", "2 adults, 1 child", "10 → 15".
    pub fn is_one_part(&self, first: &Mention, second: &Mention) -> bool {
        let gap = self.gap(first.span, second.span).trim();
        let is_counted = gap.starts_with(char::is_alphabetic) && gap.ends_with([',', '+']);
        first.cell == second.cell && (is_counted || matches!(gap, "x" | "×" | "+" | "→" | "->"))
    }

    /// Whether two amounts stand as those of a table's row do, with no words or dashes between and in one currency.
    pub fn are_in_row(&self, one: &Mention, other: &Mention) -> bool {
        let gap = self.gap(one.span, other.span);
        let has_words = gap.split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() > 1);
        let is_parted = has_words || gap.contains(['-', '–', '/', '+', ',', ';']);
        !(one.cell == other.cell && is_parted || self.differ_in_currency(one, other))
    }

    /// "$ 165 39": a form printed the point, and its text has lost it.
    pub fn may_have_lost_its_point(&self, mention: &Mention) -> bool {
        let tail = self.tail_of(mention.span);
        let is_end = |rest: &str| {
            rest.is_empty() || rest.len() <= 4 && self.reader.currency(rest.trim_start()).is_some()
        };
        matches!(tail.as_bytes(), [b' ', b'0'..=b'9', b'0'..=b'9', ..])
            && is_end(&tail[3..])
            && !self.is_priced(mention)
    }

    /// "20% on 80.00".
    fn is_base_of_rate(&self, mention: &Mention) -> bool {
        let link = last_bytes(self.between(0, mention.span.start), 12).rsplit_once('%').map(|(_, link)| link);
        link.is_some_and(|link| !link.contains('\n') && self.phrases(BaseWords).is_all_of(link))
    }

    fn is_in_brackets(&self, mention: &Mention) -> bool {
        let after = first_bytes(self.tail_of(mention.span), REACH);
        let lead = last_bytes(self.lead_of(mention.span), REACH);
        // A "(12)" that fills its cell is a figure of the row, while a "(1)" is a note.
        let is_figure = lead.trim_end() == "(" && after.trim_start() == ")" && mention.span.len() > 1;
        leaves_bracket_open(lead) && after.contains([')', ']']) && !is_figure
    }

    /// "£120.00 including £20.00 VAT".
    fn is_part_of(&self, whole: &Mention, part: &Mention) -> bool {
        whole.cell == part.cell && self.phrases(IncludingWords).is_in(self.gap(whole.span, part.span))
    }

    fn differ_in_currency(&self, one: &Mention, other: &Mention) -> bool {
        // A dollar that the document does not settle still differs from a euro.
        let currency = |mark: &str| self.reader.currency(mark).map(Some).or((mark == "$").then_some(None));
        matches!([one, other].map(|it| currency(self.mark_of(it))), [Some(one), Some(other)] if one != other)
    }
}
