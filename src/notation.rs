//! How moves are written and read.
//!
//! | Text | Move |
//! |---|---|
//! | `A1-A2` | from one site to another; `hand` stands for a site off the board |
//! | `King@D1` | out of a hand, or a new piece when there is a choice of kinds |
//! | `C3` | a new piece, or a site selected |
//! | `xC3` | a piece removed |
//! | `E8=Queen` | a piece promoted |
//! | `pass`, `act` | a pass; an effect on no site |
//!
//! Where several moves would have one text, the second ends in `#2`, and so on.

use std::collections::HashMap;

use crate::board::Site;
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::engine::{Draft, Equipment, Machine, MoveKind, MoveList, Piece};
use crate::position::{Move, Position};

/// A move's text, in a form that is cheap to make for every move.
#[derive(Clone, Copy)]
pub struct Notation {
    form: Form,
    /// How many moves before it in the list have the same form.
    repeat: u32,
}

/// Two forms are equal exactly when their texts are. So `None` is any site off the board, and a
/// piece is the first that has its name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form {
    Between(Option<Site>, Option<Site>),
    Drop(Piece, Option<Site>),
    At(Option<Site>),
    Remove(Option<Site>),
    Promote(Option<Site>, Piece),
    Pass,
    Other,
}

/// The notation of each move of a list that was made at the machine's position.
pub fn assign(list: &MoveList, m: &Machine) -> Vec<Notation> {
    let mut added = list.iter().filter_map(|(draft, _)| match draft.kind {
        MoveKind::Add(piece) => Some(piece),
        _ => None,
    });
    let adds_several_kinds = added
        .next()
        .is_some_and(|first| added.any(|other| other != first));
    let mut seen = HashMap::with_capacity(list.len());
    let notations = list.iter().map(|(draft, _)| {
        let form = form(draft, adds_several_kinds, m);
        Notation {
            form,
            repeat: *seen
                .entry(form)
                .and_modify(|times| *times += 1)
                .or_insert(0),
        }
    });
    notations.collect()
}

fn form(draft: Draft, adds_several_kinds: bool, m: &Machine) -> Form {
    let equipment = m.equipment();
    let (from, to) = (
        equipment.board_site(draft.from),
        equipment.board_site(draft.to),
    );
    let by_name = |piece: Piece| equipment[piece].namesake;
    let in_hand = equipment
        .site(draft.from)
        .filter(|_| from.is_none())
        .map(|site| m.state.at(site).piece);
    match (draft.kind, in_hand.filter(|&piece| piece != Piece::NONE)) {
        (MoveKind::Travel | MoveKind::Select, Some(piece)) => Form::Drop(by_name(piece), to),
        (MoveKind::Add(piece), _) if adds_several_kinds => Form::Drop(by_name(piece), to),
        (MoveKind::Add(_), _) => Form::At(to),
        (MoveKind::Select, _) if draft.from == draft.to => Form::At(to),
        (MoveKind::Travel | MoveKind::Select, _) => Form::Between(from, to),
        (MoveKind::Remove, _) => Form::Remove(to),
        (MoveKind::Promote(piece), _) => Form::Promote(to, by_name(piece)),
        (MoveKind::Pass | MoveKind::ForcedPass, _) => Form::Pass,
        (MoveKind::Other, _) => Form::Other,
    }
}

impl Notation {
    pub fn text(self, equipment: &Equipment) -> String {
        let site = |site: Option<Site>| site.map_or("hand", |site| equipment.board.label(site));
        let name = |piece: Piece| equipment[piece].word();
        let text = match self.form {
            Form::Between(from, to) => format!("{}-{}", site(from), site(to)),
            Form::Drop(piece, to) => format!("{}@{}", name(piece), site(to)),
            Form::At(at) => site(at).to_owned(),
            Form::Remove(at) => format!("x{}", site(at)),
            Form::Promote(at, piece) => format!("{}={}", site(at), name(piece)),
            Form::Pass => "pass".to_owned(),
            Form::Other => "act".to_owned(),
        };
        match self.repeat {
            0 => text,
            earlier => format!("{text}#{}", earlier + 1),
        }
    }
}

/// The legal move that `typed` names, in any letter case and with any kind of dash.
pub fn read<'p>(typed: &str, position: &'p Position) -> Result<&'p Move, Diagnostic> {
    let typed: String = typed
        .split_whitespace()
        .collect::<String>()
        .replace(['–', '—', '−'], "-");
    let texts: Vec<_> = position.moves().iter().map(Move::to_string).collect();
    let exact = texts.iter().position(|text| *text == typed);
    let found = exact.or_else(|| {
        texts
            .iter()
            .position(|text| text.to_lowercase() == typed.to_lowercase())
    });
    found.map(|index| &position.moves()[index]).ok_or_else(|| {
        Diagnostic::error("illegal-move", format!("`{typed}` is not a legal move"))
            .with_help(advice(&typed, &texts, position))
    })
}

/// What the piece that `typed` seems to be about may do.
fn advice(typed: &str, texts: &[String], position: &Position) -> String {
    if position.is_over() {
        return "the game is over".to_owned();
    }
    let (equipment, mover) = (
        &position.game().rules().equipment,
        position.state().turn.mover,
    );
    let split = typed.find(['-', '@']).unwrap_or(typed.len());
    let (subject, is_drop) = (&typed[..split], typed[split..].starts_with('@'));
    let ends_after = |separator: char| -> Vec<&str> {
        let split = texts.iter().filter_map(|text| text.split_once(separator));
        split
            .filter(|(start, _)| start.to_lowercase() == subject.to_lowercase())
            .map(|(_, end)| end)
            .collect()
    };
    let any_move = || format!("player {} may play {}", mover.0, some_of(texts));

    if is_drop {
        let names = texts
            .iter()
            .filter_map(|text| Some(text.split_once('@')?.0));
        return match &ends_after('@')[..] {
            [] => did_you_mean(subject, names).unwrap_or_else(any_move),
            ends => format!("that piece may go to {}", some_of(ends)),
        };
    }
    let Some(site) = equipment.board.find(subject) else {
        return any_move();
    };
    let (contents, label) = (position.state().at(site), equipment.board.label(site));
    let name = &equipment[contents.piece].name;
    match &ends_after('-')[..] {
        [] if contents.is_empty() => format!("{label} is empty; {}", any_move()),
        [] if contents.owner != mover && equipment.is_player(contents.owner) => {
            format!(
                "the {name} on {label} is player {}'s; {}",
                contents.owner.0,
                any_move()
            )
        }
        [] => format!("the {name} on {label} cannot move now; {}", any_move()),
        ends => format!("the {name} on {label} may go to {}", some_of(ends)),
    }
}

fn some_of<S: AsRef<str>>(choices: &[S]) -> String {
    const SHOWN: usize = 12;
    let shown: Vec<_> = choices.iter().take(SHOWN).map(S::as_ref).collect();
    match (shown.split_last(), choices.len().saturating_sub(SHOWN)) {
        (Some((last, others @ [_, ..])), 0) => format!("{} or {last}", others.join(", ")),
        (_, 0) => shown.concat(),
        (_, more) => format!("{} or {more} more", shown.join(", ")),
    }
}
