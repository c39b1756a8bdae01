//! Plays many games between agents, in parallel and yet repeatably.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use krida_agents::{Agent, Choice, Memory, Stop, Strategy};
use krida_core::engine::{
    Captures, Chance, Draft, Machine, MoveList, Past, Piece, Prelude, Random, SiteSet,
};
use krida_game::{Game, Position};
use krida_syntax::diagnostic::{Diagnostic, Error, Result};
use rand::{Rng, SeedableRng};

use super::tally::{Course, Tally};
use crate::progress::{Meter, go_on};
use crate::seating::Contender;

/// A report after every playout would slow the shortest games.
const MOVES_BETWEEN_REPORTS: u64 = 1000;

/// An endless series of games. Each depends only on its index, so any part can be played alone.
pub struct Series {
    pub game: Game,
    /// One for each player.
    pub agents: Vec<Contender>,
    pub seed: u64,
}

/// Follows the games of one thread, to count what a [`Tally`] does not.
pub trait Watcher: Send {
    /// The move's actions are in the machine's buffer.
    fn before_move(&mut self, _m: &Machine, _chosen: Draft) -> Result<(), Diagnostic> {
        Ok(())
    }

    fn after_game(&mut self, _m: &Machine) {}
}

impl Watcher for () {}

/// The generator for one of the many games, or threads, that share a seed.
pub fn stream(seed: u64, index: u64) -> Random {
    // Scrambled first, or else neighbouring seeds would have nearly all their games in common.
    let first = Random::seed_from_u64(seed).next_u64();
    Random::seed_from_u64(first.wrapping_add(index))
}

impl Series {
    /// Plays the games with these indices on every thread of rayon's current pool, with a watcher
    /// for each. If some fail, the error is that of the lowest index. Once the meter says stop, no
    /// more are begun.
    ///
    /// Those from the index `examined` on are only played out, so all the agents have to be random.
    pub fn run<W: Watcher>(
        &self,
        games: Range<u64>,
        examined: u64,
        new_watcher: impl Fn() -> W + Sync,
        meter: &Meter,
    ) -> Result<(Tally, Vec<W>)> {
        let (next, stop) = (AtomicU64::new(games.start), &|| meter.is_abandoned());
        let shares = rayon::broadcast(|_| {
            let (mut m, mut tally) = (self.game.machine(), Tally::default());
            let (mut watcher, mut unreported, mut moves) = (new_watcher(), 0, 0);
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && index < games.end
            {
                let course = match index < examined {
                    true => (self.play(index, None, &mut m, &mut watcher, stop)).map(Some),
                    false => self.play_out(index, &mut m).map(|()| None),
                };
                match course {
                    Ok(course) => tally.record(&m, course.as_ref()),
                    Err(failure) => {
                        // Games are dealt in order, so all the earlier ones will still be finished.
                        next.store(games.end, Ordering::Relaxed);
                        return Err((index, failure));
                    }
                }
                (unreported, moves) = (unreported + 1, moves + u64::from(m.state.turn.all_moves()));
                if index < examined || moves >= MOVES_BETWEEN_REPORTS {
                    if meter.add(unreported).is_break() || stop() {
                        next.store(games.end, Ordering::Relaxed);
                    }
                    (unreported, moves) = (0, 0);
                }
            }
            if unreported > 0 {
                _ = meter.add(unreported);
            }
            Ok((tally, watcher))
        });
        go_on(stop)?;
        let failures = shares.iter().filter_map(|share| share.as_ref().err());
        if let Some((index, failure)) = failures.min_by_key(|(index, _)| index) {
            let place = format!("this was game {} of seed {}", index + 1, self.seed);
            return Err(failure.clone().with_more_help(place).into());
        }
        let (tallies, watchers): (Vec<_>, _) = shares.into_iter().flatten().unzip();
        let tally = tallies.into_iter().fold(Tally::default(), Tally::merge);
        Ok((tally, watchers))
    }

    fn play_out(&self, index: u64, m: &mut Machine) -> Result<(), Diagnostic> {
        let mut random = stream(self.seed, index);
        m.reseed(&mut random);
        m.restart();
        m.draws_distinct = true;
        m.play_out(&mut random)
    }

