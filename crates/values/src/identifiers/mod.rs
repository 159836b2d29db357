//! Text with a shape of its own: addresses on the network, telephone numbers, and numbers with check digits.

mod accounts;
mod contact;
mod registered;
mod vat;

use fieldwright_core::vocabulary::Shape;

use crate::Found;
pub use contact::is_host;

/// Whether a text holds a value of a shape, such as a link or a telephone number.
pub fn holds_shape(text: &str, shape: Shape) -> bool {
    !find(text, shape).is_empty()
}

pub(crate) fn find(text: &str, shape: Shape) -> Vec<Found> {
    match shape {
        Shape::Email => contact::emails(text),
        Shape::Url => contact::urls(text),
        Shape::Phone => contact::phones(text),
        Shape::Iban => accounts::ibans(text),
        Shape::Gtin => accounts::gtins(text),
        Shape::Isin => registered::isins(text),
        Shape::Isbn => registered::isbns(text),
        Shape::Bic => registered::bics(text),
        Shape::VatNumber => vat::numbers(text),
        _ => Vec::new(),
    }
}
