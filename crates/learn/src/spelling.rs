//! How values are written: signs, the order of dates, decimal marks and line breaks.

use std::collections::BTreeMap;

use fieldwright_core::contract::learnt::{Sign, Spelling};
use fieldwright_core::{Reading, Value};
use rust_decimal::Decimal;

use crate::cue::{Book, Cue, Kind};
use crate::label::essence;
use crate::page::{Page, Spot};

/// The kinds of cue that can stand for a minus sign, the likeliest first.
const SIGNS: [Kind; 7] =
    [Kind::MarkBefore, Kind::MarkAfter, Kind::Before, Kind::Column, Kind::Heading, Kind::After, Kind::Left];
/// How many of those stand right beside a number, and so mean the same on any layout.
const BESIDE: usize = 3;
/// Among the cues of `negative`, this one also stands for a number's own minus sign or brackets.
const MINUS: (Kind, &str) = (Kind::MarkBefore, "-");
const SIGN_MARKS: [char; 5] = ['-', '−', '–', '(', ')'];
/// What marks a debit where "CR" marks a credit.
const DEBIT: (Kind, &str) = (Kind::Before, "dr");
const LINE_BREAKS: [&str; 3] = [" ", "\n", ", "];

/// An example's value with the place that holds it.
pub(crate) struct Sample<'a> {
    pub page: &'a Page<'a>,
    pub spot: &'a Spot,
    pub value: &'a Value,
}

/// What a typed spot says. Only a layout's own spelling overrules what the document settles.
pub(crate) fn read(page: &Page, spot: &Spot, spelling: &Spelling, is_of_layout: bool) -> Option<Reading> {
    let (written, reading) = (page.text(spot.span), spot.reading.as_ref()?);
    let first = reading.possible_values().first();
    let is_open = is_of_layout || reading.value().is_none();
    let respelt = first.filter(|_| is_open).and_then(|value| respell(written, value, spelling));
    let is_negative = || {
        let minus = has_minus(page, spot).then(|| Cue::new(MINUS.0, &[MINUS.1]));
        let mut cues = spelling.negative.iter().filter_map(|(kind, text)| Cue::stored(kind, text));
        cues.any(|cue| spot.cues().iter().chain(minus).any(|own| own == cue))
    };
    let signed = |value: &Value| match (value.as_decimal(), spelling.sign) {
        (Some(number), _) if !number.is_zero() && is_negative() => value.with_amount(-number.abs()),
        (Some(number), Sign::Dropped) => value.with_amount(number.abs()),
        (Some(number), Sign::Reversed) if !number.is_zero() => value.with_amount(-number),
        _ => value.clone(),
    };
    Some(match (respelt.as_ref().or(reading.value()), reading) {
        (Some(value), _) => signed(value).into(),
        (None, other) => other.clone(),
    })
}

/// Whether a spot holds a value as the document reads it, whatever its sign.
pub(crate) fn holds(spot: &Spot, wanted: &Value) -> bool {
    spot.reading.iter().flat_map(Reading::possible_values).any(|value| unsigned(value) == unsigned(wanted))
}

/// Whether it would, with another order of dates or another decimal mark.
pub(crate) fn could_hold(page: &Page, spot: &Spot, wanted: &Value) -> bool {
    let Some(value) = spot.reading.iter().flat_map(Reading::possible_values).next() else { return false };
    [(true, ','), (false, '.')].into_iter().any(|(day_first, mark)| {
        let spelling =
            Spelling { day_first: Some(day_first), decimal_mark: Some(mark), ..Spelling::default() };
        respell(page.text(spot.span), value, &spelling).is_some_and(|it| unsigned(&it) == unsigned(wanted))
    })
}

fn unsigned(value: &Value) -> Value {
    value.as_decimal().map_or_else(|| essence(value), |number| Value::Number(number.abs()))
}

