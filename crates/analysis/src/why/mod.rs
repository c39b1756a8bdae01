//! Why a move is legal, or why it is not.

mod changes;
mod decision;
mod obstacle;
mod quote;
mod search;
#[cfg(test)]
mod tests;

use krida_core::engine::{Machine, MoveKind, Note, RuleKind, State, Tag};
use krida_game::moves::Attempt;
use krida_game::record::Ply;
use krida_game::sight::Sight;
use krida_game::{Game, Loader, Move, Position, moves};
use krida_syntax::diagnostic::{Diagnostic, Result};
use krida_syntax::source::Origin;
use serde::Serialize;

pub use self::changes::{Change, ChangeKind};
pub use self::decision::Decision;
pub use self::quote::Quote;
use self::search::ReversalSearch;

/// Says why a move is legal and what it changes, or else what rules it out.
///
/// ```
/// let position = krida::Game::load("caturvimsati")?.start()?;
/// let why = krida::analysis::why(&position, "A1-B1")?;
/// assert!(!why.legal && why.reasons[0].source[0].file == "caturvimsati.game");
/// # Ok::<(), krida::Error>(())
/// ```
///
/// # Errors
///
/// If the text could be no move of this game, or several of this position's.
pub fn why(position: &Position, text: &str) -> Result<Why> {
    Explainer::of(position.game())?.explain(text, position)
}

/// What [`why`] found.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Why {
    /// The move.
    #[serde(rename = "move")]
    pub text: String,
    /// Whether it may be played.
    pub legal: bool,
    /// The rules that have a part in that.
    pub reasons: Vec<Reason>,
    /// What a legal move does.
    pub changes: Vec<Change>,
    /// What may be played in place of an illegal one.
    pub advice: Option<String>,
}

/// One rule's part in whether a move is legal.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// What part that is.
    pub kind: ReasonKind,
    /// A clause, with text from the description in backticks.
    pub message: String,
    /// Where the rule is written, and then each use of a define or an option on the way to it.
    pub source: Vec<Quote>,
}

/// The part that a rule has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ReasonKind {
    /// A rule that yields the move.
    Rule,
    /// A rule by which it changes a phase.
    Phase,
    /// One by which it ends the game.
    End,
    /// A condition that rules it out.
    Condition,
    /// A region that lacks one of its sites.
    Region,
    /// A rule that prefers other moves.
    Preference,
    /// No rule has a part in it.
    NoRule,
}

impl Why {
    /// It says only whether a move is legal, which the mover could find out by trying.
    fn veiled(text: String, refusal: Option<Diagnostic>) -> Self {
        let message =
            "the rule behind it could give a secret away, so none is shown until the game is over";
        Self {
            text,
            legal: refusal.is_none(),
            reasons: vec![Reason::new(ReasonKind::NoRule, message, None)],
            changes: Vec::new(),
            advice: refusal.and_then(|refusal| refusal.help().map(str::to_owned)),
        }
    }
}

impl Reason {
    fn new(kind: ReasonKind, message: impl Into<String>, origin: Option<&Origin>) -> Self {
        Self {
            kind,
            message: message.into(),
            source: origin.map(Quote::chain_of).unwrap_or_default(),
        }
    }
}

/// A game's twin in the questioned tier.
#[derive(Clone)]
pub struct Explainer(Game);

impl Explainer {
    /// It is built once for a game, whatever has become of its files.
    pub fn of(game: &Game) -> Result<Self> {
        let twin = game.derived(|game| game.twin(Loader::questioned).map(Self));
        twin.as_ref().clone()
    }

