//! What Markdown marks inside one line: code, links, URLs and bold type.

use std::collections::BTreeSet;
use std::ops::Range;

/// No link's target is looked for further than this, which keeps the scan linear.
const LONGEST_TARGET: usize = 4096;

/// What a stretch of a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Code, with its backticks.
    Code,
    /// `[text](url)`, all of it.
    Link,
    /// A URL, bare or with the `](` and `)` of its link.
    Url,
    /// Bold type, with its marks. If it is never closed it runs to the end.
    Bold,
}

/// The marked stretches of `line`, in the order of their ends.
pub fn marks(line: &str) -> Vec<(Range<usize>, Mark)> {
    let bytes = line.as_bytes();
    let run = |at: usize| bytes[at..].iter().take_while(|byte| **byte == bytes[at]).count();
    let (mut found, mut brackets, mut unclosed) = (Vec::new(), Vec::new(), BTreeSet::new());
    let (mut at, mut word, mut bold) = (0, 0, None::<usize>);
    while let Some(byte) = bytes.get(at) {
        let mut next = at + 1;
        match byte {
            b'\\' if bytes.get(next).is_some_and(u8::is_ascii_punctuation) => next += 1,
            b'`' => {
                let length = run(at);
                next = at + length;
                match (!unclosed.contains(&length)).then(|| code_end(bytes, next, length)).flatten() {
                    Some(end) => {
                        found.push((at..end, Mark::Code));
                        next = end;
                    }
                    None => drop(unclosed.insert(length)),
                }
            }
            b'[' => brackets.push(at),
            b']' => {
                if let Some((start, end)) =
                    brackets.pop().and_then(|start| Some((start, target_end(bytes, next)?)))
                {
                    found.extend([(at..end, Mark::Url), (start..end, Mark::Link)]);
                    next = end;
                }
            }
            b'/' if is_url_start(&line[word..at], bytes.get(next)) => {
                let in_link = !brackets.is_empty();
                let ends = |letter: char| {
                    letter.is_whitespace() || "<>\"`|".contains(letter) || in_link && letter == ']'
                };
                let rest = &line[at..];
                next = at + rest[..rest.find(ends).unwrap_or(rest.len())].trim_end_matches('*').len();
                found.push((word..next, Mark::Url));
            }
            b'*' | b'_' => {
                next = at + run(at);
                let is_letter = |at: Option<&u8>| at.is_some_and(u8::is_ascii_alphanumeric);
                let in_name = *byte == b'_' && is_letter(bytes[..at].last()) && is_letter(bytes.get(next));
                for pair in (0..(next - at) / 2).filter(|_| !in_name) {
                    match bold.take() {
                        Some(start) => found
                            .push((start..if next - at == 3 { next } else { at + 2 * pair + 2 }, Mark::Bold)),
                        None => bold = Some(at + 2 * pair),
                    }
                }
            }
            _ => {}
        }
        if !(byte.is_ascii_alphanumeric() || b".-_:@".contains(byte)) {
            word = next;
        }
        at = next;
    }
    found.extend(bold.map(|start| (start..line.len(), Mark::Bold)));
    found
}

fn code_end(bytes: &[u8], mut at: usize, length: usize) -> Option<usize> {
    loop {
        at += bytes[at..].iter().position(|byte| *byte == b'`')?;
        let run = bytes[at..].iter().take_while(|byte| **byte == b'`').count();
        at += run;
        if run == length {
            return Some(at);
        }
    }
}

/// The end of the `(target)` at `at`.
fn target_end(bytes: &[u8], at: usize) -> Option<usize> {
    let mut depth = 0;
    let target = bytes.get(at..).filter(|rest| rest.starts_with(b"("))?;
    let length = target.iter().take(LONGEST_TARGET).position(|byte| {
        depth += i32::from(*byte == b'(') - i32::from(*byte == b')');
        depth == 0
    })?;
    Some(at + length + 1)
}

/// Whether a slash after `word` is that of `https://` or of `example.org/`.
fn is_url_start(word: &str, next: Option<&u8>) -> bool {
    let is_domain = |(name, ending): (&str, &str)| {
        !name.is_empty() && ending.len() >= 2 && ending.bytes().all(|byte| byte.is_ascii_lowercase())
    };
    word.ends_with(':') && next == Some(&b'/') || word.rsplit_once('.').is_some_and(is_domain)
}

/// The stretches of `text` with one of these marks, sorted, and joined where they overlap.
pub fn stretches(text: &str, wanted: &[Mark]) -> Vec<Range<usize>> {
    let mut found: Vec<_> =
        marks(text).into_iter().filter(|(_, mark)| wanted.contains(mark)).map(|it| it.0).collect();
    join(&mut found);
    found
}

/// Sorts stretches, and joins those that overlap.
pub fn join(stretches: &mut Vec<Range<usize>>) {
    stretches.sort_by_key(|range| range.start);
    stretches.dedup_by(|later, earlier| {
        let overlaps = later.start < earlier.end;
        earlier.end = if overlaps { earlier.end.max(later.end) } else { earlier.end };
        overlaps
    });
}

/// Whether one of the sorted `stretches` shares a byte with `range`.
pub fn touches(stretches: &[Range<usize>], range: Range<usize>) -> bool {
    let after = stretches.partition_point(|stretch| stretch.end <= range.start);
    stretches.get(after).is_some_and(|stretch| stretch.start < range.end)
}

/// `text` without the marks of bold and italic type. Code and URLs stay as they are.
pub fn plain(text: &str) -> String {
    if !text.contains('*') && !text.contains("__") {
        return text.to_owned();
    }
    let (bytes, kept) = (text.as_bytes(), stretches(text, &[Mark::Code, Mark::Url]));
    let (mut dropped, mut italic, mut at) = (Vec::new(), None, 0);
    while let Some(skip) = bytes[at..].iter().position(|byte| matches!(byte, b'*' | b'_')) {
        let start = at + skip;
        at = start + bytes[start..].iter().take_while(|byte| **byte == bytes[start]).count();
        let (before, after) = (text[..start].chars().next_back(), text[at..].chars().next());
        let [word_before, word_after] =
            [before, after].map(|letter| letter.is_some_and(char::is_alphanumeric));
        let [space_before, space_after] =
            [before, after].map(|letter| letter.is_none_or(char::is_whitespace));
        match (bytes[start], at - start) {
            _ if touches(&kept, start..at) || before == Some('\\') => {}
            (b'*', 1) if italic.is_some() && !space_before && !word_after => {
                dropped.extend(italic.take().into_iter().chain(Some(start..at)));
            }
            (b'*', 1) if !word_before && !space_after => italic = Some(start..at),
            (b'*', 2..) => dropped.push(start..at),
            (b'_', 2) if word_before != word_after => dropped.push(start..at),
            _ => {}
        }
    }
    dropped.sort_by_key(|range| range.start);
    let (mut out, mut copied) = (String::with_capacity(text.len()), 0);
    for range in dropped {
        out.push_str(&text[copied..range.start]);
        copied = range.end;
    }
    out.push_str(&text[copied..]);
    out.trim().to_owned()
}
