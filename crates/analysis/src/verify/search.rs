//! Claims about every position or move that can arise: breadth-first, and then by random play.

use krida_core::bind::Uses;
use krida_core::engine::{Machine, MoveList};
use krida_game::Position;
use krida_render::numbers::{counted, grouped};
use krida_syntax::diagnostic::{Diagnostic, Result};
use rand::RngExt;

use super::Effort;
use super::circuits::Circuits;
use super::examiner::{Examiner, Hit};
use super::finding::{Finding, Verdict};
use super::retrial::{Retrial, Wish};
use super::stage::Stage;
use crate::evidence::{Quantifier, Question, Subject};
use crate::explore::Explorer;
use crate::line::Path;
use crate::progress::go_on;
use crate::series::stream;
use crate::shorten::shortest;
use crate::store::Budget;

/// The breadth-first part may store one position for this many of the budget.
const BUDGET_PER_STORED: u64 = 10;

/// The length of the shortest random games. Every second is twice as long, every fourth four times,
/// and so on, so that neither early nor late positions take the whole budget.
const SHORTEST_WALK: u64 = 100;

/// In a random game, about this many moves are examined for each one played. So positions with very
/// many moves, as in a placement phase, are mostly passed through, and do not take the whole budget.
const MOVES_PER_PLY: u32 = 32;

pub struct Search<'a> {
    quantifier: Quantifier,
    question: &'a Question,
    stage: &'a Stage,
    effort: Effort<'a>,
    examiner: Examiner<'a>,
}

/// How the breadth-first part ended.
enum Sweep {
    Example(Path),
    SawAll { positions: usize },
    RanOut,
}

impl<'a> Search<'a> {
    pub fn new(
        quantifier: Quantifier,
        question: &'a Question,
        stage: &'a Stage,
        effort: Effort<'a>,
    ) -> Self {
        Self {
            quantifier,
            question,
            stage,
            effort,
            examiner: Examiner::new(question, stage.position.game().rules()),
        }
    }

    pub fn run(mut self) -> Result<Finding> {
        let noun = match self.question.subject {
            Subject::Position => "position",
            Subject::Move => "move",
        };
        let (if_found, if_absent, if_unseen, exhibit) = match self.quantifier {
            Quantifier::Every => (
                Verdict::Refuted,
                Verdict::Proved,
                Verdict::Supported,
                "counterexample",
            ),
            Quantifier::Some => (Verdict::Proved, Verdict::Refuted, Verdict::Open, "example"),
        };
        let finding = match self.sweep()? {
            Sweep::Example(path) => Finding::new(if_found, format!("a shortest {exhibit}"))
                .with_exhibit(self.stage.clone().along(&path)?),
            Sweep::SawAll { positions } => {
                let all = counted(positions, "position");
                let reason = format!("no {exhibit} in the whole game, which has {all}");
                return Ok(Finding::new(if_absent, reason).over(positions as u64));
            }
            Sweep::RanOut => match self.sample()? {
                Ok(path) => Finding::new(if_found, format!("random play found this {exhibit}"))
                    .with_exhibit(self.stage.clone().along(&path)?),
                Err(games) => Finding::new(
                    if_unseen,
                    format!(
                        "no {exhibit} in a sample of {} {noun}s: the nearest, and those of {}",
                        grouped(self.examiner.examined),
                        counted(games, "random game"),
                    ),
                ),
            },
        };
        Ok(finding.over(self.examiner.examined))
    }

