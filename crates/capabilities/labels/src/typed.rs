//! Finds a typed value beside or below one label.

use fieldwright_core::fact::LayoutFact;
use fieldwright_core::vocabulary::{Fit, RangeEnd, Shape};
use fieldwright_core::{Candidate, Fact, Field, FieldType, Reading, Span, Value};

use crate::caption::Caption;
use crate::cues::is_cue_in_place;
use crate::identifier::is_series;
use crate::judge::{Verdict, Wanted};
use crate::sheet::{Labelness, Sheet};
use crate::slot::Hit;
use crate::ticks::is_choice;

/// A title stands within this many lines of the top.
const TITLE_LINES: usize = 9;
/// A label further into its cell than this many bytes is part of a sentence.
const DEEP: usize = 40;

pub(crate) fn find(sheet: &Sheet, field: &Field, caption: &Caption, verdict: &Verdict) -> Vec<Candidate> {
    if !is_cue_in_place(sheet, caption, verdict) {
        return Vec::new();
    }
    if verdict.names_range && field.kind.is_numeric() {
        return crate::bounds::find(sheet, field, caption, verdict).into_iter().collect();
    }
    if let Some(boxes) = is_choice(field).then(|| sheet.boxes_at(caption)).flatten().filter(|it| it.is_column)
    {
        return sheet.answer_of(&boxes, field, boxes.facts(caption, verdict)).into_iter().collect();
    }
    let (hits, verdict) = beside(sheet, field, caption, *verdict);
    let mut facts = verdict.facts();
    let is_elsewhere =
        |hit: &Hit| hit.cell != caption.cell && !caption.has_colon && sheet.continues_block(hit.cell);
    if hits.first().is_none_or(is_elsewhere) {
        let stands_alone =
            sheet.closes_cell(caption) || caption.unknown == 0 && sheet.terms_of(caption).len() > 1;
        let under = stands_alone.then(|| below(sheet, field, caption, &verdict, facts.clone())).flatten();
        let is_clear = |under: &Candidate| under.facts.len() == facts.len() + 1;
        if hits.is_empty() || under.as_ref().is_some_and(is_clear) && !field.kind.is_numeric() {
            return under.or_else(|| count_before(sheet, field, caption, &verdict)).into_iter().collect();
        }
    }
    if verdict.fit == Fit::Cue && hits[0].cell != caption.cell {
        return Vec::new();
    }
    let has_colon = caption.has_colon || sheet.text(hits[0].cell).starts_with(':');
    let lead = sheet.document.slice(Span { end: caption.span.start, ..sheet.cell(caption.cell).span });
    let is_deep = lead.len() > DEEP
        || sheet.closes_cell(caption) && lead.chars().filter(|letter| letter.is_alphabetic()).count() > 5;
    let more = [
        (has_colon, LayoutFact::AfterColon),
        (verdict.fit == Fit::Cue && sheet.line_of(caption.cell) < TITLE_LINES, LayoutFact::AtTop),
        (
            is_deep && !has_colon && verdict.fit != Fit::Cue && field.kind.is_numeric(),
            LayoutFact::WordsBeforeLabel,
        ),
        (!has_colon && field.kind.is_numeric() && is_in_item_row(sheet, caption), LayoutFact::InTableColumn),
    ];
    facts.extend(crate::sheet::holding(more));
    if field.kind.is_numeric() && field.meaning.shape != Some(Shape::Identifier) {
        // "Labor 160.00" is not the hours worked.
        let lacks_unit = sheet.lexicon.senses.names[field.id.index()].has_unit
            && verdict.fit > Fit::Declared
            && !sheet.cover(caption.span, field).has_unit;
        facts.extend(crate::sheet::holding([(
            lacks_unit && sheet.is_priced(&hits[0]),
            LayoutFact::BareNumber,
        )]));
        return numbers(sheet, field, hits, facts);
    }
    pick(sheet, field, &verdict, hits, facts).into_iter().collect()
}