    /// Plays one game from where `m` is, and leaves it at the end.
    pub fn play(
        &self,
        index: u64,
        start: Option<&Position>,
        m: &mut Machine,
        watcher: &mut impl Watcher,
        stop: Stop,
    ) -> Result<Course, Diagnostic> {
        let mut random = stream(self.seed, index);
        m.reseed(&mut random);
        match start {
            Some(start) => m.state.clone_from(start.state()),
            None => m.restart(),
        }
        let (mut course, mut moves) = (Course::default(), MoveList::default());
        let mut seats = Vec::from_iter(self.agents.iter().map(SeatedAgent::new));
        let board = &m.equipment().on_board;
        let (mut never_used, mut captures) = (board.clone(), Captures::default());
        keep_vacant(&mut never_used, m);
        m.list(&mut moves)?;
        let is_anyone_thinking = !self.agents.iter().all(Contender::is_random);
        let mut past = match start {
            _ if !is_anyone_thinking => None,
            Some(start) => start.past().cloned(),
            None => (m.rules.has_secrets).then(|| Past::begin(Prelude::Start, m)),
        };
        let mut shown = self
            .position_for_own_agents(start, m)
            .map_err(Error::into_first)?;
        while !m.state.is_over() {
            course.legal_moves += moves.len() as u64;
            course.widest_choice = course.widest_choice.max(moves.len() as u64);
            let seat = &mut seats[m.state.seat_to_move().index() - 1];
            let choice = Choice {
                game: &self.game,
                state: &m.state,
                moves: &moves,
                past: past.as_ref(),
            };
            let best = seat.decide(choice, shown.as_mut(), &mut random, stop)?;
            go_on(stop)?;
            let repeat = past.is_some().then(|| moves.repeat_of(best));
            let chosen = m.take_up(moves.get(best));
            watcher.before_move(m, chosen)?;
            course.captures += captures.play(m, chosen)?.len() as u64;
            keep_vacant(&mut never_used, m);
            m.list(&mut moves)?;
            let made = repeat.map(|repeat| (chosen, repeat));
            past = past.map(|past| past.then(&captures.before, made, m));
            if let Some(shown) = &mut shown {
                shown
                    .follow(best, m.chance.throw())
                    .map_err(Error::into_first)?;
            }
        }
        watcher.after_game(m);
        course.sites_used = board.len() - never_used.len();
        Ok(course)
    }

    /// Users' agents are shown a position that is kept in step with the machine, so that it has its
    /// history, and yet knows nothing of the throws to come.
    fn position_for_own_agents(
        &self,
        start: Option<&Position>,
        m: &Machine,
    ) -> Result<Option<Position>> {
        if !self.agents.iter().any(|it| matches!(it, Contender::Own(_))) {
            return Ok(None);
        }
        let anew = || (self.game).start_with(Chance::default().giving(m.chance.throw()));
        start.cloned().map_or_else(anew, Ok).map(Some)
    }
}

/// An agent, for the length of one game.
enum SeatedAgent {
    Builtin(Strategy, Box<Memory>),
    Own(Box<dyn Agent>),
}

impl SeatedAgent {
    fn new(contender: &Contender) -> Self {
        match contender {
            Contender::Builtin(strategy) => Self::Builtin(*strategy, Box::default()),
            Contender::Own(make) => Self::Own(make()),
        }
    }

    /// The index of its move.
    fn decide(
        &mut self,
        choice: Choice,
        shown: Option<&mut Position>,
        random: &mut Random,
        stop: Stop,
    ) -> Result<usize, Diagnostic> {
        let (agent, position) = match (self, shown) {
            (Self::Builtin(strategy, memory), _) => {
                return strategy.decide(choice, memory, random, stop);
            }
            (Self::Own(agent), Some(position)) => (agent, position),
            (Self::Own(_), None) => return Err(Diagnostic::error("no-move", "it has no position")),
        };
        position.reseed(random.next_u64());
        let mut rng = krida_game::Rng(Random::from_rng(random));
        let chosen = agent
            .choose(position, &mut rng, stop)
            .map_err(Error::into_first);
        (chosen.and_then(|chosen| position.index_of(&chosen)))
            .map_err(|it| it.with_more_help(format!("`{}` was to move", agent.name())))
    }
}

/// Leaves the sites that no piece stands on or covers.
fn keep_vacant(sites: &mut SiteSet, m: &mut Machine) {
    match m.equipment().has_large_pieces() {
        true => sites.keep(&m.uncovered()),
        false => sites.keep(&m.state.sites_with(Piece::NONE)),
    }
}
