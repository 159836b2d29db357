//! How to reach a page's subject: the number or the address that stands under its headline with no label.

use super::sightings::{Spread, place};
use super::view::Page;
use super::{PageFinder, marked};
use crate::prelude::*;

const MOST_CELLS: usize = 200;
const SPREAD: Spread = Spread { beside: 4, near: 8, far: 16, row: 2 };

pub(super) const FINDER: PageFinder = PageFinder {
    applies: |contract, field| {
        let is_detail =
            matches!(field.meaning.shape, Some(Shape::Phone | Shape::Email | Shape::Address | Shape::Url));
        // A number with no label is no fax.
        let is_usual =
            contract.concept(field).is_none_or(|it| !it.keys.is_empty() || !field.wants(Shape::Phone));
        is_detail && is_usual && field.is_string() && field.meaning.owner.is_none()
    },
    description: "text whose class name is the field's, or else the nearest under the headline",
    find: |page, field| {
        let marked = marked::scalars(page, field);
        if marked.is_empty() { unmarked(page, field) } else { marked }
    },
};

fn unmarked(page: &Page, field: &Field) -> Vec<Candidate> {
    let Some(headline) = page.headline.filter(|_| page.is_site_page()) else { return Vec::new() };
    let is_near = |cell: &usize| page.distance_of(page.span(*cell)) <= SPREAD.far;
    let cells = (page.cell_of(headline)..page.document.cells.len()).take(MOST_CELLS).take_while(is_near);
    let is_content = |cell: &usize| !page.is_aside(page.span(*cell)) && !is_running(page.text(*cell));
    // A label before it or right after it says whose number it is, or that it is the fax.
    let is_free = |value: &Mention| {
        let before = page.labels_of(value.span).flat_map(|it| page.terms_of(it));
        let after = page.terms_in(value.cell).filter(|it| {
            (value.span.start..=value.span.end + 2).contains(&it.span.start)
                && !page.has_role(it.span, Role::Link)
        });
        !before.chain(after).any(|term| term.entry.is_sure_label() && !page.has_label(field, term.span))
    };
    let sighting = |cell: usize| {
        let facts = vec![SHAPED, WITHOUT_LABEL];
        if !field.wants(Shape::Address) {
            return Some(
                page.values_of(cell, field).into_iter().next().filter(is_free)?.candidate(field, facts),
            );
        }
        let opens =
            page.opens_address(cell, page.kind_of_cell(cell)) && page.has_street_word(page.text(cell));
        let address = opens.then(|| page.address_from(cell, page.span(cell)));
        Some(address.filter(|it| it.has_postcode)?.candidate(page, field, facts))
    };
    place(page, &SPREAD, cells.filter(is_content).filter_map(sighting).collect())
}
