//! A title, a unit, a name or a short form reads alike wherever it stands.

use crate::{check_each, support};

#[test]
fn the_longest_name_says_what_a_document_is() {
    let titled = |title: &str| format!("{title}\nQuill Ltd\nDate: 3 May 2026\nTotal: 40.00\n");
    for (members, title, want) in [
        ("invoice, credit_note", "Korrekturrechnung", "credit_note"),
        ("invoice, credit_note", "Mietrechnung", "invoice"),
        ("invoice, credit_note", "Invoice reminder", "-"),
        ("order, invoice", "Border", "-"),
        ("bank_statement, invoice", "Kontoauszug", "bank_statement"),
        ("purchase, sale", "Warenverkauf", "sale"),
    ] {
        check_each(&format!("document_type: {{values: [{members}]}}"), &[(&titled(title), want)]);
    }
}

#[test]
fn a_contracts_own_word_for_a_credit_note_counts() {
    let contract = "fields: {invoice_number: string}\nvocabulary: {lists: {credit_note_stems: dobropis}}";
    let text = "DOBROPIS\nNumber: D-42\nDate: 17 March 2026\nInvoice no: F-9001\nDocument no: D-42\n";
    assert_eq!(support::shown(&support::extract(contract, text), "invoice_number"), "D-42");
}

#[test]
fn a_unit_that_is_converted_is_no_word_of_the_label() {
    check_each(
        "duration_sec: integer",
        &[("Job: nightly\nOwner: ops\nState: done\nDuration: 2 min\n", "120")],
    );
    check_each(
        "wartezeit_stunden: integer",
        &[("Ort: Halle\nTor: Nord\nStand: offen\nWartezeit: 2 Tage\n", "48")],
    );
}

#[test]
fn a_name_ends_before_its_address_with_or_without_a_label() {
    check_each(
        "supplier: string",
        &[
            ("Supplier: Quill Ltd - 12 Mill Lane, Leeds LS1 4AB\nTotal: 5.00\n", "Quill Ltd"),
            ("Quill Ltd - 12 Mill Lane, Leeds LS1 4AB\nINVOICE\nTotal: 5.00\n", "Quill Ltd"),
            ("Supplier: Quill, Inc., 12 Mill Lane, Joliet, IL 60433\nTotal: 5.00\n", "Quill, Inc."),
            ("Supplier: Quill Bakery, Mill Lane 12, 60433 Joliet\nTotal: 5.00\n", "Quill Bakery"),
            ("Supplier: Quill Bakery - North Branch\nTotal: 5.00\n", "Quill Bakery - North Branch"),
        ],
    );
}

