//! Finds free text beside or below a label, where the type cannot tell a value from a neighbouring label.

use super::choices::answer;
use super::{Search, extent};
use crate::prelude::*;

const HOUSE_NUMBER_DIGITS: usize = 4;

pub(crate) fn find(search: &Search, field: &Field, caption: &Caption, fit: &LabelMatch) -> Vec<Candidate> {
    if field.wants(Shape::Party) && search.is_stray_to(caption) {
        return Vec::new();
    }
    if let Some(boxes) = search.boxes_at(caption) {
        return Vec::from_iter(answer(search, field, &boxes, fit.facts_with(boxes.stance(caption))));
    }
    let places = places(search, caption, fit, !field.wants(Shape::Address));
    let candidates = places.into_iter().filter_map(|(cell, span, more)| {
        let span = own_share(search, caption, fit, span);
        // Any subject may stand before "uptime is".
        let has_subject = more.contains(&AFTER_COPULA) || more.contains(&CODE_AFTER_LABEL);
        let before = if has_subject { fit.before.min(1) } else { fit.before };
        // A name after a label that means nothing else is its value: "Account holder Ada Quill".
        let is_name = |text: &str| text.contains(' ') && !in_capitals(text) && count_small_words(text) == 0;
        let is_own = fit.fit <= Fit::Specific && field.meaning.concept.is_some() && caption.closes_cell;
        let after = if is_own && more.contains(&RUNS_ON_FROM_LABEL) && is_name(search.slice(span)) {
            0
        } else {
            fit.after
        };
        let mut facts = LabelMatch { before, after, ..*fit }.facts_with(more);
        let line = search.line_of(cell);
        let has_figures = |it: &Table| it.columns.len() > 2 && it.holding(Content::Number).count() > 1;
        let is_header = |table: &Table| table.header.contains(&line) && has_figures(table);
        let is_doubted = facts.contains(&AFTER_COLON)
            || facts.contains(&LOOKS_LIKE_LABEL)
            || cell == caption.cell + 1 && search.is_listed_pair(caption.cell, cell);
        let is_under = facts.contains(&BELOW_LABEL)
            && !caption.has_colon
            && !search.make_one_element(caption.cell, cell);
        let is_grid = search.line_mates(caption.cell).len() == search.line_mates(cell).len();
        let is_sure = fit.fit < Fit::Described || fit.fit == Fit::Described && is_grid;
        let may_be_heading = is_under && (search.is_alone(caption.cell) || !is_sure);
        let text = search.slice(span);
        let is_joint = may_be_heading
            && opens_lower(text)
            && search.is_alone(cell)
            && !search.stands_out(cell, caption.cell);
        // Under another label, "Insurer:" is a row left blank.
        let is_after_blank = facts.contains(&BELOW_LABEL)
            && search.under(caption.cell, IN_BLOCK).is_none()
            && search.over(caption.cell, TIGHT).is_some_and(|it| search.is_label(it));
        let is_sentence = (is_running(text) || text.ends_with('.') && count_small_words(text) > 1)
            && search.company_around(span.head(0)).is_none_or(|name| name.end < span.end);
        facts.extend(Fact::holding([
            (!is_doubted && search.tables_at(line).any(is_header), LOOKS_LIKE_LABEL),
            (may_be_heading && field.meaning.shape.is_none(), UNDER_HEADING),
            ((is_under || is_after_blank) && (is_sentence || is_joint), OPENS_SECTION),
            (fit.before == 0 && search.make_a_row(caption, cell), IN_ROW_OF_TWO),
        ]));
        let is_time = text.contains(':')
            && search.name_words(field).words.last().is_some_and(|it| it == "time")
            && search.cover(caption.span, field).unexplained == 0;
        let has_noun = || {
            facts.contains(&CODE_AFTER_LABEL)
                && search.cover(caption.span, field).spelt & search.name_words(field).noun != 0
        };
        // "Versions: 47".
        let is_count = is_all_digits(text) && singular(&fold(search.slice(fit.span))).is_some();
        // A MAC or an IP address is one word.
        let is_word = count_digits(text) > HOUSE_NUMBER_DIGITS && !text.contains(' ');
        // A line of justified text may have gaps as wide as those between cells: "Journal   of   Methods".
        let is_grammar = !caption.has_colon
            && opens_lower(text)
            && search.vocabulary.has(&[OfWords, AndWords, Determiners], text);
        match field.meaning.shape {
            _ if is_grammar => None,
            Some(Shape::Address) if !is_word => search.address_at(field, cell, span, facts),
            None if is_address_block(search, field, cell, span) => {
                search.address_at(field, cell, span, facts)
            }
            // A name that only resembles the field's does not make a count, an amount or a time its text.
            _ if fit.fit > Fit::Usual
                && (is_count || !has_noun() && !is_time && search.is_one_token(span)) =>
            {
                None
            }
            _ => candidate(search, field, span, facts),
        }
    });
    candidates.collect()
}

/// Whether a street stands beside a label, over the rest of its address.
fn is_address_block(search: &Search, field: &Field, cell: usize, span: Span) -> bool {
    let wants_part =
        search.phrases(StreetWords).is_in(&fold_name(&field.name)) || search.name_words(field).has_number;
    !wants_part
        && search.left_of(cell).is_some()
        && search.kind_of(cell, span) == LineKind::WITHOUT_POSTCODE
        && search.address_from(cell, span).has_postcode
}

