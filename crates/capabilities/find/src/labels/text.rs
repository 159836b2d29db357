//! Finds free text beside or below a label, where the type cannot tell a value from a neighbouring label.

use fieldwright_analysis::captions::Caption;
use fieldwright_analysis::layout::TIGHT;
use fieldwright_analysis::pairs::Partner;
use fieldwright_core::vocabulary::{Fit, List, Shape};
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
        let read = |span: &Span| (*span, search.reader.read(search.slice(*span), field));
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
    let text = search.slice(span);
    if matches!(field.meaning.shape, Some(Shape::Party | Shape::Person)) && !search.may_be_name(span) {
        // "Sold to: 100744" has the name under the account's number.
        let under = search
            .under(cell, TIGHT)
            .filter(|under| !search.may_be_label(*under) && !search.has_label_at_left(*under));
        if let Some(under) = under
            .filter(|under| !text.contains(char::is_alphabetic) && search.may_be_name(search.span(*under)))
        {
            return candidate(search, field, under, search.span(under), facts);
        }
        facts.push(NOT_SHAPED_LIKE_NAME);
    }
    let ends_in_joint = text.rsplit_once(' ').is_some_and(|(_, last)| {
        last.len() > 1 && search.vocabulary.has(&[List::AndWords, List::OfWords], last)
    });
    let is_unfinished =
        (text.ends_with(['&', '/', '-']) || ends_in_joint) && span.end == search.span(cell).end;
    let wrapped = search
        .below(cell, search.extent(cell, span), TIGHT)
        .filter(|next| is_unfinished && !search.may_be_label(*next) && !search.has_label_at_left(*next));
    let Some(next) = wrapped else {
        let span = search.trimmed(span, |letter| matches!(letter, ',' | ';' | '/' | '-' | ' '));
        let text = search.slice(span);
        return (!text.is_empty())
            .then(|| Candidate::new(field.id, search.reader.read(text, field), span, facts));
    };
    let mut joined = Candidate::new(
        field.id,
        search.reader.read(&format!("{text} {}", search.text(next)), field),
        span,
        facts,
    );
    joined.evidence.push(search.span(next).into());
    Some(joined)
}

/// Under "Client / Code", the part of "Oak Row / OR1" that belongs to the label found.
fn own_share(search: &Search, caption: &Caption, matched: &LabelMatch, span: Span) -> Span {
    let (label, value) = (search.slice(caption.span), search.slice(span));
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
