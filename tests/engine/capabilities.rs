//! Capabilities of a caller's own.

use fieldwright::capability::*;
use fieldwright::{
    Artifact, Builder, Contract, Error, Extractor, Field, InputProfile, Status, Tier, Value, models,
};

use crate::support::{evidence, shown};

type Propose = fn(Field, &Context) -> Candidate;

#[derive(Clone)]
struct Own(CapabilitySpec, Propose);

impl Capability for Own {
    fn spec(&self) -> &CapabilitySpec {
        &self.0
    }

    fn supports(&self, field: Field, _: &InputProfile) -> Result<(), SkipReason> {
        if field.name() == "x" { Ok(()) } else { Err("it finds only `x`".into()) }
    }

    fn prepare(&self, _: &Contract) -> Result<Box<dyn Prepared>, Error> {
        Ok(Box::new(self.clone()))
    }
}

impl Prepared for Own {
    fn run(&self, fields: &[Field], context: &Context) -> CapabilityResult {
        fields.iter().map(|field| self.1(*field, context)).collect()
    }
}

fn builder(contract: &str) -> Builder {
    Extractor::builder(Contract::parse(contract).unwrap())
}

fn extract(contract: &str, text: &str, propose: Propose) -> Artifact {
    let own = Own(CapabilitySpec::new("own", 1, Tier::LocalDeterministic), propose);
    builder(contract).capability(own).build().unwrap().extract(text.as_bytes())
}

const RULE: &[Fact] = &[Fact::OwnRule];

#[test]
fn text_is_read_as_the_fields_type_and_keeps_its_place_in_the_file() {
    let second_line: Propose = |field, context| context.read(field, 3..context.text().len(), RULE);
    for (kind, written, want) in [
        ("money", "1.204,50 €", "1204.50 EUR"),
        ("date", "03/04/2026", "(ambiguous)"),
        ("integer", "soon", "(invalid)"),
    ] {
        let artifact = extract(&format!("fields: {{x: {kind}}}"), &format!("zz\r\n{written}"), second_line);
        assert_eq!(shown(&artifact, "x"), want);
    }
    let artifact = extract("fields: {x: integer}", "zz\r\n41", second_line);
    assert_eq!((evidence(&artifact, "x").start, evidence(&artifact, "x").line), (Some(4), Some(2)));
}

#[test]
fn facts_decide_how_much_a_candidate_counts() {
    let cases: [(&str, Propose, &str); 5] = [
        ("7 zz\nX: 8", |field, context| context.read(field, 0..1, RULE), "7"),
        ("7 zz", |field, context| context.read(field, 0..1, &[Fact::BesideLabel]), "7"),
        ("7 zz\nX: 8", |field, context| context.read(field, 0..1, &[Fact::BesideLabel]), "(conflict)"),
        ("7 zz", |field, context| context.read(field, 0..1, &[Fact::ChecksumHolds; 9]), "(low_confidence)"),
        ("7 zz", |field, _| Candidate::new(field, Value::Text("seven".into()), 0..1, RULE), "(invalid)"),
    ];
    for (text, propose, want) in cases {
        assert_eq!(shown(&extract("fields: {x: integer, y: integer}", text, propose), "x"), want, "{text}");
    }
}

#[test]
fn a_list_is_made_of_parts() {
    let artifact = extract("fields: {x: {items: integer}}", "4 5", |list, context| {
        let item = list.children().next().unwrap();
        Candidate::of_parts(list, [0..1, 2..3].map(|range| context.read(item, range, &[])), RULE)
    });
    assert_eq!(
        (artifact.data_json().as_str(), evidence(&artifact, "x[1]").start),
        (r#"{"x":[4,5]}"#, Some(2))
    );
}

#[test]
fn a_later_tier_sees_settled_values() {
    let own = Own(CapabilitySpec::new("stock", 1, Tier::StructuredLookup), |field, context| {
        let shelf = format!("shelf of {}", context.value("sku").unwrap());
        Candidate::from_origin(field, Value::Text(shelf), "stock database", RULE)
    });
    let artifact =
        builder("fields: {sku: string, x: string}").capability(own).build().unwrap().extract(b"SKU: K-204");
    assert_eq!(shown(&artifact, "x"), "shelf of K-204");
    assert_eq!(evidence(&artifact, "x").from.as_deref(), Some("stock database"));
}

#[test]
fn a_candidate_with_false_evidence_is_left_out_and_named() {
    let cases: [(Propose, &str); 4] = [
        (|field, context| context.read(field, 2..99, RULE), "the text has nothing at 2..99"),
        (|field, context| context.read(field, 0..1, RULE), "the text has nothing at 0..1"),
        (|field, _| Candidate::of_parts(field, [], RULE), "`x` has no parts"),
        (
            |field, context| Candidate::of_parts(field, [context.read(field, 0..2, RULE)], RULE),
            "no child of `x`",
        ),
    ];
    for (propose, want) in cases {
        let artifact = extract("fields: {x: string}", "é zz", propose);
        assert_eq!(shown(&artifact, "x"), "(not_found)");
        assert!(artifact.diagnostics[0].message.contains(want), "{:?}", artifact.diagnostics);
    }
}

#[test]
fn a_capability_that_panics_costs_one_document() {
    let statuses = ["text", "    "].map(|text| extract("fields: {x: string}", text, |_, _| panic!()).status);
    assert_eq!(statuses, [Status::Failed, Status::Unresolved]);
}

#[test]
fn a_callers_ids_never_clash_with_built_in_ones() {
    let own = |id| {
        Own(CapabilitySpec::new(id, 0, Tier::LocalDeterministic), |field, it| it.read(field, 0..1, RULE))
    };
    let replaced =
        builder("fields: {x: {type: integer, regex: '8'}}").capability(own("regex")).build().unwrap();
    assert_eq!(shown(&replaced.extract(b"7 8"), "x"), "7");

    let reserved = builder("fields: {x: string}").capability(own("fieldwright.tables")).build().unwrap_err();
    assert!(reserved.message().ends_with("which is kept for built-in capabilities"));
    let model = models::parse("- {name: labels, api: stub, where: local}").unwrap();
    let namesake = builder("fields: {x: string}").models(model).build().unwrap_err();
    assert_eq!(namesake.message(), "a model cannot be named `labels`, as a built-in capability is");
}

#[test]
fn a_pin_on_an_earlier_built_in_plans_its_successor() {
    let contract = Contract::parse("{pins: {regex: 0}, fields: {x: {type: integer, regex: '8'}}}").unwrap();
    assert!(contract.warnings().next().unwrap().starts_with("version 0 of `regex` is pinned; its successor"));
    assert_eq!(shown(&Extractor::new(contract).unwrap().extract(b"7 8"), "x"), "8");
}
