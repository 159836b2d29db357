//! Reads the typed values that follow a label.

use std::ops::Range;

use fieldwright_core::vocabulary::Shape;
use fieldwright_core::{Candidate, Fact, Field, FieldType, InputKind, Reading, Span};
use fieldwright_values::TokenKind;
use rust_decimal::Decimal;

use crate::caption::Caption;
use crate::sheet::{Labelness, Sheet};
use crate::ticks::is_choice;

/// The most bytes after a label in which its value is looked for.
pub(crate) const REACH: usize = 160;

/// A typed value in a cell.
#[derive(Clone, Debug)]
pub(crate) struct Hit {
    pub cell: usize,
    pub span: Span,
    pub reading: Reading,
    pub checksum: Option<bool>,
    /// Whether words stand between the label and it.
    pub after_words: bool,
}

impl Hit {
    pub fn decimal(&self) -> Option<Decimal> {
        self.reading.value()?.as_decimal()
    }

    pub fn candidate(self, field: &Field, mut facts: Vec<Fact>) -> Candidate {
        facts
            .extend(self.checksum.map(|holds| if holds { Fact::ChecksumHolds } else { Fact::ChecksumFails }));
        Candidate::new(field.id, self.reading, self.span, facts)
    }
}

/// Whether a field's value can be told from the words around it.
pub(crate) fn is_typed(field: &Field) -> bool {
    match field.kind {
        FieldType::String => field.meaning.shape.is_some_and(|shape| {
            !matches!(shape, Shape::Party | Shape::Person | Shape::Address | Shape::Region)
        }),
        FieldType::Any | FieldType::Recurrence => false,
        _ => true,
    }
}

/// Whether text is digits in groups of three with single spaces between: `12 520.00`.
fn is_grouped_by_spaces(text: &str) -> bool {
    let mut groups = text.split(' ').filter(|group| group.contains(|letter: char| letter.is_ascii_digit()));
    let digits = |group: &str| group.bytes().take_while(u8::is_ascii_digit).count();
    groups.next().is_some_and(|first| first.len() <= 4 && !first.contains(['.', ',']))
        && groups.all(|group| digits(group) == 3)
}

