//! Properties that hold for every contract, setting and document.

use std::collections::BTreeSet;
use std::sync::Arc;

use fieldwright::{Budget, Decimal, Outcome, Policy, Registry, Tier, make_profile, plan};
use fieldwright_core::Capability;
use proptest::prelude::*;

use crate::generated::{cases, config, document, models, setups};
use crate::scripted::Scripted;
use crate::support::{command, extractor, finish, panicked};

#[test]
fn the_generators_reach_every_tier_and_type() {
    let (mut tiers, mut types) = (BTreeSet::new(), BTreeSet::new());
    for (setup, (.., artifact)) in cases() {
        let tier = |outcome: &Outcome| outcome.resolved().map_or(Tier::Unresolved, |field| field.tier);
        tiers.extend(artifact.fields.iter().map(|(_, outcome)| tier(outcome)));
        types.extend(setup.contract.internal().fields.iter().map(|field| field.kind));
    }
    assert_eq!((cases().count(), tiers, types.len()), (256, Tier::ALL.into(), 13));
}

#[test]
fn artifacts_are_equal_across_calls_and_threads() {
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                for (setup, (name, bytes, artifact)) in cases() {
                    let again = setup.extractor.extract_with(bytes, &setup.options_for(name));
                    assert_eq!(again.to_json(), artifact.to_json());
                }
            });
        }
    });
}

#[test]
fn artifacts_are_equal_across_processes_with_other_zones_and_languages() {
    for setup in setups() {
        let want: String = setup.documents.iter().map(|(.., artifact)| artifact.to_json() + "\n").collect();
        for (zone, language, jobs) in
            [("Pacific/Chatham", "tr_TR.UTF-8", "1"), ("America/Lima", "de_DE", "3")]
        {
            let mut command = command(setup.folder.path());
            command.args(["extract", "docs", "--jobs", jobs]).args(&setup.arguments);
            let done = finish(command.env("TZ", zone).env("LANG", language).env("LC_ALL", language), b"");
            assert_eq!(done.stdout, want, "{}", done.stderr);
        }
    }
}

#[test]
fn every_value_has_evidence_and_each_span_cuts_its_text_out_of_the_input() {
    for (_, (_, bytes, artifact)) in cases() {
        for (path, outcome) in &artifact.fields {
            assert_eq!(outcome.resolved().is_some(), artifact.get(path).is_some(), "{path}");
            let places: Vec<_> = match outcome {
                Outcome::Resolved(field) => field.evidence.iter().collect(),
                Outcome::Unresolved(open) => open.candidates.iter().flat_map(|it| &it.evidence).collect(),
            };
            assert!(outcome.resolved().is_none() || !places.is_empty(), "{path}");
            for place in places {
                let Some((start, end)) = place.start.zip(place.end) else {
                    assert!(place.from.is_some(), "{path}: {place:?}");
                    continue;
                };
                let (before, cut) = (&bytes[..start as usize], &bytes[start as usize..end as usize]);
                assert_eq!(place.text.as_deref().map(str::as_bytes), Some(cut), "{path}");
                assert_eq!(place.line, Some(before.iter().filter(|byte| **byte == b'\n').count() as u32 + 1));
            }
        }
    }
}

/// An extractor keeps plans; they must be those that the pure function makes.
#[test]
fn a_kept_plan_is_the_plan() {
    let mut registry = Registry::builtin();
    models().into_iter().for_each(|model| registry.register_model(model).unwrap());
    for (setup, (name, bytes, _)) in cases() {
        let options = setup.options_for(name);
        let profile = make_profile(bytes, &setup.extractor.read(bytes, &options).unwrap(), &options);
        let pure = plan(&setup.contract, &profile, &options.budget, &setup.policy, &registry);
        assert_eq!(setup.extractor.plan(bytes, &options).unwrap().to_json(), pure.to_json());
    }
}

fn budget() -> impl Strategy<Value = Budget> {
    use prop::option::of;
    (of(0..2000i64), of(0..4000u64), of(0..3u32), of(0..12u32)).prop_map(
        |(micros, ms, model_calls, calls)| {
            let mut budget = Budget::default();
            (budget.max_usd, budget.max_ms) = (micros.map(|micros| Decimal::new(micros, 6)), ms);
            (budget.max_model_calls, budget.max_capability_calls) = (model_calls, calls);
            budget
        },
    )
}

