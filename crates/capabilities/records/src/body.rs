//! A text's lines: which are code, and which lie inside the fence that is only an envelope.

use std::ops::Range;

use fieldwright_core::Span;
use fieldwright_core::contract::format::Format;
use fieldwright_core::words::fence_marks;

use crate::{Fault, Grammar};

/// The tags of a fence that holds text and not code.
const TEXT_TAGS: [&str; 8] = ["", "markdown", "md", "text", "txt", "plaintext", "yaml", "yml"];

/// The lines that a format applies to.
#[derive(Debug, Default)]
pub struct Body {
    /// The lines.
    pub lines: Vec<Line>,
    /// Whether a fence holds them.
    pub is_fenced: bool,
    /// Whether a block of code is never closed.
    pub ends_in_code: bool,
}

/// One line.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// Its text without the spaces at its end; empty for a blank line.
    pub span: Span,
    /// Where its line break stands.
    pub end: u32,
    /// Whether it is in a fenced block of code, or is one of the fences.
    pub is_code: bool,
}

/// A line of three or more backticks or tildes.
#[derive(Clone, Copy)]
struct Fence<'a> {
    marks: &'a str,
    tag: &'a str,
}

impl<'a> Fence<'a> {
    fn of(line: &'a str) -> Option<Self> {
        let line = line.trim_start();
        let marks = fence_marks(line)?;
        let info = &line[marks.len()..];
        let tag = info.split_whitespace().next().unwrap_or_default();
        (!info.contains(&marks[..1])).then_some(Self { marks, tag })
    }

    fn closes(self, opener: Fence) -> bool {
        self.tag.is_empty() && self.marks.starts_with(opener.marks)
    }
}

impl Body {
    pub(crate) fn of(text: &str, format: &Format, grammar: &Grammar, faults: &mut Vec<Fault>) -> Self {
        let mut start = 0;
        let mut lines: Vec<Line> = (text.split_terminator('\n'))
            .map(|line| {
                let span = Span::new(start, start + line.trim_end().len());
                start += line.len() + 1;
                Line { span, end: start as u32 - 1, is_code: false }
            })
            .collect();
        let fence = |(at, line): (usize, &Line)| Some((at, Fence::of(&text[line.span.range()])?));
        let fences: Vec<_> = lines.iter().enumerate().filter_map(fence).collect();
        let inside = Search { text, format, grammar, lines: &lines, fences: &fences }.envelope(faults);
        let range = inside.clone().unwrap_or(0..lines.len());

        let mut open: Option<(usize, Fence)> = None;
        for (at, fence) in fences.into_iter().filter(|(at, _)| range.contains(at)) {
            match open {
                None => open = Some((at, fence)),
                Some((first, opener)) if fence.closes(opener) => {
                    lines[first..=at].iter_mut().for_each(|line| line.is_code = true);
                    open = None;
                }
                Some(_) => {}
            }
        }
        if let Some((first, _)) = open {
            lines[first..].iter_mut().for_each(|line| line.is_code = true);
        }
        lines.truncate(range.end);
        lines.drain(..range.start);
        Self { lines, is_fenced: inside.is_some(), ends_in_code: open.is_some() }
    }

    /// The lines that are not blank, with their indexes.
    pub fn filled(&self) -> impl DoubleEndedIterator<Item = (usize, &Line)> + Clone {
        self.lines.iter().enumerate().filter(|(_, line)| !line.span.is_empty())
    }
}

struct Search<'a> {
    text: &'a str,
    format: &'a Format,
    grammar: &'a Grammar,
    lines: &'a [Line],
    /// With the index of each one's line.
    fences: &'a [(usize, Fence<'a>)],
}

