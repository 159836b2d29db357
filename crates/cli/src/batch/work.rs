//! One document of a batch, from its bytes to its text in the output.

use fieldwright::batch::Input;
use fieldwright::render::printable;
use fieldwright::{Artifact, Limits, Options, Router, Segment};

use super::cost_limit::{CostLimit, Share};
use super::output::{Format, Layout};
use super::summary::Tally;

/// Diagnostics that a person must see even where the format has no place for them.
const LOUD: [&str; 4] = ["ragged_row", "short_row", "no_contract_fits", "several_records"];

/// What every thread needs to turn a document into output.
pub struct Work {
    pub router: Router,
    pub options: Options,
    pub limits: Limits,
    pub layout: Layout,
    pub explain: bool,
    pub splits: bool,
    /// Whether a document's text must wait for its turn, since it depends on those before it.
    pub marks_repeats: bool,
    pub cost_limit: CostLimit,
}

pub struct Done {
    pub output: Output,
    pub tally: Tally,
    /// For stderr.
    pub remarks: Vec<String>,
}

pub enum Output {
    Text(String),
    Unmarked(Box<Artifact>),
}

impl Work {
    /// The documents of one file, which is handed back if its share of the limit cuts one of them short.
    pub fn attempt(&self, input: Input, share: Share) -> Result<Vec<Done>, Input> {
        let (input, mut options) = (input.loaded(&self.limits), self.options.clone());
        options.allowance = share.allowance;
        let split = (self.splits && input.segment().is_none()).then(|| self.router.split(&input));
        let mut done = Vec::new();
        for document in split.as_deref().unwrap_or(std::slice::from_ref(&input)) {
            let (artifact, explanation) = self.extract(document, &options);
            let cost = self.cost_limit.pay(share, &artifact);
            if artifact.origin.is_cut_short {
                return Err(input);
            }
            options.allowance = options.allowance.map(|left| left - cost);
            done.push(self.finish(
                artifact,
                &Segment::name(input.source(), document.segment()),
                &explanation,
            ));
        }
        Ok(done)
    }

    /// None if even all that is left does not pay for the file.
    pub fn in_turn(&self, attempt: Result<Vec<Done>, Input>) -> Option<Vec<Done>> {
        attempt.or_else(|input| self.attempt(input, self.cost_limit.all_that_is_left())).ok()
    }

    fn extract(&self, input: &Input, options: &Options) -> (Artifact, String) {
        if !self.explain {
            return (self.router.extract_input(input, options), String::new());
        }
        let (artifact, route, weighings) = self.router.weigh_input(input, options);
        (
            artifact,
            route.iter().map(ToString::to_string).chain(weighings.iter().map(ToString::to_string)).collect(),
        )
    }

    fn finish(&self, artifact: Artifact, source: &str, explanation: &str) -> Done {
        let mut remarks = Vec::new();
        if !explanation.is_empty() {
            remarks.extend([source].into_iter().chain(explanation.lines()).map(printable));
        }
        if self.layout.format != Format::Table {
            remarks
                .extend(artifact.error.iter().map(|error| printable(&format!("error: {source}: {error}"))));
            let loud = artifact.diagnostics.iter().filter(|remark| LOUD.contains(&&*remark.code));
            remarks.extend(loud.map(|remark| printable(&format!("warning: {source}: {}", remark.message))));
        }
        let tally = Tally::of(&artifact, &self.layout.ledger);
        let output = match self.marks_repeats {
            true => Output::Unmarked(Box::new(artifact)),
            false => Output::Text(self.layout.record(&artifact)),
        };
        Done { output, tally, remarks }
    }
}
