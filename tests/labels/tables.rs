//! Tables into lists.

use crate::{check, check_each};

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

const PRICES: &str = "products: {type: list, fields: {name: string, price: decimal}}";

#[test]
fn a_declared_row_is_a_sum_by_arithmetic_and_not_by_its_words() {
    let two = "{name: Nord, price: 1.50}, {name: Sud, price: 2.50}";
    check_each(
        PRICES,
        &[
            ("name,price\nNord,1.50\nSud,2.50\nTotal,4.00\n", &format!("[{two}]")),
            (
                "name,price\nNord,1.50\nSud,2.50\nTotal,3.10\n",
                &format!("[{two}, {{name: Total, price: 3.10}}]"),
            ),
            ("name,price,sku,note\nNord,1.50,S-1,steel\nSud,2.50,,\n", &format!("[{two}]")),
            ("name,price\nNord,1.50\nname,price\nSud,2.50\n", &format!("[{two}]")),
            ("name,price,2023,2024\nNord,1.50,3,4\nSud,2.50,5,6\n", &format!("[{two}]")),
            ("name,price (EUR)\nNord,1.50\nSud,2.50\n", &format!("[{two}]")),
            (
                "+------+-------+\n| Name | Price |\n+------+-------+\n| Nord |  1.50 |\n| Sud  |  2.50 |\n",
                &format!("[{two}]"),
            ),
        ],
    );
}

#[test]
fn a_declared_row_of_header_words_is_an_item() {
    check_each(
        "pages: {type: list, fields: {name: string, section: string}}",
        &[(
            "| Name | Section |\n|--|--|\n| Home | Start |\n| Price | Service |\n| Team | About |\n",
            "[{name: Home, section: Start}, {name: Price, section: Service}, {name: Team, section: About}]",
        )],
    );
}

#[test]
fn headings_and_subtotals_part_the_items_and_are_none() {
    let want = "[{description: Pads, quantity: 1, amount: 48.00}, {description: Disc, quantity: 2, amount: 79.00}, {description: Fitting, quantity: 1, amount: 90.00}]";
    let table = |first: &str, between: &str| {
        format!(
            "Description   Qty   Amount\n{first}\nPads            1    48.00\nDisc            2    79.00\n{between}\nFitting         1    90.00\nTotal: 217.00\n"
        )
    };
    check_each(
        LINES,
        &[
            (&table("PARTS", "LABOUR"), want),
            (&table("Parts", "Labour"), want),
            (&table("Parts", "Subtotal            127.00\nLabour"), want),
        ],
    );
}

#[test]
fn a_cell_that_does_not_read_is_reported_and_its_row_stays() {
    check(
        "results: {type: list, fields: {test: string, result: decimal}}",
        "Test            Result\nCulture         Negative\nSodium          139\nTotal protein   71\nCalcium         2.3\n",
        &[
            (
                "results",
                "[{test: Culture}, {test: Sodium, result: 139}, {test: Total protein, result: 71}, {test: Calcium, result: 2.3}]",
            ),
            ("results[0].result", "(invalid)"),
        ],
    );
}

#[test]
fn a_header_of_two_levels_names_columns_by_both() {
    let want = "[{flat: A1, gas_cost: 4.00, water_cost: 2.00}, {flat: A2, gas_cost: 8.00, water_cost: 6.00}]";
    check_each(
        "readings: {type: list, fields: {flat: string, gas_cost: decimal, water_cost: decimal}}",
        &[
            ("Flat,Water,,Gas,\n,Usage,Cost,Usage,Cost\nA1,1,2.00,3,4.00\nA2,5,6.00,7,8.00\n", want),
            (
                "           Water            Gas\nFlat   Usage   Cost   Usage   Cost\nA1         1   2.00       3   4.00\nA2         5   6.00       7   8.00\n",
                want,
            ),
            (
                "<table><tr><th rowspan=2>Flat<th colspan=2>Water<th colspan=2>Gas<tr><th>Usage<th>Cost<th>Usage<th>Cost<tr><td>A1<td>1<td>2.00<td>3<td>4.00<tr><td>A2<td>5<td>6.00<td>7<td>8.00</table>",
                want,
            ),
        ],
    );
}

