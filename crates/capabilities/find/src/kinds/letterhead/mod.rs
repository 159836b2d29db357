//! Letters, bills and statements name their issuer in blocks at the head and the foot, with no label.

pub(crate) mod address_parts;
mod bodies;
mod facts;
mod issuer;
mod orders;

use crate::labels::Search;
use crate::labels::beside::is_clear;
use crate::labels::owners::{text_of, wanted_owner};
use crate::prelude::*;
use facts::*;

/// How many lines make the head of the first page, and the foot of the first and the last.
const HEAD_LINES: usize = 24;
const FOOT_LINES: usize = 12;
/// How many of the first lines are the very top.
pub(super) const TOP_LINES: usize = 9;

/// Adds the names and addresses that stand in a letterhead or a party's block.
pub(crate) fn propose(search: &Search, field: &Field, found: &mut Vec<Candidate>) {
    let in_letterhead = search.contract.stands(field, UsualPlace::Letterhead);
    let is_buyer = search.plays(field, Recipient);
    let is_party = is_buyer || in_letterhead;
    match field.meaning.shape {
        _ if search.is_site_page || found.iter().any(|it| it.has(NAME_MAY_END_ELSEWHERE)) => {}
        Some(Shape::Party) if is_party && orders::is_purchase_order(search) => {
            orders::propose(&Letterhead::new(search), field, found)
        }
        Some(Shape::Party) if is_buyer => {
            let head = (!found.iter().any(is_clear)).then(|| Letterhead::new(search));
            found.extend(head.iter().flat_map(|head| addressees(head, field, |_| true)));
        }
        Some(Shape::Party) if is_party => {
            let is_named = |candidate: &&Candidate| candidate.has(SPECIFIC_LABEL) && is_clear(candidate);
            let named: Vec<Option<String>> = found.iter().filter(is_named).map(text_of).collect();
            // Under "Supplier", the letterhead can only confirm; it may be the buyer's own.
            let names = issuer::names(&Letterhead::new(search), field).into_iter();
            found.extend(names.filter(|name| named.is_empty() || named.contains(&text_of(name))));
        }
        Some(Shape::Address) if in_letterhead => {
            found.extend(addresses_of(search, field, field.meaning.owner.or(search.playing(Issuer))))
        }
        Some(Shape::VatNumber) if !found.is_empty() => {
            mark_issuers_number(&Letterhead::new(search), field, found)
        }
        // A body's own name may pass for a label of the address under it.
        None | Some(Shape::Party)
            if found.iter().all(|it| it.has_any(&[UNDER_HEADING, RUNS_ON_FROM_LABEL])) =>
        {
            let Some(name) = bodies::find(search, field) else { return };
            found.iter_mut().for_each(|it| it.facts.push(UNDER_THE_BODYS_HEAD));
            found.push(name);
        }
        _ => {}
    }
}

/// Of two tax numbers that name no party, the issuer's stands in the first block, with the ways to reach it.
fn mark_issuers_number(head: &Letterhead, field: &Field, found: &mut [Candidate]) {
    let wants_issuers = wanted_owner(head.contract, field) == head.playing(Issuer);
    let names =
        head.cells.iter().take_while(|it| !matches!(it.1, LineKind::Address { .. } | LineKind::Registration));
    let first = names.map(|it| it.0).find(|it| head.names_company(*it)).filter(|_| wants_issuers);
    let block = Vec::from_iter(
        first.into_iter().flat_map(|it| head.block_under(it)).take_while(|it| !head.names_company(it.0)),
    );
    let is_reachable = block.iter().any(|(_, kind)| *kind == LineKind::Contact);
    let is_in_block = |span: Span| block.iter().any(|(cell, _)| *cell == head.cell_of(span));
    for number in
        found.iter_mut().filter(|it| it.first_span().is_some_and(is_in_block) && !it.has(OF_OTHER_PARTY))
    {
        number.note([(true, FIRST_IN_LETTERHEAD), (is_reachable, WITH_CONTACT_DETAILS)]);
    }
}

