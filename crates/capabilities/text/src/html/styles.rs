//! The little CSS that decides whether text is seen, whether it is struck out, and where a block is put.

use rustc_hash::FxHashMap;

const POINTS: [(&str, f32); 7] =
    [("px", 0.75), ("pt", 1.0), ("in", 72.0), ("mm", 2.835), ("cm", 28.35), ("em", 12.0), ("", 0.0)];

/// What declarations say of an element.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Look {
    pub hidden: bool,
    /// Something displays it, at least in some state or at some width.
    pub shown: bool,
    pub struck: bool,
    pub bold: bool,
    /// It is taken out of the line that it stands in.
    pub apart: bool,
    pub frame: Frame,
}

/// What they say of its box, in points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Frame {
    left: Option<f32>,
    top: Option<f32>,
    pub width: Option<f32>,
    /// Whether its `position` is `absolute`, if it has one.
    is_absolute: Option<bool>,
    /// Whether it sets its children side by side.
    is_row: Option<bool>,
    is_stacked: bool,
    /// It is an `inline-block`.
    pub is_box: bool,
}

fn points(length: &str) -> Option<f32> {
    POINTS
        .into_iter()
        .find_map(|(unit, points)| Some(length.trim_end().strip_suffix(unit)?.parse::<f32>().ok()? * points))
}

impl Look {
    /// Reads a `style` attribute, or the body of a rule.
    pub(super) fn declared(declarations: &str) -> Self {
        let (mut look, mut has_width) = (Self::default(), false);
        for (property, value) in declarations.split(';').filter_map(|one| one.split_once(':')) {
            let (property, value) = (property.trim(), value.trim_start());
            let is = |name: &str| property.eq_ignore_ascii_case(name);
            let starts =
                |word: &str| value.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
            if is("display") {
                (look.hidden, look.shown) = (starts("none"), !starts("none"));
                look.apart |= starts("block") || starts("flex");
                look.frame.is_row = Some(starts("flex") || value.trim_end() == "table-row");
                look.frame.is_box = starts("inline-block");
            } else if is("flex-direction") || is("flex-wrap") || is("flex-flow") {
                look.frame.is_stacked |=
                    value.split(' ').any(|it| it.starts_with("column") || it.starts_with("wrap"));
            } else if is("width") {
                // A box for a sign or a day is no column.
                let number =
                    value.split(|it: char| !it.is_ascii_digit()).next().and_then(|it| it.parse::<u32>().ok());
                has_width = number.is_some_and(|it| it >= if value.contains("px") { 50 } else { 5 });
                look.frame.width = points(value).filter(|it| (0.0..Offset::WIDEST).contains(it));
            } else if is("position") {
                look.frame.is_absolute = Some(starts("absolute") || starts("fixed"));
            } else if is("left") {
                look.frame.left = points(value);
            } else if is("top") {
                look.frame.top = points(value);
            } else if is("bottom") {
                look.frame.top = look.frame.top.or(points(value).map(|height| Offset::WIDEST - height));
            } else if is("float") {
                look.apart |= !starts("none");
            } else if is("visibility") {
                look.hidden |= starts("hidden") || starts("collapse");
                look.shown |= starts("visible");
            } else if is("text-decoration") || is("text-decoration-line") {
                look.struck = value.contains("line-through");
            } else if is("font-weight") {
                look.bold = ["bold", "600", "700", "800", "900"].into_iter().any(starts);
            }
        }
        look.apart |= look.frame.is_box && has_width;
        look
    }

    fn add(&mut self, other: Look) {
        self.hidden |= other.hidden;
        self.shown |= other.shown;
        self.struck |= other.struck;
        self.frame = other.frame.or(self.frame);
    }
}

impl Frame {
    fn or(self, other: Self) -> Self {
        Self {
            left: self.left.or(other.left),
            top: self.top.or(other.top),
            width: self.width.or(other.width),
            is_absolute: self.is_absolute.or(other.is_absolute),
            is_row: self.is_row.or(other.is_row),
            is_stacked: self.is_stacked || other.is_stacked,
            is_box: self.is_box || other.is_box,
        }
    }

    pub(super) fn is_row(self) -> bool {
        self.is_row == Some(true) && !self.is_stacked
    }

    pub(super) fn offset(self) -> Option<Offset> {
        let left = self.left.filter(|left| (0.0..Offset::WIDEST).contains(left))?;
        let is_absolute = self.top.is_some() && self.is_absolute != Some(false);
        Some(Offset { left, top: self.top.unwrap_or_default(), is_absolute })
    }
}

