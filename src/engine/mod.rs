//! State, moves and play. Nothing here knows a game's name, or uses files, clocks or threads.

mod action;
mod bindings;
mod captures;
mod chance;
mod chores;
mod dice;
mod equipment;
mod hidden;
mod inquiry;
mod key;
mod kinds;
mod list;
mod lists;
mod machine;
mod marks;
mod perform;
mod player;
mod ranks;
mod repetition;
mod rules;
mod sides;
mod sink;
mod site_set;
mod stacks;
mod state;
mod trace;
mod track;
mod turn;

pub use action::{ACTION_COST, Action, Attribute, Consequence, Draft, Found, MoveKind};
pub use bindings::{Bindings, END, OFF, Var};
pub use captures::captured_sites;
pub use chance::{Chance, Luck};
pub use chores::Chores;
pub use dice::Dice;
pub use equipment::{Equipment, Hand, Piece, PieceKind, Saying, as_word};
pub use hidden::Facets;
pub use inquiry::{Answer, Finding, Inquiry, Occasion, Question};
pub use key::Keys;
pub use kinds::Annex;
pub use list::MoveList;
pub use lists::List;
pub use machine::{DEEPEST, Machine};
pub use marks::Mark;
pub use player::{Player, PlayerSet};
pub use ranks::{Ending, Outcome, Verdicts};
pub use repetition::Repetition;
pub use rules::{Limits, Phase, Rules};
pub use sink::{Flow, GO_ON, STOP, Sink};
pub use site_set::{SiteSet, ones};
pub use stacks::{Level, TALLEST};
pub use state::{Contents, Register, State};
pub use trace::{RuleKind, Tag, Trace};
pub use track::Track;

/// The generator behind every random choice. It gives the same stream on every platform.
pub type Random = rand_pcg::Pcg64Mcg;
