//! How far apart the lines of a PDF or a Word document stand.

use serde_json::json;

use crate::files::{at, data, docx, pdf};

#[test]
fn a_widely_spaced_page_keeps_its_wrapped_values() {
    let lines = [
        "Building permit",
        "Work description: Single rear addition with bedroom",
        "and full bathroom",
        "Fee: 40.00",
    ];
    for step in [12.0, 18.0, 24.0] {
        let content = String::from_iter(
            lines.iter().zip(0..).map(|(text, line)| at(50.0, 300.0 - step * line as f32, text)),
        );
        let want = json!({"work_description": "Single rear addition with bedroom and full bathroom"});
        assert_eq!(data("work_description: string", pdf(content)), want, "{step}");
    }
}

#[test]
fn spaces_and_empty_paragraphs_lay_a_word_document_out() {
    let lines = [
        "Part      Spare    Stock",
        "Chain                  4",
        "Saddle        2        7",
        "",
        "Heron Cycles",
    ];
    let body = String::from_iter(
        lines.map(|it| format!("<w:p><w:r><w:t xml:space='preserve'>{it}</w:t></w:r></w:p>")),
    );
    assert_eq!(
        data("parts: {type: list, fields: {part: string, spare: integer, stock: integer}}", docx(body)),
        json!({"parts": [{"part": "Chain", "stock": 4}, {"part": "Saddle", "spare": 2, "stock": 7}]})
    );
}
