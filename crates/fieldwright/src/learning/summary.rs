//! What `learn` prints.

use std::fmt;

use super::Learning;
use super::examples::Example;
use super::tallies::FieldScores;
use crate::Score;
use crate::render::{columns, counted, printable};

const MOST_ADVICE: usize = 3;

/// The layouts where another example would help most: those with the most misses for each example.
pub(super) fn advice(examples: &[Example], layouts: &[Vec<usize>], fields: &[FieldScores]) -> Vec<String> {
    let mut needs: Vec<(usize, &str, Vec<String>)> = Vec::new();
    for members in layouts {
        let misses = |example: &usize| {
            fields.iter().filter(|field| field.missed.binary_search(example).is_ok()).count()
        };
        let Some(worst) =
            members.iter().max_by_key(|at| (misses(at), std::cmp::Reverse(examples[**at].name)))
        else {
            continue;
        };
        let missed = fields.iter().filter(|field| field.missed.binary_search(worst).is_ok());
        let need = 100 * members.iter().map(misses).sum::<usize>() / members.len();
        needs.push((need, examples[*worst].name, missed.map(|field| field.path.clone()).collect()));
    }
    needs.retain(|(.., fields)| !fields.is_empty());
    needs.sort_by_key(|(need, name, _)| (std::cmp::Reverse(*need), *name));
    let line = |(_, name, fields): (usize, &str, Vec<String>)| {
        printable(&format!("one like {name}, for {}", fields.join(", ")))
    };
    needs.into_iter().take(MOST_ADVICE).map(line).collect()
}

fn shares(score: Score) -> String {
    let share = |share: Option<f64>| share.map_or("   -".to_owned(), |share| format!("{share:.2}"));
    format!("{} {}", share(score.precision()), share(score.recall()))
}

impl fmt::Display for Learning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (examples, layouts) =
            (counted(self.examples as u64, "example"), counted(self.layouts as u64, "layout"));
        writeln!(out, "learnt from {examples} of {layouts}")?;
        let mut all = FieldScores { path: "(all)".into(), ..FieldScores::default() };
        for field in &self.fields {
            all.before.add(field.before);
            all.after.add(field.after);
            all.on_new_layout.add(field.on_new_layout);
        }
        let row = |field: &FieldScores| {
            let after = if self.examples > 1 { shares(field.after) } else { "not tried".into() };
            let on_new_layout = if self.layouts > 1 { shares(field.on_new_layout) } else { String::new() };
            [format!("  {}", printable(&field.path)), shares(field.before), after, on_new_layout]
        };
        let header = ["  field", "before", "after", if self.layouts > 1 { "on a new layout" } else { "" }]
            .map(str::to_owned);
        let rows = self.fields.iter().chain((self.fields.len() > 1).then_some(&all)).map(row);
        writeln!(out, "precision and recall, with each example left out in turn:")?;
        out.write_str(&columns(&std::iter::once(header).chain(rows).collect::<Vec<_>>()))?;
        if !self.advice.is_empty() {
            writeln!(out, "another example would help most:")?;
        }
        self.advice.iter().try_for_each(|line| writeln!(out, "  {line}"))
    }
}
