//! What the planner chooses, and the reasons that it gives.

use std::sync::Arc;

use fieldwright::{
    Budget, Contract, ExecutionPlan, Extractor, InputKind, InputProfile, Options, Policy, Tier, models,
};
use fieldwright_core::{Capability, FieldId, FieldType};
use fieldwright_planner::{Registry, plan};

use crate::scripted::Scripted;
use crate::support::extractor;

const MODELS: &str = "
- {name: zebra, api: stub, where: local, usd_per_million_in: 10}
- {name: aardvark, api: stub, where: local}
- {name: far, api: stub, where: remote}";

fn steps(plan: &ExecutionPlan, field: usize) -> Vec<&str> {
    plan.fields[field].steps.iter().map(|step| &*step.capability).collect()
}

fn registry(capabilities: impl IntoIterator<Item = impl Capability + 'static>) -> Registry {
    let mut registry = Registry::default();
    capabilities.into_iter().for_each(|capability| registry.register(Arc::new(capability)).unwrap());
    registry
}

fn loaded(contract: &str) -> fieldwright_core::Contract {
    Contract::parse(contract).unwrap().internal().clone()
}

fn plain_plan(contract: &fieldwright_core::Contract, registry: &Registry) -> ExecutionPlan {
    plan(contract, &InputProfile::default(), &Budget::default(), &Policy::default(), registry)
}

#[test]
fn steps_sort_by_tier_then_dollars_then_time_then_id() {
    let made = |id, tier, cents, ms| {
        let mut capability = Scripted::new(id, 1, tier);
        (capability.spec.cost.usd, capability.spec.cost.ms) = (fieldwright::Decimal::new(cents, 2), ms);
        capability
    };
    let registry = registry([
        made("a-dear", Tier::LocalDeterministic, 1, 1),
        made("b-slow", Tier::LocalDeterministic, 0, 900),
        made("d", Tier::LocalDeterministic, 0, 1),
        made("c", Tier::LocalDeterministic, 0, 1),
        made("z-dearest", Tier::ExplicitEvidence, 500, 9000),
    ]);
    let plan = plain_plan(&loaded("fields: {x: string}"), &registry);
    assert_eq!(steps(&plan, 0), ["z-dearest", "c", "d", "b-slow", "a-dear"]);
    assert_eq!((plan.estimate.usd.to_string(), plan.estimate.ms), ("5.01".into(), 9903));
}

#[test]
fn the_highest_version_is_planned_unless_the_contract_pins_one() {
    let mut registry =
        registry([2, 3, 1].map(|version| Scripted::new("mine", version, Tier::LocalDeterministic)));
    let mut contract = loaded("fields: {x: string}");
    let planned = |contract: &_| {
        let slots: Vec<_> =
            plain_plan(contract, &registry).fields[0].steps.iter().map(|step| step.slot).collect();
        slots.into_iter().map(|slot| registry.get(slot).spec().version).collect::<Vec<_>>()
    };
    assert_eq!(planned(&contract), [3]);
    contract.pins.push(("mine".into(), 1));
    assert_eq!(planned(&contract), [1]);

    contract.pins[0].1 = 9;
    let refusal = registry.check_pins(&contract).unwrap_err().to_string();
    assert_eq!(refusal, "the contract pins version 9 of `mine`; registered: 1, 2, 3");
    for (version, tier, want) in [
        (2, Tier::LocalDeterministic, "capability `mine` is registered twice with version 2"),
        (4, Tier::Unresolved, "capability `mine` cannot have the tier `unresolved`"),
    ] {
        assert_eq!(
            registry.register(Arc::new(Scripted::new("mine", version, tier))).unwrap_err().to_string(),
            want
        );
    }
}

#[test]
fn a_capability_is_planned_only_for_its_types() {
    let mut dates = Scripted::new("dates", 1, Tier::LocalDeterministic);
    dates.spec.types = vec![FieldType::Date];
    let plan = plain_plan(&loaded("fields: {x: date, y: string}"), &registry([dates]));
    assert_eq!((steps(&plan, 0), plan.unreachable().collect()), (vec!["dates"], vec!["y"]));
    assert_eq!(
        plan.fields[1].why_skipped(Tier::LocalDeterministic).unwrap(),
        "`dates` does not read this type"
    );
}

