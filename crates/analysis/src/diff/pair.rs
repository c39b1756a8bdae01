//! Two games played in step.

use krida_core::engine::{Draw, Fall, MOST_WAYS, Machine, MoveList, Piece, Throw};
use krida_game::Game;
use krida_syntax::diagnostic::Diagnostic;

use super::kinds::Kinds;
use super::moves::{Offer, PairedMove};
use super::places::Places;
use super::position::Mismatch;

pub struct Pair<'g> {
    pub machines: [Machine<'g>; 2],
    pub lists: [MoveList; 2],
    /// The legal moves, once [`Self::compare`] has found no difference.
    pub steps: Vec<PairedMove>,
    /// Whether the last step drew the same things in both games, with the same odds.
    pub draws_agree: bool,
    /// Whether other scores count as a difference, and whether there have been any.
    pub minds_scores: bool,
    pub has_other_scores: bool,
    pub(super) kinds: Kinds<'g>,
    pub(super) places: Places,
    pub(super) offers: [Vec<Offer>; 2],
}

impl<'g> Pair<'g> {
    pub fn new(games: [&'g Game; 2]) -> Self {
        let rules = games.map(Game::rules);
        Self {
            machines: rules.map(|rules| Machine::without_limits(rules, rules.start.clone())),
            lists: Default::default(),
            steps: Vec::new(),
            draws_agree: true,
            minds_scores: false,
            has_other_scores: false,
            kinds: Kinds::new(rules.map(|rules| &rules.equipment)),
            places: Places::new(rules.map(|rules| &rules.equipment)),
            offers: Default::default(),
        }
    }

    pub fn has_chance(&self) -> bool {
        self.machines.iter().any(|m| m.rules.has_chance())
    }

    /// Plays a move of each game, or else sets out their starts.
    pub fn advance(&mut self, step: Option<PairedMove>) -> Result<(), Diagnostic> {
        let has_chance = self.has_chance();
        for side in 0..2 {
            // The second game throws what the first has.
            if side == 1 && has_chance {
                self.machines[1].chance.given = self.in_other(&self.machines[0].chance.throw());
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
            let [first, second] = &self.machines;
            let own = odds_of_draws(first, |fall| self.counterpart(fall));
            self.draws_agree = own == odds_of_draws(second, |fall| fall);
        }
        Ok(())
    }

    /// A throw of the first game as one of the other, which may number its sites and pieces otherwise.
    pub fn in_other(&self, throw: &Throw) -> Throw {
        throw.iter().map(|&fall| self.counterpart(fall)).collect()
    }

    fn counterpart(&self, fall: Fall) -> Fall {
        let other = match fall {
            Fall::Number(..) => None,
            Fall::Site(site) => (self.places.of(0, site.into()))
                .and_then(|place| self.places.sites[place as usize][1])
                .map(Fall::Site),
            Fall::Piece(piece) => self.kinds.namesake_of(piece).map(Fall::Piece),
        };
        other.unwrap_or(fall)
    }

    pub fn renamed(&self) -> Vec<[Piece; 2]> {
        self.kinds.renamed()
    }

    /// Compares the two positions, and matches their moves.
    pub fn compare(&mut self) -> Result<Option<Mismatch>, Diagnostic> {
        self.steps.clear();
        if let Some(difference) = self.compare_states() {
            return Ok(Some(difference));
        }
        let scores_differ = self.scores_differ();
        self.has_other_scores |= scores_differ;
        if scores_differ && self.minds_scores {
            return Ok(Some(Mismatch::Scores));
        }
        match self.draws_agree {
            true => self.match_moves(),
            false => Ok(Some(Mismatch::Throws)),
        }
    }
}

/// For each draw of the last step, the ways that it could fall and their probabilities.
fn odds_of_draws(m: &Machine, name: impl Fn(Fall) -> Fall) -> Vec<Vec<(Fall, f32)>> {
    let odds = |Draw { lot, .. }: &Draw| {
        let with_odds = |fall| (name(fall), lot.probability(fall, m.rules) as f32);
        let mut odds = Vec::from_iter(lot.falls(0, m.rules).take(MOST_WAYS).map(with_odds));
        odds.sort_by_cached_key(|&(fall, _)| fall);
        odds
    };
    m.chance.log.iter().map(odds).collect()
}
