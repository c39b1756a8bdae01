//! Two games played in step, and how they differ at one moment.

use std::collections::HashMap;

use super::kinds::Kinds;
use super::moves::{Offer, Step};
use crate::board::Site;
use crate::diagnostic::Diagnostic;
use crate::engine::{Contents, Draw, Fall, MOST_WAYS, Machine, MoveList, Piece, Player};
use crate::game::Game;

/// The first of these that applies. What concerns each game is listed in their order.
pub enum Difference {
    Players,
    /// Each coordinate whose piece, owner or count differs, by its site in each game that has it.
    Board(Vec<[Option<Site>; 2]>),
    /// What an owner holds in each game.
    Hand(Player, [Vec<Pile>; 2]),
    /// Only one game is over, or their ranks differ.
    Result,
    Mover,
    /// The dice differ, or something else that is drawn.
    Throws,
    /// The legal moves that only one game has, by their indices.
    Moves([Vec<usize>; 2]),
}

#[derive(Clone, Copy, Default)]
pub struct Pile {
    pub piece: Piece,
    pub count: i64,
}

impl From<&Contents> for Pile {
    #[inline]
    fn from(contents: &Contents) -> Self {
        Self {
            piece: contents.piece,
            count: contents.count.into(),
        }
    }
}

/// A place is a coordinate that either board has.
pub struct Places {
    /// For each game, the place of each site of its board.
    pub of_sites: [Vec<u32>; 2],
    sites: Vec<[Option<Site>; 2]>,
}

pub struct Pair<'g> {
    pub machines: [Machine<'g>; 2],
    pub lists: [MoveList; 2],
    /// The legal moves, once [`Self::compare`] has found no difference.
    pub steps: Vec<Step>,
    /// Whether the last step drew the same things in both games, with the same odds.
    pub draws_agree: bool,
    pub(super) kinds: Kinds<'g>,
    pub(super) places: Places,
    pub(super) offers: [Vec<Offer>; 2],
}

impl Places {
    fn new(games: [&Game; 2]) -> Self {
        let (mut by_label, mut sites) = (HashMap::new(), Vec::new());
        let of_sites = [0, 1].map(|side| {
            let board = &games[side].rules().equipment.board;
            let place_of = |site| {
                let place = *by_label.entry(board.label(site)).or_insert(sites.len());
                if place == sites.len() {
                    sites.push([None; 2]);
                }
                sites[place][side] = Some(site);
                place as u32
            };
            board.sites().map(place_of).collect()
        });
        Self { of_sites, sites }
    }
}

