//! What a model writes between `<think>` tags, on the way to its answer. It holds guesses and no values.

use std::borrow::Cow;

use fieldwright_core::{Diagnostic, Span};
use memchr::memmem;

const TAGS: [(&str, &str); 2] = [("<think>", "</think>"), ("<thinking>", "</thinking>")];

/// Each thought with its tags, in order. A tag inside a line may be part of a string, and opens nothing.
pub(crate) fn find(source: &str) -> Vec<Span> {
    let mut thoughts: Vec<Span> = Vec::new();
    let mut done = 0;
    for word in memmem::find_iter(source.as_bytes(), "think") {
        let is_closing = source[..word].ends_with("</");
        let Some(at) = word.checked_sub(1 + usize::from(is_closing)).filter(|at| *at >= done) else {
            continue;
        };
        let (Some(before), Some(rest)) = (source.get(..at), source.get(at..)) else { continue };
        let tag = TAGS.iter().find(|(open, close)| rest.starts_with(if is_closing { close } else { open }));
        let opens_line = || {
            before.trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|last| "\r\n".contains(last))
        };
        let Some((_, close)) = tag.filter(|_| opens_line()) else { continue };
        // Some prompts end in the opening tag, so the answer has only the closing one.
        let start = if is_closing { done } else { at };
        done = rest.find(close).map_or(source.len(), |end| at + end + close.len());
        thoughts.push(Span::new(start, done));
    }
    thoughts
}

/// The source with spaces in place of the thoughts, so that offsets and line numbers stay.
pub(crate) fn blank<'a>(source: &'a str, thoughts: &[Span]) -> Cow<'a, str> {
    if thoughts.is_empty() {
        return source.into();
    }
    let mut text = String::with_capacity(source.len());
    for thought in thoughts {
        text.push_str(&source[text.len()..thought.start as usize]);
        text.extend(source[thought.range()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
    }
    text.push_str(&source[text.len()..]);
    text.into()
}

pub(crate) fn overlap(thoughts: &[Span], span: Span) -> bool {
    let next = thoughts.partition_point(|thought| thought.end <= span.start);
    thoughts.get(next).is_some_and(|thought| thought.overlaps(span))
}

pub(crate) fn repair(source: &str, thought: Span) -> Diagnostic {
    let line = 1 + memchr::memchr_iter(b'\n', &source.as_bytes()[..thought.start as usize]).count();
    Diagnostic::new("json_repaired", format!("line {line}: ignored a model's thoughts"))
}
