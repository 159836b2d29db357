//! Finds a typed value beside or below one label.

use fieldwright_analysis::captions::Caption;
use fieldwright_analysis::layout::{LOOSE, has_digit};
use fieldwright_analysis::mentions::{Mention, is_choice, is_series};
use fieldwright_core::vocabulary::{ConceptRole, Fit, List, RangeEnd, Shape};
use fieldwright_core::words::fold;
use fieldwright_core::{Candidate, Fact, Field, FieldType, Reading, Span, Value};
use fieldwright_values::joins_range;

use super::{Search, bounds};
use crate::facts::*;
use crate::matching::phrases::{LabelMatch, LabelTarget};

/// A title stands within this many lines of the top.
const TITLE_LINES: usize = 9;
/// A label further into its cell than this many bytes is part of a sentence.
const DEEP: usize = 40;
const SHORTEST_CODE_OF_LETTERS: usize = 6;

pub(crate) fn find(
    search: &Search,
    field: &Field,
    caption: &Caption,
    matched: &LabelMatch,
) -> Vec<Candidate> {
    if !is_cue_in_place(search, caption, matched) {
        return Vec::new();
    }
    if matched.names_range && field.kind.is_numeric() {
        return bounds::find(search, field, caption, matched).into_iter().collect();
    }
    if let Some(boxes) =
        is_choice(field).then(|| search.boxes_at(caption)).flatten().filter(|it| it.is_column)
    {
        return search
            .answer_of(&boxes, field, matched.facts().into_iter().chain(boxes.stance(caption)).collect())
            .into_iter()
            .collect();
    }
    if let Some((span, is_ticked)) =
        (field.kind == FieldType::Boolean).then(|| search.box_before(caption)).flatten()
    {
        return vec![Candidate::new(field.id, Value::Boolean(is_ticked), span, matched.facts())];
    }
    let (values, matched) = beside(search, field, caption, *matched);
    let mut facts = matched.facts();
    let is_elsewhere = |mention: &Mention| {
        mention.cell != caption.cell && !caption.has_colon && search.continues_block(mention.cell)
    };
    if values.first().is_none_or(is_elsewhere) {
        let stands_alone =
            search.closes_cell(caption) || caption.unknown == 0 && search.terms_of(caption).len() > 1;
        let under = stands_alone.then(|| below(search, field, caption, &matched, facts.clone())).flatten();
        let is_clear =
            |under: &Candidate| under.facts.iter().all(|fact| *fact == BELOW_LABEL || facts.contains(fact));
        if values.is_empty() || under.as_ref().is_some_and(is_clear) && !field.kind.is_numeric() {
            return under.or_else(|| count_before(search, field, caption, &matched)).into_iter().collect();
        }
    }
    if matched.fit == Fit::Cue && values[0].cell != caption.cell {
        return Vec::new();
    }
    let has_colon = caption.has_colon || search.text(values[0].cell).starts_with(':');
    let lead = search.slice(Span { end: caption.span.start, ..search.span(caption.cell) });
    let is_deep = lead.len() > DEEP
        || search.closes_cell(caption) && lead.chars().filter(|letter| letter.is_alphabetic()).count() > 5;
    let more = [
        (has_colon, AFTER_COLON),
        (matched.fit == Fit::Cue && search.line_of(caption.cell) < TITLE_LINES, AT_TOP),
        (is_deep && !has_colon && matched.fit != Fit::Cue && field.kind.is_numeric(), WORDS_BEFORE_LABEL),
        (!has_colon && field.kind.is_numeric() && is_in_item_row(search, caption), IN_TABLE_COLUMN),
    ];
    facts.extend(Fact::holding(more));
    if field.kind.is_numeric() && field.meaning.shape != Some(Shape::Identifier) {
        // "Labor 160.00" is not the hours worked.
        let lacks_unit = search.name_words(field).has_unit
            && matched.fit > Fit::Declared
            && !search.cover(caption.span, field).has_unit;
        facts.extend(Fact::holding([(lacks_unit && search.is_priced(&values[0]), BARE_NUMBER)]));
        return numbers(search, field, values, facts);
    }
    pick(search, field, &matched, values, facts).into_iter().collect()
}

