//! One reading of a document, which every finder shares.
//!
//! It knows the vocabulary and the locale, and names no concept. Each layer is a type that stands on the
//! one before it and imports none that comes after: [`layout`], [`captions`], [`sentences`], [`mentions`],
//! [`pairs`], [`tables`], [`records`].
//! A layer is worked out only when it is asked for, so a contract of regexes pays for none.

pub mod captions;
pub mod facts;
pub mod layout;
pub mod mentions;
pub mod pairs;
pub mod prelude;
pub mod records;
pub mod sentences;
pub mod tables;

/// Lets a layer answer all that the one below it does, which it holds in a member.
#[macro_export]
macro_rules! stands_on {
    ($layer:ident.$member:tt: $below:ident) => {
        impl<'a> std::ops::Deref for $layer<'a> {
            type Target = $below<'a>;

            fn deref(&self) -> &$below<'a> {
                &self.$member
            }
        }
    };
}
