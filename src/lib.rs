//! A general game system: it runs board games straight from descriptions in Ludii's language.
//!
//! Load a [`Game`], take its start [`Position`], and play its [`Move`]s until there is a result:
//!
//! ```
//! let game = krida::Game::load("caturvimsati")?;
//! let mut position = game.start()?;
//! while let Some(first) = position.moves().first().cloned() {
//!     position.play(&first)?;
//! }
//! let ranks = position.ranks().expect("a position without moves has a result");
//! assert_eq!(ranks.iter().sum::<f64>(), 3.0);
//! # Ok::<(), krida::Error>(())
//! ```
//!
//! A [`Loader`] chooses options, rulesets and limits, and finds games in a copy of Ludii.
//! Nothing here prints or panics: every failure is an [`Error`], which [miette](https://docs.rs/miette) can show
//! with the text at fault underlined.
//!
//! | To | See |
//! |---|---|
//! | write a search | [`Position::legal_actions`], [`Position::undo`], [`Position::key`], [`Position::playout`] |
//! | train a learner | [`Game::num_actions`], [`Position::observation`], [`Game::batch`] |
//! | deal with chance and secrets | [`Position::outcomes`], [`Position::view`] |
//! | use krida's agents, or seat your own | [`agents`] |
//! | study a game, test it against its sources, or fill its gaps | [`analysis`] |
//! | check, format or export a description | [`authoring`] |
//! | let people play | [`session`], [`Position::svg`] |

#![warn(missing_docs)]

// The program names the library as any other user of it would.
#[cfg(feature = "cli")]
extern crate self as krida;

pub mod authoring;
#[cfg(feature = "cli")]
mod cli;

/// The `krida` program, for whatever ships it: its own binary, and the Python package.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_program;
pub use krida_game::threads::thread_pool;

/// Who chooses the moves.
pub mod agents {
    pub use krida_agents::{Advice, Agent, Budget, Builtin, Program, Stop};
}

/// Questions about a game as a whole.
///
/// Each is a function that gives a builder, whose `run` gives plain data. That serializes as the
/// program's JSON. Work is shared among the threads of rayon's current pool, and no result depends
/// on how many there are.
pub mod analysis {
    #[doc(hidden)]
    pub use krida_analysis::bench::bench_until;
    pub use krida_analysis::bench::{
        EvaluatorCall, Lowering, Speed, bench, evaluator_calls, lowerings, program,
    };
    pub use krida_analysis::compare::{Compare, Comparison, Study, compare};
    pub use krida_analysis::diff::{Diff, DiffReport, Difference, SiteDifference, diff};
    pub use krida_analysis::evidence::{Basis, Renaming, Witness};
    pub use krida_analysis::interval::Estimate;
    pub use krida_analysis::lead::{Answer, Lead};
    pub use krida_analysis::perft::{Perft, perft};
    pub use krida_analysis::progress::Progress;
    pub use krida_analysis::reconstruct::{
        Candidate, Fill, GapSummary, Hurdle, RandomPlay, Reconstruct, Reconstruction, Stop,
        SurvivingFill, reconstruct,
    };
    pub use krida_analysis::shard::{Merged, Shard, merge};
    pub use krida_analysis::share::{Provenance, Share};
    pub use krida_analysis::simulate::{Simulate, simulate};
    pub use krida_analysis::solve::{Bounds, MoveChances, Solution, Solve, Value, solve};
    pub use krida_analysis::statistics::{Metric, Statistics};
    pub use krida_analysis::store::Shortfall;
    pub use krida_analysis::verify::{
        Agreement, ClaimVerdict, Counterexample, ReadingVerdicts, Unloaded, Verdict, Verification,
        Verify, verify,
    };
    pub use krida_analysis::why::{Change, ChangeKind, Quote, Reason, ReasonKind, Why, why};

    /// How a game changes as its players grow stronger: see [`Study::ladder`].
    pub mod ladder {
        pub use krida_analysis::ladder::{Climb, Favoured, Ladder, LadderStudy, Rung};
    }

    /// The parts of a [`Comparison`].
    pub mod comparison {
        pub use krida_analysis::compare::{
            Cause, Connection, Contrast, Effect, Ending, Findings, Fired, Measure, Method, SiteUse,
            Skipped, Via, WrittenRule,
        };
        pub use krida_core::engine::RuleKind;
    }
}

/// A game in progress, and the ways of playing and keeping one.
pub mod session {
    pub use krida_session::{
        Engine, FileKind, Page, Perspective, Prospects, Restored, Ruling, SavedGame, Seat, Session,
    };
}

/// Words and numbers as krida's own messages have them, and safe for a terminal.
///
/// ```
/// use krida::text::{counted, listed, printable, sentence};
///
/// let parts = [counted(1, "game"), counted(2500, "move")];
/// assert_eq!(sentence(&listed(&parts)), "1 game and 2,500 moves.");
/// assert_eq!(printable("\u{1b}[2J"), "\u{FFFD}[2J");
/// ```
pub mod text {
    pub use krida_analysis::compare::ranges;
    pub use krida_analysis::line::count_moves;
    pub use krida_analysis::report::numbers::{decimals, percentages};
    pub use krida_board::column_name;
    pub use krida_game::moves::split as split_moves;
    pub use krida_render::numbers::{counted, grouped};
    pub use krida_render::printable;
    pub use krida_render::prose::{hanging, heading, listed, sentence, wrapped};
    pub use krida_session::standing;
    pub use krida_syntax::diagnostic::{did_you_mean, harmless, rendered};
}

/// Runs the examples of the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
struct Manual;

pub use krida_core::engine::Limits;
pub use krida_core::ludemes::Opening;
pub use krida_game::{
    Action, Batch, Board, Game, Info, Loader, Move, MoveView, Parcel, PieceView, Playout, Position,
    Reading, Rng, View, Way,
};
pub use krida_syntax::diagnostic::{Diagnostic, Error, Location, Result, Severity};
pub use krida_syntax::expand::{GameOption, OptionItem, Ruleset};