/// The value under a spelling, if what is written leaves it room.
fn respell(written: &str, value: &Value, spelling: &Spelling) -> Option<Value> {
    let reorder = |day: jiff::civil::Date| {
        let (first, second) = leading_pair(written, day)?;
        let (number, month) = if spelling.day_first? { (first, second) } else { (second, first) };
        day.with().month(month).day(number).build().ok()
    };
    match value {
        Value::Date(day) => reorder(*day).map(Value::Date),
        Value::DateTime(moment) => {
            let civil = reorder(moment.civil.date())?.to_datetime(moment.civil.time());
            Some(Value::DateTime(fieldwright_core::value::DateTime { civil, ..*moment }))
        }
        _ => {
            // Only "1.250" is in doubt: one mark, and three digits after it.
            let digits = written.trim_matches(|letter: char| !letter.is_ascii_digit());
            let (whole, part) =
                digits.split_once(['.', ',']).filter(|(whole, part)| whole.len() <= 3 && part.len() == 3)?;
            let (all, number) = (format!("{whole}{part}").parse::<i64>().ok()?, value.as_decimal()?);
            let readings = [Decimal::new(all, 0), Decimal::new(all, 3)];
            let mut meant = readings[usize::from(digits.contains(spelling.decimal_mark?))];
            meant.set_sign_negative(number.is_sign_negative());
            readings.contains(&number.abs()).then(|| value.with_amount(meant))
        }
    }
}

/// The first two numbers of a date in digits, if they are its day and month in some order.
fn leading_pair(written: &str, day: jiff::civil::Date) -> Option<(i8, i8)> {
    let mut numbers =
        written.split(['.', '/', '-', ' ']).filter(|part| !part.is_empty()).map(str::parse::<i8>);
    let pair = (numbers.next()?.ok()?, numbers.next()?.ok()?);
    [(day.day(), day.month()), (day.month(), day.day())].contains(&pair).then_some(pair)
}

/// None unless a date is written in digits that show the order.
pub(crate) fn is_day_first(written: &str, value: &Value) -> Option<bool> {
    let day = match value {
        Value::Date(day) => *day,
        Value::DateTime(moment) => moment.civil.date(),
        _ => return None,
    };
    let (first, second) = leading_pair(written, day)?;
    (first != second).then_some(first == day.day())
}

/// The spelling that gives the samples their values. Without a layout, only what any layout may share.
/// None if nothing that is printed explains their signs.
pub(crate) fn learn(
    samples: &[Sample],
    is_unsigned: bool,
    is_of_layout: bool,
    book: &Book,
) -> Option<Spelling> {
    let orders = samples.iter().filter_map(|it| is_day_first(it.page.text(it.spot.span), it.value));
    let misread = samples.iter().filter(|it| {
        it.spot.reading.as_ref().and_then(Reading::value).map(unsigned) != Some(unsigned(it.value))
    });
    let marks =
        misread.filter(|sample| is_of_layout && sample.value.as_decimal().is_some()).filter_map(|sample| {
            let (written, value) = (
                sample.page.text(sample.spot.span),
                sample.spot.reading.as_ref()?.possible_values().first()?,
            );
            ['.', ','].into_iter().find(|mark| {
                let spelling = Spelling { decimal_mark: Some(*mark), ..Spelling::default() };
                respell(written, value, &spelling).is_some_and(|it| unsigned(&it) == unsigned(sample.value))
            })
        });
    // "75,10" shows how the layout's "1,250" is meant.
    let shown =
        samples.iter().filter(|it| is_of_layout && it.value.as_decimal().is_some()).filter_map(|it| {
            let digits = it.page.text(it.spot.span).trim_end_matches(|letter: char| !letter.is_ascii_digit());
            let whole = digits.trim_end_matches(|letter: char| letter.is_ascii_digit());
            whole
                .chars()
                .next_back()
                .filter(|mark| matches!(mark, '.' | ',') && digits.len() - whole.len() != 3)
        });
    let (sign, negative) = signs(samples, is_unsigned, is_of_layout, book)?;
    Some(Spelling {
        sign,
        negative,
        day_first: unanimous(orders),
        decimal_mark: unanimous(marks).or_else(|| unanimous(shown)),
        line_break: None,
    })
}

fn unanimous<T: PartialEq>(mut votes: impl Iterator<Item = T>) -> Option<T> {
    let first = votes.next()?;
    votes.all(|vote| vote == first).then_some(first)
}

fn is_printed_negative(sample: &Sample) -> bool {
    sample.spot.reading.iter().flat_map(Reading::possible_values).any(is_negative)
}

/// Whether a sign or brackets make a spot negative, and not a word such as "CR".
fn has_minus(page: &Page, spot: &Spot) -> bool {
    let written = page.text(spot.span);
    let is_by_word = written.ends_with(char::is_alphabetic) && !written.contains(['-', '−', '–', '(']);
    !is_by_word && spot.reading.iter().flat_map(Reading::possible_values).any(is_negative)
}

