//! `fieldwright report`, as text. `make browser` clicks through it.

use crate::support::{Folder, command, finish, root, run};

const CONTRACT: &str =
    "fields: {invoice_number: string, total: decimal, due_date: {type: date, required: false}}";

fn report(contract: &str, name: &str, content: impl AsRef<[u8]>) -> String {
    let folder = Folder::with(&[("c.yaml", contract)]);
    folder.write(name, content);
    let done = folder.run(&["report", "-c", "c.yaml", name]);
    assert!(done.code < 2, "{}", done.stderr);
    done.stdout
}

fn between<'a>(text: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).map(move |rest| rest.split(end).next().unwrap())
}

/// Each highlight as `field=text`.
fn highlights(page: &str) -> Vec<String> {
    let mark = |mark| {
        let (title, text) = (between(mark, "title=\"", "\"").next(), between(mark, ">", "<").next());
        format!("{}={}", title.unwrap(), text.unwrap())
    };
    between(page, "<a class=\"mark", "</a>").map(mark).collect()
}

/// Every link leads to an element of the page, and nothing else has an address.
#[track_caller]
fn assert_self_contained(page: &str) {
    for tag in between(page, "<", ">") {
        for id in between(tag, " href=\"", "\"") {
            let target = format!(" id=\"{}\"", id.strip_prefix('#').unwrap());
            assert_eq!(page.matches(&target).count(), 1, "{id}");
        }
        assert!(between(tag, " src=\"", "\"").all(|source| source.starts_with("data:image/png;base64,")));
    }
    let style = between(page, "<style>", "</style>").next().unwrap();
    assert!(!style.contains("url(") && !style.contains("@import"));
    assert!(page.contains("content=\"default-src 'none';"));
}

#[test]
fn every_format_has_its_values_highlighted() {
    let kinds = ["txt", "md", "html", "json", "yaml", "xml", "csv", "xlsx", "docx", "eml", "pdf"];
    for file in kinds.map(|kind| format!("fixtures/formats/invoice.{kind}")) {
        let page = run(&["report", "-c", "fixtures/formats/contract.yaml", "--no-pictures", &file]).stdout;
        let marks = highlights(&page);
        assert!(marks.contains(&"invoice_number=HB-20417".into()), "{file}: {marks:?}");
        assert!(
            marks.iter().any(|mark| mark.replace(',', "").starts_with("total=1588.2")),
            "{file}: {marks:?}"
        );
        assert_self_contained(&page);
    }
}

