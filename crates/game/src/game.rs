//! A loaded game.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use krida_core::engine::{KeyLayout, Limits, Machine, Rules};
use krida_core::ludemes::Opening;
use krida_core::ludemes::moves::Numbering;
use krida_syntax::diagnostic::{Diagnostic, Result};
use krida_syntax::expand::{GameOption, Ruleset};

use crate::board::Board;
use crate::fingerprint::sha256;
use crate::loader::Reading;
use crate::metadata::Info;
use crate::metadata::graphics::Graphics;
use crate::texts::Texts;

/// The rules of one game, with its options chosen.
///
/// It never changes, so it is cheap to clone and can be shared between threads.
///
/// ```
/// let game = krida::Game::load("caturvimsati")?;
/// assert_eq!(game.options()[0].heading, "Board");
/// assert!(game.rulesets().iter().any(|ruleset| ruleset.short_name().contains("Quotation")));
/// assert!(game.readings()?.len() > 10);
/// assert!(!game.has_chance() && !game.has_secrets());
/// # Ok::<(), krida::Error>(())
/// ```
#[derive(Clone)]
pub struct Game(pub(crate) Arc<Definition>);

pub(crate) struct Definition {
    pub name: String,
    pub reading: Reading,
    pub rules: Rules,
    pub options: Vec<GameOption>,
    pub rulesets: Vec<Ruleset>,
    pub info: Info,
    pub graphics: Graphics,
    /// The game on one line, with nothing left to expand. Layout and comments do not affect it.
    pub expanded: String,
    pub files: Vec<PathBuf>,
    pub texts: Texts,
    pub warnings: Vec<Diagnostic>,
    pub numbering: OnceLock<Numbering>,
    pub key_layout: OnceLock<KeyLayout>,
    /// What else has been worked out from the rules so far, by its type.
    pub derived: Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
}

impl Game {
    /// The name that its description gives it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// How many players it has. They are numbered from 1.
    pub fn players(&self) -> usize {
        self.rules().equipment.players.into()
    }

    /// What looked wrong in its description, without stopping it from loading.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// What its description says of it in words.
    pub fn info(&self) -> &Info {
        &self.0.info
    }

    /// Its options, each with the item that applies.
    pub fn options(&self) -> &[GameOption] {
        &self.0.options
    }

    /// The item that applies of every option, each as `Heading/Item`.
    pub fn choices(&self) -> Vec<String> {
        self.options().iter().map(GameOption::choice).collect()
    }

    /// The rulesets that its description offers.
    pub fn rulesets(&self) -> &[Ruleset] {
        &self.0.rulesets
    }

    /// What it was loaded from.
    pub fn reading(&self) -> &Reading {
        &self.0.reading
    }

    /// Every way of choosing the options that were left open: see [`Reading::readings`].
    ///
    /// # Errors
    ///
    /// If there are too many.
    pub fn readings(&self) -> Result<Vec<Reading>> {
        self.reading().readings()
    }

    /// Its sites.
    pub fn board(&self) -> Board<'_> {
        Board(&self.rules().equipment.board)
    }

    /// Whether it is a deduction puzzle, whose moves give values to sites.
    pub fn is_puzzle(&self) -> bool {
        self.rules().equipment.puzzle.is_some()
    }

    /// The lengths at which it is drawn.
    pub fn limits(&self) -> Limits {
        self.rules().limits
    }

    /// Where it begins, if not at its own start.
    pub fn opening(&self) -> &Opening {
        &self.reading().own_loader().opening
    }

    /// Whether anything in it is thrown or drawn.
    pub fn has_chance(&self) -> bool {
        self.rules().has_chance()
    }

    /// Whether its players choose their moves together: see [`Position::play_round`](crate::Position::play_round).
    pub fn is_simultaneous(&self) -> bool {
        self.rules().has_rounds()
    }

    /// Whether it is a match of several games: see [`Position::match_scores`](crate::Position::match_scores).
    pub fn is_match(&self) -> bool {
        self.rules().as_match.is_some()
    }

    /// Whether it can hide anything from a player, as simultaneous moves do too.
    pub fn has_secrets(&self) -> bool {
        self.rules().has_secrets
    }

    /// How many actions there are: see [`Position::legal_actions`](crate::Position::legal_actions).
    ///
    /// ```
    /// // One for each cell, and one for the pass that any game may come to.
    /// assert_eq!(krida::Game::load("tic-tac-toe")?.num_actions(), 10);
    /// # Ok::<(), krida::Error>(())
    /// ```
    pub fn num_actions(&self) -> usize {
        self.numbering().len()
    }

    /// A hash of its rules, which layout, comments and the names of defines do not affect.
    pub fn fingerprint(&self) -> String {
        sha256(self.expanded())
    }

    /// The files that it was read from: its own, and then those of its bases and subgames. What is shipped or
    /// comes from Ludii's library has none.
    pub fn files(&self) -> &[PathBuf] {
        &self.0.files
    }
}

/// For the layers above.
#[doc(hidden)]
impl Game {
    pub fn expanded(&self) -> &str {
        &self.0.expanded
    }

    #[inline]
    pub fn numbering(&self) -> &Numbering {
        self.0.numbering.get_or_init(|| Numbering::of(self.rules()))
    }

    pub fn key_layout(&self) -> &KeyLayout {
        let layout = || KeyLayout::new(self.rules());
        self.0.key_layout.get_or_init(layout)
    }

    pub fn texts(&self) -> &Texts {
        &self.0.texts
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// The one `T` of this game and its clones, which is worked out when it is first wanted.
    pub fn derived<T: Any + Send + Sync>(&self, derive: impl FnOnce(&Self) -> T) -> Arc<T> {
        let mut all = (self.0.derived.lock()).unwrap_or_else(PoisonError::into_inner);
        let empty = || Arc::new(OnceLock::<Arc<T>>::new()) as _;
        let cell = Arc::clone(all.entry(TypeId::of::<T>()).or_insert_with(empty));
        drop(all);
        let cell: Arc<OnceLock<Arc<T>>> = cell.downcast().unwrap_or_default();
        cell.get_or_init(|| Arc::new(derive(self))).clone()
    }

    /// A machine at the start position.
    pub fn machine(&self) -> Machine<'_> {
        Machine::new(self.rules(), self.rules().start.clone())
    }
}

impl From<&Game> for Reading {
    fn from(game: &Game) -> Self {
        game.reading().clone()
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Game").field(&self.name()).finish()
    }
}
