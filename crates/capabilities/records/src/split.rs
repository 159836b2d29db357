//! Divides a record's text into cells.

use std::ops::Range;

use fieldwright_core::Span;
use fieldwright_core::contract::format::Cells;

use crate::inline::{self, Mark};

/// One way of dividing a text.
#[derive(Default)]
pub(crate) struct Division<'a> {
    pub positional: Vec<Span>,
    pub keyed: Vec<(&'a str, Span)>,
    /// The mistaken separators that it relies on, with the spaces around them.
    pub mistakes: Vec<Span>,
}

impl<'a> Division<'a> {
    /// Divides at the right separator and at `others`, but not inside code or a link.
    pub fn of(text: &str, span: Span, cells: &'a Cells, others: &[String]) -> Self {
        let content = &text[span.range()];
        let kept = inline::stretches(content, &[Mark::Code, Mark::Link]);
        let mut cuts: Vec<(Range<usize>, bool)> = Vec::new();
        for (index, separator) in [&cells.separator].into_iter().chain(others).enumerate() {
            let found = occurrences(content, separator).filter(|cut| !inline::touches(&kept, cut.clone()));
            cuts.extend(found.map(|cut| (cut, index > 0)));
        }
        cuts.sort_by_key(|(cut, is_mistake)| (cut.start, *is_mistake));
        cuts.dedup_by(|later, earlier| later.0.start < earlier.0.end);

        let (mut division, mut start) = (Self::default(), 0);
        for (cut, is_mistake) in cuts.into_iter().chain([(content.len()..content.len(), false)]) {
            let cell = trim(text, span.narrow(start..cut.start));
            match keyed(text, cell, cells) {
                Some(pair) => division.keyed.push(pair),
                None => division.positional.push(cell),
            }
            if is_mistake {
                let after = content.len() - content[cut.end..].trim_start_matches(' ').len();
                let before = content[..cut.start].trim_end_matches(' ').len();
                division.mistakes.push(span.narrow(before..after));
            }
            start = cut.end;
        }
        while division.positional.pop_if(|cell| cell.is_empty()).is_some() {}
        division
    }

    pub fn fits(&self, cells: &Cells) -> bool {
        (cells.required..=cells.positional.len()).contains(&self.positional.len())
    }
}

/// The spaces of a separator are demanded and not consumed, so that `a | | b` has an empty cell.
fn occurrences<'a>(text: &'a str, separator: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    let core = Some(separator.trim_matches(' ')).filter(|core| !core.is_empty()).unwrap_or(separator);
    let [space_before, space_after] =
        [separator.starts_with(' '), separator.ends_with(' ')].map(|has| has && core != separator);
    text.match_indices(core).map(move |(at, _)| at..at + core.len()).filter(move |cut| {
        let (before, after) = (text[..cut.start].chars().next_back(), text[cut.end..].chars().next());
        let is_spaced = |letter: Option<char>| letter.is_none_or(char::is_whitespace);
        before != Some('\\') && (!space_before || is_spaced(before)) && (!space_after || is_spaced(after))
    })
}

fn keyed<'a>(text: &str, cell: Span, cells: &'a Cells) -> Option<(&'a str, Span)> {
    let (key, value) = text[cell.range()].split_once(':')?;
    let name = cells.keyed.iter().find(|name| name.eq_ignore_ascii_case(key.trim_matches(['*', ' '])))?;
    let marks = if key.starts_with("**") && value.starts_with("**") { 2 } else { 0 };
    Some((name, trim(text, cell.narrow(key.len() + 1 + marks..cell.len()))))
}

pub(crate) fn trim(text: &str, span: Span) -> Span {
    let content = &text[span.range()];
    let start = content.len() - content.trim_start().len();
    span.narrow(start..start + content.trim().len())
}
