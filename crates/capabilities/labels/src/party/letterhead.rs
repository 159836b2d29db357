//! The blocks at the head and the foot of a document, and what stands around each.

use fieldwright_core::Span;
use fieldwright_core::fact::LayoutFact;
use fieldwright_core::words::Words;

use super::line_kind::Kind;
use super::names::Business;
use crate::caption::Caption;
use crate::sheet::Sheet;

/// How many lines make the head of the first page, and the foot of the first and the last.
const HEAD_LINES: usize = 24;
const FOOT_LINES: usize = 12;
/// How many of the first lines are the very top.
pub(super) const TOP_LINES: usize = 9;

impl Sheet<'_> {
    /// The cells of the head and the foot, in order, each with its kind.
    pub(super) fn letterhead(&self) -> &[(usize, Kind)] {
        self.parties().letterhead.get_or_init(|| {
            let count = self.document.lines.len();
            let first_page = self.first_page();
            let head = first_page.start..first_page.end.min(first_page.start + HEAD_LINES);
            let foot = first_page.end.saturating_sub(FOOT_LINES).max(head.end)..first_page.end;
            let lines = head.chain(foot).chain(count.saturating_sub(FOOT_LINES).max(first_page.end)..count);
            let cells = lines.flat_map(|line| self.cells_of(line).take(8));
            cells
                .map(|cell| (cell, self.kind_of(cell, self.before_details(cell, self.cell(cell).span))))
                .collect()
        })
    }

    /// The lines of the first page; in a mail, of the first page that holds a total.
    pub(super) fn first_page(&self) -> std::ops::Range<usize> {
        let lines = &self.document.lines;
        let total =
            self.figures_of(self.lexicon.known.total).next_back().filter(|_| self.document.parts.len() > 1);
        let from =
            total.and_then(|total| self.document.part_at(total.span)).map_or(0, |part| part.span.start);
        let start = lines.partition_point(|line| line.span.start < from);
        start..lines.get(start).map_or(start, |first| lines.partition_point(|line| line.page <= first.page))
    }

    pub(super) fn known_kind(&self, cell: usize) -> Kind {
        let listed = self
            .letterhead()
            .binary_search_by_key(&cell, |(cell, _)| *cell)
            .map(|at| self.letterhead()[at].1);
        listed.unwrap_or_else(|_| self.kind_of(cell, self.cell(cell).span))
    }

    pub(super) fn block_under(&self, cell: usize) -> impl Iterator<Item = (usize, Kind)> {
        std::iter::successors(self.line_under(cell), |cell| self.line_under(*cell))
            .take(9)
            .map(|cell| (cell, self.known_kind(cell)))
    }

    pub(super) fn has_contact_details(&self, cell: usize) -> bool {
        let is_own = |(under, kind): &(usize, Kind)| {
            *kind != Kind::Text
                || !self.business_in(*under).is_some_and(|name| {
                    name.has_legal_form && !name.is_tail && self.line_of(*under) > self.line_of(cell) + 2
                })
        };
        self.block_under(cell)
            .take_while(is_own)
            .any(|(_, kind)| matches!(kind, Kind::Contact | Kind::Registration))
    }

    /// Whether a company, tax or account number stands in or just under a cell's line.
    pub(super) fn has_legal_details(&self, cell: usize) -> bool {
        let line = self.line_of(cell);
        let mut captions = self
            .on_page(line, line..self.document.lines.len())
            .take(3)
            .flat_map(|line| self.cells_of(line).take(8))
            .flat_map(|cell| self.captions_in(cell).iter().take(16));
        captions.any(|caption| {
            self.kind_by_caption(&Caption { unknown: 0, ..caption.clone() }, 9) == Some(Kind::Registration)
        })
    }

    pub(super) fn is_in_large_type(&self, cell: usize) -> bool {
        let mut heights: Vec<f32> =
            self.letterhead().iter().map(|(cell, _)| self.cell(*cell).bounds.height()).collect();
        heights.sort_by(f32::total_cmp);
        heights.get(heights.len() / 2).is_some_and(|usual| self.cell(cell).bounds.height() > 1.15 * usual)
    }

    /// Whether a cell stands in the block under a one-line sender, where a letter names its recipient.
    pub(super) fn is_under_return_address(&self, cell: usize) -> bool {
        let over = std::iter::successors(Some(cell), |cell| self.above(*cell, self.cell(*cell).bounds, 3.0))
            .skip(1)
            .take(4);
        over.into_iter()
            .any(|over| self.business_in(over).is_some_and(|name| self.is_sender_line(over, name)))
    }

    pub(super) fn is_sender_line(&self, cell: usize, name: Business) -> bool {
        let has_digit = self.document.slice(name.span).contains(|letter: char| letter.is_ascii_digit());
        let address = self.address_beside(cell, name.span).filter(|_| name.has_legal_form || !has_digit);
        let has_street = |address: Span| {
            self.document
                .slice(address)
                .split([',', '•', '·', '●', '|', '-'])
                .filter(|part| part.contains(|letter: char| letter.is_ascii_digit()))
                .count()
                >= 2
        };
        address.is_some_and(|address| {
            name.has_legal_form
                || has_street(address) && !self.has_street_word(&Words::of(self.document.slice(name.span)))
        })
    }

    /// The facts that a name and an address share: where its block stands, and what else is in it.
    pub(super) fn place_facts(&self, cell: usize, last_cell: usize) -> Vec<(bool, LayoutFact)> {
        let (line, page) = (self.line_of(cell), self.first_page());
        let is_head =
            line < page.start + HEAD_LINES && 2 * (line - page.start) < page.len().max(2 * TOP_LINES);
        vec![
            (line < page.start + TOP_LINES, LayoutFact::AtTop),
            (!is_head, LayoutFact::AtFoot),
            (self.has_contact_details(last_cell), LayoutFact::WithContactDetails),
            (is_head && self.is_under_return_address(cell), LayoutFact::UnderReturnAddress),
            (
                self.owner_of(cell).is_some_and(|owner| Some(owner) != self.lexicon.known.seller),
                LayoutFact::OfOtherParty,
            ),
            (!is_head && self.has_legal_details(cell), LayoutFact::WithLegalDetails),
        ]
    }
}
