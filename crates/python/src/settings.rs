//! Keyword arguments, each given as text, as the library's settings and options.

use std::collections::HashMap;
use std::str::FromStr;

use fieldwright::ocr::Tesseract;
use fieldwright::{Builder, Contract, Decimal, Error, ErrorKind, Extractor, Limits, Options, Policy};

pub type Keywords = HashMap<String, String>;

pub fn limits(given: &Keywords) -> Result<Limits, Error> {
    let mut limits = Limits::default();
    limits.input_bytes = count(given, "max_input_bytes")?.unwrap_or(limits.input_bytes);
    limits.unpacked_bytes = count(given, "max_unpacked_bytes")?.unwrap_or(limits.unpacked_bytes);
    limits.nesting = count(given, "max_nesting")?.unwrap_or(limits.nesting);
    limits.pages = count(given, "max_pages")?.unwrap_or(limits.pages);
    limits.rows = count(given, "max_rows")?.unwrap_or(limits.rows);
    Ok(limits)
}

pub fn builder(contract: Contract, given: &Keywords) -> Result<Builder, Error> {
    let mut policy = Policy::default();
    policy.allow_remote_inference =
        read(given, "allow_remote", "True or False", |text| text.parse().ok())?.unwrap_or_default();
    policy.allow_local_inference =
        read(given, "allow_local", "True or False", |text| text.parse().ok())?.unwrap_or(true);
    let hundredths = |name| {
        read(given, name, "a number from 0 to 1", |text| {
            let share = amount(text).filter(|share| *share <= Decimal::ONE)?;
            u8::try_from((share * Decimal::ONE_HUNDRED).ceil()).ok()
        })
    };
    (policy.min_confidence, policy.ask_below) = (hundredths("min_confidence")?, hundredths("ask_below")?);
    let models = given.get("models").map(|text| fieldwright::models::parse(text)).transpose()?;
    let builder =
        Extractor::builder(contract).policy(policy).limits(limits(given)?).models(models.unwrap_or_default());
    Ok(if let Some(provider) = ocr(given) { builder.ocr(provider) } else { builder })
}

pub fn ocr(given: &Keywords) -> Option<Tesseract> {
    given.get("ocr").map(|languages| Tesseract::new().languages(languages))
}

pub fn options(given: &Keywords) -> Result<Options, Error> {
    type Setter = fn(Options, &str) -> Result<Options, Error>;
    // The zone comes before `now`, which may be wall-clock time in it.
    let setters: [(&str, Setter); 4] = [
        ("locale", Options::with_locale),
        ("timezone", Options::with_timezone),
        ("now", Options::with_now),
        ("known", Options::with_known),
    ];
    let mut options = Options::default();
    for (name, set) in setters {
        if let Some(text) = given.get(name) {
            options = set(options, text).map_err(|error| usage(format!("{name}: {error}")))?;
        }
    }
    options.source = given.get("source").cloned();
    options.missing_as_null =
        read(given, "missing_as_null", "True or False", |text| text.parse().ok())?.unwrap_or_default();
    options.budget.max_usd = read(given, "max_cost", "an amount such as 0.05", amount)?;
    options.budget.max_model_calls = count(given, "max_calls")?;
    Ok(options)
}

fn amount(text: &str) -> Option<Decimal> {
    Decimal::from_str_exact(text).ok().filter(|amount| !amount.is_sign_negative())
}

fn count<T: FromStr>(given: &Keywords, name: &str) -> Result<Option<T>, Error> {
    read(given, name, "a whole number from 0", |text| text.parse().ok())
}

fn read<T>(
    given: &Keywords,
    name: &str,
    wanted: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, Error> {
    let value = |text: &String| parse(text).ok_or_else(|| usage(format!("{name}: `{text}` is not {wanted}")));
    given.get(name).map(value).transpose()
}

fn usage(message: String) -> Error {
    Error::new(ErrorKind::Usage, message)
}
