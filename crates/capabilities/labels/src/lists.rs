//! Finds a list of plain values: after a label with commas between them, or under it one to a line.

use fieldwright_core::fact::LayoutFact;
use fieldwright_core::{Candidate, Fact, Field, Span};

use crate::caption::Caption;
use crate::judge::{Verdict, Wanted};
use crate::sheet::{Labelness, Sheet};
use crate::slot::is_typed;
use crate::text_value::places;

pub(crate) fn find(sheet: &Sheet, list: &Field, item: &Field) -> Vec<Candidate> {
    let labels = sheet
        .captions_for(list.id)
        .take(32)
        .filter_map(|caption| Some((caption, sheet.judge(caption, Wanted::field(list))?)));
    let mut labels: Vec<(&Caption, Verdict)> = labels.collect();
    if !labels.iter().any(|(_, verdict)| verdict.is_exact()) && !sheet.is_site_page {
        labels.extend(crate::loose::labels(sheet, list));
    }
    let is_only = labels.iter().all(|(caption, _)| caption.span == labels[0].0.span && !caption.is_distanced);
    let candidates = labels
        .into_iter()
        .filter(|(caption, _)| caption.has_colon || !sheet.continues_sentence(caption.cell))
        .filter_map(|(caption, verdict)| {
            let (spans, facts) = match sheet.boxes_at(caption) {
                // With no box ticked, the form may not have been filled in.
                Some(boxes) if boxes.ticked.is_empty() || !boxes.is_clear => return None,
                Some(boxes) => (boxes.ticked.clone(), boxes.facts(caption, &verdict)),
                None => {
                    let (spans, more) = bullets_under(sheet, caption)
                        .map(|spans| (spans, Vec::new()))
                        .or_else(|| beside(sheet, item, caption, &verdict))?;
                    (spans, verdict.facts().into_iter().chain(more.into_iter().map(Fact::from)).collect())
                }
            };
            let parts = spans.into_iter().map(|span| {
                Candidate::new(item.id, sheet.reader.read(sheet.document.slice(span), item), span, Vec::new())
            });
            let mut candidate = Candidate::of_parts(list.id, parts.collect(), facts);
            candidate.facts.extend(crate::sheet::holding([(
                is_only
                    && verdict.after == 0
                    && (1..=2).contains(&verdict.before)
                    && caption.opens_cell
                    && sheet.closes_cell(caption),
                LayoutFact::OnlyLabelForIt,
            )]));
            Some(candidate)
        });
    candidates.collect()
}

fn beside(
    sheet: &Sheet,
    item: &Field,
    caption: &Caption,
    verdict: &Verdict,
) -> Option<(Vec<Span>, Vec<LayoutFact>)> {
    let (cell, span, mut facts) = places(sheet, caption, verdict, false).pop()?;
    // A line that opens in lower case and runs long is the rest of a sentence.
    let text = sheet.document.slice(span);
    if !caption.has_colon && text.starts_with(char::is_lowercase) && text.split(' ').nth(7).is_some() {
        return None;
    }
    let mut stretches = vec![span];
    facts.retain(|fact| *fact != LayoutFact::InTableColumn);
    if facts.contains(&LayoutFact::BelowLabel) {
        let column =
            std::iter::successors(Some(cell), |cell| sheet.below(*cell, sheet.cell(*cell).bounds, 0.9));
        let values = column.skip(1).take_while(|cell| {
            sheet.labelness(*cell) != Labelness::Sure
                && !sheet.has_label_at_left(*cell)
                && !sheet.is_heading(*cell)
        });
        stretches.extend(values.map(|cell| sheet.cell(cell).span));
    }
    let spans: Vec<Span> = match stretches[..] {
        _ if is_typed(item) && item.meaning.shape.is_none() => {
            let found = |stretch: &Span| sheet.reader.find(sheet.document.slice(*stretch), item);
            stretches
                .iter()
                .flat_map(|stretch| found(stretch).into_iter().map(|found| stretch.narrow(found.range)))
                .collect()
        }
        [only] => split(sheet, only),
        _ => stretches,
    };
    (!spans.is_empty()).then_some((spans, facts))
}

/// Splits at semicolons if there are any, else at commas.
fn split(sheet: &Sheet, span: Span) -> Vec<Span> {
    let text = sheet.document.slice(span);
    let separator = [';', '|', '•'].into_iter().find(|separator| text.contains(*separator)).unwrap_or(',');
    let mut at = 0;
    let pieces = text.split(separator).map(|piece| {
        let start = at + piece.len() - piece.trim_start().len();
        at += piece.len() + separator.len_utf8();
        span.narrow(start..start + piece.trim().len())
    });
    pieces.filter(|piece| !piece.is_empty()).collect()
}

/// The text of each bullet on the lines after a caption that ends its line.
fn bullets_under(sheet: &Sheet, caption: &Caption) -> Option<Vec<Span>> {
    if !sheet.closes_cell(caption) || sheet.next_in_line(caption.cell).is_some() {
        return None;
    }
    let lines = sheet.document.lines[sheet.line_of(caption.cell) + 1..].iter();
    let bullets = lines.map_while(|line| {
        let text = sheet.document.slice(line.span);
        let numbered = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let rest = match numbered.len() < text.len() {
            true => numbered.strip_prefix(['.', ')']),
            false => text.strip_prefix(['-', '*', '+', '•', '–']),
        };
        let rest = rest.filter(|rest| rest.starts_with([' ', '\t']))?.trim_start();
        Some(line.span.narrow(text.len() - rest.len()..text.len()))
    });
    Some(bullets.collect::<Vec<Span>>()).filter(|bullets| !bullets.is_empty())
}
