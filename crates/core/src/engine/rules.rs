//! A whole game, ready to run.

use std::sync::Arc;

use super::{Consequence, Equipment, HistoryFlags, Match, Piece, Player, Register, State, Trace};
use crate::bind::Uses;
use crate::lower::{Filling, MoveTable, Plan, QuietMoves, Routine};
use crate::ludemes::build::{Profile, Rule};
use crate::ludemes::{Bool, Constraints, EndRule, Metric, Moves, PhaseChange, RandomStart};

/// Immutable once loaded, and shared between threads.
#[derive(Default)]
pub struct Rules {
    pub equipment: Equipment,
    /// Each piece's own moves, by its number.
    pub piece_moves: Vec<Rule<Moves>>,
    /// The moves that a `(forEach Piece)` gives in place of those, and the pieces if it is not for all.
    pub lent_moves: Vec<(Rule<Moves>, Option<Vec<Piece>>)>,
    /// The lowered form of both. Without it, a random move is picked from the full list.
    pub move_table: Option<MoveTable>,
    /// Whether any phase only fills the board, and whether any has runs of quiet moves.
    pub has_fillings: bool,
    pub has_quiet_moves: bool,
    /// Whether there is more to any move of a run than its piece.
    pub has_routines: bool,
    pub consequences: Vec<Rule<Moves>>,
    /// Those of them that wait until all the moves of a round are made.
    pub late_consequences: Vec<Consequence>,
    /// There is at least one.
    pub phases: Vec<Phase>,
    /// The phase that each player begins in.
    pub first_phases: Vec<usize>,
    pub end: Vec<EndRule>,
    pub as_match: Option<Match>,
    /// The sum of all its rules.
    pub profile: Profile,
    /// Where play begins. If that is left to chance, this is only one way that it can fall out.
    pub start: State,
    pub random_start: Option<RandomStart>,
    /// The game's own start, even if play begins elsewhere. It is absent while it is being set out,
    /// and if it differs from game to game: the state then has marks for it.
    pub home: Option<State>,
    pub limits: Limits,
    /// How many named variables there are.
    pub variables: usize,
    pub history_flags: HistoryFlags,
    /// What has to hold after a move for `can Move` to count it.
    pub filters: Vec<Rule<Bool>>,
    /// What the solution of a puzzle has to meet.
    pub constraints: Option<Arc<Constraints>>,
    pub metric: Metric,
    /// Whether machines remember the moves of rules, which they do in the fast tier.
    pub has_move_memo: bool,
    pub has_teams: bool,
    /// Whether the compiler has to allow for a change of teams. If not, they are those of the start.
    pub teams_change: bool,
    /// Whether a site can hold several pieces of one kind.
    pub has_piles: bool,
    pub has_stacks: bool,
    /// Whether a track crosses itself, so that the state has to say how far each piece has come.
    pub has_laps: bool,
    /// Whether a rule can hide something on a site.
    pub hides: bool,
    /// Whether it has any of those three, and so more to do when a piece moves.
    pub is_intricate: bool,
    /// Whether it hides anything, or has simultaneous moves.
    pub has_secrets: bool,
    pub has_notes: bool,
    /// Whether the game is drawn when every player has passed.
    pub passing_draws: bool,
    pub trace: Trace,
}

#[derive(Default)]
pub struct Phase {
    pub name: String,
    pub play: Rule<Moves>,
    pub is_simultaneous: bool,
    /// Set if the players only fill the board.
    pub filling: Option<Filling>,
    /// All by mover, where the fast tier has one.
    pub plans: Vec<Option<Plan>>,
    pub quiet_moves: Vec<Option<QuietMoves>>,
    pub routines: Vec<Routine>,
    pub end: Vec<EndRule>,
    pub changes: Vec<PhaseChange>,
}

impl Phase {
    #[inline]
    pub fn plan(&self, mover: Player) -> Option<&Plan> {
        self.plans.get(mover.index())?.as_ref()
    }

    #[inline]
    pub fn quiet_moves_of(&self, mover: Player) -> Option<&QuietMoves> {
        self.quiet_moves.get(mover.index())?.as_ref()
    }
}

/// The lengths at which a game is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Limits {
    /// For each player.
    pub turns: u32,
    /// In all.
    pub moves: u32,
}

/// Ludii's limits.
impl Default for Limits {
    fn default() -> Self {
        Self {
            turns: 1250,
            moves: 10_000,
        }
    }
}

impl Rules {
    #[inline]
    pub fn has_chance(&self) -> bool {
        self.history_flags.contains(HistoryFlags::CHANCE)
    }

    pub fn has_rounds(&self) -> bool {
        self.history_flags.contains(HistoryFlags::ROUNDS)
    }

    /// Whether it can matter which of two faces with the same pips is up.
    pub fn tells_faces(&self) -> bool {
        self.profile.uses.contains(Uses::SITE_STATES)
            || self.profile.variables.contains(Register::DICE_ARE_EQUAL)
    }

    /// Whether every listing throws the dice before it can read them.
    pub fn throws_first(&self) -> bool {
        (self.phases.iter()).all(|phase| phase.play.begins_with_roll())
    }

    #[inline]
    pub fn phase_of(&self, state: &State, player: Player) -> &Phase {
        match &self.phases[..] {
            [only] => only,
            phases => &phases[state.get(Register::phase(player)) as usize],
        }
    }
}
