//! The built-in vocabulary and contracts.

use std::sync::{Arc, LazyLock};

use fieldwright_core::vocabulary::Vocabulary;

/// The built-in contracts by name.
pub(crate) const CONTRACTS: &[(&str, &str)] = &[
    ("article", include_str!("../data/contracts/article.yaml")),
    ("cited-answer", include_str!("../data/contracts/cited-answer.yaml")),
    ("coach-canvas", include_str!("../data/contracts/coach-canvas.yaml")),
    ("coach-intake", include_str!("../data/contracts/coach-intake.yaml")),
    ("invoice", include_str!("../data/contracts/invoice.yaml")),
    ("product", include_str!("../data/contracts/product.yaml")),
    ("receipt", include_str!("../data/contracts/receipt.yaml")),
    ("reminder", include_str!("../data/contracts/reminder.yaml")),
    ("routine-plan", include_str!("../data/contracts/routine-plan.yaml")),
];

const VOCABULARY_FILES: &[&str] = &[
    include_str!("../data/vocabulary/grammar.yaml"),
    include_str!("../data/vocabulary/names.yaml"),
    include_str!("../data/vocabulary/labels.yaml"),
    include_str!("../data/vocabulary/synonyms.yaml"),
    include_str!("../data/vocabulary/parties.yaml"),
    include_str!("../data/vocabulary/commerce.yaml"),
    include_str!("../data/vocabulary/web.yaml"),
    include_str!("../data/vocabulary/agreements.yaml"),
];

/// The built-in vocabulary, read once.
pub(crate) fn vocabulary() -> Arc<Vocabulary> {
    static VOCABULARY: LazyLock<Arc<Vocabulary>> = LazyLock::new(|| {
        let mut vocabulary = Vocabulary::default();
        for file in VOCABULARY_FILES {
            fieldwright_contract::vocabulary::extend(&mut vocabulary, file)
                .expect("every test that loads a contract reads the built-in vocabulary");
        }
        Arc::new(vocabulary)
    });
    Arc::clone(&VOCABULARY)
}
