//! Finds free text beside or below a label, where the type cannot tell a value from a neighbouring label.

use fieldwright_core::fact::LayoutFact;
use fieldwright_core::vocabulary::{Fit, Shape};
use fieldwright_core::{Candidate, Fact, Field, Span};

use crate::caption::Caption;
use crate::judge::Verdict;
use crate::lexicon::Head;
use crate::sheet::{Labelness, Sheet};

/// A value further from its label than this many heights may belong to another block.
const NEAR: f32 = 14.0;
/// How many lines under a heading its "Name:" may stand.
const BLOCK_LINES: usize = 5;

pub(crate) fn find(sheet: &Sheet, field: &Field, caption: &Caption, verdict: &Verdict) -> Vec<Candidate> {
    if field.meaning.shape == Some(Shape::Party) && sheet.is_stray_to(caption) {
        return Vec::new();
    }
    if let Some(boxes) = sheet.boxes_at(caption) {
        let read = |span: &Span| (*span, sheet.reader.read(sheet.document.slice(*span), field));
        let ticked = boxes.ticked.iter().filter(|_| boxes.is_clear).map(read).collect();
        return crate::ticks::answer(field, ticked, boxes.facts(caption, verdict)).into_iter().collect();
    }
    let places = places(sheet, caption, verdict, field.meaning.shape != Some(Shape::Address));
    let candidates = places.into_iter().filter_map(|(cell, span, more)| {
        let span = own_share(sheet, caption, verdict, span);
        let facts = verdict.facts().into_iter().chain(more.into_iter().map(Fact::from)).collect();
        match field.meaning.shape {
            Some(Shape::Address) => sheet.address_at(field, cell, span, facts),
            // A name that only resembles the field's does not make an amount or a time its text.
            _ if verdict.fit > Fit::Usual && sheet.is_one_token(span) => None,
            _ => candidate(sheet, field, cell, span, facts),
        }
    });
    candidates.collect()
}

fn candidate(
    sheet: &Sheet,
    field: &Field,
    cell: usize,
    span: Span,
    mut facts: Vec<Fact>,
) -> Option<Candidate> {
    let text = sheet.document.slice(span);
    if matches!(field.meaning.shape, Some(Shape::Party | Shape::Person)) && !sheet.may_be_name(span) {
        // "Sold to: 100744" has the name under the account's number.
        let under = sheet
            .below(cell, sheet.cell(cell).bounds, 0.7)
            .filter(|under| sheet.labelness(*under) == Labelness::No && !sheet.has_label_at_left(*under));
        if let Some(under) = under
            .filter(|under| !text.contains(char::is_alphabetic) && sheet.may_be_name(sheet.cell(*under).span))
        {
            return candidate(sheet, field, under, sheet.cell(under).span, facts);
        }
        facts.push(LayoutFact::NotShapedLikeName.into());
    }
    let is_unfinished = text.ends_with(['&', '/', '-']) && span.end == sheet.cell(cell).span.end;
    let wrapped = sheet.below(cell, sheet.extent(cell, span), 0.7).filter(|next| {
        is_unfinished && sheet.labelness(*next) == Labelness::No && !sheet.has_label_at_left(*next)
    });
    let Some(next) = wrapped else {
        let span = trimmed(sheet, span, |letter| matches!(letter, ',' | ';' | '/' | '-' | ' '));
        let text = sheet.document.slice(span);
        return (!text.is_empty())
            .then(|| Candidate::new(field.id, sheet.reader.read(text, field), span, facts));
    };
    let mut joined = Candidate::new(
        field.id,
        sheet.reader.read(&format!("{text} {}", sheet.text(next)), field),
        span,
        facts,
    );
    joined.evidence.push(sheet.cell(next).span.into());
    Some(joined)
}

/// Under "Client / Code", the part of "Oak Row / OR1" that belongs to the label found.
fn own_share(sheet: &Sheet, caption: &Caption, verdict: &Verdict, span: Span) -> Span {
    let (label, value) = (sheet.document.slice(caption.span), sheet.document.slice(span));
    match (label.find(" / "), value.split_once(" / ")) {
        (Some(slash), Some((first, second))) if !second.contains(" / ") => {
            match verdict.span.start < caption.span.start + slash as u32 {
                true => span.narrow(0..first.len()),
                false => span.narrow(value.len() - second.len()..value.len()),
            }
        }
        _ => span,
    }
}

type Place = (usize, Span, Vec<LayoutFact>);

