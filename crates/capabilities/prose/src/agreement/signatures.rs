//! Who signs an agreement.

use std::ops::Range;

use super::Agreement;
use crate::lexicon::*;
use crate::names::{Name, name_at, names_in};
use crate::prose::Prose;

/// The signatures end within this many words of the closing clause.
const BLOCK: usize = 160;

/// Whether a word is the `s` of `/s/`, which stands for a signature in typed copies.
pub(super) fn is_mark(prose: &Prose, at: usize) -> bool {
    prose.word(at).eq_ignore_ascii_case("s")
        && prose.gap(at).ends_with('/')
        && prose.gap(at + 1).starts_with('/')
}

pub(super) fn block(agreement: &Agreement) -> Range<usize> {
    agreement.closing.saturating_sub(12)..agreement.prose.len().min(agreement.closing + BLOCK)
}

/// The businesses that head a line among the signatures.
pub(super) fn businesses(agreement: &Agreement) -> Vec<Name> {
    let prose = agreement.prose;
    let heads_line = |name: &Name| {
        let start = name.words.start;
        prose.sentence_of(start).start + 1 >= start && !prose.follows(start, SIGNING_FOR)
            || prose.gap(start).contains(':') && !prose.follows(start, SIGNING_FOR)
    };
    names_in(prose, block(agreement))
        .into_iter()
        .filter(|name| name.is_business(prose) && heads_line(name))
        .collect()
}

/// The party that the opening leaves unnamed, as "you", "I" or "the undersigned".
pub(super) fn other_party(agreement: &Agreement, known: &Name) -> Option<Name> {
    let prose = agreement.prose;
    let block = block(agreement);
    let head = 0..prose.len().min(agreement.letterhead().end + 40);
    let declared = head.chain(block.clone()).filter(|at| prose.is(*at, SIGNER) && prose.gap(at + 1) == ", ");
    let declared = declared.filter_map(|at| name_at(prose, at + 1)).find(|name| name.could_be_person(prose));
    declared.or_else(|| private_signer(agreement, block)).filter(|name| name.key(prose) != known.key(prose))
}

/// The one person who signs in their own name, and not for a business or as a witness.
fn private_signer(agreement: &Agreement, block: Range<usize>) -> Option<Name> {
    let prose = agreement.prose;
    let marks: Vec<usize> = block.clone().filter(|at| is_mark(prose, *at)).collect();
    let signers = marks.iter().filter_map(|mark| {
        let name = name_at(prose, mark + 1).filter(|name| name.could_be_person(prose))?;
        let next = marks.iter().copied().find(|next| next > mark).unwrap_or(block.end);
        let before = mark.saturating_sub(3)..*mark;
        let is_for_another = prose.follows(*mark, SIGNING_FOR);
        let has_office = prose.has(name.words.end..next.saturating_sub(2).min(name.words.end + 8), OFFICE);
        let has_role = before.clone().any(|at| prose.is(at, ROLE) && !prose.is(at, LEGAL_FORM));
        let doubts =
            usize::from(is_for_another) + usize::from(has_office) + usize::from(prose.has(before, OFFICE));
        Some((doubts.saturating_sub(usize::from(has_role)), name))
    });
    let mut signers: Vec<(usize, Name)> = signers.collect();
    signers.sort_by_key(|(doubts, _)| *doubts);
    match signers.as_slice() {
        [(0, only)] => Some(only.clone()),
        [(1, only)] if businesses(agreement).is_empty() => Some(only.clone()),
        [(least, best), (next, other), ..]
            if *least < 2 && (least < next || best.key(prose) == other.key(prose)) =>
        {
            Some(best.clone())
        }
        _ => None,
    }
}
