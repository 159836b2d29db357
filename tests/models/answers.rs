//! A model proposes and the engine decides.

use crate::mock::{Mock, answer};
use crate::support::evidence;
use crate::{ask, outcome};

const LETTER: &str = "\
Invoice date: 4 March 2025
Order number: PO-4471
Customer: Marlow Tiles
Total (incl. VAT): €1,204.50

Shipped          Carrier
9 March 2025     Wexcombe Couriers

QUILLON Stationery has twelve vans. We hope to call on 18 March 2025, or else on 03/04/2026, and
hold 75.00 against the crates. Pay to GB82 WEST 1234 5698 7654 32 if all is well.
";

/// Asks only the model about `field`, beside some fields whose labels the letter prints.
fn judged(field: &str, answer: &str) -> fieldwright::Artifact {
    let (name, keys) = field.split_once(": ").unwrap();
    let contract = format!(
        "fields: {{order_number: string, customer: string, total: money, shipped: date, carrier: string,
          {name}: {{type: {keys}, resolve: [local_inference]}}}}"
    );
    ask(&contract, &format!("- {{name: m, api: stub, where: local, answers: {{{name}: {answer}}}}}"), LETTER)
}

#[test]
fn answers_are_read_validated_and_grounded() {
    let mut failures = Vec::new();
    for (field, answer, want) in [
        ("visit: date", "'2025-03-18'", "2025-03-18"),
        (
            "visit: date",
            "'2025-03-19'",
            "(ungrounded) the answer of `m` is rejected: \"2025-03-19\" does not stand",
        ),
        ("visit: date", "soon", "(invalid)"),
        ("visit: date", "'2026-04-03'", "(ambiguous)"),
        ("held: money", "'75 USD'", "75.00"),
        ("held: decimal, max: 50", "75", "(invalid)"),
        ("held: integer", "4471", "(ungrounded)"),
        ("vans: integer", "12", "12"),
        ("firm: string", "Quillon stationery", "QUILLON Stationery"),
        ("firm: string", "Quill", "(ungrounded)"),
        ("firm: string", "Customer", "(ungrounded) the answer of `m` is rejected: \"Customer\" is a label"),
        ("firm: string", "''", "(not_found)"),
        ("account: string, format: iban", "GB82WEST12345698765432", "GB82WEST12345698765432"),
        ("stops: list, items: date", "['2025-03-18', '2025-03-20']", "(ungrounded)"),
        // Present, but another field's: beside its label, under it, or a concept that the contract leaves out.
        (
            "firm: string",
            "Marlow Tiles",
            "(ungrounded) the answer of `m` is rejected: \"Marlow Tiles\" stands under another field's label, `customer`",
        ),
        ("firm: string", "Wexcombe Couriers", "(ungrounded)"),
        ("held: decimal", "1204.5", "(ungrounded)"),
        ("visit: date", "'2025-03-09'", "(ungrounded)"),
        ("due_date: date", "'2025-03-04'", "(ungrounded)"),
        ("invoice_date: date", "'2025-03-04'", "2025-03-04"),
        ("currency: string", "EUR", "EUR"),
        // Judgements
        ("tone: enum, values: [warm, cold]", "warm", "warm"),
        ("tone: enum, values: [warm, cold]", "tepid", "(invalid)"),
        ("urgent: boolean", "false", "false"),
        ("gist: string, grounded: false", "A bill for tiles", "A bill for tiles"),
        ("topics: list, items: string, grounded: false", "[billing]", "[billing]"),
    ] {
        let got = outcome(&judged(field, answer), field.split(':').next().unwrap());
        if !got.starts_with(want) {
            failures.push(format!("{field} = {answer}: {got}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_shortened_label_or_a_header_claims_its_value() {
    let contract =
        "fields: {batch_number: string, weight: decimal, bay: {type: string, resolve: [local_inference]}}";
    for text in [
        "Batch Nbr: 4711\nPacked on Monday\n",
        "The batch number is 4711 and it left today.\n",
        "Item     Batch no.   Weight\nTiles    4690        12.5\nGrout    4711        3.0\n",
    ] {
        let artifact = ask(contract, "- {name: m, api: stub, where: local, answers: {bay: '4711'}}", text);
        assert!(outcome(&artifact, "bay").contains("another field's label"), "{text}");
    }
}

#[test]
fn a_label_that_only_holds_the_fields_own_is_anothers() {
    let (contract, models) =
        ("fields: {total: decimal}", "- {name: m, api: stub, where: local, answers: {total: 100}}");
    for label in ["Total excluding tax", "Discount total", "Shipping total"] {
        let text = format!("Order 7\nPacked on Monday\nBy hand\n{label}: 100.00\n");
        assert!(outcome(&ask(contract, models, &text), "total").starts_with("(ungrounded)"), "{label}");
    }
}

#[test]
fn evidence_is_the_documents_words_or_says_that_there_are_none() {
    assert_eq!(
        evidence(&judged("visit: date", "'2025-03-18'"), "visit").text.as_deref(),
        Some("18 March 2025")
    );
    let judgement = judged("urgent: boolean", "false");
    assert_eq!(
        evidence(&judgement, "urgent").from.as_deref(),
        Some("the judgement of model `m`, not grounded")
    );
}

#[test]
fn a_judgement_settles_words_that_the_free_tiers_cannot_read() {
    let models = "- {name: m, api: stub, where: local, answers: {status: open}}";
    let artifact = ask("fields: {status: {values: [open, paid]}}", models, r#"{"status": "awaiting funds"}"#);
    assert_eq!(outcome(&artifact, "status"), "open");
}

#[test]
fn each_item_of_a_list_gets_its_own_place() {
    let contract = "fields: {pets: {type: list, fields: {called: string, age: integer}}}";
    let models = "- {name: m, api: stub, where: local, answers: {pets: [{called: Pip, age: 3}, {called: Moss, age: 3}]}}";
    let artifact = ask(contract, models, "Pip turned 3 in May.\nMoss will be 3 in June.\n");
    assert_eq!(["pets[0].age", "pets[1].age"].map(|path| evidence(&artifact, path).line), [Some(1), Some(2)]);
}

#[test]
fn a_model_does_not_choose_between_two_bills_in_one_file() {
    let bill =
        |number: &str, total: &str| format!("Invoice\nInvoice number: {number}\nTotal: {total} EUR\n\n");
    let models = "- {name: m, api: stub, where: local, answers: {invoice_number: A-1, total: 80}}";
    let artifact = ask(
        "fields: {invoice_number: string, total: decimal}",
        models,
        &(bill("A-1", "50.00") + &bill("A-2", "80.00")),
    );
    assert_eq!(artifact.data_json(), "{}");
}

#[test]
fn a_long_document_sends_the_passages_that_matter_within_the_size() {
    let filler = "The parties will go on as they have done, in good faith and with due care.\n".repeat(2000);
    let text = format!(
        "Charter of the Alder Rowing Club\n{filler}Any quarrel goes to an arbitrator, and Ada Quill has agreed to act.\n{filler}"
    );
    let mock = Mock::start([answer("openai", r#"{"umpire": "Ada Quill"}"#)]);
    let contract = "fields: {umpire: {type: string, description: The arbitrator of quarrels, resolve: [local_inference]}}";
    let artifact = ask(contract, &mock.entry("m", "openai", "max_document_bytes: 3000"), &text);
    assert_eq!(outcome(&artifact, "umpire"), "Ada Quill");
    let request = &mock.received()[0];
    let sent = request.prompt().split("document>").nth(1).unwrap();
    assert!(
        sent.len() <= 3000 && sent.contains("Alder Rowing Club") && sent.contains("Ada Quill has agreed"),
        "{sent}"
    );
}
