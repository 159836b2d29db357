//! Rows that only look like items: sums in other words, headings, and what stands under a sum.

use crate::check_each;

const ITEMS: &str = "items: {type: list, fields: {description: string, amount: decimal}}";
const DEDUCTIONS: &str = "deductions: {type: list, fields: {name: string, amount: decimal}}";

fn page(rows: &[&str]) -> String {
    let rows = rows.iter().map(|row| format!("<tr><td>{}", row.replace('|', "<td>")));
    format!("<table>{}</table>", String::from_iter(rows).replacen("<td>", "<th>", 1))
}

#[test]
fn a_sum_in_other_words_is_told_by_the_total_that_builds_on_it() {
    let text = "Description   Qty      Fee    Amount\nPolish          1    60.00     60.00\nX-ray           2    15.00     30.00\n\
        This visit                     90.00\nArrears                        45.00\nPlease pay                    135.00\n";
    let by_chance = "Description   Qty      Fee    Amount\nPolish          1    60.00     60.00\nX-ray           2    15.00     30.00\n\
        Filling                        90.00\nTotal                         180.00\n";
    let two = "{description: Polish, amount: 60.00}, {description: X-ray, amount: 30.00}";
    let three = format!("[{two}, {{description: Filling, amount: 90.00}}]");
    check_each(ITEMS, &[(text, &format!("[{two}]")), (by_chance, &three)]);
}

#[test]
fn an_earlier_balance_under_the_sum_ends_the_items() {
    let rows = [
        "Description|Amount",
        "Tuition|100.00",
        "Lunches|20.00",
        "Subtotal|120.00",
        "Previous balance|50.00",
        "Payment received|-50.00",
        "Amount due|120.00",
    ];
    check_each(
        ITEMS,
        &[(&page(&rows), "[{description: Tuition, amount: 100.00}, {description: Lunches, amount: 20.00}]")],
    );
}

#[test]
fn a_row_that_its_groups_sum_names_is_a_heading() {
    let rows = [
        "Description|Qty|Amount",
        "Ceremony||",
        "Bouquet|1|120.00",
        "Posy|4|32.00",
        "Ceremony subtotal||152.00",
    ];
    check_each(
        ITEMS,
        &[(&page(&rows), "[{description: Bouquet, amount: 120.00}, {description: Posy, amount: 32.00}]")],
    );
}

#[test]
fn a_last_row_that_adds_up_each_column_is_a_sum() {
    let text = "| Cartons | Contents | Weight |\n|---|---|---|\n| 6 | Blankets | 84 |\n| 3 | Covers | 21 |\n| 9 | Whole load | 105 |\n";
    check_each(
        "packages: {type: list, fields: {contents: string, weight: decimal}}",
        &[(text, "[{contents: Blankets, weight: 84}, {contents: Covers, weight: 21}]")],
    );
}

#[test]
fn what_the_deductions_leave_is_not_one_of_them() {
    let beside = "Earnings         Amount     Deductions           Amount\nBasic pay        2,100.00   Pension              260.00\n\
        Night premium    150.00     Union dues           96.00\nTotal earnings   2,250.00   Total deductions     356.00\n\
        \x20                           Take-home pay        1,894.00\n";
    let under = "Hammer price: 900.00\n\nDeductions      Amount\nPension         260.00\nUnion dues       96.00\nNet proceeds    544.00\n";
    let wanted = "[{name: Pension, amount: 260.00}, {name: Union dues, amount: 96.00}]";
    check_each(DEDUCTIONS, &[(beside, wanted), (under, wanted)]);
}

#[test]
fn a_balance_goes_from_page_to_page_in_any_words() {
    let text = "Date          Description     Amount\n1 Jul 2026    Balance b/f     410.00\n4 Jul 2026    Boots            85.00\n\
        9 Jul 2026    Pads             15.00\n              To page 2       510.00\n\nPage 1 of 2\n\
        Date          Description     Amount\n              From page 1     510.00\n18 Jul 2026   Balls            60.00\n";
    let wanted = "[{description: Boots, amount: 85.00}, {description: Pads, amount: 15.00}, {description: Balls, amount: 60.00}]";
    check_each(ITEMS, &[(text, wanted)]);
}

#[test]
fn an_item_that_the_total_counts_is_no_sum() {
    let three = |last: &str| {
        format!(
            "[{{description: Pole, amount: 18.00}}, {{description: Hooks, amount: 12.00}}, {{description: {last}, amount: 30.00}}]"
        )
    };
    for last in ["Net curtain", "Tax return"] {
        let row = format!("{last}|30.00");
        let rows = [
            "Description|Amount",
            "Pole|18.00",
            "Hooks|12.00",
            &row,
            "Subtotal|60.00",
            "VAT|12.00",
            "Total|72.00",
        ];
        check_each(ITEMS, &[(&page(&rows), &three(last))]);
    }
    let undated = "Date           Description    Amount\n               Pole            18.00\n14 Jun 2026    Hooks           12.00\n\
        15 Jun 2026    Rail            30.00\n               Total           60.00\n";
    check_each(ITEMS, &[(undated, &three("Rail"))]);
}

#[test]
fn a_total_may_include_the_earlier_balance() {
    let rows =
        ["Description|Amount", "Previous balance|45.00", "Broadband|45.00", "Line|12.00", "Total due|102.00"];
    check_each(
        ITEMS,
        &[(&page(&rows), "[{description: Broadband, amount: 45.00}, {description: Line, amount: 12.00}]")],
    );
}

#[test]
fn a_period_is_not_what_was_bought() {
    let text = "Period                       Cover        Premium\n01 Jan 2026 - 31 Mar 2026    Buildings     120.00\n\
        01 Jan 2026 - 30 Jun 2026    Contents       64.00\n\nTotal: 184.00\n";
    check_each(
        ITEMS,
        &[(text, "[{description: Buildings, amount: 120.00}, {description: Contents, amount: 64.00}]")],
    );
}
