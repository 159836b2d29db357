//! The places where a document states a value.

use fieldwright_core::words::closed_up;
use fieldwright_core::{Field, FieldType, Reading, Span, Value};
use fieldwright_values::{Found, Reader};

/// No more places than this are weighed for one value.
const MOST_PLACES: usize = 200;
/// Numbers in words are looked for in this many bytes.
const SPELLED_REACH: usize = 100_000;

/// Each place, with the value as it stands there. `typed` holds the text's values of the field's type.
pub(crate) fn of(
    value: &Value,
    field: &Field,
    text: &str,
    typed: &[Found],
    reader: &Reader,
) -> Vec<(Span, Value)> {
    let stated = typed.iter().filter_map(|found| {
        let stated = found.reading.value().filter(|stated| supports(stated, value))?;
        Some((Span::new(found.range.start, found.range.end), stated.clone()))
    });
    let places: Vec<_> = stated.take(MOST_PLACES).collect();
    match (value, field.kind) {
        _ if !places.is_empty() => places,
        (Value::Text(wanted), FieldType::String | FieldType::Any) => {
            let as_written = |span: Span| Value::Text(closed_up(&text[span.range()]));
            words(text, wanted).map(|span| (span, as_written(span))).collect()
        }
        (Value::Number(_) | Value::Boolean(_), FieldType::Any) => {
            words(text, &value.to_string()).map(|span| (span, value.clone())).collect()
        }
        (Value::Number(_), FieldType::Integer) => {
            let mut at = 0;
            let pieces = text[..text.floor_char_boundary(SPELLED_REACH)]
                .split_inclusive(|letter: char| !letter.is_alphabetic() && letter != '-');
            let spelled = pieces.filter_map(|piece| {
                let start = at;
                at += piece.len();
                let word = piece.trim_end_matches(|letter: char| !letter.is_alphabetic());
                (word.len() > 2 && reader.read(word, field).value() == Some(value))
                    .then(|| (Span::new(start, start + word.len()), value.clone()))
            });
            spelled.take(MOST_PLACES).collect()
        }
        _ => places,
    }
}

/// The message of a place that could be read as the value, and could as well be read otherwise.
pub(crate) fn doubt<'a>(value: &Value, typed: &'a [Found]) -> Option<&'a str> {
    typed.iter().find_map(|found| match &found.reading {
        Reading::Ambiguous { values, message } if values.contains(value) => Some(message.as_str()),
        _ => None,
    })
}

/// What the answer adds or leaves out beside the document's value is dropped: a currency, an offset.
fn supports(stated: &Value, answer: &Value) -> bool {
    match (stated, answer) {
        (Value::Money(stated), Value::Money(answer)) if stated.currency.and(answer.currency).is_none() => {
            stated.amount == answer.amount
        }
        (Value::DateTime(stated), Value::DateTime(answer))
            if stated.offset_seconds.and(answer.offset_seconds).is_none() =>
        {
            stated.civil == answer.civil
        }
        _ => stated == answer,
    }
}

/// Where `wanted` stands as whole words, whatever the case and however the lines break between them.
fn words<'a>(text: &'a str, wanted: &'a str) -> impl Iterator<Item = Span> + 'a {
    let plain = |letter: char| match letter {
        '’' | '‘' => '\'',
        '“' | '”' => '"',
        '–' | '—' | '‑' => '-',
        _ => letter.to_lowercase().next().unwrap_or(letter),
    };
    let end_from = move |start: usize| {
        let rest = wanted.split_whitespace().try_fold(&text[start..], |rest, word| {
            word.chars().try_fold(rest.trim_start(), |rest, letter| {
                rest.strip_prefix(|other| plain(other) == plain(letter))
            })
        });
        Some(text.len() - rest?.len())
    };
    let starts = text.char_indices().filter(move |(at, letter)| {
        wanted.trim_start().starts_with(|first| plain(first) == plain(*letter))
            && !runs_on(*letter, text[..*at].chars().rev())
    });
    let whole = starts.filter_map(move |(start, _)| {
        let end = end_from(start)?;
        (!runs_on(text[..end].chars().next_back()?, text[end..].chars())).then(|| Span::new(start, end))
    });
    whole.take(MOST_PLACES)
}

/// Whether a word goes on past its `edge`: `204` is no whole word in `INV-204`.
fn runs_on(edge: char, mut beyond: impl Iterator<Item = char>) -> bool {
    // From here on, scripts put no spaces between words.
    let is_spaced = |letter: char| letter.is_alphanumeric() && letter < '\u{2e80}';
    match (beyond.next(), beyond.next()) {
        (Some(next), _) if is_spaced(next) => is_spaced(edge),
        (Some('-' | '/' | '.' | ',' | '_'), Some(next)) => {
            is_spaced(next) && is_spaced(edge) && (edge.is_numeric() || next.is_numeric())
        }
        _ => false,
    }
}
