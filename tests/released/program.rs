//! A program written against the first release. It names the library's items with their types, so a
//! change that would break a user's build breaks this one.

use std::ops::Range;
use std::panic::UnwindSafe;

use fieldwright::capability::{
    Candidate, Capability, CapabilityResult, CapabilitySpec, Context, CostHint, Fact, Prepared, SkipReason,
};
use fieldwright::jiff::{Timestamp, civil};
use fieldwright::models::{self, Model, ModelCall, Provider, Reply, Request, Stub};
use fieldwright::ocr::{OcrPage, OcrProvider, OcrWord, Tesseract};
use fieldwright::planning::{FieldPlan, Skip, Step, Usage};
use fieldwright::value::{Currency, DateTime, Duration, Money};
use fieldwright::*;

#[test]
fn shared_types_cross_threads() {
    fn shared<T: Send + Sync + 'static>() {}
    fn plain<T: Clone + std::fmt::Debug + UnwindSafe + Send + Sync>() {}
    shared::<(Extractor, Builder, Contract, Error, Registry, Model, Tesseract, Stub, Document)>();
    plain::<(Artifact, Options, Replay, Rerun, ExecutionPlan, Value, Json, Budget, Policy, Limits)>();
    let error: Box<dyn std::error::Error + Send + Sync> = Contract::parse("").unwrap_err().into();
    assert!(error.is::<Error>());
}

#[test]
fn the_defaults_are_those_that_artifacts_leave_out() {
    let Limits { input_bytes, unpacked_bytes, nesting, pages, fields, .. } = Limits::default();
    assert_eq!((input_bytes, unpacked_bytes), (100_000_000_u64, 500_000_000_u64));
    assert_eq!([nesting, pages, fields], [256_u32, 5_000, 10_000]);
    let Policy { allow_local_inference, allow_remote_inference, min_confidence, .. } = Policy::default();
    assert_eq!((allow_local_inference, allow_remote_inference, min_confidence), (true, false, None::<u8>));
    let Budget { max_usd, max_ms, max_model_calls, max_capability_calls, .. } = Budget::default();
    assert_eq!((max_usd, max_ms), (None::<Decimal>, None::<u64>));
    assert_eq!([max_model_calls, max_capability_calls], [None::<u32>; 2]);
}

