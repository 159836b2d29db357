//! The issuer, the recipient, and whose details are whose.

use crate::{check, check_each};

const END: &str = "\nTotal   12.00\n";

#[test]
fn the_issuer_and_its_address_head_a_receipt() {
    for (head, company, address) in [
        (
            "Ada Quill\nFERROW HARDWARE LTD\n(Co. No. 0451177)\n12 Mill Lane,\nLeeds LS1 4AP\nTel: 0113 496 0000\n",
            "FERROW HARDWARE LTD",
            "12 Mill Lane, Leeds LS1 4AP",
        ),
        (
            "WELCOME\nBlue Heron Cafe\n410 Alder St\nPortland, OR 97204\nOrder 17\n",
            "Blue Heron Cafe",
            "410 Alder St, Portland, OR 97204",
        ),
        (
            "MARLOW TILES &\nPLASTER\nUnit 4, Dock Road\nHull HU1 2AB\nVAT no: GB123456782\n",
            "MARLOW TILES & PLASTER",
            "Unit 4, Dock Road, Hull HU1 2AB",
        ),
        (
            "Bäckerei Sonnhof GmbH & Co. KG\nLindenstraße 8\n04109 Leipzig Tel. 0341 555010\n",
            "Bäckerei Sonnhof GmbH & Co. KG",
            "Lindenstraße 8, 04109 Leipzig",
        ),
    ] {
        check(
            "company: string, address: string",
            &format!("{head}{END}"),
            &[("company", company), ("address", address)],
        );
    }
}

#[test]
fn the_recipient_is_not_the_issuer() {
    for text in [
        "Bill to:\nOak Row Ltd\n3 Kiln Road\nYork YO1 7HH\n\nFerrow Ltd\n12 Mill Lane\nLeeds LS1 4AP\n",
        "Ferrow Ltd · 12 Mill Lane · Leeds LS1 4AP\n\nOak Row Ltd\n3 Kiln Road\nYork YO1 7HH\n",
        "Oak Row Ltd\n3 Kiln Road\nYork YO1 7HH\n\nLamp   12.00\n\nFerrow Ltd\n12 Mill Lane\nLeeds LS1 4AP\nwww.ferrow.example\n",
        "Seller             Buyer\nFerrow Ltd         Oak Row Ltd\n12 Mill Lane       3 Kiln Road\n",
    ] {
        check("seller_name: string", &format!("{text}{END}"), &[("seller_name", "Ferrow Ltd")]);
    }
    check_each(
        "seller_name: string",
        &[("Bill to:\nOak Row Ltd\n3 Kiln Road\nYork YO1 7HH\n\nTotal   12.00\n", "-")],
    );
}

#[test]
fn each_party_keeps_its_own_details() {
    let text = "\
Kunde                          Lieferant
Eichhof AG                     Sonnhof GmbH
Am Markt 3                     Lindenstraße 8
50667 Köln                     04109 Leipzig
USt-IdNr.: DE129273398         USt-IdNr.: DE811907980
einkauf@eichhof.example        buero@sonnhof.example
";
    check(
        "seller_vat_id: string, buyer_vat_id: string, buyer: {type: object, fields: {name: string, address: string, email: string}}",
        text,
        &[
            ("seller_vat_id", "DE811907980"),
            ("buyer_vat_id", "DE129273398"),
            ("buyer.name", "Eichhof AG"),
            ("buyer.address", "Am Markt 3, 50667 Köln"),
            ("buyer.email", "einkauf@eichhof.example"),
        ],
    );
    check_each(
        "seller_vat_id: string",
        &[
            ("Ihre USt-IdNr.: DE129273398\nUnsere USt-IdNr.: DE811907980\n", "DE811907980"),
            ("Customer VAT number: DE129273398\n", "-"),
        ],
    );
    check_each(
        "buyer_email: string",
        &[
            ("Ferrow Ltd\nEmail: shop@ferrow.example\n", "-"),
            ("Customer email: ada@quill.example\n", "ada@quill.example"),
        ],
    );
}

#[test]
fn an_iban_needs_no_label() {
    check_each(
        "iban: string",
        &[
            ("Please pay to DE89 3704 0044 0532 0130 00 this week.\n", "DE89370400440532013000"),
            ("IBAN: FR76 **** **** ****\n", "-"),
        ],
    );
}