/// Those in a party's blocks, and the issuer's in the letterhead.
fn addresses_of(search: &Search, field: &Field, owner: Option<usize>) -> Vec<Candidate> {
    let blocks = search.party_blocks().iter().filter(|(party, _)| Some(*party) == owner);
    let mut found = Vec::from_iter(blocks.filter_map(|(_, cells)| in_block(search, field, cells)));
    if owner == search.playing(Issuer) {
        found.extend(issuer::addresses(&Letterhead::new(search), field));
    }
    found
}

/// The names to which a letter may be addressed: under the sender's line, or in a block with a form of address. Of a
/// bill's two blocks, it is the one that does not say how to reach it.
fn addressees(head: &Letterhead, field: &Field, may_be: impl Fn(&Candidate) -> bool) -> Vec<Candidate> {
    let (recipient, end) = (head.playing(Recipient), head.first_page().start + HEAD_LINES);
    let fact = |name: &Candidate| {
        let cell = Some(head.cell_of(name.first_span()?)).filter(|it| head.line_of(*it) < end)?;
        match head.owner_of(cell) {
            _ if !name.has(OVER_ADDRESS) || head.phrases(FormsOfAddress).is_all_of(head.text(cell)) => None,
            None if name.has(UNDER_RETURN_ADDRESS) => Some(ADDRESSED),
            None => (head.is_bill() && name.has(BARE_ADDRESS_BLOCK) && name.has(FIRST_IN_BLOCK))
                .then_some(IN_OTHER_BLOCK),
            owner => (owner == recipient).then_some(ADDRESSED),
        }
    };
    // "Ms Ada Quill" over "Tern Bank" only receives the bank's post.
    let is_contact = |name: &Candidate| {
        let cell = head.cell_of(name.first_span().unwrap_or_default());
        head.phrases(FormsOfAddress).opens(head.text(cell))
            && head.block_under(cell).next().is_some_and(|(under, kind)| !head.opens_address(under, kind))
    };
    let names = issuer::names(head, field).into_iter().filter(|name| !is_contact(name) && may_be(name));
    // What speaks for or against a name as the issuer's says nothing of it as the recipient's.
    let mut names = Vec::from_iter(names.filter_map(|mut name| {
        name.facts = vec![fact(&name)?];
        Some(name)
    }));
    names.sort_by_key(|name| !name.has(ADDRESSED));
    names.iter_mut().skip(1).for_each(|name| name.facts.push(BEHIND_THE_ADDRESSEE));
    names
}

/// The address in the block under a party's heading.
fn in_block(search: &Search, field: &Field, cells: &[usize]) -> Option<Candidate> {
    let mut lines = cells.iter().copied().filter(|cell| !search.is_label(*cell));
    let first = lines.find(|cell| search.opens_address(*cell, search.kind_of_cell(*cell)))?;
    let facts = vec![Fact::USUAL_LABEL, OF_WANTED_PARTY];
    Some(search.address_from(first, search.span(first)).candidate(search, field, facts))
}

pub(super) struct Letterhead<'a> {
    search: &'a Search<'a>,
    /// The cells of the head and the foot, in order, each with its kind.
    cells: Rc<Vec<(usize, LineKind)>>,
}

fieldwright_analysis::stands_on!(Letterhead.search: Search);

impl<'a> Letterhead<'a> {
    fn new(search: &'a Search<'a>) -> Self {
        let mut letterhead = Self { search, cells: Rc::default() };
        letterhead.cells = search.memo.get_or_init(|| letterhead.find_cells());
        letterhead
    }

