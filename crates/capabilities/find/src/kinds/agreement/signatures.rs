//! Who signs an agreement.

use super::{Agreement, self_reference};
use crate::prelude::*;

/// The signatures end within this many words of the closing clause.
const BLOCK: usize = 160;

/// Whether a word is the `s` of `/s/`, which stands for a signature in typed copies.
pub(super) fn is_mark(prose: &Prose, at: usize) -> bool {
    matches!(prose.word(at), "s" | "S") && prose.gap(at).ends_with('/') && prose.gap(at + 1).starts_with('/')
}

/// Whether the words that close an agreement start at a word.
pub(super) fn is_closing(prose: &Prose, at: usize) -> bool {
    let is_of_itself = |end| (end..end + 4).any(|next| self_reference(prose, next).is_some());
    (prose.phrase_end(at, ClosingWords).is_some() && prose.is_capitalised(at))
        || prose.phrase_end(at, ExecutedWords).is_some_and(is_of_itself)
}

pub(super) fn block(agreement: &Agreement) -> Range<usize> {
    agreement.closing.saturating_sub(12)..agreement.prose.len().min(agreement.closing + BLOCK)
}

/// The businesses that head a line among the signatures.
pub(super) fn businesses(agreement: &Agreement) -> Vec<Name> {
    let prose = agreement.prose;
    let heads_line = |name: &Name| {
        let start = name.words.start;
        let opens = prose.sentence_of(start).start + 1 >= start || prose.gap(start).contains(':');
        opens && !prose.follows(start, SigningFor) && name.is_business(prose)
    };
    names_in(prose, block(agreement)).into_iter().filter(heads_line).collect()
}

/// The party that the opening leaves unnamed, as "you", "I" or "the undersigned".
pub(super) fn other_party(agreement: &Agreement, known: &Name) -> Option<Name> {
    let prose = agreement.prose;
    let head = 0..prose.len().min(agreement.letterhead().end + 40);
    let declared =
        head.chain(block(agreement)).filter(|at| prose.is(*at, SignerWords) && prose.gap(at + 1) == ", ");
    let declared = declared.filter_map(|at| name_at(prose, at + 1)).find(|name| name.could_be_person(prose));
    let is_other = |name: &Name| !name.resembles(known, prose);
    let signs = |name: &Name| name.has_legal_form && is_signed_for(prose, name) && !may_be_cut(prose, name);
    let other_business = || businesses(agreement).into_iter().find(|name| is_other(name) && signs(name));
    declared.or_else(|| private_signer(agreement)).or_else(other_business).filter(is_other)
}

fn is_signed_for(prose: &Prose, name: &Name) -> bool {
    (name.words.end..name.words.end + 8).any(|at| prose.is(at, SigningFor) || is_mark(prose, at))
}

/// Whether a name in capitals may have begun on the line above.
fn may_be_cut(prose: &Prose, name: &Name) -> bool {
    let Some(above) = name.words.start.checked_sub(1) else { return false };
    let is_in_capitals = prose.word(above).chars().all(char::is_uppercase);
    is_in_capitals && prose.gap(above + 1) == " " && !prose.is(above, LegalForms | Offices)
}

/// The one person who signs in their own name, and not for a business or as a witness.
fn private_signer(agreement: &Agreement) -> Option<Name> {
    let prose = agreement.prose;
    let block = block(agreement);
    let marks: Vec<usize> = block.clone().filter(|at| is_mark(prose, *at)).collect();
    let signers = Vec::from_iter(marks.iter().filter_map(|mark| {
        let name = name_at(prose, mark + 1).filter(|name| name.could_be_person(prose))?;
        let next = marks.iter().copied().find(|next| next > mark).unwrap_or(block.end);
        let before = mark.saturating_sub(3)..*mark;
        let capacity = Capacity {
            is_witness: prose.has(mark.saturating_sub(2)..*mark, WitnessWords),
            signs_for_another: prose.follows(*mark, SigningFor),
            lacks_role: !before.into_iter().any(|at| prose.is(at, PartyRoles) && !prose.is(at, LegalForms)),
            has_office: prose.has(name.words.end..next.min(name.words.end + 10), Offices),
        };
        Some((capacity, name))
    }));
    let (best, name) = signers.iter().min_by_key(|(capacity, _)| *capacity)?;
    let is_alone = signers.iter().all(|(capacity, other)| capacity > best || other.resembles(name, prose));
    let businesses = businesses(agreement).len();
    let is_private = match (best.signs_for_another, best.has_office) {
        (false, false) => true,
        (false, true) => signers.len() > businesses.max(1),
        (true, false) => businesses == 0 || (!best.lacks_role && signers.len() > businesses),
        (true, true) => false,
    };
    (is_alone && is_private && !best.is_witness).then(|| name.clone())
}

/// What speaks against a signer's being a party, the strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Capacity {
    is_witness: bool,
    signs_for_another: bool,
    lacks_role: bool,
    has_office: bool,
}