/// Where its style puts an element, in points.
#[derive(Clone, Copy)]
pub(super) struct Offset {
    pub left: f32,
    pub top: f32,
    /// Whether `left` and `top` are both its place, and do not only shift it.
    pub is_absolute: bool,
}

impl Offset {
    /// Blocks whose tops differ by less stand on one line.
    const ONE_LINE: f32 = 6.0;
    /// Further out, an element is only put out of sight. A page is taken to be as tall.
    const WIDEST: f32 = 5_000.0;

    pub(super) fn shares_line(self, other: Self) -> bool {
        (self.top - other.top).abs() < Self::ONE_LINE
    }

    pub(super) fn is_right_of(self, other: Self) -> bool {
        self.left > other.left && self.shares_line(other)
    }
}

/// What the page's own `style` elements say of single classes and ids.
#[derive(Default)]
pub(super) struct Sheet<'a> {
    classes: FxHashMap<&'a str, Look>,
    ids: FxHashMap<&'a str, Look>,
}

impl<'a> Sheet<'a> {
    pub(super) fn read(&mut self, css: &'a str) {
        let (mut depth, mut start, mut selectors) = (0_usize, 0, None::<&str>);
        let telling = ["display", "line-through", "visibility"];
        let mut telling = telling.map(|word| memchr::memmem::find_iter(css.as_bytes(), word).peekable());
        for at in memchr::memchr2_iter(b'{', b'}', css.as_bytes()) {
            let mut matters = false;
            for places in &mut telling {
                while places.next_if(|place| *place < at).is_some() {
                    matters = true;
                }
            }
            let piece = &css[start..at];
            start = at + 1;
            if css.as_bytes()[at] == b'{' {
                depth += 1;
                selectors = Some(piece);
                continue;
            }
            depth = depth.saturating_sub(1);
            let selectors = selectors.take().map(|it| it.rsplit_once("*/").map_or(it, |(_, after)| after));
            let is_plain = |it: &str| depth == 0 && it.split(',').any(|it| !it.trim().contains([' ', ':']));
            if let Some(selectors) = selectors.filter(|it| matters || is_plain(it)) {
                self.add_rule(selectors, Look { apart: false, ..Look::declared(piece) }, depth > 0);
            }
        }
    }

    fn add_rule(&mut self, selectors: &'a str, look: Look, is_conditional: bool) {
        let is_name = |letter: char| letter.is_alphanumeric() || matches!(letter, '-' | '_');
        for selector in selectors.split(',').map(str::trim) {
            let subject = selector.rsplit([' ', '>', '+', '~']).next().unwrap_or_default();
            for (at, sign) in subject.match_indices(['.', '#']) {
                let name = subject[at + 1..].split(|letter| !is_name(letter)).next().unwrap_or_default();
                // Only a rule that always applies hides; any rule that may apply shows.
                let always = !is_conditional && selector.len() == name.len() + 1;
                let look = if always { look } else { Look { shown: look.shown, ..Look::default() } };
                if look != Look::default() {
                    let names = if sign == "." { &mut self.classes } else { &mut self.ids };
                    names.entry(name).or_default().add(look);
                }
            }
        }
    }

    /// The look of an element with these attributes.
    pub(super) fn look(&self, classes: &str, id: &str, style: &str) -> Look {
        let mut look = self.ids.get(id).copied().unwrap_or_default();
        for class in classes.split_ascii_whitespace() {
            look.add(self.classes.get(class).copied().unwrap_or_default());
            // The usual utility classes, whose style sheet is seldom in the page.
            if matches!(class, "hidden" | "hide" | "d-none" | "is-hidden") && !shows_at_some_width(classes) {
                return Look { hidden: !Look::declared(style).shown, ..look };
            }
        }
        let inline = if style.is_empty() { Look::default() } else { Look::declared(style) };
        let hidden = inline.hidden || (look.hidden && !look.shown && !inline.shown);
        // A class that only shifts an element, or pins it to one edge, does not place it.
        if look.frame.is_absolute != Some(true) || look.frame.top.is_none() {
            look.frame.left = None;
        }
        Look { hidden, struck: look.struck || inline.struck, frame: inline.frame.or(look.frame), ..inline }
    }
}

/// `hidden md:block` and `d-none d-lg-flex` are seen on a wide screen.
fn shows_at_some_width(classes: &str) -> bool {
    classes.split_ascii_whitespace().any(|class| {
        let is_responsive = class.contains(':') || class.starts_with("d-");
        is_responsive
            && ["block", "flex", "inline", "grid", "table"].iter().any(|display| class.contains(display))
    })
}
