//! An address that is printed as one, for fields that each ask for a part.

use crate::check;

const PARTS: [&str; 5] = ["street_address", "city", "postal_code", "state", "country"];

#[test]
fn a_town_with_its_state_and_postcode_is_no_name() {
    for (value, wanted) in [("San Antonio, Texas 78201", "-"), ("Ada Quill, Portland, OR 97205", "Ada Quill")]
    {
        check("customer: string", &format!("Customer: {value}\nRent: 5"), &[("customer", wanted)]);
    }
}

#[test]
fn a_labelled_address_is_cut_into_its_parts() {
    let fields = PARTS.map(|name| format!("{name}: string")).join(", ");
    for (address, wanted) in [
        ("12 Mill Lane, Joliet, IL 60433", ["12 Mill Lane", "Joliet", "60433", "IL", "-"]),
        ("12 Mill Lane, Suite 4, Joliet IL 60433", ["12 Mill Lane, Suite 4", "Joliet", "60433", "IL", "-"]),
        (
            "12 Mill Lane\n         Leeds LS1 4AB\n         United Kingdom",
            ["12 Mill Lane", "Leeds", "LS1 4AB", "-", "United Kingdom"],
        ),
        ("Mühlweg 12, 50667 Köln", ["Mühlweg 12", "Köln", "50667", "-", "-"]),
        ("Molenstraat 4, 1025 RX Amsterdam", ["Molenstraat 4", "Amsterdam", "1025 RX", "-", "-"]),
        ("12 Mill Lane, Headingley, Leeds LS6 1AB", ["12 Mill Lane", "-", "LS6 1AB", "-", "-"]),
        ("12 Mill Lane", ["12 Mill Lane", "-", "-", "-", "-"]),
    ] {
        let text = format!("Name: Ada Quill\nAddress: {address}\nPhone: 01632 960111\n");
        check(&fields, &text, &Vec::from_iter(PARTS.into_iter().zip(wanted)));
    }
}

#[test]
fn a_part_is_of_the_party_that_its_name_says() {
    let text = "Tern Ltd\n4 Dock Road\nHull HU1 2AB\nTel 01632 960111\n\nInvoice 12\n\n\
        Bill to:\nAda Quill\n12 Mill Lane\nLeeds LS1 4AB\n\nShip to:\nBo Marsh\n3 Oak Row\nYork YO1 7HH\n";
    let wanted = [
        ("billing_city", "Leeds"),
        ("shipping_city", "York"),
        ("seller_city", "Hull"),
        ("birth_city", "-"),
        ("city", "-"),
    ];
    check(&wanted.map(|(name, _)| format!("{name}: string")).join(", "), text, &wanted);
}

#[test]
fn a_name_that_may_mean_something_else_needs_other_parts_beside_it() {
    let text = "Name: Ada Quill\nAddress: 12 Mill Lane, Joliet, IL 60433\nPhone: 01632 960111\n";
    let wanted = [("state", "-"), ("street_address", "12 Mill Lane, Joliet, IL 60433")];
    check("state: string, street_address: string", text, &wanted);
}

#[test]
fn a_parts_own_label_comes_first() {
    check("city: string", "Address: 12 Mill Lane, Joliet, IL 60433\nCity: Aurora\n", &[("city", "Aurora")]);
}

#[test]
fn a_state_a_box_and_the_postcodes_own_name_are_no_town() {
    for (address, wanted) in [
        ("Rua das Flores, 74, Campinas - SP, CEP 13025-320", ["Campinas", "13025-320", "SP"]),
        ("45 Oak Road, Halifax (Nova Scotia) B3H 1A1", ["Halifax", "B3H 1A1", "Nova Scotia"]),
        ("8 avenue des Lilas\n         BP 70412\n         21004 Dijon", ["Dijon", "21004", "-"]),
    ] {
        let wanted = Vec::from_iter(["city", "postal_code", "state"].into_iter().zip(wanted));
        check("city: string, postal_code: string, state: string", &format!("Address: {address}\n"), &wanted);
    }
}

#[test]
fn a_label_says_whose_address_it_is() {
    for (field, label, city) in [
        ("city", "Home address", "Joliet"),
        ("city", "Employer address", "-"),
        ("property_city", "Property", "Joliet"),
        ("property_city", "Property location", "Joliet"),
        ("property_city", "Mailing address", "-"),
        ("delivery_city", "Deliver to", "Joliet"),
    ] {
        let text = format!("Name: Ada Quill\n{label}: 12 Mill Lane, Joliet, IL 60433\n");
        check(&format!("{field}: string"), &text, &[(field, city)]);
    }
}

#[test]
fn a_second_line_leaves_the_first_if_the_contract_has_one() {
    let text = "Address: 12 Mill Lane, Suite 4, Joliet, IL 60433\n";
    let wanted = [("address_line1", "12 Mill Lane"), ("address_line2", "Suite 4")];
    check("address_line1: string, address_line2: string, city: string", text, &wanted);
}

#[test]
fn a_country_right_after_the_postcode_is_no_town() {
    check("city: string", "Address: Hauptstr. 5, PLZ 89073 ULM\n", &[("city", "ULM")]);
    for (rest, city, country) in
        [("Joliet, IL 60433 USA", "Joliet", "USA"), ("Leeds LS1 4AB—UK", "Leeds", "UK")]
    {
        let text = format!("Address: 12 Mill Lane, {rest}\n");
        check("city: string, country: string", &text, &[("city", city), ("country", country)]);
    }
}