#[test]
fn merged_and_ditto_cells_carry_down() {
    let want = "[{product: Pipe, site: Leeds}, {product: Valve, site: Leeds}, {product: Trap, site: Leeds}]";
    check_each(
        "stock: {type: list, fields: {product: string, site: string}}",
        &[
            (
                "<table><tr><th>Site<th>Product<tr><td rowspan=3>Leeds<td>Pipe<tr><td>Valve<tr><td>Trap</table>",
                want,
            ),
            ("product\tcount\tsite\nPipe\t1\tLeeds\nValve\t2\t\"\nTrap\t3\t\"\n", want),
        ],
    );
}

#[test]
fn a_table_belongs_to_the_list_that_it_names() {
    let list = "{type: list, fields: {name: string, amount: decimal}}";
    for text in [
        "Earnings     Amount      Deductions    Amount\nSalary     2,900.00      Tax           406.40\nBonus        100.00      Pension       145.00\n",
        "Earnings       Amount\nSalary       2,900.00\nBonus          100.00\nTotal        3,000.00\n\nDeductions     Amount\nTax            406.40\nPension        145.00\n",
    ] {
        check(
            &format!("earnings: {list}, deductions: {list}"),
            text,
            &[
                ("earnings", "[{name: Salary, amount: 2900.00}, {name: Bonus, amount: 100.00}]"),
                ("deductions", "[{name: Tax, amount: 406.40}, {name: Pension, amount: 145.00}]"),
            ],
        );
    }
}

#[test]
fn rows_keep_their_shape_where_the_text_has_lost_its_columns() {
    let text =
        "Description Qty Price Amount\nPine shelf 2 18.00 36.00\nWood glue 500 ml 1 6.40 6.40\nTotal 42.40\n";
    let want = "[{description: Pine shelf, quantity: 2, amount: 36.00}, {description: Wood glue 500 ml, quantity: 1, amount: 6.40}]";
    check_each(LINES, &[(text, want)]);
}

#[test]
fn a_single_value_is_of_the_current_period() {
    check_each(
        "stock: decimal",
        &[
            ("            2026      2025\nStock      8,120     6,400\nCash          10        20\n", "8120"),
            ("            2025      2026\nStock      6,400     (759)\nCash          10        20\n", "-759"),
            (
                "        Note     2026      2025\nStock      4        -     6,400\nCash               10        20\n",
                "-",
            ),
            (
                "            2026      2025\nStock\nTimber       100        50\nNails         20        10\n             120        60\n",
                "120",
            ),
            (
                "         Year to date    This period\nStock        9,000.00       3,000.00\nCash            12.00           4.00\n",
                "3000.00",
            ),
            (
                "           Six months      Three months\n         2026     2025     2026     2025\nStock     900      800      500      400\nCash       10       20       30       40\n",
                "500",
            ),
        ],
    );
}

#[test]
fn items_go_on_after_the_sum_of_a_group() {
    let head =
        "Description      Amount\nBread            2.00\nMilk             1.00\nFood total       3.00\n";
    let [food, soap] = [
        "{amount: 2.00, description: Bread}, {amount: 1.00, description: Milk}",
        "{amount: 4.00, description: Soap}",
    ];
    crate::check_each(
        "items: {type: list, fields: {amount: decimal, description: string}}",
        &[
            (&format!("{head}Soap             4.00\n"), &format!("[{food}, {soap}]")),
            (
                &format!("{head}Soap             4.00\nHome total       4.00\nGrand total      7.00\n"),
                &format!("[{food}, {soap}]"),
            ),
            (&format!("{head}Voucher          3.00\n"), &format!("[{food}]")),
            (&format!("{head}Cash             5.00\nChange           2.00\n"), &format!("[{food}]")),
        ],
    );
}

