//! Who a name, an address or a number belongs to.

mod address;
mod issuer;
mod letterhead;
mod line_kind;
mod names;

use std::cell::OnceCell;

use fieldwright_core::fact::LayoutFact;
use fieldwright_core::vocabulary::{Habitat, Shape};
use fieldwright_core::words::{Words, squeeze};
use fieldwright_core::{Candidate, Field, Value};

use crate::caption::Caption;
use crate::geometry::aligned;
use crate::lexicon::{Entry, Head};
use crate::sheet::{Labelness, Sheet, first_span, has};
use line_kind::Kind;

/// The most lines that a party's block has.
const BLOCK_LINES: usize = 10;
const MOST_HEADINGS: usize = 32;

/// The blocks that a heading such as "Bill to" opens.
#[derive(Debug, Default)]
pub(crate) struct Parties {
    /// Each party's concept, with the cells of its block from the top down.
    blocks: Vec<(usize, Vec<usize>)>,
    /// What kind of line each cell near the head or foot of the document is.
    letterhead: OnceCell<Vec<(usize, Kind)>>,
}

impl Sheet<'_> {
    fn parties(&self) -> &Parties {
        self.parties.get_or_init(|| {
            let headings =
                self.captions.iter().filter_map(|caption| Some((self.party_headed(caption)?, caption)));
            let blocks = headings.take(MOST_HEADINGS).map(|(party, caption)| (party, self.block_of(caption)));
            Parties {
                blocks: self.addressee().into_iter().chain(blocks).collect(),
                letterhead: OnceCell::new(),
            }
        })
    }

    /// The block near the top that greets its reader or states "your" number, as the buyer's.
    fn addressee(&self) -> Option<(usize, Vec<usize>)> {
        let buyer = self.lexicon.known.buyer?;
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
            (self.cell(from).bounds.left - self.cell(*next).bounds.left).abs()
                < 0.5 * self.cell(from).bounds.height()
        };
        let mut cells = (0..self.document.lines.len().min(3 * BLOCK_LINES))
            .flat_map(|line| self.cells_of(line).take(4))
            .filter(is_readers);
        cells.find_map(|cell| {
            let over = std::iter::successors(Some(cell), |cell| {
                self.above(*cell, self.cell(*cell).bounds, 0.8).filter(|over| is_flush(*cell, over))
            });
            let top = over
                .take(5)
                .take_while(|over| {
                    *over == cell
                        || !self.business_in(*over).is_some_and(|name| self.is_sender_line(*over, name))
                })
                .last()?;
            let block = std::iter::successors(Some(top), |cell| {
                self.below(*cell, self.cell(*cell).bounds, 0.8).filter(|under| is_flush(*cell, under))
            });
            let block: Vec<usize> = block.take(7).collect();
            // A shop may be called "Mr Fix", and then says how to reach it.
            let kinds = || block.iter().map(|cell| self.kind_of(*cell, self.cell(*cell).span));
            let is_shop = top == cell
                && (self.business_in(cell).is_some_and(|name| name.has_legal_form)
                    || self.line_of(cell) == 0
                        && kinds().any(|kind| !kind.is_address() && kind != Kind::Text));
            (!is_shop && kinds().any(Kind::is_address) && !self.party_headed_in(top))
                .then_some((buyer, block))
        })
    }

    fn party_headed(&self, caption: &Caption) -> Option<usize> {
        if !caption.opens_cell || caption.unknown > 0 || !(caption.has_colon || self.closes_cell(caption)) {
            return None;
        }
        let terms = self.terms_of(caption);
        if self.is_stray_to(caption) {
            return None;
        }
        let party = terms.iter().find_map(|term| self.party_of(term.entry))?;
        let is_about_party = terms.iter().all(|term| {
            self.party_of(term.entry).is_some()
                || term.entry.is_neutral
                || term.entry.heads_block
                || matches!(term.entry.head, Some(Head::Name | Head::Other))
                || self.is_of_shape(term.entry, Shape::Address)
        });
        is_about_party.then_some(party)
    }

    /// "To" names the buyer at the top of a page; on a payment slip at its foot it names the seller.
    pub(crate) fn is_stray_to(&self, caption: &Caption) -> bool {
        caption.span.len() <= 2 && self.line_of(caption.cell) > 2 * BLOCK_LINES
    }

    fn is_of_shape(&self, entry: &Entry, shape: Shape) -> bool {
        entry
            .concepts
            .iter()
            .any(|(concept, _)| self.contract.vocabulary.concepts[*concept].shape == Some(shape))
    }

    /// The party whose heading is the nearest over a cell, in its column and not far up.
    fn heading_over(&self, cell: usize) -> Option<usize> {
        let (line, bounds) = (
            self.line_of(cell),
            self.left_of(cell)
                .filter(|left| {
                    self.labelness(*left) != Labelness::No && self.labelness(cell) == Labelness::No
                })
                .map_or(self.cell(cell).bounds, |left| self.cell(left).bounds),
        );
        let is_over = |heading: usize| {
            heading < cell
                && line - self.line_of(heading) <= 2 * BLOCK_LINES
                && self.page_of(heading) == self.page_of(cell)
                && self.cell(heading).bounds.shared_width(bounds) > 0.0
        };
        self.parties().blocks.iter().rev().find(|(_, cells)| is_over(cells[0])).map(|(party, _)| *party)
    }

    fn is_in_footer(&self, cell: usize) -> bool {
        let line = self.line_of(cell);
        line > BLOCK_LINES && self.on_page(line, line..self.document.lines.len()).nth(7).is_none()
    }

    fn party_headed_in(&self, cell: usize) -> bool {
        self.captions_in(cell).first().is_some_and(|caption| self.party_headed(caption).is_some())
    }

    fn block_of(&self, heading: &Caption) -> Vec<usize> {
        let bounds = self.cell(heading.cell).bounds;
        let beside = self.right_of(heading.cell).into_iter().next().filter(|cell| {
            let is_near = self.cell(*cell).bounds.left - bounds.right < 14.0 * bounds.height();
            self.closes_cell(heading) && is_near && self.labelness(*cell) == Labelness::No
        });
        let mut cells = vec![heading.cell];
        let mut last = beside.unwrap_or(heading.cell);
        cells.extend(beside);
        while cells.len() <= BLOCK_LINES {
            let reach = if last == heading.cell { 2.2 } else { 0.95 };
            let Some(next) = self.below(last, self.cell(last).bounds, reach) else { break };
            let is_in_column =
                last == heading.cell || aligned(self.cell(last).bounds, self.cell(next).bounds);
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
        let concepts = &self.contract.vocabulary.concepts;
        let is_about_document = |concept: usize| {
            concepts[concept].shape == Some(Shape::Amount)
                || concepts[concept].types.contains(&fieldwright_core::FieldType::Date)
                || [self.lexicon.known.bank, self.lexicon.known.item_description].contains(&Some(concept))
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
    pub(crate) fn owner_of(&self, cell: usize) -> Option<usize> {
        let label = self
            .left_of(cell)
            .filter(|left| self.labelness(*left) != Labelness::No && self.labelness(cell) == Labelness::No);
        let holds =
            |cells: &[usize]| cells.contains(&cell) || label.is_some_and(|label| cells[1..].contains(&label));
        self.parties().blocks.iter().rev().find(|(_, cells)| holds(cells)).map(|(party, _)| *party)
    }

    /// The party whose value a field wants. An address or an account that names none is the issuer's.
    fn wanted_owner(&self, field: &Field) -> Option<usize> {
        let is_issuers = matches!(field.meaning.shape, Some(Shape::Iban | Shape::VatNumber))
            && field.meaning.concept.is_some();
        field.meaning.owner.or(self.lexicon.known.seller.filter(|_| is_issuers))
    }

    /// Adds the fact of whose a party's detail is. `named` is the party that its label names.
    pub(crate) fn settle_owner(&self, field: &Field, named: Option<usize>, candidate: &mut Candidate) {
        let (Some(wanted), Some(span)) = (self.wanted_owner(field), first_span(candidate)) else { return };
        let fact = match named.or_else(|| self.owner_of(self.cell_at(span.start))) {
            Some(owner) if owner == wanted => LayoutFact::OfWantedParty,
            Some(_) => LayoutFact::OfOtherParty,
            None if Some(wanted) == self.lexicon.known.seller => match self.cell_at(span.start) {
                cell if self.is_in_footer(cell) => LayoutFact::IssuersInFooter,
                cell if self.heading_over(cell).is_some_and(|party| party != wanted)
                    && field.meaning.shape != Some(Shape::Iban) =>
                {
                    LayoutFact::UnderOtherPartysHeading
                }
                _ => return,
            },
            None => LayoutFact::OfNoNamedParty,
        };
        candidate.facts.push(fact.into());
    }
}

/// Adds the names and addresses that stand in a letterhead or a party's block, and drops other parties' values.
pub(crate) fn find(sheet: &Sheet, field: &Field, found: &mut Vec<Candidate>) {
    let in_letterhead =
        sheet.contract.concept(field).is_some_and(|concept| concept.places.contains(&Habitat::Letterhead));
    let is_issuers = field.meaning.owner.is_none() || field.meaning.owner == sheet.lexicon.known.seller;
    match field.meaning.shape {
        _ if sheet.is_site_page => {}
        Some(Shape::Party) if in_letterhead => {
            let is_named = |candidate: &&Candidate| {
                has(candidate, LayoutFact::SpecificLabel) && crate::beside::is_clear(candidate)
            };
            let named: Vec<Option<String>> = found.iter().filter(is_named).map(text_of).collect();
            // Under "Supplier", the letterhead can only confirm; it may be the buyer's own.
            found.extend(
                issuer::names(sheet, field)
                    .into_iter()
                    .filter(|name| named.is_empty() || named.contains(&text_of(name))),
            );
        }
        Some(Shape::Address) if in_letterhead => {
            let owner = field.meaning.owner.or(sheet.lexicon.known.seller);
            let blocks = sheet.parties().blocks.iter().filter(|(party, _)| Some(*party) == owner);
            found.extend(blocks.filter_map(|(_, cells)| address::in_block(sheet, field, cells)));
            if is_issuers {
                found.extend(issuer::addresses(sheet, field));
            }
        }
        _ => {}
    }
    let foreign: Vec<String> = found
        .iter()
        .filter(|candidate| has(candidate, LayoutFact::OfOtherParty))
        .filter_map(text_of)
        .collect();
    if !foreign.is_empty() {
        found.retain(|candidate| {
            has(candidate, LayoutFact::OfWantedParty)
                || text_of(candidate).is_none_or(|text| !foreign.contains(&text))
        });
    }
}

fn text_of(candidate: &Candidate) -> Option<String> {
    candidate.reading.value().and_then(Value::as_text).map(squeeze)
}
