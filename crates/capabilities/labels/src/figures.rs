//! The arithmetic of a bill: which amounts add up, and which only lead to another.

use fieldwright_core::fact::LayoutFact;
use fieldwright_core::vocabulary::{Fit, Shape};
use fieldwright_core::{Candidate, Field, Span, Value};
use rust_decimal::Decimal;

use crate::caption::Caption;
use crate::judge::Wanted;
use crate::lexicon::Head;
use crate::sheet::{Sheet, first_span, holding};
use crate::slot::Hit;

/// Only so many captions, counted from the end, are read for sums.
const MOST_CAPTIONS: usize = 400;
/// Only so many different amounts of one concept enter a sum.
const MOST_VALUES: usize = 5;
const MOST_RATES: usize = 4;

/// An amount under the label of a known concept, whether or not a field asks for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Figure {
    pub concept: usize,
    pub value: Decimal,
    pub span: Span,
}

impl Sheet<'_> {
    fn all_figures(&self) -> &[Figure] {
        self.figures.get_or_init(|| {
            let mut figures = Vec::new();
            for caption in &self.captions[self.captions.len().saturating_sub(MOST_CAPTIONS)..] {
                let concepts = self.amount_concepts(caption);
                let hits = if concepts.is_empty() { Vec::new() } else { self.amounts_of(caption) };
                for concept in concepts {
                    figures.extend(
                        hits.iter().filter_map(|hit| {
                            Some(Figure { concept, value: hit.decimal()?, span: hit.span })
                        }),
                    );
                }
            }
            figures
        })
    }

    pub fn figures_of(&self, concept: Option<usize>) -> impl DoubleEndedIterator<Item = &Figure> {
        self.all_figures().iter().filter(move |figure| Some(figure.concept) == concept)
    }

    /// Whether the document prints its amounts with cents, so that a bare number is a count.
    pub fn prints_cents(&self) -> bool {
        self.all_figures().iter().any(|figure| figure.value.scale() == 2)
    }

    /// Whether no amount under a known label is larger than a candidate.
    pub fn is_largest_amount(&self, candidate: &Candidate) -> bool {
        let known = &self.lexicon.known;
        let parts = || {
            [known.net, known.tax, known.total, known.amount_due]
                .into_iter()
                .flat_map(|concept| self.figures_of(concept))
        };
        amount_of(candidate)
            .is_some_and(|(amount, _)| amount.scale() >= 2 && parts().all(|figure| figure.value <= amount))
    }

    fn amount_concepts(&self, caption: &Caption) -> Vec<usize> {
        let known = &self.lexicon.known;
        let named =
            self.terms_of(caption).iter().flat_map(|term| &term.entry.concepts).map(|(concept, _)| *concept);
        let mut concepts: Vec<usize> = named.chain(caption.basis.and(known.net)).collect();
        concepts.sort_unstable();
        concepts.dedup();
        concepts.retain(|concept| {
            self.contract.vocabulary.concepts[*concept].shape == Some(Shape::Amount)
                && ![known.item_amount, known.unit_price].contains(&Some(*concept))
                && self
                    .judge(caption, Wanted::concept(self, *concept))
                    .is_some_and(|verdict| verdict.fit < Fit::Vague && verdict.after < 4)
        });
        concepts
    }

    /// The amounts beside a caption, else the few in the column under it.
    fn amounts_of(&self, caption: &Caption) -> Vec<Hit> {
        let any = &self.lexicon.any_amount;
        let mut hits = self.hits_after(caption, caption.value_from, any);
        if hits.is_empty() && self.closes_cell(caption) && !self.heads_items(self.line_of(caption.cell)) {
            let column = std::iter::successors(self.cell_under(caption), |cell| {
                self.below(*cell, self.cell(*cell).bounds, 1.5)
            });
            let rows =
                column.take(MOST_RATES).map_while(|cell| self.hits(cell, self.cell(cell).span, any).pop());
            hits.extend(rows.filter(|hit| !hit.after_words));
        }
        self.keep_money(&mut hits);
        hits
    }

    /// The values that a concept can have in a sum that checks the amount at `checked`.
    fn values_of(&self, concept: Option<usize>, checked: Span) -> Vec<Decimal> {
        let mut values: Vec<Decimal> = Vec::new();
        for figure in self.figures_of(concept).rev().filter(|figure| !figure.span.overlaps(checked)) {
            if !values.contains(&figure.value.abs()) && values.len() < MOST_VALUES {
                values.push(figure.value.abs());
            }
        }
        let known = &self.lexicon.known;
        if concept == known.rounding {
            values = values.into_iter().flat_map(|value| [value, -value]).collect();
        } else if concept == known.tax {
            values.extend(self.tax_by_rates().map(|(sum, _)| sum));
        }
        values
    }

    /// The sum of the tax amounts, where several rates are printed.
    fn tax_by_rates(&self) -> Option<(Decimal, Vec<Span>)> {
        let taxes: Vec<&Figure> = self.figures_of(self.lexicon.known.tax).take(32).collect();
        // Of "19% on 200.00   38.00" only the last amount is tax.
        let ends_line = |at: usize| {
            taxes.get(at + 1).is_none_or(|next| self.line_at(next.span) != self.line_at(taxes[at].span))
        };
        let mut rates: Vec<&Figure> = Vec::new();
        for tax in (0..taxes.len()).filter(|at| ends_line(*at)).map(|at| taxes[at]) {
            if !tax.value.is_zero()
                && rates.iter().all(|rate| rate.value != tax.value || self.follows(rate, tax))
            {
                rates.push(tax);
            }
        }
        let sum = rates.iter().try_fold(Decimal::ZERO, |sum, rate| sum.checked_add(rate.value))?;
        (2..=MOST_RATES).contains(&rates.len()).then(|| (sum, rates.iter().map(|rate| rate.span).collect()))
    }

    /// Two equal taxes on neighbouring lines are two taxes; further apart, one is printed twice.
    fn follows(&self, earlier: &Figure, later: &Figure) -> bool {
        self.line_at(later.span) == self.line_at(earlier.span) + 1
    }

    pub fn line_at(&self, span: Span) -> usize {
        self.line_of(self.cell_at(span.start))
    }

    /// Every value that the terms can add up to.
    fn sums(&self, terms: &[(String, bool)], checked: Span) -> Vec<Decimal> {
        terms.iter().fold(vec![Decimal::ZERO], |sums, (id, subtracted)| {
            let concept = self.contract.vocabulary.concepts.iter().position(|concept| concept.id == *id);
            let values = if sums.is_empty() { Vec::new() } else { self.values_of(concept, checked) };
            let signed = values.iter().map(|value| if *subtracted { -*value } else { *value });
            signed.flat_map(|value| sums.iter().filter_map(move |sum| sum.checked_add(value))).collect()
        })
    }

    /// What the customer handed over, less the change.
    pub fn payments(&self, checked: Span) -> Vec<Decimal> {
        let known = &self.lexicon.known;
        let mut changes = self.values_of(known.change, checked);
        if changes.is_empty() {
            changes.push(Decimal::ZERO);
        }
        let given = [known.cash, known.paid].into_iter().flat_map(|concept| self.values_of(concept, checked));
        given
            .flat_map(|given| changes.iter().map(move |change| given - change))
            .filter(|paid| !paid.is_zero())
            .collect()
    }
}