    /// Fails if the text could be no move of this game, or several of this position's.
    pub fn explain(&self, typed: &str, position: &Position) -> Result<Why> {
        let (typed, equipment) = (typed.trim(), &self.0.rules().equipment);
        let refusal = match moves::read(typed, position) {
            Ok(legal) => return self.explain_legal(legal, position.state()),
            Err(refusal) => refusal,
        };
        moves::check_names(typed, equipment)?;
        if !moves::meanings(typed, position).is_empty() {
            let message = format!("`{typed}` fits several moves");
            return Err(refusal.recast("illegal-move", message).into());
        }
        let attempt = Attempt::new(typed, equipment);
        let search = ReversalSearch::new(&attempt, self.machine_at(position.state()));
        Ok(Why {
            text: typed.to_owned(),
            legal: false,
            reasons: obstacle::reasons(&attempt, search, position),
            changes: Vec::new(),
            advice: (!position.is_over()).then(|| obstacle::advice(&attempt, position)),
        })
    }

    /// The same, for those who may not see everything.
    pub fn explain_seen(&self, typed: &str, position: &Position, sight: Sight) -> Result<Why> {
        if sight.is_total() {
            return self.explain(typed, position);
        }
        if !sight.shares(position.state().turn.mover) {
            let message = format!(
                "the moves of player {} are hidden from you",
                position.mover()
            );
            return Err(Diagnostic::error("illegal-move", message).into());
        }
        Ok(match moves::read(typed, position) {
            Ok(legal) => Why::veiled(legal.to_string(), None),
            Err(refusal) => Why::veiled(typed.trim().to_owned(), Some(refusal)),
        })
    }

    /// A move that was played, and what it changed as chance had it.
    pub fn explain_played(&self, ply: &Ply, sight: Sight) -> Result<Why> {
        if !sight.is_total() {
            return Ok(Why::veiled(ply.text_seen(sight), None));
        }
        let (chosen, before) = (&ply.played.chosen, ply.before.state());
        Ok(Why {
            changes: changes::between(before, ply.after.state(), self.0.rules()),
            ..self.explain_legal(chosen, before)?
        })
    }

    /// What the rules said to the players as a move was played.
    pub fn notes(ply: &Ply) -> Result<Vec<Note>> {
        let (game, chosen) = (ply.before.game(), &ply.played.chosen);
        if !game.rules().has_notes {
            return Ok(Vec::new());
        }
        let explainer = Self::of(game)?;
        let mut m = explainer.machine_at(ply.before.state());
        (m.notebook, m.chance.given) = (Some(Box::default()), ply.after.chance().throw());
        m.retrace(ply.before.state(), chosen.draft, &chosen.actions)?;
        Ok(m.notebook.unwrap_or_default().given)
    }

    fn explain_legal(&self, legal: &Move, before: &State) -> Result<Why> {
        let mut m = self.machine_at(before);
        let mut sources = m.sources(legal.draft, &legal.actions)?;
        sources.dedup();
        m.retrace(before, legal.draft, &legal.actions)?;

        let mut reasons = Vec::new();
        if legal.draft.kind == MoveKind::ForcedPass {
            let play = &m.rules.phase_of(before, before.turn.mover).play;
            let message = "the rule of play yields no move, so the player has to pass";
            reasons.push(Reason::new(
                ReasonKind::NoRule,
                message,
                Some(play.origin()),
            ));
        }
        let rule = |tag: &Tag| &m.rules.trace.rules[tag.0 as usize];
        for (index, (_, origin)) in sources.iter().map(rule).enumerate() {
            let message = match index {
                0 => "it comes from this rule",
                _ => "it comes from this rule too",
            };
            reasons.push(Reason::new(ReasonKind::Rule, message, Some(origin)));
        }
        for (wanted, kind, message) in [
            (
                RuleKind::Phase,
                ReasonKind::Phase,
                "this rule changes the phase",
            ),
            (RuleKind::End, ReasonKind::End, "this rule gives the result"),
        ] {
            let last = m.fired.iter().map(rule).rfind(|rule| rule.0 == wanted);
            reasons.extend(last.map(|(_, origin)| Reason::new(kind, message, Some(origin))));
        }
        Ok(Why {
            text: legal.to_string(),
            legal: true,
            reasons,
            changes: changes::between(before, &m.state, m.rules),
            advice: None,
        })
    }

    fn machine_at(&self, state: &State) -> Machine<'_> {
        Machine::new(self.0.rules(), state.clone())
    }
}
