//! Recognises a table's header, and matches its columns to a list's members.

use fieldwright_core::document::Rect;
use fieldwright_core::vocabulary::Fit;
use fieldwright_core::{Field, Span};

use crate::caption::Caption;
use crate::geometry::drop_between;
use crate::judge::Wanted;
use crate::loose::Cover;
use crate::sheet::{Labelness, Sheet};

pub(super) const MOST_COLUMNS: usize = 64;

struct Column {
    bounds: Rect,
    /// Its labels: one for each line of the header that it has words on.
    captions: Vec<Caption>,
    spans: Vec<Span>,
}

pub(super) struct Header {
    columns: Vec<Column>,
    /// The line after the header's last.
    pub end: usize,
    /// For each member, the columns that may be its, the likeliest first.
    pub choices: Vec<Vec<usize>>,
    /// For each member, its column.
    pub columns_of_members: Vec<Option<usize>>,
}

impl Header {
    /// The header that `line` is part of, if it names enough of the members.
    pub fn at(sheet: &Sheet, line: usize, members: &[&Field]) -> Option<Self> {
        if !sheet.holds_only_labels(line) {
            return None;
        }
        let mut columns: Vec<Column> = Vec::new();
        let mut add_line = |line: usize| {
            sheet
                .cells_of(line)
                .flat_map(|cell| split(sheet, cell))
                .for_each(|column| merge(&mut columns, column))
        };
        add_line(line);
        let is_close = |upper: usize, lower: usize| {
            let first = |line: usize| sheet.cell(sheet.cells_of(line).start).bounds;
            sheet.document.lines[upper].page == sheet.document.lines[lower].page
                && drop_between(first(upper), first(lower)) < 0.7
        };
        let is_wrapped = |other: usize| {
            let is_styled =
                |cell: usize| sheet.cell(cell).bold && sheet.cell(sheet.cells_of(line).start).bold;
            let mut cells = sheet.cells_of(other);
            let is_label = |cell: usize| sheet.is_header_word(cell) || is_styled(cell);
            let labels = cells.clone().filter(|cell| is_label(*cell)).count();
            sheet.holds_only_labels(other)
                && 2 * labels > cells.len() - usize::from(cells.len() > 2)
                && cells.all(|cell| sheet.text(cell).len() <= 32 && !sheet.text(cell).ends_with(':'))
        };
        let mut start = line;
        while start > line.saturating_sub(2)
            && is_close(start - 1, start)
            && is_wrapped(start - 1)
            && sheet.cells_of(start - 1).len() > 1
        {
            start -= 1;
            add_line(start);
        }
        let mut end = line + 1;
        while end < sheet.document.lines.len().min(line + 5) && is_close(end - 1, end) && is_wrapped(end) {
            add_line(end);
            end += 1;
        }
        if columns.len() < 2 || columns.len() > MOST_COLUMNS {
            return None;
        }
        columns.sort_by(|one, other| one.bounds.left.total_cmp(&other.bounds.left));
        let ranked: Vec<Vec<(Rank, usize)>> =
            members.iter().map(|member| rank(sheet, &columns, member)).collect();
        let mut offers: Vec<(Rank, usize, usize)> = ranked
            .iter()
            .enumerate()
            .flat_map(|(member, columns)| columns.iter().map(move |(rank, column)| (*rank, member, *column)))
            .collect();
        offers.sort_unstable();
        let mut columns_of_members = vec![None; members.len()];
        for (_, member, column) in offers {
            if columns_of_members[member].is_none() && !columns_of_members.contains(&Some(column)) {
                columns_of_members[member] = Some(column);
            }
        }
        let matched = columns_of_members.iter().flatten().count();
        let choices = ranked
            .into_iter()
            .map(|columns| columns.into_iter().map(|(_, column)| column).collect())
            .collect();
        let mut header = Self { columns, end, choices, columns_of_members };
        let heads_amount = members.iter().zip(&header.columns_of_members).any(|(member, column)| {
            member.meaning.concept == sheet.lexicon.known.item_amount && *column == Some(1)
        });
        let may_head_items = matched == 1
            && if header.width() == 2 {
                heads_amount && sheet.cells_of(line).all(|cell| sheet.labelness(cell) != Labelness::Sure)
            } else {
                sheet.is_header_row(line)
            };
        (matched >= members.len().min(2) && matched > 0 || may_head_items).then(|| {
            header.guess_columns(sheet, members);
            header
        })
    }

    /// Gives the wordiest free column to an item's description, and the last to its amount.
    fn guess_columns(&mut self, sheet: &Sheet, members: &[&Field]) {
        let mut letters = vec![0; self.width()];
        let lines = sheet.on_page(self.end - 1, self.end..sheet.document.lines.len()).take(5);
        for cell in lines.flat_map(|line| sheet.cells_of(line).take(MOST_COLUMNS)) {
            letters[self.column_of(sheet.cell(cell).bounds, true)] +=
                sheet.text(cell).chars().filter(|letter| letter.is_alphabetic()).count();
        }
        let wordiest = (0..self.width())
            .rev()
            .max_by_key(|column| letters[*column])
            .filter(|column| letters[*column] > 3 && !self.heads_amounts(sheet, *column));
        let last = Some(self.width() - 1).filter(|_| self.columns_of_members.iter().flatten().count() > 1);
        let known = &sheet.lexicon.known;
        for (concept, column) in [
            (known.item_description, wordiest),
            (known.item_amount, last.filter(|last| self.columns[*last].captions.is_empty())),
        ] {
            let member = members.iter().position(|member| member.meaning.concept == concept);
            if let Some(member) = member.filter(|member| {
                self.columns_of_members[*member].is_none() && !self.columns_of_members.contains(&column)
            }) {
                self.columns_of_members[member] = column;
                self.choices[member].extend(column);
            }
        }
    }