/// Adds the facts that arithmetic gives about each amount, and the amounts that only a table's last row gives.
pub(crate) fn check(sheet: &Sheet, field: &Field, found: &mut Vec<Candidate>) {
    if !field.kind.is_numeric() || field.meaning.shape.is_some_and(|shape| shape != Shape::Amount) {
        return;
    }
    found.extend(column_totals(sheet, field));
    let Some(concept) = sheet.contract.concept(field).filter(|concept| !concept.sums.is_empty()) else {
        return;
    };
    let known = &sheet.lexicon.known;
    let is_total = field.meaning.concept == known.total;
    if is_total {
        let more = crate::totals::unlabelled(sheet, field, found);
        found.extend(more);
    }
    let amounts: Vec<Option<(Decimal, Span)>> = found.iter().map(amount_of).collect();
    let adds_up = |value: Decimal, span: Span| {
        let holds = |sum: &Vec<(String, bool)>| sheet.sums(sum, span).contains(&value.abs());
        !value.is_zero() && concept.sums.iter().any(holds)
    };
    let steps: Vec<Decimal> = match is_total && amounts.len() > 1 {
        true => concept
            .sums
            .iter()
            .flat_map(|sum| sheet.sums(sum.get(1..).unwrap_or_default(), Span::default()))
            .collect(),
        false => Vec::new(),
    };
    let skipped = amounts.len().saturating_sub(32);
    let is_doubtful = |candidate: &Candidate| {
        [
            LayoutFact::InTableColumn,
            LayoutFact::OneOfSeveral,
            LayoutFact::UnderOtherHeader,
            LayoutFact::LabelHasValueBesideElsewhere,
        ]
        .into_iter()
        .any(|fact| candidate.facts.contains(&fact.into()))
    };
    let totals: Vec<(Decimal, Span)> =
        found[skipped..].iter().filter(|candidate| !is_doubtful(candidate)).filter_map(amount_of).collect();
    let mut chains = if is_total { crate::totals::chains(sheet, &totals) } else { Vec::new() };
    let wants_gross = field
        .meaning
        .words
        .first()
        .is_some_and(|word| sheet.contract.vocabulary.list("gross_words").contains(word));
    let value_at = |place: Span| totals.iter().find(|(_, span)| *span == place).map(|(value, _)| *value);
    let reduced: Vec<(Span, Span)> =
        chains.extract_if(.., |(from, to)| wants_gross && value_at(*to) < value_at(*from)).collect();
    for (candidate, amount) in found.iter_mut().zip(&amounts).skip(skipped) {
        let Some((value, span)) = *amount else { continue };
        let is_paid = is_total && sheet.payments(span).contains(&value.abs());
        let leads_on = totals.iter().any(|(other, place)| {
            let step = other.abs() - value.abs();
            // A total is rounded or reduced further down; one with tax added may stand anywhere.
            let is_remainder = step.is_sign_negative()
                && sheet.figures_of(known.amount_due).any(|due| due.span == *place)
                && step < Decimal::NEGATIVE_ONE;
            let is_deduction = is_remainder || wants_gross && step.is_sign_negative();
            !step.is_zero()
                && !is_deduction
                && (place.start > span.start || step > Decimal::new(1, 1))
                && steps.contains(&step)
        });
        let facts = [
            (adds_up(value, span) || chains.iter().any(|(_, to)| *to == span), LayoutFact::AddsUp),
            (is_paid, LayoutFact::MatchesPayment),
            (reduced.iter().any(|(_, to)| *to == span), LayoutFact::AfterDeduction),
            (
                chains.iter().any(|(_, to)| *to == span) && chains.iter().all(|(from, _)| *from != span),
                LayoutFact::EndsAChain,
            ),
            (
                (leads_on || chains.iter().any(|(from, _)| *from == span)) && !is_paid,
                LayoutFact::LeadsToAnotherTotal,
            ),
            (is_total && value.is_zero(), LayoutFact::ZeroTotal),
            (is_total && is_remainder(sheet, value, span), LayoutFact::RemainsAfterPayment),
            (is_total && is_line_of_larger_total(sheet, value, span, &totals), LayoutFact::BelowALaterTotal),
        ];
        candidate.facts.extend(holding(facts));
    }
    if field.meaning.concept == known.tax
        && !found.iter().any(|candidate| candidate.facts.contains(&LayoutFact::AddsUp.into()))
        && let Some((sum, spans)) = sheet.tax_by_rates().filter(|(sum, _)| adds_up(*sum, Span::default()))
    {
        let mut candidate = Candidate::new(
            field.id,
            sheet.number_as(field, sum, spans[0]),
            spans[0],
            vec![LayoutFact::SumOfRates.into()],
        );
        candidate.evidence.extend(spans[1..].iter().map(|span| fieldwright_core::Source::from(*span)));
        *found = vec![candidate];
    }
}

