//! A learnt contract of version 1 opens whole, and its lessons keep their meaning.

use fieldwright::{Contract, Extractor};

use crate::support::root;

/// What `card.txt` states. It was no example, and no built-in finder knows its words.
const CARD: &str = concat!(
    r#"{"hive":"K31/2","keeper":"Ines van der Meulen","seen_on":"2026-06-04","temper":"restless","fed":true,"#,
    r#""weight_change":-1.35,"pests":["small hive beetle","wasps"],"tags":[418,207,655],"#,
    r#""remark":"Entrance narrowed with a new block cut from larch, as robbing was seen","#,
    r#""frames":[{"position":1,"content":"drone brood","kg":0.85},{"position":2,"content":"empty comb","kg":0.30}]}"#,
);

fn data(contract: &str, document: &str) -> String {
    let folder = root().join("fixtures/released/learnt-1");
    let contract = Contract::from_path(folder.join(contract)).unwrap();
    assert_eq!(contract.warnings().count(), 0);
    Extractor::new(contract).unwrap().extract(&std::fs::read(folder.join(document)).unwrap()).data_json()
}

#[test]
fn stored_lessons_of_each_type_find_what_they_found() {
    assert_eq!(data("learnt.yaml", "card.txt"), CARD);
}

#[test]
fn stored_layouts_still_overrule_a_guess_or_uphold_it() {
    assert_eq!(data("two-layouts.yaml", "ticket.txt"), r#"{"grower":"Ines van der Meulen","total":430.00}"#);
    assert_eq!(data("two-layouts.yaml", "cafe.txt"), r#"{"total":12.75}"#);
}
