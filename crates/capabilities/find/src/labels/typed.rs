//! Finds a typed value beside or below one label.

use fieldwright_values::is_weekday;

use super::{Search, bounds, choices};
use crate::prelude::*;

/// A title stands within this many lines of the top.
const TITLE_LINES: usize = 9;
/// A label further into its cell than this many bytes is part of a sentence.
const DEEP: usize = 40;
const SHORTEST_VAT_NUMBER: usize = 8;

/// One label of one field.
#[derive(Clone, Copy)]
pub(super) struct AtLabel<'a> {
    pub search: &'a Search<'a>,
    pub field: &'a Field,
    pub caption: &'a Caption,
    pub matched: LabelMatch,
}

pub(crate) fn find(search: &Search, field: &Field, caption: &Caption, fit: &LabelMatch) -> Vec<Candidate> {
    let label = AtLabel { search, field, caption, matched: *fit };
    let boxes = field.is_choice().then(|| search.boxes_at(caption)).flatten().filter(|boxes| boxes.is_column);
    let own_box = (field.kind == FieldType::Boolean).then(|| search.box_before(caption)).flatten();
    Vec::from_iter(match (boxes, own_box) {
        _ if !label.is_cue_in_place() => None,
        _ if fit.names_range && field.is_numeric() => bounds::find(search, field, caption, fit),
        (_, Some((span, is_on))) => Some(Candidate::new(field.id, Value::Boolean(is_on), span, fit.facts())),
        (Some(boxes), _) => choices::answer(search, field, &boxes, fit.facts_with(boxes.stance(caption))),
        (None, None) => return label.candidates(),
    })
}

