//! The options that messages name. A Rust caller reads them as they stand; JSON and the terminal have the flags.

use std::borrow::Cow;

/// Settles a convention.
pub const LOCALE: &str = "set `Options::locale`";
/// Reads pictures.
pub const OCR: &str = "set `Builder::ocr`";
/// Gives null for what is not found.
pub const MISSING_AS_NULL: &str = "set `Options::missing_as_null`";
/// Takes each row as a document.
pub const BY_RECORD: &str = "use `Inputs::by_record`";
/// Takes each document of a file by itself.
pub const SPLIT: &str = "use `Extractor::split`";

const FLAGS: [(&str, &str); 5] = [
    (LOCALE, "pass --locale"),
    (OCR, "pass --ocr"),
    (MISSING_AS_NULL, "pass --missing-as-null"),
    (BY_RECORD, "pass --lines"),
    (SPLIT, "pass --split"),
];

/// A message with the command's flags in place of the library's options.
pub fn with_flags(message: &str) -> Cow<'_, str> {
    match message.contains("::") {
        true => {
            FLAGS.iter().fold(message.to_owned(), |text, (option, flag)| text.replace(option, flag)).into()
        }
        false => message.into(),
    }
}
