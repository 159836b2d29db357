//! Labels and values on documents of no particular kind.

use crate::support::{extract, shown};

fn check(cases: &[(&str, &str, &str)]) {
    for (fields, text, want) in cases {
        let first = fields.split(':').next().unwrap();
        assert_eq!(
            shown(&extract(&format!("fields: {{{fields}}}"), text), first),
            *want,
            "{fields} in {text}"
        );
    }
}

fn check_open(cases: &[(&str, &str)]) {
    for (fields, text) in cases {
        let got = shown(&extract(&format!("fields: {{{fields}}}"), text), fields.split(':').next().unwrap());
        assert!(got.starts_with('('), "{fields} in {text} gave {got}");
    }
}

#[test]
fn digits_belong_to_a_label() {
    check(&[
        ("h2_sales: decimal", "H1 sales: 40.00\nH2 sales: 55.00\nH3 sales: 61.00\n", "55.00"),
        ("a: {type: decimal, labels: [CO2]}", "Reading\nNO2: 18\nCO2: 412\n", "412"),
        ("b: {type: string, labels: [Line 2]}", "Line 1: Oak House\nLine 2: Mill Lane\n", "Mill Lane"),
        ("c: {type: decimal, labels: [Box 1]}", "Box 1     5.00\nBox 12    6.00\n", "5.00"),
        ("invoice_number: string", "Invoice No 12 Date: 2026-03-04\n", "12"),
    ]);
    check_open(&[("vitamin_d3: decimal, iron: decimal", "Vitamin D2: 14\nZinc: 9\n")]);
}

#[test]
fn a_value_ends_where_it_ends() {
    check(&[
        ("batch: string", "Batch: 77-A Shelf: north\n", "77-A"),
        ("film: string", "Film: Salt Harbour: The Return\n", "Salt Harbour: The Return"),
        ("course: string", "Course: Marine Science and\n        Policy\n", "Marine Science and Policy"),
        ("firmware: string", "Firmware.............. 4.1b\n", "4.1b"),
        ("runtime: string", "Pump runtime is 3 days, 4 hours\nAll clear\n", "3 days, 4 hours"),
        ("booking_reference: string", "Booking reference: QXTPLM\nSeat: 14C\n", "QXTPLM"),
        ("buyer: string", "Customer: Studio 5400\nTotal: 9.00\n", "Studio 5400"),
        ("bank: string", "Wrenfield Bank plc\n\nMs A Pell\n4 Dock Road\n", "Wrenfield Bank plc"),
    ]);
    check_open(&[
        ("buyer: string", "Invoice 41\n\nBill to\nPortugal\n\nTotal 9.00\n"),
        ("insured_name: string", "Wrenfield Insurance Agency\n200 Main St\n"),
        ("payment_method: string", "Payment method: ____\nThank you for your order\n"),
        ("deposit: decimal, rent: decimal", "Deposit     $ 165 39\n"),
    ]);
}

#[test]
fn registered_codes_are_known_by_their_shape() {
    check(&[
        ("isin: string", "Purchase\n12 Corvid Instruments US0000417206 (A1B2C3)\n", "US0000417206"),
        ("isbn: string", "ISBN: 978-1-23456-789-7 (paperback)\n", "978-1-23456-789-7"),
        ("isbn: string", "ISBN 123456789X Pages 212\n", "123456789X"),
        ("bic: string", "BIC: WRENGBKL IBAN follows\n", "WRENGBKL"),
    ]);
    check_open(&[("isin: string", "Purchase\n12 Corvid Instruments US0000417205\nThank you\nGoodbye\n")]);
}

#[test]
fn a_repeated_label_fills_a_list_and_a_box_answers_its_words() {
    check(&[
        (
            "drivers: {type: list, items: string}",
            "Driver: Ada Quill\nDriver: Bo Marsh\n",
            "[Ada Quill, Bo Marsh]",
        ),
        ("newsletter: boolean, calls: boolean", "Consent\n[x] Newsletter\n[ ] Calls\n", "true"),
        ("calls: boolean, newsletter: boolean", "Consent\n[x] Newsletter\n[ ] Calls\n", "false"),
    ]);
}

