//! Numbers in another unit or scale than the field's, or for another period: "Weight (lb)", "Sales ($000)", "2 GB".

use fieldwright_values::{NamedUnit, SCALE};

use crate::labels::Search;
use crate::labels::figures::may_be_amount;
use crate::prelude::*;

/// How many lines over a row a note such as "(in thousands)" is looked for.
const TALLEST_TABLE: usize = 40;
const LONGEST_LABEL: usize = 80;
/// So many bytes after an amount or its remark hold its period: " before tax per month".
const PERIOD_REACH: usize = 28;

/// Whether a label names a scale or a unit that the field does not. `has_own` says that the value brings its unit.
fn contradicts(search: &Search, label: &str, field: &Field, has_own: bool) -> bool {
    let (label, known) = (last_bytes(label, LONGEST_LABEL), Units::of(search.contract));
    let wanted: Vec<&NamedUnit> =
        search.name_words(field).words.iter().flat_map(|word| known.named(word)).collect();
    let words = Words::of(label);
    let named = (0..words.len()).filter_map(|at| {
        let (word, range) = (words.folded(at), words.range(at));
        let (before, units) = (&label[..range.start], Some(known.named(word)).filter(|it| !it.is_empty())?);
        // A lone letter or `000` is a unit only in brackets or after a sign.
        let is_bracketed = leaves_bracket_open(before);
        let follows_sign = before.ends_with(is_currency_sign)
            || words.is_number(at)
                && (before.ends_with(['\'', '’']) || is_thousands(first_word(&label[range.start..])));
        let lead = before.strip_suffix('(').unwrap_or(before.trim_end_matches([',', '.', ' ']));
        (!lead.ends_with(is_digit)
            && (is_bracketed || follows_sign || word.len() > 1 && !words.is_number(at)))
        .then_some(units)
    });
    let is_sum = field.is_money() || label.contains(is_currency_sign);
    // A word that can be a unit of the field's measure is no scale.
    let named = Vec::from_iter(named.filter_map(|units| {
        let scale = units.first().filter(|unit| unit.0 == SCALE && (units.len() == 1 || is_sum));
        units.iter().rfind(|unit| wanted.iter().any(|own| own.0 == unit.0)).or(scale)
    }));
    let is_met = |measure: &str| named.iter().any(|unit| unit.0 == measure && wanted.contains(unit));
    named.iter().any(|unit| !is_met(&unit.0) && (unit.0 == SCALE || !has_own))
}

pub(super) fn check(search: &Search, field: &Field, candidate: &mut Candidate) {
    let is_off = match candidate.parts().first() {
        // All of a table's rows stand under one header.
        Some(item) => item.parts().iter().any(|member| is_off(search, member, true)),
        None => is_off(search, candidate, candidate.has(BELOW_LABEL)),
    };
    candidate.note([(is_off && !search.asks_for(field, AsPrintedWords), IN_OTHER_UNIT)]);
}

/// Whether what is written after a number makes it another measure than the field's.
fn is_followed_by_other(search: &Search, field: &Field, span: Span, unit: &str) -> bool {
    let (units, name) = (Units::of(search.contract), search.name_words(field));
    let end = search.span(search.cell_of(span)).end.max(span.end);
    let written = search.between(span.start, end);
    let is_rate = name.has_unit
        && written.trim_start_matches(|it| is_digit(it) || " .,-".contains(it)).starts_with('%');
    // "2 GB" for `size_mb`.
    let is_unconverted = name.unit.as_ref().is_some_and(|wanted| units.differ(unit, wanted));
    // "5 weeks' rent" is no amount, and "38 reviews" no rating.
    let has_currency = written.starts_with(is_currency_sign) || search.reader.currency(unit).is_some();
    let is_measured = field.is_money() && !has_currency && unit.len() > 1 && units.is_unit(unit);
    // "Water usage  £84.20" is what it costs.
    let is_charge = !field.is_money()
        && matches!(&name.words[..], [word] if search.vocabulary.has(&[MeasuredThings], word))
        && (has_currency && unit.len() != 1 || search.lead_of(span).trim_end().ends_with(is_currency_sign));
    let is_tally = field.kind == FieldType::Decimal
        && search.vocabulary.has(&[TalliedThings], unit)
        && !search.shares_word(unit, field);
    // "$4,000 per month" or "Monthly: $4,000" for `annual_salary`.
    let label = search
        .label_places(span)
        .first()
        .filter(|_| name.period.is_some())
        .map(|it| search.slice(*it))
        .filter(|it| !is_running(it))
        .unwrap_or_default();
    let after = first_bytes(search.between(span.end, end), REACH);
    let remark = after.strip_prefix(" (").and_then(|it| it.split_once(')'));
    let remark = remark.filter(|(inside, _)| !search.senses.periods.is_in(inside));
    let after = first_bytes(remark.map_or(after, |(_, rest)| rest), PERIOD_REACH);
    let said = [
        after.split_once(", ").filter(|it| !it.1.starts_with("per ")).map_or(after, |it| it.0),
        first_bytes(label.split('(').next().unwrap_or(label), LONGEST_LABEL),
    ];
    let periods = said.map(|text| {
        let words = Words::of(text);
        Vec::from_iter((0..words.len()).filter_map(|at| search.senses.periods.word(&words, at).copied()))
    });
    let is_for_other_period = name.period.is_some_and(|own| match &periods {
        [after, _] if !after.is_empty() => after[0] != own,
        [_, before] => !before.is_empty() && !before.contains(&own),
    });
    is_rate || is_unconverted || is_measured || is_charge || is_tally || is_for_other_period
}

fn is_off(search: &Search, candidate: &Candidate, is_below: bool) -> bool {
    let field = search.contract.field(candidate.field);
    let Some(span) = candidate.first_span().filter(|_| may_be_amount(field)) else { return false };
    let (line, unit) = (search.line_at(span), search.unit_after(span));
    if is_followed_by_other(search, field, span, &unit) {
        return true;
    }
    let has_own = Units::of(search.contract).knows(&unit);
    let is_other = |label: &str| contradicts(search, label, field, has_own);
    let lead = search.lead_of(span);
    if has_letter(lead) {
        // An earlier value ends the label of this one.
        let label = lead.trim_end_matches([':', ' ']).rsplit([':', ';']).next().unwrap_or(lead);
        // In a sentence the words may spell the amount: "one thousand dollars ($1,000)".
        return (!is_running(label) || lead.trim_end().ends_with(':'))
            && !lead.ends_with('(')
            && is_other(label);
    }
    let label = (!is_below).then(|| search.label_places(span).first().map(|it| search.slice(*it))).flatten();
    let column = (is_below || search.cells_of(line).len() > 2).then(|| search.column_of(span)).flatten();
    let over =
        (line.saturating_sub(TALLEST_TABLE)..line).map(|line| search.text(search.cells_of(line).start));
    let mut notes = over.filter(|text| {
        !text.contains(|letter| ('1'..='9').contains(&letter))
            && (text.starts_with('(') && text.ends_with(')') || search.phrases(ScaleNotes).is_in(text))
    });
    // "(in millions, except per share amounts)" is no note on the earnings per share.
    let is_excepted = |note: &str| search.senses.shared(&Words::of(note), field.id).spelt.count_ones() > 1;
    label.into_iter().chain(column.iter().flat_map(|it| &it.path).map(|it| search.slice(*it))).any(is_other)
        || notes.any(|note| note.len() > 3 && !is_excepted(note) && contradicts(search, note, field, true))
}
