//! Proposes the issuer's name and address from the blocks of the letterhead.

use super::facts::*;
use super::{Letterhead, TOP_LINES};
use crate::labels::owners::text_of;
use crate::prelude::*;

/// A line with more words in lower case is a sentence that holds an address.
const MOST_SMALL_WORDS: usize = 4;
const NOT_THE_ISSUERS: [Fact; 2] = [OF_OTHER_PARTY, UNDER_RETURN_ADDRESS];

/// Type is large from so many times the usual height.
const LARGE: f32 = 1.15;

pub(super) fn names(head: &Letterhead, field: &Field) -> Vec<Candidate> {
    // Each with the lines that it stands on.
    let mut names: Vec<(Candidate, Vec<Span>)> = Vec::new();
    let mut joined: Vec<Span> = Vec::new();
    for &(cell, kind) in head.cells.iter().filter(|it| has_letter(head.text(it.0))) {
        // "Company" beside its value is a label, and ends no name on the line above.
        let is_label =
            |name: &Business| name.is_tail && head.may_be_label(cell) && head.next_in_line(cell).is_some();
        let Some(business) = head.business_in(cell).filter(|name| !is_label(name)) else { continue };
        let is_sender_line = head.sender_in(cell).is_some();
        let is_marked = business.has_legal_form || is_sender_line;
        let is_name = is_marked || kind == LineKind::Text && may_be_bare_name(head, cell);
        let place = || head.place_of(business.span).filter(|_| head.line_mates(cell).len() > 2);
        let is_item =
            || place().is_some_and(|(table, row, _)| table.lists_goods() && table.rows[row].is_item());
        if !is_name || !is_own_name(head, cell, business) || is_item() {
            continue;
        }
        let Some((first_cell, spans)) = with_lines_above(head, cell, business) else { continue };
        joined.extend(&spans[..spans.len() - 1]);
        if business.has_legal_form {
            // A brand over the company's full name, or a slogan under it, is no other issuer.
            let over = head.all_over(first_cell, NEXT_LINE).take(4);
            let under = head.block_under(cell).take(1).map(|(under, _)| under);
            let brands = over.take_while(|over| !head.known_kind(*over).is_address()).chain(under);
            let brands =
                brands.filter_map(|cell| head.business_in(cell)).filter(|brand| !brand.has_legal_form);
            joined.extend(brands.map(|brand| brand.span));
        }
        let text = head.joined(&spans);
        let block = || head.block_under(cell).take(5).take_while(|(_, kind)| *kind != LineKind::Other);
        let address = block().position(|(under, kind)| head.opens_address(under, kind));
        let is_words = |(under, kind)| {
            kind == LineKind::Text
                && !head.text(under).starts_with('(')
                && !head.says_founded(head.text(under))
        };
        let is_over_address = address.is_some();
        if !(is_marked || is_over_address || head.line_of(first_cell) < head.first_page().start + 3) {
            continue;
        }
        let is_first =
            head.over(first_cell, IN_BLOCK).is_none_or(|over| head.known_kind(over) == LineKind::Other);
        let has_address = || head.block_under(cell).take(4).any(|(_, kind)| kind.is_address());
        let says_name = |under| head.terms_in(under).take(1).any(|term| term.entry.head == Some(Head::Name));
        let is_caption = |under| {
            head.text(under).starts_with('(') && count_small_words(head.text(under)) > 1 && says_name(under)
        };
        let mut facts = head.place_facts(first_cell, cell);
        facts.extend([
            (true, NAME_IN_LETTERHEAD),
            (business.has_legal_form, HAS_LEGAL_FORM),
            (!business.has_legal_form && head.has_trade_word(&text), HAS_TRADE_WORD),
            (is_over_address, OVER_ADDRESS),
            (address.is_some_and(|at| !block().take(at).any(is_words)), NEAREST_OVER_ADDRESS),
            (is_sender_line, IN_SENDER_LINE),
            (is_first && head.is_bill() && is_signed(head, cell, &text), SIGNS_IT),
            (is_first && (is_marked || has_address()), FIRST_IN_BLOCK),
            (head.is_larger(first_cell, LARGE, head.cells.iter().map(|it| it.0)), IN_LARGE_TYPE),
            (is_in_domain(head, &text), IN_DOMAIN_NAME),
            (business.has_legal_form && head.under(cell, TIGHT).is_some_and(is_caption), CAPTIONED_AS_NAME),
        ]);
        let name = head.propose_lines(field, &spans, Fact::holding(facts));
        match names.iter_mut().find(|(known, _)| text_of(known) == text_of(&name)) {
            Some((known, _)) => add_place(known, name),
            None => names.push((name, spans)),
        }
    }
    names.retain(|(_, spans)| !joined.contains(&spans[spans.len() - 1]));
    let mut found: Vec<Candidate> = names.into_iter().map(|(name, _)| name).collect();
    join_brands(&mut found);
    let signs =
        [HAS_LEGAL_FORM, HAS_TRADE_WORD, NEAREST_OVER_ADDRESS, IN_SENDER_LINE, IN_LARGE_TYPE, SIGNS_IT];
    if let Some(first) = found.iter_mut().find(|it| it.has_any(&signs) && !it.has_any(&NOT_THE_ISSUERS)) {
        first.facts.push(FIRST_IN_LETTERHEAD);
    }
    with_bare_blocks_marked(found)
}

