//! A stored artifact's results as typed values again, to be shown or put in rows.

use std::sync::Arc;

use fieldwright_core::artifact::{Origin, Setup};
use fieldwright_core::json::{Written, exact_decimal, to_text};
use fieldwright_core::ledger::ModelCall;
use fieldwright_core::value::{Currency, DateTime, Duration, Money};

use crate::{
    Artifact, Contract, Decimal, Diagnostic, Evidence, Field, FieldType, Json, Outcome, Reason, Rect,
    Rejected, Replay, Severity, Status, Tier, Value, Violation,
};

const STATUSES: [Status; 4] = [Status::Success, Status::Partial, Status::Unresolved, Status::Failed];
const REASONS: [Reason; 8] = [
    Reason::NotFound,
    Reason::Ambiguous,
    Reason::Conflict,
    Reason::Invalid,
    Reason::LowConfidence,
    Reason::Ungrounded,
    Reason::Budget,
    Reason::MissingInput,
];

impl Replay {
    /// Its results, without what only a replay needs: so its `hash` and JSON are not the stored ones.
    /// Without its contract, dates, times and durations stay text.
    #[doc(hidden)]
    pub fn results(&self, contract: Option<&Contract>) -> Artifact {
        let json = self.json();
        let list = |key| json.get(key).map_or(&[][..], Json::items).iter();
        let setup =
            Setup { contract: Written::of(json.get("contract").unwrap_or(&Json::Null)), ..Setup::default() };
        let mut artifact = Artifact::new(Origin { setup: Arc::new(setup), ..Origin::default() });
        (artifact.source, artifact.repeats) = (text(json, "source"), text(json, "repeats"));
        artifact.segment = self.segment();
        artifact.status = named(json, "status", STATUSES, Status::name).unwrap_or(Status::Failed);
        artifact.error = text(json, "error");
        let fields: Vec<Field> = contract.into_iter().flat_map(Contract::fields).collect();
        artifact.data = object(json.get("data").map_or(&[][..], Json::members), &fields);
        let outcomes = json.get("fields").map_or(&[][..], Json::members);
        artifact.fields = outcomes.iter().map(|(path, it)| (path.clone(), outcome(it))).collect();
        // The first release wrote none.
        artifact.confidence =
            hundredths(json).unwrap_or_else(|| fieldwright_runtime::whole::confidence(&artifact.fields));
        artifact.violations = list("violations").map(violation).collect();
        let remark = |it: &Json| {
            let mut remark = Diagnostic::new("", text(it, "message").unwrap_or_default());
            remark.code = text(it, "code").unwrap_or_default().into();
            remark
        };
        artifact.diagnostics = list("diagnostics").map(remark).collect();
        artifact.calls = list("calls").map(call).collect();
        artifact
    }

    /// The built-in contract that it was made with, if it was one.
    #[doc(hidden)]
    pub fn builtin_contract(&self) -> Option<Contract> {
        let stated = self.json().get("contract")?;
        Contract::builtin(&text(stated, "name")?)
            .ok()
            .filter(|it| text(stated, "sha256").as_deref() == Some(it.hash()))
    }

    /// The one of these that it was made with: by hash, else by name.
    #[doc(hidden)]
    pub fn contract_among<'a>(&self, contracts: &'a [Contract]) -> Option<&'a Contract> {
        let stated = |key| self.json().get("contract")?.get(key)?.as_str();
        let same = contracts.iter().find(|contract| Some(contract.hash()) == stated("sha256"));
        same.or_else(|| contracts.iter().find(|contract| Some(contract.name()) == stated("name")))
    }
}

/// The `name` or the `sha256` of an artifact's contract. There is no name if none fits the document.
pub(crate) fn stated(setup: &Setup, key: &str) -> Option<String> {
    text(&to_text(&setup.contract).parse().ok()?, key)
}

fn text(json: &Json, key: &str) -> Option<String> {
    json.get(key)?.as_str().map(str::to_owned)
}

fn number<T: std::str::FromStr>(json: &Json, key: &str) -> Option<T> {
    json.get(key)?.to_string().trim_matches('"').parse().ok()
}

fn texts(json: &Json, key: &str) -> Vec<String> {
    json.get(key).map_or(&[][..], Json::items).iter().filter_map(Json::as_str).map(str::to_owned).collect()
}

fn hundredths(json: &Json) -> Option<u8> {
    u8::try_from(number::<Decimal>(json, "confidence")?.checked_mul(Decimal::ONE_HUNDRED)?).ok()
}

fn named<T: Copy, const N: usize>(
    json: &Json,
    key: &str,
    all: [T; N],
    name: fn(T) -> &'static str,
) -> Option<T> {
    all.into_iter().find(|one| json.get(key).and_then(Json::as_str) == Some(name(*one)))
}

