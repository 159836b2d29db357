//! Finds values that no label announces, by their type alone.

mod currency;

use fieldwright_core::fact::LayoutFact;
use fieldwright_core::vocabulary::{Fit, Habitat, RangeEnd, Shape};
use fieldwright_core::{Candidate, Field, FieldType, Span};
use fieldwright_values::TokenKind;

use crate::judge::Wanted;
use crate::sheet::{Labelness, Sheet, first_span, holding};
use crate::slot::{Hit, is_typed};

/// A text of at most this many bytes and lines is a phrase or a sentence.
const SHORT_TEXT: (usize, usize) = (320, 3);
/// Values with no label are looked for in this many bytes at the start of a document and at its end.
const SEARCHED: usize = 12_000;
/// A cell with this many words is a sentence.
const SENTENCE: usize = 9;

pub(crate) fn find(sheet: &Sheet, field: &Field, found: &mut Vec<Candidate>) {
    if sheet.is_site_page || !is_typed(field) || field.meaning.shape == Some(Shape::Identifier) {
        return;
    }
    let places = sheet.contract.concept(field).map_or(&[][..], |concept| &concept.places);
    let is_short = sheet.document.text.len() <= SHORT_TEXT.0 && sheet.document.lines.len() <= SHORT_TEXT.1;
    let is_settled = || {
        found.iter().any(|candidate| {
            crate::sheet::has(candidate, LayoutFact::SpecificLabel)
                || field.meaning.shape.is_none()
                    && crate::sheet::has(candidate, LayoutFact::UsualLabel)
                    && crate::beside::is_plain(candidate)
        })
    };
    if field.meaning.shape == Some(Shape::Currency) {
        found.extend(currency::currencies(sheet, field));
    } else if is_short
        && !found.iter().any(|candidate| {
            crate::beside::is_plain(candidate) || crate::sheet::has(candidate, LayoutFact::AddsUp)
        })
        && !field.meaning.shape.is_some_and(Shape::is_party_detail)
    {
        found.extend(in_short_text(sheet, field, !places.is_empty()));
    } else if field.meaning.range_end.is_some()
        && found.iter().all(|candidate| crate::sheet::has(candidate, LayoutFact::VagueLabel))
    {
        found.extend(only_range(sheet, field));
    } else if places.contains(&Habitat::Anywhere) && !is_settled() {
        let more = anywhere(sheet, field, found);
        found.extend(more);
    }
}

/// The start and the end of the text, cut at line ends.
fn searched(sheet: &Sheet) -> Vec<Span> {
    let text = sheet.document.text.as_bytes();
    if text.len() <= 2 * SEARCHED {
        return vec![Span::new(0, text.len())];
    }
    let head = text[..SEARCHED].iter().rposition(|byte| *byte == b'\n').unwrap_or(0);
    let tail = text[text.len() - SEARCHED..]
        .iter()
        .position(|byte| *byte == b'\n')
        .map_or(text.len(), |at| text.len() - SEARCHED + at);
    vec![Span::new(0, head), Span::new(tail, text.len())]
}

pub(crate) fn all_hits(sheet: &Sheet, field: &Field) -> Vec<Hit> {
    let stretches = searched(sheet).into_iter().filter(|_| !sheet.document.cells.is_empty());
    let hits = stretches.flat_map(|stretch| {
        sheet.reader.find(sheet.document.slice(stretch), field).into_iter().map(move |found| {
            let span = stretch.narrow(found.range);
            Hit {
                cell: sheet.cell_at(span.start),
                span,
                reading: found.reading,
                checksum: found.checksum,
                after_words: false,
            }
        })
    });
    // Mail headers and JSON have text that stands in no cell.
    hits.filter(|hit| sheet.cell(hit.cell).span.overlaps(hit.span)).collect()
}

