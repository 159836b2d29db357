//! Fields that the vocabulary does not know, found from their single words.

use crate::{check, check_each};

#[test]
fn stems_synonyms_and_short_forms_make_a_label() {
    check(
        "collection_date: date, expected_return_date: date, returned_on: date, package_count: integer, confirmation_number: string",
        "Collected: 2026-03-11\nEst. Return: 2026-03-18\nNo. of cartons: 7\nConf. No.   MH7720915\n",
        &[
            ("collection_date", "2026-03-11"),
            ("expected_return_date", "2026-03-18"),
            ("returned_on", "-"),
            ("package_count", "7"),
            ("confirmation_number", "MH7720915"),
        ],
    );
}

#[test]
fn a_label_must_be_explained_and_leave_nothing_essential_out() {
    check_each(
        "meter_reading: integer",
        &[
            ("Site: Yard\nMeter: 48210\nClerk: Ada\nZone: North\n", "-"),
            ("Site: Yard\nReading: 48210\n", "48210"),
            ("Site: Yard\nPrevious reading: 48210\nClerk: Ada\nZone: North\n", "-"),
        ],
    );
    check(
        "previous_reading: integer, site: string",
        "Site: Yard\nReading: 48210\n",
        &[("previous_reading", "-")],
    );
    check(
        "student_loan: {type: decimal, description: Student loan deduction}, gross: decimal",
        "Gross   2580.00\nTotal deductions   532.16\n",
        &[("student_loan", "-")],
    );
}

#[test]
fn a_row_label_and_a_column_header_name_a_field_together() {
    let text = "\
Coverage         Limit      Deductible    Premium
Collision        $9,000     $750          $322.00
Windscreen       $1,000     $50           $16.00
";
    check(
        "collision_deductible: decimal, windscreen_premium: decimal, theft_deductible: decimal",
        text,
        &[("collision_deductible", "750"), ("windscreen_premium", "16.00"), ("theft_deductible", "-")],
    );
}

#[test]
fn a_heading_lends_its_words_to_a_bare_label() {
    let text =
        "Pick up\nOak Row Timber      Date: 2026-10-06\n\nDrop off\nFerrow Yard         Date: 2026-10-08\n";
    check(
        "pickup_date: date, delivery_date: date",
        text,
        &[("pickup_date", "2026-10-06"), ("delivery_date", "2026-10-08")],
    );
    check_each(
        "invoice_number: string",
        &[
            ("FACTURE\n\nNuméro      Date          Client\nFA2503      2026-04-08    CT01\n", "FA2503"),
            ("Reno, NV 89501\n", "-"),
        ],
    );
}

#[test]
fn the_period_of_billing_is_not_the_one_asked_for() {
    let text = "Billing start    Billing end    Hire start    Hire end\n2026-02-01       2026-04-30     2026-02-03    2026-04-27\n";
    check(
        "job_start_date: date, job_end_date: date",
        text,
        &[("job_start_date", "2026-02-03"), ("job_end_date", "2026-04-27")],
    );
}

#[test]
fn a_gross_amount_is_not_what_is_left_after_a_deduction() {
    check_each(
        "gross_amount: decimal",
        &[("Gross total   800.00\nCommission   120.00\nTotal   680.00\n", "800.00")],
    );
}

#[test]
fn numbered_boxes_check_boxes_and_counts() {
    check_each(
        "contract_number: string",
        &[("1. CONTRACT NUMBER     2. AMENDMENT\nTL-660251              0002\n", "TL-660251")],
    );
    check(
        "follow_up: boolean, adults: integer",
        "Follow up: [ ] Yes [x] No\nParty: 3 adults, 1 child\n",
        &[("follow_up", "false"), ("adults", "3")],
    );
}

#[test]
fn a_deadline_in_a_sentence_about_paying_is_the_due_date() {
    check_each(
        "due_date: date",
        &[
            ("Total 5.00\nPlease remit the balance by 13 October 2026.\n", "2026-10-13"),
            (
                "Summe 5,00 €\nDanke\nfür Ihren Auftrag\nZahlbar bis zum 18.03.2026 mit 2 % Skonto oder bis zum 25.03.2026 ohne Abzug.\n",
                "2026-03-25",
            ),
            ("Total 5.00\nThank you\nfor calling\nReturns accepted until 13 October 2026.\n", "-"),
        ],
    );
}

#[test]
fn a_label_need_not_repeat_the_unit_of_a_name() {
    for (name, line, want) in [
        ("height_cm", "Height: 180 cm", "180"),
        ("length_cm", "Length: 2 m", "200"),
        ("length_m", "Length: 2 m", "2"),
        ("width_mm", "Width: 40 mm", "40"),
        ("volume_ml", "Volume: 330 ml", "330"),
        ("weight_g", "Weight: 250 g", "250"),
        ("height_cm", "Height (inches): 71", "-"),
        ("revenue_m", "Revenue: $5,000,000", "-"),
    ] {
        check(
            &format!("{name}: decimal"),
            &format!("Name: Mira\nCity: Leeds\nAge: 30\n{line}"),
            &[(name, want)],
        );
    }
}

