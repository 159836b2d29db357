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
