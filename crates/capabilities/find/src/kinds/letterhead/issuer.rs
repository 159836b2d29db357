//! Proposes the issuer's name and address from the blocks of the letterhead.

use fieldwright_analysis::layout::{IN_BLOCK, NEXT_LINE};
use fieldwright_analysis::mentions::{Address, Business, LineKind};
use fieldwright_core::vocabulary::ConceptRole;
use fieldwright_core::words::{Words, squeeze};
use fieldwright_core::{Candidate, Fact, Field, Source, Span};

use super::facts::*;
use super::{Letterhead, TOP_LINES};
use crate::facts::*;

struct Name {
    key: String,
    text: String,
    spans: Vec<Span>,
    facts: Vec<Fact>,
}

pub(super) fn names(head: &Letterhead, field: &Field) -> Vec<Candidate> {
    let mut names: Vec<Name> = Vec::new();
    let mut joined: Vec<Span> = Vec::new();
    for (cell, kind) in head.cells.iter().copied() {
        let Some(business) = head.business_in(cell).filter(|business| is_own_name(head, cell, *business))
        else {
            continue;
        };
        let is_sender_line = head.is_sender_line(cell, business);
        let is_priced = || {
            head.line_mates(cell).len() > 2
                && head.is_under_items_header(cell)
                && head.next_in_line(cell).is_some_and(|next| head.is_one_token(head.span(next)))
        };
        let is_in_address = || {
            let over = head.all_over(cell, IN_BLOCK).take(3);
            let mut first_lines = over
                .filter(|over| head.known_kind(*over).is_address())
                .map(|over| head.address_from(over, head.span(over)));
            head.opens_address(cell, kind)
                || first_lines.any(|address| address.lines.iter().any(|line| line.overlaps(business.span)))
        };
        if !(business.has_legal_form
            || is_sender_line
            || (kind == LineKind::Text
                && !head.may_be_label(cell)
                && !head.text(cell).starts_with(['"', '“', '«'])
                && !is_priced()
                && !is_in_address()))
        {
            continue;
        }
        let Some((first_cell, spans)) = with_lines_above(head, cell, business) else { continue };
        joined.extend(&spans[..spans.len() - 1]);
        if business.has_legal_form {
            // A brand over the company's full name, or a slogan under it, is no other issuer.
            let over = head.all_over(first_cell, NEXT_LINE).take(4);
            let under = head.block_under(cell).take(1).map(|(under, _)| under);
            let brands = over
                .take_while(|over| !head.known_kind(*over).is_address())
                .chain(under)
                .filter_map(|over| head.business_in(over));
            joined.extend(brands.filter(|brand| !brand.has_legal_form).map(|brand| brand.span));
        }
        let text = spans.iter().map(|span| head.slice(*span)).collect::<Vec<_>>().join(" ");
        let mut block = head.block_under(cell).take(5).take_while(|(_, kind)| *kind != LineKind::Other);
        let mut is_nearest = true;
        let is_over_address = block.any(|(under, kind)| {
            let opens = head.opens_address(under, kind);
            is_nearest &= opens || kind != LineKind::Text || head.text(under).starts_with('(');
            opens
        });
        let mut facts = head.place_facts(first_cell, cell);
        if !(business.has_legal_form
            || is_sender_line
            || is_over_address
            || head.line_of(first_cell) < head.first_page().start + 3)
        {
            continue;
        }
        facts.extend([
            (true, NAME_IN_LETTERHEAD),
            (business.has_legal_form, HAS_LEGAL_FORM),
            (!business.has_legal_form && head.has_trade_word(&Words::of(&text)), HAS_TRADE_WORD),
            (is_over_address, OVER_ADDRESS),
            (is_over_address && is_nearest, NEAREST_OVER_ADDRESS),
            (is_sender_line, IN_SENDER_LINE),
            (
                head.over(first_cell, IN_BLOCK).is_none_or(|over| head.known_kind(over) == LineKind::Other)
                    && (business.has_legal_form
                        || is_sender_line
                        || head.block_under(cell).take(4).any(|(_, kind)| kind.is_address())),
                FIRST_IN_BLOCK,
            ),
            (head.is_in_large_type(first_cell), IN_LARGE_TYPE),
            (is_in_domain(head, &text), IN_DOMAIN_NAME),
        ]);
        let facts = Fact::holding(facts);
        let key = squeeze(&text);
        match names.iter_mut().find(|name| name.key == key) {
            Some(name) => name.facts.extend(facts),
            None => names.push(Name { key, text, spans, facts: facts.collect() }),
        }
    }
    names.retain(|name| name.spans.len() > 1 || !joined.iter().any(|line| line.overlaps(name.spans[0])));
    names.retain(|name| !joined.contains(&name.spans[name.spans.len() - 1]));
    let is_free = |name: &&mut Name| {
        !name.facts.contains(&OF_OTHER_PARTY) && !name.facts.contains(&UNDER_RETURN_ADDRESS)
    };
    let is_business = |name: &&mut Name| {
        let signs = [HAS_LEGAL_FORM, HAS_TRADE_WORD, NEAREST_OVER_ADDRESS, IN_SENDER_LINE, IN_LARGE_TYPE];
        signs.into_iter().any(|sign| name.facts.contains(&sign))
    };
    if let Some(first) = names.iter_mut().filter(is_free).find(is_business) {
        first.facts.push(FIRST_IN_LETTERHEAD);
    }
    let candidates = names.into_iter().map(|mut name| {
        name.facts.sort_unstable();
        name.facts.dedup();
        let mut candidate =
            Candidate::new(field.id, head.reader.read(&name.text, field), name.spans[0], name.facts);
        candidate.evidence.extend(name.spans[1..].iter().map(|span| Source::from(*span)));
        candidate
    });
    with_bare_blocks_marked(candidates.collect())
}

