//! Applies repairs, stage by stage, until none is left.

use std::borrow::Cow;
use std::cell::OnceCell;

use fieldwright_core::capability::Memo;
use fieldwright_core::contract::format::{Edge, Format, MatchRepair, Test};
use fieldwright_core::document::OffsetMap;
use fieldwright_core::{Context, Document, Error, ErrorKind, Span};
use fieldwright_records::Edit;

use crate::view::View;
use crate::{Conformer, matches};

/// Bounds for a contract whose repairs undo or feed one another.
const MOST_PASSES: usize = 128;
const MOST_GROWTH: usize = 64;
const FREE_GROWTH: usize = 1 << 14;

#[derive(Clone, Copy)]
enum Step {
    /// What reading the records found.
    Forms,
    /// All the rules about bold type.
    Bold,
    Rule(usize),
}

/// The steps by stage. A stage comes after those that can change what it sees, and its steps share one
/// pass; of their edits at one place, those of the earlier step come first.
fn stages(format: &Format) -> Vec<Vec<Step>> {
    let mut steps = vec![((1, 0), Step::Forms), ((4, 0), Step::Bold)];
    for (at, rule) in format.rules.iter().enumerate() {
        let place = match &rule.test {
            Test::Find { repair: Some(MatchRepair::Remove | MatchRepair::Replace(_)), .. } => (0, 0),
            Test::Edge(Edge::Start, _, Some(_)) => (2, 0),
            Test::Count { add: Some(add), .. } if add.over.is_empty() => (2, 1),
            Test::Edge(Edge::End, _, Some(_)) => (2, 2),
            Test::Words { fit: Some(_), .. } => (3, 0),
            Test::Count { add, surplus, .. } if add.is_some() || surplus.is_some() => (3, 1),
            Test::Spacing(true) => (5, 0),
            Test::Tables(true) => (5, 1),
            _ => continue,
        };
        steps.push((place, Step::Rule(at)));
    }
    steps.sort_by_key(|(place, _)| *place);
    let stages = steps.chunk_by(|((first, _), _), ((second, _), _)| first == second);
    stages.map(|stage| stage.iter().map(|(_, step)| *step).collect()).collect()
}

impl Conformer {
    /// The text with every repair applied. `inputs` holds the values of the contract's inputs.
    pub fn fix<'t>(&self, source: &'t str, inputs: &Context) -> Result<Cow<'t, str>, Error> {
        let given: usize = inputs.resolved.iter().flatten().map(|value| value.to_string().len()).sum();
        let limit = (source.len() + given).saturating_mul(MOST_GROWTH) + FREE_GROWTH;
        let (contract, mut source) = (inputs.contract, Cow::from(source));
        if contract.format.is_empty() {
            return Ok(source);
        }
        let (stages, grammar) = (stages(&contract.format), self.grammar(contract));
        let (mut next, mut last_rule) = (0, String::new());
        for _ in 0..MOST_PASSES {
            let (text, map) = fieldwright_text::normalise(&source)
                .unwrap_or_else(|| (source.to_string(), OffsetMap::default()));
            let (document, memo) = (Document { text, ..Document::default() }, Memo::default());
            let mut context = Context::new(contract, inputs.options, &memo);
            context.resolved = inputs.resolved;
            let kept = OnceCell::new();
            let parsed = || kept.get_or_init(|| grammar.parse(&document, &context));
            let body = grammar.body(&document.text, &contract.format);
            let start = contract.format.front_matter.as_ref().map_or(0, |_| parsed().start);
            let view = View::new(&document.text, &context, &body.lines[start..], &parsed);
            let mut round = (next..stages.len()).chain(0..next);
            let Some((at, (rule, edits))) =
                round.find_map(|at| Some((at, self.repairs(&stages[at], &view)?)))
            else {
                return Ok(source);
            };
            (next, last_rule) = (at, rule.to_owned());
            source = apply(&source, &document.text, &map, edits).into();
            if source.len() > limit.min(u32::MAX as usize) {
                break;
            }
        }
        let message = format!("the repairs do not settle: the rule `{last_rule}` is broken again after each");
        Err(Error::new(ErrorKind::Contract, message))
    }

    /// A stage's edits, with the id of a rule that calls for them; none if it has nothing to do.
    fn repairs<'a>(&self, stage: &[Step], view: &View<'a>) -> Option<(&'a str, Vec<Edit>)> {
        let id = |at: usize| view.format.rules[at].id.as_str();
        let of_step = |step: &Step| -> Vec<_> {
            match *step {
                Step::Forms => {
                    (view.faults().into_iter().filter_map(|(id, finding)| view.under_rule(id, finding)))
                        .map(|(id, _, finding)| (id, finding))
                        .collect()
                }
                Step::Bold => {
                    matches::unbolded(&self.finders, view).into_iter().map(|(at, it)| (id(at), it)).collect()
                }
                Step::Rule(at) => self.judge(at, view).into_iter().map(|finding| (id(at), finding)).collect(),
            }
        };
        let mut findings: Vec<_> = stage.iter().flat_map(of_step).collect();
        findings.retain(|(_, finding)| !finding.edits.is_empty());
        Some((findings.first()?.0, findings.into_iter().flat_map(|(_, finding)| finding.edits).collect()))
    }
}

/// Applies edits of the normalised `text` to its `source`. One that overlaps an earlier one waits for
/// the next pass.
fn apply(source: &str, text: &str, map: &OffsetMap, edits: Vec<Edit>) -> String {
    let line_end = match source.find(['\r', '\n']).map(|at| &source[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    };
    // The text has no carriage returns, so a place before `\n` must not fall between the two.
    let settled = |at: u32| {
        at as usize
            - usize::from(source[..at as usize].ends_with('\r') && source[at as usize..].starts_with('\n'))
    };
    let mut edits: Vec<(Span, &str)> = edits.iter().map(|(span, with)| narrowed(text, *span, with)).collect();
    edits.sort_by_key(|(span, _)| span.start);
    let (mut out, mut copied) = (String::with_capacity(source.len() + 64), 0);
    for (span, with) in edits {
        let original = map.map(span);
        let (start, end) = (settled(original.start), settled(original.end));
        if start >= copied {
            out.push_str(&source[copied..start]);
            out.push_str(&with.replace('\n', line_end));
            copied = end;
        }
    }
    out + &source[copied..]
}

/// An edit without the start and the end that it leaves as they are, so that those keep their bytes.
fn narrowed<'w>(text: &str, span: Span, with: &'w str) -> (Span, &'w str) {
    fn shared(old: impl Iterator<Item = char>, new: impl Iterator<Item = char>) -> usize {
        old.zip(new).take_while(|(old, new)| old == new).map(|(same, _)| same.len_utf8()).sum()
    }
    let old = &text[span.range()];
    let end = shared(old.chars().rev(), with.chars().rev());
    let (old, with) = (&old[..old.len() - end], &with[..with.len() - end]);
    let start = shared(old.chars(), with.chars());
    (span.narrow(start..old.len()), &with[start..])
}
