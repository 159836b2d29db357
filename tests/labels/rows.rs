//! Which lines of a table are its items, and which of them belong together.

use crate::{check, check_each};

const ITEMS: &str = "items: {type: list, fields: {name: string, amount: decimal}}";

#[track_caller]
fn check_items(cases: &[(&str, &[(&str, &str)])]) {
    for (text, items) in cases {
        let items =
            Vec::from_iter(items.iter().map(|(name, amount)| format!("{{name: {name}, amount: {amount}}}")));
        check_each(ITEMS, &[(text, &format!("[{}]", items.join(", ")))]);
    }
}

#[test]
fn a_row_without_its_name_is_not_lost() {
    let doses = "doses: {type: list, fields: {medication: string, dose: string}}";
    let text = "\
Medication     Dose      Frequency
Amoxicillin    250 mg    twice daily
               10 mg     daily
Metformin      500 mg    twice daily
";
    let want =
        "[{medication: Amoxicillin, dose: 250 mg}, {dose: 10 mg}, {medication: Metformin, dose: 500 mg}]";
    check_each(doses, &[(text, want)]);
    // A lone amount may as well be a sum, and the rows under it something else.
    let text = "Deductions     Amount\nPension        145.00\n                14.00\nCanteen         22.50\nParking          9.00\n";
    check_each("deductions: {type: list, fields: {name: string, amount: decimal}}", &[(text, "-")]);
}

#[test]
fn arithmetic_makes_a_sum_of_any_words() {
    let pay: &[_] = &[("Basic", "2500.00"), ("Overtime", "180.00")];
    let small: &[_] = &[("Oak", "10"), ("Ash", "20")];
    check_items(&[
        ("Name,Amount\nBasic,2500.00\nOvertime,180.00\nGross pay,2680.00\n", pay),
        ("Name,Amount\nTotal (all staff),2680.00\nBasic,2500.00\nOvertime,180.00\n", pay),
        ("Name       Amount\nOak            10\nAsh            20\nSum            30\n", small),
        ("| Name | Amount |\n|---|---|\n| Oak | 10 |\n| Ash | 20 |\n| **All woods** | **30** |\n", small),
        // Round numbers add up by chance.
        ("Name,Amount\nOak,10\nAsh,20\nElm,30\n", &[("Oak", "10"), ("Ash", "20"), ("Elm", "30")]),
    ]);
}

#[test]
fn the_words_of_a_balance_drop_no_declared_row() {
    for name in ["New Balance 574", "Opening balance fee", "Opening Balance Equity", "New Balance"] {
        let text = format!("Name,Amount\nCap,5.00\n{name},120.00\nSocks,9.00\n");
        check_items(&[(&text, &[("Cap", "5.00"), (name, "120.00"), ("Socks", "9.00")])]);
    }
    let text = "Name,Amount\nOpening balance,120.00\nCap,5.00\nSocks,9.00\nClosing balance,134.00\n";
    check_items(&[(text, &[("Cap", "5.00"), ("Socks", "9.00")])]);
}

#[test]
fn a_wrapped_row_may_have_its_amount_last() {
    let wanted: &[_] = &[("Taxi", "34.00"), ("Hotel Heron with breakfast", "240.00"), ("Train", "59.90")];
    check_items(&[(
        "Name             Amount\nTaxi              34.00\nHotel Heron\nwith breakfast   240.00\nTrain             59.90\n",
        wanted,
    )]);
    let text = "Date Description Amount\n2026-03-02 Taxi 34.00\n2026-03-03 Hotel Heron\nwith breakfast 240.00\n2026-03-04 Train 59.90\n";
    let dated = "[{date: 2026-03-02, amount: 34.00}, {date: 2026-03-03, amount: 240.00}, {date: 2026-03-04, amount: 59.90}]";
    check_each("trips: {type: list, fields: {date: date, amount: decimal}}", &[(text, dated)]);
    let text = "Date         Name          Amount\n2026-03-02   Taxi           34.00\n2026-03-03   Hotel\n             Heron         240.00\n";
    check_items(&[(text, &[("Taxi", "34.00"), ("Hotel Heron", "240.00")])]);
}

#[test]
fn a_sentence_under_the_rows_is_no_part_of_them() {
    let text =
        "Name     Qty    Amount\nDesk       1    200.00\nLamp       1     30.00\nThank you for your order.\n";
    check_items(&[(text, &[("Desk", "200.00"), ("Lamp", "30.00")])]);
}