#[test]
fn a_qualifier_counts_in_a_form_of_any_length() {
    let status = "status: {values: [paid, overdue]}";
    for (field, line, want) in [
        (status, "Status: Invoice paid", "paid"),
        (status, "Status: Invoice unpaid", "-"),
        (status, "Status: Deposit paid", "-"),
        (status, "Status: Paid 50%", "-"),
        (status, "Status: Paid £20 of £100", "-"),
        (status, "Status: Paid (refunded)", "-"),
        (status, "Status: Paid: no", "-"),
        (status, "Paid: no", "-"),
        ("payment_method: {values: [card, cash]}", "Payment method: Credit card", "card"),
        ("method: {values: [card, cash]}", "Payment method: Credit card", "card"),
        ("shipping: {values: [standard, express]}", "Shipping: Swiftfoot Express", "-"),
        ("quantity: integer", "Quantity: max 10", "-"),
        ("quantity: integer", "Quantity: 10 minimum", "-"),
        ("quantity: integer", "Quantity: 2 dozen", "-"),
        ("weight_kg: decimal", "Weight: 11 st 4 lb", "-"),
        ("delivery_date: date", "Delivery date: after 4 March 2026", "-"),
        ("delivery_date: date", "Delivery date: before 4 March 2026", "-"),
        ("delivery_date: date", "Delivery date: 4 March 2026 or later", "-"),
        ("due_date: date", "Due date: on or before 4 March 2026", "2026-03-04"),
    ] {
        crate::check_each(field, &[(line, want)]);
        crate::check_each(field, &[(&format!("Name: Mira\nCity: Leeds\nAge: 30\n{line}"), want)]);
    }
}

#[test]
fn a_description_gives_another_word_after_or() {
    let field = "sample_id: {type: string, description: Sample or firing number}";
    check_each(field, &[("Test sheet\nFiring: WM-2511\nOven: K-2\nPage 1\n", "WM-2511")]);
}

#[test]
fn the_fields_own_word_beats_its_synonym() {
    let text = "Tray 4\nModify: 2026-01-11\nChange: 2026-03-02\nAccess: 2026-03-04\n";
    check_each("modified: date", &[(text, "2026-01-11")]);
}

#[test]
fn the_subjects_own_label_does_not_give_its_type() {
    let contract = "contract: kiln\nfields: {kiln_type: string}";
    let shown = |text| crate::support::shown(&crate::support::extract(contract, text), "kiln_type");
    assert_eq!(shown("Kiln: Old Bess\nType: gas\n"), "gas");
    assert_eq!(shown("Kiln: Old Bess\nBay: north\n"), "(not_found)");
}

#[test]
fn a_business_is_no_price_and_no_small_word() {
    let field = "underwriter: {type: string, description: Company that carries the public liability}";
    let cover = |value| format!("Schedule\nPublic liability    {value}\nExcess    $750\n");
    check_each(field, &[(&cover("$20,000 any one claim"), "-"), (&cover("included"), "-")]);
}

#[test]
fn a_label_may_leave_out_a_noun_that_goes_without_saying() {
    check_each("firmware_version: string", &[("Model: Tern 4\nFirmware: 2.14.1\n", "2.14.1")]);
}

#[test]
fn a_bare_number_label_belongs_to_the_title_before_it() {
    check_each("invoice_number: string", &[("Rechnung    Nummer 2025-114\nSumme 12,00\n", "2025-114")]);
}

#[test]
fn a_short_word_is_not_the_initials_or_the_start_of_a_name() {
    check_each("gross_sales_total: decimal", &[("GST: 20.00\n", "-")]);
    check_each("namespace: string", &[("NAME       READY\napi-2xk    1/1\n", "-")]);
}

#[test]
fn a_label_of_a_class_yields_to_one_of_the_thing() {
    check_each(
        "model: string",
        &[("Model Family:     Korvath Desktop\nDevice Model:     KV2000DM\n", "KV2000DM")],
    );
}

#[test]
fn a_label_may_say_what_a_negative_figure_is() {
    let text = "                             2026      2025\nProfit/(loss) before tax   41,510   (4,410)\nTurnover                   90,000    80,000\n";
    check_each("profit_before_tax: decimal", &[(text, "41510")]);
}

/// Keeps a text from being so short that its only value is taken.
fn among_others(lines: &str) -> String {
    format!("Depot: Kelby\nClerk: Rhea Tolland\n{lines}\nShift: late\nSeen: 9 June 2025\n")
}

