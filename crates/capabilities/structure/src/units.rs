//! A unit that data states apart from its number: `<weight unit="g">`, `{"value": 500, "unit": "g"}`.

use std::sync::LazyLock;

use fieldwright_core::document::Node;
use fieldwright_core::json::exact_decimal;
use fieldwright_core::words::squeeze;
use fieldwright_core::{Field, FieldType, Reading};
use fieldwright_values::Reader;
use rustc_hash::FxHashMap;

use crate::nodes::{self, items, members};

static UNIT_KEYS: LazyLock<Vec<String>> = LazyLock::new(|| list("unit_keys").map(squeeze).collect());

fn list(name: &str) -> impl Iterator<Item = &'static str> {
    let mut lists = include_str!("../data/units.txt").lines().filter_map(|line| line.split_once(" = "));
    lists.find(|(known, _)| *known == name).into_iter().flat_map(|(_, words)| words.split(", "))
}

/// The numbers of a tree that have a unit beside them.
pub(crate) struct Units<'a>(FxHashMap<*const Node, Stated<'a>>);

pub(crate) struct Stated<'a> {
    key: &'a str,
    number: &'a str,
    unit: &'a str,
    /// A record's bare `unit` may be that of another of its numbers.
    is_own: bool,
}

impl<'a> Units<'a> {
    pub(crate) fn new(root: &'a Node) -> Self {
        let mut units = Self(FxHashMap::default());
        let mut open = vec![root];
        while let Some(node) = open.pop() {
            for item in items(node) {
                units.note(members(item));
                open.extend(members(item).iter().map(|(_, member)| member));
            }
        }
        units
    }

    fn note(&mut self, members: &'a [(Box<str>, Node)]) {
        // By the key that each is for: `weight` for `weight_unit`, none for `unit`.
        let mut units: FxHashMap<String, &str> = FxHashMap::default();
        for (key, member) in members {
            let is_word = |text: &&str| !text.is_empty() && !is_number(text);
            let Some(unit) = nodes::text(member).map(str::trim).filter(is_word) else { continue };
            let key = squeeze(key);
            let owners = UNIT_KEYS.iter().filter_map(|ending| key.strip_suffix(ending.as_str()));
            units.extend(owners.map(|owner| (owner.to_owned(), unit)));
        }
        for (key, member) in members.iter().filter(|_| !units.is_empty()) {
            let name = squeeze(key);
            let Some(&unit) = units.get(&name).or(units.get("")) else { continue };
            let is_own = units.contains_key(&name) || list("value_keys").any(|known| known == name);
            for item in items(member) {
                if let Some(number) = nodes::text(item).map(str::trim).filter(|text| is_number(text)) {
                    self.0.insert(item, Stated { key, number, unit, is_own });
                }
            }
        }
    }

    pub(crate) fn of(&self, node: &Node) -> Option<&Stated<'a>> {
        self.0.get(&std::ptr::from_ref(node))
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && !text.contains(char::is_alphabetic) || exact_decimal(text).is_some()
}

impl Stated<'_> {
    /// The number in the field's unit; none if the `bare` reading stands.
    pub(crate) fn read(
        &self,
        reader: &Reader,
        field: &Field,
        is_typed: bool,
        bare: &Reading,
    ) -> Option<Reading> {
        let mut probes = list("probes").map(|probe| reader.read(probe, field));
        if field.kind != FieldType::Duration && probes.next() == probes.next() {
            return None;
        }
        let mut codes = list("codes").filter_map(|pair| pair.split_once(' '));
        let unit =
            codes.find(|(code, _)| code.eq_ignore_ascii_case(self.unit)).map_or(self.unit, |(_, unit)| unit);
        // The reader would pass over the rest of "fl oz" or "g/m2".
        let converts = unit.trim_end_matches('.').chars().all(char::is_alphabetic)
            && reader.read(&format!("0 {unit}"), field).value().is_some();
        if !self.is_own && (!converts || squeeze(self.key) == squeeze(&field.name)) {
            return None;
        }
        if !converts {
            let why = format!(
                "`{} {}` does not convert exactly to the unit of `{}`",
                self.number, self.unit, field.name
            );
            return Some(Reading::Invalid(why));
        }
        // The reader takes a quantity without its sign, so a negative one stands only in the field's own unit.
        if self.number.starts_with(['-', '−', '(']) || self.number.ends_with('-') {
            let is_same = reader.read(&format!("1 {unit}"), field) == reader.read("1", field);
            return (!is_same)
                .then(|| Reading::Invalid(format!("a negative number of `{unit}` is not converted")));
        }
        let number = match exact_decimal(self.number).filter(|_| !is_typed) {
            // A machine's three decimals must not pass for a group of thousands.
            Some(exact) if exact.scale() == 3 => format!("{exact}0"),
            Some(exact) => exact.to_string(),
            None => self.number.to_owned(),
        };
        let reading = reader.read(&format!("{number} {unit}"), field);
        (reading != *bare).then(|| match self.is_own {
            true => reading,
            false => {
                Reading::Invalid(format!("the unit `{}` beside `{}` may be its own", self.unit, self.key))
            }
        })
    }
}

/// The reading of a member of `object`, in the field's unit if the object states another.
pub fn in_stated_unit(
    reader: &Reader,
    field: &Field,
    object: &Node,
    number: &Node,
    bare: Reading,
) -> Reading {
    let mut units = Units(FxHashMap::default());
    units.note(members(object));
    units.of(number).and_then(|stated| stated.read(reader, field, false, &bare)).unwrap_or(bare)
}