impl Search<'_> {
    /// The lines inside the envelope, if there is one.
    fn envelope(&self, faults: &mut Vec<Fault>) -> Option<Range<usize>> {
        self.fences.first()?;
        let is_landmark = |at: &usize| self.grammar.is_landmark(self.format, self.line(*at));
        let landmarks: Vec<usize> = (0..self.lines.len()).filter(is_landmark).collect();
        self.tagged(&landmarks, faults)
            .or_else(|| self.around_all())
            .or_else(|| self.around_records(&landmarks))
    }

    fn line(&self, at: usize) -> &str {
        self.lines.get(at).map_or("", |line| &self.text[line.span.range()])
    }

    fn tagged(&self, landmarks: &[usize], faults: &mut Vec<Fault>) -> Option<Range<usize>> {
        let wanted = self.format.fence.as_ref()?;
        let has_tag = |at: &usize| self.fences[*at].1.tag.eq_ignore_ascii_case(&wanted.tag);
        let openers: Vec<usize> = (0..self.fences.len()).filter(has_tag).collect();
        let limit = openers.get(1).map_or(self.lines.len(), |second| self.fences[*second].0);
        let inside = self.inside(*openers.first()?, limit);
        let fault = |at: usize, detail: &str| Fault::new(&wanted.rule, self.lines[at].span, detail);
        let second = format!("a second `{}` fence opens here, and is not read", wanted.tag);
        faults.extend(openers[1..].iter().map(|at| fault(self.fences[*at].0, &second)));
        let strays = landmarks.iter().filter(|at| **at < limit && !inside.contains(at));
        faults.extend(strays.map(|at| fault(*at, "this record stands outside the fence, and is not read")));
        Some(inside)
    }

    fn around_all(&self) -> Option<Range<usize>> {
        let is_blank = |lines: &[Line]| lines.iter().all(|line| line.span.is_empty());
        let (first, opener) = self.fences[0];
        let (last, closer) = self.fences[self.fences.len() - 1];
        let inside = self.inside(0, self.lines.len());
        let is_markdown = matches!(opener.tag, "markdown" | "md") && self.fences.len().is_multiple_of(2);
        let inside = if is_markdown && closer.closes(opener) { first + 1..last } else { inside };
        let after = self.lines.get(inside.end + 1..).unwrap_or_default();
        (is_blank(&self.lines[..first]) && is_blank(after)).then_some(inside)
    }

    /// A fence among chat: it holds every record, or front matter.
    fn around_records(&self, landmarks: &[usize]) -> Option<Range<usize>> {
        let opens_front_matter =
            |(at, _): &(usize, Fence)| self.format.front_matter.is_some() && self.line(at + 1) == "---";
        let mut open: Option<usize> = None;
        for (index, found @ (at, fence)) in self.fences.iter().enumerate() {
            match open {
                _ if landmarks.first().is_some_and(|first| first < at) => break,
                Some(opener) if fence.closes(self.fences[opener].1) => open = None,
                Some(_) => {}
                None => open = Some(index),
            }
            if open == Some(index) && opens_front_matter(found) {
                break;
            }
        }
        let opener = open.filter(|at| TEXT_TAGS.contains(&self.fences[*at].1.tag.to_lowercase().as_str()))?;
        let inside = self.inside(opener, self.lines.len());
        let holds_all = landmarks.iter().all(|at| inside.contains(at));
        (holds_all && (!landmarks.is_empty() || opens_front_matter(&self.fences[opener]))).then_some(inside)
    }

    /// The lines after the fence at index `opener`, up to the one that closes it or else `limit`.
    ///
    /// Models nest fences of one length. A bare one opens code if text follows it at once and there
    /// are enough fences left to close both.
    fn inside(&self, opener: usize, limit: usize) -> Range<usize> {
        let (first, outer) = self.fences[opener];
        let rest = &self.fences[opener + 1..];
        let rest = &rest[..rest.partition_point(|(at, _)| *at < limit)];
        let mut inner: Option<Fence> = None;
        for (index, (at, fence)) in rest.iter().enumerate() {
            let left = rest.len() - index - 1;
            match inner {
                Some(code) if fence.closes(code) && left > 0 => inner = None,
                _ if fence.closes(outer) && (left < 2 || self.line(at + 1).is_empty()) => {
                    return first + 1..*at;
                }
                Some(_) => {}
                None => inner = Some(*fence),
            }
        }
        first + 1..limit
    }
}