/// Whether a name is not the value of some label, such as the bank's or a former name.
fn is_own_name(head: &Letterhead, cell: usize, business: Business) -> bool {
    let lead = head.between(head.span(cell).start, business.span.start);
    let is_labelled = lead.trim_end().ends_with(':')
        && !head.party_headed_in(cell)
        && head.name_word(&Words::of(lead), 0).is_none();
    let is_bank = head.captions_in(cell).iter().flat_map(|caption| head.terms_of(caption)).any(|term| {
        head.vocabulary
            .playing(ConceptRole::ThirdParty)
            .is_some_and(|bank| term.entry.concept_fit(bank).is_some())
            && head.line_of(cell) >= TOP_LINES
    });
    let follows_lead = head.over(cell, IN_BLOCK).is_some_and(|over| {
        let words = Words::of(head.text(over));
        head.name_word(&words, 0).is_some_and(|(end, word)| word.other_name_lead && end == words.len())
    });
    let has_label_at_left = head.has_label_at_left(cell)
        && head.owner_of(cell).is_none()
        && head.left_of(cell).is_some_and(|left| head.is_label(left));
    !(business.is_anothers || is_labelled || is_bank || follows_lead || has_label_at_left)
}

/// The first cell and the lines of a name that may begin on the lines above.
fn with_lines_above(head: &Letterhead, cell: usize, business: Business) -> Option<(usize, Vec<Span>)> {
    let (mut first, mut spans, mut is_tail) = (cell, vec![business.span], business.is_tail);
    while spans.len() < 3 {
        let over = head.over(first, IN_BLOCK).filter(|over| head.known_kind(*over) == LineKind::Text);
        let Some((over, name)) =
            over.and_then(|over| Some((over, head.business_in(over).filter(|name| !name.has_legal_form)?)))
        else {
            break;
        };
        if !(is_tail
            || head.text(over).ends_with('&')
            || head.text(over).to_ascii_lowercase().ends_with(" and"))
        {
            break;
        }
        spans.insert(0, name.span);
        (first, is_tail) = (over, name.is_tail);
    }
    let is_only_form = business.has_legal_form && spans.len() == 1 && {
        let words = Words::of(head.slice(business.span));
        head.name_word(&words, 0).is_some_and(|(_, word)| word.legal_form)
    };
    (!is_only_form).then_some((first, spans))
}

