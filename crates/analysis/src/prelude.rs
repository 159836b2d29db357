//! The shared types, the lists and roles of the vocabulary, and the questions about text, which nearly every file uses.

pub use std::cmp::Reverse;
pub use std::iter::successors;
pub use std::ops::Range;
pub use std::rc::Rc;

pub use fieldwright_core::document::{KeyOrigin, KeySet, Node, NodeValue, Place, Rect, Region, Role};
pub use fieldwright_core::vocabulary::{ConceptRole::*, List::*, *};
pub use fieldwright_core::words::{ShortForms, Synonyms, *};
pub use fieldwright_core::{Candidate, Context, Contract, Document, Fact, Field, FieldId, FieldType};
pub use fieldwright_core::{InputKind, InputProfile, Reading, Source, Span, Value};
pub use fieldwright_values::{Reader, Token, TokenKind, Units, joins_range};
pub use rust_decimal::Decimal;
pub use rustc_hash::{FxHashMap, FxHashSet};
