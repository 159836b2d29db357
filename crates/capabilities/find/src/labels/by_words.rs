//! Labels that share only words with a field, or that a heading or a column's header completes.

use fieldwright_analysis::captions::{Caption, Entry, Head, Term};
use fieldwright_analysis::layout::{LOOSE, TIGHT, has_digit};
use fieldwright_analysis::mentions::is_typed;
use fieldwright_core::vocabulary::{ConceptRole, Fit};
use fieldwright_core::{Candidate, Field};

use super::Search;
use crate::facts::*;
use crate::matching::phrases::{LabelMatch, LabelTarget};
use crate::matching::words::Cover;

/// A title stands within this many lines of the top.
const TITLE_LINES: usize = 6;

/// A bare "Date" or "No." under a heading that names the field.
fn under_headings<'s>(search: &'s Search, field: &Field) -> impl Iterator<Item = &'s Caption> {
    let wanted = LabelTarget::field(field);
    let bare = search.captions().iter().take(512).filter(move |caption| {
        let is_head = |term: &Term<&Entry>| term.entry.head == Some(wanted.head);
        matches!(wanted.head, Head::Date | Head::Identifier)
            && caption.opens_cell
            && caption.unknown == 0
            && search.terms_of(caption).iter().all(is_head)
    });
    let names_field = move |cell: usize| {
        let cover = search.cover(search.span(cell), field);
        let is_title = search.captions_in(cell).first().is_some_and(|title| {
            search.closes_cell(title)
                && search
                    .judge(title, wanted)
                    .is_some_and(|matched| matched.fit <= Fit::Usual && matched.is_exact())
        });
        is_title || search.completes(Cover::default(), cover, field) && cover.named != 0
    };
    let is_about_document = field.meaning.owner.is_none()
        && field
            .meaning
            .concept
            .is_none_or(|concept| search.vocabulary.plays(concept, ConceptRole::DocumentNumber));
    let found: Vec<&Caption> = bare
        .filter(|caption| {
            let line = search.line_of(caption.cell);
            let over = search.over(caption.cell, LOOSE);
            let alone_over = line
                .checked_sub(1)
                .map(|line| search.cells_of(line))
                .filter(|cells| cells.len() == 1)
                .map(|cells| cells.start);
            let has_no_value = |cell: &usize| search.next_in_line(*cell).is_none();
            let near = over
                .into_iter()
                .chain(alone_over)
                .filter(|cell| has_no_value(cell) && !search.is_header_row(line));
            // A bare "No." near the top is the number of whatever the title names.
            let is_whole = search.closes_cell(caption)
                || caption.has_colon
                || !search.slice(search.rest_of(caption)).trim_start_matches(['.', ' ']).contains([' ', ',']);
            let takes_title = wanted.head == Head::Identifier
                && is_about_document
                && is_whole
                && line < 3 * TITLE_LINES
                && search
                    .vocabulary
                    .playing(ConceptRole::DocumentNumber)
                    .is_some_and(|concept| search.terms_of(caption)[0].entry.concept_fit(concept).is_some());
            let titles = (0..line.min(TITLE_LINES))
                .filter(|_| takes_title)
                .flat_map(|line| search.cells_of(line).take(4))
                .filter(|cell| !search.is_label(*cell));
            !search.heads_items(line) && near.chain(titles).any(names_field)
        })
        .collect();
    found.into_iter()
}

/// The cells whose row label and column header name the field together.
pub(crate) fn crossings(search: &Search, field: &Field) -> Vec<Candidate> {
    let mut found = Vec::new();
    for run in search
        .runs_for(field.id)
        .take(64)
        .filter(|run| run.opens_cell && !run.has_colon && search.closes_cell(run))
    {
        let row = search.cover(run.span, field);
        for cell in search.right_of(run.cell).into_iter().filter(|_| row.named != 0) {
            let span = search.span(cell);
            let header = search
                .header_over(cell, search.bounds(cell))
                .map(|header| search.cover(search.span(header), field));
            let all = search.name_words(field).all;
            let is_named = |header: Cover| {
                let both = row.with(header);
                header.named != 0 && header.named != all && search.completes(row, header, field)
                    || (if search.name_words(field).has_unit {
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
            let facts = vec![ROW_AND_COLUMN];
            found.extend(match is_typed(field) {
                true => search
                    .values_in(cell, span, field)
                    .into_iter()
                    .next()
                    .map(|mention| mention.candidate(field, facts)),
                false => {
                    Some(Candidate::new(field.id, search.reader.read(search.text(cell), field), span, facts))
                }
            });
        }
    }
    found
}

/// The runs that are labels of a field by their words.
pub(crate) fn labels<'s>(search: &'s Search, field: &Field) -> Vec<(&'s Caption, LabelMatch)> {
    let wanted = LabelTarget::field(field);
    let by_words = search.runs_for(field.id).take(64).filter_map(|run| {
        if search.judge(run, wanted).is_some_and(|matched| matched.fit < Fit::Vague && matched.is_exact()) {
            return None;
        }
        let is_in_phrase = !run.has_colon && !search.closes_cell(run);
        let cover = search.cover(run.span, field);
        if is_in_phrase
            && (!is_typed(field) || cover.unexplained > 0 || cover.named != search.name_words(field).all)
        {
            return None;
        }
        let over = || {
            search
                .over(run.cell, TIGHT)
                .filter(|over| !search.is_label(*over) && !has_digit(search.text(*over)))
                .map(|over| search.cover(search.span(over), field))
        };
        let is_wrapped = cover.named != 0
            && cover.unexplained == 0
            && over().is_some_and(|over| search.completes(cover, over, field));
        let fit = if is_wrapped { (Fit::Described, 0) } else { search.loose_fit(cover, run.span, field)? };
        (!search.is_anothers(run, field, fit)).then(|| (run, LabelMatch::by_words(run, fit)))
    });
    by_words
        .chain(under_headings(search, field).map(|run| (run, LabelMatch::by_words(run, (Fit::Partial, 0)))))
        .collect()
}