/// Capabilities of the free tiers, of which some share an id.
fn extras() -> impl Strategy<Value = Vec<Scripted>> {
    prop::collection::vec((0..4usize, 0..3u8, 0..300i64, 0..3u32), 0..6).prop_map(|specs| {
        let extra = |(version, (tier, id, micros, ms)): (usize, (usize, u8, i64, u32))| {
            let mut extra = Scripted::new(&format!("extra-{id}"), version as u32, Tier::ALL[tier]);
            (extra.spec.cost.usd, extra.spec.cost.ms) = (Decimal::new(micros / 100 * 100, 6), ms);
            extra
        };
        specs.into_iter().enumerate().map(extra).collect()
    })
}

fn registry_with(extras: Vec<Scripted>) -> Registry {
    let mut registry = Registry::builtin();
    let extras = extras.into_iter().map(|extra| Arc::new(extra) as Arc<dyn Capability>);
    let models = models().into_iter().map(|model| Arc::new(model) as _);
    extras.chain(models).for_each(|capability| registry.register_internal(capability).unwrap());
    registry
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn plans_are_pure_ordered_allowed_and_affordable(
        case in 0..256usize,
        budget in budget(),
        (local, remote) in any::<(bool, bool)>(),
        (extras, shuffled) in extras().prop_flat_map(|extras| (Just(extras.clone()), Just(extras).prop_shuffle())),
    ) {
        let (setup, (_, bytes, _)) = cases().nth(case).unwrap();
        let profile = setup.extractor.plan(bytes, &setup.options).unwrap().input;
        let mut policy = Policy::default();
        (policy.allow_local_inference, policy.allow_remote_inference) = (local, remote);
        let [made, again] = [extras, shuffled].map(|extras| plan(&setup.contract, &profile, &budget, &policy, &registry_with(extras)));
        prop_assert_eq!(made.to_json(), again.to_json());
        prop_assert_eq!(fieldwright::ExecutionPlan::parse(&made.to_json()).unwrap().to_json(), made.to_json());

        for field in made.fields.iter() {
            let tiers: Vec<Tier> = field.steps.iter().map(|step| step.tier).collect();
            prop_assert!(tiers.is_sorted());
            prop_assert!(local || !tiers.contains(&Tier::LocalInference));
            prop_assert!(remote || !tiers.contains(&Tier::RemoteInference));
            for tier in &Tier::ALL[..6] {
                prop_assert_ne!(tiers.contains(tier), field.why_skipped(*tier).is_some_and(|why| !why.is_empty()));
            }
        }
        let estimate = made.estimate;
        prop_assert!(budget.max_usd.is_none_or(|most| estimate.usd <= most));
        prop_assert!(budget.max_ms.is_none_or(|most| estimate.ms <= most));
        prop_assert!(budget.max_model_calls.is_none_or(|most| estimate.model_calls <= most));
        prop_assert!(budget.max_capability_calls.is_none_or(|most| estimate.capability_calls <= most));
    }

    #[test]
    fn a_known_vendors_regex_is_planned_first(text in document(), prefix in "[A-Z]{2,4}", fallback: bool) {
        let contract = format!(r"fields: {{invoice_number: {{type: string, regex: '{prefix}-\d+', fallback: {fallback}}}}}");
        let invoice = format!("Invoice number: {prefix}-204\n{}", text.replace(['{', '<'], ""));
        let plan = extractor(&contract).plan(invoice.as_bytes(), &Default::default()).unwrap();
        prop_assert_eq!(&*plan.fields[0].steps[0].capability, "regex");
        prop_assert_eq!(plan.fields[0].steps.len() > 1, fallback);
    }

    #[test]
    fn arbitrary_bytes_never_panic(
        case in 0..256usize,
        junk in prop::collection::vec(any::<u8>(), 0..200),
        at: prop::sample::Index,
    ) {
        let (setup, (_, bytes, _)) = cases().nth(case).unwrap();
        let (head, tail) = bytes.split_at(at.index(bytes.len() + 1));
        for input in [&junk[..], head, &[head, &junk[..junk.len() / 20], tail].concat()] {
            let artifact = setup.extractor.extract_with(input, &setup.options);
            prop_assert!(!panicked(&artifact));
            prop_assert!(fieldwright::Replay::parse(&artifact.to_json()).unwrap().is_intact());
        }
    }
}