/// Where a caption's text may stand, with the facts about each place.
pub(crate) fn places(sheet: &Sheet, caption: &Caption, verdict: &Verdict, takes_name: bool) -> Vec<Place> {
    if caption.has_colon && !sheet.closes_cell(caption) {
        let value = value_in(sheet, caption.cell, caption.value_from);
        return value.map(|span| (caption.cell, span, vec![LayoutFact::AfterColon])).into_iter().collect();
    }
    if !sheet.closes_cell(caption) || verdict.fit == Fit::Cue || (!caption.has_colon && verdict.after > 0) {
        return run_on(sheet, caption, verdict).into_iter().collect();
    }
    let right = sheet
        .right_of(caption.cell)
        .into_iter()
        .find(|cell| sheet.text(*cell).contains(char::is_alphanumeric));
    let is_remark = |cell: &usize| sheet.text(*cell).starts_with('(') && sheet.text(*cell).ends_with(')');
    let under = sheet.cell_under(caption).and_then(|cell| match is_remark(&cell) {
        true => sheet.below(cell, sheet.cell(cell).bounds, 2.2),
        false => Some(cell),
    });
    if takes_name && let Some(place) = named_in_block(sheet, right, under) {
        return vec![place];
    }
    let label = sheet.cell(caption.cell);
    let has_colon = sheet.labelness(caption.cell) == Labelness::Sure;
    let like_label = |cell: usize| {
        let other = sheet.cell(cell);
        other.bold == label.bold
            && (other.bounds.height() - label.bounds.height()).abs() < 0.06 * label.bounds.height()
    };
    let under = under.filter(|cell| {
        sheet.labelness(*cell) != Labelness::Sure && !sheet.serves_other_label(caption.cell, *cell)
    });
    let right =
        right.filter(|cell| sheet.text(*cell).starts_with(':') || sheet.labelness(*cell) != Labelness::Sure);
    let has_digits = |cell: usize| sheet.text(cell).contains(|letter: char| letter.is_ascii_digit());
    let under_is_value = under.is_some_and(|cell| {
        sheet.labelness(cell) == Labelness::No
            || has_digits(cell) && sheet.is_header_row(sheet.line_of(caption.cell))
    });
    let under_stands_out =
        under.filter(|_| under_is_value).map(|cell| sheet.cell(cell)).is_some_and(|value| {
            value.bold != label.bold || value.bounds.height() > 1.12 * label.bounds.height()
        });
    let mut places = Vec::new();
    let mut right_is_clear = false;
    if let Some(cell) = right {
        let is_far = sheet.cell(cell).bounds.left - label.bounds.right > NEAR * label.bounds.height();
        let is_header = sheet.labelness(cell) == Labelness::Likely
            && (!has_colon
                || sheet.next_in_line(cell).is_some_and(|next| sheet.labelness(next) != Labelness::Sure))
            || like_label(cell) && under_stands_out && !has_digits(cell)
            || sheet.is_off_row(caption.cell, cell)
            || !has_colon && sheet.cell(cell).bold == label.bold && heads_a_column(sheet, caption.cell, cell);
        let doubts =
            [(is_header, LayoutFact::LooksLikeLabel), (is_far && under_is_value, LayoutFact::FarFromLabel)];
        let mut facts: Vec<LayoutFact> =
            doubts.into_iter().filter_map(|(holds, fact)| holds.then_some(fact)).collect();
        right_is_clear = facts.is_empty();
        facts.extend(has_colon.then_some(LayoutFact::AfterColon));
        places.extend(value_in(sheet, cell, sheet.cell(cell).span.start).map(|span| (cell, span, facts)));
    }
    if let Some(cell) = under.filter(|_| !right_is_clear) {
        let mut facts = vec![LayoutFact::BelowLabel];
        facts.extend(sheet.opens_rows(cell).then_some(LayoutFact::InTableColumn));
        if !under_is_value || like_label(cell) && starts_a_pair(sheet, caption.cell, cell) {
            facts.push(LayoutFact::LooksLikeLabel);
        }
        places.extend(value_in(sheet, cell, sheet.cell(cell).span.start).map(|span| (cell, span, facts)));
    }
    places
}

/// Whether the neighbour of a label is a header too: the line holds more labels, and no value by any of them.
fn heads_a_column(sheet: &Sheet, label: usize, right: usize) -> bool {
    let line = sheet.line_of(label);
    let has_digits = |cell: usize| sheet.text(cell).contains(|letter: char| letter.is_ascii_digit());
    let next_is_label = sheet.next_in_line(right).is_some_and(|next| sheet.labelness(next) != Labelness::No);
    let is_alternating =
        next_is_label && sheet.cells_of(line).len().is_multiple_of(2) && !sheet.is_header_row(line);
    let value_under = sheet.below(right, sheet.cell(right).bounds, 1.5).is_some();
    let over_is_label = sheet
        .above(label, sheet.cell(label).bounds, 1.5)
        .is_some_and(|over| sheet.labelness(over) != Labelness::No);
    sheet.cells_of(line).len() > 2
        && !is_alternating
        && value_under
        && !over_is_label
        && !sheet.cells_of(line).take(32).any(has_digits)
}