#[test]
fn fields_check_each_other() {
    check(&[
        ("tax: decimal", "Service   200.00\nVAT 20% on 200.00   40.00\n", "40.00"),
        ("total: decimal", "Fee total   3.00\nZu Ihren Lasten Konto 4471   1.203,00 EUR\n", "1203.00"),
        ("paid: {type: decimal, description: Amount paid without a sign}", "Paid: -18.40\n", "18.40"),
        (
            "opening_stock: {type: integer, description: Stock at the start}, closing_stock: {type: integer, description: Stock at the end}",
            "Ending stock: 4\nBeginning stock: 9\nStock: 6\n",
            "9",
        ),
    ]);
    check_open(&[(
        "currency: string, total: decimal",
        "KEDAI CONTOH SDN BHD\nJALAN 4\nTEA   2.00\nTOTAL   2.00\n",
    )]);
}

#[test]
fn the_seller_is_not_the_buyer_whom_the_caller_names() {
    let text = "Millbay Foods Ltd\n4 Dock Road\nLeeds LS1 4AP\n\nInvoice no: 41\nTotal: 9.00\n";
    let extractor = fieldwright::Extractor::new(
        fieldwright::Contract::parse("fields: {seller: string, buyer: string}").unwrap(),
    )
    .unwrap();
    let mut options = fieldwright::Options::default();
    assert_eq!(shown(&extractor.extract_with(text.as_bytes(), &options), "seller"), "Millbay Foods Ltd");
    options.known = vec![("buyer".into(), fieldwright::Json::String("Millbay Foods Ltd".into()))];
    assert_eq!(shown(&extractor.extract_with(text.as_bytes(), &options), "seller"), "(low_confidence)");
}

#[test]
fn values_of_two_records_are_never_mixed() {
    let (fields, first) = ("reading: decimal, site: string", "Sheet number: 7\nSite: North\nCrew: 2\n\n");
    check_open(&[(fields, &format!("{first}Sheet number: 8\nReading: 4.5\n"))]);
    check(&[(fields, &format!("{first}Sheet number: 7\nReading: 4.5\n"), "4.5")]);
}

#[test]
fn a_bill_is_what_it_calls_itself() {
    for (title, want, is_payable) in [
        ("Schlussrechnung", "invoice", true),
        ("Nota di credito", "credit_note", true),
        ("2. Mahnung", "payment_reminder", false),
        ("Factura proforma", "pro_forma", false),
        ("QUOTATION", "quote", false),
        ("Invoice reminder", "payment_reminder", false),
        ("Zahlungserinnerung zur Rechnung", "payment_reminder", false),
    ] {
        let text = format!(
            "Tern Tools Ltd\n\n{title}\nInvoice no: T-41\nDate: 2026-03-04\nTotal: 9.00\n\nA reminder costs 5.00.\n"
        );
        let artifact = extract("extends: bill", &text);
        assert_eq!(shown(&artifact, "document_type"), want, "{title}");
        assert_eq!(artifact.status == fieldwright::Status::Success, is_payable, "{title}");
    }
}

#[test]
fn a_box_does_not_answer_other_words() {
    check_open(&[("smoker: boolean", "☐ Shed required\n"), ("smoker: boolean", "Shed required [x]\n")]);
}

#[test]
fn a_label_ends_a_business_name_before_it() {
    let line = "QUILL & MARSH LIMITED Registered Number 01234567\n\nBalance sheet\n";
    check(&[
        ("company_number: string", line, "01234567"),
        ("company_name: string", line, "QUILL & MARSH LIMITED"),
        ("company_number: string", "Quill Bindery Ltd (Registered number: 01234567)\n", "01234567"),
        ("order_number: string", "Quill Bindery Ltd Order No. A-77\n", "A-77"),
    ]);
}

#[test]
fn a_count_stands_before_its_noun() {
    check(&[
        ("adults: integer, children: integer", "Booking\n3 adults\n2 children\n", "3"),
        (
            "employee_count: integer, name: string",
            "Oak Trust\n9 trustees, 17 employees, 62 volunteers\nLeeds\nEngland\n",
            "17",
        ),
    ]);
}

