//! Plain text, Markdown and encodings.

use fieldwright_core::Span;
use serde_json::json;

use crate::files::{data, read, rows, windows_1252};

#[test]
fn cells_end_at_two_spaces_or_a_tab() {
    let document = read("  Net total  12.50 \n\nTax\t2.50\u{c}Größe \t 3  m");
    assert_eq!(rows(&document), ["Net total|12.50", "Tax|2.50", "Größe|3|m"]);
    let corners: Vec<_> = document.cells.iter().map(|cell| (cell.bounds.left, cell.bounds.top)).collect();
    assert_eq!(
        corners,
        [(12.0, 0.0), (78.0, 0.0), (0.0, 24.0), (48.0, 24.0), (0.0, 0.0), (54.0, 0.0), (72.0, 0.0)]
    );
    assert_eq!(document.lines.iter().map(|line| line.page).collect::<Vec<_>>(), [0, 0, 1]);
}

#[test]
fn offsets_lead_back_through_every_encoding() {
    let cyrillic = b"\xd1\xf7\xb8\xf2 \xed\xe0 \xee\xef\xeb\xe0\xf2\xf3 \xf2\xee\xe2\xe0\xf0\xee\xe2 \xe8 \xf3\xf1\xeb\xf3\xe3: 42";
    let cases: [(&[u8], &str); 8] = [
        (&windows_1252("Café £5 €6: 42"), "Café £5 €6: 42"),
        (cyrillic, "Счёт на оплату товаров и услуг: 42"),
        (b"Caf\xc3\xa9 na\xc3\xafve \x80: 42", "Café naïve €: 42"),
        ("e\u{301}\u{200b}\u{2009}x\r\ny\u{ad}z 42".as_bytes(), "é x\nyz 42"),
        (b"<html><meta charset=\"iso-8859-2\"><p>\xb3\xf3d\xbc 42", "łódź 42"),
        (b"<html><meta content='text/html; charset=Shift_JIS'><p>\x8d\x87\x8c\x76 42", "合計 42"),
        (b"<html><meta charset=iso-2022-jp><p>\x1b$B9g7W\x1b(B 42", "合計 42"),
        ("<html><meta charset=iso-8859-1><p>Café 42".as_bytes(), "Café 42"),
    ];
    for (bytes, text) in cases {
        let document = read(bytes);
        assert_eq!(document.text.trim_end(), text);
        let place = document.locate(Span::new(text.len() - 2, text.len()));
        assert_eq!(
            (place.start, place.end),
            (Some(bytes.len() as u64 - 2), Some(bytes.len() as u64)),
            "{text}"
        );
    }
}

#[test]
fn markdown_keeps_its_markers_in_the_text_and_out_of_the_cells() {
    let source = "Order\n=====\n## Lines\n\n| a | b |\n|---|--:|\n| **x** | |\n| y \\| z | `2` |\n\n> - **Total**: 12\n```\n# code\n```\n";
    let document = read(source);
    assert_eq!(document.text, source);
    assert_eq!(
        rows(&document),
        ["*Order", "=====", "*Lines", "*a|*b", "*x", "y \\| z|2", "*Total|12", "# code"]
    );
    let headings: Vec<_> = document.regions.iter().map(|region| document.slice(region.span)).collect();
    assert_eq!(headings, ["Order", "Lines"]);
    assert_eq!(document.tables[0].rows.iter().map(Vec::len).collect::<Vec<_>>(), [2, 2, 2]);
}

#[test]
fn front_matter_is_keys() {
    let source = "---\nauthor:\n  name: Ada Quill\ntags: [oak, brass]\n---\nSome text";
    let fields = "author: {type: object, fields: {name: string}}, tags: {type: list, items: string}";
    assert_eq!(data(fields, source), json!({"author": {"name": "Ada Quill"}, "tags": ["oak", "brass"]}));
}
