//! Claims about many games.

use krida_core::engine::{Draft, Machine};
use krida_render::numbers::counted;
use krida_syntax::diagnostic::{Diagnostic, Result};

use super::Effort;
use super::examiner::Examiner;
use super::finding::{Finding, Verdict};
use super::share::MoveShare;
use super::stage::Stage;
use crate::evidence::{Measure, Statistic};
use crate::interval::Estimate;
use crate::progress::go_on;
use crate::seating::Contender;
use crate::series::{Series, Watcher, stream};
use crate::statistics::Statistics;
use crate::tally::Tally;

/// Unless a claim says how many games it wants, it has as many of these as the budget allows.
const FEWEST_GAMES: u64 = 30;
const MOST_GAMES: u64 = 1000;

pub fn judge(claimed: &Statistic, stage: &Stage, effort: Effort) -> Result<Finding> {
    let game = stage.position.game();
    // No game has this stream.
    let mut first_throws = stream(effort.seed, u64::MAX);
    let series = Series {
        game: game.clone(),
        agents: Vec::from_iter(claimed.agents.iter().copied().map(Contender::Builtin)),
        seed: effort.seed,
    };
    let mut counter = MoveCounter::default();
    if let Measure::Share(question) = &claimed.measure {
        counter.examiner = Some(Examiner::new(question, game.rules()));
    }
    let (mut m, mut tally) = (game.machine(), Tally::default());
    let price = claimed
        .agents
        .iter()
        .map(|agent| agent.price())
        .max()
        .unwrap_or(1);
    while claimed.games.map_or_else(
        || {
            tally.games < FEWEST_GAMES
                || tally.games < MOST_GAMES
                    && counter.positions.saturating_mul(price) < effort.positions
        },
        |games| tally.games < games,
    ) {
        go_on(effort.stop)?;
        let start = stage.any_outcome(&mut first_throws)?;
        let course = series.play(tally.games, Some(&start), &mut m, &mut counter, effort.stop)?;
        tally.record(&m, Some(&course));
    }
    let estimate = match claimed.measure {
        Measure::Metric(metric) => Statistics::new(&series, &tally).metrics[&metric],
        Measure::Share(_) => counter.share.estimate(),
    };
    let Estimate { mean, low, high } = estimate;
    let reason = format!(
        "{mean:.3}, with a 95% interval of {low:.3} to {high:.3}, over {}",
        counted(tally.games as usize, "game")
    );
    Ok(Finding {
        estimate: Some(estimate),
        ..Finding::new(verdict(estimate, claimed), reason).over(counter.positions)
    })
}

fn verdict(estimate: Estimate, claimed: &Statistic) -> Verdict {
    // Bounds are written in single precision, in which 0.1 is not the 0.1 of a mean.
    let (low, high) = (
        f64::from(estimate.low as f32),
        f64::from(estimate.high as f32),
    );
    let (min, max) = (
        claimed.min.unwrap_or(f64::MIN),
        claimed.max.unwrap_or(f64::MAX),
    );
    if min <= low && high <= max {
        Verdict::Supported
    } else if high < min || max < low {
        Verdict::Refuted
    } else {
        Verdict::Open
    }
}

/// Counts positions, and the moves of which a `share`'s condition holds.
#[derive(Default)]
struct MoveCounter<'q> {
    positions: u64,
    examiner: Option<Examiner<'q>>,
    hits: u64,
    moves: u64,
    share: MoveShare,
}

impl Watcher for MoveCounter<'_> {
    fn before_move(&mut self, m: &Machine, chosen: Draft) -> Result<(), Diagnostic> {
        self.positions += 1;
        if let Some(examiner) = self.examiner.as_mut().filter(|_| !chosen.is_pass()) {
            let holds = examiner.ask_of(&m.state, (chosen, &m.actions[chosen.actions()]))?;
            self.hits += u64::from(holds);
            self.moves += 1;
        }
        Ok(())
    }

    fn after_game(&mut self, _: &Machine) {
        let (hits, moves) = (
            std::mem::take(&mut self.hits),
            std::mem::take(&mut self.moves),
        );
        self.share.push(hits, moves);
    }
}
