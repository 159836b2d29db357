//! Values that a page holds for its own scripts: `"sku": "A1"`, `data-sku="A1"`, a hidden `input`.
//!
//! Nothing says which item such a value is of. It counts where it is the only one of its name, or where
//! the page's address or headline repeats it.

use fieldwright_text::attribute_of;
use regex::Regex;

use super::facts::*;
use crate::page::stated;
use crate::page::view::Page;
use crate::prelude::*;

/// Among the keys, this one stands for the page's own address.
const ADDRESS: &str = "url";
const SHORTEST_CODE: usize = 5;
const MOST_VALUES: usize = 200;
const LONGEST_VALUE: usize = 60;

pub(crate) fn candidates(page: &Page, field: &Field) -> Vec<Candidate> {
    let is_single = field.parent.is_none() && !field.is_list();
    let keys = page.contract.concept(field).filter(|_| is_single).map_or(&[][..], |it| &it.state_keys);
    // An article's scripts have ids and brands too.
    let is_own = || field.is_date() || (page.is_for_sale)(page);
    let part = page.document.parts.first().filter(|_| !keys.is_empty() && is_own());
    let Some(source) = part.and_then(|part| page.document.source_of(part)) else { return Vec::new() };
    let path = stated::address(page.document).and_then(|(url, _)| url.splitn(4, '/').nth(3));
    let headline = page.headline.map(|span| page.slice(span));
    let [address, headline] = [path, headline].map(|text| format!(" {} ", fold(text.unwrap_or_default())));
    let is_code = field.is_code();
    let is_in = |text: &str, value: &str| {
        let words = fold(value);
        words.len() > 1 && text.contains(&format!(" {words} "))
    };
    let all = page.memo.get_or_init(|| assignments(page, source));
    for key in keys {
        if key == ADDRESS
            && let Some(code) = code_in_address(page, field)
        {
            return vec![code];
        }
        let mut found: Vec<(&str, Span, Reading)> = Vec::new();
        let wanted = squeeze(key);
        for &(_, span) in all.iter().filter(|(own, _)| *own == wanted).take(MOST_VALUES) {
            let text = &source[span.range()];
            if found.iter().all(|(known, ..)| *known != text) {
                found.extend(read(page, field, text).map(|reading| (text, span, reading)));
            }
        }
        let is_sole = found.iter().all(|(.., reading)| *reading == found[0].2);
        let is_worded = field.is_string() && !field.wants(Shape::Currency);
        let in_address = |text: &str| is_code && is_in(&address, text);
        let is_echoed = |text: &str| is_worded && !is_code && is_in(&headline, text);
        let candidate = |(text, span, reading): (&str, Span, Reading)| {
            let facts = Fact::holding([
                (true, IN_PAGE_STATE),
                (is_sole && !in_address(text), ONLY_VALUE_OF_KEY),
                (in_address(text), IN_PAGE_ADDRESS),
                (is_echoed(text), IN_HEADLINE),
            ]);
            Candidate::new(field.id, reading, page.document.locate_place(0, Place::Source(span)), facts)
        };
        // The keys are in order of how well they name the field, and the first that tells a value supersedes the rest.
        if found.iter().any(|(text, ..)| is_sole || in_address(text) || is_echoed(text)) {
            return found.into_iter().map(candidate).collect();
        }
    }
    Vec::new()
}

/// The last long number in the address, which shops make the item's own.
fn code_in_address(page: &Page, field: &Field) -> Option<Candidate> {
    let (address, place) = stated::address(page.document)?;
    let words = address.splitn(4, '/').nth(3)?.rsplit(|letter: char| !letter.is_ascii_alphanumeric());
    let is_long = |code: &&str| code.len() >= SHORTEST_CODE && is_all_digits(code);
    // A letter or two may say what the number is: `p12345`.
    let mut codes = words.map(|word| word.trim_start_matches(|first: char| first.is_ascii_lowercase()));
    let code = codes.find(is_long)?;
    let facts = vec![SHAPED, IN_PAGE_ADDRESS];
    Some(Candidate::new(field.id, read(page, field, code)?, page.document.locate_place(0, place), facts))
}

