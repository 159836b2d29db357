//! The amounts that a currency's sign or code marks.

use std::rc::Rc;

use fieldwright_core::Span;
use fieldwright_core::value::Currency;
use fieldwright_core::words::fold;
use fieldwright_values::TokenKind;
use rust_decimal::Decimal;

use super::Mentions;

#[derive(Clone, Copy)]
pub struct MarkedAmount {
    pub span: Span,
    pub value: Decimal,
    pub mark: Span,
    /// None if the document does not settle what its sign means.
    pub currency: Option<Currency>,
}

impl Mentions<'_> {
    /// Those at the start and the end of the text, in order.
    pub fn marked_amounts(&self) -> Rc<Vec<MarkedAmount>> {
        self.memo.get_or_init(|| {
            let in_stretch = |stretch: Span| {
                self.reader.marked_amounts(self.slice(stretch)).into_iter().filter_map(move |token| {
                    let TokenKind::Number { value, currency, mark: Some(mark) } = token.kind else {
                        return None;
                    };
                    Some(MarkedAmount {
                        span: stretch.narrow(token.range),
                        value,
                        mark: stretch.narrow(mark),
                        currency,
                    })
                })
            };
            let mut amounts: Vec<MarkedAmount> = self.searched().into_iter().flat_map(in_stretch).collect();
            // Letters that name no currency here are a tax code or a unit, and "RON95" amid other words is a product.
            amounts.retain(|amount| {
                let is_letters = self.slice(amount.mark).bytes().all(|byte| byte.is_ascii_alphabetic());
                let is_product = self.slice(amount.span).bytes().all(|byte| byte.is_ascii_alphanumeric())
                    && self.next_in_line(self.cell_at(amount.span.start)).is_some();
                !is_letters || amount.currency.is_some() && !is_product && !self.is_in_name(amount.mark)
            });
            amounts
        })
    }

    /// The "BHD" of "SDN BHD" is a legal form.
    pub fn is_in_name(&self, code: Span) -> bool {
        self.lexicon.name_words.get(&fold(self.slice(code))).is_some_and(|word| word.legal_form)
            && self
                .business_in(self.cell_at(code.start))
                .is_some_and(|name| name.has_legal_form && name.span.contains(code))
    }
}
