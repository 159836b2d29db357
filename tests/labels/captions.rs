//! Which words make a label.

use crate::{check, check_each};

#[test]
fn the_longest_label_wins() {
    check(
        "date: date, invoice_date: date, due_date: date",
        "Invoice date: 2026-02-03\nDue date: 2026-03-05\nDate: 2026-02-09\n",
        &[("date", "2026-02-09"), ("invoice_date", "2026-02-03"), ("due_date", "2026-03-05")],
    );
    check_each(
        "total: decimal",
        &[
            ("Subtotal: 40.00\nTotal: 48.00\n", "48.00"),
            ("Sub total: 40.00\nShipped today\nby road\nin one box\n", "-"),
            ("Total tax: 8.00\nTax total: 8.00\nTotal qty: 3\nTotal savings: 2.00\n", "-"),
            ("Total excl. VAT   40.00\nTotal incl. VAT   48.00\n", "48.00"),
            ("Total (VAT included)   48.00\n", "48.00"),
            ("Total (3 items): $45.10\n", "45.10"),
        ],
    );
}

#[test]
fn case_spacing_accents_and_short_forms_do_not_matter() {
    check_each(
        "invoice_number: string",
        &[
            ("INVOICE NO.: A-204\n", "A-204"),
            ("Inv #A-204\n", "A-204"),
            ("Invoice A-204\n", "A-204"),
            ("**Invoice number:** A-204\n", "A-204"),
            ("Rechnungs-Nr.   2026/117\n", "2026/117"),
            ("Teilrechnung Nr. 5531 vom 03.02.2026\n", "5531"),
            ("Facture n°88213 du 2 mars 2026\n", "88213"),
            ("Nº de factura: F-31\n", "F-31"),
            ("Numero fattura: 12/B\n", "12/B"),
            ("Factuurnummer: 26004\n", "26004"),
            ("Número da fatura: FT 2026/9\n", "FT 2026/9"),
            ("Invoice date: 2026-02-03\n", "-"),
            ("Invoice 2026-02-03\n", "-"),
            ("Write to invoice@ferrow.example\n", "-"),
        ],
    );
}

#[test]
fn a_label_that_ends_in_another_noun_is_another_label() {
    check_each(
        "carrier: string",
        &[
            ("Carrier code: WX\nCarrier: Wexcombe Couriers\n", "Wexcombe Couriers"),
            ("Carrier name: Wexcombe Couriers\n", "Wexcombe Couriers"),
            ("Carrier code: WX\nCarrier ref: 5521\n", "-"),
        ],
    );
}

#[test]
fn an_unknown_field_works_from_its_name_title_description_or_labels() {
    let text = "Kennel booking\nGuest weight: 14.5\nRun no.: K7\nBreed: Lurcher\nVaccinated: yes\n";
    check(
        "run_number: string, breed: string, vaccinated: boolean",
        text,
        &[("run_number", "K7"), ("breed", "Lurcher"), ("vaccinated", "true")],
    );
    check("w: {type: decimal, title: Guest weight}", text, &[("w", "14.5")]);
    check("kind: {type: string, description: The breed of the dog}", text, &[("kind", "Lurcher")]);
    check("kind: {type: string, labels: [Breed]}", text, &[("kind", "Lurcher")]);
    check("colour: string", text, &[("colour", "(not_found)")]);
}

#[test]
fn a_description_can_name_a_second_choice() {
    check_each(
        "reference_code: {type: string, description: 'Claim number, otherwise the policy or quote number'}",
        &[
            ("Policy number: P-100\nClaim number: C-7781\n", "C-7781"),
            ("Policy number: P-100\n", "P-100"),
            ("Quote no. Q-55\n", "Q-55"),
        ],
    );
}

#[test]
fn a_range_fills_a_start_and_an_end() {
    let fields = "rental_start_date: date, rental_end_date: date";
    for text in [
        "Rental period: 2026-05-01 to 2026-05-09\n",
        "Billing period   2026-04-01 - 2026-04-30\nRental dates   2026-05-01 - 2026-05-09\n",
        "Start date    End date\n2026-05-01    2026-05-09\n",
    ] {
        check(fields, text, &[("rental_start_date", "2026-05-01"), ("rental_end_date", "2026-05-09")]);
    }
    check(fields, "Date: 2026-05-01\nClerk: Ada\n", &[("rental_start_date", "-"), ("rental_end_date", "-")]);
}

#[test]
fn a_value_with_no_label_is_taken_only_where_nothing_else_claims_it() {
    check_each(
        "date: date",
        &[
            ("We met on 4 March 2026 at the yard.", "2026-03-04"),
            ("Either 4 March 2026 or 9 March 2026 suits us.", "(ambiguous)"),
            ("4 March 2026 suits us, as does 9 March 2026.", "(conflict)"),
            ("Corner Stores\nTea   2.10\nTotal   2.10\n2026-03-04 14:02   T2\n", "2026-03-04"),
            ("Corner Stores\nTea   2.10\nTotal   2.10\nDue date: 2026-03-04\n", "-"),
        ],
    );
    check("due_date: date, total: decimal", "Thanks for your order of 4 March 2026.", &[("due_date", "-")]);
}

#[test]
fn a_short_cue_counts_only_after_the_documents_name() {
    let text = "Version 2.1 vom 24.03.2020\nRechnung Nr. R-31 vom 03.10.2026\nBestellung B-9 vom 01.09.2026\nSumme 5,00 €\n";
    check("issue_date: date", text, &[("issue_date", "2026-10-03")]);
}

#[test]
fn markup_in_a_text_file_is_not_taken_into_a_code() {
    let artifact = crate::support::extract(
        "fields: {invoice_number: string}",
        "Sent today.\nInvoice number: <b>X-1</b>\n",
    );
    assert!(crate::support::value(&artifact, "invoice_number").is_none_or(|code| code == "X-1"));
}
