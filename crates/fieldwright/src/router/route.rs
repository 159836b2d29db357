//! The choice among the contracts, and its explanation.

use std::cmp::Reverse;
use std::fmt;

use super::fit::Fit;
use super::kinds::Kinship;
use crate::Json;
use crate::render::columns;

/// The score, in hundredths, from which a contract fits.
const LEAST_SCORE: u32 = 50;

/// How well each contract fits one document. It prints as a table.
#[derive(Clone, Debug)]
pub struct Route {
    fits: Vec<Fit>,
    chosen: Option<usize>,
}

impl Route {
    /// Of two with one score, the one that accounts for more of the document wins.
    pub(super) fn among(fits: Vec<Fit>) -> Self {
        let rank = |fit: &Fit| (fit.score, fit.found);
        let best = fits.iter().map(rank).max().filter(|(score, _)| *score >= LEAST_SCORE);
        let mut leaders = (0..fits.len()).filter(|at| Some(rank(&fits[*at])) == best || fits.len() == 1);
        let chosen = leaders.next().filter(|_| leaders.next().is_none());
        Self { fits, chosen }
    }

    /// The place of the chosen contract among the router's.
    pub fn chosen(&self) -> Option<usize> {
        self.chosen
    }

    /// The chosen contract's name and each contract's score, as one line of JSON.
    pub fn to_json(&self) -> String {
        let fit = |fit: &Fit| {
            Json::Object(vec![
                ("contract".into(), Json::String(fit.contract.clone())),
                ("score".into(), Json::Number(hundredths(fit.score))),
                ("found".into(), Json::Number(fit.found.to_string())),
                ("fields".into(), Json::Number(fit.fields.to_string())),
                ("telling".into(), Json::Number(fit.telling.to_string())),
                ("kind".into(), Json::String(kinship(fit).into())),
                (
                    "layout".into(),
                    fit.layout.map_or(Json::Null, |share| Json::Number(hundredths(share.into()))),
                ),
            ])
        };
        let chosen = self.chosen.map_or(Json::Null, |at| Json::String(self.fits[at].contract.clone()));
        let fits = Json::Array(self.fits.iter().map(fit).collect());
        Json::Object(vec![("chosen".into(), chosen), ("fits".into(), fits)]).to_string()
    }

    pub(super) fn verdict(&self) -> String {
        let mut ranked: Vec<&Fit> = self.fits.iter().collect();
        ranked.sort_by_key(|fit| (Reverse((fit.score, fit.found)), &fit.contract));
        match (self.chosen, &ranked[..]) {
            (Some(at), _) => format!("`{}` fits best", self.fits[at].contract),
            (None, [best, next, ..]) if best.score >= LEAST_SCORE => {
                format!("`{}` and `{}` fit alike, and nothing decides", best.contract, next.contract)
            }
            (None, [best, ..]) => format!(
                "no contract fits; the nearest, `{}`, finds {} of its {} fields{}",
                best.contract,
                best.found,
                best.fields,
                if best.kinship == Kinship::Other { ", but is for another kind of document" } else { "" }
            ),
            (None, []) => "the document cannot be read".to_owned(),
        }
    }
}

impl fmt::Display for Route {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |fit: &Fit| {
            [
                format!("  {}", fit.contract),
                format!("{} of {}", fit.found, fit.fields),
                fit.telling.to_string(),
                kinship(fit).to_owned(),
                fit.layout.map_or("-".to_owned(), |share| hundredths(share.into())),
                hundredths(fit.score),
            ]
        };
        let header =
            ["  contract", "fields found", "telling", "kind", "learnt layout", "score"].map(str::to_owned);
        let rows: Vec<_> = [header].into_iter().chain(self.fits.iter().map(row)).collect();
        writeln!(
            out,
            "route     {} (the highest score wins, from {})",
            self.verdict(),
            hundredths(LEAST_SCORE)
        )?;
        out.write_str(&columns(&rows))
    }
}

fn kinship(fit: &Fit) -> &'static str {
    match fit.kinship {
        Kinship::Certain => "certain",
        Kinship::Same => "same",
        Kinship::Unknown => "unknown",
        Kinship::Doubtful => "doubtful",
        Kinship::NotShown => "not shown",
        Kinship::Other => "other",
    }
}

fn hundredths(count: u32) -> String {
    format!("{}.{:02}", count / 100, count % 100)
}
