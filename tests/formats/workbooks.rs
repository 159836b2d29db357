//! Workbooks.

use serde_json::json;

use crate::files::{archive, data, docx, read, remarks, rows, xlsx, xlsx_with};
use crate::support::{self, evidence};

fn text(text: &str) -> String {
    format!("<c t='inlineStr'><is><t>{text}</t></is></c>")
}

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
        ("3", "0 &quot;days&quot;", "3 days"),
        ("42", "&quot;INV-&quot;0000", "INV-0042"),
        ("42", "\\P\\O\\-000", "PO-042"),
        ("7", "&quot;No. &quot;General", "No. 7"),
        ("78051120", "000\\-00\\-0000", "078-05-1120"),
        ("1234567", "00-00", "12345-67"),
        ("5550142", "[&lt;=9999999]###\\-####;\\(###\\)\\ ###\\-####", "555-0142"),
        ("2025550142", "[&lt;=9999999]###\\-####;\\(###\\)\\ ###\\-####", "(202) 555-0142"),
        ("1234.5", "#,##0.00\\ &quot;zł&quot;", "1234.50 zł"),
        ("1234.5", "[$CHF-807]\\ #,##0.00", "1234.50 CHF"),
        ("-1234.5", "&quot;R$&quot;\\ #,##0.00;\\-&quot;R$&quot;\\ #,##0.00", "-1234.50 R$"),
        ("-8", "&quot;kr&quot; 0.00", "kr -8.00"),
        ("1234567.5", "# ##0.00", "1234567.50"),
        ("1234567", "##\\,##\\,##0", "1234567"),
        ("15", "\\-0.00", "-15.00"),
        ("15", "+0.0;-0.0", "+15.0"),
        ("-15", "0.00;0.00-", "-15.00"),
        ("-15", "0.00;[Red]0.00", "-15.00"),
        ("-15.25", "0.00 &quot;kg&quot;;0.0 &quot;kg&quot;", "-15.3 kg"),
        ("5", "0.00&quot; CR&quot;;0.00&quot; DR&quot;", "5.00"),
        ("-5", "0.00&quot; CR&quot;;0.00&quot; DR&quot;", "-5.00"),
        ("5", "CHF #,##0.00", "5.00 CHF"),
        ("0.5", "hh:mm:ss.00", "12:00:00"),
        ("-0.001", "0.00", "0.00"),
        ("7.105427357601002e-15", "#,##0.00", "0.00"),
        ("0", "_(* #,##0.00_);_(* \\(#,##0.00\\);_(* &quot;-&quot;??_);_(@_)", "0.00"),
        ("0", "&quot;Yes&quot;;;&quot;No&quot;", "No"),
        ("19", "0.0&quot;%&quot;", "19.0%"),
        ("0.5", "#.00", "0.50"),
        ("1234567", "0.0,,&quot;M&quot;", "1234567"),
        ("1.5", "# ?/?", "1.5"),
        ("1.25", "# ?/4", "1.25"),
        ("12345", "0.00E+00", "12345"),
        ("46095", "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy", "2026-03-14"),
        ("46095", "dd.mm.yyyy;@", "2026-03-14"),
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
    assert_eq!(rows(&read(&book)), ["Subtotal|3", "Paid|true|#REF!|#UNCALCULATED!"]);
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

#[test]
fn numeric_cells_do_not_say_how_text_cells_write_decimals() {
    for (other, want) in [("12,50", "1240"), ("open", "(ambiguous)"), ("1,012.50", "1.240")] {
        let header = ["Amount", "Note", "Width", "Height", "Depth"].map(text).concat();
        let cells = [text("1.240"), text(other), "<c><v>3.25</v></c>".repeat(3)].concat();
        let rows = format!("<row>{header}</row><row>{cells}</row>");
        let artifact = support::extract("fields: {amount: decimal}", xlsx(rows, &[]));
        assert_eq!(support::shown(&artifact, "amount"), want, "{other}");
    }
}

#[test]
fn a_cell_is_read_by_its_type_and_format() {
    for (cell, format, want) in [
        ("t='b'><v>false</v>", "", "false"),
        ("t='b'><v>TRUE</v>", "", "true"),
        ("t='b'><v>0</v>", "", "false"),
        ("t='b'>", "", ""),
        ("t='d'><v>2026-03-14T00:00:00Z</v>", "d/m/yy", "2026-03-14"),
        ("t='str'><v>A7</v>", "&quot;ID-&quot;@", "ID-A7"),
        ("t='str'><v>one_x000A_two_x005F_x0041_</v>", "", "one two_x0041_"),
        ("t='str'><f>A1</f><v></v>", "", ""),
        ("><v>5</v>", ";;;", ""),
        ("><v>0</v>", "d/m/yy", ""),
    ] {
        let document = read(xlsx(format!("<row><c s='0' {cell}</c></row>"), &[format]));
        assert_eq!((rows(&document).concat(), remarks(&document)), (want.to_owned(), vec![]), "{cell}");
    }
}

