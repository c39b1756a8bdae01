//! The search below the root, on one thread.
//!
//! There are two sides: the searcher with its teammates, and all the others. A value is that of the
//! side to move.

use krida_core::engine::{Action, Draft, Keys, Machine, MoveList, State};
use krida_core::ludemes::build::Profile;
use krida_syntax::diagnostic::Diagnostic;

use super::judge::Judge;
use super::order::{Candidate, Order};
use super::table::{Entry, TranspositionTable};
use super::throws;
use super::value::{self, Value, Window};
use crate::limit::Limit;
use crate::mix::mix_bytes;

/// No line is longer, which keeps the search to a thread's stack.
pub const FARTHEST: u32 = 96;

/// The clock is read once in so many positions.
const POSITIONS_PER_LOOK: u64 = 16;

pub type Listed<'a> = (Draft, &'a [Action]);

pub struct Searcher<'a, 'g> {
    pub judge: &'a Judge<'a>,
    /// Whether it passes lightly over moves that promise little. Its limit then counts positions.
    pub is_selective: bool,
    pub limit: Limit<'a>,
    /// The depth of this pass.
    pub horizon: u32,
    /// How many lines have been cut short, so that a deeper search could tell more.
    pub guesses: u64,
    pub order: Order,
    positions: u64,
    table: &'a TranspositionTable,
    keys: Keys<'g>,
    key: Vec<u8>,
    spare_lists: Vec<MoveList>,
}

/// A place in the search.
#[derive(Clone, Copy)]
pub struct Node {
    /// How many more moves to look ahead. Below 0, how far an exchange has been followed.
    pub depth: i32,
    /// How many moves it is from the root.
    pub distance: u32,
}

impl Node {
    /// The one after a move that costs so much depth.
    pub fn next(self, cost: i32) -> Self {
        Self {
            depth: self.depth - cost,
            distance: self.distance + 1,
        }
    }

    pub fn reduced(self, by: i32) -> Self {
        let depth = (self.depth - by).max(self.depth.min(0));
        Self { depth, ..self }
    }
}

pub enum Halt {
    Late,
    Failed(Diagnostic),
}

impl From<Diagnostic> for Halt {
    fn from(failure: Diagnostic) -> Self {
        Self::Failed(failure)
    }
}

/// Why a move need not be searched in full at first.
#[derive(Clone, Copy)]
pub struct Doubt {
    /// How much less deep it may be searched, unless it turns out to gain something at once.
    pub reduction: i32,
    /// What the position is worth before it.
    pub standing: Value,
}

impl<'a, 'g> Searcher<'a, 'g> {
    pub fn new(
        m: &Machine<'g>,
        judge: &'a Judge,
        table: &'a TranspositionTable,
        limit: Limit<'a>,
        is_selective: bool,
    ) -> Self {
        Self {
            judge,
            is_selective,
            limit,
            horizon: 0,
            guesses: 0,
            order: Order::default(),
            positions: 0,
            table,
            keys: Keys::new(m.rules, Profile::default()),
            key: Vec::new(),
            spare_lists: Vec::new(),
        }
    }

    /// The value of a move, which leads to `node`. One that is in doubt has first to show that it
    /// is better than the best so far.
    pub fn try_move(
        &mut self,
        m: &mut Machine,
        listed: Listed,
        node: Node,
        window: Window,
        doubt: Option<Doubt>,
    ) -> Result<Value, Halt> {
        if m.rules.has_chance() {
            return self.average(m, listed, node, window);
        }
        let side = self.judge.side(m);
        m.look_ahead(|m| {
            m.play_listed(listed)?;
            let Some(doubt) = doubt else {
                return self.value_to(side, m, node, window);
            };
            let probe = Window::just_above(window.alpha);
            if doubt.reduction > 0 && !self.judge.has_gained(side, m, doubt.standing) {
                let value = self.value_to(side, m, node.reduced(doubt.reduction), probe)?;
                if value <= window.alpha {
                    return Ok(value);
                }
            }
            match self.value_to(side, m, node, probe)? {
                value if value <= window.alpha || value >= window.beta => Ok(value),
                _ => self.value_to(side, m, node, window),
            }
        })
    }

    /// The mean over the ways that a move may turn out.
    fn average(
        &mut self,
        m: &mut Machine,
        listed: Listed,
        node: Node,
        window: Window,
    ) -> Result<Value, Halt> {
        let (side, outcomes) = (self.judge.side(m), throws::outcomes(m, listed, node)?);
        let window = match outcomes.len() {
            1 => window,
            _ => Window::OPEN,
        };
        let weighed = |(state, weight): (State, f64)| {
            m.suppose(|m| {
                m.state = state;
                Ok(weight * f64::from(self.value_to(side, m, node, window)?))
            })
        };
        let mean: Result<f64, Halt> = outcomes.into_iter().map(weighed).sum();
        Ok(mean?.round() as Value)
    }

    /// The value of a position to one side, whichever is to move.
    pub fn value_to(
        &mut self,
        side: Value,
        m: &mut Machine,
        node: Node,
        window: Window,
    ) -> Result<Value, Halt> {
        self.positions += 1;
        if self.is_spent() {
            return Err(Halt::Late);
        }
        match self.judge.result(m, node.distance) {
            Some(result) => Ok(side * result),
            None if self.judge.side(m) == side => self.value(m, node, window),
            None => Ok(-self.value(m, node, window.reversed())?),
        }
    }

