//! Proposes the issuer's name and address from the blocks of the letterhead.

use super::letterhead::TOP_LINES;
use super::line_kind::Kind;
use super::names::Business;
use crate::sheet::{Labelness, Sheet, has, holding};
use fieldwright_core::fact::LayoutFact;
use fieldwright_core::words::{Words, squeeze};
use fieldwright_core::{Candidate, Fact, Field, Source, Span};

struct Name {
    key: String,
    text: String,
    spans: Vec<Span>,
    facts: Vec<Fact>,
}

pub(super) fn names(sheet: &Sheet, field: &Field) -> Vec<Candidate> {
    let mut names: Vec<Name> = Vec::new();
    let mut joined: Vec<Span> = Vec::new();
    for (cell, kind) in sheet.letterhead().iter().copied() {
        let Some(business) = sheet.business_in(cell).filter(|business| is_own_name(sheet, cell, *business))
        else {
            continue;
        };
        let is_sender_line = sheet.is_sender_line(cell, business);
        let is_priced = || {
            sheet.cells_of(sheet.line_of(cell)).len() > 2
                && sheet.is_under_items_header(cell)
                && sheet.next_in_line(cell).is_some_and(|next| sheet.is_one_token(sheet.cell(next).span))
        };
        let is_in_address = || {
            let over =
                std::iter::successors(Some(cell), |cell| sheet.above(*cell, sheet.cell(*cell).bounds, 0.95))
                    .skip(1)
                    .take(3);
            let mut first_lines = over
                .filter(|over| sheet.known_kind(*over).is_address())
                .map(|over| sheet.address_from(over, sheet.cell(over).span));
            sheet.opens_address(cell, kind)
                || first_lines.any(|address| address.lines.iter().any(|line| line.overlaps(business.span)))
        };
        if !(business.has_legal_form
            || is_sender_line
            || (kind == Kind::Text
                && sheet.labelness(cell) == Labelness::No
                && !sheet.text(cell).starts_with(['"', '“', '«'])
                && !is_priced()
                && !is_in_address()))
        {
            continue;
        }
        let Some((first_cell, spans)) = with_lines_above(sheet, cell, business) else { continue };
        joined.extend(&spans[..spans.len() - 1]);
        if business.has_legal_form {
            // A brand over the company's full name, or a slogan under it, is no other issuer.
            let over = std::iter::successors(Some(first_cell), |cell| {
                sheet.above(*cell, sheet.cell(*cell).bounds, 1.3)
            })
            .skip(1)
            .take(4);
            let under = sheet.block_under(cell).take(1).map(|(under, _)| under);
            let brands = over
                .take_while(|over| !sheet.known_kind(*over).is_address())
                .chain(under)
                .filter_map(|over| sheet.business_in(over));
            joined.extend(brands.filter(|brand| !brand.has_legal_form).map(|brand| brand.span));
        }
        let text = spans.iter().map(|span| sheet.document.slice(*span)).collect::<Vec<_>>().join(" ");
        let mut block = sheet.block_under(cell).take(5).take_while(|(_, kind)| *kind != Kind::Other);
        let mut is_nearest = true;
        let is_over_address = block.any(|(under, kind)| {
            let opens = sheet.opens_address(under, kind);
            is_nearest &= opens || kind != Kind::Text || sheet.text(under).starts_with('(');
            opens
        });
        let mut facts = sheet.place_facts(first_cell, cell);
        if !(business.has_legal_form
            || is_sender_line
            || is_over_address
            || sheet.line_of(first_cell) < sheet.first_page().start + 3)
        {
            continue;
        }
        facts.extend([
            (true, LayoutFact::NameInLetterhead),
            (business.has_legal_form, LayoutFact::HasLegalForm),
            (!business.has_legal_form && sheet.has_trade_word(&Words::of(&text)), LayoutFact::HasTradeWord),
            (is_over_address, LayoutFact::OverAddress),
            (is_over_address && is_nearest, LayoutFact::NearestOverAddress),
            (is_sender_line, LayoutFact::InSenderLine),
            (
                sheet
                    .above(first_cell, sheet.cell(first_cell).bounds, 0.95)
                    .is_none_or(|over| sheet.known_kind(over) == Kind::Other)
                    && (business.has_legal_form
                        || is_sender_line
                        || sheet.block_under(cell).take(4).any(|(_, kind)| kind.is_address())),
                LayoutFact::FirstInBlock,
            ),
            (sheet.is_in_large_type(first_cell), LayoutFact::InLargeType),
            (is_in_domain(sheet, &text), LayoutFact::InDomainName),
        ]);
        let facts = holding(facts);
        let key = squeeze(&text);
        match names.iter_mut().find(|name| name.key == key) {
            Some(name) => name.facts.extend(facts),
            None => names.push(Name { key, text, spans, facts: facts.collect() }),
        }
    }
    names.retain(|name| name.spans.len() > 1 || !joined.iter().any(|line| line.overlaps(name.spans[0])));
    names.retain(|name| !joined.contains(&name.spans[name.spans.len() - 1]));
    let is_free = |name: &&mut Name| {
        !name.facts.contains(&LayoutFact::OfOtherParty.into())
            && !name.facts.contains(&LayoutFact::UnderReturnAddress.into())
    };
    let is_business = |name: &&mut Name| {
        let signs = [
            LayoutFact::HasLegalForm,
            LayoutFact::HasTradeWord,
            LayoutFact::NearestOverAddress,
            LayoutFact::InSenderLine,
            LayoutFact::InLargeType,
        ];
        signs.into_iter().any(|sign| name.facts.contains(&sign.into()))
    };
    if let Some(first) = names.iter_mut().filter(is_free).find(is_business) {
        first.facts.push(LayoutFact::FirstInLetterhead.into());
    }
    let candidates = names.into_iter().map(|mut name| {
        name.facts.sort_unstable();
        name.facts.dedup();
        let mut candidate =
            Candidate::new(field.id, sheet.reader.read(&name.text, field), name.spans[0], name.facts);
        candidate.evidence.extend(name.spans[1..].iter().map(|span| Source::from(*span)));
        candidate
    });
    with_bare_blocks_marked(candidates.collect())
}

