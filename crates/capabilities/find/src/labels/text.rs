//! Finds free text beside or below a label, where the type cannot tell a value from a neighbouring label.

use fieldwright_analysis::captions::{Caption, Labelness};
use fieldwright_analysis::pairs::Partner;
use fieldwright_core::vocabulary::{Fit, Shape};
use fieldwright_core::{Candidate, Fact, Field, Span};

use super::Search;
use super::choices::answer;
use crate::facts::*;
use crate::matching::phrases::LabelMatch;

pub(crate) fn find(
    search: &Search,
    field: &Field,
    caption: &Caption,
    matched: &LabelMatch,
) -> Vec<Candidate> {
    if field.meaning.shape == Some(Shape::Party) && search.is_stray_to(caption) {
        return Vec::new();
    }
    if let Some(boxes) = search.boxes_at(caption) {
        let read = |span: &Span| (*span, search.reader.read(search.document.slice(*span), field));
        let ticked = boxes.ticked.iter().filter(|_| boxes.is_clear).map(read).collect();
        return answer(field, ticked, matched.facts().into_iter().chain(boxes.stance(caption)).collect())
            .into_iter()
            .collect();
    }
    let places = places(search, caption, matched, field.meaning.shape != Some(Shape::Address));
    let candidates = places.into_iter().filter_map(|(cell, span, more)| {
        let span = own_share(search, caption, matched, span);
        let facts = matched.facts().into_iter().chain(more).collect();
        match field.meaning.shape {
            Some(Shape::Address) => search.address_at(field, cell, span, facts),
            // A name that only resembles the field's does not make an amount or a time its text.
            _ if matched.fit > Fit::Usual && search.is_one_token(span) => None,
            _ => candidate(search, field, cell, span, facts),
        }
    });
    candidates.collect()
}

fn candidate(
    search: &Search,
    field: &Field,
    cell: usize,
    span: Span,
    mut facts: Vec<Fact>,
) -> Option<Candidate> {
    let text = search.document.slice(span);
    if matches!(field.meaning.shape, Some(Shape::Party | Shape::Person)) && !search.may_be_name(span) {
        // "Sold to: 100744" has the name under the account's number.
        let under = search
            .below(cell, search.cell(cell).bounds, 0.7)
            .filter(|under| search.labelness(*under) == Labelness::No && !search.has_label_at_left(*under));
        if let Some(under) = under.filter(|under| {
            !text.contains(char::is_alphabetic) && search.may_be_name(search.cell(*under).span)
        }) {
            return candidate(search, field, under, search.cell(under).span, facts);
        }
        facts.push(NOT_SHAPED_LIKE_NAME);
    }
    let is_unfinished = text.ends_with(['&', '/', '-']) && span.end == search.cell(cell).span.end;
    let wrapped = search.below(cell, search.extent(cell, span), 0.7).filter(|next| {
        is_unfinished && search.labelness(*next) == Labelness::No && !search.has_label_at_left(*next)
    });
    let Some(next) = wrapped else {
        let span = search.trimmed(span, |letter| matches!(letter, ',' | ';' | '/' | '-' | ' '));
        let text = search.document.slice(span);
        return (!text.is_empty())
            .then(|| Candidate::new(field.id, search.reader.read(text, field), span, facts));
    };
    let mut joined = Candidate::new(
        field.id,
        search.reader.read(&format!("{text} {}", search.text(next)), field),
        span,
        facts,
    );
    joined.evidence.push(search.cell(next).span.into());
    Some(joined)
}

/// Under "Client / Code", the part of "Oak Row / OR1" that belongs to the label found.
fn own_share(search: &Search, caption: &Caption, matched: &LabelMatch, span: Span) -> Span {
    let (label, value) = (search.document.slice(caption.span), search.document.slice(span));
    match (label.find(" / "), value.split_once(" / ")) {
        (Some(slash), Some((first, second))) if !second.contains(" / ") => {
            match matched.span.start < caption.span.start + slash as u32 {
                true => span.narrow(0..first.len()),
                false => span.narrow(value.len() - second.len()..value.len()),
            }
        }
        _ => span,
    }
}

/// Where the text of a matched label may stand.
pub(super) fn places(
    search: &Search,
    caption: &Caption,
    matched: &LabelMatch,
    takes_name: bool,
) -> Vec<Partner> {
    let runs_on = match search.closes_cell(caption) {
        true => matched.fit == Fit::Cue || !caption.has_colon && matched.after > 0,
        false => !caption.has_colon,
    };
    if runs_on {
        search.run_on(caption, matched.span).into_iter().collect()
    } else {
        search.partners(caption, takes_name)
    }
}
