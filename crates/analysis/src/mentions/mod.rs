//! The values that a document holds, whatever they are for: numbers, dates, codes, names and addresses.

mod address_parts;
mod addresses;
mod cents;
mod choices;
mod codes;
mod currencies;
mod enumerations;
mod line_kind;
mod name_lists;
mod names_in_lines;
mod names_in_sentences;
mod remarks;

use fieldwright_values::{is_grouped_by_spaces, is_weekday};

use crate::captions::{Captions, numbering};
use crate::prelude::*;

pub use address_parts::*;
pub use addresses::*;
pub use choices::*;
pub use codes::*;
pub use currencies::*;
pub use line_kind::*;
pub use name_lists::*;
pub use names_in_lines::*;
pub use names_in_sentences::*;
pub use remarks::*;

/// The most bytes after a label in which its value is looked for.
pub const REACH: usize = 160;

/// Values with no label are looked for in this many bytes at the start of a document and at its end.
const SEARCHED: usize = 12_000;

/// Reads values out of cells, over a document's [`Captions`].
pub struct Mentions<'a>(Captions<'a>);

crate::stands_on!(Mentions.0: Captions);

/// A typed value in a cell.
#[derive(Clone, Debug)]
pub struct Mention {
    pub cell: usize,
    pub span: Span,
    pub reading: Reading,
    pub checksum: Option<bool>,
    /// Whether words stand between the label and it.
    pub after_words: bool,
}

impl Mention {
    pub fn decimal(&self) -> Option<Decimal> {
        self.reading.value()?.as_decimal()
    }

    pub fn candidate(self, field: &Field, mut facts: Vec<Fact>) -> Candidate {
        let checksum = |holds| if holds { Fact::CHECKSUM_HOLDS } else { Fact::CHECKSUM_FAILS };
        facts.extend(self.checksum.map(checksum));
        Candidate::new(field.id, self.reading, self.span, facts)
    }
}

/// Keeps only the preferred ones, if there are any.
pub fn prefer<T>(all: &mut Vec<T>, is_preferred: impl Fn(&T) -> bool) {
    keep_best(all, is_preferred);
}

/// Keeps those that have the greatest merit.
pub fn keep_best<T, M: Ord>(all: &mut Vec<T>, merit: impl Fn(&T) -> M) {
    let best = all.iter().map(&merit).max();
    all.retain(|it| Some(merit(it)) == best);
}

/// Whether some mentions are all of one value.
pub fn read_alike(values: &[Mention]) -> bool {
    values.iter().all(|mention| mention.reading == values[0].reading)
}

/// Whether a field's value can be told from the words around it.
pub fn is_typed(field: &Field) -> bool {
    let is_worded = |shape| matches!(shape, Shape::Party | Shape::Person | Shape::Address | Shape::Region);
    match field.kind {
        FieldType::String => !field.meaning.shape.is_none_or(is_worded),
        kind => !matches!(kind, FieldType::Any | FieldType::Recurrence),
    }
}

impl<'a> Mentions<'a> {
    pub fn of(document: &'a Document, context: &Context<'a>) -> Self {
        Self(Captions::of(document, context))
    }

    pub fn values_of(&self, cell: usize, field: &Field) -> Vec<Mention> {
        self.values_in(cell, self.span(cell), field)
    }

    pub fn amounts_in(&self, cell: usize) -> Vec<Mention> {
        self.values_of(cell, &self.lexicon.any_amount)
    }

    /// The amount that ends a line.
    pub fn last_amount(&self, line: usize, field: &Field) -> Option<Mention> {
        let mut last = self.cells_of(line).rev().take(3).filter_map(|cell| self.values_of(cell, field).pop());
        last.find(|mention| self.looks_like_money(mention))
    }

    /// The same, for no field.
    pub fn closing_amount(&self, line: usize) -> Option<Mention> {
        self.last_amount(line, &self.lexicon.any_amount)
    }

