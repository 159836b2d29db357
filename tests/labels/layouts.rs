//! Where a value stands from its label.

use crate::{check, check_each, support};

#[test]
fn several_labels_share_a_line() {
    check(
        "cashier: string, date: date, receipt_number: string",
        "RECEIPT #: CS-4410 DATE: 2026-06-15\nCASHIER: Imre Tal TIME: 15:28\n",
        &[("receipt_number", "CS-4410"), ("date", "2026-06-15"), ("cashier", "Imre Tal")],
    );
}

#[test]
fn columns_of_pairs_need_no_colons() {
    let text = "\
Shipper        Oak Row Timber        Order no.      5512
Route          Coast road            Order date     2026-01-20
Driver                               Order type     Rush
Depot          Northgate             Dock           4
";
    check(
        "shipper: string, route: string, driver: string, order_number: string",
        text,
        &[("shipper", "Oak Row Timber"), ("route", "Coast road"), ("driver", "-"), ("order_number", "5512")],
    );
}

#[test]
fn in_a_grid_the_value_is_under_its_label_and_not_the_next_header() {
    let text = "\
Vessel             Voyage number      Port of loading
Marigold Bay       V-0917             Leith

Master             Berth              Sailing date
                   12                 2026-07-02
";
    check(
        "vessel: string, voyage_number: string, port_of_loading: string, master: string, sailing_date: date",
        text,
        &[
            ("vessel", "Marigold Bay"),
            ("voyage_number", "V-0917"),
            ("port_of_loading", "Leith"),
            ("master", "-"),
            ("sailing_date", "2026-07-02"),
        ],
    );
}

#[test]
fn a_value_serves_one_label() {
    check(
        "due_date: date, ship_date: date",
        "               Due date\nShip date:     2026-03-18\n",
        &[("due_date", "-"), ("ship_date", "2026-03-18")],
    );
    check(
        "reference: string, clerk: string",
        "Reference:\nClerk: Ada Quill\n",
        &[("reference", "-"), ("clerk", "Ada Quill")],
    );
}

#[test]
fn one_label_with_two_values_is_a_conflict() {
    check_each(
        "total: decimal",
        &[
            ("Total: 10.00\nThank you\nTotal: 27.00\n", "(conflict)"),
            ("Total: 10.00\nTotal: 10.00\n", "10.00"),
        ],
    );
    check_each("driver: string", &[("Driver: Ada Quill\nDriver: Bo Reyes\n", "(conflict)")]);
}

#[test]
fn a_name_is_read_from_the_block_under_its_heading() {
    let text = "Landlord\n  Number:   5499\n  Name:     Ferrow Estates\n\nTenant    Name:   Ada Quill\n";
    check(
        "landlord: string, tenant: string",
        text,
        &[("landlord", "Ferrow Estates"), ("tenant", "Ada Quill")],
    );
}

#[test]
fn lists_of_plain_values() {
    check_each(
        "toppings: {type: list, items: string}",
        &[
            ("Toppings: olives, capers, basil\n", "[olives, capers, basil]"),
            ("Toppings:\n- olives, black\n- capers\n\nSize: large\n", "[olives, black, capers]"),
            ("Size: large\n", "-"),
        ],
    );
}

#[test]
fn evidence_is_the_value_and_not_its_label() {
    let text = "Über uns 🎉\nTotal due ........ €48.20\n";
    let artifact = support::extract("fields: {total: decimal}", text);
    let evidence = support::evidence(&artifact, "total");
    assert_eq!(&text[evidence.start.unwrap() as usize..evidence.end.unwrap() as usize], "€48.20");
    assert_eq!(evidence.line, Some(2));
}

#[test]
fn a_range_of_numbers_fills_its_least_and_most() {
    for (text, least, most) in [
        ("Salary: £55,000 - £65,000", "55000", "65000"),
        ("Salary range   £55,000 to £65,000 per year", "55000", "65000"),
        ("Min salary: £55,000\nMax salary: £65,000", "55000", "65000"),
        ("Salary: £55 - 65k", "-", "-"),
        ("Salary: £55,000", "-", "-"),
    ] {
        check(
            "salary_min: decimal, salary_max: decimal",
            text,
            &[("salary_min", least), ("salary_max", most)],
        );
    }
}

#[test]
fn a_table_may_be_drawn_with_bars() {
    let text = "Order 7\n+--------+-----+\n| Name   | Qty |\n+--------+-----+\n| Bolt   | 2   |\n| Washer | 10  |\n+--------+-----+\n";
    check(
        "parts: {type: list, fields: {name: string, quantity: integer}}",
        text,
        &[("parts", "[{name: Bolt, quantity: 2}, {name: Washer, quantity: 10}]")],
    );
}
