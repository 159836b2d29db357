//! Word documents.

use serde_json::json;

use crate::files::{data, docx, docx_with, read, remarks, rows};
use crate::support::{self, evidence};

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

#[test]
fn only_headers_and_footers_that_are_switched_on_are_read() {
    let margins = ["Usual", "First", "Even", "Unused", "Foot"]
        .map(|name| (name, format!("<w:x>{}</w:x>", paragraphs(&[name]))));
    let references = "<w:headerReference w:type='default' r:id='Usual'/><w:headerReference w:type='first' r:id='First'/>\
        <w:headerReference w:type='even' r:id='Even'/><w:footerReference w:type='default' r:id='Foot'/>";
    let former = "<w:sectPrChange><w:sectPr><w:titlePg/></w:sectPr></w:sectPrChange>";
    for (last_section, settings, want) in [
        ("", "", "Usual Text Foot"),
        ("<w:titlePg w:val='0'/>", "<w:evenAndOddHeaders w:val='false'/>", "Usual Text Foot"),
        (former, "", "Usual Text Foot"),
        ("<w:titlePg/>", "", "Usual First Text Foot"),
        ("", "<w:evenAndOddHeaders/>", "Usual Even Text Foot"),
    ] {
        let first_section = format!("<w:pPr><w:sectPr>{references}</w:sectPr></w:pPr>");
        let body =
            format!("<w:p>{first_section}{}</w:p><w:sectPr>{last_section}</w:sectPr>", run("", "Text"));
        let mut parts: Vec<_> = margins.iter().map(|(name, xml)| ("header", *name, xml.as_str())).collect();
        parts.push(("settings", "s.xml", settings));
        assert_eq!(rows(&read(docx_with(body, &parts))).join(" "), want, "{last_section}{settings}");
    }
}

#[test]
fn styles_hide_and_strike_text() {
    let style = |id, base, look| {
        format!("<w:style w:styleId='{id}'><w:basedOn w:val='{base}'/><w:rPr>{look}</w:rPr></w:style>")
    };
    let styles =
        [style("Hidden", "", "<w:vanish/>"), style("Hint", "Hidden", ""), style("Old", "Old", "<w:strike/>")]
            .concat();
    for (paragraph, look, is_shown) in [
        ("Hint", "", false),
        ("", "<w:rStyle w:val='Hint'/>", false),
        ("Old", "", false),
        ("Hint", "<w:vanish w:val='0'/>", true),
        ("Hint", "<w:rStyle w:val='Hidden'/>", true),
        ("Unknown", "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>", true),
    ] {
        let body =
            format!("<w:p><w:pPr><w:pStyle w:val='{paragraph}'/></w:pPr>{}</w:p>", run(look, "Total: 9"));
        let file = docx_with(body, &[("styles", "looks.xml", &styles)]);
        assert_eq!(rows(&read(file)).len(), usize::from(is_shown), "{paragraph}{look}");
    }
}

#[test]
fn nothing_deleted_is_read() {
    let cell =
        |properties, text| format!("<w:tc><w:tcPr>{properties}</w:tcPr>{}</w:tc>", paragraphs(&[text]));
    let body = [
        format!("<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{}</w:p>", run("", "Total: 1")),
        format!(
            "<w:p><w:del><w:r><w:tab/><w:noBreakHyphen/><w:br/><w:t>9</w:t></w:r></w:del>{}</w:p>",
            run("", "2")
        ),
        format!("<w:tbl><w:tr><w:trPr><w:del/></w:trPr>{}</w:tr>", cell("", "Old row")),
        format!("<w:tr>{}{}</w:tr></w:tbl>", cell("", "Kept"), cell("<w:cellDel/>", "Old cell")),
    ];
    assert_eq!(rows(&read(docx(body.concat()))), ["Total: 12", "Kept"]);
}

