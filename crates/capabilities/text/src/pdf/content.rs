//! Runs a page's drawing instructions for its text, its rules and where its pictures stand.
//!
//! Colours, clips and shadings are skipped: a full interpreter spends most of its time on them.

use fieldwright_core::document::Rect;
use hayro_syntax::content::UntypedIter;
use hayro_syntax::object::{Dict, Name, Object, ObjectIdentifier, Stream};
use hayro_syntax::page::Resources;
use rustc_hash::FxHashMap;

use super::font::Font;
use super::geometry::Matrix;
use super::layers::Layers;
use super::pen::Pen;
use super::scan::Picture;
use super::streams::Budget;
use super::text::{Replacement, TextState};
use crate::refusal;

/// Forms draw forms, each through a few frames of the stack.
const DEEPEST_FORM: usize = 32;
/// What drawing a form costs of the budget beyond its bytes, so that tiny forms cannot multiply freely.
const FORM_COST: u64 = 4096;
const INLINE_PICTURE_COST: u64 = 256;
/// A box this thin, in points, is a rule.
const RULE_WIDTH: f32 = 2.5;

#[derive(Clone)]
pub(super) struct State {
    pub transform: Matrix,
    pub text: TextState,
}

/// Reads the pages of one file.
pub(super) struct Interpreter<'a, 'b> {
    pub budget: &'b Budget,
    pub pen: Pen,
    pub state: State,
    /// The page's width and height; what is drawn outside is not seen.
    pub size: (f32, f32),
    pub fonts: Vec<Font<'a>>,
    pub pictures: Vec<Picture<'a>>,
    /// How many curved shapes the page fills. Text that is drawn as outlines has about one to a letter.
    pub curved_shapes: usize,
    /// The areas of the page's form fields.
    pub fields: Vec<Rect>,
    pub layers: Layers,
    /// Whether what is being drawn belongs to a hidden layer.
    pub is_in_hidden_layer: bool,
    pub replacement: Option<Replacement>,
    font_numbers: FxHashMap<&'a [u8], usize>,
    /// Whether OCR may ask for the pixels of pictures.
    keeps_pixels: bool,
    /// The forms being drawn, outermost first.
    forms: Vec<ObjectIdentifier>,
}

/// The upright and level lines of the path being built.
#[derive(Default)]
struct Path {
    at: (f32, f32),
    lines: Vec<Rect>,
    extent: Option<Rect>,
    curved_shapes: usize,
    /// Whether the shape being drawn has been counted as curved.
    is_curved: bool,
}

impl<'a, 'b> Interpreter<'a, 'b> {
    pub fn new(budget: &'b Budget, catalog: &Dict<'a>, keeps_pixels: bool) -> Self {
        Self {
            budget,
            pen: Pen::default(),
            state: State { transform: Matrix::IDENTITY, text: TextState::default() },
            size: (0.0, 0.0),
            fonts: Vec::new(),
            pictures: Vec::new(),
            replacement: None,
            font_numbers: FxHashMap::default(),
            curved_shapes: 0,
            fields: Vec::new(),
            layers: Layers::new(catalog),
            is_in_hidden_layer: false,
            keeps_pixels,
            forms: Vec::new(),
        }
    }

