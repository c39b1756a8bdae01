//! Tests one candidate, the cheapest tests first.
//!
//! Most fall at a glance, for which the rules are not compiled. The rest are loaded again.

use std::collections::BTreeMap;

use krida_game::Loader;
use krida_syntax::diagnostic::Error;
use krida_syntax::expand::Testimony;

use super::concept::Expectation;
use super::host::Host;
use super::names;
use super::play::{Extent, Sample};
use super::results::Hurdle;
use super::term::Term;
use crate::cost;
use crate::evidence::{Case, Hearing};
use crate::verify::{ClaimVerdict, Effort, Replays, Verdict};

/// What errors call a candidate's text.
const NAME: &str = "candidate";

/// What each search of a claim may examine. `verify` goes further.
pub const CLAIM_BUDGET: u64 = 5_000;

/// How much of each recorded game a glance follows.
const GLANCE: usize = 8;

/// Once a claim has failed, others are tried only until so many recorded moves have been followed.
const MOVES_AFTER_FAILURE: u64 = 100;

const PROBE: Extent = Extent {
    games: 1,
    longest: 12,
    work: u64::MAX,
    slowest: 20_000,
};
const SAMPLE: Extent = Extent {
    games: 24,
    longest: 1_000,
    work: 100_000,
    slowest: 400,
};

/// What every candidate has to meet.
pub struct Trial<'a> {
    pub loader: Loader,
    pub expectations: &'a [Expectation],
    pub seed: u64,
}

#[derive(Default)]
pub struct Report {
    /// About how many microseconds it took.
    pub work: u64,
    /// The more, the nearer it came.
    pub nearness: f64,
    /// What stopped it, apart from claims.
    pub hurdles: Vec<(Hurdle, String)>,
    pub error: Option<String>,
    /// Those that were judged, by index.
    pub claims: BTreeMap<usize, ClaimVerdict>,
    /// In eighths of a bit: see [`Replays`].
    pub surprise: u64,
    pub sample: Sample,
}

impl Report {
    /// A claim that names what a candidate lacks is as much against it as one that is refuted.
    pub fn failed_claims(&self) -> impl Iterator<Item = (usize, &ClaimVerdict)> {
        let claims = self.claims.iter().map(|(&index, claim)| (index, claim));
        claims.filter(|(_, it)| matches!(it.verdict, Verdict::Refuted | Verdict::Inapplicable))
    }

    pub fn has_survived(&self) -> bool {
        self.hurdles.is_empty() && self.failed_claims().next().is_none()
    }

    /// Whatever a source vouches for may be a poor game. But most claims hold of one that is over
    /// at once, so that takes a recorded game.
    fn is_hopeless(&self) -> bool {
        let play = &self.sample.play;
        let is_never_won = play.wins.iter().all(|&wins| wins == 0);
        play.is_over_at_once() && self.surprise == 0
            || is_never_won && !self.claims.values().any(|it| it.verdict.holds())
    }

    fn stop(&mut self, hurdle: Hurdle, name: impl ToString) {
        self.hurdles.push((hurdle, name.to_string()));
    }
}

