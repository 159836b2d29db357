//! Units, and the unit that a field's name asks for.

use std::sync::LazyLock;

use fieldwright_core::words::fold_name;
use fieldwright_core::{Field, FieldType};
use rust_decimal::Decimal;

use crate::lexicon::{Table, lines};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Seconds,
    Months,
    Grams,
    Metres,
    Litres,
}

impl Measure {
    pub(crate) fn is_time(self) -> bool {
        matches!(self, Self::Seconds | Self::Months)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unit {
    pub(crate) measure: Measure,
    /// Its size in the measure's base unit.
    pub(crate) size: Decimal,
}

#[derive(Default)]
struct Entry {
    /// `m` is both minutes and metres.
    units: Vec<Unit>,
    in_names: bool,
    ends_names: bool,
    is_per: bool,
    is_filler: bool,
}

static UNITS: LazyLock<Table<Entry>> = LazyLock::new(|| {
    let measures = [
        ("seconds", Measure::Seconds),
        ("months", Measure::Months),
        ("grams", Measure::Grams),
        ("metres", Measure::Metres),
        ("litres", Measure::Litres),
    ];
    let mut table = Table::<Entry>::default();
    for (key, words) in lines(include_str!("../data/units.txt")) {
        let unit = key.split_once(' ').and_then(|(name, size)| {
            let (_, measure) = measures.into_iter().find(|(known, _)| *known == name)?;
            Some(Unit { measure, size: size.parse().ok()? })
        });
        for word in words {
            let entry = table.entry(word);
            entry.units.extend(unit);
            entry.in_names |= key == "in names";
            entry.ends_names |= key == "ending names";
            entry.is_per |= key == "per";
            entry.is_filler |= key == "filler";
        }
    }
    table
});

/// The units that a word can mean.
pub(crate) fn named(word: &str) -> &'static [Unit] {
    UNITS.get(word).map_or(&[], |entry| &entry.units)
}

pub(crate) fn is_unit(word: &str) -> bool {
    word.len() > 1 && !named(word).is_empty()
}

pub(crate) fn is_filler(word: &str) -> bool {
    UNITS.get(word).is_some_and(|entry| entry.is_filler)
}

/// Whether a word is a unit of time, and no mere letter.
pub fn is_time_unit(word: &str) -> bool {
    word.len() > 2 && named(word).iter().any(|unit| unit.measure.is_time())
}

/// Whether a field is a number of days, months or another unit of time.
pub fn counts_time(field: &Field) -> bool {
    matches!(field.kind, FieldType::Integer | FieldType::Decimal)
        && of_field(field).is_some_and(|unit| unit.measure.is_time())
}

/// The spellings of each unit, with the base unit of what it measures.
pub(crate) fn unit_spellings() -> impl Iterator<Item = (&'static str, impl Iterator<Item = &'static str>)> {
    lines(include_str!("../data/units.txt")).filter_map(|(key, words)| {
        let (base, _) = key.split_once(' ').filter(|(_, size)| size.parse::<Decimal>().is_ok())?;
        Some((if base == "months" { "seconds" } else { base }, words))
    })
}

/// The words that give a field its unit wherever they stand in its name.
pub fn units_in_names() -> impl Iterator<Item = &'static str> {
    lines(include_str!("../data/units.txt"))
        .filter(|(key, _)| *key == "in names")
        .flat_map(|(_, words)| words)
}

/// Whether the last word of a number's name is its unit: `duration_sec`.
pub fn ends_in_unit(field: &Field) -> bool {
    let last = fold_name(&field.name).rsplit(' ').next().and_then(|word| named(word).last().copied());
    field.kind.is_numeric() && last.is_some() && last == in_name(field)
}

/// The unit that a field's name asks for, else the one after "in" in its description.
pub(crate) fn of_field(field: &Field) -> Option<Unit> {
    in_name(field).or_else(|| {
        let entry = UNITS.get(described_unit(field)?.split([' ', '.']).next()?)?;
        entry.units.last().copied().filter(|_| entry.in_names)
    })
}

/// The words by which a description may name a unit: "square metres" of "Area in square metres, rounded".
pub fn described_unit(field: &Field) -> Option<&str> {
    field.description.as_deref()?.rsplit_once(" in ")?.1.split([',', ';', '(', ')']).next().map(str::trim)
}

/// `wait_minutes`, `weightKg`, `days_overdue`.
fn in_name(field: &Field) -> Option<Unit> {
    let name = fold_name(&field.name);
    let count = name.split(' ').count();
    let entries = name.split(' ').map(|word| UNITS.get(word)).enumerate();
    let own = entries.take_while(|(_, entry)| !entry.is_some_and(|entry| entry.is_per));
    let names_unit =
        |index, entry: &Entry| entry.in_names || (entry.ends_names && index > 0 && index + 1 == count);
    own.filter_map(|(index, entry)| entry.filter(|entry| names_unit(index, entry)))
        .last()?
        .units
        .last()
        .copied()
}
