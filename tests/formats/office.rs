//! Workbooks and Word documents.

use serde_json::json;

use crate::files::{archive, data, docx, read, remarks, rows, xlsx};
use crate::support::{self, evidence};

#[test]
fn a_number_appears_as_its_format_shows_it() {
    for (stored, format, want) in [
        ("0.30000000000000004", "General", "0.3"),
        ("1.25E+3", "General", "1250"),
        ("4006381333931", "General", "4006381333931"),
        ("23.745", "#,##0.00", "23.75"),
        ("-5", "0.00;[Red](0.00)", "-5.00"),
        ("1.125", "General", "1.1250"),
        ("0.19", "0%", "19%"),
        ("42", "00000", "00042"),
        ("12.5", "#,##0.00\\ [$€-407]", "12.50 €"),
        ("12.5", "_(&quot;$&quot;* #,##0.00_)", "12.50 $"),
        ("3", "0 &quot;days&quot;", "3"),
        ("46095", "dd/mm/yyyy", "2026-03-14"),
        ("46095.75", "m/d/yy h:mm AM/PM", "2026-03-14 18:00:00"),
        ("0.5", "h:mm", "12:00:00"),
        ("1.5", "[h]:mm", "36:00:00"),
    ] {
        let book = xlsx(format!("<row><c s='0'><v>{stored}</v></c></row>"), &[format]);
        assert_eq!(rows(&read(book)), [want], "{stored} as {format}");
    }
}

#[test]
fn kinds_of_cells() {
    let book = xlsx(
        "<row r='2'><c r='AA2' t='s'><v>0</v></c><c><f>1+2</f><v>3</v></c></row>\
         <row><c t='inlineStr'><is><t>Paid</t></is></c><c t='b'><v>1</v></c><c t='e'><v>#REF!</v></c><c><f>A1</f></c></row>",
        &[],
    );
    assert_eq!(rows(&read(&book)), ["Subtotal|3", "Paid|true|#REF!"]);
    assert!(remarks(&read(&book))[0].contains("the formula in A & B!D3 has no stored result"));
    let artifact = support::extract("fields: {subtotal: decimal}", book);
    assert_eq!(evidence(&artifact, "subtotal").cell.as_deref(), Some("A & B!AB2"));
}

#[test]
fn far_cells_cost_nothing() {
    let book = xlsx(
        "<row r='1'><c r='A1'><v>1</v></c></row><row r='1048576'><c r='XFD1048576'><v>2</v></c></row>",
        &[],
    );
    assert!(read(book).text.len() < 40);
}

fn paragraphs(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("<w:p><w:r><w:t>{line}</w:t></w:r></w:p>")).collect()
}

fn table(rows: &[&[&[&str]]]) -> String {
    let row = |cells: &&[&[&str]]| {
        String::from_iter(cells.iter().map(|lines| format!("<w:tc>{}</w:tc>", paragraphs(lines))))
    };
    format!("<w:tbl><w:tr>{}</w:tr></w:tbl>", rows.iter().map(row).collect::<Vec<_>>().join("</w:tr><w:tr>"))
}

#[test]
fn word_text_reads_with_changes_accepted() {
    let body = "<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>To</w:t></w:r><w:r><w:t>tal</w:t><w:tab/></w:r>\
        <w:del><w:r><w:delText>9</w:delText></w:r></w:del><w:ins><w:r><w:t>12</w:t></w:r></w:ins>\
        <w:r><w:rPr><w:vanish/></w:rPr><w:t>secret</w:t></w:r><w:r><w:br/><w:t>A</w:t><w:noBreakHyphen/><w:t>7</w:t></w:r>\
        <mc:Fallback><w:t>again</w:t></mc:Fallback></w:p>";
    assert_eq!(rows(&read(docx(body))), ["Total|12", "A-7"]);
    let [header, body, footer] =
        ["Hollin Ltd", "Text", "Page 1"].map(|line| format!("<w:x>{}</w:x>", paragraphs(&[line])));
    let entries = [
        ("word/footer1.xml", footer.as_bytes()),
        ("word/document.xml", body.as_bytes()),
        ("word/header2.xml", header.as_bytes()),
    ];
    assert_eq!(rows(&read(archive(&entries))), ["Hollin Ltd", "Text", "Page 1"]);
}

