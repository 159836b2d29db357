//! Reads the typed values that follow a label.

use fieldwright_core::vocabulary::Shape;
use fieldwright_core::{Candidate, Fact, Field, FieldType, Reading, Span};
use rust_decimal::Decimal;

use crate::caption::Caption;
use crate::sheet::{Labelness, Sheet};

/// The most bytes after a label in which its value is looked for.
const REACH: usize = 160;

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

impl Sheet<'_> {
    /// The values of a field's type in a stretch of a cell.
    pub fn hits(&self, cell: usize, span: Span, field: &Field) -> Vec<Hit> {
        let text = self.document.slice(span);
        // Cutting at a space keeps a long line from giving half a value.
        let cut =
            (text.len() > REACH).then(|| text[..text.floor_char_boundary(REACH)].rfind(' ').unwrap_or(0));
        let text = &text[..cut.unwrap_or(text.len())];
        let hit = |range: std::ops::Range<usize>, reading, checksum| {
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
        let found = self
            .reader
            .find(text, field)
            .into_iter()
            .filter(|found| cut.is_none_or(|cut| found.range.end + 24 < cut));
        found.map(|found| hit(found.range, found.reading, found.checksum)).collect()
    }

    /// The values after a caption in its row, up to the next label.
    pub fn hits_after(&self, caption: &Caption, from: u32, field: &Field) -> Vec<Hit> {
        let own = Span { start: from, end: self.cell(caption.cell).span.end };
        let mut hits = self.hits(caption.cell, own, field);
        if self.cut_at_label(caption.cell, from, &mut hits) {
            return hits;
        }
        let rest = self.document.slice(self.rest_of(caption));
        if hits.is_empty() && !self.closes_cell(caption) && !(field.kind.is_numeric() && self.is_aside(rest))
        {
            return hits;
        }
        for cell in self.right_of(caption.cell) {
            let (span, text) = (self.cell(cell).span, self.text(cell));
            let mut more = self.hits(cell, span, field);
            let met_label = self.cut_at_label(cell, span.start, &mut more);
            if more.first().is_some_and(|hit| hit.after_words)
                && (!hits.is_empty() || self.labelness(cell) != Labelness::No)
            {
                break;
            }
            let is_filler = !text.contains(char::is_alphanumeric)
                || fieldwright_values::joins_range(text)
                || (field.kind.is_numeric() && !met_label && self.is_aside(text));
            let ends_row = met_label || (more.is_empty() && !is_filler);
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

    /// The code that opens `text`: `INV-204`, `CS 67832`, `2024/117`.
    fn identifier(&self, text: &str) -> Option<std::ops::Range<usize>> {
        let start = text.len() - text.trim_start_matches(|letter: char| !letter.is_alphanumeric()).len();
        let has_digit = |chunk: &str| chunk.contains(|letter: char| letter.is_ascii_digit());
        let chunks: Vec<&str> = text[start..].split(' ').take(5).collect();
        let is_prefix = |chunk: &str| {
            chunk.len() <= 4 && !chunk.is_empty() && chunk.bytes().all(|byte| byte.is_ascii_uppercase())
        };
        let is_group = |chunk: &&str| {
            has_digit(chunk)
                && chunk.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-/".contains(&byte))
        };
        let count = match chunks[..] {
            [first, ref rest @ ..]
                if (is_prefix(first) || is_group(&first))
                    && (1..4).contains(&rest.len())
                    && rest.iter().all(is_group) =>
            {
                chunks.len()
            }
            [first, second, ..] if is_prefix(first) && is_group(&second) => 2,
            [first, ..] if has_digit(first) => 1,
            [only]
                if only.len() >= 4 && !only.contains(char::is_lowercase) && text[..start].contains(' ') =>
            {
                1
            }
            _ => return None,
        };
        let length = chunks[..count].iter().map(|chunk| chunk.len() + 1).sum::<usize>() - 1;
        let code = text[start..start + length].trim_end_matches(|letter: char| !letter.is_alphanumeric());
        // A date, a time, a rate or a price after the label is some other value.
        let is_other = |token: &fieldwright_values::Token| match &token.kind {
            fieldwright_values::TokenKind::Number { mark, value, .. } => {
                mark.is_some()
                    && (value.scale() > 0 || !text[token.range.clone()].starts_with(char::is_alphanumeric))
            }
            fieldwright_values::TokenKind::Date(Reading::Invalid(_)) => false,
            fieldwright_values::TokenKind::Date(_) => {
                !code.bytes().all(|byte| byte.is_ascii_digit()) || token.range.len() > code.len()
            }
            _ => true,
        };
        match self
            .reader
            .scan(text)
            .iter()
            .find(|token| token.range.start < start + code.len() && is_other(token))
        {
            Some(token) if token.range.start <= start => None,
            Some(token) if text[..token.range.start].ends_with(' ') => {
                Some(start..token.range.start - 1).filter(|range| has_digit(&text[range.clone()]))
            }
            _ => Some(start..start + code.len()),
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
