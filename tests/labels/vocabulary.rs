//! The vocabulary is data that a contract can extend.

use fieldwright::Contract;

use crate::support::{Folder, extract, shown};

#[test]
fn a_contract_adds_labels_to_a_concept() {
    let text = "Kassakuitti\nKahvi   3,20\nYhteensä   3,20\nKiitos\n";
    assert_eq!(shown(&extract("fields: {total: decimal}", text), "total"), "(not_found)");
    let contract = "vocabulary: {concepts: {total: {usual: {fi: yhteensä}}}}\nfields: {total: decimal}";
    assert_eq!(shown(&extract(contract, text), "total"), "3.20");
}

#[test]
fn a_vocabulary_file_adds_a_concept() {
    let folder = Folder::with(&[
        (
            "words.yaml",
            "concepts:\n  excess:\n    names: deductible\n    usual: excess, selbstbeteiligung, franchise\n",
        ),
        (
            "policy.yaml",
            "vocabulary: words.yaml\nfields: {deductible: decimal, own_share: {type: decimal, concept: excess}}",
        ),
        ("policy.txt", "Prämie: 310,00 €\nSelbstbeteiligung: 150,00 €\n"),
    ]);
    let run = folder.run(&["extract", "--contract", "policy.yaml", "--format", "data", "policy.txt"]);
    assert_eq!(run.stdout, "{\"deductible\":150.00,\"own_share\":150.00}\n", "{}", run.stderr);
}

#[test]
fn a_wrong_concept_or_key_is_an_error() {
    let error = |contract| Contract::parse(contract).unwrap_err().to_string();
    assert!(
        error("fields: {sum: {type: decimal, concept: totl}}")
            .contains("unknown concept `totl`; did you mean `total`?")
    );
    assert!(
        error("vocabulary: {concepts: {total: {lables: summa}}}\nfields: {total: decimal}")
            .contains("lables")
    );
}

#[test]
fn an_unknown_list_is_a_warning() {
    let contract =
        Contract::parse("vocabulary: {lists: {legal_form: oyj}}\nfields: {seller: string}").unwrap();
    let warnings: Vec<_> = contract.warnings().collect();
    assert_eq!(
        warnings,
        ["the vocabulary's list `legal_form` is unknown, and has no effect; did you mean `legal_forms`?"]
    );
}

#[test]
fn a_list_keeps_its_first_name() {
    let text = "Kassakuitti\nGrand ttal   3.20\nKiitos\n";
    assert_eq!(shown(&extract("fields: {total: decimal}", text), "total"), "(not_found)");
    let contract = "vocabulary: {lists: {abbreviations: total=ttal}}\nfields: {total: decimal}";
    assert_eq!(Contract::parse(contract).unwrap().warnings().count(), 0);
    assert_eq!(shown(&extract(contract, text), "total"), "3.20");
}