impl AtLabel<'_> {
    fn candidates(mut self) -> Vec<Candidate> {
        let values = self.beside();
        let Self { search, field, caption, matched } = self;
        let (mut facts, is_number, is_cue) = (matched.facts(), field.is_numeric(), matched.fit == Fit::Cue);
        if values.first().is_none_or(|it| self.is_of_next_words(it) && self.count_before().is_some()) {
            return Vec::from_iter(
                self.count_before()
                    .or_else(|| self.count_in_brackets())
                    .or_else(|| caption.closes_cell.then(|| self.below())?),
            );
        }
        if is_cue && values[0].cell != caption.cell {
            return Vec::new();
        }
        let has_colon = caption.has_colon || search.text(values[0].cell).starts_with(':');
        facts.extend(search.make_a_row(caption, values[0].cell).then_some(IN_ROW_OF_TWO));
        let lead = search.lead_of(caption.span);
        let is_deep = lead.len() > DEEP || caption.closes_cell && count_letters(lead) > 5;
        facts.extend(Fact::holding([
            (has_colon, AFTER_COLON),
            // "Due on receipt" under "Terms" is a value, and no label of the date beside it.
            (!is_number && search.is_row_of_values(caption.cell, values[0].cell), IN_TABLE_COLUMN),
            (is_cue && caption.line < TITLE_LINES, AT_TOP),
            (is_number && !has_colon && is_deep && !is_cue, DEEP_IN_CELL),
        ]));
        match is_number && !self.field.wants(Shape::Identifier) {
            true => self.numbers(values, facts),
            false => Vec::from_iter(self.pick(values, facts)),
        }
    }

    /// The values in the label's row. Words after the label that turn out to be the value's no longer count.
    fn beside(&mut self) -> Vec<Mention> {
        let Self { search, field, caption, matched } = *self;
        let is_code = field.wants(Shape::Identifier);
        let (_, last) =
            search.between(matched.span.end, caption.span.end).rsplit_once(' ').unwrap_or_default();
        let series = if is_series(last) && !caption.closes_cell { last.len() as u32 } else { 0 };
        let from = match () {
            // A rate, a currency or an enum's word may be among the caption's own words.
            () if self.field.wants(Shape::Percent) => matched.span.end,
            () if caption.has_colon => caption.value_from,
            () if is_code && matched.after > 0 => caption.value_from - series,
            () if is_code || field.is_numeric() => caption.value_from,
            () => matched.span.end,
        };
        let any_code = || search.values_after(caption, caption.value_from, &search.lexicon.any_code);
        let mut values = self.sifted(search.values_after(caption, from, field), any_code);
        // A rate belongs to its label only if an amount follows: "Discount 10%  5.00", but "Humidity 45%  Wind 12".
        let has_rate =
            field.is_numeric() && field.meaning.shape.is_none() && search.slice(caption.span).ends_with('%');
        if has_rate && !caption.has_colon && values.first().is_none_or(|it| it.after_words) {
            values = search.values_in(caption.cell, caption.span.from(matched.span.end), field);
        }
        if !field.is_choice() {
            search.drop_asides(from, &mut values);
        }
        self.keep_own(&mut values);
        if values.is_empty() && is_code && search.is_label(caption.cell) {
            values.extend(self.code_of_letters());
        }
        // "Your order of 2500 units" has no order's number.
        let is_linked =
            search.vocabulary.has(&[OfWords, LinkingWords], last_word(search.slice(caption.span)))
                && !caption.has_colon;
        let counts =
            |it: Span| is_all_digits(search.slice(it)) && opens_lower(search.tail_of(it).trim_start());
        values.retain(|it| !(is_code && is_linked && counts(it.span)));
        if values.first().is_some_and(|it| it.span.start < caption.span.end && !it.after_words) {
            self.matched.after = if is_code { matched.after.saturating_sub(1) } else { 0 };
        }
        // "Reply by 3 May" and "Ready Fri 3 May" have no word that is strange to the label.
        let last = fold(last);
        let is_link = search.vocabulary.has(&[LinkingWords], &last) && search.asks_for(field, FutureWords);
        if field.is_date() && matched.after == 1 && !caption.closes_cell && (is_link || is_weekday(&last)) {
            self.matched.after = 0;
        }
        values
    }

    /// Drops the values of the label's other half, and those that a count in the label has displaced.
    fn keep_own(&self, values: &mut Vec<Mention>) {
        let Self { search, field, caption, matched } = *self;
        // "Gross / net weight: 540 / 495 kg".
        let slash = search.slice(caption.span).find(" / ").filter(|_| caption.has_colon);
        if let (Some(slash), [one, other]) = (slash, &values[..])
            && search.gap(one.span, other.span).contains(" / ")
        {
            values.remove(usize::from(matched.span.start < caption.span.start + slash as u32));
        }
        // Of "Total for 3 nights: £345", the total is not 3, nor are the nights 345.
        let is_in_label = |it: &Mention| {
            let noun =
                first_bytes(search.tail_of(it.span), REACH).split_once(':').map(|(noun, _)| noun.trim());
            !caption.has_colon
                && is_all_digits(search.slice(it.span))
                && noun.is_some_and(|it| opens_lower(it) && !it.contains(' '))
                && search
                    .vocabulary
                    .has(&[OfWords, LinkingWords], last_word(search.lead_of(it.span).trim_end()))
        };
        let is_counted = field.kind == FieldType::Integer
            && search.lead_of(caption.span).trim_end().ends_with(is_digit)
            && opens_lower(search.slice(caption.span));
        // The words of "(2,318 ratings)" and "19 mpg City / 28 mpg Hwy" close their own number's phrase.
        let is_closed = !caption.has_colon
            && search.lead_of(caption.span).trim_end().ends_with(is_digit)
            && search.tail_of(caption.span).trim_start().starts_with([')', '/']);
        let is_another =
            |it: &Mention| is_closed || is_in_label(it) || is_counted && !search.mark_of(it).is_empty();
        if field.is_numeric() && values.first().is_some_and(is_another) {
            values.clear();
        }
    }

    /// Without remarks. Many countries' VAT numbers have no prefix, and only their label says what they are.
    fn sifted(&self, mut values: Vec<Mention>, codes: impl Fn() -> Vec<Mention>) -> Vec<Mention> {
        if self.field.is_numeric() {
            // Of "3 GiB (3221225472 bytes)", `size_bytes` wants the second.
            let has_unit = |mention: &Mention| self.search.has_unit_of(mention, self.field);
            let has_several = values.len() > 1 && !self.search.is_one_part(&values[0], &values[1]);
            if has_several && values.iter().any(has_unit) {
                values.retain(|it| has_unit(it) || self.search.unit_after(it.span).is_empty());
            }
            self.search.drop_remarks(&mut values);
            // "Sales tax on $250.00". In "HST ON $13.00", with no other amount, the capitals name a province.
            let is_alone = values.len() == 1;
            let is_base = |it: &Mention| {
                let word = last_word(self.search.lead_of(it.span).trim_end());
                self.search.vocabulary.has(&[BaseWords], word)
                    && !self.search.vocabulary.has(&[OfWords], word)
                    && !(is_alone && in_capitals(word))
            };
            values.retain(|it| {
                !(is_base(it)
                    && self.search.names(self.caption, Tax)
                    && !self.search.plays(self.field, WithoutTax))
            });
        }
        if values.is_empty() && self.field.wants(Shape::VatNumber) && self.matched.fit <= Fit::Specific {
            for code in codes().into_iter().filter(|code| code.span.len() >= SHORTEST_VAT_NUMBER) {
                let compact = self.search.slice(code.span).replace(|it: char| !it.is_alphanumeric(), "");
                values.push(Mention { reading: Value::Text(compact).into(), ..code });
            }
        }
        values
    }

    /// "Booking reference: QXTPLM", "User ID: ada.quill". Only a colon tells such a word from a neighbouring label.
    fn code_of_letters(&self) -> Option<Mention> {
        let Self { search, field, caption, .. } = *self;
        let (cell, span, _) = search.partners(caption, false).into_iter().find(|it| {
            it.2.contains(&AFTER_COLON)
                && !it.2.contains(&LOOKS_LIKE_LABEL)
                && !it.2.contains(&FAR_FROM_LABEL)
        })?;
        let span = search.trimmed(span.skip(usize::from(search.slice(span).starts_with('"'))), "\"");
        let text = search.slice(span);
        // "Country code: DE".
        let is_short_code = (2..=3).contains(&text.len())
            && text.bytes().all(|it| it.is_ascii_uppercase())
            && field.name.ends_with("code")
            && self.matched.is_exact();
        let is_code = is_short_code || is_code_of_letters(text) && !search.lexicon.labels.is_all_of(text);
        let reading =
            (is_code && !search.vocabulary.is_placeholder(text)).then(|| search.reader.read(text, field))?;
        Some(Mention { cell, span, reading, checksum: None, after_words: false })
    }

    /// The first mention, or the wanted end of the range that the first two make.
    fn pick(&self, mut values: Vec<Mention>, mut facts: Vec<Fact>) -> Option<Candidate> {
        let (end, names_range) = (self.field.meaning.range_end, self.matched.names_range);
        // "Hire dates  1 May 2026  9 May 2026" needs no dash.
        let is_pair = matches!(&values[..], [from, to] if names_range
            && self.search.gap(from.span, to.span).trim_matches(' ').is_empty()
            && from.reading.date().is_some_and(|day| Some(day) < to.reading.date()));
        let is_range =
            is_pair || values.get(1).is_some_and(|second| self.search.is_range(values[0].span, second.span));
        let at = usize::from(is_range && end == Some(RangeEnd::End));
        let is_own_range = is_range && end.is_some() && names_range && !facts.contains(&IN_TABLE_COLUMN);
        facts.extend(Fact::holding([
            (values.first()?.after_words, WORDS_BEFORE_VALUE),
            (is_own_range, RANGE_UNDER_RANGE_LABEL),
            (is_range && end.is_none(), START_OF_RANGE),
            (self.field.wants(Shape::Identifier) && values[at].span.len() <= 2, SHORT_IDENTIFIER),
        ]));
        (is_range || !names_range).then(|| values.swap_remove(at).candidate(self.field, facts))
    }

    /// Whether an amount lacks the cents that the document's others have.
    fn is_bare(&self, value: &Mention) -> bool {
        self.field.wants(Shape::Amount) && !self.search.looks_like_money(value) && self.search.prints_cents()
    }

    /// Of several numbers in the label's row, the one that is the field's.
    fn numbers(&self, mut values: Vec<Mention>, mut facts: Vec<Fact>) -> Vec<Candidate> {
        let (Self { search, field, caption, matched }, is_amount) = (*self, self.field.wants(Shape::Amount));
        // "Labor 160.00" is not the hours worked.
        let wants_unit = search.name_words(field).has_unit && matched.fit > Fit::Declared;
        let lacks_unit =
            wants_unit && search.is_priced(&values[0]) && !search.cover(caption.span, field).has_unit;
        // "Page 1" counts no pages.
        let last = search.name_words(field).words.last();
        let is_count =
            last.is_some_and(|word| word != "number" && search.vocabulary.has(&[CountWords], word));
        let is_bare_noun =
            matched.fit == Fit::Described && singular(&fold(search.slice(matched.span))).is_none();
        let is_ordinal = is_count && is_bare_noun && values[0].span.start == matched.span.end + 1;
        // "(125)" may be a loss or a remark.
        let is_bracketed = search.plays(field, Total) && search.lead_of(values[0].span).ends_with('(');
        let is_part =
            !is_amount && values.get(1).is_some_and(|second| search.is_one_part(&values[0], second));
        // In "Errors  -  0" the dash is a figure too.
        let dash = search.previous_in_line(values[0].cell).filter(|it| is_nil_dash(search.text(*it)));
        let is_figure = |it: usize| {
            search
                .column_of(search.span(it))
                .is_some_and(|it| it.content == Content::Number && it.period.is_none())
        };
        let is_part = is_part
            || !is_amount
                && dash.is_some_and(is_figure)
                && search.header_fit(values[0].span, field).is_none();
        facts.extend(Fact::holding([
            (lacks_unit, BARE_NUMBER),
            (is_ordinal, NUMBERS_ITS_LABEL),
            (is_bracketed, IN_BRACKETS),
            (values[0].after_words, WORDS_BEFORE_VALUE),
            (is_part, ONE_OF_SEVERAL),
            (wants_unit && !matched.is_exact() && search.has_unit_of(&values[0], field), HAS_ITS_UNIT),
        ]));
        // "265.00" is no count, though it is a whole number.
        let is_sure = matched.fit <= Fit::Usual && values.iter().all(|mention| search.is_priced(mention));
        values.retain(|mention| field.kind != FieldType::Integer || is_sure || !search.is_priced(mention));
        match is_amount {
            true => search.keep_money(&mut values),
            // Of "40 (was 38)" the first counts; only numbers in cells of their own are a row.
            false => values.dedup_by_key(|mention| mention.cell),
        }
        let Some(first) = values.first() else { return Vec::new() };
        let has_lost_point = search.may_have_lost_its_point(first);
        facts.extend(Fact::holding([(self.is_bare(first), BARE_NUMBER), (has_lost_point, CENTS_MAY_FOLLOW)]));
        if read_alike(&values) {
            return vec![values.swap_remove(0).candidate(field, facts)];
        }
        let last = values.len() - 1;
        let is_row = search.are_in_row(&values[last - 1], &values[last]);
        let fits: Vec<Option<Fit>> =
            values.iter().map(|mention| search.header_fit(mention.span, field)).collect();
        let has_own = fits.iter().flatten().any(|fit| *fit < Fit::Vague);
        let candidates = values.into_iter().enumerate().filter_map(|(at, mention)| {
            let fact = match fits[at] {
                Some(fit) if fit < Fit::Vague => UNDER_OWN_HEADER,
                _ if has_own => return None,
                _ if at < last => ONE_OF_SEVERAL,
                Some(_) => UNDER_OWN_HEADER,
                None if is_amount && is_row => LAST_OF_SEVERAL,
                None => ONE_OF_SEVERAL,
            };
            Some(mention.candidate(field, facts.iter().copied().chain([fact]).collect()))
        });
        candidates.collect()
    }

    fn below(&self) -> Option<Candidate> {
        let Self { search, field, caption, matched } = *self;
        let (cell, stance) = search.stacked_with(caption)?;
        let (span, mut values) = (search.span(cell), search.values_of(cell, field));
        search.cut_at_label(cell, span.start, &mut values);
        let mut values = self.sifted(values, || search.values_of(cell, &search.lexicon.any_code));
        // "Box 5" under "Box 4" is the next label.
        let stem =
            |cell: usize| search.text(cell).strip_suffix(is_digit).map(|it| it.trim_end_matches(is_digit));
        let is_next = stem(cell).is_some() && stem(cell) == stem(caption.cell);
        if values.is_empty() || is_next || search.serves_other_label(caption.cell, cell) {
            return None;
        }
        // "8.6/10" is 8.6.
        values.dedup_by(|scale, own| search.gap(own.span, scale.span).trim() == "/" && field.is_numeric());
        // Of labels one space apart, only the order would tell which value is whose.
        let count = || {
            let mut all = search.values_of(cell, field);
            search.drop_remarks(&mut all);
            all.len()
        };
        let is_among_others = !matched.is_exact() && search.is_alone(cell) && count() > 1;
        if !matched.names_range {
            let label = search.extent(caption.cell, matched.span);
            let shared = |mention: &Mention| search.extent(cell, mention.span).shared_width(label);
            values.sort_by(|one, other| shared(other).total_cmp(&shared(one)));
            values.truncate(1);
        }
        let next =
            search.below(cell, search.extent(cell, values[0].span), LOOSE).filter(|it| search.is_free(*it));
        let continues = next
            .is_some_and(|next| search.values_of(next, field).iter().any(|it| !it.after_words))
            && search.stack_of_labels(caption).is_none();
        // The only row of a table of items gives no total, tax or date of the whole document.
        let is_of_document = field.meaning.range_end.is_some() || search.is_well_known(field);
        let is_of_item = is_of_document && search.heads_items(caption.line);
        // A code under its label fills its cell; the house number of an address under "Invoice" does not.
        let has_more = values[0].span.len() + 6 < span.len();
        let is_among_words = field.wants(Shape::Identifier) && has_more;
        // Many words of eight capitals have the shape of a BIC.
        if field.wants(Shape::Bic) && has_more {
            return None;
        }
        let facts = matched.facts_with(Fact::holding([
            (true, stance),
            (continues || is_of_item, IN_TABLE_COLUMN),
            (self.is_bare(&values[0]), BARE_NUMBER),
            (is_among_words, WORDS_BEFORE_VALUE),
            (is_among_others && !is_among_words && !matched.names_range, ONE_OF_SEVERAL),
        ]));
        self.pick(values, facts)
    }

    /// A cue of one short word ("vom", "du") speaks of the document only after the document's own name.
    fn is_cue_in_place(&self) -> bool {
        let Self { search, caption, matched, .. } = *self;
        if matched.fit != Fit::Cue || matched.span.len() > 3 {
            return true;
        }
        let is_title = |title: &Caption| {
            let Term { entry, span, .. } = search.terms_of(title)[0];
            let numbers = search.fit_as(entry, DocumentNumber).is_some_and(|fit| fit <= Fit::Usual);
            title.unknown <= u8::from(title.span.start == span.start) && (entry.names_document || numbers)
        };
        let over = search.over(caption.cell, LOOSE).filter(|title| !search.has_digit(*title));
        let near = [caption.cell, search.line_mates(caption.cell).start].into_iter().chain(over);
        let is_cue = |it: &&Caption| search.judge(it, self.field).is_some_and(|it| it.fit == Fit::Cue);
        let is_first =
            search.captions_in(caption.cell).iter().find(is_cue).is_some_and(|it| it.span == caption.span);
        is_first && caption.unknown == 0 && near.filter_map(|cell| search.opening(cell)).any(is_title)
    }
}
