//! Gathers a field's candidates from all its labels, and says how each label compares with the others.

use fieldwright_analysis::captions::Caption;
use fieldwright_analysis::mentions::is_typed;
use fieldwright_core::vocabulary::{ConceptRole, Fit, List, RangeEnd, Shape};
use fieldwright_core::{Candidate, Fact, Field};

use super::{Search, by_words, text, typed};
use crate::facts::*;
use crate::matching::phrases::{LabelMatch, LabelTarget};

/// Of a label that recurs more often, only the first and the last occurrences are read.
const MOST_CAPTIONS: usize = 128;

struct Labelled<'a> {
    caption: &'a Caption,
    matched: LabelMatch,
    candidate: Candidate,
}

pub(crate) fn find(search: &Search, field: &Field) -> Vec<Candidate> {
    let mut found = Vec::new();
    read(search, field, by_phrase(search, field), &mut found);
    let is_better = |one: &Labelled| {
        let LabelMatch { fit, before, after, names_range, .. } = one.matched;
        fit < Fit::Fallback
            && after == 0
            && before <= u8::from(names_range)
            && !one.candidate.has(IN_TABLE_COLUMN)
    };
    if found.iter().any(is_better) {
        found.retain(|one| one.matched.fit != Fit::Fallback);
    }
    if field.meaning.range_end.is_some() {
        compare_periods(search, field, &mut found);
    }
    let is_settled = found.iter().any(|one| one.matched.fit <= Fit::Fallback && is_clear(&one.candidate));
    let mut crossings = Vec::new();
    if !is_settled {
        // The vocabulary knows the labels of a total or a seller better than single words can.
        let is_well_known = search.is_well_known(field);
        if !is_well_known {
            crossings = by_words::crossings(search, field);
        }
        read(
            search,
            field,
            if crossings.is_empty() && !is_well_known { by_words::labels(search, field) } else { Vec::new() },
            &mut found,
        );
    }
    compare(search, field, &mut found);
    found.into_iter().map(|one| one.candidate).chain(crossings).collect()
}

fn by_phrase<'s>(search: &'s Search, field: &Field) -> Vec<(&'s Caption, LabelMatch)> {
    let wanted = LabelTarget::field(field);
    let judged = |caption| Some((caption, search.judge(caption, wanted)?));
    // "Total excluding tax" holds no label of the net amount.
    let mut labels: Vec<(&Caption, LabelMatch)> = match search.contract.plays(field, ConceptRole::WithoutTax)
    {
        true => search.captions().iter().filter_map(judged).collect(),
        false => search.captions_for(field.id).filter_map(judged).collect(),
    };
    if labels.len() > 2 * MOST_CAPTIONS {
        labels.drain(MOST_CAPTIONS..labels.len() - MOST_CAPTIONS);
    }
    labels
}

/// The candidates of one label.
pub(crate) fn at_label(
    search: &Search,
    field: &Field,
    caption: &Caption,
    matched: &LabelMatch,
) -> Vec<Candidate> {
    let business = || {
        search
            .business_in(caption.cell)
            .filter(|name| name.has_legal_form && name.span.contains(matched.span))
    };
    if !caption.has_colon
        && (!is_typed(field) || search.closes_cell(caption))
        && search.continues_sentence(caption.cell)
    {
        Vec::new()
    } else if let Some(name) =
        (!caption.has_colon && !is_typed(field) && matched.before > 0).then(business).flatten()
    {
        // "Aldermere Bank plc" is no label, and may be the `bank`.
        let reading = search.reader.read(search.slice(name.span), field);
        let is_its_trade = field.meaning.shape.is_none()
            && name.span.start < matched.span.start
            && matched.fit < Fit::Partial;
        is_its_trade
            .then(|| Candidate::new(field.id, reading, name.span, vec![NAMED_FOR_ITS_TRADE]))
            .into_iter()
            .collect()
    } else if is_typed(field) {
        typed::find(search, field, caption, matched)
    } else {
        text::find(search, field, caption, matched)
    }
}

fn read<'s>(
    search: &Search,
    field: &Field,
    labels: Vec<(&'s Caption, LabelMatch)>,
    found: &mut Vec<Labelled<'s>>,
) {
    for (caption, matched) in labels {
        for mut candidate in at_label(search, field, caption, &matched) {
            let named = matched.owner.or(field.meaning.owner.filter(|_| !matched.is_concept_label));
            search.settle_owner(field, named, &mut candidate);
            found.push(Labelled { caption, matched, candidate });
        }
    }
}

