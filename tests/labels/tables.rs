//! Tables into lists.

use crate::check_each;

const LINES: &str = "lines: {type: list, fields: {description: string, quantity: decimal, amount: decimal}}";

#[test]
fn rows_end_at_the_totals_and_wrapped_cells_join() {
    let text = "\
Pos  Description               Qty     Unit price     Amount
1    Pine shelf, oiled and       2          18.00      36.00
     sanded
2    Total care polish           1           4.50       4.50
                                         Subtotal      40.50
                                         VAT 20%        8.10
                                         Total         48.60
";
    let want = "[{description: Pine shelf, oiled and sanded, quantity: 2, amount: 36.00}, {description: Total care polish, quantity: 1, amount: 4.50}]";
    check_each(LINES, &[(text, want)]);
}

#[test]
fn a_table_goes_on_over_a_page_break() {
    let header = "Description      Qty     Amount\n";
    let (first, second) = (
        "Pine shelf         2      36.00\n",
        "Wood glue          1       6.40\nTotal                     42.40\n",
    );
    let want = "[{description: Pine shelf, quantity: 2, amount: 36.00}, {description: Wood glue, quantity: 1, amount: 6.40}]";
    check_each(
        LINES,
        &[
            (&format!("{header}{first}\nPage 1 of 2\n\u{c}Ferrow Ltd\n{header}{second}"), want),
            (&format!("{header}{first}Subtotal                  36.00\n\u{c}{header}{second}"), want),
            (&format!("{header}{first}\u{c}{second}"), want),
        ],
    );
}

#[test]
fn arithmetic_tells_a_quantity_headed_amount_from_the_amount() {
    let text = "Amount    Product      Price      Total\n400       Balloons      0.79     316.00\n2         Ribbon        1.50       3.00\n";
    let contract = "lines: {type: list, fields: {quantity: integer, unit_price: decimal, amount: decimal}}";
    check_each(
        contract,
        &[(
            text,
            "[{quantity: 400, unit_price: 0.79, amount: 316.00}, {quantity: 2, unit_price: 1.50, amount: 3.00}]",
        )],
    );
}

#[test]
fn columns_one_space_apart_and_headers_on_two_lines() {
    let want = "[{description: Tea, quantity: 2, amount: 4.20}]";
    check_each(
        LINES,
        &[
            ("Qty Item          Total\n  2 Tea            4.20\n", want),
            (
                "Item         Order      Line\nname         quantity   total\nTea          2          4.20\n",
                want,
            ),
            ("| Item | Qty | Amount |\n|---|--:|--:|\n| Tea | 2 | 4.20 |\n| **Total** | | 4.20 |\n", want),
            (
                "<table><tr><th>Item<th>Qty<th>Amount<tr><td>Tea<td>2<td>4.20<tr><td colspan=2>Total<td>4.20</table>",
                want,
            ),
        ],
    );
}

#[test]
fn unknown_columns_work_from_their_names() {
    let text = "Analyte        Result     Taken on\nFerritin       41.5       2026-02-03\nSodium         139        2026-02-04\n";
    check_each(
        "results: {type: list, fields: {analyte: string, result: decimal, taken_on: date}}",
        &[
            (
                text,
                "[{analyte: Ferritin, result: 41.5, taken_on: 2026-02-03}, {analyte: Sodium, result: 139, taken_on: 2026-02-04}]",
            ),
            ("Result: pending\n", "-"),
        ],
    );
}

#[test]
fn lines_with_no_header_are_items_only_if_they_add_up() {
    let lines = "Corner Stores\nWOOD GLUE\n  2 @ 6.49      12.98\nSANDPAPER        4.75\n";
    check_each(
        LINES,
        &[
            (
                &format!("{lines}TOTAL           17.73\n"),
                "[{description: WOOD GLUE, quantity: 2, amount: 12.98}, {description: SANDPAPER, amount: 4.75}]",
            ),
            (&format!("{lines}TOTAL           19.00\n"), "-"),
        ],
    );
}

#[test]
fn arithmetic_finds_columns_with_unknown_headers() {
    let text = "Assignment      Booked     Price     Amount\nNight shift         76     20.40   1,550.40\nBoots                3     24.00      72.00\n";
    let contract = "lines: {type: list, fields: {description: string, quantity: integer, unit_price: decimal, amount: decimal}}";
    let want = "[{description: Night shift, quantity: 76, unit_price: 20.40, amount: 1550.40}, {description: Boots, quantity: 3, unit_price: 24.00, amount: 72.00}]";
    check_each(contract, &[(text, want)]);
}

#[test]
fn an_amount_alone_under_the_rows_is_no_item() {
    let text = "Item     Amount\nTea        4.20\nBun        1.80\n           6.00\n";
    check_each(LINES, &[(text, "[{description: Tea, amount: 4.20}, {description: Bun, amount: 1.80}]")]);
}
