//! The earlier message that a reply quotes. The reply may change anything in it, so it gets no cells, and
//! only a field's own rule reads it. A forwarded message is what its sender means to pass on, and stays.

use fieldwright_core::document::Place;
use fieldwright_core::{Diagnostic, Document, Span};

use crate::plain::retain_cells;

/// A longer line is no mark of a mail program's.
const LONGEST_MARK: usize = 200;

fn phrases(list: &str) -> impl Iterator<Item = &'static str> {
    let mut lists = include_str!("../data/replies.txt").lines().filter_map(|line| line.split_once(" = "));
    lists.find(|(name, _)| *name == list).into_iter().flat_map(|(_, phrases)| phrases.split(", "))
}

fn opens_with(text: &str, list: &str) -> bool {
    phrases(list).any(|phrase| text.starts_with(phrase))
}

fn holds(text: &str, list: &str) -> bool {
    phrases(list).any(|phrase| text.contains(phrase))
}

/// With no headers, only "… wrote:" over quoted lines shows a reply.
pub(crate) fn set_aside_in_text(document: &mut Document) {
    if memchr::memmem::find(document.text.as_bytes(), b"\n>").is_some() {
        set_aside(document, false);
    }
}

pub(crate) fn set_aside_in_mail(body: &mut Document, subject: &str) {
    let subject = subject.to_lowercase();
    let subject = untagged(&subject);
    if !opens_with(subject, "forward_subject") {
        set_aside(body, opens_with(subject, "reply_subject"));
    }
}

/// The subject without what gateways and mailing lists put before it: `[EXT]`, `***SPAM***`, `External:`.
fn untagged(mut subject: &str) -> &str {
    loop {
        let words = subject.trim_start_matches(|sign: char| !sign.is_alphanumeric());
        if opens_with(words, "forward_subject") || opens_with(words, "reply_subject") {
            return words;
        }
        let signs = &subject[..subject.len() - words.len()];
        let brackets = [('[', ']'), ('(', ')'), ('{', '}'), ('<', '>'), ('【', '】'), ('*', '*')];
        let mut opened = brackets.into_iter().filter(|(open, _)| signs.trim_end().ends_with(*open));
        let (word, rest) =
            words.split_at(words.find(|sign: char| !sign.is_alphanumeric()).unwrap_or(words.len()));
        subject = match opened.find_map(|(_, close)| words.split_once(close)) {
            Some((_, after)) => after.trim_start_matches('*'),
            None if phrases("gateway_tag").any(|tag| tag == word) => rest,
            None => return words,
        };
    }
}

fn set_aside(document: &mut Document, is_reply: bool) {
    let quoted = quoted_lines(document);
    if !is_reply && !quoted.contains(&true) {
        return;
    }
    let Some(first) = start_of_earlier(document, &quoted, is_reply) else { return };
    // An answer may stand between or under marked lines. Without marks, all the rest is the earlier message.
    let is_marked = quoted[first..].iter().take(2).any(|is_quoted| *is_quoted);
    let is_earlier = |line: usize| line == first || line > first && (quoted[line] || !is_marked);
    let lines = document.lines.iter().enumerate();
    let earlier: Vec<Span> = lines.filter(|(at, _)| is_earlier(*at)).map(|(_, line)| line.span).collect();
    if earlier.len() == document.lines.len() {
        return;
    }
    let is_kept = |span: Span| {
        let next = earlier.partition_point(|line| line.end <= span.start);
        !earlier.get(next).is_some_and(|line| line.overlaps(span))
    };
    retain_cells(document, |cell| is_kept(cell.span));
    document.keys.retain(|set| !matches!(set.root.place, Place::Text(span) if !is_kept(span)));
    let message = "no value is guessed from the earlier message that this one quotes";
    document.diagnostics.push(Diagnostic::new("quoted_reply", message));
}

/// For each line, whether `>` or a `blockquote` marks it.
fn quoted_lines(document: &Document) -> Vec<bool> {
    let blocks =
        document.regions.iter().filter(|region| region.names.split(' ').any(|name| name == "blockquote"));
    let mut blocks = blocks.peekable();
    let is_quoted = |span: Span| {
        while blocks.next_if(|block| block.span.end <= span.start).is_some() {}
        let start = document.text[..span.start as usize].rfind(['\n', '\u{c}']).map_or(0, |end| end + 1);
        document.text[start..].starts_with('>')
            || blocks.peek().is_some_and(|block| block.span.overlaps(span))
    };
    document.lines.iter().map(|line| line.span).map(is_quoted).collect()
}

/// The first line of the earlier message; none if it is a forwarded one.
fn start_of_earlier(document: &Document, quoted: &[bool], is_reply: bool) -> Option<usize> {
    let text = |line: usize| {
        let span = document.lines.get(line).map(|line| line.span).filter(|span| span.len() <= LONGEST_MARK);
        span.map(|span| document.slice(span).to_lowercase()).unwrap_or_default()
    };
    for line in 0..quoted.len() {
        let own = text(line);
        let is_set_off = own.ends_with([':', '-']);
        if is_set_off && holds(&own, "forward_mark") {
            return None;
        }
        let is_attribution = own.ends_with(':') && holds(&own, "attribution");
        let is_header = || {
            opens_with(&own, "sender_header")
                && (1..=2).any(|next| opens_with(&text(line + next), "date_header"))
        };
        let starts = match is_reply {
            true => {
                quoted[line] || is_attribution || is_set_off && holds(&own, "earlier_mark") || is_header()
            }
            false => is_attribution && quoted.get(line + 1) == Some(&true),
        };
        if starts {
            return Some(line);
        }
    }
    None
}