    /// Whether no more than a tax's code or a side's letter follows an amount in its line.
    pub fn ends_line(&self, amount: &Mention) -> bool {
        amount.span.end + 4 >= self.line(self.line_of(amount.cell)).end
    }

    pub fn holds_money(&self, cell: usize) -> bool {
        self.amounts_in(cell).iter().any(|mention| self.looks_like_money(mention))
    }

    /// Whether two values are the ends of a range: "1 May to 3 May".
    pub fn is_range(&self, first: Span, second: Span) -> bool {
        // A dash that opens a line is a bullet.
        let gap = self.gap(first, second);
        gap.len() < REACH && !gap.starts_with("\n-") && joins_range(gap.trim())
    }

    pub fn dates_on(&self, line: usize) -> impl Iterator<Item = (Reading, Span)> {
        let line = self.line(line);
        self.reader.scan(self.slice(line)).into_iter().filter_map(move |token| match token.kind {
            TokenKind::Date(reading) => Some((reading, line.narrow(token.range))),
            _ => None,
        })
    }

    /// Each two of some values that are the ends of a range.
    pub fn ranges_among<'v, T>(
        &self,
        values: &'v [T],
        span: fn(&T) -> Span,
    ) -> impl Iterator<Item = &'v [T; 2]> {
        values.array_windows().filter(move |[from, to]| self.is_range(span(from), span(to)))
    }

    /// The values of a field's type in a stretch of a cell.
    pub fn values_in(&self, cell: usize, span: Span, field: &Field) -> Vec<Mention> {
        let span = self.after_leader(span);
        if let Some(values) = self.ticked_values(span, field) {
            return values;
        }
        let text = self.slice(span);
        let is_counted = field.is_numeric() || field.wants(Shape::Identifier);
        if is_counted && span.start == self.span(cell).start && numbering(text) > 0 {
            return Vec::new();
        }
        // Cutting at a space keeps a long line from giving half a value.
        let cut = (text.len() > REACH).then(|| first_bytes(text, REACH).rfind(' ').unwrap_or(0));
        let text = &text[..cut.unwrap_or(text.len())];
        let mention = |range: Range<usize>, reading, checksum| {
            // A weekday belongs to its date, and the name in "Ada Quill <ada@quill.example>" to its address.
            let lead = &text[..range.start];
            let mut words = lead.split(|letter: char| !letter.is_alphabetic());
            let after_words = field.kind != FieldType::Enum
                && !lead.ends_with(" <")
                && words.any(|word| word.len() > 3 && !(field.is_date() && is_weekday(word)))
                // The number in "AB0679011084 (870450)" is another name for the code.
                || field.is_numeric() && lead.ends_with(" (") && has_letter(lead) && count_digits(lead) > 5;
            Mention { cell, span: span.narrow(range), reading, checksum, after_words }
        };
        if field.wants(Shape::Identifier) {
            let read =
                |range: Range<usize>| mention(range.clone(), self.reader.read(&text[range], field), None);
            return Vec::from_iter(code_at(&self.reader, text).map(read));
        }
        let mut found = self.reader.find(text, field);
        found.retain(|found| cut.is_none_or(|cut| found.range.end + 24 < cut));
        // Running text cannot tell that "2 520.00" is one number or that "Y" is a yes; a cell to itself can.
        let is_grouped = found.len() > 1 && field.is_numeric() && is_grouped_by_spaces(text);
        let whole =
            (is_grouped || found.is_empty() && field.is_choice()).then(|| self.reader.read(text, field));
        if let Some(whole @ Reading::Value(_)) = whole {
            return vec![mention(0..text.len(), whole, None)];
        }
        let mut values =
            Vec::from_iter(found.into_iter().map(|it| mention(it.range, it.reading, it.checksum)));
        if self.is_html() {
            self.join_raised_cents(&mut values, field);
        }
        values
    }

    /// A stretch without the dots or the colon that lead up to its value.
    pub fn after_leader(&self, span: Span) -> Span {
        let text = self.slice(span);
        let rest = text.trim_start_matches(['.', ' ', '\n', '_', '…', ':', '#']);
        // The point of ".50" is no leader.
        let leader = &text[..text.len() - rest.len()];
        let keeps_point = leader == "."
            || leader.ends_with(" .") && !leader.contains(['_', '…']) && text.matches('.').count() == 1;
        span.skip(leader.len() - usize::from(keeps_point))
    }

    /// Whether a stretch is an amount, or opens with a date or a time.
    pub fn is_one_token(&self, span: Span) -> bool {
        let text = self.slice(span);
        let Some(token) = self.reader.scan(first_bytes(text, 32)).into_iter().next() else { return false };
        let is_amount = token.range.len() == text.len() && !is_all_digits(text);
        if token.is_date() || token.is_time() { token.range.start == 0 } else { is_amount }
    }

    /// Whether a number is written with cents, whatever it was read as.
    pub fn is_priced(&self, mention: &Mention) -> bool {
        let text = self.slice(mention.span);
        let (number, mark) = text.split_at(text.trim_end_matches(|it| !is_digit(it)).len());
        ends_in_cents(number) && (mark.is_empty() || self.reader.read_currency(mark).is_some())
    }

    /// Drops counts and codes from a row that also holds money.
    pub fn keep_money(&self, values: &mut Vec<Mention>) {
        prefer(values, |mention| self.looks_like_money(mention));
    }

    /// Whether a number is printed as money is: with a currency or with cents.
    pub fn looks_like_money(&self, mention: &Mention) -> bool {
        !self.mark_of(mention).is_empty() || mention.decimal().is_some_and(|number| number.scale() >= 2)
    }

    /// The word after a number, folded, or the two that make a unit: "sq ft".
    pub fn unit_after(&self, number: Span) -> String {
        let rest = first_bytes(self.between(number.start, self.span(self.cell_of(number)).end), REACH);
        let rest = rest.trim_start_matches(|letter: char| !letter.is_alphabetic() && !"(%".contains(letter));
        let mut words = rest.split(|letter: char| !letter.is_alphanumeric()).map(squeeze);
        let (first, second) = (words.next().unwrap_or_default(), words.find(|it| !it.is_empty()));
        let both = second.filter(|_| first.len() > 1).map(|second| first.clone() + &second);
        both.filter(|it| Units::of(self.contract).knows(it)).unwrap_or(first)
    }

    /// What is written with a number beside its digits and its sign: a currency or a unit.
    pub fn mark_of(&self, mention: &Mention) -> &str {
        self.slice(mention.span).trim_matches(|letter| is_digit(letter) || " .,-()'".contains(letter))
    }

    /// The start and the end of the text, cut at line ends.
    pub fn searched(&self) -> Vec<Span> {
        let text = self.document.text.as_bytes();
        if text.len() <= 2 * SEARCHED {
            return vec![Span::new(0, text.len())];
        }
        let head = text[..SEARCHED].iter().rposition(|byte| *byte == b'\n').unwrap_or(0);
        let from = text.len() - SEARCHED;
        let tail = text[from..].iter().position(|byte| *byte == b'\n').map_or(text.len(), |at| from + at);
        vec![Span::new(0, head), Span::new(tail, text.len())]
    }

    /// The values that the reader finds in a stretch, whatever its cells and labels.
    pub fn mentions_in(&self, stretch: Span, field: &Field) -> impl Iterator<Item = Mention> {
        self.reader.find(self.slice(stretch), field).into_iter().map(move |found| {
            let (span, reading, checksum) = (stretch.narrow(found.range), found.reading, found.checksum);
            Mention { cell: self.cell_of(span), span, reading, checksum, after_words: false }
        })
    }

    pub fn all_values(&self, field: &Field) -> Vec<Mention> {
        let stretches = self.searched().into_iter().filter(|_| !self.document.cells.is_empty());
        let values = stretches.flat_map(|stretch| self.mentions_in(stretch, field));
        // Mail headers and JSON have text that stands in no cell.
        values.filter(|mention| self.span(mention.cell).overlaps(mention.span)).collect()
    }
}
