//! Pages whose rows and columns come from their style.

use crate::{check, check_each};

const ROWS: [[&str; 3]; 4] = [
    ["", "2026", "2025"],
    ["Stock", "8,120", "6,400"],
    ["Debtors", "", "310"],
    ["Net assets", "(759)", "1,020"],
];

#[track_caller]
fn check_figures(style: &str, body: &str) {
    check(
        "stock: decimal, debtors: decimal, net_assets: decimal",
        &format!("<html><head><style>{style}</style></head><body>{body}</body></html>"),
        &[("stock", "8120"), ("debtors", "-"), ("net_assets", "-759")],
    );
}

#[test]
fn a_page_of_positioned_blocks_is_read_by_position() {
    let block = |(left, top, text): (u32, u32, &str)| {
        format!("<div style='position:absolute;left:{left}px;top:{top}px'>{text}</div>")
    };
    let cells = [
        (400, 10, "2026"),
        (500, 10, "2025"),
        (40, 30, "Stock"),
        (400, 31, "8,120"),
        (500, 31, "6,400"),
        (40, 50, "Net assets"),
        (400, 50, "(759)"),
        (500, 50, "1,020"),
    ];
    let mut by_column = cells;
    by_column.sort();
    for blocks in [
        cells.map(block).concat(),
        by_column.map(block).concat(),
        by_column.map(block).join("\n").replace("div", "span"),
    ] {
        let page = format!("<html><body><div>{blocks}</div></body></html>");
        check("stock: decimal, net_assets: decimal", &page, &[("stock", "8120"), ("net_assets", "-759")]);
        let artifact = crate::support::extract("fields: {stock: decimal}", &page);
        let place = crate::support::evidence(&artifact, "stock");
        assert_eq!(&page[place.start.unwrap() as usize..place.end.unwrap() as usize], "8,120");
    }
}

#[test]
fn classes_may_give_the_positions_from_the_foot_of_the_page() {
    let style = ".t{position:absolute}.x0{left:40px}.x1{left:400px}.x2{left:500px}\
                 .y0{bottom:900px}.y1{bottom:880px}.y2{bottom:860px}.y3{bottom:840px}";
    let column = |x: usize| (0..4).map(move |y| format!("<div class='t x{x} y{y}'>{}</div>", ROWS[y][x]));
    check_figures(style, &String::from_iter((0..3).flat_map(column)));
}

#[test]
fn flex_rows_and_boxes_of_a_set_width_make_columns() {
    let flex = ROWS.map(|row| {
        format!("<div class=row>{}</div>", row.map(|it| format!("<div class=cell>{it}</div>")).concat())
    });
    check_figures(".row { display: flex } .cell { width: 30mm }", &flex.concat());
    let boxed = |text| format!("<span style='display:inline-block;width:40mm'>{text}</span>");
    check_figures("", &ROWS.map(|row| format!("<div>{}</div>", row.map(boxed).concat())).concat());
}

#[test]
fn a_table_that_wraps_one_figure_is_that_figure() {
    let cell = |text| format!("<td><table><tr><td align=right>{text}</td></tr></table></td>");
    check_figures(
        "",
        &format!(
            "<table>{}</table>",
            ROWS.map(|row| format!("<tr>{}</tr>", row.map(cell).concat())).concat()
        ),
    );
}

#[test]
fn a_rule_under_the_years_does_not_part_them_from_their_signs() {
    let rows = [
        "<td><td>2026<td>2025",
        "<td><td>_____<td>",
        "<td>Note<td>£<td>£<td>£<td>£",
        "<td>Stock<td>8,120<td>6,400",
    ];
    let page =
        format!("<html><body>{}</body></html>", rows.map(|it| format!("<table><tr>{it}</table>")).concat());
    check("stock: decimal", &page, &[("stock", "8120")]);
}

#[test]
fn a_figure_in_brackets_is_no_remark_on_its_neighbour() {
    check_each(
        "net_assets: decimal",
        &[("Net assets  ( 85,097 )  35,506", "-"), ("Net assets: ( 85,097 )", "-85097")],
    );
    check_each("change: decimal", &[("Change  (12)  35", "-"), ("Change: 35 (was 12)", "35")]);
    check_each("net: decimal", &[("Net: 100.00 Discount: (5.00)", "100.00")]);
}

#[test]
fn odd_styles_and_tags_lose_no_text_and_keep_its_order() {
    for body in [
        "<div style='display:flex'><p style='width:1e30px'>Stock<p style='width:1px'>8,120</div>",
        "<style>.a{position:sticky;left:0;top:60px}.b{position:sticky;left:0;top:0}</style><div class=a>Stock</div><div class=b>8,120</div>",
        "<table><tr><td><table><tr style='display:none'><tr><td>Stock: 8,120</table></table>",
        "<table><tr><td><table><tr><td>Stock</td><!-- </table> --><td>8,120</td></tr></table></table>",
    ] {
        check("stock: decimal", &format!("<html><body>{body}</body></html>"), &[("stock", "8120")]);
    }
}