#[test]
fn a_row_that_has_lost_its_columns_may_lack_a_number_or_seem_to() {
    let lines = "lines: {type: list, fields: {description: string, amount: decimal}}";
    check_each(
        lines,
        &[
            (
                "Description Qty Price Amount\nDesk 1 200.00 200.00\nDelivery 15.00\nLamp 1 30.00 30.00\n",
                "[{description: Desk, amount: 200.00}, {description: Delivery, amount: 15.00}, {description: Lamp, amount: 30.00}]",
            ),
            (
                "Bezeichnung Menge Preis Betrag\nKabel 2 10,00 20,00\nMonitor 2 150,00 300,00\n",
                "[{description: Kabel, amount: 20.00}, {description: Monitor, amount: 300.00}]",
            ),
        ],
    );
}

#[test]
fn the_tables_of_a_databases_shell_are_declared() {
    let wanted: &[_] = &[("Ada", "10.00"), ("Bo", "30.00")];
    check_items(&[
        (
            " id | name | amount\n----+------+--------\n  1 | Ada  |  10.00\n  2 | Bo   |  30.00\n(2 rows)\n",
            wanted,
        ),
        (
            "+------+--------+\n| name | amount |\n+------+--------+\n| Ada  |  10.00 |\n| Bo   |  30.00 |\n+------+--------+\n",
            wanted,
        ),
    ]);
}

#[test]
fn a_title_sets_the_next_header_apart() {
    let text = "Description       Qty    Amount\nRenewal             2     24.00\n\nPayments received\nDate          Method     Amount\n2026-03-05    Card       500.00\n";
    let fields = "payments: {type: list, fields: {date: date, method: string}}";
    check(fields, text, &[("payments", "[{date: 2026-03-05, method: Card}]")]);
}

#[test]
fn ditto_may_be_a_word() {
    check_items(&[(
        "Name      Amount\nHarbour        8\nditto          7\n",
        &[("Harbour", "8"), ("Harbour", "7")],
    )]);
}

#[test]
fn the_current_column_may_be_named_in_words_or_by_a_fiscal_year() {
    check_each(
        "turnover: decimal",
        &[
            ("| | FY24 | FY25 |\n|---|---|---|\n| Turnover | 900 | 950 |\n| Staff | 50 | 61 |\n", "950"),
            (
                "            Vorjahr    Geschäftsjahr\nTurnover        900              950\nStaff            50               61\n",
                "950",
            ),
        ],
    );
    let text = "Name        Hours    Current        YTD\nBasic       80.00   2,000.00  12,000.00\nOvertime     4.00     150.00     600.00\n";
    check_items(&[(text, &[("Basic", "2000.00"), ("Overtime", "150.00")])]);
}

#[test]
fn a_day_that_is_yet_to_come_takes_the_next_year() {
    let text = "Issued: 20 November 2026\n\nDue date    Amount\n15 Dec      100.00\n15 Feb      100.00\n";
    let wanted = "[{due_date: 2026-12-15, amount: 100.00}, {due_date: 2027-02-15, amount: 100.00}]";
    check_each("rates: {type: list, fields: {due_date: date, amount: decimal}}", &[(text, wanted)]);
}

#[test]
fn a_row_of_dashes_is_a_row_of_its_own() {
    crate::check_each(
        "services: {type: list, fields: {service: string, state: string}}",
        &[(
            "SERVICE   STATE      PID   MEMORY\nweb       running   1182     48.2\nmail      failed       -        -\ncron      running    704      2.1\n",
            "[{service: web, state: running}, {service: mail, state: failed}, {service: cron, state: running}]",
        )],
    );
}

#[test]
fn items_end_at_the_tax_on_their_subtotal() {
    let rows = [
        ("Hosting", "20.00"),
        ("Backups", "5.00"),
        ("Sub Total", "25.00"),
        ("20.00% VAT", "5.00"),
        ("Credit", "0.00"),
    ];
    let rows = rows.map(|(text, amount)| format!("<tr><td>{text}</td><td>{amount}</td></tr>")).concat();
    crate::check_each(
        "items: {type: list, fields: {description: string, amount: decimal}}",
        &[(
            &format!("<html><table><tr><th>Description</th><th>Amount</th></tr>{rows}</table></html>"),
            "[{description: Hosting, amount: 20.00}, {description: Backups, amount: 5.00}]",
        )],
    );
}

#[test]
fn the_items_names_and_counts_need_no_usual_header() {
    let items = "[{description: Design work, quantity: 14, unit_price: 2.00, amount: 28.00}, {description: Hosting, quantity: 2, unit_price: 5.00, amount: 10.00}]";
    crate::check_each(
        "items: {type: list, fields: {description: string, quantity: decimal, unit_price: decimal, amount: decimal}}",
        &[
            (
                "Position      Qty   Price   Total\nDesign work    14    2.00   28.00\nHosting         2    5.00   10.00\n",
                items,
            ),
            (
                "       Description   Price   Total\n14 x   Design work    2.00   28.00\n2 x    Hosting        5.00   10.00\n",
                items,
            ),
            ("AMOUNT PAID   DATE PAID     PAYMENT METHOD\n$35.00        Feb 3, 2026   Visa card\n", "-"),
        ],
    );
}

