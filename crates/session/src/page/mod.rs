//! The questions that the browser board asks.
//!
//! The page holds the game, as its options and its moves, and sends them with every request.
//! So there is nothing to lose here, and each tab has a game of its own.

mod pictures;
mod seal;
mod table;
mod view;

use std::sync::{Mutex, MutexGuard, PoisonError};

use krida_agents::{Stop, Strategy};
use krida_analysis::why::Explainer;
use krida_core::engine::Player;
use krida_core::ludemes::Opening;
use krida_game::sight::Sight;
use krida_game::{Position, Reading};
use krida_syntax::diagnostic::{Diagnostic, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use self::table::{Choice, LiveRules, Throws, named_choices};
use crate::seat::Seat;
use crate::session::Session;

/// More than any game has.
const MOST_OPTIONS: usize = 100;

/// The page's game, and the moment of it that is asked about.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Question {
    options: Vec<String>,
    moves: Vec<String>,
    /// Those that are not left to chance, by the number of moves before each.
    throws: Throws,
    /// Where it begins, in place of where the description does.
    opening: Option<Opening>,
    /// Counts the page's new games, so that chance falls differently in each.
    round: u32,
    /// How many of the moves have been played: by default, all that are legal.
    at: Option<usize>,
    /// The seats of those who are looking. With none, nothing is hidden.
    viewers: Vec<u8>,
    /// The move to explain.
    #[serde(rename = "move")]
    text: String,
    /// Who is to think: by default, whoever suits the game.
    agent: Option<String>,
}

impl Question {
    fn sight(&self, position: &Position) -> Sight {
        Sight::of_seats(self.viewers.iter().copied().map(Player), position)
    }
}

/// Answers the browser board, with rules that follow their files. Threads may share it.
///
/// The shape of its questions and answers serves that page alone, and may change with any release.
/// A malformed question is an error with the code `bad-request`.
///
/// ```
/// use krida::session::{Page, Session};
///
/// let page = Page::new(&Session::new(&krida::Game::load("hex")?, 0)?)?;
/// assert_eq!(page.view(br#"{"moves": ["C3"]}"#)?["mover"], 2);
/// # Ok::<(), krida::Error>(())
/// ```
pub struct Page {
    table: Mutex<LiveRules>,
    setup: Value,
    seed: u64,
}

impl Page {
    /// Each tab begins as this session stands.
    ///
    /// # Errors
    ///
    /// If the rules fail at the start.
    pub fn new(session: &Session) -> Result<Self> {
        let chosen = session
            .seats()
            .iter()
            .take_while(|it| **it != Seat::Computer);
        let setup = json!({
            "game": session.game().reading().name(),
            "options": named_choices(session.game()),
            "moves": session.record.move_texts(),
            "seats": Vec::from_iter(chosen.map(Seat::to_string)),
        });
        Ok(Self {
            table: Mutex::new(LiveRules::new(session)?),
            setup,
            seed: session.record.seed(),
        })
    }

    /// How a tab begins.
    pub fn setup(&self) -> Value {
        self.setup.clone()
    }

    /// A hash of the description's files.
    pub fn version(&self) -> Value {
        json!({ "version": self.table().version() })
    }

    /// Takes another text of the description, and from now on follows no files.
    pub fn edit(&self, description: Reading) {
        self.table().edit(description);
    }

    /// How the game stands at one moment.
    pub fn position(&self, question: &[u8]) -> Result<Position> {
        let (_, table, at) = self.ask(question)?;
        table.session().position_after(at)
    }

    /// All that is shown of one moment of a game.
    pub fn view(&self, question: &[u8]) -> Result<Value> {
        let (question, table, at) = self.ask(question)?;
        let position = table.session().position_after(at)?;
        let you = match question.viewers[..] {
            [only] => Some(Player(only)),
            _ => None,
        };
        view::of(&table, at, &position, question.sight(&position), you)
    }

    /// Why a move is or is not legal then.
    pub fn why(&self, question: &[u8]) -> Result<Value> {
        let (question, table, at) = self.ask(question)?;
        let position = table.session().position_after(at)?;
        let (explainer, sight) = (Explainer::of(position.game())?, question.sight(&position));
        Ok(json!(explainer.explain_seen(
            &question.text,
            &position,
            sight
        )?))
    }

    /// The move that an agent would make then.
    pub fn think(&self, question: &[u8], stop: Stop) -> Result<Value> {
        let (question, mut table, at) = self.ask(question)?;
        let seat = question.agent.as_deref().map(str::parse).transpose();
        let seat = seat.map_err(malformed)?.unwrap_or(Seat::Computer);
        if seat == Seat::Human {
            let message = "no move can be chosen: krida cannot move for a human";
            return Err(Diagnostic::error("no-move", message).into());
        }
        let position = table.session().position_after(at)?;
        let mut thought = table
            .session_mut()
            .thought(position, &seat, Strategy::USUAL_EFFORT);
        // Other requests need not wait for the search.
        drop(table);
        let chosen = thought.run(stop)?;
        let text = match question.sight(thought.position()).is_total() {
            true => chosen.to_string(),
            false => seal::sealed(&chosen, thought.position(), self.seed_of(&question)),
        };
        self.table().session_mut().remember(thought);
        Ok(json!({ "move": text }))
    }

    /// Sets the table as the page has it, and gives the number of moves that are played.
    fn ask(&self, body: &[u8]) -> Result<(Question, MutexGuard<'_, LiveRules>, usize)> {
        let question: Question = serde_json::from_slice(body).map_err(malformed)?;
        if question.options.len() > MOST_OPTIONS {
            return Err(malformed("it has too many options").into());
        }
        let mut table = self.table();
        table.refresh(Choice {
            options: question.options.clone(),
            opening: question.opening.clone(),
        });
        let legal = table.follow(&question.moves, &question.throws, self.seed_of(&question));
        let at = question.at.map_or(legal, |at| at.min(legal));
        Ok((question, table, at))
    }

    fn seed_of(&self, question: &Question) -> u64 {
        self.seed.wrapping_add(question.round.into())
    }

    fn table(&self) -> MutexGuard<'_, LiveRules> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn malformed(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error("bad-request", format!("the request is malformed: {cause}"))
}
