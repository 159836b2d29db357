//! The blocks of the parties to a document, and whose block a cell is in.

use fieldwright_core::FieldType;
use fieldwright_core::vocabulary::{ConceptRole, Shape};
use fieldwright_core::words::Words;

use super::Pairs;
use crate::captions::{BLOCK_LINES, Caption};
use crate::layout::{TIGHT, aligned};
use crate::mentions::LineKind;

const MOST_HEADINGS: usize = 32;

impl Pairs<'_> {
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
        let buyer = self.vocabulary.playing(ConceptRole::Recipient)?;
        let mut words = Words::default();
        let is_readers = |cell: &usize| {
            let opening = &self.text(*cell)[..self.text(*cell).floor_char_boundary(24)];
            let is_greeted = !opening.starts_with(|first: char| first.is_ascii_digit()) && {
                words.clear();
                words.append(opening, 0);
                self.name_word(&words, 0).is_some_and(|(_, word)| word.addresses_reader)
            };
            let is_owned = |caption: &Caption| {
                caption.owner() == Some(buyer)
                    && self
                        .terms_of(caption)
                        .iter()
                        .any(|term| self.is_of_shape(term.entry, Shape::VatNumber))
            };
            is_greeted || self.captions_in(*cell).first().is_some_and(is_owned)
        };
        let is_flush = |from: usize, next: &usize| {
            (self.bounds(from).left - self.bounds(*next).left).abs() < 0.5 * self.bounds(from).height()
        };
        let mut cells = (0..self.document.lines.len().min(3 * BLOCK_LINES))
            .flat_map(|line| self.cells_of(line).take(4))
            .filter(is_readers);
        cells.find_map(|cell| {
            let over = std::iter::successors(Some(cell), |cell| {
                self.over(*cell, TIGHT).filter(|over| is_flush(*cell, over))
            });
            let top = over
                .take(5)
                .take_while(|over| {
                    *over == cell
                        || !self.business_in(*over).is_some_and(|name| self.is_sender_line(*over, name))
                })
                .last()?;
            let block = std::iter::successors(Some(top), |cell| {
                self.under(*cell, TIGHT).filter(|under| is_flush(*cell, under))
            });
            let block: Vec<usize> = block.take(7).collect();
            // A shop may be called "Mr Fix", and then says how to reach it.
            let kinds = || block.iter().map(|cell| self.kind_of(*cell, self.span(*cell)));
            let is_shop = top == cell
                && (self.business_in(cell).is_some_and(|name| name.has_legal_form)
                    || self.line_of(cell) == 0
                        && kinds().any(|kind| !kind.is_address() && kind != LineKind::Text));
            (!is_shop && kinds().any(LineKind::is_address) && !self.party_headed_in(top))
                .then_some((buyer, block))
        })
    }

    /// The party whose heading is the nearest over a cell, in its column and not far up.
    pub fn heading_over(&self, cell: usize) -> Option<usize> {
        let (line, bounds) = (
            self.line_of(cell),
            self.left_of(cell)
                .filter(|left| self.may_be_label(*left) && !self.may_be_label(cell))
                .map_or(self.bounds(cell), |left| self.bounds(left)),
        );
        let is_over = |heading: usize| {
            heading < cell
                && line - self.line_of(heading) <= 2 * BLOCK_LINES
                && self.page_of(heading) == self.page_of(cell)
                && self.bounds(heading).shared_width(bounds) > 0.0
        };
        self.party_blocks().iter().rev().find(|(_, cells)| is_over(cells[0])).map(|(party, _)| *party)
    }

    pub fn is_in_footer(&self, cell: usize) -> bool {
        let line = self.line_of(cell);
        line > BLOCK_LINES && self.on_page(line, line..self.document.lines.len()).nth(7).is_none()
    }

    fn block_of(&self, heading: &Caption) -> Vec<usize> {
        let bounds = self.bounds(heading.cell);
        let beside = self.right_of(heading.cell).into_iter().next().filter(|cell| {
            let is_near = self.bounds(*cell).left - bounds.right < 14.0 * bounds.height();
            self.closes_cell(heading) && is_near && !self.may_be_label(*cell)
        });
        let mut cells = vec![heading.cell];
        let mut last = beside.unwrap_or(heading.cell);
        cells.extend(beside);
        while cells.len() <= BLOCK_LINES {
            let reach = if last == heading.cell { 2.2 } else { 0.95 };
            let Some(next) = self.under(last, reach) else { break };
            let is_in_column = last == heading.cell || aligned(self.bounds(last), self.bounds(next));
            if !is_in_column || self.captions_in(next).first().is_some_and(|caption| self.ends_block(caption))
            {
                break;
            }
            cells.push(next);
            last = next;
        }
        cells
    }

    /// Whether a caption is about another party or about the document itself.
    fn ends_block(&self, caption: &Caption) -> bool {
        let concepts = &self.vocabulary.concepts;
        let is_about_document = |concept: usize| {
            concepts[concept].shape == Some(Shape::Amount)
                || concepts[concept].types.contains(&FieldType::Date)
                || self.vocabulary.plays(concept, ConceptRole::ThirdParty)
                || self.vocabulary.plays(concept, ConceptRole::RowText)
        };
        let mut named = self.terms_of(caption).iter().flat_map(|term| &term.entry.concepts);
        let is_document_label = caption.opens_cell
            && caption.unknown == 0
            && named
                .clone()
                .all(|(concept, _)| !concepts[*concept].shape.is_some_and(Shape::is_party_detail));
        self.party_headed(caption).is_some()
            || (is_document_label && named.any(|(concept, _)| is_about_document(*concept)))
    }

    /// The party in whose block a cell stands.
    pub fn owner_of(&self, cell: usize) -> Option<usize> {
        let label = self.left_of(cell).filter(|left| self.may_be_label(*left) && !self.may_be_label(cell));
        let holds =
            |cells: &[usize]| cells.contains(&cell) || label.is_some_and(|label| cells[1..].contains(&label));
        self.party_blocks().iter().rev().find(|(_, cells)| holds(cells)).map(|(party, _)| *party)
    }
}