#[test]
fn rows_with_more_amounts_than_their_header_tells_apart_are_not_read() {
    let text = "Description Qty Price VAT Net Gross\nChair 2 50.00 20.00 100.00 120.00\nDesk 1 200.00 40.00 200.00 240.00\n";
    let fields = "items: {type: list, fields: {description: string, quantity: decimal, unit_price: decimal, amount: decimal}}";
    check(fields, text, &[("items", "-")]);
}

#[test]
fn a_full_row_is_in_order_though_its_values_stand_far_from_their_headers() {
    let text = "Description     Unit price            VAT        Net\nKraft box                      0.45   20%      90.00\nRibbon                         3.20   20%      32.00\n";
    let want = "[{description: Kraft box, unit_price: 0.45}, {description: Ribbon, unit_price: 3.20}]";
    check_each("items: {type: list, fields: {description: string, unit_price: decimal}}", &[(text, want)]);
}

#[test]
fn the_lists_own_name_heads_its_key_and_a_figure_set_off_under_it_is_no_row() {
    let text = "Deductions        Current          YTD\nFederal tax        310.00     1,860.00\nDental              14.00        84.00\n\nTake-home pay    2,139.75    12,838.50\n";
    let want = "[{name: Federal tax, amount: 310.00}, {name: Dental, amount: 14.00}]";
    check_each("deductions: {type: list, fields: {name: string, amount: decimal}}", &[(text, want)]);
}

#[test]
fn cells_that_were_joined_and_never_aligned_are_counted_off() {
    let bill = "Description  Qty  Unit price  Amount\nOak shelf with brackets  2  2.00  4.00\nElm  1  3.00  3.00\nDelivery  30.00\nTotal  37.00\n";
    let want = "[{description: Oak shelf with brackets, amount: 4.00}, {description: Elm, amount: 3.00}, {description: Delivery, amount: 30.00}]";
    check_each("items: {type: list, fields: {description: string, amount: decimal}}", &[(bill, want)]);
    let staff = "Name  Role  City\nAda Quill  Head of design  Leeds\n";
    check_each(
        "staff: {type: list, fields: {name: string, role: string, city: string}}",
        &[
            (
                &format!("{staff}Cy  Cook  Hull\n"),
                "[{name: Ada Quill, role: Head of design, city: Leeds}, {name: Cy, role: Cook, city: Hull}]",
            ),
            (&format!("{staff}Ben Marsh  York\n"), "-"),
        ],
    );
}

#[test]
fn a_pages_number_is_not_the_rest_of_the_last_row() {
    let text = "Description   Qty   Amount\nOak             2     4.00\nPage 1 of 1\n";
    check_each(
        "items: {type: list, fields: {description: string, amount: decimal}}",
        &[(text, "[{description: Oak, amount: 4.00}]")],
    );
}

#[test]
fn a_column_of_signs_turns_the_number_under_the_amounts_header() {
    let text = "Posted        Narrative           Value   Dr/Cr\n\
        14 Sep 2026   Apple delivery   1,480.00   CR\n17 Sep 2026   Crate rental        96.00   DR\n";
    let list = "rows: {type: list, items: {type: object, fields: {narrative: string, value: decimal}}}";
    crate::check(list, text, &[("rows[0].value", "1480.00"), ("rows[1].value", "-96.00")]);
}

#[test]
fn a_doctor_is_no_debit() {
    let text = "Date         Description   Amount\n2026-03-01 Dr Quill         12.00\n2026-03-02   Refund         5.00 CR\n";
    let list = "rows: {type: list, items: {type: object, fields: {date: date, description: string, amount: decimal}}}";
    crate::check(list, text, &[("rows[1].amount", "-5.00")]);
}

#[test]
fn a_dated_footer_is_no_row_of_a_table_of_years() {
    let page = "<html><table><tr><th>Field</th><th>2021 yield</th><th>2022 yield</th></tr>\
        <tr><td>Long Acre</td><td>61.5</td><td>58.2</td></tr><tr><td>Church</td><td>44.0</td><td>49.7</td></tr>\
        </table><p>Estate office, 2023</p></html>";
    let list = "rows: {type: list, items: {type: object, fields: {field: string, yield_2022: decimal}}}";
    crate::check(
        list,
        page,
        &[("rows", "[{field: Long Acre, yield_2022: 58.2}, {field: Church, yield_2022: 49.7}]")],
    );
}

