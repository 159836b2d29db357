//! Reads the amounts on a line, which styling may have cut into pieces, and what stands beside them.

use fieldwright_core::Span;
use fieldwright_core::document::{Region, Role};
use fieldwright_values::TokenKind;
use rust_decimal::Decimal;

use super::prices::Price;
use super::words;
use crate::page::view::Page;

/// An unmarked amount among more words is part of a sentence.
const MOST_WORDS: usize = 6;

pub(super) fn read_line(page: &Page, line: usize, prices: &mut Vec<Price>) {
    let whole = page.document.lines[line].span;
    let tokens = page.reader.scan(page.text(whole));
    for token in &tokens {
        let TokenKind::Number { value, currency, mark } = &token.kind else { continue };
        let span = whole.narrow(token.range.clone());
        if value.is_zero()
            || value.is_sign_negative()
            || prices.iter().any(|known| known.span.overlaps(span))
            || page.in_headline(span)
        {
            continue;
        }
        let (span, amount) = with_cents(page, span, *value, mark.is_some()).unwrap_or((span, *value));
        let sign = sign_beside(page, span).filter(|_| mark.is_none());
        let has_sign = mark.is_some() || sign.is_some();
        let mut named = page
            .layout
            .close_around(span)
            .take(4)
            .filter(|region| words(page).price_marks.are_in(&region.names));
        let marked = named.next();
        let is_bare_price = marked.is_some_and(|region| {
            region.span.len() <= span.len() + 6 && (amount.scale() == 2 || region.span == whole)
        });
        let in_sentence = marked.is_none()
            && page.text(whole).split(' ').filter(|word| word.starts_with(char::is_alphabetic)).count()
                > MOST_WORDS;
        if (!has_sign && !is_bare_price) || in_sentence {
            continue;
        }
        let currency = currency.or_else(|| page.reader.currency(sign?));
        let (before, after) = words_beside(page, span, line);
        let is_struck = page.layout.has_role(span, Role::Struck);
        let is_net = words(page).net_price.is_in(before) || words(page).net_price.opening(after).is_some();
        let (is_marked, is_other) = (marked.is_some(), is_other(page, span, before, after));
        prices.push(Price {
            span,
            line,
            amount,
            currency,
            has_sign,
            is_marked,
            is_other,
            is_net,
            is_struck,
            is_echoed: false,
            is_chosen: false,
        });
    }
}

/// `19` with `99` raised in an element of its own, perhaps after the sign or a decimal mark.
fn with_cents(page: &Page, units: Span, amount: Decimal, has_sign: bool) -> Option<(Span, Decimal)> {
    let rest = &page.document.text[units.end as usize..];
    let digits =
        rest.trim_start_matches(|letter| " \n.,".contains(letter) || (!has_sign && "€$£".contains(letter)));
    let (gap, cents) = (rest.len() - digits.len(), digits.get(..2)?);
    let span = Span::new(units.end as usize + gap, units.end as usize + gap + 2);
    let is_two_digits = cents.bytes().all(|byte| byte.is_ascii_digit())
        && !digits[2..].starts_with(|next: char| next.is_ascii_digit() || next == '%');
    // With cents after it, the mark in `1.064` groups thousands.
    let amount =
        if amount.scale() == 3 { amount.checked_mul(Decimal::ONE_THOUSAND)?.trunc() } else { amount };
    if amount.scale() > 0 || gap > 5 || !is_two_digits {
        return None;
    }
    let whole = Span { start: units.start, end: span.end };
    let is_set_apart =
        page.layout.around(span).next().is_some_and(|own| {
            own.span.start >= units.end && own.span.len() <= 8 && own.role != Role::Struck
        });
    let shares_element =
        page.layout.around(whole).next().is_some_and(|both| both.span.len() <= whole.len() + 24);
    (is_set_apart && shares_element)
        .then_some((whole, amount.checked_add(Decimal::new(cents.parse().ok()?, 2))?))
}

