//! Decides for each line which record it is, and under which other line it stands.

use fieldwright_core::contract::format::{Edge, Format};

use crate::{Body, Grammar};

/// How many lines of chat may follow a record that belongs at the end.
const MOST_CLOSING_LINES: usize = 2;

/// What a line is.
#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub kind: usize,
    /// None for a line that only looks like the record.
    pub form: Option<usize>,
    /// The line of the parent above.
    pub above: Option<usize>,
}

pub(crate) struct Classifier<'a> {
    pub grammar: &'a Grammar,
    pub format: &'a Format,
    pub text: &'a str,
    pub body: &'a Body,
    /// The first line after the front matter.
    pub start: usize,
}

impl Classifier<'_> {
    /// By the index of the line.
    pub fn hits(&self) -> Vec<Option<Hit>> {
        let kinds = &self.format.records;
        let mut hits = vec![None; self.body.lines.len()];
        for (kind, edge) in kinds.iter().enumerate().filter_map(|(at, kind)| Some((at, kind.at?))) {
            let found = if edge == Edge::Start { self.at_start(kind) } else { self.at_end(kind) };
            if let Some((line, form)) = found {
                hits[line].get_or_insert(Hit { kind, form: Some(form), above: None });
            }
        }
        let opens = |hit: &Option<Hit>| hit.is_some_and(|hit| kinds[hit.kind].at == Some(Edge::Start));
        // What stands above the opening record is chat.
        let first = hits.iter().position(opens).unwrap_or(0);
        let mut seen = vec![false; kinds.len()];
        // The parents that are open, the outermost first, each as its kind and its line.
        let mut open: Vec<(usize, usize)> = Vec::new();
        for (line, text) in
            self.lines().filter_map(|(line, text)| Some((line, text.filter(|_| line >= first)?)))
        {
            let depth_of =
                |kind: usize| open.iter().rposition(|(parent, _)| Some(*parent) == kinds[kind].parent);
            let mut possible = (0..kinds.len()).filter(|at| {
                let kind = &kinds[*at];
                kind.at.is_none()
                    && !(kind.once && seen[*at])
                    && !kind.before.iter().any(|other| seen[*other])
                    && (!kind.needs_parent || depth_of(*at).is_some())
            });
            let looks_like =
                |kind: &usize| self.grammar.kinds[*kind].like.iter().any(|like| like.is_match(text));
            let found = (hits[line].map(|hit| (hit.kind, hit.form)))
                .or_else(|| {
                    possible.clone().find_map(|kind| Some((kind, Some(self.grammar.form_of(kind, text)?))))
                })
                .or_else(|| Some((possible.find(looks_like)?, None)));
            let Some((kind, form)) = found else { continue };
            let depth = depth_of(kind);
            hits[line] = Some(Hit { kind, form, above: depth.map(|depth| open[depth].1) });
            seen[kind] |= form.is_some();
            if self.grammar.kinds[kind].is_parent {
                // What follows a parent that cannot be read must not fall to the one before it.
                open.truncate(depth.map_or(0, |depth| depth + 1));
                open.extend(form.map(|_| (kind, line)));
            }
        }
        for hit in &mut hits {
            hit.take_if(|hit| kinds[hit.kind].with.is_some_and(|other| !seen[other]));
        }
        hits
    }

    /// The lines that are not blank; the text of those that are not code.
    fn lines(&self) -> impl DoubleEndedIterator<Item = (usize, Option<&str>)> + Clone {
        let lines = self.body.filled().filter(|(at, _)| *at >= self.start);
        lines.map(|(at, line)| (at, (!line.is_code).then(|| &self.text[line.span.range()])))
    }

    /// The kind that `text` is in the middle of a text, without regard to what stands above.
    fn inner_kind(&self, text: &str) -> Option<usize> {
        let kinds = self.format.records.iter().enumerate();
        let mut inner =
            kinds.filter(|(_, kind)| kind.at.is_none() && kind.before.is_empty()).map(|(at, _)| at);
        inner.find(|kind| self.grammar.form_of(*kind, text).is_some())
    }

    /// The first line; or, after chat, the only line of the text that has the strict form.
    fn at_start(&self, kind: usize) -> Option<(usize, usize)> {
        let (first, text) = self.lines().next()?;
        if let Some(form) = text.and_then(|text| self.grammar.form_of(kind, text)) {
            return Some((first, form));
        }
        let strict = self.grammar.kinds[kind].forms.first()?;
        let mut matching = self.lines().filter(|(_, text)| text.is_some_and(|text| strict.is_match(text)));
        let (line, _) = matching.next().filter(|_| matching.next().is_none())?;
        let mut before = self.lines().take_while(|(at, _)| *at < line);
        before.all(|(_, text)| text.is_some_and(|text| self.inner_kind(text).is_none())).then_some((line, 0))
    }

    /// The last line; or, before chat, the line that follows the last item.
    fn at_end(&self, kind: usize) -> Option<(usize, usize)> {
        let mut lines = self.lines().rev();
        for distance in 0..=MOST_CLOSING_LINES {
            let (line, text) = lines.next()?;
            if let Some(form) = self.grammar.form_of(kind, text?) {
                let is_item = |kind: usize| !self.grammar.kinds[kind].is_parent;
                let mut follows_item =
                    || lines.next().and_then(|(_, text)| self.inner_kind(text?)).is_some_and(is_item);
                return (distance == 0 || follows_item()).then_some((line, form));
            }
            if self.inner_kind(text?).is_some() {
                break;
            }
        }
        None
    }
}
