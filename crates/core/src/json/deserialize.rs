//! Hands [`Json`] to a `Deserialize` type without passing a decimal through `f64`.

use serde::de::value::{Error, MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};

use super::exact_decimal;
use crate::Json;

impl Json {
    /// The value as a `T`, or why it does not fit.
    #[doc(hidden)]
    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T, String> {
        T::deserialize(Exact { key: None, json: self }).map_err(|fault| fault.to_string())
    }
}

/// A value, with its key for errors to name.
#[derive(Clone, Copy)]
struct Exact<'a> {
    key: Option<&'a str>,
    json: &'a Json,
}

impl Exact<'_> {
    fn named<T>(self, result: Result<T, Error>) -> Result<T, Error> {
        match self.key {
            Some(key) => result.map_err(|fault| de::Error::custom(format!("`{key}`: {fault}"))),
            None => result,
        }
    }
}

fn members(json: &Json) -> MapDeserializer<'_, impl Iterator<Item = (&str, Exact<'_>)>, Error> {
    let members = json.members().iter();
    MapDeserializer::new(members.map(|(key, json)| (key.as_str(), Exact { key: Some(key), json })))
}

/// A decimal type asks for "any" value, and would take a float if offered one; it gets the digits.
/// Other types get a float only if it prints as the same number.
fn visit_number<'de, V: Visitor<'de>>(digits: &str, visitor: V) -> Result<V::Value, Error> {
    if std::any::type_name::<V::Value>().ends_with("Decimal") {
        return visitor.visit_str(digits);
    }
    match (digits.parse(), digits.parse(), digits.parse::<f64>()) {
        (Ok(whole), _, _) => visitor.visit_u64(whole),
        (_, Ok(negative), _) => visitor.visit_i64(negative),
        (_, _, Ok(float)) if exact_decimal(&float.to_string()) == exact_decimal(digits) => {
            visitor.visit_f64(float)
        }
        _ => visitor.visit_str(digits),
    }
}

/// Methods for a type that names the number it wants, which may stand in a string as money's does.
macro_rules! numbers {
    ($($method:ident $visit:ident),+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            if let Json::Number(digits) | Json::String(digits) = self.json
                && let Ok(number) = digits.parse()
            {
                return self.named(visitor.$visit(number));
            }
            self.deserialize_any(visitor)
        }
    )+};
}

impl<'de> Deserializer<'de> for Exact<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.named(match self.json {
            Json::Null => visitor.visit_unit(),
            Json::Bool(truth) => visitor.visit_bool(*truth),
            Json::Number(digits) => visit_number(digits, visitor),
            Json::String(text) => visitor.visit_str(text),
            Json::Array(items) => SeqDeserializer::new(items.iter().map(|json| Exact { key: None, json }))
                .deserialize_any(visitor),
            Json::Object(_) => members(self.json).deserialize_any(visitor),
        })
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if *self.json == Json::Null { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.json {
            Json::Number(digits) => self.named(visitor.visit_str(digits)),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        match self.json {
            Json::String(name) => self.named(visitor.visit_enum(name.as_str().into_deserializer())),
            Json::Object(_) => self.named(visitor.visit_enum(MapAccessDeserializer::new(members(self.json)))),
            _ => self.deserialize_any(visitor),
        }
    }

    numbers!(
        deserialize_f32 visit_f32, deserialize_f64 visit_f64,
        deserialize_i128 visit_i128, deserialize_u128 visit_u128
    );

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 char bytes byte_buf unit unit_struct seq tuple tuple_struct map
        struct identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, Error> for Exact<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