#[test]
fn a_highlight_stands_on_the_value_whatever_the_encoding() {
    let text = "Café für 12.50 Gäste\r\nInvoice number: Ü-7\r\nTotal: 12.50\r\n";
    let utf16 = [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let latin1 = text.chars().map(|letter| letter as u8).collect();
    for bytes in [text.into(), format!("\u{feff}{text}").into_bytes(), utf16, latin1] {
        let page = report(CONTRACT, "a.txt", bytes);
        assert_eq!(highlights(&page), ["invoice_number=Ü-7", "total=12.50"]);
        assert!(page.contains("<i data-line=\"3\"></i>Total: <span"));
    }
}

#[test]
fn highlights_may_overlap() {
    let page = report(r"fields: {code: {regex: 'AB-\d+-X'}, part: {regex: '\d+'}}", "a.txt", "Ref AB-42-X");
    assert_eq!(highlights(&page), ["code=AB-", "part=42", "code=-X"]);
}

#[test]
fn a_long_text_keeps_the_surroundings_of_its_values() {
    let page = report(CONTRACT, "a.txt", "some words\r\n".repeat(30_000) + "Total: 12.50");
    assert!(page.len() < 100_000 && page.contains("<i data-line=\"30001\"></i>Total: <span"));
}

#[test]
fn an_unresolved_field_shows_its_reason_and_candidates() {
    let page = report(CONTRACT, "a.txt", "Due date: 03/04/2026\n");
    assert_eq!(highlights(&page), ["due_date (rejected)=03/04/2026"]);
    for shown in [">ambiguous<", ">2026-04-03<", ">2026-03-04<", ">not found<", "due_date: date, optional"] {
        assert!(page.contains(shown), "{shown}");
    }
}

#[test]
fn markup_from_outside_is_shown_as_text() {
    let markup = "</pre></title><script>alert(1)</script><img src=x onerror=\"alert(2)\">";
    let contract = r#"{contract: "<u>", fields: {"<s a=\"": {regex: 'Note: (.+)'}}}"#;
    for (name, content) in
        [("a&'b.txt", format!("Note: {markup}")), ("a.html", format!("<p>Note: &lt;u>{markup}"))]
    {
        let page = report(contract, name, content);
        assert!(page.contains("&lt;script&gt;alert(1)&lt;/script&gt;&lt;img src=x onerror=&quot;"), "{name}");
        assert_eq!(page.matches("<script").count(), 1);
        assert!(["<img", "<u>", "<s ", "a&'b"].iter().all(|raw| !page.contains(raw)), "{name}");
        assert_self_contained(&page);
    }
}

#[test]
fn a_value_that_a_page_does_not_display_is_highlighted_in_its_source() {
    let html = "<!doctype html><p>Before</p><img alt=\"Oak shelf\"><p>After</p>";
    let page = report("fields: {name: {selector: 'img::attr(alt)'}}", "a.html", html);
    assert_eq!(highlights(&page), ["name=Oak shelf"]);
}

#[test]
fn the_index_has_the_doubtful_documents_first() {
    let folder = Folder::with(&[
        ("c.yaml", CONTRACT),
        ("in/a.txt", "Invoice number: A-1\nTotal: 5.00"),
        ("in/b.txt", "Invoice number: A-2\nTotal: 5.00\nDue date: 03/04/2026"),
        ("in/c.txt", "Invoice number: A-3"),
    ]);
    let mut pages = Vec::new();
    // The second run meets the first one's report among the documents.
    for _ in 0..2 {
        assert_eq!(folder.run(&["report", "-c", "c.yaml", "in", "gone.txt", "-o", "in/r.html"]).code, 3);
        pages.push(folder.read("in/r.html"));
    }
    let names = between(&pages[0], "<th scope=\"row\"><a ", "</a>").map(|link| &link[link.len() - 5..]);
    assert_eq!(names.collect::<Vec<_>>(), ["e.txt", "c.txt", "b.txt", "a.txt"]);
    assert!(pages[0] == pages[1] && pages[0].contains("it does not exist"));
    assert_self_contained(&pages[0]);
    assert_eq!(folder.run(&["report", "-c", "c.yaml", "in/a.txt", "-o", "in/a.txt"]).code, 2);
    assert!(folder.read("in/a.txt").starts_with("Invoice"));
}

#[test]
fn a_pdf_page_is_a_picture_with_boxes() {
    let page = report(CONTRACT, "a.pdf", std::fs::read(root().join("fixtures/formats/invoice.pdf")).unwrap());
    assert_eq!(page.contains("src=\"data:image/png;base64,iVBOR"), cfg!(feature = "pdf-pictures"));
    assert_eq!(page.contains("title=\"total\" style=\"left:"), cfg!(feature = "pdf-pictures"));
    assert_self_contained(&page);
}

/// The values and the document, without the plan, which only a new extraction has.
fn panes(page: &str) -> Vec<&str> {
    between(page, "<div class=\"panes\">", "</section>").collect()
}

#[test]
fn stored_results_are_shown_as_new_ones_are() {
    let kinds = ["txt", "html", "json", "csv", "xlsx", "docx", "eml", "pdf"];
    let files = kinds.map(|kind| format!("fixtures/formats/invoice.{kind}"));
    let files: Vec<&str> = files.iter().map(String::as_str).chain(["gone.txt"]).collect();
    let stored = run(&[&["extract", "-c", "invoice"], &files[..]].concat()).stdout;
    let shown =
        finish(command(&root()).args(["report", "--results", "-", "--no-pictures"]), stored.as_bytes());
    let fresh = run(&[&["report", "-c", "invoice", "--no-pictures"], &files[..]].concat());
    assert_eq!((shown.code, panes(&shown.stdout)), (3, panes(&fresh.stdout)));
    assert!(between(&shown.stdout, "data-form=\"", "\"").eq(between(&fresh.stdout, "data-form=\"", "\"")));
    assert_self_contained(&shown.stdout);
}

#[test]
fn a_stored_scan_needs_neither_its_contract_nor_ocr() {
    let mut command = command(&root().join("fixtures/released/format-1"));
    let done = finish(command.args(["report", "--results", "scan.json", "--no-pictures"]), b"");
    assert_eq!(highlights(&done.stdout), ["total=163.50"], "{}", done.stderr);
    let page =
        run(&["report", "--results", "fixtures/released/format-1/scan.json", "fixtures/released"]).stdout;
    assert!(
        page.contains("src=\"data:image/png;base64,iVBOR") && page.contains("title=\"total\" style=\"left:")
    );
    assert_self_contained(&page);
}

#[test]
fn a_document_that_has_changed_is_not_shown_and_one_that_has_moved_is_found() {
    let text = "Invoice number: A-1\nTotal: 5.00";
    let folder = Folder::with(&[("c.yaml", CONTRACT), ("a.txt", text), ("done/b.txt", text)]);
    folder.run(&["extract", "-c", "c.yaml", "a.txt", "-o", "out.jsonl"]);
    folder.write("a.txt", text.replace('5', "6"));
    let changed = folder.run(&["report", "--results", "out.jsonl"]).stdout;
    assert!(highlights(&changed).is_empty() && changed.contains("it has changed since"));
    let moved = folder.run(&["report", "--results", "out.jsonl", "done"]).stdout;
    assert_eq!(highlights(&moved), ["invoice_number=A-1", "total=5.00"]);
    folder.write("out.jsonl", folder.read("out.jsonl").replace(":5.00", ":7.00"));
    assert!(folder.run(&["report", "--results", "out.jsonl", "done"]).stdout.contains("were edited"));
}

/// What a document's first sheet shows, without its markup.
fn first_sheet(page: &str) -> String {
    let sheet = between(page, "<pre class=\"text", "</pre>").next().unwrap();
    between(sheet, ">", "<").collect()
}

#[test]
fn the_numbers_of_a_table_stand_under_their_headings() {
    for kind in ["xlsx", "docx", "csv"] {
        let page = run(&["report", "-c", "invoice", &format!("fixtures/formats/invoice.{kind}")]).stdout;
        let sheet = first_sheet(&page);
        let column =
            |text| sheet.lines().find_map(|line| Some(line[..line.find(text)?].chars().count())).unwrap();
        assert_eq!([column("1240"), column("45.0"), column("38.5")], [column("Amount"); 3], "{sheet}");
    }
}

#[test]
fn a_mails_headers_are_decoded_and_reasons_name_no_option() {
    let mail = "From: a@example.com\nSubject: =?utf-8?q?Gr=C3=BC=C3=9Fe?=\nMIME-Version: 1.0\n\nDue date: 03/04/2026\n";
    let page = report(CONTRACT, "a.eml", mail);
    assert!(first_sheet(&page).contains("Grüße"), "{}", first_sheet(&page));
    assert!(page.contains("</span> 03/04/2026 is 3 April or 4 March<"));
}

#[test]
fn a_success_that_breaks_a_rule_is_named_and_its_rows_are_marked() {
    let contract = "{fields: {subtotal: decimal, tax: decimal, total: decimal}, rules: [
        {id: sum, check: subtotal + tax == total, severity: warning, message: the sums do not add up}]}";
    let text = "Subtotal: 10.00\nTax: 2.00\nTotal: 13.00";
    let folder = Folder::with(&[("c.yaml", contract), ("a.txt", text), ("b.txt", &text.replace("13", "12"))]);
    let page = folder.run(&["report", "-c", "c.yaml", "a.txt", "b.txt"]).stdout;
    assert!(page.contains("success, to check</span> </td><td>the sums do not add up"));
    assert_eq!(
        panes(&page).iter().map(|pane| pane.matches("\"found check\"").count()).collect::<Vec<_>>(),
        [3, 0]
    );
}

#[test]
fn a_value_of_an_embedded_invoice_leads_to_the_page() {
    let page =
        run(&["report", "-c", "invoice", "--no-pictures", "fixtures/formats/invoice-factur-x.pdf"]).stdout;
    for field in ["total", "line_items[1].amount"] {
        let row = format!("data-path=\"{field}\" tabindex");
        let row = between(&page, &row, "</tr>").next().unwrap();
        assert!(between(row, "<a class=\"place\"", "</a>").next().unwrap().ends_with(">page 1"), "{row}");
    }
    assert!(page.contains("<details><summary>factur-x.xml"));
}

#[test]
fn an_attached_pdf_is_shown_as_pictures_of_its_own_pages() {
    for (more, pictures) in [(&[][..], 3), (&["--split"], 3), (&["--no-pictures"], 0)] {
        let page = crate::support::run(
            &[&["report", "-c", "invoice", "fixtures/inbox/march/workshop.eml"], more].concat(),
        )
        .stdout;
        assert_eq!(page.matches("src=\"data:image/png").count(), pictures, "{more:?}");
    }
}