/// A name has the facts of all its places, and each place that adds one is evidence.
fn add_place(name: &mut Candidate, again: Candidate) {
    if again.facts.iter().any(|fact| !name.has(*fact)) {
        name.facts.extend(again.facts);
        name.evidence.extend(again.evidence);
    }
}

/// "Tern" at the head and "Tern Airways Ltd" at the foot are one issuer, whose name is the longer.
fn join_brands(found: &mut Vec<Candidate>) {
    let opens = |brand: &Candidate, firm: &Candidate| {
        let [own, whole] = [brand, firm].map(|it| it.text().map(fold).unwrap_or_default());
        // A brand that says how to reach it is an issuer by itself, and a firm at the top may be its customer.
        let is_brand = !brand.has_any(&[HAS_LEGAL_FORM, WITH_CONTACT_DETAILS]);
        let is_its_firm = firm.has(HAS_LEGAL_FORM) && !firm.has(AT_TOP) && !firm.has_any(&NOT_THE_ISSUERS);
        is_brand && is_its_firm && whole.starts_with(&(own + " "))
    };
    for at in (0..found.len()).rev() {
        if let Some(firm) = found.iter().position(|firm| opens(&found[at], firm)) {
            let mut brand = found.remove(at);
            // A trade's word only stands in for a legal form.
            brand.facts.retain(|it| *it != HAS_TRADE_WORD);
            add_place(&mut found[firm - usize::from(firm > at)], brand);
        }
    }
}

/// Whether a name at the head stands again under the closing words of a letter.
fn is_signed(head: &Letterhead, cell: usize, name: &str) -> bool {
    let is_closing = |over: usize| head.phrases(LetterClosings).is_in(head.text(over));
    let mut again =
        head.cells.iter().map(|it| it.0).filter(|later| *later > cell && head.text(*later) == name);
    again.any(|later| head.all_over(later, OVER_A_BLANK).take(2).any(is_closing))
}

/// Whether a line of words alone is no label and no part of an address.
fn may_be_bare_name(head: &Letterhead, cell: usize) -> bool {
    !head.may_be_label(cell)
        && !head.is_region(head.text(cell))
        && !head.says_founded(head.text(cell))
        && !head.opens_address(cell, LineKind::Text)
}

/// Whether a name is not the value of some label, such as the bank's or a former name.
fn is_own_name(head: &Letterhead, cell: usize, business: Business) -> bool {
    let (lead, leads) = (head.lead_of(business.span), head.phrases(OwnerLeads));
    let is_labelled =
        lead.trim_end().ends_with(':') && !head.party_headed_in(cell) && leads.opening(lead).is_none();
    let names_bank = |term: &Term<&Entry>| head.labels_as(term.entry, ThirdParty);
    let is_bank = head.line_of(cell) >= TOP_LINES && head.terms_in(cell).any(names_bank);
    let is_lead = |over| head.phrases(OtherNameLeads).is_all_of(head.text(over));
    let is_value = head.left_of(cell).is_some_and(|left| head.is_label(left)) && head.has_label_at_left(cell);
    let is_anothers = business.is_anothers || is_bank || head.over(cell, IN_BLOCK).is_some_and(is_lead);
    !(is_anothers || is_labelled || is_value && head.owner_of(cell).is_none())
}