#[test]
fn a_column_of_places_is_no_time() {
    let text = "Flight    From        To\nN7 412    Dublin      Oslo\nN7 266    Oslo        Dublin\n";
    let list = "legs: {type: list, items: {type: object, fields: {flight: string, to: string, departure_time: string}}}";
    crate::check(list, text, &[("legs", "[{flight: N7 412, to: Oslo}, {flight: N7 266, to: Dublin}]")]);
}

#[test]
fn a_last_row_that_adds_up_every_column_is_a_sum_of_small_numbers_too() {
    check_each(
        "wards: {type: list, fields: {ward: string, beds: integer}}",
        &[
            (
                "Ward,Beds,Patients\nOak,24,21\nAsh,18,17\nElm,3,2\nOverall,45,40\n",
                "[{ward: Oak, beds: 24}, {ward: Ash, beds: 18}, {ward: Elm, beds: 3}]",
            ),
            (
                "Ward,Beds,Patients\nOak,5,25\nAsh,10,50\nElm,15,75\n",
                "[{ward: Oak, beds: 5}, {ward: Ash, beds: 10}, {ward: Elm, beds: 15}]",
            ),
        ],
    );
}

#[test]
fn a_sheets_row_called_total_that_adds_nothing_up_does_not_end_it() {
    let rows: &[_] = &[("Oak", "31"), ("Total", "12"), ("Ash", "7"), ("Subtotal", "4"), ("Tax", "2")];
    check_items(&[("Name,Amount\nOak,31\nTotal,12\nAsh,7\nSubtotal,4\nTax,2\n", rows)]);
    let shares: &[_] = &[("Oak", "33.3"), ("Ash", "33.3"), ("Elm", "33.3")];
    check_items(&[(
        "Name,Amount\nOak,33.3\nAsh,33.3\nElm,33.3\nTotal,100.0\nAnswers,412\nMargin,4.8\n",
        shares,
    )]);
}

#[test]
fn a_pages_table_says_which_rows_are_its_foot_and_what_is_inside_a_cell() {
    let rows: &[_] = &[("Oak", "82"), ("Ash", "61")];
    let foot = "<table><thead><tr><th>Name<th>Amount</thead><tfoot><tr><td>Usual<td>70</tfoot>\
        <tbody><tr><td>Oak<td>82<tr><td>Ash<td>61</tbody></table>";
    let nested = "<table><tr><th>Name<th>Options<th>Amount<tr><td>Oak<td><table><tr><td>Size<td>4<tr><td>Grade<td>2</table>\
        <td>82<tr><td>Ash<td>None<td>61</table>";
    check_items(&[(foot, rows), (nested, rows)]);
}

#[test]
fn the_block_after_a_table_that_is_set_in_is_not_its_last_rows_rest() {
    let text = "\
Checks:
  Check     Reason
  Memory    Enough is free
  Disk      Nearly full
Addresses:
  Inner:    north wing
";
    let want = "[{check: Memory, reason: Enough is free}, {check: Disk, reason: Nearly full}]";
    check_each("checks: {type: list, fields: {check: string, reason: string}}", &[(text, want)]);
}

#[test]
fn do_is_a_ditto_unless_it_is_a_weekday() {
    check_each(
        "trips: {type: list, fields: {name: string, to: string}}",
        &[
            ("|Name|To|\n|-|-|\n|Sam|Hull|\n|Jo|do.|\n", "[{name: Sam, to: Hull}, {name: Jo, to: Hull}]"),
            ("|Name|To|\n|-|-|\n|Sam|wo.|\n|Jo|do.|\n", "[{name: Sam, to: wo.}, {name: Jo, to: do.}]"),
        ],
    );
}

#[test]
fn a_table_may_have_one_column_and_is_then_whole_too() {
    check_each(
        "tasks: {type: list, fields: {task: string}}",
        &[
            ("Task\nOrder paper\nCall the landlord\n", "[{task: Order paper}, {task: Call the landlord}]"),
            ("Task\nOrder paper\nCall the landlord\nUrgent: renew the lease\n", "-"),
        ],
    );
}

#[test]
fn a_header_may_lack_its_vowels() {
    let text = "Path        Stmts   Missed\napi.py        210       12\nrates.py      148       31\n";
    let want = "[{path: api.py, statements: 210, missed: 12}, {path: rates.py, statements: 148, missed: 31}]";
    check_each(
        "files: {type: list, fields: {path: string, statements: integer, missed: integer}}",
        &[(text, want)],
    );
}
