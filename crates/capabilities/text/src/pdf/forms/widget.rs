//! What a form field holds, by ISO 32000-1, 12.7.

use fieldwright_core::document::Rect;
use fieldwright_core::words::squeeze;
use hayro_syntax::object::{self, Array, Dict, Name, Object};
use hayro_syntax::xref::XRef;

use crate::normalise::normal;
use crate::pdf::streams::Budget;
use crate::pdf::text::text_string;

const PASSWORD: u32 = 1 << 13;
const RADIO: u32 = 1 << 15;
const PUSH_BUTTON: u32 = 1 << 16;
const COMB: u32 = 1 << 24;
const DEEPEST_FIELD: usize = 32;
/// No more of a field's boxes or options are looked at.
const MOST_OPTIONS: usize = 4096;

/// One place on a page at which a field is shown.
pub(in crate::pdf) struct Widget {
    /// The field's name, and its caption if it has one.
    pub names: Vec<String>,
    /// The names of the field and its ancestors, which the widgets of one field share.
    pub path: Vec<String>,
    pub bounds: Rect,
    pub content: Content,
    /// Whether its letters stand in boxes of their own.
    is_comb: bool,
    /// Whether a script formats the value for display.
    is_formatted: bool,
}

pub(in crate::pdf) enum Content {
    /// What was typed or chosen; empty for a field that was cleared.
    Text(String),
    Choices(Vec<String>),
    Box {
        is_ticked: bool,
        /// The field's value when this box is ticked.
        export: String,
        /// Whether the field has other boxes with other values.
        is_alternative: bool,
    },
}

/// A widget with the fields above it, from which it inherits.
struct Family<'a>(Vec<Dict<'a>>);

impl Widget {
    /// None for another annotation, and for a field that only its appearance can speak for.
    pub fn read(dict: &Dict, bounds: Rect, objects: &XRef, budget: &Budget) -> Option<Self> {
        dict.get::<Name>("Subtype").filter(|subtype| subtype.as_str() == "Widget")?;
        let family = std::iter::successors(Some(dict.clone()), |field| field.get::<Dict>("Parent"));
        let family = Family(family.take(DEEPEST_FIELD).collect());
        let flags = family.get("Ff").and_then(Object::into_i32).unwrap_or(0) as u32;
        let kind = family.get("FT").and_then(Object::into_name);
        let content = match (kind.as_ref().map(Name::as_str), family.get("V")) {
            (Some("Btn"), _) if flags & PUSH_BUTTON != 0 => return None,
            (Some("Btn"), value) | (None, value @ Some(Object::Name(_))) => {
                let is_alternative = flags & RADIO != 0 || family.has_other_states(objects, budget);
                family.tick_box(value.and_then(|value| text(value, budget)), is_alternative, budget)
            }
            _ if flags & PASSWORD != 0 => Content::Text(String::new()),
            (_, Some(Object::Array(chosen))) => {
                let chosen = chosen.iter().take(MOST_OPTIONS).filter_map(|choice| text(choice, budget));
                Content::Choices(chosen.map(|choice| family.displayed(choice, budget)).collect())
            }
            (_, value) => Content::Text(family.displayed(text(value?, budget)?, budget)),
        };
        let partial_names = family.0.iter().filter_map(|field| field.get::<object::String>("T"));
        let path: Vec<String> = partial_names.map(|name| readable(name.as_bytes())).collect();
        // Form designers number every name: `Total[0]`.
        let name = path.first().map(|name| name.strip_suffix("[0]").unwrap_or(name).to_owned());
        let caption = family.get("TU").and_then(|caption| text(caption, budget));
        let mut names: Vec<String> = name.into_iter().chain(caption).collect();
        names.dedup_by_key(|name| squeeze(name));
        let is_formatted =
            family.0.iter().any(|it| it.get::<Dict>("AA").is_some_and(|it| it.contains_key("F")));
        Some(Self { names, path, bounds, content, is_comb: flags & COMB != 0, is_formatted })
    }

