//! The moves that are to be chosen among, and the passes that rank them.

use krida_core::engine::{Machine, MoveList, Random};
use krida_syntax::diagnostic::Diagnostic;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::Minimax;
use super::judge::Judge;
use super::pursuit::Trail;
use super::searcher::{Doubt, Halt, Node, Searcher};
use super::value::{self, Value, Window};
use crate::advice::Rating;

/// The seed may favour a move by this much of an evaluation's sum. Without it, a search with a count
/// would play one game over and over, and a simulation would pass that game off as many.
const WHIM: f32 = 0.08;

/// What a move loses for each time that its position has come before, in swings.
const TEDIUM: f32 = 0.3;

#[derive(Clone)]
pub struct Root<'a> {
    moves: &'a MoveList,
    /// The best so far come first.
    ranking: Vec<Ranked>,
    wanted: usize,
}

#[derive(Clone, Copy)]
struct Ranked {
    index: usize,
    /// What is added to a guess at it.
    favour: Value,
    value: Value,
}

impl Ranked {
    fn favoured(self) -> Value {
        match value::is_result(self.value) {
            true => self.value,
            false => self.value + self.favour,
        }
    }

    /// The value that it has to exceed to come before another.
    fn bar(self, other: Self) -> Value {
        match value::is_result(other.value) {
            true => other.value,
            false => other.favoured() - self.favour,
        }
    }
}

impl<'a> Root<'a> {
    pub fn new(
        search: &Minimax,
        m: &mut Machine,
        moves: &'a MoveList,
        judge: &Judge,
        trail: &Trail,
        random: &mut Random,
    ) -> Self {
        let has_whims = !search.limit.is_timed() && !m.rules.has_chance();
        // One who is behind is glad to go round in circles.
        let is_pressing = judge.standing(m) > -judge.swings(1.0);
        let ranked = |(index, listed)| {
            let whim = if has_whims { random.random() } else { 0.0 };
            let repeats = if is_pressing {
                trail.repeats(m, listed)
            } else {
                0
            };
            Ranked {
                index,
                favour: value::of_sum(WHIM * whim) - judge.swings(TEDIUM * repeats as f32),
                value: 0,
            }
        };
        let mut ranking = Vec::from_iter(moves.iter().enumerate().map(ranked));
        // The first of several equal moves is kept, so the seed decides among them.
        ranking.shuffle(random);
        Self {
            moves,
            ranking,
            wanted: search.wanted.clamp(1, moves.len()),
        }
    }

    /// Each pass shows the next which moves to try first, and leaves an answer for when time is up.
    pub fn deepen(
        &mut self,
        searcher: &mut Searcher,
        m: &mut Machine,
        horizons: impl Iterator<Item = u32>,
    ) -> Result<(), Diagnostic> {
        for horizon in horizons {
            (searcher.horizon, searcher.guesses) = (horizon, 0);
            match self.pass(searcher, m) {
                Ok(()) if searcher.guesses == 0 || self.is_decided(horizon) => break,
                Ok(()) => {}
                Err(Halt::Late) => break,
                Err(Halt::Failed(failure)) => return Err(failure),
            }
        }
        Ok(())
    }

    fn pass(&mut self, searcher: &mut Searcher, m: &mut Machine) -> Result<(), Halt> {
        let node = Node {
            depth: searcher.horizon as i32,
            distance: 0,
        };
        // The first pass is cheap enough to find the value of every move.
        let wanted = match searcher.horizon {
            1 if searcher.is_selective => self.ranking.len(),
            _ => self.wanted,
        };
        let standing = searcher.judge.standing(m);
        for place in 0..self.ranking.len() {
            let mut ranked = self.ranking[place];
            let (mut window, mut doubt) = (Window::OPEN, None);
            if place >= wanted {
                window.alpha = ranked.bar(self.ranking[wanted - 1]);
                let reduction = searcher.reduction(place, true, node, window);
                doubt = Some(Doubt {
                    reduction,
                    standing,
                });
            }
            let listed = self.moves.get(ranked.index);
            ranked.value = searcher.try_move(m, listed, node.next(1), window, doubt)?;
            if ranked.value > window.alpha {
                let better = &self.ranking[..place.min(wanted)];
                let rank = better.partition_point(|it| it.favoured() >= ranked.favoured());
                self.ranking[place] = ranked;
                self.ranking[rank..=place].rotate_right(1);
            }
        }
        Ok(())
    }

    /// Whether every move that is wanted wins or loses within the horizon.
    fn is_decided(&self, horizon: u32) -> bool {
        let is_near = |it: &Ranked| value::moves_to_end(it.value).is_some_and(|it| it <= horizon);
        self.ranking[..self.wanted].iter().all(is_near)
    }

    pub fn ratings(&self, searcher: &mut Searcher, m: &mut Machine) -> Vec<Rating> {
        let (has_chance, is_exact) = (m.rules.has_chance(), searcher.guesses == 0);
        let rating = |ranked: &Ranked| {
            let (index, merit) = (ranked.index, value::merit(ranked.favoured(), has_chance));
            let mut rating = Rating::guessed(index, merit);
            if value::is_result(ranked.value) || is_exact {
                rating.merit = Some(value::merit(ranked.value, has_chance));
            }
            if !has_chance {
                rating.replies = searcher.replies(m, self.moves.get(index), ranked.value);
            }
            rating
        };
        self.ranking[..self.wanted].iter().map(rating).collect()
    }
}