/// The first cell and the lines of a name that may begin on the lines above.
fn with_lines_above(head: &Letterhead, cell: usize, business: Business) -> Option<(usize, Vec<Span>)> {
    let (mut first, mut spans, mut is_tail) = (cell, vec![business.span], business.is_tail);
    while spans.len() < 3 {
        let over = head.over(first, IN_BLOCK).filter(|over| head.known_kind(*over) == LineKind::Text);
        let is_open = |it: &usize| is_tail || head.ends_in_joint(head.text(*it));
        let name = over.filter(is_open).and_then(|over| head.business_in(over));
        let goes_on =
            |(over, name): &(usize, Business)| !name.has_legal_form || head.closes_name(*over, first);
        let Some((over, name)) = over.zip(name).filter(goes_on) else { break };
        spans.insert(0, name.span);
        (first, is_tail) = (over, name.is_tail);
    }
    let opens_with_form = head.phrases(LegalForms).opens(head.slice(business.span));
    let is_only_form = business.has_legal_form && spans.len() == 1 && opens_with_form;
    (!is_only_form).then_some((first, spans))
}

/// Whether an e-mail address or a web site outside the other parties' blocks bears the name.
fn is_in_domain(head: &Letterhead, name: &str) -> bool {
    let mut words = name.split([' ', '-']).map(squeeze);
    let first = words.next().unwrap_or_default();
    let word = if first.len() < 4 { first + &words.next().unwrap_or_default() } else { first };
    head.cells.iter().filter(|(_, kind)| word.len() >= 4 && *kind == LineKind::Contact).any(|(cell, _)| {
        let domain = head.text(*cell).rsplit('@').next().unwrap_or_default();
        domain.contains('.') && squeeze(domain).contains(&word) && !head.is_anothers_block(*cell)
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
        let sender = head.sender_in(cell);
        let address = match sender.map(|line| head.address_among_bars(cell, line).unwrap_or(line)) {
            Some(line) => Address { lines: vec![line], last_cell: cell, has_postcode: true },
            None if head.opens_address(cell, kind) => {
                let label = head.colon_labels(span).next();
                // "No: 28" is a house's number.
                let label = label.filter(|it| it.opens_cell && last_word(head.slice(it.span)).len() > 3);
                head.address_from(cell, label.map_or(span, |it| head.after_leader(head.rest_of(it))))
            }
            None => continue,
        };
        let line = head.slice(address.lines[0]);
        let is_bare = address.lines.len() == 1 && !line.contains(',') && !head.has_street_word(line);
        // "Off-street parking for 2 cars".
        let is_phrase = !address.has_postcode && !line.starts_with(is_digit) && count_small_words(line) > 2;
        if is_bare || is_phrase || count_small_words(line) > MOST_SMALL_WORDS {
            continue;
        }
        taken.extend(&address.lines);
        let mut facts = head.place_facts(cell, address.last_cell);
        let is_free = !facts.iter().any(|(holds, fact)| *holds && NOT_THE_ISSUERS.contains(fact));
        let is_first = is_free && !found.iter().any(|earlier| earlier.has(FIRST_IN_LETTERHEAD));
        facts.extend([
            (true, ADDRESS_IN_LETTERHEAD),
            (address.has_postcode, HAS_POSTCODE),
            (is_first, FIRST_IN_LETTERHEAD),
            (sender.is_some(), IN_SENDER_LINE),
        ]);
        found.push(address.candidate(head, field, Fact::holding(facts)));
    }
    with_bare_blocks_marked(found)
}

/// The issuer says how to reach it. Where one block does, a block that does not is the recipient's.
fn with_bare_blocks_marked(mut found: Vec<Candidate>) -> Vec<Candidate> {
    let reachable = [WITH_CONTACT_DETAILS, IN_SENDER_LINE, IN_DOMAIN_NAME, SIGNS_IT];
    let whole = [HAS_LEGAL_FORM, HAS_POSTCODE, IN_SENDER_LINE, SIGNS_IT];
    let has_rival =
        found.iter().any(|it| it.has_any(&reachable) && it.has_any(&whole) && !it.has(OF_OTHER_PARTY));
    for block in found.iter_mut().filter(|_| has_rival) {
        block.note([(!block.has_any(&reachable) && !block.has(IN_LARGE_TYPE), BARE_ADDRESS_BLOCK)]);
    }
    found
}
