//! What each move did, and how the game stands.

use krida_analysis::why::Explainer;
use krida_core::engine::{Ending, Machine, MoveKind, Note, Outcome, Player, Register};
use krida_game::Position;
use krida_game::record::{Played, Ply};
use krida_game::sight::Sight;
use krida_render::numbers::counted;
use krida_render::printable;
use krida_render::prose::{listed, sentence, wrapped};

use super::deeds::Deed;
use super::ending;

/// Speaks of the players by number, except for the one, if any, whom it calls "you".
#[derive(Clone, Copy, Default)]
pub struct Narrator {
    pub you: Option<Player>,
}

impl Narrator {
    /// Who made a move, with what, and what came of it.
    pub fn report(self, ply: &Ply, sight: Sight) -> String {
        let name = self.name(ply.played.seat);
        let deed = match ply.played.chosen.draft.kind {
            MoveKind::NextGame => return format!("Game {} begins.", games_played(&ply.after) + 1),
            _ if ply.is_early_choice() => match ply.text_seen(sight).as_str() {
                "?" => format!("{name} chose in secret"),
                text => format!("{name} chose {text}"),
            },
            _ if !ply.fellows.is_empty() => {
                let words = |it: &Played| {
                    format!("{} played {}", self.name(it.seat), ply.text_of(it, sight))
                };
                listed(&Vec::from_iter(
                    ply.fellows.iter().chain([ply.played]).map(words),
                ))
            }
            _ => format!("{name} {}", Deed::new(ply, sight).words()),
        };
        let more = self.notes(ply, sight).chain(aftermath(ply));
        Vec::from_iter([sentence(&deed)].into_iter().chain(more)).join(" ")
    }

    /// Those of a move's notes that may be read. They are in quotes, since they are the author's words.
    fn notes(self, ply: &Ply, sight: Sight) -> impl Iterator<Item = String> {
        let may_read = move |note: &Note| match self.you {
            Some(you) => note.readers.contains(ply.after.state().player_in(you)),
            None => sight.is_within(note.readers),
        };
        let notes = Explainer::notes(ply).unwrap_or_default().into_iter();
        notes.filter(may_read).map(|note| match note.subject {
            Some(subject) => format!("“Player {} {}”", subject.0, printable(&note.text)),
            None => format!("“{}”", printable(&note.text)),
        })
    }

    /// Whose turn it is, or who won and why.
    pub fn standing(self, position: &Position) -> String {
        let Some([verdict, reason]) = self.result(position) else {
            return turn_to_move(position);
        };
        let moves = counted(position.moves_played(), "move");
        wrapped(&match match_score(position) {
            Some(score) => {
                format!("The match is over after {moves}, at {score}: {verdict}, {reason}.")
            }
            None => format!("The game is over after {moves}: {verdict}, {reason}."),
        })
    }

    /// Who won, and why, once the game is over.
    pub fn result(self, position: &Position) -> Option<[String; 2]> {
        let (limits, state) = (position.game().limits(), position.state());
        let verdict = self.verdict(&position.machine());
        let name = |colour| match self.name(state.seat_of(colour)) {
            name if name != "you" && verdict == format!("{name} won") => "they".to_owned(),
            name => name,
        };
        let at_limit =
            |count: u32, noun| format!("at the limit of {}", counted(count as usize, noun));
        let is_match = position.game().is_match();
        let reason = match state.turn.ending? {
            Ending::Rule | Ending::Drawn if is_match => "by the rules of the match".to_owned(),
            Ending::Rule | Ending::Drawn => (ending::reason(position, &name))
                .unwrap_or_else(|| "by the rules of the game".to_owned()),
            Ending::AllPassed => "as every player passed".to_owned(),
            Ending::Limit if is_match => at_limit(limits.turns, "game"),
            Ending::Limit if state.turn.moves >= limits.moves => at_limit(limits.moves, "move"),
            Ending::Limit => at_limit(limits.turns, "turn") + " each",
        };
        Some([verdict, reason])
    }

    fn verdict(self, m: &Machine) -> String {
        let those_with = |outcome| {
            let players = m.equipment().all_players();
            let players = players.filter(|&player| m.outcome(player) == outcome);
            Vec::from_iter(players.map(|player| self.name(m.state.seat_of(player))))
        };
        let [winners, level, losers] = [Outcome::Win, Outcome::Draw, Outcome::Loss].map(those_with);
        match (&winners[..], &level[..], &losers[..]) {
            ([_, ..], ..) => format!("{} won", listed(&winners)),
            (_, [], _) => format!("{} lost", listed(&losers)),
            (_, [alone], []) => format!("{alone} did not win"),
            (.., []) => "it is a draw".to_owned(),
            _ => format!("{} share first place", listed(&level)),
        }
    }

    fn name(self, player: Player) -> String {
        if self.you == Some(player) {
            "you".to_owned()
        } else {
            format!("player {}", player.0)
        }
    }
}

fn turn_to_move(position: &Position) -> String {
    let (rules, state) = (position.game().rules(), position.state());
    let (phase, subgame) = (
        rules.phase_of(state, state.turn.mover),
        rules.subgame(state),
    );
    let verb = if phase.is_simultaneous {
        "choose"
    } else {
        "move"
    };
    let within = match subgame.map_or(rules.phases.len(), |it| it.phases.len()) {
        1 => String::new(),
        _ => format!(", in the phase {}", phase.name),
    };
    let turn = format!("Player {} is to {verb}{within}.", position.mover());
    let Some((subgame, score)) = subgame.zip(match_score(position)) else {
        return wrapped(&turn);
    };
    let (played, name) = (games_played(position), &subgame.name);
    wrapped(&match position.moves() {
        [only] if only.draft.kind == MoveKind::NextGame => {
            format!(
                "Game {played} is over, and the match stands at {score}. `{only}` begins {name}."
            )
        }
        _ => format!(
            "{turn} This is game {}, {name}, and the match stands at {score}.",
            played + 1
        ),
    })
}

/// What a move has brought about that the board does not show.
fn aftermath(
    Ply {
        before,
        after,
        fellows,
        ..
    }: &Ply,
) -> Option<String> {
    if games_played(after) > games_played(before) && !after.is_over() {
        return Some(turn_to_move(after));
    }
    let is_scored_round = !fellows.is_empty() && after.scores() != before.scores();
    is_scored_round.then(|| format!("The score is {}.", dashed(&after.scores())))
}

fn games_played(position: &Position) -> i32 {
    position.state().get(Register::GAMES_PLAYED)
}

fn match_score(position: &Position) -> Option<String> {
    Some(dashed(&position.match_scores()?))
}

/// As in `3–1`.
fn dashed(scores: &[i32]) -> String {
    Vec::from_iter(scores.iter().map(i32::to_string)).join("–")
}

/// Whose turn it is, or who won and why.
///
/// ```
/// let position = krida::Game::load("chess")?.start()?;
/// assert_eq!(krida::text::standing(&position), "Player 1 is to move.");
/// # Ok::<(), krida::Error>(())
/// ```
pub fn standing(position: &Position) -> String {
    Narrator::default().standing(position)
}