/// Whether an e-mail address or a web site outside the other parties' blocks bears the name.
fn is_in_domain(head: &Letterhead, name: &str) -> bool {
    let Some(word) = name.split([' ', '-']).map(squeeze).next().filter(|word| word.len() >= 4) else {
        return false;
    };
    head.cells.iter().filter(|(_, kind)| *kind == LineKind::Contact).any(|(cell, _)| {
        let text = head.text(*cell);
        text.contains('.')
            && squeeze(text.rsplit('@').next().unwrap_or(text)).contains(&word)
            && head.owner_of(*cell).is_none_or(|owner| head.vocabulary.plays(owner, ConceptRole::Issuer))
    })
}

pub(super) fn addresses(head: &Letterhead, field: &Field) -> Vec<Candidate> {
    let mut found: Vec<Candidate> = Vec::new();
    let mut taken: Vec<Span> = Vec::new();
    for (cell, kind) in head.cells.iter().copied() {
        let span = head.span(cell);
        if taken.iter().any(|line| line.overlaps(span)) || head.has_label_at_left(cell) {
            continue;
        }
        let sender = head.business_in(cell).filter(|name| head.is_sender_line(cell, *name));
        let address = match sender.and_then(|name| head.address_beside(cell, name.span)) {
            Some(line) => Address { lines: vec![line], last_cell: cell, has_postcode: true },
            None if head.opens_address(cell, kind) => head.address_from(cell, span),
            None => continue,
        };
        let line = head.slice(address.lines[0]);
        if address.lines.len() == 1 && !line.contains(',') && !head.has_street_word(&Words::of(line)) {
            continue;
        }
        taken.extend(&address.lines);
        let mut facts = head.place_facts(cell, address.last_cell);
        let is_whole =
            address.has_postcode || address.lines.len() > 1 || head.text(cell).split(' ').count() > 3;
        let is_free = !facts
            .iter()
            .any(|(holds, fact)| *holds && matches!(*fact, OF_OTHER_PARTY | UNDER_RETURN_ADDRESS));
        let is_first = is_whole && is_free && !found.iter().any(|earlier| earlier.has(FIRST_IN_LETTERHEAD));
        facts.extend([
            (true, ADDRESS_IN_LETTERHEAD),
            (address.has_postcode, HAS_POSTCODE),
            (is_first, FIRST_IN_LETTERHEAD),
            (sender.is_some(), IN_SENDER_LINE),
        ]);
        found.push(address.candidate(head, field, Fact::holding(facts).collect()));
    }
    with_bare_blocks_marked(found)
}

/// The issuer says how to reach it. Where one block does, a block that does not is the recipient's.
fn with_bare_blocks_marked(mut found: Vec<Candidate>) -> Vec<Candidate> {
    let is_reachable = |candidate: &Candidate| {
        candidate.has_any(&[WITH_CONTACT_DETAILS, WITH_LEGAL_DETAILS, IN_SENDER_LINE, IN_DOMAIN_NAME])
    };
    let is_whole = |candidate: &Candidate| candidate.has_any(&[HAS_LEGAL_FORM, HAS_POSTCODE, IN_SENDER_LINE]);
    if found
        .iter()
        .any(|candidate| is_reachable(candidate) && is_whole(candidate) && !candidate.has(OF_OTHER_PARTY))
    {
        found
            .iter_mut()
            .filter(|candidate| !is_reachable(candidate) && !candidate.has(IN_LARGE_TYPE))
            .for_each(|candidate| candidate.facts.push(BARE_ADDRESS_BLOCK));
    }
    found
}
