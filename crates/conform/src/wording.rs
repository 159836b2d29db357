//! The words of a line that a repair adds or shortens. They come from the contract, the inputs and the text.

use fieldwright_core::contract::format::Addition;
use fieldwright_records::inline::{self, Mark};

use crate::Finding;
use crate::fields::span_of;
use crate::markup::Block;
use crate::view::View;

/// The line to add; none if there is nothing to fill it with.
pub(crate) fn compose(view: &View, add: &Addition) -> Option<String> {
    let given = add.from.and_then(|input| view.context.value(input)).map(ToString::to_string);
    let blocks = view.lines.iter().zip(&view.markup().blocks);
    let prose = blocks.filter(|(_, block)| !matches!(block, Block::Code | Block::Blank | Block::Table));
    let prose = prose.map(|(line, block)| (view.slice(line.span), *block));
    let text = match add.words {
        Some(most) => given.and_then(|given| headline(&given, add, most, true)).or_else(|| {
            // A figure copied from the text would stand in it twice.
            let mut sentences = prose.clone().filter(|(_, block)| *block != Block::Heading);
            sentences.find_map(|(line, _)| headline(line, add, most, false))
        }),
        None => given
            .and_then(|given| by_keyword([given.as_str()].into_iter(), add))
            .or_else(|| by_keyword(prose.clone().map(|(line, _)| line), add)),
    };
    let text = text.or_else(|| Some(add.default.clone())).filter(|text| !text.is_empty());
    add.line.fill(&|_| text.as_ref())
}

/// The entry for the first word that begins with a keyword.
fn by_keyword<'a>(lines: impl Iterator<Item = &'a str>, add: &Addition) -> Option<String> {
    let mut words = lines.flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric()));
    words.find_map(|word| {
        let word = Some(word).filter(|word| !word.is_empty() && !add.keywords.is_empty())?.to_lowercase();
        add.keywords.iter().find(|(keyword, _)| word.starts_with(keyword)).map(|(_, text)| text.clone())
    })
}

fn is_word(token: &str) -> bool {
    token.contains(char::is_alphanumeric)
}

fn has_digit(word: &str) -> bool {
    word.contains(char::is_numeric)
}

fn is_among(word: &str, list: &[String]) -> bool {
    let word = word.trim_matches(|letter: char| !letter.is_alphanumeric()).replace('’', "'");
    list.iter().any(|known| known.eq_ignore_ascii_case(&word))
}

/// `text` without code, links and URLs.
fn prose_of(text: &str) -> String {
    let mut prose = text.to_owned();
    for stretch in inline::stretches(text, &[Mark::Code, Mark::Link, Mark::Url]) {
        prose.replace_range(stretch.clone(), &" ".repeat(stretch.len()));
    }
    prose
}

/// The first words that matter in the first sentence, with capitals.
fn headline(text: &str, add: &Addition, most: usize, with_digits: bool) -> Option<String> {
    let prose = inline::plain(&prose_of(text));
    let mut words = Vec::new();
    for token in prose.split_whitespace() {
        let word = token.trim_matches(|letter: char| !letter.is_alphanumeric());
        let is_plain = word.chars().all(|letter| letter.is_alphanumeric() || "-'’&".contains(letter));
        let is_figure = has_digit(word) && (!with_digits || token.contains(['$', '€', '£', '%']));
        if is_word(word) && is_plain && !is_figure && !is_among(word, &add.skip) {
            let (first, rest) = word.split_at(word.chars().next().map_or(0, char::len_utf8));
            words.push(if rest.contains(char::is_uppercase) {
                word.to_owned()
            } else {
                first.to_uppercase() + rest
            });
        }
        if words.len() >= most || !words.is_empty() && token.ends_with(['.', '!', '?']) {
            break;
        }
    }
    (!words.is_empty()).then(|| words.join(" "))
}

pub(crate) fn words(
    view: &View,
    kind: usize,
    (least, most): (usize, usize),
    fit: Option<&(Vec<String>, Vec<String>)>,
) -> Vec<Finding> {
    let finding = |record: &fieldwright_records::Record| {
        let cell = record.cells.first()?;
        let (span, text) = (span_of(cell)?, cell.reading.value()?.as_text()?);
        let count = text.split_whitespace().filter(|token| is_word(token)).count();
        if (least..=most).contains(&count) {
            return None;
        }
        let finding =
            Finding::new(span, format!("it has {count} {}", if count == 1 { "word" } else { "words" }));
        let Some((skip, pad)) = fit else { return Some(finding) };
        let (mut words, is_lossy) =
            if count > most { shorten(text, skip, least, most) } else { (vec![text.to_owned()], false) };
        let count = if count > most { words.len() } else { count };
        let padding: Vec<String> = pad
            .iter()
            .filter(|word| !text.contains(*word))
            .take(least.saturating_sub(count))
            .cloned()
            .collect();
        if count + padding.len() < least {
            return Some(finding);
        }
        words.extend(padding);
        let kept = is_lossy.then(|| (crate::view::at(record.span.end), format!("\n\n{text}")));
        Some(finding.repaired([(span, words.join(" "))].into_iter().chain(kept)))
    };
    view.parsed().records.iter().filter(|record| record.kind == kind).filter_map(finding).collect()
}

/// At most `most` words: those with digits, then those that matter. Also says whether a digit, code
/// or a URL is lost, in which case the old wording must stay in the text.
fn shorten(text: &str, skip: &[String], least: usize, most: usize) -> (Vec<String>, bool) {
    let prose = prose_of(text);
    let mut ranked: Vec<(u8, usize, &str)> = (prose
        .split_whitespace()
        .filter(|token| is_word(token))
        .enumerate())
    .map(|(at, word)| (if has_digit(word) { 0 } else { 1 + u8::from(is_among(word, skip)) }, at, word))
    .collect();
    ranked.sort_unstable();
    let count = ranked.iter().filter(|(rank, ..)| *rank < 2).count().clamp(least, most).min(ranked.len());
    let is_lossy = prose != text || ranked[count..].iter().any(|(rank, ..)| *rank == 0);
    ranked.truncate(count);
    if is_lossy {
        ranked.retain(|(rank, ..)| *rank > 0);
    }
    ranked.sort_unstable_by_key(|(_, at, _)| *at);
    let bare = |(.., word): (u8, usize, &str)| word.trim_matches([',', ':', ';', '(', ')', '"']).to_owned();
    (ranked.into_iter().map(bare).collect(), is_lossy)
}
