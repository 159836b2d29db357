//! Which period's figure a field gets, where a table has several.

use crate::{check, check_each};

const ANOTHER: &str = "auditor: string";

#[test]
fn a_name_may_ask_for_the_year_before_or_the_year_to_date() {
    let years =
        "                  2026     2025\nTotal revenue   9,400    8,100\nCosts           7,000    6,500\n";
    check(
        "revenue: decimal, prior_year_revenue: decimal, costs_previous_year: decimal, revenue_ytd: decimal",
        years,
        &[
            ("revenue", "9400"),
            ("prior_year_revenue", "8100"),
            ("costs_previous_year", "6500"),
            ("revenue_ytd", "-"),
        ],
    );
    let months = "<table><tr><th rowspan=2></th><th colspan=2>March</th><th colspan=2>January–March</th></tr>\
        <tr><th>2026</th><th>2025</th><th>2026</th><th>2025</th></tr>\
        <tr><td>Visitors</td><td>410</td><td>380</td><td>1150</td><td>990</td></tr>\
        <tr><td>Loans</td><td>75</td><td>61</td><td>205</td><td>180</td></tr></table>";
    let fields = "visitors: integer, visitors_ytd: integer, so_far_ytd: {type: integer, labels: [Loans]}";
    check(fields, months, &[("visitors", "410"), ("visitors_ytd", "1150"), ("so_far_ytd", "205")]);
    check_each(
        "visitors: {type: integer, description: In the month and not the year to date}",
        &[(months, "410")],
    );
    check_each("target_revenue: decimal", &[(years, "-")]);
}

#[test]
fn the_title_says_which_month_is_the_current_one() {
    let table =
        "\n\n             March     April\nLoans        2,310     2,480\nVisitors     1,905     2,011\n";
    check_each(
        &format!("loans: integer, {ANOTHER}"),
        &[
            (&format!("Library report for April 2026{table}"), "2480"),
            (&format!("Library report for March 2026{table}"), "-"),
            (&format!("Library report, March and April{table}"), "-"),
            (&format!("Library report, issued 3 April 2026{table}"), "-"),
            (&format!("Library report{table}"), "-"),
        ],
    );
}

#[test]
fn where_each_row_is_a_year_the_title_or_the_name_chooses_one() {
    let table = "\n\nYear    Members    Repairs\n2024      1,204         61\n2025      1,466         48\n2026      1,790         55\n";
    let fields = "members: integer, repairs: integer";
    check(fields, &format!("Annual report 2026{table}"), &[("members", "1790"), ("repairs", "55")]);
    check(fields, &format!("Outlook{table}"), &[("members", "-"), ("repairs", "-")]);
    check(fields, &format!("Printed 3 May 2026{table}"), &[("members", "-")]);
    check(
        "members: {type: integer, description: Members in 2025}",
        &format!("Annual report 2026{table}"),
        &[("members", "1466")],
    );
    check(fields, &format!("From 2024 to 2026{table}"), &[("members", "-")]);
}

#[test]
fn a_figure_in_mid_row_goes_with_the_period_over_its_own_label() {
    let text = "\
Ada Quill        This Period                 Year To Date
9 Larch Close    Gross Pay        2117.20    Gross Pay        16204.75
Kettering        Tax Paid          213.40    Tax Paid          1563.60
";
    check("gross_pay: decimal, tax_paid: decimal", text, &[("gross_pay", "2117.20"), ("tax_paid", "213.40")]);
}

#[test]
fn this_month_is_no_strange_word_in_a_label() {
    let text = "Figures\nRevenue last month: £84,000\nRevenue this month: £91,500\nVisitors: 3,400\n";
    check_each(&format!("revenue: decimal, {ANOTHER}"), &[(text, "91500")]);
}

#[test]
fn a_titles_month_gives_dates_their_year() {
    let rows = "\n\nDate      Plaza           Toll\n03 Sep    North gate      4.20\n17 Sep    River bridge    2.80\n";
    check_each(
        "crossings: {type: list, fields: {date: date, toll: decimal}}",
        &[
            (
                &format!("Toll statement for September 2026{rows}"),
                "[{date: 2026-09-03, toll: 4.20}, {date: 2026-09-17, toll: 2.80}]",
            ),
            (&format!("Toll statement{rows}"), "-"),
        ],
    );
}

#[test]
fn a_balance_sheets_figure_is_not_a_neighbours() {
    let table =
        |rows: &str| format!("<table><tr><td>{}</table>", rows.replace('|', "<td>").replace('/', "<tr><td>"));
    let restated = table("|2019|2018/Cash|400|300/Net assets|900|700")
        + &table("|As reported|Adjustment|As restated/Stock|1,450|(750)|700");
    check("net_assets: decimal, stock: decimal", &restated, &[("net_assets", "900"), ("stock", "-")]);
    let wrapped =
        table("|2019|2018/Current assets||/Debtors|250|560/Cash at bank and in||/hand|150|320/|400|880");
    check_each(&format!("current_assets: decimal, {ANOTHER}"), &[(&wrapped, "-")]);
    let one_each = ["|Note|£|£|£|£", "Cash||500||300|", "Net assets|||900||700"].map(table).concat();
    check_each(&format!("net_assets: decimal, {ANOTHER}"), &[(&one_each, "-")]);
    let row = |cells: [&str; 3]| {
        format!(
            "<div>{}</div>",
            cells.map(|it| format!("<span style='display:inline-block;width:30mm'>{it}</span>")).concat()
        )
    };
    let boxes =
        format!("<html>{}{}</html>", row(["Note", "2019", "2018"]), row(["Net assets", "32,759", "796"]));
    let artifact = crate::support::extract("fields: {net_assets: decimal, auditor: string}", &boxes);
    assert!(!crate::support::shown(&artifact, "net_assets").contains("796"));
}