/// The values in a label's row, and the matched without the words that turn out to be the value's.
fn beside(
    search: &Search,
    field: &Field,
    caption: &Caption,
    mut matched: LabelMatch,
) -> (Vec<Mention>, LabelMatch) {
    let tail = search.between(matched.span.end, caption.span.end);
    let series = tail
        .rsplit_once(' ')
        .map(|(_, last)| last)
        .filter(|last| is_series(last) && !search.closes_cell(caption));
    let from = match field.meaning.shape {
        _ if caption.has_colon && field.meaning.shape != Some(Shape::Percent) => caption.value_from,
        Some(Shape::Identifier) if matched.after > 0 || series.is_some_and(|series| series.len() == 1) => {
            caption.value_from - series.map_or(0, |series| series.len() as u32)
        }
        Some(Shape::Identifier) => caption.value_from,
        // A rate, a currency or an enum's word may be among the caption's own words.
        shape if shape == Some(Shape::Percent) || !field.kind.is_numeric() => matched.span.end,
        _ => caption.value_from,
    };
    let mut values = search.values_after(caption, from, field);
    if field.kind.is_numeric() {
        search.drop_remarks(&mut values);
    }
    if values.is_empty() && field.meaning.shape == Some(Shape::VatNumber) && matched.fit <= Fit::Specific {
        // Many countries' numbers have no prefix, and only their label says what they are.
        values = search.values_after(caption, caption.value_from, &search.lexicon.any_code);
        values.iter_mut().for_each(|mention| mention.reading = compact(search.slice(mention.span)));
        values.retain(|mention| mention.span.len() >= 8);
    }
    if values.is_empty() && field.meaning.shape == Some(Shape::Identifier) && search.is_label(caption.cell) {
        values.extend(code_of_letters(search, field, caption));
    }
    if values.first().is_some_and(|mention| mention.span.start < caption.span.end && !mention.after_words) {
        matched.after =
            if field.meaning.shape == Some(Shape::Identifier) { matched.after.saturating_sub(1) } else { 0 };
    }
    (values, matched)
}

/// "Booking reference: QXTPLM". Only a colon tells such a word from a neighbouring label.
fn code_of_letters(search: &Search, field: &Field, caption: &Caption) -> Option<Mention> {
    let (cell, span, _) =
        search.partners(caption, false).into_iter().find(|(.., facts)| facts == &[AFTER_COLON])?;
    let text = search.slice(span);
    let is_code = text.len() >= SHORTEST_CODE_OF_LETTERS
        && text.bytes().all(|byte| byte.is_ascii_uppercase())
        && !search.lexicon.labels.is_all_of(text)
        && !search.vocabulary.has(&[List::Placeholders], &fold(text));
    is_code.then(|| Mention {
        cell,
        span,
        reading: search.reader.read(text, field),
        checksum: None,
        after_words: false,
    })
}

fn compact(code: &str) -> Reading {
    Value::Text(code.chars().filter(|letter| letter.is_alphanumeric()).collect()).into()
}

/// Whether a label is only a cell in a row of amounts, as a tax code is.
fn is_in_item_row(search: &Search, caption: &Caption) -> bool {
    let is_money = |cell: usize| {
        let values = search.values_in(cell, search.span(cell), &search.lexicon.any_amount);
        search.captions_in(cell).is_empty() && values.iter().any(|mention| search.looks_like_money(mention))
    };
    let line = search.line_mates(caption.cell);
    line.len() > 4
        && !search.may_be_label(line.start)
        && search.previous_in_line(caption.cell).is_some_and(is_money)
        && search.is_under_items_header(caption.cell)
}