#[test]
fn a_figure_is_neither_in_thousands_nor_a_plan_nor_under_a_longer_label() {
    let years = "             2026      2025\n";
    let planned = "             2026      2027\n           Actual    Budget\nRevenue     6,400     9,000\n";
    crate::check_each(
        "revenue: decimal",
        &[
            (&format!("{years}            £'000     £'000\nRevenue     8,120     6,400\n"), "-"),
            (&format!("{years}             $000      $000\nRevenue     8,120     6,400\n"), "-"),
            (&format!("{years}Total other\n  revenue   1,020       900\nStock          10        20\n"), "-"),
            ("             2025      2026    2027 forecast\nRevenue     8,120     6,400    9,000\n", "6400"),
            (planned, "6400"),
        ],
    );
}

#[test]
fn a_periods_header_may_wrap_inside_its_date() {
    let report = "\
\x20                Three Months Ended June
                             30,                Six Months Ended June 30,
                2026                  2025      2026                  2025
Takings        9,120                 7,215    17,934                15,698
Wages          4,403                 4,146     8,534                 8,607
";
    check("takings: decimal", report, &[("takings", "9120")]);
}

#[test]
fn a_declared_header_may_have_a_currency_under_each_year() {
    let page = "<table><tr><th><th>2024<br>£<th>2025<br>£<tr><td>Turnover<td>900<td>1,200<tr><td>Rent<td>40<td>50</table>";
    check("turnover: decimal", page, &[("turnover", "1200")]);
}

#[test]
fn joined_files_may_order_their_columns_differently() {
    check_each(
        "animals: {type: list, fields: {animal: string, owner: string}}",
        &[(
            "animal,breed,owner\nRex,Collie,Ann Day\nMop,Poodle,Bo Fry\nanimal,owner,breed\nTig,Cal Gee,Beagle\n",
            "[{animal: Rex, owner: Ann Day}, {animal: Mop, owner: Bo Fry}, {animal: Tig, owner: Cal Gee}]",
        )],
    );
}

#[test]
fn a_frame_with_rules_between_its_rows_may_wrap_a_cell() {
    let rule = "+----------+-------+\n";
    let text = format!(
        "{rule}| Dish     | Price |\n{rule}| Leek and | 6.50  |\n| pea soup |       |\n{rule}| Pie      | 9.00  |\n{rule}"
    );
    check_each(
        "dishes: {type: list, fields: {dish: string, price: decimal}}",
        &[(&text, "[{dish: Leek and pea soup, price: 6.50}, {dish: Pie, price: 9.00}]")],
    );
}

#[test]
fn numbered_labels_in_rows_fill_a_list() {
    let page =
        "<table><tr><td>Place<td>Leeds<tr><td>Witness 1<td>Ora Lind<tr><td>Witness 2<td>Paul Kerr</table>";
    check_each("witnesses: {type: list, items: string}", &[(page, "[Ora Lind, Paul Kerr]")]);
}

#[test]
fn a_sheets_headers_may_end_in_digits() {
    check_each(
        "sites: {type: list, fields: {site: string, pm10: decimal, no2: decimal}}",
        &[(
            "Site,PM10,NO2\nRing road,31,44\nPark,14,17\n",
            "[{site: Ring road, pm10: 31, no2: 44}, {site: Park, pm10: 14, no2: 17}]",
        )],
    );
}

#[test]
fn a_name_picks_its_year_and_a_budget_is_not_current() {
    let years = "| | 2024 | 2025 |\n|---|---|---|\n| Revenue | 810 | 925 |\n| Profit | 64 | 71 |\n";
    check(
        "revenue_2024: decimal, profit_2025: decimal",
        years,
        &[("revenue_2024", "810"), ("profit_2025", "71")],
    );
    let plans = "| Item | Prior year | Budget | Current year |\n|---|---|---|---|\n| Revenue | 910 | 990 | 964 |\n| Wages | 401 | 420 | 432 |\n";
    check_each("revenue: decimal", &[(plans, "964")]);
}

#[test]
fn a_label_that_is_repeated_in_rows_fills_a_list() {
    let page = "<table><tr><td>Title<td>Salt Roads<tr><td>Author<td>Hale, Miriam<tr><td>Author<td>Osei, Kwame<tr><td>Year<td>2024</table>";
    check_each("authors: {type: list, items: string}", &[(page, "[Hale, Miriam, Osei, Kwame]")]);
}

