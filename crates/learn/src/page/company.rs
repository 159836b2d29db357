//! How each value of a document stands among the others of its type: by size, and by arithmetic.

use fieldwright_core::{Reading, Span, Value};
use rustc_hash::FxHashMap;

use crate::cue::{Cues, Kind};

pub(crate) const NEGATIVE: &str = "negative";
/// How many amounts before one are tried as the parts of its sum.
const SUMMANDS: usize = 6;
/// How many numbers before an amount, and after it, are tried as its factors.
const FACTORS_BEFORE: usize = 12;
const FACTORS_AFTER: usize = 3;
/// Sizes are counted in these parts of one.
const DECIMALS: u32 = 8;
const ONE: i128 = 10i128.pow(DECIMALS);
const CENT: i128 = ONE / 100;
const LARGEST: i128 = 1_000_000_000 * ONE;

/// What arithmetic says of a size, wherever it stands.
#[derive(Default)]
struct Record {
    count: usize,
    last: usize,
    is_sum: bool,
    is_summand: bool,
    is_product: bool,
    is_factor: bool,
}

#[derive(Clone, Copy)]
struct Member {
    /// A number without its sign, or a date's day.
    size: i128,
    /// Whether it is a date or has two decimals, unlike an account's number or a rate.
    is_ranked: bool,
    is_negative: bool,
    is_sum: bool,
}

pub(super) struct Company {
    members: Vec<Option<Member>>,
    records: FxHashMap<i128, Record>,
    /// The smallest ranked size, and the largest.
    ends: [Option<i128>; 2],
    is_of_dates: bool,
}

impl Member {
    fn of(value: &Value) -> Option<Self> {
        let (size, is_ranked, is_negative) = match value {
            Value::Date(day) => (i128::from(day.year()) * 400 + i128::from(day.day_of_year()), true, false),
            value => {
                let number = value.as_decimal()?.round_dp(DECIMALS);
                let size = number.mantissa() * 10i128.pow(DECIMALS - number.scale());
                (size.abs(), number.scale() == 2, size < 0)
            }
        };
        Some(Self { size, is_ranked, is_negative, is_sum: false })
    }
}

impl Company {
    pub fn of(found: &[(Span, Reading)]) -> Self {
        let values = || found.iter().map(|(_, reading)| reading.value());
        let members: Vec<Option<Member>> = values().map(|value| Member::of(value?)).collect();
        let mut records = FxHashMap::<i128, Record>::default();
        for (at, member) in members.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?))) {
            let record = records.entry(member.size).or_default();
            (record.count, record.last) = (record.count + 1, at);
        }
        let ranked = || members.iter().flatten().filter(|it| it.is_ranked).map(|it| it.size);
        let (ends, is_of_dates) =
            ([ranked().min(), ranked().max()], values().any(|it| matches!(it, Some(Value::Date(_)))));
        let mut company = Self { members, records, ends, is_of_dates };
        for at in (0..found.len()).filter(|_| !is_of_dates) {
            company.find_summands(at);
            company.find_factors(at);
        }
        company
    }

    fn note(&mut self, size: i128, flag: fn(&mut Record) -> &mut bool) {
        *flag(self.records.entry(size).or_default()) = true;
    }

    /// Whether it is the sum or the difference of two amounts before it, or of the last few.
    fn find_summands(&mut self, at: usize) {
        let Some(own) = self.members[at].filter(|it| it.size > 0) else { return };
        let before = self.members[..at].iter().rev().take(4 * SUMMANDS).flatten();
        let alike = before.filter(|it| it.is_ranked == own.is_ranked && it.size > 0);
        let earlier: Vec<i128> = alike.map(|it| it.size).take(SUMMANDS).collect();
        let makes_it = |one: i128, other: i128| one + other == own.size || (one - other).abs() == own.size;
        let parts = earlier.iter().enumerate().skip(1).find_map(|(index, one)| {
            let run = makes_it(*one, earlier[..index].iter().sum()).then(|| earlier[..=index].to_vec());
            run.or_else(|| Some(vec![*one, *earlier[..index].iter().find(|other| makes_it(*one, **other))?]))
        });
        let Some(parts) = parts else { return };
        self.members[at] = Some(Member { is_sum: true, ..own });
        // A total that is stated again is no part of its own parts.
        if own.is_ranked && !self.records[&own.size].is_summand {
            self.note(own.size, |it| &mut it.is_sum);
            parts
                .into_iter()
                .filter(|part| *part != own.size)
                .for_each(|part| self.note(part, |it| &mut it.is_summand));
        }
    }

    /// Whether it is an amount that two numbers near it give when multiplied, to the cent.
    fn find_factors(&mut self, at: usize) {
        let Some(own) = self.members[at].filter(|it| it.is_ranked && it.size >= ONE / 2) else { return };
        let near =
            &self.members[at.saturating_sub(FACTORS_BEFORE)..self.members.len().min(at + 1 + FACTORS_AFTER)];
        let sizes = near.iter().flatten().map(|it| it.size);
        let near: Vec<i128> =
            sizes.filter(|it| (1..LARGEST).contains(it) && ![ONE, own.size].contains(it)).collect();
        let slack = (CENT + own.size / 20_000).min(own.size / 200);
        for (index, one) in near.iter().enumerate() {
            let gives_it = |other: &&i128| {
                (one * **other).abs_diff(own.size.saturating_mul(ONE))
                    <= slack.min(LARGEST) as u128 * ONE as u128
            };
            if let Some(other) = near[..index].iter().find(gives_it) {
                self.note(own.size, |it| &mut it.is_product);
                [*one, *other].into_iter().for_each(|factor| self.note(factor, |it| &mut it.is_factor));
            }
        }
    }

    pub fn add_cues(&self, at: usize, cues: &mut Cues) {
        let Some(Member { size, is_negative, is_sum, .. }) = self.members[at] else { return };
        let record = &self.records[&size];
        cues.add_if(record.count > 1, Kind::Is, "repeated");
        cues.add_if(record.last > at, Kind::Is, "repeated later");
        let [least, most] = if self.is_of_dates { ["earliest", "latest"] } else { ["smallest", "largest"] };
        cues.add_if(self.ends[0] == Some(size), Kind::Is, least);
        cues.add_if(self.ends[1] == Some(size), Kind::Is, most);
        if self.is_of_dates {
            return;
        }
        cues.add_if(size == 0, Kind::Is, "zero");
        cues.add_if(is_negative, Kind::Is, NEGATIVE);
        cues.add_if(size >= 1_000_000 * ONE, Kind::Is, "a million or more");
        cues.add_if(is_sum, Kind::Is, "a sum");
        cues.add_if(record.is_sum && !record.is_summand, Kind::Is, "a final sum");
        cues.add_if(record.is_summand, Kind::Is, "part of a sum");
        cues.add_if(record.is_product, Kind::Is, "a product");
        cues.add_if(record.is_factor, Kind::Is, "a factor");
    }
}
