//! What a PDF holds besides the text of its pages: layers, files, and what cannot be read.

use serde_json::json;

use crate::files::{at, data, pdf, pdf_with, pdf_with_catalog, read, remarks, rows, stream, try_read};
use crate::support;

#[test]
fn only_the_layers_that_a_viewer_shows_are_read() {
    let layer = b"<< /Type /OCG /Usage << /View << /ViewState /OFF >> >> >>".to_vec();
    for (setup, rule, is_shown) in [
        ("", "/OCGs 6 0 R", true),
        ("/OFF [6 0 R]", "/OCGs 6 0 R", false),
        ("/BaseState /OFF", "/OCGs [6 0 R]", false),
        ("/BaseState /OFF /ON [6 0 R]", "/OCGs [6 0 R 7 0 R]", true),
        ("/OFF [null 6 0 R]", "/OCGs [6 0 R 7 0 R] /P /AllOn", false),
        ("/OFF [6 0 R]", "/OCGs [6 0 R] /P /AllOff", true),
        ("", "/OCGs [6 0 R] /P /AnyOff", false),
        ("/OFF [6 0 R]", "/VE [/And 7 0 R [/Not 6 0 R]]", true),
        ("/OFF [6 0 R]", "/VE [/Or 6 0 R [/Not 7 0 R]]", false),
        ("/AS [<< /Event /View /Category [/View] /OCGs [6 0 R] >>]", "/OCGs 6 0 R", false),
        ("/AS [<< /Event /Print /Category [/Print] /OCGs [6 0 R] >>]", "/OCGs 6 0 R", true),
    ] {
        let file = pdf_with_catalog(
            &format!("/OCProperties << /D << {setup} >> >>"),
            stream("", "BT /R 10 Tf 50 300 Td (a) Tj /OC /L BDC ( b ) Tj EMC (c) Tj ET"),
            "/Annots [<< /Subtype /Widget /Rect [50 200 90 214] /V (d) /OC 5 0 R >>]",
            &[format!("<< /Type /OCMD {rule} >>").into(), layer.clone(), layer.clone()],
        );
        let want: &[&str] = if is_shown { &["a b c", "d"] } else { &["a|c"] };
        assert_eq!(rows(&read(file)), want, "{setup} {rule}");
    }
}

#[test]
fn an_embedded_cjk_font_needs_no_map_of_its_own() {
    // Any program will do: the letters come from the collection.
    let helvetica = hayro_font::StandardFont::Helvetica.get_font_data().0;
    for (encoding, ordering, codes, want) in [
        ("Identity-H", "Japan1", "0035034b0012", "Tあ1"),
        ("90ms-RKSJ-H", "Japan1", "8d878c7631", "合計1"),
        ("UniGB-UCS2-H", "GB1", "54088ba1", "合计"),
        ("UniKS-UCS2-H", "Korea1", "d569acc4", "합계"),
    ] {
        let font = format!(
            "<< /Subtype /Type0 /Encoding /{encoding} /DescendantFonts [<< /Subtype /CIDFontType0 \
             /CIDSystemInfo << /Registry (Adobe) /Ordering ({ordering}) /Supplement 2 >> \
             /FontDescriptor << /FontFile3 6 0 R >> >>] >>"
        );
        let content = stream("", format!("BT /F 10 Tf 50 300 Td <{codes}> Tj ET"));
        let file = pdf_with(content, "", &[font.into(), stream("", (*helvetica).as_ref())]);
        assert_eq!(rows(&read(file)), [want], "{encoding}");
    }
}

#[test]
fn a_truetype_program_names_the_glyphs_that_nothing_else_does() {
    // A font of one table, in which 合 is glyph 3 and 計 glyph 4.
    let words: [u32; 20] = [
        0x10000,
        0x10010,
        0,
        u32::from_be_bytes(*b"cmap"),
        0,
        28,
        52,
        1,
        0x3000a,
        12,
        0xc0000,
        40,
        0,
        2,
        0x5408,
        0x5408,
        3,
        0x8a08,
        0x8a08,
        4,
    ];
    let font = "<< /Subtype /Type0 /Encoding /Identity-H /DescendantFonts [<< /Subtype /CIDFontType2 \
        /FontDescriptor << /FontFile2 6 0 R >> >>] >>";
    let content = stream("", "BT /F 10 Tf 50 300 Td <00030004> Tj ET");
    let file = pdf_with(content, "", &[font.into(), stream("", words.map(u32::to_be_bytes).concat())]);
    assert_eq!(rows(&read(file)), ["合計"]);
}

fn with_files(catalog: &str, files: [&[u8]; 2]) -> Vec<u8> {
    let file = |name, number| format!("({name}) << /F ({name}) /EF << /F {number} 0 R >> >>");
    let tree = format!("/Kids [<< /Names [{}] >> << /Names [{}] >>]", file("a.pdf", 5), file("b", 6));
    let catalog = format!("{catalog} /Names << /EmbeddedFiles << {tree} >> >>");
    pdf_with_catalog(&catalog, stream("", at(50.0, 300.0, "Cover")), "", &files.map(|file| stream("", file)))
}

#[test]
fn a_portfolio_is_its_documents_and_other_attachments_are_named() {
    let invoice = pdf(at(50.0, 300.0, "Total: 315.00"));
    let portfolio = with_files("/Collection << >>", [&invoice, b"Order: B-12"]);
    assert_eq!(rows(&read(&portfolio)), ["Cover", "Total: 315.00", "Order: B-12"]);
    let artifact = support::extract("fields: {total: decimal}", portfolio);
    assert_eq!(support::evidence(&artifact, "total").part.as_deref(), Some("a.pdf"));

    let damaged = read(with_files("/Collection << >>", [&invoice[..200], b"Order: B-12"]));
    assert_eq!(remarks(&damaged), ["part_unreadable: a.pdf: the PDF is truncated: its end is missing"]);

    let plain = read(with_files("", [&invoice, b"Order: B-12"]));
    assert_eq!(rows(&plain), ["Cover"]);
    assert!(remarks(&plain)[0].starts_with("attachment_not_read: the attached file a.pdf"));
}

#[test]
fn what_a_server_sent_after_the_end_is_ignored() {
    let whole = pdf(at(50.0, 300.0, "Total: 315.00"));
    for tail in ["<html><script>var obj = 1 2 obj;</script></html>", &"<p><<stream [".repeat(500), "\0\0\0"] {
        assert_eq!(data("total: decimal", [&whole, tail.as_bytes()].concat()), json!({"total": 315.0}));
    }
    let cut_update = try_read([&whole[..], b"4 0 obj\n<< /Length"].concat());
    assert!(cut_update.unwrap_err().to_string().contains("truncated"));
}

#[test]
fn what_cannot_be_read_is_said() {
    let codes = |file| read(file).diagnostics.iter().map(|it| it.code.to_string()).collect::<Vec<_>>();
    let notice = stream("", at(50.0, 300.0, "Please wait..."));
    assert_eq!(codes(pdf_with_catalog("/AcroForm << /XFA [] >>", notice, "", &[])), ["xfa_not_read"]);

    let shapes =
        |count| (0..count).map(|x| format!("{x}0 9 m {x}2 19 {x}6 19 {x}8 9 c f ")).collect::<String>();
    assert_eq!(codes(pdf(shapes(50) + &at(50.0, 300.0, "Page 1"))), ["text_as_outlines"]);
    assert!(codes(pdf(shapes(8))).is_empty());
    assert!(codes(pdf(shapes(50) + &at(50.0, 300.0, &"a logo and real text ".repeat(4)))).is_empty());
}
