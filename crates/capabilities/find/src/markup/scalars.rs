//! Reads a property's text as a field's type, and turns down what sites write where they have no value.

use fieldwright_core::Json;
use fieldwright_structure::in_stated_unit;
use fieldwright_structure::nodes::currency_of;
use fieldwright_values::counts_time;

use super::reading::{PropertyText, Reads};
use crate::page::view::one_line;
use crate::prelude::*;

/// Longer text keeps its line breaks.
const LONGEST_NAME: usize = 200;
/// A number is looked for in no longer text.
const LONGEST_PHRASE: usize = 40;
const EPOCH: &str = "1970-01-01";

impl Reads<'_> {
    pub(super) fn read(&self, field: &Field, stated: &PropertyText) -> Option<Reading> {
        // The members of schema.org's enumerations are written as addresses.
        let text = stated.text.rsplit_once("schema.org/").map_or(stated.text.as_str(), |(_, name)| name);
        let text = match stated.nodes[..] {
            // Microdata may wrap a label with its value: `Brand: Hearthware`.
            [&Node { place: Place::Text(span), .. }] if text.contains(':') => {
                (self.after_own_label)(span, field).map_or(text, |it| self.document.slice(it))
            }
            _ => text.trim(),
        };
        let is_text = matches!(field.kind, FieldType::String | FieldType::Any);
        let is_choice = field.is_choice() || is_text && field.constraints.allowed.is_some();
        let mut reading = match () {
            _ if is_choice => self.choice(field, text),
            _ if is_text => self.text(field, text)?,
            _ if field.is_numeric() => self.number(field, text, stated)?,
            _ => self.reader.read_data(text, field),
        };
        match &mut reading {
            Reading::Invalid(_) => return None,
            // Sites write zero, and the start of the computer's calendar, where they have nothing.
            Reading::Value(Value::Duration(length)) if *length == Default::default() => return None,
            Reading::Value(Value::Date(day)) if day.year() <= 1 || day.to_string() == EPOCH => return None,
            Reading::Value(Value::Money(money)) => {
                let code = currency_of(stated.owner);
                money.currency = code.and_then(|code| self.reader.currency(code)).or(money.currency);
            }
            _ => {}
        }
        Some(reading)
    }

    fn text(&self, field: &Field, text: &str) -> Option<Reading> {
        let vocabulary = &self.contract.vocabulary;
        let is_link = text.starts_with("http://") || text.starts_with("https://") || text.starts_with("www.");
        let text = match field.meaning.shape {
            Some(Shape::Currency) => return Some(one_line(self.reader.currency(text)?.as_str()).into()),
            Some(Shape::Gtin) => return Some(self.reader.read_data(&text[text.find(is_digit)?..], field)),
            Some(Shape::Url) => text,
            _ if is_link && field.meaning.concept.is_some() => return None,
            Some(Shape::Identifier) => {
                // Sites put a product's name where its code belongs.
                let code = text.rsplit(':').next()?.trim();
                (code != "0" && (!code.contains(' ') || is_all_code(self.reader, code))).then_some(code)?
            }
            _ if field.is_party() && (text.starts_with('@') || !has_letter(text)) => return None,
            Some(Shape::Person) => {
                without_degrees(vocabulary, after_byline_word(vocabulary, text).unwrap_or(text))
            }
            Some(Shape::Email | Shape::Phone) => {
                text.trim_start_matches("mailto:").trim_start_matches("tel:")
            }
            _ => text,
        };
        Some(if text.len() > LONGEST_NAME { Value::Text(text.into()) } else { one_line(text) }.into())
    }

    fn number(&self, field: &Field, text: &str, stated: &PropertyText) -> Option<Reading> {
        let (name, is_timed) = (fold_name(&field.name), counts_time(field));
        let year =
            text.get(..4).filter(|_| text[4..].starts_with('-') && name.split(' ').any(|it| it == "year"));
        let is_shown = matches!(stated.nodes[0].place, Place::Text(_));
        let mut reading = match &stated.nodes[0].value {
            NodeValue::Number(digits) => self.reader.read_json(&Json::Number(digits.to_string()), field),
            _ if is_shown => self.reader.read(text, field),
            _ => self.reader.read_data(year.unwrap_or(text), field),
        };
        // "Serves 4" holds one number; "4 to 6" and a length of time in an unknown unit do not.
        if reading.is_invalid() && !is_timed && text.len() < LONGEST_PHRASE {
            let tokens = self.reader.scan(text);
            let [token] = &tokens[..] else { return None };
            let is_only = !text[token.range.end..].contains(char::is_numeric);
            reading = self.reader.convert(token, text, field).filter(|_| is_only && token.is_number())?;
        }
        let reading = in_stated_unit(self.reader, field, stated.owner, stated.nodes[0], reading);
        let is_zero = reading.value().and_then(Value::as_decimal).is_some_and(|number| number.is_zero());
        let is_free = member(stated.owner, &["price"]).is_some() && !self.graph.has_type("product");
        let stands_for_nothing = is_timed || (field.wants(Shape::Amount) && !is_free);
        (!(is_zero && stands_for_nothing)).then_some(reading)
    }

    /// `InStock` is `in_stock` and `NewCondition` is `new`; `SoldOut` is `out_of_stock` by the vocabulary.
    fn choice(&self, field: &Field, text: &str) -> Reading {
        let (vocabulary, words) = (&self.contract.vocabulary, fold_name(text));
        let alike = Synonyms::of(self.contract).of_all(&words).map(squeeze);
        let forms: Vec<String> = [squeeze(text)].into_iter().chain(alike).collect();
        if field.kind == FieldType::Boolean {
            // A boolean is named for the state in which it is true.
            let name = squeeze(&field.name);
            let is_its_state = |form: &str| name.ends_with(form) && name.len() - form.len() <= "is".len();
            let pairs = vocabulary.list(ValueOpposites).iter().filter_map(|it| it.split_once('/'));
            let mut opposites =
                pairs.flat_map(|(one, other)| [[one, other], [other, one]].map(|it| it.map(squeeze)));
            let is_true = forms.iter().any(|form| is_its_state(form));
            let is_false = opposites.any(|[state, other]| forms.contains(&state) && is_its_state(&other));
            let truth = (is_true || is_false).then_some(Value::Boolean(is_true));
            return truth.map_or_else(|| self.reader.read_data(text, field), Reading::Value);
        }
        let as_enum = Field { kind: FieldType::Enum, ..field.clone() };
        // The first word of `EventScheduled` only names the type, unlike the short one of `NonRefundable`.
        let typed = words.split_once(' ').filter(|(first, _)| first.len() > 3 && !text.contains(' '));
        let spellings = [text, &words].into_iter().chain(forms.iter().map(String::as_str));
        let mut readings =
            spellings.chain(typed.map(|(_, rest)| rest)).map(|it| self.reader.read_data(it, &as_enum));
        readings.find(|it| it.value().is_some()).unwrap_or_else(|| self.reader.read_data(text, field))
    }
}