    fn find_cells(&self) -> Vec<(usize, LineKind)> {
        let count = self.line_count();
        let first_page = self.first_page();
        let head = first_page.start..first_page.end.min(first_page.start + HEAD_LINES);
        let foot = first_page.end.saturating_sub(FOOT_LINES).max(head.end)..first_page.end;
        let lines = head.chain(foot).chain(count.saturating_sub(FOOT_LINES).max(first_page.end)..count);
        let cells = lines.flat_map(|line| self.cells_of(line).take(8));
        cells.map(|cell| (cell, self.kind_of(cell, self.before_details(cell, self.span(cell))))).collect()
    }

    /// The lines of the first page; in a mail, of the first page that holds a total.
    pub(super) fn first_page(&self) -> Range<usize> {
        let lines = &self.document.lines;
        let part = || self.document.part_at(self.figures_as(Total).next_back()?.span);
        let from = (self.document.parts.len() > 1).then(part).flatten().map_or(0, |part| part.span.start);
        let start = lines.partition_point(|line| line.span.start < from);
        start..lines.get(start).map_or(start, |first| lines.partition_point(|line| line.page <= first.page))
    }

    fn is_at_top(&self, cell: usize) -> bool {
        self.line_of(cell) < self.first_page().start + TOP_LINES
    }

    /// Other letters may be from either party.
    pub(super) fn is_bill(&self) -> bool {
        self.contract.planned().any(|it| self.plays(it, Sum))
    }

    pub(super) fn known_kind(&self, cell: usize) -> LineKind {
        let listed = self.cells.binary_search_by_key(&cell, |(cell, _)| *cell).map(|at| self.cells[at].1);
        listed.unwrap_or_else(|_| self.kind_of_cell(cell))
    }

    pub(super) fn block_under(&self, cell: usize) -> impl Iterator<Item = (usize, LineKind)> {
        self.all_under(cell, NEXT_LINE).take(9).map(|cell| (cell, self.known_kind(cell)))
    }

    pub(super) fn has_contact_details(&self, cell: usize) -> bool {
        let is_company =
            |under| self.business_in(under).is_some_and(|name| name.has_legal_form && !name.is_tail);
        let is_another = |under| self.line_of(under) > self.line_of(cell) + 2 && is_company(under);
        let mut own =
            self.block_under(cell).take_while(|(it, kind)| *kind != LineKind::Text || !is_another(*it));
        // The second firm at the head of a bill is mostly the recipient, whose tax number is printed too.
        let is_second = || {
            let mut earlier = self.cells.iter().map(|it| it.0).take_while(|it| *it < cell);
            let is_apart = |it: usize| is_company(it) && self.block_under(it).all(|(under, _)| under != cell);
            self.is_at_top(cell) && earlier.any(is_apart)
        };
        // "Tern Ltd, registered in England" at the foot.
        let is_registered = |name: Business| {
            name.has_legal_form
                && self.lead_of(name.span).is_empty()
                && self.phrases(RegisteredWords).is_in(self.tail_of(name.span))
        };
        own.any(|(_, kind)| kind == LineKind::Contact || kind == LineKind::Registration && !is_second())
            || !self.is_at_top(cell) && self.business_in(cell).is_some_and(is_registered)
    }

    pub(super) fn is_anothers_block(&self, cell: usize) -> bool {
        self.owner_of(cell).is_some_and(|owner| !self.vocabulary.plays(owner, Issuer))
    }

    /// The facts that a name and an address share: where its block stands, and what else is in it.
    pub(super) fn place_facts(&self, cell: usize, last_cell: usize) -> Vec<(bool, Fact)> {
        let (line, page) = (self.line_of(cell), self.first_page());
        // In the block under a one-line sender, a letter names its recipient.
        let is_under_sender = || self.all_over(cell, 3.0).take(4).any(|over| self.sender_in(over).is_some());
        vec![
            (self.is_at_top(cell), AT_TOP),
            (self.has_contact_details(last_cell), WITH_CONTACT_DETAILS),
            (line < page.start + HEAD_LINES && is_under_sender(), UNDER_RETURN_ADDRESS),
            (self.is_anothers_block(cell), OF_OTHER_PARTY),
        ]
    }
}
