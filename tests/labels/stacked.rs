//! Tables in text that has one cell to a line. A bar stands for a line's end.

const LINES: &str = "lines: {type: list, fields: {description: string, quantity: decimal, amount: decimal}}";
const HEADER: &str = "Description|Qty|Amount";
const TWO: &str = "[{description: Pine shelf, quantity: 2, amount: 36.00}, {description: Wood glue, quantity: 1, amount: 6.40}]";

#[track_caller]
fn check(field: &str, texts: &[impl AsRef<str>], want: &str) {
    texts.iter().for_each(|text| crate::check_each(field, &[(&text.as_ref().replace('|', "\n"), want)]));
}

#[test]
fn rows_are_as_many_lines_as_the_header() {
    let rows = "Pine shelf|2|36.00|Wood glue|1|6.40";
    let texts = [
        format!("Larkspur Joinery|{HEADER}|{rows}|Total|42.40|Thank you"),
        format!("{HEADER}|{rows}"),
        format!("{HEADER}|{rows}|All goods remain ours until they are paid|Thank you"),
        format!("{HEADER}|----------|{rows}|----------|Goods|42.40|Carriage|5.00"),
        format!("{HEADER}|{rows}||Call us on|14 May 2026"),
        "Qty|Amount|Description|2|36.00|Pine shelf|1|6.40|Wood glue|Total|42.40".into(),
        "No.|Description|Qty|Amount|1|Pine shelf|2|36.00|2|Wood glue|1|6.40".into(),
    ];
    check(LINES, &texts, TWO);
}

#[test]
fn a_table_of_any_trade_is_read_by_its_members_words() {
    let finds = "finds: {type: list, fields: {material: string, count: integer}}";
    let text = "Trench 4|Material|Count|Weight|Flint|14|310|Slag|3|92||Recorded by Ada Quill";
    check(finds, &[text], "[{material: Flint, count: 14}, {material: Slag, count: 3}]");
}

#[test]
fn a_wrapped_text_stays_in_its_row() {
    let text = "No.|Description|Qty|Amount|1|Pine shelf|2|36.00|2|Wood|Glue|1|6.40|Total|42.40";
    check(LINES, &[text], &TWO.replace("glue", "Glue"));
    check(LINES, &[&format!("{HEADER}|Pine shelf|2|36.00|Wood|glue|1|6.40|Total|42.40")], TWO);
}

#[test]
fn a_list_that_lacks_a_cell_or_may_lack_a_row_is_unresolved() {
    let rows = "Pine shelf|2|36.00|Wood glue|1|6.40";
    let texts = [
        format!("{HEADER}|{rows}|Carriage|5.00|Total|47.40"),
        format!("{HEADER}|{rows}|Labour|Fitting|3|90.00|Total|132.40"),
        format!("{HEADER}|{rows}||Fitting|3|90.00|4|Sanding|1|20.00"),
        format!("{HEADER}|{rows}|Subtotal|42.40|Fitting|3|90.00"),
        format!("{HEADER}|{rows}|Carried forward|42.40"),
        format!("{HEADER}|Carriage|5.00|{rows}|Total|47.40"),
    ];
    check(LINES, &texts, "-");
}

#[test]
fn a_column_that_is_blank_throughout_shifts_no_header() {
    let stock = "stock: {type: list, fields: {ordered: integer, shipped: integer}}";
    check(stock, &["Description|Ordered|Shipped|Pending|Pine shelf|4|3|Wood glue|2|2"], "-");
    let codes = "visits: {type: list, fields: {code: string, billed: decimal}}";
    check(codes, &["Date|Code|Remark|Billed|3 May 2026|AB-1x|68.00|9 May 2026|CD-2y|92.00"], "-");
}

#[test]
fn labels_over_their_totals_are_no_table() {
    check(LINES, &["Items total|880.00|Tax @ 2.5%|22.00|Levy @ 2.5%|22.00|Total|924.00"], "-");
}
