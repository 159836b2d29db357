//! PDF files.

mod content;
mod embedded;
mod font;
mod forms;
mod geometry;
mod pen;
mod scan;
mod shapes;
mod soundness;
mod streams;
mod text;

use std::panic::{AssertUnwindSafe, catch_unwind};

use fieldwright_core::document::{KeyOrigin, KeySet, Node, NodeValue, Place};
use fieldwright_core::{Diagnostic, Document, Error, InputKind};
use hayro_syntax::object::{Dict, Object, Stream};
use hayro_syntax::page::Page;
use hayro_syntax::{DecryptionError, LoadPdfError, Pdf};

use crate::page::{self, Printer};
use crate::{OcrProvider, Reader, refusal};
use content::{Interpreter, State};
use geometry::Matrix;
use streams::Budget;

pub(crate) fn read(bytes: &[u8], reader: &mut Reader) -> Result<Document, Error> {
    let budget = Budget::new(reader.options.limits, reader.unpacked);
    soundness::check(bytes, &budget)?;
    // The PDF library is large and meets hostile files; one of them must not end a batch.
    let document = catch_unwind(AssertUnwindSafe(|| read_pages(bytes, &budget, reader.options.ocr)));
    reader.unpacked = budget.close()?;
    document.unwrap_or_else(|_| Err(damaged("its structure cannot be read")))
}

fn damaged(how: &str) -> Error {
    refusal::unreadable(format!("the PDF is damaged: {how}"))
}

fn open(bytes: &[u8]) -> Result<Pdf, Error> {
    let start = memchr::memmem::find(bytes, b"%PDF-").unwrap_or(0);
    Pdf::new(bytes[start..].to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(DecryptionError::PasswordProtected) => {
            refusal::unreadable("the PDF is password-protected; save a copy without the password")
        }
        LoadPdfError::Decryption(_) => {
            refusal::unreadable("the PDF is encrypted in a way that is not supported")
        }
        LoadPdfError::Invalid => damaged("its pages cannot be found"),
    })
}

fn read_pages(bytes: &[u8], budget: &Budget, ocr: Option<&dyn OcrProvider>) -> Result<Document, Error> {
    if budget.has_failed() {
        return Ok(Document::default());
    }
    let pdf = open(bytes)?;
    refusal::check_pages(pdf.pages().len(), &budget.limits)?;
    let catalog = pdf.xref().get::<Dict>(pdf.xref().root_id()).unwrap_or_default();
    let declared = catalog.get::<Dict>("Pages").and_then(|pages| pages.get::<usize>("Count"));
    if pdf.pages().len() < declared.unwrap_or(1) {
        return Err(damaged("pages are missing"));
    }
    let mut interpreter = Interpreter::new(budget, &catalog);
    let (mut printer, mut members, mut scans) = (Printer::default(), Vec::new(), Vec::new());
    for (number, page) in (1..).zip(pdf.pages().iter()).take_while(|_| !budget.has_failed()) {
        let to_page = Matrix(page.initial_transform(true).as_coeffs().map(|entry| entry as f32));
        interpreter.size = page.render_dimensions();
        interpreter.state = State { transform: to_page, text: Default::default() };
        let content =
            content(page, budget).ok_or_else(|| damaged(&format!("page {number} cannot be unpacked")))?;
        soundness::check_nesting(&content, budget.limits.nesting)?;
        interpreter.run(&content, page.resources());
        let fields = forms::draw(&mut interpreter, page, to_page);
        let mut written = std::mem::take(&mut interpreter.pen).finish();
        let pictures = std::mem::take(&mut interpreter.pictures);
        if is_scan(&written, &pictures, interpreter.size) {
            match ocr.and_then(|ocr| Some((ocr, scan::render(&pictures, interpreter.size, budget)?))) {
                Some((ocr, (image, scale))) => {
                    ocr.recognize(&image)?
                        .iter()
                        .take(1)
                        .for_each(|found| written = page::scanned::page(found, scale));
                }
                None => scans.push(number),
            }
        }
        let first_word = printer.boxes.len();
        printer.add(written);
        members.extend(forms::keys(fields, &printer.boxes[first_word..]));
    }
    let mut document = printer.finish(InputKind::Pdf);
    if !members.is_empty() {
        let root = Node { value: NodeValue::Object(members), place: Place::Part };
        document.keys.push(KeySet { origin: KeyOrigin::FormFields, part: 0, root });
    }
    embedded::add_invoice(&mut document, &catalog, budget);
    if !scans.is_empty() && document.cells.is_empty() && document.keys.is_empty() {
        return Err(if ocr.is_some() {
            damaged("its pictures cannot be decoded")
        } else {
            refusal::needs_ocr("the PDF")
        });
    }
    let unread = |number: &u32| refusal::needs_ocr(&format!("page {number}"));
    document
        .diagnostics
        .extend(scans.iter().map(|number| Diagnostic::new("no_text_layer", unread(number).message())));
    if document.text.contains('\u{fffd}') {
        let message = "a font does not say which letters some of its glyphs are; they are shown as \u{fffd}";
        document.diagnostics.push(Diagnostic::new("unknown_glyphs", message));
    }
    Ok(document)
}

/// The page's instructions; none if any of them are lost.
fn content(page: &Page, budget: &Budget) -> Option<Vec<u8>> {
    let streams: Vec<Option<Stream>> = match page.raw().get::<Object>("Contents") {
        Some(Object::Stream(stream)) => vec![Some(stream)],
        Some(Object::Array(list)) => {
            let mut streams = list.iter::<Stream>();
            list.raw_iter().map(|_| streams.next()).collect()
        }
        Some(Object::Null(_)) => Vec::new(),
        _ if page.raw().contains_key("Contents") => return None,
        _ => Vec::new(),
    };
    budget.met_damage.set(false);
    let mut content = Vec::new();
    for stream in streams {
        let data = budget.decode(&stream?)?;
        if content.is_empty() {
            content = data.into_owned()
        } else {
            content.extend_from_slice(&data)
        }
        content.push(b'\n');
    }
    (!budget.met_damage.get()).then_some(content)
}

/// Whether pictures hold what the page says. A scan may bear a stamp or a page number in real text.
fn is_scan(written: &page::Page, pictures: &[(Stream, Matrix)], (width, height): (f32, f32)) -> bool {
    let areas = pictures.iter().map(|(_, place)| place.bounds([0.0, 0.0, 1.0, 1.0]));
    let covered: f32 = areas.map(|area| area.width() * area.height()).sum();
    !pictures.is_empty()
        && (written.words.is_empty() || (written.words.len() < 12 && covered > 0.5 * width * height))
}
