//! From a place's cues to its points, and from points to chances.

use fieldwright_core::contract::learnt::WeighedCue;
use rustc_hash::FxHashMap;

use super::Cue;

/// The points that make a place e times as likely.
pub(crate) const POINTS_PER_UNIT: f32 = 10.0;
/// A place so many points behind the best has no chance.
const HOPELESS: i32 = 100;

/// The cues of one place: its own, and those that it shares with the other places of its cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Profile<'a> {
    pub own: &'a [Cue],
    pub shared: &'a [Cue],
}

impl<'a> Profile<'a> {
    pub fn of(own: &'a [Cue]) -> Self {
        Self { own, shared: &[] }
    }

    pub fn iter(self) -> impl Iterator<Item = Cue> + 'a {
        self.own.iter().chain(self.shared).copied()
    }

    /// The sum of each place's cues. What neighbours share is added up once.
    pub fn sums<T: Copy + Default + std::ops::Add<Output = T>>(
        places: impl Iterator<Item = Self>,
        sum: impl Fn(&[Cue]) -> T,
    ) -> Vec<T> {
        let (mut shared, mut of_shared): (&[Cue], T) = (&[], T::default());
        let total = |place: Self| {
            if !std::ptr::eq(place.shared, shared) {
                (shared, of_shared) = (place.shared, sum(place.shared));
            }
            sum(place.own) + of_shared
        };
        places.map(total).collect()
    }
}

/// A lesson's cues, ready to be looked up.
pub(crate) struct Points(FxHashMap<Cue, i32>);

impl Points {
    pub fn of(cues: &[WeighedCue]) -> Self {
        let mut points = FxHashMap::with_capacity_and_hasher(3 * cues.len(), Default::default());
        points.extend(cues.iter().filter_map(|cue| Some((Cue::stored(&cue.kind, &cue.text)?, cue.points))));
        Self(points)
    }

    pub fn cues(&self) -> impl Iterator<Item = Cue> {
        self.0.keys().copied()
    }

    pub fn total(&self, cues: &[Cue]) -> i32 {
        cues.iter().filter_map(|cue| self.0.get(cue)).sum()
    }

    pub fn totals<'a>(&self, places: impl Iterator<Item = Profile<'a>>) -> Vec<i32> {
        Profile::sums(places, |cues| self.total(cues))
    }
}

/// Each option's chance, from its points. What they leave of 1 is the chance that none is right.
pub(crate) fn chances(points: &[i32], needs: Option<i32>) -> Vec<f32> {
    let best = points.iter().copied().chain(needs).max().unwrap_or(0);
    let odds = |points: i32| match best - points {
        HOPELESS.. => 0.0,
        behind => libm::expf(-behind as f32 / POINTS_PER_UNIT),
    };
    let all: Vec<f32> = points.iter().copied().map(odds).collect();
    let sum = all.iter().sum::<f32>() + needs.map_or(0.0, odds);
    all.into_iter().map(|odds| odds / sum).collect()
}

pub(crate) fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}