impl Trial<'_> {
    pub fn hold(&self, game: &Term, host: &Host) -> Report {
        let mut report = Report::default();
        if let Err(error) = self.examine(game, host, &mut report) {
            let cause = error.first();
            report.work += cost::of_failure(cause);
            match cause.location().filter(|it| it.file != NAME) {
                Some(place) => report.stop(
                    Hurdle::Load,
                    format!("the evidence is at fault, at {place}: {cause}"),
                ),
                None => {
                    report.error = Some(cause.message().to_owned());
                    match report.nearness > 0.0 {
                        true => report.stop(Hurdle::Play, "its rules fail in play"),
                        false => report.stop(Hurdle::Load, "it does not load"),
                    }
                }
            }
        }
        report
    }

    fn examine(&self, game: &Term, host: &Host, report: &mut Report) -> Result<(), Error> {
        let text = game.to_string();
        let testimony = Testimony {
            blocks: host.evidence.clone(),
            ..Testimony::default()
        };
        let case = Case::with(self.loader.read(NAME, &text)?, testimony);
        report.work += 500 + text.len() as u64 / 2;
        let hearing = case.hear(&self.loader.clone().plain())?;
        let equipment = &hearing.game.rules().equipment;
        let [sites, pieces] = [equipment.capacity, equipment.pieces().len()].map(|it| it as u64);
        report.work += 10 * sites + 20 * hearing.claims.len() as u64;
        report.nearness += 1.0;

        for expectation in self.expectations {
            let miss = expectation.miss(game, Some(&hearing.game)).unwrap_or(0);
            report.nearness += if miss == 0 {
                1.0
            } else {
                0.5 / (1 + miss) as f64
            };
            if miss > 0 {
                report.stop(Hurdle::Concept, expectation);
            }
        }
        self.hear(&hearing, GLANCE, 0, 20 + text.len() as u64 / 50, report)?;
        if report.failed_claims().next().is_some()
            || !self.play(&hearing, PROBE, report)
            || !report.has_survived()
        {
            return Ok(());
        }

        report.work += 2 * text.len() as u64 + sites * (30 + 5 * pieces);
        let hearing = case.hear(&self.loader)?;
        let per_position = report.sample.cost_of_a_position() / 4;
        self.hear(
            &hearing,
            usize::MAX,
            CLAIM_BUDGET,
            15 + per_position,
            report,
        )?;
        if report.has_survived() && self.play(&hearing, SAMPLE, report) {
            report.sample.play.unused = names::unused(game).map(String::from);
            match report.sample.play.doubt() {
                Some(doubt) if report.is_hopeless() => report.stop(Hurdle::Play, doubt),
                Some(_) => report.nearness += 1.0,
                None => report.nearness += 2.0,
            }
        }
        Ok(())
    }

    /// Follows so much of each recorded game, and then lets each search examine so many positions.
    fn hear(
        &self,
        hearing: &Hearing,
        longest: usize,
        positions: u64,
        cost: u64,
        report: &mut Report,
    ) -> Result<(), Error> {
        let (claims, mut replays) = (&hearing.claims, Replays::new(&hearing.game, longest)?);
        let mut order = Vec::from_iter(0..claims.len());
        order.sort_by_key(|&index| Replays::length(&claims[index]));
        report.claims.clear();
        for positions in [0, positions] {
            let effort = Effort {
                positions,
                memory: 1 << 26,
                seed: self.seed,
                stop: &|| false,
            };
            for &index in &order {
                let has_failed = report.failed_claims().next().is_some();
                if has_failed && replays.moves > MOVES_AFTER_FAILURE {
                    break;
                }
                if report
                    .claims
                    .get(&index)
                    .is_none_or(|it| positions > 0 && it.verdict == Verdict::Open)
                {
                    let finding = replays.judge(&claims[index], effort)?;
                    // A search that ends early spends the rest on shortening its example.
                    let searched = if finding.positions > 0 { positions } else { 0 };
                    report.work += cost + searched * cost / 8;
                    report
                        .claims
                        .insert(index, ClaimVerdict::of(&claims[index], finding));
                }
            }
            if report.failed_claims().next().is_some() {
                break;
            }
        }
        report.work += replays.moves * cost + replays.work;
        report.surprise = replays.surprise;
        let met = report.claims.len() - report.failed_claims().count();
        // Going further in a recorded game counts for less than one more claim.
        let further = replays.moves as f64 / (replays.moves + 100) as f64;
        report.nearness += (met as f64 + further) / claims.len().max(1) as f64;
        Ok(())
    }

    fn play(&self, hearing: &Hearing, extent: Extent, report: &mut Report) -> bool {
        report.sample = Sample::of(&hearing.game, extent, self.seed);
        report.work += report.sample.work;
        // With dice, a short game may be all passes.
        let may_wait =
            extent.games == 1 && hearing.game.has_chance() && report.sample.play.unfinished > 0;
        let flaw = report
            .sample
            .flaw
            .filter(|&it| !may_wait || it != Sample::NO_MOVE);
        match flaw {
            Some(flaw) => report.stop(Hurdle::Play, flaw),
            None => report.nearness += 1.0,
        }
        flaw.is_none()
    }
}