/// Whether a name is not the value of some label, such as the bank's or a former name.
fn is_own_name(sheet: &Sheet, cell: usize, business: Business) -> bool {
    let lead = sheet.document.slice(Span { start: sheet.cell(cell).span.start, end: business.span.start });
    let is_labelled = lead.trim_end().ends_with(':')
        && !sheet.party_headed_in(cell)
        && sheet.name_word(&Words::of(lead), 0).is_none();
    let is_bank = sheet.captions_in(cell).iter().flat_map(|caption| sheet.terms_of(caption)).any(|term| {
        sheet.lexicon.known.bank.is_some_and(|bank| term.entry.concept_fit(bank).is_some())
            && sheet.line_of(cell) >= TOP_LINES
    });
    let follows_lead = sheet.above(cell, sheet.cell(cell).bounds, 1.0).is_some_and(|over| {
        let words = Words::of(sheet.text(over));
        sheet.name_word(&words, 0).is_some_and(|(end, word)| word.other_name_lead && end == words.len())
    });
    let has_label_at_left = sheet.has_label_at_left(cell)
        && sheet.owner_of(cell).is_none()
        && sheet.left_of(cell).is_some_and(|left| sheet.labelness(left) == Labelness::Sure);
    !(business.is_anothers || is_labelled || is_bank || follows_lead || has_label_at_left)
}

/// The first cell and the lines of a name that may begin on the lines above.
fn with_lines_above(sheet: &Sheet, cell: usize, business: Business) -> Option<(usize, Vec<Span>)> {
    let (mut first, mut spans, mut is_tail) = (cell, vec![business.span], business.is_tail);
    while spans.len() < 3 {
        let over = sheet
            .above(first, sheet.cell(first).bounds, 0.95)
            .filter(|over| sheet.known_kind(*over) == Kind::Text);
        let Some((over, name)) =
            over.and_then(|over| Some((over, sheet.business_in(over).filter(|name| !name.has_legal_form)?)))
        else {
            break;
        };
        if !(is_tail
            || sheet.text(over).ends_with('&')
            || sheet.text(over).to_ascii_lowercase().ends_with(" and"))
        {
            break;
        }
        spans.insert(0, name.span);
        (first, is_tail) = (over, name.is_tail);
    }
    let is_only_form = business.has_legal_form && spans.len() == 1 && {
        let words = Words::of(sheet.document.slice(business.span));
        sheet.name_word(&words, 0).is_some_and(|(_, word)| word.legal_form)
    };
    (!is_only_form).then_some((first, spans))
}

