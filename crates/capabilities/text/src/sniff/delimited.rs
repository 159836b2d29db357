//! Whether a text is rows of cells, and not prose with commas or a receipt with decimal commas.

use crate::markdown;
use crate::sheet::csv;

const SAMPLE_BYTES: usize = 32 * 1024;
const FEWEST_LINE_ENDS: usize = 30;
const SAMPLE_ROWS: usize = 60;
/// The most lines of title and notes above a header.
const LONGEST_PREAMBLE: usize = 10;
/// Two columns are as often labels and their values, or prose with a comma.
const FEWEST_SURE_COLUMNS: usize = 3;
/// A longer cell is no column's name.
const LONGEST_NAME: usize = 60;

#[derive(Default)]
struct Row<'a> {
    written: &'a str,
    delimiters: usize,
    /// Whether some cell could not be a column's name, or follows its delimiter after a space as in prose.
    has_prose: bool,
    /// Whether a delimiter stands where neither prose nor a number would put one.
    is_firm: bool,
    has_text: bool,
    has_sentence: bool,
    /// Whether a delimiter stands in an amount: "1,01 € 6,73", "Cash 48,210 Debts 12,900".
    splits_amount: bool,
    /// Whether a delimiter stands between a cell's quotes.
    splits_quotes: bool,
}

/// The delimiter. A file that is `named` as CSV needs less proof.
pub(crate) fn delimiter(text: &str, named: bool) -> Option<u8> {
    // The semicolons of an iCalendar rule divide no cells.
    if !named && ["DTSTART;", "DTSTART:", "RRULE:", "FREQ="].iter().any(|opening| text.starts_with(opening)) {
        return None;
    }
    let sample = sample(text);
    let count = |byte| memchr::memchr_iter(byte, sample.as_bytes()).count();
    let lines = count(b'\n').min(SAMPLE_ROWS);
    // Most text is turned away here, without being cut into fields.
    let is_likely = |byte: &u8| {
        let bytes = sample.as_bytes();
        let is_firm_at = |at: usize| is_firm(bytes, at) || bytes[..at].ends_with(b"\"");
        let count = count(*byte);
        count >= (lines / 2).saturating_sub(LONGEST_PREAMBLE / 2).max(2)
            && (named || count > lines || memchr::memchr_iter(*byte, bytes).any(is_firm_at))
    };
    let has_others = memchr::memchr3(b'|', b';', b'\t', sample.as_bytes()).is_some();
    let likely = if has_others { &b"|,;\t"[..] } else { b"," }.iter().copied().filter(is_likely);
    let scored = likely.filter_map(|byte| {
        let rows = rows(sample, byte, sample.len() < text.len());
        let keeps_quotes = !rows.iter().any(|row| row.splits_quotes);
        Some(((keeps_quotes, score(&rows, byte, named)?), byte))
    });
    let best = scored.max_by_key(|(score, _)| *score).map(|(_, byte)| byte);
    // Text that is laid out with spaces as well as tabs is plain text.
    csv::declared_delimiter(text).or(best.filter(|byte| named || *byte != b'\t' || !sample.contains("  ")))
}

/// Whether it is a table beyond doubt: a header of names, and every row as wide as it. Whatever looks like a page
/// or like Markdown in it is then a cell's content. A file that is `named` as CSV may be narrower.
pub(super) fn is_sure_table(text: &str, named: bool) -> bool {
    let (sample, fewest) = (sample(text), if named { 2 } else { FEWEST_SURE_COLUMNS });
    b",;\t|".iter().filter(|delimiter| sample.as_bytes().contains(delimiter)).any(|delimiter| {
        let rows = rows(sample, *delimiter, sample.len() < text.len());
        let header = rows
            .iter()
            .take(LONGEST_PREAMBLE + 1)
            .position(|row| row.delimiters + 1 >= fewest && !row.has_prose);
        let Some((titles, [header, body @ ..])) = header.map(|at| rows.split_at(at)) else { return false };
        body.first().is_some_and(|first| !markdown::is_table_rule(first.written))
            && body.iter().all(|row| row.delimiters == header.delimiters)
            && !titles.iter().any(|title| title.written.starts_with(['`', '#', '<', '*']))
            && !header.written.starts_with('|')
    })
}

