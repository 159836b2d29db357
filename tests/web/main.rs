//! Web pages and explicit keys, through the public library.

#[path = "../support/mod.rs"]
mod support;

mod articles;
mod data;
mod kinds;
mod products;
mod rules;
mod sites;

use fieldwright::{Artifact, Outcome};

/// A field's value as text, or `-` if it is unresolved.
fn got(artifact: &Artifact, path: &str) -> String {
    support::value(artifact, path).unwrap_or_else(|| "-".into())
}

/// Checks rows of a field's declaration in YAML and its expected value, first with each field alone in a
/// contract called `name`, then with all of them in one. Every evidence must cut its text out of the input.
#[track_caller]
fn check(name: &str, input: &str, rows: &[(&str, &str)]) {
    let mut faults = Vec::new();
    for rows in rows.chunks(1).chain([rows]) {
        let fields: String = rows.iter().map(|(declaration, _)| format!("  {declaration}\n")).collect();
        let artifact = support::extract(&format!("contract: {name}\nfields:\n{fields}"), input);
        for (declaration, want) in rows {
            let path = declaration.split(':').next().unwrap();
            let got = got(&artifact, path);
            if got != *want {
                let outcome = format!("{:?}", artifact.field(path));
                faults.push(format!(
                    "{declaration} (of {}): want {want}, got {got}\n    {outcome:.400}",
                    rows.len()
                ));
            }
            for evidence in
                artifact.field(path).and_then(Outcome::resolved).iter().flat_map(|field| &field.evidence)
            {
                if let Some((start, end)) = evidence.start.zip(evidence.end) {
                    assert_eq!(
                        evidence.text.as_deref(),
                        input.get(start as usize..end as usize),
                        "{declaration}"
                    );
                }
            }
        }
    }
    faults.dedup();
    assert!(faults.is_empty(), "{}\nin {input:.300}", faults.join("\n"));
}

/// A page with a site's usual navigation and footer around `body`.
fn page(head: &str, body: &str) -> String {
    let links = "<a href=/new>New</a> <a href=/sale>Sale</a> ".repeat(10);
    format!(
        "<!doctype html><html lang=en-GB><head>{head}</head><body>\
         <header><a href=/ class=logo>Larkfield</a><nav>{links}</nav>\
         <p>Free delivery over £50.00</p></header>{body}\
         <footer><p>Larkfield Ltd, 4 Mill Lane, Leeds LS1 4AB</p><p>© 2024. Terms of 3 January 2021</p></footer></body></html>"
    )
}

fn json_ld(json: &str) -> String {
    format!("<script type=\"application/ld+json\">{json}</script>")
}
