//! The amounts that a currency's sign or code marks.

use fieldwright_core::value::Currency;

use super::Mentions;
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
            let mut amounts = Vec::new();
            for stretch in self.searched() {
                for token in self.reader.marked_amounts(self.slice(stretch)) {
                    let TokenKind::Number { value, currency, mark: Some(mark) } = token.kind else {
                        continue;
                    };
                    let (span, mark) = (stretch.narrow(token.range), stretch.narrow(mark));
                    // Letters that name no currency here are a tax code or a unit, and "RON95" amid other words is a product.
                    let is_letters = self.slice(mark).bytes().all(|byte| byte.is_ascii_alphabetic());
                    let is_glued = self.slice(span).bytes().all(|byte| byte.is_ascii_alphanumeric());
                    let is_product = || is_glued && self.next_in_line(self.cell_of(span)).is_some();
                    if !is_letters || currency.is_some() && !is_product() && !self.is_in_name(mark) {
                        amounts.push(MarkedAmount { span, value, mark, currency });
                    }
                }
            }
            amounts
        })
    }

    /// The "BHD" of "SDN BHD" is a legal form.
    pub fn is_in_name(&self, code: Span) -> bool {
        self.phrases(LegalForms).is_all_of(self.slice(code)) && self.company_around(code).is_some()
    }
}
