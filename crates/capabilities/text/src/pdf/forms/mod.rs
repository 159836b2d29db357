//! Annotations and form fields: drawn on the page, and named as keys.

mod keys;
mod widget;

use fieldwright_core::document::Rect;
use hayro_syntax::object::{Array, Dict, Name, Object, Stream};
use hayro_syntax::page::Page;

use super::content::{Interpreter, State};
use super::geometry::{Matrix, length};
use super::pen::Style;
use super::text::TextState;
use crate::page::turn;
pub(super) use keys::keys;
use widget::{Content, Widget};

/// The flags Hidden and NoView (ISO 32000-1, 12.5.3).
const HIDDEN: u32 = 1 << 1 | 1 << 5;
/// What an annotation costs of the budget.
const ANNOTATION_COST: u64 = 256;
/// The size of the type in which a value is written, in points, where its field is high enough.
const TYPE_SIZE: f32 = 10.0;

/// An annotation that a viewer shows.
pub(super) struct Annotation<'a> {
    dict: Dict<'a>,
    area: [f32; 4],
    widget: Option<Widget>,
}

pub(super) fn annotations<'a>(
    interpreter: &Interpreter<'a, '_>,
    page: &Page<'a>,
    to_page: Matrix,
) -> Vec<Annotation<'a>> {
    let is_shown = |dict: &Dict<'a>| {
        dict.get::<u32>("F").is_none_or(|flags| flags & HIDDEN == 0)
            && !interpreter.layers.hides(dict.get::<Dict>("OC").as_ref())
            && interpreter.budget.spend(ANNOTATION_COST)
    };
    let annotation = |dict: Dict<'a>| {
        let area = dict.get("Rect")?;
        Some(Annotation {
            widget: Widget::read(&dict, to_page.bounds(area), page.xref(), interpreter.budget),
            dict,
            area,
        })
    };
    let all = page.raw().get::<Array>("Annots");
    all.iter().flat_map(Array::iter::<Dict>).filter(is_shown).filter_map(annotation).collect()
}

/// The areas of the fields, which cover the blanks and boxes that are printed under them.
pub(super) fn areas(annotations: &[Annotation]) -> Vec<Rect> {
    annotations.iter().filter_map(|annotation| Some(annotation.widget.as_ref()?.bounds)).collect()
}

/// Draws the annotations, and gives the form fields among them.
pub(super) fn draw<'a>(
    interpreter: &mut Interpreter<'a, '_>,
    annotations: Vec<Annotation<'a>>,
    page: &Page<'a>,
    to_page: Matrix,
) -> Vec<Widget> {
    for Annotation { dict, area, widget } in &annotations {
        let draw_appearance = |interpreter: &mut Interpreter<'a, '_>| {
            if let Some(look) = appearance(dict) {
                let transform = fit(&look, Matrix::IDENTITY.bounds(*area)).then(to_page);
                interpreter.state = State { transform, text: TextState::default() };
                interpreter.draw(look, page.resources());
            }
        };
        // A field may be turned against its page, in steps to the left.
        let turned = dict.get::<Dict>("MK").and_then(|look| look.get::<i32>("R")).unwrap_or(0);
        let (x, y) = turn((1.0, 0.0), -(turned % 360) as i16);
        let direction = to_page.vector(x, y);
        let write = |interpreter: &mut Interpreter, text: &str| {
            write(interpreter, text, to_page.bounds(*area), direction)
        };
        match widget.as_ref().map(|widget| (widget, &widget.content)) {
            None => draw_appearance(interpreter),
            Some((_, Content::Box { is_ticked, .. })) => {
                write(interpreter, if *is_ticked { "☒" } else { "☐" })
            }
            Some((_, Content::Choices(choices))) => write(interpreter, &choices.join("\n")),
            // A program that fills a form often leaves the old appearance, or none, for the viewer to redraw.
            Some((widget, Content::Text(text))) => {
                let pen = std::mem::take(&mut interpreter.pen);
                draw_appearance(interpreter);
                let shown = std::mem::replace(&mut interpreter.pen, pen).finish();
                if widget.is_shown_by(text, &shown.letters) {
                    draw_appearance(interpreter)
                } else {
                    write(interpreter, text)
                }
            }
        }
    }
    annotations.into_iter().filter_map(|annotation| annotation.widget).collect()
}

/// Writes text into a field as a viewer would.
fn write(interpreter: &mut Interpreter, text: &str, area: Rect, direction: (f32, f32)) {
    let (x, y) = (direction.0 / length(direction), direction.1 / length(direction));
    let (to_page, from_page) = (Matrix([x, y, -y, x, 0.0, 0.0]), Matrix([x, -y, y, x, 0.0, 0.0]));
    let bounds = from_page.bounds([area.left, area.top, area.right, area.bottom]);
    let size = (0.8 * bounds.height()).clamp(1.0, TYPE_SIZE);
    let style = Style { direction: (x, y), size, tracking: 0.0, bold: false, is_hidden: false };
    let lines = text.lines().count() as f32;
    let first = bounds.top + if lines > 1.0 { size } else { 0.5 * bounds.height() + 0.3 * size };
    // Lines close up rather than run into what stands under the field.
    let leading = (bounds.height() / lines).clamp(0.6 * size, 1.2 * size);
    for (index, line) in text.lines().enumerate() {
        let width = (0.5 * size * line.chars().count() as f32).min(bounds.width());
        let origin = to_page.point(bounds.left + 1.0, first + leading * index as f32);
        interpreter.pen.lift();
        interpreter.write_evenly(line, origin, width, &style);
    }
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
