//! One blank line between blocks.

use fieldwright_core::Span;

use crate::Finding;
use crate::markup::Block;
use crate::view::{View, at};

pub(crate) fn check(view: &View) -> Vec<Finding> {
    let (lines, blocks) = (view.lines, &view.markup().blocks);
    let mut findings = Vec::new();
    let mut first = 0;
    for run in blocks.chunk_by(|first, second| first == second && *first != Block::Heading) {
        let (line, last) = (&lines[first], &lines[first + run.len() - 1]);
        let before = first.checked_sub(1).map_or(Block::Blank, |before| blocks[before]);
        let is_indented = |span: Span| view.slice(span).starts_with([' ', '\t']);
        let hangs_together = match (before, run[0]) {
            (Block::Blank, _) | (_, Block::Blank) => true,
            // An underlined heading, and code inside an item.
            (Block::Text, Block::Rule) => true,
            (Block::List, Block::Code) => is_indented(line.span),
            (Block::Code, Block::List) => is_indented(lines[first - 1].span),
            _ => false,
        };
        let after = blocks.get(first + run.len());
        let is_in_code = before == Block::Code && after == Some(&Block::Code) && !lines[first - 1].is_code;
        let divides_blocks = first > 0 && after.is_some() && !is_in_code;
        if run[0] == Block::Blank && run.len() > 1 && divides_blocks {
            let finding =
                Finding::new(lines[first + 1].span, format!("{} blank lines stand in a row", run.len()));
            findings.push(finding.repaired([(Span { start: line.end, end: last.end }, String::new())]));
        } else if !hangs_together {
            let finding = Finding::new(line.span, "no blank line stands above this one");
            findings.push(finding.repaired([(at(line.span.start), "\n".to_owned())]));
        }
        first += run.len();
    }
    findings
}