impl Sheet<'_> {
    /// The values of a field's type in a stretch of a cell.
    pub fn hits(&self, cell: usize, span: Span, field: &Field) -> Vec<Hit> {
        let span = self.after_leader(span);
        if let Some(hits) = self.ticked_hits(span, field) {
            return hits;
        }
        let text = self.document.slice(span);
        let is_counted = field.kind.is_numeric() || field.meaning.shape == Some(Shape::Identifier);
        if is_counted && span.start == self.cell(cell).span.start && crate::caption::numbering(text) > 0 {
            return Vec::new();
        }
        // Cutting at a space keeps a long line from giving half a value.
        let cut =
            (text.len() > REACH).then(|| text[..text.floor_char_boundary(REACH)].rfind(' ').unwrap_or(0));
        let text = &text[..cut.unwrap_or(text.len())];
        let hit = |range: Range<usize>, reading, checksum| {
            let after_words =
                text[..range.start].split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() > 3);
            Hit { cell, span: span.narrow(range), reading, checksum, after_words }
        };
        if field.meaning.shape == Some(Shape::Identifier) {
            let code = self.identifier(text);
            return code
                .map(|range| hit(range.clone(), self.reader.read(&text[range], field), None))
                .into_iter()
                .collect();
        }
        let mut found = self.reader.find(text, field);
        found.retain(|found| cut.is_none_or(|cut| found.range.end + 24 < cut));
        // Running text cannot tell that "2 520.00" is one number or that "Y" is a yes; a cell to itself can.
        if found.is_empty() && is_choice(field)
            || found.len() > 1 && field.kind.is_numeric() && is_grouped_by_spaces(text)
        {
            let whole = self.reader.read(text, field);
            if whole.value().is_some() {
                return vec![hit(0..text.len(), whole, None)];
            }
        }
        let mut hits: Vec<Hit> =
            found.into_iter().map(|found| hit(found.range, found.reading, found.checksum)).collect();
        hits.iter_mut().filter(|_| field.kind == FieldType::Enum).for_each(|hit| hit.after_words = false);
        if self.document.kind == InputKind::Html
            && matches!(field.kind, FieldType::Decimal | FieldType::Money)
        {
            self.join_raised_cents(&mut hits, field);
        }
        hits
    }

    /// A stretch without the dots or the colon that lead up to its value.
    fn after_leader(&self, span: Span) -> Span {
        let text = self.document.slice(span);
        let rest = text.trim_start_matches(['.', ' ', '_', '…', ':']);
        let keeps_point = text[..text.len() - rest.len()].ends_with(" .")
            && !text.trim_start().starts_with(['_', '…'])
            && text.matches('.').count() == 1
            || text.len() - rest.len() == 1 && text.starts_with('.');
        span.narrow(text.len() - rest.len() - usize::from(keeps_point)..text.len())
    }

    /// The values after a caption in its row, up to the next label.
    pub fn hits_after(&self, caption: &Caption, from: u32, field: &Field) -> Vec<Hit> {
        if !is_choice(field) {
            return self.hits_in_row(caption, from, field);
        }
        let ticked = self.ticked_hits(self.row_from(caption.cell, from), field);
        let mut hits = ticked.unwrap_or_else(|| self.hits_in_row(caption, from, field));
        self.doubt_unmarked_choices(&mut hits);
        hits
    }

    fn hits_in_row(&self, caption: &Caption, from: u32, field: &Field) -> Vec<Hit> {
        let own = Span { start: from, end: self.cell(caption.cell).span.end };
        let rest = self.document.slice(self.rest_of(caption));
        if !caption.has_colon
            && from == caption.value_from
            && rest.starts_with([',', ';'])
            && !self.closes_cell(caption)
            && (field.kind.is_numeric() || field.meaning.shape == Some(Shape::Identifier))
        {
            return Vec::new();
        }
        let mut hits = self.hits(caption.cell, own, field);
        // The "Invoice" of "Status: Invoice paid" is no label.
        let is_phrase = field.kind == FieldType::Enum
            && caption.has_colon
            && matches!(&hits[..], [hit] if hit.span.end == own.end)
            && rest.split_whitespace().nth(2).is_none()
            && !rest.trim_start_matches(':').contains(':');
        let is_cut = !is_phrase && self.cut_at_label(caption.cell, from, &mut hits);
        // "VAT (19% on 200.00)   38.00": what shares the label's cell only explains it.
        let is_remark = !caption.has_colon
            && rest.len() <= REACH
            && rest.contains(['(', '-', '%'])
            && rest.contains(char::is_alphabetic);
        let explains = field.kind.is_numeric() && (is_remark || !is_cut && self.is_aside(rest));
        if is_cut && !explains || hits.is_empty() && !self.closes_cell(caption) && !explains {
            return hits;
        }
        let mut is_first = explains && hits.iter().any(|hit| hit.after_words || rest.contains('('));
        for cell in self.right_of(caption.cell) {
            let (span, text) = (self.cell(cell).span, self.text(cell));
            let mut more = self.hits(cell, span, field);
            let met_label = self.cut_at_label(cell, span.start, &mut more);
            let is_numbered_label = met_label
                && self
                    .captions_in(cell)
                    .last()
                    .is_some_and(|label| !label.has_colon && self.closes_cell(label))
                && !field.kind.is_numeric();
            if is_numbered_label
                || more.first().is_some_and(|hit| hit.after_words)
                    && (!hits.is_empty() || self.labelness(cell) != Labelness::No)
            {
                break;
            }
            let is_filler = !text.contains(char::is_alphanumeric)
                || fieldwright_values::joins_range(text)
                || (field.kind.is_numeric() && !met_label && self.is_aside(text));
            let ends_row = met_label || (more.is_empty() && !is_filler);
            if std::mem::take(&mut is_first) && more.iter().any(|hit| self.looks_like_money(hit)) {
                hits.clear();
            }
            hits.append(&mut more);
            if ends_row {
                break;
            }
        }
        hits
    }

    /// Whether text that holds no amount may stand between a label and its amount: a rate, a date, a currency.
    fn is_aside(&self, text: &str) -> bool {
        text.len() <= REACH
            && text.chars().filter(|letter| letter.is_alphabetic()).count()
                <= 3 + 9 * usize::from(text.contains(|letter: char| letter.is_ascii_digit()))
    }

    /// Drops the hits that stand behind another label of the cell, and says whether there is one.
    pub fn cut_at_label(&self, cell: usize, from: u32, hits: &mut Vec<Hit>) -> bool {
        let captions = self.captions_in(cell);
        let later = captions[captions.partition_point(|caption| caption.span.start < from)..].iter().take(8);
        let mut labels = later.filter(|caption| {
            let is_label = caption.has_colon
                || self
                    .terms_of(caption)
                    .iter()
                    .any(|term| term.span.len() > 2 && term.entry.is_sure_label());
            is_label && !hits.iter().any(|hit| hit.span.overlaps(self.terms_of(caption)[0].span))
        });
        let known = labels.next().map(|caption| self.terms_of(caption)[0].span.start);
        let text = self.document.slice(Span { start: from, end: self.cell(cell).span.end }).as_bytes();
        let colon =
            text.windows(2).take(REACH).position(|pair| pair[0].is_ascii_alphabetic() && pair[1] == b':');
        let colon = colon
            .map(|at| from + at as u32)
            .filter(|at| !hits.iter().any(|hit| hit.span.range().contains(&(*at as usize))));
        let Some(limit) = known.into_iter().chain(colon).min() else { return false };
        hits.retain(|hit| hit.span.start < limit);
        true
    }

    /// Whether a stretch is an amount, or opens with a date or a time.
    pub fn is_one_token(&self, span: Span) -> bool {
        let text = self.document.slice(span);
        let opening = &text[..text.floor_char_boundary(32)];
        self.reader.scan(opening).first().is_some_and(|token| match token.kind {
            TokenKind::Number { .. } | TokenKind::Percent(_) => {
                token.range.len() == text.len() && !text.bytes().all(|byte| byte.is_ascii_digit())
            }
            _ => token.range.start == 0,
        })
    }

    /// Whether a number is written with cents, whatever it was read as.
    pub fn is_priced(&self, hit: &Hit) -> bool {
        matches!(self.document.slice(hit.span).as_bytes(), [.., b'.' | b',', b'0'..=b'9', b'0'..=b'9'])
    }

    /// Drops counts and codes from a row that also holds money.
    pub fn keep_money(&self, hits: &mut Vec<Hit>) {
        if hits.iter().any(|hit| self.looks_like_money(hit)) {
            hits.retain(|hit| self.looks_like_money(hit));
        }
    }

    /// Whether a number is printed as money is: with a currency or with cents.
    pub fn looks_like_money(&self, hit: &Hit) -> bool {
        let has_currency = self
            .document
            .slice(hit.span)
            .contains(|letter: char| !letter.is_ascii_digit() && !" .,-()'".contains(letter));
        has_currency || hit.decimal().is_some_and(|number| number.scale() >= 2)
    }
}
