//! The pipeline from bytes to an artifact.

use std::borrow::Cow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use fieldwright_core::artifact::{Origin, Setup, Status};
use fieldwright_core::{Artifact, Document, Error, ErrorKind, ExecutionPlan, InputKind, Options};
use fieldwright_planner::{plan, profile_of};
use fieldwright_runtime::Engine;
use fieldwright_runtime::explain::Weighing;
use fieldwright_text::{OcrProvider, ReadOptions, RowUse};

use crate::file::{File, ReadFile};
use crate::ocr::Recorder;
use crate::plans::KeptPlans;
use crate::{Builder, Contract};

/// A compiled contract. Make it once, and share it between threads.
pub struct Extractor {
    pub(crate) contract: Contract,
    pub(crate) engine: Engine,
    pub(crate) setup: Arc<Setup>,
    pub(crate) ocr: Option<Arc<dyn OcrProvider>>,
    pub(crate) plans: Option<KeptPlans>,
    /// Whether any step looks at lines and cells, and not only at the text.
    pub(crate) needs_layout: bool,
    pub(crate) row_use: RowUse,
}

impl std::fmt::Debug for Extractor {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Extractor").field("contract", &self.contract.name()).finish_non_exhaustive()
    }
}

impl Extractor {
    /// An extractor with the built-in capabilities and no model.
    pub fn new(contract: Contract) -> Result<Self, Error> {
        Self::builder(contract).build()
    }

    /// An extractor for the contract of a type's JSON Schema.
    pub fn for_type<T: schemars::JsonSchema>() -> Result<Self, Error> {
        Self::new(Contract::for_type::<T>()?)
    }

    /// Starts an extractor with a policy, limits, models or capabilities of your own.
    pub fn builder(contract: Contract) -> Builder {
        Builder::new(contract)
    }

    /// The contract.
    pub fn contract(&self) -> &Contract {
        &self.contract
    }

    /// Extracts with the default options. Input that cannot be read gives a `failed` artifact.
    pub fn extract(&self, bytes: &[u8]) -> Artifact {
        self.extract_with(bytes, &Options::default())
    }

    /// Extracts with a locale, known values, a budget and the like.
    pub fn extract_with(&self, bytes: &[u8], options: &Options) -> Artifact {
        self.run(File::Unread(bytes), options, None)
    }

    /// Extracts, and describes how each field's candidates were weighed. The wording may change.
    pub fn explain(&self, bytes: &[u8], options: &Options) -> (Artifact, String) {
        let (artifact, weighings) = self.weigh(bytes, options);
        (artifact, weighings.iter().map(Weighing::to_string).collect())
    }

    /// Extracts, and gives every field's candidates with their facts.
    #[doc(hidden)]
    pub fn weigh(&self, bytes: &[u8], options: &Options) -> (Artifact, Vec<Weighing>) {
        let mut weighings = Vec::new();
        (self.run(File::Unread(bytes), options, Some(&mut weighings)), weighings)
    }

    /// The `failed` artifact of a document whose bytes could not be had.
    pub fn failure(&self, error: &str, options: &Options) -> Artifact {
        let origin = Origin { setup: Arc::clone(&self.setup), options: options.clone(), ..Origin::default() };
        let mut artifact = Artifact::new(origin);
        (artifact.status, artifact.error) = (Status::Failed, Some(error.to_owned()));
        artifact
    }

    /// The steps that [`extract_with`](Self::extract_with) would take.
    pub fn plan(&self, bytes: &[u8], options: &Options) -> Result<ExecutionPlan, Error> {
        let document =
            self.read_with(bytes, options, self.ocr.as_deref(), false).or_else(|error| {
                match (error.kind(), sniff(bytes, options)) {
                    (ErrorKind::Input, kind @ InputKind::Binary) => {
                        Ok(Document { kind, ..Document::default() })
                    }
                    _ => Err(error),
                }
            })?;
        Ok(self.plan_for(File::Unread(bytes), &document, options))
    }

    /// The document as every capability sees it.
    pub fn read(&self, bytes: &[u8], options: &Options) -> Result<crate::Document, Error> {
        self.read_with(bytes, options, self.ocr.as_deref(), true).map(crate::Document)
    }

    /// The file's one document, or that of the options' segment.
    pub(crate) fn read_with(
        &self,
        bytes: &[u8],
        options: &Options,
        ocr: Option<&dyn OcrProvider>,
        needs_layout: bool,
    ) -> Result<Document, Error> {
        // Another contract may be run on this document, so it keeps all its rows.
        let row_use = if self.row_use == RowUse::Lists { RowUse::Lists } else { RowUse::Unknown };
        self.read_for(bytes, options, ocr, needs_layout, row_use)
    }

