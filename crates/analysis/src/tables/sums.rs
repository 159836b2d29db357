//! Tells items from sums, by arithmetic and by layout. Words alone make no sum.

use fieldwright_core::vocabulary::{ConceptRole, Fit};
use rust_decimal::Decimal;

use super::body::BLOCK_GAP;
use super::cells::letters;
use super::{Content, Origin, Row, RowRole, Table, Tables};
use crate::captions::Head;

/// A row of fewer columns looks the same as a total with its label.
const TELLING_WIDTH: usize = 3;
/// A label this many heights to the right of the items' text stands apart from them.
const FAR_INDENT: f32 = 4.0;

/// What a row's words say of it, the weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SumLabel {
    /// "Total protein", "Parts total".
    WithOtherWords,
    Tax,
    Plain,
    /// "Opening balance".
    Carried,
}

/// The sums of a column since the last sum, and since the top.
#[derive(Clone, Copy, Default)]
struct Running {
    block: Decimal,
    all: Decimal,
}

impl Tables<'_> {
    pub(super) fn mark_sums(&self, table: &Table, rows: &mut [Row], keys: &[usize], text: Option<usize>) {
        let is_summed = |at: &&usize| {
            table.columns[**at].content == Content::Number
                && table.columns[**at].role != Some(ConceptRole::RowBalance)
        };
        let summed: Vec<usize> = keys.iter().rev().filter(is_summed).take(TELLING_WIDTH).copied().collect();
        let valued: Vec<usize> = (0..rows.len()).filter(|at| rows[*at].role == RowRole::Item).collect();
        let labels: Vec<Option<SumLabel>> =
            valued.iter().map(|at| self.sum_label(&rows[*at]).filter(|_| !summed.is_empty())).collect();
        let mut running = vec![Running::default(); summed.len()];
        // The items so far; how many of them the last sum closed; the rows since then that are not like them.
        let (mut items, mut closed, mut doubted) = (Vec::<usize>::new(), None, Vec::new());
        let (mut is_final, mut widest_gap) = (false, 0.0_f32);
        for (index, &at) in valued.iter().enumerate() {
            let (row, label) = (&rows[at], labels[index]);
            let numbers: Vec<Option<Decimal>> =
                summed.iter().map(|column| self.number_in(row, *column)).collect();
            let equal = |sum: fn(&Running) -> Decimal| {
                numbers.iter().zip(&running).any(|(number, so_far)| {
                    number.is_some_and(|number| !number.is_zero() && number == sum(so_far))
                })
            };
            let (adds_block, adds_all) = (equal(|sums| sums.block), equal(|sums| sums.all));
            let usual = items.iter().rev().take(TELLING_WIDTH).map(|item| rows[*item].filled()).min();
            let is_sparse = usual.is_some_and(|usual| row.filled() < usual);
            let is_telling = !is_sparse && row.filled() >= TELLING_WIDTH;
            let has_text = text.is_none_or(|text| row.holds(text, Content::Text));
            let is_dated = row.pieces.iter().any(|piece| {
                piece.content == Content::Date && table.columns[piece.column].content == Content::Date
            });
            let since_item = &rows[items
                .last()
                .copied()
                .filter(|_| table.origin == Origin::Aligned && closed.is_none())
                .unwrap_or(at)..=at];
            let gap = since_item.windows(2).map(|pair| pair[1].gap_under(&pair[0])).fold(0.0, f32::max);
            let is_under_heading = at > 0 && rows[at - 1].role == RowRole::Heading;
            let is_set_off = items.len() > 1 && gap > widest_gap + BLOCK_GAP;
            let is_before_sum =
                labels.get(index + 1).is_some_and(|next| *next > Some(SumLabel::WithOtherWords));
            let is_after_sum = closed == Some(items.len()) && !items.is_empty();
            let is_styled = self.cell(row.pieces[0].cell).bold
                && items.last().is_some_and(|item| !self.cell(rows[*item].pieces[0].cell).bold);
            let is_only_balance = numbers.iter().all(Option::is_none)
                && row.pieces.iter().any(|piece| {
                    piece.content == Content::Number
                        && table.columns[piece.column].role == Some(ConceptRole::RowBalance)
                })
                && !row
                    .pieces
                    .iter()
                    .any(|piece| summed.contains(&piece.column) && piece.content == Content::Text);
            let is_bare = !has_text
                && !is_dated
                && row.pieces.iter().all(|piece| piece.content != Content::Text)
                && items.last().is_some_and(|item| text.is_some_and(|text| rows[*item].has(text)));
            let (is_believed, adds_up) = (table.origin == Origin::Declared, adds_block || adds_all);
            let opens_group = is_under_heading && rows[0].role == RowRole::Heading;
            let is_lone_figure =
                is_bare && row.filled() == 1 && table.origin == Origin::Aligned && !is_under_heading;
            let is_at_foot = index + 1 == valued.len() || is_before_sum;
            let is_sum = match label {
                // "Balance brought forward", with or without a date.
                Some(SumLabel::Carried) => true,
                _ if is_only_balance && (!is_believed || label.is_some()) => true,
                // A payment to a company called Total.
                _ if is_dated && !is_sparse => false,
                // "Net pay 2,528.60", a blank line under the deductions.
                _ if is_set_off && !is_telling && !opens_group => true,
                Some(_) if adds_up => items.len() > 1 || label > Some(SumLabel::WithOtherWords) || is_sparse,
                Some(SumLabel::Plain) if !is_believed => !items.is_empty() || row.filled() < TELLING_WIDTH,
                Some(SumLabel::Plain) => {
                    is_sparse && is_at_foot || is_styled || !is_telling && (is_before_sum || is_after_sum)
                }
                // "VAT" leads to a total, while a pay slip's "Tax" is one of its deductions.
                Some(SumLabel::Tax) => {
                    !is_telling && !items.is_empty() && (is_before_sum || is_sparse && !is_believed)
                }
                // "Total weight" lacks cells that the items have, and "Total protein" does not.
                Some(SumLabel::WithOtherWords) => is_sparse && (!is_believed || is_before_sum) || is_styled,
                None if !is_sparse => false,
                None => {
                    is_bare && adds_up
                        || is_lone_figure
                        || is_set_off
                        || self.stands_apart(table, row, &rows[items[0]], text)
                }
            };
            if is_sum {
                // The rows between two sums are items after all, if the second adds them up.
                if adds_block
                    && label.is_some()
                    && !is_final
                    && (doubted.len() > 1
                        || doubted
                            .first()
                            .is_some_and(|only: &usize| rows[only - 1].role == RowRole::Heading))
                {
                    doubted.iter().for_each(|at| rows[*at].role = RowRole::Item);
                    items.append(&mut doubted);
                }
                doubted.clear();
                is_final |= table.origin == Origin::Aligned
                    && !items.is_empty()
                    && (label == Some(SumLabel::Tax)
                        || is_after_sum && label == Some(SumLabel::Plain) && adds_all);
                closed = Some(items.len()).filter(|_| !items.is_empty());
                running.iter_mut().for_each(|sums| sums.block = Decimal::ZERO);
                rows[at].role = RowRole::Sum;
                continue;
            }
            for (sums, number) in running.iter_mut().zip(numbers.into_iter().map(Option::unwrap_or_default)) {
                (sums.block, sums.all) = (sums.block.saturating_add(number), sums.all.saturating_add(number));
            }
            let fits = row.pieces.iter().all(|piece| {
                piece.content != Content::Text || table.columns[piece.column].content != Content::Number
            });
            let resumes = match table.origin {
                Origin::Aligned => is_telling && has_text && fits && !is_final,
                Origin::Declared => !is_sparse,
                Origin::Repeated => true,
            };
            if is_after_sum && !resumes {
                doubted.push(at);
                rows[at].role = RowRole::Sum;
            } else {
                widest_gap = if items.is_empty() { 0.0 } else { widest_gap.max(gap) };
                items.push(at);
            }
        }
    }

    /// Whether a row's label stands among the numbers, or far to the right of the items' text.
    fn stands_apart(&self, table: &Table, row: &Row, item: &Row, text: Option<usize>) -> bool {
        let own_left = text
            .and_then(|text| item.pieces(text).next())
            .map(|piece| self.extent(piece.cell, piece.span).left);
        let mut labels = row.pieces.iter().filter(|piece| piece.content == Content::Text).peekable();
        labels.peek().is_some()
            && labels.all(|label| {
                let bounds = self.extent(label.cell, label.span);
                let is_indented =
                    own_left.is_some_and(|left| bounds.left - left > FAR_INDENT * bounds.height());
                table.columns[label.column].content == Content::Number
                    || is_indented && table.origin == Origin::Aligned
            })
    }

    pub(super) fn sum_label(&self, row: &Row) -> Option<SumLabel> {
        let texts = row
            .pieces
            .iter()
            .filter(|piece| piece.content != Content::Mark && letters(self.document.slice(piece.span)) > 2);
        let has_other_text = texts.clone().filter(|piece| piece.content == Content::Text).count() > 1;
        let labels = texts.filter_map(|piece| {
            let caption =
                self.captions_in(piece.cell).iter().find(|caption| caption.span.overlaps(piece.span))?;
            let terms = self.terms_of(caption);
            let fit = |at: usize, role| {
                let concepts = terms[at]
                    .entry
                    .concepts
                    .iter()
                    .filter(|(concept, _)| self.vocabulary.plays(*concept, role));
                concepts.map(|(_, fit)| *fit).min().filter(|fit| *fit < Fit::Vague)
            };
            if caption.unknown <= 3
                && (0..terms.len()).any(|at| fit(at, ConceptRole::Carried) == Some(Fit::Specific))
            {
                return Some(SumLabel::Carried);
            }
            let at = (0..terms.len()).find(|at| fit(*at, ConceptRole::Sum).is_some())?;
            let is_explained = |at: usize| {
                fit(at, ConceptRole::Sum).is_some()
                    || terms[at].entry.is_neutral
                    || terms[at].entry.names_document
                    || terms[at].entry.head == Some(Head::Amount)
            };
            let is_exact = (caption.unknown == 0 || caption.is_distanced && caption.unknown <= 3)
                && (0..terms.len()).all(is_explained);
            let opens = caption.span.start <= piece.span.start + 3;
            match () {
                () if !opens || caption.unknown > 3 || terms[at].unknown_before > 1 && !is_exact => None,
                () if fit(at, ConceptRole::Tax).is_some() && at == 0 && terms[0].unknown_before == 0 => {
                    Some(SumLabel::Tax)
                }
                () if is_exact && !has_other_text => Some(SumLabel::Plain),
                () => Some(SumLabel::WithOtherWords),
            }
        });
        labels.max()
    }
}