#[test]
fn policy_and_contract_each_can_forbid_a_tier() {
    let registry = registry(models::parse(MODELS).unwrap());
    for (local, remote, forbids, want) in [
        (true, false, false, vec!["zebra", "aardvark"]),
        (true, true, false, vec!["zebra", "aardvark", "far"]),
        (false, true, false, vec!["far"]),
        (true, true, true, vec![]),
    ] {
        let mut contract = loaded("fields: {x: string}");
        (contract.policy.forbid_local_inference, contract.policy.forbid_remote_inference) =
            (forbids, forbids);
        let mut policy = Policy::default();
        (policy.allow_local_inference, policy.allow_remote_inference) = (local, remote);
        let plan = plan(&contract, &InputProfile::default(), &Budget::default(), &policy, &registry);
        assert_eq!(steps(&plan, 0), want);
    }
}

#[test]
fn each_bound_of_a_budget_drops_what_it_cannot_afford_and_says_so() {
    let builder = Extractor::builder(Contract::parse("fields: {x: {type: string, regex: x}}").unwrap());
    let extractor = builder.models(models::parse(MODELS).unwrap()).build().unwrap();
    type Bound = fn(&mut Budget);
    let cases: [(Bound, &[&str], &str); 4] = [
        (
            |it| it.max_usd = "0.001".parse().ok(),
            &["regex", "aardvark"],
            "`zebra` would exceed the budget of $0.001",
        ),
        (|it| it.max_ms = Some(2000), &["regex", "zebra"], "`aardvark` would exceed the budget of 2000 ms"),
        (
            |it| it.max_model_calls = Some(1),
            &["regex", "zebra"],
            "`aardvark` would exceed the budget of 1 model call",
        ),
        (
            |it| it.max_capability_calls = Some(0),
            &[],
            "`regex` would exceed the budget of 0 capability calls",
        ),
    ];
    for (bound, want, why) in cases {
        let mut options = Options::default();
        bound(&mut options.budget);
        let plan = extractor.plan(b"text", &options).unwrap();
        assert_eq!(steps(&plan, 0), want);
        assert!(plan.to_json().contains(why), "{}", plan.to_json());
    }
}

#[test]
fn the_profile_tells_kinds_apart_and_holds_names_but_no_values() {
    let extractor = extractor("fields: {total: decimal}");
    let cases: [(&[u8], InputKind, bool); 6] = [
        (b" \n", InputKind::Empty, false),
        (b"Total: 5", InputKind::Text, true),
        (b"<!doctype html><p>Total: 5", InputKind::Html, true),
        (br#"{"total": 5}"#, InputKind::Json, true),
        (
            b"VGhlIHRvdGFsIG9mIHRoaXMgb3JkZXIgaXMgZml2ZSBldXJvcy4gVG90YWw6IDUuMDAgRVVSCg==",
            InputKind::Base64,
            true,
        ),
        (&[0, 159, 146, 150, 0, 1, 2, 3, 255, 0, 7], InputKind::Binary, false),
    ];
    for (bytes, kind, has_steps) in cases {
        let plan = extractor.plan(bytes, &Options::default()).unwrap();
        assert_eq!((plan.input.kind, !plan.fields[0].steps.is_empty()), (kind, has_steps));
    }
    let options = Options::default().with_known(r#"{"buyer": {"name": "Wren"}, "later": null}"#).unwrap();
    let plan = extractor.plan(br#"{"b": [{"c": "secret"}, {"c": 1, "a": 2}]}"#, &options).unwrap();
    assert_eq!(plan.input.keys, ["b", "b.a", "b.c"]);
    assert_eq!(plan.input.known, ["buyer", "buyer.name"]);
    assert!(!plan.to_json().contains("secret") && !plan.to_json().contains("Wren"));
}

#[test]
fn formulas_are_ordered_by_their_inputs_and_a_cycle_is_named() {
    let text = "fields: {a: {type: decimal, derive: b}, b: {type: decimal, derive: c}, c: {type: decimal, derive: d}, d: decimal}";
    let mut contract = loaded(text);
    let registry = registry([Scripted::new("formula", 1, Tier::DerivedComputation)]);
    let depths: Vec<u32> = plain_plan(&contract, &registry).fields.iter().map(|field| field.depth).collect();
    assert_eq!(depths, [3, 2, 1, 0]);

    // Loading refuses a cycle, so one has to be made by hand.
    contract.fields[2].derive.as_mut().unwrap().inputs = vec![FieldId(0)];
    let why = plain_plan(&contract, &registry).fields[1].why_skipped(Tier::DerivedComputation);
    assert_eq!(why.unwrap(), "formulas form a cycle: a -> b -> c -> a");
}
