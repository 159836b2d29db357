//! Optional content: which layers a viewer shows when it opens the file (ISO 32000-1, 8.11).

use hayro_syntax::object::{Array, Dict, Name, Object, ObjectIdentifier};
use rustc_hash::FxHashMap;

/// No more terms of a visibility expression are looked at, since it may refer to itself.
const MOST_TERMS: u32 = 256;

pub(super) struct Layers {
    /// The state of each layer that the default configuration names.
    states: FxHashMap<ObjectIdentifier, bool>,
    others_are_on: bool,
}

impl Layers {
    pub fn new(catalog: &Dict) -> Self {
        let setup =
            catalog.get::<Dict>("OCProperties").and_then(|it| it.get::<Dict>("D")).unwrap_or_default();
        let mut states = FxHashMap::default();
        for (key, is_on) in [("ON", true), ("OFF", false)] {
            states.extend(dicts(&setup, key).iter().filter_map(Dict::obj_id).map(|id| (id, is_on)));
        }
        // A layer may be meant only for print, as watermarks are.
        let on_view = dicts(&setup, "AS").into_iter().filter(|usage| is_named(usage, "Event", "View"));
        for layer in on_view.flat_map(|usage| dicts(&usage, "OCGs")) {
            let view = layer.get::<Dict>("Usage").and_then(|usage| usage.get::<Dict>("View"));
            let state = view.and_then(|view| view.get::<Name>("ViewState"));
            states.extend(layer.obj_id().zip(state.map(|state| state.as_str() != "OFF")));
        }
        Self { states, others_are_on: !is_named(&setup, "BaseState", "OFF") }
    }

    /// Whether what belongs to this layer, or to this rule over layers, is hidden.
    pub fn hides(&self, owner: Option<&Dict>) -> bool {
        let Some(owner) = owner else { return false };
        if !is_named(owner, "Type", "OCMD") {
            return !self.is_on(owner);
        }
        let mut terms = MOST_TERMS;
        if let Some(is_shown) = owner.get("VE").and_then(|term| self.holds(term, &mut terms)) {
            return !is_shown;
        }
        let states: Vec<bool> = dicts(owner, "OCGs").iter().map(|layer| self.is_on(layer)).collect();
        let is_shown = match owner.get::<Name>("P").as_ref().map(Name::as_str) {
            Some("AllOn") => !states.contains(&false),
            Some("AnyOff") => states.contains(&false),
            Some("AllOff") => !states.contains(&true),
            _ => states.contains(&true),
        };
        !is_shown && !states.is_empty()
    }

    fn is_on(&self, layer: &Dict) -> bool {
        layer.obj_id().and_then(|id| self.states.get(&id)).copied().unwrap_or(self.others_are_on)
    }

    fn holds(&self, term: Object, terms_left: &mut u32) -> Option<bool> {
        *terms_left = terms_left.checked_sub(1)?;
        let Object::Array(items) = term else { return Some(self.is_on(&term.into_dict()?)) };
        let mut items = items.iter::<Object>();
        let operator = items.next()?.into_name()?;
        let values: Vec<bool> = items.map(|term| self.holds(term, terms_left)).collect::<Option<_>>()?;
        match operator.as_str() {
            "And" => Some(!values.contains(&false)),
            "Or" => Some(values.contains(&true)),
            "Not" => Some(!*values.first()?),
            _ => None,
        }
    }
}

fn is_named(dict: &Dict, key: &str, name: &str) -> bool {
    dict.get::<Name>(key).is_some_and(|found| found.as_str() == name)
}

/// The dictionaries under a key, be it one or a list. A list may hold nulls where entries were deleted.
pub(super) fn dicts<'a>(owner: &Dict<'a>, key: &str) -> Vec<Dict<'a>> {
    match owner.get::<Array>(key) {
        Some(list) => list.iter::<Object>().filter_map(Object::into_dict).collect(),
        None => owner.get::<Dict>(key).into_iter().collect(),
    }
}
