//! A range of numbers for a pair of fields: "Salary: £55,000 - £65,000" for `salary_min` and `salary_max`.

use fieldwright_core::fact::LayoutFact;
use fieldwright_core::vocabulary::{RangeEnd, Vocabulary};
use fieldwright_core::words::fold_name;
use fieldwright_core::{Candidate, Field, Span};
use rust_decimal::Decimal;

use crate::caption::Caption;
use crate::judge::Verdict;
use crate::sheet::Sheet;

const LONGEST_RANGE: usize = 80;
/// In "55 - 65,000" the first number leaves out what the two share, and so is far too small.
const WIDEST_RATIO: Decimal = Decimal::ONE_HUNDRED;

/// The end of a range that a number's name asks for, and the rest of the name.
pub(crate) fn of(field: &Field, vocabulary: &Vocabulary) -> Option<(RangeEnd, String)> {
    let name = field.kind.is_numeric().then(|| fold_name(&field.name))?;
    [(RangeEnd::Start, "least_words"), (RangeEnd::End, "most_words")].into_iter().find_map(|(end, list)| {
        let (bound, rest): (Vec<&str>, Vec<&str>) =
            name.split(' ').partition(|word| vocabulary.list(list).iter().any(|known| known == word));
        (!bound.is_empty() && !rest.is_empty()).then(|| (end, rest.join(" ")))
    })
}

/// The field's end of the range that opens the value beside a label.
pub(crate) fn find(sheet: &Sheet, field: &Field, caption: &Caption, verdict: &Verdict) -> Option<Candidate> {
    let (end, _) = of(field, &sheet.contract.vocabulary)?;
    let span = match sheet.closes_cell(caption) {
        true => sheet.cell(*sheet.right_of(caption.cell).first()?).span,
        false => sheet.rest_of(caption),
    };
    let text = sheet.document.slice(span);
    let text = &text[..text.floor_char_boundary(LONGEST_RANGE)];
    let dashes = text.match_indices(['-', '–', '—']).map(|(at, dash)| at..at + dash.len());
    let words =
        text.match_indices(' ').filter_map(|(at, _)| Some(at + 1..at + 1 + text[at + 1..].find(' ')?));
    let join =
        dashes.chain(words.filter(|word| fieldwright_values::joins_range(&text[word.clone()]))).next()?;
    let low = sheet.hits(caption.cell, span.narrow(0..join.start), field);
    let high = sheet.hits(caption.cell, span.narrow(join.end..text.len()), field).into_iter().next()?;
    let [low] = &low[..] else { return None };
    let (least, most) = (low.decimal()?, high.decimal()?);
    let between = sheet.document.slice(Span { start: low.span.end, end: high.span.start });
    // "£55 - 65k" and "1 - 2 million" write their scale once.
    let after = |span: Span| sheet.document.text[span.end as usize..].starts_with(char::is_alphabetic);
    let is_sound = least <= most
        && least
            .checked_mul(WIDEST_RATIO)
            .is_some_and(|widest| most < widest || least.is_zero() && most < WIDEST_RATIO)
        && !(low.after_words || after(low.span) || after(high.span))
        && fieldwright_values::joins_range(between.trim());
    let mut facts = verdict.facts();
    facts.push(LayoutFact::RangeUnderRangeLabel.into());
    is_sound.then(|| if end == RangeEnd::Start { low.clone() } else { high }.candidate(field, facts))
}
