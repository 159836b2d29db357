//! One document of a batch, from its bytes to its text in the output.

use fieldwright::{Artifact, Extractor, Limits, Options, Status};

use super::documents::{Content, Document};
use super::output::{Format, Layout};
use super::purse::{Purse, Share};
use crate::input;
use fieldwright::render::printable;

/// What every thread needs to turn a document into output.
pub struct Work {
    pub extractor: Extractor,
    pub options: Options,
    pub limits: Limits,
    pub layout: Layout,
    pub explain: bool,
    pub purse: Purse,
}

pub struct Done {
    pub text: String,
    pub status: Status,
    /// By column.
    pub resolved: Vec<bool>,
    /// For stderr.
    pub remarks: Vec<String>,
}

/// A document with its bytes. It is handed back if its share of the purse cuts it short.
pub struct Loaded {
    source: String,
    bytes: Vec<u8>,
    hint: Option<&'static str>,
}

impl Work {
    pub fn attempt(&self, Document { source, content }: Document, share: Share) -> Result<Done, Loaded> {
        let read = match content {
            Content::File(path) => input::read(&path, &self.limits).map(|bytes| (bytes, None)),
            Content::Record { bytes, hint } => Ok((bytes, Some(hint))),
            Content::Unreadable(why) => Err(why),
        };
        match read {
            Ok((bytes, hint)) => self.extract(Loaded { source, bytes, hint }, share),
            Err(why) => {
                let artifact = self.extractor.failure(&why, &self.options);
                self.purse.pay(share, &artifact);
                Ok(self.finish(artifact, source, None))
            }
        }
    }

    /// None if even all that is left does not pay for the document.
    pub fn in_turn(&self, attempt: Result<Done, Loaded>) -> Option<Done> {
        attempt.or_else(|document| self.extract(document, self.purse.all_that_is_left())).ok()
    }

    fn extract(&self, document: Loaded, share: Share) -> Result<Done, Loaded> {
        let mut options = self.options.clone().with_source(document.hint.unwrap_or(&document.source));
        options.allowance = share.allowance;
        let (artifact, explanation) = match self.explain {
            true => self.extractor.explain(&document.bytes, &options),
            false => (self.extractor.extract_with(&document.bytes, &options), String::new()),
        };
        self.purse.pay(share, &artifact);
        if artifact.origin.is_cut_short {
            return Err(document);
        }
        Ok(self.finish(artifact, document.source, self.explain.then_some(explanation)))
    }

    fn finish(&self, mut artifact: Artifact, source: String, explanation: Option<String>) -> Done {
        let explanation = explanation.map(|text| {
            let lines: Vec<String> = [&*source].into_iter().chain(text.lines()).map(printable).collect();
            lines.join("\n")
        });
        let error = artifact.error.as_ref().filter(|_| self.layout.format != Format::Table);
        let error = error.map(|error| printable(&format!("error: {source}: {error}")));
        artifact.source = Some(source);
        Done {
            text: self.layout.record(&artifact),
            status: artifact.status,
            resolved: self.layout.columns.values(&artifact).iter().map(Option::is_some).collect(),
            remarks: explanation.into_iter().chain(error).collect(),
        }
    }
}
