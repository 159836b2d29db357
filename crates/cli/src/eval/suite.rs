//! A labelled suite: `truth.jsonl`, with the defaults of the `suite.json` beside it.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fieldwright::{Contract, Extractor, Json, Limits, Options};

use crate::failure::Failure;
use crate::input;
use crate::setup::{self, EngineArgs};

/// One labelled document, ready to run.
pub struct Case {
    pub name: String,
    /// Its line's keys, then the suite's, so that the line's are found first.
    pub labels: Json,
    pub extractor: Arc<Extractor>,
    pub options: Options,
    /// None if the line holds the text itself.
    file: Option<PathBuf>,
}

impl Case {
    pub fn text(&self, key: &str) -> Option<&str> {
        self.labels.get(key)?.as_str()
    }

    pub fn bytes(&self, limits: &Limits) -> Result<Vec<u8>, String> {
        let Some(file) = &self.file else {
            return Ok(self.text("text").unwrap_or_default().into());
        };
        let bytes = input::read(file, limits)?;
        if !is_packed(file) {
            return Ok(bytes);
        }
        let mut unpacked = Vec::new();
        let mut reader =
            flate2::read::MultiGzDecoder::new(&bytes[..]).take(limits.input_bytes.saturating_add(1));
        reader.read_to_end(&mut unpacked).map_err(|error| format!("cannot unpack the file: {error}"))?;
        Ok(unpacked)
    }
}

fn is_packed(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "gz")
}

/// Reads a `truth.jsonl`, or the one in a folder.
pub fn load(path: &Path, contract: Option<&Path>, engine: &EngineArgs) -> Result<Vec<Case>, Failure> {
    let truth = if path.is_dir() { path.join("truth.jsonl") } else { path.to_owned() };
    let folder = truth.parent().unwrap_or(Path::new(""));
    let broken = |place: &dyn std::fmt::Display, why: &dyn std::fmt::Display| {
        Failure::usage(format!("{place}: {why}"))
    };
    let read = |file: &Path| {
        std::fs::read_to_string(file).map_err(|error| broken(&file.display(), &input::cannot_read(&error)))
    };
    let settings = folder.join("suite.json");
    let defaults = match settings.exists() {
        true => read(&settings)?.parse().map_err(|error| broken(&settings.display(), &error))?,
        false => Json::Null,
    };
    let mut loader = Loader { folder, contract, engine, defaults, extractors: HashMap::new() };
    let text = read(&truth)?;
    let lines = text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
    let case = |(index, line)| {
        let place = format!("{}:{}", truth.display(), index + 1);
        loader.case(line, &place).map_err(|failure| broken(&place, &failure.message.unwrap_or_default()))
    };
    lines.map(case).collect()
}

struct Loader<'a> {
    folder: &'a Path,
    contract: Option<&'a Path>,
    engine: &'a EngineArgs,
    defaults: Json,
    /// By the contract's name or text.
    extractors: HashMap<String, Arc<Extractor>>,
}

impl Loader<'_> {
    fn case(&mut self, line: &str, place: &str) -> Result<Case, Failure> {
        let own: Json = line.parse()?;
        let labels = Json::Object([own.members(), self.defaults.members()].concat());
        let text = |key| labels.get(key).and_then(Json::as_str);
        let extractor = self.extractor(&own, &labels)?;

        let mut engine = self.engine.clone();
        for (key, option) in
            [("locale", &mut engine.locale), ("now", &mut engine.now), ("timezone", &mut engine.timezone)]
        {
            *option = text(key).map(str::to_owned).or(option.take());
        }
        engine.known = labels.get("known").map(Json::to_string).or(engine.known);
        let file = text("doc").map(|doc| self.folder.join(doc));
        let source = match (&file, text("text")) {
            (Some(file), _) if is_packed(file) => file.with_extension("").to_string_lossy().into_owned(),
            (Some(file), _) => file.to_string_lossy().into_owned(),
            (None, Some(_)) => format!("text.{}", text("ext").unwrap_or("txt")),
            (None, None) => return Err(Failure::usage("a case needs `doc` or `text`")),
        };
        // With its key misspelt, a case would pass whatever is extracted.
        if ["fields", "status", "asks", "violations", "fixed"].iter().all(|key| labels.get(key).is_none()) {
            return Err(Failure::usage("a case needs `fields`, `status`, `asks` or `violations`"));
        }
        let options = engine.options(extractor.contract())?.with_source(source);
        let name = text("id").or(text("doc")).unwrap_or(place).to_owned();
        Ok(Case { name, labels, extractor, options, file })
    }

    /// The line's own contract, else the command line's, else the suite's, else `schema.json`.
    fn extractor(&mut self, own: &Json, labels: &Json) -> Result<Arc<Extractor>, Failure> {
        let keys = if self.contract.is_some() { own } else { labels };
        let schema = keys.get("schema").map(Json::to_string);
        let path = match (keys.get("contract").and_then(Json::as_str), self.contract) {
            (Some(name), _) if self.folder.join(name).is_file() => self.folder.join(name),
            (Some(name), _) => name.into(),
            (None, Some(path)) => path.to_owned(),
            (None, None) => self.folder.join("schema.json"),
        };
        let key = schema.clone().unwrap_or_else(|| path.to_string_lossy().into_owned());
        if !self.extractors.contains_key(&key) {
            let contract = match schema {
                Some(schema) => Contract::parse(&schema)?,
                None => setup::load_contract(&path, self.engine.limits())?,
            };
            self.extractors.insert(key.clone(), Arc::new(self.engine.extractor(contract)?));
        }
        Ok(Arc::clone(&self.extractors[&key]))
    }
}