/// The values in a label's row, and the verdict without the words that turn out to be the value's.
fn beside(sheet: &Sheet, field: &Field, caption: &Caption, mut verdict: Verdict) -> (Vec<Hit>, Verdict) {
    let tail = sheet.document.slice(Span { start: verdict.span.end, end: caption.span.end });
    let series = tail
        .rsplit_once(' ')
        .map(|(_, last)| last)
        .filter(|last| is_series(last) && !sheet.closes_cell(caption));
    let from = match field.meaning.shape {
        _ if caption.has_colon && field.meaning.shape != Some(Shape::Percent) => caption.value_from,
        Some(Shape::Identifier) if verdict.after > 0 || series.is_some_and(|series| series.len() == 1) => {
            caption.value_from - series.map_or(0, |series| series.len() as u32)
        }
        Some(Shape::Identifier) => caption.value_from,
        // A rate, a currency or an enum's word may be among the caption's own words.
        shape if shape == Some(Shape::Percent) || !field.kind.is_numeric() => verdict.span.end,
        _ => caption.value_from,
    };
    let mut hits = sheet.hits_after(caption, from, field);
    if field.kind.is_numeric() {
        sheet.drop_remarks(&mut hits);
    }
    if hits.is_empty() && field.meaning.shape == Some(Shape::VatNumber) && verdict.fit <= Fit::Specific {
        // Many countries' numbers have no prefix, and only their label says what they are.
        hits = sheet.hits_after(caption, caption.value_from, &sheet.lexicon.any_code);
        hits.iter_mut().for_each(|hit| hit.reading = compact(sheet.document.slice(hit.span)));
        hits.retain(|hit| hit.span.len() >= 8);
    }
    if hits.first().is_some_and(|hit| hit.span.start < caption.span.end && !hit.after_words) {
        verdict.after =
            if field.meaning.shape == Some(Shape::Identifier) { verdict.after.saturating_sub(1) } else { 0 };
    }
    (hits, verdict)
}

fn compact(code: &str) -> Reading {
    Value::Text(code.chars().filter(|letter| letter.is_alphanumeric()).collect()).into()
}

/// Whether a label is only a cell in a row of amounts, as a tax code is.
fn is_in_item_row(sheet: &Sheet, caption: &Caption) -> bool {
    let is_money = |cell: usize| {
        let hits = sheet.hits(cell, sheet.cell(cell).span, &sheet.lexicon.any_amount);
        sheet.captions_in(cell).is_empty() && hits.iter().any(|hit| sheet.looks_like_money(hit))
    };
    let line = sheet.cells_of(sheet.line_of(caption.cell));
    line.len() > 4
        && sheet.labelness(line.start) == Labelness::No
        && sheet.previous_in_line(caption.cell).is_some_and(is_money)
        && sheet.is_under_items_header(caption.cell)
}

/// The count in "3 adults".
fn count_before(sheet: &Sheet, field: &Field, caption: &Caption, verdict: &Verdict) -> Option<Candidate> {
    let cell = sheet.cell(caption.cell).span;
    if field.kind != FieldType::Integer
        || caption.opens_cell
        || caption.has_colon
        || verdict.before > 0
        || cell.len() > 160
    {
        return None;
    }
    let hit = sheet
        .hits(caption.cell, Span { end: verdict.span.start, ..cell }, field)
        .pop()
        .filter(|hit| hit.span.end + 1 == verdict.span.start)?;
    Some(hit.candidate(field, verdict.facts()))
}

/// The first hit, or the wanted end of the range that the first two make.
fn pick(
    sheet: &Sheet,
    field: &Field,
    verdict: &Verdict,
    mut hits: Vec<Hit>,
    mut facts: Vec<Fact>,
) -> Option<Candidate> {
    let is_range = hits.get(1).is_some_and(|second| {
        let between = sheet.document.text.get(hits[0].span.end as usize..second.span.start as usize);
        between.is_some_and(|between| fieldwright_values::joins_range(between.trim()))
    });
    if hits.first()?.after_words {
        facts.push(LayoutFact::WordsBeforeValue.into());
    }
    let at = match (is_range, field.meaning.range_end) {
        (true, Some(end)) => {
            facts.extend(verdict.names_range.then_some(Fact::from(LayoutFact::RangeUnderRangeLabel)));
            usize::from(end == RangeEnd::End)
        }
        (false, _) if verdict.names_range => return None,
        (true, None) => {
            facts.push(LayoutFact::StartOfRange.into());
            0
        }
        (false, _) => 0,
    };
    if field.meaning.shape == Some(Shape::Identifier) && hits[at].span.len() <= 2 {
        facts.push(LayoutFact::ShortIdentifier.into());
    }
    Some(hits.swap_remove(at).candidate(field, facts))
}

fn has_sure_label(facts: &[Fact]) -> bool {
    [LayoutFact::DeclaredLabel, LayoutFact::SpecificLabel, LayoutFact::UsualLabel]
        .into_iter()
        .any(|fact| facts.contains(&fact.into()))
}