#[test]
fn the_block_under_from_is_the_issuers() {
    let to = "To: Pine Dental Ltd\n8 Mill Road\nYork YO1 7HH\n";
    for (from, name) in [("From: Harlow Tools Ltd", "Harlow Tools Ltd"), ("From:\nJo Lind", "Jo Lind")] {
        check(
            "seller_name: string, seller_vat_id: string",
            &format!(
                "INVOICE 204\n\n{from}\n14 Foundry Lane\nLeeds LS10 2AB\nVAT no: GB123456782\n\n{to}{END}"
            ),
            &[("seller_name", name), ("seller_vat_id", "GB123456782")],
        );
    }
}

#[test]
fn a_name_ends_at_its_dotted_legal_form() {
    let text = format!("Talleres Ruiz S.L. Calle Mayor 14, 28013 Madrid\nFactura 204\n{END}");
    check_each("seller_name: string", &[(&text, "Talleres Ruiz S.L.")]);
}

#[test]
fn the_buyer_is_whom_the_letter_is_addressed_to() {
    let sender = "Brandt Werkzeuge GmbH · Hafenstraße 14 · 20457 Hamburg\n\n";
    let head = "Harlow Tools Ltd\n14 Foundry Lane\nLeeds LS10 2AB\n";
    for (blocks, buyer) in [
        (
            format!("{sender}Pinie Dental GmbH\nHerrn Jan Weber\nMühlenweg 8\n50667 Köln\n"),
            "Pinie Dental GmbH",
        ),
        (format!("{sender}Herrn\nJan Weber\nMühlenweg 8\n50667 Köln\n"), "Jan Weber"),
        (
            format!("{head}Tel: 0113 496 0000\n\nPine Dental Ltd\n8 Mill Road\nYork YO1 7HH\n"),
            "Pine Dental Ltd",
        ),
        // Nothing tells the two blocks apart.
        (format!("{head}\nPine Dental Ltd\n8 Mill Road\nYork YO1 7HH\n"), "-"),
    ] {
        check_each(
            "buyer_name: string, total: decimal",
            &[(&format!("{blocks}\nInvoice no: 204\n{END}"), buyer)],
        );
    }
}

#[test]
fn an_order_is_written_by_the_buyer() {
    let text = format!(
        "Brandt Werkzeuge GmbH · Hafenstraße 14 · 20457 Hamburg\n\nSauer Normteile KG\nMühlenweg 8\n50667 Köln\n\nBestellung 204\n{END}"
    );
    let contract = "contract: purchase-order\nfields: {buyer_name: string, vendor_name: string}";
    let artifact = crate::support::extract(contract, text);
    assert_eq!(
        artifact.data_json(),
        r#"{"buyer_name":"Brandt Werkzeuge GmbH","vendor_name":"Sauer Normteile KG"}"#
    );
}

const HAGEN: &str = "Hagen Tools Ltd\n4 Ring Road\nLeeds LS1 4AB\n\n";
const SAUER: &str = "Sauer Parts Ltd\n9 Mill Lane\nYork YO1 7HH\n\n";

#[test]
fn a_title_makes_a_purchase_order_whatever_the_contract_is_called() {
    for text in [
        format!("{HAGEN}PURCHASE ORDER\n\nTo: {SAUER}"),
        format!("{HAGEN}Bon de commande n° 45\n\nFournisseur\n{SAUER}"),
        format!("{HAGEN}Purchase Order No. 45\n\nTo: {SAUER}Bill to:\n{HAGEN}"),
        format!("PURCHASE ORDER\n\nTo:\n{SAUER}From:\n{HAGEN}"),
        format!("{SAUER}PURCHASE ORDER\n\nBill To\n{HAGEN}"),
    ] {
        let wanted = [("buyer", "Hagen Tools Ltd"), ("supplier", "Sauer Parts Ltd")];
        check("buyer: string, supplier: string", &text, &wanted);
    }
    check_each("store: string", &[("PURCHASE ORDER\n\nStore: Tern Ltd\n", "Tern Ltd")]);
}