    fn is_spent(&self) -> bool {
        // The first pass is quick, and without it a short time would give a random move.
        self.horizon > 1
            && (self.is_selective && self.positions > self.limit.count.into()
                || self.positions.is_multiple_of(POSITIONS_PER_LOOK) && self.limit.is_late())
    }

    fn value(&mut self, m: &mut Machine, node: Node, window: Window) -> Result<Value, Halt> {
        if node.depth <= 0 || node.distance >= FARTHEST {
            return self.settle(m, node, window);
        }
        if let Some(value) = self.far_ahead(m, node, window) {
            return Ok(value);
        }
        let (key, guesses) = (self.key(m), self.guesses);
        let known = self.table.get(key).map(|entry| Entry {
            value: value::nearer(entry.value, -(node.distance as i32)),
            ..entry
        });
        if let Some(entry) = known
            && i32::from(entry.depth) >= node.depth
            && entry.settles(window)
        {
            self.guesses += u64::from(entry.depth != Entry::TO_THE_END);
            return Ok(entry.value);
        }
        let hint = known.and_then(|entry| entry.best);
        let (value, best) = self.with_moves(m, |searcher, m, moves| {
            searcher.try_all(m, moves, node, window, hint)
        })?;
        let entry = Entry {
            value: value::nearer(value, node.distance as i32),
            depth: match self.guesses == guesses {
                true => Entry::TO_THE_END,
                false => node.depth as u8,
            },
            may_be_more: value >= window.beta,
            may_be_less: value <= window.alpha,
            best: best.or(hint),
        };
        self.table.put(key, entry);
        Ok(value)
    }

    /// The value of the mover's best move, with its index if that is known.
    fn try_all(
        &mut self,
        m: &mut Machine,
        moves: &MoveList,
        node: Node,
        window: Window,
        hint: Option<usize>,
    ) -> Result<(Value, Option<usize>), Halt> {
        let (evaluation, standing) = (self.judge.evaluation, self.judge.standing(m));
        let urgencies = evaluation.urgencies(m);
        let order = (self.order).likeliest_first(m, moves, hint, node, evaluation, &urgencies);
        let next = node.next(self.cost(moves, &urgencies, node));
        let (mut best, mut best_place) = (Window::OPEN.alpha, None);
        for (place, candidate) in order.iter().enumerate() {
            if candidate.is_ordinary() && self.gives_up(place, node, window, best) {
                self.guesses += 1;
                best = best.max(value::despair(node.distance));
                break;
            }
            let doubt = (place > 0).then(|| Doubt {
                reduction: self.reduction(place, candidate.is_ordinary(), node, window),
                standing,
            });
            let listed = moves.get(candidate.index);
            let value = self.try_move(m, listed, next, window.above(best), doubt)?;
            if value > best.max(window.alpha) {
                best_place = Some(place);
            }
            best = best.max(value);
            if best >= window.beta {
                break;
            }
        }
        let tried: &[Candidate] = best_place.map_or(&[], |place| &order[..=place]);
        self.order.reward(m, moves, tried, node);
        Ok((best, tried.last().map(|candidate| candidate.index)))
    }

    /// Lists the mover's moves, in a buffer that is used again.
    pub fn with_moves<'m, T>(
        &mut self,
        m: &mut Machine<'m>,
        search: impl FnOnce(&mut Self, &mut Machine<'m>, &MoveList) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let mut moves = self.spare_lists.pop().unwrap_or_default();
        m.list(&mut moves)?;
        let found = search(self, m, &moves);
        self.spare_lists.push(moves);
        found
    }

    fn key(&mut self, m: &Machine) -> u64 {
        self.key.clear();
        self.keys.pack(&m.state, &mut self.key);
        mix_bytes(&self.key)
    }

    /// The best moves after one of this value. If that is a win or a loss, they bear it out.
    pub fn replies(&mut self, m: &mut Machine, listed: Listed, value: Value) -> Vec<usize> {
        let to_end = value::moves_to_end(value);
        let most = to_end.unwrap_or(self.horizon).saturating_sub(1);
        m.look_ahead(|m| {
            let (mut replies, mut moves) = (Vec::new(), MoveList::default());
            let mut is_played = m.play_listed(listed).is_ok();
            while is_played
                && let left @ 1.. = most - replies.len() as u32
                && m.list(&mut moves).is_ok()
                && !m.state.is_over()
                && let Some(entry) = match to_end {
                    Some(_) => self.proof(m, left.min(self.horizon)),
                    None => self.table.get(self.key(m)),
                }
                && let Some(best) = entry.best.filter(|&best| best < moves.len())
            {
                replies.push(best);
                is_played = m.play_listed(moves.get(best)).is_ok();
            }
            replies
        })
    }

    /// The entry for a position whose result is known. Another search may have written over it,
    /// and then it is found again, if the limit allows.
    fn proof(&mut self, m: &mut Machine, depth: u32) -> Option<Entry> {
        let (key, table) = (self.key(m), self.table);
        let known = || table.get(key).filter(Entry::is_proof);
        known().or_else(|| {
            let node = Node {
                depth: depth as i32,
                distance: 0,
            };
            self.value(m, node, Window::OPEN).ok().and_then(|_| known())
        })
    }
}