#[test]
fn the_heading_after_a_table_is_no_value() {
    let page = "<h2>Job</h2><table><tr><td>Job no.<td>WO-31<tr><td>Technician<td>Ivo Petrov</table><h2>Parts used</h2><p>None";
    check_each("technician: string", &[(page, "Ivo Petrov")]);
}

#[test]
fn the_tables_of_two_records_do_not_mix() {
    let job = |number: u8, row: &str| {
        format!("<h2>Job</h2><table><tr><td>Job no.<td>WO-{number}<tr><td>{row}</table>")
    };
    let page = job(31, "Technician<td>Ivo Petrov") + &job(32, "Hours<td>6");
    check("technician: string, hours: decimal", &page, &[("hours", "-")]);
}

#[test]
fn a_blank_line_of_a_form_and_a_word_in_a_column_fill_no_list() {
    let form = "| Witness 1 | Ada Cole |\n|---|---|\n| Witness 2 | ________ |\n";
    let roles =
        "Name        Role       Phone\nAda Cole    Witness    555-0101\nBen Ford    Witness    555-0102\n";
    check_each("witnesses: {type: list, items: string}", &[(form, "[Ada Cole]"), (roles, "-")]);
}

#[test]
fn a_header_with_a_rate_begins_its_own_table() {
    let text = "\
Office 12, Marina Gate                          Terms :        Net 30
TRN 100291835500003                          Due Date :   15 Mar 2025

Description            Qty        Rate        Tax 5%           Amount
Laser printer            2      150.00         15.00           300.00
Shredder                 1       80.00          4.00            80.00
";
    let want = "[{description: Laser printer, quantity: 2, amount: 300.00}, {description: Shredder, quantity: 1, amount: 80.00}]";
    check_each(LINES, &[(text, want)]);
}

#[test]
fn a_rows_number_is_no_count_where_a_price_does_not_multiply() {
    let text = "1   Lamp     3.00    10.00    31.50\n2   Cable    4.00     5.00    21.00\nTotal                         52.50\n";
    check_each(LINES, &[(text, "[{description: Lamp, amount: 31.50}, {description: Cable, amount: 21.00}]")]);
}

#[test]
fn a_row_that_adds_up_each_column_or_has_a_colon_after_total_is_a_sum() {
    let slip = "\
Earnings     Hours   Current        YTD
Regular      80.00  2,100.00  33,600.00
Overtime      4.00    157.50   2,320.00
Bonus                  52.50     500.00
Gross               2,310.00  36,420.00
Pension                 1.00       2.00
";
    let artifact = crate::support::extract(
        "fields: {earnings: {type: list, fields: {description: string, hours: decimal}}}",
        slip,
    );
    assert!(!crate::support::shown(&artifact, "earnings").contains("Gross"));
    let tracks = "<table><tr><th>#<th>Title<th>Length<tr><td>1<td>Freight<td>4:12<tr><td>2<td>Ballast<td>5:01\
        <tr><td><td>Total length:<td>9:13</table>";
    let want = "[{title: Freight, length: 4:12}, {title: Ballast, length: 5:01}]";
    check_each("tracks: {type: list, fields: {title: string, length: string}}", &[(tracks, want)]);
}

#[test]
fn a_sign_alone_is_a_members_text() {
    let text = "Test    Result   Units\nHbA1c   6.1      %\nHDL     58       mg/dL\n";
    let want = "[{test: HbA1c, unit: %}, {test: HDL, unit: mg/dL}]";
    check_each("results: {type: list, fields: {test: string, unit: string}}", &[(text, want)]);
}

#[test]
fn a_declared_table_is_no_part_of_the_block_over_it() {
    let page = "<table><tr><td><ul><li>Parking<li>Internet</ul><td><ul><li>Pool<li>Bar</ul></table><h3>Rates</h3>\
        <table><tr><th>Room<th>Low season<th>High season<tr><td>Standard<td>$89<td>$139<tr><td>Suite<td>$169<td>$249</table>";
    let want = "[{room: Standard, low_season: 89}, {room: Suite, low_season: 169}]";
    check_each("rates: {type: list, fields: {room: string, low_season: decimal}}", &[(page, want)]);
}