    pub(crate) fn read_for(
        &self,
        bytes: &[u8],
        options: &Options,
        ocr: Option<&dyn OcrProvider>,
        needs_layout: bool,
        row_use: RowUse,
    ) -> Result<Document, Error> {
        let _span = tracing::debug_span!("read").entered();
        let mut how = ReadOptions::default();
        (how.limits, how.file_name, how.ocr) = (self.setup.limits, options.source.as_deref(), ocr);
        how.skips_layout = !needs_layout && options.segment.is_none();
        how.row_use = row_use;
        how.as_lines = self.contract.reads_lines();
        let whole = fieldwright_text::read(bytes, &how)?;
        match &options.segment {
            Some(segment) => crate::split::cut(&whole, segment),
            None => Ok(whole),
        }
    }

    pub(crate) fn plan_for(&self, file: File, document: &Document, options: &Options) -> ExecutionPlan {
        let _span = tracing::debug_span!("plan", kind = document.kind.name()).entered();
        let Engine { contract, policy, registry, .. } = &self.engine;
        let make = |profile: &_| plan(contract, profile, &options.budget, policy, registry);
        let profile = profile_of(file.bytes().len() as u64, file.sha256(), document, options);
        match &self.plans {
            Some(plans) => plans.get_or_make(profile, options.budget, make),
            None => make(&profile),
        }
    }

    pub(crate) fn run(
        &self,
        file: File,
        options: &Options,
        weighings: Option<&mut Vec<Weighing>>,
    ) -> Artifact {
        let _span = tracing::debug_span!("extract", bytes = file.bytes().len()).entered();
        let recorder = self.ocr.as_deref().map(Recorder::new);
        let attempt = || {
            options.zone()?;
            let document = match file {
                File::Read(read) => self.document_of(read, options)?,
                File::Unread(bytes) => {
                    let ocr = recorder.as_ref().map(|recorder| recorder as _);
                    Cow::Owned(self.read_for(bytes, options, ocr, self.needs_layout, self.row_use)?)
                }
            };
            Ok(self.extract_from(file, &document, options, weighings))
        };
        // A fault in a parser or in a caller's capability must cost one document, not a batch or a server.
        let outcome = catch_unwind(AssertUnwindSafe(attempt));
        let mut artifact = outcome.unwrap_or_else(|_| Err(internal_error())).unwrap_or_else(|error| {
            let (mut artifact, bytes) = (self.failure(&error.to_string(), options), file.bytes());
            // Past the size limit the caller may have passed only the input's start.
            if bytes.len() as u64 <= self.setup.limits.input_bytes {
                artifact.origin.kind = sniff(bytes, options);
                (artifact.origin.size, artifact.origin.sha256) = (bytes.len() as u64, Some(file.sha256()));
            }
            artifact
        });
        artifact.origin.ocr = match file {
            File::Read(read) => read.scans(options),
            File::Unread(_) => recorder.map(Recorder::into_records).unwrap_or_default(),
        };
        artifact
    }

    /// The document with its artifact, for the cost of reading it once.
    pub(crate) fn read_and_extract(
        &self,
        bytes: &[u8],
        options: &Options,
    ) -> Result<(Document, Artifact), Error> {
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let document = self.read_with(bytes, options, self.ocr.as_deref(), true)?;
            let artifact = self.extract_from(File::Unread(bytes), &document, options, None);
            Ok((document, artifact))
        }));
        outcome.unwrap_or_else(|_| Err(internal_error()))
    }

    fn extract_from(
        &self,
        file: File,
        document: &Document,
        options: &Options,
        weighings: Option<&mut Vec<Weighing>>,
    ) -> Artifact {
        let plan = self.plan_for(file, document, options);
        let is_attached = options.segment.as_ref().is_some_and(|segment| segment.attachment.is_some());
        let mut artifact = Artifact::new(Origin {
            setup: Arc::clone(&self.setup),
            options: options.clone(),
            kind: match file {
                File::Read(ReadFile { document: Ok(whole), .. }) => whole.kind,
                _ if is_attached => sniff(file.bytes(), options),
                _ => document.kind,
            },
            size: plan.input.size,
            sha256: Some(plan.input.sha256.clone()),
            plan: Some(Arc::clone(&plan.hash)),
            ..Origin::default()
        });
        self.engine.run(&plan, document, options, &mut artifact, weighings);
        artifact
    }
}

pub(crate) fn internal_error() -> Error {
    Error::new(ErrorKind::Input, "internal error: the engine panicked on this input")
}

fn sniff(bytes: &[u8], options: &Options) -> InputKind {
    catch_unwind(|| fieldwright_text::sniff(bytes, options.source.as_deref())).unwrap_or(InputKind::Binary)
}
