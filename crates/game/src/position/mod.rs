//! Positions and moves, as users of the library see them.

mod actions;
mod draws;
mod history;
mod legal;
mod moves;
mod observation;
mod outcomes;
mod planes;
mod playout;
mod rounds;
mod sight;
mod step;
mod view;

use std::fmt;
use std::sync::Arc;

use krida_core::engine::{
    Chance, Checkpoints, Draw, Machine, MoveKind, MoveList, Past, Player, Register, State,
};
use krida_syntax::diagnostic::{Diagnostic, Result};

pub use self::actions::Action;
pub use self::draws::Way;
use self::legal::LegalMoves;
pub use self::moves::Move;
pub(crate) use self::observation::Channels;
pub use self::playout::Playout;
use self::step::{Step, StepKind};
pub use self::view::{MoveView, PieceView, View};
use crate::game::Game;

/// A game at one moment, with its legal moves. Clone it to keep it.
///
/// ```
/// let mut position = krida::Game::load("caturvimsati")?.start()?;
/// let step = position.find_move("A1-A2")?;
/// position.play(&step)?;
/// assert_eq!(position.mover(), 2);
/// assert_eq!(position.piece_at("A2"), Some("Soldier1"));
/// # Ok::<(), krida::Error>(())
/// ```
pub struct Position {
    owned: OwnedMachine,
    legal: LegalMoves,
    /// What has led here, as far back as that is known. Each has a checkpoint from before it.
    steps: Vec<Step>,
    checkpoints: Checkpoints,
    /// Kept only in a game with secrets.
    past: Option<Arc<Past>>,
    /// Holds the position while a playout has the machine.
    aside: Option<Box<State>>,
}

self_cell::self_cell!(
    /// A machine with its rules. It is kept from move to move, for its buffers and its memos.
    struct OwnedMachine {
        owner: Game,
        #[not_covariant]
        dependent: Machine,
    }
);

impl Game {
    /// The position before the first move. In a game of chance, it is that of seed 0.
    ///
    /// # Errors
    ///
    /// If the rules fail while the first moves are listed, for example by never finishing.
    pub fn start(&self) -> Result<Position> {
        self.start_with(Chance::default())
    }

    /// The start of a game in which every throw and draw follows from `seed`.
    ///
    /// ```
    /// let game = krida::Game::load("backgammon")?;
    /// let position = game.start_with_seed(7)?;
    /// assert!(position.throw().is_some());
    /// assert_eq!(position.throw(), game.start_with_seed(7)?.throw());
    /// # Ok::<(), krida::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::start`].
    pub fn start_with_seed(&self, seed: u64) -> Result<Position> {
        self.start_with(Chance::seeded(seed))
    }

    #[doc(hidden)]
    pub fn start_with(&self, chance: Chance) -> Result<Position> {
        Position::reached(
            self,
            State::clone(&self.rules().start),
            chance,
            None,
            StepKind::Start,
        )
    }
}

impl Position {
    /// The game that this is a position of.
    #[inline]
    pub fn game(&self) -> &Game {
        self.owned.borrow_owner()
    }

    /// The player to move, from 1. Once the game is over, the one who moved last.
    #[inline]
    pub fn mover(&self) -> usize {
        self.state().turn.mover.index()
    }

    /// The legal moves, each once, in an order that depends only on the position.
    ///
    /// A player who cannot move has one: `pass`. There are none only when the game is over.
    pub fn moves(&self) -> &[Move] {
        self.legal.named(|outline| {
            let mut whole = MoveList::default();
            let list = outline.whole().unwrap_or_else(|| {
                // The outline was made from the same rules, so this cannot fail.
                _ = self.machine().list(&mut whole);
                &whole
            });
            (self.owned).with_dependent(|game, m| Move::all(list, m, game))
        })
    }

    /// Plays one of this position's moves.
    ///
    /// # Errors
    ///
    /// If the move is not legal here, or the rules fail, for example by never finishing.
    /// The position is then unchanged.
    pub fn play(&mut self, chosen: &Move) -> Result<()> {
        self.advance(StepKind::Move(self.index_of(chosen)?), None)
    }

    /// Takes back the last move, and says whether there was one. The same throws will come again.
    ///
    /// ```
    /// let mut position = krida::Game::load("caturvimsati")?.start()?;
    /// position.play(&position.find_move("A1-A2")?)?;
    /// assert!(position.undo());
    /// assert_eq!(position.piece_at("A2"), None);
    /// assert!(!position.undo());
    /// # Ok::<(), krida::Error>(())
    /// ```
    #[inline]
    pub fn undo(&mut self) -> bool {
        let has_move =
            (self.steps.last()).is_some_and(|step| matches!(step.kind, StepKind::Move(_)));
        if has_move {
            self.retreat();
        }
        has_move
    }

    /// How many moves have been played since the start.
    #[inline]
    pub fn moves_played(&self) -> usize {
        self.state().turn.all_moves() as usize
    }

    /// Who is to move, by the number that they began with. It is the [mover](Self::mover) unless
    /// players have exchanged colours.
    #[inline]
    pub fn seat_to_move(&self) -> usize {
        self.state().seat_to_move().index()
    }

    /// The colour that a seat has now, unless there is no such seat.
    pub fn player_in(&self, seat: usize) -> Option<usize> {
        Some(self.state().player_in(self.player(seat).ok()?).index())
    }

    /// Each player's score.
    pub fn scores(&self) -> Vec<i32> {
        let score = |player| self.state().get(Register::score(player));
        let players = self.game().rules().equipment.all_players();
        players.map(score).collect()
    }

