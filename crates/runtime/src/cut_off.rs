//! A list that runs up to where a page or a mail is cut off may have had more items.

use fieldwright_core::{Candidate, Document};

/// What is left of an unfinished item may take a line of its own.
const LINES_AFTER: usize = 1;

/// Whether nothing after a list's `last` item shows that the list was over before the cut.
pub(crate) fn reaches_cut(document: &Document, last: &Candidate) -> bool {
    let lines_after =
        |end: u32| document.lines.len() - document.lines.partition_point(|line| line.span.start < end);
    document.diagnostics.iter().any(|remark| remark.code == "cut_off")
        && last.first_span().is_some_and(|span| lines_after(span.end) <= LINES_AFTER)
}