/// The delimiter of a table whose rows all look like this one.
pub(crate) fn delimiter_of_header(header: &str) -> Option<u8> {
    delimiter(&format!("{header}\n{header}\n"), true)
}

/// The start of a text, with some rows in it however wide they are.
fn sample(text: &str) -> &str {
    if text.len() <= SAMPLE_BYTES {
        return text;
    }
    let end = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).nth(FEWEST_LINE_ENDS).unwrap_or(text.len());
    &text[..text.floor_char_boundary(end.max(SAMPLE_BYTES))]
}

/// Whether the delimiter at `at` is neither punctuation nor part of a number.
fn is_firm(bytes: &[u8], at: usize) -> bool {
    match (bytes[at.saturating_sub(1)], bytes[at], bytes.get(at + 1)) {
        (_, b'\t', _) => true,
        (b'0'..=b'9', b',', Some(b'0'..=b'9')) | (_, _, None | Some(b' ' | b'\r' | b'\n')) => false,
        _ => true,
    }
}

fn rows(sample: &str, delimiter: u8, is_cut: bool) -> Vec<Row<'_>> {
    let (mut rows, mut row, mut start) = (Vec::new(), Row::default(), 0);
    let bytes = sample.as_bytes();
    for field in csv::fields(sample, delimiter) {
        let text = &sample[field.range.clone()];
        row.has_text |= !text.is_empty();
        let is_long = text.len() > LONGEST_NAME || text.contains("  ");
        row.has_sentence |= !field.is_quoted && (is_long || text.ends_with(['.', '!', '?']));
        row.has_prose |= is_long || !field.is_quoted && sample[..field.range.start].ends_with(' ');
        row.splits_amount |= row.delimiters > 0
            && bytes[field.range.start - 1] == b','
            && text
                .split_once([' ', '\t'])
                .is_some_and(|(digits, _)| matches!(digits.len(), 2 | 3) && digits.parse::<u16>().is_ok());
        if !field.ends_row {
            row.splits_quotes |= !field.is_quoted && text.starts_with('"') && text.matches('"').count() == 1;
            row.delimiters += 1;
            row.is_firm |=
                field.is_quoted || (row.has_text && (text.is_empty() || is_firm(bytes, field.end)));
        } else if rows.len() == SAMPLE_ROWS || (is_cut && field.end == bytes.len()) {
            break;
        } else {
            (row.written, start) = (sample[start..field.end].trim_matches(['\r', '\n']), field.end);
            rows.extend(Some(std::mem::take(&mut row)).filter(|row| row.has_text));
        }
    }
    rows
}

/// How many rows speak for the delimiter; none if too few do.
fn score(rows: &[Row], delimiter: u8, named: bool) -> Option<usize> {
    let firm = rows.iter().filter(|row| row.is_firm).count();
    let is_mostly_firm =
        delimiter != b'|' && firm >= 2 && firm * 10 >= rows.len() * if named { 4 } else { 6 };
    let is_table_from = |header: usize| {
        let (first, table) = (&rows[header], &rows[header..]);
        let is_plain = table.iter().all(|row| !row.has_sentence);
        // A value with an unquoted delimiter lengthens its row, and the file is CSV all the same.
        let may_be_longer = named && is_plain && header == 0 && first.is_firm;
        let is_even = |row: &&Row| {
            row.delimiters == first.delimiters || may_be_longer && row.delimiters > first.delimiters
        };
        let even = table.iter().filter(is_even).count();
        let has_proof = match (first.is_firm, first.delimiters) {
            (_, 0) => false,
            (true, 1) => named || header == 0,
            (true, _) => true,
            (false, delimiters) => {
                (named && !first.has_sentence)
                    || (is_plain && !first.splits_amount && delimiters >= 2 && even >= 3)
            }
        };
        (has_proof && even >= 2 && even * 10 >= table.len() * 8).then_some(even)
    };
    let table = (0..rows.len().min(LONGEST_PREAMBLE + 1)).find_map(is_table_from);
    (is_mostly_firm || table.is_some()).then_some(firm + table.unwrap_or(0))
}