#[test]
fn a_short_form_names_a_field_as_a_key_too() {
    check_each(
        "batch_number: string",
        &[("Batch Nbr: 4711\n", "4711"), (r#"{"batch_nbr": "4711"}"#, "4711"), (r#"{"batch_id": "9"}"#, "-")],
    );
}

#[test]
fn a_label_names_a_field_as_a_property_too() {
    let page = r#"<html><script type="application/ld+json">{"@type": "Invoice", "Rechnungsnummer": "R-12"}</script></html>"#;
    check_each("invoice_number: string", &[(page, "R-12"), (r#"{"Rechnungsnummer": "R-12"}"#, "R-12")]);
}

#[test]
fn an_address_in_a_sentence_is_whole() {
    for address in [
        "12 Avenue of the Larches, Joliet, IL 60433",
        "12 rue de la Plume, 75002 Paris",
        "Rose Cottage, Mill Lane, Leeds LS1 4AB",
    ] {
        let text = format!("Please write to us soon. Our address is {address} and we are open on Mondays.");
        check_each("address: string", &[(&text, address)]);
    }
}

#[test]
fn a_period_has_the_same_words_in_a_label_and_a_sentence() {
    check_each(
        "monthly_bonus: decimal",
        &[("Contrat\nLieu: Lyon\nPoste: vente\nBonus mensuel: 1200.00\n", "1200.00")],
    );
}

#[test]
fn an_item_of_a_list_in_xml_is_not_the_documents_own() {
    let xml = "<report><id>7</id><entries><entry><amount>5</amount></entry></entries></report>";
    let artifact = support::extract("fields: {amount: {type: decimal, resolve: [explicit_evidence]}}", xml);
    assert_eq!(support::shown(&artifact, "amount"), "(not_found)");
}

#[test]
fn a_form_places_text_and_typed_values_alike() {
    let form = "Ada Quill\n(Full name)\n\n3 May 1990\n(Date of birth)\n";
    check_each("full_name: string", &[(form, "Ada Quill")]);
    check_each("date_of_birth: date", &[(form, "1990-05-03")]);
    let booking = |rest: &str| format!("Booking form\nHall: North\nHost: Ada Quill\nRoom: 4\n{rest}\n12\n");
    let (blank, remarked) = (booking("Seats: ______"), booking("Seats:\n(in all rooms)"));
    check_each("seats: integer", &[(&blank, "-"), (&remarked, "12")]);
    check_each("balance: decimal", &[("Balance:\n(1,200.00)\n", "-1200.00")]);
}

#[test]
fn a_page_judges_a_label_as_any_text_does() {
    let page =
        |body: &str| format!("<html><title>Oat loaf</title><body><h1>Oat loaf</h1>{body}</body></html>");
    let listed = |label: &str| page(&format!("<h3>{label}</h3><ul><li>Oats</li><li>Milk</li></ul>"));
    let (own, other) = (listed("Allergens:"), listed("Allergens date:"));
    check_each("allergens: {type: list, items: string}", &[(&own, "[Oats, Milk]"), (&other, "-")]);
    let (own, other) = (page("<p>Published: 3 May 2026</p>"), page("<p>Due date: 3 May 2026</p>"));
    check_each("published_date: date", &[(&own, "2026-05-03"), (&other, "-")]);
    let (code, date) = (page(r#"<p class="sku">OL-208</p>"#), page(r#"<p class="sku">12.05.2024</p>"#));
    check_each("sku: string", &[(&code, "OL-208"), (&date, "-")]);
}

#[test]
fn an_address_ends_before_a_telephone_number_in_a_line_and_a_sentence() {
    let address = "12 Mill Lane, Leeds LS1 4AB";
    let line = format!("Address: {address}, Tel 0113 496 0123\n");
    let sentence =
        format!("Please write to us soon. Our address is {address}, Tel 0113 496 0123 and we are open.");
    check_each("address: string", &[(&line, address), (&sentence, address)]);
}

#[test]
fn a_list_is_found_under_the_key_of_one_item() {
    for (list, item) in [("boxes", "box"), ("batches", "batch"), ("classes", "class"), ("cases", "case")] {
        let xml = format!("<note><{item}>A1</{item}><{item}>B2</{item}></note>");
        check_each(&format!("{list}: {{type: list, items: string}}"), &[(&xml, "[A1, B2]")]);
    }
}

#[test]
fn the_next_table_of_a_sheet_may_be_as_wide() {
    let field = "people: {type: list, items: {fields: {name: string, city: string}}}";
    let first = "Name,City,Age\nAda,Leeds,31\nBo,York,45\n\n";
    let next_table = format!("{first}Product,Colour,Stock\nMug,Blue,4\nJug,Red,9\n");
    let same_table = format!("{first}Cy,Hull,n/a\nDi,Bath,52\n");
    let two = "{name: Ada, city: Leeds}, {name: Bo, city: York}";
    let more = "{name: Cy, city: Hull}, {name: Di, city: Bath}";
    check_each(field, &[(&next_table, &format!("[{two}]")), (&same_table, &format!("[{two}, {more}]"))]);
}

#[test]
fn the_small_words_of_a_name_join_it_in_a_line_and_a_sentence() {
    for name in ["Bank of the Wolds Ltd", "Ludwig van Quill GmbH", "Quill and Marsh Ltd"] {
        let letterhead = format!("{name}\n12 Mill Lane, Leeds LS1 4AB\nINVOICE\nTotal: 5.00\n");
        let sentence =
            format!("Thank you for your order of last week. The supplier is {name} and we thank them.");
        check_each("supplier: string", &[(&letterhead, name), (&sentence, name)]);
    }
}

#[test]
fn a_small_word_after_a_label_or_an_article_joins_no_name() {
    for lead in ["Rechnung von", "Ein Angebot der"] {
        let letterhead = format!("{lead} Quill GmbH\nMühlweg 12, 60433 Frankfurt\nGesamt: 5,00\n");
        check_each("supplier: string", &[(&letterhead, "Quill GmbH")]);
    }
}

#[test]
fn a_sentence_that_holds_an_address_is_no_letterhead() {
    let text = "Quill Ltd\nwe will be moving out of the unit at 12 Mill Lane, Leeds LS1 4AB\nTotal: 5.00\n";
    check_each("address: string", &[(text, "-")]);
}

#[test]
fn names_part_alike_after_a_label_and_in_a_byline() {
    for (names, want) in [
        ("Ada Quill & Bo Marsh", "[Ada Quill, Bo Marsh]"),
        ("Ada Quill and Jan van Dam", "[Ada Quill, Jan van Dam]"),
        ("Ada Quill and Bo Marsh and Cy Tern", "[Ada Quill, Bo Marsh, Cy Tern]"),
    ] {
        let page =
            format!("<html><title>Otters return</title><h1>Otters return</h1><p>By {names}</p></html>");
        let text = format!("Otters return\nAuthors: {names}\nPages: 4\n");
        check_each("authors: {type: list, items: string}", &[(&page, want), (&text, want)]);
    }
}

#[test]
fn a_list_parts_alike_in_markup_and_after_a_label() {
    let page = r#"<html><script type="application/ld+json">{"@type": "Article", "keywords": "red | green | blue"}</script></html>"#;
    let want = "[red, green, blue]";
    check_each(
        "keywords: {type: list, items: string}",
        &[(page, want), ("Keywords: red | green | blue\n", want)],
    );
}

#[test]
fn a_price_leaves_out_its_tax_in_the_words_that_a_label_does() {
    let page = |words: &str| {
        format!(
            "<html><title>Oak mug</title><h1>Oak mug</h1><p class=price>€100.00 {words}</p><p class=price>€120.00</p></html>"
        )
    };
    let price =
        |words: &str| support::shown(&support::extract("fields: {price: decimal}", page(words)), "price");
    assert_ne!(price("excl. GST"), "100.00");
    assert_eq!(price("excl. GST"), price("excl. VAT"));
    let bill = "Quill Ltd\nINVOICE\nDate: 3 May 2026\nTotal bez DPH: €100.00\n";
    check_each("subtotal: decimal", &[(bill, "100.00")]);
}

#[test]
fn a_placeholder_is_no_value_in_markup_or_a_script() {
    for (brand, want) in [("N.A.", "-"), ("not_available", "-"), ("Hearthware", "Hearthware")] {
        let page = |script: String| format!("<html><title>Oak mug</title><h1>Oak mug</h1>{script}</html>");
        let markup = page(format!(
            r#"<script type="application/ld+json">{{"@type": "Product", "brand": "{brand}"}}</script>"#
        ));
        let state =
            page(format!(r#"<p class=price>€12.00</p><script>var item = {{"brand": "{brand}"}};</script>"#));
        check_each("brand: string", &[(&markup, want), (&state, want)]);
    }
}

#[test]
fn months_head_a_sheets_columns_as_years_do() {
    for header in ["Item,2023,2024", "Item,Jan 2024,Feb 2024", "Item,Q1 2024,Q2 2024"] {
        let sheet = format!("{header}\nMugs,4,5\nJugs,6,7\n");
        check_each("items: {type: list, items: string, path: '$[*].Item'}", &[(&sheet, "[Mugs, Jugs]")]);
    }
}

#[test]
fn the_next_label_ends_a_value_in_any_alphabet() {
    let booking = |rest: &str| format!("Booking form\nHall: North\nHost: Ada Quill\nRoom: 4\n{rest}\n");
    check_each(
        "arrival_date: date",
        &[
            (&booking("Arrival date: tbc Departure: 4 May 2026"), "-"),
            ("Arrival date: tbc\nDeparture: 4 May 2026\n", "-"),
            ("Arrival date: 2 May 2026 Departure: 4 May 2026\n", "2026-05-02"),
        ],
    );
    check_each("pallets: integer", &[(&booking("Pallets: - Capacité: 4"), "(not_found)")]);
}

#[test]
fn a_range_stands_with_its_label_as_one_amount_does() {
    for gap in [" ", "\n"] {
        let text = format!("Baker\nPlace: Leeds\nStart: May\nSalary:{gap}£55,000 - £65,000\n");
        check_each("salary_max: decimal", &[(&text, "65000")]);
    }
}

#[test]
fn any_fence_may_hold_a_sheet() {
    for fence in ["```", "````", "~~~"] {
        let answer = format!("{fence}csv\nsku,qty\nA1,1\nA2,2\n{fence}\n");
        let field = "rows: {type: list, items: {fields: {sku: string, qty: integer}}}";
        check_each(field, &[(&answer, "[{sku: A1, qty: 1}, {sku: A2, qty: 2}]")]);
    }
}

#[test]
fn the_name_of_a_kind_is_no_title() {
    for (heading, want) in
        [("Invoice", "-"), ("Credit Note", "-"), ("Mietrechnung", "-"), ("Otters return", "Otters return")]
    {
        check_each(
            "title: string",
            &[(&format!("# {heading}\n\nSome words about it.\n\n- one\n- two\n"), want)],
        );
    }
}

#[test]
fn an_object_states_its_currency_alike_in_data_and_markup() {
    for key in ["currencyCode", "priceCurrency"] {
        let price = format!(r#""price": {{"value": 12.5, "{key}": "EUR"}}"#);
        let page = format!(
            r#"<html><script type="application/ld+json">{{"@type": "Product", {price}}}</script></html>"#
        );
        check_each("price: money", &[(&format!("{{{price}}}"), "12.5 EUR"), (&page, "12.5 EUR")]);
    }
}

#[test]
fn a_deadline_is_for_paying_only_within_its_sentence() {
    let letter =
        |line: &str| format!("Quill Ltd\nINVOICE\nInvoice no: 4711\nTotal: 5.00\n{line} by 4 May 2026.\n");
    let (other, own) =
        (letter("Thank you for your payment! The goods arrive"), letter("Thank you! Please pay"));
    check_each("due_date: date", &[(&other, "-"), (&own, "2026-05-04")]);
}

#[test]
fn a_time_element_is_read_however_its_attribute_is_written() {
    for attribute in [r#"datetime="2024-05-17""#, "datetime=2024-05-17", "dateTime='2024-05-17'"] {
        let page = format!(
            "<html><title>Otters return</title><h1>Otters return</h1><time {attribute}>3 days ago</time></html>"
        );
        check_each("published_date: date", &[(&page, "2024-05-17")]);
    }
}

#[test]
fn a_bullet_is_no_part_of_its_item() {
    for bullet in ["-", "•", "●", "▪"] {
        let text = format!("Oat loaf\nIngredients:\n{bullet} flour\n{bullet} oats\n");
        check_each("ingredients: {type: list, items: string}", &[(&text, "[flour, oats]")]);
    }
}

#[test]
fn a_person_is_her_name_in_data_and_markup() {
    let author = r#""author": {"name": "Ada Quill", "text": "Writes about otters"}"#;
    let page = format!(
        r#"<html><script type="application/ld+json">{{"@type": "Article", {author}}}</script></html>"#
    );
    check_each("author: string", &[(&format!("{{{author}}}"), "Ada Quill"), (&page, "Ada Quill")]);
}

#[test]
fn a_supposed_date_is_none_though_an_abbreviation_stands_before_it() {
    check_each(
        "delivery_date: date",
        &[("If the parcel does not reach Mr. Tern by 4 March 2026, call us.", "-")],
    );
}

#[test]
fn a_shorter_fence_closes_no_block() {
    let text = "# Stock\n\n````\n```\n````\n\n| sku | qty |\n|---|---|\n| A1 | 1 |\n| A2 | 2 |\n";
    let field = "rows: {type: list, items: {fields: {sku: string, qty: integer}}}";
    check_each(field, &[(text, "[{sku: A1, qty: 1}, {sku: A2, qty: 2}]")]);
}

#[test]
fn direction_marks_are_dropped_from_text_and_entities() {
    let page = "<html><p>Customer: &#x2066;Ada Quill&#x2069;</p></html>";
    check_each(
        "customer: string",
        &[("Customer: \u{2066}Ada Quill\u{2069}\n", "Ada Quill"), (page, "Ada Quill")],
    );
}

#[test]
fn a_block_parts_words_for_a_selector_too() {
    let page = "<html><div id=a><section>Ada</section><section>Quill</section></div></html>";
    check_each("name: {type: string, selector: '#a'}", &[(page, "Ada Quill")]);
}

#[test]
fn a_comma_in_brackets_parts_no_items() {
    let artifact =
        support::extract("fields: {tags: {type: list, items: string}}", "Tags: mugs (red, blue), cups\n");
    assert_eq!(artifact.data_json(), r#"{"tags":["mugs (red, blue)","cups"]}"#);
}

#[test]
fn any_bullet_opens_an_item() {
    for bullet in ['-', '*', '•', '●', '▪'] {
        let text = format!("Tools:\n{bullet} claw hammer\n{bullet} tenon saw\n");
        crate::check(
            "tools: {type: list, items: string}",
            &text,
            &[("tools[0]", "claw hammer"), ("tools[1]", "tenon saw")],
        );
    }
}

#[test]
fn a_line_with_a_label_ends_a_sentence_whatever_its_mark() {
    for label in ["Tenant:", "Tenant 1:", "Tenant =", "Tenant：", "Tenant ......"] {
        let text = format!(
            "This lease is short and we all agree that the landlord is Ada Quill\n{label} Bo Marsh\n"
        );
        crate::check("landlord: string", &text, &[("landlord", "Ada Quill")]);
    }
}

#[test]
fn a_percentage_ends_its_sentence() {
    let text = "We asked 900 homes, with a response rate of 15.5%.\nThe margin was not worked out by anyone.";
    crate::check("margin_percent: decimal", text, &[("margin_percent", "-")]);
}

#[test]
fn rows_are_cut_where_no_gap_parts_them() {
    let items = "items: {type: list, fields: {description: string, amount: decimal}}";
    let want = "[{description: Oak desk, amount: 250.00}, {description: Voucher, amount: -20.00}]";
    check_each(items, &[("Description Amount\nOak desk 250.00\nVoucher - 20.00\nTotal 230.00\n", want)]);
    let want = "[{description: A4 paper, amount: 9.00}, {description: Nails, amount: 9.00}]";
    check_each(items, &[("Shop\nA4 paper  9.00 T1\n100 Nails 0.09 9.00\nTotal 18.00\n", want)]);
    let want = "[{description: Oak desk, amount: 250.00}, {description: Chair, amount: 80.00}]";
    check_each(items, &[("Description Qty Item total\nOak desk 2 250.00\nChair 4 80.00\n", want)]);
}

#[test]
fn a_town_is_no_name_with_its_state_in_either_form() {
    let cases = [("Customer: Portland, OR 97205", "-"), ("Customer: Portland, Oregon 97205", "-")];
    check_each("customer_name: string", &cases);
}

#[test]
fn quotes_and_separators_are_no_part_of_a_text() {
    let cases = ["Project: “Oak Farm”", "Project: « Oak Farm »"];
    crate::check(
        "project: string, room: string",
        "Project: Oak Farm – Room: Attic",
        &[("project", "Oak Farm")],
    );
    check_each("project: string", &cases.map(|text| (text, "Oak Farm")));
}

#[test]
fn the_noughts_of_a_scale_are_no_value() {
    check_each("sales: decimal", &[("Sales in 000s: 120", "-"), ("Sales £'000: 120", "-")]);
}

#[test]
fn a_percentage_is_no_amount_under_any_of_its_names() {
    for name in ["margin_pct", "margin_percent"] {
        check_each(
            &format!("{name}: decimal"),
            &[("We sell it at $100, and the margin is $40 on each one.", "-")],
        );
    }
}

#[test]
fn a_whole_amount_in_brackets_is_no_sure_gain() {
    check_each(
        "total: decimal",
        &[("Shop: Oak\nTill: 4\nClerk: Bo\nTotal: (125)", "-"), ("Total: (125.00)", "-125.00")],
    );
}

#[test]
fn a_plural_counts_in_capitals_too() {
    check_each("page_count: integer", &[("Pages 12", "12"), ("PAGES 12", "12")]);
    check_each("version: string", &[("Versions: 47", "-"), ("VERSIONS: 47", "-")]);
}

#[test]
fn a_count_after_a_word_is_no_code() {
    let cases = [
        ("Your order of 2500 units has left our depot.", "-"),
        ("Your order 2500 has left our depot.", "2500"),
    ];
    check_each("order_id: string", &cases);
}

#[test]
fn an_address_ends_before_a_tax_number_in_a_sentence_too() {
    let address = "12 Mill Lane, Leeds LS1 4AB";
    for lead in ["Address:", "Please note that our address is"] {
        check_each("address: string", &[(&format!("{lead} {address}, VAT No. GB123456789"), address)]);
    }
}

#[test]
fn a_state_is_no_legal_form_in_a_sentence_either() {
    let text = "This Agreement is made between Tern Ltd and Ada Quill, 12 Mill Lane, Denver, CO 80202, on 3 May 2024.";
    check_each("parties: {type: list, items: string}", &[(text, "[Tern Ltd, Ada Quill]")]);
}

#[test]
fn another_partys_number_is_not_the_sellers_in_a_sentence_either() {
    let text = "The Recipient's VAT number is GB123456789, as it was in the last year.";
    check_each("seller_vat_number: string", &[(text, "-")]);
}

#[test]
fn a_period_counts_after_a_remark_and_cents_before_a_currency() {
    let lines = "Post: Welder\nSite: Leeds\nShift: late\n";
    check_each("annual_salary: decimal", &[(&format!("{lines}Salary: £4,000 (before tax) per month"), "-")]);
    check_each("labor_hours: decimal", &[(&format!("{lines}Labor: 265.00 €"), "-")]);
}

#[test]
fn any_divider_parts_a_list() {
    for mark in ['|', '•', '·', '●'] {
        check_each(
            "skills: {type: list, items: string}",
            &[(&format!("Skills: Oak {mark} Elm {mark} Ash"), "[Oak, Elm, Ash]")],
        );
    }
}

#[test]
fn a_code_may_follow_is_and_a_title_may_open_with_quotes() {
    check_each("verification_code: string", &[("Your verification code is 448812", "448812")]);
    check_each("title: string", &[("Title: “Oak”: A History", "“Oak”: A History")]);
}

#[test]
fn a_line_that_opens_with_any_label_ends_the_sentence_over_it() {
    let letter =
        "We are glad to tell you that you can start with us next week. Your manager will be Dana Ruiz\n";
    for label in ["Fee", "Q2 fee", "Late Payment Fee Due"] {
        check_each("manager: string", &[(&format!("{letter}{label}: $50\n"), "Dana Ruiz")]);
    }
}

#[test]
fn a_label_and_a_sentence_agree_on_whose_a_number_is_and_for_which_period() {
    let said = "Your VAT number is GB123456782 and we have noted it in our books for you.\n";
    check_each("seller_vat_number: string", &[("Your VAT number: GB123456782\n", "-"), (said, "-")]);
    let cases = [("Monthly rent: $400\n", "-"), ("Weekly rent: $400\n", "400")];
    check_each("rent: {type: decimal, description: Rent per week}", &cases);
}

#[test]
fn a_description_names_its_unit_before_a_remark() {
    let cases = [("Size: 2 GB\n", "-"), ("Size: 200 MB\n", "200")];
    check_each("size: {type: decimal, description: 'Size in MB, rounded up'}", &cases);
}

#[test]
fn a_products_code_is_no_amount_on_a_bill_or_a_page() {
    check_each("currency: string", &[("Part RM9-82477\nTotal 12.00\n", "-")]);
    let page = "<h1>Fuel can</h1><table><tr><td>RON95<td>unleaded</table>\
        <p>Holds twenty litres.<p>Made of steel.<p>Comes with a spout.<p>Keep it away from heat.<p>Ships from our depot in a plain box.";
    check_each("price: decimal", &[(page, "-")]);
}

#[test]
fn a_compared_heading_counts_over_a_blank_line() {
    check_each(
        "gross_pay: decimal",
        &[("YEAR TO DATE\n\nGross pay     9000.00\nTax           1000.00\n", "-")],
    );
}

#[test]
fn every_dash_stands_for_a_missing_value() {
    for dash in ["-", "--", "−", "‐"] {
        check_each("insurer: string", &[(&format!("Insurer: {dash}\nGreen Meadow\n"), "-")]);
    }
}

#[test]
fn a_range_is_joined_alike_for_numbers_and_times() {
    check_each(
        "temperature_min: integer",
        &[("Temperature: -5 to 10\n", "-5"), ("Temperature: 5~10\n", "5")],
    );
    check_each(
        "window_start: time",
        &[("Window: from 2 to 5:30 PM\n", "14:00:00"), ("Window: 11 to 1 PM\n", "11:00:00")],
    );
}

#[test]
fn an_ordinal_is_read_whole() {
    let term = |ordinal: &str| {
        format!(
            "This Agreement is made between Tern Ltd and Quill Ltd. \
            This Agreement shall remain in force until the {ordinal} anniversary of the Effective Date."
        )
    };
    for (ordinal, want) in [("twenty-fifth", "P25Y"), ("second (2nd)", "P2Y"), ("3rd", "P3Y")] {
        check_each("agreement_term: duration", &[(&term(ordinal), want)]);
    }
}

#[test]
fn a_names_words_count_in_any_order_and_spelling() {
    for name in ["gross_total", "total_gross"] {
        check_each(
            &format!("{name}: decimal"),
            &[("Total: 100.00\nDiscount: 10.00\nTotal: 90.00\n", "100.00")],
        );
    }
    check_each(
        "grundgebuehr: decimal",
        &[("Tarif: Basis\nGrundgebühr: 9,90 €\nMinuten: 120\nNetz: D1\n", "9.90")],
    );
    check_each("days_per_year: integer", &[("Days per year: 25\n", "25")]);
    check_each("school_year: integer", &[("School year: 7\n", "7")]);
    check_each("http_status: string", &[("Status: 404\n", "404")]);
    check_each(
        "fee: {type: decimal, description: Amount due for each entry}",
        &[("Heat: 2\nLane: 4\nFees: 12.00\nPaid: no\n", "12.00")],
    );
}