/// The count in "3 adults".
fn count_before(
    search: &Search,
    field: &Field,
    caption: &Caption,
    matched: &LabelMatch,
) -> Option<Candidate> {
    let cell = search.span(caption.cell);
    if field.kind != FieldType::Integer
        || caption.opens_cell
        || caption.has_colon
        || matched.before > 0
        || cell.len() > 160
    {
        return None;
    }
    let mention = search
        .values_in(caption.cell, Span { end: matched.span.start, ..cell }, field)
        .pop()
        .filter(|mention| mention.span.end + 1 == matched.span.start)?;
    Some(mention.candidate(field, matched.facts()))
}

/// The first mention, or the wanted end of the range that the first two make.
fn pick(
    search: &Search,
    field: &Field,
    matched: &LabelMatch,
    mut values: Vec<Mention>,
    mut facts: Vec<Fact>,
) -> Option<Candidate> {
    let is_range = values.get(1).is_some_and(|second| {
        let between = search.document.text.get(values[0].span.end as usize..second.span.start as usize);
        between.is_some_and(|between| joins_range(between.trim()))
    });
    if values.first()?.after_words {
        facts.push(WORDS_BEFORE_VALUE);
    }
    let at = match (is_range, field.meaning.range_end) {
        (true, Some(end)) => {
            facts.extend(matched.names_range.then_some(RANGE_UNDER_RANGE_LABEL));
            usize::from(end == RangeEnd::End)
        }
        (false, _) if matched.names_range => return None,
        (true, None) => {
            facts.push(START_OF_RANGE);
            0
        }
        (false, _) => 0,
    };
    if field.meaning.shape == Some(Shape::Identifier) && values[at].span.len() <= 2 {
        facts.push(SHORT_IDENTIFIER);
    }
    Some(values.swap_remove(at).candidate(field, facts))
}

fn has_sure_label(facts: &[Fact]) -> bool {
    [DECLARED_LABEL, SPECIFIC_LABEL, Fact::USUAL_LABEL].into_iter().any(|fact| facts.contains(&fact))
}

/// Of several numbers in a label's row, the one that is the field's.
fn numbers(search: &Search, field: &Field, mut values: Vec<Mention>, mut facts: Vec<Fact>) -> Vec<Candidate> {
    if values[0].after_words {
        facts.push(WORDS_BEFORE_VALUE);
    }
    // "265.00" is no count, though it is a whole number.
    if field.kind == FieldType::Integer
        && (values.iter().any(|mention| !search.is_priced(mention)) || !has_sure_label(&facts))
    {
        values.retain(|mention| !search.is_priced(mention));
    }
    if values.is_empty() {
        return Vec::new();
    }
    let is_amount = field.meaning.shape == Some(Shape::Amount);
    if is_amount {
        search.keep_money(&mut values);
    } else {
        // Of "40 (was 38)" the first counts; only numbers in cells of their own are a row.
        values.dedup_by_key(|mention| mention.cell);
    }
    if is_amount && !search.looks_like_money(&values[0]) && search.prints_cents() {
        facts.push(BARE_NUMBER);
    }
    if search.may_have_lost_its_point(&values[0]) {
        facts.push(CENTS_MAY_FOLLOW);
    }
    if values.iter().all(|mention| mention.reading == values[0].reading) {
        return vec![values.swap_remove(0).candidate(field, facts)];
    }
    let last = values.len() - 1;
    let is_row = search.are_in_row(&values[last - 1], &values[last]);
    let is_under_tax = |mention: &Mention| {
        search.vocabulary.playing(ConceptRole::Tax).is_some_and(|tax| {
            search.header_match(mention, LabelTarget::concept(search.vocabulary, tax)).is_some()
        })
    };
    let fits: Vec<Option<Fit>> = values.iter().map(|mention| search.header_fit(mention, field)).collect();
    let are_vague = fits.iter().flatten().all(|fit| *fit >= Fit::Vague);
    let is_own = |at: usize| fits[at].is_some_and(|fit| fit < Fit::Vague);
    let has_own = (0..=last).any(is_own);
    let candidates =
        values.into_iter().enumerate().filter(|(at, _)| !has_own || is_own(*at)).map(|(at, mention)| {
            let fact = match fits[at] {
                Some(fit) if fit < Fit::Vague || are_vague && at == last => UNDER_OWN_HEADER,
                None if at == last && is_under_tax(&mention) => UNDER_OTHER_HEADER,
                _ if at == last && is_amount && is_row => LAST_OF_SEVERAL,
                _ => ONE_OF_SEVERAL,
            };
            mention.candidate(field, facts.iter().copied().chain([fact]).collect())
        });
    candidates.collect()
}

