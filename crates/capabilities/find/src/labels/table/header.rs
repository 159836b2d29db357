//! Recognises a table's header, and matches its columns to a list's members.

use fieldwright_analysis::captions::{Caption, Labelness, MOST_COLUMNS};
use fieldwright_analysis::layout::drop_between;
use fieldwright_core::document::Rect;
use fieldwright_core::vocabulary::{ConceptRole, Fit};
use fieldwright_core::{Field, Span};

use crate::labels::Search;
use crate::matching::phrases::LabelTarget;
use crate::matching::words::Cover;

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
    pub fn at(search: &Search, line: usize, members: &[&Field]) -> Option<Self> {
        if !search.holds_only_labels(line) {
            return None;
        }
        let mut columns: Vec<Column> = Vec::new();
        let mut add_line = |line: usize| {
            search
                .cells_of(line)
                .flat_map(|cell| split(search, cell))
                .for_each(|column| merge(&mut columns, column))
        };
        add_line(line);
        let is_close = |upper: usize, lower: usize| {
            let first = |line: usize| search.cell(search.cells_of(line).start).bounds;
            search.document.lines[upper].page == search.document.lines[lower].page
                && drop_between(first(upper), first(lower)) < 0.7
        };
        let is_wrapped = |other: usize| {
            let is_styled =
                |cell: usize| search.cell(cell).bold && search.cell(search.cells_of(line).start).bold;
            let mut cells = search.cells_of(other);
            let is_label = |cell: usize| search.is_header_word(cell) || is_styled(cell);
            let labels = cells.clone().filter(|cell| is_label(*cell)).count();
            search.holds_only_labels(other)
                && 2 * labels > cells.len() - usize::from(cells.len() > 2)
                && cells.all(|cell| search.text(cell).len() <= 32 && !search.text(cell).ends_with(':'))
        };
        let mut start = line;
        while start > line.saturating_sub(2)
            && is_close(start - 1, start)
            && is_wrapped(start - 1)
            && search.cells_of(start - 1).len() > 1
        {
            start -= 1;
            add_line(start);
        }
        let mut end = line + 1;
        while end < search.document.lines.len().min(line + 5) && is_close(end - 1, end) && is_wrapped(end) {
            add_line(end);
            end += 1;
        }
        if columns.len() < 2 || columns.len() > MOST_COLUMNS {
            return None;
        }
        columns.sort_by(|one, other| one.bounds.left.total_cmp(&other.bounds.left));
        let ranked: Vec<Vec<(Rank, usize)>> =
            members.iter().map(|member| rank(search, &columns, member)).collect();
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
            search.contract.plays(member, ConceptRole::RowAmount) && *column == Some(1)
        });
        let may_head_items = matched == 1
            && if header.width() == 2 {
                heads_amount && search.cells_of(line).all(|cell| search.labelness(cell) != Labelness::Sure)
            } else {
                search.is_header_row(line)
            };
        (matched >= members.len().min(2) && matched > 0 || may_head_items).then(|| {
            header.guess_columns(search, members);
            header
        })
    }

    /// Gives the wordiest free column to an item's description, and the last to its amount.
    fn guess_columns(&mut self, search: &Search, members: &[&Field]) {
        let mut letters = vec![0; self.width()];
        let lines = search.on_page(self.end - 1, self.end..search.document.lines.len()).take(5);
        for cell in lines.flat_map(|line| search.cells_of(line).take(MOST_COLUMNS)) {
            letters[self.column_of(search.cell(cell).bounds, true)] +=
                search.text(cell).chars().filter(|letter| letter.is_alphabetic()).count();
        }
        let wordiest = (0..self.width())
            .rev()
            .max_by_key(|column| letters[*column])
            .filter(|column| letters[*column] > 3 && !self.heads_amounts(search, *column));
        let last = Some(self.width() - 1).filter(|_| self.columns_of_members.iter().flatten().count() > 1);
        for (concept, column) in [
            (search.vocabulary.playing(ConceptRole::RowText), wordiest),
            (
                search.vocabulary.playing(ConceptRole::RowAmount),
                last.filter(|last| self.columns[*last].captions.is_empty()),
            ),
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

    fn heads_amounts(&self, search: &Search, column: usize) -> bool {
        let mut terms = self.columns[column].captions.iter().flat_map(|caption| search.terms_of(caption));
        terms.any(|term| {
            search
                .vocabulary
                .playing(ConceptRole::Tax)
                .is_some_and(|tax| term.entry.concept_fit(tax).is_some())
        })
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

fn rank(search: &Search, columns: &[Column], member: &Field) -> Vec<(Rank, usize)> {
    let is_line_total = search.contract.plays(member, ConceptRole::RowAmount);
    let is_price = is_line_total || search.contract.plays(member, ConceptRole::RowPrice);
    // "VAT" over "rate" or "amount" heads the tax.
    let heads_tax =
        |column: &Column| {
            let tax = search
                .vocabulary
                .playing(ConceptRole::Tax)
                .map(|tax| LabelTarget::concept(search.vocabulary, tax));
            column.captions.first().zip(tax).is_some_and(|(first, tax)| {
                search.judge(first, tax).is_some_and(|matched| matched.is_exact())
            })
        };
    let ranks = columns.iter().enumerate().filter(|(_, column)| !is_price || !heads_tax(column)).filter_map(
        |(at, column)| {
            let matches = column
                .captions
                .iter()
                .filter_map(|caption| search.judge(caption, LabelTarget::field(member)));
            let by_phrase = matches
                .filter(|matched| matched.fit != Fit::Cue)
                .map(|matched| (matched.fit, matched.before + matched.after));
            let cover = column.spans.iter().map(|span| search.cover(*span, member)).reduce(Cover::with);
            let by_words = cover.and_then(|cover| search.column_fit(cover, member));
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
fn split(search: &Search, cell: usize) -> Vec<Column> {
    let whole = || {
        vec![Column {
            bounds: search.cell(cell).bounds,
            captions: search.captions_in(cell).to_vec(),
            spans: vec![search.cell(cell).span],
        }]
    };
    let [caption] = search.captions_in(cell) else { return whole() };
    let terms = search.terms_of(caption);
    let role = |at: usize| {
        use ConceptRole::{RowAmount, RowCount, RowDetail, RowPrice, RowText, RowUnit, Tax};
        let sure = || {
            terms[at].entry.concepts.iter().filter(|(_, fit)| *fit < Fit::Vague).map(|(concept, _)| *concept)
        };
        let roles = [RowCount, RowText, RowPrice, RowAmount, Tax, RowDetail, RowUnit];
        roles.into_iter().find_map(|role| sure().find(|concept| search.vocabulary.plays(*concept, role)))
    };
    // "Qty Price" is two columns; "Item price", "Price total" and "VAT amount" are one each.
    let is_boundary = |at: usize| {
        let one_space = search
            .document
            .slice(Span { start: terms[at - 1].span.end, end: terms[at].span.start })
            .trim_matches('.')
            == " ";
        let (left, right) = (role(at - 1), role(at));
        let qualifies = match left {
            _ if left == search.vocabulary.playing(ConceptRole::RowText)
                || left == search.vocabulary.playing(ConceptRole::RowUnit) =>
            {
                right != search.vocabulary.playing(ConceptRole::RowCount)
            }
            _ if left == search.vocabulary.playing(ConceptRole::RowCount)
                || left == search.vocabulary.playing(ConceptRole::RowPrice) =>
            {
                false
            }
            _ => {
                left == search.vocabulary.playing(ConceptRole::RowAmount)
                    || right == search.vocabulary.playing(ConceptRole::RowAmount)
            }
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
        Column { bounds: search.extent(cell, span), captions: vec![part], spans: vec![span] }
    });
    parts.collect()
}
