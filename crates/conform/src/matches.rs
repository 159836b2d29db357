//! Rules about what a pattern matches in prose, and the repairs that bold, remove or replace it.

use std::ops::Range;

use fieldwright_core::contract::Pattern;
use fieldwright_core::contract::format::{MatchRepair, Test};
use fieldwright_core::{Error, Span};
use fieldwright_records::inline::{self, touches};
use fieldwright_records::{Edit, compile};
use regex::Regex;

use crate::Finding;
use crate::view::{View, at};

/// One rule's patterns.
#[derive(Debug, Default)]
pub(crate) struct Finder {
    patterns: Vec<Regex>,
    unless: Vec<Regex>,
}

impl Finder {
    pub fn new(test: &Test) -> Result<Self, Error> {
        let all = |patterns: &[Pattern]| patterns.iter().map(compile).collect::<Result<Vec<_>, _>>();
        Ok(match test {
            Test::Find { patterns, unless, .. } => Self { patterns: all(patterns)?, unless: all(unless)? },
            Test::Needs(pattern) => Self { patterns: vec![compile(pattern)?], unless: Vec::new() },
            _ => Self::default(),
        })
    }

    /// The matches outside code and URLs, by their start and then the longest first.
    fn matches(&self, view: &View) -> Vec<Range<usize>> {
        let mut found: Vec<_> = self.patterns.iter().flat_map(|regex| search(regex, view)).collect();
        if !found.is_empty() {
            let mut excused: Vec<_> = self.unless.iter().flat_map(|regex| search(regex, view)).collect();
            inline::join(&mut excused);
            let untouchable = &view.markup().untouchable;
            found.retain(|range| !touches(untouchable, range.clone()) && !touches(&excused, range.clone()));
        }
        found.sort_by_key(|range| (range.start, std::cmp::Reverse(range.end)));
        found
    }

    pub fn needed(&self, view: &View, pattern: &Pattern) -> Option<Finding> {
        let is_missing = self.matches(view).is_empty();
        is_missing.then(|| Finding::new(None, format!("nothing matches `{}`", pattern.source)))
    }

    pub fn unwanted(&self, view: &View, repair: Option<&MatchRepair>) -> Vec<Finding> {
        if repair == Some(&MatchRepair::Bold) {
            return Vec::new();
        }
        let mut found = self.matches(view);
        found.retain(|range| {
            let (text, markup) = (&view.text[range.clone()], view.markup());
            !(text.starts_with('[')
                && (markup.labels.contains(text) || touches(&markup.links, range.clone())))
        });
        found.dedup_by(|later, earlier| {
            let is_joined = later.start < earlier.end
                || repair == Some(&MatchRepair::Remove)
                    && view.text[earlier.end..later.start].bytes().all(|it| it == b' ');
            earlier.end = if is_joined { earlier.end.max(later.end) } else { earlier.end };
            is_joined
        });
        let finding = |range: Range<usize>| {
            let span = Span::new(range.start, range.end);
            Finding::new(span, format!("found `{}`", view.slice(span))).repaired(match repair {
                Some(MatchRepair::Replace(with)) => Some((span, with.clone())),
                Some(_) => Some(removal(view.text, range)),
                None => None,
            })
        };
        found.into_iter().map(finding).collect()
    }
}

/// The group `value` of each match in the view's lines, or else all of it.
fn search(regex: &Regex, view: &View) -> Vec<Range<usize>> {
    let (Some(first), Some(last)) = (view.lines.first(), view.lines.last()) else { return Vec::new() };
    let (start, text) = (first.span.start as usize, &view.text[first.span.start as usize..last.end as usize]);
    let ranges: Vec<_> = match regex.capture_names().position(|name| name == Some("value")) {
        Some(group) => {
            regex.captures_iter(text).filter_map(|captures| Some(captures.get(group)?.range())).collect()
        }
        None => regex.find_iter(text).map(|found| found.range()).collect(),
    };
    ranges
        .into_iter()
        .filter(|range| !range.is_empty())
        .map(|range| start + range.start..start + range.end)
        .collect()
}