/// Sets aside the billing period and its like, and marks the labels that come as a pair: "Hire start", "Hire end".
fn compare_periods(search: &Search, field: &Field, found: &mut Vec<Labelled>) {
    let lead =
        |one: &Labelled| search.between(one.caption.span.start, one.matched.span.start).trim().to_lowercase();
    let is_other = |one: &Labelled| {
        let lead = lead(one);
        one.matched.fit >= Fit::Fallback
            && search.vocabulary.list(List::OtherPeriods).contains(&lead)
            && !field.meaning.words.contains(&lead)
    };
    let other_ends =
        if field.meaning.range_end == Some(RangeEnd::Start) { List::EndWords } else { List::StartWords };
    let is_paired = |one: &Labelled| {
        let (lead, line) = (lead(one), search.line_of(one.caption.cell));
        let near = search.cells_of(line.saturating_sub(1)).start
            ..search.cells_of((line + 1).min(search.document.lines.len() - 1)).end;
        near.take(48).flat_map(|cell| search.captions_in(cell).iter().take(4)).any(|other| {
            let text = search.slice(other.span).to_lowercase();
            let end = text.strip_prefix(&lead).and_then(|rest| rest.split_whitespace().next());
            end.is_some_and(|end| search.vocabulary.list(other_ends).iter().any(|word| word == end))
        })
    };
    let is_usable = |one: &Labelled| {
        !one.candidate.has(IN_TABLE_COLUMN) && one.matched.before <= 1 && one.matched.after <= 1
    };
    for one in found.iter_mut().filter(|one| one.matched.fit >= Fit::Fallback && !one.matched.names_range) {
        if is_usable(one) && is_paired(one) {
            one.candidate.facts.retain(|fact| *fact != one.matched.fit_fact());
            one.matched.fit = Fit::Fallback;
            one.candidate.facts.extend([FALLBACK_LABEL, HAS_OTHER_END]);
        }
    }
    if found.iter().any(|one| one.matched.fit <= Fit::Fallback && is_usable(one) && !is_other(one)) {
        found.retain(|one| !is_other(one));
    }
    found.iter_mut().filter(|one| is_other(one)).for_each(|one| one.candidate.facts.push(OF_ANOTHER_PERIOD));
}

fn compare(search: &Search, field: &Field, found: &mut [Labelled]) {
    let best_beside = found.iter().filter(|one| is_plain(&one.candidate)).map(|one| one.matched.fit).min();
    let mut sure = found.iter().filter(|one| {
        one.matched.fit < Fit::Vague
            && one.matched.before.max(one.matched.after) <= 2
            && !one.candidate.has(IN_TABLE_COLUMN)
    });
    let is_only =
        sure.next().is_some_and(|first| sure.all(|other| other.candidate.reading == first.candidate.reading));
    for Labelled { caption, matched, candidate } in found {
        // A word after the label of a text makes it another label more often than a word before it does.
        let may_stand_alone = caption.opens_cell
            && !caption.is_distanced
            && !candidate.has(RUNS_ON_FROM_LABEL)
// "Castellan Insurance Agency" over a street is a name, and no label.
&& (caption.has_colon || is_typed(field) || !candidate.has(BELOW_LABEL) || search.line_mates(caption.cell).len() > 1)
            && (caption.has_colon
                || search.closes_cell(caption)
                || candidate.has(AFTER_COPULA)
                || matched.before == 0 && field.meaning.shape == Some(Shape::Identifier))
            && (matched.after == 0 || is_typed(field))
            && matched.before + matched.after <= 2;
        let more = [
            (
                candidate.has(BELOW_LABEL) && best_beside.is_some_and(|fit| fit <= matched.fit),
                LABEL_HAS_VALUE_BESIDE_ELSEWHERE,
            ),
            (
                !matched.is_exact()
                    && !field.kind.is_numeric()
                    && best_beside.is_some_and(|fit| fit <= Fit::Usual),
                EXACT_LABEL_ELSEWHERE,
            ),
            (
                is_only
                    && !matched.is_exact()
                    && may_stand_alone
                    && (!matched.is_bare_head || search.is_largest_amount(candidate)),
                ONLY_LABEL_FOR_IT,
            ),
            (
                search.contract.plays(field, ConceptRole::DocumentDate)
                    && matched.is_exact()
                    && is_beside_document_number(search, caption.cell),
                BESIDE_DOCUMENT_NUMBER,
            ),
        ];
        candidate.facts.extend(Fact::holding(more));
    }
}

/// Whether a candidate stands right beside a label that has no other words.
pub(crate) fn is_plain(candidate: &Candidate) -> bool {
    is_clear(candidate) && !candidate.has(BELOW_LABEL)
}

/// How surely a label means the field.
pub(crate) const LABEL_FITS: [Fact; 9] = [
    DECLARED_LABEL,
    SPECIFIC_LABEL,
    Fact::USUAL_LABEL,
    DESCRIBED_LABEL,
    FALLBACK_LABEL,
    PARTIAL_LABEL,
    CUE_PHRASE,
    VAGUE_LABEL,
    ROW_AND_COLUMN,
];

/// Whether nothing about a candidate's label or place is in doubt.
pub(crate) fn is_clear(candidate: &Candidate) -> bool {
    const HARMLESS: [Fact; 8] = [
        AFTER_COLON,
        BELOW_LABEL,
        SAYS_TAX_INCLUDED,
        OF_WANTED_PARTY,
        ISSUERS_IN_FOOTER,
        RANGE_UNDER_RANGE_LABEL,
        UNDER_OWN_HEADER,
        Fact::CHECKSUM_HOLDS,
    ];
    candidate.facts.iter().all(|fact| LABEL_FITS.contains(fact) || HARMLESS.contains(fact))
}

/// Whether a label follows that of the document's own number on its line.
fn is_beside_document_number(search: &Search, cell: usize) -> bool {
    let Some(concept) = search.vocabulary.playing(ConceptRole::DocumentNumber) else { return false };
    let labels_it = |caption: &Caption| {
        search.terms_of(caption).iter().any(|term| term.entry.concept_fit(concept) == Some(Fit::Specific))
            && search
                .judge(caption, LabelTarget::concept(search.vocabulary, concept))
                .is_some_and(|it| it.is_exact())
    };
    (search.line_mates(cell).start..cell)
        .rev()
        .take(2)
        .flat_map(|cell| search.captions_in(cell).first())
        .any(labels_it)
}