fn candidate(search: &Search, field: &Field, span: Span, mut facts: Vec<Fact>) -> Option<Candidate> {
    let is_party = field.is_party();
    let wants_name = search.name_words(field).wants_name;
    if let Some(inside) = enclosed(search.slice(span)) {
        return Some(search.propose(field, span.narrow(inside), facts));
    }
    let span = span.head(first_value(search.slice(span)).len());
    // "192.0.2.57(Preferred)", "7.1.3 (stable)".
    let is_remark = |(own, rest): &(&str, &str)| {
        own.contains('.') && !has_letter(own) && count_letters(rest) + 1 == rest.len() && rest.len() > 5
    };
    let span = search
        .slice(span)
        .split_once('(')
        .filter(is_remark)
        .map(|(own, _)| own.trim_end())
        .filter(|own| own.ends_with(is_digit))
        .map_or(span, |own| span.head(own.len()));
    let span =
        search.without_post(if is_party || wants_name { search.name_opening(span) } else { span }, field);
    let (cell, text) = (search.cell_of(span), search.slice(span));
    let is_loose = !facts.contains(&AFTER_COLON);
    let is_small = !facts.contains(&SPECIFIC_LABEL)
        && !facts.contains(&Fact::USUAL_LABEL)
        && text.chars().all(|letter| letter.is_lowercase() || letter == ' ');
    let is_name = || {
        let is_country = |under: usize| search.is_region(search.text(under));
        let is_town = is_loose && !text.contains(' ') && search.under(cell, TIGHT).is_some_and(is_country);
        // "6.01 Appointment" and "Section 6.01. Appointment" head a clause.
        let is_clause = is_loose
            && text.split(' ').take(2).any(|it| {
                it.contains('.') && it.chars().all(|it| is_digit(it) || it == '.') && has_digit(it)
            });
        search.may_be_name(span)
            && !is_clause
            && !is_town
            && search.page_number(cell).is_none_or(|(_, pages)| pages.is_none())
            && !(is_loose
                && (is_small || search.reader.scan(text).iter().any(|it| it.is_date() || it.is_marked())))
    };
    if (is_party || wants_name && is_loose) && !is_name() {
        // "Sold to: 100744" has the name under the account's number, unless it stands in another's block.
        let opens_block =
            search.over(search.line_mates(cell).start, TIGHT).is_none_or(|it| search.has_digit(it));
        let under =
            search.under(cell, TIGHT).filter(|it| !has_letter(text) && opens_block && search.is_free(*it));
        if let Some(name) = under.map(|it| search.span(it)).filter(|name| search.may_be_name(*name)) {
            return candidate(search, field, name, facts);
        }
        facts.push(NOT_SHAPED_LIKE_NAME);
    }
    let is_run_on = |it: &str| {
        has_digit(it) && !it.contains(' ') || is_party || field.name == "name" || search.runs_labels_on()
    };
    facts.extend(search.value_run_into(span).is_some_and(is_run_on).then_some(HOLDS_ANOTHER_LABEL));
    // "Invoice to: Invoice number SC/119" has lost the gap between two columns.
    let opens_with_label = (has_digit(text) || search.lexicon.labels.is_all_of(text))
        && search.lexicon.opens_long_label(&Words::of(text), 0);
    facts.extend((is_party && opens_with_label).then_some(NOT_SHAPED_LIKE_NAME));
    let lines = extent::stretches(search, span, !is_loose, !is_party && !wants_name, &['/', '-']);
    facts.extend(
        ((is_party || wants_name) && lines.len() == 1 && extent::may_end_elsewhere(search, span))
            .then_some(NAME_MAY_END_ELSEWHERE),
    );
    if lines.len() > 1 {
        return Some(search.propose_lines(field, &lines, facts));
    }
    let span = search.trimmed(span, ",;/- ");
    (!span.is_empty()).then(|| search.propose(field, span, facts))
}

/// Under "Client / Code", the part of "Oak Row / OR1" that belongs to the label found.
fn own_share(search: &Search, caption: &Caption, matched: &LabelMatch, span: Span) -> Span {
    let (label, value) = (search.slice(caption.span), search.slice(span));
    let slash = if label.contains(" / ") { " / " } else { "/" };
    let parts =
        value.split_once(slash).filter(|(_, second)| !second.contains(slash) && matched.span != caption.span);
    let Some((at, (first, second))) = label.find(slash).zip(parts) else { return span };
    let is_first = matched.span.start < caption.span.start + at as u32;
    if is_first { span.head(first.len()) } else { span.tail(second.len()) }
}

/// Where the text of a matched label may stand.
pub(super) fn places(search: &Search, label: &Caption, fit: &LabelMatch, takes_name: bool) -> Vec<Partner> {
    let ends_early = || fit.after > 0 || fit.span.end < label.span.end && search.ends_label(fit.span);
    let runs_on = !label.has_colon && (!label.closes_cell || ends_early());
    if runs_on && search.in_capacity(label).is_none() {
        Vec::from_iter(search.run_on(label, fit.span))
    } else {
        search.partners(label, takes_name)
    }
}