pub(crate) fn is_negative(value: &Value) -> bool {
    value.as_decimal().is_some_and(|number| number < Decimal::ZERO)
}

fn signs(
    samples: &[Sample],
    is_unsigned: bool,
    is_of_layout: bool,
    book: &Book,
) -> Option<(Sign, Vec<(String, String)>)> {
    let numbers =
        || samples.iter().filter(|sample| sample.value.as_decimal().is_some_and(|it| !it.is_zero()));
    let is_reversed =
        numbers().next().is_some() && numbers().all(|it| is_printed_negative(it) != is_negative(it.value));
    // Examples in which "CR" is positive say nothing against a minus sign.
    let overruled = || numbers().filter(|it| is_printed_negative(it) && !is_negative(it.value));
    let is_minus_overruled = overruled().any(|it| has_minus(it.page, it.spot));
    let is_word_overruled = overruled().next().is_some() && !is_minus_overruled;
    if is_unsigned && !is_word_overruled {
        return Some((Sign::Dropped, Vec::new()));
    }
    if is_reversed && is_minus_overruled {
        return Some((Sign::Reversed, Vec::new()));
    }
    let kinds = if is_of_layout && !is_reversed { &SIGNS[..] } else { &SIGNS[..BESIDE] };
    let positive: std::collections::BTreeSet<Cue> =
        numbers().filter(|it| !is_negative(it.value)).flat_map(|it| it.spot.cues().iter()).collect();
    let mut open: Vec<&Sample> =
        numbers().filter(|it| is_negative(it.value) && !is_printed_negative(it)).collect();
    let (mut negative, mut lone_words) = (Vec::new(), 0);
    loop {
        let mut counts = BTreeMap::<Cue, usize>::new();
        let telling =
            open.iter().flat_map(|it| it.spot.cues().iter()).filter(|cue| kinds.contains(&cue.kind()));
        // Where all examples are negative, nothing shows that a colon is no sign.
        let could_be_sign = |cue: &Cue| {
            !positive.is_empty() || cue.kind() == Kind::Before || book.text(*cue).starts_with(SIGN_MARKS)
        };
        telling
            .filter(|cue| !positive.contains(cue) && could_be_sign(cue))
            .for_each(|cue| *counts.entry(cue).or_default() += 1);
        let rank = |(cue, count): &(Cue, usize)| {
            (
                std::cmp::Reverse(*count),
                kinds.iter().position(|kind| *kind == cue.kind()),
                book.text(*cue).len(),
            )
        };
        let Some((cue, count)) =
            counts.into_iter().filter(|(_, count)| is_of_layout || *count > 1).min_by_key(rank)
        else {
            break;
        };
        lone_words += usize::from(count == 1 && matches!(cue.kind(), Kind::After | Kind::Left));
        open.retain(|sample| sample.spot.cues().iter().all(|own| own != cue));
        negative.push((cue.kind().name().to_owned(), book.text(cue)));
    }
    if is_reversed && !open.is_empty() {
        return Some((Sign::Reversed, Vec::new()));
    }
    // "Rent" in one row and "Monthly fee" in another: the next row has a word of its own, and would lose its sign.
    if lone_words > 1 {
        return None;
    }
    // Where "DR" is negative, "CR" is not, unless an example says so.
    let has_other_word = negative.iter().any(|(kind, _)| kind == Kind::Before.name());
    let is_word_upheld =
        numbers().any(|it| is_negative(it.value) && is_printed_negative(it) && !has_minus(it.page, it.spot));
    let drops_word = (is_word_overruled || has_other_word) && !is_word_upheld;
    let implied = [(drops_word, MINUS), (drops_word && !has_other_word, DEBIT)];
    negative.extend(
        implied
            .into_iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, (kind, text))| (kind.name().into(), text.into())),
    );
    negative.sort();
    negative.dedup();
    Some((if drops_word { Sign::Dropped } else { Sign::AsPrinted }, negative))
}

/// What stands for a line break in the texts, each of which comes with its lines.
pub(crate) fn line_break<'a>(texts: impl Iterator<Item = (&'a str, Vec<String>)>) -> Option<String> {
    let votes = texts.filter(|(_, lines)| lines.len() > 1);
    let votes =
        votes.map(|(text, lines)| LINE_BREAKS.into_iter().find(|it| lines.join(it) == text).unwrap_or(" "));
    unanimous(votes).filter(|it| *it != " ").map(str::to_owned)
}