#[test]
fn a_program_shortens_and_joins_its_words() {
    check(&[
        (
            "creation_date: date, size: string",
            "Size: A4\nCreatedAt: 2026-03-04\nPrinted: 2026-03-09\n",
            "2026-03-04",
        ),
        (
            "calibration_date: date",
            "Cal. date: 2026-03-04\nPrinted: 2026-03-09\nRig: 4\nBay: 2\n",
            "2026-03-04",
        ),
        ("reason: string", "RunState=HELD Reason=NoOvens Rack=4\n", "NoOvens"),
        ("firmware: {type: string, description: Firmware revision}", "Firmware Version: QX04\n", "QX04"),
        ("operator: string", "Owner/operator: Elm Quay Ferries\n", "Elm Quay Ferries"),
        ("user: string", "User/group: wren/bakers\n", "wren"),
        ("callsign: string", "callsign:  MX4QZ\nname:      Wren Pell\n", "MX4QZ"),
    ]);
}

#[test]
fn a_unit_and_one_word_tell_a_measure() {
    let ticket = "Weighbridge\nGROSS  82,460 lb\nTARE   27,180 lb\nNET    55,280 lb\n";
    check(&[("net_weight_lb: decimal", ticket, "55280")]);
    check_open(&[("cargo_weight_lb: decimal", ticket)]);
}

#[test]
fn a_year_is_found_by_the_rest_of_its_name() {
    check(&[("year_built: integer, rooms: integer", "Built: 1931\nRooms: 4\n", "1931")]);
    check_open(&[("tax_year: integer, rooms: integer", "Tax: 120\nRooms: 4\n")]);
}

#[test]
fn a_name_ends_before_its_details() {
    for details in [" <wren@pell.example>", ", 14 Mill Row", " (on leave)", " · second shift"] {
        check(&[("baker_name: string", &format!("Baker: Wren Pell{details}\n"), "Wren Pell")]);
    }
    let parcel = "Ship to:\nAda Quill\n4 Mill Row\nHarbury HB3 1TN\n";
    check(&[("shipping_address: string", parcel, "4 Mill Row, Harbury HB3 1TN")]);
}

#[test]
fn a_list_that_is_not_whole_is_not_given() {
    check_open(&[
        ("days: {type: list, items: date}", "Days: 3 and 4 March 2026\n"),
        ("users: {type: list, items: string}", "Users: 6\n"),
        ("needs: {type: list, items: string}", "Needs: flour  dried yeast  salt\n"),
    ]);
}

#[test]
fn the_parties_of_a_caption_are_no_labels() {
    check_open(&[("plaintiff: string", "WREN PELL,\nPlaintiff,\nv.\nOAK ROW LTD,\nDefendant.\n")]);
}

#[test]
fn a_short_document_has_a_title_too() {
    check(&[("title: string", "# Spring Garden Plan\n\nOwner: Ada\n", "Spring Garden Plan")]);
}

#[test]
fn another_paper_about_an_invoice_is_none() {
    for title in
        ["REMITTANCE ADVICE", "Purchase order", "STATEMENT", "THIS IS NOT AN INVOICE", "Draft invoice"]
    {
        let text = format!(
            "Tern Tools Ltd\n{title}\n\nInvoice number: T-41\nInvoice date: 2026-03-04\nTotal: 9.00\n"
        );
        let artifact = extract("extends: bill", &text);
        assert!(shown(&artifact, "document_type").starts_with('('), "{title}");
        assert_ne!(artifact.status, fieldwright::Status::Success, "{title}");
    }
}

#[test]
fn a_wrapped_name_keeps_its_legal_form() {
    let wrapped =
        |first, second| format!("Carrier:   {first}\n           {second}\nDate:      3 March 2026\n");
    check(&[
        (
            "carrier: string",
            &wrapped("Heron Freight", "International Ltd"),
            "Heron Freight International Ltd",
        ),
        ("carrier: string", &wrapped("Ada Quill", "Oak Row Ltd"), "Ada Quill"),
    ]);
}
