//! The amounts that a currency's sign or code marks.

use fieldwright_core::value::Currency;

use super::Mentions;
use crate::layout::is_control;
use crate::prelude::*;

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
            let tokens = |stretch| self.reader.marked_amounts(self.slice(stretch)).into_iter();
            let amounts = |stretch| tokens(stretch).filter_map(move |token| self.marked(stretch, token));
            self.searched().into_iter().flat_map(amounts).collect()
        })
    }

    fn marked(&self, stretch: Span, token: Token) -> Option<MarkedAmount> {
        let TokenKind::Number { value, currency, mark } = token.kind else { return None };
        let (span, mark) = (stretch.narrow(token.range), stretch.narrow(mark?));
        // Letters that name no currency here are a tax code or a unit.
        let is_letters = self.slice(mark).bytes().all(|byte| byte.is_ascii_alphabetic());
        let is_currency =
            !is_letters || currency.is_some() && !self.is_product_code(span) && !self.is_in_name(mark);
        is_currency.then_some(MarkedAmount { span, value, mark, currency })
    }

    /// Whether what reads as an amount is the start of "RM9-82477", or "RON95" before other words.
    pub fn is_product_code(&self, span: Span) -> bool {
        let is_glued =
            has_letter(self.slice(span)) && self.slice(span).bytes().all(|byte| byte.is_ascii_alphanumeric());
        let goes_on = || matches!(self.tail_of(span).as_bytes(), [b'-', b'0'..=b'9', _, _, b'0'..=b'9', ..]);
        let is_text =
            |next: usize| !self.around(self.span(next)).any(|it| it.role == Role::Link || is_control(it));
        is_glued && (goes_on() || self.next_in_line(self.cell_of(span)).is_some_and(is_text))
    }

    /// The "BHD" of "SDN BHD" is a legal form.
    pub fn is_in_name(&self, code: Span) -> bool {
        self.phrases(LegalForms).is_all_of(self.slice(code)) && self.company_around(code).is_some()
    }
}
