//! How results become ranks.

use super::{Machine, Player, PlayerSet, Register, State};

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// One of its end rules said so.
    Rule,
    AllPassed,
    /// It reached the limit of turns or moves.
    Limit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    Win,
    Loss,
    #[default]
    Draw,
}

/// What one pass through a list of end rules has decided so far.
#[derive(Default)]
pub struct Verdicts {
    /// Players who lose at the same time share a rank.
    losers: PlayerSet,
}

impl Verdicts {
    /// Gives an outcome to one player, or to everybody if `who` is the shared owner.
    pub fn give(&mut self, m: &mut Machine, who: Player, outcome: Outcome) {
        let players = m.equipment().players;
        let is_everybody = who == m.equipment().shared();
        if m.state.is_over() || !(is_everybody || m.state.turn.active.contains(who)) {
            return;
        }
        let turn = m.state.turn;
        match outcome {
            Outcome::Draw => return m.draw_game(Ending::Rule),
            // Alone, a player has rank 1 for a win and none otherwise.
            Outcome::Win if players == 1 => m.retire(turn.active, 2 * u8::from(!is_everybody)),
            Outcome::Loss if players == 1 => m.retire(turn.active, 0),
            Outcome::Win if is_everybody => m.retire(turn.active, 2),
            Outcome::Loss if is_everybody => m.retire(turn.active, 2 * players),
            Outcome::Win => {
                m.state.turn.winners += 1;
                m.retire(PlayerSet::from_iter([who]), 2 * (turn.winners + 1));
            }
            Outcome::Loss => {
                self.losers.set(who, true);
                let best = turn.winners + turn.active.len();
                m.retire(self.losers, 2 * best + self.losers.len() - 1);
                if turn.next == who {
                    m.state.turn.next = m.state.turn.active.after(who);
                }
            }
        }
        if m.state.turn.active.len() <= 1 {
            m.draw_game(Ending::Rule);
        }
    }
}

impl Machine<'_> {
    /// Ends the game. Those who are still playing share the ranks that are left.
    pub fn draw_game(&mut self, ending: Ending) {
        let turn = self.state.turn;
        let alone = self.equipment().players == 1;
        self.retire(
            turn.active,
            if alone {
                0
            } else {
                2 * turn.winners + turn.active.len() + 1
            },
        );
        self.state.turn.ending = Some(ending);
    }

    /// Ends the game, and ranks every player by score, whatever ranks they had.
    pub fn rank_by_score(&mut self, lowest_wins: bool) {
        let equipment = self.equipment();
        for player in equipment.all_players() {
            let score = |player| i64::from(self.state.get(Register::score(player)));
            let merit = |player| {
                if lowest_wins {
                    -score(player)
                } else {
                    score(player)
                }
            };
            let better = equipment
                .all_players()
                .filter(|&other| merit(other) > merit(player))
                .count();
            let level = equipment
                .all_players()
                .filter(|&other| merit(other) == merit(player))
                .count();
            self.retire(
                PlayerSet::from_iter([player]),
                (2 * better + level + 1) as u8,
            );
        }
        self.state.turn.ending = Some(Ending::Rule);
    }

    fn retire(&mut self, players: PlayerSet, double_rank: u8) {
        for player in players.iter() {
            self.set(Register::double_rank(player), double_rank.into());
            self.state.turn.active.set(player, false);
        }
    }
}

impl State {
    /// A player's place, from 1; those who tie share the mean of their places.
    pub fn rank(&self, player: Player) -> f64 {
        f64::from(self.get(Register::double_rank(player))) / 2.0
    }

    /// A finished game's worth to one of its `players`: 1 for first place, 0 for last.
    pub fn merit(&self, player: Player, players: u8) -> f64 {
        match players {
            1 => self.rank(player),
            _ => (f64::from(players) - self.rank(player)) / f64::from(players - 1),
        }
    }
}
