//! Builds files, and shows documents in a form that tables of cases can hold.

use std::io::{Cursor, Write};

use fieldwright::{Error, ReadOptions};
use fieldwright_core::Document;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use zip::write::SimpleFileOptions;

use crate::support;

pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(support::root().join("fixtures/formats").join(name)).unwrap()
}

pub fn fixture_text(name: &str) -> String {
    String::from_utf8(fixture(name)).unwrap()
}

pub fn try_read(bytes: impl AsRef<[u8]>) -> Result<Document, Error> {
    fieldwright::read(bytes.as_ref(), &ReadOptions::default()).map(fieldwright::Document::into_internal)
}

#[track_caller]
pub fn read(bytes: impl AsRef<[u8]>) -> Document {
    try_read(bytes).unwrap()
}

/// Each line's cells, joined by bars, with a star before bold ones.
pub fn rows(document: &Document) -> Vec<String> {
    let row = |line| {
        let cells = document.cells_of(line).iter();
        let shown =
            cells.map(|cell| format!("{}{}", if cell.bold { "*" } else { "" }, document.slice(cell.span)));
        shown.collect::<Vec<_>>().join("|")
    };
    document.lines.iter().map(row).collect()
}

pub fn remarks(document: &Document) -> Vec<String> {
    document.diagnostics.iter().map(|remark| format!("{}: {}", remark.code, remark.message)).collect()
}

/// The `data` of the document under a contract with these fields, as JSON.
#[track_caller]
pub fn data(fields: &str, input: impl AsRef<[u8]>) -> serde_json::Value {
    let artifact = support::extract(&format!("fields: {{{fields}}}"), input);
    serde_json::from_str::<serde_json::Value>(&artifact.to_json()).unwrap()["data"].take()
}

pub fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

pub fn windows_1252(text: &str) -> Vec<u8> {
    text.chars().map(|letter| if letter == '€' { 0x80 } else { u8::try_from(letter).unwrap() }).collect()
}

pub fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn archive(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(content).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn docx(body: impl AsRef<[u8]>) -> Vec<u8> {
    docx_with(body, &[])
}

/// A Word document with further parts: each one's type, its name, which is also its id, and its content.
pub fn docx_with(body: impl AsRef<[u8]>, parts: &[(&str, &str, &str)]) -> Vec<u8> {
    let relations =
        parts.iter().map(|(kind, name, _)| format!("<r Id='{name}' Type='x/{kind}' Target='../{name}'/>"));
    let relations = format!("<r>{}</r>", String::from_iter(relations));
    let body = [b"<w:document><w:body>", body.as_ref(), b"</w:body></w:document>"].concat();
    let mut entries =
        vec![("word/document.xml", &body[..]), ("word/_rels/document.xml.rels", relations.as_bytes())];
    entries.extend(parts.iter().map(|(_, name, content)| (*name, content.as_bytes())));
    archive(&entries)
}

/// A workbook with one visible and one hidden sheet. Style N has the Nth of `formats`.
pub fn xlsx(rows: impl AsRef<[u8]>, formats: &[&str]) -> Vec<u8> {
    xlsx_with(rows, formats, "")
}

/// As [`xlsx`], with further elements in the workbook's own part.
pub fn xlsx_with(rows: impl AsRef<[u8]>, formats: &[&str], settings: &str) -> Vec<u8> {
    let sheets = "<sheet name='A &amp; B' r:id='1'/><sheet name='Old' state='hidden' r:id='2'/>";
    let codes =
        (164..).zip(formats).map(|(id, code)| format!("<numFmt numFmtId='{id}' formatCode='{code}'/>"));
    let styles = (164..).zip(formats).map(|(id, _)| format!("<xf numFmtId='{id}'/>"));
    let styles = format!(
        "<styleSheet>{}<cellXfs>{}</cellXfs></styleSheet>",
        String::from_iter(codes),
        String::from_iter(styles)
    );
    archive(&[
        ("xl/workbook.xml", format!("<workbook>{sheets}{settings}</workbook>").as_bytes()),
        (
            "xl/_rels/workbook.xml.rels",
            b"<r><r Id='1' Target='one.xml'/><r Id='2' Target='/xl/two.xml'/></r>",
        ),
        ("xl/styles.xml", styles.as_bytes()),
        (
            "xl/sharedStrings.xml",
            b"<sst><si><r><t>Sub</t></r><r><t>total</t></r><rPh><t>reading</t></rPh></si></sst>",
        ),
        ("xl/one.xml", &[b"<sheetData>", rows.as_ref(), b"</sheetData>"].concat()),
        ("xl/two.xml", b"<sheetData><row><c><v>999</v></c></row></sheetData>"),
    ])
}

pub fn stream(entries: &str, data: impl AsRef<[u8]>) -> Vec<u8> {
    let data = data.as_ref();
    [format!("<< {entries} /Length {} >>\nstream\n", data.len()).as_bytes(), data, b"\nendstream"].concat()
}

/// A PDF of one page, 600 by 400 points. `/R` is Courier, whose glyphs are 0.6 em wide, `/B` bold Courier,
/// `/H` Helvetica, and `/F`, `/X` and `/L` object 5 as a font, a form or picture, and a hidden layer.
/// `more` are the objects from 5 on.
pub fn pdf_with(content: Vec<u8>, page: &str, more: &[Vec<u8>]) -> Vec<u8> {
    pdf_with_catalog("/OCProperties << /D << /OFF [5 0 R] >> >>", content, page, more)
}

pub fn pdf_with_catalog(catalog: &str, content: Vec<u8>, page: &str, more: &[Vec<u8>]) -> Vec<u8> {
    let font = |key, name| format!("/{key} << /Type /Font /Subtype /Type1 /BaseFont /{name} >>");
    let fonts = [font("R", "Courier"), font("B", "Courier-Bold"), font("H", "Helvetica")].concat();
    let resources =
        format!("<< /Font << {fonts} /F 5 0 R >> /XObject << /X 5 0 R >> /Properties << /L 5 0 R >> >>");
    let first = [
        format!("<< /Type /Catalog /Pages 2 0 R {catalog} >>").into(),
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>".to_vec(),
        format!("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 400] /Contents 4 0 R /Resources {resources} {page} >>").into(),
        content,
    ];
    let (mut file, mut table) = (b"%PDF-1.7\n".to_vec(), String::new());
    for (number, object) in (1..).zip(first.iter().chain(more)) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let (size, start) = (5 + more.len(), file.len());
    let trailer = format!("trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF\n");
    file.extend(format!("xref\n0 {size}\n0000000000 65535 f \n{table}{trailer}").bytes());
    file
}

pub fn pdf(content: impl AsRef<[u8]>) -> Vec<u8> {
    pdf_with(stream("", content), "", &[])
}

/// Instructions that show `text` in 10-point Courier.
pub fn at(x: f32, y: f32, text: &str) -> String {
    format!("BT /R 10 Tf {x} {y} Td ({text}) Tj ET ")
}