    /// Whether an appearance with these letters shows `value`, as `$1,250.00` does a formatted `1250`.
    pub fn is_shown_by(&self, value: &str, letters: &str) -> bool {
        let digits =
            |text: &str| text.replace(|it: char| !it.is_ascii_digit(), "").trim_matches('0').to_owned();
        let before_point = |text: &str| {
            let whole = text.split('.').next().unwrap_or_default();
            whole.chars().filter(char::is_ascii_digit).skip_while(|digit| *digit == '0').count()
        };
        let is_same_number = !digits(value).is_empty()
            && digits(value) == digits(letters)
            && before_point(value) == before_point(letters)
            && value.contains('-') == letters.contains(['-', '(']);
        !self.is_comb
            && (value.chars().filter(|letter| !letter.is_whitespace()).eq(letters.chars())
                || self.is_formatted && is_same_number)
    }
}

impl<'a> Family<'a> {
    fn get(&self, key: &str) -> Option<Object<'a>> {
        self.0.iter().find_map(|field| field.get::<Object>(key))
    }

    fn options(&self, budget: &Budget) -> Vec<Object<'a>> {
        let options = self.get("Opt").and_then(Object::into_array);
        let options = options.filter(|options| budget.spend(options.data().len() as u64));
        options.iter().flat_map(Array::iter::<Object>).take(MOST_OPTIONS).collect()
    }

    /// A list's option may be a pair: the value that is stored, and the text that is shown.
    fn displayed(&self, value: String, budget: &Budget) -> String {
        let shown = self.options(budget).into_iter().filter_map(Object::into_array).find_map(|pair| {
            let mut texts = pair.iter().map(|member| text(member, budget));
            texts.next()?.filter(|stored| *stored == value && !value.is_empty())?;
            texts.next()?
        });
        shown.unwrap_or(value)
    }

    /// Whether the field has boxes that give it another value than this one does.
    fn has_other_states(&self, objects: &XRef, budget: &Budget) -> bool {
        let field = self.0.get(1).filter(|_| !self.0[0].contains_key("T"));
        let kids = field.and_then(|field| field.get::<Array>("Kids"));
        // The library follows no reference back to the widget that it came from, so each is looked up afresh.
        let references = kids.iter().flat_map(Array::raw_iter).filter_map(|kid| kid.as_obj_ref());
        let mut kids = references.take(MOST_OPTIONS).filter_map(|kid| objects.get::<Dict>(kid.into()));
        kids.any(|kid| !budget.spend(kid.data().len() as u64) || on_state(&kid) != on_state(&self.0[0]))
    }

    /// The field's value says which box is ticked. The appearance's state speaks only where there is none.
    fn tick_box(&self, value: Option<String>, is_alternative: bool, budget: &Budget) -> Content {
        let (widget, own) = (&self.0[0], on_state(&self.0[0]));
        // With options, a state's name is the index of its value.
        let listed = own.as_ref().and_then(|own| self.options(budget).into_iter().nth(own.parse().ok()?));
        let export = listed.and_then(|option| text(option, budget)).or(own.clone());
        // Some programs store the state as a string, slash and all.
        let value = value.as_deref().map(|value| value.trim_start_matches('/'));
        let is_ticked = match value {
            None => widget.get::<Name>("AS").is_some_and(|state| state.as_str() != "Off"),
            Some(_) if value == own.as_deref() || value == export.as_deref() => true,
            Some(value) => !is_alternative && !value.is_empty() && !is_refusal(value),
        };
        Content::Box { is_ticked, export: export.unwrap_or_default(), is_alternative }
    }
}

/// Whether a state's name says no.
pub(super) fn is_refusal(state: &str) -> bool {
    ["off", "no", "false", "nein", "non", "nee"].iter().any(|name| name.eq_ignore_ascii_case(state))
}

/// The name of the state in which a box is ticked.
fn on_state(widget: &Dict) -> Option<String> {
    let states = widget.get::<Dict>("AP").and_then(|looks| looks.get::<Object>("N")?.into_dict());
    let mut names = states.iter().flat_map(Dict::keys).chain(widget.get::<Name>("AS"));
    names.find(|name| name.as_str() != "Off").map(|name| name_text(&name))
}

fn name_text(name: &Name) -> String {
    str::from_utf8(name).map_or_else(|_| readable(name), |name| normal(name).to_string())
}

fn text(object: Object, budget: &Budget) -> Option<String> {
    match object {
        Object::String(text) => Some(readable(text.as_bytes())),
        Object::Stream(text) => Some(readable(&budget.decode(&text)?)),
        Object::Name(name) => Some(name_text(&name)),
        _ => None,
    }
}

fn readable(bytes: &[u8]) -> String {
    normal(&text_string(bytes)).trim().to_owned()
}