/// The only value of its type in a phrase or a sentence.
fn in_short_text(sheet: &Sheet, field: &Field, has_habitat: bool) -> Vec<Candidate> {
    let is_alike =
        |other: &&Field| other.kind == field.kind || (other.kind.is_numeric() && field.kind.is_numeric());
    let is_only_field = sheet.contract.planned().nth(1).is_none();
    let has_twin = sheet.contract.planned().filter(is_alike).nth(1).is_some();
    let mut hits = all_hits(sheet, field);
    if field.meaning.shape == Some(Shape::Amount) {
        let has_currency = |hit: &Hit| {
            sheet
                .document
                .slice(hit.span)
                .contains(|letter: char| !letter.is_ascii_digit() && !" .,-'".contains(letter))
        };
        if hits.iter().any(has_currency) {
            hits.retain(has_currency);
        }
        sheet.keep_money(&mut hits);
    }
    let other_words = |hit: &Hit| {
        sheet
            .document
            .text
            .split_whitespace()
            .count()
            .saturating_sub(sheet.document.slice(hit.span).split(' ').count())
    };
    let is_nearly_whole = matches!(&hits[..], [hit] if other_words(hit) <= 3 * usize::from(is_only_field));
    // The only amount of a sentence may be for anything, while its only date is what it is about.
    let may_be_any = !field.kind.is_numeric() || sheet.lexicon.senses.names[field.id.index()].is_generic;
    if !(has_habitat || is_nearly_whole && !has_twin || is_only_field && may_be_any) {
        return Vec::new();
    }
    // With several fields, a label that the value stands under may be another field's.
    let is_claimed = |hit: &Hit| match claim_on(sheet, field, hit) {
        Claim::None | Claim::UnknownLabel => false,
        Claim::OtherLabel => has_twin || !has_habitat || field.meaning.shape != Some(Shape::Amount),
    };
    let is_generic = has_habitat || sheet.lexicon.senses.names[field.id.index()].is_generic;
    hits.retain(|hit| !is_claimed(hit) && (is_generic || !is_supposed(sheet, hit)));
    if crate::ticks::is_choice(field) {
        sheet.drop_unticked(&mut hits);
        sheet.doubt_unmarked_choices(&mut hits);
    }
    let fact = if hits.iter().all(|hit| hit.reading == hits[0].reading) {
        LayoutFact::InShortText
    } else {
        LayoutFact::OneOfSeveralInShortText
    };
    hits.into_iter().map(|hit| hit.candidate(field, vec![fact.into()])).collect()
}

/// Whether a value stands in a clause that opens with "if", which does not say what the sentence is about.
fn is_supposed(sheet: &Sheet, hit: &Hit) -> bool {
    let lead = &sheet.document.text[..hit.span.start as usize];
    let clause = lead.rsplit([',', ';', '.', ':']).next().unwrap_or(lead);
    crate::doubts::mentions(clause, &sheet.lexicon.doubts.suppositions)
}

#[derive(Clone, Copy, PartialEq)]
enum Claim {
    None,
    UnknownLabel,
    OtherLabel,
}

/// Whether a value stands behind or under a label that is not the field's.
fn claim_on(sheet: &Sheet, field: &Field, hit: &Hit) -> Claim {
    let cell = sheet.cell(hit.cell);
    let lead = sheet.document.slice(Span { start: cell.span.start.min(hit.span.start), end: hit.span.start });
    let opens_cell = !lead.contains(char::is_alphanumeric);
    let left = sheet.left_of(hit.cell).filter(|_| opens_cell);
    let over = || {
        sheet.above(hit.cell, cell.bounds, 1.2).filter(|over| {
            opens_cell
                && sheet.right_of(*over).first().is_none_or(|next| sheet.labelness(*next) != Labelness::No)
        })
    };
    let own = sheet
        .captions_in(hit.cell)
        .iter()
        .rev()
        .find(|caption| caption.value_from <= hit.span.start && hit.span.start - caption.value_from <= 3);
    let waiting = |cell: usize| sheet.captions_in(cell).last().filter(|caption| sheet.closes_cell(caption));
    let caption = own.or_else(|| left.and_then(waiting)).or_else(|| over().and_then(waiting));
    let names_other_value = caption.is_some_and(|caption| {
        let concepts = &sheet.contract.vocabulary.concepts;
        let is_rival = |entry: &crate::lexicon::Entry| {
            entry.concepts.iter().any(|(concept, _)| {
                concepts[*concept].types.contains(&field.kind)
                    && concepts[*concept].shape == field.meaning.shape
            }) || entry.fields.iter().any(|(other, fit, _)| {
                *fit < Fit::Cue
                    && sheet.contract.field(*other).kind == field.kind
                    && sheet.contract.field(*other).meaning.shape == field.meaning.shape
            })
        };
        sheet.judge(caption, Wanted::field(field)).is_none()
            && sheet.terms_of(caption).iter().any(|term| is_rival(term.entry))
    });
    let after_colon =
        lead.trim_end().ends_with(':') || left.is_some_and(|left| sheet.text(left).ends_with(':'));
    match () {
        () if names_other_value => Claim::OtherLabel,
        () if after_colon => Claim::UnknownLabel,
        () => Claim::None,
    }
}

