//! Accepts one of a field's candidates, or names the reason why none can be.

use fieldwright_core::contract::learnt::LEARNT;
use fieldwright_core::{Fact, Field, Reading, Tier, Value};

use super::proposal::Proposal;
use super::standings::{self, agree, is_credible};
use super::{USUAL_THRESHOLD, threshold};
use crate::DocumentRun;
use crate::weighing::{Contender, RULE_HOLDS, confidence, strength, worth};

/// What a decision depends on beside the candidates.
pub(super) struct Terms<'a> {
    pub(super) threshold: u8,
    /// Points that every candidate has before its own.
    pub(super) head_start: i32,
    /// A value that is looked up or computed is no surer than what it came from.
    pub(super) inputs_confidence: u8,
    pub(super) favoured: &'a [Value],
    pub(super) hears_guesses: bool,
}

impl Terms<'_> {
    pub(super) fn of(document_run: DocumentRun, field: &Field) -> Self {
        Self {
            threshold: threshold(document_run.engine, field),
            head_start: 0,
            inputs_confidence: u8::MAX,
            favoured: &[],
            hears_guesses: true,
        }
    }
}

#[derive(Default)]
pub(crate) struct Decision {
    pub(crate) verdict: Verdict,
    /// The readable candidates other than a formula's, the strongest first.
    pub(crate) standings: Vec<Contender>,
    /// The last stage that had a say.
    pub(super) stage: u8,
}

/// The numbers are indexes of proposals.
#[derive(Default)]
pub(crate) enum Verdict {
    #[default]
    Nothing,
    Accepted {
        winner: usize,
        witnesses: Vec<usize>,
        confidence: u8,
    },
    /// It cannot be read, or it dropped out and nothing else is left.
    Faulty(usize),
    Ambiguous(usize),
    Weak {
        leader: usize,
        confidence: u8,
        needed: u8,
    },
    Conflict(usize, usize),
    FormulaDiffers {
        printed: usize,
        formula: usize,
    },
}

impl Decision {
    pub(super) fn reach(proposals: &[Proposal], terms: &Terms) -> Self {
        let Some(last) = proposals.iter().map(|proposal| proposal.by.stage).max() else {
            return Self::default();
        };
        let early = (0..last).map(|stage| Self::at_stage(proposals, terms, stage));
        let mut accepted = early.filter(|decision| decision.winner().is_some());
        accepted.next().unwrap_or_else(|| Self::at_stage(proposals, terms, last))
    }

    pub(crate) fn winner(&self) -> Option<usize> {
        match self.verdict {
            Verdict::Accepted { winner, .. } => Some(winner),
            _ => None,
        }
    }

    pub(super) fn confidence(&self) -> Option<u8> {
        match self.verdict {
            Verdict::Accepted { confidence, .. } => Some(confidence),
            _ => None,
        }
    }

    fn at_stage(proposals: &[Proposal], terms: &Terms, stage: u8) -> Self {
        let in_stage = || proposals.iter().enumerate().filter(|(_, proposal)| proposal.by.stage <= stage);
        let is_ruled = in_stage().any(|(_, proposal)| {
            let by_rule =
                [Fact::KNOWN, Fact::OWN_RULE, Fact::LOOKED_UP].iter().any(|fact| proposal.has(*fact));
            by_rule && !proposal.by.guesses && proposal.fault.is_none()
        });
        let (mut readable, mut formula, mut unreadable, mut dropped) = (Vec::new(), None, None, None);
        // What lessons propose is weighed afterwards, by their tallies and not by points.
        let is_heard = |it: &Proposal| !it.by.guesses || terms.hears_guesses && !is_ruled && !it.has(LEARNT);
        for (at, proposal) in in_stage().filter(|(_, proposal)| is_heard(proposal)) {
            let is_invalid = matches!(proposal.candidate.reading, Reading::Invalid(_));
            let best = match proposal.has(Fact::COMPUTED) {
                true if proposal.fault.is_none() && proposal.value().is_some() => &mut formula,
                true => &mut dropped,
                false if proposal.fault.is_some() => &mut dropped,
                false if is_invalid => &mut unreadable,
                false => {
                    readable.push(at);
                    continue;
                }
            };
            if best.is_none_or(|other: usize| proposals[other].points < proposal.points) {
                *best = Some(at);
            }
        }
        let standings = standings::rank(proposals, &readable, terms);
        let judge = Judge { proposals, standings: &standings, terms };
        let leads = |at: &usize| {
            // A model's judgement reads the very words that could not be read. What a rule pinned down must
            // be readable itself, unless it is a schedule's phrase.
            standings.first().is_none_or(|leader| {
                let (best, text) = (&proposals[leader.members[0]], &proposals[*at]);
                let is_phrase =
                    !text.has(Fact::OWN_RULE) || matches!(best.value(), Some(Value::Recurrence(_)));
                leader.points < text.points + terms.head_start && !(is_phrase && best.has(Fact::MODEL_JUDGED))
            })
        };
        let verdict = match (formula, unreadable.filter(leads), standings.first()) {
            (Some(formula), ..) => judge.against_formula(formula),
            (None, Some(unreadable), _) => Verdict::Faulty(unreadable),
            (None, None, Some(leader)) => judge.leader(leader),
            (None, None, None) => dropped.map_or(Verdict::Nothing, Verdict::Faulty),
        };
        Self { verdict, standings, stage }
    }
}