#[test]
fn a_field_shows_its_result_or_its_choice() {
    let mark = |kind| format!("<w:r><w:fldChar w:fldCharType='{kind}'/></w:r>");
    let field = |code: &str, result| {
        [&mark("begin"), code, &mark("separate"), &run("", result), &mark("end")].concat()
    };
    let list = |state| {
        let entries = "<w:listEntry w:val='Cheque'/><w:listEntry w:val='Cash &amp; card'/>";
        let data = format!("<w:ffData><w:ddList>{state}{entries}</w:ddList></w:ffData>");
        format!("<w:r><w:fldChar w:fldCharType='begin'>{data}</w:fldChar></w:r>{}", mark("end"))
    };
    for (runs, want) in [
        (list(""), "Cheque"),
        (list("<w:result w:val='1'/>"), "Cash & card"),
        (list("<w:default w:val='1'/>"), "Cash & card"),
        (list("<w:result w:val='0'/><w:default w:val='1'/>"), "Cheque"),
        (field(&field("", "250"), "Free"), "Free"),
        ("<w:r><w:sym w:font='Symbol' w:char='F02D'/><w:t>5</w:t><w:sym w:font='Symbol' w:char='F0B0'/></w:r>".into(), "−5°"),
        (run("<w:rFonts w:ascii='Symbol'/>", "m") + &run("", "g"), "µg"),
        ("<w:r><w:sym w:font='Arial' w:char='20AC'/><w:t>5</w:t></w:r>".into(), "€5"),
    ] {
        assert_eq!(rows(&read(docx(format!("<w:p>{runs}{}</w:p>", run("", "."))))), [format!("{want}.")]);
    }
}

#[test]
fn notes_are_read_if_the_text_refers_to_them() {
    let note = |id, text| format!("<w:footnote w:id='{id}'>{}</w:footnote>", paragraphs(&[text]));
    let notes =
        format!("<w:footnotes>{}{}</w:footnotes>", note(1, "Total: 999.00"), note(2, "Total: 315.00"));
    let reference = |id| format!("<w:r><w:footnoteReference w:id='{id}'/></w:r>");
    let body =
        format!("<w:p>{}<w:del>{}</w:del>{}</w:p>", run("", "See the note."), reference(1), reference(2));
    let artifact =
        support::extract("fields: {total: decimal}", docx_with(body, &[("footnotes", "n.xml", &notes)]));
    assert_eq!(support::shown(&artifact, "total"), "315.00");
    assert_eq!(evidence(&artifact, "total").cell.as_deref(), Some("footnote 1 paragraph 1"));
}

#[test]
fn an_embedded_page_is_read_in_its_place() {
    let page = "<p>Stock</p><table><tr><th>Name<th>Shelf<th>Count<tr><td>nail<td>A<td>1<tr><td>bolt<td><td>5</table>";
    let archived = format!(
        "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\n\n{page}\n--b--\n"
    );
    let body = format!("{}<w:altChunk r:id='chunk'/>{}", paragraphs(&["Before"]), paragraphs(&["After"]));
    for content in [page, &archived] {
        let file = docx_with(&body, &[("aFChunk", "chunk", content)]);
        assert_eq!(
            rows(&read(&file)),
            ["Before", "Stock", "*Name|*Shelf|*Count", "nail|A|1", "bolt|5", "After"]
        );
        assert_eq!(
            data("items: {type: list, fields: {name: string, count: integer}}", file)["items"][1]["count"],
            5
        );
    }
    let remarks = remarks(&read(docx_with(&body, &[("aFChunk", "chunk", "{\\rtf1 Total}")])));
    assert!(
        remarks[0].starts_with("part_unreadable: chunk: the input is in the Rich Text Format"),
        "{remarks:?}"
    );
}

#[test]
fn the_prompt_of_a_control_around_a_cell_is_no_value() {
    let cell = |text| format!("<w:tc>{}</w:tc>", paragraphs(&[text]));
    let control = format!(
        "<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt>",
        cell("Choose")
    );
    let body = format!("<w:tbl><w:tr>{}{control}{}</w:tr></w:tbl>", cell("Name"), cell("Town"));
    assert_eq!(rows(&read(docx(body))), ["Name|Town"]);
}

#[test]
fn a_merged_cell_carries_down_rows_of_data() {
    let cell =
        |properties, text| format!("<w:tc><w:tcPr>{properties}</w:tcPr>{}</w:tc>", paragraphs(&[text]));
    let row = |merge, [depot, product, count]: [&'static str; 3]| {
        format!("<w:tr>{}{}{}</w:tr>", cell(merge, depot), cell("", product), cell("", count))
    };
    let body = row("<w:vMerge w:val='restart'/>", ["Leeds", "Pipe", "4"])
        + &row("<w:vMerge/>", ["Unseen", "Valve", "3"]);
    assert_eq!(rows(&read(docx(format!("<w:tbl>{body}</w:tbl>")))), ["Leeds|Pipe|4", "Leeds|Valve|3"]);
}