impl<'g> Pair<'g> {
    pub fn new(games: [&'g Game; 2]) -> Self {
        let rules = games.map(Game::rules);
        Self {
            machines: rules.map(|rules| Machine::without_limits(rules, rules.start.clone())),
            lists: Default::default(),
            steps: Vec::new(),
            draws_agree: true,
            kinds: Kinds::new(rules.map(|rules| &rules.equipment)),
            places: Places::new(games),
            offers: Default::default(),
        }
    }

    pub fn has_chance(&self) -> bool {
        self.machines.iter().any(|m| m.rules.has_chance())
    }

    /// Plays a move of each game, or else sets out their starts.
    pub fn advance(&mut self, step: Option<Step>) -> Result<(), Diagnostic> {
        let has_chance = self.has_chance();
        for side in 0..2 {
            // The second game throws what the first has.
            if side == 1 && has_chance {
                self.machines[1].chance.given = self.machines[0].chance.throw();
            }
            let m = &mut self.machines[side];
            match step {
                Some(step) => m.play_listed(self.lists[side].get(step[side]))?,
                None => m.restart(),
            }
            m.finish(())?;
            if has_chance {
                m.list(&mut MoveList::default())?;
            }
        }
        if has_chance {
            let [first, second] = self.machines.each_ref().map(odds_of_draws);
            self.draws_agree = first == second;
        }
        Ok(())
    }

    pub fn renamed(&self) -> Vec<[Piece; 2]> {
        self.kinds.renamed()
    }

    /// Compares the two positions, and matches their moves.
    pub fn compare(&mut self) -> Result<Option<Difference>, Diagnostic> {
        self.steps.clear();
        match self.compare_states() {
            None if !self.draws_agree => Ok(Some(Difference::Throws)),
            None => self.match_moves(),
            difference => Ok(difference),
        }
    }

    pub(super) fn compare_states(&mut self) -> Option<Difference> {
        let [first, second] = &self.machines;
        if first.equipment().players != second.equipment().players {
            return Some(Difference::Players);
        }
        (self.compare_boards())
            .or_else(|| self.compare_hands())
            .or_else(|| self.compare_turns())
    }

    /// A site that a board lacks counts as empty.
    fn compare_boards(&mut self) -> Option<Difference> {
        let differs = |sites: &[Option<Site>; 2]| {
            let [first, second] = [0, 1].map(|side| {
                sites[side].map_or_else(Pile::default, |site| {
                    self.machines[side].state.at(site).into()
                })
            });
            let [mut ours, mut theirs] = [0, 1].map(|side| {
                let state = &self.machines[side].state;
                (sites[side].into_iter()).flat_map(|site| state.beneath(site).iter().rev())
            });
            let mut is_same = |own: &Contents| {
                (theirs.next()).is_some_and(|other| self.kinds.pair([own.piece, other.piece]))
            };
            let beneath_differs = !ours.all(&mut is_same) || theirs.next().is_some();
            beneath_differs
                || first.count != second.count
                || !self.kinds.pair([first.piece, second.piece])
        };
        let sites = Vec::from_iter(self.places.sites.iter().copied().filter(differs));
        (!sites.is_empty()).then_some(Difference::Board(sites))
    }

    /// A hand is compared by what it holds, in any order, and only if both games have it.
    fn compare_hands(&mut self) -> Option<Difference> {
        let [first, second] = self.machines.each_ref().map(Machine::equipment);
        let owners = first.hands.iter().map(|hand| hand.owner);
        owners
            .filter(|&owner| second.hand_of(owner).is_some())
            .find_map(|owner| {
                let held = self.machines.each_ref().map(|m| held_by(owner, m));
                let has_match = |pile: &Pile| {
                    let mut as_many = held[1].iter().filter(|other| other.count == pile.count);
                    as_many.any(|other| self.kinds.pair([pile.piece, other.piece]))
                };
                let agree = held[0].len() == held[1].len() && held[0].iter().all(has_match);
                (!agree).then_some(Difference::Hand(owner, held))
            })
    }

    fn compare_turns(&self) -> Option<Difference> {
        let [first, second] = self.machines.each_ref().map(|m| &m.state);
        let mut players = self.machines[0].equipment().all_players();
        match (first.is_over(), second.is_over()) {
            (false, false) => (first.turn.mover != second.turn.mover).then_some(Difference::Mover),
            (true, true) if players.all(|player| first.rank(player) == second.rank(player)) => None,
            _ => Some(Difference::Result),
        }
    }
}

/// For each draw of the last step, the ways that it could fall and their probabilities.
fn odds_of_draws(m: &Machine) -> Vec<Vec<(Fall, f32)>> {
    let odds = |Draw { lot, .. }: &Draw| {
        let with_odds = |fall| (fall, lot.probability(fall, m.rules) as f32);
        let mut odds = Vec::from_iter(lot.falls(0, m.rules).take(MOST_WAYS).map(with_odds));
        odds.sort_by_key(|&(fall, _)| fall);
        odds
    };
    m.chance.log.iter().map(odds).collect()
}

/// One pile of each kind.
fn held_by(owner: Player, m: &Machine) -> Vec<Pile> {
    let hands = m
        .equipment()
        .hands
        .iter()
        .filter(|hand| hand.owner == owner);
    let piles = hands
        .flat_map(|hand| hand.sites())
        .flat_map(|site| m.state.stack(site).map(Pile::from));
    let mut held = Vec::<Pile>::new();
    for pile in piles.filter(|pile| pile.piece != Piece::NONE) {
        match held.iter_mut().find(|known| known.piece == pile.piece) {
            Some(known) => known.count += pile.count,
            None => held.push(pile),
        }
    }
    held
}