fn is_range(sheet: &Sheet, pair: &[Hit]) -> bool {
    let between = sheet.document.text.get(pair[0].span.end as usize..pair[1].span.start as usize);
    between.is_some_and(|between| between.len() < 12 && fieldwright_values::joins_range(between.trim()))
}

/// The wanted end of the one range that a document states under no known label, if the contract wants only one.
fn only_range(sheet: &Sheet, field: &Field) -> Option<Candidate> {
    let hits = all_hits(sheet, field);
    let mut ranges = hits.windows(2).filter(|pair| is_range(sheet, pair));
    let first = ranges.next()?;
    let has_twin = sheet.contract.planned().any(|other| {
        other.id != field.id && other.kind == field.kind && other.meaning.range_end == field.meaning.range_end
    });
    let is_bare =
        sheet.cell(first[0].cell).span.start == first[0].span.start && sheet.left_of(first[0].cell).is_none();
    let is_only =
        ranges.all(|other| other[0].reading == first[0].reading && other[1].reading == first[1].reading);
    let end = &first[usize::from(field.meaning.range_end == Some(RangeEnd::End))];
    (is_only && is_bare && !has_twin)
        .then(|| end.clone().candidate(field, vec![LayoutFact::OnlyRange.into()]))
}

/// Each value of the field's type that no other label claims.
fn anywhere(sheet: &Sheet, field: &Field, labelled: &[Candidate]) -> Vec<Candidate> {
    let mut hits = all_hits(sheet, field);
    hits.retain(|hit| !matches!(hit.reading, fieldwright_core::Reading::Invalid(_)));
    hits.truncate(64);
    let in_ranges: Vec<Span> = hits
        .windows(2)
        .filter(|pair| is_range(sheet, pair))
        .flat_map(|pair| [pair[0].span, pair[1].span])
        .collect();
    hits.retain(|hit| !in_ranges.contains(&hit.span));
    let hits: Vec<(Claim, Hit)> = hits.into_iter().map(|hit| (claim_on(sheet, field, &hit), hit)).collect();
    let free: Vec<&(Claim, Hit)> = hits.iter().filter(|(claim, _)| *claim != Claim::OtherLabel).collect();
    let is_only = free.iter().all(|(_, hit)| hit.reading == free[0].1.reading);
    let is_date = matches!(field.kind, FieldType::Date | FieldType::DateTime);
    let has_label = |hit: &Hit| {
        let is_exact = |candidate: &Candidate| {
            candidate.facts.len() == 1 || candidate.facts.contains(&LayoutFact::AfterColon.into())
        };
        labelled
            .iter()
            .any(|candidate| first_span(candidate) == Some(hit.span) && is_exact(candidate) && !is_date)
    };
    let mut found = Vec::new();
    for (at, (claim, hit)) in free.iter().enumerate().filter(|(_, (_, hit))| !has_label(hit)) {
        let line = sheet.document.lines[sheet.line_of(hit.cell)].span;
        let has_time = is_date && line.len() < 200 && {
            let tokens = sheet.reader.scan(sheet.document.slice(line));
            tokens.iter().any(|token| matches!(token.kind, TokenKind::Time(_)))
        };
        let facts = [
            (true, LayoutFact::Unlabelled),
            (
                is_only || field.meaning.owner.is_some() && sheet.owner_of(hit.cell) == field.meaning.owner,
                LayoutFact::OnlyOfItsKind,
            ),
            (at == 0 && is_date && !is_only, LayoutFact::FirstOfItsKind),
            (has_time, LayoutFact::BesideTime),
            (is_date && !has_time && stands_alone(sheet, hit), LayoutFact::StandsAlone),
            (*claim == Claim::UnknownLabel, LayoutFact::BehindOtherLabel),
            (is_date && sheet.text(hit.cell).split(' ').nth(SENTENCE).is_some(), LayoutFact::InSentence),
        ];
        let facts = holding(facts).collect();
        let mut candidate = hit.clone().candidate(field, facts);
        sheet.settle_owner(field, None, &mut candidate);
        found.push(candidate);
    }
    found
}

/// Whether a date stands as a letter's does: near the top, after nothing but a place.
fn stands_alone(sheet: &Sheet, hit: &Hit) -> bool {
    let cell = sheet.cell(hit.cell).span;
    let lead = sheet.document.slice(Span { start: cell.start.min(hit.span.start), end: hit.span.start });
    let has_label = sheet.left_of(hit.cell).is_some_and(|left| sheet.labelness(left) != Labelness::No);
    sheet.line_of(hit.cell) < 24
        && hit.span.end >= cell.end
        && (lead.is_empty() && !has_label || lead.len() < 32 && lead.contains(", "))
}
