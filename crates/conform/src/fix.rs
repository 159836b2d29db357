//! Applies repairs, one kind at a time, until none is left.

use std::borrow::Cow;

use fieldwright_core::capability::Memo;
use fieldwright_core::contract::format::{Format, MatchRepair, Test};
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

/// Each step comes after those that can change what it sees.
fn steps(format: &Format) -> Vec<Step> {
    let mut steps = vec![(1, Step::Forms), (6, Step::Bold)];
    for (at, rule) in format.rules.iter().enumerate() {
        let stage = match &rule.test {
            Test::Find { repair: Some(MatchRepair::Remove | MatchRepair::Replace(_)), .. } => 0,
            Test::Edge(_, _, Some(_)) => 2,
            Test::Words { fit: Some(_), .. } => 3,
            Test::Count { add: Some(add), .. } if add.over.is_empty() => 4,
            Test::Count { add, surplus, .. } if add.is_some() || surplus.is_some() => 5,
            Test::Tables(true) => 7,
            Test::Spacing(true) => 8,
            _ => continue,
        };
        steps.push((stage, Step::Rule(at)));
    }
    steps.sort_by_key(|(stage, _)| *stage);
    steps.into_iter().map(|(_, step)| step).collect()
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
        let steps = steps(&contract.format);
        let (mut next, mut last_rule) = (0, String::new());
        for _ in 0..MOST_PASSES {
            let (text, map) = fieldwright_text::normalise(&source)
                .unwrap_or_else(|| (source.to_string(), OffsetMap::default()));
            let (document, memo) = (Document { text, ..Document::default() }, Memo::default());
            let mut context = Context::new(contract, inputs.options, &memo);
            context.resolved = inputs.resolved;
            let parsed = self.grammar(contract).parse(&document, &context);
            let view = View::new(&document.text, &context, &parsed);
            let mut round = (next..steps.len()).chain(0..next);
            let Some((at, (rule, edits))) = round.find_map(|at| Some((at, self.repairs(steps[at], &view)?)))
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

    /// A step's edits, with the id of a rule that calls for them; none if it has nothing to do.
    fn repairs<'a>(&self, step: Step, view: &View<'a>) -> Option<(&'a str, Vec<Edit>)> {
        let id = |at: usize| view.format.rules[at].id.as_str();
        let mut findings: Vec<_> = match step {
            Step::Forms => {
                (view.faults().into_iter().filter_map(|(id, finding)| view.under_rule(id, finding)))
                    .map(|(id, _, finding)| (id, finding))
                    .collect()
            }
            Step::Bold => {
                matches::unbolded(&self.finders, view).into_iter().map(|(at, it)| (id(at), it)).collect()
            }
            Step::Rule(at) => self.judge(at, view).into_iter().map(|finding| (id(at), finding)).collect(),
        };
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