/// Whether the cell under a label with no value is the next label of a column of labels.
fn starts_a_pair(sheet: &Sheet, label: usize, under: usize) -> bool {
    let has_partner = sheet.next_in_line(under).is_some_and(|partner| {
        let bounds = sheet.cell(partner).bounds;
        sheet.most_under(sheet.line_of(label), bounds).is_none() && sheet.labelness(partner) == Labelness::No
    });
    let over = sheet.above(label, sheet.cell(label).bounds, 1.5);
    has_partner && over.is_some_and(|over| sheet.labelness(over) != Labelness::No)
}

/// "Carrier Oak Row Ltd": a label at a cell's start, then the value after one space.
fn run_on(sheet: &Sheet, caption: &Caption, verdict: &Verdict) -> Option<Place> {
    let value = value_in(sheet, caption.cell, verdict.span.end)?;
    let opens_cell = caption.opens_cell && verdict.span.start == caption.span.start;
    let gap = sheet.document.slice(Span { start: verdict.span.end, end: value.start });
    let is_set_off = gap.contains(['*', '–', '—', '|']) || gap.contains(" - ") || gap.contains("..");
    let is_capitalised = sheet
        .document
        .slice(value)
        .starts_with(|letter: char| letter.is_uppercase() || letter.is_ascii_digit());
    let facts = if is_set_off { Vec::new() } else { vec![LayoutFact::RunsOnFromLabel] };
    (opens_cell && gap.contains(' ') && (is_set_off || is_capitalised)).then_some((
        caption.cell,
        value,
        facts,
    ))
}

/// Under the heading "Seller", the value of "Name:".
fn named_in_block(sheet: &Sheet, right: Option<usize>, under: Option<usize>) -> Option<Place> {
    let column = std::iter::successors(under, |cell| sheet.below(*cell, sheet.cell(*cell).bounds, 2.0));
    let labels = column.take(BLOCK_LINES).take_while(|cell| sheet.labelness(*cell) != Labelness::No);
    right.into_iter().chain(labels).find_map(|cell| {
        let caption =
            sheet.captions_in(cell).first().filter(|caption| caption.opens_cell && caption.unknown == 0)?;
        if !sheet.terms_of(caption).iter().all(|term| term.entry.head == Some(Head::Name)) {
            return None;
        }
        let (cell, from) = match sheet.closes_cell(caption) {
            true => sheet.right_of(cell).first().map(|value| (*value, sheet.cell(*value).span.start))?,
            false => caption.has_colon.then_some((cell, caption.value_from))?,
        };
        Some((cell, value_in(sheet, cell, from)?, vec![LayoutFact::AfterColon]))
    })
}

/// A cell's text from an offset up to the next label in it, without the marks around it.
fn value_in(sheet: &Sheet, cell: usize, from: u32) -> Option<Span> {
    let rest = Span { start: from, end: sheet.cell(cell).span.end };
    let lead = sheet.document.slice(rest);
    let lead = lead.len()
        - lead
            .trim_start_matches([' ', ':', '*', '_', '.', '|', '–', '—', '=', '\u{2022}'])
            .trim_start_matches("- ")
            .len();
    let start = from + lead as u32;
    let captions = sheet.captions_in(cell);
    let later = captions[captions.partition_point(|caption| caption.span.end <= start)..].iter().take(8);
    let next_labels = later.filter_map(|caption| {
        let last = sheet.terms_of(caption).last().filter(|term| {
            term.span.end == caption.span.end && (term.entry.is_sure_label() || term.entry.head.is_some())
        })?;
        // With no colon, a long value has run into the label of the next column.
        let has_run_in = last.span.start > start
            && last.entry.head.is_none()
            && sheet.closes_cell(caption)
            && sheet.next_in_line(cell).is_some()
            && sheet.document.slice(last.span).contains(' ')
            && last.entry.concepts.iter().any(|(_, fit)| *fit == Fit::Specific);
        (caption.has_colon || has_run_in).then_some(last)
    });
    let end = next_labels.map(|term| term.span.start).next().unwrap_or(rest.end);
    let span =
        trimmed(sheet, Span { start, end: end.max(start) }, |letter| matches!(letter, ' ' | '*' | '_' | '|'));
    sheet.document.slice(span).contains(char::is_alphanumeric).then_some(span)
}

fn trimmed(sheet: &Sheet, span: Span, is_mark: fn(char) -> bool) -> Span {
    span.narrow(0..sheet.document.slice(span).trim_end_matches(is_mark).len())
}
