//! Minimax with alpha-beta pruning. It is paranoid: it expects all the others to play against it.
//! Where chance decides, it takes the mean over the throws.

use std::sync::atomic::{AtomicBool, Ordering};

use rand::seq::SliceRandom;

use super::estimate;
use crate::diagnostic::Diagnostic;
use crate::engine::{Action, Draft, Machine, MoveList, Player, Random, State};

/// A known result counts this many times a guess, less one for each move that it is away.
const CERTAINTY: f64 = 1e6;

/// How many throws are searched after the first move, and after each later one. If there are more
/// ways than that, so many are drawn.
const THROWS: [usize; 2] = [36, 6];

/// The index among `moves` of the best one, looking `depth` moves ahead.
pub fn search(
    m: &mut Machine,
    moves: &MoveList,
    depth: u32,
    random: &mut Random,
    interrupted: &AtomicBool,
) -> Result<usize, Diagnostic> {
    // The first of several equal moves is kept, so the seed decides among them.
    let mut order: Vec<_> = (0..moves.len()).collect();
    order.shuffle(random);
    // Deepening by steps means that there is always an answer to give when interrupted.
    for horizon in 1..=depth {
        let mut search = Search {
            player: m.state.seat_to_move(),
            horizon,
            has_guessed: false,
            interrupted,
        };
        match search.bring_best_forward(m, moves, &mut order) {
            Ok(value) if value >= known(1.0, horizon, m) || !search.has_guessed => break,
            Ok(_) => {}
            Err(Halt::Interrupted) => break,
            Err(Halt::Failed(failure)) => return Err(failure),
        }
    }
    Ok(order[0])
}

/// The value of finishing with `merit` after `distance` moves. Wins are best soon, and losses late.
/// Among throws a result is worth only a little more than the best guess, or a faint hope would outweigh all else.
fn known(merit: f64, distance: u32, m: &Machine) -> f64 {
    let scale = if m.rules.has_chance() { CERTAINTY } else { 1.0 };
    (merit - 0.5) * (CERTAINTY - f64::from(distance)) / scale
}

/// One search to a fixed depth. All values are those of `player`, and an even game has 0.
struct Search<'a> {
    player: Player,
    horizon: u32,
    /// Whether any line was cut short, so that a deeper search could tell more.
    has_guessed: bool,
    interrupted: &'a AtomicBool,
}

enum Halt {
    Interrupted,
    Failed(Diagnostic),
}

impl From<Diagnostic> for Halt {
    fn from(failure: Diagnostic) -> Self {
        Self::Failed(failure)
    }
}

impl Search<'_> {
    /// Keeps the best move so far at the front of `order`, and returns its value.
    fn bring_best_forward(
        &mut self,
        m: &mut Machine,
        moves: &MoveList,
        order: &mut [usize],
    ) -> Result<f64, Halt> {
        let mut best = f64::NEG_INFINITY;
        for place in 0..order.len() {
            let value = self.after(m, moves.get(order[place]), 1, best, f64::INFINITY)?;
            if value > best {
                best = value;
                order[..=place].rotate_right(1);
            }
        }
        Ok(best)
    }

    /// The value of the position that a move leads to, or the mean of those that it may.
    fn after(
        &mut self,
        m: &mut Machine,
        listed: (Draft, &[Action]),
        distance: u32,
        alpha: f64,
        beta: f64,
    ) -> Result<f64, Halt> {
        if !m.rules.has_chance() {
            return m.look_ahead(|m| {
                m.play_listed(listed)?;
                self.value(m, distance, alpha, beta)
            });
        }
        let outcomes = self.outcomes(m, listed, distance)?;
        let (alpha, beta) = match outcomes.len() {
            1 => (alpha, beta),
            _ => (f64::NEG_INFINITY, f64::INFINITY),
        };
        let value = |(state, weight): (State, f64)| {
            m.suppose(|m| {
                m.state = state;
                Ok(weight * self.value(m, distance, alpha, beta)?)
            })
        };
        outcomes.into_iter().map(value).sum()
    }

    /// The states that may follow a move, each with its weight.
    fn outcomes(
        &self,
        m: &mut Machine,
        listed: (Draft, &[Action]),
        distance: u32,
    ) -> Result<Vec<(State, f64)>, Diagnostic> {
        let (most, mut outcomes) = (THROWS[usize::from(distance > 1)], Vec::new());
        let step = |m: &mut Machine| {
            m.play_listed(listed)?;
            if distance < self.horizon {
                m.list(&mut MoveList::default())?;
            }
            Ok::<_, Diagnostic>(m.state.clone())
        };
        let is_whole = m.each_way(most, |m| {
            outcomes.push((step(m)?, m.chance.probability(m.rules)));
            Ok(())
        })?;
        if is_whole {
            return Ok(outcomes);
        }
        // Every move of a position meets the same sample, which makes it a fair comparison.
        let before = m.state.clone();
        m.suppose(|m| {
            let sample = |_| {
                m.state.clone_from(&before);
                Ok((step(m)?, 1.0 / most as f64))
            };
            (0..most).map(sample).collect()
        })
    }

    /// The value of a position `distance` moves from the root; only a bound if not within `alpha..beta`.
    fn value(
        &mut self,
        m: &mut Machine,
        distance: u32,
        mut alpha: f64,
        mut beta: f64,
    ) -> Result<f64, Halt> {
        if self.interrupted.load(Ordering::Relaxed) {
            return Err(Halt::Interrupted);
        }
        let has_finished = estimate::has_finished(m, self.player);
        if has_finished || distance == self.horizon {
            self.has_guessed |= !has_finished;
            return Ok(self.face_value(m, distance));
        }
        let is_own_move = m.state.seat_to_move() == self.player;
        let mut moves = MoveList::default();
        m.list(&mut moves)?;
        for index in self.likeliest_first(m, &moves, distance)? {
            let value = self.after(m, moves.get(index), distance + 1, alpha, beta)?;
            if is_own_move {
                alpha = alpha.max(value);
            } else {
                beta = beta.min(value);
            }
            if alpha >= beta {
                break;
            }
        }
        Ok(if is_own_move { alpha } else { beta })
    }

    /// The indices of `moves`, with those that look best to the mover first, which prunes most.
    fn likeliest_first(
        &self,
        m: &mut Machine,
        moves: &MoveList,
        distance: u32,
    ) -> Result<Vec<usize>, Diagnostic> {
        let mut order: Vec<_> = (0..moves.len()).collect();
        // Next to the horizon, sorting the moves would cost more than searching them.
        if distance + 1 < self.horizon {
            let mover = m.state.seat_to_move();
            let sign = if mover == self.player { -1.0 } else { 1.0 };
            let keys = moves.iter().map(|listed| {
                m.suppose(|m| {
                    m.play_listed(listed)?;
                    Ok(sign * self.face_value(m, distance + 1))
                })
            });
            let keys = keys.collect::<Result<Vec<_>, Diagnostic>>()?;
            order.sort_by(|&a, &b| keys[a].total_cmp(&keys[b]));
        }
        Ok(order)
    }

    /// The value of a position without looking ahead.
    fn face_value(&self, m: &Machine, distance: u32) -> f64 {
        let merit = estimate::merit(m, self.player);
        if estimate::has_finished(m, self.player) {
            known(merit, distance, m)
        } else {
            merit - 0.5
        }
    }
}