#[test]
fn word_tables_hold_data_or_lay_out_blocks() {
    let blocks = table(&[&[&["Bill to", "Marsh Lane"], &["Ship to", "Fen Road", "Ely"]]]);
    assert_eq!(rows(&read(docx(blocks))), ["Bill to|Ship to", "Marsh Lane|Fen Road", "Ely"]);
    let items = table(&[
        &[&["Name"], &["Shelf"], &["Count"]],
        &[&["long", "nail"], &["A"], &["1"]],
        &[&["bolt"], &[], &["5"]],
    ]);
    let want = json!({"items": [{"name": "long nail", "count": 1}, {"name": "bolt", "count": 5}]});
    assert_eq!(data("items: {type: list, fields: {name: string, count: integer}}", docx(items)), want);
    let nested = format!(
        "<w:tbl><w:tr><w:tc>{}</w:tc></w:tr></w:tbl>",
        table(&[&[&["Net"], &["10"]], &[&["Tax"], &["2"]]])
    );
    assert_eq!(rows(&read(docx(nested))), ["Net|10", "Tax|2"]);
}

#[test]
fn numeric_cells_do_not_say_how_text_cells_write_decimals() {
    let text = |text: &str| format!("<c t='inlineStr'><is><t>{text}</t></is></c>");
    for (other, want) in [("12,50", "1240"), ("open", "(ambiguous)"), ("1,012.50", "1.240")] {
        let header = ["Amount", "Note", "Width", "Height", "Depth"].map(text).concat();
        let cells = [text("1.240"), text(other), "<c><v>3.25</v></c>".repeat(3)].concat();
        let rows = format!("<row>{header}</row><row>{cells}</row>");
        let artifact = support::extract("fields: {amount: decimal}", xlsx(rows, &[]));
        assert_eq!(support::shown(&artifact, "amount"), want, "{other}");
    }
}

fn run(look: &str, text: &str) -> String {
    format!("<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>")
}

#[test]
fn raised_struck_and_prompting_runs_are_no_values() {
    let raised = |text| run("<w:vertAlign w:val='superscript'/>", text);
    for (runs, want) in [
        (run("", "£25") + &raised("1"), json!(null)),
        (run("", "£25.50") + &raised("12"), json!("25.50")),
        (run("", "£12") + &raised("99"), json!(null)),
        (run("", "£12.") + &raised("99"), json!(null)),
        (run("<w:strike/>", "£25"), json!(null)),
        (run("<w:dstrike/>", "£25") + &run("<w:strike w:val='0'/>", "£30"), json!("30")),
    ] {
        let file = docx(format!("<w:p>{}{runs}</w:p>", run("", "Fee: ")));
        assert_eq!(data("fee: money", file)["fee"]["amount"], want, "{runs}");
    }
    let control = |look, text| {
        format!("<w:sdt><w:sdtPr>{look}</w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt>", run("", text))
    };
    let (empty, filled) =
        (control("<w:showingPlcHdr/>", "Click or tap here to enter text."), control("", "Ely"));
    let body = format!("<w:p>{}{empty}</w:p><w:p>{}{filled}</w:p>", run("", "Name: "), run("", "Town: "));
    let found = data("name: string, town: string", docx(body));
    assert_eq!([&found["name"], &found["town"]], [&json!(null), &json!("Ely")]);
}

#[test]
fn word_check_boxes_are_written() {
    let legacy = |state| {
        format!("<w:r><w:fldChar><w:ffData><w:checkBox>{state}</w:checkBox></w:ffData></w:fldChar></w:r>")
    };
    let symbol = |font, code| format!("<w:r><w:sym w:font='{font}' w:char='{code}'/></w:r>");
    for (ticked, empty) in [
        (legacy("<w:default w:val='0'/><w:checked/>"), legacy("<w:default w:val='0'/>")),
        (legacy("<w:default w:val='1'/>"), legacy("<w:default w:val='1'/><w:checked w:val='0'/>")),
        (symbol("Wingdings", "F0FE"), symbol("Wingdings", "F0A8")),
        (symbol("Wingdings 2", "0052"), run("<w:rFonts w:ascii='Wingdings'/>", "o")),
    ] {
        let file = docx(format!(
            "<w:p>{}{empty}{}{ticked}{}</w:p>",
            run("", "Paid: "),
            run("", " Yes "),
            run("", " No")
        ));
        assert_eq!(rows(&read(&file)), ["Paid: ☐ Yes ☒ No"]);
        assert_eq!(data("paid: boolean", file)["paid"], false);
    }
}