    fn explorer(&self) -> Result<Explorer<'a>> {
        let position = &self.stage.position;
        let stored = self.effort.positions.div_ceil(BUDGET_PER_STORED);
        let budget = Budget {
            positions: stored.try_into().unwrap_or(usize::MAX),
            memory: self.effort.memory,
        };
        let profile = self.question.condition.profile();
        let mut explorer =
            Explorer::new(position.game().rules(), position.state(), profile, budget);
        if !self.stage.is_settled() {
            explorer.add_outcomes(position)?;
        }
        Ok(explorer)
    }

    fn sweep(&mut self) -> Result<Sweep> {
        let mut explorer = self.explorer()?;
        // A condition may try moves that the game does not have, and get back by those.
        let stays_in_game = !self.question.condition.uses().contains(Uses::TRIES_MOVES);
        if explorer.machine.trails().next().is_some()
            && stays_in_game
            && let Some(circuits) = Circuits::of(self.explorer()?)?
        {
            explorer = explorer.tidying(move |m| circuits.prune(m));
        }
        while let Some(node) = explorer.advance()? {
            go_on(self.effort.stop)?;
            let state = &explorer.machine.state;
            if let Some(hit) = self.examiner.find(self.wanted(), state, &explorer.moves)? {
                return Ok(Sweep::Example(ending_in(hit, explorer.path(node)?)));
            }
            explorer.expand(|_| ())?;
            if explorer.shortfall().is_some() || self.examiner.has_skipped {
                return Ok(Sweep::RanOut);
            }
        }
        Ok(Sweep::SawAll {
            positions: explorer.store.len(),
        })
    }

    /// The way to what is wanted, or else how many games were played without finding it.
    fn sample(&mut self) -> Result<Result<Path, usize>> {
        let (mut m, mut moves, mut walk) =
            (self.stage.machine(), MoveList::default(), Path::default());
        let (mut games, mut plies) = (0_u64, 0);
        while self.examiner.examined.max(plies) < self.effort.positions {
            go_on(self.effort.stop)?;
            games += 1;
            let mut random = stream(self.effort.seed, games);
            let start = self.stage.any_outcome(&mut random)?;
            m.state.clone_from(start.state());
            m.reseed(&mut random);
            walk.steps.clear();
            for _ in 0..SHORTEST_WALK << games.trailing_zeros() {
                if m.state.is_over() || self.examiner.examined.max(plies) >= self.effort.positions {
                    break;
                }
                let draft = m.draw(&mut random);
                let wish = Wish::new(m.state.turn.mover, (draft, &m.actions[draft.actions()]));
                m.play(draft)?;
                if m.rules.has_chance() {
                    m.list(&mut moves)?;
                }
                walk.steps.push((wish, m.chance.throw()));
                plies += 1;
                let is_due = random.random_range(0..=moves.len() as u32) < MOVES_PER_PLY;
                if is_due && self.look(&mut m, &mut moves)?.is_some() {
                    return Ok(Ok(self.shortened(&start, walk)?));
                }
            }
        }
        Ok(Err(games as usize))
    }

    fn shortened(&mut self, start: &Position, walk: Path<Wish>) -> Result<Path, Diagnostic> {
        let (examined, wanted, lengths) =
            (self.examiner.examined, self.wanted(), 0..=walk.steps.len());
        let m = Machine::without_limits(start.game().rules(), start.state().clone());
        let mut retrial = Retrial::new(&mut self.examiner, wanted, m, self.effort.positions);
        let best = shortest(
            &mut retrial,
            walk,
            lengths,
            &mut stream(self.effort.seed, 0),
        )?;
        let lost = || Diagnostic::error("no-move", "the rules no longer yield the same moves");
        let path = best.map(|best| ending_in(best.found, best.path));
        self.examiner.examined = examined;
        Ok(Path {
            start: Some(start.chance().throw()),
            ..path.ok_or_else(lost)?
        })
    }

    fn look(&mut self, m: &mut Machine, moves: &mut MoveList) -> Result<Option<Hit>, Diagnostic> {
        if self.question.subject == Subject::Move {
            m.list(moves)?;
        }
        self.examiner.find(self.wanted(), &m.state, moves)
    }

    /// The answer that would settle the claim.
    fn wanted(&self) -> bool {
        self.quantifier == Quantifier::Some
    }
}

fn ending_in(hit: Hit, mut path: Path) -> Path {
    if let Hit::Move(index, throw) = hit {
        path.steps.push((index, throw));
    }
    path
}
