//! Both providers against a real server. `make test-models` runs these.

use fieldwright::{Outcome, Tier};

use crate::support::{extract, shown};
use crate::{ask, outcome};

const CONTRACT: &str = "fields: {city: {type: string, description: The city that Ada moved to}}";
const NOTE: &str = "After many years at sea, Ada moved to Lisbon and opened a small bakery.\n";

fn resolves_what_the_free_tiers_cannot(api: &str) {
    let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let url = variable("MODEL_URL").expect("name the server: make test-models URL=http://127.0.0.1:8080");
    let name = variable("MODEL_NAME").unwrap_or_else(|| "default".into());
    assert!(shown(&extract(CONTRACT, NOTE), "city").starts_with('('));

    let models = format!(
        "- {{name: live, api: {api}, url: '{url}', model: '{name}', where: local, max_tokens: 200, timeout_seconds: 300}}"
    );
    let artifact = ask(CONTRACT, &models, NOTE);
    assert_eq!(outcome(&artifact, "city"), "Lisbon", "{:?}", artifact.calls);
    assert_eq!(artifact.field("city").and_then(Outcome::resolved).unwrap().tier, Tier::LocalInference);
    assert!((1..200).contains(&artifact.calls[0].tokens_out), "the server's usage is read");

    let artifact = ask(CONTRACT, &models.replace("max_tokens: 200", "max_tokens: 2"), NOTE);
    assert!(outcome(&artifact, "city").contains("cut off"), "{:?}", artifact.calls);
}

#[test]
#[ignore = "needs a model server"]
fn openai() {
    resolves_what_the_free_tiers_cannot("openai");
}

#[test]
#[ignore = "needs a model server"]
fn anthropic() {
    resolves_what_the_free_tiers_cannot("anthropic");
}
