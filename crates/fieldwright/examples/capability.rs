//! A capability of your own: it finds an ISBN by its check digit, with no label beside it.
//!
//! ```sh
//! cargo run --example capability
//! ```

use fieldwright::capability::{
    Candidate, Capability, CapabilityResult, CapabilitySpec, Context, Fact, Prepared, SkipReason,
};
use fieldwright::{Contract, Error, Extractor, Field, InputProfile, Tier, Value};

const LETTER: &str = "You ordered 978-1-23456-789-0, but we think you meant 978-1-23456-789-7.\nTotal: 18.50";

#[derive(Clone)]
struct Isbn(CapabilitySpec);

impl Capability for Isbn {
    fn spec(&self) -> &CapabilitySpec {
        &self.0
    }

    fn supports(&self, field: Field, _: &InputProfile) -> Result<(), SkipReason> {
        if field.name() == "isbn" { Ok(()) } else { Err("the field is not called `isbn`".into()) }
    }

    fn prepare(&self, _: &Contract) -> Result<Box<dyn Prepared>, Error> {
        Ok(Box::new(self.clone()))
    }
}

impl Prepared for Isbn {
    /// Proposes every ISBN. If two differ, the engine reports a conflict.
    fn run(&self, fields: &[Field], context: &Context) -> CapabilityResult {
        let mut result = CapabilityResult::default();
        let mut start = 0;
        for piece in context.text().split_inclusive(char::is_whitespace) {
            let word = piece.trim_end().trim_end_matches([',', '.']);
            let digits = word.replace('-', "");
            if is_isbn(&digits) {
                let propose = |field: &Field| {
                    Candidate::new(
                        *field,
                        Value::Text(digits.clone()),
                        start..start + word.len(),
                        &[Fact::OwnRule],
                    )
                };
                result.candidates.extend(fields.iter().map(propose));
            }
            start += piece.len();
        }
        result
    }
}

fn is_isbn(digits: &str) -> bool {
    let weighted =
        digits.chars().zip([1, 3].repeat(7)).map(|(digit, weight)| Some(digit.to_digit(10)? * weight));
    digits.len() == 13
        && digits.starts_with("97")
        && weighted.sum::<Option<u32>>().is_some_and(|sum| sum % 10 == 0)
}

fn extractor() -> Result<Extractor, Error> {
    let isbn = Isbn(CapabilitySpec::new("isbn", 1, Tier::LocalDeterministic));
    Extractor::builder(Contract::parse("fields: {isbn: string, total: decimal}")?).capability(isbn).build()
}

fn main() -> Result<(), Error> {
    println!("{}", extractor()?.extract(LETTER.as_bytes()).data_json());
    Ok(())
}

#[test]
fn it_takes_the_number_whose_check_digit_is_right() {
    let data = extractor().unwrap().extract(LETTER.as_bytes()).data_json();
    assert_eq!(data, r#"{"isbn":"9781234567897","total":18.50}"#);
}
