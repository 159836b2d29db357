//! Times library calls for `make bench`: `timing extract|plan|bare|each CONTRACT FILE...`.
//!
//! It prints each file's data, then the CPU seconds that one call takes in the best of several rounds.
//! With `each`, it prints only the seconds of each file.

use std::error::Error;
use std::hint::black_box;

use cpu_time::ProcessTime;
use fieldwright::{Budget, Contract, Decimal, Extractor, FieldType, Options, Policy, Registry, Value};
use regex::Regex;

const ROUNDS: usize = 30;
const ROUNDS_OF_A_FILE: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [work, contract, files @ ..] = arguments.as_slice() else {
        return Err("usage: timing extract|plan|bare|each CONTRACT FILE...".into());
    };
    let contract = Contract::from_path(contract)?;
    let extractor = Extractor::new(contract.clone())?;
    if work == "each" {
        for file in files {
            let (bytes, options) = (std::fs::read(file)?, Options::default().with_source(file));
            let call = |bytes: &Vec<u8>| extractor.extract_with(bytes, &options).hash();
            println!("{:e}", best(ROUNDS_OF_A_FILE, &[bytes], call));
        }
        return Ok(());
    }
    let texts = files.iter().map(std::fs::read_to_string).collect::<Result<Vec<_>, _>>()?;
    let seconds = match work.as_str() {
        "extract" => {
            texts.iter().for_each(|text| println!("{}", extractor.extract(text.as_bytes()).data_json()));
            best(ROUNDS, &texts, |text| extractor.extract(text.as_bytes()).hash())
        }
        "plan" => {
            let profile = |text: &String| Ok(extractor.plan(text.as_bytes(), &Options::default())?.input);
            let profiles = texts.iter().map(profile).collect::<Result<Vec<_>, fieldwright::Error>>()?;
            let (budget, policy) = (Budget::default(), Policy::default());
            let registry = Registry::builtin();
            best(ROUNDS, &profiles, |profile| {
                fieldwright::plan(&contract, profile, &budget, &policy, &registry)
            })
        }
        "bare" => {
            let mut finders = Vec::new();
            for field in &contract.internal().fields {
                let pattern = field.regex.as_ref().ok_or("every field needs a regex")?;
                finders.push((Regex::new(&pattern.translated)?, field.kind));
            }
            for text in &texts {
                let names = contract.fields().map(|field| field.name().to_owned());
                let found = names.zip(bare(&finders, text)).filter_map(|(name, value)| Some((name, value?)));
                println!("{}", Value::Object(found.collect()).to_json());
            }
            best(ROUNDS, &texts, |text| bare(&finders, text))
        }
        other => return Err(format!("unknown work `{other}`").into()),
    };
    println!("{seconds:e}");
    Ok(())
}

/// The least that a program could do: the first match of each regex, parsed, with no evidence or check.
fn bare(finders: &[(Regex, FieldType)], text: &str) -> Vec<Option<Value>> {
    let find = |(regex, kind): &(Regex, FieldType)| {
        let found = regex.captures(text)?.get(1)?.as_str();
        match kind {
            FieldType::Date => found.parse().ok().map(Value::Date),
            FieldType::Decimal => Decimal::from_str_exact(&found.replace(',', "")).ok().map(Value::Number),
            _ => Some(Value::Text(found.to_owned())),
        }
    };
    finders.iter().map(find).collect()
}

fn best<I, O>(rounds: usize, inputs: &[I], call: impl Fn(&I) -> O) -> f64 {
    let round = |_| {
        let start = ProcessTime::now();
        inputs.iter().for_each(|input| drop(black_box(call(black_box(input)))));
        start.elapsed().as_secs_f64() / inputs.len() as f64
    };
    (0..rounds).map(round).fold(f64::INFINITY, f64::min)
}
