//! What one page says about the record that it belongs to.

use crate::captions::{Caption, Entry, Head};
use crate::pairs::Pairs;
use crate::prelude::*;

/// So many lines hold a running header or footer, and so many a first page's title, address and date.
const EDGE_LINES: usize = 8;
const HEAD_LINES: usize = 20;
/// The share of their opening words, in hundredths, that two pages of one form have in common.
const ALIKE: usize = 60;

/// An identifier and its label. Like all text here they are squeezed.
pub(super) struct Number {
    pub label: String,
    pub value: String,
    /// Whether the label names the document: "Contract no."
    is_own: bool,
}

pub(super) struct Sheet {
    pub text: String,
    /// Its last line, if that says when it was printed.
    pub stamp: Option<String>,
    /// Its last line, if that is one code, as a word processor's number for the file is.
    pub file_code: Option<String>,
    /// "Page 2 of 3", or a bare "2" in a corner, which is not named.
    pub page: Option<u16>,
    pub pages: Option<u16>,
    pub is_named: bool,
    pub own_number: Option<Number>,
    first_number: Option<Number>,
    date: Option<String>,
    period: Option<String>,
    issuer: Option<String>,
    address: Option<String>,
    has_title: bool,
    has_total: bool,
    opening: FxHashSet<String>,
}

impl Number {
    pub fn after(pairs: &Pairs, caption: &Caption) -> Option<Self> {
        let is_code =
            |it: &Entry| it.head == Some(Head::Identifier) || pairs.is_of_shape(it, Shape::Identifier);
        let is_numbered = pairs.fit_of_role(caption, DocumentNumber).is_some()
            || pairs.closing_term(caption).is_some_and(|it| is_code(it.entry));
        is_numbered.then(|| Self::coded(pairs, caption))?.map(|(number, _)| number)
    }

    /// The code that is all of a label's value, whatever the label says.
    pub fn under_any(pairs: &Pairs, caption: &Caption) -> Option<Self> {
        Self::coded(pairs, caption).and_then(|(number, is_whole)| is_whole.then_some(number))
    }

    fn coded(pairs: &Pairs, caption: &Caption) -> Option<(Self, bool)> {
        let span = pairs.after_leader(pairs.text_with(caption)?);
        let code = pairs.values_in(pairs.cell_of(span), span, &pairs.lexicon.any_code).first()?.span;
        let is_own = pairs.fit_of_role(caption, DocumentNumber).is_some()
            || pairs.entries_of(caption).any(|it| it.names_document);
        let [label, value] = [caption.span, code].map(|it| squeeze(pairs.slice(it)));
        Some((Self { label, value, is_own }, code == span))
    }

    pub fn changes(old: &Option<Self>, new: &Option<Self>) -> bool {
        matches!((old, new), (Some(old), Some(new)) if old.label == new.label && old.value != new.value)
    }
}

impl Sheet {
    pub fn read(pairs: &Pairs, Range { start, end }: Range<usize>) -> Self {
        let cells = |lines: usize| pairs.cells_in(&(start..end.min(start + lines)));
        let captions = |lines: usize| cells(lines).flat_map(|cell| pairs.captions_in(cell));
        let numbers = |lines: usize| captions(lines).filter_map(|caption| Number::after(pairs, caption));
        let edges = (start..end).filter(|line| *line < start + HEAD_LINES || line + EDGE_LINES >= end);
        let named = edges.flat_map(|line| pairs.cells_of(line)).find_map(|cell| pairs.page_number(cell));
        let mut corners = [end - 1, start].into_iter().flat_map(|line| pairs.cells_of(line).rev());
        let bare = corners.find_map(|cell| pairs.text(cell).trim_matches(['-', '–', ' ']).parse().ok());
        let dates = Vec::from_iter((start..end).take(HEAD_LINES).flat_map(|line| pairs.dates_on(line)));
        let address = cells(HEAD_LINES).find(|cell| pairs.kind_of_cell(*cell).is_address());
        let names_document = |it: &&Caption| pairs.terms_of(it).iter().any(|term| term.entry.names_document);
        let is_title =
            |it: &Caption| it.unknown <= 1 && pairs.title_of(it, start).is_some_and(|it| !it.is_label);
        let words = cells(EDGE_LINES).flat_map(|cell| pairs.text(cell).split(' '));
        let foot = pairs.line_text(end - 1);
        let period = pairs.ranges_among(&dates, |it| it.1).next();
        Self {
            text: cells(end).map(|cell| squeeze(pairs.text(cell))).collect(),
            stamp: (foot.contains(':') && has_digit(foot)).then(|| squeeze(foot)),
            file_code: (count_digits(foot) > 4 && !foot.contains(' ')).then(|| squeeze(foot)),
            page: named.map(|(page, _)| page).or(bare),
            pages: named.and_then(|(_, pages)| pages),
            is_named: named.is_some(),
            own_number: numbers(2 * HEAD_LINES).find(|number| number.is_own),
            first_number: numbers(HEAD_LINES).next(),
            date: dates.first().map(|date| squeeze(pairs.slice(date.1))),
            period: period.map(|[from, to]| squeeze(pairs.between(from.1.start, to.1.end))),
            issuer: cells(1).find(|cell| pairs.names_company(*cell)).map(|cell| squeeze(pairs.text(cell))),
            address: address.map(|cell| squeeze(pairs.text(cell))),
            has_title: captions(HEAD_LINES).filter(names_document).any(is_title),
            has_total: captions(end).any(|caption| pairs.fit_of_role(caption, Total).is_some()),
            opening: words.filter(|word| !has_digit(word)).map(squeeze).collect(),
        }
    }

    pub fn follows(&self, last: &Self) -> bool {
        last.page.is_some_and(|page| self.page == page.checked_add(1) && last.pages != last.page)
    }

    /// Whether it prints the own number of `first`, and neither another number nor that one with another date.
    pub fn cites(&self, first: &Self) -> bool {
        let Some(Number { value, .. }) = &first.own_number else { return false };
        let is_same = |own: &Number| own.value == *value && !self.is_of_other_day_or_issuer(first);
        self.text.contains(value) && self.own_number.as_ref().is_none_or(is_same)
    }

    pub fn opens_like(&self, other: &Self) -> bool {
        let most = self.opening.len().max(other.opening.len());
        self.opening.intersection(&other.opening).count() * 100 >= ALIKE * most
    }

    /// Whether it has another first identifier or period, or another date or issuer over a total of its own.
    pub fn is_filled_anew(&self, first: &Self) -> bool {
        Number::changes(&first.first_number, &self.first_number)
            || first.period.is_some() && first.lacks(&self.period)
            || self.is_of_other_day_or_issuer(first) && self.has_total && first.has_total
    }

    fn is_of_other_day_or_issuer(&self, first: &Self) -> bool {
        first.lacks(&self.date) || self.has_title && first.lacks(&self.issuer)
    }

    /// Counts its title, and the numbers, date and address that it has and `first` has not.
    pub fn signs_of_first_page(&self, first: &Self) -> usize {
        let [own, any] = [&self.own_number, &self.first_number].map(|it| Some(it.as_ref()?.value.clone()));
        let news = [&own, &any, &self.date, &self.address].into_iter().filter(|it| first.lacks(it));
        news.count() + usize::from(self.has_title)
    }

    fn lacks(&self, value: &Option<String>) -> bool {
        value.as_ref().is_some_and(|value| !self.text.contains(value))
    }
}