#[test]
fn a_purchase_orders_number_is_the_orders_where_no_other_is_printed_or_asked_for() {
    let cases = [("Purchase Order PO-45\n", "PO-45"), ("PO number: PO-45\nOrder: SO-7\n", "SO-7")];
    check_each("order_number: string", &cases);
    let wanted = [("order_number", "-"), ("po_number", "PO-45")];
    check("order_number: string, po_number: string", "Purchase order number: PO-45\n", &wanted);
}

#[test]
fn a_document_that_cites_an_order_is_the_sellers() {
    for head in [
        "INVOICE\nPurchase Order 45",
        "Invoice No: 12\nPurchase Order    45",
        "Purchase Order    Date\n45                3 May 2026",
        "Purchase Order Acknowledgement",
        "Packing list\nPurchase Order 45",
        "Your order",
        "Purchase order 45",
        "Purchase order T-45 has been dispatched",
    ] {
        let wanted = [("buyer", "Hagen Tools Ltd"), ("supplier", "Sauer Parts Ltd")];
        check(
            "buyer: string, supplier: string, po_number: string",
            &format!("{SAUER}{head}\n\nTo: {HAGEN}"),
            &wanted,
        );
    }
}

#[test]
fn two_parties_tax_numbers_make_no_two_records() {
    let text = "Onda Viva Lda\nNIF: 514820937\nFatura 2026/51\nCliente: Beatriz Salgueiro\nNIF: 238114706\n\nTotal   12,00\n";
    check_each("total: decimal", &[(text, "12.00")]);
}

#[test]
fn a_neighbouring_label_is_no_party() {
    check_each(
        "consignee_name: string",
        &[(
            "Consignee                Freight agent\nTile Imports Inc.        Same as above\n60 Wharf Rd, Halifax\n",
            "Tile Imports Inc.",
        )],
    );
    check_each(
        "buyer_name: string",
        &[("Invoice to: Invoice number SC/119\nDue date 30 Aug 2026\nNet 5.00\nTotal 6.00\n", "-")],
    );
    check_each(
        "shipper: string",
        &[("Shipper           Booking No. 8841207\n\n\n\nTotal 5.00\nThank you\n", "-")],
    );
}

#[test]
fn who_signs_a_bill_has_issued_it() {
    let text = "Ada Quill\n4 Mill Lane\nLeeds LS1 4AB\n\nTern Boats Ltd\n9 Quay Road\nHull HU1 2AB\n\nInvoice 12\n\
        Translation   120.00\nTotal   120.00\n\nKind regards\nAda Quill\n";
    check("seller_name: string, total: decimal", text, &[("seller_name", "Ada Quill")]);
}

#[test]
fn a_weight_is_no_company() {
    let text =
        "Tern Haulage\n9 Quay Road\nHull HU1 2AB\nTel 01632 960318\n\nInvoice 12\n8420 KG\nTotal 120.00\n";
    check("seller_name: string, total: decimal", text, &[("seller_name", "Tern Haulage")]);
}

#[test]
fn an_address_has_no_slogan_and_no_neighbour() {
    check_each(
        "seller_address: string",
        &[
            (
                "Tern Stores Ltd\nFresh for less since 1962\n9 Quay Road\nHull HU1 2AB\nTotal 12.00\n",
                "9 Quay Road, Hull HU1 2AB",
            ),
            (
                "Tern Bistro Ltd\nBistro | 3 Church Lane, Coombe TA9 7PL | 01632 960318\nTotal 12.00\n",
                "3 Church Lane, Coombe TA9 7PL",
            ),
            (
                "Tern Supply Inc.\n410 N. Harbor Street\nHarbury, OR 97499\nTotal 12.00\n",
                "410 N. Harbor Street, Harbury, OR 97499",
            ),
        ],
    );
}

#[test]
fn the_start_of_a_journey_is_not_the_issuer() {
    let text = "Swift Freight Ltd\nINVOICE\n\nFrom\nKessler Maschinen GmbH\nWerkstr. 4\n50667 Köln\n";
    check_each("seller_name: string", &[(text, "Swift Freight Ltd")]);
}

