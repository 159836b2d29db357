//! The names of states and countries.

use fieldwright_core::Value;

use super::names_in_sentences::name_at;
use crate::sentences::classes::*;
use crate::sentences::{Prose, Stated};

/// The state or country whose name starts at a word: a known one, or any name after "Republic of".
pub fn region_at(prose: &Prose, at: usize) -> Option<Stated> {
    if let Some((end, name)) = prose.classes.regions.longest(&prose.words, at..prose.len()) {
        return Some(prose.stated(prose.bytes(&(at..end)), Value::Text(name.clone()).into()));
    }
    let is_named = prose.follows(at, REGION_KIND) && !prose.is(at, REGION_KIND.or(FUNCTION));
    Some(is_named.then(|| name_at(prose, at))??.stated(prose))
}
