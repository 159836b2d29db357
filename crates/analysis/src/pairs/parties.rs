//! The blocks of the parties to a document, and whose block a cell is in.

use super::Pairs;
use super::text::NEAR;
use crate::captions::{BLOCK_LINES, Caption, Head};
use crate::layout::{IN_BLOCK, Layout, OVER_A_BLANK, TIGHT, aligned};
use crate::mentions::LineKind;
use crate::prelude::*;

const MOST_HEADINGS: usize = 32;

impl<'a> Pairs<'a> {
    /// Each party's concept, with the cells of its block from the top down.
    pub fn party_blocks(&self) -> &[(usize, Vec<usize>)] {
        self.party_blocks.get_or_init(|| {
            let headings =
                self.captions().iter().filter_map(|caption| Some((self.party_headed(caption)?, caption)));
            let blocks = headings.take(MOST_HEADINGS).map(|(party, caption)| (party, self.block_of(caption)));
            self.addressee().into_iter().chain(blocks).collect()
        })
    }

    /// The block near the top that greets its reader or states "your" number, as the buyer's.
    fn addressee(&self) -> Option<(usize, Vec<usize>)> {
        let buyer = self.playing(Recipient)?;
        let is_owned = |caption: &Caption| {
            let names_buyer = self.entries_of(caption).any(|it| self.party_of(it) == Some(buyer));
            (caption.owner == Some(buyer) || names_buyer)
                && self.entries_of(caption).any(|it| self.is_of_shape(it, Shape::VatNumber))
        };
        let is_readers = |cell: &usize| {
            self.phrases(FormsOfAddress).opens(first_bytes(self.text(*cell), 24))
                || self.captions_in(*cell).first().is_some_and(is_owned)
        };
        let column = |from: usize, next: fn(&Layout<'a>, usize, f32) -> Option<usize>| {
            successors(Some(from), move |cell| {
                next(self, *cell, TIGHT).filter(|it| self.are_flush(*cell, *it))
            })
        };
        let cells = (0..self.line_count().min(3 * BLOCK_LINES)).flat_map(|line| self.cells_of(line).take(4));
        cells.filter(is_readers).find_map(|cell| {
            let is_own = |over: &usize| *over == cell || self.sender_in(*over).is_none();
            let top = column(cell, Layout::over).take(5).take_while(is_own).last()?;
            let block: Vec<usize> = column(top, Layout::under).take(7).collect();
            // A shop may be called "Mr Fix", and then says how to reach it.
            let kinds = || block.iter().map(|cell| self.kind_of_cell(*cell));
            let has_details = || kinds().any(|kind| !kind.is_address() && kind != LineKind::Text);
            let is_shop =
                top == cell && (self.names_company(cell) || self.line_of(cell) == 0 && has_details());
            (!is_shop && kinds().any(LineKind::is_address) && !self.party_headed_in(top))
                .then_some((buyer, block))
        })
    }

    pub fn is_in_footer(&self, cell: usize) -> bool {
        let line = self.line_of(cell);
        line > BLOCK_LINES && self.lines_after(line).nth(6).is_none()
    }

    fn block_of(&self, heading: &Caption) -> Vec<usize> {
        let bounds = self.bounds(heading.cell);
        let beside = self.right_of(heading.cell).into_iter().next().filter(|cell| {
            let is_near = self.left(*cell) - bounds.right < NEAR * bounds.height();
            heading.closes_cell && is_near && !self.may_be_label(*cell)
        });
        let next = |&last: &usize| {
            let next = self.under(last, if last == heading.cell { OVER_A_BLANK } else { IN_BLOCK })?;
            let is_in_column = last == heading.cell || aligned(self.bounds(last), self.bounds(next));
            (is_in_column && !self.opening(next).is_some_and(|it| self.ends_block(it))).then_some(next)
        };
        let lines = successors(beside.or_else(|| next(&heading.cell)), next);
        [heading.cell].into_iter().chain(lines.take(BLOCK_LINES)).collect()
    }

    /// Whether a caption is about another party or about the document itself.
    fn ends_block(&self, caption: &Caption) -> bool {
        let is_of_document = |(concept, _): (&Concept, Fit)| {
            concept.shape == Some(Shape::Amount)
                || concept.types.contains(&FieldType::Date)
                || [ThirdParty, RowText].iter().any(|it| concept.roles.contains(it))
        };
        let is_detail = self.concepts_of(caption).any(|(it, _)| it.shape.is_some_and(Shape::is_party_detail))
            || self.entries_of(caption).all(|entry| entry.head == Some(Head::Name));
        self.party_headed(caption).is_some()
            || caption.unknown == 0 && !is_detail && self.concepts_of(caption).any(is_of_document)
    }

    /// The party in whose block a cell stands.
    pub fn owner_of(&self, cell: usize) -> Option<usize> {
        let label = self.left_of(cell).filter(|left| self.may_be_label(*left) && !self.may_be_label(cell));
        let holds =
            |cells: &[usize]| cells.contains(&cell) || label.is_some_and(|label| cells[1..].contains(&label));
        self.party_blocks().iter().rev().find(|(_, cells)| holds(cells)).map(|(party, _)| *party)
    }
}