#[test]
fn the_confirmation_of_an_order_is_the_sellers() {
    let contract = "contract: purchase order\nfields: {seller_name: string, buyer_name: string}";
    let artifact =
        crate::support::extract(contract, "Kemp Packaging Ltd\n\nPURCHASE ORDER CONFIRMATION\nThank you.\n");
    assert_eq!(crate::support::shown(&artifact, "seller_name"), "Kemp Packaging Ltd");
    let artifact =
        crate::support::extract(contract, "Kemp Packaging Ltd\n\nOrder Confirmation\nThank you.\n");
    assert_eq!(crate::support::shown(&artifact, "seller_name"), "Kemp Packaging Ltd");
}

#[test]
fn a_firm_with_and_in_its_name_is_one_party() {
    let text = "This Agreement is made between Quill and Marsh Ltd (the \"Supplier\") and Tern Bank plc (the \"Customer\").\n";
    check_each("supplier: string", &[(text, "Quill and Marsh Ltd")]);
}

#[test]
fn names_that_only_open_alike_are_two_parties() {
    let text = "Dear Sirs,\n\nIn connection with a possible transaction involving International Quill Inc. (the \"Company\"), \
        International Marshland Inc. (the \"Recipient\") has asked for some of the information. You agree by this Agreement to keep it secret.\n";
    check_each(
        "parties: {type: list, items: string}",
        &[(text, "[International Quill Inc., International Marshland Inc.]")],
    );
}

#[test]
fn a_name_may_go_on_with_and_or_open_with_an_ordinal_but_is_no_town() {
    let head =
        "Halcyon Marine Engineering\nand Salvage Ltd\n2 Quay Road\nFalmouth TR11 3AA\n\nTotal 640.00\n";
    check_each("seller_name: string", &[(head, "Halcyon Marine Engineering and Salvage Ltd")]);
    check_each(
        "buyer_name: string",
        &[
            ("Invoice 771\nClient: 1st Avon Scout Group\n", "1st Avon Scout Group"),
            ("Invoice 771\n\nSold to:\nHarbury, OR 97499\n", "-"),
        ],
    );
}

#[test]
fn a_page_number_a_country_and_anothers_town_are_no_parties() {
    check_each(
        "buyer_name: string",
        &[
            ("Facture n° 5520\n\nFacturé à\nPays-Bas\n", "-"),
            ("Rechnung Nr. 8812\n\nRechnungsempfänger\nSeite 1 von 2\n", "-"),
        ],
    );
    let text = "Tolland Dairy Ltd\nMill Lane\nFrome BA11 2QT\n\nInvoice to:\nCorner Pantry\nSupplier: 77120\nMilton Keynes\nMK9 2EA\n";
    check_each("seller_name: string", &[(text, "Tolland Dairy Ltd")]);
}

#[test]
fn a_body_is_named_by_its_own_letterhead() {
    let letter =
        |head: &str| format!("{head}\n4 Dock Road\nHull HU1 2AB\n\nDate: 3 May 2026\nPolicy: P-114\n");
    for (field, head, want) in [
        ("insurer: string", "Tern Mutual Insurance", "Tern Mutual Insurance"),
        ("insurance_company: string", "Tern Insurance Ltd", "Tern Insurance Ltd"),
        ("lab_name: string", "Quill Clinical Laboratories", "Quill Clinical Laboratories"),
        (
            "garage: {type: string, description: Business issuing the bill}",
            "Marsh Motors Ltd",
            "Marsh Motors Ltd",
        ),
        ("insurer: string", "Marsh Motors Ltd", "-"),
        ("insurer: string", "Tern Insurance Brokers Ltd", "-"),
        ("court: string", "Marsh County Superior Court", "Marsh County Superior Court"),
        ("credit_union: string", "Quill Credit Union", "Quill Credit Union"),
        ("carrier: string", "Marsh Motors Ltd", "-"),
        ("insurance: string", "Tern Mutual Insurance", "-"),
        ("lab_name: string", "Lab Report", "-"),
    ] {
        check_each(field, &[(&letter(head), want)]);
    }
}

