//! Reads strict JSON and keeps each number's digits.

use std::fmt;

use serde::de::{self, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::{Error, ErrorKind, Json};

/// Deep enough for an artifact whose data is at the default nesting limit.
const DEEPEST: usize = 300;

impl std::str::FromStr for Json {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .and_then(|raw| read(raw, 0))
            .map_err(|fault| Error::new(ErrorKind::Input, format!("not JSON: {fault}")))
    }
}

fn read(raw: &RawValue, depth: usize) -> serde_json::Result<Json> {
    if depth > DEEPEST {
        return Err(de::Error::custom(format!("nested more than {DEEPEST} deep")));
    }
    let text = raw.get();
    Ok(match text.as_bytes().first() {
        Some(b'{') => {
            let members = serde_json::Deserializer::from_str(text).deserialize_map(Members)?;
            let members = members.into_iter().map(|(key, raw)| Ok((key, read(raw, depth + 1)?)));
            Json::Object(members.collect::<serde_json::Result<_>>()?)
        }
        Some(b'[') => {
            let items: Vec<&RawValue> = serde_json::from_str(text)?;
            Json::Array(items.into_iter().map(|raw| read(raw, depth + 1)).collect::<Result<_, _>>()?)
        }
        Some(b'"') => Json::String(serde_json::from_str(text)?),
        Some(b'n') => Json::Null,
        Some(b't' | b'f') => Json::Bool(text == "true"),
        _ => Json::Number(text.to_owned()),
    })
}

struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