fn read(page: &Page, field: &Field, text: &str) -> Option<Reading> {
    let has_look = match field.meaning.shape {
        Some(Shape::Identifier) if text.len() <= 3 || text.contains([' ', ',', ':']) => false,
        Some(Shape::Identifier) => is_all_code(&page.reader, text),
        Some(Shape::Gtin) => {
            page.reader.find(text, field).first().is_some_and(|found| found.checksum == Some(true))
        }
        Some(Shape::Currency) => text.len() == 3 && page.reader.currency(text).is_some(),
        // Whole numbers may well be cents.
        Some(Shape::Amount) => text.contains(['.', ',']),
        _ => !page.vocabulary.is_placeholder(text),
    };
    let reading = has_look.then(|| page.reader.read_data(text, field))?;
    reading.value()?.as_decimal().is_none_or(|number| !number.is_zero()).then_some(reading)
}

/// Finds a concept's key in any case and spelling, and the value in `"key": "value"`, `key = 12` or `key="value"`.
/// Quotes may be escaped.
fn pattern(vocabulary: &Vocabulary) -> Regex {
    let keys = vocabulary.concepts.iter().flat_map(|it| &it.state_keys).filter(|key| *key != ADDRESS);
    let spelt = keys.map(|key| Vec::from_iter(squeeze(key).chars().map(String::from)).join("[-_]*"));
    // Of "gtin" and "gtin13", the longer comes first.
    let keys = Vec::from_iter(std::collections::BTreeSet::from_iter(spelt).into_iter().rev()).join("|");
    let value =
        r#""([^"]*)"|'([^']*)'|\\"([^"]*)\\"|&quot;(.*?)&quot;|(-?[0-9]+(?:\.[0-9]+)?)[ \t]*[,;}\r\n]"#;
    let pattern =
        format!(r#"(?i-u:(?:data-)?({keys})\b)(?:(?:\\?["']|&quot;)?[ \t\r\n]*[:=][ \t\r\n]*(?:{value}))?"#);
    Regex::new(&pattern).expect("folded keys hold nothing that a pattern would read")
}

/// Each key of a concept, squeezed, with its value. `keys` has read the JSON-LD, and knows which item each is of.
fn assignments(page: &Page, source: &str) -> Vec<(String, Span)> {
    let found = page.contract.compiled.get_or_init(|| pattern(page.vocabulary)).captures_iter(source);
    let is_of_key = |it: char| it.is_ascii_alphanumeric() || "-_".contains(it);
    let values = found.filter_map(|it| {
        let (start, key) = (it.get_match().start(), it.get(1)?);
        let is_whole = !source[..start].ends_with(is_of_key) && !source[key.end()..].starts_with(is_of_key);
        let value = it.iter().skip(2).flatten().next().map(|value| Span::new(value.start(), value.end()));
        is_whole.then_some((squeeze(key.as_str()), value.or_else(|| value_of_input(source, start))?))
    });
    let blocks = page.document.keys.iter().map(|set| set.root.place);
    let is_read =
        |value: Span| blocks.clone().any(|it| matches!(it, Place::Source(it) if it.contains(value)));
    values.filter(|(_, value)| is_literal(&source[value.range()]) && !is_read(*value)).collect()
}

/// Whether a value is written out, and is no template or expression.
fn is_literal(value: &str) -> bool {
    let is_code = value.contains(['{', '<', '\\', '+', '$', '%', '=', ';', '[']);
    (1..=LONGEST_VALUE).contains(&value.len()) && !is_code && value.trim() == value
}

/// The `value` of the tag whose `name` starts at `key_start`.
fn value_of_input(source: &str, key_start: usize) -> Option<Span> {
    source.get(..key_start)?.strip_suffix(['"', '\''])?.strip_suffix("name=")?;
    attribute_of(source, "<", key_start, "value")
}