/// What the rules about bold type find, with each rule's index. Of matches that overlap, the first
/// and longest counts, so that a year in a file's name is not made bold on its own.
pub(crate) fn unbolded(finders: &[Finder], view: &View) -> Vec<(usize, Finding)> {
    let mut found = Vec::new();
    for (index, (rule, finder)) in view.format.rules.iter().zip(finders).enumerate() {
        if matches!(rule.test, Test::Find { repair: Some(MatchRepair::Bold), .. }) && view.applies(rule) {
            found.extend(
                finder.matches(view).into_iter().filter_map(|range| Some((boldable(view, range)?, index))),
            );
        }
    }
    found.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
    found.dedup_by(|later, earlier| later.0.start < earlier.0.end);
    let finding = |(range, index): (Range<usize>, usize)| {
        let span = Span::new(range.start, range.end);
        let edits = [span.start, span.end].map(|offset| (at(offset), "**".to_owned()));
        (index, Finding::new(span, format!("`{}` is not bold", view.slice(span))).repaired(edits))
    };
    found.into_iter().map(finding).collect()
}

/// The match, unless it is bold already or is only a part of a word or a number.
fn boldable(view: &View, mut range: Range<usize>) -> Option<Range<usize>> {
    let (text, markup) = (view.text, view.markup());
    let after_word = |at: usize| text[..at].ends_with(char::is_alphanumeric);
    // After a word, a dash is a hyphen and not a sign.
    if let Some(sign) =
        text[range.clone()].chars().next().filter(|first| "-+−–".contains(*first) && after_word(range.start))
    {
        range.start += sign.len_utf8();
    }
    let (before, own, after) = (&text[..range.start], &text[range.clone()], &text[range.end..]);
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_part = after_word(range.start)
        || after.starts_with(char::is_alphanumeric)
        || after.starts_with('%')
        || before.ends_with(['_', '\\', '#', '@'])
        || after.starts_with(['_', '@']) && after[1..].starts_with(char::is_alphanumeric)
        || after.strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
        || own.starts_with(is_digit)
            && before.strip_suffix(['.', ',', ':', '-', '/']).is_some_and(|rest| rest.ends_with(is_digit))
        || own.ends_with(is_digit)
            && after.strip_prefix([',', ':', '-', '/']).is_some_and(|rest| rest.starts_with(is_digit));
    let beside = range.start.saturating_sub(1)..range.end + 1;
    let is_bold = touches(&markup.bold, beside)
        && (touches(&markup.bold, range.clone()) || before.ends_with("**") || after.starts_with("**"));
    (!own.is_empty() && !own.contains('\n') && !is_part && !is_bold && !touches(&markup.links, range.clone()))
        .then_some(range)
}

/// Removes a match with the spaces that it would leave over, and joins no two words or numbers.
fn removal(text: &str, mut range: Range<usize>) -> Edit {
    let opens = |before: &str| before.is_empty() || before.ends_with([' ', '\n', '\t', '(']);
    for (opener, closer) in [("**", "**"), ("(", ")")] {
        if text[..range.start].strip_suffix(opener).is_some_and(opens)
            && text[range.end..].starts_with(closer)
        {
            range = range.start - opener.len()..range.end + closer.len();
        }
    }
    let (before, after) = (&text[..range.start], &text[range.end..]);
    let indented = before.trim_end_matches([' ', '\t']);
    let starts_phrase = indented.is_empty()
        || indented.ends_with('\n')
        || before.ends_with(['(', '['])
        || before.strip_suffix("**").is_some_and(opens);
    let goes_on = after.strip_prefix(['.', ',']).map_or(after.starts_with(char::is_alphanumeric), |rest| {
        indented.ends_with(|last: char| last.is_ascii_digit())
            && rest.starts_with(|next: char| next.is_ascii_digit())
    });
    let ends_phrase = after.is_empty()
        || after.starts_with([' ', '\n', '.', ',', ';', ':', '!', '?', ')', ']'])
        || after.strip_prefix("**").is_some_and(|rest| {
            !rest.starts_with(|next: char| next.is_alphanumeric() || "$€£".contains(next))
        });
    if starts_phrase {
        range.end += after.len() - after.trim_start_matches(' ').len();
    } else if ends_phrase && !goes_on {
        range.start = indented.len();
    }
    let filler = if goes_on && before.ends_with(char::is_alphanumeric) { " " } else { "" };
    (Span::new(range.start, range.end), filler.to_owned())
}
