//! The options that commands share, and the extractor that they describe.

use std::path::{Path, PathBuf};

use fieldwright::ocr::Tesseract;
use fieldwright::{
    Contract, Decimal, Error, ErrorKind, Extractor, Limits, Options, Policy, ReadOptions, Router,
};

use crate::failure::Failure;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Reading values")]
pub struct EngineArgs {
    /// Settles day and month order, decimal marks and `$`, such as en-GB
    #[arg(long, value_name = "TAG")]
    pub locale: Option<String>,
    /// The moment that schedules start from; without an offset, wall-clock time in --timezone
    #[arg(long, value_name = "TIME")]
    pub now: Option<String>,
    /// An IANA time zone [default: UTC]
    #[arg(long, value_name = "ZONE")]
    pub timezone: Option<String>,
    /// Values that you have already, as a JSON object; they are final
    #[arg(long, value_name = "JSON")]
    pub known: Option<String>,
    /// Give null for a required, nullable field that is not found
    #[arg(long)]
    missing_as_null: bool,
    /// Leave a field unresolved below this confidence [default: 0.80]
    #[arg(long, value_name = "0..1", value_parser = hundredths)]
    min_confidence: Option<u8>,

    /// A YAML list of models to ask about the fields that stay open
    #[arg(long, value_name = "FILE", help_heading = "Models and budget")]
    pub models: Option<PathBuf>,
    /// Also ask a model about each value with less confidence than this; if it disagrees, that is a conflict
    #[arg(long, value_name = "0..1", value_parser = hundredths, requires = "models", help_heading = "Models and budget")]
    ask_below: Option<u8>,
    /// Let documents be sent to remote models
    #[arg(long, help_heading = "Models and budget")]
    allow_remote: bool,
    /// Ask no local model
    #[arg(long, help_heading = "Models and budget")]
    no_local_inference: bool,
    /// The most that one document may cost, in US dollars
    #[arg(long, value_name = "USD", value_parser = dollars, help_heading = "Models and budget")]
    max_cost: Option<Decimal>,
    /// The most calls to models for one document
    #[arg(long, value_name = "N", help_heading = "Models and budget")]
    max_calls: Option<u32>,

    #[command(flatten)]
    ocr: OcrArgs,
    #[command(flatten)]
    reading: ReadingArgs,
    /// The most fields in the contract [default: 10000]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    max_fields: Option<u32>,
    /// The most rows in one table, if the contract has a list or a `path` [default: 500000]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    max_rows: Option<u32>,
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Scans")]
pub struct OcrArgs {
    /// Read pictures, and PDF pages that have no text, with Tesseract
    #[arg(long)]
    ocr: bool,
    /// The languages to read, as Tesseract names them, such as deu+eng
    #[arg(long, value_name = "NAMES", default_value = "eng", requires = "ocr")]
    ocr_languages: String,
}

impl OcrArgs {
    pub fn provider(&self) -> Option<Tesseract> {
        self.ocr.then(|| Tesseract::new().languages(&self.ocr_languages))
    }
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Limits")]
pub struct ReadingArgs {
    /// The largest input [default: 100000000]
    #[arg(long, value_name = "N")]
    max_input_bytes: Option<u64>,
    /// The most that one input may unpack to [default: 500000000]
    #[arg(long, value_name = "N")]
    max_unpacked_bytes: Option<u64>,
    /// How deep elements, brackets and parts may nest [default: 256]
    #[arg(long, value_name = "N")]
    max_nesting: Option<u32>,
    /// The most pages in one document [default: 5000]
    #[arg(long, value_name = "N")]
    max_pages: Option<u32>,
}

impl ReadingArgs {
    pub fn options<'a>(&self, file_name: &'a str, ocr: Option<&'a Tesseract>) -> ReadOptions<'a> {
        let mut how = ReadOptions::default();
        (how.limits, how.file_name, how.ocr) = (self.limits(), Some(file_name), ocr.map(|ocr| ocr as _));
        how
    }

    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.input_bytes = self.max_input_bytes.unwrap_or(limits.input_bytes);
        limits.unpacked_bytes = self.max_unpacked_bytes.unwrap_or(limits.unpacked_bytes);
        limits.nesting = self.max_nesting.unwrap_or(limits.nesting);
        limits.pages = self.max_pages.unwrap_or(limits.pages);
        limits
    }
}

impl EngineArgs {
    pub fn limits(&self) -> Limits {
        let mut limits = self.reading.limits();
        limits.fields = self.max_fields.unwrap_or(limits.fields);
        limits.rows = self.max_rows.unwrap_or(limits.rows);
        limits
    }

