//! Reads the amounts on a line, which styling may have cut into pieces, and what stands beside them.

use fieldwright_core::value::Currency;

use crate::page::marks::Marks;
use crate::page::view::Page;
use crate::prelude::*;

/// An amount in a longer line, or an unmarked one among more words, is part of a sentence.
const LONGEST_LINE: usize = 90;
const MOST_WORDS: usize = 6;
/// How many elements around an amount may mark it as a price.
const MARK_DEPTH: usize = 4;
/// How many bytes longer than an amount its element is, if it also holds a sign, a word or a label.
const WITH_SIGN: usize = 6;
const WITH_WORD: usize = 16;
const WITH_LABEL: usize = 32;
/// In bytes: a button's text, and all of a page's buttons to buy if they are one item's.
const LONGEST_BUTTON: usize = 60;
const LONGEST_BUY_BOX: usize = 200;

pub(super) struct Price {
    pub span: Span,
    pub line: usize,
    pub amount: Decimal,
    pub currency: Option<Currency>,
    pub has_sign: bool,
    pub is_marked: bool,
    /// Its element is named as the current price.
    pub is_current: bool,
    /// Said to be a former price, a fee or a saving.
    pub is_qualified: bool,
    /// Labelled as the former price or the list price.
    pub is_listed: bool,
    pub is_aside: bool,
    /// Said to be without tax.
    pub is_net: bool,
    pub is_struck: bool,
}

impl Price {
    pub(super) fn is_plain(&self) -> bool {
        !self.is_qualified && !self.is_aside && !self.is_struck
    }
}

pub(super) fn in_line(page: &Page, marks: &Marks, line: Span) -> Vec<Price> {
    let text = page.slice(line);
    if text.len() > LONGEST_LINE || !has_digit(text) {
        return Vec::new();
    }
    page.reader.scan(text).iter().filter_map(|token| read(page, marks, line, token)).collect()
}

fn read(page: &Page, marks: &Marks, line: Span, token: &Token) -> Option<Price> {
    let TokenKind::Number { value, currency, mark } = &token.kind else { return None };
    let units = line.narrow(token.range.clone());
    let (span, amount) = page.with_raised_cents(units, *value).unwrap_or((units, *value));
    let sign = sign_beside(page, span).filter(|_| mark.is_none());
    let has_sign = mark.is_some() || sign.is_some();
    let marked = page.close_around(span).take(MARK_DEPTH).find(|it| marks.are_in(it));
    let is_bare_price = marked.is_some_and(|it| {
        it.span.len() <= span.len() + WITH_SIGN && (amount.scale() == 2 || it.span == line)
    });
    let word_count = page.slice(line).split(' ').filter(|word| word.starts_with(char::is_alphabetic)).count();
    let in_sentence = marked.is_none() && word_count > MOST_WORDS;
    // "Oak desk - $320" has its price in its headline, and "$50 gift card" has not.
    let is_in_name = page.in_headline(span) && !page.between(line.start, span.start).ends_with(" - ");
    if *value <= Decimal::ZERO
        || is_in_name
        || page.is_product_code(span)
        || in_sentence
        || !(has_sign || is_bare_price)
    {
        return None;
    }
    let (before, after) = (words_before(page, span, line), words_after(page, span));
    let holds_one = |it: &Region| page.reader.scan(page.slice(it.span)).len() <= 1;
    let is_named_other =
        page.tight_around(span, WITH_LABEL).any(|it| page.bears(it, OtherPriceMarks) && holds_one(it));
    let net = page.phrases(NetPriceWords);
    let names_list = |label: Span| page.names_concept(page.vocabulary.index_of("former_price"), label);
    Some(Price {
        is_listed: names_list(before) || span == line && page.label_apart(span).is_some_and(names_list),
        span,
        line: page.line_holding(span.start),
        amount,
        currency: currency.or_else(|| page.reader.currency(sign?)),
        has_sign,
        is_marked: marked.is_some(),
        is_current: page.tight_around(span, WITH_WORD).any(|it| page.bears(it, CurrentPriceMarks)),
        is_qualified: is_named_other
            || names_list(before)
            || page.phrases(BeforeOtherPrice).is_in(page.slice(before))
            || page.phrases(AfterOtherPrice).opens(&after.replacen('/', "per ", 1)),
        is_aside: page.is_aside(span) && !is_in_buy_box(page, span),
        is_net: net.is_in(page.slice(before)) || net.opens(after),
        is_struck: page.has_role(span, Role::Struck),
    })
}

/// A currency sign that an element of its own has cut off from the number.
fn sign_beside<'a>(page: &Page<'a>, span: Span) -> Option<&'a str> {
    let (text, gaps) = (&page.document.text, [' ', '\n']);
    let before = text[..span.start as usize].trim_end_matches(gaps).rsplit('\n').next()?;
    let after = text[span.end as usize..].trim_start_matches(gaps).split(gaps).next()?;
    let inside = page.slice(span).trim_matches(|it: char| it.is_ascii_digit() || " \n.,".contains(it));
    let is_sign = |word: &&str| {
        // A `cup` is no Cuban peso.
        let is_word = word.len() == 3 && word.bytes().all(|byte| byte.is_ascii_lowercase());
        let is_currency = || matches!(*word, "$" | "¥" | "kr") || page.reader.currency(word).is_some();
        !is_word && (1..WITH_SIGN).contains(&word.len()) && is_currency()
    };
    [inside, before, after.trim_end_matches('*')].into_iter().find(is_sign)
}

/// The words since the last number; for an amount that opens its line, the label over it.
fn words_before(page: &Page, span: Span, line: Span) -> Span {
    let lead = page.between(line.start, span.start);
    let before = lead.rsplit(is_digit).next().unwrap_or_default();
    if before != lead || before.matches(char::is_alphabetic).nth(1).is_some() {
        return Span { start: span.start - before.len() as u32, end: span.start };
    }
    let shares_element = page.tight_around(span, WITH_LABEL + WITH_SIGN).any(|it| it.span.start < line.start);
    let above = page.label_apart(span).filter(|it| page.slice(*it).ends_with(':') || shares_element);
    above.unwrap_or(span.head(0))
}

/// The rest of the line; for an amount that ends it, a next line such as "/month" or "off".
fn words_after<'a>(page: &Page<'a>, span: Span) -> &'a str {
    let rest = &page.document.text[span.end as usize..];
    let mut lines =
        rest.trim_start_matches(|it: char| !it.is_alphanumeric() && it != '/' && it != '\n').lines();
    let goes_on = |next: &&str| {
        next.starts_with('/') || page.phrases(AfterOtherPrice).opening(next) == Some(next.len())
    };
    lines.next().filter(|own| !own.is_empty()).or_else(|| lines.next().filter(goes_on)).unwrap_or_default()
}

/// From the first button that buys something to the last.
struct BuyButtons(Option<Span>);

/// A sidebar with the page's only button to buy is the item's own.
fn is_in_buy_box(page: &Page, span: Span) -> bool {
    let mut margins = page.around(span).filter(|region| region.role == Role::Margin);
    let (Some(margin), None) = (margins.next(), margins.next()) else { return false };
    let is_button = |it: &&Region| it.span.len() < LONGEST_BUTTON && page.bears(it, BuyMarks);
    let buttons = page.memo.get_or_init(|| {
        let buttons = page.document.regions.iter().filter(is_button).map(|region| region.span);
        BuyButtons(buttons.reduce(|all, next| Span { start: all.start, end: all.end.max(next.end) }))
    });
    buttons.0.is_some_and(|buttons| margin.span.contains(buttons) && buttons.len() < LONGEST_BUY_BOX)
}
