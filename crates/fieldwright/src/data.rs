//! The built-in vocabulary and contracts.

use std::sync::{Arc, LazyLock};

use fieldwright_core::vocabulary::{List, Vocabulary};

/// The SHA-256 of the built-in contracts, vocabulary and weights.
pub(crate) static HASH: LazyLock<String> = LazyLock::new(|| {
    fieldwright_core::hash::sha256(
        [env!("BUILTINS_SHA256"), fieldwright_runtime::WEIGHTS_SHA256].concat().as_bytes(),
    )
});

/// The built-in contracts by name.
pub(crate) const CONTRACTS: &[(&str, &str)] = &[
    ("article", include_str!("../data/contracts/article.yaml")),
    ("bank-statement", include_str!("../data/contracts/bank-statement.yaml")),
    ("bill", include_str!("../data/contracts/bill.yaml")),
    ("cited-answer", include_str!("../data/contracts/cited-answer.yaml")),
    ("coach-canvas", include_str!("../data/contracts/coach-canvas.yaml")),
    ("coach-intake", include_str!("../data/contracts/coach-intake.yaml")),
    ("invoice", include_str!("../data/contracts/invoice.yaml")),
    ("product", include_str!("../data/contracts/product.yaml")),
    ("receipt", include_str!("../data/contracts/receipt.yaml")),
    ("reminder", include_str!("../data/contracts/reminder.yaml")),
    ("routine-plan", include_str!("../data/contracts/routine-plan.yaml")),
];

/// Each file of `data/vocabulary` as written, and as the JSON that `build.rs` makes of it.
macro_rules! vocabulary_files {
    ($($name:literal),+) => {
        const VOCABULARY_JSON: &[&str] = &[$(include_str!(concat!(env!("OUT_DIR"), "/", $name, ".json"))),+];
        #[cfg(test)]
        const VOCABULARY_YAML: &[&str] = &[$(include_str!(concat!("../data/vocabulary/", $name, ".yaml"))),+];
    };
}

vocabulary_files!(
    "grammar",
    "names",
    "labels",
    "synonyms",
    "parties",
    "commerce",
    "accounts",
    "web",
    "agreements",
    "kinds"
);

/// What the files add to: the units that values convert.
fn of_units() -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    let units = vocabulary.lists.entry(List::UnitWords).or_default();
    fieldwright_values::units_in_names().for_each(|unit| units.push(unit));
    vocabulary
}

/// The built-in vocabulary, read once.
pub(crate) fn vocabulary() -> Arc<Vocabulary> {
    static VOCABULARY: LazyLock<Arc<Vocabulary>> = LazyLock::new(|| {
        let mut vocabulary = of_units();
        for file in VOCABULARY_JSON {
            fieldwright_contract::vocabulary::extend_from_json(&mut vocabulary, file)
                .expect("every test that loads a contract reads the built-in vocabulary");
        }
        Arc::new(vocabulary)
    });
    Arc::clone(&VOCABULARY)
}

#[test]
fn the_built_vocabulary_is_the_one_written() {
    let mut written = of_units();
    for file in VOCABULARY_YAML {
        assert_eq!(fieldwright_contract::vocabulary::extend(&mut written, file).unwrap(), [""; 0]);
    }
    assert!(written == *vocabulary());
    for (list, name) in fieldwright_core::vocabulary::List::ALL {
        assert!(!written.list(*list).is_empty(), "`{name}` is declared, and no file has it");
    }
}