    /// The extractor and the options for the contract that `--contract` names.
    pub fn set_up(&self, contract: &Path) -> Result<(Extractor, Options), Failure> {
        let contract = load_contract(contract, self.limits())?;
        let options = self.options(&contract)?;
        Ok((self.extractor(contract)?, options))
    }

    /// As [`set_up`](Self::set_up), for a `--contract` that may be repeated.
    pub fn set_up_router(&self, contracts: &[PathBuf]) -> Result<(Router, Options), Failure> {
        let (mut extractors, mut options) = (Vec::new(), Options::default());
        for name in contracts {
            let (extractor, own) = self.set_up(name)?;
            extractors.push(extractor);
            options = if options.now.is_some() { options } else { own };
        }
        Ok((Router::new(extractors)?, options))
    }

    pub fn extractor(&self, contract: Contract) -> Result<Extractor, Error> {
        self.builder(contract)?.build()
    }

    pub fn builder(&self, contract: Contract) -> Result<fieldwright::Builder, Error> {
        let mut policy = Policy::default();
        policy.allow_local_inference = !self.no_local_inference;
        policy.allow_remote_inference = self.allow_remote;
        (policy.min_confidence, policy.ask_below) = (self.min_confidence, self.ask_below);
        let models =
            self.models.as_ref().map(fieldwright::models::from_path).transpose()?.unwrap_or_default();
        let mut builder = Extractor::builder(contract).policy(policy).models(models).limits(self.limits());
        if let Some(provider) = self.ocr.provider() {
            builder = builder.ocr(provider);
        }
        Ok(builder)
    }

    pub fn options(&self, contract: &Contract) -> Result<Options, Error> {
        type Setter = fn(Options, &str) -> Result<Options, Error>;
        let given: [(&str, &Option<String>, Setter); 4] = [
            ("--locale", &self.locale, Options::with_locale),
            ("--timezone", &self.timezone, Options::with_timezone),
            ("--now", &self.now, Options::with_now),
            ("--known", &self.known, Options::with_known),
        ];
        let mut options = Options::default();
        for (flag, text, set) in given {
            if let Some(text) = text {
                options = set(options, text)
                    .map_err(|error| Error::new(ErrorKind::Usage, format!("{flag}: {error}")))?;
            }
        }
        if options.now.is_none() && contract.needs_now() {
            options.now = jiff::Timestamp::from_second(jiff::Timestamp::now().as_second()).ok();
        }
        options.missing_as_null = self.missing_as_null;
        options.budget.max_usd = self.max_cost;
        options.budget.max_model_calls = self.max_calls;
        Ok(options)
    }
}

pub fn load_contract(name: &Path, limits: Limits) -> Result<Contract, Failure> {
    let contract = Contract::named(name, limits).map_err(|error| Failure::usage(error.to_string()))?;
    warn_of(&contract);
    Ok(contract)
}

pub fn warn_of(contract: &Contract) {
    contract.warnings().for_each(|warning| crate::note(format_args!("warning: {warning}")));
}

pub fn dollars(text: &str) -> Result<Decimal, String> {
    let amount = Decimal::from_str_exact(text.trim_start_matches('$')).ok();
    amount
        .filter(|amount| !amount.is_sign_negative())
        .ok_or_else(|| "write an amount such as 0.05".to_owned())
}

const NO_SHARE: &str = "write a number from 0 to 1, such as 0.9";

pub fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or(NO_SHARE)
}

fn hundredths(text: &str) -> Result<u8, &'static str> {
    let share =
        Decimal::from_str_exact(text).ok().filter(|share| (Decimal::ZERO..=Decimal::ONE).contains(share));
    share.and_then(|share| u8::try_from((share * Decimal::ONE_HUNDRED).ceil()).ok()).ok_or(NO_SHARE)
}
