//! Finds free text beside or below a label, where the type cannot tell a value from a neighbouring label.

use fieldwright_analysis::captions::Caption;
use fieldwright_analysis::layout::{TIGHT, count_letters, count_small_words, flush};
use fieldwright_analysis::pairs::Partner;
use fieldwright_analysis::sentences::is_running;
use fieldwright_analysis::tables::{Content, Table};
use fieldwright_core::vocabulary::{Fit, List, Shape};
use fieldwright_core::{Candidate, Fact, Field, Span};

use super::Search;
use super::choices::answer;
use crate::facts::*;
use crate::matching::phrases::LabelMatch;

pub(crate) fn find(search: &Search, field: &Field, caption: &Caption, fit: &LabelMatch) -> Vec<Candidate> {
    if field.meaning.shape == Some(Shape::Party) && search.is_stray_to(caption) {
        return Vec::new();
    }
    if let Some(boxes) = search.boxes_at(caption) {
        let read = |span: &Span| (*span, search.reader.read(search.slice(*span), field));
        let ticked = boxes.ticked.iter().filter(|_| boxes.is_clear).map(read).collect();
        return Vec::from_iter(answer(field, ticked, fit.facts_with(boxes.stance(caption))));
    }
    let places = places(search, caption, fit, field.meaning.shape != Some(Shape::Address));
    let candidates = places.into_iter().filter_map(|(cell, span, more)| {
        let span = own_share(search, caption, fit, span);
        // Any subject may stand before "uptime is".
        let before = if more.contains(&AFTER_COPULA) { fit.before.min(1) } else { fit.before };
        let mut facts = LabelMatch { before, ..*fit }.facts_with(more);
        let line = search.line_of(cell);
        let is_header = |table: &Table| {
            table.header.contains(&line)
                && table.columns.len() > 2
                && table.holding(Content::Number).count() > 1
        };
        let is_doubted = facts.contains(&AFTER_COLON) || facts.contains(&LOOKS_LIKE_LABEL);
        let is_under = facts.contains(&BELOW_LABEL) && !caption.has_colon;
        let may_be_heading = is_under && (search.is_alone(caption.cell) || fit.fit >= Fit::Described);
        let text = search.slice(span);
        facts.extend(Fact::holding([
            (!is_doubted && search.tables_at(line).any(is_header), LOOKS_LIKE_LABEL),
            (may_be_heading && field.meaning.shape.is_none(), UNDER_HEADING),
            (
                is_under && (is_running(text) || text.ends_with('.') && count_small_words(text) > 1),
                OPENS_SECTION,
            ),
        ]));
        match field.meaning.shape {
            Some(Shape::Address) => search.address_at(field, cell, span, facts),
            // A name that only resembles the field's does not make an amount or a time its text.
            _ if fit.fit > Fit::Usual && search.is_one_token(span) => None,
            _ => candidate(search, field, span, facts),
        }
    });
    candidates.collect()
}

fn candidate(search: &Search, field: &Field, span: Span, mut facts: Vec<Fact>) -> Option<Candidate> {
    let (cell, text) = (search.cell_of(span), search.slice(span));
    if matches!(field.meaning.shape, Some(Shape::Party | Shape::Person)) && !search.may_be_name(span) {
        // "Sold to: 100744" has the name under the account's number.
        let under =
            search.under(cell, TIGHT).filter(|under| count_letters(text) == 0 && search.is_free(*under));
        if let Some(name) = under.map(|under| search.span(under)).filter(|name| search.may_be_name(*name)) {
            return candidate(search, field, name, facts);
        }
        facts.push(NOT_SHAPED_LIKE_NAME);
    }
    let (_, last) = text.rsplit_once(' ').unwrap_or_default();
    let ends_in_joint = last.len() > 1 && search.vocabulary.has(&[List::AndWords, List::OfWords], last);
    let is_unfinished =
        (text.ends_with(['&', '/', '-']) || ends_in_joint) && span.end == search.span(cell).end;
    let place = search.extent(cell, span);
    // Under a hanging indent, a line in lower case goes on from the value.
    let hangs = |next: usize| {
        flush(place, search.bounds(next))
            && search.is_alone(next)
            && search.text(next).starts_with(char::is_lowercase)
    };
    let is_indented = facts.contains(&AFTER_COLON)
        && text.contains(' ')
        && span.start > search.line(search.line_of(cell)).start;
    let next = search.below(cell, place, TIGHT).filter(|next| is_unfinished || is_indented && hangs(*next));
    let Some(next) = next.filter(|next| search.is_free(*next)) else {
        let span = search.trimmed(span, ",;/- ");
        return (!span.is_empty()).then(|| search.propose(field, span, facts));
    };
    let joined = search.reader.read(&format!("{text} {}", search.text(next)), field);
    Some(Candidate::new(field.id, joined, span, facts).also_at(&[search.span(next)]))
}

/// Under "Client / Code", the part of "Oak Row / OR1" that belongs to the label found.
fn own_share(search: &Search, caption: &Caption, matched: &LabelMatch, span: Span) -> Span {
    let (label, value) = (search.slice(caption.span), search.slice(span));
    let parts = value.split_once(" / ").filter(|(_, second)| !second.contains(" / "));
    match label.find(" / ").zip(parts) {
        Some((slash, (first, _))) if matched.span.start < caption.span.start + slash as u32 => {
            span.narrow(0..first.len())
        }
        Some((_, (_, second))) => span.narrow(value.len() - second.len()..value.len()),
        None => span,
    }
}

/// Where the text of a matched label may stand.
pub(super) fn places(search: &Search, label: &Caption, fit: &LabelMatch, takes_name: bool) -> Vec<Partner> {
    let runs_on = match search.closes_cell(label) {
        true => fit.fit == Fit::Cue || !label.has_colon && fit.after > 0,
        false => !label.has_colon,
    };
    if runs_on { Vec::from_iter(search.run_on(label, fit.span)) } else { search.partners(label, takes_name) }
}