/// Whether an e-mail address or a web site outside the other parties' blocks bears the name.
fn is_in_domain(sheet: &Sheet, name: &str) -> bool {
    let Some(word) = name.split([' ', '-']).map(squeeze).next().filter(|word| word.len() >= 4) else {
        return false;
    };
    sheet.letterhead().iter().filter(|(_, kind)| *kind == Kind::Contact).any(|(cell, _)| {
        let text = sheet.text(*cell);
        text.contains('.')
            && squeeze(text.rsplit('@').next().unwrap_or(text)).contains(&word)
            && sheet.owner_of(*cell).is_none_or(|owner| Some(owner) == sheet.lexicon.known.seller)
    })
}

pub(super) fn addresses(sheet: &Sheet, field: &Field) -> Vec<Candidate> {
    let mut found: Vec<Candidate> = Vec::new();
    let mut taken: Vec<Span> = Vec::new();
    for (cell, kind) in sheet.letterhead().iter().copied() {
        let span = sheet.cell(cell).span;
        if taken.iter().any(|line| line.overlaps(span)) || sheet.has_label_at_left(cell) {
            continue;
        }
        let sender = sheet.business_in(cell).filter(|name| sheet.is_sender_line(cell, *name));
        let address = match sender.and_then(|name| sheet.address_beside(cell, name.span)) {
            Some(line) => super::address::Address { lines: vec![line], last_cell: cell, has_postcode: true },
            None if sheet.opens_address(cell, kind) => sheet.address_from(cell, span),
            None => continue,
        };
        let line = sheet.document.slice(address.lines[0]);
        if address.lines.len() == 1 && !line.contains(',') && !sheet.has_street_word(&Words::of(line)) {
            continue;
        }
        taken.extend(&address.lines);
        let mut facts = sheet.place_facts(cell, address.last_cell);
        let is_whole =
            address.has_postcode || address.lines.len() > 1 || sheet.text(cell).split(' ').count() > 3;
        let is_free = !facts.iter().any(|(holds, fact)| {
            *holds && matches!(fact, LayoutFact::OfOtherParty | LayoutFact::UnderReturnAddress)
        });
        let is_first = is_whole
            && is_free
            && !found.iter().any(|earlier| earlier.facts.contains(&LayoutFact::FirstInLetterhead.into()));
        facts.extend([
            (true, LayoutFact::AddressInLetterhead),
            (address.has_postcode, LayoutFact::HasPostcode),
            (is_first, LayoutFact::FirstInLetterhead),
            (sender.is_some(), LayoutFact::InSenderLine),
        ]);
        found.push(address.candidate(sheet, field, holding(facts).collect()));
    }
    with_bare_blocks_marked(found)
}

/// The issuer says how to reach it. Where one block does, a block that does not is the recipient's.
fn with_bare_blocks_marked(mut found: Vec<Candidate>) -> Vec<Candidate> {
    let is_reachable = |candidate: &Candidate| {
        [
            LayoutFact::WithContactDetails,
            LayoutFact::WithLegalDetails,
            LayoutFact::InSenderLine,
            LayoutFact::InDomainName,
        ]
        .into_iter()
        .any(|fact| has(candidate, fact))
    };
    let is_whole = |candidate: &Candidate| {
        [LayoutFact::HasLegalForm, LayoutFact::HasPostcode, LayoutFact::InSenderLine]
            .into_iter()
            .any(|fact| has(candidate, fact))
    };
    if found.iter().any(|candidate| {
        is_reachable(candidate) && is_whole(candidate) && !has(candidate, LayoutFact::OfOtherParty)
    }) {
        found
            .iter_mut()
            .filter(|candidate| !is_reachable(candidate) && !has(candidate, LayoutFact::InLargeType))
            .for_each(|candidate| candidate.facts.push(LayoutFact::BareAddressBlock.into()));
    }
    found
}
