//! Gathers a field's candidates from all its labels, and says how each label compares with the others.

use fieldwright_core::fact::LayoutFact;
use fieldwright_core::vocabulary::{Fit, RangeEnd, Shape};
use fieldwright_core::{Candidate, Fact, Field, Span};

use crate::caption::Caption;
use crate::judge::{Verdict, Wanted};
use crate::sheet::{Sheet, has};
use crate::slot::is_typed;
use crate::{loose, text_value, typed};

/// Of a label that recurs more often, only the first and the last occurrences are read.
const MOST_CAPTIONS: usize = 128;

struct Labelled<'a> {
    caption: &'a Caption,
    verdict: Verdict,
    candidate: Candidate,
}

pub(crate) fn find(sheet: &Sheet, field: &Field) -> Vec<Candidate> {
    let mut found = Vec::new();
    read(sheet, field, by_phrase(sheet, field), &mut found);
    let is_better = |one: &Labelled| {
        let Verdict { fit, before, after, names_range, .. } = one.verdict;
        fit < Fit::Fallback
            && after == 0
            && before <= u8::from(names_range)
            && !has(&one.candidate, LayoutFact::InTableColumn)
    };
    if found.iter().any(is_better) {
        found.retain(|one| one.verdict.fit != Fit::Fallback);
    }
    if field.meaning.range_end.is_some() {
        compare_periods(sheet, field, &mut found);
    }
    let is_settled = found.iter().any(|one| one.verdict.fit <= Fit::Fallback && is_clear(&one.candidate));
    let mut crossings = Vec::new();
    if !is_settled && !sheet.is_site_page {
        // The vocabulary knows the labels of a total or a seller better than single words can.
        let is_well_known = sheet
            .contract
            .concept(field)
            .is_some_and(|concept| !concept.sums.is_empty() || !concept.places.is_empty());
        if !is_well_known {
            crossings = loose::crossings(sheet, field);
        }
        read(
            sheet,
            field,
            if crossings.is_empty() && !is_well_known { loose::labels(sheet, field) } else { Vec::new() },
            &mut found,
        );
    }
    compare(sheet, field, &mut found);
    found.into_iter().map(|one| one.candidate).chain(crossings).collect()
}

fn by_phrase<'s>(sheet: &'s Sheet, field: &Field) -> Vec<(&'s Caption, Verdict)> {
    let wanted = Wanted::field(field);
    let judged = |caption| Some((caption, sheet.judge(caption, wanted)?));
    // "Total excluding tax" holds no label of the net amount.
    let mut labels: Vec<(&Caption, Verdict)> =
        match field.meaning.concept.is_some() && field.meaning.concept == sheet.lexicon.known.net {
            true => sheet.captions.iter().filter_map(judged).collect(),
            false => sheet.captions_for(field.id).filter_map(judged).collect(),
        };
    if labels.len() > 2 * MOST_CAPTIONS {
        labels.drain(MOST_CAPTIONS..labels.len() - MOST_CAPTIONS);
    }
    labels
}

/// The candidates of one label.
pub(crate) fn at_label(sheet: &Sheet, field: &Field, caption: &Caption, verdict: &Verdict) -> Vec<Candidate> {
    if !caption.has_colon
        && (!is_typed(field) || sheet.closes_cell(caption))
        && sheet.continues_sentence(caption.cell)
    {
        Vec::new()
    } else if is_typed(field) {
        typed::find(sheet, field, caption, verdict)
    } else {
        text_value::find(sheet, field, caption, verdict)
    }
}

fn read<'s>(
    sheet: &Sheet,
    field: &Field,
    labels: Vec<(&'s Caption, Verdict)>,
    found: &mut Vec<Labelled<'s>>,
) {
    for (caption, verdict) in labels {
        for mut candidate in at_label(sheet, field, caption, &verdict) {
            let named = verdict.owner.or(field.meaning.owner.filter(|_| !verdict.is_concept_label));
            sheet.settle_owner(field, named, &mut candidate);
            found.push(Labelled { caption, verdict, candidate });
        }
    }
}