    /// In a match, what each seat has gained in the games so far.
    ///
    /// ```
    /// let position = krida::Game::load("backgammon-match")?.start()?;
    /// assert_eq!(position.match_scores(), Some(vec![0, 0]));
    /// # Ok::<(), krida::Error>(())
    /// ```
    pub fn match_scores(&self) -> Option<Vec<i32>> {
        let score = |seat| self.state().get(Register::match_score(seat));
        let seats = self.game().rules().equipment.all_players();
        self.game().is_match().then(|| seats.map(score).collect())
    }

    /// The name of the phase that a player is in, unless there is no such player.
    pub fn phase(&self, player: usize) -> Option<&str> {
        let rules = self.game().rules();
        Some(&rules.phase_of(self.state(), self.player(player).ok()?).name)
    }

    /// Whether the game has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.state().is_over()
    }

    /// Each player's place once the game is over. Those who tie share the mean of their places,
    /// so a draw between two is `[1.5, 1.5]`. A lone player has 1 for a win, and otherwise 0.
    ///
    /// ```
    /// let mut position = krida::Loader::new().move_limit(1).load("caturvimsati")?.start()?;
    /// assert_eq!(position.ranks(), None);
    /// position.play(&position.moves()[0].clone())?;
    /// assert_eq!(position.ranks(), Some(vec![1.5, 1.5]));
    /// # Ok::<(), krida::Error>(())
    /// ```
    pub fn ranks(&self) -> Option<Vec<f64>> {
        let players = self.game().rules().equipment.all_players();
        self.is_over()
            .then(|| players.map(|player| self.state().rank(player)).collect())
    }

    /// The full name of the piece at a coordinate of the board, such as `Soldier1`.
    pub fn piece_at(&self, coordinate: &str) -> Option<&str> {
        let equipment = &self.game().rules().equipment;
        let contents = self.state().at(equipment.find(coordinate)?);
        (!contents.is_empty()).then_some(&equipment[contents.piece].full_name)
    }

    /// Whether the mover has no move, perhaps for the way that the dice fell.
    pub fn must_pass(&self) -> bool {
        let [only] = self.moves() else {
            return false;
        };
        only.draft.kind == MoveKind::ForcedPass || only.is_pass() && !only.dice_thrown().is_empty()
    }

    /// What the game is worth to a player once it is over: from 1 for first place to 0 for last.
    /// A draw between two is 0.5.
    ///
    /// ```
    /// let mut position = krida::Game::load("tic-tac-toe")?.start()?;
    /// for text in ["A1", "B1", "A2", "B2", "A3"] {
    ///     assert_eq!(position.value(1), None);
    ///     position.play(&position.find_move(text)?)?;
    /// }
    /// assert_eq!([position.value(1), position.value(2)], [Some(1.0), Some(0.0)]);
    /// # Ok::<(), krida::Error>(())
    /// ```
    pub fn value(&self, player: usize) -> Option<f64> {
        let player = self.player(player).ok().filter(|_| self.is_over())?;
        Some(self.owned.with_dependent(|_, m| m.merit(player)))
    }

    /// The same for each [seat](Self::seat_to_move) as learners have it: from 1 down to -1, with 0 for a draw.
    pub fn returns(&self) -> Option<impl Iterator<Item = f64>> {
        let seats = self.game().rules().equipment.all_players();
        let merit = |seat| (self.owned).with_dependent(|_, m| m.merit(m.state.player_in(seat)));
        self.is_over()
            .then(|| seats.map(move |seat| 2.0 * merit(seat) - 1.0))
    }

    fn player(&self, number: usize) -> Result<Player, Diagnostic> {
        let players = self.game().players();
        if !(1..=players).contains(&number) {
            let message = format!("there is no player {number}: the game has {players}");
            return Err(Diagnostic::error("unknown-choice", message));
        }
        Ok(Player(number as u8))
    }
}

/// For the layers above.
#[doc(hidden)]
impl Position {
    #[inline]
    pub fn state(&self) -> &State {
        self.owned.with_dependent(|_, m| &m.state)
    }

    pub fn index_of(&self, chosen: &Move) -> Result<usize, Diagnostic> {
        let index = self.moves().iter().position(|legal| legal == chosen);
        index.ok_or_else(|| {
            Diagnostic::error(
                "illegal-move",
                format!("`{chosen}` is not a legal move here"),
            )
        })
    }

    pub fn past(&self) -> Option<&Arc<Past>> {
        self.past.as_ref()
    }

    /// Its log has what was drawn on the way here from the position before.
    pub fn chance(&self) -> &Chance {
        self.owned.with_dependent(|_, m| &m.chance)
    }

    pub fn draws(&self) -> &[Draw] {
        &self.chance().log
    }

    /// A machine at this position.
    pub fn machine(&self) -> Machine<'_> {
        let mut machine = Machine::new(self.game().rules(), self.state().clone());
        machine.chance = self.chance().clone();
        machine
    }
}

impl Clone for Position {
    fn clone(&self) -> Self {
        let mut copy = Self::unlisted(self.game(), State::default(), Chance::default(), None);
        copy.clone_from(self);
        copy
    }

    /// Within one game this allocates nothing, once the buffers are large enough.
    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.game().0, &source.game().0) {
            *self = source.clone();
            return;
        }
        self.owned.with_dependent_mut(|_, m| {
            source.owned.with_dependent(|_, other| m.copy_from(other));
        });
        self.legal.copy_from(&source.legal);
        self.number_if_in_use();
        self.steps.clone_from(&source.steps);
        self.checkpoints.copy_from(&source.checkpoints);
        self.past.clone_from(&source.past);
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Position");
        fields
            .field("game", self.game())
            .field("mover", &self.mover())
            .field("moves", &self.moves())
            .finish_non_exhaustive()
    }
}