/// A currency sign that an element of its own has cut off from the number.
fn sign_beside<'a>(page: &Page<'a>, span: Span) -> Option<&'a str> {
    let text = &page.document.text;
    let is_gap = |letter| matches!(letter, ' ' | '\n');
    let before = text[..span.start as usize].trim_end_matches(is_gap).rsplit('\n').next()?;
    let after = text[span.end as usize..].trim_start_matches(is_gap).split(is_gap).next()?;
    let inside =
        page.text(span).trim_matches(|letter: char| letter.is_ascii_digit() || " \n.,".contains(letter));
    let is_sign = |word: &&str| {
        // A `cup` is no Cuban peso.
        let is_word = word.len() == 3 && word.bytes().all(|byte| byte.is_ascii_lowercase());
        !is_word
            && (1..=5).contains(&word.len())
            && (matches!(*word, "$" | "¥" | "kr") || page.reader.currency(word).is_some())
    };
    [inside, before, after.trim_end_matches('*')].into_iter().find(is_sign)
}

/// The words before and after an amount that may say what it is.
fn words_beside<'a>(page: &Page<'a>, span: Span, line: usize) -> (&'a str, &'a str) {
    let (lexicon, text) = (words(page), &page.document.text);
    let is_digit = |letter: char| letter.is_ascii_digit();
    let own_line = page.document.lines[line].span;
    let mut before = page
        .text(Span { start: own_line.start, end: span.start })
        .rsplit(is_digit)
        .next()
        .unwrap_or_default();
    if before.chars().filter(|letter| letter.is_alphabetic()).count() < 2
        && page.text(own_line).starts_with(before)
    {
        let above = page.line_text(line.wrapping_sub(1));
        let shares_element = || {
            page.layout
                .around(span)
                .take_while(|region| region.span.len() < 48)
                .any(|region| region.span.start < own_line.start)
        };
        before =
            if !above.contains(is_digit) && above.len() < 32 && (above.ends_with(':') || shares_element()) {
                above
            } else {
                ""
            };
    }
    let after = text[span.end as usize..]
        .trim_start_matches(|letter: char| !letter.is_alphanumeric() && letter != '/' && letter != '\n');
    let after = after
        .strip_prefix('\n')
        .filter(|next| {
            next.starts_with('/')
                || lexicon.after_other_price.opening(next).is_some_and(|end| next[end..].starts_with('\n'))
        })
        .unwrap_or(after);
    (before, after.split('\n').next().unwrap_or_default())
}

fn is_other(page: &Page, span: Span, before: &str, after: &str) -> bool {
    let lexicon = words(page);
    let alone = page.layout.around(span).take_while(|region| region.span.len() <= span.len() + 32);
    let holds_one_number = |span: Span| page.reader.scan(page.text(span)).len() <= 1;
    (page.is_aside(span) && !is_in_buy_box(page, span))
        || lexicon.before_other_price.is_in(before)
        || lexicon.after_other_price.opening(&after.replacen('/', "per ", 1)).is_some()
        || alone
            .into_iter()
            .any(|region| lexicon.other_price_marks.are_in(&region.names) && holds_one_number(region.span))
}

/// A sidebar with the page's only button to buy is the item's own.
fn is_in_buy_box(page: &Page, span: Span) -> bool {
    let mut margins = page.layout.around(span).filter(|region| region.role == Role::Margin);
    let (Some(margin), None) = (margins.next(), margins.next()) else { return false };
    page.memo
        .get_or_init(|| buy_buttons(page))
        .0
        .is_some_and(|buttons| margin.span.contains(buttons) && buttons.len() < 200)
}

/// From the first button that buys something to the last.
struct BuyButtons(Option<Span>);

fn buy_buttons(page: &Page) -> BuyButtons {
    let is_button = |region: &&Region| region.span.len() < 60 && words(page).buy_marks.are_in(&region.names);
    let buttons = page.document.regions.iter().filter(is_button).map(|region| region.span);
    BuyButtons(buttons.reduce(|all, next| Span { start: all.start, end: all.end.max(next.end) }))
}