fn outcome(json: &Json) -> Outcome {
    let places =
        |json: &Json| json.get("evidence").map_or(&[][..], Json::items).iter().map(evidence).collect();
    if let Some(confidence) = hundredths(json) {
        let tier = named(json, "tier", Tier::ALL, Tier::name).unwrap_or(Tier::LocalDeterministic);
        return Outcome::new_resolved(confidence, tier, places(json));
    }
    let rejected = |json: &Json| {
        let mut rejected = Rejected::default();
        (rejected.value, rejected.evidence) = (json.get("value").map(|it| value(it, None)), places(json));
        rejected
    };
    Outcome::new_unresolved(
        named(json, "reason", REASONS, Reason::name).unwrap_or(Reason::Invalid),
        text(json, "message").unwrap_or_default().into(),
        json.get("candidates").map_or(&[][..], Json::items).iter().map(rejected).collect(),
    )
}

fn evidence(json: &Json) -> Evidence {
    let mut place = Evidence::default();
    (place.start, place.end) = (number(json, "start"), number(json, "end"));
    (place.line, place.page) = (number(json, "line"), number(json, "page"));
    let edges = json.get("box").and_then(|edges| edges.deserialize::<Vec<f32>>().ok());
    if let Some(&[left, top, right, bottom]) = edges.as_deref() {
        place.bounds = Some(Rect { left, top, right, bottom });
    }
    [place.cell, place.part, place.key, place.from, place.text] =
        ["cell", "part", "key", "from", "text"].map(|key| text(json, key));
    place.inputs = texts(json, "inputs");
    place
}

fn violation(json: &Json) -> Violation {
    let [rule, severity, message] =
        ["rule", "severity", "message"].map(|key| text(json, key).unwrap_or_default());
    let severity = if severity == "warning" { Severity::Warning } else { Severity::Error };
    let mut violation = Violation::new(rule, severity, message);
    violation.line = number(json, "line");
    violation
}

fn call(json: &Json) -> ModelCall {
    let mut call = ModelCall::default();
    (call.model, call.error) = (text(json, "model").unwrap_or_default(), text(json, "error"));
    (call.fields, call.usd) = (texts(json, "fields"), number(json, "usd").unwrap_or_default());
    call
}

fn object(members: &[(String, Json)], fields: &[Field]) -> Value {
    let field = |name: &str| fields.iter().find(|field| field.name() == name).copied();
    Value::Object(members.iter().map(|(name, json)| (name.clone(), value(json, field(name)))).collect())
}

fn value(json: &Json, field: Option<Field>) -> Value {
    let (kind, children) =
        (field.map(Field::kind), Vec::from_iter(field.into_iter().flat_map(Field::children)));
    match json {
        Json::Null => Value::Null,
        Json::Bool(truth) => Value::Boolean(*truth),
        Json::Number(digits) => {
            exact_decimal(digits).map_or_else(|| Value::Text(digits.clone()), Value::Number)
        }
        Json::String(text) => kind
            .and_then(|kind| typed(text, kind))
            .filter(|value| value.to_string() == *text)
            .unwrap_or_else(|| Value::Text(text.clone())),
        Json::Array(items) => {
            Value::List(items.iter().map(|item| value(item, children.first().copied())).collect())
        }
        Json::Object(members) => {
            let money = money(members).filter(|_| kind.is_none_or(|kind| kind == FieldType::Money));
            money.map_or_else(|| object(members, &children), Value::Money)
        }
    }
}

fn money(members: &[(String, Json)]) -> Option<Money> {
    let get = |wanted: &str| members.iter().find(|(key, _)| key == wanted).map(|(_, member)| member);
    let (amount, currency) = (exact_decimal(get("amount")?.as_str()?)?, get("currency")?);
    (members.len() == 2).then(|| Money { amount, currency: currency.as_str().and_then(Currency::new) })
}

/// The value that prints as `text`.
fn typed(text: &str, kind: FieldType) -> Option<Value> {
    Some(match kind {
        FieldType::Date => Value::Date(text.parse().ok()?),
        FieldType::Time => Value::Time(text.parse().ok()?),
        FieldType::Recurrence => Value::Recurrence(text.to_owned()),
        FieldType::DateTime => {
            let pieces = jiff::fmt::temporal::Pieces::parse(text).ok()?;
            let offset_seconds = pieces.to_numeric_offset().map(|offset| offset.seconds());
            Value::DateTime(DateTime { civil: pieces.date().to_datetime(pieces.time()?), offset_seconds })
        }
        FieldType::Duration => {
            let span: jiff::Span = text.parse().ok()?;
            let seconds = (i64::from(span.get_hours()) * 60 + span.get_minutes()) * 60 + span.get_seconds();
            Value::Duration(Duration {
                months: (i32::from(span.get_years()) * 12 + span.get_months()).try_into().ok()?,
                days: span.get_days().try_into().ok()?,
                seconds: seconds.try_into().ok()?,
            })
        }
        _ => return None,
    })
}
