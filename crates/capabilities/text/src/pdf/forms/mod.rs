//! Annotations and form fields: drawn on the page, and named as keys.

use fieldwright_core::Span;
use fieldwright_core::document::{Node, NodeValue, Place, Rect, WordBox};
use hayro_syntax::object::{self, Array, Dict, Name, Object, Stream};
use hayro_syntax::page::Page;

use super::content::{Interpreter, State};
use super::geometry::Matrix;
use super::pen::Style;
use super::text::{TextState, text_string};
use crate::normalise::normal;

const HIDDEN: u32 = 1 << 1 | 1 << 5;
const PASSWORD: u32 = 1 << 13;
const RADIO: u32 = 1 << 15;
const DEEPEST_FIELD: usize = 32;

/// A form field that has a value.
pub(super) struct Field {
    /// Its name, and its caption if it has one.
    names: Vec<String>,
    value: NodeValue,
    bounds: Rect,
}

/// Draws the page's annotations, and gives the form fields among them.
pub(super) fn draw<'a>(
    interpreter: &mut Interpreter<'a, '_>,
    page: &Page<'a>,
    to_page: Matrix,
) -> Vec<Field> {
    let mut fields = Vec::new();
    for annotation in page.raw().get::<Array>("Annots").iter().flat_map(Array::iter::<Dict>) {
        let Some(area) = annotation.get::<[f32; 4]>("Rect") else { continue };
        if annotation.get::<u32>("F").is_some_and(|flags| flags & HIDDEN != 0)
            || !interpreter.budget.spend(256)
        {
            continue;
        }
        let (field, written) = (field(&annotation, to_page.bounds(area)), interpreter.pen.written());
        if let Some(look) = appearance(&annotation) {
            let transform = fit(&look, Matrix::IDENTITY.bounds(area)).then(to_page);
            interpreter.state = State { transform, text: TextState::default() };
            interpreter.draw(look, page.resources());
        }
        // A program that fills a form often leaves the drawing to the viewer.
        if let Some(Field { value: NodeValue::Text(text), bounds, .. }) = &field
            && interpreter.pen.written() == written
            && !annotation.contains_key("AS")
        {
            let size = (0.7 * bounds.height()).clamp(1.0, 10.0);
            let style = Style { direction: (1.0, 0.0), size, tracking: 0.0, bold: false, is_hidden: false };
            let first = if text.contains('\n') {
                bounds.top + size
            } else {
                bounds.top + 0.5 * bounds.height() + 0.3 * size
            };
            for (index, line) in text.lines().enumerate() {
                let width = (0.5 * size * line.len() as f32).min(bounds.width());
                interpreter.write_evenly(
                    line,
                    (bounds.left + 1.0, first + 1.2 * size * index as f32),
                    width,
                    &style,
                );
            }
        }
        fields.extend(field);
    }
    fields
}

/// The fields as keys. `words` are those of their page.
pub(super) fn keys(fields: Vec<Field>, words: &[WordBox]) -> impl Iterator<Item = (Box<str>, Node)> {
    let may_search = fields.len() * words.len() < 50_000_000;
    fields.into_iter().flat_map(move |Field { names, value, bounds }| {
        let is_inside = |word: &&WordBox| {
            let middle = word.bounds.top + 0.5 * word.bounds.height();
            word.bounds.shared_width(bounds) > 0.5 * word.bounds.width()
                && (bounds.top..bounds.bottom).contains(&middle)
        };
        let inside =
            words.iter().take_while(|_| may_search).skip_while(|word| !is_inside(word)).take_while(is_inside);
        let span = inside.map(|word| word.span).reduce(|first, last| Span { end: last.end, ..first });
        let node = Node { value, place: span.map_or(Place::Part, Place::Text) };
        names.into_iter().map(move |name| (name.into(), node.clone()))
    })
}

fn appearance<'a>(annotation: &Dict<'a>) -> Option<Stream<'a>> {
    match annotation.get::<Dict>("AP")?.get::<Object>("N")? {
        Object::Stream(look) => Some(look),
        Object::Dict(states) => states.get(annotation.get::<Name>("AS")?),
        _ => None,
    }
}

/// The transform that lays an appearance over its annotation's area.
fn fit(look: &Stream, area: Rect) -> Matrix {
    let matrix = look.dict().get("Matrix").map_or(Matrix::IDENTITY, Matrix);
    let own = matrix.bounds(look.dict().get("BBox").unwrap_or([0.0, 0.0, area.width(), area.height()]));
    let (across, up) = (area.width() / own.width(), area.height() / own.height());
    Matrix([across, 0.0, 0.0, up, area.left - across * own.left, area.top - up * own.top])
}

fn field(widget: &Dict, bounds: Rect) -> Option<Field> {
    widget.get::<Name>("Subtype").filter(|subtype| subtype.as_str() == "Widget")?;
    let family = || {
        std::iter::successors(Some(widget.clone()), |field| field.get::<Dict>("Parent")).take(DEEPEST_FIELD)
    };
    let text = |key: &str| {
        family().find_map(|field| field.get::<object::String>(key)).map(|text| readable(text.as_bytes()))
    };
    let flags = family().find_map(|field| field.get::<u32>("Ff")).unwrap_or(0);
    let value = match family().find_map(|field| field.get::<Object>("V"))? {
        _ if flags & PASSWORD != 0 => return None,
        Object::String(text) if !text.as_bytes().is_empty() => {
            NodeValue::Text(readable(text.as_bytes()).into())
        }
        Object::Name(state) if flags & RADIO == 0 => NodeValue::Bool(state.as_str() != "Off"),
        Object::Name(state)
            if state.as_str() != "Off" && widget.get::<Name>("AS").as_ref() == Some(&state) =>
        {
            NodeValue::Text(state.as_str().into())
        }
        Object::Array(choices) => {
            let choice = |text: object::String| Node {
                value: NodeValue::Text(readable(text.as_bytes()).into()),
                place: Place::Part,
            };
            NodeValue::List(choices.iter().map(choice).collect())
        }
        _ => return None,
    };
    // Form designers number every name: `Total[0]`.
    let name = text("T").map(|name| name.strip_suffix("[0]").unwrap_or(&name).to_owned());
    let mut names: Vec<String> = name.into_iter().chain(text("TU")).collect();
    names.dedup_by(|caption, name| {
        fieldwright_core::words::squeeze(caption) == fieldwright_core::words::squeeze(name)
    });
    Some(Field { names, value, bounds })
}

fn readable(bytes: &[u8]) -> String {
    normal(&text_string(bytes)).trim().to_owned()
}