#[test]
fn a_column_in_another_unit_is_no_amount() {
    let text = "| Measure | Capex | Saving | Payback |\n|---|---|---|---|\n| Covers | £24,000 | £15,000 | 1.6 y |\n| Lamps | £41,000 | £12,800 | 3.2 y |\n";
    let want = "[{measure: Covers, saving: 15000}, {measure: Lamps, saving: 12800}]";
    check_each(
        "rows: {type: list, fields: {measure: string, cost: decimal, saving: decimal}}",
        &[(text, want)],
    );
}

#[test]
fn a_row_and_a_column_name_a_value_by_the_header_that_says_least_else() {
    let fees = "<table><tr><th>Costs<th>In-state<th>Out-of-state<tr><td>Tuition<td>$31,200<td>$33,400<tr><td>Board<td>$9,100<td>$9,100</table>";
    check_each("in_state_tuition: decimal", &[(fees, "31200")]);
    let memory = "               total        used        free\nMem:           15890        5210        1880\nSwap:           2047         120        1927\n";
    check_each("swap_used: integer", &[(memory, "120")]);
}

#[test]
fn a_balance_in_credit_or_in_debit_is_no_booking_and_has_that_sign() {
    let text = "\
Date        Libellé                          Débit     Crédit
            SOLDE DEBITEUR AU 31/01/2025     45,80
03/02/2025  Virement                                    84,00
            SOLDE CREDITEUR AU 28/02/2025               38,20
";
    let fields = "opening_balance: decimal, closing_balance: decimal, rows: {type: list, fields: {date: date, amount: decimal}}";
    let rows = "[{date: 2025-02-03, amount: 84.00}]";
    check(fields, text, &[("opening_balance", "-45.80"), ("closing_balance", "38.20"), ("rows", rows)]);
}

#[test]
fn last_years_figures_are_no_items_though_they_add_up() {
    let text = "\
Stock          This year     Last year
Timber            120.00        100.00
Fittings           45.00         30.00
Total             165.00        130.00
";
    check_each("parts: {type: list, fields: {name: string, amount: decimal}}", &[(text, "-")]);
}

#[test]
fn blocks_of_the_same_labels_are_rows() {
    let sales = "Subject\nOwner: Ada Quill\nAddress: 19 Orchard Way\n\nSale 1\nAddress: 4 Plum Ct\nSale Price: $322,000\n\n\
        Sale 2\nAddress: 61 Pear St\nDistance: 0.4 mi\nSale Price: $341,500\n";
    let want = "[{address: 4 Plum Ct, sale_price: 322000}, {address: 61 Pear St, sale_price: 341500}]";
    check_each("sales: {type: list, fields: {address: string, sale_price: decimal}}", &[(sales, want)]);
    let slots = "Slot: A1, Size: 32 GB\nMaker: Oak\nSlot: A2, Size: 16 GB\nMaker: Ash\n";
    let want = "[{slot: A1, size: 32 GB}, {slot: A2, size: 16 GB}]";
    check_each(
        "modules: {type: list, fields: {slot: string, size: string}}",
        &[(slots, want), ("Slot: A1\nSize: 32 GB\n", "-")],
    );
}

#[test]
fn a_price_is_not_the_amount_beside_its_product() {
    check_each(
        "items: {type: list, fields: {code: string, quantity: decimal, amount: decimal}}",
        &[(
            "Code    Qty   Price    Owed\nA-1      12    2.50   30.00\nB-2       3    4.00   12.00\n",
            "[{code: A-1, quantity: 12, amount: 30.00}, {code: B-2, quantity: 3, amount: 12.00}]",
        )],
    );
}

#[test]
fn a_title_that_names_both_sides_gives_no_sign() {
    check_each(
        "rows: {type: list, fields: {description: string, amount: {type: decimal, description: Signed amount}}}",
        &[(
            "Withdrawals and deposits\nDescription     Amount\nSalary          900.00\nRent           -400.00\n",
            "[{description: Salary, amount: 900.00}, {description: Rent, amount: -400.00}]",
        )],
    );
}