#[test]
fn a_year_a_site_or_a_town_is_no_part_of_a_name() {
    let bill = |head: &str| format!("{head}\n12 Mill Lane\nLeeds LS1 4AB\n\nInvoice no: 123\nTotal: 5.00\n");
    check_each("supplier: string", &[(&bill("© 1998 Tern Ltd"), "Tern Ltd"), (&bill("tern.org"), "-")]);
    check_each(
        "customer_name: string",
        &[("Receipt: R-12\n\nCustomer\nRotterdam\nNetherlands\n\nTotal: 5.00\n", "-")],
    );
    check_each(
        "author: string",
        &[(
            "# Orchards\n\nWritten by Ada Quill, senior writer at the weekly paper\n\nThey are back.\n",
            "Ada Quill",
        )],
    );
}

#[test]
fn a_text_has_its_byline_under_its_title() {
    let text =
        |line: &str| format!("# Bees return to the moor\n\n{line}\n\nThe hives were moved back last week.\n");
    crate::check_each(
        "author: string, topic: string",
        &[
            (&text("By Tamsin Orrell"), "Tamsin Orrell"),
            (&text("By Christmas Eve the water had gone."), "-"),
            ("Tern Ltd\nBy Recorded Delivery\n\nWe have moved the hives back to the moor.\n", "-"),
        ],
    );
}

const SUMS: &str = "\nInvoice 12\n\nItem   Amount\nAdvice   100.00\nTravel   20.00\nTotal   120.00\n\n";

#[test]
fn a_firm_that_says_where_it_is_registered_keeps_the_addressee_from_being_the_issuer() {
    let text = format!(
        "Wren Books Limited\n12 Corn Street\nOxford OX1 3EY\n{SUMS}Terms: 30 days\n\n\
         Ashe Law LLP is a partnership registered in England.\n"
    );
    check("seller_name: string, total: decimal", &text, &[("seller_name", "-")]);
}

#[test]
fn a_brand_at_the_head_is_the_firm_at_the_foot() {
    let text = format!("Norvale\n{SUMS}Terms: 30 days\n\nNorvale Airways Ltd\n");
    check("seller_name: string, total: decimal", &text, &[("seller_name", "Norvale Airways Ltd")]);
}

#[test]
fn a_firm_in_brackets_under_a_brand_is_a_whole_name() {
    let text = "SUSHI HANA\n(TERN DINING SDN BHD 1048833-V)\n4 JALAN BESAR\n93100 KUCHING\n\nTOTAL 5.00\n";
    check("company: string", text, &[("company", "TERN DINING SDN BHD")]);
}

#[test]
fn of_two_tax_numbers_the_issuers_stands_with_its_telephone() {
    let text = format!(
        "Tern Supplies Ltd\n4 Mill Lane\nVAT no: GB123456782\nTel. 01632 960114\n\n\
         Wren Books Ltd\n12 Corn Street\nVAT no: GB999999973\n{SUMS}"
    );
    let wanted = [("seller_vat_id", "GB123456782"), ("seller_name", "Tern Supplies Ltd")];
    check("seller_vat_id: string, seller_name: string, total: decimal", &text, &wanted);
}

#[test]
fn the_heading_of_the_next_box_is_no_name() {
    let text = "SPONSOR                       AGENCY\n\nCompany   Wren Books          Company   Tern Media\n";
    check("sponsor: string", text, &[("sponsor", "-")]);
}

#[test]
fn a_year_of_founding_and_a_lots_number_do_not_move_the_address() {
    let receipt = |head: &str| format!("TERN BAKE HOUSE\n{head}\n\nBUN  2.20\nTOTAL  2.20\n");
    for (head, address) in [
        ("SINCE 1978\n118, JALAN BESAR,\n30000 IPOH", "118, JALAN BESAR, 30000 IPOH"),
        (
            "LOT 20931 JLN RASAU\nSEKSYEN 32 40460 SHAH ALAM",
            "LOT 20931 JLN RASAU, SEKSYEN 32 40460 SHAH ALAM",
        ),
    ] {
        check(
            "company: string, address: string",
            &receipt(head),
            &[("company", "TERN BAKE HOUSE"), ("address", address)],
        );
    }
}

#[test]
fn a_firm_under_its_header_is_no_sentence() {
    let text = "Sponsor                            Terms\nFriends of the Oak Wood, Inc.      Prepay\n";
    check("sponsor: string", text, &[("sponsor", "Friends of the Oak Wood, Inc.")]);
}
