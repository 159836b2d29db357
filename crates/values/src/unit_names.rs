//! The units and scales that words name: those that values convert, and those that only the vocabulary knows.

use fieldwright_core::Contract;
use fieldwright_core::vocabulary::List;
use fieldwright_core::words::PhraseMap;

use crate::units::unit_spellings;

/// The measure of the words for thousands and millions.
pub const SCALE: &str = "scale";

/// What it measures, and which unit it is.
pub type NamedUnit = (String, usize);

/// The units and scales that a contract knows, by the words for them.
#[derive(Default)]
pub struct Units {
    /// "m" is a length and a scale.
    words: PhraseMap<Vec<NamedUnit>>,
    spellings: Vec<Vec<String>>,
    /// How many of those, from the first, no value is converted to.
    unconverted: usize,
}

impl Units {
    /// Those of a contract, read when they are first asked for.
    pub fn of(contract: &Contract) -> &Self {
        contract.compiled.get_or_init(|| {
            let (vocabulary, mut units) = (&contract.vocabulary, Self::default());
            let scales = vocabulary.list(List::Scales).iter().map(|scales| (SCALE, scales));
            for (measure, all) in
                scales.chain(vocabulary.list(List::Measures).iter().map(|it| (it.as_str(), it)))
            {
                all.split(" = ").for_each(|unit| units.add(measure, unit.split(' ')));
            }
            units.unconverted = units.spellings.len();
            for (measure, spellings) in unit_spellings() {
                // In a label, "in" is no inch.
                units.add(measure, spellings.filter(|word| !vocabulary.has(&[List::NeutralWords], word)));
            }
            units
        })
    }

    fn add<'a>(&mut self, measure: &str, spellings: impl Iterator<Item = &'a str>) {
        let spellings: Vec<String> = spellings.map(str::to_owned).collect();
        spellings.iter().for_each(|word| self.words.entry(word).push((measure.into(), self.spellings.len())));
        self.spellings.push(spellings);
    }

    /// What a folded word can be.
    pub fn named(&self, word: &str) -> &[NamedUnit] {
        self.words.get(word).map_or(&[], Vec::as_slice)
    }

    /// Whether a folded word is a unit or a scale.
    pub fn knows(&self, word: &str) -> bool {
        !self.named(word).is_empty()
    }

    /// Whether it means per cent.
    pub fn is_percent(&self, word: &str) -> bool {
        self.spellings("percent").any(|it| it == word)
    }

    /// Whether a folded word is a unit, and cannot be a scale.
    pub fn is_unit(&self, word: &str) -> bool {
        self.named(word).first().is_some_and(|(measure, _)| measure != SCALE)
    }

    /// Whether it is a unit that no value is converted to, so that a value must be written in it: "mb".
    pub fn is_unconverted(&self, word: &str) -> bool {
        self.is_unit(word) && self.named(word).iter().all(|(_, unit)| *unit < self.unconverted)
    }

    /// Whether `written` is a unit, and not the unit `wanted`: "gb" and "mb".
    pub fn differ(&self, written: &str, wanted: &str) -> bool {
        let written = self.named(written);
        !written.is_empty() && !self.named(wanted).iter().any(|unit| written.contains(unit))
    }

    /// "hrs" and "Stunden" for `hours`.
    pub fn spellings(&self, word: &str) -> impl Iterator<Item = &str> {
        self.named(word).last().into_iter().flat_map(|(_, unit)| &self.spellings[*unit]).map(String::as_str)
    }
}
