//! Labels that a heading or a column's header completes.

use super::Cover;
use crate::caption::Caption;
use crate::judge::Wanted;
use crate::lexicon::Head;
use crate::sheet::{Labelness, Sheet};
use crate::slot::is_typed;
use fieldwright_core::fact::LayoutFact;
use fieldwright_core::vocabulary::Fit;
use fieldwright_core::{Candidate, Field};

/// A title stands within this many lines of the top.
const TITLE_LINES: usize = 6;

/// A bare "Date" or "No." under a heading that names the field.
pub(super) fn under_headings<'s>(sheet: &'s Sheet, field: &Field) -> impl Iterator<Item = &'s Caption> {
    let wanted = Wanted::field(field);
    let bare = sheet.captions.iter().take(512).filter(move |caption| {
        let is_head = |term: &crate::caption::Term| term.entry.head == Some(wanted.head);
        matches!(wanted.head, Head::Date | Head::Identifier)
            && caption.opens_cell
            && caption.unknown == 0
            && sheet.terms_of(caption).iter().all(is_head)
    });
    let names_field = move |cell: usize| {
        let cover = sheet.cover(sheet.cell(cell).span, field);
        let is_title = sheet.captions_in(cell).first().is_some_and(|title| {
            sheet.closes_cell(title)
                && sheet
                    .judge(title, wanted)
                    .is_some_and(|verdict| verdict.fit <= Fit::Usual && verdict.is_exact())
        });
        is_title || sheet.completes(Cover::default(), cover, field) && cover.named != 0
    };
    let is_about_document = field.meaning.owner.is_none()
        && field.meaning.concept.is_none_or(|concept| Some(concept) == sheet.lexicon.known.invoice_number);
    let found: Vec<&Caption> = bare
        .filter(|caption| {
            let line = sheet.line_of(caption.cell);
            let over = sheet.above(caption.cell, sheet.cell(caption.cell).bounds, 1.6);
            let alone_over = line
                .checked_sub(1)
                .map(|line| sheet.cells_of(line))
                .filter(|cells| cells.len() == 1)
                .map(|cells| cells.start);
            let has_no_value = |cell: &usize| sheet.next_in_line(*cell).is_none();
            let near = over
                .into_iter()
                .chain(alone_over)
                .filter(|cell| has_no_value(cell) && !sheet.is_header_row(line));
            // A bare "No." near the top is the number of whatever the title names.
            let is_whole = sheet.closes_cell(caption)
                || caption.has_colon
                || !sheet
                    .document
                    .slice(sheet.rest_of(caption))
                    .trim_start_matches(['.', ' '])
                    .contains([' ', ',']);
            let takes_title =
                wanted.head == Head::Identifier
                    && is_about_document
                    && is_whole
                    && line < 3 * TITLE_LINES
                    && sheet.lexicon.known.invoice_number.is_some_and(|concept| {
                        sheet.terms_of(caption)[0].entry.concept_fit(concept).is_some()
                    });
            let titles = (0..line.min(TITLE_LINES))
                .filter(|_| takes_title)
                .flat_map(|line| sheet.cells_of(line).take(4))
                .filter(|cell| sheet.labelness(*cell) != Labelness::Sure);
            !sheet.heads_items(line) && near.chain(titles).any(names_field)
        })
        .collect();
    found.into_iter()
}

/// The cells whose row label and column header name the field together.
pub(crate) fn crossings(sheet: &Sheet, field: &Field) -> Vec<Candidate> {
    let mut found = Vec::new();
    for run in sheet
        .runs_for(field.id)
        .take(64)
        .filter(|run| run.opens_cell && !run.has_colon && sheet.closes_cell(run))
    {
        let row = sheet.cover(run.span, field);
        for cell in sheet.right_of(run.cell).into_iter().filter(|_| row.named != 0) {
            let span = sheet.cell(cell).span;
            let header = sheet
                .header_over(cell, sheet.cell(cell).bounds)
                .map(|header| sheet.cover(sheet.cell(header).span, field));
            let all = sheet.lexicon.senses.names[field.id.index()].all;
            let is_named = |header: Cover| {
                let both = row.with(header);
                header.named != 0 && header.named != all && sheet.completes(row, header, field)
                    || (if sheet.lexicon.senses.names[field.id.index()].has_unit {
                        header.has_unit
                    } else {
                        header.described > 0
                    }) && row.unexplained + header.unexplained == 0
                        && !both.is_about_other
                        && both.named.count_ones() + 1 >= all.count_ones()
            };
            if !header.is_some_and(is_named) {
                continue;
            }
            let facts = vec![LayoutFact::RowAndColumn.into()];
            found.extend(match is_typed(field) {
                true => {
                    sheet.hits(cell, span, field).into_iter().next().map(|hit| hit.candidate(field, facts))
                }
                false => {
                    Some(Candidate::new(field.id, sheet.reader.read(sheet.text(cell), field), span, facts))
                }
            });
        }
    }
    found
}