impl Sheet<'_> {
    /// A computed number as the field's type, in the currency of the amount at `like`.
    fn number_as(&self, field: &Field, amount: Decimal, like: Span) -> Value {
        match self.reader.read(self.document.slice(like), field).value() {
            Some(Value::Money(money)) => Value::Money(fieldwright_core::value::Money { amount, ..*money }),
            _ => Value::Number(amount),
        }
    }
}

pub(crate) fn amount_of(candidate: &Candidate) -> Option<(Decimal, Span)> {
    Some((candidate.reading.value()?.as_decimal()?, first_span(candidate)?))
}

/// Whether an amount is what is left of a total once a payment is taken off.
fn is_remainder(sheet: &Sheet, value: Decimal, span: Span) -> bool {
    let known = &sheet.lexicon.known;
    let payments = sheet.values_of(known.paid, span);
    sheet.figures_of(known.amount_due).any(|due| due.span == span)
        && sheet
            .figures_of(known.total)
            .any(|total| total.value != value && payments.contains(&(total.value - value)))
}

/// Whether the amount and the other totals above a later one add up to it: it is one section's total.
fn is_line_of_larger_total(sheet: &Sheet, value: Decimal, span: Span, amounts: &[(Decimal, Span)]) -> bool {
    let totals = || sheet.figures_of(sheet.lexicon.known.total);
    amounts.iter().filter(|(later, place)| place.start > span.start && *later > value).any(
        |(later, place)| {
            let earlier = totals().filter(|total| total.span.start < place.start && total.value < *later);
            earlier.map(|total| total.value).try_fold(Decimal::ZERO, Decimal::checked_add) == Some(*later)
        },
    )
}