    pub fn run(&mut self, content: &[u8], resources: &Resources<'a>) {
        let mut instructions = UntypedIter::new(content);
        let (mut saved, mut path) = (Vec::new(), Path::default());
        let mut named_fonts: FxHashMap<Vec<u8>, usize> = FxHashMap::default();
        // How many stretches of marked content are open, and which of them hides what it holds.
        let (mut marks, mut hidden_from) = (0usize, None);
        while let Some(instruction) = instructions.next().filter(|_| !self.budget.has_failed()) {
            let (mut numbers, mut name, mut last) = ([0.0; 6], None, None);
            self.is_in_hidden_layer = hidden_from.is_some();
            let mut slots = numbers.iter_mut();
            for operand in instruction.operands() {
                match operand {
                    Object::Number(number) => {
                        slots.next().into_iter().for_each(|slot| *slot = number.as_f32())
                    }
                    Object::Name(found) => name = Some(found),
                    other => last = Some(other),
                }
            }
            match &**instruction.operator {
                b"q" if saved.len() < 1 << 16 => saved.push(self.state.clone()),
                b"Q" => saved.pop().into_iter().for_each(|state| self.state = state),
                b"cm" => self.state.transform = Matrix(numbers).then(self.state.transform),
                operator @ (b"m" | b"l" | b"re") => path.add(operator, numbers, self.state.transform),
                operator @ (b"S" | b"s" | b"B" | b"B*" | b"b" | b"b*" | b"f" | b"F" | b"f*" | b"n") => {
                    let operator = if hidden_from.is_some() { b'n' } else { operator[0] };
                    let curved_shapes = std::mem::take(&mut path.curved_shapes);
                    self.curved_shapes += if b"fFbB".contains(&operator) { curved_shapes } else { 0 };
                    path.paint(operator, &mut self.pen.page().rules);
                }
                b"c" | b"v" | b"y" => {
                    path.curved_shapes += usize::from(!std::mem::replace(&mut path.is_curved, true))
                }
                b"Tf" if let Some(name) = name => {
                    let known = named_fonts.get(&name[..]).copied();
                    let font =
                        known.unwrap_or_else(|| self.font(resources.get_font(name).unwrap_or_default()));
                    named_fonts.extend(known.is_none().then(|| (name.to_vec(), font)));
                    (self.state.text.font, self.state.text.size) = (Some(font), numbers[0]);
                }
                b"BMC" | b"BDC" => {
                    marks += 1;
                    let is_layer = matches!(instruction.operands().next(), Some(Object::Name(tag)) if tag.as_str() == "OC");
                    let layer =
                        name.filter(|_| is_layer).and_then(|name| resources.properties.get::<Dict>(name));
                    if self.layers.hides(layer.as_ref()) {
                        hidden_from.get_or_insert(marks);
                    } else if let Some(Object::Dict(properties)) = last {
                        self.begin_replacement(properties, marks);
                    }
                }
                b"EMC" => {
                    hidden_from = hidden_from.filter(|from| *from < marks);
                    self.end_replacement(marks);
                    marks = marks.saturating_sub(1);
                }
                b"Do" | b"BI" if hidden_from.is_some() => {}
                b"BI" if let Some(Object::Stream(picture)) = last => {
                    let budget = self.keeps_pixels.then_some(self.budget);
                    self.budget.spend(INLINE_PICTURE_COST);
                    self.pictures.push(Picture::inline(picture, self.state.transform, resources, budget));
                }
                b"Do" if let Some(object) = name.and_then(|name| resources.get_x_object(name)) => {
                    self.draw(object, resources);
                }
                operator => self.text_operator(operator, numbers, last),
            }
        }
        if self.forms.is_empty() {
            self.end_replacement(0);
        }
    }

    /// Draws a form or notes a picture.
    pub fn draw(&mut self, object: Stream<'a>, resources: &Resources<'a>) {
        let dict = object.dict();
        if !self.budget.spend(FORM_COST) || self.layers.hides(dict.get::<Dict>("OC").as_ref()) {
            return;
        }
        if dict.get::<Name>("Subtype").is_some_and(|subtype| subtype.as_str() == "Image") {
            return self.pictures.push(Picture::stored(object, self.state.transform));
        }
        if self.forms.len() >= DEEPEST_FORM {
            return self.budget.fail(refusal::too_deep(DEEPEST_FORM as u32));
        }
        if !self.forms.contains(&object.obj_id())
            && let Some(content) = self.budget.decode(&object)
        {
            let outer = self.state.clone();
            self.state.transform = dict.get("Matrix").map_or(Matrix::IDENTITY, Matrix).then(outer.transform);
            self.forms.push(object.obj_id());
            self.run(&content, dict.get("Resources").map(Resources::new).as_ref().unwrap_or(resources));
            self.forms.pop();
            self.state = outer;
        }
    }

    pub fn font(&mut self, dict: Dict<'a>) -> usize {
        *self.font_numbers.entry(dict.data()).or_insert_with(|| {
            self.budget.spend(FORM_COST);
            self.fonts.push(Font::new(dict, self.budget));
            self.fonts.len() - 1
        })
    }
}

impl Path {
    fn add(&mut self, operator: &[u8], [x, y, width, height, ..]: [f32; 6], transform: Matrix) {
        let from = std::mem::replace(&mut self.at, (x, y));
        self.is_curved &= operator == b"l";
        let bounds = match operator {
            b"l" => transform.bounds([from.0, from.1, x, y]),
            b"re" => transform.bounds([x, y, x + width, y + height]),
            _ => return,
        };
        self.extent = Some(self.extent.map_or(bounds, |extent| extent.union(bounds)));
        if is_rule(bounds) {
            self.lines.push(bounds);
        } else if operator == b"re" {
            let Rect { left, top, right, bottom } = bounds;
            let sides = [Rect { right: left, ..bounds }, Rect { left: right, ..bounds }];
            self.lines.extend(
                sides.into_iter().chain([Rect { bottom: top, ..bounds }, Rect { top: bottom, ..bounds }]),
            );
        }
    }

    /// A stroke shows every line. A fill shows only what is thin: the edge of a background is no rule.
    fn paint(&mut self, operator: u8, rules: &mut Vec<Rect>) {
        match (operator, self.extent.take()) {
            (b'n', _) => {}
            (b'f' | b'F', Some(extent)) if is_rule(extent) => rules.push(extent),
            (b'f' | b'F', _) => {
                rules.extend(self.lines.iter().filter(|line| line.width().min(line.height()) > 0.0))
            }
            _ => rules.append(&mut self.lines),
        }
        self.lines.clear();
    }
}

fn is_rule(bounds: Rect) -> bool {
    bounds.width().min(bounds.height()) <= RULE_WIDTH && bounds.width().max(bounds.height()) > RULE_WIDTH
}