fn below(
    search: &Search,
    field: &Field,
    caption: &Caption,
    matched: &LabelMatch,
    mut facts: Vec<Fact>,
) -> Option<Candidate> {
    let cell = search.cell_under(caption)?;
    let span = search.span(cell);
    let mut values = search.values_in(cell, span, field);
    search.cut_at_label(cell, span.start, &mut values);
    if field.kind.is_numeric() {
        search.drop_remarks(&mut values);
    }
    if values.is_empty() && field.meaning.shape == Some(Shape::VatNumber) && matched.fit <= Fit::Specific {
        values = search.values_in(cell, span, &search.lexicon.any_code);
        values.iter_mut().for_each(|mention| mention.reading = compact(search.slice(mention.span)));
        values.retain(|mention| mention.span.len() >= 8);
    }
    if values.is_empty() || search.serves_other_label(caption.cell, cell) {
        return None;
    }
    if !matched.names_range && values.len() > 1 {
        let label = search.extent(caption.cell, matched.span);
        let shared = |mention: &Mention| search.extent(cell, mention.span).shared_width(label);
        values.sort_by(|one, other| shared(other).total_cmp(&shared(one)));
        values.truncate(1);
    }
    facts.push(BELOW_LABEL);
    let column = search.extent(cell, values[0].span);
    let next = search
        .below(cell, column, LOOSE)
        .filter(|next| !search.may_be_label(*next) && !search.has_label_at_left(*next));
    let continues = next.is_some_and(|next| {
        search.values_in(next, search.span(next), field).iter().any(|mention| !mention.after_words)
    });
    // The only row of a table of items gives no total, tax or date of the whole document.
    let is_of_document = field.meaning.range_end.is_some() || search.is_well_known(field);
    if continues || is_of_document && search.heads_items(search.line_of(caption.cell)) {
        facts.push(IN_TABLE_COLUMN);
    }
    if field.meaning.shape == Some(Shape::Amount)
        && !search.looks_like_money(&values[0])
        && search.prints_cents()
    {
        facts.push(BARE_NUMBER);
    }
    // A code under its label fills its cell; the house number of an address under "Invoice" does not.
    if field.meaning.shape == Some(Shape::Identifier) && values[0].span.len() + 6 < span.len() {
        facts.push(WORDS_BEFORE_VALUE);
    }
    pick(search, field, matched, values, facts)
}

/// A cue of one short word ("vom", "du") speaks of the document only after the document's own name.
fn is_cue_in_place(search: &Search, caption: &Caption, matched: &LabelMatch) -> bool {
    let names_document = |earlier: &Caption| {
        search.terms_of(earlier).first().is_some_and(|term| {
            term.entry.names_document
                || search.vocabulary.playing(ConceptRole::DocumentNumber).is_some_and(|concept| {
                    term.entry.concept_fit(concept).is_some_and(|fit| fit <= Fit::Usual)
                })
        })
    };
    let is_titled = |cell: usize| {
        search.captions_in(cell).first().is_some_and(|first| {
            first.opens_cell
                && first.unknown <= u8::from(first.span.start == search.terms_of(first)[0].span.start)
                && names_document(first)
        })
    };
    let is_bare = || {
        caption.unknown == 0
            && search
                .terms_of(caption)
                .iter()
                .all(|term| term.span == matched.span || term.entry.names_document)
    };
    matched.fit != Fit::Cue
        || matched.span.len() > 3
        || is_bare()
            && (is_titled(caption.cell)
                || search
                    .cells_of(search.line_of(caption.cell))
                    .take(1)
                    .chain(search.over(caption.cell, LOOSE).filter(|title| !has_digit(search.text(*title))))
                    .any(is_titled))
}