/// The amounts in a row of totals that stand under the field's own header.
fn column_totals(sheet: &Sheet, field: &Field) -> Vec<Candidate> {
    let (Some(total), wanted) = (sheet.lexicon.known.total, Wanted::field(field)) else { return Vec::new() };
    if sheet.captions_for(field.id).next().is_none() {
        return Vec::new();
    }
    let is_total_row = |caption: &&Caption| {
        let first = sheet.terms_of(caption)[0].entry;
        caption.opens_cell
            && (first.head == Some(Head::Amount) || first.concept_fit(total) == Some(Fit::Specific))
            && sheet
                .judge(caption, Wanted::concept(sheet, total))
                .is_some_and(|verdict| verdict.fit < Fit::Vague)
            && sheet.judge(caption, wanted).is_none()
    };
    let mut found = Vec::new();
    for caption in sheet.captions.iter().rev().take(MOST_CAPTIONS).filter(is_total_row) {
        let hits = sheet.hits_after(caption, caption.value_from, field);
        for hit in hits.iter().filter(|_| hits.len() > 1) {
            if sheet.header_verdict(hit, wanted).is_some_and(|verdict| verdict.fit < Fit::Vague) {
                let is_grand = sheet.terms_of(caption)[0].entry.concept_fit(total) == Some(Fit::Specific);
                found.push(hit.clone().candidate(
                    field,
                    vec![
                        if is_grand { LayoutFact::SpecificLabel } else { LayoutFact::UsualLabel }.into(),
                        LayoutFact::ColumnTotal.into(),
                    ],
                ));
            }
        }
    }
    found
}