struct Judge<'a> {
    proposals: &'a [Proposal],
    standings: &'a [Contender],
    terms: &'a Terms<'a>,
}

impl Judge<'_> {
    fn fits(&self, contender: &Contender, proposal: usize) -> bool {
        let stated = self.proposals[proposal].values();
        self.proposals[contender.members[0]].values().iter().any(|a| stated.iter().any(|b| agree(a, b)))
    }

    fn leader(&self, leader: &Contender) -> Verdict {
        let (winner, needed) = (leader.members[0], self.terms.threshold);
        if self.proposals[winner].value().is_none() {
            return Verdict::Ambiguous(winner);
        }
        let at_best =
            |rival: &Contender| rival.points + self.proposals[rival.members[0]].legibility.lost_points;
        let rivals = self.standings[1..].iter().filter(|other| !self.fits(other, winner));
        let rival = rivals.rev().max_by_key(|rival| at_best(rival));
        let is_looked_up = self.proposals[winner].by.tier == Tier::StructuredLookup;
        let cap = if is_looked_up { self.terms.inputs_confidence } else { u8::MAX };
        // A smudged leader stays the leader, so that no lesser value takes its place. One clear print of it will do.
        let clearest = leader.members.iter().map(|at| self.proposals[*at].legibility.most_confidence).max();
        let cap = cap.min(clearest.unwrap_or(cap));
        let own = strength(leader.points).min(cap);
        let confidence = confidence(leader.points, rival.map(at_best)).min(cap);
        match rival {
            _ if own < needed => Verdict::Weak { leader: winner, confidence: own, needed },
            // However little confidence the caller asks for, a tie is never tossed for.
            Some(rival) if confidence < needed || rival.points == leader.points => {
                Verdict::Conflict(winner, rival.members[0])
            }
            _ => Verdict::Accepted { winner, witnesses: leader.members[1..].to_vec(), confidence },
        }
    }

    /// A formula fills an absent value, confirms a printed one, and conflicts with one that differs.
    fn against_formula(&self, formula: usize) -> Verdict {
        let needed = self.terms.threshold;
        let stands_alone = |contender: &&Contender| strength(contender.points) >= needed.min(USUAL_THRESHOLD);
        let ally = self.standings.iter().find(|other| is_credible(other.points) && self.fits(other, formula));
        let rival = self.standings.iter().filter(stands_alone).find(|other| !self.fits(other, formula));
        let computed = strength(self.proposals[formula].points).min(self.terms.inputs_confidence);
        let printed =
            ally.map_or(0, |ally| confidence(ally.points + worth(RULE_HOLDS), rival.map(|it| it.points)));
        let confidence = if rival.is_some() { printed } else { printed.max(computed) };
        match rival {
            Some(rival) if printed < needed.max(USUAL_THRESHOLD) => {
                Verdict::FormulaDiffers { printed: rival.members[0], formula }
            }
            _ if confidence < needed => Verdict::Weak { leader: formula, confidence, needed },
            _ => {
                let mut witnesses = ally.map(|ally| ally.members.clone()).unwrap_or_default();
                let is_printed = ally
                    .filter(stands_alone)
                    .is_some_and(|it| self.proposals[it.members[0]].value().is_some());
                witnesses.insert(usize::from(is_printed), formula);
                Verdict::Accepted { winner: witnesses.remove(0), witnesses, confidence }
            }
        }
    }
}