#[test]
fn a_word_is_known_in_its_other_forms() {
    for (field, line, want) in [
        ("delivery_date: date", "Delivered: 2026-03-04", "2026-03-04"),
        ("transfer_date: date", "Transferred: 2026-03-04", "2026-03-04"),
        ("drying_hours: decimal", "Drying time: 4 hours", "4"),
        ("first_instalment: decimal", "1st instalment: 300.00\n2nd instalment: 250.00", "300.00"),
        ("instalment_2: decimal", "1st instalment: 300.00\n2nd instalment: 250.00", "250.00"),
        ("instalment_3: decimal", "1st instalment: 300.00\n2nd instalment: 250.00", "-"),
        ("co: decimal", "CO2: 612", "-"),
        ("country_code: string", "Country code: DE", "DE"),
    ] {
        check_each(&format!("{field}, depot: string"), &[(&among_others(line), want)]);
    }
}

#[test]
fn a_date_may_open_with_its_month_a_link_or_a_weekday() {
    for (field, line, want) in [
        ("release_date: date", "Released August 21, 2026", "2026-08-21"),
        ("reply_date: date", "Reply by 20 January 2026", "2026-01-20"),
        ("ready_date: date", "READY FRI 2026-03-06", "2026-03-06"),
        ("release_date: date", "Release frozen August 21, 2026", "-"),
    ] {
        check_each(&format!("{field}, depot: string"), &[(&among_others(line), want)]);
    }
}

#[test]
fn a_currency_says_that_a_value_is_a_price() {
    check_each(
        "bottle_price: decimal, depot: string",
        &[(&among_others("Bottle: £24.99"), "24.99"), (&among_others("Bottle: 750"), "-")],
    );
    let table = "Ticket    Online    Door\nAdult     £12.50    £14.00\nChild      £6.00     £7.00\n";
    check(
        "adult_online_price: decimal, child_door_price: decimal",
        table,
        &[("adult_online_price", "12.50"), ("child_door_price", "7.00")],
    );
}

#[test]
fn a_signature_labels_its_numbers_by_a_letter() {
    let text =
        "Thanks,\n\nOwen Tarrant\nSite manager\nT: 01632 960114 • M: 07700 900552\nE: owen@tarrant.example\n";
    check(
        "phone: string, mobile: string, fax: string, email: string",
        text,
        &[
            ("phone", "01632 960114"),
            ("mobile", "07700 900552"),
            ("fax", "-"),
            ("email", "owen@tarrant.example"),
        ],
    );
}

#[test]
fn part_of_a_name_does_not_take_a_total_or_another_labels_remark() {
    for (field, lines) in [
        ("program_expenses: decimal", "Program services: 3,100.00\nTotal expenses: 3,650.00"),
        ("memory_limit: integer", "Tasks: 17 (limit: 9387)"),
        ("disk: string", "Disk /dev/sda: 476 GiB, 512 sectors"),
        ("tax_total: decimal", "Amount exempt from VAT: 320.00"),
    ] {
        check_each(&format!("{field}, depot: string"), &[(&among_others(lines), "-")]);
    }
}

#[test]
fn a_telephone_beside_an_email_address_needs_no_label() {
    let sheet = |line: &str| format!("Ada Quill\n{line}\n\nProfile\nBinds books\nRepairs maps\n");
    for (line, phone) in [
        ("Leeds | (206) 555-0142 | ada@quill.example", "(206) 555-0142"),
        ("Mobile: (206) 555-0142", "(206) 555-0142"),
        ("Fax: (206) 555-0142", "-"),
        ("Policy 415-220-9981", "-"),
        ("(206) 555-0142 (fax) | ada@quill.example", "-"),
    ] {
        check("phone: string, email: string", &sheet(line), &[("phone", phone)]);
    }
}

#[test]
fn two_dates_after_the_label_of_a_range_need_no_dash() {
    let fields = "hire_start: date, hire_end: date";
    check(
        fields,
        "Hire dates  18 Aug 2026  7 Sep 2026\n",
        &[("hire_start", "2026-08-18"), ("hire_end", "2026-09-07")],
    );
    check(fields, "Hire dates  7 Sep 2026  18 Aug 2026\n", &[("hire_start", "-"), ("hire_end", "-")]);
}

#[test]
fn a_bare_number_is_that_of_a_title_that_ends_in_its_label() {
    let number = "document_number: {type: string, description: 'Invoice number, otherwise the order number'}";
    check_each(
        number,
        &[("RADIO INSERTION ORDER              No. IO-5236\nTern Media\nLeeds\nSpots: 4\n", "IO-5236")],
    );
}

#[test]
fn a_description_gives_no_label_that_loses_the_names_previous() {
    check_each(
        "previous_premium: {type: decimal, description: Price of the previous term}",
        &[
            ("Price: 710.88\nPlan: gold\nCar: red\n", "-"),
            ("Price: 710.88\nPrevious premium: 733.05\n", "733.05"),
        ],
    );
}