    fn heads_amounts(&self, sheet: &Sheet, column: usize) -> bool {
        let mut terms = self.columns[column].captions.iter().flat_map(|caption| sheet.terms_of(caption));
        terms.any(|term| sheet.lexicon.known.tax.is_some_and(|tax| term.entry.concept_fit(tax).is_some()))
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    pub fn bounds(&self, column: usize) -> Rect {
        self.columns[column].bounds
    }

    /// The column that a box belongs to: the one it shares the most width with, else the nearest.
    pub fn column_of(&self, bounds: Rect, is_text: bool) -> usize {
        let shared = |column: &usize| self.bounds(*column).shared_width(bounds);
        let best = (0..self.width())
            .reduce(|best, column| if shared(&column) > shared(&best) { column } else { best })
            .unwrap_or(0);
        // Text starts at its column's left edge, however far it runs.
        let starts = (0..self.width())
            .find(|column| (self.bounds(*column).left - bounds.left).abs() < 0.5 * bounds.height());
        starts.filter(|_| is_text).unwrap_or(best)
    }
}

/// Lower is better: the label's fit, its extra words, then the place of the column.
type Rank = (Fit, u8, usize);

fn rank(sheet: &Sheet, columns: &[Column], member: &Field) -> Vec<(Rank, usize)> {
    let is_line_total = member.meaning.concept == sheet.lexicon.known.item_amount;
    let is_price = is_line_total || member.meaning.concept == sheet.lexicon.known.unit_price;
    // "VAT" over "rate" or "amount" heads the tax.
    let heads_tax = |column: &Column| {
        let tax = sheet.lexicon.known.tax.map(|tax| Wanted::concept(sheet, tax));
        column
            .captions
            .first()
            .zip(tax)
            .is_some_and(|(first, tax)| sheet.judge(first, tax).is_some_and(|verdict| verdict.is_exact()))
    };
    let ranks = columns.iter().enumerate().filter(|(_, column)| !is_price || !heads_tax(column)).filter_map(
        |(at, column)| {
            let verdicts =
                column.captions.iter().filter_map(|caption| sheet.judge(caption, Wanted::field(member)));
            let by_phrase = verdicts
                .filter(|verdict| verdict.fit != Fit::Cue)
                .map(|verdict| (verdict.fit, verdict.before + verdict.after));
            let cover = column.spans.iter().map(|span| sheet.cover(*span, member)).reduce(Cover::with);
            let by_words = cover.and_then(|cover| sheet.column_fit(cover, member));
            let (fit, extra) = by_phrase.chain(by_words).min()?;
            Some(((fit, extra, if is_line_total { columns.len() - at } else { at }), at))
        },
    );
    let mut ranks: Vec<(Rank, usize)> = ranks.filter(|((_, extra, _), _)| *extra <= 3).collect();
    ranks.sort_unstable();
    ranks
}

fn merge(columns: &mut Vec<Column>, column: Column) {
    match columns.iter_mut().take(MOST_COLUMNS).find(|known| known.bounds.shared_width(column.bounds) > 0.0) {
        Some(known) => {
            known.bounds = known.bounds.union(column.bounds);
            known.captions.extend(column.captions);
            known.spans.extend(column.spans);
        }
        None => columns.push(column),
    }
}

/// A cell's columns: several where the labels of neighbouring columns stand one space apart.
fn split(sheet: &Sheet, cell: usize) -> Vec<Column> {
    let whole = || {
        vec![Column {
            bounds: sheet.cell(cell).bounds,
            captions: sheet.captions_in(cell).to_vec(),
            spans: vec![sheet.cell(cell).span],
        }]
    };
    let [caption] = sheet.captions_in(cell) else { return whole() };
    let terms = sheet.terms_of(caption);
    let known = &sheet.lexicon.known;
    let role = |at: usize| {
        let roles = [
            known.quantity,
            known.item_description,
            known.unit_price,
            known.item_amount,
            known.tax,
            known.item_position,
            known.item_code,
            known.item_unit,
        ];
        roles
            .into_iter()
            .flatten()
            .find(|concept| terms[at].entry.concept_fit(*concept).is_some_and(|fit| fit < Fit::Vague))
    };
    // "Qty Price" is two columns; "Item price", "Price total" and "VAT amount" are one each.
    let is_boundary = |at: usize| {
        let one_space = sheet
            .document
            .slice(Span { start: terms[at - 1].span.end, end: terms[at].span.start })
            .trim_matches('.')
            == " ";
        let (left, right) = (role(at - 1), role(at));
        let qualifies = match left {
            _ if left == known.item_description || left == known.item_unit => right != known.quantity,
            _ if left == known.quantity || left == known.unit_price => false,
            _ => left == known.item_amount || right == known.item_amount,
        };
        one_space && left.is_some() && right.is_some() && left != right && !qualifies
    };
    let mut starts: Vec<usize> = (1..terms.len().min(MOST_COLUMNS)).filter(|at| is_boundary(*at)).collect();
    if starts.is_empty() {
        return whole();
    }
    starts.insert(0, 0);
    let ends = starts.iter().skip(1).copied().chain([terms.len()]);
    let parts = starts.iter().zip(ends).map(|(start, end)| {
        let span = Span {
            start: terms[*start].span.start,
            end: if end == terms.len() { caption.span.end } else { terms[end - 1].span.end },
        };
        let part = Caption {
            span,
            terms: caption.terms.start + *start as u32..caption.terms.start + end as u32,
            unknown: terms[end - 1].unknown_before,
            ..caption.clone()
        };
        Column { bounds: sheet.extent(cell, span), captions: vec![part], spans: vec![span] }
    });
    parts.collect()
}