/// Sets aside the billing period and its like, and marks the labels that come as a pair: "Hire start", "Hire end".
fn compare_periods(sheet: &Sheet, field: &Field, found: &mut Vec<Labelled>) {
    let lead = |one: &Labelled| {
        sheet
            .document
            .slice(Span { start: one.caption.span.start, end: one.verdict.span.start })
            .trim()
            .to_lowercase()
    };
    let is_other = |one: &Labelled| {
        let lead = lead(one);
        one.verdict.fit >= Fit::Fallback
            && sheet.contract.vocabulary.list("other_periods").contains(&lead)
            && !field.meaning.words.contains(&lead)
    };
    let other_ends =
        if field.meaning.range_end == Some(RangeEnd::Start) { "end_words" } else { "start_words" };
    let is_paired = |one: &Labelled| {
        let (lead, line) = (lead(one), sheet.line_of(one.caption.cell));
        let near = sheet.cells_of(line.saturating_sub(1)).start
            ..sheet.cells_of((line + 1).min(sheet.document.lines.len() - 1)).end;
        near.take(48).flat_map(|cell| sheet.captions_in(cell).iter().take(4)).any(|other| {
            let text = sheet.document.slice(other.span).to_lowercase();
            let end = text.strip_prefix(&lead).and_then(|rest| rest.split_whitespace().next());
            end.is_some_and(|end| sheet.contract.vocabulary.list(other_ends).iter().any(|word| word == end))
        })
    };
    let is_usable = |one: &Labelled| {
        !has(&one.candidate, LayoutFact::InTableColumn) && one.verdict.before <= 1 && one.verdict.after <= 1
    };
    for one in found.iter_mut().filter(|one| one.verdict.fit >= Fit::Fallback && !one.verdict.names_range) {
        if is_usable(one) && is_paired(one) {
            one.verdict.fit = Fit::Fallback;
            one.candidate.facts[0] = LayoutFact::FallbackLabel.into();
            one.candidate.facts.push(LayoutFact::HasOtherEnd.into());
        }
    }
    if found.iter().any(|one| one.verdict.fit <= Fit::Fallback && is_usable(one) && !is_other(one)) {
        found.retain(|one| !is_other(one));
    }
    found
        .iter_mut()
        .filter(|one| is_other(one))
        .for_each(|one| one.candidate.facts.push(LayoutFact::OfAnotherPeriod.into()));
}

fn compare(sheet: &Sheet, field: &Field, found: &mut [Labelled]) {
    let best_beside = found.iter().filter(|one| is_plain(&one.candidate)).map(|one| one.verdict.fit).min();
    let mut sure = found.iter().filter(|one| {
        one.verdict.fit < Fit::Vague
            && one.verdict.before.max(one.verdict.after) <= 2
            && !has(&one.candidate, LayoutFact::InTableColumn)
    });
    let is_only =
        sure.next().is_some_and(|first| sure.all(|other| other.candidate.reading == first.candidate.reading));
    for Labelled { caption, verdict, candidate } in found {
        // A word after the label of a text makes it another label more often than a word before it does.
        let may_stand_alone = caption.opens_cell
            && !caption.is_distanced
            && !has(candidate, LayoutFact::RunsOnFromLabel)
            && (caption.has_colon
                || sheet.closes_cell(caption)
                || verdict.before == 0 && field.meaning.shape == Some(Shape::Identifier))
            && (verdict.after == 0 || is_typed(field))
            && verdict.before + verdict.after <= 2;
        let more = [
            (
                has(candidate, LayoutFact::BelowLabel) && best_beside.is_some_and(|fit| fit <= verdict.fit),
                LayoutFact::LabelHasValueBesideElsewhere,
            ),
            (
                !verdict.is_exact()
                    && !field.kind.is_numeric()
                    && best_beside.is_some_and(|fit| fit <= Fit::Usual),
                LayoutFact::ExactLabelElsewhere,
            ),
            (
                is_only
                    && !verdict.is_exact()
                    && may_stand_alone
                    && (!verdict.is_bare_head || sheet.is_largest_amount(candidate)),
                LayoutFact::OnlyLabelForIt,
            ),
            (
                field.meaning.concept == sheet.lexicon.known.issue_date
                    && verdict.is_exact()
                    && sheet.is_beside_document_number(caption.cell),
                LayoutFact::BesideDocumentNumber,
            ),
        ];
        candidate.facts.extend(crate::sheet::holding(more));
    }
}

/// Whether a candidate stands right beside a label that has no other words.
pub(crate) fn is_plain(candidate: &Candidate) -> bool {
    is_clear(candidate) && !has(candidate, LayoutFact::BelowLabel)
}

/// Whether nothing about a candidate's label or place is in doubt.
pub(crate) fn is_clear(candidate: &Candidate) -> bool {
    use LayoutFact::{
        AfterColon, BelowLabel, IssuersInFooter, OfWantedParty, RangeUnderRangeLabel, SaysTaxIncluded,
        UnderOwnHeader,
    };
    candidate.facts.iter().skip(1).all(|fact| {
        matches!(
            fact,
            Fact::Layout(
                AfterColon
                    | BelowLabel
                    | SaysTaxIncluded
                    | OfWantedParty
                    | IssuersInFooter
                    | RangeUnderRangeLabel
                    | UnderOwnHeader
            ) | Fact::ChecksumHolds
        )
    })
}