/// Of several numbers in a label's row, the one that is the field's.
fn numbers(sheet: &Sheet, field: &Field, mut hits: Vec<Hit>, mut facts: Vec<Fact>) -> Vec<Candidate> {
    if hits[0].after_words {
        facts.push(LayoutFact::WordsBeforeValue.into());
    }
    // "265.00" is no count, though it is a whole number.
    if field.kind == FieldType::Integer
        && (hits.iter().any(|hit| !sheet.is_priced(hit)) || !has_sure_label(&facts))
    {
        hits.retain(|hit| !sheet.is_priced(hit));
    }
    if hits.is_empty() {
        return Vec::new();
    }
    let is_amount = field.meaning.shape == Some(Shape::Amount);
    if is_amount {
        sheet.keep_money(&mut hits);
    } else {
        // Of "40 (was 38)" the first counts; only numbers in cells of their own are a row.
        hits.dedup_by_key(|hit| hit.cell);
    }
    if is_amount && !sheet.looks_like_money(&hits[0]) && sheet.prints_cents() {
        facts.push(LayoutFact::BareNumber.into());
    }
    if hits.iter().all(|hit| hit.reading == hits[0].reading) {
        return vec![hits.swap_remove(0).candidate(field, facts)];
    }
    let last = hits.len() - 1;
    let is_row = sheet.are_in_row(&hits[last - 1], &hits[last]);
    let is_under_tax = |hit: &Hit| {
        sheet
            .lexicon
            .known
            .tax
            .is_some_and(|tax| sheet.header_verdict(hit, Wanted::concept(sheet, tax)).is_some())
    };
    let fits: Vec<Option<Fit>> = hits.iter().map(|hit| sheet.header_fit(hit, field)).collect();
    let are_vague = fits.iter().flatten().all(|fit| *fit >= Fit::Vague);
    let is_own = |at: usize| fits[at].is_some_and(|fit| fit < Fit::Vague);
    let has_own = (0..=last).any(is_own);
    let candidates =
        hits.into_iter().enumerate().filter(|(at, _)| !has_own || is_own(*at)).map(|(at, hit)| {
            let fact = match fits[at] {
                Some(fit) if fit < Fit::Vague || are_vague && at == last => LayoutFact::UnderOwnHeader,
                None if at == last && is_under_tax(&hit) => LayoutFact::UnderOtherHeader,
                _ if at == last && is_amount && is_row => LayoutFact::LastOfSeveral,
                _ => LayoutFact::OneOfSeveral,
            };
            hit.candidate(field, facts.iter().copied().chain([fact.into()]).collect())
        });
    candidates.collect()
}

fn below(
    sheet: &Sheet,
    field: &Field,
    caption: &Caption,
    verdict: &Verdict,
    mut facts: Vec<Fact>,
) -> Option<Candidate> {
    let cell = sheet.cell_under(caption)?;
    let span = sheet.cell(cell).span;
    let mut hits = sheet.hits(cell, span, field);
    sheet.cut_at_label(cell, span.start, &mut hits);
    if field.kind.is_numeric() {
        sheet.drop_remarks(&mut hits);
    }
    if hits.is_empty() && field.meaning.shape == Some(Shape::VatNumber) && verdict.fit <= Fit::Specific {
        hits = sheet.hits(cell, span, &sheet.lexicon.any_code);
        hits.iter_mut().for_each(|hit| hit.reading = compact(sheet.document.slice(hit.span)));
        hits.retain(|hit| hit.span.len() >= 8);
    }
    if hits.is_empty() || sheet.serves_other_label(caption.cell, cell) {
        return None;
    }
    if !verdict.names_range && hits.len() > 1 {
        let label = sheet.extent(caption.cell, verdict.span);
        let shared = |hit: &Hit| sheet.extent(cell, hit.span).shared_width(label);
        hits.sort_by(|one, other| shared(other).total_cmp(&shared(one)));
        hits.truncate(1);
    }
    facts.push(LayoutFact::BelowLabel.into());
    let column = sheet.extent(cell, hits[0].span);
    let next = sheet
        .below(cell, column, 1.5)
        .filter(|next| sheet.labelness(*next) == Labelness::No && !sheet.has_label_at_left(*next));
    let continues = next.is_some_and(|next| {
        sheet.hits(next, sheet.cell(next).span, field).iter().any(|hit| !hit.after_words)
    });
    // The only row of a table of items gives no total, tax or date of the whole document.
    let is_of_document = field.meaning.range_end.is_some()
        || sheet
            .contract
            .concept(field)
            .is_some_and(|concept| !concept.sums.is_empty() || !concept.places.is_empty());
    if continues || is_of_document && sheet.heads_items(sheet.line_of(caption.cell)) {
        facts.push(LayoutFact::InTableColumn.into());
    }
    if field.meaning.shape == Some(Shape::Amount) && !sheet.looks_like_money(&hits[0]) && sheet.prints_cents()
    {
        facts.push(LayoutFact::BareNumber.into());
    }
    // A code under its label fills its cell; the house number of an address under "Invoice" does not.
    if field.meaning.shape == Some(Shape::Identifier) && hits[0].span.len() + 6 < span.len() {
        facts.push(LayoutFact::WordsBeforeValue.into());
    }
    pick(sheet, field, verdict, hits, facts)
}