#[test]
fn contracts_are_loaded_and_described() -> Result<(), Error> {
    let contract =
        Contract::parse("{contract: c, description: d, fields: {a: {items: date, title: A, labels: [x]}}}")?;
    assert_eq!((contract.name(), contract.description(), contract.hash().len()), ("c", Some("d"), 64));
    assert_eq!((contract.warnings().next(), contract.needs_now()), (None::<&str>, false));
    let field: Field = contract.fields().next().unwrap();
    assert_eq!((field.name(), field.kind(), field.is_required()), ("a", FieldType::List, true));
    assert_eq!((field.title(), field.description(), field.labels().next()), (Some("A"), None, Some("x")));
    assert_eq!(field.children().map(|item| (item.path(), item.kind().name())).next(), Some(("a[]", "date")));

    assert!(Contract::builtin_names().any(|name| name == Contract::builtin("invoice").unwrap().name()));
    assert!(Contract::builtin_source("invoice").is_some_and(|yaml: &'static str| yaml.contains("fields:")));
    for missing in
        [Contract::from_path("none.yaml"), Contract::from_path_within("none.yaml", Limits::default())]
    {
        let error = missing.unwrap_err();
        assert_eq!(
            (error.kind(), error.file(), error.line(), error.field()),
            (ErrorKind::Contract, Some("none.yaml"), None, None)
        );
    }
    Ok(())
}

#[test]
fn results_are_read() -> Result<(), Error> {
    let fields = "fields: {total: money, due: date, start: datetime, term: duration, note: string}";
    let extractor = Extractor::new(Contract::parse(fields)?)?;
    let options = Options::default().with_locale("en-GB")?.with_timezone("Europe/London")?;
    let options = options.with_now("2026-03-02T09:30:00")?.with_known("{}")?.with_source("a.txt");
    let Options { locale, now, timezone, known, source, budget, .. } = options.clone();
    assert_eq!(
        locale.map(|Locale { language, region, .. }| (language, region)),
        Some(("en".into(), Some("GB".into())))
    );
    assert_eq!(
        (now, timezone),
        ("2026-03-02T09:30:00Z".parse::<Timestamp>().ok(), Some("Europe/London".to_owned()))
    );
    assert_eq!((known, budget), (Vec::<(String, Json)>::new(), Budget::default()));

    let text = b"Total: EUR 12.50\nDue: 03/04/2026\nStart: 2026-03-02 09:30\nTerm: 30 days";
    let artifact = extractor.extract_with(text, &options);
    let (amount, civil) = (Decimal::new(1250, 2), civil::datetime(2026, 3, 2, 9, 30, 0, 0));
    assert_eq!(artifact.get("total"), Some(&Value::Money(Money { amount, currency: Currency::new("EUR") })));
    assert_eq!(artifact.get("due"), Some(&Value::Date(civil::date(2026, 4, 3))));
    assert_eq!(artifact.get("start"), Some(&Value::DateTime(DateTime { civil, offset_seconds: None })));
    assert_eq!(artifact.get("term"), Some(&Value::Duration(Duration { months: 0, days: 30, seconds: 0 })));
    assert_eq!(
        artifact.get("total").map(|total| (total.as_decimal(), total.as_text())),
        Some((Some(amount), None))
    );

    let Some(Outcome::Resolved(Resolved { confidence: 80_u8.., tier, evidence, .. })) =
        artifact.field("total")
    else {
        panic!("the total is resolved")
    };
    let Evidence { start, end, line, page, bounds, cell, part, key, from, inputs, text: written, .. } =
        &evidence[0];
    assert_eq!(
        (tier.name(), *start, *end, *line, *page),
        ("local_deterministic", Some(7_u64), Some(16_u64), Some(1_u32), None::<u32>)
    );
    assert_eq!(bounds.map(|Rect { left, top, right, bottom }| [left, top, right, bottom]), None::<[f32; 4]>);
    assert_eq!(
        [cell, part, key, from, written].map(Option::as_deref),
        [None, None, None, None, Some("EUR 12.50")]
    );
    assert_eq!(*inputs, Vec::<String>::new());
    let Unresolved { reason, message, candidates, .. } =
        artifact.field("note").and_then(Outcome::unresolved).unwrap();
    assert_eq!((*reason, reason.name(), message.is_empty()), (Reason::NotFound, "not_found", false));
    assert_eq!(
        candidates.iter().find_map(|Rejected { value, evidence, .. }| value.as_ref().zip(evidence.first())),
        None
    );

    assert_eq!(artifact.data_json(), artifact.data.to_json().to_string());
    assert_eq!(extractor.explain(text, &options).0.hash(), artifact.hash());
    let replay = Replay::parse(&artifact.to_json())?;
    assert_eq!(
        (replay.is_intact(), replay.source(), replay.limits()?),
        (true, Some("a.txt"), Limits::default())
    );
    let Rerun { differences, version_changes, .. } = replay.rerun(extractor.contract().clone(), text)?;
    assert_eq!([differences, version_changes].concat(), Vec::<String>::new());

    let Artifact { source: named, status, error, fields, violations, next_question, diagnostics, .. } =
        artifact;
    assert_eq!(
        (named, status, error, fields[0].0.as_str()),
        (source, Status::Partial, None::<String>, "total")
    );
    assert_eq!((violations, diagnostics), (Vec::<Violation>::new(), Vec::<Diagnostic>::new()));
    assert!(matches!(next_question, Some(Question { field, question, .. }) if question.contains(&field)));
    assert_eq!(extractor.failure("gone", &options).status.name(), "failed");
    Ok(())
}

#[test]
fn types_are_contracts_and_texts_are_checked() -> Result<(), Error> {
    #[derive(serde::Deserialize, schemars::JsonSchema)]
    struct Order {
        total: Decimal,
    }
    let extractor = Extractor::for_type::<Order>()?;
    assert_eq!(extractor.contract().hash(), Contract::for_type::<Order>()?.hash());
    assert_eq!(extractor.extract(b"Total: 1.50").parse::<Order>()?.total, Decimal::new(150, 2));

    let Violation { rule, severity, message, line, fixable, start, end, remedy, .. } =
        extractor.check(b"Nothing", &Options::default())?.remove(0);
    assert_eq!(
        (rule.as_str(), severity, fixable, message.contains("total")),
        ("required", Severity::Error, false, true)
    );
    assert_eq!((line, start, end, remedy), (None::<u32>, None::<u64>, None::<u64>, None::<String>));
    assert_eq!(extractor.fix("as it is", &Options::default())?, "as it is");
    assert!(extractor.prompt().contains("total"));
    Ok(())
}

#[test]
fn documents_are_read_and_planned() -> Result<(), Error> {
    let (contract, bytes, options) =
        (Contract::parse("fields: {total: decimal}")?, b"Total: 5", Options::default());
    let mut how = ReadOptions::default();
    (how.limits, how.file_name, how.ocr) = (Limits::default(), Some("a.txt"), None::<&dyn OcrProvider>);
    let document: Document = read(bytes, &how)?;
    assert_eq!(
        (document.kind(), document.text(), document.diagnostics()),
        (InputKind::Text, "Total: 5", &[][..])
    );
    assert_eq!(
        [7..8, 7..9].map(|range| document.locate(range).and_then(|place| place.text)),
        [Some("5".into()), None]
    );

    let profile = make_profile(bytes, &document, &options);
    let InputProfile { kind, part_kinds, size, sha256, density, is_empty, keys, known, .. } = profile.clone();
    assert_eq!((kind.name(), size, sha256.len(), density, is_empty), ("text", 8_u64, 64, 100_u32, false));
    assert_eq!((part_kinds, [keys, known].concat()), (Vec::<InputKind>::new(), Vec::<String>::new()));

    let made = plan(&contract, &profile, &Budget::default(), &Policy::default(), &Registry::builtin());
    let extractor = Extractor::new(contract)?;
    assert_eq!(extractor.read(bytes, &options)?.text(), document.text());
    assert_eq!(ExecutionPlan::parse(&made.to_json())?.hash, extractor.plan(bytes, &options)?.hash);
    let FieldPlan { field, required, steps, skipped, .. } = &made.fields[0];
    assert_eq!(
        (field.as_str(), *required, made.unreachable().next(), &made.input),
        ("total", true, None, &profile)
    );
    let (Step { tier, capability, why, .. }, Skip { tier: skipped, why: why_not, .. }) =
        (&steps[0], &skipped[0]);
    assert_eq!((*tier, &**capability, *skipped), (Tier::LocalDeterministic, "labels", Tier::ALL[0]));
    assert!(
        **why != **why_not
            && made.fields[0].why_skipped(*skipped).is_some()
            && made.fields[0].dropped().count() == 0
    );
    let Usage { usd, ms: 1_u64.., tokens: 0_u64, model_calls: 0_u32, capability_calls: 1_u32.., .. } =
        made.estimate
    else {
        panic!("the steps take time, and no model")
    };
    assert_eq!(usd, Decimal::ZERO);
    Ok(())
}

/// A caller's capability, model and OCR in one, with only the methods that are required.
#[derive(Clone)]
struct Own(CapabilitySpec);

impl Capability for Own {
    fn spec(&self) -> &CapabilitySpec {
        &self.0
    }

    fn supports(&self, field: Field<'_>, _: &InputProfile) -> Result<(), SkipReason> {
        if field.name() == "shade" { Ok(()) } else { Err("not a shade".into()) }
    }

    fn prepare(&self, _: &Contract) -> Result<Box<dyn Prepared>, Error> {
        Ok(Box::new(self.clone()))
    }
}

impl Prepared for Own {
    fn run(&self, fields: &[Field<'_>], context: &Context<'_>) -> CapabilityResult {
        let _: (&str, InputKind, &Options, Option<&Locale>) =
            (context.text(), context.kind(), context.options(), context.locale());
        let (range, facts): (Range<usize>, _) = (0..5, [Fact::OwnRule, Fact::BesideLabel]);
        let mut result: CapabilityResult =
            [context.read(fields[0], range.clone(), &facts)].into_iter().collect();
        result.candidates.push(Candidate::new(fields[0], Value::Text("Ochre".into()), range, &facts));
        result.diagnostics.push(Diagnostic::new("own", format!("{:?}", context.value("shade"))));
        result
    }
}

impl Provider for Own {
    fn complete(
        &self,
        Request { prompt, schema, max_tokens, is_local, fields, .. }: &Request,
    ) -> Result<Reply, Error> {
        Ok(match prompt.contains("Wren") && schema.get("properties").is_some() && *is_local {
            true => Reply::new(format!(r#"{{"{}": "Wren"}}"#, fields[0]), 10, *max_tokens),
            false => Reply::failed("unexpected", 0, 0),
        })
    }
}

impl OcrProvider for Own {
    fn recognize(&self, _: &[u8]) -> Result<Vec<OcrPage>, Error> {
        let words = vec![OcrWord::new("Ochre", [0, 0, 50, 10]), OcrWord::new("Wren", [55, 0, 95, 10])];
        Ok(vec![OcrPage::new("own 1", vec![words])])
    }
}

#[test]
fn callers_bring_their_own_parts() -> Result<(), Error> {
    let mut spec = CapabilitySpec::new("own", 1, Tier::LocalDeterministic);
    (spec.types, spec.cost) = (vec![FieldType::String], CostHint { tokens: 0, ms: 1, usd: Decimal::ZERO });
    (spec.deterministic, spec.guesses, spec.reads_input) = (true, false, true);
    let own = Own(spec);
    let model = Model::local("mine", own.clone()).with_prices(Decimal::ONE, Decimal::ZERO);
    let model = model.with_max_tokens(20).with_max_document_bytes(1000);
    let mut registry = Registry::default();
    registry.register(own.clone())?;
    registry.register_model(Model::remote("far", Stub::new(Json::Null)))?;

    let builder: Builder = Extractor::builder(Contract::parse("fields: {shade: string, bird: string}")?);
    let builder = builder
        .policy(Policy::default())
        .limits(Limits::default())
        .models([model])
        .models(models::parse("[]")?);
    let builder = builder.ocr(Tesseract::new().program("tesseract").languages("eng")).ocr(own.clone());
    let artifact = builder.capability(own).build()?.extract(b"\x89PNG\r\n");
    assert_eq!(artifact.data_json(), r#"{"shade":"Ochre","bird":"Wren"}"#);
    let ModelCall { model, fields, tokens_in, tokens_out, usd, error, .. } = &artifact.calls[0];
    assert_eq!(
        (model.as_str(), fields[0].as_str(), *tokens_in, *tokens_out),
        ("mine", "bird", 10_u32, 20_u32)
    );
    assert_eq!((*usd, error.as_deref()), (Decimal::new(1, 5), None));
    Ok(())
}
