//! The table of weights, which says what each fact is worth and what confidence points earn.

use std::sync::LazyLock;

use fieldwright_core::Fact;
use rustc_hash::FxHashMap;

/// The table as written.
const WEIGHTS: &str = include_str!("../data/weights.txt");
/// Its SHA-256, in hexadecimal.
pub const WEIGHTS_SHA256: &str = env!("WEIGHTS_SHA256");

pub(crate) static TABLE: LazyLock<Weights> =
    LazyLock::new(|| Weights::parse(WEIGHTS).expect("every test that extracts reads the table"));

/// Which candidates a fact counts for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Reach {
    #[default]
    Own,
    Place,
    Value,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Weight {
    pub points: i32,
    pub reach: Reach,
}

#[derive(Default)]
pub(crate) struct Weights {
    facts: FxHashMap<&'static str, Weight>,
    pub by_points: Curve,
    pub by_lead: Curve,
    pub by_legibility: Curve,
}

impl Weights {
    fn parse(text: &'static str) -> Option<Self> {
        let mut weights = Self::default();
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let mut words = line.split_ascii_whitespace();
            match words.next()? {
                "by_points" => weights.by_points = Curve::parse(words)?,
                "by_lead" => weights.by_lead = Curve::parse(words)?,
                "by_legibility" => weights.by_legibility = Curve::parse(words)?,
                name => {
                    let points = words.next()?.parse().ok()?;
                    let reach = match words.next()? {
                        "own" => Reach::Own,
                        "place" => Reach::Place,
                        "value" => Reach::Value,
                        _ => return None,
                    };
                    weights.facts.insert(name, Weight { points, reach });
                }
            }
        }
        Some(weights)
    }

    pub fn of(&self, fact: Fact) -> Weight {
        self.facts.get(fact.name()).copied().unwrap_or_default()
    }
}

/// Pairs of points and confidence in hundredths, which straight lines join.
#[derive(Default)]
pub(crate) struct Curve(Vec<(i32, i32)>);

impl Curve {
    fn parse<'a>(pairs: impl Iterator<Item = &'a str>) -> Option<Self> {
        let pair = |text: &str| text.split_once(':').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
        pairs.map(pair).collect::<Option<_>>().map(Self)
    }

    pub fn at(&self, points: i32) -> u8 {
        let after = self.0.partition_point(|(x, _)| *x <= points);
        let height = match (self.0[..after].last(), self.0.get(after)) {
            (Some((x0, y0)), Some((x1, y1))) => y0 + (y1 - y0) * (points - x0) / (x1 - x0),
            (Some((_, y)), None) | (None, Some((_, y))) => *y,
            (None, None) => 0,
        };
        height as u8
    }
}