#[test]
fn a_formula_that_was_never_calculated_has_no_value() {
    let rows = |stored| {
        let (total, paid) = (text("Fee"), text("Paid"));
        format!(
            "<row>{total}<c><f>B9*2</f><v>{stored}</v></c><c><v>7</v></c></row><row>{paid}<c><v>0</v></c></row>"
        )
    };
    for (settings, stored, want) in [
        ("<calcPr fullCalcOnLoad='1'/>", "0", json!({"paid": 0})),
        ("<calcPr calcMode='manual' calcOnSave='0'/>", "0", json!({"paid": 0})),
        ("", "", json!({"paid": 0})),
        ("<calcPr fullCalcOnLoad='1'/>", "378", json!({"fee": 378, "paid": 0})),
        ("<calcPr calcId='191029'/>", "0", json!({"fee": 0, "paid": 0})),
    ] {
        let book = xlsx_with(rows(stored).replace("<c><v>7</v></c>", ""), &[], settings);
        assert_eq!(data("fee: decimal, paid: decimal", &book), want, "{settings}");
        assert_eq!(remarks(&read(book)).len(), usize::from(want["fee"].is_null()), "{settings}");
    }
    assert_eq!(data("fee: decimal", xlsx(rows(""), &[])), json!({}));
    let range = "<row r='1'><c r='A1'><f t='array' ref='A1:A2'>B1:B2</f><v>0</v></c></row>\
        <row r='2'><c r='A2'><v>0</v></c><c><v>0</v></c></row><row r='3'><c r='A3'><v>0</v></c></row>";
    assert_eq!(
        crate::files::rows(&read(xlsx_with(range, &[], "<calcPr fullCalcOnLoad='true'/>"))),
        ["#UNCALCULATED!", "#UNCALCULATED!|0", "0"]
    );
}

#[test]
fn an_error_is_no_text() {
    let header = ["Id", "Customer", "Town"].map(text).concat();
    let book = xlsx(
        format!("<row>{header}</row><row><c><v>1</v></c><c t='e'><v>#REF!</v></c><c><f>A1</f></c></row>"),
        &[],
    );
    assert_eq!(data("id: integer, customer: string, town: string", book), json!({"id": 1}));
}

#[test]
fn parts_are_found_through_relationships_in_any_case() {
    let related =
        |id, kind, target| format!("<r Id='{id}' Type='http://example.org/{kind}' Target='{target}'/>");
    let root = related(1, "officeDocument", "/Book/Main.xml");
    let parts = [
        related(1, "worksheet", "../data/first%20sheet.xml"),
        related(2, "sharedStrings", "/WORDS.xml"),
        related(3, "styles", "./looks.xml"),
    ];
    let book = archive(&[
        ("_rels/.rels", root.as_bytes()),
        ("book/main.xml", b"<x:workbook><x:sheet name='A' r:id='1'/></x:workbook>"),
        ("book/_rels/main.xml.rels", format!("<r>{}</r>", parts.concat()).as_bytes()),
        ("Data\\First Sheet.xml", b"<row><c t='s'><v>0</v></c><c s='0'><v>315</v></c></row>"),
        ("words.xml", b"<si><t>Total</t></si>"),
        ("book/Looks.xml", b"<cellXfs><xf numFmtId='2'/></cellXfs>"),
        ("book/embeddings/word/document.docx", &docx("")),
    ]);
    assert_eq!(rows(&read(book)), ["Total|315.00"]);
}

#[test]
fn a_merged_cell_carries_down_rows_of_data() {
    let row =
        |cells: &[&str]| format!("<row>{}</row>", String::from_iter(cells.iter().map(|cell| text(cell))));
    let table = [
        &["Depot", "Product", "Count"][..],
        &["Leeds", "Pipe", "4"],
        &["", "Valve", "3"],
        &["", "Reel", "1"],
    ];
    let label = [row(&["Address", "4 Fen Road"]), row(&["", "Ely"])].concat();
    let merges = "</sheetData><mergeCells><mergeCell ref='A2:A3'/><mergeCell ref='A5:A6'/></mergeCells>";
    let sheet = format!("<x><sheetData>{}{label}{merges}</x>", table.map(row).concat());
    let book = archive(&[
        ("xl/workbook.xml", b"<sheet name='A' r:id='1'/>"),
        ("xl/_rels/workbook.xml.rels", b"<r Id='1' Target='a.xml'/>"),
        ("xl/a.xml", sheet.as_bytes()),
    ]);
    let document = read(book);
    assert_eq!(
        rows(&document)[1..],
        ["Leeds|Pipe|4", "Leeds|Valve|3", "Reel|1", "Address|4 Fen Road", "Ely"]
    );
    assert_eq!(document.locate(document.cells[6].span).cell.as_deref(), Some("A!A2"));
}
